"""What a search is allowed to cost."""

import threading
import time
from dataclasses import dataclass, field, replace
from enum import StrEnum
from numbers import Real

from klondike_solver.game.errors import RulesError, expect

DEFAULT_MEMORY = 64
SHORT_MEMORY = 16  # for the beam search, unless it is to keep on until a limit
SLICE = 20_000  # the nodes between two looks at the clock: a few milliseconds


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
                raise RulesError(f"{name} must be a whole number of at least 1, not {value!r}")
        expect(self.time_limit, Real | None, "time_limit must be a number of seconds")
        if self.cancel is not None and not hasattr(self.cancel, "is_set"):
            expect(self.cancel, threading.Event, "cancel must be a threading.Event")
        if self.time_limit is not None and not self.time_limit > 0:
            raise RulesError(f"time_limit must be more than 0 seconds, not {self.time_limit!r}")


def expect_limits(limits: object) -> None:
    """Refuse an argument that is no `Limits`."""
    expect(limits, Limits, "the limits must be like Limits(time_limit=1)")


def node_limit(limits: Limits) -> int:
    """The most nodes allowed, as a number that the kernel can hold."""
    return min(limits.max_nodes or 1 << 50, 1 << 50)


NO_LIMITS = Limits()


class Clock:
    """Counts a time limit down from the moment that it is made."""

    def __init__(self, limits: Limits, seconds_so_far: float = 0.0) -> None:
        self.limits = limits
        self._start = time.perf_counter() - seconds_so_far

    @property
    def seconds(self) -> float:
        """The time so far."""
        return time.perf_counter() - self._start

    def limits_left(self, nodes_so_far: int = 0) -> Limits:
        """The limits for a search that starts now, and shares this clock's time."""
        limits = self.limits
        if limits.max_nodes and nodes_so_far:
            limits = replace(limits, max_nodes=max(limits.max_nodes - nodes_so_far, 1))
        if limits.time_limit:
            limits = replace(limits, time_limit=max(limits.time_limit - self.seconds, 1e-9))
        return limits

    def limit_reached(self) -> Limit | None:
        """Why the work must stop now, if it must."""
        if self.limits.cancel is not None and self.limits.cancel.is_set():
            return Limit.CANCELLED
        if self.limits.time_limit is not None and self.seconds >= self.limits.time_limit:
            return Limit.TIME
        return None
