import gc
import io
import json
import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.tapping import chromium
from klondike_solver.analysis import hardness
from klondike_solver.cli.main import run
from klondike_solver.kernel import protocol
from klondike_solver.search import fair_player
from tests.support import program

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

os.environ.pop(
    "PYTHONDONTWRITEBYTECODE", None
)  # or each of our many processes compiles the package


def pytest_collection_finish():
    """Each full collection would go through every library that any test has imported."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def error(self):
        """The message of a refusal, which must be one line with status 2 and no result."""
        assert self.status == 2, self
        assert self.out == "", self
        assert self.err.count("\n") == 1, self
        return self.err


@pytest.fixture
def klondike(capsys, tmp_path, monkeypatch):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return lambda *arguments: Outcome(run(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture
def quick_thinking(monkeypatch):
    """For what must hold however well the fair player plays. It still tries some layouts."""
    least = fair_player.Budgets(*(protocol.LEAST_BUDGET for _ in fair_player.USUAL_BUDGETS))
    monkeypatch.setattr(fair_player, "USUAL_BUDGETS", least)


@pytest.fixture
def rough_scales(monkeypatch):
    """For a test that asks for hardness under unusual rules, and does not mind what it is."""
    monkeypatch.setattr(hardness, "DEALS_FOR_SCALE", 40)


@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium", "chromium-browser")) as launched:
        yield launched


@pytest.fixture
def typing(monkeypatch):
    """Put these lines on the command's standard input."""

    def type_in(*lines):
        text = "".join(f"{line}\n" for line in lines)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"))

    return type_in
