"""The Mersenne Twister, MT19937, and the default shuffle that is made with it."""

from typing import Annotated

from ..game.rules import COLUMNS, STOCK_SIZE
from ..language import Array, Byte, Record, kernel, routine
from .board.bits import CARD_COUNT

_WORDS = 624
_DISTANCE = 397
_MASK = 0xFFFFFFFF
_TOP_BIT = 0x80000000
_ON_TABLEAU = CARD_COUNT - STOCK_SIZE
_SUIT_ORDER = 0, 2, 3, 1  # the pack starts with each rank's club, heart, spade and diamond


class Twister(Record):
    """The state of a generator of random numbers, and a pack of cards to shuffle."""

    words: Annotated[Array[int], _WORDS]
    seeded: int  # the words that have been filled in. A shuffle needs only some of them.
    place: int
    pack: Annotated[Array[Byte], CARD_COUNT]


@kernel
def _seed_up_to(twister: Twister, end: int) -> None:
    """Fill in the generator's first `end` words from its seed, where that has not been done yet."""
    word = twister.words[twister.seeded - 1]
    for index in range(twister.seeded, end):
        word = (1812433253 * (word ^ (word >> 30)) + index) & _MASK
        twister.words[index] = word
    twister.seeded = max(twister.seeded, end)


@kernel
def _seed_as_cpp_does(twister: Twister, seed: int) -> None:
    """Start the numbers of C++'s ``std::mt19937(seed)``."""
    twister.words[0] = seed
    twister.seeded = 1
    twister.place = 0


@routine
def seed_as_python_does_with_0(twister: Twister) -> None:
    """Start the numbers of ``random.Random(0)``."""
    _seed_as_cpp_does(twister, 19650218)
    _seed_up_to(twister, _WORDS)
    words = twister.words
    index = 1
    for turn in range(2 * _WORDS - 1):
        last = words[index - 1] ^ (words[index - 1] >> 30)
        if turn < _WORDS:
            words[index] = (words[index] ^ (last * 1664525)) & _MASK
        else:
            words[index] = ((words[index] ^ (last * 1566083941)) - index) & _MASK
        index += 1
        if index == _WORDS:
            words[0] = words[_WORDS - 1]
            index = 1
    words[0] = _TOP_BIT


@routine
def next_word(twister: Twister) -> int:
    """Return the generator's next 32 random bits."""
    words = twister.words
    place = twister.place
    _seed_up_to(twister, min(place + _DISTANCE + 1, _WORDS))
    twister.place = (place + 1) % _WORDS
    joined = (words[place] & _TOP_BIT) | (words[twister.place] & (_TOP_BIT - 1))
    twist = (joined & 1) * 0x9908B0DF  # no branch, as the processor cannot guess a random bit
    word = words[(place + _DISTANCE) % _WORDS] ^ (joined >> 1) ^ twist
    words[place] = word
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    return word ^ (word >> 18)


@kernel
def shuffle(twister: Twister, seed: int, deck: Array[int]) -> None:
    """Write a seed's deck, with each card as its place in `DECK`."""
    _seed_as_cpp_does(twister, seed)
    pack = twister.pack
    for place in range(CARD_COUNT):
        pack[place] = (place & ~3) | _SUIT_ORDER[place & 3]
    for top in range(CARD_COUNT - 1, 0, -1):
        pick = top + 1
        while pick > top:
            pick = next_word(twister) // ((_MASK + 1) // (top + 1))
        pack[top], pack[pick] = pack[pick], pack[top]
    place = 0
    for width in range(COLUMNS, 0, -1):  # the 28th card down to the first, each row from the right
        for column in range(width):
            deck[place + column] = pack[_ON_TABLEAU - place - width + column]
        place += width
    for place in range(_ON_TABLEAU, CARD_COUNT):
        deck[place] = pack[place]
