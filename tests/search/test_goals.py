"""Goals and limits on moves, against other searches' answers."""

import collections
import json

import pytest

import klondike_solver as ks
from tests import long_run
from tests.judging import check_tightest_bound, kernel_says_winnable
from tests.positions import tight_pair, typed, under
from tests.support import ROOT

ROWS = [*map(json.loads, (ROOT / "data" / "goals.jsonl").read_text().splitlines())]
GOALS = [*ks.DECK[::3], *(f"{n} {r}" for n in (1, 2, 3, 4) for r in ("fives", "nines", "queens"))]
GOALS += [*(f"{n} cards" for n in range(10, 52, 3)), "9C, 2 tens and 35 cards"]


def test_goals_of_cards_agree_with_the_reference():
    for row in ROWS:
        position = ks.parse_position(row["position"])
        for goal in map(ks.Goal, GOALS):
            expected = any(goal.is_met(heights, 0) for heights in row["heights"])
            assert kernel_says_winnable(under(position, goal=goal)) == expected, (row, goal)


def test_limits_on_moves_agree_with_the_reference():
    for row in ROWS:
        position = ks.parse_position(row["position"], goal=row["card"])
        least = row["card_length"]
        assert ks.solve(position, max_moves=least).length == least, row
        too_few = ks.solve(position, max_moves=least - 1)
        assert too_few.verdict == "unwinnable"
        assert too_few.moves == ()
        assert too_few.lower_bound == least


@pytest.mark.slow
@pytest.mark.parametrize("name", ["goals", "points"])
def test_goals_agree_with_brute_force(name):
    positions = (
        each for seed in range(25) for each in tight_pair(seed, kernel_says_winnable, 7, 11)
    )
    outcomes = collections.Counter(map(long_run.CHECKS[name], positions))
    assert min(outcomes["won"], outcomes["lost"]) > 6


THIS_SHORT_ONLY_BECAUSE = {
    "a safe card that is not wanted is not forced home": (
        "goal: QH / foundations: JC JD JH JS / 1: QC / 2: QD / 3: QH / 4: QS / stock: KC KD KH KS"
    ),
    "a waste card that is not wanted need not be drawn again": (
        "draw: 1 / goal: TH / foundations: KC KD 9H KS / waste: TH JH QH KH"
    ),
    "the draws end at the last wanted card that is left": (
        "draw: 1 / worry-back: no / goal: JH / foundations: KC KD 8H KS / stock: TH JH QH KH 9H"
    ),
}


@pytest.mark.parametrize("guard", THIS_SHORT_ONLY_BECAUSE)
def test_the_shortest_line_to_a_goal_survives_the_tightest_bound(guard):
    check_tightest_bound(typed(THIS_SHORT_ONLY_BECAUSE[guard]))


@pytest.mark.parametrize("goal", ["9C", "3 jacks", "30 cards", "400 points", "AS and 100 points"])
def test_a_line_is_short_and_stops_at_its_goal(goal):
    position = ks.deal(5, ks.Rules(goal=goal))
    moves = ks.solve(position).moves
    assert position.play(*moves).is_won
    assert not any(position.play(*moves[:end]).is_won for end in range(len(moves)))
    assert len(moves) < len(ks.solve(ks.deal(5)).moves)


def test_a_search_that_is_cut_off_gives_a_true_lower_bound():
    cut = ks.solve(ks.deal(2), effort="shortest", limits=ks.Limits(max_nodes=700_000))
    assert cut.minimal is False
    assert cut.limit == "nodes"
    assert 80 < cut.lower_bound <= 107 < cut.length


def test_a_limit_on_moves_is_unknown_until_it_is_proved():
    found = ks.solve(ks.deal(2), max_moves=106, limits=ks.Limits(max_nodes=200_000))
    assert found.verdict == "unknown"
    assert found.limit == "nodes"
    assert found.moves == ()
    assert ks.solve(ks.deal(2), max_moves=90).verdict == "unwinnable"
    assert ks.solve(ks.deal(15), max_moves=200).lower_bound is None


def test_points_in_vegas_are_dollars():
    position = ks.deal(22, ks.Rules(1, scoring="vegas"))  # which pays at most $98
    verdicts = [ks.decide(under(position, goal=f"{n} points")) for n in (-52, 98, 99, 209)]
    assert verdicts == ["winnable", "winnable", "unwinnable", "unwinnable"]


def test_many_deals_at_once_have_the_same_verdicts():
    for rules in ks.Rules(goal="4 aces"), ks.Rules(scoring="vegas", goal="0 points"):
        deals = [ks.deal(seed, rules) for seed in range(1, 41)]
        won = [*map(ks.decide, deals)].count("winnable")
        assert ks.win_rates(rules, "1..40").results[0].won == won
        assert won > ks.win_rates(under(deals[0], goal=()).rules, "1..40").results[0].won
