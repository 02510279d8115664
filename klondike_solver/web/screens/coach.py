"""The coach's screen: a turn, one move at a time, and then the cards that it asks for."""

import copy
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ...analysis.coach import (
    Coach,
    ImpossibleFixError,
    after_turn,
    corrected_in_mid_turn,
    last_told,
)
from ...answers.blocks import Advice, Paragraph
from ...answers.coach import words_for_turn
from ...answers.questions import within
from ...deals.parsing.json_text import typed
from ...engine.limits import Limits
from ...game.cards import DECK, Card
from ...game.errors import KlondikeError, PositionError
from ...game.game import STOCK, Game, TurnedCard, filled_in
from ...game.moves import Moves, runs_of
from ...game.plays import moved_card
from ...game.position import foundation_tops
from ...game.wording import narrated
from ...pictures.svg import FANNED
from ...system.files import Json
from .analysis import Analysis
from .card_table import PILES, CardTable
from .display import Action, Button, Display, Picker, Screen, Spot, Tap, figures_of

THINKING = "Thinking"

_HOW_TO_PICK = "Tap each card's rank, and then its suit. To mend a slip, tap the wrong card."
_IF_COVERED = "If a covered card cannot be seen, tap ?"
_TAKEN_BACK = "This is the turn before. If you have played past it, undo that."
_IF_GONE_BACK = " If you have already gone back, enter the same card again."
_SAME_STEP = "This is still the same step, so do not make it twice."
_OFFER_TO_UNDO = "If your game can undo, move nothing: there may still be a way."


class _ShownStep(NamedTuple):
    """One press of Next. A turn is shown as several of these."""

    paragraphs: list[Paragraph]
    moves: Moves  # that lead to this step's board: one card's move, a run of draws, or none
    done: int  # how many of the turn's moves have been made on that board


@dataclass
class _SavedCoaching:
    session: dict[str, Any]
    step: int
    picked: list[str | None]


class Coaching(Screen):
    """The coach's screen.

    `picked` has the cards given so far for its question, with None for the rest.
    """

    name = "coach"

    def __init__(self, coach: Coach) -> None:
        self._begin(coach)

    def _begin(self, coach: Coach) -> None:
        self.steps = _steps_of(coach)
        self.coach = coach
        self.step = 0
        self.picked: tuple[Card | None, ...] = (None,) * len(coach.turn.ask)
        game = after_turn(coach)
        self.asked: list[TurnedCard] = game.turned_cards if coach.turn.ask else []
        self._filled = Game(filled_in(game.start)).play(*game.moves)
        self._first = len(game.moves) - len(coach.turn.moves)

    def saved(self) -> Json:
        return vars(
            _SavedCoaching(self.coach.session, self.step, [it and str(it) for it in self.picked])
        )

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        saved = typed(_SavedCoaching, saved)
        screen = cls(Coach.from_session(saved.session, limits=limits))
        screen.step = min(max(saved.step, 0), len(screen.steps) - 1)
        if len(saved.picked) == len(screen.picked) and None in saved.picked:
            screen.picked = tuple(it and Card.from_text(it) for it in saved.picked)
        return screen

    @property
    def _is_asking(self) -> bool:
        return bool(self.asked) and self.step == len(self.steps) - 1

    def on_next(self, tap: Tap) -> None:
        self.step = min(self.step + 1, len(self.steps) - 1)

    def on_back(self, tap: Tap) -> None:
        """Go back by one picked card, or else by one move, or else to the last question."""
        filled = [place for place, card in enumerate(self.picked) if card]
        if self._is_asking and filled:
            self._pick(filled[-1], None)
        elif self.step:
            self.step -= 1
        else:
            told = last_told(self.coach)
            tap.display.say(_TAKEN_BACK + _IF_GONE_BACK if self.coach.turn.undo else _TAKEN_BACK)
            coach = copy.copy(self.coach)
            coach.back()
            self._begin(coach)
            self.step = len(self.steps) - 1
            if told and len(told) == len(self.picked):
                self.picked = (*told[:-1], None)

    def _pick(self, place: int, card: Card | None) -> None:
        self.picked = (*self.picked[:place], card, *self.picked[place + 1 :])

    def on_pick(self, tap: Tap) -> None:
        card = Card.from_text(tap.value)
        if not self._is_asking:
            raise KlondikeError("the coach is not asking for a card")
        if card.is_known and str(card) not in self._free_cards():
            raise KlondikeError(f"the {card.symbol} is already placed")
        if not (card.is_known or self.asked[self.picked.index(None)].is_covered):
            raise KlondikeError("only a covered card may be left out")
        self._pick(self.picked.index(None), card)
        if None not in self.picked:
            coach = copy.copy(self.coach)
            coach.tell(map(str, self.picked))
            self._begin(coach)

    def on_mend(self, tap: Tap) -> None:
        """Ask what a card should have been.

        One that has only been picked is just asked for again.
        """
        if (card := Card.from_text(tap.value)) in self.picked:
            self._pick(self.picked.index(card), None)
        else:
            tap.card_to_mend = card

    def on_keep(self, tap: Tap) -> None:
        tap.display.say(_SAME_STEP)

    def on_fix(self, tap: Tap) -> None:
        """Put a card right.

        The player keeps their place in the turn, as far as that can be done.
        """
        typed_name, _, real_name = tap.value.partition(" ")
        wrong = Card.from_text(typed_name)
        real = Card.from_text(real_name)
        step = self.step
        picked = self.picked
        done = self.steps[step].done
        try:
            fixed = corrected_in_mid_turn(self.coach, wrong, real, done)
        except ImpossibleFixError as error:
            raise PositionError(
                f"the game so far could not have been played with the {error.card.symbol} there; "
                "go Back to the move that needed the wrong card, and mend it there"
            ) from None

        self._begin(fixed.coach)
        dropped = done - fixed.moves_kept
        if fixed.is_same_turn:
            self.step = min(step, len(self.steps) - 1)
            self.picked = tuple(None if card == real else card for card in picked)
            news = _SAME_STEP
        elif dropped:
            moves = "move" if dropped == 1 else f"{dropped} moves"
            news = f"Leave out the last {moves} that I showed, and go on with this:"
        else:
            news = "Go on with this:"
        tap.display.say(f"That card is now the {real.symbol}. {news}")

    def on_undoing(self, tap: Tap) -> None:
        """Carry on with a coach that may have the player undo."""
        self._begin(Coach.from_session(self.coach.session, undo=True, limits=tap.limits))

    def on_again(self, tap: Tap) -> None:
        """Work out the turn again, after a limit cut it short."""
        self._begin(Coach.from_session(self.coach.session, limits=tap.limits))

    def on_analyse(self, tap: Tap) -> Screen:
        if self.coach.start.unknown_cards:
            raise KlondikeError("the analysis board needs every card")
        return Analysis(after_turn(self.coach))

    def _free_cards(self) -> list[str]:
        return [str(card) for card in self.coach.start.unknown_cards if card not in self.picked]

    def show(self, tap: Tap) -> None:
        display = tap.display
        coach = self.coach
        step = self.steps[self.step]
        positions = self._filled.positions
        now = self._first + step.done
        asked = dict(zip(self.asked, self.picked, strict=True)) if self._is_asking else {}
        wanted = next((turned for turned, card in asked.items() if not card), None)
        picked = {turned.stand_in: card for turned, card in asked.items() if card}

        table = CardTable(positions[now], coach.start.unknown_cards, positions[0], picked)
        display.title = within(str(coach.start.rules), coach.max_moves)
        display.figures = figures_of(table.position)
        display.spots = _spots(table)
        if tap.card_to_mend:
            table.draw(display, [tap.card_to_mend])
            self._show_fix(display, tap.card_to_mend)
            return

        lit = []
        if step.moves:
            lit = [moved_card(positions[now - 1], step.moves[-1])]
            display.arrow = table.arrow_for_last(positions[now - 1], step.moves[-1])
        table.draw(display, [wanted.stand_in] if wanted else lit)
        if not picked:  # once a card has been picked, the move has been made
            self._show_step(display)
        if wanted:
            self._show_question(display, wanted)
        else:
            self._show_buttons(display)

    def _show_step(self, display: Display) -> None:
        """Say what to do now, and recall the move before in case it was skipped."""
        for paragraph in self.steps[self.step].paragraphs:
            if paragraph.advice is Advice.ALLOW_UNDO:
                display.say(
                    _OFFER_TO_UNDO, button=Button("It can", Action("undoing", busy=THINKING))
                )
            display.tell([paragraph])
        if self.step and self.steps[self.step - 1].moves:
            display.say(
                f"Before that: {self.steps[self.step - 1].paragraphs[0].lead}", look="faint"
            )

    def _show_fix(self, display: Display, wrong: Card) -> None:
        display.say("If you choose a card that is already placed, the two change places.")
        cards = [str(card) for card in DECK if card != wrong and not self.coach.start.is_home(card)]
        prompt = f"What should the {wrong.symbol} be?"
        fix = Action("fix", f"{wrong} ", THINKING)
        display.picker = Picker(prompt, cards, fix)
        display.buttons = [[Button(f"Keep the {wrong.symbol}", Action("keep"), "Escape")]]

    def _show_question(self, display: Display, wanted: TurnedCard) -> None:
        is_first = not (self.coach.moves or self.coach.turn.moves)
        drawn = [each for each in self.asked if each.place == STOCK]
        prompt = f"Which card {'is face up' if is_first else 'turns over'} in {wanted.place}?"
        if wanted in drawn:
            place = "next" if drawn.index(wanted) else "at the bottom"
            prompt = f"Which drawn card is {place if wanted.is_covered else 'on top'}?"
        if wanted.is_covered or not display.paragraphs:
            display.say(_IF_COVERED if wanted.is_covered else _HOW_TO_PICK, look="faint")
        is_last_card = self.picked.count(None) == 1
        cards = [*self._free_cards(), "??"] if wanted.is_covered else self._free_cards()
        display.picker = Picker(
            prompt, cards, Action("pick", busy=THINKING if is_last_card else "")
        )
        display.buttons = [[self._back(), Button("Next", None)]]

    def _show_buttons(self, display: Display) -> None:
        turn = self.coach.turn
        if turn.limit and not turn.outcome:
            onward = Button("Try again", Action("again", busy=THINKING))
        elif self.step < len(self.steps) - 1:
            onward = Button("Next", Action("next"), "ArrowRight", "main")
        elif not self.coach.start.unknown_cards:
            onward = Button("Analyse", Action("analyse"))
        else:
            onward = Button("Next", None, "ArrowRight")
        display.buttons = [[self._back(), onward]]
        if len(self.steps) > 1:
            display.figures += f" · Step {self.step + 1} of {len(self.steps)}"

    def _back(self) -> Button:
        is_within_turn = self.step or any(self.picked)
        back = Action("back", busy="" if is_within_turn else THINKING)
        can_go = is_within_turn or last_told(self.coach) is not None
        return Button("Back", back if can_go else None, "ArrowLeft")


def _steps_of(coach: Coach) -> list[_ShownStep]:
    """The turn in steps: what is said first, each card's move or run of draws, and the ending."""
    words = words_for_turn(coach)
    steps = []
    first = [words.undoing, *words.before] if words.undoing else words.before
    last = words.after
    if words.undoing or (first and words.moves):
        steps.append(_ShownStep(first, (), 0))
    else:
        last = first + last

    position = coach.position
    moves_before = len(coach.moves) - coach.turn.undo
    done = 0
    for run in runs_of(words.moves):
        number = moves_before + done + 1  # without it, two draws would read alike
        sentence = f"{number}. {narrated(position, run)}."
        position = position.play(*run)
        done += len(run)
        steps.append(_ShownStep([Paragraph(sentence)], run, done))
    if last or not steps:
        steps.append(_ShownStep(last, (), len(coach.turn.moves)))
    return steps


def _spots(table: CardTable) -> list[Spot]:
    """What can be tapped: every pile, and over those each card that has been told, for mending."""
    position = table.position
    spots = [Spot(table.box_of_pile(pile), table.describe(pile), pile) for pile in PILES]
    columns = [card for down, up in position.columns for card in down + up]
    on_table = [
        *columns,
        *position.waste[-min(position.rules.draw, FANNED) :],
        *foundation_tops(position),
    ]
    for is_in_strip, cards in (False, on_table), (True, position.waste + position.stock):
        for card in cards:
            told = table.known_as(card)
            if told.is_known or card in table.picked:
                name = told.symbol if told.is_known else "unseen card"
                spoken = f"Change the {name}"
                box = table.box_of(card, is_in_strip)
                if is_in_strip:
                    spoken += " in the stock or waste"
                spots.append(Spot(box, spoken, "", Action("mend", str(told))))
    return spots
