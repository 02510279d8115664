"""The files in ``files/c76bf36/`` were written by that release. Never rewrite them."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

import klondike_solver as ks
from benchmarks.coached_games import coached
from klondike_solver.cli.play.saves import Mode, Saves
from klondike_solver.cli.play.session import PlaySession
from klondike_solver.game.game import Game

FILES = Path(__file__).with_name("files") / "c76bf36"
VEGAS = ks.Rules(1, scoring="vegas")
MEASURES = "length", "best_score", "home", "difficulty", "seconds"


def test_a_coaching_session_carries_on_at_its_question(tmp_path):
    coach = ks.Coach.load(FILES / "coach.json")
    assert coach.start.rules == ks.Rules(passes=3)
    assert len(coach.start.unknown_cards) == 42
    assert [*map(str, coach.moves)] == ["8C:4", "draw"]
    assert coach.turn.moves == (ks.Move.from_text("9H:3"),)
    assert coach.turn.ask == ("column 4",)
    assert coach.session == json.loads((FILES / "coach.json").read_text())
    assert coach.tell("KD").ask
    assert ks.Card.from_text("KD") not in coach.start.unknown_cards


def test_the_command_resumes_a_session_in_the_middle_of_a_rewind(klondike, typing):
    typing()
    turn = klondike("coach", "--resume", shutil.copy(FILES / "coach-undo.json", "."), "--json").json
    assert turn["undo"] == 18
    assert len(turn["moves"]) == 27
    assert turn["ask"] == ["column 7"]
    saved, released = (json.loads(Path(at, "coach-undo.json").read_text()) for at in (".", FILES))
    assert saved == released


@pytest.mark.slow
def test_a_session_with_undo_is_coached_on_to_its_win():
    coach = ks.Coach.load(FILES / "coach-undo.json")
    assert len(coach.moves) == 80
    assert len(coach.start.unknown_cards) == 13
    assert coached(ks.deal(3), coach).outcome == "won"


@pytest.fixture
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(shutil.copytree(FILES, tmp_path / "data")))
    return Saves()


def test_play_opens_with_the_game_the_mode_and_the_records(saves):
    session = PlaySession(saves, None, {})
    other = Game(ks.deal(5))
    assert session.news() == "Welcome back."
    assert session.mode == Mode(VEGAS, winnable_only=True, difficulty="hard")
    assert session.status == "Score -$2   Bank $96   Pass 1 of 1   Draw 1, 1 pass, Vegas   Seed 20"
    assert [session.records.summary(rules, other) for rules in (ks.Rules(), VEGAS)] == [
        "Won 1 of 3; streak 1; best score 680.",
        "Won 0 of 2; streak 0; best score $98; bank $96.",
    ]


def test_a_deal_in_the_records_is_known_again_and_counts_once(saves):
    records = saves.records()
    assert [records.is_solved(Game(ks.deal(seed))) for seed in (2, 3, 4)] == [False, False, True]
    assert records.note(Game(ks.deal(3), ks.solve(ks.deal(3), effort="quick").moves))
    saves.save(records)
    assert saves.records().summary(ks.Rules(), Game(ks.deal(5))).startswith("Won 2 of 3; streak 2")


@pytest.mark.parametrize(
    ("name", "states"),
    [("proof.json", 1), pytest.param("proof-vegas.json", 36_923, marks=pytest.mark.slow)],
)
def test_a_proof_is_confirmed(klondike, name, states):
    outcome = klondike("check", FILES / name, "--json")
    assert outcome.status == 0
    assert outcome.err == ""
    assert outcome.json["valid"] is True
    assert outcome.json["states"] == states


@pytest.mark.parametrize(
    ("name", "game", "end"),
    [
        ("win.txt", "--seed 2", (True, 111, 680)),
        ("best-score.txt", "--seed 2", (True, 114, 745)),
        ("after-moves.txt", "--seed 2 --moves 8C:4,draw*8,redeal,draw", (True, 109, 660)),
        ("lost-vegas.txt", "--seed 20 --draw 1 --scoring vegas", (False, 47, -2)),
        ("lost.txt", "--seed 15", (False, 0, 0)),
    ],
)
def test_a_printed_solution_gives_its_deal_and_every_move(klondike, name, game, end):
    start = klondike("show", *game.split(), "--json").json["position"]
    assert klondike("show", FILES / name, "--json").json["position"] == start
    replayed = klondike("replay", FILES / name, "--json")
    assert (*map(replayed.json.get, ["won", "length", "score"]), replayed.err) == (*end, "")
    text = (FILES / name).read_text("utf-8")
    position = ks.parse_position(start)
    printed = " ".join(re.findall(r"\[(.*)\]$", text, re.MULTILINE))
    assert ks.parse_moves(text, position) == ks.parse_moves(printed, position)


def test_results_with_measures_open_unchanged(tmp_path):
    out = Path(shutil.copy(FILES / "measures.csv", tmp_path))
    one, three = ks.win_rates(seeds="1..4", measure=MEASURES, out=out).results
    assert [(each.won, each.lost, each.nodes) for each in (one, three)] == [
        (3, 1, 75),
        (3, 1, 12_403),
    ]
    means = [three.means[name].mean for name in MEASURES if name != "difficulty"]
    assert means == pytest.approx([113, 2125 / 3, 41.25, 0.00460925])
    assert one.difficulties == {"easy": 1, "medium": 2, "hard": 0, "expert": 0}
    assert out.read_bytes() == (FILES / "measures.csv").read_bytes()


def test_its_grades_are_never_mixed_with_those_of_todays_scale(tmp_path, caplog):
    out = tmp_path / "rows.csv"
    out.write_text(torn := (FILES / "measures.csv").read_text()[:-10])
    with pytest.raises(ks.ResultsFileError, match="would grade them on another scale"):
        ks.win_rates(seeds="1..5", measure=MEASURES, out=out, jobs=1)
    with pytest.raises(ks.ResultsFileError, match="where this run measures"):
        ks.win_rates(seeds="1..5", measure=[*MEASURES, "hardness"], out=out, jobs=1)
    assert out.read_text() == torn
    caplog.clear()
    assert ks.read_study(FILES / "measures.csv").results[1].difficulties["expert"] == 1
    assert "grades with no hardness" in caplog.text


@pytest.mark.slow
def test_its_other_measures_are_resumed_after_a_torn_row_and_extended(tmp_path):
    rows = [*csv.reader((FILES / "measures.csv").read_text().splitlines())]
    released = "".join(",".join(row[:-2] + row[-1:]) + "\n" for row in rows)  # less the grades
    out = tmp_path / "rows.csv"
    out.write_text(released[:-10])
    measures = [name for name in MEASURES if name != "difficulty"]
    study = ks.win_rates(seeds="1..5", measure=measures, out=out, jobs=1)
    assert [each.deals for each in study.results] == [5, 5]
    lines = out.read_text().splitlines()
    assert lines[:8] == released.splitlines()[:8]
    added = [*csv.DictReader([lines[0], *lines[8:]])]
    assert sorted(row["deal"] + row["draw"] for row in added) == ["43", "51", "53"]
    assert all(row["home"] and row["seconds"] for row in added)
