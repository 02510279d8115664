"""A results file that survives anything: rows are only appended, and a torn one is cut off."""

import contextlib
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import filelock

from klondike_solver.analysis.studies.results.row_format import HEADER, RowFormat
from klondike_solver.analysis.studies.rows import Job, Row
from klondike_solver.deals.files.paths import StrPath, naming_file, replacing
from klondike_solver.deals.sources import DealSource
from klondike_solver.game.errors import ResultsFileError

_PAGE = 256
_LONGEST_LINE = 1024
_TORN_ROW = re.compile(r"(?:[0-9]+(?:,[a-z0-9, .+-]*)?)?\x00*")  # a crash can leave zeros


class ResultsFile:
    """An open, locked file, and which rows it already has."""

    def __init__(self, path: StrPath, job: Job, source: DealSource) -> None:
        self._name, self._path = path, Path(os.path.realpath(path))
        self._job, self._source, self._format = job, source, RowFormat(job, source.name)
        self._all = tuple(range(len(job.rule_sets)))
        self._pages: defaultdict[int, bytearray] = defaultdict(
            lambda: bytearray(_PAGE * len(self._all))
        )

    @contextlib.contextmanager
    def opened(self, count: Callable[[Sequence[Row]], None]) -> Iterator[None]:
        """Lock the file, pass its rows for this run's deals to `count`, and get ready to append."""
        with contextlib.ExitStack() as stack:
            with naming_file(self._name, ResultsFileError):
                stack.enter_context(self._locked())
                self._size, self._retries = self._read(count) if self._path.exists() else (0, set())
                self._file = self._path.open("ab", buffering=0)
                stack.callback(lambda: self._file.close())
                if self._file.tell() != self._size:
                    self._file.truncate(self._size)
            if not self._size:
                self._append(HEADER)
            yield

    def missing_rule_sets(self, deal: int) -> tuple[int, ...]:
        """The rule sets under which a deal has yet to be run."""
        page = self._pages.get(deal // _PAGE)
        if page is None:
            return self._all
        return tuple(index for index in self._all if not page[index * _PAGE + deal % _PAGE])

    def write(self, rows: Sequence[Row]) -> None:
        """Add rows: all of them, or none."""
        add = self._replace_retries if self._retries else self._append
        add(self._format.lines(rows))

    def _append(self, text: str) -> None:
        data = memoryview(text.encode())
        with self._writing():
            while data:
                data = data[self._file.write(data) :]
            self._size += len(text)

    def _replace_retries(self, text: str) -> None:
        """Replace the file, all at once, by a copy with `text` and without the lines to retry.

        Were those dropped before there was a row to add, a stopped run could leave a rule set with
        none, and the file would look as if it came from other settings.
        """
        with self._writing():
            with replacing(self._path) as new, open(self._path, "rb") as old:
                new.writelines(line for at, line in enumerate(old, 1) if at not in self._retries)
                new.write(text.encode())
                self._file.close()  # Windows cannot replace an open file
            self._file = self._path.open("ab", buffering=0)
            self._size, self._retries = self._file.tell(), set()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with contextlib.suppress(OSError, ValueError):
                self._file.truncate(self._size)
            with naming_file(self._name):
                raise ResultsFileError(
                    f"{error.strerror}; the rows so far are safe, and the same command carries on"
                ) from None

    def _locked(self) -> contextlib.AbstractContextManager[object]:
        if not self._path.parent.is_dir():
            raise ResultsFileError("there is no such folder")
        if self._path.exists() and not self._path.is_file():
            raise ResultsFileError("this is not a regular file")
        try:
            return filelock.FileLock(f"{self._path}.lock").acquire(timeout=0)
        except filelock.Timeout:
            raise ResultsFileError("another run is writing it") from None

    def _read(self, count: Callable[[Sequence[Row]], None]) -> tuple[int, set[int]]:
        """Check every line. Return the size of the whole ones, and which ones to retry."""
        retries: list[tuple[int, Row]] = []
        rule_sets, rows = set(), 0
        with open(self._path, "rb") as file:
            size = _header_size(file)
            for number, line in enumerate(_lines(file), 2):
                if _TORN_ROW.fullmatch(line) and not file.peek(1):
                    break
                try:
                    row, has_higher_limit = self._format.row(line)
                    self._mark(row, is_done=True)
                except ResultsFileError as error:
                    raise ResultsFileError(f"line {number}: {error}") from None
                rule_sets.add(row.rule_set)
                size, rows = size + len(line), rows + 1
                if self._source.has(row.deal):
                    if has_higher_limit:
                        retries.append((number, row))
                    else:
                        count([row])
        if len(rule_sets) < min(len(self._all), rows):
            raise ResultsFileError("it is from fewer rule sets; give another file name")
        for _, row in retries:
            self._mark(row, is_done=False)
        return size, {number for number, _ in retries}

    def _mark(self, row: Row, is_done: bool) -> None:
        page, index = self._pages[row.deal // _PAGE], row.rule_set * _PAGE + row.deal % _PAGE
        if is_done and page[index]:
            raise ResultsFileError(f"deal {row.deal} is there twice")
        page[index] = is_done


def _lines(file: BinaryIO) -> Iterator[str]:
    while line := file.readline(_LONGEST_LINE):
        yield line.decode("latin-1")


def _header_size(file: BinaryIO) -> int:
    """The header's size, or 0 if a run was stopped before it had written one."""
    header = next(_lines(file), "")
    if HEADER.startswith(header):
        return len(header) if header == HEADER else 0
    if re.sub("[^a-z]", "", header) == re.sub("[^a-z]", "", HEADER):
        raise ResultsFileError(
            "another program has saved it, and may have changed its values; "
            "use the original, or give another file name"
        )
    raise ResultsFileError("this is not a klondike results file; give another file name")
