"""Fit one of the fair player's value networks by self-play, and write it into the package.

The player plays the option of highest value, and each option that it played is then pulled
towards what came of it (TD-lambda). The decks are shuffled here, so no seed of any shuffle is
ever trained on.
"""

import ctypes
import gzip
import json
import logging
from pathlib import Path
from typing import Annotated, Any

import click
import numpy as np

from klondike_solver.compiler import machine_code
from klondike_solver.engine.fitted import DATA
from klondike_solver.game.rules import Rules
from klondike_solver.kernel.board.bits import CARD_COUNT, NO_CARDS
from klondike_solver.kernel.board.stock import UNLIMITED
from klondike_solver.kernel.fair.patterns import ROW_COUNT, WEIGHT_STEP, described
from klondike_solver.kernel.fair.planning import BREADTH, go_on_from, plan, start_from
from klondike_solver.kernel.fair.value import value_of
from klondike_solver.kernel.fair.workspace import FairWorkspace, PlanNode, set_rules
from klondike_solver.kernel.lines.piles import Piles, read_deck, write_layout
from klondike_solver.language import (
    ROW_WIDTH,
    Array,
    Byte,
    Record,
    add_row,
    entry,
    kernel,
    random_below,
)

TRAINING_RULES = {
    "draw-1": [Rules(1)],
    "draw-3": [Rules(3)],
    "limited": [Rules(1, 1), Rules(3, 3)] * 4
    + [Rules(1, 2), Rules(1, 3), Rules(3, 1), Rules(3, 2)],
}
_GAMES = {"draw-1": 2_000_000, "draw-3": 700_000, "limited": 600_000}
_BATCH = 100
_LAMBDA = 0.5
_FIRST_RATE = 0.003
_LAST_RATE = 0.00003
_OUTPUT_RATE = 0.02  # as a share of the rate, since every option trains the output layer
_EXPLORE_ONE_IN = 25


class Batch(Record):
    """Some games to learn from, and the sum of their results."""

    work: FairWorkspace
    draw: int
    redeals: int
    rate: float
    decks: Annotated[Array[Byte], _BATCH * CARD_COUNT]
    total: float
    piles: Piles
    played: Annotated[Array[PlanNode], CARD_COUNT]


@kernel
def _learn(work: FairWorkspace, option: PlanNode, target: float, rate: float) -> None:
    """Move the network's value of an option towards `target`.

    This is one step of gradient descent on the cross-entropy. Row 0 of the weights is the output
    layer.
    """
    error = rate * (target - value_of(work, option))
    for unit in range(ROW_WIDTH):
        activation = max(work.sums[unit], 0.0)
        work.sums[unit] = work.weights[unit] * (1.0 if activation else 0.02)
        work.weights[unit] += _OUTPUT_RATE * error * activation
    for index in range(work.search.pattern_count):
        add_row(work.weights, work.patterns[index], work.sums, 0, error)


@entry
def train(batch: Batch) -> int:
    """Play a batch's games, learn from each, and leave the sum of their results in the batch."""
    work = batch.work
    played = batch.played
    redeals = batch.redeals
    search = work.search
    root = work.root
    batch.total = 0.0
    set_rules(search, batch.draw, True, redeals == UNLIMITED)
    for game in range(_BATCH):
        read_deck(batch.decks, game * CARD_COUNT, redeals, batch.piles)
        write_layout(batch.piles, NO_CARDS, 0, work.layout)
        start_from(work, work.layout, redeals, NO_CARDS)
        root.unseen = root.locked & ~root.tops
        if redeals != UNLIMITED:
            root.unseen |= root.stock
        length = 0
        while True:
            plan(work, 3, BREADTH, False)
            if not search.option_count:
                break
            explores = random_below(_EXPLORE_ONE_IN, root.unseen) == 0
            choice = random_below(search.option_count, root.unseen << 1) if explores else 0
            played[length] = work.options[choice]
            played[length].step = choice  # the field is reused: it is 0 unless the player explored
            played[length].value = work.options[0].value
            go_on_from(work, choice)
            length += 1

        target = search.end_value
        batch.total += target
        for index in range(length - 1, -1, -1):
            option = played[index]
            _learn(work, option, target, batch.rate)
            later_share = (
                0.0 if option.step else _LAMBDA
            )  # what followed exploring is not the player's
            target = later_share * target + (1 - later_share) * option.value
    return 0


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(TRAINING_RULES)))
@click.option("--games", type=int, help="By default, as many as for the network that is shipped.")
@click.option("--out", type=click.Path(path_type=Path), help="Write it here instead.")
def main(name: str, games: int | None, out: Path | None) -> None:
    """Fit and save a network."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    library = machine_code.load(Path(__file__).resolve())
    run = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(library.address_of("train"))
    batch: Any = Batch()
    generator = np.random.default_rng(0)
    weights = np.ctypeslib.as_array(batch.work.weights).reshape(ROW_COUNT, ROW_WIDTH)
    weights[:] = generator.normal(0, 0.01, weights.shape)
    weights[0] = [0.5, -0.5] * (ROW_WIDTH // 2)
    untrained = weights.copy()
    decks = np.tile(np.arange(CARD_COUNT, dtype=np.int8), (_BATCH, 1))
    batches = (games or _GAMES[name]) // _BATCH
    results = []
    for number in range(batches):
        rules = TRAINING_RULES[name][number % len(TRAINING_RULES[name])]
        batch.draw = rules.draw
        batch.redeals = rules.passes - 1 if rules.passes else UNLIMITED
        batch.rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (number / batches)
        np.ctypeslib.as_array(batch.decks)[:] = generator.permuted(decks, axis=1).flat
        run(ctypes.byref(batch))
        results.append(batch.total / _BATCH)
        if len(results) == max(batches // 20, 1):
            click.echo(f"{(number + 1) * _BATCH:>10,} games: {np.mean(results):.4f}")
            results.clear()
    weights[(weights == untrained).all(axis=1)] = 0  # patterns that never came up
    hidden = np.round(weights[1:] / WEIGHT_STEP).astype("<i2")
    heading = json.dumps(described()).encode() + b"\n"
    content = heading + weights[0].astype("<f4").tobytes() + hidden.tobytes()
    (out or DATA / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    main()
