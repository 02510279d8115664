"""Decide the seeds in FILE, a CSV of seed, draw and verdict. A verdict may be blank."""

import csv
from typing import TextIO

import click

import klondike_solver as ks
from klondike_solver.game.wording import duration


@click.command(help=__doc__)
@click.argument("file", type=click.File(encoding="utf-8-sig"))
def main(file: TextIO) -> None:
    """Print the time taken, and fail if a verdict differs from the file's."""
    rows = list(csv.DictReader(file))
    deals = [ks.deal(int(row["seed"]), ks.Rules(int(row["draw"]))) for row in rows]
    results = [ks.solve(deal, effort="quick") for deal in deals]
    decided = sum(result.verdict is not ks.Verdict.UNKNOWN for result in results)
    seconds = sum(result.seconds for result in results)
    click.echo(f"{decided:,} of {len(rows):,} decided, in {duration(seconds)}")
    pairs = zip(rows, results, strict=True)
    if wrong := [
        row["seed"] for row, result in pairs if row["verdict"] not in ("", result.verdict)
    ]:
        raise click.ClickException(f"the verdicts differ for seeds {', '.join(wrong)}")


if __name__ == "__main__":
    main()
