"""Too little memory, a fork at a bad moment, and a bug of our own."""

import sys

import pytest

import klondike_solver as ks
from klondike_solver.search.exact.driver import ExactSearch
from klondike_solver.search.kernel.runtime.cache import cache_directory
from tests.support import KLONDIKE, output_of, start

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v and fork")

FORKING = """
import os, signal, sys, threading, time
import klondike_solver as ks

def solve():
    return ks.solve(ks.deal(2), effort="quick").verdict

threading.Thread(target=solve).start()
while sys.argv[1] not in sys.modules:
    time.sleep(0.001)
if child := os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
signal.alarm(200)
print(solve(), flush=True)
os._exit(0)
"""


def limited(kibibytes, *arguments):
    process = start(["sh", "-c", f'ulimit -v {kibibytes}; exec "$@"', "sh", *KLONDIKE, *arguments])
    return *process.communicate(timeout=200), process.returncode


@linux_only
@pytest.mark.parametrize("kibibytes", [150_000, 330_000, 400_000])
def test_too_little_memory_gets_one_line_and_spares_the_cache(kibibytes):
    ks.solve(ks.deal(2))
    files = set(cache_directory().glob("*.code"))
    out, err, status = limited(kibibytes, "solve", "--seed", 2)
    assert "Winnable" in out or (status, err.count("\n"), "memory" in err) == (2, 1, True), err
    assert files <= set(cache_directory().iterdir())


@linux_only
def test_only_as_many_jobs_start_as_there_is_memory_for():
    ks.solve(ks.deal(2), effort="quick")
    out, err, status = limited(1_500_000, "stats", "--jobs", 64, "--seeds", "1..500")
    assert (status, "Draw 3" in out, "of 64 jobs" in err) == (0, True, True), err


@linux_only
@pytest.mark.parametrize("moment", ["numpy", "numba", "numba.core.registry"])
def test_a_fork_during_another_threads_first_solve(moment):
    assert output_of([sys.executable, "-W", "ignore", "-c", FORKING, moment])[0] == "winnable\n"


@pytest.mark.parametrize(
    "command",
    ["solve --seed 2", "hint --seed 2", "generate --seeds 2", "stats --verify --seeds 2 --draw 3"],
)
def test_a_win_that_does_not_replay_is_our_bug(klondike, monkeypatch, command):
    steps = ExactSearch.winning_steps
    monkeypatch.setattr(ExactSearch, "winning_steps", lambda self: steps(self)[::-1])
    status, out, err = klondike(*command.split())
    assert (status, out, "bug in klondike-solver" in err) == (70, "", True)
    assert ks.format_position(ks.deal(2)) in err


def test_a_study_ends_quietly_where_processes_are_spawned():
    program = (
        "import multiprocessing; multiprocessing.set_start_method('spawn');"
        "from klondike_solver.cli.main import main; main()"
    )
    _, notices = output_of([sys.executable, "-c", program, "stats", "--seeds", "1..30"])
    assert "leaked" not in notices
