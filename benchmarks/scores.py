"""Best standard scores on the first winnable seeds, and what the most cards home costs in Vegas."""

import itertools
import statistics
import time

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.game.wording import duration


@click.command(help=__doc__)
@click.option("--count", default=200, show_default=True, type=click.IntRange(1), help="Wins.")
@click.option("--vegas", default=10_000, show_default=True, type=click.IntRange(1), help="Deals.")
def main(count: int, vegas: int) -> None:
    """Print two tables, and fail if a best score is below that of plain ``solve``."""
    table = Table("Draw", "Deals", "Plain `solve`", "Best score", "Proved", "Median time", "Worst")
    for draw in 1, 3:
        deals = [each.position for each in itertools.islice(ks.generate(ks.Rules(draw)), count)]
        plain = [ks.solve(each).score for each in deals]
        best = [*map(ks.best_score, deals)]
        if any(each.score < score for each, score in zip(best, plain, strict=True)):
            raise click.ClickException("a best score is below that of plain solve")
        means = statistics.mean(plain), statistics.mean(each.score for each in best)
        times = [each.seconds for each in best]
        proved = sum(each.optimal for each in best)
        cells = draw, count, *(f"{mean:.1f}" for mean in means), proved
        table.row(*cells, duration(statistics.median(times)), duration(max(times)))

    click.echo()
    table = Table("Rules", "Deals", "A verdict", "With `--measure home`", "Ratio", "Unknown")
    for draw in 1, 3:
        rules = ks.Rules(draw, scoring="vegas")
        (verdict, _), (home, unknown) = (_cost(rules, vegas, each) for each in ([], ["home"]))
        costs = duration(verdict), duration(home), f"{home / verdict:.2f}"
        table.row(rules, f"{vegas:,}", *costs, unknown)


def _cost(rules: ks.Rules, count: int, measure: list[str]) -> tuple[float, int]:
    """The mean CPU time of a deal in a study, and the deals left unknown."""
    start = time.process_time()
    (result,) = ks.win_rates(rules, range(1, count + 1), measure=measure, jobs=1).results
    return (time.process_time() - start) / count, result.unknown


if __name__ == "__main__":
    main()
