"""The files in ``files/659e12d/`` were written by that release, or for it. Never rewrite them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import klondike_solver as ks
from benchmarks.tapping import Phone, served
from klondike_solver.cli.play.saves import Mode, Saves
from klondike_solver.cli.play.session import PlaySession
from klondike_solver.game.game import Game
from tests.support import output_of, program
from tests.web.test_screens import asked

FILES = Path(__file__).with_name("files") / "659e12d"
RULES = ks.Rules(1, spaces="any", goal=ks.Goal("9C", "3 jacks"))
ADDRESSES = json.loads((FILES / "addresses.json").read_text())


def test_a_position_with_a_goal_and_other_rules():
    goal = ks.Goal("30 cards", "200 points")
    rules = ks.Rules(2, 3, spaces="none", build="suit", goal=goal)
    assert ks.read_position(FILES / "position.txt") == ks.deal(7, rules).play("draw", "draw")


def test_play_opens_with_the_game_the_mode_and_the_records(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(shutil.copytree(FILES, tmp_path / "data")))
    session = PlaySession(Saves(), None, {})
    assert session.game.start == ks.deal(6, RULES)
    assert len(session.game.moves) == 9
    assert len(session.game.undone) == 3
    assert session.mode == Mode(RULES, winnable_only=True, difficulty="medium")
    summary = session.records.summary(RULES, session.game)
    assert summary == "Won 1 of 1; streak 1; best score 485."
    assert not session.records.note(session.game)
    assert session.records.note(Game(ks.deal(4, RULES)).play("draw"))


def test_a_session_with_a_challenge_carries_on_at_its_question():
    coach = ks.Coach.load(FILES / "coach.json")
    assert coach.start.rules == ks.Rules(spaces="any", goal=ks.Goal("4 aces"))
    assert coach.max_moves == 60
    assert coach.turn.ask == ("stock",)
    assert coach.session == json.loads((FILES / "coach.json").read_text())


@pytest.mark.parametrize(
    ("name", "start", "length", "score"),
    [
        ("goal.txt", ks.deal(2, ks.Rules(goal=RULES.goal)), 101, 595),
        ("other-rules.txt", ks.deal(15, ks.Rules(spaces="any", build="any")), 99, 700),
    ],
)
def test_a_printed_solution(klondike, name, start, length, score):
    assert ks.read_position(FILES / name) == start
    replayed = klondike("replay", FILES / name, "--json")
    assert replayed.err == ""
    assert [replayed.json[key] for key in ("won", "length", "score")] == [True, length, score]


@pytest.mark.parametrize(
    ("name", "moves", "skipped"),
    [("game-past-its-end.json", ["KS:F"], "3 moves"), ("past-its-end.txt", [], "93 moves")],
)
def test_a_game_that_went_on_past_its_last_card_opens_at_its_end(klondike, name, moves, skipped):
    replayed = klondike("replay", FILES / name, "--json")
    assert replayed.json["moves"] == moves
    assert replayed.json["won"] is False
    assert f"skipped {skipped} after the last card" in replayed.err


def test_so_do_such_a_session_and_such_an_address(caplog):
    coach = ks.Coach.load(FILES / "coach-past-its-end.json")
    assert [*map(str, coach.moves)] == ["KS:F"]
    assert "skipped 1 move after the last card" in caplog.text
    answer = asked(action="show", game=ADDRESSES["past-its-end"])
    assert answer["display"]["step"] == 1
    assert "after the last card" in answer["notices"][0]


@pytest.mark.parametrize("name", ["proof-goal.json", "proof-other-rules.json"])
def test_a_proof_is_confirmed(klondike, name):
    assert klondike("check", FILES / name, "--json").json["valid"] is True


@pytest.mark.parametrize(
    ("name", "options", "wins", "deals"),
    [
        (
            "other-rules.csv",
            "--spaces=any --spaces=kings --goal=9C,3jacks --measure=home",
            [3, 2],
            4,
        ),
        ("players.csv", "--player=fair --player=ordinary", [1, 0], 3),
    ],
)
def test_results_are_reported_on_and_extended(klondike, name, options, wins, deals):
    """But no games are added to those of an earlier fair player."""
    assert [each.won for each in ks.read_study(FILES / name).results] == wins
    shutil.copy(FILES / name, name)
    study = klondike("stats", "--seeds=1..4", "--draw=3", *options.split(), "--out", name, "--json")
    assert [each["deals"] for each in study.json["results"]] == [deals, deals]
    assert Path(name).read_text().startswith((FILES / name).read_text())


@pytest.mark.parametrize(
    ("name", "title", "figures", "prompt"),
    [
        ("analysis", "Seed 7, Draw 1, spaces any, goal 3 jacks", "Score 15 · Pass 1", None),
        (
            "coach",
            "Draw 3, 3 passes, goal 9♣",
            "Score 0 · Pass 1 of 3",
            "Which drawn card is next?",
        ),
        (
            "set-up",
            "Setting up: Draw 1, build any",
            "46 cards left for the stock",
            "Add its face-up",
        ),
    ],
)
def test_an_address_opens_where_it_was(name, title, figures, prompt):
    display = asked(action="show", game=ADDRESSES[name])["display"]
    assert display["title"] == title
    assert display["figures"] == figures
    if prompt:
        assert display["picker"]["prompt"].startswith(prompt)
    else:
        assert display["step"] == 4
        assert len(display["lists"]["Moves so far"]) == 6


@pytest.mark.slow
def test_the_games_and_settings_that_a_browser_has_kept(browser):
    storage = json.loads((FILES / "browser-storage.json").read_text())
    phone = Phone(browser)
    with served() as url:
        phone.open(url)
        phone.page.evaluate("(kept) => Object.assign(localStorage, kept)", storage)
        phone.page.goto("about:blank")
        phone.open(url)
        assert phone.page.inner_text("#title") == "Seed 7, Draw 1, spaces any, goal 3 jacks"
        assert "✓" not in phone.page.inner_text("#lists")
        phone.press("Coach")
        assert phone.prompt == "Which card is face up in column 3?"
        phone.press("New")
        assert phone.page.input_value("[name=draw]") == "1"
    phone.page.context.close()


def folder_with(*names):
    """A folder in which that release has exported."""
    Path("solver").mkdir()
    for name in names:
        shutil.copy(FILES / name, "solver")
    return Path("solver").resolve()


@pytest.mark.slow
def test_a_javascript_program_runs_on_a_new_export(klondike):
    node = program("node")
    folder = folder_with("klondike.js", "klondike.d.ts", "package.json")
    assert klondike("export", "js", folder).status == 0
    out, _ = output_of([node, FILES / "program.js", folder])
    assert out == (FILES / "program-js.txt").read_text()


@pytest.mark.slow
def test_a_c_program_runs_on_a_new_export_with_either_header(klondike):
    compiler = program("cc")
    folder = folder_with("klondike.h", "program.c")
    assert klondike("export", "c", folder).status == 0
    for source in FILES / "program.c", folder / "program.c":  # each includes the header beside it
        subprocess.check_call([compiler, source, folder / "klondike.o", "-o", folder / "program"])
        assert output_of([folder / "program"])[0] == (FILES / "program-c.txt").read_text()
