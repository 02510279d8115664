"""The kernel's verdicts, as the tests ask for them."""

import contextlib
import functools
from unittest import mock

import klondike_solver as ks
from klondike_solver.search.exact import driver, ladder
from klondike_solver.search.lines.unpacking import winning_moves

# A searcher keeps its rungs until the rules change. With this, it takes them afresh each time.
_NEVER_SET_UP = property(lambda self: None, lambda self, value: vars(self).update(_game=None))


@functools.cache
def shared_search(memory=None, seed=0):
    return driver.ExactSearch(memory, seed)


def kernel_wins(position, searcher=None):
    """Whether the kernel wins the position. It must decide, and its win must replay."""
    searcher = searcher or shared_search()
    verdict = searcher.decide(position, ks.Limits()).verdict
    assert verdict is not ks.Verdict.UNKNOWN
    if verdict is ks.Verdict.WINNABLE:
        assert position.play(*winning_moves(position, searcher.winning_steps())).is_won
    return verdict is ks.Verdict.WINNABLE


def kernel_says_winnable(position):
    """The bare verdict, for choosing positions."""
    return shared_search().decide(position, ks.Limits()).verdict is ks.Verdict.WINNABLE


@contextlib.contextmanager
def eager_ladder(ordered_counts=(4, 2)):
    """Ask about every state, on rungs short enough to matter in a small position."""

    def eager(rules, redeals):
        return [rung._replace(usual_wait=0) for rung in ladder.ladder_for(rules, redeals)]

    with (
        mock.patch.object(ladder, "_ORDERED_COUNTS", ordered_counts),
        mock.patch.object(driver, "ladder_for", eager),
        mock.patch.object(driver.ExactSearch, "_game", _NEVER_SET_UP, create=True),
    ):
        yield
