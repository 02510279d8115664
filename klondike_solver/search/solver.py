"""Decide one position, and find a short win: with a fixed amount of work, or until it is proved."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

from ..engine import exact
from ..engine.beam import ALL_HOME, USUAL_RANKING, Ranking, Sweep, sweep
from ..engine.limits import NO_LIMITS, SHORT_MEMORY, Clock, Limit, Limits, Verdict, expect_limits
from ..game.cards import DECK
from ..game.errors import RulesError
from ..game.game import with_every_card
from ..game.moves import Move, Moves, length_of
from ..game.position import Position, expect_position

SHORTEST_MEMORY, SHORTEST_SECONDS = 700, 60.0  # unless the limits say otherwise

USUAL_WIDTH = 2500
_WIDENING = 6
_HEAD_STARTS = (4, 8, 14, 22, 32, 48)  # card moves

# The usual ranking drops lines that play stock cards early, when the gain comes only much later.
# No width that fits in memory makes up for that, so each wide sweep is also made with this one.
# That waits until the next wider sweep has failed to be a proof, so as not to delay most proofs.
_STOCK_FIRST = Ranking(face_down=4, stock=12)
_WIDE = 50_000


class Effort(StrEnum):
    """How hard to try for a short win.

    `QUICK` keeps the first one found. `SHORT` spends a small, fixed amount of work on it.
    `SHORTEST` looks for the minimum until a limit is reached.
    """

    QUICK = "quick"
    SHORT = "short"
    SHORTEST = "shortest"


def decide(position: Position, *, limits: Limits = NO_LIMITS) -> Verdict:
    """Whether `position` can be won. This works out no moves, so it is far quicker than `solve`."""
    expect_position(position)
    expect_limits(limits)
    return exact.verdict_of(position, limits) or decide(with_every_card(position), limits=limits)


@dataclasses.dataclass(frozen=True, kw_only=True)
class Result:
    """The answer for one position.

    `moves` wins it, and is empty for any other verdict. `minimal` is true only if no shorter win
    exists, by proof. `score` is the score after `moves`. `limit` is what cut the work short.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    minimal: bool = False
    score: int
    nodes: int
    seconds: float
    limit: Limit | None = None

    @property
    def length(self) -> int:
        """The number of moves, not counting redeals."""
        return length_of(self.moves)


def solve(
    position: Position, *, effort: Effort | str = Effort.SHORT, limits: Limits = NO_LIMITS
) -> Result:
    """Decide whether `position` can be won. A win has been replayed on the plain rules.

    A limit that is reached once there is a win only ends its shortening. For `Effort.SHORTEST`
    the time limit is 60 seconds unless one is given.
    """
    if effort not in list(Effort):
        raise RulesError(f"effort must be quick, short or shortest, not {effort!r}")
    *_, best = ever_better_results(position, Effort(effort), limits)
    return best


def ever_better_results(position: Position, effort: Effort, limits: Limits) -> Iterator[Result]:
    """The first result, and then each improvement on it."""
    position = with_every_card(position)
    expect_limits(limits)
    if effort is Effort.SHORTEST and limits.time_limit is None:
        limits = dataclasses.replace(limits, time_limit=SHORTEST_SECONDS)
    clock, found = Clock(limits), exact.decide(position, limits, wants_line=True)
    moves, end = ((), position) if found.limit else (found.moves, found.end or position)
    clock.nodes = found.nodes

    def result(best: Sweep, end: Position) -> Result:
        line: Any = {"moves": tuple(best.moves), "minimal": best.is_proved, "limit": best.limit}
        cost: Any = {"nodes": clock.nodes, "seconds": clock.seconds}
        return Result(verdict=found.verdict, score=end.score, **line, **cost)

    yield result(Sweep(moves, position.is_won, found.limit), end)
    if not moves or effort is Effort.QUICK:
        return
    memory = SHORT_MEMORY if effort is Effort.SHORT else limits.memory or SHORTEST_MEMORY
    for best in ever_shorter(position, moves, clock, memory):
        yield result(best, position.play(*best.moves))
        if effort is Effort.SHORT:
            return


def shortened(
    position: Position,
    moves: Moves,
    width: int,
    clock: Clock,
    heights: Sequence[int] = ALL_HOME,
    memory: int = SHORT_MEMORY,
) -> Sweep:
    """One sweep of this width, as a rule. The moves build the foundations to `heights`.

    In a tight deal every line in the beam may die. The next sweep then puts on the tableau only
    the cards that the known line does, which keeps it near that line. The best line so far is then
    followed for more and more moves, until a free sweep can finish from there.
    """
    shorter = functools.partial(sweep, width=width, clock=clock, memory=memory, heights=heights)
    found = shorter(position, length_of(moves))
    if found.moves or found.is_proved or found.limit:
        return found._replace(moves=found.moves or moves)
    barred = set(DECK) - {move.card for move in moves if move.column}
    found = shorter(position, length_of(moves), barred=barred)
    moves = found.moves or moves
    if found.limit:
        return Sweep(moves, limit=found.limit)
    ends = [index + 1 for index, move in enumerate(moves) if move.moves_a_card]
    for end in (ends[count - 1] for count in _HEAD_STARTS if count < len(ends)):
        head, tail = moves[:end], moves[end:]
        found = shorter(position.play(*head), length_of(tail))
        if found.moves or found.limit:
            return Sweep([*head, *(found.moves or tail)], limit=found.limit)
    return Sweep(moves)


def ever_shorter(position: Position, moves: Moves, clock: Clock, memory: int) -> Iterator[Sweep]:
    """The best win after each of ever wider sweeps, until one drops no node or a limit is met."""
    width, is_widest = USUAL_WIDTH, False
    best = shortened(position, moves, width, clock, memory=memory)
    yield best
    while not best.is_proved and not best.limit:
        narrower, width, before = width, width if is_widest else _WIDENING * width, best.moves
        sweeps = [(width, USUAL_RANKING)] + [(narrower, _STOCK_FIRST)] * (narrower >= _WIDE)
        for size, ranking in sweeps:
            found = sweep(position, length_of(best.moves), size, clock, memory, (), ranking)
            best = found._replace(moves=found.moves or best.moves)
            is_widest |= found.is_widest
            yield best
            if best.is_proved or best.limit:
                return
        if is_widest and best.moves is before:
            best = best._replace(limit=Limit.MEMORY)
            yield best
