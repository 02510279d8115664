"""The files that a browser loads, whether `klondike web` serves them or a static host does."""

import html
import string
from collections.abc import Iterable
from pathlib import Path

from ..analysis.hardness import Difficulty
from ..deals.shuffles import SHUFFLES
from ..game.cards import DECK
from ..game.rules import RULES, STOCK_SIZE
from ..pictures import svg
from ..pictures.svg import Sprite

_PACKAGE = Path(__file__).parents[1]
_APP, _PAGE = _PACKAGE / "web" / "app", _PACKAGE / "pictures" / "page"
_MOST_PASSES_OFFERED = 9


def app_files(pyodide: str = "") -> dict[str, bytes]:
    """By their paths, which are those in the package, so that their imports hold.

    With the address of a `pyodide`, the page runs Python by itself. Without, it asks its server.
    """
    paths = [*_APP.glob("*.js"), *_APP.glob("*.css"), *_APP.glob("*.svg")]
    paths += (_PAGE / name for name in ("board.js", "graph.js", "shared.css"))
    files = {path.relative_to(_PACKAGE).as_posix(): path.read_bytes() for path in sorted(paths)}
    sprites = _every_sprite()
    page = string.Template((_APP / "index.html").read_text("utf-8")).substitute(
        {name: _options(RULES[name].words) for name in ("scoring", "spaces", "build")},
        draws=_options([1, 3, 2, *range(4, STOCK_SIZE + 1)]),
        passes=_options([*RULES["passes"].words, *range(1, _MOST_PASSES_OFFERED + 1)]),
        shuffles=_options(SHUFFLES),
        difficulties=_options(Difficulty),
        pyodide=html.escape(pyodide),
        board=svg.drawing({}, sprites, svg.height_for(sprites), "The board"),
    )
    return {"index.html": page.encode()} | files


def _options(values: Iterable[object]) -> str:
    return "".join(f"<option>{value}</option>" for value in values)


def _every_sprite() -> list[Sprite]:
    return [
        Sprite(f"{size}{side}-{card}", size + mark, 0, 0, "", 0)
        for size in ("", "mini-")
        for side, mark in (("face", "ring"), ("back", "shade"))
        for card in (*DECK, "unknown")
    ]
