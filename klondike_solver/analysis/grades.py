"""How hard a deal is, what a very good game of it comes to, and winnable deals on demand."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ..deals.seeds import Seeds
from ..deals.shuffles import DEFAULT_SHUFFLE
from ..deals.sources import Deal, DealSource, SeededDeals, own_source, positions_in
from ..engine import exact
from ..engine.beam import sweep
from ..engine.limits import NO_LIMITS, Clock, Limit, Limits, Verdict, expect_limits
from ..game.errors import RulesError
from ..game.game import with_every_card
from ..game.moves import Move
from ..game.position import Position
from ..game.rules import DEFAULT_RULES, Rules, Scoring, expect_rules
from ..game.scoring import Event
from ..kernel.protocol import MOST_LENGTH
from ..search.best_score import improvements
from ..search.solver import Result, solve
from ..system.files import StrPath

_GAMES = 200

_WIDTH = 300  # of the beam. Its wins are a few moves longer than those of `solve`.


class Difficulty(StrEnum):
    """How often an ordinary player wins a winnable deal: half the time, a tenth, ever, or never."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


_LOWEST_RATES = dict(zip(Difficulty, (1 / 2, 1 / 10, 1 / _GAMES, 0), strict=True))


@dataclass(frozen=True, kw_only=True)
class Grade:
    """How hard a position is. `length` and `best_score` are its *par*.

    `length` is that of the win that `solve` gives, and `best_score` is what `best_score` finds.
    They and `difficulty` are None without a win, except that a lost Vegas game has a best payout.
    """

    verdict: Verdict
    difficulty: Difficulty | None
    ordinary_win_rate: float
    length: int | None
    best_score: int | None


def grade(position: Position, *, limits: Limits = NO_LIMITS) -> Grade:
    """Grade a position. The limits are for the exact search; the rest is a fixed amount of work."""
    position = with_every_card(position)
    expect_limits(limits)
    rate = ordinary_win_rate(position)
    verdict, level, length, score = exact.decide(position, limits).verdict, None, None, None
    if verdict is Verdict.WINNABLE:
        win = short_win(position, limits)
        level = difficulty_of(rate)
        if not win.limit:
            length, score = win.length, par_score(position, win, limits)
    elif verdict is Verdict.UNWINNABLE and position.rules.scoring is Scoring.VEGAS:
        most = exact.decide(position, limits, counts_home=True)
        score = None if most.limit else best_payout(position, most.cards_home or 0)
    return Grade(
        verdict=verdict, difficulty=level, ordinary_win_rate=rate, length=length, best_score=score
    )


def ordinary_win_rate(position: Position) -> float:
    return exact.ordinary_wins(position, _GAMES) / _GAMES


def difficulty_of(rate: float) -> Difficulty:
    return next(grade for grade, lowest in _LOWEST_RATES.items() if rate >= lowest)


def short_win(position: Position, limits: Limits) -> Result:
    """What plain `solve` gives for a position that is known to be winnable."""
    win = solve(position, limits=_for_fixed_work(limits))
    if win.limit is Limit.MEMORY:  # it was decided with more than the usual memory
        win = solve(position, limits=Limits(memory=limits.memory, cancel=limits.cancel))
    return win


def par_score(position: Position, win: Result, limits: Limits) -> int:
    """What `best_score` gives, starting from that win."""
    better = improvements(position, win, _for_fixed_work(limits), keeps_on=False)
    return max((each.score for each in better), default=win.score)


def best_payout(position: Position, most_home: int) -> int:
    """The Vegas score once this many cards are home, however they got there."""
    return position.score + Event.TO_FOUNDATION.dollars * (most_home - sum(position.foundations))


def _for_fixed_work(limits: Limits) -> Limits:
    """A par that a limit had cut short would be no par, and would differ from run to run."""
    return Limits(cancel=limits.cancel)


@dataclass(frozen=True, kw_only=True)
class WinnableDeal:
    """A deal, its grade, and a win that has been replayed on the plain rules.

    For one of your own deals, `seed` is its line in the file, or its place in the list from 1.
    `best_score` is there if par was asked for.
    """

    seed: int
    position: Position
    difficulty: Difficulty
    moves: tuple[Move, ...]
    ordinary_win_rate: float = 0.0
    best_score: int | None = None


def generate(
    rules: Rules = DEFAULT_RULES,
    seeds: Seeds | None = None,
    *,
    shuffle: str = DEFAULT_SHUFFLE,
    deals: "StrPath | Iterable[Deal] | None" = None,
    difficulty: Difficulty | str | None = None,
    par: bool = False,
    limits: Limits = NO_LIMITS,
) -> Iterator[WinnableDeal]:
    """The winnable deals among `seeds` (by default, from 1 up), in order, as they are found.

    `deals` are your own, as for `win_rates`. With `par`, each win is as short as that of `solve`,
    and has a best score beside it. A deal that a limit leaves unknown is passed over.
    """
    tried = deals_tried(source_of(rules, seeds, shuffle, deals), rules, difficulty, par, limits)
    return (each for each in tried if isinstance(each, WinnableDeal))


def source_of(rules: Rules, seeds: Seeds | None, shuffle: str, deals: Any) -> DealSource:
    expect_rules(rules)
    if deals is not None and (seeds is not None or shuffle != DEFAULT_SHUFFLE):
        raise RulesError("your own deals do not go with seeds or a shuffle")
    return SeededDeals(seeds, shuffle) if deals is None else own_source(deals, [rules])


def deals_tried(
    source: DealSource, rules: Rules, wanted: str | None, par: bool, limits: Limits
) -> Iterator[WinnableDeal | Limit | None]:
    """Each deal that will do. For any other, the limit that left it unknown, or else None."""
    expect_limits(limits)
    if wanted not in (None, *Difficulty):
        raise RulesError(f"difficulty must be one of {', '.join(Difficulty)}, not {wanted!r}")
    clock = Clock(Limits(cancel=limits.cancel))  # the other limits are for the verdict alone

    def tried(seed: int, position: Position) -> WinnableDeal | Limit | None:
        if wanted not in (None, level := difficulty_of(rate := ordinary_win_rate(position))):
            return None
        if (decision := exact.decide(position, limits)).verdict is not Verdict.WINNABLE:
            return decision.limit
        moves, score = () if par else tuple(sweep(position, MOST_LENGTH, _WIDTH, clock).moves), None
        if not moves:  # in a tight deal, so narrow a beam may find no win
            moves = (win := short_win(position, limits)).moves
            score = par_score(position, win, limits) if par else None
        graded: Any = {"difficulty": level, "ordinary_win_rate": rate, "best_score": score}
        return WinnableDeal(seed=seed, position=position, moves=moves, **graded)

    batches = (map(tried, seeds, positions_in(decks, rules)) for seeds, decks in source.batches())
    return clock.in_time(itertools.chain.from_iterable(batches))
