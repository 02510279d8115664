"""How far the player has got in the coach's turn."""

from ...analysis.coaching.coach import Coach, after_turn
from ...analysis.coaching.mid_turn import game_in_mid_turn
from ...game.cards import Card
from ...game.game import Game, TurnedCard
from ...game.moves import Move
from ...game.position import is_over
from .coach_steps import ShownStep, steps_of


class CoachState:
    """A `coach`, and the `step` of its turn that is on show.

    `picked` has the cards given so far for its question, with None for the rest. While the player
    shows what they played in place of a step, `own` has their draws so far.
    """

    def __init__(self, coach: Coach) -> None:
        self._begin(coach)

    def _begin(self, coach: Coach) -> None:
        self.steps = steps_of(coach)
        self.coach = coach
        self.step = 0
        self.picked: tuple[Card | None, ...] = (None,) * len(coach.turn.ask)
        self.own: tuple[Move, ...] | None = None
        self.asked: list[TurnedCard] = after_turn(coach).turned_cards if coach.turn.ask else []

    @property
    def shown(self) -> ShownStep:
        return self.steps[self.step]

    @property
    def is_last_step(self) -> bool:
        return self.step == len(self.steps) - 1

    @property
    def is_asking(self) -> bool:
        return bool(self.asked) and self.is_last_step and self.own is None

    @property
    def free_cards(self) -> list[Card]:
        """The cards that the question could be answered with."""
        return [card for card in self.coach.start.unknown_cards if card not in self.picked]

    @property
    def own_game(self) -> Game:
        """The game before the step that is on show, and then any draws of the player's own."""
        return game_in_mid_turn(self.coach, self.shown.before).play(*self.own or ())

    @property
    def may_stray(self) -> bool:
        """Whether the player could have made another move, in place of the step."""
        game = game_in_mid_turn(self.coach, self.shown.before)
        return not (game.turned_cards or is_over(game.position))
