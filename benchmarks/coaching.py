"""Let the coach play deals with undo, told only the cards that turn, and check each outcome."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.game.game import Game
from klondike_solver.game.wording import duration

FIRST_SEED = 6_000_001


class Coached(NamedTuple):
    """How a coached game went. Moves count every draw and redeal."""

    outcome: str | None
    rewinds: int
    made: int
    undone: int
    seconds: list[float]


def coached(
    deal: ks.Position, coach: ks.Coach, skips: Callable[[], bool] = lambda: False
) -> Coached:
    """Do as the coach says. Whenever `skips` says so, a covered stock card is left as ``?``."""
    game, seen = Game(deal, coach.moves), {*coach.start.stock, *coach.start.waste}
    undos, made, seconds = [], 0, []
    turn = coach.turn
    while True:
        undos.append(turn.undo)
        game = game.undo(turn.undo)
        drawn: list[ks.Card] = []
        for move in turn.moves:
            if move.kind is ks.MoveKind.DRAW:
                drawn += game.position.stock[: deal.rules.draw]
            game = game.play(move)
        made += len(turn.moves)
        if not turn.ask:
            break
        top = game.position.waste[-1:]
        from_stock = iter([*(card for card in drawn if card not in seen and card not in top), *top])
        cards = [
            next(from_stock)
            if place == "stock"
            else game.position.columns[int(place[-1]) - 1][1][0]
            for place in turn.ask
        ]
        seen.update(drawn)
        is_covered = set(game.position.waste[:-1]).__contains__
        start = time.perf_counter()
        turn = coach.tell(["?" if is_covered(card) and skips() else card for card in cards])
        seconds.append(time.perf_counter() - start)
    if game.position.is_won != (turn.outcome == "won"):
        raise click.ClickException("the coach's win does not win")
    return Coached(turn.outcome, sum(map(bool, undos)), made, sum(undos), seconds)


@click.command(help=__doc__)
@click.option("--count", default=200, show_default=True, help="Deals at each of Draws 1 and 3.")
@click.option("--limited", default=50, show_default=True, help="And at Draw 3 with three passes.")
@click.option("--first-seed", default=FIRST_SEED, show_default=True)
def main(count: int, limited: int, first_seed: int) -> None:
    """Print a row for each rule set, and fail if an outcome is wrong."""
    for rules in ks.Rules(1), ks.Rules(3):  # so that no turn is timed while it compiles
        coached(ks.deal(2, rules), ks.Coach(rules, undo=True))
    headings = "Deals", "Won", "Rewinds", "Moves made", "Moves undone", "Median turn", "Worst turn"
    table = Table("Rules", *headings)
    for rules, deals in (ks.Rules(1), count), (ks.Rules(3), count), (ks.Rules(3, 3), limited):
        games = []
        for seed in range(first_seed, first_seed + deals):
            deal = ks.deal(seed, rules)
            games.append(coached(deal, ks.Coach(rules, undo=True)))
            if games[-1].outcome != ("won" if ks.decide(deal) is ks.Verdict.WINNABLE else "lost"):
                raise click.ClickException(f"seed {seed} at {rules} ended {games[-1].outcome}")
        if wins := [game for game in games if game.outcome == "won"]:
            rewinds, made, undone = map(statistics.mean, zip(*(g[1:4] for g in wins), strict=True))
            times = [each for game in games for each in game.seconds]
            cells = [rules, deals, len(wins), f"{rewinds:.2f}", f"{made:.0f}", f"{undone:.0f}"]
            table.row(*cells, duration(statistics.median(times)), duration(max(times)))


if __name__ == "__main__":
    main()
