"""Chooses among options by solving the same random layouts after each.

The network cannot see all that the order of the stock allows, and the solver can. The solver
overrates a move that needs a lucky guess later, and the network does not. So both have a say.
"""

import random
from collections.abc import Sequence

import numpy as np

from klondike_solver.game.position import Position
from klondike_solver.game.rules import Rules
from klondike_solver.game.view import filled_in
from klondike_solver.search.exact.driver import ExactSearch
from klondike_solver.search.fair.elimination import KeptRounds, Round, best_by_elimination
from klondike_solver.search.fair.sampling import cost_of, renamed, renamings, shuffled
from klondike_solver.search.kernel.board.cardsets import bit_of
from klondike_solver.search.kernel.board.steps import Step
from klondike_solver.search.kernel.board.stock import UNLIMITED
from klondike_solver.search.limits import Clock, Limits
from klondike_solver.search.lines.unpacking import follow
from klondike_solver.search.packing import pack_positions
from klondike_solver.search.results import Verdict

_MARGIN = 0.4  # options that the network puts further than this behind the best are not tried
_WEIGHT_OF_VALUE = 0.2  # against 1 for the share of layouts won
_LAYOUT_LIMITS = Limits(max_nodes=300)  # it is better to try many layouts than to decide each one
_WORTH = {Verdict.WINNABLE: 1.0, Verdict.UNKNOWN: 0.4, Verdict.UNWINNABLE: 0.0}
_MEMORY = 4  # MiB: far more than a layout's nodes can fill


class SolvedLayouts:
    """Solved layouts, for views with an open stock."""

    def __init__(self) -> None:
        self._exact = ExactSearch(_MEMORY)
        self._kept = KeptRounds()
        self.nodes = 0

    def best(
        self,
        view: Position,
        lines: Sequence[Sequence[Step]],
        values: Sequence[float],
        budget: int,
        clock: Clock,
    ) -> int:
        """The index of the best line, given their fitted values from the highest down."""
        self.nodes = 0
        rivals = [option for option, value in enumerate(values) if value >= values[0] - _MARGIN]
        if len(rivals) == 1:
            return 0
        unseen = tuple(map(bit_of, view.unknown_cards))
        self._kept.keep_for((view.rules, unseen))
        positions = [filled_in(follow(view, lines[option]).position) for option in rivals]
        ends = np.asarray(pack_positions(positions))

        def result_of(option: int, number: int) -> float:
            end = ends[option]
            result, nodes = self._kept.get(
                end.tobytes(), number, lambda: self._round(end, view.rules, unseen, number)
            )
            self.nodes += nodes
            return result + _WEIGHT_OF_VALUE * values[option]

        def must_stop() -> bool:
            return self.nodes >= budget or bool(clock.limit_reached())

        return best_by_elimination(rivals, len(unseen), result_of, must_stop)

    def _round(self, end: np.void, rules: Rules, unseen: Sequence[int], number: int) -> Round:
        """Solve layouts that put each unseen card once in each place."""
        order = shuffled(unseen, random.Random(number))
        orders = [order[turn:] + order[:turn] for turn in range(len(order))]
        layouts = renamed(end, renamings(unseen, orders))
        found = self._exact.decide_all(layouts, rules, UNLIMITED, _LAYOUT_LIMITS)
        return Round(
            sum(_WORTH[each.verdict] for each in found) / len(found),
            sum(map(cost_of, found)),
        )
