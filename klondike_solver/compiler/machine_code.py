"""From the kernel's source to machine code in this process, with each stage kept for next time.

    source  →  LLVM's bitcode, beside the source  →  an object file, in the user's cache

A wheel comes with its bitcode, optimised for the standard game and in general for the others.
In a checkout it is translated again when the source has changed.
Each kept file is stamped with a hash of its content and of all that it was made from, so one that
is stale or damaged is never used.
"""

import contextlib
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
from ..system.files import replacing
from ..system.process import require_room
from . import hosts
from .optimising import optimised

_PACKAGE = Path(__file__).parents[1]
API_SOURCE = _PACKAGE / "kernel" / "api.py"
CHECKER_SOURCE = _PACKAGE / "proof" / "api.py"

# "python" runs the kernel as it stands, and "checked" with a check of every index.
MODE = os.environ.get("KLONDIKE_KERNEL", "")

_STAGES = "lowering", "translating", "hosts", "optimising"
_STAMP_BYTES = 16

# The address space that each stage needs. LLVM aborts the process if it runs out.
_LOADING_MEBIBYTES = 190
_COMPILING_MEBIBYTES = 80
_CODE_MEBIBYTES = 8

_KEPT_FOLDERS = 8
_KEPT_SECONDS = 30 * 24 * 3600
_OUR_SUFFIXES = (".code", ".writing")

_log = logging.getLogger(__name__)


class Library(NamedTuple):
    """Loaded machine code, which lasts as long as this object, and its file in the cache."""

    linker: Any
    file: Path
    is_kept: bool

    def address_of(self, entry: str) -> int:
        return int(self.linker.get_function_address(f"klondike_{entry}"))


def load(source: Path = API_SOURCE, is_standard: bool = True) -> Library:
    """Load a file's entries as machine code, for the standard game or else for every variant.

    It is compiled unless it is cached.
    """
    for_llvm = 0 if "llvmlite" in sys.modules else _LOADING_MEBIBYTES
    require_room(for_llvm + _CODE_MEBIBYTES, "load the search")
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
    name = "checker" if source == CHECKER_SOURCE else source.stem
    file_name = f"{name}.code" if is_standard else f"{name}-variants.code"
    file = Path(root, _digest(made_from.encode()), file_name)
    code = _read(file, made_from)
    is_kept = bool(code)
    if is_kept:
        with contextlib.suppress(OSError):
            os.utime(file.parent)  # so that it is not pruned
    else:
        code = _compiled(source, is_standard, machine, file.parent)
        is_kept = _write(file, made_from, code)
        if is_kept:
            _prune(Path(root))
    linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    linker.add_object_file(llvm.ObjectFileRef.from_data(code))
    linker.finalize_object()
    return Library(linker, file, is_kept)


def _require_executable_memory() -> None:
    """Refuse a system that runs no new code. LLVM would go on, and the first search would crash."""
    from llvmlite import binding as llvm

    try:
        llvm.check_jit_execution()
    except OSError:
        raise KlondikeError(
            "the search cannot run, as this system lets no memory become executable; allow that "
            "for Python (SELinux: execmem; systemd: MemoryDenyWriteExecute=no)"
        ) from None


def _compiled(source: Path, is_standard: bool, machine: Any, folder: Path) -> bytes:
    from llvmlite import binding as llvm

    bitcode = bitcode_of(source) if is_standard else general_bitcode_of(source)
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK):
        what = "this machine" if is_standard else "other spaces and building, which takes seconds"
        _log.info("Compiling %s for %s. This happens once.", _title_of(source), what)
    else:
        _log.info(
            "Compiling %s. It cannot be kept in %s; "
            "set KLONDIKE_CACHE_DIR to a folder that can be written.",
            _title_of(source),
            folder.parent,
        )
    require_room(_COMPILING_MEBIBYTES * (1 if is_standard else 2), "compile the search")
    if not is_standard:
        bitcode = _optimised(source, bitcode, hosts.ANY_RULES)
    module = llvm.parse_bitcode(bitcode)
    module.triple = machine.triple
    module.data_layout = str(machine.target_data)
    return bytes(machine.emit_object(module))


def _title_of(source: Path) -> str:
    """What users are told is being compiled."""
    return "the checker" if source == CHECKER_SOURCE else "the search"


def bitcode_of(source: Path) -> bytes:
    """A source file's bitcode, optimised for the standard game but for no particular processor."""
    rules = hosts.STANDARD_RULES
    return _kept(source, ".bc", lambda: _optimised(source, general_bitcode_of(source), rules))


def _optimised(source: Path, bitcode: bytes, rules: str) -> bytes:
    """Bitcode for use in this process. The kernel's entries for exports are left out."""
    entries = ["answer"] if source == API_SOURCE else []
    return optimised(bitcode, rules + hosts.CALL_BACK, entries=entries)


def general_bitcode_of(source: Path) -> bytes:
    """A source file's bitcode for every variant of the rules, not yet optimised."""
    return _kept(source, ".general.bc", lambda: _translated(source))


def _kept(source: Path, suffix: str, make: Callable[[], bytes]) -> bytes:
    """The bitcode kept beside a source file, which `make` supplies if it is missing or stale.

    The file's first line is the version of LLVM that wrote it, as an older one may not read it.
    """
    from llvmlite import binding as llvm

    file = source.with_suffix(f".checked{suffix}" if MODE else suffix)
    made_from = _hash_of(source)
    written_by, _, bitcode = _read(file, made_from).partition(b"\n")
    if not bitcode or int(written_by) > llvm.llvm_version_info[0]:
        bitcode = make()
        _write(file, made_from, b"%d\n" % llvm.llvm_version_info[0] + bitcode)
    return bitcode


def _translated(source: Path) -> bytes:
    """Translate a source file into bitcode, in a process of its own."""
    import importlib.util
    import subprocess
    import tempfile

    if not importlib.util.find_spec("numba"):
        raise MissingExtraError(
            "the kernel has changed, and translating it needs Numba: pip install -e . in the clone"
        )
    _log.info("Translating %s from its source, which takes some seconds.", _title_of(source))
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        out = Path(folder, "out.bc")
        command = [sys.executable, "-m", f"{__package__}.translating", str(source), str(out), MODE]
        usual = {name: each for name, each in os.environ.items() if not name.startswith("NUMBA_")}
        with subprocess.Popen(
            command, cwd=_PACKAGE.parent, env=usual, stdout=subprocess.PIPE, stderr=errors
        ) as run:
            try:
                for percentage in run.stdout or ():
                    _log.info("Translated %d%%", int(percentage))
            except BaseException:
                run.kill()
                raise
        if run.returncode:
            errors.seek(0)
            raise KlondikeError(f"the kernel cannot be translated: {errors.read()[-1500:]}")
        return out.read_bytes()


def _hash_of(source: Path) -> str:
    """A hash of a source file, and of all the source that any of our machine code depends on.

    It is the same for the search and the checker, so their machine code is kept in one folder.
    """
    stages = (f"compiler/{name}.py" for name in _STAGES)
    parts = "kernel/**/*.py", "proof/*.py", "language.py", "game/*.py", *stages
    files = [file for part in parts for file in sorted(_PACKAGE.glob(part), key=Path.as_posix)]
    if source not in files:
        files.append(source)
    text = b"".join(file.read_bytes() for file in files)
    return _digest(text.replace(b"\r\n", b"\n") + MODE.encode())


def _digest(data: bytes) -> str:
    """A checksum of 16 hex digits. It guards only against accidents, as OpenSSL is slow to load."""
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
