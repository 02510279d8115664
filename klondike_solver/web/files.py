"""The files that a browser loads, whether `klondike web` serves them or a static host does."""

import html
import string
from collections.abc import Iterable
from pathlib import Path

from ..deals.shuffles import SHUFFLES
from ..engine.hardness import Difficulty
from ..game.cards import DECK, UNKNOWN
from ..game.rules import RULES, STOCK_SIZE
from ..pictures import svg
from ..pictures.art import Mark, MarkKind, Picture, Piece

_PACKAGE = Path(__file__).parents[1]
_STATIC = _PACKAGE / "web" / "static"
_PAGE = _PACKAGE / "pictures" / "page"
_MOST_PASSES_OFFERED = 9


def app_files(pyodide: str = "") -> dict[str, bytes]:
    """The content of each file, by its path. The paths are those in the package, so imports hold.

    With the address of a `pyodide`, the page runs Python by itself. Without, it asks its server.
    """
    paths = [*_STATIC.glob("*.js"), *_STATIC.glob("*.css"), *_STATIC.glob("*.svg")]
    paths += (_PAGE / name for name in ("board.js", "graph.js", "shared.css"))
    files = {path.relative_to(_PACKAGE).as_posix(): path.read_bytes() for path in sorted(paths)}
    page = string.Template((_STATIC / "index.html").read_text("utf-8")).substitute(
        {name: _options(rule.words) for name, rule in RULES.items() if rule.is_choice_of_words},
        draws=_options([1, 3, 2, *range(4, STOCK_SIZE + 1)]),
        passes=_options([*RULES["passes"].words, *range(1, _MOST_PASSES_OFFERED + 1)]),
        shuffles=_options(SHUFFLES),
        difficulties=_options(Difficulty),
        pyodide=html.escape(pyodide),
        board=svg.drawing({}, _every_piece(), svg.height_for([]), "The board"),
    )
    return {"index.html": page.encode()} | files


def _options(values: Iterable[object]) -> str:
    return "".join(f"<option>{value}</option>" for value in values)


def _every_piece() -> list[Piece]:
    """All the artwork that a screen may show, as the page's board is made only once."""
    pieces: list[Piece] = []
    for is_mini in False, True:
        pieces += Mark(MarkKind.RING, is_mini), Mark(MarkKind.SHADE, is_mini)
        for card in *DECK, UNKNOWN:
            pieces += Picture(card, True, is_mini), Picture(card, False, is_mini)
    return pieces
