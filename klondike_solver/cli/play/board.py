"""The widget that draws the cards and reports clicks on them."""

from collections.abc import Collection

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.message import Message
from textual.widget import Widget

from klondike_solver.cli.play.placement import STOCK, Pile, Placement, Spot
from klondike_solver.cli.printing.output import as_ascii
from klondike_solver.game.cards import SUIT_SYMBOLS, Card
from klondike_solver.game.moves import REDEAL
from klondike_solver.game.position import Position

_FELT = Style(color="#cfe8d5", bgcolor="#14532d")
_PLACE = Style(color="#a7d3b4", bgcolor="#1f6f40")
_BACKS = Style(color="#7f9cf5", bgcolor="#27408b"), Style(color="#7f9cf5", bgcolor="#1f3472")
_FACES = "#ffffff", "#e2e2dc"
_SELECTED, _HINTED = "#ffe066", "#8ce3f0"


class Board(Widget):
    """The board. Selected and hinted cards are marked by a sign as well as by colour."""

    class Clicked(Message):
        """A spot, or bare felt, was clicked once or twice."""

        def __init__(self, spot: Spot | None, is_double: bool) -> None:
            super().__init__()
            self.spot, self.is_double = spot, is_double

    ALLOW_SELECT = False
    DEFAULT_CSS = "Board { height: 1fr; background: #14532d; }"

    def __init__(self) -> None:
        super().__init__()
        self._position: Position | None = None
        self._selected: Collection[Card] = ()
        self.hinted: Collection[Card | Pile] = ()

    def show(
        self, position: Position, selected: Collection[Card], hinted: Collection[Card | Pile]
    ) -> None:
        """Draw a position."""
        self._position, self._selected, self.hinted = position, selected, hinted
        self.refresh()

    def spots(self) -> Placement | None:
        """Where everything is now."""
        return Placement(self._position, self.size) if self._position else None

    def on_click(self, event: events.Click) -> None:
        """Report what was clicked."""
        if placement := self.spots():
            self.post_message(self.Clicked(placement.spot_at(event.x, event.y), event.chain > 1))

    def render(self) -> Text:
        """Paint the spots from the back to the front."""
        width, height = self.size
        cells = [[(" ", _FELT)] * width for _ in range(height)]

        def paint(x: int, y: int, text: str, style: Style) -> None:
            if y < height and x < width:
                cells[y][x : x + len(text)] = [(each, style) for each in text[: width - x]]

        if placement := self.spots():
            for x, y, label in placement.labels:
                paint(x, y, label, _FELT)
            for index, spot in enumerate(placement.spots):
                in_front = sum(later.pile == spot.pile for later in placement.spots[index + 1 :])
                rows, style = self._face(spot, in_front % 2)
                for y, row in enumerate(rows, spot.region.y):
                    paint(spot.region.x, y, row, style)
        lines = (Text.assemble(*row) for row in cells)
        return Text("\n", no_wrap=True).join(lines)

    def _face(self, spot: Spot, shade: int) -> tuple[list[str], Style]:
        width, height = spot.region.size
        card, is_hinted = spot.card, spot.card in self.hinted or spot.pile in self.hinted
        if card is None:
            rows = [" " * width] * height
            rows[height // 2] = f"{self._prompt(spot.pile)}{'*' * is_hinted}".center(width, " ")
            rows[0] = rows[-1] = "·" * width if height > 2 else rows[0]
            return rows, Style(color="black", bgcolor=_HINTED) if is_hinted else _PLACE
        if not card.is_known:
            if is_hinted and spot.pile == STOCK:
                return ["*" * width] * height, Style(color="#27408b", bgcolor=_HINTED)
            return ["░" * width] * height, _BACKS[shade]

        is_selected = card in self._selected
        sign = "<" if is_selected else "*" if is_hinted else " "
        rows = [f"{card.symbol:<{width - 1}}{sign}", *[" " * width] * (height - 1)]
        if height > 2:
            rows[-1] = card.symbol.rjust(width)
        paper = _SELECTED if is_selected else _HINTED if is_hinted else _FACES[shade]
        return rows, Style(color="#c81e1e" if card.is_red else "#111111", bgcolor=paper, bold=True)

    def _prompt(self, pile: Pile) -> str:
        if pile == STOCK and self._position:
            return "end" if self._position.why_illegal(REDEAL) else "again"
        return "K" if isinstance(pile, int) else SUIT_SYMBOLS.get(pile, "")


class AsciiOnly(LineFilter):
    """Spells everything on the screen in ASCII, cell for cell."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        """Replace each other character."""
        return [each._replace(text=as_ascii(each.text, "replace")) for each in segments]
