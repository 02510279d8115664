"""The kernel's verdicts and knots, as the tests ask for them."""

import contextlib
import dataclasses
import inspect
import random
from unittest import mock

import klondike_solver as ks
from klondike_solver.analysis.knots import THOROUGH, KnotFinder, whole_knot
from klondike_solver.engine import calls, exact
from klondike_solver.engine.checker import check_knot
from klondike_solver.engine.limits import Clock
from klondike_solver.kernel.memory import Memory
from klondike_solver.kernel.protocol import Tuning
from tests import brute_force
from tests.positions import any_goal, any_rules, midgame, tight_pair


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


def smallest_knot(position):
    """The first knot that `explain` would find for a lost position."""
    return KnotFinder(position, THOROUGH, Clock(ks.Limits())).first


def check_both_checkers(seed, most_states):
    """Give a true knot and forged ones to the compiled and the plain checker, under any rules.

    They must say the same and count the same states. Yield how each knot turned out.
    """
    rng = random.Random(seed)
    game = {"spaces": rng.choice(list(ks.Spaces)), "build": rng.choice(list(ks.Build))}
    game = game if seed % 3 == 0 else {}
    won, lost = tight_pair(seed, kernel_says_winnable, 12, 22, **game)
    if kernel_says_winnable(lost):
        won, lost = lost, won
    trials = [(lost, smallest_knot(lost)), (won, smallest_knot(lost)), (won, whole_knot(won))]
    dealt = midgame(seed, dataclasses.replace(any_rules(rng), **game))
    dealt = any_goal(dealt, rng) if seed % 4 == 0 else dealt
    if ks.decide(dealt, limits=ks.Limits(max_nodes=20_000)) is ks.Verdict.UNWINNABLE:
        trials.append((dealt, smallest_knot(dealt)))

    for position, knot in trials:
        clock = Clock(ks.Limits())
        compiled = check_knot(position, knot, 16, clock, most_states=most_states).check
        if compiled.valid is None:
            yield "too large"
            continue
        text = f"{knot}\n{ks.format_position(position)}"
        assert compiled.valid == (position is not won), text
        assert check_knot(position, knot, 16, clock, is_plain=True).check == compiled, text
        yield "valid" if compiled.valid else "forged"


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
