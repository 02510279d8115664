"""Follow exact hints through the first winnable seeds at Draw 1 and Draw 3."""

import itertools
import statistics
import time

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.game.wording import duration


@click.command(help=__doc__)
@click.option("--count", default=10, show_default=True, type=click.IntRange(1), help="Games.")
def main(count: int) -> None:
    """Print a row for each draw, and fail if the hints lose a game."""
    table = Table("Draw", "Games won", "Median time of a hint", "Other moves left unknown")
    for draw in 1, 3:
        times = []
        unknown = 0
        for deal in itertools.islice(ks.generate(ks.Rules(draw)), count):
            position = deal.position
            while not position.is_won:
                start = time.perf_counter()
                hint = ks.hint(position)
                times.append(time.perf_counter() - start)
                unknown += sum(each.verdict is ks.Verdict.UNKNOWN for each in hint.alternatives)
                if hint.verdict is not ks.Verdict.WINNABLE:
                    raise click.ClickException(f"the hints lost seed {deal.seed} at Draw {draw}")
                position = position.play(*hint.moves)
        table.row(draw, f"{count} of {count}", duration(statistics.median(times)), unknown)


if __name__ == "__main__":
    main()
