"""The web app as static files. Its Python runs under Pyodide, and its kernel as WebAssembly."""

import importlib.metadata
import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from ..compiler import targets
from ..game.errors import KlondikeError
from ..system.files import naming_file
from ..web.files import app_files
from .folders import Content, write_folder

PYODIDE_VERSION = "314.0.8"  # .ci/package.json has the same, for the tests
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

_PACKAGE = Path(__file__).parents[1]
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_LIBRARIES = "charset-normalizer", "dacite", "json5", "lazy-loader", "platformdirs"
_NOT_NEEDED = "cli", "exports", "studies"


def export_site(folder: Path, pyodide: Path | None) -> list[Path]:
    """Write the site into a folder, and return its files.

    With a `pyodide` folder, copy that in too.
    """
    contents: dict[str, Content] = {**app_files("pyodide/" if pyodide else PYODIDE_CDN)}
    contents["python.zip"] = python_archive
    runtime: dict[str, bytes] = {}
    if pyodide:
        with naming_file(pyodide, KlondikeError):
            if missing := [name for name in PYODIDE_FILES if not (pyodide / name).is_file()]:
                raise KlondikeError(
                    f"it has no {missing[0]}; run npm install pyodide@{PYODIDE_VERSION}, "
                    "and give node_modules/pyodide"
                )
            runtime = {f"pyodide/{name}": (pyodide / name).read_bytes() for name in PYODIDE_FILES}
    optional = (
        {}
        if _has_own_pyodide(folder)
        else {name: content.__eq__ for name, content in runtime.items()}
    )
    return write_folder(folder, contents | runtime, optional=optional)


def _has_own_pyodide(folder: Path) -> bool:
    """Whether an earlier export there had Pyodide copied in."""
    page = folder / "index.html"
    with naming_file(page, KlondikeError):
        return page.is_file() and b'data-pyodide="pyodide/"' in page.read_bytes()


def python_archive() -> bytes:
    """The package and its WebAssembly in one zip file, so that no cache mixes their versions."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        kernel = "kernel.wasm", targets.web_assembly(["answer"])
        checker = "checker.wasm", targets.checker_web_assembly()
        for name, content in [kernel, checker, *sorted(_sources())]:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return stream.getvalue()


def _sources() -> Iterator[tuple[str, bytes]]:
    """Each file that Pyodide needs, by name: ours, and our libraries' with their licences."""
    for path in _PACKAGE.rglob("*"):
        name = path.relative_to(_PACKAGE.parent)
        if path.suffix in (".py", ".pyi", ".gz", ".json") and name.parts[1] not in _NOT_NEEDED:
            yield name.as_posix(), path.read_bytes()
    for library in _LIBRARIES:
        for file in importlib.metadata.files(library) or ():
            if (file.suffix == ".py" and "test" not in str(file)) or "LICENSE" in file.name:
                yield file.as_posix(), file.read_binary()
