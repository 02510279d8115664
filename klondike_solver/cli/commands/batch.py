"""The commands for other programs: ``batch`` and ``compile``."""

import sys
import time
from collections.abc import Iterator
from typing import IO

import click

from ...answers.requests import LONGEST_LINE, answer_to, reply_to
from ...engine.calls import library
from ...engine.checker import checker_library
from ...engine.limits import Limit
from ...game.errors import KlondikeError
from ...game.wording import duration
from .. import options, output


@click.command(short_help="Answer many requests, one line of JSON each.")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)  # it writes nothing else
def batch() -> int:
    """Answer requests from standard input until it ends, in order and at once.

    A request is one line of JSON. It has a command (decide, solve, hint, explain, grade, review,
    replay, generate or coach), and any of that command's options, spelled with underscores. The
    answer is the command's JSON, or an error, with the request's id.

    \b
    Example:
      echo '{"id": 7, "command": "hint", "seed": 2, "draw": 1}' | klondike batch
    """
    status = 0
    for line in _lines(sys.stdin.buffer):
        answer = reply_to(line, answer_to)
        if "error" in answer and "position" in answer:  # only our own bug comes with a position
            status = output.OUR_BUG
        output.say_json(answer)
        if answer.get("limit") is Limit.CANCELLED:
            raise KeyboardInterrupt
    return status


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Yield the lines that are not blank. Of a line that is too long, yield just the start."""
    while line := (rest := stream.readline(LONGEST_LINE)):
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE)
        if line.strip() or len(line) == LONGEST_LINE:
            yield line


@click.command(short_help="Compile every search now.")
@options.json_as()
def compile(as_json: bool) -> None:
    """Compile every search now, so that no later command waits for that.

    The machine code is kept in KLONDIKE_CACHE_DIR, or else in your cache folder. From then on that
    folder is only read.

    \b
    Example:
      KLONDIKE_CACHE_DIR=/opt/klondike klondike compile
    """
    start = time.perf_counter()
    # The first two are for the standard game, and for all the others.
    is_kept = library().is_kept and library(False).is_kept and checker_library().is_kept
    directory = library().file.parent
    seconds = time.perf_counter() - start
    if not is_kept:
        raise KlondikeError(
            f"the compiled searches cannot be kept in {directory.parent}; "
            "set KLONDIKE_CACHE_DIR to a folder that can be written"
        )
    if as_json:
        output.say_json({"directory": directory, "seconds": seconds})
    else:
        output.say(f"Every search is ready, after {duration(seconds)}, in {directory}")
