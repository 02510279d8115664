"""Setting up a game that is under way, pile by pile, for the coach to take over."""

import dataclasses
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Self

from ...analysis.coaching.coach import session_of, with_session
from ...deals.parsing.json_text import typed
from ...engine.limits import Limits, Verdict
from ...game.cards import DECK, SUITS, UNKNOWN, Card
from ...game.errors import PositionError, RulesError
from ...game.game import STOCK, Game
from ...game.position import Column, Position, deck_of, sketch
from ...game.rules import COLUMNS, MOST_FACE_DOWN_IN_COLUMN, STOCK_SIZE
from ...game.scoring import starting_score
from ...game.validation import BUILDING, check_progress
from ...game.wording import as_sentence, counted
from ...system.files import Json
from .card_table import FOUNDATIONS, WASTE, CardTable
from .coach import Coaching
from .display import (
    ASIDE,
    THINKING,
    Action,
    Button,
    Display,
    Picker,
    Screen,
    Spot,
    Tap,
    first_cards_of,
)
from .form import Form
from .mending import point_out, rows_of_numbers

_COLUMNS = tuple(str(number) for number in range(1, COLUMNS + 1))
_SAVED = *_COLUMNS, WASTE, FOUNDATIONS  # the piles that an address lists
_ORDER = *_COLUMNS, FOUNDATIONS, STOCK, WASTE  # in which they are asked about


@dataclass
class _SavedSetUp:
    choices: Form
    pile: str
    unknown: list[int]
    cards: list[list[str]]
    stock: int | None = None


class SetUp(Screen):
    """The screen for entering a game that is under way.

    Each pile has a count of `unknown` cards, and the known `cards` that lie on those. For the
    foundations, the cards are just the top ones. The cards that are left over are in the stock or,
    once that has been counted as `stock`, out of sight in the waste.
    """

    name = "set-up"

    def __init__(self, choices: Form, limits: Limits) -> None:
        self.choices = choices
        self.pile = _ORDER[0]
        self._fresh = choices.coach(None, limits).start  # which refuses bad choices at once
        self._score = choices.score_under(self._fresh.rules)
        check_progress(self._fresh.rules, choices.pass_number, self._score or 0)
        self.stock: int | None = None
        self.unknown = dict.fromkeys(_SAVED, 0)
        self.cards: dict[str, tuple[Card, ...]] = dict.fromkeys(_SAVED, ())

    @classmethod
    def for_new_form(cls, choices: Form, limits: Limits) -> Self:
        """The screen for a form that has just been filled in, and so can still be put right."""
        screen = cls(choices, limits)
        aim = choices.aim._replace(max_moves=None)
        if screen._score is None and aim.counts_every_move(screen._fresh.rules):
            raise RulesError("to play for points in a game under way, give its score")
        return screen

    def saved(self) -> Json:
        cards = [[*map(str, pile)] for pile in self.cards.values()]
        return dataclasses.asdict(
            _SavedSetUp(self.choices, self.pile, [*self.unknown.values()], cards, self.stock)
        )

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        saved = typed(_SavedSetUp, saved)
        screen = cls(saved.choices, limits)
        for pile, unknown, cards in zip(_SAVED, saved.unknown, saved.cards, strict=False):
            screen._choose(pile)
            screen._count(unknown)
            for card in cards:
                screen._add(card)
        if saved.stock is not None and not 0 <= saved.stock <= STOCK_SIZE:
            raise PositionError(f"a stock has from 0 to {STOCK_SIZE} cards")
        screen.stock = saved.stock
        screen._choose(saved.pile)
        return screen

    def _choose(self, pile: str) -> None:
        if pile not in _ORDER:
            raise PositionError("there is no such pile")
        self.pile = pile

    def _count(self, unknown: int) -> None:
        if unknown not in self._counts():
            raise PositionError("there are not that many cards left")
        if self.pile == STOCK:
            self.stock = unknown
            self.unknown = self.unknown | {WASTE: 0}
        else:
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
        if (card := Card.from_text(tap.value)) in self._fitting():
            self._add(tap.value)
        elif placed := self._in_the_way_of(card):
            tap.placed_card = placed
        else:
            tap.display.say(as_sentence(self._why_no_fit(card)), look=Verdict.UNKNOWN)

    def _in_the_way_of(self, card: Card) -> Card | None:
        """The card itself if it has been placed or, for a foundation, a lower one that has."""
        if card.is_known and card not in self._unplaced:
            return card
        lower = (it for it in sorted(self._on_table) if it.suit == card.suit and it < card)
        return next(lower, None) if self.pile == FOUNDATIONS else None

    def _why_no_fit(self, card: Card) -> str:
        build = self._fresh.rules.build
        if not card.is_known:
            return "add only the cards that you can see"
        run = self.cards[self.pile] if self.pile in _COLUMNS else ()
        if run and not card.fits_on(run[-1], build):
            return (
                f"the {card.symbol} does not go on the {run[-1].symbol}: "
                f"columns build down {BUILDING[build]}"
            )
        return f"there is no room for the {card.symbol}: check the other piles' counts"

    def on_remove(self, tap: Tap) -> None:
        if self.pile != STOCK:
            self.cards = self.cards | {self.pile: self.cards[self.pile][:-1]}

    def on_mend(self, tap: Tap) -> None:
        """Take a card out of its pile, with any that lie on it, and go to that pile."""
        card = Card.from_text(tap.value)
        for pile, cards in self.cards.items():
            if pile == FOUNDATIONS and card.is_known and card.rank <= self._heights[card.suit]:
                kept = tuple(each for each in cards if each.suit != card.suit)
            elif card in cards:
                kept = cards[: cards.index(card)]
            else:
                continue
            self.cards = self.cards | {pile: kept}
            self.pile = pile
            tap.display.say(f"The {card.symbol} is taken out. Put this pile right, and then go on.")
            return

    def on_start(self, tap: Tap) -> Screen:
        piles = self._sketch([UNKNOWN] * len(DECK))
        self._check_counts(piles)
        score = self._score
        if score is None:
            score = starting_score(piles.rules, sum(piles.foundations))
        start = dataclasses.replace(piles, pass_number=self.choices.pass_number, score=score)
        coach = self.choices.coach(Game(start), tap.limits)
        has_score = self._score is not None or deck_of(start) is not None
        tap.display.is_branch = True
        tap.display.say("Your browser's Back returns to the set-up.", look=ASIDE)
        return Coaching(with_session(coach, session_of(coach)._replace(has_score=has_score)))

    def _check_counts(self, piles: Position) -> None:
        """Refuse a stock and a waste that cannot be those of the player's game."""
        left = self._spare + self.unknown[WASTE] + len(self.cards[WASTE])
        if left > STOCK_SIZE:
            raise PositionError(
                f"{counted(left, 'card')} are left for the stock and the waste, "
                f"which hold at most {STOCK_SIZE}; count the face-down cards again"
            )
        if self.stock is None and self.cards[WASTE] and not self.unknown[WASTE]:
            raise PositionError("tap the stock, and give its number of cards")
        if self.stock is not None and self.stock != len(piles.stock):
            raise PositionError(
                f"the other piles leave at most {counted(len(piles.stock), 'card')} for the stock, "
                f"not {self.stock}; count it again, and the face-down cards"
            )
        if piles.waste and not self.cards[WASTE]:
            raise PositionError(
                f"that leaves {counted(len(piles.waste), 'card')} for the waste; add the one on "
                "top or, if it is empty, count the stock and the face-down cards again"
            )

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
        """How many cards are in no pile yet, and so are left for the stock and waste."""
        return len(self._unplaced) - sum(self.unknown.values())

    def _counts(self) -> range:
        """The numbers of unknown cards that the chosen pile could have."""
        if self.pile == STOCK:
            return range(min(self._spare + self.unknown[WASTE], STOCK_SIZE) + 1)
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
        if self.pile == STOCK:
            return []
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

        columns = tuple(Column(unknown_in(pile), self.cards[pile]) for pile in _COLUMNS)
        room = min(self._spare + self.unknown[WASTE], STOCK_SIZE - len(self.cards[WASTE]))
        buried = self.unknown[WASTE] if self.stock is None else max(room - self.stock, 0)
        waste = tuple(islice(rest, buried)) + self.cards[WASTE]
        stock = tuple(islice(rest, room - buried))
        return sketch(self._fresh, columns, stock, waste, tuple(self._heights.values()))

    def show(self, tap: Tap) -> None:
        display = tap.display
        unplaced = self._unplaced
        position = self._sketch(unplaced)
        table = CardTable(position, unplaced, position)
        display.screen = "coach"
        display.title = f"Setting up: {position.rules}"
        display.figures = f"{counted(self._spare, 'card')} left for the stock"
        if self.stock is not None:
            display.figures = f"Stock {len(position.stock)} · Waste {len(position.waste)}"
        display.first_cards = first_cards_of(self._sketch([UNKNOWN] * len(DECK)))
        for pile in _ORDER:
            look = "chosen" if pile == self.pile else ""
            box = table.box_of_pile(pile)
            display.spots.append(
                Spot(box, table.describe(pile), pile, Action("pile", pile), look=look)
            )

        lit = []
        if placed := tap.placed_card:
            offer = Button("Mend that one", Action("mend", str(placed)))
            lit.append(point_out(display, table, placed, offer))
        table.draw(display, lit)
        self._ask(display)

        place = _ORDER.index(self.pile)
        back = Action("pile", _ORDER[place - 1]) if place else None
        remove = Action("remove") if self.cards.get(self.pile) else None
        onward = Button("Start", Action("start", busy=THINKING), look="main")
        if place + 1 < len(_ORDER):
            onward = Button("Next pile", Action("pile", _ORDER[place + 1]), "ArrowRight", "main")
        display.buttons.append(
            [Button("Back", back, "ArrowLeft"), Button("Remove", remove, "Backspace"), onward]
        )

    def _ask(self, display: Display) -> None:
        """Ask for the chosen pile's count, or its cards, or both."""
        pile = self.pile
        if pile == STOCK:
            how = f" If your game does not say, {self._how_to_count()}."
            display.say(f" How many cards does it have?{how}", "Stock.")
            display.buttons += rows_of_numbers(Action("count"), self._counts(), self.stock)
            return
        if pile == FOUNDATIONS:
            display.say("", "Foundations.")
            prompt = "Choose the top card of each."
        elif pile == WASTE:
            display.say(" If it is empty, press Start.", "Waste.")
            prompt = "Add the cards in sight, the top one last."
        else:
            display.say(" How many of its cards are face down?", f"Column {pile}.")
            prompt = "Add its face-up cards, the highest first."
            numbers = range(MOST_FACE_DOWN_IN_COLUMN + 1)
            display.buttons.append([self._button_for(number) for number in numbers])
        display.picker = Picker(prompt, [*map(str, self._fitting())], Action("add"))

    def _how_to_count(self) -> str:
        """What a player can do to learn the stock's count, that uses up no pass."""
        if self._fresh.rules.passes is None:
            return "draw until it is empty, and choose 0"
        if self.choices.undo:
            return "draw to count them, and then undo the draws"
        return "guess; you can put that right when the stock runs out"

    def _button_for(self, face_down: int) -> Button:
        action = Action("count", str(face_down)) if face_down in self._counts() else None
        look = "current" if face_down == self.unknown[self.pile] else ""
        return Button(str(face_down), action, look=look, spoken=f"{face_down} face down")
