"""This code and another installed release, timed in turn on the same deals."""

import contextlib
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

import klondike_solver as ks
from klondike_solver.cli.printing.output import duration

# Each rule set's share of deals, chosen so that they all take a similar time.
_WORK = {ks.Rules(1): 100, ks.Rules(3): 25, ks.Rules(1, passes=1): 1, ks.Rules(3, passes=3): 2.5}
_TURNS = 20

# It uses only the public API, so any release can run it.
_TIMER = """
import json, sys, time
import klondike_solver as ks
for line in sys.stdin:
    draw, passes, first, stop = json.loads(line)
    start = time.process_time()
    (result,) = ks.win_rates(ks.Rules(draw, passes), range(first, stop), jobs=1).results
    print(json.dumps([time.process_time() - start, result.won, result.lost]), flush=True)
"""

Timer = Callable[[ks.Rules, range], list[float]]


def python_in(path: Path) -> Path:
    """The interpreter of an environment, given that, its folder, or its ``klondike``."""
    folders = [path / "bin", path / "Scripts", path] if path.is_dir() else [path.parent]
    choices = [folder / name for folder in folders for name in ("python", "python.exe")]
    for python in [path] * path.name.startswith("python") + choices:
        if python.is_file():
            return python
    raise click.UsageError(f"there is no Python in {path}")


@contextlib.contextmanager
def _timer(*python: str | Path) -> Iterator[Timer]:
    command = [*python, "-c", _TIMER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:

        def timed(rules: ks.Rules, seeds: range) -> list[float]:
            assert run.stdin
            assert run.stdout
            print(json.dumps([rules.draw, rules.passes, seeds.start, seeds.stop]), file=run.stdin)
            run.stdin.flush()
            if not (line := run.stdout.readline()):
                raise click.ClickException(f"{python[0]} cannot run klondike-solver")
            return list(json.loads(line))

        timed(ks.Rules(), range(1, 2))  # loads or compiles the search
        yield timed


def compare(other_python: Path, first: int, count: int) -> None:
    """Print each one's CPU time for a deal on one core. Fail if their counts of wins differ."""
    click.echo("| Rules | Deals | Other release | This code | Ratio |\n" + "|---" * 5 + "|")
    # With -I the other Python cannot pick this checkout up in place of its own package.
    with _timer(other_python, "-I") as theirs, _timer(sys.executable) as ours:
        for rules, share in _WORK.items():
            seeds, other, own = range(first, first + round(count * share)), 0.0, 0.0
            size = -(-len(seeds) // _TURNS)
            for part in (seeds[at : at + size] for at in range(0, len(seeds), size)):
                (their_time, *their_counts), (our_time, *our_counts) = (
                    timer(rules, part) for timer in (theirs, ours)
                )
                if their_counts != our_counts:
                    raise click.ClickException(f"the verdicts differ in {part}, under {rules}")
                other, own = other + their_time, own + our_time
            means = " | ".join(duration(seconds / len(seeds)) for seconds in (other, own))
            click.echo(f"| {rules} | {len(seeds):,} | {means} | {other / own:.1f} |")
