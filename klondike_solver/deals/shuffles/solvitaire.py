"""The default shuffle, which gives the deals of Blake and Gent's study seed by seed."""

import random

from klondike_solver.game.cards import ACE, KING, Card
from klondike_solver.game.rules import COLUMNS

SEEDING_MULTIPLIER = 1812433253
STARTING_DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in "CHSD")

_STATE_WORDS = 624
_ON_TABLEAU = 28


def _dealing_order() -> tuple[int, ...]:
    """Cards 28 down to 1 go in rows, each row from column 7 leftwards; the rest are the stock."""
    order: list[int] = []
    for width in range(COLUMNS, 0, -1):
        left = _ON_TABLEAU - len(order)
        order += range(left - width, left)
    return (*order, *range(_ON_TABLEAU, len(STARTING_DECK)))


DEALING_ORDER = _dealing_order()


def deck_of(seed: int) -> list[Card]:
    """The deck for a seed, in the order of `Position.from_deck`."""
    generator = _mersenne_twister(seed)
    cards = list(STARTING_DECK)
    for top in range(len(cards) - 1, 0, -1):
        pick = top + 1
        while pick > top:
            pick = generator.getrandbits(32) // (2**32 // (top + 1))
        cards[top], cards[pick] = cards[pick], cards[top]
    return [cards[place] for place in DEALING_ORDER]


def _mersenne_twister(seed: int) -> random.Random:
    """MT19937 seeded as C++ seeds it, which is not how Python does."""
    state, word = [seed], seed
    for index in range(1, _STATE_WORDS):
        word = (SEEDING_MULTIPLIER * (word ^ (word >> 30)) + index) & 0xFFFFFFFF
        state.append(word)
    generator = random.Random(0)
    generator.setstate((generator.VERSION, (*state, _STATE_WORDS), None))
    return generator
