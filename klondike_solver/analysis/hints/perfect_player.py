"""The player who knows every card."""

import dataclasses
from collections.abc import Hashable, Sequence

from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.beam.driver import beam_search
from klondike_solver.search.beam.most_home import MostHome, most_home
from klondike_solver.search.beam.shortening import briefly_shortened
from klondike_solver.search.best_score import ever_better_scores
from klondike_solver.search.exact.driver import exact_search
from klondike_solver.search.kernel.board.steps import Step
from klondike_solver.search.limits import SHORT_MEMORY, Clock, Limits
from klondike_solver.search.lines.plays import identity
from klondike_solver.search.lines.progress import line_to_progress
from klondike_solver.search.lines.redeals import with_this_pass_first
from klondike_solver.search.lines.tidying import tidy_win
from klondike_solver.search.results import Verdict

_WIDTH = 300


class PerfectPlayer:
    """Answers questions about the positions of one game. One time limit covers them all."""

    def __init__(self, limits: Limits) -> None:
        self._exact = exact_search(limits.memory)
        self._beam = beam_search(min(limits.memory or SHORT_MEMORY, SHORT_MEMORY))
        self._clock = Clock(limits)
        self._searched: dict[Hashable, tuple[Verdict, list[Step]]] = {}
        self._plans: dict[Hashable, Sequence[Move]] = {}
        self._homeward: dict[Hashable, MostHome] = {}

    def verdict(self, position: Position, usual_nodes: int | None = None) -> Verdict:
        """A position's verdict. `usual_nodes` limits the search unless the user has set a limit."""
        return self._search(position, usual_nodes)[0]

    def _search(self, position: Position, usual_nodes: int | None) -> tuple[Verdict, list[Step]]:
        """The verdict and any win. No position is searched twice, and none once time is up."""
        if (key := identity(position)) not in self._searched:
            if self._searched and self._clock.limit_reached():
                return Verdict.UNKNOWN, []
            limits = self._clock.limits_left()
            if limits.max_nodes is None and limits.time_limit is None:
                limits = dataclasses.replace(limits, max_nodes=usual_nodes)
            verdict = self._exact.decide(position, limits).verdict
            is_won = verdict is Verdict.WINNABLE
            self._searched[key] = verdict, self._exact.winning_steps() if is_won else []
        return self._searched[key]

    def winning_line(self, position: Position) -> Sequence[Move]:
        """The start of a short win from a winnable position: at least its first play."""
        plan = self._plan(position)
        return self._start_of(plan, line_to_progress(position, self._plan, self._may_stop_at))

    def _plan(self, position: Position) -> Sequence[Move]:
        if (key := identity(position)) not in self._plans:
            verdict, steps = self._search(position, None)
            moves = tidy_win(position, steps).moves if verdict is Verdict.WINNABLE else []
            if moves and not self._clock.limit_reached():
                moves = [*briefly_shortened(self._beam, position, moves, _WIDTH, self._clock)]
            self._plans[key] = with_this_pass_first(position, moves)
        return self._plans[key]

    def most_home(self, position: Position) -> MostHome:
        """A short line that gets the most cards home from a lost position."""
        if (key := identity(position)) not in self._homeward:
            self._beam.nodes = 0
            found = most_home(self._exact, self._beam, position, _WIDTH, self._clock)
            self._homeward[key] = found._replace(moves=with_this_pass_first(position, found.moves))
        return self._homeward[key]

    def homeward_line(self, position: Position) -> Sequence[Move]:
        """The start of such a line: at least its first play, unless no more cards can get home."""
        best = self.most_home(position)
        if not best.is_proved:
            return best.moves

        def keeps_the_count(after: Position) -> bool:
            return bool(self._clock.limit_reached()) or self.most_home(after).cards == best.cards

        line = line_to_progress(
            position, lambda each: self.most_home(each).moves, keeps_the_count, target=best.cards
        )
        return self._start_of(best.moves, line)

    def scoring_line(self, position: Position) -> Sequence[Move]:
        """The highest-scoring win that the usual amount of work finds."""
        *_, best = ever_better_scores(position, self._clock.limits_left(), keeps_on=False)
        return best.moves

    def _may_stop_at(self, after: Position) -> bool:
        return bool(self._clock.limit_reached()) or self.verdict(after) is Verdict.WINNABLE

    def _start_of(self, plan: Sequence[Move], line: list[Move]) -> Sequence[Move]:
        """The line that makes progress, or the whole plan if that begins with it."""
        if self._clock.limit_reached() or not any(move.moves_a_card for move in line):
            return plan  # a limit was reached on the way, so only this is known to be good
        return plan if list(plan[: len(line)]) == line else line
