"""Decide one position, and find a short win: with a fixed amount of work, or until it is proved."""

import dataclasses
import sys
from collections.abc import Iterator
from enum import StrEnum

from ..game.bounds import cards_needed
from ..game.cards import DECK
from ..game.errors import RulesError, WrongValueError
from ..game.game import with_every_card
from ..game.moves import Move, Moves, length_of
from ..game.plays import draws_for
from ..game.position import Position
from ..game.rules import RULES, Rules, refuse_others
from ..game.scoring import needs_points
from ..kernel.amounts import NARROW_WIDTH, SHORT_MEMORY, USUAL_WIDTH
from .beam import Sweep, shortened, shorter_line
from .limits import NO_LIMITS, Clock, Limit, Limits, Verdict, expect_limits
from .verdicts import decision

# What a search for the shortest win may take, unless the limits say otherwise.
SHORTEST_MEMORY = 700
SHORTEST_SECONDS = 60.0

_WIDENING = 6

# The usual sweep drops lines that play stock cards early, when the gain comes only much later. No
# width that fits in memory makes up for that, so each wide sweep is also made for such lines. That
# waits until the next wider sweep has failed to be a proof, so as not to delay most proofs.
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
    """A quick lower bound on a win's length.

    It counts the cards that must go home and, if all must, the draws.
    """
    cards = cards_needed(position)
    draws = draws_for(position, len(position.stock)) if cards >= len(DECK) else []
    return max(cards - sum(position.foundations), 0) + len(draws)


def expect_exact_lengths(rules: Rules) -> None:
    """Refuse rules under which the beam cannot count moves exactly.

    Building by any suit, it does not know which parent a card lies on.
    """
    if rules.build == "any":
        refuse_others(rules, RULES.keys() - {"build"}, "a search for the fewest moves")


def expect_max_moves(max_moves: object, rules: Rules) -> None:
    """Refuse a limit on moves that is no number, or that these rules cannot have."""
    if max_moves is None:
        return
    expect_exact_lengths(rules)
    if type(max_moves) is not int or max_moves < 0:
        raise WrongValueError("max_moves", "a whole number of at least 0", repr(max_moves))


def ever_better_results(
    position: Position, effort: Effort, limits: Limits, max_moves: int | None = None
) -> Iterator[Result]:
    """Yield the exact search's result, and then each improvement on it. `solve` takes the last."""
    position = with_every_card(position)
    expect_limits(limits)
    expect_max_moves(max_moves, position.rules)
    if effort is Effort.SHORTEST:
        expect_exact_lengths(position.rules)
    could_run_on = effort is Effort.SHORTEST or (max_moves is not None and not limits.max_nodes)
    if limits.time_limit is None and could_run_on:
        limits = dataclasses.replace(limits, time_limit=SHORTEST_SECONDS)
    too_long = sys.maxsize if max_moves is None else max_moves + 1

    clock = Clock(limits)
    found = decision(position, limits, wants_line=True)
    clock.nodes = found.nodes

    def result(best: Sweep, end: Position) -> Result:
        verdict = found.verdict
        lower_bound = best.least_length if verdict is Verdict.WINNABLE else None
        if best.least_length >= too_long and length_of(best.moves) >= too_long:
            verdict = Verdict.UNWINNABLE
            best = Sweep(())
            end = position
        elif length_of(best.moves) >= too_long:
            verdict = Verdict.UNKNOWN
            best = Sweep((), limit=best.limit)
            end = position
        return Result(
            verdict=verdict,
            moves=tuple(best.moves),
            minimal=best.is_proved,
            lower_bound=lower_bound,
            score=end.score,
            nodes=clock.nodes,
            seconds=clock.seconds,
            limit=best.limit,
        )

    if found.limit or not found.moves:
        yield result(Sweep((), is_proved=position.is_won, limit=found.limit), position)
        return
    least = fewest_moves(position)
    first = result(Sweep(found.moves, position.is_won, least_length=least), found.end or position)
    yield first
    if least >= too_long or (first.moves and effort is Effort.QUICK):
        return

    width = USUAL_WIDTH
    memory = limits.memory or SHORTEST_MEMORY
    if effort is not Effort.SHORTEST:
        if max_moves is not None or needs_points(position.rules):
            width = NARROW_WIDTH  # which is enough for most limits on moves
        if max_moves is None:
            memory = SHORT_MEMORY
    for best in ever_shorter(position, found.moves, width, clock, memory, too_long):
        least = max(least, best.least_length)
        best = best._replace(is_proved=least >= length_of(best.moves), least_length=least)
        latest = result(best, position.play(*best.moves))
        yield latest
        if latest.verdict is not Verdict.UNKNOWN and effort is not Effort.SHORTEST:
            return


def ever_shorter(
    position: Position, moves: Moves, width: int, clock: Clock, memory: int, too_long: int
) -> Iterator[Sweep]:
    """Yield the best win after each of ever wider sweeps, until one is a proof or meets a limit.

    `moves` are the win to beat. After the first sweep, only wins under `too_long` are looked for.
    """
    best = shortened(position, moves, width, clock, memory)
    yield best
    is_widest = False
    while not best.is_proved and not best.limit and best.least_length < too_long:
        moves_before = best.moves
        narrower = width
        if not is_widest:
            width *= _WIDENING
        sweeps = [(width, False)]
        if narrower >= _WIDE:
            sweeps.append((narrower, True))
        for size, plays_stock_first in sweeps:
            bound = min(length_of(best.moves), too_long)
            found = shorter_line(position, bound, size, clock, memory, plays_stock_first)
            best = found._replace(moves=found.moves or best.moves)
            is_widest |= found.is_widest
            yield best
            if best.is_proved or best.limit:
                return
        if is_widest and best.moves is moves_before:
            best = best._replace(limit=Limit.MEMORY)
            yield best
