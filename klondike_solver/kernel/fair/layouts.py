"""Layouts: guesses at where the unseen cards lie. The field calls them determinizations.

They come in *rounds*, each of which puts every unseen card once in every unseen place. They depend
only on which cards are unseen.
"""

from typing import Annotated

from ...language import Array, Byte, Record, kernel, lowest, routine
from ..board.bits import CARD_COUNT, Cards, bit_at, has
from ..board.state import NO_CARD, Layout
from ..protocol import MOST_LISTED
from ..twister import Twister, next_word, seed_as_python_does_with_0

_MOST_LAYOUTS = 20_000
MOST_ROUNDS = _MOST_LAYOUTS // (MOST_LISTED + 1)
_MOST_ORDERS = 120  # the orders of `MOST_LISTED` cards, with the first kept in its place


class Rounds(Record):
    """The rounds of layouts for one set of unseen cards, and the order of the current round."""

    twister: Twister
    unseen: Cards
    size: int  # the number of unseen cards
    cards: Annotated[Array[Byte], CARD_COUNT]  # in the order of `DECK`
    indices: Annotated[Array[Byte], CARD_COUNT]  # each unseen card's index in `cards`
    total: int  # the number of rounds
    number: int  # how many rounds have been started
    order: Annotated[Array[Byte], _MOST_ORDERS]  # the indices, shuffled for this round
    listing: Annotated[Array[Byte], _MOST_ORDERS]  # for few cards: each round's order, by number
    keys: Annotated[Array[int], _MOST_ORDERS]


@routine
def _shuffle(rounds: Rounds, size: int, order: Array[int]) -> None:
    """Write the numbers below `size` into `order`, shuffled by sorting on a random key for each."""
    for index in range(size):
        key = (next_word(rounds.twister) >> 5) << 26
        key = key | (next_word(rounds.twister) >> 6)
        place = index
        while place and rounds.keys[place - 1] > key:
            rounds.keys[place] = rounds.keys[place - 1]
            order[place] = order[place - 1]
            place -= 1
        rounds.keys[place] = key
        order[place] = index


@routine
def begin_rounds(rounds: Rounds, unseen: Cards) -> None:
    """Get ready for the first round. With few cards, the rounds hold every layout just once."""
    seed_as_python_does_with_0(rounds.twister)
    rounds.unseen = unseen
    rounds.size = 0
    rounds.number = 0
    rounds.total = 1
    for number in range(CARD_COUNT):
        if has(unseen, bit_at(number)):
            rounds.cards[rounds.size] = bit_at(number)
            rounds.indices[bit_at(number)] = rounds.size
            rounds.size += 1
    if rounds.size > MOST_LISTED:
        rounds.total = _MOST_LAYOUTS // rounds.size
        return
    for factor in range(1, rounds.size):
        rounds.total *= factor
    _shuffle(rounds, rounds.total, rounds.listing)


@routine
def next_round(rounds: Rounds) -> None:
    """Start the next round, by putting the unseen cards in a new order."""
    rounds.number += 1
    if rounds.size > MOST_LISTED:
        _shuffle(rounds, rounds.size, rounds.order)
        return
    # The first card stays. The others take the order that has this number in dictionary order.
    number = rounds.listing[rounds.number - 1]
    orders = rounds.total
    left = (1 << rounds.size) - 2
    rounds.order[0] = 0
    for place in range(1, rounds.size):
        orders //= rounds.size - place
        choices = left
        for _ in range(number // orders):
            choices &= choices - 1
        rounds.order[place] = lowest(choices)
        left = left ^ (choices & -choices)
        number %= orders


@kernel
def layouts_in_round(rounds: Rounds) -> int:
    """How many layouts a round has: one for each unseen card, or just one if no card is unseen."""
    return max(rounds.size, 1)


@kernel
def card_for(rounds: Rounds, offset: int, card: int) -> int:
    """The card that replaces a stand-in, in the current round's layout number `offset`.

    A card that is known, or `NO_CARD`, is returned as it is.
    """
    if card == NO_CARD or not has(rounds.unseen, card):
        return card
    place = rounds.indices[card] + offset
    if place >= rounds.size:
        place -= rounds.size
    return rounds.cards[rounds.order[place]]


@routine
def deal(rounds: Rounds, offset: int, with_stand_ins: Layout, layout: Layout) -> None:
    """Write the current round's layout number `offset`, by replacing a layout's stand-ins."""
    for place in range(len(layout.locked)):
        layout.locked[place] = card_for(rounds, offset, with_stand_ins.locked[place])
    for place in range(len(layout.stock)):
        layout.stock[place] = card_for(rounds, offset, with_stand_ins.stock[place])
    layout.waste_size = with_stand_ins.waste_size
    layout.home = with_stand_ins.home
