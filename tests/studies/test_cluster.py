"""Studies on a real scheduler and real worker processes, all on loopback."""

import contextlib
import shutil
import socket
import subprocess
import sys

import distributed
import pytest

import klondike_solver as ks
from klondike_solver.studies import workers
from tests.support import ROOT, environment

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def dask(*arguments, package=ROOT):
    process = subprocess.Popen(
        [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK],
        env=environment(PYTHONPATH=str(package)),
        cwd=package,
        stderr=subprocess.DEVNULL,
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def worker(address, *more, package=ROOT):
    return dask("worker", address, "--no-nanny", "--nthreads", 1, *more, package=package)


@pytest.fixture
def scheduler(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 60)
    monkeypatch.setattr(workers, "FIRST_WORKER_SECONDS", 60)
    port = free_port()
    with dask("scheduler", "--port", port):
        yield f"tcp://127.0.0.1:{port}"


@pytest.mark.slow
def test_a_cluster_writes_the_same_rows_even_if_a_worker_is_killed(scheduler, tmp_path):
    local = tmp_path / "local.csv"
    remote = tmp_path / "remote.csv"
    expected = ks.win_rates(seeds="1..1500", out=local)
    with worker(scheduler) as victim, worker(scheduler):
        study = ks.win_rates(
            seeds="1..1500",
            cluster=scheduler,
            out=remote,
            progress=lambda so_far: so_far.done and victim.kill(),
        )
    assert study == expected
    assert sorted(remote.read_text().splitlines()) == sorted(local.read_text().splitlines())


@pytest.mark.thorough
@pytest.mark.slow
def test_a_cluster_takes_the_same_measures(scheduler):
    settings = {"seeds": "1..3", "rules": ks.Rules(), "measure": ["home", "length", "difficulty"]}
    with worker(scheduler):
        assert ks.win_rates(cluster=scheduler, **settings) == ks.win_rates(**settings)


@pytest.mark.thorough
@pytest.mark.slow
def test_workers_that_are_unfit_or_absent(scheduler, tmp_path, monkeypatch):
    copy = shutil.copytree(ROOT / "klondike_solver", tmp_path / "klondike_solver") / "version.py"
    copy.write_text(copy.read_text().replace(ks.__version__, "0.0.1"))
    with (
        worker(scheduler, package=tmp_path),
        pytest.raises(ks.ClusterError, match=r"solver 0\.0\.1"),
    ):
        ks.win_rates(cluster=scheduler)
    with worker(scheduler, "--memory-limit", "1GiB"), pytest.raises(ks.ClusterError, match="pause"):
        ks.win_rates(cluster=scheduler, limits=ks.Limits(memory=1000))
    monkeypatch.setattr(workers, "FIRST_WORKER_SECONDS", 0.5)
    with pytest.raises(ks.ClusterError, match="no workers"):
        ks.win_rates(cluster=scheduler)


def pause(dask_worker):
    dask_worker.memory_manager.memory_pause_fraction = 1e-6


@pytest.mark.thorough
@pytest.mark.slow
def test_a_paused_worker_counts_as_absent(scheduler, monkeypatch):
    monkeypatch.setattr(workers, "LAST_WORKER_SECONDS", 1)
    with (
        worker(scheduler),
        worker(scheduler),
        distributed.Client(scheduler, set_as_default=False) as client,
    ):
        client.wait_for_workers(2, timeout=60)
        running = list(client.nthreads())

        def pausing(spared):
            def progress(study):
                if study.done and len(running) > spared:
                    client.run(pause, workers=[running.pop()])

            return progress

        study = ks.win_rates(seeds="1..4000", cluster=scheduler, progress=pausing(1))
        assert study.done == 4000
        with pytest.raises(ks.ClusterError, match="every worker has paused"):
            ks.win_rates(seeds="1..100000", cluster=scheduler, progress=pausing(0))


@pytest.mark.slow
def test_no_scheduler(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.5)
    with pytest.raises(ks.ClusterError, match="no Dask scheduler"):
        ks.win_rates(cluster=f"tcp://127.0.0.1:{free_port()}")
