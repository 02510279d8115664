"""The deals of a study, from seeds or from a file, a block at a time."""

import bisect
import hashlib
import itertools
import tempfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from klondike_solver.deals.files.decoding import NOT_TEXT, text_stream
from klondike_solver.deals.files.lines import SourceLine, source_line
from klondike_solver.deals.files.paths import StrPath, naming_file
from klondike_solver.deals.formats import digits, keyed
from klondike_solver.deals.shuffles.bulk import Decks, as_array, shuffled_decks
from klondike_solver.deals.shuffles.catalogue import shuffle_named
from klondike_solver.deals.shuffles.seeds import Seeds, first_seeds, seed_ranges
from klondike_solver.game.cards import DECK
from klondike_solver.game.errors import PositionError

_BLOCK = 2048
_LONGEST_LINE = 4096


class Block(NamedTuple):
    """Deals with their numbers: seeds, or lines of a file."""

    numbers: Sequence[int]
    decks: Decks


class SeededDeals:
    """Seeds of a shuffle, by default from 1 up. `count` takes just the first so many."""

    def __init__(self, seeds: Seeds | None, shuffle: str, count: int | None = None) -> None:
        if seeds is None:
            seeds = range(1, shuffle_named(shuffle).highest + 1)
        self._ranges = seed_ranges(seeds, shuffle)
        if count is not None:
            self._ranges = first_seeds(self._ranges, count)
        self._sorted = sorted(self._ranges, key=lambda part: part.start)
        self.name = shuffle
        self.count = sum(part.stop - part.start for part in self._ranges)

    def has(self, number: int) -> bool:
        """Whether a seed is one of these."""
        index = bisect.bisect(self._sorted, number, key=lambda part: part.start)
        return number in self._sorted[index - 1]

    def blocks(self) -> Iterator[Block]:
        """Every deal, in order."""
        seeds = itertools.chain.from_iterable(self._ranges)
        while numbers := list(itertools.islice(seeds, _BLOCK)):
            yield Block(numbers, shuffled_decks(numbers, self.name))


class FiledDeals:
    """A file with one 156-digit deal a line, or ``-`` for standard input.

    It is read once, into a temporary file. So a bad line is found before any work starts, a pipe
    will do, and it does not matter if the file changes during the run.
    """

    _ROW = np.dtype([("line", np.int64), ("deck", np.int8, len(DECK))])

    def __init__(self, path: StrPath) -> None:
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as this object
        self.count = 0
        digest = hashlib.sha256()
        with naming_file("standard input" if path == "-" else path):
            for line in _deal_lines(path):
                if len(digits.bare(line.text)) > digits.DIGITS + 2:
                    raise line.error("write one 156-digit deal a line, and nothing else")
                deck = as_array([digits.deck_in([line])])[0]
                row = np.array((line.number, deck), self._ROW).tobytes()
                digest.update(row)
                self._spool.write(row)
                self.count += 1
            if not self.count:
                raise PositionError("there are no deals; write one 156-digit deal a line")
        self.name = f"file-{digest.hexdigest()[:12]}"

    def has(self, number: int) -> bool:
        """Always, since the name stands for the whole file."""
        return True

    def __del__(self) -> None:
        self._spool.close()

    def blocks(self) -> Iterator[Block]:
        """Every deal, in order."""
        self._spool.seek(0)
        while data := self._spool.read(_BLOCK * self._ROW.itemsize):
            rows = np.frombuffer(data, self._ROW)
            yield Block(rows["line"].tolist(), rows["deck"].copy())


# Deals that have been checked, and can be gone through in constant memory. A source's `name` says
# which deal each number stands for.
DealSource = SeededDeals | FiledDeals


def _deal_lines(path: StrPath) -> Iterator[SourceLine]:
    with (
        open(0 if path == "-" else path, "rb", closefd=path != "-") as file,
        text_stream(file) as stream,
    ):
        has_begun = False
        for number, raw in enumerate(iter(lambda: stream.readline(_LONGEST_LINE), ""), 1):
            line = source_line(number, raw)
            if "\0" in raw:
                raise PositionError(NOT_TEXT)
            if len(raw) == _LONGEST_LINE:
                raise line.error("the line is too long; write one 156-digit deal a line")
            if line.text:
                has_begun = has_begun or sum(map(str.isdigit, line.text)) > 20
                if has_begun or "E+" in line.text or not keyed.is_title(line, ["draw"]):
                    yield line
