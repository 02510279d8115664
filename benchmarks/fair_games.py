"""Play games by fair hints, to see how they end and whether their chances were right."""

import dataclasses
import json
import statistics
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.analysis.chances import chance_from, inputs_for
from klondike_solver.engine.limits import Clock
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.search.fair_player import FairPlayer, safe_move, usual_budget
from klondike_solver.search.lines import opening_of
from klondike_solver.studies.statistics import wilson

_FILES = click.argument("files", type=click.Path(path_type=Path), nargs=-1, required=True)
_NEWTON_STEPS = 25
_SHRINKAGE = 1.0  # towards weights of 0, as the inputs overlap


class Played(NamedTuple):
    """One game. Each of its `hints` that was a choice has the inputs to its chance."""

    seed: int
    won: bool
    taps: int
    score: int
    seconds: float
    hints: list[tuple[str, list[float]]]


def played(seed: int, rules: ks.Rules, hides_stock: bool) -> Played:
    """Play as ``stats --player fair`` does."""
    position, taps, start = ks.deal(seed, rules), 0, time.process_time()
    hints: list[tuple[str, list[float]]] = []
    player = FairPlayer(usual_budget(rules), Clock(ks.Limits()))
    while True:
        view = position.view()
        if hides_stock and view.pass_number == 1:
            view = dataclasses.replace(view, stock=(UNKNOWN,) * len(view.stock))
        if not (moves := opening_of(view, player.line(view))):
            seconds = time.process_time() - start
            return Played(seed, position.is_won, taps, position.score, seconds, hints)
        if not (safe_move(view) or player.sure_line(view)) and (options := player.options(view)):
            hints.append(inputs_for(view, options[0].rating))
        position, taps = position.play(*moves), taps + len(moves)


def _games_in(*files: Path) -> list[Played]:
    return [Played(*json.loads(line)) for file in files for line in file.read_text().splitlines()]


@click.group(help=__doc__)
def main() -> None:
    """Play into a file, and then report on it."""


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--draw", default=3, show_default=True)
@click.option("--passes", type=int)
@click.option("--spaces", default="kings", show_default=True)
@click.option("--goal", "goals", multiple=True, help="If repeated, the games take them in turn.")
@click.option("--hide-stock", is_flag=True, help="Until each card of it has been drawn.")
@click.option("--first", default=3_000_001, show_default=True, help="The first seed.")
@click.option("--count", default=4000, show_default=True)
def play(
    file: Path, goals: list[str], hide_stock: bool, first: int, count: int, **rules: Any
) -> None:
    """Add to FILE the games that it lacks."""
    with file.open("a", buffering=1) as lines:
        for seed in range(first + len(_games_in(file)), first + count):
            goal = ks.Goal(goals[seed % len(goals)] if goals else ())
            print(json.dumps(played(seed, ks.Rules(**rules, goal=goal), hide_stock)), file=lines)


@main.command()
@_FILES
def report(files: tuple[Path, ...]) -> None:
    """Give each file's results, and then how many games were won after each tenth of chance."""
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
    click.echo()
    table = Table("Hints that say about", *(f"{tenth}%" for tenth in range(0, 101, 10)))
    for file in files:
        wins = defaultdict(list)
        for game in _games_in(file):
            for each in game.hints:
                wins[round(10 * chance_from(*each))].append(game.won)
        table.row(file.stem, *(f"{np.mean(wins[n]):.1%}" if wins[n] else "" for n in range(11)))


@main.command()
@_FILES
def fit(files: tuple[Path, ...]) -> None:
    """Print the weights for ``analysis/chances.py``: a logistic regression, by Newton's method."""
    rows = defaultdict(list)
    for game in _games_in(*files):
        for kind, inputs in game.hints:
            rows[kind].append([game.won, *inputs])
    for kind, each in sorted(rows.items()):
        won, x = np.array(each)[:, 0], np.array(each)[:, 1:]
        weights, shrinkage = np.zeros(x.shape[1]), _SHRINKAGE * np.eye(x.shape[1])
        for _ in range(_NEWTON_STEPS):
            chances = 1 / (1 + np.exp(-x @ weights))
            slope = x.T @ (won - chances) - shrinkage @ weights
            weights += np.linalg.solve(x.T * chances * (1 - chances) @ x + shrinkage, slope)
        click.echo(f'    "{kind}": {tuple(weights.round(3).tolist())},')


if __name__ == "__main__":
    main()
