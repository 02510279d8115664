"""Naming a file in errors, and replacing one safely."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from klondike_solver.game.errors import KlondikeError, PositionError

StrPath = str | os.PathLike[str]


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


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` all at once, or after any fault not at all."""
    draft = Path(f"{path}.writing")
    try:
        with open(draft, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
