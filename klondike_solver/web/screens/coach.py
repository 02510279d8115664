"""The coach's screen: a turn, one move at a time, and then the cards that it asks for."""

import copy
from dataclasses import dataclass
from typing import Any, Self

from ...analysis.coaching.coach import Coach, after_turn, report_moves, session_of
from ...analysis.coaching.mid_turn import corrected_in_mid_turn, recounted_in_mid_turn
from ...analysis.coaching.slips import ImpossibleFixError, OtherCardsHomeError
from ...analysis.coaching.starting import without_auto_home
from ...deals.parsing.json_text import typed
from ...engine.limits import Limits, Verdict
from ...game.cards import Card
from ...game.errors import KlondikeError, MoveError, PositionError
from ...game.moves import Move
from ...game.plays import turn_of_stock
from ...game.wording import as_sentence
from ...system.files import Json
from .analysis import Analysis
from .coach_display import CoachDisplay
from .coach_review import CoachReview
from .coach_state import CoachState
from .display import Screen, Tap, first_cards_of
from .move_controls import number_asked_for

_TAKEN_BACK = "This is the turn before. If you have played past it, undo that."
_IF_GONE_BACK = " If you have already gone back, enter the same card again."
_SAME_STEP = "This is still the same step, so do not make it twice."


@dataclass
class _SavedCoaching:
    session: dict[str, Any]
    step: int  # 0 is the turn's first. Any word on the player's own move comes before that, at -1.
    picked: list[str | None]
    own: list[str] | None = None
    review: int | None = None  # the number of the move that a review has on show


class Coaching(CoachState, Screen):
    """The coach's screen. `coach_display.py` shows it, unless the game is under `review`."""

    name = "coach"
    review: CoachReview | None = None

    @property
    def _first_step(self) -> int:
        """The place in `steps` of the turn's own first step."""
        return 1 if self.steps[0].done is None else 0

    def saved(self) -> Json:
        picked = [card and str(card) for card in self.picked]
        saved = _SavedCoaching(self.coach.session, self.step - self._first_step, picked)
        if self.own is not None:
            saved.own = [*map(str, self.own)]
        if self.review:
            saved.review = self.review.move
        return {key: value for key, value in vars(saved).items() if value is not None}

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        saved = typed(_SavedCoaching, saved)
        screen = cls(Coach.from_session(saved.session, limits=limits))
        screen.step = min(max(saved.step + screen._first_step, 0), len(screen.steps) - 1)
        if len(saved.picked) == len(screen.picked) and None in saved.picked:
            screen.picked = tuple(it and Card.from_text(it) for it in saved.picked)
        if saved.own is not None and screen.may_stray:
            screen.own = tuple(map(Move.from_text, saved.own))
            if screen.own_game.turned_cards:
                raise MoveError("the player's own moves turn a card that has not been given")
        if saved.review is not None:
            screen.review = CoachReview.of(screen.coach).at(saved.review)
        return screen

    def show(self, tap: Tap) -> None:
        tap.display.first_cards = first_cards_of(self.coach.start)
        if self.review:
            self.review.show(tap)
        else:
            CoachDisplay(self, tap).fill()

    # Stepping through the turn

    def on_next(self, tap: Tap) -> None:
        if self.own:
            self._report(self.own)
        elif self.own is None:
            self.step = min(self.step + 1, len(self.steps) - 1)

    def on_back(self, tap: Tap) -> None:
        """Go back by one draw of the player's, one picked card, one step, or else one turn."""
        filled = [place for place, card in enumerate(self.picked) if card]
        if self.own is not None:
            self.own = self.own[:-1] if self.own else None
        elif self.is_asking and filled:
            self._pick(filled[-1], None)
        elif self.step:
            self.step -= 1
        else:
            self._to_turn_before(tap)

    def _to_turn_before(self, tap: Tap) -> None:
        """Go to the last question or, after the player's own move, to the step that it replaced."""
        coach = copy.copy(self.coach)
        coach.back()
        last = session_of(self.coach).played_steps[-1]
        tap.display.say(_TAKEN_BACK + _IF_GONE_BACK if self.coach.turn.undo else _TAKEN_BACK)
        self._begin(coach)
        self.step = len(self.steps) - 1
        if last.taken_back:
            self.step = 0
        elif last.cards and len(last.cards) == len(self.picked):
            self.picked = (*last.cards[:-1], None)
        elif last.own and not last.followed:
            self.step = self._first_step
        elif last.own:
            ahead = (at for at, it in enumerate(self.steps) if (it.done or 0) > last.followed)
            self.step = next(ahead, self.step)

    def on_undoing(self, tap: Tap) -> None:
        """Carry on with a coach that may have the player undo."""
        self._begin(Coach.from_session(self.coach.session, undo=True, limits=tap.limits))

    def on_stop_auto_home(self, tap: Tap) -> None:
        self._begin(without_auto_home(self.coach))

    def on_again(self, tap: Tap) -> None:
        """Work out the turn again, after a limit cut it short."""
        self._begin(Coach.from_session(self.coach.session, limits=tap.limits))

    def on_analyse(self, tap: Tap) -> Screen:
        if self.coach.start.unknown_cards:
            raise KlondikeError("trying other lines needs every card")
        if not session_of(self.coach).has_score:
            tap.display.say("The score here counts from the position that you entered.")
        return Analysis(after_turn(self.coach).spelled_out(), looks=True)

    # The review at the end

    def on_review(self, tap: Tap) -> None:
        self.review = self.review or CoachReview.of(self.coach)
        self.review.judge(tap)

    def on_go(self, tap: Tap) -> None:
        if self.review:
            self.review = self.review.at(number_asked_for(tap.value, self.review.move))

    on_revisit = on_go  # as the coach's review never leaves the game's own line

    def on_try(self, tap: Tap) -> None:
        """Show the better moves of the mark that is on show, as if they had been made."""
        tap.tries_better = True

    def on_close(self, tap: Tap) -> None:
        self.review = None

    # The player's own moves

    def on_stray(self, tap: Tap) -> None:
        if not self.may_stray:
            raise MoveError("first give the cards that have turned")
        self.own = ()
        self.picked = (None,) * len(self.picked)

    def on_play(self, tap: Tap) -> None:
        self._play(Move.from_text(tap.value), tap)

    def on_turn(self, tap: Tap) -> None:
        self._play(turn_of_stock(self.own_game.position), tap)

    def _play(self, move: Move, tap: Tap) -> None:
        """Take a move of the player's. More may follow a draw that shows nothing new."""
        if self.own is None:
            return  # a quick tap on a board that has since changed
        game = self.own_game
        if reason := game.position.why_illegal(move):
            tap.display.say(as_sentence(reason), look=Verdict.UNKNOWN)
        elif move.moves_a_card or game.play(move).turned_cards:
            self._report((*self.own, move))
        else:
            self.own = (*self.own, move)

    def _report(self, moves: tuple[Move, ...]) -> None:
        coach = copy.copy(self.coach)
        report_moves(coach, moves, self.shown.before)
        self._begin(coach)

    def on_take_back(self, tap: Tap) -> None:
        coach = copy.copy(self.coach)
        coach.take_back()
        self._begin(coach)

    # Cards, and slips

    def _pick(self, place: int, card: Card | None) -> None:
        self.picked = (*self.picked[:place], card, *self.picked[place + 1 :])

    def on_pick(self, tap: Tap) -> None:
        card = Card.from_text(tap.value)
        if not self.is_asking:
            raise KlondikeError("the coach is not asking for a card")
        if card.is_known and card not in self.free_cards:
            tap.placed_card = card
            return
        if not (card.is_known or self.asked[self.picked.index(None)].is_covered):
            tap.display.say("Only a covered card may be left out.", look=Verdict.UNKNOWN)
            return
        self._pick(self.picked.index(None), card)
        if None not in self.picked:
            coach = copy.copy(self.coach)
            coach.tell(map(str, self.picked))
            self._begin(coach)

    def on_list(self, tap: Tap) -> None:
        """Ask which card of a pile is wrong or, for the stock, how many cards it has."""
        tap.pile_to_mend = tap.value

    def on_mend(self, tap: Tap) -> None:
        """Ask what a card should have been.

        One that has only been picked is just asked for again.
        """
        if (card := Card.from_text(tap.value)) in self.picked:
            self._pick(self.picked.index(card), None)
        elif card in self.coach.start.unknown_cards or not card.is_known:
            raise PositionError("that card has not been given")
        else:
            tap.card_to_mend = card

    def on_keep(self, tap: Tap) -> None:
        if self.shown.played and not any(self.picked):
            tap.display.say(_SAME_STEP)

    def on_fix(self, tap: Tap) -> None:
        """Put a card right.

        The player keeps their place in the turn, as far as that can be done.
        """
        typed_name, _, real_name = tap.value.partition(" ")
        wrong = Card.from_text(typed_name)
        real = Card.from_text(real_name)
        step = self.step - self._first_step
        picked = self.picked
        done = self.shown.done or 0
        try:
            fixed = corrected_in_mid_turn(self.coach, wrong, real, done)
        except OtherCardsHomeError as error:
            raise PositionError(
                f"{error.cause}; go Back to its question, and give it there"
            ) from None
        except ImpossibleFixError as error:
            raise PositionError(
                f"the game so far could not have been played with the {error.card.symbol} there; "
                "go Back to the move that needed the wrong card, and mend it there"
            ) from None

        self._begin(fixed.coach)
        dropped = done - fixed.moves_kept
        if fixed.is_same_turn:
            self.step = min(max(step + self._first_step, 0), len(self.steps) - 1)
            self.picked = tuple(None if card == real else card for card in picked)
            news = _SAME_STEP if self.shown.played and not any(self.picked) else ""
        elif dropped:
            moves = "move" if dropped == 1 else f"{dropped} moves"
            news = f"Leave out the last {moves} that I showed, and go on with this:"
        else:
            news = "Go on with this:"
        tap.display.say(f"That card is now the {real.symbol}. {news}".rstrip())

    def on_recount(self, tap: Tap) -> None:
        """Take the number of cards that the stock had before the step that is on show."""
        if not (tap.value.isdecimal() and len(tap.value) < 3):
            raise PositionError("a number of cards is needed")
        self._begin(recounted_in_mid_turn(self.coach, int(tap.value), self.shown.before))
        tap.display.say("The stock is put right. If you have made this move, do not make it twice.")
