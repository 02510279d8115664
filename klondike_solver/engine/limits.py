"""What a search is allowed to cost, and what it answers."""

import contextlib
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from numbers import Real
from typing import TypeVar

from ..game.errors import WrongValueError, expect

Element = TypeVar("Element")

# Memory, in MiB.
DEFAULT_MEMORY = 64
CHECKER_MEMORY = 700  # which leaves the whole process under 1 GB


class Limit(StrEnum):
    """What stopped a search early."""

    NODES = "nodes"
    TIME = "time"
    MEMORY = "memory"
    CANCELLED = "cancelled"


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What one deal may cost.

    `time_limit` is in seconds and leaves out compiling. `memory` is what a search may store,
    in MiB; None lets each job choose. Setting `cancel` from another thread stops the
    search as a limit does.
    """

    max_nodes: int | None = None
    time_limit: float | None = None
    memory: int | None = None
    cancel: threading.Event | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for name, value in ("max_nodes", self.max_nodes), ("memory", self.memory):
            if value is not None and (type(value) is not int or value < 1):
                raise WrongValueError(name, "a whole number of at least 1", repr(value))
        expect(self.time_limit, Real | None, "time_limit must be a number of seconds")
        if self.cancel is not None and not hasattr(self.cancel, "is_set"):
            expect(self.cancel, threading.Event, "cancel must be a threading.Event")
        if self.time_limit is not None and not self.time_limit > 0:
            raise WrongValueError("time_limit", "more than 0 seconds", repr(self.time_limit))


def expect_limits(limits: object) -> None:
    expect(limits, Limits, "the limits must be like Limits(time_limit=1)")


NO_LIMITS = Limits()


def or_usual_nodes(limits: Limits, nodes: int | None) -> Limits:
    """The limits, with `nodes` as the node limit if neither nodes nor time are limited."""
    return limits if limits.max_nodes or limits.time_limit else replace(limits, max_nodes=nodes)


_unclocked_seconds = 0.0


def _now() -> float:
    return time.perf_counter() - _unclocked_seconds


@contextlib.contextmanager
def unclocked() -> Iterator[None]:
    """Wrap work that no time limit counts, such as compiling the search."""
    global _unclocked_seconds
    start = time.perf_counter()
    yield
    _unclocked_seconds += time.perf_counter() - start


class Clock:
    """Shares one set of limits among several searches.

    It counts time, and the `nodes` added to it.
    """

    def __init__(self, limits: Limits, seconds_so_far: float = 0.0, nodes: int = 0) -> None:
        self.limits = limits
        self.nodes = nodes
        self._start = _now() - seconds_so_far

    @property
    def seconds(self) -> float:
        return _now() - self._start

    def limits_left(self) -> Limits:
        """The limits for a search that starts now, and shares this clock."""
        limits = self.limits
        if limits.max_nodes and self.nodes:
            limits = replace(limits, max_nodes=max(limits.max_nodes - self.nodes, 1))
        if limits.time_limit:
            limits = replace(limits, time_limit=max(limits.time_limit - self.seconds, 1e-9))
        return limits

    def in_time(self, items: Iterable[Element]) -> Iterator[Element]:
        """Yield the items until a limit is reached. An item that has been made is never dropped."""
        if self.limit_reached():
            return
        for item in items:
            yield item
            if self.limit_reached():
                return

    def limit_reached(self) -> Limit | None:
        """Why the work must stop now, if it must."""
        if self.limits.cancel is not None and self.limits.cancel.is_set():
            return Limit.CANCELLED
        if self.limits.time_limit is not None and self.seconds >= self.limits.time_limit:
            return Limit.TIME
        return None


class Verdict(StrEnum):
    """Whether a position can be won. `UNWINNABLE` is proved; `UNKNOWN` means a limit was hit."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class UndecidedError(Exception):
    """A search that other work depends on has reached a `limit`."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit
