"""Setting up a game that is under way, pile by pile, for the coach to take over."""

import dataclasses
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Self

from ...analysis.coach import Coach, may_undo, without_undo
from ...app.coach import coach_for
from ...deals.parsing.json_text import Json, typed
from ...engine.limits import Limits
from ...game.cards import DECK, SUITS, UNKNOWN, Card
from ...game.errors import PositionError, RulesError, quoted
from ...game.game import Game
from ...game.position import Column, Position, sketch
from ...game.rules import COLUMNS, MOST_FACE_DOWN_IN_COLUMN, RULES, STOCK_SIZE, Rules, rules_from
from ...game.scoring import starting_score
from ...game.validation import check_progress
from ...game.wording import counted
from .coach import THINKING, Coaching
from .display import Action, Button, Picker, Screen, Spot, Tap
from .table import FOUNDATIONS, WASTE, Table

_ORDER = *"1234567", WASTE, FOUNDATIONS


@dataclass(frozen=True)
class Choices:
    """What the form for a new game has asked. The last two are for a game under way."""

    rules: dict[str, Any] = dataclasses.field(default_factory=dict)
    undo: bool | None = None  # if the player has said
    best_score: bool = False
    max_moves: int | None = None
    pass_number: int = 1
    score: int | None = None

    def __post_init__(self) -> None:
        for key in self.rules.keys() - RULES.keys():
            raise RulesError(f"{quoted(key)} is no rule")

    def coach(self, game: Game | None, limits: Limits) -> Coach:
        """A coach for a game, or else for a new deal under the form's rules."""
        aim: Any = {"undo": self.undo, "best_score": self.best_score, "max_moves": self.max_moves}
        if game:
            coach = coach_for(game, **aim, limits=limits)
        else:
            coach = Coach(Rules(**rules_from(self.rules)), **aim, limits=limits)
        return self._checked(coach)

    def resumed(self, session: Any, limits: Limits) -> Coach:
        """The coach of a saved session. If it was begun with undo, it may have to do without."""
        coach = Coach.from_session(session, limits=limits)
        return self._checked(without_undo(coach)) if self.undo is False else coach

    def _checked(self, coach: Coach) -> Coach:
        if may_undo(coach) and not self.undo:
            raise RulesError(
                "to play for points, or within some moves, your game must be able to undo"
            )
        return coach


@dataclass
class _Saved:
    choices: Choices
    pile: str
    unknown: list[int]
    cards: list[list[str]]


class SetUp(Screen):
    """Each pile has a count of `unknown` cards, and `cards` on those. All the rest are the stock.

    The cards of the foundations are their top ones.
    """

    name = "set-up"

    def __init__(self, choices: Choices, limits: Limits) -> None:
        self.choices, self.pile = choices, _ORDER[0]
        self._fresh = choices.coach(None, limits).start  # which refuses bad choices at once
        check_progress(self._fresh.rules, choices.pass_number, choices.score or 0)
        self.unknown = dict.fromkeys(_ORDER, 0)
        self.cards: dict[str, tuple[Card, ...]] = dict.fromkeys(_ORDER, ())

    def saved(self) -> Json:
        cards = [[*map(str, pile)] for pile in self.cards.values()]
        return dataclasses.asdict(_Saved(self.choices, self.pile, [*self.unknown.values()], cards))

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        saved = typed(_Saved, saved)
        screen = cls(saved.choices, limits)
        for screen.pile, unknown, cards in zip(_ORDER, saved.unknown, saved.cards, strict=False):
            screen._count(unknown)
            for card in cards:
                screen._add(card)
        screen._choose(saved.pile)
        return screen

    def _choose(self, pile: str) -> None:
        if pile not in _ORDER:
            raise PositionError("there is no such pile")
        self.pile = pile

    def _count(self, unknown: int) -> None:
        if unknown not in self._counts():
            raise PositionError("there are not that many cards left")
        self.unknown = self.unknown | {self.pile: unknown}

    def _add(self, name: str) -> None:
        if (card := Card.from_text(name)) not in self._fitting():
            raise PositionError(f"the {card.symbol} cannot go there")
        is_tops, cards = self.pile == FOUNDATIONS, self.cards[self.pile]
        kept = (each for each in cards if not (is_tops and each.suit == card.suit))
        self.cards = self.cards | {self.pile: (*kept, card)}

    def on_pile(self, tap: Tap) -> None:
        self._choose(tap.value)

    def on_count(self, tap: Tap) -> None:
        self._count(int(tap.value) if tap.value.isdecimal() and len(tap.value) < 3 else -1)

    def on_add(self, tap: Tap) -> None:
        self._add(tap.value)

    def on_remove(self, tap: Tap) -> None:
        self.cards = self.cards | {self.pile: self.cards[self.pile][:-1]}

    def on_start(self, tap: Tap) -> Screen:
        piles, rules = self._piles([UNKNOWN] * len(DECK)), self._fresh.rules
        score = self.choices.score
        score = starting_score(rules, sum(piles["foundations"])) if score is None else score
        if self._spare + len(piles["waste"]) > STOCK_SIZE:
            raise PositionError(
                f"{counted(self._spare + len(piles['waste']), 'card')} are left for the stock and "
                f"the waste, which hold at most {STOCK_SIZE}; count the face-down cards again"
            )
        start = Position(**piles, rules=rules, pass_number=self.choices.pass_number, score=score)
        tap.display.is_branch = True
        tap.display.say("Your browser's Back returns to the set-up.", look="faint")
        return Coaching(self.choices.coach(Game(start), tap.limits))

    @property
    def _heights(self) -> dict[str, int]:
        return dict.fromkeys(SUITS, 0) | {card.suit: card.rank for card in self.cards[FOUNDATIONS]}

    @property
    def _on_table(self) -> set[Card]:
        return {*chain(*(cards for pile, cards in self.cards.items() if pile != FOUNDATIONS))}

    @property
    def _unplaced(self) -> list[Card]:
        heights, on_table = self._heights, self._on_table
        return [card for card in DECK if card.rank > heights[card.suit] and card not in on_table]

    @property
    def _spare(self) -> int:
        return len(self._unplaced) - sum(self.unknown.values())

    def _counts(self) -> range:
        most = (
            MOST_FACE_DOWN_IN_COLUMN if self.pile.isdigit() else STOCK_SIZE * (self.pile == WASTE)
        )
        most -= len(self.cards[WASTE]) * (self.pile == WASTE)
        return range(min(most, self.unknown[self.pile] + self._spare) + 1)

    def _fitting(self) -> list[Card]:
        cards, heights, spare = self._unplaced, self._heights, self._spare
        if self.pile == FOUNDATIONS:
            on_table = self._on_table
            cards = [card for card in DECK if card.rank - heights[card.suit] <= spare]
            return [c for c in cards if not any(o.suit == c.suit and o <= c for o in on_table)]
        if self.pile == WASTE:
            spare = min(spare, STOCK_SIZE - self.unknown[WASTE] - len(self.cards[WASTE]))
        elif run := self.cards[self.pile]:
            cards = [card for card in cards if card.fits_on(run[-1], self._fresh.rules.build)]
        return cards if spare else []

    def _piles(self, stand_ins: list[Card]) -> dict[str, Any]:
        rest = iter(stand_ins)
        piles = [Column((*islice(rest, self.unknown[p]),), self.cards[p]) for p in _ORDER[:-1]]
        waste = (*chain(*piles[COLUMNS]),)
        stock = (*islice(rest, min(self._spare, STOCK_SIZE - len(waste))),)
        heights = (*self._heights.values(),)
        return {
            "columns": (*piles[:COLUMNS],),
            "stock": stock,
            "waste": waste,
            "foundations": heights,
        }

    def show(self, tap: Tap) -> None:
        display, pile, unplaced = tap.display, self.pile, self._unplaced
        position = sketch(self._fresh, **self._piles(unplaced))
        (table := Table(position, unplaced, position)).draw(display)
        display.screen, display.title = "coach", f"Setting up: {position.rules}"
        display.figures = f"{counted(self._spare, 'card')} left for the stock"
        for each in _ORDER:
            box, spoken, choose = (
                table.box_of_pile(each),
                table.describe(each),
                Action("pile", each),
            )
            display.spots.append(Spot(box, spoken, each, choose, look="chosen" * (each == pile)))

        unknown, counts = self.unknown[pile], self._counts()

        def count(label: str, number: int, spoken: str = "") -> Button:
            action = Action("count", str(number)) if number in counts else None
            return Button(label, action, look="current" * (number == unknown), spoken=spoken)

        if pile == FOUNDATIONS:
            display.say(" Then check that the stock has as many cards as yours.", "Foundations.")
            prompt = "Choose the top card of each."
        elif pile == WASTE:
            display.say(f" How many of its cards are out of sight? So far, {unknown}.", "Waste.")
            prompt = "Add those in sight, the top one last."
            fewer = count("One fewer", unknown - 1)
            display.buttons.append([fewer, count("One more", unknown + 1)])
        else:
            display.say(" How many of its cards are face down?", f"Column {pile}.")
            prompt = "Add its face-up cards, the highest first."
            numbers = range(MOST_FACE_DOWN_IN_COLUMN + 1)
            display.buttons.append([count(str(n), n, f"{n} face down") for n in numbers])
        display.picker = Picker(prompt, [*map(str, self._fitting())], Action("add"))
        remove = Button("Remove", Action("remove") if self.cards[pile] else None, "Backspace")
        onward = Button("Start", Action("start", busy=THINKING), look="main")
        if pile != FOUNDATIONS:
            following = Action("pile", _ORDER[_ORDER.index(pile) + 1])
            onward = Button("Next pile", following, "ArrowRight", "main")
        display.buttons.append([remove, onward])
