"""The most cards home and the best standard score, against brute force."""

import collections
import dataclasses
import itertools
import random

import pytest

import klondike_solver as ks
from klondike_solver.engine import beam
from klondike_solver.engine.limits import Clock
from tests import brute_force, long_run
from tests.judging import kernel_says_winnable
from tests.positions import random_moves, tight_pair, typed

THIS_HIGH_ONLY_BECAUSE = {
    "a safe card waits for a child from the stock": (
        45,
        "draw: 1 / pass: 3 / worry-back: no / waste: KC KD QD / foundations: QC JD KH KS",
    ),
    "and for that child's child": (
        760,
        "draw: 2 / score: 600 / waste: TD QC KC QH JD KS / foundations: JC 9D JH TS / "
        "1: KH QD QS KD | JS",
    ),
    "the waste's top may go by way of a column": (
        55,
        "draw: 1 / pass: 3 / worry-back: no / score: 10 / waste: QS / foundations: QC QD KH JS / "
        "2: KD / 3: KS / 4: KC",
    ),
    "nothing is forced near the floor": (
        150,
        "draw: 4 / pass: 3 / worry-back: no / waste: KD KC JS KH 8S QS TS / foundations: TC JD QH "
        "7S / 1: 9S | KS / 2: QD | QC / 3: JC",
    ),
    "a redeal is made early": (
        130,
        "draw: 4 / pass: 3 / worry-back: no / waste: QS QH QC JS JC KH KS / foundations: TC QD JH "
        "9S / 1: KD / 2: KC / 3: TS",
    ),
    "a redeal costs only what the player has": (
        90,
        "draw: 1 / pass: 2 / worry-back: no / waste: TH JH KH 9H QD / foundations: KC TD 8H QS / "
        "1: QH / 3: KD / 4: JD / 5: KS",
    ),
    "a free redeal can always be afforded": (
        100,
        "draw: 4 / pass: 2 / worry-back: no / stock: KH QH 9H JH / waste: KS / foundations: QC KD "
        "7H QS / 1: TH | 8H / 3: KC",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("guard", THIS_HIGH_ONLY_BECAUSE)
def test_the_best_score_survives_the_tightest_bound(guard):
    score, text = THIS_HIGH_ONLY_BECAUSE[guard]
    position = typed(text)
    assert beam.with_more_points(position, (), 2000, Clock(ks.Limits()), more_than=score - 1).moves
    result = ks.best_score(position)
    assert result.score == score
    assert result.optimal is True
    assert brute_force.best_winning_score(position, score) == score


LOST_AND_THIS_HIGH_ONLY_BECAUSE = {
    "at the floor, cards come back and earn again": (
        30,
        "draw: 1 / score: 5 / foundations: JC QD 9H QS / 1: TH KC KD | QH / 2: KH KS QC | JH",
    ),
    "a free redeal costs nothing": (
        155,
        "draw: 2 / worry-back: no / score: 130 / waste: QS QC KD TS / foundations: JC QD QH 8S / "
        "1: KC 9S KH | JS / 3: KS",
    ),
    "a line may stop before the next redeal": (
        75,
        "draw: 1 / worry-back: no / score: 40 / stock: QH / foundations: KC KD 9H JS / "
        "1: TH JH KH QS | KS",
    ),
}


@pytest.mark.parametrize("guard", LOST_AND_THIS_HIGH_ONLY_BECAUSE)
def test_the_best_score_of_a_lost_game_survives_its_bound(guard):
    score, text = LOST_AND_THIS_HIGH_ONLY_BECAUSE[guard]
    result = ks.best_score(typed(text))
    assert result.verdict == "unwinnable"
    assert result.score == score
    assert result.optimal is True
    assert brute_force.best_score_anywhere(typed(text)) == score


def test_a_lost_game_pays_for_a_redeal_that_earns_more():
    result = ks.best_score(dataclasses.replace(ks.deal(45), score=600, pass_number=3))
    assert result.score == 675
    assert result.optimal is True
    assert "redeal" in map(str, result.moves)


@pytest.mark.parametrize("seed", [19, 21, 29, 88, 121])
def test_random_play_never_beats_the_best_score_of_a_lost_deal(seed):
    start = ks.deal(seed)
    rng = random.Random(seed)
    best = ks.best_score(start)
    assert best.verdict == "unwinnable"
    assert best.optimal is True
    for _ in range(5):
        game = itertools.accumulate(random_moves(start, rng, 150), ks.Position.play, initial=start)
        assert max(each.score for each in game) <= best.score


def test_at_the_floor_every_card_can_come_back_and_earn_again():
    result = ks.best_score(typed("foundations: KC KD KH QS / 1: KS"))
    assert result.score == 520
    assert result.optimal is True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "outcome"), [("homes", "lost"), ("scores", "won"), ("lost-scores", "lost")]
)
def test_small_positions(name, outcome):
    positions = [
        each for seed in range(25) for each in tight_pair(seed, kernel_says_winnable, 7, 11)
    ]
    assert collections.Counter(map(long_run.CHECKS[name], positions))[outcome] > 12


def test_a_huge_score_is_only_added_to():
    position = dataclasses.replace(ks.deal(2), score=10**15)
    assert ks.best_score(position).score == 10**15 + 745


@pytest.mark.slow
def test_a_time_limit_buys_more_and_a_narrow_search_claims_no_proof():
    position = ks.deal(3, ks.Rules(draw=1))
    usual = ks.best_score(position)
    longer = ks.best_score(position, limits=ks.Limits(time_limit=600, max_nodes=usual.nodes * 2))
    assert ks.solve(position).score <= usual.score
    assert usual.optimal is False
    assert longer.optimal or longer.limit is ks.Limit.NODES
