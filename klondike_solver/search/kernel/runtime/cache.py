"""Compile an entry point once for each user, and keep the machine code on disk.

Numba's own cache notices changes only in the entry point's file, ignores the bounds-check setting,
will not read a folder that it cannot write, and runs damaged code. So the folder is named by a hash
of all that the machine code depends on, and each file starts with a hash of the rest of it.
"""

import contextlib
import functools
import hashlib
import logging
import os
import pickle
import re
import shutil
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, cast

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import compiler, compiler_lock, registry, serialize

from klondike_solver.search.kernel.runtime.jit import IS_COMPILED, OPTIONS, Function
from klondike_solver.system import loading
from klondike_solver.system.files import replacing
from klondike_solver.system.memory import require_room

_HASH_BYTES = hashlib.sha256().digest_size
_LOADING_MEBIBYTES = 24
_COMPILING_MEBIBYTES = 260
_KEPT_FOLDERS = 8
_KEPT_SECONDS = 30 * 24 * 3600
_OUR_SUFFIXES = (".code", ".writing", ".nbi", ".nbc")

_log = logging.getLogger(__name__)
_loaded: dict[Callable[..., Any], Any] = {}
unkept: set[Callable[..., Any]] = set()  # compiled here, but could not be written


def compiled(function: Function, *example_arguments: object) -> Function:
    """`function` as machine code for arguments of these types. It runs without the GIL."""
    if not IS_COMPILED:
        return function
    if function not in _loaded and not _load(function):
        require_room(_COMPILING_MEBIBYTES, "compile the search")
        # LLVM cannot see Ctrl-C, but a thread that waits for it can.
        pool = ThreadPoolExecutor(1)
        work = pool.submit(_compile, function, example_arguments)
        pool.shutdown(wait=False)
        work.result()
    return cast(Function, _loaded[function].entry_point)


def _file_for(function: Callable[..., Any]) -> Path:
    return cache_directory() / f"{function.__name__}.code"


def _load(function: Callable[..., Any]) -> bool:
    with loading.compiling, compiler_lock.global_compiler_lock:
        if function in _loaded:
            return True
        try:
            data = _file_for(function).read_bytes()
        except OSError:
            return False
        if hashlib.sha256(data[_HASH_BYTES:]).digest() != data[:_HASH_BYTES]:
            return False
        require_room(_LOADING_MEBIBYTES, "load the search")
        context = registry.cpu_target.target_context
        _loaded[function] = compiler.CompileResult._rebuild(
            context, *pickle.loads(data[_HASH_BYTES:])
        )
    with contextlib.suppress(OSError):
        os.utime(cache_directory())  # so that it is not pruned
    return True


def _compile(function: Callable[..., Any], example_arguments: tuple[object, ...]) -> None:
    with loading.compiling:
        if function in _loaded:
            return
        with contextlib.suppress(OSError):
            cache_directory().mkdir(parents=True, exist_ok=True)
        if os.access(cache_directory(), os.W_OK):
            _log.info("Compiling the search for this machine. This happens once.")
        else:
            _log.info(
                "Compiling the search. It cannot be kept in %s; "
                "set KLONDIKE_CACHE_DIR to a folder that can be written.",
                cache_directory().parent,
            )
        dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
        signature = tuple(map(numba.typeof, example_arguments))
        dispatcher.compile(signature)
        _loaded[function] = dispatcher.overloads[signature]
        data = serialize.dumps(_loaded[function]._reduce())
        unkept.add(function)
        with contextlib.suppress(OSError):
            with replacing(_file_for(function), is_shared=True) as file:
                file.write(hashlib.sha256(data).digest() + data)
            unkept.remove(function)
            _prune(cache_directory().parent)


def _prune(root: Path) -> None:
    """Remove the folders of other versions and machines, but for a few that were lately used."""
    folders = [path for path in root.iterdir() if re.fullmatch("[0-9a-f]{16}", path.name)]
    folders.sort(key=os.path.getmtime, reverse=True)
    for place, folder in enumerate(folders):
        is_old = place >= _KEPT_FOLDERS or time.time() - os.path.getmtime(folder) > _KEPT_SECONDS
        if is_old and all(f.is_dir() or f.suffix in _OUR_SUFFIXES for f in folder.rglob("*")):
            shutil.rmtree(folder, ignore_errors=True)


@functools.cache
def cache_directory() -> Path:
    """The folder for this kernel, these libraries and this processor."""
    here = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for source in sorted([*here.rglob("*.py"), *(here.parents[1] / "game").glob("*.py")]):
        digest.update(source.read_bytes())
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    machine = registry.cpu_target.target_context.codegen().magic_tuple()
    digest.update(repr((versions, machine, bool(numba.config.BOUNDSCHECK))).encode())
    root = os.environ.get("KLONDIKE_CACHE_DIR") or platformdirs.user_cache_dir("klondike-solver")
    return Path(root) / digest.hexdigest()[:16]
