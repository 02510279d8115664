"""The reference data, and real processes."""

import csv
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
KLONDIKE = [sys.executable, "-m", "klondike_solver"]


def reference(name):
    with (ROOT / "data" / name).open(newline="") as file:
        return list(csv.DictReader(file))


def environment(**changes):
    return os.environ | {"PYTHONPATH": str(ROOT), "LC_ALL": "C.UTF-8"} | changes


def start(command, **changes):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(list(map(str, command)), env=environment(**changes), **pipes)


def output_of(command, **changes):
    """The standard output and standard error of a command that must succeed."""
    process = start(command, **changes)
    out, err = process.communicate(timeout=300)
    assert process.returncode == 0, err
    return out, err
