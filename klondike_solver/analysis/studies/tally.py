"""Counting rows into win rates."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from klondike_solver.analysis.statistics import Interval, win_rate_interval
from klondike_solver.analysis.studies.rows import Job, Row
from klondike_solver.game.rules import Rules
from klondike_solver.search.results import Verdict


@dataclass(frozen=True, kw_only=True)
class WinRate:
    """How one rule set did."""

    rules: Rules
    won: int
    lost: int
    unknown: int
    nodes: int

    @property
    def deals(self) -> int:
        """The number of deals counted."""
        return self.won + self.lost + self.unknown

    @property
    def rate(self) -> float:
        """The share of the deals that are known to be won."""
        return self.won / self.deals if self.deals else 0.0

    @property
    def interval(self) -> Interval:
        """The 95% Wilson interval, widened to count the unknown deals both ways."""
        return win_rate_interval(self.won, self.unknown, self.deals)


@dataclass(frozen=True, kw_only=True)
class Study:
    """The results so far, one for each rule set. It is finished once `done` equals `total`."""

    results: tuple[WinRate, ...]
    done: int
    total: int


class Tally:
    """Running counts, in constant memory."""

    def __init__(self, job: Job, total: int) -> None:
        self._job, self._total = job, total
        self._verdicts: Counter[tuple[int, str]] = Counter()
        self._nodes = [0] * len(job.rule_sets)

    def add(self, rows: Iterable[Row]) -> None:
        """Count some more rows."""
        for row in rows:
            self._verdicts[row.rule_set, row.verdict] += 1
            self._nodes[row.rule_set] += row.nodes

    def study(self) -> Study:
        """The results so far."""
        results = tuple(
            WinRate(
                rules=rules,
                won=self._verdicts[index, Verdict.WINNABLE],
                lost=self._verdicts[index, Verdict.UNWINNABLE],
                unknown=self._verdicts[index, Verdict.UNKNOWN],
                nodes=self._nodes[index],
            )
            for index, rules in enumerate(self._job.rule_sets)
        )
        return Study(results=results, done=results[0].deals, total=self._total)
