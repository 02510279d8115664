"""The coach's screen: a turn, one move at a time, and then the cards that it asks for."""

import copy
import dataclasses
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ... import app
from ...analysis.coach import Coach, after_turn
from ...app.answers import within
from ...app.words import Board, Say, Track
from ...deals.parsing.json_text import Json, typed
from ...engine.limits import Limits
from ...game.cards import DECK, Card
from ...game.errors import KlondikeError, PositionError
from ...game.game import STOCK, Game, Sighting, filled_in, with_each_card
from ...game.moves import Moves, runs_of
from ...game.plays import moved_card
from ...game.position import Position, foundation_tops
from ...game.wording import narrated
from ...pictures.svg import FANNED
from .analysis import Analysis
from .display import Action, Button, Display, Picker, Screen, Spot, Tap, figures_of
from .table import PILES, Table

THINKING = "Thinking"

_HOW_TO_PICK = "Tap each card's rank, and then its suit. To mend a slip, tap the wrong card."
_IF_COVERED = "If a covered card cannot be seen, tap ?"
_TAKEN_BACK = "This is the turn before. If you have played past it, undo that."
_IF_GONE_BACK = " If you have already gone back, enter the same card again."
_SAME_STEP = "This is still the same step, so do not make it twice."
_OFFER_TO_UNDO = "If your game can undo, move nothing: there may still be a way."


class _Step(NamedTuple):
    """What is said, and the last moves before the board that is shown, which is after `done`."""

    says: list[Say]
    moves: Moves
    done: int


@dataclass
class _Saved:
    session: dict[str, Any]
    step: int
    picked: list[str | None]


class Coaching(Screen):
    """`picked` has the cards so far for the turn's question, and None for those still to come."""

    name = "coach"

    def __init__(self, coach: Coach) -> None:
        self._begin(coach)

    def _begin(self, coach: Coach) -> None:
        self.coach, self.step, self.steps = coach, 0, _steps_of(coach)
        self.picked: tuple[Card | None, ...] = (None,) * len(coach.turn.ask)
        game = after_turn(coach)
        self.asked: list[Sighting] = game.sightings if coach.turn.ask else []
        self._filled = Game(filled_in(game.start)).play(*game.moves)
        self._first = len(game.moves) - len(coach.turn.moves)

    def saved(self) -> Json:
        return vars(_Saved(self.coach.session, self.step, [it and str(it) for it in self.picked]))

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        saved = typed(_Saved, saved)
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
        """By a card, by a move, or else to the last question."""
        if self._is_asking and (done := [n for n, card in enumerate(self.picked) if card]):
            self._pick(done[-1], None)
        elif self.step:
            self.step -= 1
        else:
            told, has_undone = self._last_told, bool(self.coach.turn.undo)
            (coach := copy.copy(self.coach)).back()
            self._begin(coach)
            self.step = len(self.steps) - 1
            if told and len(told) == len(self.picked):
                self.picked = (*map(Card.from_text, told[:-1]), None)
            tap.display.say(_TAKEN_BACK + _IF_GONE_BACK * has_undone)

    @property
    def _last_told(self) -> list[str] | None:
        answers = (each["cards"] for each in reversed(self.coach.session["steps"]))
        return next((cards for cards in answers if cards is not None), None)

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
            (coach := copy.copy(self.coach)).tell(map(str, self.picked))
            self._begin(coach)

    def on_mend(self, tap: Tap) -> None:
        """A card that has only been picked is asked for again."""
        if (card := Card.from_text(tap.value)) in self.picked:
            self._pick(self.picked.index(card), None)
        else:
            tap.display.notes["wrong"] = card

    def on_keep(self, tap: Tap) -> None:
        tap.display.say(_SAME_STEP)

    def on_fix(self, tap: Tap) -> None:
        """The player keeps their place in the turn. If its moves change, those made stand."""
        typed_card, _, real_card = tap.value.partition(" ")
        wrong, real = Card.from_text(typed_card), Card.from_text(real_card)
        swap, old, step, picked = {wrong: real, real: wrong}, self.coach, self.step, self.picked
        moves = tuple(dataclasses.replace(m, card=swap.get(m.card, m.card)) for m in old.turn.moves)
        coach, done, news = _corrected(old, wrong, real), self.steps[step].done, _SAME_STEP
        if coach.turn == dataclasses.replace(old.turn, moves=moves):
            self._begin(coach)
            self.step = min(step, len(self.steps) - 1)
            self.picked = tuple(None if card == real else card for card in picked)
        else:
            position = with_each_card(old.position, lambda card: swap.get(card, card))
            if made := _legal_count(position, moves[:done]):
                (old := copy.copy(old)).played(old.turn.moves[:made])
                coach = _corrected(old, wrong, real)
            self._begin(coach)
            dropped = "move" if done - made == 1 else f"{done - made} moves"
            news = f"Leave out the last {dropped} that I showed, and go" if done > made else "Go"
            news += " on with this:"
        tap.display.say(f"That card is now the {real.symbol}. {news}")

    def on_undoing(self, tap: Tap) -> None:
        self._begin(Coach.from_session(self.coach.session, undo=True, limits=tap.limits))

    def on_again(self, tap: Tap) -> None:
        self._begin(Coach.from_session(self.coach.session, limits=tap.limits))

    def on_analyse(self, tap: Tap) -> Screen:
        if self.coach.start.unknown_cards:
            raise KlondikeError("the analysis board needs every card")
        return Analysis(after_turn(self.coach))

    def _free_cards(self) -> list[str]:
        return [str(card) for card in self.coach.start.unknown_cards if card not in self.picked]

    def show(self, tap: Tap) -> None:
        display, coach, (says, moves, done) = tap.display, self.coach, self.steps[self.step]
        positions, now = self._filled.positions, self._first + done
        asked = dict(zip(self.asked, self.picked, strict=True)) if self._is_asking else {}
        wanted = next((sighting for sighting, card in asked.items() if not card), None)
        picked = {sighting.stand_in: card for sighting, card in asked.items() if card}
        table = Table(positions[now], coach.start.unknown_cards, positions[0], picked)
        display.title = f"{coach.start.rules} {within(coach.max_moves)}".rstrip()
        display.figures, display.spots = figures_of(table.position), _spots(table)
        if wrong := display.notes.pop("wrong", None):
            table.draw(display, [wrong])
            return self._show_fix(display, wrong)
        lit = [moved_card(positions[now - 1], moves[-1])] if moves else []
        table.draw(display, [wanted.stand_in] if wanted else lit)
        display.arrow = table.arrow(positions[now - 1], moves[-1]) if moves else None
        for say in () if picked else says:  # once a card is picked, the move has been made
            if say.advice == "allow undo":
                display.say(
                    _OFFER_TO_UNDO, button=Button("It can", Action("undoing", busy=THINKING))
                )
            display.tell([say])
        if self.step and self.steps[self.step - 1].moves and not picked:  # in case it was skipped
            display.say(f"Before that: {self.steps[self.step - 1].says[0].lead}", look="faint")
        return self._show_question(display, wanted) if wanted else self._show_buttons(display)

    def _show_fix(self, display: Display, wrong: Card) -> None:
        display.say("If you choose a card that is already placed, the two change places.")
        cards = [str(card) for card in DECK if card != wrong and not self.coach.start.is_home(card)]
        prompt, fix = f"What should the {wrong.symbol} be?", Action("fix", f"{wrong} ", THINKING)
        display.picker = Picker(prompt, cards, fix)
        display.buttons = [[Button(f"Keep the {wrong.symbol}", Action("keep"), "Escape")]]

    def _show_question(self, display: Display, wanted: Sighting) -> None:
        is_first = not (self.coach.moves or self.coach.turn.moves)
        drawn = [each for each in self.asked if each.place == STOCK]
        prompt = f"Which card {'is face up' if is_first else 'turns over'} in {wanted.place}?"
        if wanted in drawn:
            place = "next" if drawn.index(wanted) else "at the bottom"
            prompt = f"Which drawn card is {place if wanted.is_covered else 'on top'}?"
        if wanted.is_covered or not display.paragraphs:
            display.say(_IF_COVERED if wanted.is_covered else _HOW_TO_PICK, look="faint")
        pick = Action("pick", busy=THINKING * (self.picked.count(None) == 1))
        display.picker = Picker(prompt, self._free_cards() + ["??"] * wanted.is_covered, pick)
        display.buttons = [[self._back(), Button("Next", None)]]

    def _show_buttons(self, display: Display) -> None:
        turn, is_last = self.coach.turn, self.step == len(self.steps) - 1
        onward = Button(
            "Next", None if is_last else Action("next"), "ArrowRight", "main" * (not is_last)
        )
        if turn.limit and not turn.outcome:
            onward = Button("Try again", Action("again", busy=THINKING))
        elif is_last and not self.coach.start.unknown_cards:
            onward = Button("Analyse", Action("analyse"))
        display.buttons = [[self._back(), onward]]
        display.figures += f" · Step {self.step + 1} of {len(self.steps)}" * (len(self.steps) > 1)

    def _back(self) -> Button:
        is_within_turn = self.step or any(self.picked)
        back = Action("back", busy="" if is_within_turn else THINKING)
        can_go = is_within_turn or self._last_told is not None
        return Button("Back", back if can_go else None, "ArrowLeft")


def _corrected(coach: Coach, wrong: Card, real: Card) -> Coach:
    try:
        (coach := copy.copy(coach)).correct(wrong, real)
    except PositionError as error:
        cause, *illegal_move = str(error).split(": ", 1)
        advice = "; go Back to the move that needed the wrong card, and mend it there"
        raise PositionError(cause + advice * bool(illegal_move)) from None
    return coach


def _legal_count(position: Position, moves: Moves) -> int:
    for count, move in enumerate(moves):
        if position.why_illegal(move):
            return count
        position = position.play(move)
    return len(moves)


def _steps_of(coach: Coach) -> list[_Step]:
    """What is said first, each card's move or run of draws, and what is said last."""
    steps, says, done = list[_Step](), list[Say](), 0
    for block in app.CoachQuestion(coach).answer().words:
        if isinstance(block, Board) and block.position != coach.position:
            says.pop()  # its label, as the board here stays as it is
        elif isinstance(block, Say) and (block.lead or block.text or block.advice):
            says.append(block)
        elif isinstance(block, Track):
            if coach.turn.undo or (says and block.moves):
                steps, says = [_Step(says, (), 0)], []
            position, kept = block.start, len(coach.moves) - coach.turn.undo
            for run in runs_of(block.moves):
                words, position = narrated(position, run), position.play(*run)
                words = f"{kept + done + 1}. {words}."  # as two draws would read alike
                steps.append(_Step([Say(words)], run, done := done + len(run)))
    return steps + [_Step(says, (), len(coach.turn.moves))] * bool(says or not steps)


def _spots(table: Table) -> list[Spot]:
    """Every pile, and over those each card that has been told, for mending."""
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
            if (told := table.known_as(card)).is_known or card in table.picked:
                name = told.symbol if told.is_known else "unseen card"
                spoken, box = f"Change the {name}", table.box_of(card, is_in_strip)
                spoken += " in the stock or waste" * is_in_strip
                spots.append(Spot(box, spoken, "", Action("mend", str(told))))
    return spots
