"""The lines of a results file. This header is version 1 of the format."""

import math
import re

from klondike_solver.analysis.studies.rows import OUTCOMES, UNKNOWN, Job, Player, Row
from klondike_solver.game.errors import ResultsFileError
from klondike_solver.game.rules import Rules
from klondike_solver.search.fair.budget import game_budget
from klondike_solver.search.results import DEFAULT_MEMORY, Limit

HEADER = "deal,draw,passes,worry_back,scoring,shuffle,player,verdict,nodes,score,limit\n"
_SETTING_NAMES = HEADER.split(",")[1:7]
_ADVICE = "give the same options to carry on, or another file name"

# No field ever needs quotes, and none holds a user's text.
_LINE = re.compile(
    r"(?P<deal>[0-9]{1,80}),(?P<settings>(?:[a-z0-9-]+,){6})(?P<verdict>[a-z]+),"
    r"(?P<nodes>[0-9]{1,18}),(?P<score>-?[0-9]{1,9})?,"
    r"(?P<limit>(?P<kind>nodes|time|memory) (?P<size>[0-9]+(?:\.[0-9]+)?(?:e[+-][0-9]+)?))?\n"
)


class RowFormat:
    """Writes a job's rows, and reads back only rows that the same job could have written."""

    def __init__(self, job: Job, shuffle: str) -> None:
        self._job, self._outcomes = job, OUTCOMES[job.player]
        self._settings = [_settings(rules, shuffle, job.player) for rules in job.rule_sets]
        self._sizes = {
            Limit.NODES: job.limits.max_nodes or math.inf,
            Limit.TIME: job.limits.time_limit or math.inf,
            Limit.MEMORY: job.limits.memory or DEFAULT_MEMORY,
        }
        self._usual_limits = [
            f"{Limit.NODES} {game_budget(job.limits, rules)}" if job.player is Player.FAIR else ""
            for rules in job.rule_sets
        ]

    def line(self, row: Row) -> str:
        """A row as a line."""
        usual_limit = self._usual_limits[row.rule_set]
        limit = f"{row.limit} {self._sizes[row.limit]}" if row.limit else usual_limit
        score = "" if row.score is None else row.score
        verdict = self._outcomes[row.outcome]
        return f"{row.deal},{self._settings[row.rule_set]}{verdict},{row.nodes},{score},{limit}\n"

    def row(self, line: str) -> tuple[Row, bool]:
        """A line's row, and whether it was left unknown by a limit that has now been raised."""
        match = _LINE.fullmatch(line)
        if match and match["settings"] not in self._settings:
            fewest = min(
                (_differences(match["settings"], ours) for ours in self._settings), key=len
            )
            raise ResultsFileError(f"it is from other settings ({', '.join(fewest)}); {_ADVICE}")
        if not match or match["verdict"] not in self._outcomes:
            raise ResultsFileError("the row is not as klondike wrote it")
        outcome = self._outcomes.index(match["verdict"])
        index = self._settings.index(match["settings"])
        if (match["limit"] or "") != self._usual_limits[index] and outcome != UNKNOWN:
            raise ResultsFileError(
                f"it was played under other limits ({match['limit'] or 'none'} where this run has "
                f"{self._usual_limits[index] or 'none'}); {_ADVICE}"
            )
        kind = Limit(match["kind"]) if outcome == UNKNOWN and match["kind"] else None
        score = None if match["score"] is None else int(match["score"])
        row = Row(int(match["deal"]), index, outcome, int(match["nodes"]), kind, score)
        return row, kind is not None and self._sizes[kind] > float(match["size"])


def _differences(theirs: str, ours: str) -> list[str]:
    fields = zip(_SETTING_NAMES, theirs.split(","), ours.split(","), strict=False)
    return [
        "other deals"
        if their.startswith("file-") and our.startswith("file-")
        else f"{name} {their} where this run has {our}"
        for name, their, our in fields
        if their != our
    ]


def _settings(rules: Rules, shuffle: str, player: Player) -> str:
    passes, worry_back = rules.passes or "unlimited", "yes" if rules.worry_back else "no"
    return f"{rules.draw},{passes},{worry_back},{rules.scoring},{shuffle},{player},"
