"""The reference data, and real processes."""

import csv
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import klondike_solver as ks

ROOT = Path(__file__).parents[1]
PYODIDE = ROOT / ".ci" / "node_modules" / "pyodide"
KLONDIKE = [sys.executable, "-m", "klondike_solver"]


def reference(name):
    with (ROOT / "data" / name).open(newline="") as file:
        return list(csv.DictReader(file))


def program(*names):
    """The path of one of these. Without any, the test is skipped."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"there is no {names[0]} on the path")


def environment(**changes):
    return os.environ | {"PYTHONPATH": str(ROOT), "LC_ALL": "C.UTF-8"} | changes


def start(command, **changes):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    if os.name == "posix":  # a shell's background job ignores Ctrl-C, and so would its children
        pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(list(map(str, command)), env=environment(**changes), **pipes)


def output_of(command, **changes):
    """The standard output and standard error of a command that must succeed."""
    process = start(command, **changes)
    out, err = process.communicate(timeout=300)
    assert process.returncode == 0, err
    return out, err


def cards_named(sentences):
    """The cards whose names a reader would find in these sentences."""
    text = " ".join(sentences)
    return [card for card in ks.DECK if card.symbol in text]
