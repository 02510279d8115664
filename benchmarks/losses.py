"""Explain the first lost seeds under four rule sets, and count the proofs that are confirmed."""

import itertools
import statistics
import time

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.game.wording import duration


@click.command(help=__doc__)
@click.option("--count", default=500, show_default=True, type=click.IntRange(1), help="Losses.")
@click.option("--vegas", default=100, show_default=True, type=click.IntRange(0), help="In Vegas.")
def main(count: int, vegas: int) -> None:
    """Print a row for each rule set. A refuted proof would raise an error."""
    table = Table("Rules", "Losses", "Confirmed", "Median knot", "Median time", "Worst time")
    for scoring, wanted in ("standard", count), ("vegas", vegas):
        if not wanted:
            continue
        for draw in 1, 3:
            rules = ks.Rules(draw, scoring=scoring)
            deals = (ks.deal(seed, rules) for seed in itertools.count(1))
            losses = (each for each in deals if ks.decide(each) is ks.Verdict.UNWINNABLE)
            checked = 0
            sizes = []
            times = []
            for position in itertools.islice(losses, wanted):
                start = time.perf_counter()
                result = ks.explain(position)
                times.append(time.perf_counter() - start)
                checked += result.checked
                if result.knot:
                    sizes.append(len(result.knot.cards))
            cells = rules, wanted, f"{checked / wanted:.1%}", f"{statistics.median(sizes):g} cards"
            table.row(*cells, duration(statistics.median(times)), duration(max(times)))


if __name__ == "__main__":
    main()
