"""From the kernel's source to machine code in this process, with each stage kept for next time.

    source  →  LLVM's bitcode, beside the source  →  an object file, in the user's cache

A wheel comes with its bitcode, optimised for the standard game and in general for the others.
In a checkout it is translated again when the source has changed.
Each kept file is stamped with a hash of its content and of all that it was made from, so one that
is stale or damaged is never used.
"""

import contextlib
import ctypes
import logging
import os
import re
import shutil
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from ..game.errors import KlondikeError, MissingExtraError
from ..game.rules import rules_of_variant
from ..system.files import replacing
from ..system.process import require_room
from .optimising import RULE_SYMBOLS, optimised

_PACKAGE = Path(__file__).parents[1]
DOOR = _PACKAGE / "kernel" / "door.py"

# "python" runs the kernel as it stands, and "checked" with a check of every index.
MODE = os.environ.get("KLONDIKE_KERNEL", "")

_STAGES = "lowering", "translating", "optimising"
_WHAT_FOR = "this machine", "other spaces and building, which takes some seconds"
_STAMP_BYTES = 16
_LOADING_MEBIBYTES, _COMPILING_MEBIBYTES = 190, 80  # of address space: LLVM aborts if it runs out
_KEPT_FOLDERS = 8
_KEPT_SECONDS = 30 * 24 * 3600
_OUR_SUFFIXES = (".code", ".writing")

_log = logging.getLogger(__name__)


class Library(NamedTuple):
    """Machine code, which stays loaded for as long as this does, and its file in the cache."""

    linker: Any
    file: Path
    is_kept: bool

    def address_of(self, entry: str) -> int:
        return int(self.linker.get_function_address(f"klondike_{entry}"))


def load(source: Path = DOOR, variant: int = 0) -> Library:
    require_room(_LOADING_MEBIBYTES * ("llvmlite" not in sys.modules) + 8, "load the search")
    import llvmlite
    from llvmlite import binding as llvm

    _require_executable_memory()
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES", llvm.get_host_cpu_features().flatten())
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(processor, features, opt=3, jit=True)

    made_from = f"{_hash_of(source)} {llvmlite.__version__} {target.triple} {processor} {features}"
    root = os.environ.get("KLONDIKE_CACHE_DIR") or platformdirs.user_cache_dir("klondike-solver")
    file = Path(
        root, _digest(made_from.encode()), f"{source.stem}{'-variants' * bool(variant)}.code"
    )
    if is_kept := bool(code := _read(file, made_from)):
        with contextlib.suppress(OSError):
            os.utime(file.parent)  # so that it is not pruned
    else:
        code = _compiled(source, variant, machine, file.parent)
        if is_kept := _write(file, made_from, code):
            _prune(Path(root))
    linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    linker.add_object_file(llvm.ObjectFileRef.from_data(code))
    linker.finalize_object()
    for name, value in zip(
        RULE_SYMBOLS if variant else (), rules_of_variant(variant), strict=False
    ):
        ctypes.c_int64.from_address(linker.get_global_value_address(name)).value = value
    return Library(linker, file, is_kept)


def _require_executable_memory() -> None:
    """LLVM goes on if it is refused, and the first search then crashes the process."""
    from llvmlite import binding as llvm

    try:
        llvm.check_jit_execution()
    except OSError:
        raise KlondikeError(
            "the search cannot run, as this system lets no memory become executable; allow that "
            "for Python (SELinux: execmem; systemd: MemoryDenyWriteExecute=no)"
        ) from None


def _compiled(source: Path, variant: int, machine: Any, folder: Path) -> bytes:
    from llvmlite import binding as llvm

    bitcode = general_bitcode_of(source) if variant else bitcode_of(source)
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        _log.info("Compiling the search for %s. This happens once.", _WHAT_FOR[bool(variant)])
    else:
        _log.info(
            "Compiling the search. It cannot be kept in %s; "
            "set KLONDIKE_CACHE_DIR to a folder that can be written.",
            folder.parent,
        )
    require_room(_COMPILING_MEBIBYTES * (2 if variant else 1), "compile the search")
    module = llvm.parse_bitcode(optimised(bitcode, is_standard=False) if variant else bitcode)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return bytes(machine.emit_object(module))


def bitcode_of(source: Path) -> bytes:
    """A file's code for the standard game, and for no particular processor."""
    return _kept(source, ".bc", lambda: optimised(general_bitcode_of(source), is_standard=True))


def general_bitcode_of(source: Path) -> bytes:
    """The same for every variant, not yet optimised."""
    return _kept(source, ".general.bc", lambda: _translated(source))


def _kept(source: Path, suffix: str, make: Callable[[], bytes]) -> bytes:
    """A file beside the source, which is made now unless it has been.

    Its first line is the version of LLVM that wrote it, as an older one may not read it.
    """
    from llvmlite import binding as llvm

    file, made_from = source.with_suffix(".checked" * bool(MODE) + suffix), _hash_of(source)
    written_by, _, bitcode = _read(file, made_from).partition(b"\n")
    if not bitcode or int(written_by) > llvm.llvm_version_info[0]:
        bitcode = make()
        _write(file, made_from, b"%d\n" % llvm.llvm_version_info[0] + bitcode)
    return bitcode


def _translated(source: Path) -> bytes:
    import importlib.util
    import subprocess
    import tempfile

    if not importlib.util.find_spec("numba"):
        raise MissingExtraError(
            "the kernel has changed, and translating it needs Numba: pip install -e . in the clone"
        )
    _log.info("Translating the kernel from its source, which takes some seconds.")
    with tempfile.TemporaryDirectory() as folder:
        out, said = Path(folder, "out.bc"), []
        command = [sys.executable, "-m", f"{__package__}.translating", str(source), str(out), MODE]
        usual = {name: each for name, each in os.environ.items() if not name.startswith("NUMBA_")}
        options: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=_PACKAGE.parent, env=usual, text=True, **options) as run:
            try:
                for line in run.stdout or ():
                    _log.info(line.rstrip()) if line.startswith("Translated") else said.append(line)
            except BaseException:
                run.kill()
                raise
        if run.returncode:
            raise KlondikeError(f"the kernel cannot be translated: {''.join(said)[-1500:]}")
        return out.read_bytes()


def _hash_of(source: Path) -> str:
    """For all the source that its code depends on."""
    parts = "kernel/**/*.py", "game/*.py", *(f"engine/{name}.py" for name in _STAGES)
    files = (file for part in parts for file in sorted(_PACKAGE.glob(part), key=Path.as_posix))
    text = b"".join(file.read_bytes() for file in (source, *files))
    return _digest(text.replace(b"\r\n", b"\n") + MODE.encode())


def _digest(data: bytes) -> str:
    """16 hex digits, which guard against accidents. OpenSSL's hashes take too long to load."""
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def _stamp(made_from: str, content: bytes) -> bytes:
    return _digest(made_from.encode() + content).encode()


def _read(file: Path, made_from: str) -> bytes:
    """A kept file's content, or nothing if it cannot be used."""
    with contextlib.suppress(OSError):
        data = file.read_bytes()
        if data[:_STAMP_BYTES] == _stamp(made_from, data[_STAMP_BYTES:]):
            return data[_STAMP_BYTES:]
    return b""


def _write(file: Path, made_from: str, content: bytes) -> bool:
    """Keep a file if that can be done, and say whether it was."""
    try:
        with replacing(file, is_shared=True) as stream:
            stream.write(_stamp(made_from, content) + content)
    except OSError:
        return False
    return True


def _prune(root: Path) -> None:
    """Remove the folders of other versions and machines, but for a few that were lately used."""
    with contextlib.suppress(OSError):
        folders = [path for path in root.iterdir() if re.fullmatch("[0-9a-f]{16}", path.name)]
        folders.sort(key=os.path.getmtime, reverse=True)
        for place, folder in enumerate(folders):
            age = time.time() - os.path.getmtime(folder)
            is_old = place >= _KEPT_FOLDERS or age > _KEPT_SECONDS
            if is_old and all(each.suffix in _OUR_SUFFIXES for each in folder.iterdir()):
                shutil.rmtree(folder, ignore_errors=True)
