"""Writing to the terminal: results to standard output, and all else to standard error."""

import json
import logging
import os
import sys
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

import click

from ..game.cards import SUIT_SYMBOLS

if TYPE_CHECKING:
    from tqdm import tqdm

TableRow = dict[str, str]  # its cells, by their headings

# Exit statuses.
NOT_VALID = 1
BAD_INPUT = 2
LEFT_UNKNOWN = 3
OUR_BUG = 70
INTERRUPTED = 130
CLOSED_PIPE = 141

_ASCII = str.maketrans(
    {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
    | dict(zip("░█▀▄╭╮╰╯─│", '##".++++-|', strict=True))
    | {"±": "+/-"}
)


def has_unicode(stream: TextIO) -> bool:
    """Whether a stream shows suit symbols. Python claims UTF-8 even in the C locale."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    is_plain_locale = locale in ("C", "POSIX") and "PYTHONIOENCODING" not in os.environ
    return (stream.encoding or "").lower().startswith("utf") and not is_plain_locale


def as_ascii(text: str, errors: str = "backslashreplace") -> str:
    return text.translate(_ASCII).encode("ascii", errors).decode()


def _write(text: str, stream: TextIO) -> None:
    is_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    text = text if has_unicode(stream) else as_ascii(text)
    click.echo(text, err=stream is sys.stderr, color=False if is_plain else None)


def say(text: str = "") -> None:
    """Write a line of the result."""
    _write(text, sys.stdout)


def note(text: str) -> None:
    """Write a message that is not part of the result."""
    _write(text, sys.stderr)


def say_json(value: dict[str, Any]) -> None:
    """Write a result as one line of JSON. Moves and cards become their text."""
    click.echo(json.dumps(value, default=str))


def harmless(text: str) -> str:
    """Text on one line, with no terminal control code left in it."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))


class NoteHandler(logging.Handler):
    """Shows the library's log messages: every warning, and any other message once."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._shown:
            note(harmless(message))
        if record.levelno < logging.WARNING:
            self._shown.add(message)


def progress_bar(
    total: int | None, done: int = 0, redraws_when_idle: bool = False
) -> "tqdm[NoReturn]":
    """A count of deals, which only a terminal shows."""
    from tqdm import tqdm

    # Its own lock is a semaphore, which macOS and Python 3.14 report as leaked at exit.
    tqdm.set_lock(threading.RLock())
    return tqdm(
        total=total,
        initial=done,
        miniters=0 if redraws_when_idle else None,
        ascii=not has_unicode(sys.stderr),
        unit=" deals",
        leave=False,
        disable=None,
        dynamic_ncols=True,
    )


def table(rows: Sequence[TableRow], *texts: str) -> str:
    """A table as text. See `table_lines`."""
    return "\n".join(table_lines(rows, *texts))


def table_lines(rows: Sequence[TableRow], *texts: str) -> list[str]:
    """A line of headings, and then a line for each row. A blank column is left out.

    The columns that are named as `texts` are aligned left. The others are figures.
    """
    if not rows:
        return []
    columns = []
    for heading in rows[0]:
        cells = [heading, *(row[heading] for row in rows)]
        if any(cells[1:]):
            align = str.ljust if heading in texts else str.rjust
            width = max(map(len, cells))
            columns.append([align(cell, width) for cell in cells])
    headings, *lines = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    return [click.style(headings, bold=True), *lines]
