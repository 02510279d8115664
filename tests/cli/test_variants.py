"""Each command plays by other rules for spaces and building, or refuses them by name."""

from pathlib import Path

import pytest

import klondike_solver as ks
from benchmarks.coached_games import coached
from klondike_solver.pictures.plot import figure_of

pytestmark = pytest.mark.slow

COMMANDS = [
    "solve --seed 5",
    "solve --seed 5 --best-score",
    "solve --seed 5 --goal 2aces",
    "hint --seed 5",
    "hint --seed 5 --fair --max-nodes 40000",
    "review --seed 5 --moves draw",
    "explain --seed 5",
    "coach --seed 5",
]


@pytest.mark.parametrize("rule", ["spaces any", "spaces none", "build suit", "build any"])
def test_every_answer_is_for_the_rule(klondike, rule, monkeypatch, tmp_path):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))
    name, value = rule.split()
    for command in COMMANDS:
        result = klondike(*command.split(), f"--{name}", value, "--json")
        assert result.status == 0, command
        assert result.json.get(name, value) == value, command


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        ("review --seed 5 --fair --spaces none", "'spaces: none'"),
        ("review --seed 5 --fair --build suit", "'build: suit'"),
        ("solve --seed 5 --shortest --build any", "'build: any'"),
        ("generate --max-moves 100 --build any", "'build: any'"),
    ],
)
def test_what_cannot_be_answered_names_the_rule(klondike, command, refusal):
    assert f"cannot answer for the rule {refusal}" in klondike(*command.split()).error


def test_no_chance_is_given_where_none_was_fitted():
    found = ks.hint(ks.deal(5, ks.Rules(build="any")), fair=True)
    assert found.chance is None
    assert bool(found.rating)


def test_a_printed_solution_keeps_its_rules(klondike):
    Path("win.txt").write_text(klondike("solve", "--seed", 15, "--spaces", "any").out, "utf-8")
    assert klondike("replay", "win.txt").out.startswith("The game is won")


def test_the_coach_and_a_fair_review_play_with_any_card_in_a_space():
    rules = ks.Rules(spaces="any")
    coach = ks.Coach(rules, undo=True)
    assert coached(ks.deal(15, rules), coach).outcome == "won"
    found = ks.review(ks.deal(15, rules), coach.moves[:20], fair=True)
    assert len(found.chances) == 21


def test_the_nine_games_are_compared_with_the_published_rates(klondike):
    options = [f"--spaces={each}" for each in ks.Spaces] + [f"--build={each}" for each in ks.Build]
    result = klondike("stats", "--draw=3", "--seeds=1..20", "--out=nine.csv", *options)
    assert "51.13% ±49%" in result.out
    tables, _ = result.out.split("Shuffle:")
    assert klondike("stats", "nine.csv").out.startswith(tables)
    study = ks.read_study("nine.csv")
    assert all(each.published for each in study.results)
    (grid,) = figure_of(study).axes
    assert len(grid.patches) == 9
    assert grid.get_xlabel() == "Build"
