"""What whole commands cost, each as a process of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.tables import Table
from klondike_solver.game.wording import duration

_FAIR = "stats --player fair --seeds 50000001..50000040"


def seconds_for(
    command: str, python: Sequence[str | Path] = (sys.executable,), **variables: str
) -> float:
    """The time that ``klondike`` takes, from start to end."""
    arguments = [*python, "-m", "klondike_solver", *command.split()]
    start = time.perf_counter()
    subprocess.run(arguments, env=os.environ | variables, check=True, capture_output=True)
    return time.perf_counter() - start


@click.command(help=__doc__)
def main() -> None:
    """Print the table."""
    table = Table("Command", "Measured")
    seconds_for("compile")  # which in a checkout may have to translate the kernel
    for command in "solve --seed 2", "hint --seed 2 --fair":
        with tempfile.TemporaryDirectory() as empty:
            seconds = seconds_for(command, KLONDIKE_CACHE_DIR=empty)
        table.row(f"the first `{command}`, which compiles", duration(seconds))
    for command in "solve --seed 2 --quick", "solve --seed 2", "hint --seed 2 --fair":
        seconds = statistics.median(seconds_for(command) for _ in range(15))
        table.row(f"`{command}`", duration(seconds))
    for command in "stats --seeds 1..50000", _FAIR:
        pairs = [[seconds_for(f"{command} --jobs {jobs}") for jobs in (1, 2)] for _ in range(5)]
        one, two = map(sum, zip(*pairs, strict=True))
        table.row(f"`{command}`, two jobs against one", f"{one / two:.2f} times as fast")
    for command in "generate --count 1000 --draw 1", "generate --count 1000 --draw 3":
        table.row(f"`{command}`", duration(seconds_for(command)))


if __name__ == "__main__":
    main()
