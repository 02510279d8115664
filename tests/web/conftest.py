import pytest

from klondike_solver.exports.site import export_site
from tests.support import PYODIDE


@pytest.fixture(scope="session")
def exported_site(tmp_path_factory):
    """A site's folder, inside the one that its host serves."""
    if not PYODIDE.exists():
        pytest.skip("there is no Pyodide; run npm --prefix .ci install")
    export_site(folder := tmp_path_factory.mktemp("host") / "games", PYODIDE)
    return folder
