"""Give fair reviews to games played by fair hints, and by a player who sends every card home."""

import itertools
import statistics
import time

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.analysis.hints import play_fairly
from klondike_solver.game.plays import all_plays, is_for_good
from klondike_solver.game.wording import duration


def by_fair_hints(position: ks.Position) -> list[ks.Move]:
    """A whole game."""
    return play_fairly(position, ks.Limits())[1]


def greedily(position: ks.Position) -> list[ks.Move]:
    """Play the nearest card that goes home, turns one over or leaves the stock: home first."""
    moves: list[ks.Move] = []
    while plays := [
        (len(play), not is_home, play)
        for play in all_plays(position)
        if (is_home := play[-1].kind is ks.MoveKind.TO_FOUNDATION)
        or is_for_good(position, play[-1])
    ]:
        *_, play = min(plays, key=lambda each: each[:2])
        position = position.play(*play)
        moves = [*moves, *play]
    return moves


@click.command(help=__doc__)
@click.option("--count", default=50, show_default=True, help="Games for each row.")
@click.option("--first-seed", default=7_000_001, show_default=True)
def main(count: int, first_seed: int) -> None:
    """Print how many games have a mark, and how many have a mistake or a blunder."""
    table = Table("Draw", "Player", "Games", "Marked", "Mistake or blunder", "Median time", "Worst")
    players = {"fair hints": by_fair_hints, "greedy": greedily}
    for draw, name in itertools.product((1, 3), players):
        labels = []
        times = []
        for seed in range(first_seed, first_seed + count):
            deal = ks.deal(seed, ks.Rules(draw))
            moves = players[name](deal)
            start = time.process_time()
            labels.append({each.label for each in ks.review(deal, moves, fair=True).mistakes or ()})
            times.append(time.process_time() - start)
        marked = sum(map(bool, labels))
        worse = sum(bool(each - {"inaccuracy"}) for each in labels)
        table.row(
            draw, name, count, marked, worse, *map(duration, [statistics.median(times), max(times)])
        )


if __name__ == "__main__":
    main()
