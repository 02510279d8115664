"""An engine: some memory for the kernel, and the call of `kernel/api.py` on it."""

import ctypes
import functools
import threading
from collections.abc import Callable, Generator
from time import perf_counter

from ..compiler import machine_code
from ..game.errors import Remedy, RulesError
from ..kernel import protocol
from ..kernel.amounts import MEBIBYTE, SHORT_MEMORY
from ..kernel.protocol import Request
from ..language import CallBack
from ..system.process import loading, zeroed_memory
from .limits import DEFAULT_MEMORY, NO_LIMITS, Clock, Limit, Limits, unclocked

# The limit that each of the kernel's statuses stands for, if it stands for one.
LIMITS = {
    protocol.OUT_OF_NODES: Limit.NODES,
    protocol.OUT_OF_MEMORY: Limit.MEMORY,
    protocol.OUT_OF_TIME: Limit.TIME,
    protocol.CANCELLED: Limit.CANCELLED,
}

_STATUSES = {limit: status for status, limit in LIMITS.items()}

_this_thread = threading.local()

# `answer` of `kernel/api.py`: the memory's address and size, the request, and two more addresses.
Call = Callable[[int, int, bytes, int, int], int]


@functools.cache
def library(is_standard: bool = True) -> machine_code.Library:
    """The machine code for the standard game, or for every variant. It is compiled if need be."""
    with unclocked():
        return machine_code.load(is_standard=is_standard)


@functools.cache
def _call_for(is_standard: bool) -> Call:
    with loading:
        if machine_code.MODE == "python":
            return _plain_call
        word = ctypes.c_void_p  # for the size too, as ctypes converts this type the soonest
        kind = ctypes.CFUNCTYPE(ctypes.c_int64, word, word, word, word, word)
        return kind((library() if is_standard else library(False)).address_of("answer"))


def _plain_call(address: int, size: int, request: bytes, watcher: int, fitted: int) -> int:
    """The call on the kernel's source, run as ordinary Python."""
    from ..kernel import api
    from ..kernel.memory import Memory

    memory = Memory.from_address(address)
    return api.answer(memory, size, Request.from_address(_address_of(request)), watcher, fitted)


def _address_of(data: bytes) -> int:
    return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0


class Watcher:
    """Tells the kernel when to stop, and keeps any error that is raised meanwhile, like Ctrl-C.

    The kernel calls `status` every few milliseconds. That resumes a generator inside its ``try``.
    Ctrl-C could strike a plain function before its first line, where ctypes would drop the error.
    """

    def __init__(self) -> None:
        self.begin(NO_LIMITS)
        statuses = self._statuses()
        next(statuses)
        self.status = statuses.send

    def begin(self, limits: Limits) -> None:
        """Start to watch a request's time and cancelling."""
        self.error: BaseException | None = None
        self._limits = limits
        self._deal = 0
        self._since = perf_counter()

    def _statuses(self) -> Generator[int, int, None]:
        """Yield a status for each number of a deal that is sent. A time limit is for each deal."""
        status = protocol.SEARCHING
        while True:
            try:
                while True:
                    deal = yield status
                    if deal != self._deal:
                        self._deal = deal
                        self._since = perf_counter()
                    limit = Clock(self._limits, perf_counter() - self._since).limit_reached()
                    status = _STATUSES[limit] if limit else protocol.SEARCHING
            except GeneratorExit:
                return
            except BaseException as error:
                self.error = error
                status = protocol.CANCELLED


class Engine:
    """Answers one request at a time. It may be handed from thread to thread."""

    address: int  # of the kernel's memory
    size: int
    _is_kept: bool  # whether the memory is small enough to keep for the next request
    _numbers: memoryview

    def __init__(self) -> None:
        self._watcher = Watcher()
        self._connect()
        self._release()

    def _connect(self) -> None:
        _call_for(True)
        self._call_back = CallBack(self._watcher.status)
        self._call_back_address = ctypes.cast(self._call_back, ctypes.c_void_p).value or 0

    def ask(self, request: bytes, limits: Limits) -> list[int]:
        """Run a request with its body, and return the numbers of the answer.

        Of the `limits`, only the time and the cancelling are watched here: the request holds the
        others.
        """
        try:
            if size_needed := self._call(request, limits):  # so nothing has been started
                self._grow(size_needed, Request.from_buffer_copy(request).table_bytes)
                self._call(request, limits)
            if self._watcher.error:
                raise self._watcher.error
            return self._answer()
        finally:  # after Ctrl-C too, or the next request would find memory that is not to be kept
            if not self._is_kept:
                self._release()

    def _call(self, request: bytes, limits: Limits) -> int:
        """Make the kernel's call. A `Request` starts with its job, its spaces and its building."""
        call = _call_for(not (request[1] or request[2]))
        fitted = _address_of(fitted_data()) if request[0] >= protocol.FAIR_PLAN else 0
        self._watcher.begin(limits)
        result = call(self.address, self.size, request, self._call_back_address, fitted)
        if result < 0:  # which only the build that checks every index returns
            raise IndexError("the kernel has gone outside one of its arrays")
        return result

    def _answer(self) -> list[int]:
        """The answer, from the start of the memory: a count, and then that many numbers."""
        count = self._numbers[0]
        return self._numbers[1 : 1 + count].tolist()

    def _release(self) -> None:
        self.address = 0
        self.size = 0
        self._numbers = memoryview(b"")
        self._is_kept = False

    def _grow(self, size: int, table_bytes: int) -> None:
        self._release()
        self._allocate(size, max(table_bytes, SHORT_MEMORY * MEBIBYTE))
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


@functools.cache
def fitted_data() -> bytes:
    """The kernel's `Fitted`. It is read when a job first needs it, and then stays in its place."""
    with loading:
        from .fitted import fitted_bytes

        return fitted_bytes()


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
