"""What the player has chosen on the form, and the coach that it asks for."""

import dataclasses
import re
from dataclasses import dataclass
from typing import Any

from ...analysis.coaching.coach import Coach, aim_of
from ...analysis.coaching.starting import coach_for, new_coach, without_undo
from ...deals.parsing.lines import normalized
from ...deals.sessions import Aim
from ...engine.limits import Limits
from ...game.errors import RulesError, quoted
from ...game.game import Game
from ...game.rules import RULES, Rules, Scoring, rules_from

# As apps write a score: 1,250, -$12, $-12, or ($12) for a debt.
_AMOUNT = r"(?P<amount>[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})"
_SCORE = re.compile(rf"(?:[-+]?\$?|\$[-+]){_AMOUNT}(?:\$|points|pts)?")
_DEBT = re.compile(r"\((\$?[0-9,]+)\)")


@dataclass(frozen=True)
class Form:
    """What the player has chosen on the form for a new game.

    `pass_number` and `score` are for a game under way.
    """

    rules: dict[str, Any] = dataclasses.field(default_factory=dict)
    undo: bool | None = None  # if the player has said
    best_score: bool = False
    max_moves: int | None = None
    auto_home: bool = False
    pass_number: int = 1
    score: int | str | None = None  # as it was typed

    def __post_init__(self) -> None:
        for key in self.rules.keys() - RULES.keys():
            raise RulesError(f"{quoted(key)} is no rule")

    @property
    def aim(self) -> Aim:
        return Aim(bool(self.undo), self.best_score, self.max_moves, self.auto_home)

    def score_under(self, rules: Rules) -> int | None:
        """The score as a number, or None if none was given."""
        if self.score is None:
            return None
        text = "".join(normalized(str(self.score)).lower().replace("\N{MINUS SIGN}", "-").split())
        if debt := _DEBT.fullmatch(text):
            text = f"-{debt[1]}"
        if not (match := _SCORE.fullmatch(text)):
            raise RulesError(f"the score must be like 120 or -$12, not {quoted(str(self.score))}")
        if rules.scoring is Scoring.STANDARD and ("$" in text or "-" in text):
            raise RulesError(
                "a standard score is in points, and never below 0; for dollars, choose Vegas"
            )
        amount = int(match["amount"].replace(",", ""))
        return -amount if "-" in text else amount

    def coach(self, game: Game | None, limits: Limits) -> Coach:
        """A coach for a game, or else for a new deal under the form's rules."""
        if game:
            return self._checked(coach_for(game, self.aim, limits))
        return self._checked(new_coach(Rules(**rules_from(self.rules)), self.aim, limits))

    def resumed(self, session: Any, limits: Limits) -> Coach:
        """The coach of a saved session. If it was begun with undo, it may have to do without."""
        coach = Coach.from_session(session, limits=limits)
        return self._checked(without_undo(coach)) if self.undo is False else coach

    def _checked(self, coach: Coach) -> Coach:
        """Refuse a coach whose aim needs undo, unless the form allows that."""
        if aim_of(coach).may_undo and not self.undo:
            raise RulesError(
                "to play for points, or within some moves, your game must be able to undo"
            )
        return coach
