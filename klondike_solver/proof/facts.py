"""What never happens in a knot's game, read from the states that the checker has been through.

An explanation is made from these facts. No verdict rests on them.
"""

from typing import Annotated

from ..game.cards import DECK, KING, SUITS
from ..language import Array, Byte, Record, count, highest, kernel, lowest
from .checker import (
    ALL_CARDS,
    IN_SUITS,
    Cards,
    KnotGame,
    Placing,
    Search,
    built_up,
    face_up_in,
    playable_in,
)

HEIGHTS = KING + 1  # that a foundation can have

_CARD_COUNT = len(DECK)
_NO_TURN = 2 * _CARD_COUNT  # later than any card's: see `_note_clash`


class CardsSeen(Record):
    """Of some states: the cards that are face up in any, home in any, and not loose in any."""

    face_up: Cards
    home: Cards
    not_loose: Cards


class Facts(Record):
    """Notes on the states of a lost knot game. They are facts once `take_notes` has finished."""

    moved: Cards  # the cards that are, in some state, neither locked nor in the stock
    playable: Cards  # the cards that can, in some state, be picked up from there
    ever: CardsSeen
    while_playable: Annotated[Array[CardsSeen], len(DECK)]
    # Whether the foundations ever have some heights, which are the digits of the index.
    heights: Annotated[Array[Byte], HEIGHTS ** len(SUITS)]
    clashing: Cards  # no one line moves all of these, and none of them could be left out

    readings: int  # how often the whole table has been read
    next_entry: int
    first_turn: int  # the earliest that `_note_clash` has found in this reading


@kernel
def take_notes(game: KnotGame, search: Search, facts: Facts, entries: int) -> bool:
    """Read this many more entries of the table, and return whether the facts are complete.

    The first reading notes what is seen. Each later one adds a card to those that clash.
    """
    covering = _covering_cards(game)
    end = min(facts.next_entry + entries, len(search.table))
    for index in range(facts.next_entry, end):
        placing = search.table[index]
        if placing.waste_sizes and facts.readings:
            _note_clash(game, placing, covering, facts)
        elif placing.waste_sizes:
            _note_cards(game, placing, facts)
    facts.next_entry = end
    if end < len(search.table):
        return False

    if facts.readings:
        if not 0 <= facts.first_turn < _NO_TURN:
            return True
        facts.clashing |= 1 << (facts.first_turn % _CARD_COUNT)
    facts.readings += 1
    facts.next_entry = 0
    facts.first_turn = _NO_TURN
    return False


@kernel
def _note_cards(game: KnotGame, placing: Placing, facts: Facts) -> None:
    """Note where the cards are in one placing."""
    playable = playable_in(game, placing.unmoved, placing.waste_sizes)
    face_up = face_up_in(game, playable, placing.loose)
    facts.moved |= ALL_CARDS & ~placing.unmoved
    facts.playable |= playable
    _note_seen(facts.ever, placing, face_up)
    while playable:
        _note_seen(facts.while_playable[lowest(playable)], placing, face_up)
        playable &= playable - 1

    home = built_up(placing.unmoved | placing.loose)
    index = 0
    for suit in IN_SUITS:
        index = index * HEIGHTS + count(home & suit)
    facts.heights[index] = True


@kernel
def _note_seen(seen: CardsSeen, placing: Placing, face_up: Cards) -> None:
    seen.face_up |= face_up
    seen.home |= ALL_CARDS & ~(placing.unmoved | placing.loose)
    seen.not_loose |= ALL_CARDS & ~placing.loose


@kernel
def _covering_cards(game: KnotGame) -> Cards:
    """The locked cards that lie on another."""
    covering = 0
    for card in range(_CARD_COUNT):
        if game.locked & (1 << card):
            covering |= game.ahead[card]
    return covering


@kernel
def _note_clash(game: KnotGame, placing: Placing, covering: Cards, facts: Facts) -> None:
    """Note which card must join those that clash, if this placing has moved all of those.

    No line moves all the knot's ordered and `covering` cards, as that would win. They are left out
    in turn, the ordered ones first and each kind from the lowest, while that stays true. So a card
    must stay if it is the last in turn that some placing has not moved.
    """
    if placing.unmoved & facts.clashing:
        return
    if placing.unmoved & covering:
        turn = _CARD_COUNT + highest(placing.unmoved & covering)
    else:
        turn = highest(placing.unmoved & game.ordered & game.knot)
    facts.first_turn = min(facts.first_turn, turn)
