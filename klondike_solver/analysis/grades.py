"""How hard a deal is, and what a very good game of it comes to."""

import contextlib
from dataclasses import dataclass

from ..engine import exact
from ..engine.best_score import improvements
from ..engine.hardness import Difficulty, ordinary_win_rate, rating_of
from ..engine.limits import NO_LIMITS, Limit, Limits, UndecidedError, Verdict, expect_limits
from ..engine.solving import Result, solve
from ..engine.verdicts import decision
from ..game.bounds import most_points
from ..game.game import with_every_card
from ..game.position import Position
from ..game.scoring import has_payout


@dataclass(frozen=True, kw_only=True)
class Grade:
    """How hard a position is. `length` and `best_score` are its *par*.

    `length` is that of the win that `solve` gives, and `best_score` is what `best_score` finds.
    `hardness` is the percentage of winnable deals that are easier, and `difficulty` is its quarter
    of that scale. All four are None without a win, except that a lost Vegas game has a best payout.
    A goal has no best score.
    """

    verdict: Verdict
    difficulty: Difficulty | None
    ordinary_win_rate: float
    length: int | None
    best_score: int | None
    hardness: float | None = None


def grade(position: Position, *, limits: Limits = NO_LIMITS) -> Grade:
    """Grade a position. The limits are for the exact search; the rest is a fixed amount of work."""
    position = with_every_card(position)
    expect_limits(limits)
    verdict = decision(position, limits).verdict
    rating = length = score = None
    if verdict is Verdict.WINNABLE:
        win = short_win(position, limits)
        with contextlib.suppress(UndecidedError):  # it was cancelled
            rating = rating_of(position, _for_fixed_work(limits))
        if not win.limit:
            length = win.length
            score = par_score(position, win, limits)
    elif verdict is Verdict.UNWINNABLE and has_payout(position.rules):
        most = exact.decide(position, limits, counts_home=True)
        score = None if most.limit else best_payout(position, most.cards_home or 0)
    return Grade(
        verdict=verdict,
        difficulty=rating.difficulty if rating else None,
        ordinary_win_rate=rating.ordinary_win_rate if rating else ordinary_win_rate(position),
        length=length,
        best_score=score,
        hardness=rating.hardness if rating else None,
    )


def short_win(position: Position, limits: Limits) -> Result:
    """What plain `solve` gives for a position that is known to be winnable."""
    win = solve(position, limits=_for_fixed_work(limits))
    if win.limit is Limit.MEMORY:  # it was decided with more than the usual memory
        win = solve(position, limits=Limits(memory=limits.memory, cancel=limits.cancel))
    return win


def par_score(position: Position, win: Result, limits: Limits) -> int | None:
    """The score that `best_score` would give, worked out from the `win` that `solve` gave."""
    if position.rules.goal:
        return None
    better = improvements(position, win, _for_fixed_work(limits), keeps_on=False)
    return max((each.score for each in better), default=win.score)


def best_payout(position: Position, most_home: int) -> int:
    """The Vegas score once this many cards are home, however they got there."""
    return most_points(position, most_home)


def _for_fixed_work(limits: Limits) -> Limits:
    """Limits that only cancelling can reach.

    A par that was cut short would differ from run to run.
    """
    return Limits(cancel=limits.cancel)
