"""Compile every search ahead of time."""

from collections.abc import Callable
from pathlib import Path

from klondike_solver.deals.shuffles.catalogue import deal
from klondike_solver.game.errors import KlondikeError
from klondike_solver.search.beam.driver import BeamSearch
from klondike_solver.search.exact.driver import ExactSearch
from klondike_solver.search.fair.driver import FairSearch
from klondike_solver.search.kernel.runtime import cache

# For each search, a call that compiles it unless it is on disk.
SEARCHES: dict[str, Callable[[], object]] = {
    "the exact search": lambda: ExactSearch(memory=1),
    "the search for short wins": lambda: BeamSearch(memory=1),
    "the ordinary player": lambda: ExactSearch(memory=1).ordinary_wins(deal(1), games=0),
    "the fair player": FairSearch,
}


def check_kept() -> Path:
    """The cache's folder, or an error if something that was compiled is not in it."""
    if cache.unkept:
        raise KlondikeError(
            f"the compiled searches cannot be kept in {cache.cache_directory().parent}; "
            "set KLONDIKE_CACHE_DIR to a folder that can be written"
        )
    return cache.cache_directory()
