"""Our wins' lengths against the proved minimums in FILE, a CSV of deal, draw and length.

A deal is 156 digits.
"""

import csv
import statistics
from typing import TextIO

import click

import klondike_solver as ks
from benchmarks.speed import peak_memory
from benchmarks.tables import Table
from klondike_solver.game.wording import duration


@click.command(help=__doc__)
@click.argument("file", type=click.File(encoding="utf-8-sig"))
@click.option("--shortest", default=100, show_default=True, help="Deals of each draw to prove.")
@click.option("--time-limit", default=10.0, show_default=True, help="For each of those.")
def main(file: TextIO, shortest: int, time_limit: float) -> None:
    """Print a row for each draw, and fail if a length called minimal is not the file's."""
    rows = list(csv.DictReader(file))
    wrong = 0
    headings = "Draw", "Deals", "Mean / minimum", "Worst", "Median time"
    table = Table(*headings, "`--shortest` reaches it", "Proves it", "Peak memory")
    for draw in sorted({int(row["draw"]) for row in rows}):
        deals = [
            (ks.parse_position(row["deal"], draw=draw), float(row["length"]))
            for row in rows
            if int(row["draw"]) == draw
        ]
        short = [(ks.solve(position), least) for position, least in deals]
        ratios = [result.length / least for result, least in short]
        cells = [str(draw), str(len(deals)), f"{statistics.mean(ratios):.3f}", f"{max(ratios):.2f}"]
        cells.append(duration(statistics.median(result.seconds for result, _ in short)))

        limits = ks.Limits(time_limit=time_limit)
        best = [(ks.solve(p, effort="shortest", limits=limits), n) for p, n in deals[:shortest]]
        cells.append(f"{sum(result.length == least for result, least in best)} of {len(best)}")
        cells += [str(sum(result.minimal for result, _ in best)), peak_memory()]
        wrong += sum(result.minimal and result.length != least for result, least in best)
        table.row(*cells)
    if wrong:
        raise click.ClickException(f"{wrong} lengths called minimal differ from the file's")


if __name__ == "__main__":
    main()
