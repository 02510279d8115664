"""``klondike batch``."""

import logging
from collections.abc import Iterator
from typing import IO

import click

from klondike_solver.cli import requests
from klondike_solver.cli.printing import output
from klondike_solver.cli.printing.answers import Json
from klondike_solver.deals.positions import format_position
from klondike_solver.game.errors import InternalError, KlondikeError

_LONGEST_LINE = 2_000_000


class _Notices(logging.Handler):
    """Collects the library's warnings about one request."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@click.command(short_help="Answer many requests, one line of JSON each.")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)  # it writes nothing else
def batch() -> int:
    """Answer requests from standard input until it ends, in order and at once.

    A request is one line of JSON. It has a command (decide, solve, hint, explain, grade, review or
    replay), a position or a seed, and any of that command's options, spelled with underscores. The
    answer is the command's JSON, or an error, with the request's id.

    \b
    Example:
      echo '{"id": 7, "command": "hint", "seed": 2, "draw": 1}' | klondike batch
    """
    status, notices, logger = 0, _Notices(), logging.getLogger("klondike_solver")
    logger.addHandler(notices)
    try:
        for line in _lines(click.open_file("-", "rb")):
            notices.messages = []
            answer, is_our_bug = _answer(line)
            output.say_json(answer | ({"notices": notices.messages} if notices.messages else {}))
            status = output.OUR_BUG if is_our_bug else status
    finally:
        logger.removeHandler(notices)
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


def _answer(line: bytes | None) -> tuple[Json, bool]:
    """The answer, and whether it reports a bug of ours."""
    label: Json = {"id": None}
    try:
        if line is None:
            raise KlondikeError("the line is over 2 MB, which is far too long")
        request = requests.parse_request(line)
        label["id"] = request.get("id")
        return label | requests.answer(request), False
    except (KlondikeError, click.UsageError) as error:
        return label | {"error": str(error)}, False
    except InternalError as error:
        return label | {"error": str(error), "position": format_position(error.position)}, True
