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

_NUMPY_MEBIBYTES, _NUMBA_MEBIBYTES = 100, 190  # address space, measured on Linux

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
        if "numba" not in sys.modules:
            numpy = 0 if "numpy" in sys.modules else _NUMPY_MEBIBYTES
            require_room(numpy + _NUMBA_MEBIBYTES, "load NumPy and Numba")
        yield
