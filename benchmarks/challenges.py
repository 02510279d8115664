"""Time goals beside plain verdicts, and have the coach take on challenges."""

import itertools
import statistics
import time
from dataclasses import replace

import click

import klondike_solver as ks
from benchmarks.coached_games import coached
from benchmarks.tables import Table
from klondike_solver.game.wording import duration

FIRST_SEED = 9_000_001
_CARD_GOALS = "9C", "KH", "4 aces", "3 jacks", "1 king", "30 cards"
_RULES = ks.Rules(1), ks.Rules(3), ks.Rules(3, passes=3)
_ROUNDS = 5


@click.group(help=__doc__)
def main() -> None:
    """Run one of the measurements."""


def _seconds_to_decide(deals: list[ks.Position], rules: ks.Rules) -> float:
    start = time.process_time()
    ks.decide_all(deals, rules, jobs=1)
    return time.process_time() - start


@main.command()
@click.option("--count", default=2000, show_default=True)
def decide(count: int) -> None:
    """Give the time to decide each goal as a multiple of a verdict's, taking the least of five."""
    deals = [ks.deal(FIRST_SEED + number) for number in range(count)]
    table = Table("Rules", *_CARD_GOALS)
    for rules in _RULES:
        sets = [replace(rules, goal=ks.Goal(goal)) for goal in ("win", *_CARD_GOALS)]
        rounds = [[_seconds_to_decide(deals, each) for each in sets] for _ in range(_ROUNDS)]
        win, *others = map(min, zip(*rounds, strict=True))
        table.row(rules, *(f"{each / win:.2f}" for each in others))


@main.command()
@click.option("--count", default=200, show_default=True)
def solve(count: int) -> None:
    """Time plain solve, giving each deal at most five seconds."""
    table = Table("Rules", "Met", "Out of reach", "Unknown", "Mean length", "Median time")
    for goal, draw in itertools.product(("3 jacks", "400 points"), (1, 3)):
        rules = ks.Rules(draw, goal=ks.Goal(goal))
        limits = ks.Limits(time_limit=5)
        found = [ks.solve(ks.deal(FIRST_SEED + n, rules), limits=limits) for n in range(count)]
        counts = [sum(each.verdict is verdict for each in found) for verdict in ks.Verdict]
        length = statistics.mean([each.length for each in found if each.moves] or [0])
        table.row(
            rules, *counts, f"{length:.0f}", duration(statistics.median(r.seconds for r in found))
        )


@main.command()
@click.option("--count", default=100, show_default=True, help="Challenges that can be met.")
def coach(count: int) -> None:
    """Tell the coach only the cards that turn. It must meet each goal that solve can meet."""
    kinds: dict[str, list[tuple[str, int | None]]] = {
        "cards": [(goal, None) for goal in _CARD_GOALS],
        "points": [("300 points", None), ("500 points", None), ("4 aces and 200 points", None)],
        "moves": [("win", 125), ("3 jacks", 115), ("4 aces", 70)],
    }
    table = Table("Challenges of", "Met", "Proved lost", "Taps to meet one", "Median turn")
    for kind, challenges in kinds.items():
        met: list[int] = []
        lost = 0
        seconds: list[float] = []
        for number, (goal, moves) in enumerate(itertools.cycle(challenges)):
            rules = replace(_RULES[number // len(challenges) % 3], goal=ks.Goal(goal))
            deal = ks.deal(FIRST_SEED + number, rules)
            verdict = ks.solve(deal, max_moves=moves, limits=ks.Limits(max_nodes=10**7)).verdict
            if verdict is ks.Verdict.UNKNOWN:
                continue
            game = coached(deal, ks.Coach(rules, undo=True, max_moves=moves))
            if game.outcome != ("won" if verdict is ks.Verdict.WINNABLE else "lost"):
                raise click.ClickException(f"seed {FIRST_SEED + number} at {rules}: {game.outcome}")
            if game.outcome == "won":
                met.append(game.made + game.undone)
            else:
                lost += 1
            seconds += game.seconds
            if len(met) == count:
                break
        table.row(
            kind, count, lost, round(statistics.mean(met)), duration(statistics.median(seconds))
        )


if __name__ == "__main__":
    main()
