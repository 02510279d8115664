"""The kernel as an object file for another program: WebAssembly, or any target that LLVM knows."""

import contextlib
import logging
import re
from collections.abc import Collection
from typing import Any

from llvmlite import binding as llvm

from ..game.errors import KlondikeError, quoted
from . import hosts
from .machine_code import API_SOURCE, CHECKER_SOURCE, general_bitcode_of
from .optimising import optimised

# V8 gives a huge function a hasty register allocator. Inlined, these take 1.5 times as long.
_KEPT_APART = re.compile(r"(?m)^(define .*\d(?:_visit_in|_restart)B.*) #\d+ \{$")

# Graphics cards, 16-bit processors and the like. For most of them LLVM would abort the process.
_UNFIT = "amdgcn", "r600", "nvptx", "spirv", "bpf", "avr", "msp430", "xcore", "lanai", "ve"

# What Linux and Android take for granted on RISC-V. A linker refuses to mix it with less.
_RISC_V = {"features": "+m,+a,+f,+d,+c", "abiname": "lp64d"}

_ADVICE = "give one like aarch64-linux-android, arm64-apple-ios or x86_64-pc-windows-msvc"

# Each Apple system, with the version to ask for if a triple has none. Apple's linker warns of an
# object that does not say which system it was built for.
_APPLE_SYSTEMS = {
    "darwin": "20",
    "macosx": "11.0",
    "ios": "15.0",
    "tvos": "15.0",
    "watchos": "8.0",
    "xros": "1.0",
    "driverkit": "20.0",
}

# For Microsoft's compiler, an object with floating point refers to this. With it, ours links even
# without the C library.
_FLOATS_ARE_USED = """
$_fltused = comdat any
@_fltused = weak_odr global i32 0, comdat
"""

_WITHOUT_SYSTEM = "none", "elf"  # one of these in a triple says that there is no operating system

# For any other processor, LLVM writes ELF in place of these formats, or aborts the process.
_PROCESSORS = {
    "MachO": ("x86_64", "i386", "aarch64", "aarch64_32", "arm", "thumb"),
    "COFF": ("x86_64", "i386", "aarch64", "thumb"),
}

_log = logging.getLogger(__name__)


def machine_for(triple: str | None, **settings: Any) -> Any:
    """LLVM's target machine for a triple, or for this machine's kind.

    Its code suits a shared library.
    """
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    triple = llvm.get_process_triple() if triple is None else triple.strip()
    processor = _target_named(triple).name
    if processor.startswith(_UNFIT):
        raise KlondikeError(f"the solver cannot run on {processor}; {_ADVICE}")
    target = _target_named(_in_full(triple))
    _check_object_format(target.triple)
    if target.name == "riscv64" and "linux" in triple:
        settings |= _RISC_V
    if target.name == "x86-64":
        settings["cpu"] = "x86-64-v2"  # which counts a number's bits in one instruction
    if target.name == "x86":
        settings["cpu"] = "pentium4"  # whose floating point gives the same bits as any other's
    reloc = "static" if target.name.startswith("wasm") else "pic"
    return target.create_target_machine(opt=3, reloc=reloc, codemodel="default", **settings)


def _target_named(triple: str) -> Any:
    if re.fullmatch(r"[\w.-]+", triple, re.ASCII):
        with contextlib.suppress(RuntimeError):
            return llvm.Target.from_triple(triple)
    raise KlondikeError(f"LLVM knows no target {quoted(triple)}; {_ADVICE}")


def _in_full(triple: str) -> str:
    """The triple as processor-vendor-system-environment, with each part in its place.

    LLVM goes by those places, and takes a word that it does not know for no system at all. It would
    then write ELF for x86_64-w64-mingw32, for aarch64-macos, and for a misspelt system.
    """
    processor, *words = triple.split("-")
    systems = [llvm.get_triple_parts(f"{processor}-unknown-{word}") for word in words]
    place = next((at for at, parts in enumerate(systems) if parts.OS != "unknown"), None)
    if place is None:
        if processor.startswith("wasm") or any(word in _WITHOUT_SYSTEM for word in words):
            return re.sub(r"^([^-]+)-none", r"\1-unknown-none", triple)
        raise KlondikeError(f"the target {quoted(triple)} names no known system; {_ADVICE}")

    vendors = words[:place]
    system = words[place]
    environments = words[place + 1 :]
    known = [word for word in environments[:1] if _is_environment(word)]
    if unknown := vendors[1:] + environments[len(known) :]:
        raise KlondikeError(f"{quoted(unknown[0])} has no meaning in that target; {_ADVICE}")
    if systems[place].OS == "windows":  # mingw32 and cygwin each stand for an environment too
        return f"{processor}-pc-windows-{known[0] if known else systems[place].Env}"
    if systems[place].OS in _APPLE_SYSTEMS:
        vendors = ["apple"]
        if not system[-1].isdigit():
            system += _APPLE_SYSTEMS[systems[place].OS]
    return "-".join([processor, *(vendors or ["unknown"]), system, *known])


def _is_environment(word: str) -> bool:
    return bool(llvm.get_triple_parts(f"x86_64-unknown-linux-{word}").Env != "unknown")


def _check_object_format(triple: str) -> None:
    """Refuse a target unless LLVM writes the kind of object that its system links."""
    parts = llvm.get_triple_parts(triple)
    if parts.OS in _APPLE_SYSTEMS:
        wanted = "MachO"
    elif parts.OS in ("windows", "uefi"):
        wanted = "COFF"
    else:
        wanted = "Wasm" if parts.Arch.startswith("wasm") else "ELF"
    if parts.ObjectFormat != wanted or parts.Arch not in _PROCESSORS.get(wanted, [parts.Arch]):
        raise KlondikeError(f"no object can be written for {parts.OS} on {parts.Arch}; {_ADVICE}")


def _module(machine: Any, entries: Collection[str], from_host: str) -> str:
    """LLVM's text for some entries of the kernel, optimised for a machine and for every variant."""
    bitcode = general_bitcode_of(API_SOURCE)
    _log.info("Compiling the search for %s, which takes some seconds.", machine.triple)
    if machine.triple.startswith("wasm"):
        text = _KEPT_APART.sub(r'\1 noinline "no-builtins" {', str(llvm.parse_bitcode(bitcode)))
        bitcode = llvm.parse_assembly(text).as_bitcode()
    best = optimised(bitcode, hosts.ANY_RULES + from_host, machine, entries)
    return str(llvm.parse_bitcode(best))


def byte_order_of(machine: Any) -> str:
    """A machine's order of bytes, as `sys.byteorder` names it."""
    return "big" if str(machine.target_data).startswith("E") else "little"


def object_file(machine: Any, entries: Collection[str], data: bytes) -> bytes:
    """An object file with these entries of the kernel, and the data that they need."""
    text = _module(machine, entries, hosts.IN_OBJECT + hosts.exported_data(data))
    return object_from(machine, text)


def object_from(machine: Any, text: str) -> bytes:
    """Compile LLVM's text to an object file, with all that the machine's system asks of one."""
    parts = llvm.get_triple_parts(machine.triple)
    if parts.OS in ("windows", "uefi"):  # which finds each caller by tables, to show or unwind it
        text = re.sub(r"(?m)^(define .*) \{$", r"\1 uwtable {", text)
        if parts.Env not in ("gnu", "cygnus"):
            text += _FLOATS_ARE_USED
    return bytes(machine.emit_object(llvm.parse_assembly(text)))


def web_assembly(entries: Collection[str], from_host: str = "") -> bytes:
    """A WebAssembly module that needs no linker.

    It imports its memory, the top of its stack, and any function of `hosts.py` that it lacks.
    """
    machine = machine_for("wasm32-unknown-unknown", features="+simd128")
    return _exporting_entries(machine, _module(machine, entries, from_host))


def checker_web_assembly() -> bytes:
    """The checker as a WebAssembly module of its own, which is like that of `web_assembly`."""
    machine = machine_for("wasm32-unknown-unknown")
    bitcode = optimised(general_bitcode_of(CHECKER_SOURCE), "", machine)
    return _exporting_entries(machine, str(llvm.parse_bitcode(bitcode)))


def _exporting_entries(machine: Any, text: str) -> bytes:
    """Compile LLVM's text to WebAssembly that exports each entry, by its name in Python."""
    text = re.sub(r"(?m)^(define .*@klondike_(\w+)\(.*) \{$", r'\1 "wasm-export-name"="\2" {', text)
    return bytes(machine.emit_object(llvm.parse_assembly(text)))
