"""A study from its results file alone, whose rows say what was run."""

import contextlib
import logging

from ..deals.parsing.lines import Notices
from ..deals.seeds import MIXES_BADLY, spread_index
from ..engine.limits import NO_LIMITS
from ..game.errors import ResultsFileError, errors_begun_with
from ..game.rules import RULES, Rules
from ..game.wording import counted
from ..system.files import StrPath, name_of, naming_file
from .results_file import RowFormat
from .rows import Job, Measure, Player, Variant
from .spreadsheets import Cells, rows_in
from .tally import Study, Tally

_log = logging.getLogger(__name__)


def read_study(path: StrPath) -> Study:
    """The study that `win_rates` or ``stats`` has written to a results file, as far as it got."""
    return study_in(path, keeps_rows=True)


def study_in(path: StrPath, keeps_rows: bool) -> Study:
    notices = Notices(name_of(path))
    with naming_file(path, ResultsFileError):
        job, shuffle, is_sample = _job_in(path)
        row_format, deals = RowFormat(job, shuffle), dict[int, int]()  # a bit for each variant
        tally = Tally(job, 0, is_sample, keeps_rows)
        columns = row_format.header.strip().split(",")
        for number, cells in rows_in(path, notices):
            with errors_begun_with(f"line {number}: "):
                row, *_ = row_format.read([cells[name] for name in columns])
                if deals.get(row.deal, 0) >> row.variant & 1:
                    raise ResultsFileError(f"deal {row.deal} is there twice")
            deals[row.deal] = deals.get(row.deal, 0) | 1 << row.variant
            tally.add([row])
    notices.log(*dict.fromkeys(rules for rules, _ in job.variants))
    tally.total = len(deals)
    if lacking := tally.total - (study := tally.study()).done:
        unfinished = counted(lacking, "deal")
        _log.warning("%s: left out %s with no row for some rule set.", name_of(path), unfinished)
    return study


def _job_in(path: StrPath) -> tuple[Job, str, bool]:
    """What was run, the name of its deals, and whether those could be a random sample."""
    variants: dict[tuple[str | None, ...], Variant] = {}
    first: Cells = {}
    for number, cells in rows_in(path, Notices()):
        first = first or cells
        if (settings := tuple(map(cells.get, ("player", *RULES)))) not in variants:
            with errors_begun_with(f"line {number}: "):
                variants[settings] = _variant_of(cells)
    if not first:
        raise ResultsFileError("there are no results here")
    job = Job((*variants.values(),), NO_LIMITS, measures=(*(it for it in Measure if it in first),))
    is_spread = first["deal"].isdecimal() and bool(spread_index(int(first["deal"])))
    return job, first["shuffle"], first["shuffle"] != MIXES_BADLY or is_spread


def _variant_of(cells: Cells) -> Variant:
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
