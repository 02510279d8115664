"""Keep workers busy with chunks, and gather their rows."""

import contextlib
import dataclasses
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from klondike_solver.analysis.studies.rows import Chunk, Job, Row

_HEARTBEAT = 0.1  # seconds; on Windows a wait without a timeout cannot be interrupted
_OVERTAKE_AFTER = 3.0  # seconds that finished chunks wait for an earlier one, to keep their order


class Workers(NamedTuple):
    """Somewhere to run chunks. `count_now` raises an error if the work cannot go on."""

    submit: Callable[[Chunk], Future[list[Row]]]
    count_now: Callable[[], int]


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def threads(job: Job, count: int) -> Iterator[Workers]:
    """Threads of this process. The kernel runs without the GIL, so they use every core."""
    from klondike_solver.analysis.studies.workers.chunks import run_chunk  # loads Numba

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
