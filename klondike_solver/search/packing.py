"""From positions and decks to the layouts that the kernel reads."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from klondike_solver.game.cards import DECK, Card
from klondike_solver.game.position import DEALT_BY_ROWS, Position
from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import Cards, bit_of
from klondike_solver.search.kernel.board.state import LOCKED_PER_COLUMN, NO_CARD, Layout
from klondike_solver.search.kernel.board.stock import UNLIMITED
from klondike_solver.search.kernel.runtime.jit import Array, records

_BITS = {card: bit_of(card) for card in DECK}
_BITS_IN_DECK_ORDER = np.array(list(_BITS.values()))


def set_of(cards: Iterable[Card]) -> Cards:
    """Known cards as a set of bits."""
    return sum(1 << _BITS[card] for card in cards if card.is_known)


def redeals_of(position: Position) -> int:
    """The redeals left, or `UNLIMITED` if they cannot run out: a stock card needs at most one."""
    left, stock_size = position.redeals_left, len(position.stock) + len(position.waste)
    return UNLIMITED if left is None or left >= stock_size else left


def _padded(cards: Sequence[Card], size: int) -> list[int]:
    return [_BITS[card] for card in cards] + [NO_CARD] * (size - len(cards))


def pack_positions(positions: Sequence[Position]) -> Array[Layout]:
    """Layouts for positions in which every card is known."""
    layouts = records(Layout, len(positions))
    for index, position in enumerate(positions):
        piles = [_padded(down + up[:1], LOCKED_PER_COLUMN) for down, up in position.columns]
        row: Any = (
            [bit for pile in piles for bit in pile],
            _padded(position.waste + position.stock, STOCK_SIZE),
            len(position.waste),
            set_of(filter(position.is_home, DECK)),
        )
        layouts[index] = row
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
