"""A game on the table, and what the player may know of it."""

from ...engine.verdicts import status
from ...game.game import Game
from ...game.moves import Move, Moves
from ...game.position import Position, face_down_count, seen_so_far
from .display import Action

LOOK = Action("look")
SOLVE = Action("solve", busy="Solving")
EXPLAIN = Action("explain", busy="Explaining")
HINDSIGHT = Action("hindsight", busy="Reviewing")
WATCH = Action("watch")
WATCH_FINISH = Action("watch", "finish")


class AnalysisState:
    """A `game` whose cards are all known. It is fair, unless the player `looks` at them.

    While a review is open, `reviewed` has the moves that it is about. The game may then be on
    another line, which the player is trying.
    """

    def __init__(self, game: Game, looks: bool = False) -> None:
        self.game = game
        self.looks = looks
        self.reviewed: tuple[Move, ...] = ()

    @property
    def line(self) -> tuple[Move, ...]:
        """The list of moves. Those that are undone stay in it, until another takes their place."""
        return self.game.moves + self.game.undone

    @property
    def view(self) -> Position:
        """The position, with ``??`` for each card that the player may not know."""
        return self.game.position if self.looks else seen_so_far(self.game.position)

    @property
    def finish(self) -> Moves:
        """The moves that finish the game by itself, if the player could tell that they do."""
        if face_down_count(self.game.position):
            return ()
        return status(self.view).finish or ()
