"""Explain the first lost seeds under four rule sets, and count the proofs that are confirmed."""

import itertools
import statistics
import time
from collections.abc import Callable

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.analysis.losses import brief_proof
from klondike_solver.engine.limits import NO_LIMITS
from klondike_solver.game.wording import duration


@click.command(help=__doc__)
@click.option("--count", default=500, show_default=True, type=click.IntRange(1), help="Losses.")
@click.option("--vegas", default=200, show_default=True, type=click.IntRange(0), help="In Vegas.")
@click.option("--first", default=5_000_001, show_default=True, type=click.IntRange(1), help="Seed.")
def main(count: int, vegas: int, first: int) -> None:
    """Print a row for each rule set. A refuted proof would raise an error."""
    ks.explain(ks.deal(15))  # which loads the search and the checker
    table = Table(
        "Rules", "Losses", "Confirmed", "Median time", "Worst time", "Briefly", "Median", "Worst"
    )
    for scoring, wanted in ("standard", count), ("vegas", vegas):
        if not wanted:
            continue
        for draw in 1, 3:
            rules = ks.Rules(draw, scoring=scoring)
            deals = (ks.deal(seed, rules) for seed in itertools.count(first))
            lost = (each for each in deals if ks.decide(each) is ks.Verdict.UNWINNABLE)
            losses = list(itertools.islice(lost, wanted))
            table.row(rules, wanted, *_cells(_explains, losses), *_cells(_proves_briefly, losses))


def _explains(position: ks.Position) -> bool:
    return ks.explain(position).checked


def _proves_briefly(position: ks.Position) -> bool:
    """Whether the check that `solve`, `hint` and `review` make confirms the loss."""
    proof = brief_proof(position, ks.Verdict.UNWINNABLE, NO_LIMITS)
    return proof is not None and proof.checked


def _cells(confirms: Callable[[ks.Position], bool], losses: list[ks.Position]) -> list[str]:
    """The share of the losses that are confirmed, and the median and the worst time."""
    confirmed = 0
    times = []
    for position in losses:
        start = time.perf_counter()
        confirmed += confirms(position)
        times.append(time.perf_counter() - start)
    share = confirmed / len(losses)
    return [f"{share:.1%}", duration(statistics.median(times)), duration(max(times))]


if __name__ == "__main__":
    main()
