"""Speed on fixed deals."""

import time
from dataclasses import dataclass

from klondike_solver.deals.shuffles.catalogue import DEFAULT_SHUFFLE
from klondike_solver.deals.shuffles.seeds import Seeds
from klondike_solver.game.rules import BOTH_DRAWS, Rules
from klondike_solver.search.limits import NO_LIMITS
from klondike_solver.system.loading import importing

BENCH_SEEDS = "1..2000"


@dataclass(frozen=True, kw_only=True)
class Timing:
    """The cost of some deals on one core. `nodes` is the same on every machine."""

    rules: Rules
    deals: int
    nodes: int
    seconds: float


def bench(seeds: Seeds = BENCH_SEEDS) -> tuple[Timing, ...]:
    """Time Draw 1 and Draw 3 on one core: shuffling and deciding, but not compiling."""
    with importing():
        import numpy as np

        from klondike_solver.deals.sources import SeededDeals
        from klondike_solver.search.exact.driver import exact_search

    source = SeededDeals(seeds, DEFAULT_SHUFFLE)
    exact = exact_search()
    timings = []
    for rules in BOTH_DRAWS:
        start, nodes = time.perf_counter(), 0
        for block in source.blocks():
            found = exact.decide_decks(np.asarray(block.decks), rules, NO_LIMITS)
            nodes += sum(each.nodes for each in found)
        seconds = time.perf_counter() - start
        timings.append(Timing(rules=rules, deals=source.count, nodes=nodes, seconds=seconds))
    return tuple(timings)
