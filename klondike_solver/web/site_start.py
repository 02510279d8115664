"""What makes Python start quickly in a browser. `static/pyodide.js` calls it.

An exported site has this file as its ``sitecustomize``, so it runs before Pyodide's own imports.
"""

import gc
import os
import sys
import zipimport

_ARCHIVE = "/python.zip"
_UNPACKED = "klondike_solver/", "kernel.wasm", "checker.wasm"  # libraries can stay in the archive

_files: dict[str, bytes] = {}  # a snapshot has no disk, but it keeps these


class _ZipImporter(zipimport.zipimporter):
    """A plain importer compiles each module twice, the first time just to learn its file's name."""

    def get_filename(self, fullname: str) -> str:
        path = os.path.join(self.archive, self.prefix, fullname.rpartition(".")[2])
        return f"{path}/__init__.py" if self.is_package(fullname) else f"{path}.py"


def unpack() -> None:
    """Write our package into the current folder, as it reads some files of its own."""
    if not _files:
        import zipfile

        with zipfile.ZipFile(_ARCHIVE) as archive:
            names = [name for name in archive.namelist() if name.startswith(_UNPACKED)]
            _files.update({name: archive.read(name) for name in names})
    for folder in {os.path.dirname(name) for name in _files} - {""}:
        os.makedirs(folder, exist_ok=True)
    for name, content in _files.items():
        with open(name, "wb", buffering=0) as file:
            file.write(content)


def finish_imports() -> None:
    """Collect garbage again, but not among the modules, which are there for good."""
    gc.freeze()
    gc.enable()


if __name__ == "sitecustomize":
    gc.disable()
    sys.path_hooks.insert(0, _ZipImporter)
    sys.path_importer_cache.clear()
