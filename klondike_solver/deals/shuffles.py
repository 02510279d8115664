"""Numbered deals. A seed of a shuffle always gives the same deal.

Each shuffle gives a deck in the order of `Position.from_deck`.
"""

import contextlib
import itertools
import math
import operator
import random
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..game.cards import ACE, DECK, KING, Card
from ..game.errors import Remedy, SeedError, quoted
from ..game.game import Game
from ..game.position import DEALT_BY_ROWS, Position
from ..game.rules import COLUMNS, DEFAULT_RULES, RuleOptions, Rules
from ..kernel import twister

_SIZE = len(DECK)
_DOWNWARDS = range(_SIZE - 1, 0, -1)
_FIRST_LONG_PYSOL_SEED = 32_000

# The rules of another program, given those that the user has chosen.
UsualRules = Callable[[RuleOptions], RuleOptions]


def solvitaire(seed: int) -> list[Card]:
    """The deck of Blake and Gent's study. The kernel's own shuffle runs here as plain Python."""
    numbers = [0] * len(DECK)
    twister.shuffle(twister.Twister(), seed, numbers)
    return [DECK[number] for number in numbers]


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
    cards = _by_suit("CDHS")
    state = seed
    for place in [*range(_SIZE)] * 7:
        state = 16807 * state % (2**31 - 1)
        _swap(cards, place, state % _SIZE)
    return cards[::-1]


def microsoft(seed: int) -> list[Card]:
    """The deck of Microsoft Solitaire Collection, whose seed is the number of a permutation."""
    cards = _by_suit("SHCD")
    for top in _DOWNWARDS:
        seed, pick = divmod(seed, top + 1)
        _swap(cards, top, pick)
    return cards[::-1]


def windows_xp(seed: int) -> list[Card]:
    cards = list(DECK)
    rand = _microsoft_rand(seed)
    for place in [*range(_SIZE)] * 5:
        _swap(cards, place, next(rand) % _SIZE)
    return cards[::-1]


def kpat(seed: int) -> list[Card]:
    cards = list(DECK)
    rand = _microsoft_rand(seed)
    for top in _DOWNWARDS:
        _swap(cards, top, next(rand) % (top + 1))
    return cards[::-1]


def klondike_solver(seed: int) -> list[Card]:
    """The deck of ShootMe's Klondike-Solver, and of KSolve."""
    cards = _by_suit("CDSH")
    rand = _klondike_solver_rand(seed)
    for _ in range(269):
        _swap(cards, next(rand) % _SIZE, next(rand) % _SIZE)
    return cards


def _klondike_solver_rand(seed: int) -> Iterator[int]:
    """Three signed 32-bit words, stirred 1,000 times before the first number is given."""
    v = seed
    m = 51651237
    t = 895213268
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
    """The deck of PySol, which deals from the end of its deck and from right to left."""
    if seed < _FIRST_LONG_PYSOL_SEED:
        return pysol_ms(seed)
    cards = _by_suit("CSHD")
    generator = random.Random(seed)
    for top in _DOWNWARDS:
        _swap(cards, top, int(generator.random() * (top + 1)))
    return _as_pysol_deals(cards)


def pysol_ms(seed: int) -> list[Card]:
    """The deck for one of PySolFC's numbers that start with ``ms``."""
    return _as_pysol_deals(kpat(seed)[::-1])


def _as_pysol_deals(cards: list[Card]) -> list[Card]:
    leftwards = DEALT_BY_ROWS[::-1]
    places = [pile[row] for row in range(COLUMNS) for pile in leftwards if row < len(pile) - 1]
    places += [pile[-1] for pile in leftwards]
    places += range(len(places), _SIZE)
    return [card for _, card in sorted(zip(places, reversed(cards), strict=True))]


def our_rules(_chosen: RuleOptions) -> RuleOptions:
    """The usual rules of a program that plays as we do."""
    return {}


def draw_1_rules(_chosen: RuleOptions) -> RuleOptions:
    """The usual rules of a program that plays Draw 1 unless it is told otherwise."""
    return {"draw": 1}


def kpatience_rules(chosen: RuleOptions) -> RuleOptions:
    """The usual rules of KPatience, which allows worrying back only at Draw 1."""
    return {} if chosen.get("draw") == 1 else {"worry_back": False}


class Shuffle(NamedTuple):
    """A way to turn a seed from `lowest` to `highest` into a deck."""

    name: str
    lowest: int
    highest: int
    deck_of: Callable[[int], list[Card]]
    usual_rules: UsualRules = our_rules

    def check(self, seed: int) -> int:
        """The seed as an int, or `SeedError` if this shuffle has no such deal."""
        try:
            number = operator.index(seed)
        except TypeError:
            raise SeedError(f"a seed is a whole number, not {quoted(str(seed))}") from None
        if not self.lowest <= number <= self.highest:
            raise SeedError(
                f"seed {number} is out of range: the {self.name} shuffle "
                f"has seeds {self.lowest} to {self.highest}"
            )
        return number


DEFAULT_SHUFFLE = "solvitaire"
PYSOL_MS = "pysol-ms"
SEED = re.compile(r"#?(ms)?(-?[0-9]{1,80})", re.IGNORECASE)  # PySolFC shows #123 or #ms24
_ALL = [
    Shuffle(DEFAULT_SHUFFLE, 0, 2**32 - 1, solvitaire),
    Shuffle("greenfelt", 1, 2**31 - 2, greenfelt),
    Shuffle("microsoft", 0, math.factorial(len(DECK)) - 1, microsoft),
    Shuffle("windows-xp", 0, 2**15 - 1, windows_xp),
    Shuffle("pysol", 1, 10**20 - 1, pysol),
    Shuffle(PYSOL_MS, 1, 2**31 - 1, pysol_ms),
    Shuffle("kpat", 1, 2**31 - 1, kpat, kpatience_rules),
    Shuffle("klondike-solver", 1, 2**31 - 1, klondike_solver, draw_1_rules),
]
SHUFFLES = {shuffle.name: shuffle for shuffle in _ALL}


def shuffle_named(name: str) -> Shuffle:
    if not isinstance(name, str) or name not in SHUFFLES:
        known = ", ".join(SHUFFLES)
        raise SeedError(f"there is no shuffle {quoted(str(name))}; choose from {known}")
    return SHUFFLES[name]


def with_usual_rules(shuffle: str, chosen: RuleOptions) -> RuleOptions:
    """The rules that a user has chosen, and for the rest, those of the shuffle's program."""
    return shuffle_named(shuffle).usual_rules(chosen) | chosen


def deal(seed: int, rules: Rules = DEFAULT_RULES, *, shuffle: str = DEFAULT_SHUFFLE) -> Position:
    """The opening position of deal number `seed`."""
    chosen = shuffle_named(shuffle)
    return Position.from_deck(chosen.deck_of(chosen.check(seed)), rules)


def seeded_game(text: str, shuffle: str | None, rules: RuleOptions) -> Game:
    """The deal with a number as it is typed, in a shuffle that may have been left out."""
    if not (match := SEED.fullmatch(text.strip().lstrip("+").replace("_", ""))):
        raise SeedError(f"the seed must be a number like 24 or ms24, not {quoted(text)}")
    if match[1] and shuffle and not shuffle.startswith("pysol"):
        raise SeedError(f"{text} is a number of PySolFC's, and not of the {shuffle} shuffle")
    if "#" in text and not (match[1] or shuffle):
        raise SeedError(f"it is not clear whose number {text} is", remedy=Remedy.NAME_THE_SHUFFLE)
    seed = int(match[2])
    shuffle = PYSOL_MS if match[1] else shuffle or DEFAULT_SHUFFLE
    start = deal(seed, Rules(**with_usual_rules(shuffle, rules)), shuffle=shuffle)
    return Game(start, seed=seed, shuffle=shuffle)


def seed_name(game: Game) -> str:
    """A game's deal by name, like "seed 24 (pysol)".

    Empty if it has no seed, or its start was edited.
    """
    with contextlib.suppress(SeedError):
        seed = game.seed
        shuffle = game.shuffle or ""
        if seed is not None and game.start == deal(seed, game.start.rules, shuffle=shuffle):
            return f"seed {seed}" if shuffle == DEFAULT_SHUFFLE else f"seed {seed} ({shuffle})"
    return ""
