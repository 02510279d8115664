import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import klondike_solver as ks
from klondike_solver.engine.fair import FairPlayer, guesses
from klondike_solver.engine.limits import Clock
from klondike_solver.kernel.board.goal import SearchGoal
from klondike_solver.kernel.fair import layouts, trials
from tests.positions import typed, under


def rated_options(view, budget):
    """A view's options, and the nodes that the player's choice of them took."""
    player = FairPlayer(budget, Clock(ks.Limits()))
    player.line(view)
    return player.ratings(view).options, player.nodes


def ranked(means, noise, seed=0):
    """The candidates with these true means from the best down, and how many rounds each one got."""
    generator = random.Random(seed)
    trial = trials.Trial(candidate_count=len(means))
    candidates = trial.candidates[: len(means)]
    layouts.begin_rounds(trial.rounds, unseen=(1 << 16) - 1)
    for number, candidate in enumerate(candidates):
        candidate.is_left = True
        candidate.redeals = number
    trials.begin_trial(trial, trials.FOR_A_WIN, 0, SearchGoal(total=52))
    for memo, mean in zip(trial.memos, means, strict=False):  # as if it had all been worked out
        memo.results[:300] = [mean + generator.gauss(0, noise) for _ in range(300)]
        memo.costs[:300] = [1] * 300
        memo.rounds = 300
    assert trials.continue_trial(trial, None, None, budget=1000, most=400)
    trials.settle_ratings(trial)
    order = sorted(range(len(means)), key=lambda number: -candidates[number].rating)
    return order, [each.rounds for each in candidates]


def test_elimination_spends_its_rounds_on_the_close_candidates():
    runs = [ranked([0.60, 0.20, 0.62], noise=0.05, seed=seed) for seed in range(50)]
    assert sum(order == [2, 0, 1] for order, _ in runs) >= 45
    assert {rounds[1] for _, rounds in runs} == {4}
    assert sum(rounds[0] for _, rounds in runs) > 50 * 20


def test_candidates_that_come_to_the_same_are_settled_at_once():
    assert ranked([0.5, 0.5], noise=0) == ([0, 1], [4, 4])


def test_a_round_puts_each_card_once_in_each_place():
    view = ks.deal(2).view()
    one_round = [*itertools.islice(guesses(view), 21)]
    for column, depth in (1, 0), (6, 5):
        cards = {each.columns[column].face_down[depth] for each in one_round}
        assert cards == set(view.unknown_cards)


def test_a_few_cards_are_guessed_in_every_order():
    layouts = [*guesses(typed("foundations: KC KD 8H KS / 1: ?? ?? ?? ?? | KH"))]
    assert len(layouts) == len(set(layouts)) == 24


@pytest.mark.parametrize("draw", [1, 3])
def test_an_even_chance_is_rated_as_one(draw):
    """The game is won if the ten lies on the jack, and lost if the jack lies on the ten."""
    view = typed(
        f"draw: {draw} / worry-back: no / foundations: KC KD 8H KS / 1: ?? ?? | 9H / 2: QH / 3: KH"
    )
    (only,), _ = rated_options(view, 100_000)
    assert only.rating == pytest.approx(0.5, abs=0.1)
    assert only.margin == 0


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ks.Rules(1), ks.Rules(3), ks.Rules(3, 3)], ids=str)
@pytest.mark.parametrize("seed", [2, 3])
def test_what_was_asked_before_changes_neither_an_answer_nor_its_cost(seed, rules):
    view = ks.deal(seed, rules).view()
    with ThreadPoolExecutor(1) as thread:
        fresh = thread.submit(rated_options, view, 100_000).result()
    rated_options(under(view, worry_back=False), 90_000)
    rated_options(view, 30_000)
    assert rated_options(view, 100_000) == fresh
    assert fresh[1] > 1000
