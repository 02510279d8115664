"""Read a position in whichever format it comes, and write it in a chosen one."""

import contextlib
import os
from collections.abc import Iterator
from typing import Unpack

from klondike_solver.deals.decoding import MOST_BYTES, read_small_file, source_lines
from klondike_solver.deals.formats import digits, text
from klondike_solver.game.errors import KlondikeError, PositionError, quoted
from klondike_solver.game.position import Position
from klondike_solver.game.rules import RuleOptions

StrPath = str | os.PathLike[str]

WRITERS = {"text": text.write, "digits": digits.write}


def parse_position(source: str, /, **rules: Unpack[RuleOptions]) -> Position:
    """Read a position from text. Rules given here, as for `Rules`, override those in the text."""
    if len(source) > MOST_BYTES:
        raise PositionError("the text is over 1 MB, which is far too large")
    lines = list(source_lines(source))
    if not lines:
        raise PositionError("there is no position here: it is empty")
    read = digits.read if digits.fits(lines) else text.read
    return read(lines).finished(rules)


def read_position(path: StrPath, /, **rules: Unpack[RuleOptions]) -> Position:
    """Read a position from a file, as `parse_position` does from text."""
    with naming_file(path), open(path, "rb") as file:
        return parse_position(read_small_file(file), **rules)


def format_position(position: Position, format: str = "text") -> str:
    """A position as the text of a file. A format that cannot hold it raises `PositionError`."""
    if format not in WRITERS:
        raise PositionError(f"cannot write {quoted(format)}; choose from {', '.join(WRITERS)}")
    return WRITERS[format](position)


@contextlib.contextmanager
def naming_file(path: StrPath, error: type[KlondikeError] = PositionError) -> Iterator[None]:
    """Put a file's name in front of any error in using it."""
    name = os.fspath(path)
    name = name if name.isprintable() else repr(name)
    try:
        yield
    except KlondikeError as cause:
        raise type(cause)(f"{name}: {cause}") from None
    except OSError as cause:
        raise error(f"{name}: {cause.strerror or cause}") from None
