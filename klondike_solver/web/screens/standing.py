"""How a game on the analysis board stands: which of its moves keep the win, and which lose it."""

from collections.abc import Iterable

from ...analysis.review import where_lost
from ...app.play import never_winnable
from ...app.words import what_is_won
from ...engine.limits import Clock, Limits, Verdict
from ...game.game import Game
from ...game.moves import Move
from ...game.position import Position
from ...search.verdicts import decide
from .display import Action, Button, Display

_GLANCE, _LONG_LOOK = 0.15, 20.0  # seconds for all the verdicts: at once, and when patient
_MOST_KNOWN = 5000

_known: dict[Position, Verdict] = {}  # so that stepping to and fro searches a hard one just once


class Standing:
    """It `marks` the game's moves by number, undone ones too, and judges the `choices` now."""

    def __init__(
        self, game: Game, choices: Iterable[Move], limits: Limits, is_patient: bool
    ) -> None:
        self._game, self._is_patient, position = game, is_patient, game.position
        seconds = _LONG_LOOK if is_patient else _GLANCE
        self._clock = Clock(Limits(time_limit=seconds, cancel=limits.cancel))
        self._verdict(position)  # first, as it matters most
        last, lost = where_lost(game.play(*game.undone).positions, self._verdict)
        self._last_winnable, self._first_lost = last, lost
        self.marks = dict.fromkeys(range(1, last + 1), Verdict.WINNABLE)
        self.marks |= {lost: Verdict.UNWINNABLE} if lost == last + 1 else {}
        self.choices = {
            move: self._verdict(position.play(move)) if len(game.moves) <= last else None
            for move in choices
        }
        self.wants_time = not is_patient and (
            lost > last + 1 or Verdict.UNKNOWN in self.choices.values()
        )

    def _verdict(self, position: Position) -> Verdict:
        if position not in _known and not self._clock.limit_reached():
            if len(_known) == _MOST_KNOWN:
                _known.clear()
            if (verdict := decide(position, limits=self._clock.limits_left())) != Verdict.UNKNOWN:
                _known[position] = verdict
        return _known.get(position, Verdict.UNKNOWN)

    def say(self, display: Display) -> None:
        now, last, lost = len(self._game.moves), self._last_winnable, self._first_lost
        subject, done = what_is_won(self._game.start.rules)
        can = f"{subject.capitalize()} can"
        if now <= last:
            display.say("", f"{can} {'still ' * bool(now)}be {done}.", Verdict.WINNABLE)
        elif now < lost:
            text = " The search reached its limit." * self._is_patient
            display.say(text, f"It is not known if {subject} can be {done}.", Verdict.UNKNOWN)
        elif lost == 0:
            display.say("", never_winnable(self._game), Verdict.UNWINNABLE)
        else:
            back = Button("Go back", Action("go", str(last)), "p") if last >= 0 else None
            text = f" Move {lost} lost it." * (lost == last + 1)
            display.say(text, f"{can} no longer be {done}.", Verdict.UNWINNABLE, back)
