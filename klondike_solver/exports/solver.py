"""The solver by itself, as an ES module or as an object file with a header."""

import gzip
import json
import string
from pathlib import Path

from ..compiler import hosts, targets
from ..engine.fitted import fitted_bytes
from ..engine.limits import DEFAULT_MEMORY
from ..game.cards import RANKS, SUITS
from ..game.rules import STOCK_SIZE
from ..kernel.embedding import calls, faults, records
from ..kernel.embedding.passing import LEAST_SIZE
from ..kernel.lines.full_moves import MOST_MOVES
from ..kernel.memory import FIXED_SIZE
from ..kernel.protocol import UNKNOWN_CARD
from ..language import ENTRIES, size_of
from ..system.process import MEBIBYTE
from ..version import __version__
from .folders import MARK, Content, write_folder
from .layout import PILES, layout_section

_HERE = Path(__file__).parent
_CALLS = [each.__name__ for each in ENTRIES if each.__module__ == calls.__name__]
_EXAMPLE = "example.html", "example.js"

# It tells Node that the .js file is a module, and lets npm install the folder.
_PACKAGE = {
    "name": "klondike",
    "version": __version__,
    "description": f"{MARK.decode()}.",
    "private": True,
    "type": "module",
    "main": "klondike.js",
    "types": "klondike.d.ts",
    "sideEffects": False,
}


def export_js(folder: Path, has_example: bool = False) -> list[Path]:
    """Write the solver as an ES module, and perhaps a page with a game that uses it."""
    networks = fitted_bytes("little")
    contents: dict[str, Content] = {
        name: (_HERE / name).read_bytes() for name in ("klondike.js", "klondike.d.ts")
    }
    contents["klondike.wasm"] = lambda: _web_assembly() + layout_section(networks)
    contents["klondike.networks"] = lambda: gzip.compress(networks, mtime=0)
    contents["package.json"] = json.dumps(_PACKAGE, indent=2).encode() + b"\n"
    example = {name: (_HERE / name).read_bytes() for name in _EXAMPLE if has_example}
    # A game maker may well have changed the example, so only the very same file is written over.
    optional = {name: content.__eq__ for name, content in example.items()}
    return write_folder(folder, contents | example, if_new=["package.json"], optional=optional)


def _web_assembly() -> bytes:
    return targets.web_assembly(_CALLS, hosts.IN_MODULE)


def export_c(folder: Path, triple: str | None) -> list[Path]:
    """Write the solver as an object file and a header.

    It is for the target triple, if one is given, or else for this machine.
    """
    machine = targets.machine_for(triple)
    name = "klondike.obj" if "msvc" in machine.triple else "klondike.o"
    header = string.Template((_HERE / "klondike.h").read_text("utf-8")).substitute(
        version=__version__,
        object=f"{name}, for {machine.triple}",
        usual_size=FIXED_SIZE + DEFAULT_MEMORY * MEBIBYTE,
        least_size=LEAST_SIZE,
        done=records.DONE,
        unseen=UNKNOWN_CARD,
        pile_size=STOCK_SIZE,
        most_moves=MOST_MOVES,
        draw=records.DRAW,
        redeal=records.REDEAL,
        scale_words=size_of(records.ApiScale) // 8,
        usual_seeds=calls.USUAL_SEEDS,
        ranks=RANKS,
        suits=SUITS,
        piles=",\n        ".join(map(json.dumps, PILES)),
        faults=",\n        ".join(map(json.dumps, faults.FAULTS)),
    )
    networks = fitted_bytes(targets.byte_order_of(machine))
    contents: dict[str, Content] = {"klondike.h": header.encode()}
    contents[name] = lambda: targets.object_file(machine, _CALLS, networks)
    return write_folder(folder, contents, optional={name: _is_our_object})


def _is_our_object(content: bytes) -> bool:
    """Whether an object file is from an export. Only those name the kernel's inner functions."""
    return b"klondike_solver6kernel" in content
