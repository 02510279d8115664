"""An engine: some memory for the kernel, and the three calls of `kernel/api.py` on it."""

import ctypes
import functools
import threading
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

from ..compiler import machine_code
from ..game.errors import Remedy, RulesError
from ..game.rules import rules_of_variant
from ..kernel import protocol
from ..kernel.protocol import JobRequest, Request
from ..system.process import MEBIBYTE, loading, zeroed_memory
from .limits import DEFAULT_MEMORY, SHORT_MEMORY, Clock, Limits, unclocked
from .packing import LIMITS

SLICE = 20_000  # the nodes between two looks at the clock: a few milliseconds

_STATUSES = {limit: status for status, limit in LIMITS.items()}


_this_thread = threading.local()


class Calls(NamedTuple):
    """The three calls of `kernel/api.py`. Each takes the address of the memory first."""

    start: Callable[[int, int, bytes], int]
    run: Callable[[int, int], int]
    stop: Callable[[int, int], int]


@functools.cache
def library(variant: int = 0) -> machine_code.Library:
    """The machine code for a variant of the rules, which is compiled if it has not been."""
    with unclocked():
        return machine_code.load(variant=variant)


@functools.cache
def calls_for(variant: int) -> Calls:
    with loading:
        return (_plain_calls if machine_code.MODE == "python" else _compiled_calls)(variant)


def _compiled_calls(variant: int) -> Calls:
    """The calls in machine code. Only `run` lets go of the GIL, which is slow to get back."""
    brief = ctypes.PYFUNCTYPE
    number = ctypes.c_int64
    address = ctypes.c_void_p
    address_of = (library(variant) if variant else library()).address_of
    return Calls(
        brief(number, address, number, ctypes.c_char_p)(address_of("start")),
        ctypes.CFUNCTYPE(number, address, number)(address_of("run")),
        brief(number, address, number)(address_of("stop")),
    )


def _plain_calls(variant: int) -> Calls:
    """The calls on the kernel's source, run as ordinary Python."""
    from ..kernel import api
    from ..kernel.board import variant as rules
    from ..kernel.memory import Memory

    def at(kind: Any, place: Any) -> Any:
        rules.current = rules_of_variant(variant)
        return ctypes.cast(place, ctypes.POINTER(kind))[0] if place else None

    return Calls(
        lambda memory, size, request: api.start(at(Memory, memory), size, at(Request, request)),
        lambda memory, nodes: api.run(at(Memory, memory), nodes),
        lambda memory, status: api.stop(at(Memory, memory), status),
    )


class Engine:
    """Answers one request at a time. It may be handed from thread to thread, even between calls."""

    address: int  # of the kernel's memory
    size: int
    _is_kept: bool  # whether the memory is small enough to keep for the next request
    _numbers: memoryview
    _network: bytes  # the network that is loaded in the memory

    def __init__(self) -> None:
        self.calls = self._calls_for(0)
        self._release()

    def _calls_for(self, variant: int) -> Calls:
        return calls_for(variant)

    def ask(self, request: bytes, limits: Limits, network: bytes = b"") -> list[int]:
        """Run a request with its body, and return the numbers of the answer.

        Of the `limits`, only the time and the cancelling are watched here: the request holds the
        others. A job of the fair player's needs its `network`.
        """
        variant = request[0]  # the first byte of a `Request`
        calls = self._calls_for(variant) if variant else self.calls
        try:
            if network and network is not self._network:
                self._load(network, limits)
            return self._run(calls, request, limits)
        finally:  # after Ctrl-C too, or the next request would find memory that is not to be kept
            if not self._is_kept:
                self._release()

    def _load(self, network: bytes, limits: Limits) -> None:
        """Load a network. The jobs that use it fit the least memory, so growing never drops it."""
        self._network = b""
        self._run(self.calls, _bare_request(table_bytes=0) + network, limits)
        self._network = network

    def _run(self, calls: Calls, request: bytes, limits: Limits) -> list[int]:
        """Start a request, and run it in slices until its answer is ready.

        The kernel's `run` returns 0 when it has finished. Until then it returns the number of the
        deal that it is on, which stays at 1 for a request about one position.
        """
        bytes_needed = calls.start(self.address, self.size, request)
        if bytes_needed:  # the memory is too small, so nothing has been started
            self._grow(Request.from_buffer_copy(request).table_bytes)
            calls.start(self.address, self.size, request)
        timed_deal = 1
        timed_since = perf_counter()
        while deal := calls.run(self.address, SLICE):
            if deal < 0:  # which only the build that checks every index returns
                raise IndexError("the kernel has gone outside one of its arrays")
            if deal != timed_deal:  # a time limit is for each deal
                timed_deal = deal
                timed_since = perf_counter()
            if limit := Clock(limits, perf_counter() - timed_since).limit_reached():
                calls.stop(self.address, _STATUSES[limit])
        return self._answer()

    def _answer(self) -> list[int]:
        """The answer, from the start of the memory: a count, and then that many numbers."""
        count = self._numbers[0]
        return self._numbers[1 : 1 + count].tolist()

    def _release(self) -> None:
        self.address = 0
        self.size = 0
        self._numbers = memoryview(b"")
        self._network = b""
        self._is_kept = False

    def _grow(self, table_bytes: int) -> None:
        self._release()
        table_bytes = max(table_bytes, SHORT_MEMORY * MEBIBYTE)
        size = self.calls.start(0, 0, _bare_request(table_bytes))
        self._allocate(size, table_bytes)
        self.size = size
        self._is_kept = table_bytes <= DEFAULT_MEMORY * MEBIBYTE

    def _allocate(self, size: int, table_bytes: int) -> None:
        """Map new memory. Huge pages are for the part that only hard searches reach."""
        try:
            mapped, self.address = zeroed_memory(size, size - table_bytes + MEBIBYTE)
        except MemoryError:
            mebibytes = table_bytes // MEBIBYTE
            cause = f"this machine cannot provide {mebibytes} MiB of memory for a search"
            raise RulesError(cause, remedy=Remedy.LESS_MEMORY) from None
        self._numbers = memoryview(mapped).cast("q")


def _bare_request(table_bytes: int) -> bytes:
    """A request for the one job that has no details, which is to load a network."""
    job = protocol.LOAD_NETWORK
    return bytes(Request(variant=0, job=job, table_bytes=table_bytes, details=JobRequest()))


def own_engine() -> Engine:
    """This thread's engine, which is made when it is first needed."""
    try:
        return _this_thread.engine  # type: ignore[no-any-return]
    except AttributeError:
        _this_thread.engine = Engine()
        return own_engine()


def use_engine(engine: Engine) -> None:
    """Have this thread's searches go to an engine of another kind."""
    _this_thread.engine = engine
