"""What whole commands cost, each as a process of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import click

from klondike_solver.cli.printing.output import duration

_KLONDIKE = ["-m", "klondike_solver"]


def _seconds(*arguments: str, **variables: str) -> float:
    start, environment = time.perf_counter(), os.environ | variables
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def _klondike(command: str, **variables: str) -> float:
    return _seconds(*_KLONDIKE, *command.split(), **variables)


@click.command(help=__doc__)
def main() -> None:
    """Print the table."""
    click.echo("| Command | Measured |\n|---|---|")
    for command in "solve --seed 2", "hint --seed 2 --fair":
        with tempfile.TemporaryDirectory() as empty:
            seconds = _klondike(command, KLONDIKE_CACHE_DIR=empty)
        click.echo(f"| the first `{command}`, which compiles | {duration(seconds)} |")

    _klondike("generate --count 1")  # compiles all that follows
    command = "solve --seed 2 --quick"
    pairs = [(_klondike(command), _seconds("-c", "import numba")) for _ in range(15)]
    ours, theirs = (duration(statistics.median(times)) for times in zip(*pairs, strict=True))
    click.echo(f'| `{command}`, against `python -c "import numba"` | {ours} against {theirs} |')

    one, two = (_klondike(f"stats --seeds 1..10000 --jobs {jobs}") for jobs in (1, 2))
    click.echo(
        f"| `stats --seeds 1..10000`, two jobs against one | {one / two:.1f} times as fast |"
    )
    for command in "generate --count 1000 --draw 1", "generate --count 1000 --draw 3":
        click.echo(f"| `{command}` | {duration(_klondike(command))} |")


if __name__ == "__main__":
    main()
