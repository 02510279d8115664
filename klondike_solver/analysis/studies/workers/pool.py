"""Keep workers busy with chunks, and gather their rows."""

import bisect
import contextlib
import dataclasses
import logging
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from numbers import Integral
from typing import NamedTuple

from klondike_solver.analysis.studies.rows import Chunk, Job, Row
from klondike_solver.game.errors import RulesError
from klondike_solver.search.limits import DEFAULT_MEMORY, Limits
from klondike_solver.system.loading import importing
from klondike_solver.system.memory import has_room

_HEARTBEAT = 0.1  # seconds; on Windows a wait without a timeout cannot be interrupted
_OVERTAKE_AFTER = 3.0  # seconds that finished chunks wait for an earlier one, to keep their order
_THREAD_MEBIBYTES = 90  # address space for a thread's stack, its own heap and its small arrays

_log = logging.getLogger(__name__)


class Workers(NamedTuple):
    """Somewhere to run chunks. `count_now` raises an error if the work cannot go on."""

    submit: Callable[[Chunk], Future[list[Row]]]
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
            f"there is too little memory for a job, which takes {each} MiB; "
            "lower --memory, or raise this process's limit (ulimit -v)"
        )
    if count < wanted:
        _log.warning("There is memory for only %d of %d jobs at a time.", count, wanted)
    return count


@contextlib.contextmanager
def threads(job: Job, count: int) -> Iterator[Workers]:
    """Threads of this process. The kernel runs without the GIL, so they use every core."""
    with importing():
        from klondike_solver.analysis.studies.workers.chunks import load_searches, run_chunk

    load_searches(job)  # now, so that the threads have only their own memory to fit
    count = threads_that_fit(count, job.limits)
    cancel = threading.Event()
    job = dataclasses.replace(job, limits=dataclasses.replace(job.limits, cancel=cancel))
    pool = ThreadPoolExecutor(count)
    try:
        yield Workers(lambda chunk: pool.submit(run_chunk, job, chunk), lambda: count)
    finally:
        cancel.set()
        pool.shutdown(wait=False, cancel_futures=True)


def gathered_rows(
    workers: Workers, chunks: Iterable[Chunk], cancel: threading.Event | None
) -> Iterator[list[Row]]:
    """Each chunk's rows. They come in order, except that a slow chunk is overtaken."""
    queue: list[Future[list[Row]]] = []
    running: set[Future[list[Row]]] = set()
    chunks, last_rows = iter(chunks), time.monotonic()
    while not (cancel and cancel.is_set()):
        while len(running) < 2 * workers.count_now() and (chunk := next(chunks, None)):
            queue.append(workers.submit(chunk))
            running.add(queue[-1])
        if not queue:
            return
        running = wait(running, _HEARTBEAT, FIRST_COMPLETED).not_done
        is_overdue = time.monotonic() - last_rows > _OVERTAKE_AFTER
        for future in list(queue):
            if future not in running:
                queue.remove(future)
                yield future.result()
                last_rows = time.monotonic()
            elif not is_overdue:
                break
