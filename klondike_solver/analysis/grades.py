"""How hard a deal is, and what a very good game of it comes to."""

import dataclasses
from dataclasses import dataclass
from enum import StrEnum

from klondike_solver.game.position import Position
from klondike_solver.game.rules import Scoring
from klondike_solver.game.scoring import Event
from klondike_solver.search.best_score import improvements
from klondike_solver.search.limits import NO_LIMITS, Limits, expect_limits
from klondike_solver.search.results import Result, Verdict
from klondike_solver.search.solver import solve, with_every_card
from klondike_solver.system.loading import importing

_GAMES = 200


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
    with importing():
        from klondike_solver.search.exact.driver import exact_search

    exact, rate = exact_search(limits.memory), ordinary_win_rate(position, limits)
    verdict, difficulty, length, score = exact.decide(position, limits).verdict, None, None, None
    if verdict is Verdict.WINNABLE:
        win = short_win(position, limits)
        difficulty = difficulty_of(rate)
        if not win.limit:
            length, score = win.length, par_score(position, win, limits)
    elif verdict is Verdict.UNWINNABLE and position.rules.scoring is Scoring.VEGAS:
        most = exact.decide(position, limits, counts_home=True)
        score = None if most.limit else best_payout(position, most.cards_home or 0)
    return Grade(
        verdict=verdict,
        difficulty=difficulty,
        ordinary_win_rate=rate,
        length=length,
        best_score=score,
    )


def ordinary_win_rate(position: Position, limits: Limits) -> float:
    """The share of a fixed set of games that the ordinary player wins."""
    with importing():
        from klondike_solver.search.exact.driver import exact_search

    return exact_search(limits.memory).ordinary_wins(position, _GAMES) / _GAMES


def difficulty_of(rate: float) -> Difficulty:
    """The grade of a winnable deal that the ordinary player wins this often."""
    return next(grade for grade, lowest in _LOWEST_RATES.items() if rate >= lowest)


def short_win(position: Position, limits: Limits) -> Result:
    """What plain `solve` gives for a position that is known to be winnable."""
    return solve(position, limits=_for_fixed_work(limits))


def par_score(position: Position, win: Result, limits: Limits) -> int:
    """What `best_score` gives, starting from that win."""
    better = improvements(position, win, _for_fixed_work(limits), keeps_on=False)
    return max((each.score for each in better), default=win.score)


def best_payout(position: Position, most_home: int) -> int:
    """The Vegas score once this many cards are home, however they got there."""
    return position.score + Event.TO_FOUNDATION.dollars * (most_home - sum(position.foundations))


def _for_fixed_work(limits: Limits) -> Limits:
    """A par that a limit had cut short would be no par, and would differ from run to run."""
    return dataclasses.replace(limits, max_nodes=None, time_limit=None)
