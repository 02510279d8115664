"""Who runs a study's chunks: this machine's threads, or the workers of a Dask cluster."""

import bisect
import contextlib
import dataclasses
import functools
import logging
import math
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from numbers import Integral
from typing import Any, NamedTuple

from ..engine.calls import own_engine
from ..engine.checker import checker_library
from ..engine.limits import CHECKER_MEMORY, DEFAULT_MEMORY, Limits
from ..game.errors import ClusterError, Remedy, RulesError, quoted
from ..kernel.amounts import SHORT_MEMORY
from ..system.process import MEBIBYTE, has_room
from ..version import fingerprint
from .chunks import run_chunk
from .rows import Chunk, Rows, StudySpec

_HEARTBEAT = 0.1  # seconds; on Windows a wait without a timeout cannot be interrupted
OVERTAKE_AFTER = 3.0  # seconds that finished chunks wait for an earlier one, to keep their order
_THREAD_MEBIBYTES = 90  # address space for a thread's stack, its own heap and its small arrays

_log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 10
LAST_WORKER_SECONDS = 30  # time for a nanny to restart a worker that has died
_RECOUNT_SECONDS = 1.0
_PAUSING_SHARE = 0.8  # Dask pauses a worker whose memory passes this share of its limit
_PROCESS_MEBIBYTES = 340  # a worker's own memory once it has compiled the searches, with a margin

_own_fingerprint = functools.cache(fingerprint)


class Workers(NamedTuple):
    """Somewhere to run chunks. `count_now` raises an error if the work cannot go on."""

    submit: Callable[[Chunk], Future[Rows]]
    count_now: Callable[[], int]


def job_count(jobs: int | None) -> int:
    """A user's number of threads, or else that of the cores that this process may use."""
    if jobs is not None:
        if not isinstance(jobs, Integral) or jobs < 1:
            raise RulesError(f"jobs must be a whole number of at least 1, not {jobs!r}")
        return int(jobs)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def threads_that_fit(wanted: int, limits: Limits) -> int:
    """As many of the threads as there is memory for, or else an error."""
    each = (limits.memory or DEFAULT_MEMORY) + _THREAD_MEBIBYTES
    count = bisect.bisect(range(1, wanted + 1), False, key=lambda n: not has_room(n * each))
    if not count:
        raise RulesError(
            f"there is too little memory for a job, which takes {each} MiB",
            remedy=Remedy.LESS_MEMORY,
        )
    if count < wanted:
        _log.warning("There is memory for only %d of %d jobs at a time.", count, wanted)
    return count


@contextlib.contextmanager
def threads(spec: StudySpec, count: int) -> Iterator[Workers]:
    """Run chunks on threads of this process.

    The kernel lets go of the GIL, so they use every core.
    """
    own_engine()  # loads the search now, so that the threads have only their own memory to fit
    if spec.verify:
        checker_library()
    count = threads_that_fit(count, spec.limits)
    cancel = threading.Event()
    spec = dataclasses.replace(spec, limits=dataclasses.replace(spec.limits, cancel=cancel))
    pool = ThreadPoolExecutor(count)
    try:
        yield Workers(lambda chunk: pool.submit(run_chunk, spec, chunk), lambda: count)
    finally:
        cancel.set()
        pool.shutdown(wait=False, cancel_futures=True)


def gathered_rows(
    workers: Workers, chunks: Iterable[Chunk], cancel: threading.Event | None
) -> Iterator[Rows]:
    """Each chunk's rows. They come in order, except that a slow chunk is overtaken."""
    queue: list[Future[Rows]] = []
    running: set[Future[Rows]] = set()
    chunks = iter(chunks)
    last_rows = time.monotonic()
    while not (cancel and cancel.is_set()):
        while len(running) < 2 * workers.count_now() and (chunk := next(chunks, None)):
            queue.append(workers.submit(chunk))
            running.add(queue[-1])
        if not queue:
            return
        running = wait(running, _HEARTBEAT, FIRST_COMPLETED).not_done
        is_overdue = time.monotonic() - last_rows > OVERTAKE_AFTER
        for future in list(queue):
            if future not in running:
                queue.remove(future)
                yield future.result()
                last_rows = time.monotonic()
            elif not is_overdue:
                break


@contextlib.contextmanager
def cluster_workers(spec: StudySpec, address: str) -> Iterator[Workers]:
    """The workers of the scheduler at `address`, once they have been found fit for the study."""
    import distributed

    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise ClusterError(
            f"no Dask scheduler answers at {quoted(address, 80)}; "
            "start one with dask scheduler, and give the address that it prints"
        ) from None
    spec = dataclasses.replace(spec, limits=dataclasses.replace(spec.limits, cancel=None))
    task = functools.partial(_run_remotely, _own_fingerprint(), spec)
    try:
        with client:
            tasks = _Tasks(client, task)
            yield Workers(tasks.submit, _WorkerCount(client, spec, tasks).thread_count)
    except distributed.KilledWorker:
        raise ClusterError(
            "workers keep dying on one chunk", remedy=Remedy.SMALLER_SEARCHES
        ) from None
    except (CancelledError, OSError):
        raise ClusterError("the scheduler has gone", remedy=Remedy.RUN_AGAIN) from None


def _run_remotely(version: str, spec: StudySpec, chunk: Chunk) -> Rows:
    _check_version("a worker", _own_fingerprint(), version)  # it may have joined just now
    return run_chunk(spec, chunk)


def _check_version(name: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"klondike-solver {theirs}" if theirs else "no klondike-solver"
        raise ClusterError(f"{name} has {has}; install this version ({ours}) on every worker")


class _Tasks:
    """The chunks that are out. Dask leaves a chunk with a paused worker, so we can send a copy."""

    def __init__(self, client: Any, task: Callable[[Chunk], Rows]) -> None:
        self._client = client
        self._task = task
        self._out: dict[str, tuple[Any, Chunk, Future[Rows]]] = {}

    def submit(self, chunk: Chunk) -> Future[Rows]:
        rows: Future[Rows] = Future()
        self._send(chunk, rows)
        return rows

    def send_again(self, paused_workers: list[str]) -> None:
        """Take back the chunks that these workers hold, and send them out afresh."""
        for keys in self._client.processing(paused_workers).values():
            for key in keys:
                if entry := self._out.pop(key, None):
                    remote, chunk, rows = entry
                    remote.cancel()
                    self._send(chunk, rows)

    def _send(self, chunk: Chunk, rows: Future[Rows]) -> None:
        remote = self._client.submit(self._task, chunk, pure=False)
        self._out[remote.key] = remote, chunk, rows
        remote.add_done_callback(self._collect)

    def _collect(self, remote: Any) -> None:
        if entry := self._out.pop(remote.key, None):
            _, _, rows = entry
            try:
                rows.set_result(remote.result())
            except Exception as error:  # it is raised again in the thread that waits for the rows
                rows.set_exception(error)


class _WorkerCount:
    """Counts the working workers now and then, and checks each new one."""

    def __init__(self, client: Any, spec: StudySpec, tasks: _Tasks) -> None:
        self._client = client
        self._spec = spec
        self._tasks = tasks
        self._checked: set[str] = set()
        self._paused: list[str] = []
        self._threads = 0
        self._counted_at = 0.0

    def thread_count(self) -> int:
        """The number of threads on all the workers.

        With none it raises an error, where Dask would wait.
        """
        timeout = LAST_WORKER_SECONDS if self._checked else FIRST_WORKER_SECONDS
        start = time.monotonic()
        while not self._threads or start - self._counted_at > _RECOUNT_SECONDS:
            self._count()
            if self._threads:
                break
            if time.monotonic() - start > timeout:
                if self._paused:
                    raise ClusterError(
                        "every worker has paused for lack of memory", remedy=Remedy.LARGER_WORKERS
                    )
                raise ClusterError("the scheduler has no workers; start some with dask worker")
            time.sleep(0.2)
        return self._threads

    def _count(self) -> None:
        if self._client.status != "running":
            raise CancelledError
        workers = self._client.scheduler_info(n_workers=-1).get("workers", {})
        if new := [address for address in workers if address not in self._checked]:
            # A module's function travels by name, so any version of Python can run it.
            versions = self._client.run(fingerprint, workers=new, on_error="return")
            for address, version in versions.items():
                self._check(address, version, workers[address])
        self._paused = [address for address in workers if workers[address]["status"] == "paused"]
        if self._paused:
            self._tasks.send_again(self._paused)
        self._threads = sum(w["nthreads"] for at, w in workers.items() if at not in self._paused)
        self._counted_at = time.monotonic()

    def _check(self, address: str, version: str | Exception, worker: dict[str, Any]) -> None:
        if isinstance(version, OSError):
            return  # it is starting or stopping, and will be asked again
        installed = version if isinstance(version, str) else None
        _check_version(f"the worker at {address}", installed, _own_fingerprint())
        each = self._spec.limits.memory or DEFAULT_MEMORY
        if self._spec.runs_beam:  # par always takes the usual memory
            each = max(each, DEFAULT_MEMORY) + SHORT_MEMORY
        if self._spec.verify:
            each += self._spec.limits.memory or CHECKER_MEMORY
        needed = math.ceil((worker["nthreads"] * each + _PROCESS_MEBIBYTES) / _PAUSING_SHARE)
        if 0 < (worker["memory_limit"] or 0) < needed * MEBIBYTE:
            raise ClusterError(
                f"the worker at {address} could pause for good, as it has under {needed} MiB",
                remedy=Remedy.LARGER_WORKERS,
            )
        self._checked.add(address)
