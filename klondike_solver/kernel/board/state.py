"""The search's view of a position: a few sets of cards, and a key that no other state has.

A run may move from one twin to the other, so it never matters which twin a card lies on, only
how many of each kind are face up. The state therefore does not say where loose cards lie.
If any card may fill a space, a loose card with no slot is *parked* in a column of its own. It can
change places with its twin, or take a slot that opens, so it is still enough to count.

The key, from its lowest bit:

    24 bits   which of the layout's stock cards are still in the stock
    17 bits   how many cards of each column are still locked, in mixed radix. A column with d
              face-down cards has d + 2 counts, and the d sum to at most 21, so 5**7 is the most.
    16 bits   the four foundation heights

Every other card is loose, so the key is the whole state. Its first two fields are the *layer*.
No move can ever return to an earlier layer.
"""

from typing import Annotated, NamedTuple

from ...game.rules import COLUMNS, MOST_FACE_DOWN, MOST_FACE_DOWN_IN_COLUMN, STOCK_SIZE
from ...language import Array, Byte, Record, count, kernel, lowest
from .bits import ALL_CARDS, CARD_COUNT, CLUBS, DIAMONDS, HEARTS, KINGS, NO_CARDS, SPADES, Cards
from .cardsets import Kinds, open_kinds, parked_in, suit_of
from .variant import NO_FILLING, spaces

NO_CARD = -1
LOCKED_PER_COLUMN = MOST_FACE_DOWN_IN_COLUMN + 1
MOST_LOCKED_COUNTS: int = (MOST_FACE_DOWN // COLUMNS + 2) ** COLUMNS
LAYER_BITS = STOCK_SIZE + MOST_LOCKED_COUNTS.bit_length()
KEY_BITS = LAYER_BITS + 16


class StoredState(Record):
    """The fields of a `State` that a record keeps, for the nodes of a search to inherit."""

    locked: Cards
    tops: Cards
    loose: Cards
    home: Cards
    stock: Cards
    layer: int


class Layout(Record):
    """A position as a search receives it. Its piles are padded with `NO_CARD`."""

    locked: Annotated[Array[Byte], COLUMNS * LOCKED_PER_COLUMN]  # by column, bottom first
    stock: Annotated[Array[Byte], STOCK_SIZE]  # the waste from the bottom up, then the stock
    waste_size: int
    home: Cards


class Stacking(Record):
    """Which locked and stock cards lie under which. It stays fixed while a layout is searched."""

    # The card under a locked card, as a set. It is empty for a stock card, and in the last place.
    beneath: Annotated[Array[Cards], CARD_COUNT + 1]
    buried: Annotated[Array[Cards], CARD_COUNT]  # all the cards under a locked card
    earlier: Annotated[Array[Cards], CARD_COUNT]  # the stock cards ahead of a stock card
    before_index: Annotated[Array[Cards], STOCK_SIZE + 1]  # the same, by the layout's order
    weight: Annotated[Array[int], CARD_COUNT]  # what a card adds to the layer
    over_lower: Cards  # locked cards that lie over a lower one of their suit, so cannot go home
    bottoms: Cards  # the lowest locked card of each column

    # Room for the deadlock test to work in: the ordered cards that are left ahead of each place.
    before_place: Annotated[Array[Cards], STOCK_SIZE + 1]


class State(NamedTuple):
    """Where every card is. It does not say how far the stock has been drawn."""

    locked: Cards  # tableau cards where the search found them: face down, or heading a run
    tops: Cards  # the face-up locked card of each column
    loose: Cards  # the other face-up tableau cards
    home: Cards  # the foundations
    stock: Cards  # the stock and the waste together
    layer: int  # the first two fields of the key
    free: Cards  # none in the real game. A free card is never loose: see forced.py.


@kernel
def read_layout(layout: Layout, stacking: Stacking) -> State:
    """Fill in `stacking` and return the layout's state."""
    stock = locked = tops = stacking.bottoms = stacking.over_lower = NO_CARDS
    layer = 0
    for index in range(STOCK_SIZE):
        card = layout.stock[index]
        stacking.before_index[index] = stock
        if card != NO_CARD:
            stacking.earlier[card] = stock
            stacking.beneath[card] = NO_CARDS
            stacking.weight[card] = 1 << index
            stock |= 1 << card
            layer += 1 << index
    stacking.before_index[STOCK_SIZE] = stock

    weight = 1 << STOCK_SIZE
    for column in range(COLUMNS):
        top = pile = NO_CARDS
        for depth in range(LOCKED_PER_COLUMN):
            card = layout.locked[column * LOCKED_PER_COLUMN + depth]
            if card != NO_CARD:
                stacking.beneath[card] = top
                stacking.buried[card] = pile
                stacking.weight[card] = weight
                top = 1 << card
                # These are values and not branches, as the processor cannot guess a deal's cards.
                lower_beneath = pile & suit_of(card) & (top - 1)
                stacking.over_lower |= top if lower_beneath else NO_CARDS
                stacking.bottoms |= NO_CARDS if pile else top
                pile |= top
                layer += weight
        locked |= pile
        tops |= top
        weight *= count(pile) + 1
    loose = ALL_CARDS & ~(locked | stock | layout.home)
    return State(locked, tops, loose, layout.home, stock, layer, NO_CARDS)


@kernel
def key_of(state: State) -> int:
    """The key that no other state of this layout has. It is drawn at the top of this file."""
    home = state.home
    black = count(home & CLUBS) | (count(home & SPADES) << 4)
    red = count(home & DIAMONDS) | (count(home & HEARTS) << 4)
    return state.layer | ((black | (red << 8)) << LAYER_BITS)


@kernel
def set_aside(state: State) -> Cards:
    """The free cards that are neither locked nor in the stock. Some of them may be home."""
    return state.free & ~(state.locked | state.stock)


@kernel
def face_up_in(state: State) -> Cards:
    """The cards that offer a slot: tops, loose cards, and free cards that are not locked."""
    return state.tops | state.loose | (state.free & ~state.locked)


@kernel
def open_slots(state: State) -> Kinds:
    """Kinds with an uncovered card on the tableau."""
    return open_kinds(face_up_in(state), state.loose)


@kernel
def columns_left(tops: Cards, loose: Cards, parked: Cards) -> int:
    """How many columns are empty and may be filled. It is below 0 if too many are in use.

    A column is in use if it has a top, a loose king or a parked card.
    """
    fillable = 0 if spaces() == NO_FILLING else COLUMNS - count(tops)
    return fillable - count((loose & KINGS) | parked)


@kernel
def empty_columns(state: State) -> int:
    """How many of a state's columns are empty and may be filled."""
    return columns_left(state.tops, state.loose, parked_in(face_up_in(state), state.loose))


@kernel
def moved(state: State, stacking: Stacking, to_tableau: Cards, to_home: Cards) -> State:
    """Return the state once some cards have gone to the tableau, and others home.

    They may come from anywhere, and the moves are not checked. Cards that they uncover turn over.
    """
    cards = to_tableau | to_home
    tops = state.tops & ~cards
    layer = state.layer
    first_moves = cards & (state.locked | state.stock)
    while first_moves:
        card = lowest(first_moves)
        first_moves &= first_moves - 1
        layer -= stacking.weight[card]
        tops |= stacking.beneath[card]
    loose = (state.loose & ~to_home) | (to_tableau & ~state.free)
    home = (state.home & ~to_tableau) | to_home
    stock = state.stock & ~cards
    return State(state.locked & ~cards, tops, loose, home, stock, layer, state.free)
