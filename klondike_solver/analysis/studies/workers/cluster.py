"""Run chunks on a Dask cluster. Workers only compute: the client keeps the results."""

import contextlib
import dataclasses
import functools
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import Any

from klondike_solver.analysis.studies.rows import Chunk, Job, Row
from klondike_solver.analysis.studies.workers.pool import Workers
from klondike_solver.game.errors import ClusterError, quoted
from klondike_solver.search.limits import DEFAULT_MEMORY, MEBIBYTE
from klondike_solver.version import fingerprint

_CONNECT_SECONDS = 5
_FIRST_WORKER_SECONDS = 10
_LAST_WORKER_SECONDS = 30  # time for a nanny to restart a worker that has died
_CENSUS_SECONDS = 1.0
_PAUSING_SHARE = 0.8  # Dask pauses a worker whose memory passes this share of its limit
_PROCESS_MEBIBYTES = 250

_own_fingerprint = functools.cache(fingerprint)


@contextlib.contextmanager
def cluster(job: Job, address: str) -> Iterator[Workers]:
    """The workers of the scheduler at `address`, once they have been found fit for the job."""
    import distributed

    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise ClusterError(
            f"no Dask scheduler answers at {quoted(address, 80)}; "
            "start one with dask scheduler, and give the address that it prints"
        ) from None
    job = dataclasses.replace(job, limits=dataclasses.replace(job.limits, cancel=None))
    task = functools.partial(_run_remotely, _own_fingerprint(), job)
    try:
        with client:
            census = _Census(client, job)
            executor = client.get_executor()
            yield Workers(lambda chunk: executor.submit(task, chunk), census.thread_count)
    except distributed.KilledWorker:
        raise ClusterError("workers keep dying on one chunk; lower --memory") from None
    except (CancelledError, OSError):
        raise ClusterError("the scheduler has gone; run the same command to carry on") from None


def _run_remotely(version: str, job: Job, chunk: Chunk) -> list[Row]:
    _check_version("a worker", _own_fingerprint(), version)  # it may have joined just now
    from klondike_solver.analysis.studies.workers.chunks import run_chunk

    return run_chunk(job, chunk)


def _check_version(name: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"klondike-solver {theirs}" if theirs else "no klondike-solver"
        raise ClusterError(f"{name} has {has}; install this version ({ours}) on every worker")


class _Census:
    """Counts the workers now and then, and checks each new one."""

    def __init__(self, client: Any, job: Job) -> None:
        self._client, self._job = client, job
        self._checked: set[str] = set()
        self._threads, self._counted_at = 0, 0.0

    def thread_count(self) -> int:
        """The threads on all the workers. With none, Dask would wait for ever."""
        timeout = _LAST_WORKER_SECONDS if self._checked else _FIRST_WORKER_SECONDS
        start = time.monotonic()
        while not self._threads or start - self._counted_at > _CENSUS_SECONDS:
            self._count()
            if self._threads:
                break
            if time.monotonic() - start > timeout:
                raise ClusterError("the scheduler has no workers; start some with dask worker")
            time.sleep(0.2)
        return self._threads

    def _count(self) -> None:
        def installed() -> str | None:  # nested, so that it travels to workers that lack us
            try:
                from klondike_solver.version import fingerprint
            except ImportError:
                return None
            return fingerprint()

        if self._client.status != "running":
            raise CancelledError
        workers = self._client.scheduler_info(n_workers=-1).get("workers", {})
        if new := [address for address in workers if address not in self._checked]:
            versions = self._client.run(installed, workers=new, on_error="ignore")
            for address, version in versions.items():
                _check_version(f"the worker at {address}", version, _own_fingerprint())
                self._check_memory(address, workers[address])
                self._checked.add(address)
        self._threads = sum(worker["nthreads"] for worker in workers.values())
        self._counted_at = time.monotonic()

    def _check_memory(self, address: str, worker: dict[str, Any]) -> None:
        searches = worker["nthreads"] * (self._job.limits.memory or DEFAULT_MEMORY)
        needed = round((searches + _PROCESS_MEBIBYTES) / _PAUSING_SHARE)
        if 0 < (worker["memory_limit"] or 0) < needed * MEBIBYTE:
            raise ClusterError(
                f"the worker at {address} could pause for good; "
                f"lower --memory, or give it a --memory-limit of at least {needed}MiB"
            )
