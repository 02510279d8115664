"""The checker against the plain game, and the kernel's knot game against the checker."""

import collections
import random

import pytest

import klondike_solver as ks
from klondike_solver.engine import exact
from klondike_solver.engine.limits import Clock
from klondike_solver.proof import check_knot
from klondike_solver.search.knots import smaller_knots, whole_knot
from tests import brute_force
from tests.judging import eager_ladder, kernel_says_winnable
from tests.positions import midgame, tight_pair, typed


def valid(position, knot, most_states=3000):
    return check_knot(position, knot, most_states, lambda _: True).valid


def smallest_knot(position):
    return next(smaller_knots(position, 3000, Clock(ks.Limits())))


@pytest.mark.slow
def test_with_every_card_kept_it_agrees_with_brute_force():
    outcomes = collections.Counter()
    for seed in range(120):
        for position in tight_pair(seed, kernel_says_winnable, 7, 12):
            try:
                is_lost = not brute_force.is_winnable(position, 250)
            except brute_force.TooLargeError:
                continue
            answer = valid(position, whole_knot(position))
            assert answer in (is_lost, None), ks.format_position(position)
            outcomes[answer] += 1
    assert min(outcomes[True], outcomes[False]) > 60


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(start, 120, 3) for start in range(3)], ids=str)
def test_no_knot_is_accepted_for_a_winnable_position(seeds):
    """Beside random knots, it is offered that of a lost position which is one swap away."""
    outcomes = collections.Counter()
    for seed in seeds:
        rng = random.Random(seed)
        lost, won = sorted(tight_pair(seed, kernel_says_winnable, 9, 22), key=kernel_says_winnable)
        trials = [(won, smallest_knot(lost))]
        for position in filter(kernel_says_winnable, [won, midgame(seed)]):
            for _ in range(3):
                cards = tuple(rng.sample(ks.DECK, rng.randint(0, 52)))
                ordered = rng.randint(0, len(position.waste + position.stock))
                trials.append((position, ks.Knot(cards, ordered)))
        outcomes.update(valid(position, knot, 1000) for position, knot in trials)
    assert outcomes[True] == 0
    assert outcomes[False] > 100


@pytest.mark.slow
def test_the_kernel_plays_the_same_knot_game():
    outcomes = collections.Counter()
    for seed in range(150):
        rng = random.Random(seed)
        position = midgame(seed)
        if kernel_says_winnable(position):
            continue
        cards, ordered = smallest_knot(position)
        most = len(position.waste + position.stock)
        fewer = tuple(rng.sample(cards, len(cards) - 1))
        for knot in ks.Knot(cards, ordered), ks.Knot(cards, most), ks.Knot(fewer, most):
            if (answer := valid(position, knot, 1000)) is not None:
                with eager_ladder():
                    verdict = exact.decide_knot(position, knot, ks.Limits()).verdict
                assert (verdict is ks.Verdict.UNWINNABLE) == answer, (knot, position)
                outcomes[answer] += 1
    assert min(outcomes[True], outcomes[False]) > 15


@pytest.mark.parametrize(
    ("cards", "ordered", "reason"),
    [
        ("5H 5H", 0, "twice"),
        ("5H AC", 0, "not known"),
        ("5H ??", 0, "not known"),
        ("5H", 1, "not known"),
        ("5H", 25, "hold 24"),
        ("5H", -1, "hold 24"),
        ("", 0, "all get home"),
    ],
)
def test_a_knot_that_does_not_fit_its_position(cards, ordered, reason):
    knot = ks.Knot(tuple(map(ks.Card.from_text, cards.split())), ordered)
    result = check_knot(typed("5H 8S 10S 9H 10H 8C 2D"), knot, 100, lambda _: True)
    assert result.valid is False
    assert reason in result.reason
