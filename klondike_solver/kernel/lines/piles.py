"""A position that says which column each card is in, which a search's state leaves out."""

from typing import Annotated

from ...game.rules import COLUMNS, MOST_FACE_DOWN_IN_COLUMN, STOCK_SIZE
from ...language import Array, Byte, Record, highest, kernel, routine
from ..board.bits import ALL_CARDS, CARD_COUNT, LANES, NO_CARDS, Cards, bit_at, has
from ..board.cardsets import Kinds, kinds_with_one
from ..board.state import LOCKED_PER_COLUMN, NO_CARD, Layout
from ..board.stock import UNLIMITED
from ..board.variant import ALTERNATE, build
from ..protocol import UNKNOWN_CARD, PackedPosition

_DEEPEST = MOST_FACE_DOWN_IN_COLUMN

# The last two piles of a packed position.
_STOCK = 2 * COLUMNS
_WASTE = 2 * COLUMNS + 1


class Piles(Record):
    """Where every card lies. A run is a set, whose head is its highest bit."""

    runs: Annotated[Array[Cards], COLUMNS]
    depths: Annotated[Array[Byte], COLUMNS]
    face_down: Annotated[Array[Byte], COLUMNS * _DEEPEST]  # by column, bottom first
    stock: Annotated[Array[Byte], STOCK_SIZE]  # the waste from the bottom up, and then the stock
    size: int  # of both together
    waste_size: int
    redeals: int
    home: Cards
    unseen: Cards  # the stand-ins for unknown cards


@routine
def read_position(packed: PackedPosition, piles: Piles) -> None:
    """Unpack a position into `piles`.

    Each unknown card gets a stand-in: the next missing card in the order of `DECK`, just as
    `filled_in` in `game/game.py` chooses it.
    """
    piles.home = NO_CARDS
    total = 0
    for suit in range(LANES):
        for rank in range(packed.foundations[suit]):
            piles.home |= 1 << bit_at(LANES * rank + suit)
        total += packed.foundations[suit]
    piles.unseen = ALL_CARDS & ~piles.home
    for index in range(CARD_COUNT - total):
        if packed.cards[index] != UNKNOWN_CARD:
            piles.unseen &= ~(1 << bit_at(packed.cards[index]))

    piles.waste_size = packed.sizes[_WASTE]
    piles.redeals = packed.redeals
    piles.size = piles.waste_size + packed.sizes[_STOCK]
    index = stand_in = 0
    for pile in range(len(packed.sizes)):
        column = pile // 2
        if pile < _STOCK:
            piles.runs[column] = NO_CARDS
            piles.depths[column] = packed.sizes[2 * column]
        for depth in range(packed.sizes[pile]):
            number = packed.cards[index]
            index += 1
            if number == UNKNOWN_CARD:
                while not has(piles.unseen, bit_at(stand_in)):
                    stand_in += 1
                number = stand_in
                stand_in += 1
            if pile == _WASTE:
                piles.stock[depth] = bit_at(number)
            elif pile == _STOCK:
                piles.stock[piles.waste_size + depth] = bit_at(number)
            elif pile % 2:
                piles.runs[column] |= 1 << bit_at(number)
            else:
                piles.face_down[column * _DEEPEST + depth] = bit_at(number)


@kernel
def read_deck(decks: Array[int], start: int, redeals: int, piles: Piles) -> None:
    """Deal a new game into `piles`, row by row, from the 52 cards of `decks` at `start`."""
    for row in range(COLUMNS):
        piles.runs[row] = 1 << bit_at(decks[start])
        piles.depths[row] = row
        for column in range(row + 1, COLUMNS):
            piles.face_down[column * _DEEPEST + row] = bit_at(decks[start + column - row])
        start += COLUMNS - row
    for place in range(STOCK_SIZE):
        piles.stock[place] = bit_at(decks[start + place])
    piles.size = STOCK_SIZE
    piles.waste_size = 0
    piles.redeals = redeals
    piles.home = piles.unseen = NO_CARDS


@kernel
def turn_over(piles: Piles, column: int) -> None:
    """Turn up a column's next card, if its run has gone."""
    if piles.depths[column] and not piles.runs[column]:
        piles.depths[column] -= 1
        piles.runs[column] = 1 << piles.face_down[column * _DEEPEST + piles.depths[column]]


@routine
def write_layout(piles: Piles, free: Cards, ordered: int, layout: Layout) -> None:
    """Write a position as the layout that a search takes.

    The `free` cards are left out, except for any in the first `ordered` places of the stock.
    """
    for column in range(COLUMNS):
        end = column * LOCKED_PER_COLUMN
        for depth in range(piles.depths[column]):
            card = piles.face_down[column * _DEEPEST + depth]
            if not has(free, card):
                layout.locked[end] = card
                end += 1
        run = piles.runs[column]
        if run and not has(free, highest(run)):
            layout.locked[end] = highest(run)
            end += 1
        for place in range(end, (column + 1) * LOCKED_PER_COLUMN):
            layout.locked[place] = NO_CARD
    end = 0
    for place in range(piles.size):
        if place < ordered or not has(free, piles.stock[place]):
            layout.stock[end] = piles.stock[place]
            end += 1
    for place in range(end, STOCK_SIZE):
        layout.stock[place] = NO_CARD
    layout.waste_size = piles.waste_size
    layout.home = piles.home


@kernel
def redeals_of(piles: Piles) -> int:
    """The redeals left, or `UNLIMITED` if they cannot run out: a stock card needs at most one."""
    return UNLIMITED if piles.redeals >= piles.size else piles.redeals


@kernel
def stock_of(piles: Piles) -> Cards:
    """The set of cards in the stock and the waste."""
    cards = NO_CARDS
    for place in range(piles.size):
        cards |= 1 << piles.stock[place]
    return cards


@kernel
def loose_in(piles: Piles) -> Cards:
    """The cards that lie on another face-up card."""
    cards = NO_CARDS
    for column in range(COLUMNS):
        run = piles.runs[column]
        if run:
            cards |= run ^ (1 << highest(run))
    return cards


@kernel
def crossed_kinds(piles: Piles) -> Kinds:
    """The kinds that lie on the parent in the other lane."""
    if build() != ALTERNATE:
        return NO_CARDS
    crossed = NO_CARDS
    for column in range(COLUMNS):
        crossed |= piles.runs[column] & ~(piles.runs[column] >> LANES)
    return kinds_with_one(crossed & loose_in(piles))
