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
from typing import NamedTuple

import click

import klondike_solver as ks
from benchmarks.commands import seconds_for
from benchmarks.tables import Table
from klondike_solver.game.wording import duration

# Each study's share of deals, chosen so that they all take a similar time.
_STUDIES = (
    ("stats", ks.Rules(1), 100),
    ("stats", ks.Rules(3), 25),
    ("stats", ks.Rules(1, passes=1), 2),
    ("stats --measure home", ks.Rules(1, passes=1), 2),
    ("stats", ks.Rules(3, passes=3), 5),
    ("stats --measure home", ks.Rules(3, passes=3), 2),
    ("generate", ks.Rules(1), 0.25),
    ("generate", ks.Rules(3), 0.25),
)
_CALLS = {"decide": "`ks.decide`", "solve": "a quick `ks.solve`"}
_TURNS = 200  # short turns, so that a change in the machine's load falls on both alike
_LEAST_TURN = 10  # deals
_CALLS_IN_TURN = 200  # as the first few, after the other has run, find the processor's caches cold
PROCESS_RUNS = 20

# It uses only the public API, so any release can run it. It prints the fields of a `_Timing`.
_TIMER = """
import json, sys, time
import klondike_solver as ks
CALLS = {"decide": ks.decide, "solve": lambda deal: ks.solve(deal, effort="quick").verdict}
MEASURES = {"stats": [], "stats --measure home": ["home"]}
for line in sys.stdin:
    work, draw, passes, first, stop = json.loads(line)
    rules, seeds, times, won, moves = ks.Rules(draw, passes), range(first, stop), [], 0, 0
    start = time.process_time()
    if work in MEASURES:
        won = ks.win_rates(rules, seeds, jobs=1, measure=MEASURES[work]).results[0].won
    for each in ks.generate(rules, seeds) if work == "generate" else ():
        won += 1
        moves += sum(str(move) != "redeal" for move in each.moves)
    if work not in CALLS:
        times = [(time.process_time() - start) / len(seeds)]
    for deal in [ks.deal(seed, rules) for seed in seeds if work in CALLS]:
        start = time.perf_counter()
        verdict = CALLS[work](deal)
        times.append(time.perf_counter() - start)
        won += verdict == "winnable"
    print(json.dumps([times, won, moves]), flush=True)
"""


class _Timing(NamedTuple):
    times: list[float]  # for each call, or else for a deal of each turn
    won: int
    moves: int  # in all the wins of `generate`


Timer = Callable[[str, ks.Rules, range], _Timing]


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

        def timed(work: str, rules: ks.Rules, seeds: range) -> _Timing:
            assert run.stdin
            assert run.stdout
            request = work, rules.draw, rules.passes, seeds.start, seeds.stop
            print(json.dumps(request), file=run.stdin, flush=True)
            if not (line := run.stdout.readline()):
                raise click.ClickException(f"{python[0]} cannot run klondike-solver")
            return _Timing(*json.loads(line))

        for work in "stats", "solve", "generate":  # loads or compiles the search
            timed(work, ks.Rules(), range(2, 3))
        yield timed


def _side_by_side(other: float, own: float) -> tuple[str, ...]:
    return duration(other), duration(own), f"{other / own:.2f}"


def _in_turns(
    timers: tuple[Timer, Timer], work: str, rules: ks.Rules, seeds: range
) -> list[_Timing]:
    """Each one's timing of all the seeds."""
    size = max(math.ceil(len(seeds) / _TURNS), _CALLS_IN_TURN if work in _CALLS else _LEAST_TURN)
    totals = [_Timing([], 0, 0)] * len(timers)
    for part in (seeds[at : at + size] for at in range(0, len(seeds), size)):
        theirs, ours = (timer(work, rules, part) for timer in timers)
        if theirs.won != ours.won:
            raise click.ClickException(f"the verdicts differ in {part}, under {rules}")
        totals = [
            _Timing(total.times + new.times, total.won + new.won, total.moves + new.moves)
            for total, new in zip(totals, (theirs, ours), strict=True)
        ]
    return totals


def compare(other_python: Path, first: int, count: int) -> None:
    """Print each one's times on one core. Fail if their counts of wins differ."""
    table = Table("Work", "Other release", "This code", "Times as fast")
    # With -I the other Python cannot pick this checkout up in place of its own package.
    pythons = [str(other_python), "-I"], [sys.executable]
    with _timer(*pythons[0]) as theirs, _timer(*pythons[1]) as ours:
        for work, rules, share in _STUDIES:
            seeds = range(first, first + math.ceil(count * share))
            timings = _in_turns((theirs, ours), work, rules, seeds)
            times = [statistics.mean(each.times) for each in timings]
            table.row(f"`{work}`, a deal of {len(seeds):,} at {rules}", *_side_by_side(*times))
            if all(each.moves for each in timings):
                lengths = (f"{each.moves / each.won:.1f} moves" for each in timings)
                table.row("the mean length of those wins", *lengths, "")
        for work, name in _CALLS.items():
            for rules in ks.Rules(1), ks.Rules(3):
                timings = _in_turns((theirs, ours), work, rules, range(first, first + count))
                times = [statistics.median(each.times) for each in timings]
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
