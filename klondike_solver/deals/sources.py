"""Many deals, a batch at a time: from seeds, from a file, or as a program hands them over."""

import bisect
import dataclasses
import functools
import hashlib
import itertools
import logging
import os
import struct
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

from ..game.cards import CARD_NUMBERS, DECK, UNKNOWN, Card, as_card
from ..game.errors import KlondikeError, PositionError, expect, quoted
from ..game.game import with_every_card
from ..game.position import Position, deck_of
from ..game.rules import Rules
from ..game.scoring import starting_score
from ..system.files import StrPath, name_of, naming_file
from . import seeds as sampling
from .formats import deck as deck_format
from .formats import digits, text
from .parsing import rule_lines
from .parsing.lines import Notices, SourceLine, source_line, streamed_lines
from .parsing.titles import is_title, skip_title
from .seeds import Seeds, first_seeds, seed_ranges
from .shuffles import DEFAULT_SHUFFLE, shuffle_named, solvitaire

_BATCH = 2048
_LONGEST_LINE = 4096
_ROW = struct.Struct(f"<q{len(DECK)}s")  # a number and its deck

_log = logging.getLogger(__name__)


def deck_bytes(deck: Iterable[Card]) -> bytes:
    """A deck as one byte for each card: its place in `DECK`."""
    return bytes(map(CARD_NUMBERS.__getitem__, deck))


@dataclass(frozen=True)
class Decks:
    """The `deck_bytes` of one deal after another, or seeds of the default shuffle."""

    data: bytes | Sequence[int]

    def __len__(self) -> int:
        return len(self.data) // self._size

    def __getitem__(self, part: slice) -> "Decks":
        return Decks(self.data[part.start * self._size : part.stop * self._size])

    def __iter__(self) -> Iterator[bytes]:
        if isinstance(data := self.data, bytes):
            return (data[at : at + len(DECK)] for at in range(0, len(data), len(DECK)))
        return (deck_bytes(solvitaire(seed)) for seed in data)

    @property
    def _size(self) -> int:
        return len(DECK) if isinstance(self.data, bytes) else 1


Deal = Position | str | Iterable[Card | str | SupportsIndex]

# Checked deals. Fresh ones are decks, unless one of them has moved on.
Deals = Decks | Sequence[Position]

_ROWS_AT_ONCE = 1 << 16
_IN_ORDER = list(range(len(DECK)))


def is_array_of_numbers(deals: Any) -> bool:
    """Whether the deals are a NumPy array of numbers. This does not import NumPy."""
    is_array = "numpy" in sys.modules and isinstance(deals, sys.modules["numpy"].ndarray)
    return is_array and deals.dtype.kind not in "OU"


def checked(deals: Iterable[Deal]) -> Deals:
    """The deals, with every card known. A bad one is named by its index."""
    rule = "deals must be a list or an array of deals; for deals' numbers, use seeds"
    expect(deals, Iterable, rule, PositionError)
    if isinstance(deals, str):
        raise PositionError("deals must be a list or an array of deals, and not one text")
    if is_array_of_numbers(deals):
        return _checked_array(deals)
    decks = bytearray()
    positions: dict[int, Position] = {}
    for index, deal in enumerate(deals):
        found = _deck_or_position(index, deal)
        if isinstance(found, Position):
            positions[index] = found
            found = DECK
        decks += deck_bytes(found)
    fresh = Decks(bytes(decks))
    if not positions:
        return fresh
    return [positions.get(at) or Position.from_deck(deck) for at, deck in enumerate(fresh)]


def _checked_array(decks: Any) -> Decks:
    import numpy as np

    if decks.dtype.kind not in "iu" or decks.shape[1:] != (len(DECK),):
        raise PositionError(
            f"an array of deals holds whole numbers in the shape (n, {len(DECK)}), "
            f"and this one holds {decks.dtype} in the shape {decks.shape}"
        )
    for start in range(0, len(decks), _ROWS_AT_ONCE):
        is_bad = (np.sort(decks[start : start + _ROWS_AT_ONCE]) != _IN_ORDER).any(axis=1)
        for index in start + np.flatnonzero(is_bad):
            _deck_or_position(int(index), decks[index])
    return Decks(np.asarray(decks, np.int8).tobytes())


def _deck_or_position(index: int, deal: Deal) -> Position | Sequence[Card]:
    try:
        if isinstance(deal, str) and digits.is_mostly_digits(line := source_line(0, deal)):
            return digits.deck_in([line])
        if not isinstance(deal, Position):
            expect(deal, Iterable, "a deal is a Position, 156 digits or 52 cards", PositionError)
            cards = deal if isinstance(deal, str) else [*map(as_card, deal)]
            if isinstance(cards, list) and len(cards) == len(DECK) == len({*cards} & {*DECK}):
                return cards
            deal = Position.from_deck(cards)  # which says what is wrong, unless that is only a ??
        deal = with_every_card(deal, "this needs every card")
    except KlondikeError as error:
        raise error.begun_with(f"deals[{index}]: ") from None
    return deck_of(deal) or deal


def positions_in(deals: Deals, rules: Rules) -> Iterable[Position]:
    """Checked deals as positions, under these rules."""
    if isinstance(deals, Decks):
        return (Position.from_deck(deck, rules) for deck in deals)
    return (_under(position, rules) for position in deals)


def _under(position: Position, rules: Rules) -> Position:
    is_same_unit = rules.scoring is position.rules.scoring
    score = position.score if is_same_unit else starting_score(rules, sum(position.foundations))
    return dataclasses.replace(position, rules=rules, score=score)


class Batch(NamedTuple):
    """Deals with their numbers: seeds, lines of a file, or places in a list, from 1."""

    numbers: Sequence[int]
    decks: Deals


class SeededDeals:
    """Seeds of a shuffle: a user's, or else our own sample. `count` takes the first so many."""

    def __init__(self, seeds: Seeds | None, shuffle: str, count: int | None = None) -> None:
        self._is_spread = seeds is None and shuffle == sampling.MIXES_BADLY
        if seeds is None:
            highest = sampling.MOST_SPREAD if self._is_spread else shuffle_named(shuffle).highest
            seeds = range(1, highest + 1)
        self._ranges = seed_ranges(seeds, shuffle)
        if count is not None:
            self._ranges = first_seeds(self._ranges, count)
        self._sorted = sorted(self._ranges, key=lambda part: part.start)
        self.name = shuffle
        self.count = sum(part.stop - part.start for part in self._ranges)
        self.is_sample = self._is_spread or sampling.is_sample(self._sorted, shuffle)
        if not self.is_sample:
            _log.warning(
                "These seeds are no sample of deals: in the %s shuffle, small seeds are nearly "
                "sorted decks, and neighbours nearly the same deal. Without seeds of your own or "
                "an earlier results file, they are drawn from the whole range.",
                shuffle,
            )

    def has(self, number: int) -> bool:
        if self._is_spread:
            number = sampling.spread_index(number) or 0
        index = bisect.bisect(self._sorted, number, key=lambda part: part.start)
        return number in self._sorted[index - 1]

    def batches(self) -> Iterator[Batch]:
        seeds: Iterator[int] = itertools.chain.from_iterable(self._ranges)
        if self._is_spread:
            seeds = map(sampling.spread_seed, seeds)
        while numbers := list(itertools.islice(seeds, _BATCH)):
            if self.name == DEFAULT_SHUFFLE:  # which the kernel knows
                yield Batch(numbers, Decks(numbers))
            else:
                decks = map(shuffle_named(self.name).deck_of, numbers)
                yield Batch(numbers, Decks(b"".join(map(deck_bytes, decks))))


class FiledDeals:
    """A file with one deal a line, as 156 digits or 52 cards, or ``-`` for standard input.

    It is read once, into a temporary file. So a bad line is found before any work starts, a pipe
    will do, and it does not matter if the file changes during the run.
    """

    is_sample = True  # as far as we can tell

    def __init__(self, path: StrPath, rule_sets: Sequence[Rules]) -> None:
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as this object
        self.count = 0
        digest = hashlib.sha256()
        with naming_file(path):
            notices = Notices(name_of(path))
            for line in _deal_lines(path, rule_sets, notices):
                row = _ROW.pack(line.number, deck_bytes(_deck_on(line)))
                digest.update(row)
                self._spool.write(row)
                self.count += 1
            if not self.count:
                raise PositionError("there are no deals; write one 156-digit deal a line")
        self.name = f"file-{digest.hexdigest()[:12]}"
        notices.log(*rule_sets)

    def __del__(self) -> None:
        self._spool.close()

    def batches(self) -> Iterator[Batch]:
        self._spool.seek(0)
        while data := self._spool.read(_BATCH * _ROW.size):
            numbers, decks = zip(*_ROW.iter_unpack(data), strict=True)
            yield Batch(numbers, Decks(b"".join(decks)))


class ListedDeals:
    """A program's own deals."""

    is_sample = True  # as far as we can tell

    def __init__(self, deals: Deals) -> None:
        self._deals = deals
        self.count = len(deals)

    @functools.cached_property
    def name(self) -> str:
        """A name for these deals in a results file.

        Fresh deals get that of a file of the same deals.
        """
        digest = hashlib.sha256()
        for numbers, decks in self.batches():
            if isinstance(decks, Decks):
                digest.update(b"".join(map(_ROW.pack, numbers, decks)))
            else:
                digest.update("".join(map(text.write, decks)).encode())
        return f"file-{digest.hexdigest()[:12]}"

    def batches(self) -> Iterator[Batch]:
        for start in range(0, self.count, _BATCH):
            decks = self._deals[start : start + _BATCH]
            yield Batch(range(start + 1, start + 1 + len(decks)), decks)


# Deals that have been checked. A source's `name` says which deal each number stands for.
DealSource = SeededDeals | FiledDeals | ListedDeals


def own_source(deals: StrPath | Iterable[Deal], rule_sets: Sequence[Rules]) -> DealSource:
    """A user's own deals: a file, or anything that `checked` takes."""
    if isinstance(deals, str | os.PathLike):
        return FiledDeals(deals, rule_sets)
    if not len(own := checked(deals)):
        raise PositionError("there are no deals")
    return ListedDeals(own)


def _deck_on(line: SourceLine) -> Sequence[Card]:
    if not digits.is_mostly_digits(line) and deck_format.is_whole_line(line):
        if UNKNOWN in (cards := deck_format.deck_in([line])):
            raise line.error("a deal needs every card, and this one has ??")
        return cards
    if len(digits.bare(line.text)) > digits.DIGITS + 2:
        raise line.error("write one 156-digit deal a line, and nothing else")
    return digits.deck_in([line])


def _deal_lines(path: StrPath, rules: Sequence[Rules], notices: Notices) -> Iterator[SourceLine]:
    has_begun = False
    for line in itertools.starmap(source_line, streamed_lines(path, _LONGEST_LINE)):
        if not line.text:
            continue
        if sum(map(str.isdigit, line.text)) > 20 or "E+" in line.text:
            has_begun = True
            yield line
        elif rule_lines.is_rule_line(line):
            notices.add(rule_lines.check_agreement(line, rules))
        elif not has_begun and is_title(line):
            skip_title(line, notices)
        else:
            raise line.error(f"{quoted(line.text)} is no deal; write one 156-digit deal a line")
