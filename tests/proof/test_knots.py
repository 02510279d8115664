"""Finding a knot that the checker can confirm."""

import pytest

import klondike_solver as ks
from klondike_solver.analysis.knots import BRIEF, THOROUGH, checked_knot, whole_knot
from klondike_solver.engine import exact
from klondike_solver.engine.limits import Clock
from tests.judging import kernel_says_winnable, smallest_knot
from tests.positions import midgame

NO_LIMITS = ks.Limits()


def is_lost(position, knot):
    return exact.decide_knot(position, knot, NO_LIMITS).verdict is ks.Verdict.UNWINNABLE


@pytest.mark.slow
def test_the_kernel_leaves_no_card_that_could_be_freed_or_need_not_be_ordered():
    losses = [each for each in map(midgame, range(40)) if not kernel_says_winnable(each)]
    for position in losses:
        whole = whole_knot(position)
        knot, _ = exact.shrunk_knot(position, whole, whole.cards, 0, 10**9, NO_LIMITS)
        assert is_lost(position, knot)
        assert not (knot.ordered and is_lost(position, whole._replace(ordered=knot.ordered - 1)))
        for card in knot.cards:
            others = tuple(other for other in knot.cards if other != card)
            assert not is_lost(position, knot._replace(cards=others))
    assert len(losses) > 10


@pytest.mark.parametrize("limits", [ks.Limits(max_nodes=300), ks.Limits(time_limit=1e-9)])
def test_at_a_limit_the_knot_is_larger_and_still_loses(limits):
    position = ks.deal(40899)
    whole = whole_knot(position)
    knot, nodes = exact.shrunk_knot(position, whole, whole.cards, 0, 10_000, limits)
    assert nodes <= (limits.max_nodes or 25_000)
    assert len(knot.cards) > len(smallest_knot(position).cards)
    assert is_lost(position, knot)


@pytest.mark.parametrize(
    ("seed", "rules", "ordered", "size"),
    [
        (100096, ks.Rules(3), 12, 35),  # the cards are freed in another turn
        (103674, ks.Rules(3), 24, 31),  # more of the stock is ordered
        (100050, ks.Rules(1, passes=1), 24, 52),  # the real game is the smallest
    ],
)
def test_a_loss_is_confirmed_though_its_first_knot_is_too_large(seed, rules, ordered, size):
    position = ks.deal(seed, rules)
    limits = ks.Limits(memory=5)
    proof = ks.Explanation(verdict="unwinnable", position=position, knot=smallest_knot(position))
    assert ks.check(proof, limits=limits).valid is None
    knot, found = checked_knot(position, THOROUGH, Clock(limits), is_for_story=False)
    assert found.check.valid is True
    assert knot.ordered == ordered
    assert len(knot.cards) == size


def test_a_brief_proof_takes_no_more_memory_when_more_is_allowed():
    position = ks.deal(112794)
    _, usual = checked_knot(position, BRIEF, Clock(NO_LIMITS), is_for_story=False)
    _, allowed = checked_knot(position, BRIEF, Clock(ks.Limits(memory=500)), is_for_story=False)
    assert usual.check.valid is None
    assert allowed == usual
