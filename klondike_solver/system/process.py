"""What this process can count on: a safe fork, enough memory, and the optional extras."""

import contextlib
import ctypes
import importlib.util
import logging  # noqa: F401 - its own fork handler must be registered first, so as to run last
import mmap
import os
import sys
import threading

from ..game.errors import MissingExtraError, RulesError

# It is held while the package imports a part of itself or loads the search. A child has only the
# thread that forked it, and would wait for ever for another's locks. So a fork waits for this one.
loading = threading.RLock()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=loading.acquire, after_in_parent=loading.release, after_in_child=loading.release
    )

MEBIBYTE = 1 << 20

_MODULES = {"plot": "matplotlib", "cluster": "distributed", "play": "textual"}


def has_room(mebibytes: int) -> bool:
    """Whether the system would now grant this much more address space."""
    try:
        mmap.mmap(-1, mebibytes * MEBIBYTE).close()
    except (OSError, OverflowError):
        return False
    return True


def zeroed_memory(size: int, huge_pages_from: int | None) -> tuple[mmap.mmap, int]:
    """Map new memory, and return it with its address. If there is none, raise `MemoryError`.

    The system supplies it as it is touched, and a fork does not share it. From the offset
    `huge_pages_from` on it comes in huge pages, where the system has them.
    """
    try:
        mapped = mmap.mmap(-1, size + -size % mmap.PAGESIZE, access=mmap.ACCESS_COPY)
    except (OSError, OverflowError):
        raise MemoryError from None
    if huge_pages_from is not None:
        with contextlib.suppress(AttributeError, OSError):
            mapped.madvise(mmap.MADV_HUGEPAGE, huge_pages_from & -mmap.PAGESIZE)
    return mapped, ctypes.addressof(ctypes.c_char.from_buffer(mapped))


def how_to_get_more() -> str:
    """How a user can give this process more memory, on this kind of system."""
    is_windows = sys.platform == "win32"
    return "close other programs" if is_windows else "raise this process's limit (ulimit -v)"


def require_room(mebibytes: int, purpose: str) -> None:
    """Raise `RulesError` unless there is this much more memory, which is needed for a `purpose`."""
    if not has_room(mebibytes):
        raise RulesError(
            f"there is too little memory to {purpose}, which takes about {mebibytes} MiB more; "
            f"{how_to_get_more()}"
        )


def require(extra: str) -> None:
    """Raise `MissingExtraError` unless an extra is installed."""
    if importlib.util.find_spec(_MODULES[extra]) is None:
        raise MissingExtraError(
            f'this needs the {extra} extra; in a clone, install it with: pip install ".[{extra}]"'
        )
