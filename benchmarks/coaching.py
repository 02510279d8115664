"""Let the coach play deals with undo, told only the cards that turn, and check each outcome."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.game.game import Game
from klondike_solver.game.moves import length_of
from klondike_solver.game.wording import duration

FIRST_SEED = 6_000_001


class Coached(NamedTuple):
    """How a coached game went. Moves count every draw and redeal, and all that a restart undoes."""

    outcome: str | None
    rewinds: int
    made: int
    undone: int
    score: int
    seconds: list[float]


def coached(
    deal: ks.Position, coach: ks.Coach, skips: Callable[[], bool] = lambda: False
) -> Coached:
    """Do as the coach says. Whenever `skips` says so, a covered stock card is left as ``?``."""
    game = Game(deal, coach.moves)
    seen = {*coach.start.stock, *coach.start.waste}
    undos = []
    made = 0
    seconds = []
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
    is_short = coach.max_moves is None or length_of(game.moves) <= coach.max_moves
    if (game.position.is_won and is_short) != (turn.outcome == "won"):
        raise click.ClickException("the coach's win does not win")
    return Coached(
        turn.outcome, sum(map(bool, undos)), made, sum(undos), game.position.score, seconds
    )


def _checked(seed: int, rules: ks.Rules, best_score: bool) -> Coached:
    deal = ks.deal(seed, rules)
    game = coached(deal, ks.Coach(rules, undo=True, best_score=best_score))
    if game.outcome != ("won" if ks.decide(deal) is ks.Verdict.WINNABLE else "lost"):
        raise click.ClickException(f"seed {seed} at {rules} ended {game.outcome}")
    if rules.scoring is ks.Scoring.VEGAS and game.score != ks.best_score(deal).score:
        raise click.ClickException(f"seed {seed} at {rules} missed the best payout")
    return game


@click.command(help=__doc__)
@click.option("--draw", "draws", type=int, multiple=True, default=[1, 3], show_default=True)
@click.option("--count", default=200, show_default=True, help="Winnable deals at each draw.")
@click.option("--vegas", is_flag=True, help="Count lost deals, which must end on the best payout.")
@click.option("--spaces", default="kings", show_default=True)
@click.option("--best-score", is_flag=True)
@click.option("--first-seed", default=FIRST_SEED, show_default=True)
def main(
    draws: list[int], count: int, vegas: bool, spaces: str, best_score: bool, first_seed: int
) -> None:
    """Print a row for each draw, with means over the deals that count. Others are checked too."""
    means = "Rewinds", "Moves made", "Moves undone", "Taps", "Score"
    table = Table("Rules", "Deals", "Lost" if vegas else "Won", *means, "Median turn", "Worst turn")
    for draw in draws:
        rules = ks.Rules(draw, scoring="vegas" if vegas else "standard", spaces=spaces)
        games: list[Coached] = []
        counted: list[Coached] = []
        while len(counted) < count:
            games.append(_checked(first_seed + len(games), rules, best_score))
            if (games[-1].outcome == "lost") == vegas:  # in Vegas, it is the lost games that count
                counted.append(games[-1])
        figures = [(g.rewinds, g.made, g.undone, g.made + g.undone, g.score) for g in counted]
        rewinds, *rest = map(statistics.mean, zip(*figures, strict=True))
        times = [each for game in games for each in game.seconds]
        cells = [rules, len(games), count, f"{rewinds:.2f}", *map(round, rest)]
        table.row(*cells, duration(statistics.median(times)), duration(max(times)))


if __name__ == "__main__":
    main()
