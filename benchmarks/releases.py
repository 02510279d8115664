"""This code and another installed release, timed in turn on the same work."""

import contextlib
import json
import math
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

import klondike_solver as ks
from benchmarks.commands import seconds_for
from benchmarks.tables import Table
from klondike_solver.game.wording import duration

# Each rule set's share of deals, chosen so that they all take a similar time.
_STUDIES = {ks.Rules(1): 100, ks.Rules(3): 25, ks.Rules(1, passes=1): 1, ks.Rules(3, passes=3): 2.5}
_TURNS = 200  # short turns, so that a change in the machine's load falls on both alike
PROCESS_RUNS = 20

# It uses only the public API, so any release can run it. It gives some times, and the deals won.
_TIMER = """
import json, sys, time
import klondike_solver as ks
CALLS = {"decide": ks.decide, "solve": lambda deal: ks.solve(deal, effort="quick").verdict}
for line in sys.stdin:
    work, draw, passes, first, stop = json.loads(line)
    rules, seeds, times, won = ks.Rules(draw, passes), range(first, stop), [], 0
    if work == "stats":
        start = time.process_time()
        won = ks.win_rates(rules, seeds, jobs=1).results[0].won
        times = [(time.process_time() - start) / len(seeds)]
    for deal in [ks.deal(seed, rules) for seed in seeds if work in CALLS]:
        start = time.perf_counter()
        verdict = CALLS[work](deal)
        times.append(time.perf_counter() - start)
        won += verdict == "winnable"
    print(json.dumps([times, won]), flush=True)
"""

Timer = Callable[[str, ks.Rules, range], Any]


def python_in(path: Path) -> Path:
    """The interpreter of an environment, given that, its folder, or its ``klondike``."""
    folders = [path / "bin", path / "Scripts", path] if path.is_dir() else [path.parent]
    choices = [folder / name for folder in folders for name in ("python", "python.exe")]
    if path.name.startswith("python"):
        choices.insert(0, path)
    for python in choices:
        if python.is_file():
            return python
    raise click.UsageError(f"there is no Python in {path}")


@contextlib.contextmanager
def _timer(*python: str | Path) -> Iterator[Timer]:
    command = [*python, "-c", _TIMER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:

        def timed(work: str, rules: ks.Rules, seeds: range) -> Any:
            assert run.stdin
            assert run.stdout
            request = work, rules.draw, rules.passes, seeds.start, seeds.stop
            print(json.dumps(request), file=run.stdin, flush=True)
            if not (line := run.stdout.readline()):
                raise click.ClickException(f"{python[0]} cannot run klondike-solver")
            return json.loads(line)

        for work in "stats", "solve":  # loads or compiles the search
            timed(work, ks.Rules(), range(2, 3))
        yield timed


def _side_by_side(other: float, own: float) -> tuple[str, ...]:
    return duration(other), duration(own), f"{other / own:.2f}"


def _in_turns(timers: tuple[Timer, Timer], work: str, rules: ks.Rules, seeds: range) -> list[float]:
    """Each one's mean time for a deal of a study, or its median for a call."""
    size = math.ceil(len(seeds) / _TURNS)
    times: tuple[list[float], list[float]] = [], []
    for part in (seeds[at : at + size] for at in range(0, len(seeds), size)):
        (their_times, their_wins), (our_times, our_wins) = (t(work, rules, part) for t in timers)
        if their_wins != our_wins:
            raise click.ClickException(f"the verdicts differ in {part}, under {rules}")
        times[0].extend(their_times)
        times[1].extend(our_times)
    return [*map(statistics.mean if work == "stats" else statistics.median, times)]


def compare(other_python: Path, first: int, count: int) -> None:
    """Print each one's times on one core. Fail if their counts of wins differ."""
    table = Table("Work", "Other release", "This code", "Times as fast")
    # With -I the other Python cannot pick this checkout up in place of its own package.
    pythons = [str(other_python), "-I"], [sys.executable]
    with _timer(*pythons[0]) as theirs, _timer(*pythons[1]) as ours:
        for rules, share in _STUDIES.items():
            seeds = range(first, first + round(count * share))
            times = _in_turns((theirs, ours), "stats", rules, seeds)
            table.row(f"`stats`, a deal of {len(seeds):,} at {rules}", *_side_by_side(*times))
        for work, name in ("decide", "`ks.decide`"), ("solve", "a quick `ks.solve`"):
            for rules in ks.Rules(1), ks.Rules(3):
                times = _in_turns((theirs, ours), work, rules, range(first, first + count))
                table.row(f"{name}, the median of {count:,} at {rules}", *_side_by_side(*times))

    runs = range(min(count, PROCESS_RUNS))
    for command in "solve --seed 2 --quick", "solve --seed 2":
        seconds_for(command, pythons[0])
        pairs = [[seconds_for(command, python) for python in pythons] for _ in runs]
        other, own = map(statistics.median, zip(*pairs, strict=True))
        table.row(f"`{command}`, as a whole process", *_side_by_side(other, own))
    for command in "solve --seed 2", "hint --seed 2 --fair":
        with tempfile.TemporaryDirectory() as empty:
            own = seconds_for(command, KLONDIKE_CACHE_DIR=empty)
        work = f"our first `{command}`, beside that last figure of theirs"
        table.row(work, *_side_by_side(other, own))
