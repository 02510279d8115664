"""Checks on a package whose `Rules` has two more fields, and is otherwise unchanged.

`test_new_rule` runs these in a process of their own. There is one rule of each kind: a switch,
and a number.
"""

import json
import re
from pathlib import Path

import pytest

import klondike_solver as ks
from klondike_solver.cli.play.saves import Mode, Records, Saves
from klondike_solver.deals.games import save_game
from klondike_solver.engine.limits import Limits
from klondike_solver.game.game import Game
from klondike_solver.studies.row_format import HEADER, RowFormat
from klondike_solver.studies.rows import WON, Case, Measure, Player, Row, StudySpec
from klondike_solver.studies.statistics import published

RELEASED = Path(__file__).parents[1] / "release" / "files" / "c76bf36"


class Dummy:
    def __init__(self, name, value, flags, line):
        self.name = name
        self.value = value
        self.flags = flags.split()
        self.line = line
        self.rules = ks.Rules(**{name: value})
        self.deal = ks.deal(2, self.rules)
        self.refusal = f"cannot answer for the rule '{line}'"


@pytest.fixture(
    params=[
        ("lucky_charm", True, "--lucky-charm", "lucky-charm: yes"),
        ("tea_breaks", 4, "--tea-breaks 4", "tea-breaks: 4"),
    ],
    ids=lambda each: each[0],
)
def dummy(request, tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))
    return Dummy(*request.param)


@pytest.fixture
def ask(klondike, typing):
    def ask(**request):
        typing(json.dumps(request))
        return klondike("batch").json

    return ask


def test_every_command_with_rules_has_its_flag(klondike, dummy):
    commands = re.findall(r"(?m)^  ([a-z]+)  ", klondike("--help").out)
    helps = [text for name in commands if "--scoring" in (text := klondike(name, "--help").out)]
    assert len(helps) > 10
    assert all(dummy.flags[0] in text for text in helps)


def test_its_values_are_checked(klondike):
    assert "from 1 to 9" in klondike("show", "--seed", 2, "--tea-breaks", 10).error
    with pytest.raises(ks.RulesError, match="lucky_charm must be True or False"):
        ks.Rules(lucky_charm=1)


def test_the_text_format_writes_it_and_reads_it_back(klondike, dummy):
    text = klondike("show", "--seed", 2, *dummy.flags, "--format", "text").out
    assert dummy.line in text.splitlines()
    assert ks.parse_position(text) == dummy.deal != ks.deal(2)
    assert ks.format_position(ks.deal(2)) == text.replace(f"{dummy.line}\n", "")


def test_a_heading_states_it_and_is_read_back(klondike, dummy):
    heading = klondike("show", "--seed", 2, *dummy.flags).out.splitlines()[0]
    assert dummy.line.replace(":", "") in heading
    assert ks.parse_position(f"{heading}\n{ks.format_position(ks.deal(2), 'digits')}") == dummy.deal


def test_json_has_it(klondike, dummy):
    answer = klondike("replay", "--seed", 2, "--moves", "draw", *dummy.flags, "--json").json
    assert answer[dummy.name] == dummy.value
    assert ks.parse_position(answer["position"]) == dummy.deal.play("draw")


def test_batch_takes_it(ask, dummy):
    rule = {dummy.name: dummy.value}
    assert ask(command="replay", seed=2, **rule)[dummy.name] == dummy.value
    assert dummy.refusal in ask(command="decide", seed=2, **rule)["error"]


def test_a_saved_game_a_mode_and_a_session_keep_it(dummy):
    save_game(Saves().path, Game(dummy.deal))
    Saves().save(Mode(dummy.rules))
    session = ks.Coach(dummy.rules).session
    starts = Saves().game().start, Saves().mode(), ks.Coach.from_session(session).start
    assert [each.rules for each in starts] == [dummy.rules] * 3


def test_the_records_keep_its_games_apart(dummy):
    records = Records(1, [])
    draw = ks.Move.from_text("draw")
    assert records.note(Game(ks.deal(2), (draw,)), is_solved=True)
    assert records.note(game := Game(dummy.deal, (draw,)))
    Saves().save(records)
    read = Saves().records()
    assert [each.rules for each in read.games] == [ks.Rules(), dummy.rules]
    assert not read.is_solved(game)


def test_a_results_file_has_its_column(dummy):
    def format_for(*rule_sets):
        variants = tuple(Case(rules, Player.PERFECT) for rules in rule_sets)
        return RowFormat(StudySpec(variants, Limits(), measures=(Measure.HOME,)), "solvitaire")

    both = format_for(ks.Rules(), dummy.rules)
    plain = format_for(ks.Rules())
    assert both.header == f"{HEADER},{dummy.name},home\n"
    assert plain.header == f"{HEADER},home\n"
    line = both.lines([row := Row(2, 1, WON, 55, values=(52,))])
    assert line.endswith(f",{dummy.line.split()[-1]},52\n")
    assert both.row(line) == (row, False)
    with pytest.raises(ks.ResultsFileError, match=dummy.name):
        plain.check_header(both.header)


def test_results_without_it_are_not_carried_on_with_it(klondike, dummy):
    study = "stats", "--seeds", "1..2", "--jobs", 1, "--out", "rows.csv"
    assert klondike(*study).status == 0
    rows = Path("rows.csv").read_text()
    assert dummy.name in klondike(*study, *dummy.flags).error
    assert Path("rows.csv").read_text() == rows


def test_it_has_no_published_rate(dummy):
    assert published(dummy.rules) == (None, None)
    assert published(ks.Rules())[0] == 0.81945


@pytest.mark.parametrize(
    "command",
    [
        "solve --seed 2",
        "solve --seed 2 --best-score",
        "hint --seed 2",
        "hint --seed 2 --fair",
        "explain --seed 15",
        "grade --seed 2",
        "review --seed 2 --moves draw",
        "coach --seed 2 --json",
        "generate --count 1",
        "stats --seeds 1..2 --jobs 1",
        "stats --seeds 1..2 --jobs 1 --player fair",
    ],
)
def test_the_engine_refuses_it(klondike, dummy, command):
    status, out, err = klondike(*command.split(), *dummy.flags)
    assert status == 2
    assert out == ""
    assert err.endswith(f"error: the search {dummy.refusal}\n")


def test_the_checker_refuses_it(dummy):
    proof = json.loads((RELEASED / "proof.json").read_text())
    with pytest.raises(ks.RulesError, match=f"the checker {dummy.refusal}"):
        ks.check(proof | {"position": f"{dummy.line}\n{proof['position']}"})
    with pytest.raises(ks.PositionError, match=f"{dummy.name} is"):
        ks.check(proof | {dummy.name: dummy.value})


def test_files_from_before_it_mean_what_they_did(dummy, tmp_path):
    (tmp_path / "records.json").write_bytes((RELEASED / "records.json").read_bytes())
    assert Saves().records().is_solved(Game(ks.deal(4)))
    assert ks.check((RELEASED / "proof.json").read_text()).valid
    assert ks.read_position(RELEASED / "win.txt") == ks.deal(2)
