"""The kernel as an object file for another program: WebAssembly, or any target that LLVM knows."""

import logging
import re
from collections.abc import Collection
from typing import Any

from llvmlite import binding as llvm

from ..game.errors import KlondikeError, quoted
from .machine_code import DOOR, general_bitcode_of
from .optimising import RULE_SYMBOLS, optimised

# An unlinked object cannot show where its variables are, so it gets a call that sets the rules.
_SET_RULES = """
define void @klondike_set_rules(i64 %spaces, i64 %build) {{
  store i64 %spaces, ptr @{}
  store i64 %build, ptr @{}
  ret void
}}
""".format(*RULE_SYMBOLS)

# V8 gives a huge function a hasty register allocator. Inlined, these take 1.5 times as long.
_KEPT_APART = re.compile(r"(?m)^(define .*\d(?:_visit_in|_restart)B.*) #\d+ \{$")

# Graphics cards, 16-bit processors and the like. For most of them LLVM would abort the process.
_UNFIT = "amdgcn", "r600", "nvptx", "spirv", "bpf", "avr", "msp430", "xcore", "lanai", "ve"

# What Linux and Android take for granted on RISC-V. A linker refuses to mix it with less.
_RISC_V = {"features": "+m,+a,+f,+d,+c", "abiname": "lp64d"}

_log = logging.getLogger(__name__)


def machine_for(triple: str | None, **settings: Any) -> Any:
    """For any processor of a target's kind, or of this machine's. It suits a shared library too."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    triple = llvm.get_process_triple() if triple is None else triple.strip()
    advice = "give one like aarch64-linux-android, arm64-apple-ios or x86_64-pc-windows-msvc"
    try:
        target = llvm.Target.from_triple(_in_full(triple))
    except (RuntimeError, ValueError):
        raise KlondikeError(f"LLVM knows no target {quoted(triple)}; {advice}") from None
    if target.name.startswith(_UNFIT):
        raise KlondikeError(f"the solver cannot run on {target.name}; {advice}")
    settings |= _RISC_V if target.name == "riscv64" and "linux" in triple else {}
    settings |= {"cpu": "x86-64-v2"} if target.name == "x86-64" else {}  # it counts bits at once
    reloc = "static" if target.name.startswith("wasm") else "pic"
    return target.create_target_machine(opt=3, reloc=reloc, codemodel="default", **settings)


def _in_full(triple: str) -> str:
    """People leave the vendor out, as in aarch64-linux-gnu. LLVM would take "linux" for it."""
    if not re.fullmatch(r"[\w.-]+", triple, re.ASCII):
        raise ValueError(triple)
    return re.sub(r"^([^-]+)-(linux|windows|none|wasi)", r"\1-unknown-\2", triple)


def _module(machine: Any, entries: Collection[str], is_standard: bool) -> Any:
    bitcode = general_bitcode_of(DOOR)
    _log.info("Compiling the search for %s, which takes some seconds.", machine.triple)
    if machine.triple.startswith("wasm"):
        text = _KEPT_APART.sub(r'\1 noinline "no-builtins" {', str(llvm.parse_bitcode(bitcode)))
        bitcode = llvm.parse_assembly(text).as_bitcode()
    return llvm.parse_bitcode(optimised(bitcode, is_standard, machine, entries))


def object_file(machine: Any, entries: Collection[str]) -> bytes:
    """Some entries of the standard game's kernel."""
    return bytes(machine.emit_object(_module(machine, entries, True)))


def web_assembly(entries: Collection[str], is_standard: bool) -> bytes:
    """A module that needs no linker. It imports its memory and the top of its stack."""
    machine = machine_for("wasm32-unknown-unknown", features="" if is_standard else "+simd128")
    text = str(_module(machine, entries, is_standard)) + _SET_RULES * (not is_standard)
    text = re.sub(r"(?m)^(define .*@klondike_(\w+)\(.*) \{$", r'\1 "wasm-export-name"="\2" {', text)
    return bytes(machine.emit_object(llvm.parse_assembly(text)))
