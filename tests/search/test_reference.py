"""Our verdicts against other solvers'. Every win is replayed."""

import csv
import json
from collections import Counter

import pytest

import klondike_solver as ks
from klondike_solver.engine import exact
from tests.judging import eager_ladder, kernel_wins
from tests.positions import under
from tests.support import ROOT, reference


def position_in(row, **rules):
    rules["draw"] = int(row["draw"])
    if "passes" in row:
        rules["passes"] = int(row["passes"])
    if "deal" in row:
        return ks.parse_position(row["deal"], **rules)
    return ks.deal(int(row["seed"]), ks.Rules(**rules)).play(*row.get("moves_played", "").split())


@pytest.mark.parametrize(
    ("name", "every", "rules"),
    [
        ("lonelybot.csv", 16, {}),
        ("no-worry-back.csv", 1, {"worry_back": False}),
        ("midgame.csv", 1, {}),
        ("pass-limits.csv", 1, {}),
        ("reported-deals.csv", 1, {}),
    ],
)
@pytest.mark.slow
def test_positions(name, every, rules):
    for row in reference(name)[::every]:
        assert kernel_wins(position_in(row, **rules)) == (row["verdict"] == "winnable"), row


@pytest.mark.slow
def test_a_study_gives_lonelybots_verdict_on_every_deal(tmp_path):
    ks.win_rates(seeds="1..2000", out=tmp_path / "out.csv")
    with open(tmp_path / "out.csv", newline="") as file:
        ours = {(row["deal"], row["draw"]): row["verdict"] for row in csv.DictReader(file)}
    theirs = [row for row in reference("lonelybot.csv") if row["draw"] in "13"]
    assert Counter(ours[r["seed"], r["draw"]] == r["verdict"] for r in theirs) == {
        True: len(theirs)
    }


@pytest.mark.slow
def test_tight_positions_under_mixed_rules():
    """These have many more cards in play than our own brute force can finish."""
    rows = [*map(json.loads, (ROOT / "data" / "positions.jsonl").read_text().splitlines())]
    assert {row["verdict"] for row in rows} == {"winnable", "unwinnable"}
    for row in rows:
        position = ks.parse_position(row["position"])
        is_winnable = row["verdict"] == "winnable"
        assert kernel_wins(position) == is_winnable, row
        with eager_ladder():
            assert kernel_wins(position) == is_winnable, row
            counted = exact.decide(position, ks.Limits(), counts_home=True)
            assert counted.cards_home == row["most_home"], row
        if not is_winnable:
            line = ks.best_score(under(position, scoring="vegas")).moves
            assert sum(position.play(*line).foundations) == row["most_home"], row
