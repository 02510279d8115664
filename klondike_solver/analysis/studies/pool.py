"""Share chunks among threads. The kernel runs without the GIL, so they use every core."""

import dataclasses
import os
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from klondike_solver.analysis.studies.rows import Chunk, Job, Row
from klondike_solver.analysis.studies.worker import run_chunk

_HEARTBEAT = 0.1  # seconds; on Windows a wait without a timeout cannot be interrupted


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def rows_from_threads(
    job: Job, chunks: Iterable[Chunk], jobs: int
) -> Generator[list[Row], None, None]:
    """Each chunk's rows, in the order of the chunks. Later chunks run while a slow one does."""
    cancel = threading.Event()
    is_cancelled = (job.limits.cancel or cancel).is_set
    job = dataclasses.replace(job, limits=dataclasses.replace(job.limits, cancel=cancel))
    pool = ThreadPoolExecutor(jobs)
    queue: deque[Future[list[Row]]] = deque()
    running: set[Future[list[Row]]] = set()
    chunks = iter(chunks)
    try:
        while not is_cancelled():
            while len(running) < 2 * jobs and (chunk := next(chunks, None)):
                queue.append(pool.submit(run_chunk, job, chunk))
                running.add(queue[-1])
            if not queue:
                return
            running = wait(running, _HEARTBEAT, FIRST_COMPLETED).not_done
            while queue and queue[0].done():
                yield queue.popleft().result()
    finally:
        cancel.set()
        pool.shutdown(wait=False, cancel_futures=True)
