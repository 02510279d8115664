"""The header and the rows of a results file, as lines of CSV."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

from ..engine.fair import FAIR_VERSION, game_budget
from ..engine.hardness import Difficulty
from ..engine.limits import DEFAULT_MEMORY, Limit
from ..game.errors import Remedy, ResultsFileError
from ..game.rules import FIRST_RULES, RULES, unusual
from .rows import UNDECIDED, Measure, Player, Row, StudySpec, Value, outcomes_of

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
            f"nodes {game_budget(spec.limits, rules)} version {FAIR_VERSION}"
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
        if fair and int(fair[1] or 1) != FAIR_VERSION:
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
