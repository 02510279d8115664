"""A game in progress, with undo and redo."""

from collections.abc import Iterable

from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position


class History:
    """The positions of a game. Undo goes back to one of them, so it restores the score exactly."""

    def __init__(
        self, start: Position, moves: Iterable[Move] = (), undone: Iterable[Move] = ()
    ) -> None:
        self._positions = [start]
        self.moves: list[Move] = []
        self.undone: list[Move] = []  # what redo would play, next first
        for move in moves:
            self.push(move)
        self.undone = list(undone)

    @property
    def position(self) -> Position:
        """The position now."""
        return self._positions[-1]

    def push(self, move: Move) -> None:
        """Play a move. Any other than the one just undone forgets what could be redone."""
        self._positions.append(self.position.play(move))
        self.moves.append(move)
        self.undone = self.undone[1:] if self.undone[:1] == [move] else []

    def pop(self) -> Move:
        """Take the last move back."""
        self.undone.insert(0, self.moves.pop())
        self._positions.pop()
        return self.undone[0]
