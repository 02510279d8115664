"""Hints for a position in which every card is known."""

import dataclasses
from collections.abc import Hashable, Sequence

from klondike_solver.analysis.hints.advice import Alternative, Hint
from klondike_solver.analysis.hints.reasons import reason_for
from klondike_solver.analysis.wording import in_words
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.beam.driver import BeamSearch
from klondike_solver.search.beam.shortening import briefly_shortened
from klondike_solver.search.exact.driver import ExactSearch
from klondike_solver.search.limits import Clock, Limits
from klondike_solver.search.lines.plays import all_plays, first_play, identity, nearest_progress
from klondike_solver.search.lines.progress import line_to_progress
from klondike_solver.search.lines.unpacking import winning_moves
from klondike_solver.search.results import Verdict
from klondike_solver.search.solver import SHORT_MEMORY

_WIDTH = 300
_NODES_FOR_ALTERNATIVE = 2_000_000
_BEST_FIRST = [Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.UNWINNABLE]


class PerfectPlayer:
    """Answers questions about the positions of one game. One time limit covers them all."""

    def __init__(self, limits: Limits) -> None:
        self._exact = ExactSearch(limits.memory)
        self._beam = BeamSearch(min(limits.memory or SHORT_MEMORY, SHORT_MEMORY))
        self._clock = Clock(limits)
        self._plans: dict[Hashable, Sequence[Move]] = {}

    def verdict(self, position: Position, usual_nodes: int | None = None) -> Verdict:
        """A position's verdict. `usual_nodes` limits the search unless the user has set a limit."""
        return self._search(position, usual_nodes)[0]

    def _search(self, position: Position, usual_nodes: int | None) -> tuple[Verdict, list[Move]]:
        limits = self._clock.limits_left()
        if limits.max_nodes is None and limits.time_limit is None:
            limits = dataclasses.replace(limits, max_nodes=usual_nodes)
        verdict = self._exact.decide(position, limits).verdict
        if verdict is not Verdict.WINNABLE:
            return verdict, []
        return verdict, winning_moves(position, self._exact.winning_steps())

    def winning_line(self, position: Position) -> Sequence[Move]:
        """The start of a short win from a winnable position: at least its first play."""
        line = line_to_progress(
            position, self._plan, lambda at: self.verdict(at) is Verdict.WINNABLE
        )
        if not any(move.moves_a_card for move in line):  # a limit was reached on the way
            return self._plan(position)
        plan = self._plan(position)
        return plan if list(plan[: len(line)]) == line else line

    def _plan(self, position: Position) -> Sequence[Move]:
        if (key := identity(position)) not in self._plans:
            _, moves = self._search(position, None)
            self._plans[key] = moves and briefly_shortened(
                self._beam, position, moves, _WIDTH, self._clock
            )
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
