"""The files that a browser loads, whether `klondike web` serves them or a static host does."""

import base64
import hashlib
import json
import string
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from ..deals.shuffles import SHUFFLES
from ..engine.hardness import Difficulty
from ..game.cards import DECK, UNKNOWN
from ..game.rules import RULES, STOCK_SIZE
from ..pictures import svg
from ..pictures.art import Mark, MarkKind, Picture, Piece
from ..system.files import Json

_PACKAGE = Path(__file__).parents[1]
_STYLES = "pictures/page/shared.css", "web/static/app.css"
_SHARED_SCRIPTS = "pictures/page/board.js", "pictures/page/graph.js"
_WORKER_SCRIPTS = "web/static/worker.js", "web/static/pyodide.js", "web/static/kernel.js"
_NOT_MODULES = "guard.js", "service_worker.js"  # one goes into the page, and one beside it
_ICONS = "web/static/icon.svg", "web/static/icon.png"
_VERSION = "the hash of this page"  # as it stands in index.html
_MOST_PASSES_OFFERED = 9


class Download(NamedTuple):
    """A large file that the page of a static site fetches for its solver."""

    url: str
    size: int


class Site(NamedTuple):
    """Where a static site has its `app_files`, and what its solver needs, by each file's name."""

    folder: str
    downloads: Mapping[str, Download]


def static_text(name: str) -> str:
    """The text of a file in ``static/``."""
    return (_PACKAGE / "web" / "static" / name).read_text("utf-8")


def app_files() -> dict[str, bytes]:
    """The scripts, styles and icons, by their paths in the package, so that their imports hold.

    They are read as text, so that no checkout or upload changes their line ends and their hashes.
    """
    texts = *_STYLES, *_page_scripts(), *_WORKER_SCRIPTS
    files = {path: (_PACKAGE / path).read_text("utf-8").encode() for path in texts}
    return files | {path: (_PACKAGE / path).read_bytes() for path in _ICONS}


def _page_scripts() -> list[str]:
    names = sorted(path.name for path in _PACKAGE.glob("web/static/*.js"))
    paths = [f"web/static/{name}" for name in names if name not in _NOT_MODULES]
    return [*_SHARED_SCRIPTS, *(path for path in paths if path not in _WORKER_SCRIPTS)]


def index_page(site: Site | None = None) -> bytes:
    """The page. On a static `site` it runs Python by itself, and otherwise it asks its server."""
    folder = site.folder if site else ""
    hashes = {folder + path: _hash_of(content) for path, content in app_files().items()}

    def link(kind: str, path: str) -> str:
        return f'<link rel="{kind}" href="{folder}{path}" integrity="{hashes[folder + path]}">'

    links = [link("stylesheet", path) for path in _STYLES]
    links += [link("modulepreload", path) for path in _page_scripts()]
    about_site: Json | None = None
    hosts = {"'self'"}
    if site:
        links.append('<link rel="manifest" href="klondike.webmanifest">')
        downloads = {name: each._asdict() for name, each in site.downloads.items()}
        about_site = {"hashes": hashes, "downloads": downloads}
        hosts |= {urljoin(it.url, "/") for it in site.downloads.values() if urlsplit(it.url).netloc}

    guard = static_text("guard.js")
    page = string.Template(static_text("index.html")).substitute(
        {name: _options(rule.words) for name, rule in RULES.items() if rule.is_choice_of_words},
        draws=_options([1, 3, 2, *range(4, STOCK_SIZE + 1)]),
        passes=_options([*RULES["passes"].words, *range(1, _MOST_PASSES_OFFERED + 1)]),
        shuffles=_options(SHUFFLES),
        difficulties=_options(Difficulty),
        board=svg.drawing({}, _every_piece(), svg.height_for([]), "The board"),
        folder=folder,
        site=json.dumps(about_site),
        hosts=" ".join(sorted(hosts)),
        guard=guard,
        guard_hash=_hash_of(guard.encode()),
        links="\n".join(links),
        main_hash=hashes[f"{folder}web/static/main.js"],
    )
    return page.replace(_VERSION, _hash_of(page.encode())).encode()


def _hash_of(content: bytes) -> str:
    """The hash by which a browser checks that a file has arrived whole."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _options(values: Iterable[object]) -> str:
    return "".join(f"<option>{value}</option>" for value in values)


def _every_piece() -> list[Piece]:
    """All the artwork that a screen may show, as the page's board is made only once."""
    pieces: list[Piece] = []
    for is_mini in False, True:
        pieces += (Mark(kind, is_mini) for kind in MarkKind)
        for card in *DECK, UNKNOWN:
            pieces += Picture(card, True, is_mini), Picture(card, False, is_mini)
    return pieces
