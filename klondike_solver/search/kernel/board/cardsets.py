"""Sets of cards as 52-bit numbers.

A card is bit ``4 * rank + lane``, counting ranks from 0. The colours swap lanes on every rank:

    lane     0   1   2   3
    aces     C   S   D   H      bits 0-3
    twos     D   H   C   S      bits 4-7
    threes   C   S   D   H      bits 8-11, and so on

Two cards of one rank and colour are *twins*. They share a pair of lanes, and the pair is a
*kind*. The kind that can lie on it, its *children*, is the same pair four bits lower. A set of
kinds uses the lower bit of each pair. A *slot* is room for a child on a face-up card.
"""

from klondike_solver.game.cards import DECK, Card
from klondike_solver.search.kernel.runtime.jit import kernel

Cards = int
Kinds = int

LANES = 4
CARD_COUNT = len(DECK)


def bit_of(card: Card) -> int:
    """The index of a card's bit."""
    rank = card.rank - 1
    return LANES * rank + ("CSDH".index(card.suit) ^ 2 * (rank % 2))


CARD_AT = tuple(sorted(DECK, key=bit_of))

NO_CARDS = 0
ALL_CARDS = (1 << CARD_COUNT) - 1
ACES = (1 << LANES) - 1
KINGS = ACES << (CARD_COUNT - LANES)
CLUBS, SPADES, DIAMONDS, HEARTS = (
    sum(1 << bit_of(card) for card in DECK if card.suit == suit) for suit in "CSDH"
)
BLACK = CLUBS | SPADES
ALL_KINDS = sum(1 << bit for bit in range(0, CARD_COUNT, 2))
_LEFT_LANES = sum(1 << bit for bit in range(CARD_COUNT) if bit % LANES < 2)


@kernel
def has(cards: Cards, card: int) -> bool:
    """Whether `card` is one of `cards`."""
    return cards >> card & 1 != 0


@kernel
def below(index: int) -> int:
    """All the bits below `index`."""
    return (1 << index) - 1


@kernel
def suit_of(card: int) -> Cards:
    """All the cards of the same suit as `card`."""
    first_of_colour = CLUBS if has(BLACK, card) else DIAMONDS
    return first_of_colour << (card & 1)


@kernel
def successors(cards: Cards) -> Cards:
    """The next card up in each card's suit."""
    return ((cards & _LEFT_LANES) << 6 | (cards & ~_LEFT_LANES) << 2) & ALL_CARDS


@kernel
def predecessors(cards: Cards) -> Cards:
    """The next card down in each card's suit."""
    return (cards & _LEFT_LANES) >> 2 | (cards & ~_LEFT_LANES) >> 6


@kernel
def next_home(home: Cards) -> Cards:
    """The card that each foundation is waiting for."""
    return (successors(home) | ACES) & ~home


@kernel
def kinds_with_one(cards: Cards) -> Kinds:
    """Kinds with at least one card among `cards`."""
    return (cards | cards >> 1) & ALL_KINDS


@kernel
def kinds_with_both(cards: Cards) -> Kinds:
    """Kinds with both twins among `cards`."""
    return cards & cards >> 1 & ALL_KINDS


@kernel
def cards_of(kinds: Kinds) -> Cards:
    """Both twins of each kind."""
    return kinds | kinds << 1


@kernel
def twins_of(cards: Cards) -> Cards:
    """The twin of each card."""
    return (cards & ALL_KINDS) << 1 | cards >> 1 & ALL_KINDS


@kernel
def children_of(cards: Cards) -> Cards:
    """Cards that could lie on one of `cards`."""
    return cards_of(kinds_with_one(cards)) >> LANES


@kernel
def parents_of(cards: Cards) -> Cards:
    """Cards that one of `cards` could lie on."""
    return cards_of(kinds_with_one(cards)) << LANES & ALL_CARDS


@kernel
def outnumbering(these: Cards, those: Cards) -> Kinds:
    """Kinds with more cards among `these` than among `those`."""
    return (kinds_with_one(these) & ~kinds_with_one(those)) | (
        kinds_with_both(these) & ~kinds_with_both(those)
    )


@kernel
def open_kinds(face_up: Cards, loose: Cards) -> Kinds:
    """Kinds with an open slot: more of them are face up than loose children lie on them."""
    return outnumbering(face_up, loose << LANES)


@kernel
def short_kinds(face_up: Cards, loose: Cards) -> Kinds:
    """Kinds with too few cards face up to carry their loose children."""
    return outnumbering(loose << LANES, face_up)


@kernel
def placeable(open_slots: Kinds, has_empty_column: bool) -> Cards:
    """Cards that could be put on the tableau now."""
    return cards_of(open_slots) >> LANES | (KINGS if has_empty_column else NO_CARDS)
