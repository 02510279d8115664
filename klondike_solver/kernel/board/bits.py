"""Sets of cards as 52-bit numbers.

A card is bit ``4 * rank + lane``, counting ranks from 0. The colours swap lanes on every rank:

    lane     0   1   2   3
    aces     C   S   D   H      bits 0-3
    twos     D   H   C   S      bits 4-7
    threes   C   S   D   H      bits 8-11, and so on

Two idioms are used throughout the kernel: ``cards & -cards`` is the set of just the lowest card,
and ``cards &= cards - 1`` takes that card out.
"""

from ...game.cards import DECK, SUITS, Card
from ...language import kernel, lowest

Cards = int
LANES = 4
CARD_COUNT = len(DECK)

# Two bits for each suit, and for each lane.
_LANES_OF_ACES = sum("CSDH".index(suit) << (2 * at) for at, suit in enumerate(SUITS))
_SUITS_OF_ACES = sum(SUITS.index(suit) << (2 * at) for at, suit in enumerate("CSDH"))


@kernel
def _lane_swap(index: int) -> int:
    """What a lane is XORed with at this card's rank: 2 where the colours swap lanes, or else 0."""
    return (index >> 1) & 2


@kernel
def bit_at(number: int) -> int:
    """The index of the bit for the card at this place in `DECK`."""
    suit = number & 3
    lane_of_ace = (_LANES_OF_ACES >> (2 * suit)) & 3
    return (number & -LANES) | (lane_of_ace ^ _lane_swap(number))


@kernel
def number_of(card: int) -> int:
    """The place in `DECK` of the card whose bit has this index."""
    lane_of_ace = (card & 3) ^ _lane_swap(card)
    suit = (_SUITS_OF_ACES >> (2 * lane_of_ace)) & 3
    return (card & -LANES) | suit


def bit_of(card: Card) -> int:
    """The index of the bit for one of the game's cards. This is for constants and tests."""
    return bit_at(DECK.index(card))


NO_CARDS = 0
ALL_CARDS = (1 << CARD_COUNT) - 1
ACES = (1 << LANES) - 1
KINGS = ACES << (CARD_COUNT - LANES)
CLUBS, SPADES, DIAMONDS, HEARTS = (
    sum(1 << bit_of(card) for card in DECK if card.suit == suit) for suit in "CSDH"
)
BLACK = CLUBS | SPADES


@kernel
def has(cards: Cards, card: int) -> bool:
    """Whether a set holds the card, or the place, with this index."""
    return ((cards >> card) & 1) != 0


@kernel
def cards_numbered(numbers: int) -> Cards:
    """Convert a set that has a bit for each place in `DECK` into the kernel's order of bits."""
    cards = NO_CARDS
    while numbers:
        cards |= 1 << bit_at(lowest(numbers))
        numbers &= numbers - 1
    return cards


@kernel
def below(index: int) -> int:
    """All the bits below `index`."""
    return (1 << index) - 1
