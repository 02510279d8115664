"""Hints for a position in which every card is known."""

import dataclasses
from collections.abc import Hashable, Sequence

from klondike_solver.analysis.hints.advice import Alternative, Hint
from klondike_solver.analysis.hints.reasons import reason_for
from klondike_solver.analysis.wording import in_words
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.beam.driver import beam_search
from klondike_solver.search.beam.shortening import briefly_shortened
from klondike_solver.search.exact.driver import exact_search
from klondike_solver.search.kernel.board.steps import Step
from klondike_solver.search.limits import SHORT_MEMORY, Clock, Limits
from klondike_solver.search.lines.plays import all_plays, first_play, identity, nearest_progress
from klondike_solver.search.lines.progress import line_to_progress
from klondike_solver.search.lines.tidying import tidy_win
from klondike_solver.search.results import Verdict

_WIDTH = 300
_NODES_FOR_ALTERNATIVE = 2_000_000
_BEST_FIRST = [Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.UNWINNABLE]


class PerfectPlayer:
    """Answers questions about the positions of one game. One time limit covers them all."""

    def __init__(self, limits: Limits) -> None:
        self._exact = exact_search(limits.memory)
        self._beam = beam_search(min(limits.memory or SHORT_MEMORY, SHORT_MEMORY))
        self._clock = Clock(limits)
        self._searched: dict[Hashable, tuple[Verdict, list[Step]]] = {}
        self._plans: dict[Hashable, Sequence[Move]] = {}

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

        def may_stop_at(after: Position) -> bool:
            return bool(self._clock.limit_reached()) or self.verdict(after) is Verdict.WINNABLE

        plan = self._plan(position)
        line = line_to_progress(position, self._plan, may_stop_at)
        if self._clock.limit_reached() or not any(move.moves_a_card for move in line):
            return plan  # a limit was reached on the way, so only this is known to win
        return plan if list(plan[: len(line)]) == line else line

    def _plan(self, position: Position) -> Sequence[Move]:
        if (key := identity(position)) not in self._plans:
            verdict, steps = self._search(position, None)
            moves = tidy_win(position, steps).moves if verdict is Verdict.WINNABLE else []
            if moves and not self._clock.limit_reached():
                moves = [*briefly_shortened(self._beam, position, moves, _WIDTH, self._clock)]
            self._plans[key] = moves
        return self._plans[key]


def exact_hint(position: Position, limits: Limits) -> Hint:
    """The start of a short win, or else the most useful move, and how each other move does."""
    if position.is_won:
        return Hint(mode="exact", moves=(), text="", reason="", verdict=Verdict.WINNABLE)
    player = PerfectPlayer(limits)
    line = player.winning_line(position)
    verdict = Verdict.WINNABLE if line else player.verdict(position)
    line = line or useful_line(position)
    moves = first_play(line)

    alternatives = [
        Alternative(
            moves=play,
            text=in_words(position, play),
            verdict=verdict
            if verdict is Verdict.UNWINNABLE
            else player.verdict(position.play(*play), _NODES_FOR_ALTERNATIVE),
        )
        for play in all_plays(position)
        if play != moves
    ]
    alternatives.sort(key=lambda each: _BEST_FIRST.index(each.verdict or Verdict.UNKNOWN))
    return Hint(
        mode="exact",
        moves=moves,
        text=in_words(position, moves),
        reason=reason_for(position, line) if line else "",
        verdict=verdict,
        alternatives=tuple(alternatives),
    )


def useful_line(position: Position) -> list[Move]:
    """With no win in sight: a card turned over, any other progress, or a card for the score.

    No card is worried back, so these moves run out.
    """
    rules = dataclasses.replace(position.rules, worry_back=False)
    position = dataclasses.replace(position, rules=rules)
    turning = {up[0] for down, up in position.columns if down}
    turning_moves = [move for move in position.legal_moves() if move.card in turning]
    return turning_moves[:1] or nearest_progress(position)
