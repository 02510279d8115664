"""Play a position for its score: for points, or for the most cards home."""

import dataclasses
import itertools
from collections.abc import Iterator

from ..game.cards import DECK
from ..game.errors import RulesError
from ..game.game import with_every_card
from ..game.moves import Moves
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..kernel.amounts import SHORT_MEMORY, USUAL_SWEEPS_FOR_POINTS, width_for_points
from . import exact
from .beam import Sweep, homeward_line, with_more_points
from .limits import NO_LIMITS, Clock, Limit, Limits, Verdict
from .solving import SHORTEST_MEMORY, Effort, Result, ever_better_results


@dataclasses.dataclass(frozen=True, kw_only=True)
class BestScore(Result):
    """The highest-scoring win found or, in a lost game, the highest-scoring line.

    `cards_home` is the count after `moves`. `optimal` is true only by proof: no win scores more or,
    in a lost game, no line does.
    """

    cards_home: int
    optimal: bool = False


def best_score(position: Position, *, limits: Limits = NO_LIMITS) -> BestScore:
    """The highest-scoring win or, in a lost game, the highest-scoring line of any kind.

    In Vegas that is a short line to the best payout. For standard points the search does a fixed
    amount of work or, given a time limit, keeps on until then or until it has a proof.
    """
    *_, best = ever_better_scores(position, limits, keeps_on=True)
    return best


def ever_better_scores(position: Position, limits: Limits, keeps_on: bool) -> Iterator[BestScore]:
    """Yield what `solve` finds, and then each line that scores more.

    If it `keeps_on`, it uses the whole of a time limit. Otherwise it does a fixed amount of work.
    """
    position = with_every_card(position)
    check_best_score(position.rules)
    for result in ever_better_results(position, Effort.SHORT, limits):
        yield _as_best_score(position, result)
    yield from improvements(position, result, limits, keeps_on)


def check_best_score(rules: Rules, max_moves: int | None = None) -> None:
    """Refuse to look for a best score together with a goal, or with a limit on moves."""
    if rules.goal or max_moves is not None:
        raise RulesError(
            "the best score is for a whole game, with no goal and no limit on moves; "
            "ask for a number of points instead, with a goal like '500 points'"
        )


def _as_best_score(position: Position, result: Result, optimal: bool = False) -> BestScore:
    end = position.play(*result.moves)
    if end.is_won and (position.rules.scoring is Scoring.VEGAS or position.is_won):
        optimal = True  # every Vegas win pays the same, and a game that is won has ended
    return BestScore(
        verdict=result.verdict,
        moves=result.moves,
        minimal=result.minimal,
        lower_bound=result.lower_bound,
        score=end.score,
        nodes=result.nodes,
        seconds=result.seconds,
        limit=result.limit,
        cards_home=sum(end.foundations),
        optimal=optimal,
    )


def improvements(
    position: Position, first: Result, limits: Limits, keeps_on: bool
) -> Iterator[BestScore]:
    """Yield ever better scores than that of `first`, the result of `solve`.

    See `ever_better_scores`.
    """
    if first.limit or _as_best_score(position, first).optimal:
        return
    clock = Clock(limits, first.seconds, first.nodes)

    def result(moves: Moves, optimal: bool, limit: Limit | None) -> BestScore:
        line = dataclasses.replace(
            first,
            moves=tuple(moves),
            minimal=False,
            nodes=clock.nodes,
            seconds=clock.seconds,
            limit=limit,
        )
        return _as_best_score(position, line, optimal)

    if position.rules.scoring is Scoring.VEGAS:
        line = homeward_line(position, clock)
        yield result(line.moves, line.is_proved, line.limit)
        return
    most = len(DECK)
    if first.verdict is Verdict.UNWINNABLE:
        count = exact.decide(position, clock.limits_left(), counts_home=True)
        clock.nodes += count.nodes
        most = most - 1 if count.limit else count.cards_home or 0
    memory = (limits.memory or SHORTEST_MEMORY) if keeps_on and limits.time_limit else None
    for raised in ever_higher(position, first.moves, clock, memory, most):
        yield result(raised.moves, raised.is_proved, raised.limit)


def ever_higher(
    position: Position, moves: Moves, clock: Clock, memory: int | None, most_home: int
) -> Iterator[Sweep]:
    """Yield the best line so far after each sweep for points, starting from `moves`.

    Without `memory` there are just the usual sweeps, and with it they grow ever wider. The line is
    a win, unless no line gets more than `most_home` cards home.
    """
    for number in itertools.count() if memory else range(USUAL_SWEEPS_FOR_POINTS):
        width = width_for_points(number)
        found = with_more_points(position, moves, width, clock, memory or SHORT_MEMORY, most_home)
        moves = found.moves
        yield found
        if found.is_proved or found.limit:
            return
