"""Runs the depth-first kernel in slices, and keeps the clock that it cannot see."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from klondike_solver.game.position import Position
from klondike_solver.game.rules import Rules
from klondike_solver.search.exact.ladder import ladder_for
from klondike_solver.search.kernel.board.state import Layout
from klondike_solver.search.kernel.board.steps import Step
from klondike_solver.search.kernel.board.stock import UNLIMITED, stride_of
from klondike_solver.search.kernel.exact import workspace
from klondike_solver.search.kernel.exact.loop import search_layouts
from klondike_solver.search.kernel.ordinary import count_wins
from klondike_solver.search.kernel.runtime.cache import compiled
from klondike_solver.search.kernel.runtime.jit import Array, records
from klondike_solver.search.limits import DEFAULT_MEMORY, SLICE, Clock, Limit, Limits, node_limit
from klondike_solver.search.packing import pack_decks, pack_positions, redeals_of
from klondike_solver.search.results import Verdict
from klondike_solver.system.memory import MEBIBYTE, allocating

_CANCELLED = workspace.OUT_OF_TIME + 1
_MEANINGS = {
    workspace.WINNABLE: (Verdict.WINNABLE, None),
    workspace.UNWINNABLE: (Verdict.UNWINNABLE, None),
    workspace.OUT_OF_NODES: (Verdict.UNKNOWN, Limit.NODES),
    workspace.OUT_OF_MEMORY: (Verdict.UNKNOWN, Limit.MEMORY),
    workspace.OUT_OF_TIME: (Verdict.UNKNOWN, Limit.TIME),
    _CANCELLED: (Verdict.UNKNOWN, Limit.CANCELLED),
}


class Decision(NamedTuple):
    """A verdict, the limit that made it unknown, and what it cost."""

    verdict: Verdict
    limit: Limit | None
    nodes: int


class ExactSearch:
    """One thread's searcher. Its arrays are made once and serve every deal."""

    def __init__(self, memory: int | None = None, seed: int = 0) -> None:
        memory = memory or DEFAULT_MEMORY
        with allocating(memory):
            self._work = workspace.new_workspace(memory * MEBIBYTE)
        self._search = self._work.search[0]
        self._search.seed = seed
        examples = records(Layout, 1), records(workspace.Outcome, 1), SLICE
        self._run = compiled(search_layouts, self._work, *examples)

    def decide(self, position: Position, limits: Limits) -> Decision:
        """Search a position in which every card is known."""
        layouts = pack_positions([position])
        return self.decide_all(layouts, position.rules, redeals_of(position), limits)[0]

    def winning_steps(self) -> list[Step]:
        """The win that `decide` has just found, up to where the cards only have to go home."""
        return list(np.asarray(self._work.line)[: self._search.line_length].tolist())

    def ordinary_wins(self, position: Position, games: int) -> int:
        """How many of `games` games an ordinary player wins. The count is always the same."""
        layouts, redeals = pack_positions([position]), redeals_of(position)
        self._search.stride = stride_of(position.rules.draw)
        play = compiled(count_wins, self._work, layouts, 0, 0)
        return play(self._work, layouts, redeals, games)

    def decide_decks(self, decks: NDArray[np.int8], rules: Rules, limits: Limits) -> list[Decision]:
        """Search fresh deals, given as rows of places in `DECK`."""
        redeals = UNLIMITED if rules.passes is None else min(rules.passes - 1, UNLIMITED)
        return self.decide_all(pack_decks(decks), rules, redeals, limits)

    def decide_all(
        self, layouts: Array[Layout], rules: Rules, redeals: int, limits: Limits
    ) -> list[Decision]:
        """Search each layout in turn. The limits apply to each one afresh."""
        self._set_up(rules, redeals, limits)
        search, outcomes = self._search, records(workspace.Outcome, len(layouts))
        clock, timed = Clock(limits), 0
        while True:
            self._run(self._work, layouts, outcomes, SLICE)
            if search.layout == len(layouts):
                break
            if search.layout != timed:
                clock, timed = Clock(limits), search.layout
            if (limit := clock.limit_reached()) is Limit.CANCELLED:
                np.asarray(outcomes)["status"][timed:] = _CANCELLED
                break
            if limit and search.is_started:
                outcomes[timed].status = workspace.OUT_OF_TIME
                search.layout, search.is_started = timed + 1, False
        rows = np.asarray(outcomes).tolist()
        return [Decision(*_MEANINGS[status], nodes) for status, nodes in rows]

    def _set_up(self, rules: Rules, redeals: int, limits: Limits) -> None:
        ladder = ladder_for(rules, redeals)
        for index, rung in enumerate(ladder):
            row: Any = (*rung, 0, 0, 0, 0)
            self._work.rungs[index] = row
        search = self._search
        search.stride, search.rung_count = stride_of(rules.draw), len(ladder)
        search.max_nodes = node_limit(limits)
        search.layout, search.is_started = 0, False
