"""The kernel's verdicts, as the tests ask for them."""

import contextlib
import inspect
from unittest import mock

import klondike_solver as ks
from klondike_solver.engine import calls, exact
from klondike_solver.kernel.memory import Memory
from klondike_solver.kernel.protocol import Tuning
from tests import brute_force


def kernel_wins(position):
    """Whether the kernel wins the position. It must decide, and its win must replay."""
    found = exact.decide(position, ks.Limits(), wants_line=True)
    assert found.verdict is not ks.Verdict.UNKNOWN
    assert position.play(*found.moves).is_won == (found.verdict is ks.Verdict.WINNABLE)
    return found.verdict is ks.Verdict.WINNABLE


def kernel_says_winnable(position):
    """The bare verdict, for choosing positions."""
    return ks.decide(position) is ks.Verdict.WINNABLE


def check_tightest_bound(position):
    """A line of the least length is still found when no longer one is allowed."""
    least = brute_force.shortest_length(position)
    assert ks.solve(position, max_moves=least).length == least


@contextlib.contextmanager
def with_settings(**fields):
    """A context in which each request to the exact search has these fields of `Tuning` too."""
    tuning = Tuning.from_buffer_copy(exact.TUNING)
    for name, value in fields.items():
        setattr(tuning, name, value)
    uncached = inspect.unwrap(exact.verdict_request)
    with mock.patch.multiple(exact, TUNING=tuning, verdict_request=uncached):
        yield


def eager_ladder(ordered_count=4):
    """Ask about every state, on rungs short enough to matter in a small position."""
    return with_settings(eager=ordered_count)


def kernel_memory():
    """What the last request has left in this thread's engine."""
    return Memory.from_address(calls.own_engine().address)
