"""Check the chances that fair hints show against how games end, and fit them."""

import dataclasses
import itertools
import json
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.analysis.lines import opening_of
from klondike_solver.engine.fair import FairPlayer, Option, estimate_for, sure_line, usual_budget
from klondike_solver.engine.limits import Clock
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.plays import Play, first_play
from klondike_solver.game.position import seen_so_far
from klondike_solver.kernel.fitted import KIND_NAMES, Terms

_FIRST_MIXED = 80_000_001
_FIRST_USUAL = 80_100_001
_FIRST_OF_ROWS = 90_000_001
_SEEDS_FOR_A_ROW = 100_000
_FITTED_IN_A_ROW = 400  # its first seeds are for the fit, and only later ones for the check
_TIMES_AS_MANY = {"Draw 5, 5 passes": 5}  # where few games reach a high chance
_LATEST_OTHER_MOVE = 12  # among the hints that have another move to offer
_NEWTON_STEPS = 25
_SHRINKAGE = 25.0  # towards weights of 0, as the terms overlap
# For each fifth of the range of chances.
FEWEST_GAMES = 50
MOST_ERROR = 0.1
_FOLDER = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))


class Setting(NamedTuple):
    """How a game is played.

    One that `hides_stock` knows a stock card only once it has been drawn, and one that
    `hides_covered` only once it has been on top of the waste. One that `takes_another_move` leaves
    the hints once, early on, for another of the moves that they rate.
    """

    rules: ks.Rules
    hides_stock: bool = False
    hides_covered: bool = False
    takes_another_move: bool = False


Row = Callable[[random.Random], Setting]  # a game's setting, from a generator with its seed


def any_goal(chooser: random.Random) -> ks.Goal:
    """A card, some of a rank, or a number of cards."""
    rank = chooser.choice(["aces", "threes", "fives", "sevens", "nines", "jacks", "kings"])
    return ks.Goal(
        chooser.choice(
            [
                str(chooser.choice(ks.DECK[4:])),
                f"{chooser.randint(1, 4)} {rank}",
                f"{chooser.randint(6, 45)} cards",
            ]
        )
    )


def any_setting(chooser: random.Random) -> Setting:
    """A mix of rules, in which the usual ones come up most often."""
    rules = ks.Rules(
        draw=chooser.choice(
            [1] * 7 + [2] * 3 + [3] * 6 + [4, 4, 5, 5, 6, 7, chooser.randint(8, 24)]
        ),
        passes=chooser.choice([None] * 7 + [1, 1, 2, 2, 3, 3, 3, chooser.randint(4, 12)]),
        worry_back=chooser.random() < 0.8,
        spaces="any" if chooser.random() < 0.25 else "kings",
        goal=any_goal(chooser) if chooser.random() < 0.25 else ks.Goal(),
    )
    hides_stock = chooser.random() < 0.6
    return Setting(rules, hides_stock, hides_stock and rules.draw > 1 and chooser.random() < 0.25)


def usual_setting(chooser: random.Random) -> Setting:
    """The standard game, whose chances are shown the most."""
    return Setting(ks.Rules(chooser.choice([1, 3])), hides_stock=chooser.random() < 0.5)


def _always(rules: ks.Rules, hides_stock: bool = False, hides_covered: bool = False) -> Row:
    return lambda _: Setting(rules, hides_stock, hides_covered)


def _with_goals(rules: ks.Rules) -> Row:
    return lambda chooser: Setting(dataclasses.replace(rules, goal=any_goal(chooser)))


# A row's place gives its seeds, so a new one goes last.
ROWS: dict[str, Row] = {
    "Draw 1": _always(ks.Rules(1)),
    "Draw 2": _always(ks.Rules(2)),
    "Draw 3": _always(ks.Rules(3)),
    "Draw 5": _always(ks.Rules(5)),
    "Draw 1, unseen stock": _always(ks.Rules(1), hides_stock=True),
    "Draw 2, unseen stock": _always(ks.Rules(2), hides_stock=True),
    "Draw 3, unseen stock": _always(ks.Rules(3), hides_stock=True),
    "Draw 5, unseen stock": _always(ks.Rules(5), hides_stock=True),
    "Draw 1, 1 pass": _always(ks.Rules(1, 1)),
    "Draw 1, 3 passes": _always(ks.Rules(1, 3)),
    "Draw 2, 2 passes": _always(ks.Rules(2, 2)),
    "Draw 3, 3 passes": _always(ks.Rules(3, 3)),
    "Draw 5, 5 passes": _always(ks.Rules(5, 5)),
    "Draw 1, spaces any": _always(ks.Rules(1, spaces="any")),
    "Draw 3, spaces any": _always(ks.Rules(3, spaces="any")),
    "Draw 1, 1 pass, spaces any": _always(ks.Rules(1, 1, spaces="any")),
    "Draw 3, 3 passes, spaces any": _always(ks.Rules(3, 3, spaces="any")),
    "Draw 1, goals": _with_goals(ks.Rules(1)),
    "Draw 3, goals": _with_goals(ks.Rules(3)),
    "Draw 1, 1 pass, goals": _with_goals(ks.Rules(1, 1)),
    "Draw 3, 3 passes, goals": _with_goals(ks.Rules(3, 3)),
    "Draw 3, no worrying back": _always(ks.Rules(3, worry_back=False)),
    "Mixed rules": any_setting,
    "Mixed rules, another move": lambda it: any_setting(it)._replace(takes_another_move=True),
    "Draw 3, covered cards unseen": _always(ks.Rules(3), hides_stock=True, hides_covered=True),
}


class Played(NamedTuple):
    """One game. Each of its `ratings` comes with the number of moves that had been made."""

    seed: int
    moves: str
    ratings: list[tuple[int, float]]


class _Game:
    """A game in progress, and what its player knows of it."""

    def __init__(self, seed: int, setting: Setting) -> None:
        self.position = ks.deal(seed, setting.rules)
        self.moves = list[ks.Move]()
        self._setting = setting
        self._tops = set[ks.Card]()

    def play(self, moves: Iterable[ks.Move]) -> None:
        for move in moves:
            self.position = self.position.play(move)
            self.moves.append(move)
            self._tops.update(self.position.waste[-1:])

    def view(self) -> ks.Position:
        view = seen_so_far(self.position) if self._setting.hides_stock else self.position.view()
        if not self._setting.hides_covered:
            return view
        stock, waste = (
            tuple(card if card in self._tops else UNKNOWN for card in pile)
            for pile in (view.stock, view.waste)
        )
        return dataclasses.replace(view, stock=stock, waste=waste)


def played(seed: int, setting: Setting) -> Played:
    """Follow the fair hints. In a game that takes another move, only that move's rating is kept."""
    game = _Game(seed, setting)
    chooser = random.Random(-seed)
    clock = Clock(ks.Limits())
    player = FairPlayer(usual_budget(setting.rules), clock)
    ratings: list[tuple[int, float]] = []
    choices_to_wait = chooser.randrange(_LATEST_OTHER_MOVE)
    while play := opening_of(view := game.view(), player.line(view)):
        options = [] if sure_line(view, clock) else player.ratings(view).options
        if options and not setting.takes_another_move:
            ratings.append((len(game.moves), options[0].rating))
        elif not ratings and (others := _other_plays(options, play)):
            if not choices_to_wait:
                play = chooser.choice([*others])
                ratings.append((len(game.moves), others[play]))
            choices_to_wait -= 1
        game.play(play)
    return Played(seed, " ".join(map(str, game.moves)), ratings)


def _other_plays(options: Sequence[Option], advised: Play) -> dict[Play, float]:
    """Each play that opens an option other than the best, with its highest rating."""
    ratings = {first_play(each.moves): each.rating for each in reversed(options)}
    hinted = {advised, *(first_play(each.moves) for each in options[:1])}
    return {play: rating for play, rating in ratings.items() if play not in hinted}


class Ended(NamedTuple):
    """Whether a game was won, and the view and the rating of each of its hints."""

    won: bool
    hints: list[tuple[ks.Position, float]]


def _replayed(record: Played, setting: Setting) -> Ended:
    game = _Game(record.seed, setting)
    hints = []
    moves = [*map(ks.Move.from_text, record.moves.split())]
    for count, rating in record.ratings:
        game.play(moves[len(game.moves) : count])
        hints.append((game.view(), rating))
    game.play(moves[len(game.moves) :])
    return Ended(game.position.is_won, hints)


def games_in(file: Path, row: Row, seeds: range) -> Iterator[Ended]:
    """The games of these seeds. Any that the file lacks is played now, and added to it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a+", buffering=1) as lines:
        lines.seek(0)
        kept = {game.seed: game for game in (Played(*json.loads(line)) for line in lines)}
        for seed in seeds:
            setting = row(random.Random(seed))
            if seed not in kept:
                kept[seed] = played(seed, setting)
                print(json.dumps(kept[seed]), file=lines)
            yield _replayed(kept[seed], setting)


def _file_for(folder: Path, name: str) -> Path:
    return folder / (re.sub(r"\W+", "-", name.lower()) + ".jsonl")


def _fitted_in(name: str, usual: int) -> int:
    return usual * _TIMES_AS_MANY.get(name, 1)


def _games_of_row(folder: Path, name: str, skipped: int, count: int) -> Iterator[Ended]:
    first = _FIRST_OF_ROWS + [*ROWS].index(name) * _SEEDS_FOR_A_ROW + skipped
    return games_in(_file_for(folder, name), ROWS[name], range(first, first + count))


def fitted(games: Iterable[Ended]) -> dict[str, dict[str, float]]:
    """The weights for each kind of game: a logistic regression, by Newton's method."""
    rows: dict[int, list[list[float]]] = defaultdict(list)
    for game in games:
        for view, rating in game.hints:
            _, kind, terms = estimate_for(view, rating)
            rows[kind].append([game.won, *terms])
    found = {}
    for kind in sorted(rows):
        won = np.array(rows[kind])[:, 0]
        x = np.array(rows[kind])[:, 1:]
        weights = np.zeros(x.shape[1])
        shrinkage = _SHRINKAGE * np.eye(x.shape[1])
        for _ in range(_NEWTON_STEPS):
            chances = 1 / (1 + np.exp(-x @ weights))
            slope = x.T @ (won - chances) - shrinkage @ weights
            weights += np.linalg.solve(x.T * chances * (1 - chances) @ x + shrinkage, slope)
        found[KIND_NAMES[kind]] = dict(zip(Terms._fields, weights.round(3).tolist(), strict=True))
    return found


class Fifth(NamedTuple):
    """The hints whose chance was in one fifth: its mean, the share that won, and their games."""

    said: float
    won: float
    games: int

    @property
    def is_out(self) -> bool:
        return abs(self.said - self.won) > MOST_ERROR

    def __str__(self) -> str:
        text = f"{100 * self.said:.0f} → {100 * self.won:.0f} ({self.games:,})"
        return f"**{text}**" if self.is_out else text


def fifths_of(games: Iterable[Ended]) -> list[Fifth | None]:
    """The figures for each fifth of the range of chances, or None for one that too few
    games reach.
    """
    hints: list[list[tuple[float, bool, int]]] = [[] for _ in range(5)]
    for number, game in enumerate(games):
        for view, rating in game.hints:
            if (chance := estimate_for(view, rating).chance) is None:
                break
            hints[min(int(5 * chance), 4)].append((chance, game.won, number))
    fifths: list[Fifth | None] = []
    for each in hints:
        count = len({number for *_, number in each})
        if count < FEWEST_GAMES:
            fifths.append(None)
        else:
            said, won, _ = np.mean(each, axis=0)
            fifths.append(Fifth(said, won, count))
    return fifths


@click.group(help=__doc__)
def main() -> None:
    """Each command keeps its games in a folder, so it carries on where it was stopped."""


@main.command()
@_FOLDER
@click.option("--count", default=400, show_default=True, help="Games for each row.")
@click.option("--row", "names", type=click.Choice([*ROWS]), multiple=True, help="Only this one.")
def check(folder: Path, count: int, names: Sequence[str]) -> None:
    """Print what hints said in each fifth, and how often they won. Fail if one is far out."""
    table = Table("Game", "0–20%", "20–40%", "40–60%", "60–80%", "80–100%")
    is_any_out = False
    for name in names or ROWS:
        fifths = fifths_of(_games_of_row(folder, name, _fitted_in(name, _FITTED_IN_A_ROW), count))
        table.row(name, *(each or "" for each in fifths))
        is_any_out |= any(each.is_out for each in fifths if each)
    if is_any_out:
        raise click.ClickException(f"the fifths in bold are out by over {MOST_ERROR:.0%}")


@main.command()
@_FOLDER
@click.option("--mixed", default=12_000, show_default=True, help="Games under mixed rules.")
@click.option("--usual", default=3000, show_default=True, help="More of the standard game.")
@click.option(
    "--each",
    type=click.IntRange(0, _FITTED_IN_A_ROW),
    default=_FITTED_IN_A_ROW,
    show_default=True,
    help="Games like each row of the check.",
)
def fit(folder: Path, mixed: int, usual: int, each: int) -> None:
    """Print the weights, for ``engine/data/chances.json``."""
    mixed_seeds = range(_FIRST_MIXED, _FIRST_MIXED + mixed)
    usual_seeds = range(_FIRST_USUAL, _FIRST_USUAL + usual)
    games = itertools.chain(
        games_in(_file_for(folder, "fit"), any_setting, mixed_seeds),
        games_in(_file_for(folder, "fit usual"), usual_setting, usual_seeds),
        *(_games_of_row(folder, name, 0, _fitted_in(name, each)) for name in ROWS),
    )
    click.echo(json.dumps(fitted(games), indent=1))


if __name__ == "__main__":
    main()
