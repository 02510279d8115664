"""The rows of a results file, as we wrote it or as pandas or a spreadsheet has saved it again."""

import csv
import functools
import itertools
import re
from collections.abc import Iterator
from decimal import Decimal

from ..deals.parsing.lines import Notices, SourceLine, normalized, source_line, streamed_lines
from ..deals.parsing.titles import skip_title
from ..engine.hardness import Difficulty
from ..game.errors import ResultsFileError, errors_begun_with, quoted
from ..game.goals import Goal
from ..game.rules import DEFAULT_RULES, FIRST_RULES, RULES
from ..game.wording import listed
from ..system.files import StrPath
from .row_format import HEADER
from .rows import Measure, Player, outcomes_of

Cells = dict[str, str]  # by the name of their column, and spelled as we write them

_LONGEST_LINE = 100_000
_MOST_LINES_ABOVE = 10  # the header
_USUAL = HEADER.split(",")
_KNOWN = {*_USUAL, *RULES, *Measure}
_OFTEN_EMPTY = "score", "limit"  # so a program may have dropped them
_WHOLE_NUMBERS = "deal", "draw", "passes", "nodes", "score", "length", "best_score", "home"
_BLANKS = "", "na", "nan", "n/a", "<na>", "#n/a", "null"
_WORDS: dict[str, list[str]] = {
    "verdict": [*outcomes_of(Player.PERFECT), *outcomes_of(Player.FAIR)],
    "difficulty": [*Difficulty],
}
_SWITCHES = {"true": "yes", "false": "no"}
_PLAIN_NUMBER = re.compile("[0-9]{1,80}")
_GROUPED = re.compile(r"-?[0-9]{1,3}([,. '])[0-9]{3}(?:\1[0-9]{3}){0,30}")
_DECIMAL = re.compile(r"[0-9]+(?:[.,][0-9]+)?(?:e[-+]?[0-9]{1,2})?")


class _CsvLines:
    """A file's lines for `csv`, with the number of the last one and whether it was ended."""

    def __init__(self, path: StrPath) -> None:
        self._lines = streamed_lines(path, _LONGEST_LINE)
        self.number = 0
        self.is_ended = True

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        self.number, line = next(self._lines)
        self.is_ended = line.endswith("\n")
        return line.lstrip("\ufeff")


def rows_in(path: StrPath, notices: Notices) -> Iterator[tuple[int, Cells]]:
    """Each row's line and cells. A column that is not ours is skipped, with a notice."""
    lines = _CsvLines(path)
    delimiter, headings = _header_in(lines, notices)
    places = _places_of(headings, lines.number, notices)
    is_as_written = delimiter == "," and headings[: len(_USUAL)] == _USUAL and {*headings} <= _KNOWN
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            if not any(cell.strip(",; \t") for cell in cells):
                continue
            if is_as_written and not lines.is_ended and _may_be_torn(headings, cells):
                notices.add(f"line {lines.number} may have been cut short, and is left out")
                continue
            with errors_begun_with(f"line {lines.number}: ", ResultsFileError):
                if len(cells) <= max(places.values()) or any(cells[len(headings) :]):
                    raise ResultsFileError(f"there are {len(cells)} cells, not {len(headings)}")
                if any("\n" in cell and cell.count(delimiter) >= len(_USUAL) - 1 for cell in cells):
                    raise ResultsFileError('the cell that ends here holds rows; look for a stray "')
                row = {name: _respelled(name, cells[at], delimiter) for name, at in places.items()}
            yield lines.number, dict.fromkeys(_OFTEN_EMPTY, "") | row
    except csv.Error as error:
        raise ResultsFileError(
            f'line {lines.number}: this is not valid CSV ({error}); look above for a stray "'
        ) from None


def _may_be_torn(headings: list[str], cells: list[str]) -> bool:
    """Whether a last row with no line end may be cut short.

    Only an empty limit at its end rules that out.
    """
    return headings[len(cells) - 1 :] != ["limit"] or bool(cells[-1])


def _name_of(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip().lower())


def _header_in(lines: _CsvLines, notices: Notices) -> tuple[str, list[str]]:
    """The delimiter and the headings of the first line that has several of ours."""
    above: list[SourceLine] = []
    for text in itertools.islice(lines, _MOST_LINES_ABOVE):
        for delimiter in ",;\t":
            headings = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
            if len({*map(_name_of, headings)} & {*_USUAL}) > 2:
                with errors_begun_with("", ResultsFileError):
                    for title in above:
                        skip_title(title, notices)
                return delimiter, headings
        line = source_line(lines.number, text)
        if line.text and not line.text.startswith("sep="):  # which is how Excel names the delimiter
            above.append(line)
    if not above:
        raise ResultsFileError("there are no results here")
    raise ResultsFileError(
        f"{above[0].place}: this is not the header of a klondike results file, "
        f"which starts {HEADER[:16]}"
    )


def _places_of(headings: list[str], line: int, notices: Notices) -> dict[str, int]:
    """Where each of our columns is."""
    names = [*map(_name_of, headings)]
    if twice := [name for name in names if name in _KNOWN and names.count(name) > 1]:
        raise ResultsFileError(f"line {line}: two columns are called {twice[0]}; rename yours")
    if missing := [name for name in _USUAL if name not in (*names, *_OFTEN_EMPTY)]:
        raise ResultsFileError(f"line {line}: there is no column for {listed(missing, ' or ')}")
    others = [quoted(each) for each in headings if each.strip() and _name_of(each) not in _KNOWN]
    if others:
        columns = "columns" if others[1:] else "column"
        notices.add(f"skipped the {columns} {listed(others)}, which klondike does not write")
    return {name: at for at, name in enumerate(names) if name in _KNOWN}


@functools.lru_cache(1000)  # as most cells are the same in every row
def _respelled(name: str, cell: str, delimiter: str) -> str:
    """A cell as we would have written it."""
    if name in _WHOLE_NUMBERS and _PLAIN_NUMBER.fullmatch(cell):
        return cell
    text = " ".join(normalized(cell).lower().split())
    if name == "player":
        return text if text in [*Player] else cell.strip()
    if text in _BLANKS:
        is_later_rule = name in RULES and name not in FIRST_RULES  # blank if two files were joined
        return RULES[name].spelled(getattr(DEFAULT_RULES, name)) if is_later_rule else ""
    if name in _WHOLE_NUMBERS and text != "unlimited":
        return _whole_number(name, text, delimiter)
    if name in (Measure.SECONDS, Measure.HARDNESS):
        if not _DECIMAL.fullmatch(text):
            raise ResultsFileError(f"{name} is {quoted(text)}: it should be a number")
        return f"{Decimal(text.replace(',', '.')):f}"
    if name in _WORDS and text not in _WORDS[name]:
        raise ResultsFileError(
            f"{name} is {quoted(text)}: it should be {listed(_WORDS[name], ' or ')}"
        )
    return str(Goal(text)) if name == "goal" else _SWITCHES.get(text, text)


def _whole_number(name: str, text: str, delimiter: str) -> str:
    """A whole number as we write it. pandas may write 680.0, and a spreadsheet 1,200."""
    if match := re.fullmatch(r"(-?[0-9]{1,80})(?:[.,]00?)?", text):
        return match[1]
    if match := _GROUPED.fullmatch(text):
        could_be_decimals = re.fullmatch(r"-?[0-9]+[.,]000", text) and match[1] != delimiter
        if not could_be_decimals:
            return text.replace(match[1], "")
    cause = "a spreadsheet has rounded it" if "e+" in text else "it should be a plain whole number"
    raise ResultsFileError(f"{name} is {quoted(text)}: {cause}")
