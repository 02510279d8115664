"""Ask the player who knows every card. `kernel/choices/hints.py` makes its choices."""

from collections.abc import Hashable
from typing import NamedTuple

from ..game.moves import Move
from ..game.plays import identity
from ..game.position import Position
from ..kernel import protocol
from .exact import VERDICTS
from .limits import Clock, Limits, Verdict, or_usual_nodes
from .packing import NO_DETAILS, ask_about, next_answer, next_line, replayed
from .verdicts import decision


class HintedLine(NamedTuple):
    """A position's verdict, the line that its hint starts, and the position at that line's end.

    The line is as a rule a short win or, in a lost game, one that gets the most cards home. If
    hints along that would go round in circles, it is just the shortest way to lasting progress.
    `most_home` is there for a lost game, unless a limit hid it.
    """

    verdict: Verdict
    most_home: int | None
    moves: tuple[Move, ...]
    end: Position


class PerfectPlayer:
    """Answers questions about the positions of one game. One time limit covers them all."""

    def __init__(self, limits: Limits) -> None:
        self.clock = Clock(limits)
        self._verdicts: dict[Hashable, Verdict] = {}

    def hinted_line(self, position: Position) -> HintedLine:
        """The line to hint, replayed on the plain rules."""
        numbers = ask_about(position, protocol.EXACT_HINT, NO_DETAILS, self.clock.limits_left())
        status, most_home = next_answer(protocol.ExactHintAnswer, numbers)
        moves = next_line(numbers)
        end = replayed(position, moves)
        self._verdicts[identity(position)] = VERDICTS[status]
        proved_most = None if most_home == protocol.NONE else most_home
        return HintedLine(VERDICTS[status], proved_most, moves, end)

    def verdict(self, position: Position, usual_nodes: int | None = None) -> Verdict:
        """A position's verdict. `usual_nodes` limits the search unless the user has set a limit.

        No position is decided twice, and none but the first once time is up.
        """
        key = identity(position)
        if key not in self._verdicts and not (self._verdicts and self.clock.limit_reached()):
            limits = or_usual_nodes(self.clock.limits_left(), usual_nodes)
            self._verdicts[key] = decision(position, limits).verdict
        return self._verdicts.get(key, Verdict.UNKNOWN)
