"""The processes that answer the server's requests. Each can be killed, so its limits are firm."""

import contextlib
import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from ..system.process import MEBIBYTE
from .answering import MOST_MEBIBYTES, MOST_SECONDS, reply

_COUNT = 4
_GRACE_SECONDS = 10  # for compiling, and for answering after a search has reached its limit
_POLL_SECONDS = 0.05
_OWN_MEBIBYTES = 1536  # of address space, for Python and LLVM


class UnansweredError(Exception):
    """A request got no answer. The message says why."""


def _end_with_server() -> None:
    """End this process when the server ends, even in mid-search, and even if that was killed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _work(pipe: "Connection[Any, Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends it
    threading.Thread(target=_end_with_server, daemon=True).start()
    if sys.platform == "linux":
        import resource

        most = (MOST_MEBIBYTES + _OWN_MEBIBYTES) * MEBIBYTE
        with contextlib.suppress(ValueError):  # if there is a lower limit already
            resource.setrlimit(resource.RLIMIT_AS, (most, most))
    with contextlib.suppress(EOFError, OSError, MemoryError):
        while True:
            pipe.send_bytes(reply(pipe.recv_bytes()).encode())


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=[theirs], daemon=True)
        self.process.start()
        theirs.close()

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class WorkerPool:
    """The worker processes, which start as they are needed. The last to answer is asked first."""

    def __init__(self) -> None:
        self._idle = queue.LifoQueue[_Worker | None]()
        self._all: set[_Worker] = set()
        for _ in range(_COUNT):
            self._idle.put(None)

    def ask(self, request: bytes, is_abandoned: Callable[[], bool]) -> bytes:
        try:
            worker = self._idle.get(timeout=_GRACE_SECONDS)
        except queue.Empty:
            raise UnansweredError(
                f"{_COUNT} other requests are being answered; try again"
            ) from None
        try:
            worker = worker or _Worker()
            self._all.add(worker)
            return _answer_from(worker, request, is_abandoned)
        except UnansweredError:
            assert worker
            self._all.discard(worker)
            worker.end()
            worker = None
            raise
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in [*self._all]:
            worker.process.kill()


def _answer_from(worker: _Worker, request: bytes, is_abandoned: Callable[[], bool]) -> bytes:
    end = time.monotonic() + MOST_SECONDS + _GRACE_SECONDS
    try:
        worker.pipe.send_bytes(request)
        while not worker.pipe.poll(_POLL_SECONDS):
            if time.monotonic() > end or is_abandoned():
                raise UnansweredError(f"this took over {MOST_SECONDS} seconds; give a time_limit")
        return bytes(worker.pipe.recv_bytes())
    except (EOFError, OSError):
        raise UnansweredError("the request ran out of memory, or met a bug of ours") from None
