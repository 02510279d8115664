"""Questions about sets of cards, each of which is a few operations on their bits.

Two cards of one rank and colour are *twins*. They share a pair of lanes, and the pair is a
*kind*. The kind that can lie on it, its *children*, is the same pair four bits lower. A set of
kinds uses the lower bit of each pair. A *slot* is room for a child on a face-up card.
"""

from ..language import kernel
from . import bits
from .bits import ALL_CARDS, CARD_COUNT, LANES, NO_CARDS, Cards, has

Kinds = int

ALL_KINDS = sum(1 << bit for bit in range(0, CARD_COUNT, 2))
_LEFT_LANES = sum(1 << bit for bit in range(CARD_COUNT) if bit % LANES < 2)


@kernel
def suit_of(card: int) -> Cards:
    """All the cards of the same suit as `card`."""
    first_of_colour = bits.CLUBS if has(bits.BLACK, card) else bits.DIAMONDS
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
    return (successors(home) | bits.ACES) & ~home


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
    by_one = kinds_with_one(these) & ~kinds_with_one(those)
    return by_one | kinds_with_both(these) & ~kinds_with_both(those)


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
    return cards_of(open_slots) >> LANES | (bits.KINGS if has_empty_column else NO_CARDS)
