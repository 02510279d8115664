"""Which moves of a game on the table keep the win, and which lose it."""

from collections.abc import Iterable

from ...analysis.review import where_lost
from ...answers.verdicts import never_winnable, verdict_clause
from ...engine.limits import Clock, Limits, Verdict
from ...engine.verdicts import decide
from ...game.game import Game
from ...game.moves import Move
from ...game.position import Position
from ...game.wording import as_sentence, capitalised, name_of_move
from .display import Action, Button, Display

# The seconds for all of a display's verdicts: at first, and then if some are still unknown.
QUICK_SECONDS = 0.15
_LONG_SECONDS = 20.0

_MOST_KNOWN = 5000

_known: dict[Position, Verdict] = {}  # so that stepping to and fro searches a hard one just once


class MoveVerdicts:
    """The verdicts on a game's moves, undone ones too, and on the `choices` that it has now."""

    def __init__(
        self, game: Game, choices: Iterable[Move], limits: Limits, takes_its_time: bool
    ) -> None:
        self._game = game
        self._takes_its_time = takes_its_time
        seconds = _LONG_SECONDS if takes_its_time else QUICK_SECONDS
        self._clock = Clock(Limits(time_limit=seconds, cancel=limits.cancel))

        self._verdict(game.position)  # first, as it matters most
        positions = game.play(*game.undone).positions
        self._last_winnable, self._first_lost = where_lost(positions, self._verdict)

        # By the number of the move. Those after the losing one get none.
        self.of_moves = dict.fromkeys(range(1, self._last_winnable + 1), Verdict.WINNABLE)
        if self._knows_losing_move:
            self.of_moves[self._first_lost] = Verdict.UNWINNABLE

        # None for each, unless the game can be won from here.
        self.of_choices: dict[Move, Verdict | None] = dict.fromkeys(choices)
        if len(game.moves) <= self._last_winnable:
            self.of_choices = {
                move: self._verdict(game.position.play(move)) for move in self.of_choices
            }

    @property
    def _knows_losing_move(self) -> bool:
        """Whether no position is undecided between the last winnable one and the first lost."""
        return self._first_lost == self._last_winnable + 1

    @property
    def is_lost(self) -> bool:
        """Whether the game is known to be lost where it now stands."""
        return len(self._game.moves) >= self._first_lost

    @property
    def wants_time(self) -> bool:
        """Whether a longer look could decide more."""
        has_unknown = not self._knows_losing_move or Verdict.UNKNOWN in self.of_choices.values()
        return has_unknown and not self._takes_its_time

    def _verdict(self, position: Position) -> Verdict:
        if position not in _known and not self._clock.limit_reached():
            if len(_known) == _MOST_KNOWN:
                _known.clear()
            if (verdict := decide(position, limits=self._clock.limits_left())) != Verdict.UNKNOWN:
                _known[position] = verdict
        return _known.get(position, Verdict.UNKNOWN)

    def say(self, display: Display) -> None:
        """Say whether the game can be won from here and, if it is lost, offer to go back."""
        game = self._game
        now = len(game.moves)
        if now <= self._last_winnable:
            display.say("", as_sentence(verdict_clause(game, Verdict.WINNABLE)), Verdict.WINNABLE)
        elif now < self._first_lost:
            text = " The search reached its limit." if self._takes_its_time else ""
            display.say(text, as_sentence(verdict_clause(game, Verdict.UNKNOWN)), Verdict.UNKNOWN)
        elif self._first_lost == 0:
            display.say("", never_winnable(game), Verdict.UNWINNABLE)
        else:
            text = ""
            if self._knows_losing_move:
                name = name_of_move(game.moves, self._first_lost, numbers_redeals=False)
                text = f" {capitalised(name)} lost it."
            back = None
            if self._last_winnable >= 0:
                back = Button("Go back", Action("go", str(self._last_winnable)), "p")
            lead = as_sentence(verdict_clause(game, Verdict.UNWINNABLE))
            display.say(text, lead, Verdict.UNWINNABLE, back)
