"""The widget that draws the cards and reports clicks on them."""

import itertools
from collections.abc import Collection

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from ...game.cards import SUIT_SYMBOLS, Card
from ...game.game import STOCK
from ...game.moves import REDEAL
from ...game.position import Position
from ..output import as_ascii
from .placement import CardPlace, Pile, Placement

_FELT = Style(color="#cfe8d5", bgcolor="#14532d")
_PLACE = Style(color="#a7d3b4", bgcolor="#1f6f40")
_BACK = Style(color="#9db4fa", bgcolor="#27408b")
_INKS = {"C": "#0d4a36", "D": "#d95700", "H": "#c8102e", "S": "#000000"}  # dark or warm, as ever
_EDGE = Style(color="#8a8f8c", bold=False)
_EDGES = "╭╮╰╯─│"
_OTHER_ROWS = 3  # the status, a message and the commands
_SELECTED = "#ffe066"
_HINTED = "#8ce3f0"

_PICTURES = {  # for large cards
    "C": "...###... ..#####.. ...###... ###.#.### ######### ###.#.### ....#.... ...###...",
    "D": "....#.... ...###... ..#####.. .#######. .#######. ..#####.. ...###... ....#....",
    "H": ".##...##. ####.#### ######### ######### .#######. ..#####.. ...###... ....#....",
    "S": "....#.... ..#####.. .#######. ######### ######### .##.#.##. ....#.... ...###...",
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


class BoardWidget(Widget):
    """The board. Selected and hinted cards are marked by a sign as well as by colour."""

    class Clicked(Message):
        """A place, or bare felt, was clicked once or twice."""

        def __init__(self, place: CardPlace | None, is_double: bool) -> None:
            super().__init__()
            self.place = place
            self.is_double = is_double

    ALLOW_SELECT = False
    DEFAULT_CSS = "BoardWidget { height: 1fr; background: #14532d; }"

    def __init__(self) -> None:
        super().__init__()
        self._position: Position | None = None
        self._selected: Collection[Card] = ()
        self.hinted: Collection[Card | Pile] = ()

    def show(self, now: Position, held: Collection[Card], hinted: Collection[Card | Pile]) -> None:
        self._position = now
        self._selected = held
        self.hinted = hinted
        self.refresh()

    def places(self) -> Placement | None:
        """Where everything is now. A long message does not change the cards' size."""
        size = Size(self.size.width, self.screen.size.height - _OTHER_ROWS)
        return Placement(self._position, size) if self._position else None

    def on_click(self, event: events.Click) -> None:
        if placement := self.places():
            self.post_message(self.Clicked(placement.place_at(event.x, event.y), event.chain > 1))

    def render(self) -> Text:
        """Paint the places from the back to the front."""
        width, height = self.size
        cells = [[(" ", _FELT)] * width for _ in range(height)]

        def paint(x: int, y: int, text: str, style: Style) -> None:
            if y < height and x < width:
                looks = [(each, style + _EDGE if each in _EDGES else style) for each in text]
                cells[y][x : x + len(text)] = looks[: width - x]

        if placement := self.places():
            for x, y, label in placement.labels:
                paint(x, y, label, _FELT)
            fronts = {place.pile: place for place in placement.places}
            for place in placement.places:
                rows, style = self._face(place, is_covered=place is not fronts[place.pile])
                for y, row in enumerate(rows, place.region.y):
                    paint(place.region.x, y, row, style)
        text = Text(no_wrap=True)
        for line in cells:
            for style, run in itertools.groupby(line, key=lambda cell: cell[1]):
                text.append("".join(each for each, _ in run), style)
            text.append("\n")
        return text

    def _face(self, place: CardPlace, is_covered: bool) -> tuple[list[str], Style]:
        width, height = place.region.size
        card = place.card
        is_hinted = place.card in self.hinted or place.pile in self.hinted
        if card is None:
            rows = _framed(width, height, [self._prompt(place.pile)], top="*" if is_hinted else "")
            return rows, Style(color="black", bgcolor=_HINTED) if is_hinted else _PLACE
        if not card.is_known:
            if is_hinted and place.pile == STOCK:
                return _framed(width, height, [], "*"), Style(color="#27408b", bgcolor=_HINTED)
            return _framed(
                width, height, [], "░", top="░" * (width - 2) if is_covered else ""
            ), _BACK

        is_selected = card in self._selected
        if is_selected:
            sign = "<"
            paper = _SELECTED
        elif is_hinted:
            sign = "*"
            paper = _HINTED
        else:
            sign = ""
            paper = "#ffffff"
        style = Style(color=_INKS[card.suit], bgcolor=paper, bold=True)
        return _card_face(card, width, height, sign, is_covered), style

    def _prompt(self, pile: Pile) -> str:
        if pile == STOCK and self._position:
            return "end" if self._position.why_illegal(REDEAL) else "again"
        return "K" if isinstance(pile, int) else SUIT_SYMBOLS.get(pile, "")


class AsciiOnly(LineFilter):
    """Spells everything on the screen in ASCII, cell for cell."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=as_ascii(each.text, "replace")) for each in segments]


def _large_suit(suit: str) -> list[str]:
    """A suit's picture as rows of the screen, each of which holds two of the picture's lines."""
    lines = _PICTURES[suit].split()
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return ["".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]


def _framed(
    width: int, height: int, middle: list[str], fill: str = " ", top: str = "", bottom: str = ""
) -> list[str]:
    """An edge round some centred rows. `top` and `bottom` are written into it."""
    inside = width - 2
    spare = height - 2 - len(middle)
    rows = [""] * (spare // 2) + middle + [""] * (spare - spare // 2)
    sides = [f"│{row.center(inside, fill)}│" for row in rows]
    return [f"╭{top:─<{inside}}╮", *sides, f"╰{bottom:─>{inside}}╯"]


def _card_face(card: Card, width: int, height: int, sign: str, is_covered: bool) -> list[str]:
    """A face-up card. A `sign` in its top edge marks it."""
    symbol = SUIT_SYMBOLS[card.suit]
    large = _large_suit(card.suit)
    has_room = width - 2 >= len(large[0]) and height - 2 >= len(large)
    middle = large if has_room else [symbol]
    if is_covered or height < 3:
        middle = []
    name = card.symbol if width < 9 else f"{card.symbol[:-1]} {symbol} "
    top = f"{name:─<{width - 3}}{sign or symbol}"
    return _framed(width, height, middle, top=top, bottom=card.symbol)
