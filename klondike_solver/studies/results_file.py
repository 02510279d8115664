"""A results file that survives anything: rows are only appended, and a torn one is cut off."""

import contextlib
import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from ..deals.sources import DealSource, SeededDeals
from ..game.errors import ClosedFileError, Remedy, ResultsFileError
from ..system.files import StrPath, locked, name_of, naming_file, replacing
from .row_format import HEADER, RowFormat
from .rows import Measure, Row, StudySpec

_PAGE = 256
_LONGEST_LINE = 1024
_TORN_ROW = re.compile(r"(?:[0-9]+(?:,[A-Za-z0-9, .+-]*)?)?\x00*")  # a crash can leave zeros
_OTHER_PLAYER = "its fair games were played by another release's fair player"
OLD_GRADES = "it has grades with no hardness, as from an earlier release, whose scale was another"

_log = logging.getLogger(__name__)


class ResultsFile:
    """An open, locked file, and which rows it already has."""

    def __init__(self, path: StrPath, spec: StudySpec, source: DealSource) -> None:
        self._name = path
        self._path = Path(os.path.realpath(path))
        self._spec = spec
        self._source = source
        self._format = RowFormat(spec, source.name)
        self._all = tuple(range(len(spec.cases)))
        self._pages: dict[int, int] = {}  # a bit for each row, so that a range takes little room

    @contextlib.contextmanager
    def opened(self, count: Callable[[Sequence[Row]], None]) -> Iterator[None]:
        """Lock the file, pass its rows for this run's deals to `count`, and get ready to append."""
        with contextlib.ExitStack() as stack:
            with naming_file(self._name, ResultsFileError):
                stack.enter_context(self._locked())
                self._size, self._retries = self._read(count) if self._path.exists() else (0, set())
                if self._format.has_other_fair_player:
                    _log.warning("%s: %s.", name_of(self._name), _OTHER_PLAYER)
                if self._spec.has_old_grades:
                    _log.warning("%s: %s.", name_of(self._name), OLD_GRADES)
                self._file = self._path.open("ab", buffering=0)
                stack.callback(lambda: self._file.close())
                if self._file.tell() != self._size and not self._why_closed():
                    self._file.truncate(self._size)
            if not self._size:
                self._append(self._format.header)
            yield

    def check_extendable(self) -> None:
        """Refuse to mix the games of two fair players, or grades on two scales."""
        if cause := self._why_closed():
            with naming_file(self._name):
                raise ClosedFileError(
                    f"it lacks some of these deals, and {cause}; give another file name"
                )

    def _why_closed(self) -> str:
        if self._format.has_other_fair_player:
            return "this release's fair player cannot add them"
        return "this release would grade them on another scale" if self._spec.has_old_grades else ""

    def missing_cases(self, deal: int) -> tuple[int, ...]:
        page = self._pages.get(deal // _PAGE)
        if page is None:
            return self._all
        return tuple(index for index in self._all if not page & self._bit(deal, index))

    def write(self, rows: Iterable[Row]) -> None:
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

        Were those dropped before there was a row to add, a stopped run could leave a case with
        none, and the file would look as if it came from other settings.
        """
        with self._writing():
            with replacing(self._path) as new, open(self._path, "rb") as old:
                new.writelines(line for at, line in enumerate(old, 1) if at not in self._retries)
                new.write(text.encode())
                self._file.close()  # Windows cannot replace an open file
            self._file = self._path.open("ab", buffering=0)
            self._size = self._file.tell()
            self._retries = set()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with contextlib.suppress(OSError, ValueError):
                self._file.truncate(self._size)
            with naming_file(self._name):
                raise ResultsFileError(error.strerror, remedy=Remedy.ROWS_ARE_SAFE) from None

    def _locked(self) -> contextlib.AbstractContextManager[object]:
        if not self._path.parent.is_dir():
            raise ResultsFileError("there is no such folder")
        if self._path.exists() and not self._path.is_file():
            raise ResultsFileError("this is not a regular file")
        return locked(Path(f"{self._path}.lock"), ResultsFileError("another run is writing it"))

    def _read(self, count: Callable[[Sequence[Row]], None]) -> tuple[int, set[int]]:
        """Check every line. Return where the last whole row ends, and which lines to retry."""
        retries: list[tuple[int, Row]] = []
        cases = set()
        rows = 0
        with open(self._path, "rb") as file:
            size = _header_size(file, self._format)
            for number, line in enumerate(_lines_of(file), 2):
                if line.isspace():
                    continue
                if _TORN_ROW.fullmatch(line) and not file.peek(1):
                    break
                try:
                    row, has_higher_limit = self._format.row(line)
                    self._mark(row, is_done=True)
                except ResultsFileError as error:
                    raise error.begun_with(f"line {number}: ") from None
                cases.add(row.case)
                size = file.tell()
                rows += 1
                if not isinstance(self._source, SeededDeals) or self._source.has(row.deal):
                    if has_higher_limit:
                        retries.append((number, row))
                    else:
                        count([row])
        if len(cases) < min(len(self._all), rows):
            raise ResultsFileError("it is from fewer rule sets or players; give another file name")
        for _, row in retries:
            self._mark(row, is_done=False)
        return size, {number for number, _ in retries}

    def _mark(self, row: Row, is_done: bool) -> None:
        page = self._pages.get(row.deal // _PAGE, 0)
        bit = self._bit(row.deal, row.case)
        if is_done and page & bit:
            raise ResultsFileError(f"deal {row.deal} is there twice")
        self._pages[row.deal // _PAGE] = page | bit if is_done else page & ~bit

    def _bit(self, deal: int, case: int) -> int:
        return 1 << deal % _PAGE * len(self._all) + case


def first_deal(path: StrPath) -> int | None:
    with naming_file(path, ResultsFileError):
        if not os.path.isfile(path):
            return None
        with open(path, "rb") as file:
            match = re.search(rb"\n([0-9]+),.*\n", file.read(2 * _LONGEST_LINE))
    return int(match[1]) if match else None


def has_old_grades(path: StrPath) -> bool:
    """Whether a results file has a column of grades, and none of the hardness that they follow."""
    with naming_file(path, ResultsFileError):
        if not os.path.isfile(path):
            return False
        with open(path, "rb") as file:
            header = next(_lines_of(file), "")
    columns = header.rstrip("\n").split(",")
    return (
        header.endswith("\n") and Measure.DIFFICULTY in columns and Measure.HARDNESS not in columns
    )


def _lines_of(file: BinaryIO) -> Iterator[str]:
    while line := file.readline(_LONGEST_LINE):
        yield line.decode("latin-1")


def _header_size(file: BinaryIO, row_format: RowFormat) -> int:
    """The header's size, or 0 if a run was stopped before it had written one."""
    header = next(_lines_of(file), "")
    if row_format.header.startswith(header):
        return len(header) if header == row_format.header else 0
    row_format.check_header(header)
    if re.sub("[^a-z]", "", header).startswith(re.sub("[^a-z]", "", HEADER)):
        raise ResultsFileError(
            "another program has saved it, and may have changed its values; "
            "use the original, or give another file name"
        )
    raise ResultsFileError("this is not a klondike results file; give another file name")
