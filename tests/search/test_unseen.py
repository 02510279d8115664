"""The search for a line that shows an unknown card, against every move on the plain game."""

import random
from collections import deque

import pytest

import klondike_solver as ks
from klondike_solver.engine import exact
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.game import filled_in
from tests import brute_force
from tests.judging import eager_ladder
from tests.positions import small_position, typed, with_cards_mapped


def can_show_one(view):
    """By a breadth-first search; None if that would take too long."""
    seen = set()
    queue = deque([view])
    while queue:
        if len(seen) > 300:
            return None
        position = queue.popleft()
        if UNKNOWN in position.waste[-1:] or any(UNKNOWN in up for _, up in position.columns):
            return True
        if (key := brute_force.identity(position)) not in seen:
            seen.add(key)
            queue += map(position.play, position.legal_moves())
    return False


def kernel_shows_one(view):
    return exact.decide_turning(view, ks.Limits()).verdict is ks.Verdict.WINNABLE


def small_view(seed):
    position = small_position(seed, 7, 11)
    rng = random.Random(seed)
    covered = [card for down, _ in position.columns for card in down[:2]]
    covered += position.stock + position.waste[:-1] if seed % 2 else ()
    hidden = rng.sample(covered, min(len(covered), rng.randint(1, 3)))
    return with_cards_mapped(position, lambda card: UNKNOWN if card in hidden else card)


@pytest.mark.slow
def test_it_agrees_with_brute_force():
    answers = {
        view: can_show_one(view) for view in map(small_view, range(900)) if view.unknown_cards
    }
    views = [view for view, answer in answers.items() if answer is not None]
    expected = [*map(answers.get, views)]
    assert [*map(kernel_shows_one, views)] == expected
    with eager_ladder():
        assert [*map(kernel_shows_one, views)] == expected
    assert 20 < sum(expected) < len(views) - 20


SHOWN_ONLY_BECAUSE = {
    "a deadlock elsewhere does not stop a card from turning": (
        "worry-back: no / foundations: KC KD 7H KS / 1: 9H | TH / 2: ?? ?? ?? | 8H"
    ),
    "nor from being drawn": (
        "draw: 3 / worry-back: no / stock: ?? ?? 8H / foundations: KC KD 7H KS / 1: 9H KH | TH"
    ),
}


@pytest.mark.parametrize("text", SHOWN_ONLY_BECAUSE.values(), ids=SHOWN_ONLY_BECAUSE)
def test_guards(text):
    assert kernel_shows_one(typed(text))
    assert ks.decide(filled_in(typed(text))) is ks.Verdict.UNWINNABLE


def test_a_count_of_cards_home_stops_at_any_node_limit():
    """Raising the target takes a node of its own, which can step over the limit."""
    deal = ks.deal(22, ks.Rules(1, scoring="vegas"))
    for limit in range(1, 120):
        decision = exact.decide(deal, ks.Limits(max_nodes=limit), counts_home=True)
        assert decision.nodes <= limit + 1
