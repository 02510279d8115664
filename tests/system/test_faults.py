"""Too little memory, a fork at a bad moment, and a bug of our own."""

import sys

import pytest

import klondike_solver as ks
from klondike_solver.engine import beam, calls, exact, hints
from klondike_solver.engine.packing import next_line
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
@pytest.mark.parametrize(
    ("kibibytes", "memory", "cause"),
    [(150_000, 64, "to load the search"), (1_500_000, 2000, "cannot provide 2000 MiB")],
)
def test_too_little_memory_gets_one_line_and_spares_the_cache(kibibytes, memory, cause):
    file = calls.library().file
    out, err, status = limited(kibibytes, "solve", "--seed", 2, "--memory", memory)
    assert out == "", err
    assert status == 2, err
    assert err.count("\n") == 1, err
    assert cause in err, err
    assert file.exists()


@pytest.mark.thorough
@pytest.mark.slow
@linux_only
def test_no_limit_on_memory_makes_a_first_run_abort(tmp_path, monkeypatch):
    ks.solve(ks.deal(2))
    monkeypatch.setenv("KLONDIKE_CACHE_DIR", str(tmp_path))
    statuses = []
    for kibibytes in range(200_000, 400_001, 25_000):
        _, err, status = limited(kibibytes, "solve", "--seed", 2)
        assert status == 0 or "memory" in err.splitlines()[-1], err
        statuses.append(status)
    assert statuses[0] == 2
    assert statuses[-1] == 0
    assert statuses == sorted(statuses, reverse=True)


def test_windows_is_not_told_to_use_ulimit(klondike, monkeypatch):
    def refuse(*_, **__):
        raise OSError

    ks.decide(ks.deal(2))
    monkeypatch.setattr(
        "klondike_solver.system.process.sys", type("sys", (), {"platform": "win32"})
    )
    monkeypatch.setattr("mmap.mmap", refuse)
    assert "close other programs" in klondike("solve", "--seed", 2, "--memory", 777).error


@pytest.mark.slow
@linux_only
def test_only_as_many_jobs_start_as_there_is_memory_for():
    ks.solve(ks.deal(2), effort="quick")
    out, err, status = limited(1_500_000, "stats", "--jobs", 64, "--seeds", "1..500")
    assert status == 0, err
    assert "Draw 3" in out, err
    assert "of 64 jobs" in err, err


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("moment", ["klondike_solver.game", "llvmlite", "llvmlite.binding.ffi"])
def test_a_fork_during_another_threads_first_solve(moment):
    assert output_of([sys.executable, "-W", "ignore", "-c", FORKING, moment])[0] == "winnable\n"


@pytest.mark.parametrize(
    "command",
    [
        "solve --seed 2",
        "hint --seed 2",
        "generate --seeds 2",
        "stats --verify --seeds 2 --draw 3",
    ],
)
def test_a_win_that_does_not_replay_is_our_bug(klondike, monkeypatch, command):
    for module in exact, beam:
        monkeypatch.setattr(module, "next_line", lambda numbers: next_line(numbers)[:-1])
    monkeypatch.setattr(hints, "next_line", lambda numbers: next_line(numbers)[1:])
    status, out, err = klondike(*command.split())
    assert status == 70
    assert out == ""
    assert "bug in klondike-solver" in err
    assert ks.format_position(ks.deal(2)) in err


def test_a_study_ends_quietly_where_processes_are_spawned():
    program = (
        "import multiprocessing; multiprocessing.set_start_method('spawn');"
        "from klondike_solver.cli.main import main; main()"
    )
    _, notices = output_of([sys.executable, "-c", program, "stats", "--seeds", "1..30"])
    assert "leaked" not in notices


NOT_EXECUTABLE = """
import ctypes, sys
PR_SET_MDWE, REFUSE_EXEC_GAIN = 65, 1
if ctypes.CDLL(None).prctl(PR_SET_MDWE, REFUSE_EXEC_GAIN, 0, 0, 0):  # before Linux 6.3
    from llvmlite import binding

    def refuse():
        raise PermissionError

    binding.check_jit_execution = refuse
from klondike_solver.cli.main import main
main()
"""


@linux_only
@pytest.mark.parametrize("command", ["solve --seed 2", "stats --seeds 1..9000 --jobs 2"])
def test_where_no_memory_may_become_executable_it_says_so(command):
    process = start([sys.executable, "-c", NOT_EXECUTABLE, *command.split()])
    out, err = process.communicate(timeout=200)
    assert process.returncode == 2
    assert out == ""
    assert "lets no memory become executable" in err
    assert "Traceback" not in err
