"""What can be proved of a position: its verdict under any goal, its status, and a view's loss."""

from dataclasses import dataclass
from enum import Enum

from ..game.game import with_every_card
from ..game.moves import Move
from ..game.position import Position, expect_position
from ..game.scoring import needs_points
from ..kernel import protocol
from ..kernel.amounts import SHORT_MEMORY
from . import exact
from .calls import LIMITS
from .exact import VERDICTS, Decision
from .limits import NO_LIMITS, Clock, Limits, Verdict, expect_limits
from .packing import NO_DETAILS, ask_about, next_answer, next_line, replayed


def decide(position: Position, *, limits: Limits = NO_LIMITS) -> Verdict:
    """Whether `position` can be won. This works out no moves, so it is far quicker than `solve`."""
    if not (isinstance(position, Position) and limits is NO_LIMITS):  # to spare the usual call
        expect_position(position)
        expect_limits(limits)
    return exact.verdict_of(position, limits) or decision(with_every_card(position), limits).verdict


def decision(position: Position, limits: Limits, wants_line: bool = False) -> Decision:
    """Search a position in which every card is known, under any goal."""
    if not needs_points(position.rules):
        return exact.decide(position, limits, wants_line=wants_line)
    numbers = ask_about(position, protocol.FIND_WIN, NO_DETAILS, limits)
    status, nodes, _ = next_answer(protocol.DecideAnswer, numbers)
    moves = next_line(numbers)
    end = replayed(position, moves, must_win=status == protocol.WINNABLE)
    return Decision(VERDICTS[status], LIMITS.get(status), nodes, None, moves, end)


@dataclass(frozen=True, kw_only=True)
class Status:
    """Where a game stands, by what lies face up.

    It is `stuck` if it is not won, and it is proved that no line of play turns another card, gets
    more home, or meets a goal. Once nothing is face down, `finish` has moves that win by draws,
    redeals and moves home alone, if any do.
    """

    won: bool
    stuck: bool
    finish: tuple[Move, ...] | None


def status(position: Position) -> Status:
    """Whether a game is won, has no more moves, or can finish by itself. It may have ``??``.

    This looks at no face-down card of a column.
    """
    expect_position(position)
    numbers = ask_about(position, protocol.STATUS, NO_DETAILS, NO_LIMITS, SHORT_MEMORY)
    answer = next_answer(protocol.StatusAnswer, numbers)
    moves = next_line(numbers)
    replayed(position, moves, must_win=bool(answer.can_finish))
    finish = moves if answer.can_finish else None
    return Status(won=bool(answer.is_won), stuck=bool(answer.is_stuck), finish=finish)


class ProofKind(Enum):
    """How a loss was proved."""

    KNOT = protocol.BY_KNOT
    NOTHING_TURNS = protocol.NOTHING_TURNS
    EVERY_LAYOUT = protocol.EVERY_LAYOUT


def kind_of_proof(view: Position, clock: Clock) -> ProofKind | None:
    """How a view can be proved lost with a fixed amount of work, or None if it cannot."""
    kind = next(ask_about(view, protocol.PROVE_LOSS, NO_DETAILS, clock.limits_left()))
    return None if kind == protocol.NOT_PROVED else ProofKind(kind)
