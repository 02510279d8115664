"""A results file that survives anything: rows are only appended, and a torn one is cut off."""

import contextlib
import csv
import io
import logging
import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from ..deals.sources import DealSource, SeededDeals
from ..engine.fair import fair_version, game_budget
from ..engine.hardness import Difficulty
from ..engine.limits import DEFAULT_MEMORY, Limit
from ..game.errors import ClosedFileError, Remedy, ResultsFileError
from ..game.rules import FIRST_RULES, RULES, unusual
from ..system.files import StrPath, locked, name_of, naming_file, replacing
from .rows import UNDECIDED, Measure, Player, Row, StudySpec, Value, outcomes_of

_PAGE = 256
_LONGEST_LINE = 1024
_TORN_ROW = re.compile(r"(?:[0-9]+(?:,[A-Za-z0-9, .+-]*)?)?\x00*")  # a crash can leave zeros
_OTHER_PLAYER = "its fair games were played by another release's fair player"
OLD_GRADES = "it has grades with no hardness, as from an earlier release, whose scale was another"

_log = logging.getLogger(__name__)

# This is version 1. After it come any later rule that is not at its default, and each measure.
HEADER = f"deal,{','.join(FIRST_RULES)},shuffle,player,verdict,nodes,score,limit"
_FIRST = len(FIRST_RULES) + 2  # the settings that come before the verdict
_FAIR_LIMIT = re.compile(r"nodes [0-9]+(?: version ([0-9]+))?")  # the first version had no number


class RowFormat:
    """Writes a study's rows, and reads back only rows that the same study could have written."""

    def __init__(self, spec: StudySpec, shuffle: str) -> None:
        later = [n for n in RULES if any(n in unusual(r, FIRST_RULES) for r, _ in spec.cases)]
        self.header = ",".join([HEADER, *later, *spec.measures]) + "\n"
        self._measures = spec.measures
        self._setting_names = [*FIRST_RULES, "shuffle", "player", *later]
        self._players = [player for _, player in spec.cases]
        self._fair_versions = [fair_version(rules) for rules, _ in spec.cases]
        self._outcomes = [*map(outcomes_of, self._players)]
        self.has_other_fair_player = False  # whether a row that was read is another version's
        self._settings = [
            [RULES[name].spelled(getattr(rules, name)) for name in FIRST_RULES]
            + [shuffle, str(player), *(RULES[name].spelled(getattr(rules, name)) for name in later)]
            for rules, player in spec.cases
        ]
        self._sizes = {
            Limit.NODES: spec.limits.max_nodes or math.inf,
            Limit.TIME: spec.limits.time_limit or math.inf,
            Limit.MEMORY: spec.limits.memory or DEFAULT_MEMORY,
        }
        self._usual_limits = [
            f"nodes {game_budget(spec.limits, rules)} version {fair_version(rules)}"
            if who is Player.FAIR
            else ""
            for rules, who in spec.cases
        ]

    def lines(self, rows: Iterable[Row]) -> str:
        """Rows as CSV.

        Nothing needs escaping: a user supplies only a player's name, a plain word.
        """
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(map(self._fields, rows))
        return text.getvalue()

    def _fields(self, row: Row) -> Sequence[object]:
        deal, index, outcome, nodes, kind, score, values, _, is_endless = row
        limit = f"{kind} {self._sizes[kind]}" if kind else self._usual_limits[index]
        limit = "endless" if is_endless else limit
        verdict = self._outcomes[index][outcome]
        settings = self._settings[index]
        cells = map(_cell, self._measures, values)
        return deal, *settings[:_FIRST], verdict, nodes, score, limit, *settings[_FIRST:], *cells

    def check_header(self, header: str) -> None:
        """Refuse a header that is ours, but has other measures or rules."""
        theirs = header.removeprefix(HEADER).removeprefix(",").removesuffix("\n")
        if header.startswith(HEADER) and {*theirs.split(",")} <= {"", *Measure, *RULES}:
            verb = (
                "measures"
                if {*theirs.split(",")} & RULES.keys() == {*self._setting_names[_FIRST:]}
                else "has columns for"
            )
            ours = ", ".join(self.header[len(HEADER) + 1 : -1].split(",")) or "nothing more"
            theirs = theirs.replace(",", ", ") or "nothing more"
            raise ResultsFileError(
                f"it {verb} {theirs} where this run {verb} {ours}", remedy=Remedy.SAME_SETTINGS
            )

    def read(self, cells: Sequence[str]) -> tuple[Row, str, bool]:
        """Read a row's cells.

        Return the row, its limit, and whether a higher limit could now decide it.
        """
        try:
            deal, *fields = cells
            end = len(fields) - len(self._measures)
            verdict, nodes, score, limit, *later = fields[_FIRST:end]
            values = tuple(map(_value, self._measures, fields[end:]))
            index = self._index_of(fields[:_FIRST] + later)
            outcome = self._outcomes[index].index(verdict)
            name, size = limit.split() if outcome == UNDECIDED and limit else ("", "0")
            kind = Limit(name) if name else None
            points = int(score) if score else None
            if not (deal + nodes).isdigit() or len(nodes) > 18:
                raise ValueError
            row = Row(
                int(deal),
                index,
                outcome,
                int(nodes),
                kind,
                points,
                values,
                None,
                limit == "endless",
            )
            return row, limit, kind is not None and self._sizes[kind] > float(size)
        except ResultsFileError:
            raise
        except (ValueError, KeyError):
            raise ResultsFileError("the row is not as klondike wrote it") from None

    def row(self, line: str) -> tuple[Row, bool]:
        """Read a line that this run must be able to have written.

        Return its row, and whether to retry it.
        """
        is_whole = line.endswith("\n") and line[:-1].isprintable()
        row, limit, is_raised = self.read(next(csv.reader([line])) if is_whole else ())
        index = row.case
        outcome = row.outcome
        if not isinstance(self._players[index], Player):
            raise ResultsFileError(
                "it has games by your own player, which may have changed since; "
                "give another file name"
            )
        fair = _FAIR_LIMIT.fullmatch(limit) if self._players[index] is Player.FAIR else None
        if fair and int(fair[1] or 1) != self._fair_versions[index]:
            self.has_other_fair_player = True
        elif limit != self._usual_limits[index] and outcome != UNDECIDED:
            raise ResultsFileError(
                f"it was played under other limits ({limit or 'none'} where this run "
                f"has {self._usual_limits[index] or 'none'})",
                remedy=Remedy.SAME_SETTINGS,
            )
        return row, is_raised

    def _index_of(self, settings: list[str]) -> int:
        if settings not in self._settings:
            differences = (_differences(self._setting_names, settings, s) for s in self._settings)
            fewest = min(differences, key=len)
            raise ResultsFileError(
                f"it is from other settings ({', '.join(fewest)})", remedy=Remedy.SAME_SETTINGS
            )
        return self._settings.index(settings)


def _cell(measure: Measure, value: Value) -> Value:
    return f"{value:f}" if measure is Measure.SECONDS and isinstance(value, float) else value


def _value(measure: Measure, text: str) -> Value:
    if not text or measure is Measure.DIFFICULTY:
        return Difficulty(text) if text else None
    if not re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", text):
        raise ValueError
    return float(text) if measure in (Measure.SECONDS, Measure.HARDNESS) else int(text)


def _differences(names: list[str], theirs: list[str], ours: list[str]) -> list[str]:
    return [
        "other deals"
        if their.startswith("file-") and our.startswith("file-")
        else f"{name} {their} where this run has {our}"
        for name, their, our in zip(names, theirs, ours, strict=True)
        if their != our
    ]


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
