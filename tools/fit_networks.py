"""Fit one of the fair player's value networks by self-play, and write it into the package.

The player plays the option of highest value, and each option that it played is then pulled
towards what came of it (TD-lambda). Cards are drawn at random as they turn over, so no seed of
any shuffle is ever trained on.
"""

from pathlib import Path
from typing import Any

import click
import numpy as np

from klondike_solver.game.rules import COLUMNS, STOCK_SIZE, Rules
from klondike_solver.search.fair.networks import save_network, set_rules
from klondike_solver.search.kernel.board.cardsets import ALL_CARDS, CARD_COUNT, NO_CARDS
from klondike_solver.search.kernel.board.stock import UNLIMITED
from klondike_solver.search.kernel.fair.lookahead import BREADTH, ROOT
from klondike_solver.search.kernel.fair.planning import plan
from klondike_solver.search.kernel.fair.value import (
    OUTPUT_ROW,
    ROW_COUNT,
    list_patterns,
    value_of_patterns,
)
from klondike_solver.search.kernel.fair.view import UNSEEN, View, nth_card, turn_over
from klondike_solver.search.kernel.fair.workspace import FairWorkspace, new_workspace
from klondike_solver.search.kernel.runtime.cache import compiled
from klondike_solver.search.kernel.runtime.jit import (
    ROW_WIDTH,
    Array,
    add_row,
    count,
    kernel,
    random_below,
    records,
)

LESSONS = {
    "draw-1": [Rules(1)],
    "draw-3": [Rules(3)],
    "limited": [Rules(1, 1), Rules(3, 3)] * 4
    + [Rules(1, 2), Rules(1, 3), Rules(3, 1), Rules(3, 2)],
}
_GAMES = {"draw-1": 2_000_000, "draw-3": 700_000, "limited": 600_000}
_BATCH = 100
_LAMBDA = 0.5
_FIRST_RATE, _LAST_RATE = 0.003, 0.00003
_OUTPUT_RATE = 0.02  # as a share of the rate, since every view trains the output layer
_EXPLORE_ONE_IN = 25


@kernel
def _random_unseen(view: View, seed: int) -> int:
    return nth_card(view.unseen, random_below(count(view.unseen), seed))


@kernel
def _deal(view: View, redeals: int, seed: int) -> None:
    view.home = view.loose = NO_CARDS
    view.unseen, view.stock_size, view.waste_size, view.redeals = ALL_CARDS, STOCK_SIZE, 0, redeals
    for column in range(COLUMNS):
        view.tops[column], view.depths[column] = _random_unseen(view, seed + column), column
        view.unseen ^= 1 << view.tops[column]
    for place in range(STOCK_SIZE):
        view.stock[place] = UNSEEN
        if redeals == UNLIMITED:
            view.stock[place] = _random_unseen(view, seed + COLUMNS + place)
            view.unseen ^= 1 << view.stock[place]


@kernel
def _learn(work: FairWorkspace, view: View, target: float, rate: float) -> None:
    """One step of gradient descent on the cross-entropy."""
    patterns = list_patterns(work, view)
    error = rate * (target - value_of_patterns(work, patterns))
    for unit in range(ROW_WIDTH):
        activation = max(work.sums[0, unit], 0.0)
        work.sums[0, unit] = work.weights[OUTPUT_ROW, unit] * (1.0 if activation else 0.02)
        work.weights[OUTPUT_ROW, unit] += _OUTPUT_RATE * error * activation
    for index in range(patterns):
        add_row(work.weights, work.features[index], work.sums, 0, error)


def _train(
    work: FairWorkspace, played: Array[View], redeals: int, first: int, rate: float
) -> float:
    """Play a batch of games and learn from each. Return the sum of their results."""
    search, total = work.search[0], 0.0
    for game in range(first, first + _BATCH):
        seed, length = game << 10, 0
        _deal(work.views[ROOT], redeals, seed)
        while True:
            plan(work, work.views[ROOT], 0, 3, BREADTH)
            if not search.option_count:
                break
            seed += CARD_COUNT // 4
            explores = random_below(_EXPLORE_ONE_IN, seed + 1 << 12) == 0
            choice = random_below(search.option_count, seed + 2 << 12) if explores else 0
            played[length] = work.views[ROOT] = work.views[choice]
            played[length].step, played[length].value = choice, work.views[0].value
            turn_over(work.views[ROOT], _random_unseen(played[length], seed + 3 << 12), seed)
            length += 1

        target = search.stop_value
        total += target
        for index in range(length - 1, -1, -1):
            view = played[index]
            _learn(work, view, target, rate)
            trust = 0.0 if view.step else _LAMBDA  # what followed exploring is not the player's
            target = trust * target + (1 - trust) * view.value
    return total


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(LESSONS)))
@click.option("--games", type=int, help="By default, as many as for the network that is shipped.")
@click.option("--out", type=click.Path(path_type=Path), help="Write it here instead.")
def main(name: str, games: int | None, out: Path | None) -> None:
    """Fit and save a network."""
    weights: Any = np.random.default_rng(0).normal(0, 0.01, (ROW_COUNT, ROW_WIDTH)).astype("f4")
    weights[OUTPUT_ROW] = [0.5, -0.5] * (ROW_WIDTH // 2)
    untrained = weights.copy()
    work, played = new_workspace(weights), records(View, CARD_COUNT)
    train = compiled(_train, work, played, 0, 0, 0.0)
    batches, results = (games or _GAMES[name]) // _BATCH, []
    for batch in range(batches):
        rules = LESSONS[name][batch % len(LESSONS[name])]
        redeals = UNLIMITED if rules.passes is None else rules.passes - 1
        set_rules(work.search[0], rules, name)
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (batch / batches)
        results.append(train(work, played, redeals, batch * _BATCH, rate) / _BATCH)
        if len(results) == max(batches // 20, 1):
            click.echo(f"{(batch + 1) * _BATCH:>10,} games: {np.mean(results):.4f}")
            results.clear()
    weights[(weights == untrained).all(axis=1)] = 0  # patterns that never came up
    save_network(name, weights, out)


if __name__ == "__main__":
    main()
