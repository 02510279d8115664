"""Translating, compiling and keeping code, in real processes, on an entry that is quickly done."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite import binding as llvm

from klondike_solver.compiler import machine_code
from tests.support import KLONDIKE, ROOT, output_of, start

SOURCE = """
from typing import Annotated
from klondike_solver.language import Array, Record, count, entry

class Numbers(Record):
    items: Annotated[Array[int], 2]
    after: int

@entry
def bits_in(numbers: Numbers, index: int) -> int:
    return count(numbers.items[index])
"""
PROGRAM = """
import ctypes, logging, sys
from pathlib import Path
from klondike_solver.compiler.machine_code import load

logging.basicConfig(level=logging.INFO)
library, word = load(Path(__file__).with_name("small.py")), ctypes.c_int64
bits_in = ctypes.CFUNCTYPE(word, ctypes.c_void_p, word)(library.address_of("bits_in"))
print(bits_in((word * 3)(255, 0, 7), int(sys.argv[-1])))
"""


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    (folder / "small.py").write_text(SOURCE)
    (folder / "program.py").write_text(PROGRAM)
    stages([sys.executable, folder / "program.py"], tmp_path_factory.mktemp("cache"))
    return folder


@pytest.fixture
def program(translated, tmp_path):
    shutil.copytree(translated, tmp_path, dirs_exist_ok=True)
    return [sys.executable, tmp_path / "program.py"]


def stages(program, cache, prints=8, index=0, **changes):
    """Which of the slow stages it goes through."""
    changes = {"KLONDIKE_CACHE_DIR": str(cache), "KLONDIKE_KERNEL": ""} | changes
    out, err = output_of([*program, index], **changes)
    assert out == f"{prints}\n"
    return [stage for stage in ("Translating", "Compiling") if stage in err]


@pytest.mark.slow
def test_only_the_first_run_compiles_until_the_processor_changes(program, tmp_path):
    assert stages(program, tmp_path) == ["Compiling"]
    assert stages(program, tmp_path) == []
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    assert stages(program, tmp_path, **generic) == ["Compiling"]


@pytest.mark.slow
def test_a_changed_source_is_translated_again_and_once(program, tmp_path):
    stages(program, tmp_path)
    (tmp_path / "small.py").write_text(SOURCE.replace("return ", "return 1 + "))
    assert stages(program, tmp_path, prints=9) == ["Translating", "Compiling"]
    assert stages(program, tmp_path / "other", prints=9) == ["Compiling"]


@pytest.mark.slow
def test_checked_code_catches_an_index_out_of_bounds(program, tmp_path):
    stages(program, tmp_path, index=2, prints=3)
    assert stages(program, tmp_path, index=2, prints=-1, KLONDIKE_KERNEL="checked")
    assert not stages(program, tmp_path, index=-1, prints=-1, KLONDIKE_KERNEL="checked")


@pytest.mark.slow
def test_source_that_cannot_be_translated_says_why(program, tmp_path):
    (tmp_path / "small.py").write_text(SOURCE.replace("numbers.items", "numbers.misspelt"))
    assert "Unknown attribute 'misspelt'" in start([*program, 0]).communicate()[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: data[:100] + bytes(200) + data[300:]],
    ids=["cut short", "a zeroed block"],
)
def test_a_damaged_cache_is_replaced(program, tmp_path, damage):
    stages(program, tmp_path)
    (file,) = tmp_path.rglob("*.code")
    file.write_bytes(damage(file.read_bytes()))
    assert stages(program, tmp_path) == ["Compiling"]
    assert not stages(program, tmp_path)


@pytest.mark.slow
def test_an_unwritable_cache_is_done_without(program, tmp_path):
    assert stages(program, tmp_path / "program.py" / "inside-a-file")
    assert not list(tmp_path.rglob("*.code"))


def test_a_cache_that_cannot_be_written_is_still_read(program, tmp_path):
    stages(program, tmp_path)
    refusal = (
        "import os\ndef refuse(*_, **__): raise PermissionError\nos.utime = os.mkdir = refuse\n"
    )
    program[1].write_text(refusal + PROGRAM)  # permissions would not stop a superuser
    assert not stages(program, tmp_path)


def test_only_our_own_old_folders_are_pruned(program, tmp_path):
    files = {"a" * 16: "api.code", "b" * 16: "api.code", "c" * 16: "letter.txt", "d": "a.code"}
    for folder, name in files.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).touch()
        if folder != "b" * 16:
            os.utime(tmp_path / folder, (0, 0))
    stages(program, tmp_path)
    assert [(tmp_path / folder).exists() for folder in files] == [False, True, True, True]


@pytest.mark.slow
def test_two_first_runs_at_once(program, tmp_path):
    settings = {"KLONDIKE_CACHE_DIR": str(tmp_path), "KLONDIKE_KERNEL": ""}
    processes = [start([*program, 0], **settings) for _ in range(2)]
    assert [process.communicate()[0] for process in processes] == ["8\n"] * 2
    assert not stages(program, tmp_path)


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_changed_kernel_shows_its_progress_and_ctrl_c_ends_it(tmp_path):
    package = shutil.copytree(ROOT / "klondike_solver", tmp_path / "klondike_solver")
    with (package / "kernel" / "ordinary.py").open("a") as file:
        file.write("# changed\n")
    command = [sys.executable, "-P", *KLONDIKE[1:], "solve", "--seed", 2]
    process = start(command, PYTHONPATH=str(tmp_path), KLONDIKE_CACHE_DIR=str(tmp_path))
    assert "Translating" in process.stderr.readline()
    assert "%" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == ("", "\nInterrupted.\n")
    assert process.returncode == 130


@pytest.mark.slow
def test_the_kernel_calls_nothing_and_shows_only_its_entry():
    module = llvm.parse_bitcode(machine_code.bitcode_of(machine_code.API_SOURCE))
    symbols = [*module.functions, *module.global_variables]
    outside = {each.name for each in symbols if each.linkage == llvm.Linkage.external}
    assert {name for name in outside if not name.startswith("llvm.")} == {"klondike_answer"}


@pytest.mark.slow
def test_after_compile_no_command_compiles_or_loads_numba_or_numpy(tmp_path):
    ready = json.loads(output_of([*KLONDIKE, "compile", "--json"])[0])
    assert (Path(ready["directory"]) / "api.code").exists()
    commands = "solve", "hint", "hint --fair", "explain", "review --moves draw", "grade", "coach"
    program = f"""
import sys
from klondike_solver.cli.main import run
statuses = {{run([*each.split(), "--seed", "15"]) for each in {commands}}}
print(statuses, run(["stats", "--seeds", "1..9"]), sys.modules.keys() & {{"numba", "numpy"}})
"""
    settings = os.environ | {"KLONDIKE_DATA_DIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program], input="", capture_output=True, text=True, env=settings
    )
    assert done.stdout.endswith("{0} 0 set()\n")
    assert "Compiling" not in done.stderr


@pytest.mark.slow
def test_compile_fails_if_nothing_can_be_kept():
    process = start([*KLONDIKE, "compile"], KLONDIKE_CACHE_DIR=f"{__file__}/inside-a-file")
    assert "cannot be kept" in process.communicate()[1]
    assert process.returncode == 2


@pytest.mark.slow
def test_bitcode_from_a_newer_llvm_is_translated_again(program, tmp_path):
    older = "from llvmlite import binding\nbinding.llvm_version_info = (1, 0, 0)\n"
    program[1].write_text(older + PROGRAM)
    assert stages(program, tmp_path) == ["Translating", "Compiling"]
    program[1].write_text(PROGRAM)
    assert stages(program, tmp_path / "other") == ["Compiling"]
