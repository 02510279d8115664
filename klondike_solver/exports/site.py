"""The web app as static files. Its Python runs under Pyodide, and its kernel as WebAssembly.

All but three files go into folders that are named by their content. So no cache can mix the files
of two exports, and a browser may keep them for good.
"""

import hashlib
import importlib.metadata
import io
import json
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..compiler import targets
from ..game.errors import KlondikeError
from ..system.files import naming_file
from ..web.files import Download, Site, app_files, index_page, static_text
from .folders import MARK, refuse_to_replace_others, write_folder

PYODIDE_VERSION = "314.0.8"  # .ci/package.json has the same, for the tests
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_FILES = {  # and their sizes, by which the page shows its progress
    "pyodide.mjs": 17_758,
    "pyodide.asm.mjs": 1_250_259,
    "pyodide.asm.wasm": 9_597_892,
    "python_stdlib.zip": 2_545_550,
    "pyodide-lock.json": 119_077,
}

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = "charset-normalizer", "dacite", "json5", "lazy-loader", "platformdirs"
_NOT_NEEDED = "cli", "exports", "studies"
_BESIDE_PAGE = "service_worker.js", "klondike.webmanifest"
_DIGEST_LENGTH = 12


def export_site(folder: Path, pyodide: Path | None) -> list[Path]:
    """Write the site into a folder, and return its files.

    With a `pyodide` folder, copy that in too.
    """
    runtime = _pyodide_in(pyodide) if pyodide else {}
    ours = dict.fromkeys(_BESIDE_PAGE, _has_mark)
    refuse_to_replace_others(folder, ["index.html", *ours], ours)  # before the long compile

    archive = python_archive()
    app = app_files() | {"python.zip": archive}
    app_folder = f"app-{_digest(app)}/"
    runtime_folder = f"pyodide-{_digest(runtime)}/"
    downloads = {name: Download(PYODIDE_CDN + name, size) for name, size in PYODIDE_FILES.items()}
    downloads |= {name: Download(runtime_folder + name, len(it)) for name, it in runtime.items()}
    downloads["python.zip"] = Download(f"{app_folder}python.zip", len(archive))

    contents = {
        "index.html": index_page(Site(app_folder, downloads)),
        "service_worker.js": static_text("service_worker.js").encode(),
        "klondike.webmanifest": _manifest(app_folder),
    }
    contents |= {app_folder + name: content for name, content in app.items()}
    contents |= {runtime_folder + name: content for name, content in runtime.items()}
    written = write_folder(folder, contents, optional=ours)
    _remove_earlier_folders(folder, but={folder / app_folder, folder / runtime_folder})
    return written


def _pyodide_in(folder: Path) -> dict[str, bytes]:
    with naming_file(folder, KlondikeError):
        if missing := [name for name in PYODIDE_FILES if not (folder / name).is_file()]:
            raise KlondikeError(
                f"it has no {missing[0]}; run npm install pyodide@{PYODIDE_VERSION}, "
                "and give node_modules/pyodide"
            )
        return {name: (folder / name).read_bytes() for name in PYODIDE_FILES}


def _has_mark(content: bytes) -> bool:
    return MARK in content


def _digest(files: Mapping[str, bytes]) -> str:
    """A short hash of some files' names and contents."""
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    return hashlib.sha256(json.dumps(hashes, sort_keys=True).encode()).hexdigest()[:_DIGEST_LENGTH]


def _remove_earlier_folders(site: Path, but: set[Path]) -> None:
    """Remove earlier exports' folders. A name that still fits shows that nothing else is in one."""
    pattern = "[0-9a-f]" * _DIGEST_LENGTH
    with naming_file(site, KlondikeError):
        for folder in {*site.glob(f"app-{pattern}"), *site.glob(f"pyodide-{pattern}")} - but:
            paths = filter(Path.is_file, folder.rglob("*"))
            files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
            if folder.name.endswith(_digest(files)):
                shutil.rmtree(folder)


def _manifest(app_folder: str) -> bytes:
    """What a phone needs in order to put the site on its home screen."""
    icon = {"src": f"{app_folder}web/static/icon.png", "sizes": "512x512", "type": "image/png"}
    manifest = {
        "comment": MARK.decode(),
        "name": "Klondike",
        "start_url": ".",
        "display": "standalone",
        "background_color": "#1b6b40",
        "theme_color": "#1b6b40",
        "icons": [icon | {"purpose": "any maskable"}],
    }
    return f"{json.dumps(manifest, indent=1)}\n".encode()


def python_archive() -> bytes:
    """The package, its libraries and its WebAssembly, in one zip file."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        kernel = "kernel.wasm", targets.web_assembly(["answer"])
        checker = "checker.wasm", targets.checker_web_assembly()
        for name, content in [kernel, checker, *sorted(_sources())]:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return stream.getvalue()


def _sources() -> Iterator[tuple[str, bytes]]:
    """Each file that Pyodide needs, by name: ours, and our libraries' with their licences."""
    yield "sitecustomize.py", (_PACKAGE / "web" / "site_start.py").read_bytes()
    for path in _PACKAGE.rglob("*"):
        name = path.relative_to(_PACKAGE.parent)
        if path.suffix in (".py", ".pyi", ".gz", ".json") and name.parts[1] not in _NOT_NEEDED:
            yield name.as_posix(), path.read_bytes()
    for library in _LIBRARIES:
        for file in importlib.metadata.files(library) or ():
            if (file.suffix == ".py" and "test" not in str(file)) or "LICENSE" in file.name:
                yield file.as_posix(), file.read_binary()
