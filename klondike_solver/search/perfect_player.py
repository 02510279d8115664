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

_BEAM_WIDTH = 300


class PerfectPlayer:
    """Answers questions about the positions of one game. One time limit covers them all."""

    def __init__(self, limits: Limits) -> None:
        self._clock = Clock(limits)
        self._verdicts: dict[Hashable, Verdict] = {}
        self._first_wins: dict[Hashable, Moves] = {}
        self._short_wins: dict[Hashable, Moves] = {}
        self._homeward: dict[Hashable, MostHome] = {}

    def verdict(self, position: Position, usual_nodes: int | None = None) -> Verdict:
        """A position's verdict. `usual_nodes` limits the search unless the user has set a limit.

        The first position that is asked about is the one to be played, so its win is kept too, for
        `winning_line`. No position is decided twice, and none but the first once time is up.
        """
        key = identity(position)
        if key not in self._verdicts:
            is_first = not self._verdicts
            self._search(position, usual_nodes, wants_line=is_first)
        return self._verdicts.get(key, Verdict.UNKNOWN)

    def _search(self, position: Position, usual_nodes: int | None, wants_line: bool) -> None:
        if self._verdicts and self._clock.limit_reached():
            return
        found = decision(position, self._limits(usual_nodes), wants_line)
        self._verdicts[identity(position)] = found.verdict
        if wants_line:
            self._first_wins[identity(position)] = () if found.limit else found.moves

    def _limits(self, usual_nodes: int | None) -> Limits:
        return or_usual_nodes(self._clock.limits_left(), usual_nodes)

    def win_within(self, position: Position, max_moves: int, usual_nodes: int | None) -> Result:
        """A win of at most this length, or why there is none."""
        return solve(position, max_moves=max_moves, limits=self._limits(usual_nodes))

    def winning_line(self, position: Position) -> Moves:
        """The moves to hint from a winnable position. They keep the win.

        As a rule they are a whole short win. If hints along that would go round in circles, they
        are just the shortest way to lasting progress.
        """
        win = self._short_win(position)
        to_progress = line_to_progress(position, self._short_win, self._keeps_the_win)
        return self._line_or_detour(win, to_progress)

    def _short_win(self, position: Position) -> Moves:
        """The exact search's win from a position, shortened by the beam search. It may be empty."""
        if (key := identity(position)) not in self._short_wins:
            if key not in self._first_wins and self._verdicts.get(key) in (None, Verdict.WINNABLE):
                self._search(position, None, wants_line=True)
            moves = self._first_wins.get(key, ())
            if moves and not self._clock.limit_reached():
                moves = shortened(
                    position, moves, _BEAM_WIDTH, Clock(self._clock.limits_left())
                ).moves
            self._short_wins[key] = with_this_pass_first(position, moves)
        return self._short_wins[key]

    def most_home(self, position: Position) -> MostHome:
        """A short line that gets the most cards home from a lost position."""
        if (key := identity(position)) not in self._homeward:
            found = most_home(position, _BEAM_WIDTH, Clock(self._clock.limits_left()))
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
        return self._line_or_detour(best.moves, line)

    def best_score(self, position: Position) -> BestScore:
        """The highest-scoring line that the usual amount of work finds."""
        *_, best = ever_better_scores(position, self._clock.limits_left(), keeps_on=False)
        return best

    def _keeps_the_win(self, after: Position) -> bool:
        """Whether a position can be won. Once time is up any will do, so that the search ends."""
        return bool(self._clock.limit_reached()) or self.verdict(after) is Verdict.WINNABLE

    def _line_or_detour(self, line: Moves, to_progress: list[Move]) -> Moves:
        """The whole `line` if it begins with the moves `to_progress`, and otherwise just those."""
        if self._clock.limit_reached() or not any(move.moves_a_card for move in to_progress):
            return line  # a limit was reached on the way, so only this is known to be good
        return line if list(line[: len(to_progress)]) == to_progress else to_progress
