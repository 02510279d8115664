"""The commands for other programs: ``batch`` and ``compile``."""

import logging
import sys
import time
from collections.abc import Iterator
from logging.handlers import BufferingHandler
from typing import IO

import click

from ...app.requests import answer_to, parse_request
from ...deals.games import format_position
from ...deals.parsing.json_text import Json
from ...engine.calls import library
from ...engine.limits import Limit
from ...game.errors import InternalError, KlondikeError
from ...game.wording import duration
from .. import options, output

_LONGEST_LINE = 2_000_000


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
    status, log, notices = 0, logging.getLogger("klondike_solver"), BufferingHandler(sys.maxsize)
    notices.setLevel(logging.WARNING)
    log.addHandler(notices)
    click.get_current_context().call_on_close(lambda: log.removeHandler(notices))
    for line in _lines(sys.stdin.buffer):
        answer: Json = {"id": None}
        try:
            if line is None:
                raise KlondikeError("the line is over 2 MB, which is far too long")
            answer["id"] = (request := parse_request(line)).get("id")
            answer |= answer_to(request)
        except KlondikeError as error:
            answer["error"] = str(error)
        except InternalError as error:
            answer |= {"error": str(error), "position": format_position(error.position)}
            status = output.OUR_BUG
        if messages := [each.getMessage() for each in notices.buffer]:
            answer["notices"], notices.buffer = messages, []
        output.say_json(answer)
        if answer.get("limit") is Limit.CANCELLED:
            raise KeyboardInterrupt
    return status


def _lines(stream: IO[bytes]) -> Iterator[bytes | None]:
    """The lines that are not blank, with None for one that is too long."""
    while line := stream.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            while line and not line.endswith(b"\n"):
                line = stream.readline(_LONGEST_LINE)
            yield None
        elif line.strip():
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
    libraries = library(), library(1)  # for the standard game, and for all the other variants
    directory, seconds = library().file.parent, time.perf_counter() - start
    if not all(each.is_kept for each in libraries):
        raise KlondikeError(
            f"the compiled searches cannot be kept in {directory.parent}; "
            "set KLONDIKE_CACHE_DIR to a folder that can be written"
        )
    if as_json:
        output.say_json({"directory": directory, "seconds": seconds})
    else:
        output.say(f"Every search is ready, after {duration(seconds)}, in {directory}")
