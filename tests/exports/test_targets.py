"""Each target gets its own kind of object or is refused, and no user's file is written over."""

import shutil
import struct
from pathlib import Path

import pytest
from llvmlite import binding as llvm

from klondike_solver.compiler import targets
from klondike_solver.exports.site import PYODIDE_FILES
from tests.support import output_of, program

ELF = b"\x7fELF"
MACH_O = b"\xcf\xfa\xed\xfe"
WASM = b"\0asm"
COFF_X64 = b"\x64\x86"
COFF_X86 = b"\x4c\x01"
COFF_ARM64 = b"\x64\xaa"


@pytest.mark.parametrize(
    ("triple", "start"),
    [
        ("x86_64-w64-mingw32", COFF_X64),
        ("i686-w64-mingw32", COFF_X86),
        ("x86_64-mingw32", COFF_X64),
        ("x86_64-pc-cygwin", COFF_X64),
        ("x86_64-windows-gnu", COFF_X64),
        ("x86_64-pc-windows-msvc", COFF_X64),
        ("aarch64-windows", COFF_ARM64),
        ("aarch64-macos", MACH_O),
        ("arm64-darwin", MACH_O),
        ("arm64-apple-ios15.0-simulator", MACH_O),
        ("aarch64-linux-android21", ELF),
        ("x86_64-alpine-linux-musl", ELF),
        ("x86_64-freebsd", ELF),
        ("thumbv7em-none-eabihf", ELF),
        ("riscv32-unknown-elf", ELF),
        ("wasm32", WASM),
        ("wasm32-wasi", WASM),
    ],
)
def test_a_target_gets_its_own_kind_of_object(triple, start):
    machine = targets.machine_for(triple)
    module = llvm.parse_assembly("define i32 @answer() { ret i32 1 }")
    assert machine.emit_object(module).startswith(start)


@pytest.mark.parametrize(
    ("triple", "cause"),
    [
        ("z80", "no target 'z80'"),
        ("nvptx64", "cannot run on"),
        ("x86_64-windws-msvc", "names no known system"),
        ("x86_64-win64", "names no known system"),
        ("x86_64-apple", "names no known system"),
        ("x86_64", "names no known system"),
        ("x86_64-pc-windows-mvsc", "'mvsc' has no meaning"),
        ("x86_64-pc-windows-elf", "'elf' has no meaning"),
        ("aarch64-apple-ios-sim", "'sim' has no meaning"),
        ("riscv64-apple-ios", "no object can be written for ios on riscv64"),
        ("mips-windows-msvc", "no object can be written for windows on mips"),
        ("powerpc64-ibm-aix", "no object can be written for aix"),
    ],
)
def test_or_else_it_is_refused(klondike, triple, cause):
    assert cause in klondike("export", "c", "out", "--target", triple).error
    assert not Path("out").exists()


WITH_A_FRAME = """
declare double @elsewhere(double)
define double @klondike_solver6kernel(double %x) {
  %y = call double @elsewhere(double %x)
  %z = fadd double %x, %y
  ret double %z
}
"""


def small_object(triple):
    return targets.object_from(targets.machine_for(triple), WITH_A_FRAME)


@pytest.mark.parametrize(
    ("triple", "platform", "version"),
    [
        ("arm64-apple-ios", 2, 15),
        ("arm64-apple-ios17.0", 2, 17),
        ("arm64-apple-ios-simulator", 7, 15),
        ("aarch64-macos", 1, 11),
        ("x86_64-apple-darwin", 1, 11),
    ],
)
def test_an_apple_object_says_what_it_was_built_for(triple, platform, version):
    build_version = struct.pack("<4I", 0x32, 24, platform, version << 16)  # LC_BUILD_VERSION
    assert build_version in small_object(triple)


@pytest.mark.parametrize("triple", ["x86_64-pc-windows-msvc", "x86_64-w64-mingw32"])
def test_a_windows_object_has_unwind_tables_and_needs_no_library(triple, tmp_path):
    (file := tmp_path / "object").write_bytes(small_object(triple))
    assert b".pdata" in file.read_bytes()
    needed, _ = output_of([program("nm"), "--undefined-only", file])
    assert needed.split() == ["U", "elsewhere"]


@pytest.mark.slow
def test_an_export_for_another_system_spares_the_users_own_object(klondike, monkeypatch):
    monkeypatch.setattr(targets, "object_file", lambda machine, *_: small_object(machine.triple))
    windows = "export", "c", "out", "--target", "x86_64-pc-windows-msvc"
    assert klondike("export", "c", "out").status == 0
    header = Path("out/klondike.h").read_text()
    Path("out/klondike.obj").write_text("mine, which calls klondike_decide")
    assert "klondike.obj that is from no export" in klondike(*windows).error
    assert Path("out/klondike.obj").read_text() == "mine, which calls klondike_decide"
    assert Path("out/klondike.h").read_text() == header

    shutil.copy("out/klondike.o", "out/klondike.obj")
    assert klondike(*windows).status == 0
    assert Path("out/klondike.obj").read_bytes().startswith(COFF_X64)


def test_a_site_replaces_an_earlier_export_and_spares_the_users_own_files(klondike, monkeypatch):
    def export(version):
        monkeypatch.setattr("klondike_solver.exports.site.python_archive", version.encode)
        Path(version).mkdir()
        for name in PYODIDE_FILES:
            Path(version, name).write_text(version)
        return klondike("export", "site", "site", "--pyodide", version, "--json")

    def files():
        return {path for path in Path("site").rglob("*") if path.is_file()}

    export("first")
    assert {*map(Path, export("second").json["files"])} == files()
    (own := next(Path("site").glob("pyodide-*")) / "mine.txt").write_text("mine")
    assert export("third").status == 0
    assert own.read_text() == "mine"

    Path("site/service_worker.js").write_text("mine")
    before = files()
    assert "service_worker.js that is from no export" in export("fourth").error
    assert files() == before
