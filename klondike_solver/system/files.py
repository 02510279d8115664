"""Files: where they go, naming them in messages, and writing them so that a crash loses nothing."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from ..game.errors import KlondikeError, PositionError, errors_begun_with, expect

StrPath = str | os.PathLike[str]
Json = dict[str, Any]  # a JSON object


def name_of(path: StrPath) -> str:
    """A file's name, fit to be shown."""
    name = os.fsdecode(path)
    if name == "-":
        return "standard input"
    return name if name.isprintable() else repr(name)


@contextlib.contextmanager
def naming_file(path: StrPath, error: type[KlondikeError] = PositionError) -> Iterator[None]:
    """Put a file's name in front of any error in using it."""
    expect(path, str | bytes | os.PathLike, "a file's name is needed", error)
    try:
        with errors_begun_with(f"{name_of(path)}: "):
            yield
    except OSError as cause:
        raise error(f"{name_of(path)}: {cause.strerror or cause}") from None


def can_be_written(path: Path) -> bool:
    """Whether a file looks as if it could be written, for a check ahead of long work."""
    if path.exists():
        return not path.is_dir() and os.access(path, os.W_OK)
    return path.parent.is_dir() and os.access(path.parent, os.W_OK)


@contextlib.contextmanager
def replacing(path: Path, *, is_shared: bool = False) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` all at once, or after any fault not at all.

    `is_shared` says that other processes may be doing the same.
    """
    draft = Path(f"{path}.{os.getpid()}.writing" if is_shared else f"{path}.writing")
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


@contextlib.contextmanager
def locked(path: Path, refusal: Exception) -> Iterator[None]:
    """Hold the lock file `path`, and then remove it. Raise `refusal` if another process has it."""
    import filelock

    try:
        lock = filelock.FileLock(path).acquire(timeout=0)  # which makes any missing folder
    except filelock.Timeout:
        raise refusal from None
    with lock:
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # which is safe while it is held
                path.unlink()


def data_folder() -> Path:
    """The folder for a user's saved games and sessions."""
    import platformdirs

    chosen = os.environ.get("KLONDIKE_DATA_DIR")
    return Path(chosen or platformdirs.user_data_dir("klondike-solver"))
