import pytest

from klondike_solver.exports.solver import export_c, export_js
from tests.support import program


@pytest.fixture(scope="session")
def js(tmp_path_factory):
    program("node")
    export_js(folder := tmp_path_factory.mktemp("js") / "solver", has_example=True)
    return folder


@pytest.fixture(scope="session")
def c(tmp_path_factory):
    program("cc")
    export_c(folder := tmp_path_factory.mktemp("c") / "solver", None)
    return folder
