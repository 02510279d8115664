import random
from collections import Counter

import pytest

import klondike_solver as ks
from klondike_solver.game.view import players_view
from klondike_solver.search.fair.driver import FairSearch
from klondike_solver.search.fair.elimination import best_by_elimination
from klondike_solver.search.kernel.fair.playout import play_round
from klondike_solver.search.kernel.runtime.cache import compiled
from klondike_solver.search.limits import Clock
from tests.positions import typed

NO_CLOCK = Clock(ks.Limits())


def eliminated(means, noise, most_results=1000, seed=0):
    """The winner among rivals with these true means, and how many rounds each one got."""
    generator, rounds = random.Random(seed), Counter()

    def result_of(rival, number):
        assert number == rounds[rival]
        rounds[rival] += 1
        return means[rival] + generator.gauss(0, noise)

    winner = best_by_elimination(
        range(len(means)), 20, result_of, lambda: rounds.total() >= most_results
    )
    return winner, [rounds[rival] for rival in range(len(means))]


def test_elimination_spends_its_rounds_on_the_close_rivals():
    runs = [eliminated([0.60, 0.20, 0.62], noise=0.05, seed=seed) for seed in range(50)]
    assert sum(winner == 2 for winner, _ in runs) >= 45
    assert {rounds[1] for _, rounds in runs} == {4}
    assert sum(rounds[0] for _, rounds in runs) > 50 * 20


def test_rivals_that_come_to_the_same_are_settled_at_once():
    assert eliminated([0.5, 0.5], noise=0) == (0, [4, 4])


def test_elimination_keeps_to_its_budget():
    assert eliminated([0.1, 0.9], noise=0, most_results=0) == (0, [0, 0])
    assert eliminated([0.1, 0.9], noise=0, most_results=1) == (1, [1, 1])
    assert eliminated([0.5], noise=0) == (0, [0])


def test_a_round_turns_each_card_once_in_each_place():
    """The game is won if the ten lies on the jack, and lost if the jack lies on the ten."""
    fair = FairSearch()
    view = typed(
        "draw: 1 / worry-back: no / foundations: KC KD 8H KS / 1: ?? ?? | 9H / 2: QH / 3: KH"
    )
    fair.best_option(view, 0, NO_CLOCK)
    run = compiled(play_round, fair._work, 0, 0)
    assert [run(fair._work, 0, seed) for seed in range(6)] == [0.5] * 6


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("seed", [2, 3, 4])
def test_what_was_asked_before_changes_neither_an_answer_nor_its_cost(seed, draw):
    view = players_view(ks.deal(seed, ks.Rules(draw)))
    fresh, used = FairSearch(), FairSearch()
    other = players_view(ks.deal(seed, ks.Rules(draw, worry_back=False)))
    used.best_option(other, 90_000, NO_CLOCK)
    used.best_option(view, 60_000, NO_CLOCK)
    used.nodes = 0
    assert used.best_option(view, 200_000, NO_CLOCK) == fresh.best_option(view, 200_000, NO_CLOCK)
    assert used.nodes == fresh.nodes > 10_000
