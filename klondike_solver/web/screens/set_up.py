"""Setting up a game that is under way, pile by pile, for the coach to take over."""

import dataclasses
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Self

from ...analysis.coach import Coach, aim_of, coach_for, new_coach, without_undo
from ...analysis.coach_turns import Aim
from ...deals.parsing.json_text import typed
from ...engine.limits import Limits
from ...game.cards import DECK, SUITS, UNKNOWN, Card
from ...game.errors import PositionError, RulesError, quoted
from ...game.game import Game
from ...game.position import Column, Position, sketch
from ...game.rules import COLUMNS, MOST_FACE_DOWN_IN_COLUMN, RULES, STOCK_SIZE, Rules, rules_from
from ...game.scoring import starting_score
from ...game.validation import check_progress
from ...game.wording import counted
from ...system.files import Json
from .card_table import FOUNDATIONS, WASTE, CardTable
from .coach import THINKING, Coaching
from .display import Action, Button, Picker, Screen, Spot, Tap

_ORDER = *"1234567", WASTE, FOUNDATIONS


@dataclass(frozen=True)
class Form:
    """What the player has chosen on the form for a new game.

    The last two are for a game under way.
    """

    rules: dict[str, Any] = dataclasses.field(default_factory=dict)
    undo: bool | None = None  # if the player has said
    best_score: bool = False
    max_moves: int | None = None
    pass_number: int = 1
    score: int | None = None

    def __post_init__(self) -> None:
        for key in self.rules.keys() - RULES.keys():
            raise RulesError(f"{quoted(key)} is no rule")

    @property
    def _aim(self) -> Aim:
        return Aim(bool(self.undo), self.best_score, self.max_moves)

    def coach(self, game: Game | None, limits: Limits) -> Coach:
        """A coach for a game, or else for a new deal under the form's rules."""
        if game:
            return self._checked(coach_for(game, self._aim, limits))
        return self._checked(new_coach(Rules(**rules_from(self.rules)), self._aim, limits))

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


@dataclass
class _SavedSetUp:
    choices: Form
    pile: str
    unknown: list[int]
    cards: list[list[str]]


class SetUp(Screen):
    """The screen for entering a game that is under way.

    Each pile has a count of `unknown` cards, and the known `cards` that lie on those. For the
    foundations, the cards are just the top ones. Every card that is left over is in the stock.
    """

    name = "set-up"

    def __init__(self, choices: Form, limits: Limits) -> None:
        self.choices = choices
        self.pile = _ORDER[0]
        self._fresh = choices.coach(None, limits).start  # which refuses bad choices at once
        check_progress(self._fresh.rules, choices.pass_number, choices.score or 0)
        self.unknown = dict.fromkeys(_ORDER, 0)
        self.cards: dict[str, tuple[Card, ...]] = dict.fromkeys(_ORDER, ())

    def saved(self) -> Json:
        cards = [[*map(str, pile)] for pile in self.cards.values()]
        return dataclasses.asdict(
            _SavedSetUp(self.choices, self.pile, [*self.unknown.values()], cards)
        )

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        saved = typed(_SavedSetUp, saved)
        screen = cls(saved.choices, limits)
        for pile, unknown, cards in zip(_ORDER, saved.unknown, saved.cards, strict=False):
            screen._choose(pile)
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
        is_tops = self.pile == FOUNDATIONS
        cards = self.cards[self.pile]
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
        piles = self._sketch([UNKNOWN] * len(DECK))
        if self._spare + len(piles.waste) > STOCK_SIZE:
            raise PositionError(
                f"{counted(self._spare + len(piles.waste), 'card')} are left for the stock and "
                f"the waste, which hold at most {STOCK_SIZE}; count the face-down cards again"
            )
        score = self.choices.score
        if score is None:
            score = starting_score(piles.rules, sum(piles.foundations))
        start = dataclasses.replace(piles, pass_number=self.choices.pass_number, score=score)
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
        heights = self._heights
        on_table = self._on_table
        return [card for card in DECK if card.rank > heights[card.suit] and card not in on_table]

    @property
    def _spare(self) -> int:
        """How many cards are in no pile yet, and so are left for the stock."""
        return len(self._unplaced) - sum(self.unknown.values())

    def _counts(self) -> range:
        """The numbers of unknown cards that the chosen pile could have."""
        if self.pile == FOUNDATIONS:
            most = 0
        elif self.pile == WASTE:
            most = STOCK_SIZE - len(self.cards[WASTE])
        else:
            most = MOST_FACE_DOWN_IN_COLUMN
        return range(min(most, self.unknown[self.pile] + self._spare) + 1)

    def _fitting(self) -> list[Card]:
        """The cards that could be added to the chosen pile."""
        cards = self._unplaced
        heights = self._heights
        spare = self._spare
        if self.pile == FOUNDATIONS:
            on_table = self._on_table
            cards = [card for card in DECK if card.rank - heights[card.suit] <= spare]
            return [c for c in cards if not any(o.suit == c.suit and o <= c for o in on_table)]
        if self.pile == WASTE:
            spare = min(spare, STOCK_SIZE - self.unknown[WASTE] - len(self.cards[WASTE]))
        elif run := self.cards[self.pile]:
            cards = [card for card in cards if card.fits_on(run[-1], self._fresh.rules.build)]
        return cards if spare else []

    def _sketch(self, stand_ins: list[Card]) -> Position:
        """The piles so far, with `stand_ins` for the unknown cards.

        They may be no legal position.
        """
        rest = iter(stand_ins)

        def unknown_in(pile: str) -> tuple[Card, ...]:
            return tuple(islice(rest, self.unknown[pile]))

        columns = tuple(Column(unknown_in(pile), self.cards[pile]) for pile in _ORDER[:COLUMNS])
        waste = unknown_in(WASTE) + self.cards[WASTE]
        stock = tuple(islice(rest, min(self._spare, STOCK_SIZE - len(waste))))
        return sketch(self._fresh, columns, stock, waste, tuple(self._heights.values()))

    def show(self, tap: Tap) -> None:
        display = tap.display
        pile = self.pile
        unplaced = self._unplaced
        position = self._sketch(unplaced)
        table = CardTable(position, unplaced, position)
        table.draw(display)
        display.screen = "coach"
        display.title = f"Setting up: {position.rules}"
        display.figures = f"{counted(self._spare, 'card')} left for the stock"
        for each in _ORDER:
            box = table.box_of_pile(each)
            spoken = table.describe(each)
            choose = Action("pile", each)
            display.spots.append(
                Spot(box, spoken, each, choose, look="chosen" if each == pile else "")
            )

        unknown = self.unknown[pile]
        counts = self._counts()

        def count(label: str, number: int, spoken: str = "") -> Button:
            action = Action("count", str(number)) if number in counts else None
            return Button(label, action, look="current" if number == unknown else "", spoken=spoken)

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
