"""What a fair player sees."""

from typing import Annotated

from klondike_solver.game.rules import COLUMNS, STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import NO_CARDS, Cards, has
from klondike_solver.search.kernel.board.state import NO_CARD, Stacking, State
from klondike_solver.search.kernel.runtime.jit import (
    Array,
    Real,
    count,
    kernel,
    lowest,
    random_below,
    row_of,
)

UNSEEN = -2
NO_COLUMN = -1


class View:
    """The cards on show. It may be caught as unseen cards turn over, before they are read."""

    tops: Annotated[Array[int], row_of(COLUMNS)]  # the head of each column's run, or `NO_CARD`
    depths: Annotated[Array[int], row_of(COLUMNS)]  # the face-down cards under it
    stock: Annotated[Array[int], row_of(STOCK_SIZE)]  # the waste, then the stock; some `UNSEEN`
    stock_size: int
    waste_size: int
    redeals: int
    home: Cards
    loose: Cards
    unseen: Cards

    turning_column: int  # its top is `UNSEEN`
    turning_places: int  # the unseen stock cards that are turning over
    value: Real
    node: int  # where the planner found this view, and by which step
    step: int


@kernel
def nth_card(cards: Cards, index: int) -> int:
    """The card that has `index` others below it."""
    for _ in range(index):
        cards &= cards - 1
    return lowest(cards)


@kernel
def turn_over(view: View, card: int, seed: int) -> None:
    """Suppose that the first card turning over is `card`, and any others are dealt at random."""
    view.unseen &= ~(1 << card)
    if view.turning_column != NO_COLUMN:
        view.tops[view.turning_column] = card
        return
    places = view.turning_places
    view.stock[lowest(places)] = card
    places &= places - 1
    while places:
        other = nth_card(view.unseen, random_below(count(view.unseen), seed ^ card << 32 ^ places))
        view.stock[lowest(places)] = other
        view.unseen &= ~(1 << other)
        places &= places - 1


@kernel
def read_view(view: View, stacking: Stacking) -> State:
    """A state with nothing under its tops, and stand-ins for the stock's unseen cards."""
    stock = tops = stacking.bottoms = NO_CARDS
    layer, stand_ins = 0, view.unseen
    for place in range(view.stock_size):
        card = view.stock[place]
        if card == UNSEEN:
            card = lowest(stand_ins)
            stand_ins &= stand_ins - 1
        stacking.earlier[card], stacking.weight[card] = stock, 1 << place
        stock |= 1 << card
        layer |= 1 << place
    for column in range(COLUMNS):
        card = view.tops[column]
        if card != NO_CARD:
            stacking.beneath[card], stacking.weight[card] = NO_CARDS, 1 << STOCK_SIZE + column
            stacking.bottoms |= NO_CARDS if view.depths[column] else 1 << card
            tops |= 1 << card
            layer |= stacking.weight[card]
    return State(tops, tops, view.loose, view.home, stock, layer, NO_CARDS)


@kernel
def write_view(after: View, before: View, state: State) -> None:
    """Make `after` the view of a state that was reached from `before`."""
    after.turning_column = NO_COLUMN
    for column in range(COLUMNS):
        card, depth = before.tops[column], before.depths[column]
        if card != NO_CARD and not has(state.tops, card):
            card = NO_CARD
            if depth:
                card, depth, after.turning_column = UNSEEN, depth - 1, column
        after.tops[column], after.depths[column] = card, depth
    size = 0
    for place in range(before.stock_size):
        after.stock[size] = before.stock[place]
        size += state.layer >> place & 1
    after.stock_size = size
    after.home, after.loose, after.unseen = state.home, state.loose, before.unseen
