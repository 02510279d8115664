"""Let the coach play deals, told only the cards that turn, and check all that it says."""

import itertools
import random
import statistics
from collections import defaultdict

import click

import klondike_solver as ks
from benchmarks.coached_games import App, Coached, Straying, coached
from benchmarks.loss_claims import cards_in, false_claims
from benchmarks.tables import Table
from klondike_solver.analysis.coaching.coach import before_turn
from klondike_solver.analysis.coaching.turns import proof_in
from klondike_solver.game.wording import duration

FIRST_SEED = 6_000_001

_BANDS = 5  # of the range of chances
_MOST_TURNS = 30  # among which a game's chance is taken
_DRAWS = click.option("--draw", "draws", type=int, multiple=True, default=[1, 3], show_default=True)
_FIRST_SEED = click.option("--first-seed", default=FIRST_SEED, show_default=True)
_AUTO_HOME = click.option("--auto-home", is_flag=True, help="Cards go home by themselves.")
_VEGAS = click.option("--vegas", is_flag=True)


@click.group(help=__doc__)
def main() -> None:
    pass


def _checked(
    seed: int, rules: ks.Rules, best_score: bool, stray: float, auto_home: bool
) -> Coached:
    """Play a deal with undo. With automatic moves, a winnable one may be "lost to the app"."""
    deal = ks.deal(seed, rules)
    coach = ks.Coach(rules, undo=True, best_score=best_score, auto_home=auto_home)
    game = coached(deal, coach, straying=Straying(stray, random.Random(seed)))
    is_winnable = ks.decide(deal) is ks.Verdict.WINNABLE
    if auto_home and is_winnable and game.outcome != "won":
        return game._replace(outcome="lost to the app" if game.outcome else None)
    if game.outcome != ("won" if is_winnable else "lost"):
        raise click.ClickException(f"seed {seed} at {rules} ended {game.outcome}")
    is_for_money = rules.scoring is ks.Scoring.VEGAS and not auto_home
    if is_for_money and game.score != ks.best_score(deal).score:
        raise click.ClickException(f"seed {seed} at {rules} missed the best payout")
    return game


@main.command()
@_DRAWS
@click.option("--count", default=200, show_default=True, help="Winnable deals at each draw.")
@click.option("--vegas", is_flag=True, help="Count lost deals, which must end on the best payout.")
@click.option("--spaces", default="kings", show_default=True)
@click.option("--best-score", is_flag=True)
@click.option("--stray", default=0.0, help="How often the player makes some other legal move.")
@_AUTO_HOME
@_FIRST_SEED
def games(
    draws: list[int],
    count: int,
    vegas: bool,
    spaces: str,
    best_score: bool,
    stray: float,
    auto_home: bool,
    first_seed: int,
) -> None:
    """Play with undo. A row has means over the deals that count, and the others are checked too."""
    means = "Rewinds", "Moves made", "Moves undone", "Taps", "Own moves", "Score"
    counts = "Deals", "Lost" if vegas else "Won", "Lost to the app", "Undecided"
    table = Table("Rules", *counts, *means, "Median turn", "Worst turn")
    for draw in draws:
        rules = ks.Rules(draw, scoring="vegas" if vegas else "standard", spaces=spaces)
        played: list[Coached] = []
        counted: list[Coached] = []
        while len(counted) < count:
            played.append(_checked(first_seed + len(played), rules, best_score, stray, auto_home))
            if (played[-1].outcome == "won") != vegas:  # in Vegas, it is the lost games that count
                counted.append(played[-1])
        figures = [
            (g.rewinds, g.made, g.undone, g.made + g.undone, g.strays, g.score) for g in counted
        ]
        rewinds, *rest = map(statistics.mean, zip(*figures, strict=True))
        to_the_app = sum(game.outcome == "lost to the app" for game in played)
        undecided = sum(game.outcome is None for game in played)
        times = [each for game in played for each in game.seconds]
        cells = [
            rules,
            len(played),
            count,
            to_the_app,
            undecided,
            f"{rewinds:.2f}",
            *map(round, rest),
        ]
        table.row(*cells, duration(statistics.median(times)), duration(max(times)))


@main.command()
@_DRAWS
@click.option("--count", default=100, show_default=True, help="Lost deals at each draw.")
@click.option("--undo/--no-undo", default=True)
@_FIRST_SEED
def losses(draws: list[int], count: int, undo: bool, first_seed: int) -> None:
    """Coach lost deals to their end, and test each reason against the real cards."""
    table = Table("Rules", "Lost deals", "Names cards", "Says what they need", "Last turn", "Worst")
    for draw in draws:
        rules = ks.Rules(draw)
        deals = (ks.deal(seed, rules) for seed in itertools.count(first_seed))
        reasons = []
        seconds = []
        for deal in itertools.islice((it for it in deals if ks.decide(it) == "unwinnable"), count):
            coach = ks.Coach(rules, undo=undo)
            seconds.append(coached(deal, coach).seconds[-1])
            if not (proof := proof_in(coach.turn)):
                raise click.ClickException(f"a lost deal ended {coach.turn.outcome}")
            moves = coach.moves if coach.turn.lost_from == "here" else ()
            seen = before_turn(coach).positions[len(moves)]
            if untrue := false_claims(proof.in_full.sentences, deal.play(*moves), seen):
                raise click.ClickException(f"untrue of\n{ks.format_position(deal)}{untrue}")
            reasons.append(proof.in_full.text)
        naming = sum(bool(cards_in(reason)) for reason in reasons)
        needing = sum(" needs " in reason or "never come to" in reason for reason in reasons)
        times = duration(statistics.median(seconds)), duration(max(seconds))
        table.row(rules, count, naming, needing, *times)


@main.command()
@_DRAWS
@click.option("--count", default=500, show_default=True, help="Deals at each draw.")
@click.option("--undo", is_flag=True, help="Take the turns from games with undo.")
@_VEGAS
@_AUTO_HOME
@_FIRST_SEED
def chances(
    draws: list[int], count: int, undo: bool, vegas: bool, auto_home: bool, first_seed: int
) -> None:
    """Take one turn of each game at random, and see how often play without undo wins from there."""
    bands = [f"{100 * band // _BANDS}-{100 * (band + 1) // _BANDS}%" for band in range(_BANDS)]
    table = Table("Rules", *bands)
    for draw in draws:
        rules = ks.Rules(draw, scoring="vegas" if vegas else "standard")
        trials = defaultdict(list)
        for seed in range(first_seed, first_seed + count):
            if trial := _chance_and_outcome(seed, rules, undo, auto_home):
                trials[min(int(trial[0] * _BANDS), _BANDS - 1)].append(trial)
        cells = []
        for band in range(_BANDS):
            shown, won = map(statistics.mean, zip(*trials[band] or [(0.0, False)], strict=True))
            cells.append(f"{shown:.0%}, won {won:.0%} of {len(trials[band])}")
        table.row(rules, *cells)


class _TurnReachedError(Exception):
    """Stops a game at the turn whose chance is wanted. Its argument is the real position."""


def _chance_and_outcome(
    seed: int, rules: ks.Rules, undo: bool, auto_home: bool
) -> tuple[float, bool] | None:
    """The chance at one of a game's first turns, and whether it is then won with no undoing."""
    coach = ks.Coach(rules, undo=undo, auto_home=auto_home)
    # The turn is chosen with no regard to the game's length, which would tell of its outcome.
    turns_left = itertools.count(random.Random(seed).randrange(_MOST_TURNS), -1)

    def stop_at_turn(app: App) -> None:
        if next(turns_left) <= 0 and coach.turn.chance is not None and not coach.turn.outcome:
            raise _TurnReachedError(app.position)

    try:
        coached(ks.deal(seed, rules), coach, on_turn=stop_at_turn)
    except _TurnReachedError as reached:
        game = coached(reached.args[0], ks.Coach(coach.position, auto_home=auto_home))
        return coach.turn.chance or 0.0, game.outcome == "won"
    return None


if __name__ == "__main__":
    main()
