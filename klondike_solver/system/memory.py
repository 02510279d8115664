"""Ask for memory first. LLVM, the linker and new threads abort the process when they get none."""

import contextlib
import mmap
from collections.abc import Iterator

from klondike_solver.game.errors import RulesError

MEBIBYTE = 1 << 20


def has_room(mebibytes: int) -> bool:
    """Whether the system would now grant this much more address space."""
    try:
        mmap.mmap(-1, mebibytes * MEBIBYTE).close()
    except (OSError, OverflowError):
        return False
    return True


def require_room(mebibytes: int, purpose: str) -> None:
    """Raise a clear error unless there is room."""
    if not has_room(mebibytes):
        raise RulesError(
            f"there is too little memory to {purpose}, which takes about {mebibytes} MiB more; "
            "raise this process's limit (ulimit -v)"
        )


@contextlib.contextmanager
def allocating(mebibytes: int) -> Iterator[None]:
    """Turn the system's refusal of a user's memory setting into a clear error."""
    try:
        yield
    except (MemoryError, ValueError):  # NumPy finds some sizes too absurd to try
        raise RulesError(
            f"this machine cannot provide {mebibytes} MiB of memory for a search; "
            "lower --memory, or raise this process's limit (ulimit -v)"
        ) from None
