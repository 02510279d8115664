"""Questions about sets of cards, each of which is a few operations on their bits.

Two cards of one rank and colour are *twins*. They share a pair of lanes, and the pair is a
*kind*. The kind that can lie on it, its *children*, is the same pair four bits lower. A set of
kinds uses the lowest bit of each. A *slot* is room for a child on a face-up card.

When building by suit a kind is one card, which has no twin. By any suit it is a whole rank.
"""

from ...language import kernel
from . import bits
from .bits import ALL_CARDS, CARD_COUNT, LANES, NO_CARDS, Cards, has
from .variant import ANY_CARD, ANY_SUIT, BY_SUIT, KINGS_ONLY, build, spaces

Kinds = int

ALL_KINDS = sum(1 << bit for bit in range(0, CARD_COUNT, 2))
ALL_RANKS = sum(1 << bit for bit in range(0, CARD_COUNT, LANES))
_LEFT_LANES = 3 * ALL_RANKS


@kernel
def suit_of(card: int) -> Cards:
    """All the cards of the same suit as `card`."""
    first_of_colour = bits.CLUBS if has(bits.BLACK, card) else bits.DIAMONDS
    return first_of_colour << (card & 1)


@kernel
def lowest_in_suits(cards: Cards) -> Cards:
    """The lowest of `cards` in each suit."""
    found = NO_CARDS
    for suit in (bits.CLUBS, bits.SPADES, bits.DIAMONDS, bits.HEARTS):
        found |= cards & suit & -(cards & suit)
    return found


@kernel
def successors(cards: Cards) -> Cards:
    """The next card up in each card's suit."""
    return (((cards & _LEFT_LANES) << 6) | ((cards & ~_LEFT_LANES) << 2)) & ALL_CARDS


@kernel
def predecessors(cards: Cards) -> Cards:
    """The next card down in each card's suit."""
    return ((cards & _LEFT_LANES) >> 2) | ((cards & ~_LEFT_LANES) >> 6)


@kernel
def next_home(home: Cards) -> Cards:
    """The card that each foundation is waiting for."""
    return (successors(home) | bits.ACES) & ~home


@kernel
def counts_by_rank(cards: Cards) -> int:
    """How many of `cards` there are of each rank, as a number in that rank's four bits."""
    in_pairs = cards - ((cards >> 1) & ALL_KINDS)
    return (in_pairs & _LEFT_LANES) + ((in_pairs >> 2) & _LEFT_LANES)


@kernel
def ranks_with_fewer(counts: int, others: int) -> int:
    """The ranks whose number in `counts` is below that in `others`, as each rank's lowest bit.

    Both have a number from 0 to 4 in each rank's four bits. All the ranks are compared in one
    subtraction: 8 is added to each count, and only a count that is too low borrows from its 8.
    """
    return (~((counts | (8 * ALL_RANKS)) - others) >> 3) & ALL_RANKS


@kernel
def kinds_with_one(cards: Cards) -> Kinds:
    """Kinds with at least one card among `cards`."""
    if build() == BY_SUIT:
        return cards
    pairs = (cards | (cards >> 1)) & ALL_KINDS
    if build() == ANY_SUIT:
        return (pairs | (pairs >> 2)) & ALL_RANKS
    return pairs


@kernel
def kinds_with_all(cards: Cards) -> Kinds:
    """Kinds with every card among `cards`."""
    if build() == BY_SUIT:
        return cards
    pairs = cards & (cards >> 1) & ALL_KINDS
    if build() == ANY_SUIT:
        return pairs & (pairs >> 2) & ALL_RANKS
    return pairs


@kernel
def cards_of(kinds: Kinds) -> Cards:
    """Every card that belongs to one of `kinds`."""
    if build() == BY_SUIT:
        return kinds
    pairs = kinds | (kinds << 1)
    if build() == ANY_SUIT:
        return pairs | (pairs << 2)
    return pairs


@kernel
def twins_of(cards: Cards) -> Cards:
    """The twins of `cards`: for each card, the other cards of its kind."""
    if build() == BY_SUIT:
        return NO_CARDS
    twins = ((cards & ALL_KINDS) << 1) | ((cards >> 1) & ALL_KINDS)
    if build() == ANY_SUIT:
        pairs = cards | twins
        twins |= ((pairs & _LEFT_LANES) << 2) | ((pairs >> 2) & _LEFT_LANES)
    return twins


@kernel
def raised(cards: Cards) -> Cards:
    """Replace each card by one of its parents, so that no two cards get the same one."""
    return successors(cards) if build() == BY_SUIT else cards << LANES


@kernel
def lowered(cards: Cards) -> Cards:
    """Replace each card by one of its children, so that no two cards get the same one."""
    return predecessors(cards) if build() == BY_SUIT else cards >> LANES


@kernel
def children_of(cards: Cards) -> Cards:
    """Cards that could lie on one of `cards`."""
    return lowered(cards_of(kinds_with_one(cards)))


@kernel
def parents_of(cards: Cards) -> Cards:
    """Cards that one of `cards` could lie on."""
    return raised(cards_of(kinds_with_one(cards))) & ALL_CARDS


@kernel
def outnumbering(these: Cards, those: Cards) -> Kinds:
    """Kinds with more cards among `these` than among `those`."""
    if build() == ANY_SUIT:
        return ranks_with_fewer(
            counts_by_rank(those & ALL_CARDS), counts_by_rank(these & ALL_CARDS)
        )
    by_one = kinds_with_one(these) & ~kinds_with_one(those)
    return by_one | (kinds_with_all(these) & ~kinds_with_all(those))


@kernel
def open_kinds(face_up: Cards, loose: Cards) -> Kinds:
    """Kinds with an open slot: more of them are face up than loose children lie on them."""
    return outnumbering(face_up, raised(loose))


@kernel
def short_kinds(face_up: Cards, loose: Cards) -> Kinds:
    """Kinds with too few cards face up to carry their loose children."""
    return outnumbering(raised(loose), face_up)


@kernel
def parked_in(face_up: Cards, loose: Cards) -> Cards:
    """The loose cards, kings aside, that have no slot, and so take a column each.

    There are none unless any card may fill a space. Where twins have too few slots between them, it
    does not matter which is parked, so the lowest is chosen.
    """
    if spaces() != ANY_CARD:
        return NO_CARDS
    parked = NO_CARDS
    while True:
        cards = lowered(cards_of(short_kinds(face_up, loose & ~parked))) & loose & ~parked
        if not cards:
            return parked
        if build() == BY_SUIT:
            parked |= cards
        else:
            parked |= cards & ~(cards - kinds_with_one(cards))  # the lowest of each kind


@kernel
def fillers() -> Cards:
    """The cards that may fill an empty column."""
    if spaces() == KINGS_ONLY:
        return bits.KINGS
    if spaces() == ANY_CARD:
        return ALL_CARDS
    return NO_CARDS


@kernel
def placeable(open_slots: Kinds, has_empty_column: bool) -> Cards:
    """Cards that could be put on the tableau now."""
    return lowered(cards_of(open_slots)) | (fillers() if has_empty_column else NO_CARDS)
