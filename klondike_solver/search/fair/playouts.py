"""Runs the kernel's playouts for the options of a view whose whole stock is in reach."""

from collections.abc import Sequence

import numpy as np

from klondike_solver.game.rules import Rules
from klondike_solver.search.fair.elimination import KeptRounds, Round, best_by_elimination
from klondike_solver.search.kernel.fair.playout import play_round
from klondike_solver.search.kernel.fair.workspace import FairWorkspace
from klondike_solver.search.kernel.runtime.cache import compiled
from klondike_solver.search.limits import Clock

_MARGIN = 0.15  # options that the network puts further than this behind the best are not played
_COST_OF_A_MOVE = 0.0002  # so that of two options that come to the same, the shorter is chosen
_WHAT_A_VIEW_SHOWS = ("tops", "depths", "home", "loose")  # the stock has the rest, in any order


class Playouts:
    """Games played on by the network, for views at Draw 1 with an open stock."""

    def __init__(self, work: FairWorkspace) -> None:
        self._run = compiled(play_round, work, 0, 0)  # now, so that no time limit pays for it
        self._kept = KeptRounds()

    def best(
        self, work: FairWorkspace, rules: Rules, lengths: Sequence[int], budget: int, clock: Clock
    ) -> int:
        """The index of the best of the workspace's options, which have lines of these lengths."""
        search = work.search[0]
        options = np.asarray(work.views)[: len(lengths)]
        unseen, values = int(options["unseen"][0]), options["value"].tolist()
        self._kept.keep_for((rules, unseen))
        keys = [b"".join(each[name].tobytes() for name in _WHAT_A_VIEW_SHOWS) for each in options]

        def result_of(option: int, number: int) -> float:
            before = int(search.nodes)
            result, nodes = self._kept.get(
                keys[option],
                number,
                lambda: Round(self._run(work, option, number), int(search.nodes) - before),
            )
            search.nodes = before + nodes
            return result - _COST_OF_A_MOVE * lengths[option]

        def must_stop() -> bool:
            return search.nodes >= budget or bool(clock.limit_reached())

        rivals = [option for option, value in enumerate(values) if value >= values[0] - _MARGIN]
        return best_by_elimination(rivals, unseen.bit_count(), result_of, must_stop)
