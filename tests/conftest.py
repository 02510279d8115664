import gc
import io
import json
import os
import zlib
from typing import NamedTuple

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from benchmarks.tapping import chromium
from klondike_solver.cli.main import run
from klondike_solver.compiler import targets
from klondike_solver.engine import fair, hardness
from klondike_solver.kernel import amounts
from klondike_solver.kernel.board.variant import use_variant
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


@pytest.fixture(scope="session", autouse=True)
def exports_compiled_once(tmp_path_factory):
    """Each export takes ten seconds to compile, so the tests in every process share the first."""
    base = tmp_path_factory.getbasetemp()
    folder = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def shared(make):
        def made(*arguments):
            key = repr([getattr(each, "triple", each) for each in arguments])
            file = folder / f"export-{zlib.crc32(key.encode())}"
            with FileLock(f"{file}.lock"):
                if not file.exists():
                    file.write_bytes(make(*arguments))
                return file.read_bytes()

        return made

    with pytest.MonkeyPatch.context() as patch:
        for name in "web_assembly", "object_file":
            patch.setattr(targets, name, shared(getattr(targets, name)))
        yield


@pytest.fixture(autouse=True)
def standard_variant():
    """A test that runs the kernel as plain Python starts with the standard game."""
    use_variant(0, 0)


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
    monkeypatch.setattr(amounts, "usual_budget", lambda *_: amounts.LEAST_BUDGET)
    monkeypatch.setattr(fair, "NODES_FOR_SAMPLING", amounts.LEAST_BUDGET)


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
