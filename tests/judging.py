"""The kernel's verdicts, as the tests ask for them."""

import contextlib
import functools
from unittest import mock

import klondike_solver as ks
from klondike_solver.search.exact import driver as engine
from klondike_solver.search.exact import ladder
from klondike_solver.search.lines.unpacking import winning_moves


@functools.cache
def shared_engine(memory=None, seed=0):
    return engine.Engine(memory, seed)


def kernel_wins(position, searcher=None):
    """Whether the kernel wins the position. It must decide, and its win must replay."""
    searcher = searcher or shared_engine()
    verdict = searcher.decide(position, ks.Limits()).verdict
    assert verdict is not ks.Verdict.UNKNOWN
    if verdict is ks.Verdict.WINNABLE:
        assert position.play(*winning_moves(position, searcher.winning_transfers())).is_won
    return verdict is ks.Verdict.WINNABLE


def kernel_says_winnable(position):
    """The bare verdict, for choosing positions."""
    return shared_engine().decide(position, ks.Limits()).verdict is ks.Verdict.WINNABLE


@contextlib.contextmanager
def eager_ladder(exact_slots=(4, 2)):
    """Ask about every state, on rungs short enough to matter in a small position."""

    def impatient(rules, redeals):
        return [plan._replace(patience=0) for plan in ladder.ladder_for(rules, redeals)]

    with (
        mock.patch.object(ladder, "_EXACT_SLOTS", exact_slots),
        mock.patch.object(engine, "ladder_for", impatient),
    ):
        yield
