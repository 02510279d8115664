"""A study from its results file alone, whose rows say what was run."""

import contextlib
import csv
import logging
import re
from collections.abc import Iterator

from ..deals.parsing.lines import streamed_lines
from ..deals.seeds import MIXES_BADLY, spread_index
from ..engine.limits import NO_LIMITS
from ..game.errors import ResultsFileError, errors_begun_with
from ..game.rules import RULES, Rules
from ..game.wording import counted
from ..system.files import StrPath, name_of, naming_file
from .results_file import HEADER, LONGEST_LINE, RowFormat
from .rows import Job, Measure, Player, Variant
from .tally import Study, Tally

_log = logging.getLogger(__name__)


def read_study(path: StrPath) -> Study:
    """The study that `win_rates` or ``stats`` has written to a results file, as far as it got."""
    return study_in(path, keeps_rows=True)


def study_in(path: StrPath, keeps_rows: bool) -> Study:
    with naming_file(path, ResultsFileError):
        job, shuffle, is_sample = _job_in(path)
        row_format, deals = RowFormat(job, shuffle), dict[int, int]()  # a bit for each variant
        tally = Tally(job, 0, is_sample, keeps_rows)
        for number, cells in _rows_in(path):
            with errors_begun_with(f"line {number}: "):
                row, *_ = row_format.read([*cells.values()])
                if deals.get(row.deal, 0) >> row.variant & 1:
                    raise ResultsFileError(f"deal {row.deal} is there twice")
            deals[row.deal] = deals.get(row.deal, 0) | 1 << row.variant
            tally.add([row])
    tally.total = len(deals)
    if lacking := tally.total - (study := tally.study()).done:
        unfinished = counted(lacking, "deal")
        _log.warning("%s: left out %s with no row for some rule set.", name_of(path), unfinished)
    return study


def _rows_in(path: StrPath, level: int = logging.WARNING) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line and cells. A last one with no line end may have been cut short."""
    names: list[str] = []
    for number, line in streamed_lines(path, LONGEST_LINE):
        text = re.sub("[;\t]", ",", line.strip("\ufeff\n"))  # no cell holds any of the three
        cells = [cell.strip() for cell in next(csv.reader([text]), [])]
        if not any(cells):
            continue
        if not names:
            names = cells
            usual = HEADER.split(",")
            if names[: len(usual)] != usual or {*names} - {*usual, *RULES, *Measure}:
                raise ResultsFileError(
                    f"line {number}: this is not the header of a klondike results file, which "
                    f"starts {HEADER[:16]}; remove anything that has been added"
                )
        elif not line.endswith("\n") and (names[len(cells) - 1 :] != ["limit"] or cells[-1]):
            _log.log(
                level,
                "%s: line %d may have been cut short, and is left out.",
                name_of(path),
                number,
            )
        elif len(cells) != len(names):
            raise ResultsFileError(f"line {number}: there are {len(cells)} cells, not {len(names)}")
        else:
            yield number, dict(zip(names, cells, strict=True))


def _job_in(path: StrPath) -> tuple[Job, str, bool]:
    """What was run, the name of its deals, and whether those could be a random sample."""
    variants: dict[tuple[str | None, ...], Variant] = {}
    first: dict[str, str] = {}
    for number, cells in _rows_in(path, logging.DEBUG):
        first = first or cells
        if (settings := tuple(map(cells.get, ("player", *RULES)))) not in variants:
            with errors_begun_with(f"line {number}: "):
                variants[settings] = _variant_of(cells)
    if not first:
        raise ResultsFileError("there are no results here")
    job = Job((*variants.values(),), NO_LIMITS, measures=(*(it for it in Measure if it in first),))
    is_spread = first["deal"].isdecimal() and bool(spread_index(int(first["deal"])))
    return job, first["shuffle"], first["shuffle"] != MIXES_BADLY or is_spread


def _variant_of(cells: dict[str, str]) -> Variant:
    values = {
        name: RULES[name].words.get(cells[name], cells[name]) for name in RULES.keys() & cells
    }
    values |= {
        name: int(it) for name, it in values.items() if isinstance(it, str) and it.isdecimal()
    }
    player: Player | str = cells["player"]
    with contextlib.suppress(ValueError):
        player = Player(player)
    if not player.isidentifier():
        raise ResultsFileError("the row is not as klondike wrote it")
    return Variant(Rules(**values), player)
