"""What a study records about a deal besides its outcome. A value that does not exist is None."""

from klondike_solver.analysis import grades
from klondike_solver.analysis.studies.rows import Job, Measure, Value
from klondike_solver.game.position import Position
from klondike_solver.game.rules import Scoring
from klondike_solver.search.exact.driver import Decision, exact_search
from klondike_solver.search.results import Result, Verdict

_SECONDS_DIGITS = 6


def decided(job: Job, position: Position) -> Decision:
    """The verdict, with the most cards that can get home if a measure needs that."""
    is_payout = Measure.BEST_SCORE in job.measures and position.rules.scoring is Scoring.VEGAS
    counts_home = is_payout or Measure.HOME in job.measures
    return exact_search(job.limits.memory).decide(position, job.limits, counts_home=counts_home)


class Measurer:
    """One deal under one rule set. Each search is made when it is first needed."""

    def __init__(self, job: Job, position: Position, decision: Decision | None = None) -> None:
        self._job, self._position, self._decision = job, position, decision
        self._win: Result | None = None

    def values(
        self, seconds: float, played: dict[Measure, Value] | None = None
    ) -> tuple[Value, ...]:
        """The job's measures. Those of a game that was `played` replace the perfect player's."""
        known = {Measure.SECONDS: round(seconds, _SECONDS_DIGITS)} | (played or {})
        return tuple(
            known[each] if each in known else self._value(each) for each in self._job.measures
        )

    def _value(self, measure: Measure) -> Value:
        position, limits = self._position, self._job.limits
        self._decision = self._decision or decided(self._job, position)
        verdict, _, _, cards_home = self._decision
        if verdict is Verdict.UNKNOWN:
            return None
        if measure is Measure.HOME:
            return cards_home
        if measure is Measure.BEST_SCORE and position.rules.scoring is Scoring.VEGAS:
            return grades.best_payout(position, cards_home or 0)
        if verdict is Verdict.UNWINNABLE:
            return None
        if measure is Measure.DIFFICULTY:
            return grades.difficulty_of(grades.ordinary_win_rate(position, limits))
        self._win = self._win or grades.short_win(position, limits)
        if measure is Measure.LENGTH:
            return self._win.length
        return grades.par_score(position, self._win, limits)
