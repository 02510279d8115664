"""Goals and limits on moves, at the command line and in a batch."""

import json
from pathlib import Path

import pytest

GOAL = "--goal", "9C", "--goal", "2 aces"


@pytest.mark.parametrize(
    "command", ["solve", "hint", "explain", "grade", "review", "replay", "show"]
)
def test_every_answer_repeats_the_goal(klondike, command):
    assert klondike(command, "--seed", 5, *GOAL, "--json").json["goal"] == ["9C", "2 aces"]


def test_a_printed_solution_keeps_its_goal(klondike):
    Path("win.txt").write_text(klondike("solve", "--seed", 5, *GOAL).out, "utf-8")
    assert klondike("replay", "win.txt").out.startswith("The goal is met")
    Path("win.json").write_text(klondike("solve", "--seed", 5, *GOAL, "--json").out)
    result = klondike("replay", "--seed", 5, *GOAL, "--moves-file", "win.json", "--json")
    assert result.json["won"] is True
    assert result.err == ""


def test_a_board_and_a_page_show_the_goal(klondike):
    assert "goal 9&#9827; and 2 aces" in klondike("show", "--seed", 5, *GOAL, "--format", "svg").out
    assert "goal 9♣ and 2 aces" in klondike("solve", "--seed", 5, *GOAL, "--html", "a.html").out
    assert "goal 9♣ and 2 aces" in Path("a.html").read_text("utf-8")


def test_a_goal_that_is_met_already_is_said_to_be(klondike):
    for command in "solve", "explain", "hint":
        assert "he goal is met" in klondike(command, "--seed", 2, "--goal", "0 points").out


def test_a_goal_that_was_met_on_the_way_stays_met(klondike):
    game = "--seed=2", "--draw=1", "--goal=5 points", "--moves=8C:4 draw*24 redeal", "--json"
    assert klondike("replay", *game).json["won"]
    assert klondike("review", *game).json["outcome"] == "won"


def test_a_proof_for_a_goal_is_checked(klondike):
    Path("proof.json").write_text(klondike("explain", "--seed", 15, "--goal", "JS", "--json").out)
    assert klondike("check", "proof.json").status == 0


def test_a_limit_on_moves_that_is_too_low_is_the_reason(klondike):
    result = klondike("solve", "--seed", 2, "--max-moves", 100)
    assert "no line of play wins in 100 moves" in result.out
    assert "at least 101 moves, and perhaps more.\n" in result.out


def test_a_batch_takes_goals_and_limits_on_moves(klondike, typing):
    asked = {"seed": 5, "goal": ["4 aces"], "max_moves": 60}
    requests = [asked | {"command": name} for name in ("solve", "hint", "coach")]
    requests += [{"command": "generate", "count": 1, "hardness": [0, 50], "goal": "AC"}]
    typing(*map(json.dumps, [*requests, {"command": "decide", "seed": 2, "goal": [7]}]))
    solved, hinted, coached, made, bad = map(json.loads, klondike("batch").out.splitlines())
    assert solved["length"] <= 60
    assert hinted["verdict"] == "winnable"
    assert coached["outcome"] == "won"
    assert made["deals"][0]["goal"] == ["AC"]
    assert "a goal is text" in bad["error"]


def test_a_results_file_is_for_one_goal(klondike):
    study = "stats", "--draw", 3, "--out", "rows.csv", "--measure", "home"
    assert klondike(*study, *GOAL, "--seeds", "1..3").status == 0
    with Path("rows.csv").open("a") as file:
        file.write("4,3,unlimited,yes,standard,solvitaire,perfect,winnable,9,,,9C an")  # torn
    assert klondike(*study, *GOAL, "--seeds", "1..5", "--json").json["results"][0]["deals"] == 5
    assert "goal 9C and 2 aces where this run has 9C" in klondike(*study, "--goal", "9C").error
