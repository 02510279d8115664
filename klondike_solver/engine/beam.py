"""Ask the beam search for a better line. Each line that it gives has been replayed.

One run of that search is a *sweep*. `kernel/choices/sweeps.py` says which sweeps each function
makes. Their nodes are added to the clock that it is given.
"""

from typing import NamedTuple

from ..game.cards import DECK
from ..game.moves import Moves
from ..game.position import Position
from ..kernel import protocol
from ..kernel.amounts import SHORT_MEMORY
from ..kernel.protocol import JobRequest, SweepAnswer
from .calls import LIMITS
from .limits import DEFAULT_MEMORY, Clock, Limit, Limits
from .packing import NO_DETAILS, ask_about, next_answer, next_line, packed_line, replayed


class Sweep(NamedTuple):
    """What one sweep, or several in a row, have found."""

    moves: Moves
    is_proved: bool = False  # no line is better still
    limit: Limit | None = None  # what cut the work short
    is_widest: bool = False  # the sweep was as wide as its memory allows
    least_length: int = 0  # no line is shorter than this


def shorter_line(
    position: Position,
    shorter_than: int,
    width: int,
    clock: Clock,
    memory: int = SHORT_MEMORY,
    plays_stock_first: bool = False,
) -> Sweep:
    """Look for a line of fewer moves that meets the goal. It has no moves if none is found.

    The beam keeps `width` nodes at a time, in `memory` MiB. Less memory can change what it finds,
    so work that must repeat exactly takes the default. If it `plays_stock_first`, it keeps lines
    that play stock cards early, whose gain comes only much later.
    """
    details = protocol.SweepRequest(
        shorter_than=min(shorter_than, protocol.NO_NODE_LIMIT),
        width=min(width, protocol.NO_NODE_LIMIT),
        plays_stock_first=plays_stock_first,
    )
    return _swept(position, protocol.SWEEP, JobRequest(sweep=details), clock, memory)


def shortened(position: Position, win: Moves, width: int, clock: Clock, memory: int) -> Sweep:
    """A shorter win than this one, or else the same."""
    details = JobRequest(shorten=protocol.ShortenRequest(width=width))
    return _swept(position, protocol.SHORTEN, details, clock, memory, win)


def with_more_points(
    position: Position,
    moves: Moves,
    width: int,
    clock: Clock,
    memory: int = SHORT_MEMORY,
    most_home: int = len(DECK),
    more_than: int = 0,
) -> Sweep:
    """A line with more standard points than these moves, if one sweep finds it, or else the same.

    It must score `more_than` so much too. In a lost game, `most_home` is fewer than all the cards,
    and the line need not be a win.
    """
    aim = protocol.ScoreRequest(width=width, most_home=most_home, more_than=more_than)
    must_win = most_home == len(DECK)
    return _swept(
        position, protocol.RAISE_SCORE, JobRequest(score=aim), clock, memory, moves, must_win
    )


def homeward_line(position: Position, clock: Clock) -> Sweep:
    """A short line that gets the most cards home. It is proved if no line gets more there."""
    memory = clock.limits.memory or DEFAULT_MEMORY
    return _swept(position, protocol.GET_HOME, NO_DETAILS, clock, memory, must_win=False)


def win_for_deal(position: Position, limits: Limits) -> Moves:
    """A win of a winnable deal, a few moves longer than par. Only cancelling cuts it short."""
    memory = max(limits.memory or 0, DEFAULT_MEMORY)
    numbers = ask_about(position, protocol.WIN_FOR_DEAL, NO_DETAILS, limits, memory)
    moves = next_line(numbers)
    replayed(position, moves, must_win=bool(moves))
    return moves


def _swept(
    position: Position,
    job: int,
    details: JobRequest,
    clock: Clock,
    memory: int,
    moves: Moves = (),
    must_win: bool = True,
) -> Sweep:
    numbers = ask_about(position, job, details, clock.limits_left(), memory, packed_line(moves))
    answer = next_answer(SweepAnswer, numbers)
    clock.nodes += answer.nodes
    found = next_line(numbers)
    replayed(position, found, must_win and bool(found))
    return Sweep(
        moves=found,
        is_proved=bool(answer.is_proved),
        limit=LIMITS.get(answer.status),
        is_widest=bool(answer.is_widest),
        least_length=answer.least_length,
    )
