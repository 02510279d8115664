"""Loading the searches, safely in a program that forks.

A child has only the thread that forked it. Had another been importing or compiling, the child
would wait for that thread's locks for ever. So a fork waits until neither is going on.
"""

import contextlib
import logging  # noqa: F401 - its own fork handler must be registered first, so as to run last
import os
import sys
import threading
from collections.abc import Iterator

from klondike_solver.system.memory import require_room

_LIBRARY_MEBIBYTES = {"numpy": 100, "numba": 190}  # address space, measured on Linux

_importing, compiling = threading.Lock(), threading.Lock()

if hasattr(os, "register_at_fork"):
    for _lock in compiling, _importing:
        os.register_at_fork(
            before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
        )


@contextlib.contextmanager
def importing() -> Iterator[None]:
    """Around an import that was put off because it loads NumPy or Numba. Do not nest these."""
    with _importing:
        if needed := sum(n for name, n in _LIBRARY_MEBIBYTES.items() if name not in sys.modules):
            require_room(needed, "load NumPy and Numba")
        yield
