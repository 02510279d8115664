"""Where each card goes on the screen, and what pointing at it means.

The stock, the waste and the foundations stand to the left, so that the columns get the full
height: the longest, six face-down cards under thirteen face up, fits a terminal of 24 rows.
"""

from typing import NamedTuple

from textual.geometry import Region, Size

from ...game.cards import SUITS, UNKNOWN, Card
from ...game.game import STOCK
from ...game.moves import Move, Moves, to_column, to_foundation
from ...game.plays import turn_of_stock
from ...game.position import Position
from ...game.rules import COLUMNS

WASTE = "waste"

# A pile is the stock, the waste, a foundation's suit, or a column's number.
Pile = str | int

_FANNED = 3
_WIDEST = 20
_PILES_ACROSS = COLUMNS + 3


class CardPlace(NamedTuple):
    """A card, or an empty pile's place. A face-down card is ``??``."""

    pile: Pile
    card: Card | None
    region: Region


class Placement:
    """The places of a position, from the back to the front, on a board of a given size."""

    def __init__(self, position: Position, size: Size) -> None:
        # The side holds three cards, one over another. A character is twice as high as it is wide.
        tallest = max((size.height - _FANNED - 3) // 3, 3)
        self._pitch = max(min(size.width // _PILES_ACROSS, 2 * tallest, _WIDEST), 7)
        self._width = self._pitch - 1
        if self._pitch > 7 and self._pitch % 2:  # an odd width has a middle
            self._width -= 1
        self._height = min(self._width * 5 // 7, tallest)
        self._left = max(0, (size.width - self._pitch * _PILES_ACROSS) // 2) + 1
        self._rows = size.height
        self.places: list[CardPlace] = []
        self.labels: list[tuple[int, int, str]] = []
        self._add_side(position)
        for number in range(1, COLUMNS + 1):
            self._add_column(position, number)

    def place_at(self, x: int, y: int) -> CardPlace | None:
        """The front place at a cell. Anywhere else in a column's strip counts as its last card."""
        hits = [place for place in self.places if place.region.contains(x, y)]
        columns = (place for place in self.places if isinstance(place.pile, int))
        in_strip = [place for place in columns if place.region.x <= x < place.region.right]
        return next(reversed(hits or in_strip), None)

    def _add(self, pile: Pile, card: Card | None, x: int, y: int) -> None:
        self.places.append(CardPlace(pile, card, Region(x, y, self._width, self._height)))

    def _add_side(self, position: Position) -> None:
        left = self._left
        right = self._left + self._pitch
        self.labels += [(left, 0, "Stock"), (right, 0, "Waste")]
        self._add(STOCK, UNKNOWN if position.stock else None, left, 1)
        self.labels.append((left, 1 + self._height, f"{len(position.stock)} left"))
        fan = position.waste[-min(position.rules.draw, _FANNED) :]
        for row, card in enumerate(fan or [None], 1):
            self._add(WASTE, card, right, row)

        top = self._height + _FANNED + 2
        self.labels.append((left, top - 1, "Foundations"))
        for index, (suit, height) in enumerate(zip(SUITS, position.foundations, strict=True)):
            x = right if index % 2 else left
            y = top + index // 2 * self._height
            self._add(suit, Card(height, suit) if height else None, x, y)

    def _add_column(self, position: Position, number: int) -> None:
        down, up = position.columns[number - 1]
        x = self._left + (number + 2) * self._pitch - 1
        self.labels.append((x + (self._width - 1) // 2, 0, str(number)))
        y = 1 + len(down)
        for row in range(1, y):
            self._add(number, UNKNOWN, x, row)
        step = 2 if self._height > 5 and y + 2 * len(up) + self._height <= self._rows else 1
        for index, card in enumerate(up or [None]):
            self._add(number, card, x, y + index * step)


class Holding(NamedTuple):
    """A card that has been picked up. By key, any run of the column that fits will do."""

    pile: Pile
    card: Card
    takes_any_run: bool = False


def liftable_in(position: Position, pile: Pile) -> tuple[Card, ...]:
    """The cards of a pile that could be picked up."""
    if isinstance(pile, int):
        return position.columns[pile - 1].face_up
    if pile in (STOCK, WASTE):
        return position.waste[-1:] if pile == WASTE else ()
    height = position.foundations[SUITS.index(pile)]
    return (Card(height, pile),) if height else ()


def held_cards(position: Position, holding: Holding | None) -> tuple[Card, ...]:
    """The card that is held, and all that lies on it."""
    if holding is None:
        return ()
    cards = liftable_in(position, holding.pile)
    return cards[cards.index(holding.card) :]


def gesture(
    position: Position, holding: Holding | None, pile: Pile, card: Card | None, by_key: bool
) -> Move | Holding | str | None:
    """What pointing at a pile means: a move, a card to hold, a message, or None to let go."""
    if pile == STOCK:
        return turn_of_stock(position)
    if holding and holding.pile == pile and (by_key or holding.card == card):
        rest = held_cards(position, holding)[1:]  # any part of a run may fill a space
        return (
            Holding(pile, rest[0], True)
            if by_key and rest and position.rules.spaces == "any"
            else None
        )
    if holding and holding.pile != pile and pile != WASTE:
        return drop(position, holding, pile)

    cards = liftable_in(position, pile)
    if not cards:
        return "There is no card there."
    if by_key or pile == WASTE:
        return Holding(pile, cards[0], by_key)
    return Holding(pile, card) if card in cards else "That card is face down."


def drop(position: Position, holding: Holding, pile: Pile) -> Move:
    """The move that puts what is held on a column, or else on its own foundation."""
    choices = held_cards(position, holding) if holding.takes_any_run else (holding.card,)
    if not isinstance(pile, int):
        return to_foundation(choices[-1])
    fitting = (card for card in choices if position.columns[pile - 1].accepts(card, position.rules))
    return to_column(next(fitting, choices[0]), pile)


def marks_for(position: Position, moves: Moves) -> set[Card | Pile]:
    """The cards and piles that a hint is about."""
    marks: set[Card | Pile] = {STOCK} if not moves[0].moves_a_card else set()
    move = moves[-1]
    if move.moves_a_card:
        target: Pile = move.column or move.card.suit
        marks |= {move.card, *(liftable_in(position, target)[-1:] or [target])}
    return marks
