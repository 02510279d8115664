"""Run the checker within some limits, as machine code or as plain Python."""

import contextlib
import ctypes
import functools
import os
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..compiler import machine_code
from ..game.position import Position
from ..language import divided_up, size_of
from ..proof import api, checker
from ..proof.api import Memory
from ..proof.checker import Knot, KnotGame
from ..proof.facts import Facts
from ..system.process import MEBIBYTE, loading, zeroed_memory
from .limits import Clock, Limit, UndecidedError, unclocked

# The work between two looks at the clock, which takes some milliseconds.
_TURNS = 20_000
_ENTRIES = 200_000
_SLOWER_IF_PLAIN = 1000

# The table cannot grow. When it is full, the check starts again with this many times the memory.
_GROWTH = 8
_LEAST_FOR_HUGE_PAGES = 4 * MEBIBYTE

# Runs that take this much memory are rare. Threads take turns at them, so as not to run out.
_LARGE = 128 * MEBIBYTE
_CORES_FOR_A_LARGE_RUN = 4
_SECONDS_TO_WAIT = 0.05


@dataclass(frozen=True, kw_only=True)
class Check:
    """Whether a knot proves that its game is lost; None if a limit came first.

    `states` is how many were searched. For a knot that is not valid, `reason` says why.
    """

    valid: bool | None
    states: int
    reason: str | None = None


class Findings(NamedTuple):
    """A check, the `limit` that cut it or its facts short, and any `facts` that were asked for."""

    check: Check
    limit: Limit | None = None
    facts: Facts | None = None
    waiting: int = 0  # the placings with moves left to try. Few suggest that the end was near.


class CheckerMemory(Protocol):
    """Memory for one run of the checker, and the calls of `proof/api.py` on it."""

    def call(self, entry: str, number: int) -> int:
        """Make one of the calls."""

    def read(self, size: int) -> bytes:
        """The first bytes of the memory."""


# Gives zeroed memory of some size, which starts with some bytes. It may raise `MemoryError`.
Allocator = Callable[[int, bytes], CheckerMemory]


@functools.cache
def checker_library() -> machine_code.Library:
    """The checker's machine code, which is compiled if it has not been."""
    with loading, unclocked():
        return machine_code.load(machine_code.CHECKER_SOURCE)


@functools.cache
def _compiled(entry: str) -> Callable[[int, int], int]:
    """One of the calls in machine code. It lets go of the GIL."""
    kind = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)
    return kind(checker_library().address_of(entry))


class CompiledMemory:
    """Memory of this process, on which the checker's machine code runs."""

    def __init__(self, size: int, first_bytes: bytes) -> None:
        huge_pages_from = 0 if size >= _LEAST_FOR_HUGE_PAGES else None
        self._mapped, self._address = zeroed_memory(size, huge_pages_from)
        self._mapped.write(first_bytes)

    def call(self, entry: str, number: int) -> int:
        answer = _compiled(entry)(self._address, number)
        if answer < 0:  # which only the build that checks every index returns
            raise IndexError("the checker has gone outside one of its arrays")
        return answer

    def read(self, size: int) -> bytes:
        return self._mapped[:size]


class _PlainMemory(CompiledMemory):
    """The same memory, on which the checker's source runs as ordinary Python."""

    def call(self, entry: str, number: int) -> int:
        return int(getattr(api, entry)(Memory.from_address(self._address), number))


_allocate: Allocator = CompiledMemory


def use_checker(allocator: Allocator) -> None:
    """Have the compiled checker run somewhere else, such as in a browser's WebAssembly."""
    global _allocate
    _allocate = allocator


def check_knot(
    position: Position,
    knot: Knot,
    mebibytes: int,
    clock: Clock,
    *,
    most_states: int | None = None,
    wants_facts: bool = False,
    is_plain: bool = False,
) -> Findings:
    """Try every line of a knot's game, to see whether the knot proves the position lost.

    It gives up if that takes more memory or more states than it is allowed, or than there is, or
    if the `clock` says to stop.
    """
    if fault := checker.fault_in(position, knot):
        return Findings(Check(valid=False, states=0, reason=fault))
    game = checker.knot_game(position, knot)
    is_plain = is_plain or machine_code.MODE == "python"
    found = Findings(Check(valid=None, states=0), Limit.MEMORY)
    for size in _sizes_up_to(mebibytes * MEBIBYTE):
        try:
            with _turn_for(size, clock):
                found = _Run(game, size, clock, is_plain).findings(most_states, wants_facts)
        except MemoryError:
            break
        except UndecidedError as error:
            return found._replace(limit=error.limit)
        if found.limit is not Limit.MEMORY:
            break
    if found.check.valid is False:
        what = "game can meet the goal" if position.rules.goal else "cards can all get home"
        return Findings(Check(valid=False, states=found.check.states, reason=f"the knot's {what}"))
    return found


def _sizes_up_to(most: int) -> list[int]:
    """The amounts of memory to try, in bytes, from the least."""
    sizes = [min(most, api.MOST_SIZE)]
    while sizes[0] // _GROWTH >= api.LEAST_SIZE:
        sizes.insert(0, sizes[0] // _GROWTH)
    return sizes


@functools.cache
def _large_runs(_process: int) -> threading.Semaphore:
    """The turns at large runs. A forked child has its own, as its parent's may all be taken."""
    return threading.Semaphore(divided_up(os.cpu_count() or 1, _CORES_FOR_A_LARGE_RUN))


@contextlib.contextmanager
def _turn_for(size: int, clock: Clock) -> Iterator[None]:
    """Wait until a run of this size may start. A limit meanwhile raises `UndecidedError`."""
    if size < _LARGE:
        yield
        return
    turns = _large_runs(os.getpid())
    while not turns.acquire(timeout=_SECONDS_TO_WAIT):
        if limit := clock.limit_reached():
            raise UndecidedError(limit)
    try:
        yield
    finally:
        turns.release()


class _Run:
    """The checker at work on one game, in memory of one size."""

    def __init__(self, game: KnotGame, size: int, clock: Clock, is_plain: bool) -> None:
        self._memory = (_PlainMemory if is_plain else _allocate)(size, bytes(game))
        self._memory.call("start", size)
        self._clock = clock
        self._slowness = _SLOWER_IF_PLAIN if is_plain else 1

    def findings(self, most_states: int | None, wants_facts: bool) -> Findings:
        """Run until the check is over, the memory is full, or a limit is reached."""
        turns = min(_TURNS // self._slowness, most_states or _TURNS)
        status = checker.GOING_ON
        while status == checker.GOING_ON and not (limit := self._clock.limit_reached()):
            status = self._memory.call("run", turns)
            if most_states and status != checker.WON and self._states() > most_states:
                return Findings(Check(valid=None, states=most_states), Limit.NODES)
        if status == checker.WON:
            return Findings(Check(valid=False, states=self._states()))
        if status != checker.LOST:
            search = self._contents().search
            unfinished = Check(valid=None, states=search.states)
            return Findings(unfinished, limit or Limit.MEMORY, waiting=search.waiting_count)

        valid = Check(valid=True, states=self._states())
        if not wants_facts:
            return Findings(valid)
        while not self._memory.call("note", _ENTRIES // self._slowness):
            if limit := self._clock.limit_reached():
                return Findings(valid, limit)
        return Findings(valid, facts=self._contents().facts)

    def _contents(self) -> Memory:
        return Memory.from_buffer_copy(self._memory.read(size_of(Memory)))

    def _states(self) -> int:
        return self._contents().search.states
