"""From positions and decks to the layouts that the kernel reads."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from klondike_solver.game.cards import DECK, SUITS, Card
from klondike_solver.game.position import DEALT_BY_ROWS, Position
from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.proof.knot_game import Knot
from klondike_solver.search.kernel.board.cardsets import Cards, bit_of
from klondike_solver.search.kernel.board.state import LOCKED_PER_COLUMN, NO_CARD, Layout
from klondike_solver.search.kernel.board.stock import UNLIMITED
from klondike_solver.search.kernel.runtime.jit import Array, fields_of, records

_BITS: dict[Card | None, int] = {card: bit_of(card) for card in DECK} | {None: NO_CARD}
_BITS_IN_DECK_ORDER = np.array([*map(bit_of, DECK)])
_PADDING = (None,) * STOCK_SIZE
_FOUNDATIONS = [  # for each suit and height, the cards that are home
    [*accumulate((1 << bit_of(card) for card in DECK if card.suit == suit), initial=0)]
    for suit in SUITS
]


def set_of(cards: Iterable[Card]) -> Cards:
    """Known cards as a set of bits."""
    return sum(1 << _BITS[card] for card in cards if card.is_known)


def home_of(heights: Sequence[int]) -> Cards:
    """The cards on foundations of these heights."""
    return sum(sets[height] for sets, height in zip(_FOUNDATIONS, heights, strict=True))


def redeals_of(position: Position) -> int:
    """The redeals left, or `UNLIMITED` if they cannot run out: a stock card needs at most one."""
    left, stock_size = position.redeals_left, len(position.stock) + len(position.waste)
    return UNLIMITED if left is None or left >= stock_size else left


def layout_numbers(position: Position, knot: Knot | None = None) -> list[int]:
    """The fields of a `Layout`, in order. Each of its cards must be known.

    With a knot, the free cards are left out, unless they are ordered.
    """
    piles, stock = [down + up[:1] for down, up in position.columns], position.waste + position.stock
    if knot:
        in_knot = set(knot.cards).__contains__
        piles = [tuple(filter(in_knot, pile)) for pile in piles]
        stock = (*stock[: knot.ordered], *filter(in_knot, stock[knot.ordered :]))
    cards: list[Card | None] = []
    for pile in piles:
        cards += (pile + _PADDING)[:LOCKED_PER_COLUMN]
    cards += (stock + _PADDING)[:STOCK_SIZE]
    return [*map(_BITS.__getitem__, cards), len(position.waste), home_of(position.foundations)]


def pack_positions(positions: Sequence[Position]) -> Array[Layout]:
    """Layouts for positions in which every card is known."""
    layouts = records(Layout, len(positions))
    fields_of(layouts).view(np.int64)[:] = [n for each in positions for n in layout_numbers(each)]
    return layouts


def pack_decks(decks: NDArray[np.int8]) -> Array[Layout]:
    """Layouts for fresh deals, given as rows of places in `DECK`."""
    layouts = records(Layout, len(decks))
    fields, bits = np.asarray(layouts), _BITS_IN_DECK_ORDER[decks]
    fields["locked"] = NO_CARD
    for column, places in enumerate(DEALT_BY_ROWS):
        start = column * LOCKED_PER_COLUMN
        fields["locked"][:, start : start + len(places)] = bits[:, places]
    fields["stock"] = bits[:, -STOCK_SIZE:]
    return layouts
