"""Other programs' shuffles. Each gives a deck in the order of `Position.from_deck`."""

import itertools
import random
from collections.abc import Iterator

from klondike_solver.game.cards import ACE, DECK, KING, Card
from klondike_solver.game.position import DEALT_BY_ROWS
from klondike_solver.game.rules import COLUMNS

_SIZE = len(DECK)
_DOWNWARDS = range(_SIZE - 1, 0, -1)
_FIRST_LONG_PYSOL_SEED = 32_000


def _by_suit(suits: str) -> list[Card]:
    return [Card(rank, suit) for suit in suits for rank in range(ACE, KING + 1)]


def _swap(cards: list[Card], one: int, other: int) -> None:
    cards[one], cards[other] = cards[other], cards[one]


def _microsoft_rand(state: int) -> Iterator[int]:
    """The rand() of Microsoft's C library."""
    while True:
        state = (214013 * state + 2531011) % 2**32
        yield state >> 16 & 0x7FFF


def greenfelt(seed: int) -> list[Card]:
    """greenfelt.net."""
    cards, state = _by_suit("CDHS"), seed
    for place in [*range(_SIZE)] * 7:
        state = 16807 * state % (2**31 - 1)
        _swap(cards, place, state % _SIZE)
    return cards[::-1]


def microsoft(seed: int) -> list[Card]:
    """Microsoft Solitaire Collection, whose seed is the number of a permutation."""
    cards = _by_suit("SHCD")
    for top in _DOWNWARDS:
        seed, pick = divmod(seed, top + 1)
        _swap(cards, top, pick)
    return cards[::-1]


def windows_xp(seed: int) -> list[Card]:
    """The Solitaire of Windows XP."""
    cards, rand = list(DECK), _microsoft_rand(seed)
    for place in [*range(_SIZE)] * 5:
        _swap(cards, place, next(rand) % _SIZE)
    return cards[::-1]


def kpat(seed: int) -> list[Card]:
    """KPatience."""
    cards, rand = list(DECK), _microsoft_rand(seed)
    for top in _DOWNWARDS:
        _swap(cards, top, next(rand) % (top + 1))
    return cards[::-1]


def klondike_solver(seed: int) -> list[Card]:
    """ShootMe's Klondike-Solver, and KSolve after it."""
    cards, rand = _by_suit("CDSH"), _klondike_solver_rand(seed)
    for _ in range(269):
        _swap(cards, next(rand) % _SIZE, next(rand) % _SIZE)
    return cards


def _klondike_solver_rand(seed: int) -> Iterator[int]:
    """Three signed 32-bit words, stirred 1,000 times before the first number is given."""
    v, m, t = seed, 51651237, 895213268
    for step in itertools.count():
        if step == 50:
            v = _signed(0x9417B3AF ^ seed ^ seed >> 15)
        y = (t - m) ^ t ^ v ^ m
        m ^= t ^ v
        v ^= t - m
        t = _signed(t ^ v ^ y)
        v = _signed(v ^ t << 7 ^ m >> 16 ^ y << 8)
        if step >= 1000:
            yield v & 0x7FFFFFFF


def _signed(word: int) -> int:
    return (word + 2**31) % 2**32 - 2**31


def pysol(seed: int) -> list[Card]:
    """PySol, which deals from the end of its deck and from right to left."""
    if seed < _FIRST_LONG_PYSOL_SEED:
        return pysol_ms(seed)
    cards, generator = _by_suit("CSHD"), random.Random(seed)
    for top in _DOWNWARDS:
        _swap(cards, top, int(generator.random() * (top + 1)))
    return _as_pysol_deals(cards)


def pysol_ms(seed: int) -> list[Card]:
    """PySolFC's numbers that start with ``ms``."""
    return _as_pysol_deals(kpat(seed)[::-1])


def _as_pysol_deals(cards: list[Card]) -> list[Card]:
    leftwards = DEALT_BY_ROWS[::-1]
    places = [pile[row] for row in range(COLUMNS) for pile in leftwards if row < len(pile) - 1]
    places += [pile[-1] for pile in leftwards]
    places += range(len(places), _SIZE)
    return [card for _, card in sorted(zip(places, reversed(cards), strict=True))]
