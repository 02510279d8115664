"""Play games by fair hints, to see how they end."""

import json
import statistics
import time
from pathlib import Path
from typing import Any, NamedTuple

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.analysis.hints import play_fairly
from klondike_solver.studies.statistics import wilson


class Played(NamedTuple):
    """One game."""

    seed: int
    won: bool
    taps: int
    score: int
    seconds: float


def played(seed: int, rules: ks.Rules) -> Played:
    """Play as ``stats --player fair`` does."""
    start = time.process_time()
    end, moves, _ = play_fairly(ks.deal(seed, rules), ks.Limits())
    return Played(seed, end.is_won, len(moves), end.score, time.process_time() - start)


def _games_in(file: Path) -> list[Played]:
    return [Played(*json.loads(line)) for line in file.read_text().splitlines()]


@click.group(help=__doc__)
def main() -> None:
    """Play into a file, and then report on it."""


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--draw", default=3, show_default=True)
@click.option("--passes", type=int)
@click.option("--spaces", default="kings", show_default=True)
@click.option("--first", default=3_000_001, show_default=True, help="The first seed.")
@click.option("--count", default=4000, show_default=True)
def play(file: Path, first: int, count: int, **rules: Any) -> None:
    """Add to FILE the games that it lacks."""
    with file.open("a", buffering=1) as lines:
        for seed in range(first + len(_games_in(file)), first + count):
            print(json.dumps(played(seed, ks.Rules(**rules))), file=lines)


@main.command()
@click.argument("files", type=click.Path(path_type=Path), nargs=-1, required=True)
def report(files: tuple[Path, ...]) -> None:
    """Give each file's results."""
    table = Table("File", "Games", "Won", "95% interval", "Taps a win", "Mean score", "Time a game")
    for file in files:
        games = _games_in(file)
        taps = [game.taps for game in games if game.won]
        table.row(
            *(file.stem, f"{len(games):,}", f"{len(taps) / len(games):.2%}"),
            "{:.1%} to {:.1%}".format(*wilson(len(taps), len(games))),
            f"{statistics.mean(taps):.1f}",
            f"{statistics.mean(game.score for game in games):.0f}",
            f"{statistics.mean(game.seconds for game in games):.2f} s",
        )


if __name__ == "__main__":
    main()
