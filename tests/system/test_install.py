"""Installing the package leaves a user's own Numba working."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.installs]

OLDEST_NUMBA = "numba==0.62.0" if sys.version_info < (3, 14) else "numba==0.63.0"
OLD_NUMPY = ["numpy==1.26.4"] if sys.version_info < (3, 13) else []
BOTH = """
import numba, numpy, klondike_solver as ks

double = numba.njit(lambda number: 2 * number)
decks = numpy.arange(52).reshape(1, 52)
print(double(2), ks.solve(ks.deal(2)).length, len(ks.decide_all(decks)), double(2.5))
"""


def test_beside_the_oldest_numba_both_work(tmp_path):
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    settings = os.environ | {"KLONDIKE_CACHE_DIR": str(tmp_path / "cache"), "KLONDIKE_KERNEL": ""}
    settings.pop("PYTHONPATH", None)

    def python(*arguments):
        command = [scripts / "python", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=settings, text=True)

    # The copy has any bitcode of this checkout, which a newer Numba may have made.
    shutil.copytree(ROOT, tmp_path / "clone", ignore=shutil.ignore_patterns(".*", "tests"))
    subprocess.check_call([sys.executable, "-m", "venv", tmp_path / "env"])
    python("-m", "pip", "install", "-q", OLDEST_NUMBA, *OLD_NUMPY)
    before = python("-m", "pip", "freeze").split()
    python("-m", "pip", "install", "-q", "./clone")

    assert {*before} <= {*python("-m", "pip", "freeze").splitlines()}
    assert "No broken requirements" in python("-m", "pip", "check")
    assert python("-c", BOTH) == "4 111 1 5.0\n"
    python("-m", "klondike_solver", "export", "c", "out", "--target", "x86_64-w64-mingw32")
    assert (tmp_path / "out" / "klondike.o").read_bytes().startswith(b"\x64\x86")
