"""The deals of a study, from seeds, a file or a list, a block at a time."""

import bisect
import functools
import hashlib
import itertools
import logging
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from klondike_solver.deals.files.decoding import streamed_lines
from klondike_solver.deals.files.lines import SourceLine, source_line
from klondike_solver.deals.files.notices import Notices
from klondike_solver.deals.files.paths import StrPath, name_of, naming_file
from klondike_solver.deals.formats import digits, text
from klondike_solver.deals.own_deals import Deal, Deals, checked
from klondike_solver.deals.parsing import rule_lines
from klondike_solver.deals.parsing.titles import is_title
from klondike_solver.deals.shuffles import sampling
from klondike_solver.deals.shuffles.bulk import as_array, shuffled_decks
from klondike_solver.deals.shuffles.catalogue import shuffle_named
from klondike_solver.deals.shuffles.seeds import Seeds, first_seeds, seed_ranges
from klondike_solver.game.cards import DECK
from klondike_solver.game.errors import PositionError, quoted
from klondike_solver.game.rules import Rules

_BLOCK = 2048
_LONGEST_LINE = 4096
_ROW = np.dtype([("line", np.int64), ("deck", np.int8, len(DECK))])

_log = logging.getLogger(__name__)


class Block(NamedTuple):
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
        """Whether a seed is one of these."""
        if self._is_spread:
            number = sampling.spread_index(number) or 0
        index = bisect.bisect(self._sorted, number, key=lambda part: part.start)
        return number in self._sorted[index - 1]

    def blocks(self) -> Iterator[Block]:
        """Every deal, in order."""
        seeds: Iterator[int] = itertools.chain.from_iterable(self._ranges)
        if self._is_spread:
            seeds = map(sampling.spread_seed, seeds)
        while numbers := list(itertools.islice(seeds, _BLOCK)):
            yield Block(numbers, shuffled_decks(numbers, self.name))


class FiledDeals:
    """A file with one 156-digit deal a line, or ``-`` for standard input.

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
                if len(digits.bare(line.text)) > digits.DIGITS + 2:
                    raise line.error("write one 156-digit deal a line, and nothing else")
                deck = as_array([digits.deck_in([line])])[0]
                row = np.array((line.number, deck), _ROW).tobytes()
                digest.update(row)
                self._spool.write(row)
                self.count += 1
            if not self.count:
                raise PositionError("there are no deals; write one 156-digit deal a line")
        self.name = _name_from(digest.hexdigest())
        notices.log(*rule_sets)

    def has(self, number: int) -> bool:
        """Always, since the name stands for the whole file."""
        return True

    def __del__(self) -> None:
        self._spool.close()

    def blocks(self) -> Iterator[Block]:
        """Every deal, in order."""
        self._spool.seek(0)
        while data := self._spool.read(_BLOCK * _ROW.itemsize):
            rows = np.frombuffer(data, _ROW)
            yield Block(rows["line"].tolist(), rows["deck"].copy())


class ListedDeals:
    """A program's own deals."""

    is_sample = True  # as far as we can tell

    def __init__(self, deals: Deals) -> None:
        self._deals, self.count = deals, len(deals)

    @functools.cached_property
    def name(self) -> str:
        """For fresh deals, the name of a file that has just them."""
        digest = hashlib.sha256()
        for numbers, decks in self.blocks():
            if isinstance(decks, np.ndarray):
                rows = np.empty(len(decks), _ROW)
                rows["line"], rows["deck"] = numbers, decks
                digest.update(rows.tobytes())
            else:
                digest.update("".join(map(text.write, decks)).encode())
        return _name_from(digest.hexdigest())

    def has(self, number: int) -> bool:
        """Always, since the name stands for the whole list."""
        return True

    def blocks(self) -> Iterator[Block]:
        """Every deal, in order."""
        for start in range(0, self.count, _BLOCK):
            decks = self._deals[start : start + _BLOCK]
            yield Block(range(start + 1, start + 1 + len(decks)), decks)


# Deals that have been checked. A source's `name` says which deal each number stands for.
DealSource = SeededDeals | FiledDeals | ListedDeals


def own_source(deals: StrPath | Iterable[Deal], rule_sets: Sequence[Rules]) -> DealSource:
    """A user's own deals: a file, or anything that `checked` takes."""
    if isinstance(deals, str | os.PathLike):
        return FiledDeals(deals, rule_sets)
    if not len(own := checked(deals)):
        raise PositionError("there are no deals")
    return ListedDeals(own)


def _name_from(digest: str) -> str:
    return f"file-{digest[:12]}"


def _deal_lines(
    path: StrPath, rule_sets: Sequence[Rules], notices: Notices
) -> Iterator[SourceLine]:
    has_begun = False
    for line in itertools.starmap(source_line, streamed_lines(path, _LONGEST_LINE)):
        if not line.text:
            continue
        if sum(map(str.isdigit, line.text)) > 20 or "E+" in line.text:
            has_begun = True
            yield line
        elif rule_lines.is_rule_line(line):
            notices.add(rule_lines.check_agreement(line, rule_sets))
        elif not has_begun and is_title(line):
            notices.skip_title(line)
        else:
            raise line.error(f"{quoted(line.text)} is no deal; write one 156-digit deal a line")
