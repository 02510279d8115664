"""Compare ways of playing without seeing face-down cards, and check the grades of deals."""

import csv
import itertools
import math
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import numpy as np

import klondike_solver as ks
from benchmarks.reviews import greedily
from benchmarks.tables import Table
from klondike_solver.engine.fair import FairPlayer, winnable_shares
from klondike_solver.engine.hardness import ordinary_win_rate, rating_of
from klondike_solver.engine.limits import Clock
from klondike_solver.game.game import filled_in
from klondike_solver.game.wording import duration
from klondike_solver.studies.statistics import wilson

FIRST_SEED = 3_000_001
_SAMPLING_NODES = 100_000
_NETWORK_ALONE = ks.Limits(max_nodes=1)


def _rate(won: int, games: int) -> str:
    low, high = wilson(won, games)
    return f"{won / games:.1%} ({low:.1%} to {high:.1%})"


def _wins_by_sampling(position: ks.Position) -> bool:
    """Of the options that the fair player has, play the one that keeps most layouts winnable."""
    clock = Clock(ks.Limits())
    while len((view := position.view()).unknown_cards) > 1:
        lines = [each.moves for each in FairPlayer(0, clock).ratings(view).options]
        if not lines:
            return False
        ends = [filled_in(view).play(*line) for line in lines]
        shares = winnable_shares(view, ends, _SAMPLING_NODES, clock) if ends[1:] else [1.0]
        position = position.play(*lines[shares.index(max(shares))])
    return ks.decide(position) is ks.Verdict.WINNABLE


def _fair_results(rules: ks.Rules, seeds: range, limits: ks.Limits, file: Path) -> list[int]:
    """Each deal's winnings in Vegas, and otherwise 100 for a win."""
    ks.win_rates(rules, seeds, player="fair", limits=limits, out=file)
    with file.open(newline="") as lines:
        rows = {int(row["deal"]): row for row in csv.DictReader(lines)}
    if rules.scoring is ks.Scoring.VEGAS:
        return [int(rows[seed]["score"]) for seed in seeds]
    return [100 if rows[seed]["verdict"] == "won" else 0 for seed in seeds]


@click.group(help=__doc__)
def main() -> None:
    """Run one of the comparisons."""


@main.command()
@click.option("--draw", default=3, show_default=True)
@click.option("--vegas", is_flag=True, help="Compare dollars, and not percentages won.")
@click.option("--count", default=3000, show_default=True, help=f"Seeds, from {FIRST_SEED:,}.")
@click.option("--results", type=click.Path(path_type=Path), help="The fair player's results file.")
def compare(draw: int, vegas: bool, count: int, results: Path | None) -> None:
    """Let simpler players play the fair player's deals, and give its lead over each."""
    rules = ks.Rules(draw, scoring=ks.Scoring.VEGAS) if vegas else ks.Rules(draw)
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    with tempfile.TemporaryDirectory() as folder:
        fair = _fair_results(rules, seeds, ks.Limits(), results or Path(folder, "fair.csv"))
        players = {
            "Network alone": _fair_results(rules, seeds, _NETWORK_ALONE, Path(folder, "alone"))
        }
    if not vegas:
        deals = [ks.deal(seed, rules) for seed in seeds]
        players["Ordinary"] = [round(100 * ordinary_win_rate(deal, 1)) for deal in deals]
        with ProcessPoolExecutor() as pool:
            players["Plain sampling"] = [100 * won for won in pool.map(_wins_by_sampling, deals)]
    table = Table("Player", "Mean", "The fair player's lead, ± its standard error")
    table.row("Fair", f"{np.mean(fair):.2f}")
    for name, each in players.items():
        leads = np.subtract(fair, each)
        error = leads.std(ddof=1) / math.sqrt(count)
        table.row(name, f"{np.mean(each):.2f}", f"{leads.mean():+.2f} ± {error:.2f}")


@main.command()
@click.option("--count", default=1000, show_default=True, help="Winnable deals at each draw.")
def grades(count: int) -> None:
    """Let a player who has no part in grading play the deals of each grade.

    Fail if a deal has a higher grade than one that is harder.
    """
    table = Table("Draw", "Grade", "Hardness", "Deals", "The greedy player won", "Time to rate")
    for rules in ks.Rules(1), ks.Rules(3):
        deals = (ks.deal(seed, rules) for seed in itertools.count(FIRST_SEED))
        rated = defaultdict(list)
        for deal in itertools.islice((it for it in deals if ks.decide(it) == "winnable"), count):
            start = time.perf_counter()
            rating = rating_of(deal)
            seconds = time.perf_counter() - start
            is_won = deal.play(*greedily(deal)).is_won
            rated[rating.difficulty].append((rating.hardness, is_won, seconds))
        highest = -1.0
        for grade in filter(rated.__contains__, ks.Difficulty):
            hardness, wins, times = zip(*rated[grade], strict=True)
            if min(hardness) <= highest:
                raise click.ClickException(f"a deal that is {grade} has a lower grade's hardness")
            highest = max(hardness)
            band = f"{min(hardness)} to {highest}"
            time_to_rate = duration(float(np.median(times)))
            table.row(rules.draw, grade, band, len(wins), _rate(sum(wins), len(wins)), time_to_rate)


if __name__ == "__main__":
    main()
