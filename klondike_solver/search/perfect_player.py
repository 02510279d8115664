"""The player who knows every card."""

from collections.abc import Hashable

from ..engine.limits import Clock, Limits, Verdict, or_usual_nodes
from ..game.moves import Move, Moves
from ..game.plays import identity
from ..game.position import Position, without_goal
from .best_score import BestScore, MostHome, ever_better_scores, most_home
from .lines import line_to_progress, with_this_pass_first
from .solver import Result, shortened, solve
from .verdicts import decision

_WIDTH = 300


class PerfectPlayer:
    """Answers questions about the positions of one game. One time limit covers them all."""

    def __init__(self, limits: Limits) -> None:
        self._clock = Clock(limits)
        self._searched: dict[Hashable, Verdict] = {}
        self._wins: dict[Hashable, Moves] = {}
        self._plans: dict[Hashable, Moves] = {}
        self._homeward: dict[Hashable, MostHome] = {}

    def verdict(self, position: Position, usual_nodes: int | None = None) -> Verdict:
        """A position's verdict. `usual_nodes` limits the search unless the user has set a limit.

        No position is decided twice, and none but the first once time is up.
        """
        if (key := identity(position)) not in self._searched:
            self._search(position, usual_nodes, wants_line=not self._searched)
        return self._searched.get(key, Verdict.UNKNOWN)

    def _search(self, position: Position, usual_nodes: int | None, wants_line: bool) -> None:
        if self._searched and self._clock.limit_reached():
            return
        found = decision(position, self._limits(usual_nodes), wants_line)
        self._searched[identity(position)] = found.verdict
        if wants_line:
            self._wins[identity(position)] = () if found.limit else found.moves

    def _limits(self, usual_nodes: int | None) -> Limits:
        return or_usual_nodes(self._clock.limits_left(), usual_nodes)

    def win_within(self, position: Position, max_moves: int, usual_nodes: int | None) -> Result:
        """A win of at most this length, or why there is none."""
        return solve(position, max_moves=max_moves, limits=self._limits(usual_nodes))

    def winning_line(self, position: Position) -> Moves:
        """The start of a short win from a winnable position: at least its first play."""
        plan = self._plan(position)
        return self._start_of(plan, line_to_progress(position, self._plan, self._may_stop_at))

    def _plan(self, position: Position) -> Moves:
        """A short win from a position, or no moves if none is found."""
        if (key := identity(position)) not in self._plans:
            if key not in self._wins and self._searched.get(key) in (None, Verdict.WINNABLE):
                self._search(position, None, wants_line=True)
            moves = self._wins.get(key, ())
            if moves and not self._clock.limit_reached():
                moves = shortened(position, moves, _WIDTH, Clock(self._clock.limits_left())).moves
            self._plans[key] = with_this_pass_first(position, moves)
        return self._plans[key]

    def most_home(self, position: Position) -> MostHome:
        """A short line that gets the most cards home from a lost position."""
        if (key := identity(position)) not in self._homeward:
            found = most_home(position, _WIDTH, Clock(self._clock.limits_left()))
            self._homeward[key] = found._replace(moves=with_this_pass_first(position, found.moves))
        return self._homeward[key]

    def homeward_line(self, position: Position) -> Moves:
        """The start of a line that gets the most cards home. Empty if no more can go."""
        best = self.most_home(position)
        if not best.is_proved:
            return best.moves

        position = without_goal(position)

        def keeps_the_count(after: Position) -> bool:
            return bool(self._clock.limit_reached()) or self.most_home(after).cards == best.cards

        line = line_to_progress(
            position, lambda each: self.most_home(each).moves, keeps_the_count, target=best.cards
        )
        return self._start_of(best.moves, line)

    def best_score(self, position: Position) -> BestScore:
        """The highest-scoring line that the usual amount of work finds."""
        *_, best = ever_better_scores(position, self._clock.limits_left(), keeps_on=False)
        return best

    def _may_stop_at(self, after: Position) -> bool:
        return bool(self._clock.limit_reached()) or self.verdict(after) is Verdict.WINNABLE

    def _start_of(self, plan: Moves, line: list[Move]) -> Moves:
        """The whole `plan` if it begins with `line`, and otherwise `line`, which is known to make
        progress.
        """
        if self._clock.limit_reached() or not any(move.moves_a_card for move in line):
            return plan  # a limit was reached on the way, so only this is known to be good
        return plan if list(plan[: len(line)]) == line else line
