"""Naming a file in messages."""

import contextlib
import os
from collections.abc import Iterator

from klondike_solver.game.errors import KlondikeError, PositionError, expect

StrPath = str | os.PathLike[str]


def name_of(path: StrPath) -> str:
    """A file's name, fit to be shown."""
    name = os.fsdecode(path)
    return "standard input" if name == "-" else name if name.isprintable() else repr(name)


@contextlib.contextmanager
def naming_file(path: StrPath, error: type[KlondikeError] = PositionError) -> Iterator[None]:
    """Put a file's name in front of any error in using it."""
    expect(path, str | bytes | os.PathLike, "a file's name is needed", error)
    try:
        yield
    except KlondikeError as cause:
        raise type(cause)(f"{name_of(path)}: {cause}") from None
    except OSError as cause:
        raise error(f"{name_of(path)}: {cause.strerror or cause}") from None
