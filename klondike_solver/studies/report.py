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
from .results_file import OLD_GRADES
from .row_format import RowFormat
from .rows import Case, Measure, Player, StudySpec
from .spreadsheets import Cells, rows_in
from .tally import Study, Tally

_log = logging.getLogger(__name__)


def read_study(path: StrPath) -> Study:
    """The study that `win_rates` or ``stats`` has written to a results file, as far as it got."""
    return study_in(path, keeps_rows=True)


def study_in(path: StrPath, keeps_rows: bool) -> Study:
    """The study in a results file.

    The file is read twice. Counting cannot start until every rule set is known, and the last row
    may bring a new one. To hold the rows in between would take gigabytes for a large study.
    """
    notices = Notices(name_of(path))
    with naming_file(path, ResultsFileError):
        spec, shuffle, is_sample = _spec_in(path)
        row_format = RowFormat(spec, shuffle)
        deals: dict[int, int] = {}  # for each deal, a bit for each case that has a row
        tally = Tally(spec, 0, shuffle, is_sample, keeps_rows)
        columns = row_format.header.strip().split(",")
        for number, cells in rows_in(path, notices):
            with errors_begun_with(f"line {number}: "):
                row, *_ = row_format.read([cells[name] for name in columns])
                if deals.get(row.deal, 0) >> row.case & 1:
                    raise ResultsFileError(f"deal {row.deal} is there twice")
            deals[row.deal] = deals.get(row.deal, 0) | 1 << row.case
            tally.add([row])
    notices.log(*dict.fromkeys(rules for rules, _ in spec.cases))
    if spec.has_old_grades:
        _log.warning("%s: %s.", name_of(path), OLD_GRADES)
    tally.total = len(deals)
    study = tally.study()
    if lacking := study.total - study.done:
        unfinished = counted(lacking, "deal")
        _log.warning("%s: left out %s with no row for some rule set.", name_of(path), unfinished)
    return study


def _spec_in(path: StrPath) -> tuple[StudySpec, str, bool]:
    """What was run, the name of its deals, and whether those could be a random sample."""
    cases: dict[tuple[str | None, ...], Case] = {}
    first: Cells = {}
    for number, cells in rows_in(path, Notices()):
        first = first or cells
        if (settings := tuple(map(cells.get, ("player", *RULES)))) not in cases:
            with errors_begun_with(f"line {number}: "):
                cases[settings] = _case_of(cells)
    if not first:
        raise ResultsFileError("there are no results here")
    spec = StudySpec(
        (*cases.values(),), NO_LIMITS, measures=(*(it for it in Measure if it in first),)
    )
    is_spread = first["deal"].isdecimal() and bool(spread_index(int(first["deal"])))
    return spec, first["shuffle"], first["shuffle"] != MIXES_BADLY or is_spread


def _case_of(cells: Cells) -> Case:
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
    return Case(Rules(**values), player)
