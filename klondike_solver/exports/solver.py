"""The solver by itself, as an ES module or as an object file with a header."""

import json
import string
from pathlib import Path
from typing import Any

from ..compiler import targets
from ..engine.limits import DEFAULT_MEMORY, Verdict
from ..game.cards import DECK, RANKS, SUIT_SYMBOLS, SUITS
from ..game.rules import COLUMNS, STOCK_SIZE
from ..kernel import embedding
from ..kernel.api import LEAST_SIZE
from ..kernel.lines.full_moves import MOST_MOVES
from ..kernel.memory import FIXED_SIZE
from ..language import size_of
from ..system.process import MEBIBYTE
from ..version import __version__
from .folders import Content, write_folder

_HERE = Path(__file__).parent
_ENTRIES = "shuffle", "deal", "decide", "solve"
_PILES = [*(f"column {index // 2 + 1}" for index in range(2 * COLUMNS)), "stock", "waste"]


def export_js(folder: Path) -> list[Path]:
    """Write the solver as an ES module.

    Its package.json tells Node that the .js file is a module.
    """
    package = {"name": "klondike", "version": __version__, "private": True, "type": "module"}
    contents: dict[str, Content] = {
        name: (_HERE / name).read_bytes() for name in ("klondike.js", "klondike.d.ts")
    }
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
        "game": _offsets(embedding.ApiGame),
        "answer": _offsets(embedding.ApiAnswer),
        "pileSize": size_of(embedding.ApiPile),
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
        pile_size=STOCK_SIZE,
        most_moves=MOST_MOVES,
        draw=embedding.DRAW,
        redeal=embedding.REDEAL,
        ranks=RANKS,
        suits=SUITS,
        piles=",\n        ".join(map(json.dumps, _PILES)),
        faults=",\n        ".join(map(json.dumps, embedding.FAULTS)),
    )
    contents: dict[str, Content] = {"klondike.h": header.encode()}
    contents[name] = lambda: targets.object_file(machine, _ENTRIES)
    return write_folder(folder, contents, optional={name: _is_our_object})


def _is_our_object(content: bytes) -> bool:
    """Whether an object file is from an export. Only those name the kernel's inner functions."""
    return b"klondike_solver6kernel" in content
