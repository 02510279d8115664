"""Compile an entry point once for each user, and keep the machine code on disk.

Numba's own cache notices changes only in the entry point's file, ignores the bounds-check
setting, and never recovers from a damaged file. So the directory is named by a hash of all that
the machine code depends on, and is cleared when it fails to load.
"""

import contextlib
import functools
import hashlib
import logging
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, cast

import llvmlite.binding
import numba
import numpy as np
import platformdirs
from numba.core import event

from klondike_solver.search.kernel.runtime.jit import IS_COMPILED, OPTIONS, Function

_log = logging.getLogger(__name__)
_lock = threading.Lock()
_loaded: dict[Callable[..., Any], Future[Callable[..., Any]]] = {}


def compiled(function: Function, *example_arguments: object) -> Function:
    """`function` as machine code for arguments of these types. It runs without the GIL."""
    if not IS_COMPILED:
        return function
    with _lock:
        if function not in _loaded:
            signature = tuple(numba.typeof(argument) for argument in example_arguments)
            # LLVM cannot see Ctrl-C, but a thread that waits for it can.
            compiler = ThreadPoolExecutor(1)
            _loaded[function] = compiler.submit(_load, function, signature)
            compiler.shutdown(wait=False)
    return cast(Function, _loaded[function].result())


def _load(function: Callable[..., Any], signature: tuple[Any, ...]) -> Callable[..., Any]:
    directory = _cache_directory() / function.__name__
    for _ in range(2):
        try:
            return _compile(function, signature, directory)
        except numba.NumbaError:
            raise
        except Exception:  # a damaged pickle can raise nearly anything
            shutil.rmtree(directory, ignore_errors=True)
    return _compile(function, signature, None)


def _compile(
    function: Callable[..., Any], signature: tuple[Any, ...], directory: Path | None
) -> Callable[..., Any]:
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    is_kept = directory is not None and _is_writable(directory)
    if is_kept:
        # Numba reads this setting only here. Other users of Numba get theirs back.
        with _lock:
            theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(directory)
            try:
                dispatcher.enable_caching()
            finally:
                numba.config.CACHE_DIR = theirs
    with event.install_listener("numba:compile", _Announcer(dispatcher, is_kept)):
        return cast(Callable[..., Any], dispatcher.compile(signature))


def _is_writable(directory: Path) -> bool:
    with contextlib.suppress(OSError):
        directory.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
        return True
    return False


@functools.cache
def _cache_directory() -> Path:
    here = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for source in sorted([*here.rglob("*.py"), *(here.parents[1] / "game").glob("*.py")]):
        digest.update(source.read_bytes())
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    machine = llvmlite.binding.get_process_triple(), llvmlite.binding.get_host_cpu_name()
    digest.update(repr((versions, machine, numba.config.BOUNDSCHECK)).encode())
    root = os.environ.get("KLONDIKE_CACHE_DIR") or platformdirs.user_cache_dir("klondike-solver")
    return Path(root) / digest.hexdigest()[:16]


class _Announcer(event.Listener):  # type: ignore[misc]
    """Logs that an entry point is really being compiled, and not loaded."""

    def __init__(self, dispatcher: object, is_kept: bool) -> None:
        self._dispatcher = dispatcher
        self._is_kept = is_kept

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is not self._dispatcher:
            return
        if self._is_kept:
            _log.info("Compiling the search for this machine. This happens once.")
        else:
            _log.info(
                "Compiling the search. It cannot be kept in %s; "
                "set KLONDIKE_CACHE_DIR to a folder that can be written.",
                _cache_directory().parent,
            )

    def on_end(self, ended: Any) -> None:
        """Nothing needs saying."""
