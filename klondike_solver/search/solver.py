"""Decide one position, and find a short win: with a fixed amount of work, or until it is proved."""

import dataclasses
import functools
import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

from ..engine.beam import USUAL_RANKING, Ranking, Sweep, sweep
from ..engine.limits import NO_LIMITS, SHORT_MEMORY, Clock, Limit, Limits, Verdict, expect_limits
from ..game.bounds import cards_needed
from ..game.cards import DECK
from ..game.errors import RulesError
from ..game.game import with_every_card
from ..game.goals import Heights, ways_to
from ..game.moves import Move, Moves, length_of
from ..game.plays import draws_for
from ..game.position import Position
from ..game.rules import RULES, Rules, refuse_others
from ..game.scoring import needs_points
from .verdicts import decision

SHORTEST_MEMORY, SHORTEST_SECONDS = 700, 60.0  # unless the limits say otherwise

USUAL_WIDTH = 2500
_NARROW = (
    600  # enough for most limits on moves. A sweep that keeps score takes as long as a usual one.
)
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


@dataclasses.dataclass(frozen=True, kw_only=True)
class Result:
    """The answer for one position.

    `moves` wins it, and is empty for any other verdict. `minimal` is true only if no shorter win
    exists, by proof. No win is shorter than `lower_bound`, which is None if there is no win of any
    length. `score` is the score after `moves`. `limit` is what cut the work short.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    minimal: bool = False
    lower_bound: int | None = None
    score: int
    nodes: int
    seconds: float
    limit: Limit | None = None

    @property
    def length(self) -> int:
        """The number of moves, not counting redeals."""
        return length_of(self.moves)


def solve(
    position: Position,
    *,
    effort: Effort | str = Effort.SHORT,
    max_moves: int | None = None,
    limits: Limits = NO_LIMITS,
) -> Result:
    """Decide whether `position` can be won. A win has been replayed on the plain rules.

    A limit that is reached once there is a win only ends its shortening. With `max_moves`, only a
    line of at most that length wins. For that, and for `Effort.SHORTEST`, the time limit is 60
    seconds unless one is given.
    """
    if effort not in list(Effort):
        raise RulesError(f"effort must be quick, short or shortest, not {effort!r}")
    *_, best = ever_better_results(position, Effort(effort), limits, max_moves)
    return best


def fewest_moves(position: Position) -> int:
    """A quick lower bound: the cards that must go home and, if all must, the draws."""
    cards = cards_needed(position)
    draws = draws_for(position, len(position.stock)) if cards >= len(DECK) else []
    return max(cards - sum(position.foundations), 0) + len(draws)


def expect_exact_lengths(rules: Rules) -> None:
    """Building by any suit, the beam does not know which parent a card lies on."""
    if rules.build == "any":
        refuse_others(rules, RULES.keys() - {"build"}, "a search for the fewest moves")


def expect_max_moves(max_moves: object, rules: Rules) -> None:
    if max_moves is not None:
        expect_exact_lengths(rules)
    if max_moves is not None and (type(max_moves) is not int or max_moves < 0):
        raise RulesError(f"max_moves must be a whole number of at least 0, not {max_moves!r}")


def ever_better_results(
    position: Position, effort: Effort, limits: Limits, max_moves: int | None = None
) -> Iterator[Result]:
    """The first result, and then each improvement on it."""
    position = with_every_card(position)
    expect_limits(limits)
    expect_max_moves(max_moves, position.rules)
    if effort is Effort.SHORTEST:
        expect_exact_lengths(position.rules)
    is_untimed = effort is not Effort.SHORTEST and (max_moves is None or limits.max_nodes)
    if limits.time_limit is None and not is_untimed:
        limits = dataclasses.replace(limits, time_limit=SHORTEST_SECONDS)
    clock, found = Clock(limits), decision(position, limits, wants_line=True)
    moves, end = ((), position) if found.limit else (found.moves, found.end or position)
    clock.nodes, too_long = found.nodes, sys.maxsize if max_moves is None else max_moves + 1

    def result(best: Sweep, end: Position) -> Result:
        verdict, least = found.verdict, best.least if found.verdict is Verdict.WINNABLE else None
        if length_of(best.moves) >= too_long:
            verdict = Verdict.UNWINNABLE if best.least >= too_long else Verdict.UNKNOWN
            best, end = Sweep((), limit=None if best.least >= too_long else best.limit), position
        line: Any = {"moves": tuple(best.moves), "minimal": best.is_proved, "limit": best.limit}
        cost: Any = {"nodes": clock.nodes, "seconds": clock.seconds, "lower_bound": least}
        return Result(verdict=verdict, score=end.score, **line, **cost)

    least = fewest_moves(position) if moves else 0
    yield (first := result(Sweep(moves, position.is_won, found.limit, least=least), end))
    if not moves or least >= too_long or (first.moves and effort is Effort.QUICK):
        return
    width, memory = USUAL_WIDTH, limits.memory or SHORTEST_MEMORY
    if effort is not Effort.SHORTEST:
        width = _NARROW if max_moves is not None or needs_points(position.rules) else width
        memory = SHORT_MEMORY if max_moves is None else memory
    for best in ever_shorter(position, moves, width, clock, memory, too_long):
        least = max(least, best.least)
        best = best._replace(is_proved=least >= length_of(best.moves), least=least)
        yield (latest := result(best, position.play(*best.moves)))
        if latest.verdict is not Verdict.UNKNOWN and effort is not Effort.SHORTEST:
            return


def shorter_line(
    position: Position,
    shorter_than: int,
    width: int,
    clock: Clock,
    ways: Sequence[Heights] | None = None,
    **more: Any,
) -> Sweep:
    """A sweep for each of the `ways` to the goal, which share the width. Any line takes one."""
    ways, best = ways or ways_to(position.rules.goal), Sweep((), least=shorter_than)
    for heights in ways:
        bound, share = length_of(best.moves) or shorter_than, -(-width // len(ways))
        found = sweep(position, bound, share, clock, heights=heights, **more)
        best = found._replace(moves=found.moves or best.moves, least=min(found.least, best.least))
        if best.limit:
            break
    return best._replace(is_proved=best.least >= (length_of(best.moves) or shorter_than))


def shortened(
    position: Position,
    moves: Moves,
    width: int,
    clock: Clock,
    heights: Heights | None = None,
    memory: int = SHORT_MEMORY,
) -> Sweep:
    """One sweep of this width, as a rule. The moves win, or build the foundations to `heights`.

    In a tight deal every line in the beam may die. The next sweep then puts on the tableau only
    the cards that the known line does, which keeps it near that line. The best line so far is then
    followed for more and more moves, until a free sweep can finish from there.
    """
    ways = [heights] if heights else None
    shorter = functools.partial(shorter_line, width=width, clock=clock, memory=memory, ways=ways)
    first = shorter(position, length_of(moves))
    if first.moves or first.is_proved or first.limit:
        return first._replace(moves=first.moves or moves)
    barred = set(DECK) - {move.card for move in moves if move.column}
    found = shorter(position, length_of(moves), barred=barred)
    moves = found.moves or moves
    if found.limit:
        return Sweep(moves, limit=found.limit, least=first.least)
    ends = [index + 1 for index, move in enumerate(moves) if move.moves_a_card]
    for end in (ends[count - 1] for count in _HEAD_STARTS if count < len(ends)):
        head, tail = moves[:end], moves[end:]
        found = shorter(position.play(*head), length_of(tail))
        if found.moves or found.limit:
            return Sweep([*head, *(found.moves or tail)], limit=found.limit, least=first.least)
    return Sweep(moves, least=first.least)


def ever_shorter(
    position: Position, moves: Moves, width: int, clock: Clock, memory: int, too_long: int
) -> Iterator[Sweep]:
    """The best win after each of ever wider sweeps, until one is a proof or a limit is met.

    After the first, they look only for lines that are not `too_long`.
    """
    best, is_widest = shortened(position, moves, width, clock, memory=memory), False
    yield best
    while not best.is_proved and not best.limit and best.least < too_long:
        narrower, width, before = width, width if is_widest else _WIDENING * width, best.moves
        sweeps = [(width, USUAL_RANKING)] + [(narrower, _STOCK_FIRST)] * (narrower >= _WIDE)
        for size, ranking in sweeps:
            bound = min(length_of(best.moves), too_long)
            found = shorter_line(position, bound, size, clock, memory=memory, ranking=ranking)
            best = found._replace(moves=found.moves or best.moves)
            is_widest |= found.is_widest
            yield best
            if best.is_proved or best.limit:
                return
        if is_widest and best.moves is before:
            best = best._replace(limit=Limit.MEMORY)
            yield best
