"""The solver by itself, as an ES module or as an object file with a header."""

import json
import string
from pathlib import Path
from typing import Any

from ..engine import targets
from ..engine.limits import DEFAULT_MEMORY, Verdict
from ..game.cards import DECK, RANKS, SUIT_SYMBOLS, SUITS
from ..game.rules import COLUMNS, STOCK_SIZE
from ..kernel import embedding
from ..kernel.door import LEAST_SIZE
from ..kernel.jobs import FIXED_SIZE
from ..kernel.language import size_of
from ..kernel.lines.spelling import MOST_MOVES
from ..system.process import MEBIBYTE
from ..version import __version__
from .folders import write_folder

_HERE = Path(__file__).parent
_ENTRIES = "shuffle", "deal", "decide", "solve"
_PILES = [*(f"column {index // 2 + 1}" for index in range(2 * COLUMNS)), "stock", "waste"]


def export_js(folder: Path) -> list[Path]:
    """Node takes a .js file for a module only if a package.json says so."""
    package = {"name": "klondike", "version": __version__, "private": True, "type": "module"}
    contents: Any = {name: (_HERE / name).read_bytes() for name in ("klondike.js", "klondike.d.ts")}
    contents["klondike.wasm"] = lambda: targets.web_assembly(_ENTRIES, True) + _layout_section()
    contents["package.json"] = json.dumps(package | {"main": "klondike.js"}, indent=2).encode()
    return write_folder(folder, contents, if_new=["package.json"])


def _layout_section() -> bytes:
    """What klondike.js needs to know, as a custom section of WebAssembly."""
    spellings = {
        name: number
        for number, card in enumerate(DECK)
        for rank in dict.fromkeys([str(card)[0], card.symbol[:-1]])
        for suit in (card.suit, SUIT_SYMBOLS[card.suit])
        for name in (rank + suit, suit + rank)
    }
    layout = {
        "game": _offsets(embedding.Game),
        "answer": _offsets(embedding.Answer),
        "pileSize": size_of(embedding.Pile),
        "fixedSize": FIXED_SIZE,
        "cards": spellings,
        "names": [*map(str, DECK)],
        "piles": _PILES,
        "faults": embedding.FAULTS,
        "verdicts": [None, *Verdict],
    }
    content = b"\x06layout" + json.dumps(layout, ensure_ascii=False).encode()
    return bytes([0, len(content) & 127 | 128, len(content) >> 7]) + content  # its size in LEB128


def _offsets(record: Any) -> dict[str, int]:
    return {name: getattr(record, name).offset for name in record.__annotations__}


def export_c(folder: Path, triple: str | None) -> list[Path]:
    """For this machine, unless another target is named."""
    machine = targets.machine_for(triple)
    name = "klondike.obj" if "msvc" in machine.triple else "klondike.o"
    header = string.Template((_HERE / "klondike.h").read_text("utf-8")).substitute(
        version=__version__,
        object=f"{name}, for {machine.triple}",
        usual_size=FIXED_SIZE + DEFAULT_MEMORY * MEBIBYTE,
        least_size=LEAST_SIZE,
        pile_size=STOCK_SIZE,
        most_moves=MOST_MOVES,
        draw=embedding.DRAW,
        redeal=embedding.REDEAL,
        ranks=RANKS,
        suits=SUITS,
        piles=",\n        ".join(map(json.dumps, _PILES)),
        faults=",\n        ".join(map(json.dumps, embedding.FAULTS)),
    )
    contents: Any = {"klondike.h": header.encode()}
    contents[name] = lambda: targets.object_file(machine, _ENTRIES)
    return write_folder(folder, contents, optional={name: _is_our_object})


def _is_our_object(content: bytes) -> bool:
    """Ours name the kernel's inner functions, which a user's own object never does."""
    return b"klondike_solver6kernel" in content
