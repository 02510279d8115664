"""A board drawn in text, for a terminal."""

import re
from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

import click

from ..game.cards import SUIT_SYMBOLS, SUITS, Card
from ..game.position import Position
from ..game.wording import heading_of

_CARDS_PER_LINE = 12
_PILE_CELL = 3  # the width of a card in the stock, the waste or a foundation
_COLUMN_CELL = 6


def coloured(text: str) -> str:
    """The text with each red card's name in red."""
    return re.sub(r"(?:10|[2-9AJQK])[♦♥]", lambda card: click.style(card[0], fg="red"), text)


class _Emphasis(NamedTuple):
    """Which cards stand out on a board."""

    starred: Collection[Card]
    is_knot: bool  # so the other cards are dimmed, and each cell has room for a star
    named: Collection[Card]  # these are never dimmed

    def width(self, usual: int) -> int:
        return usual + 1 if self.is_knot else usual


def drawn(
    position: Position,
    knot: Collection[Card] = (),
    named: Collection[Card] = (),
    has_score: bool = True,
    moved: Card | None = None,
) -> str:
    """The rules, the piles and the columns. Face-down cards are in brackets.

    A knot's cards have stars, as does the card that has just moved. `named` cards stay bright.
    """
    emphasis = _Emphasis(knot or ([moved] if moved else []), bool(knot), named)
    lines = [click.style(heading_of(position, has_score), bold=True), ""]
    lines += _pile("Stock", position.stock, "next card first", emphasis)
    lines += _pile("Waste", position.waste, "top card last", emphasis)
    lines += [_foundations(position, emphasis), ""]
    lines += _columns(position, emphasis)
    return "\n".join(lines)


def _pile(name: str, cards: Sequence[Card], order: str, emphasis: _Emphasis) -> list[str]:
    """The lines for the stock or the waste, with a remark on its `order`."""
    if not cards:
        return [f"{name:<12} empty"]
    width = emphasis.width(_PILE_CELL)
    cells = [_cell(card, card.symbol, width, emphasis) for card in cards]
    starts = range(0, len(cards), _CARDS_PER_LINE)
    first, *others = (" ".join(cells[at : at + _CARDS_PER_LINE]) for at in starts)
    if len(cards) > 1:
        first += click.style(f"  ({order})", dim=True)
    return [f"{name:<12}{first}", *(f"{'':<12}{row}" for row in others)]


def _foundations(position: Position, emphasis: _Emphasis) -> str:
    width = emphasis.width(_PILE_CELL)
    cells = []
    for height, suit in zip(position.foundations, SUITS, strict=True):
        if height:
            top = Card(height, suit)
            cells.append(_cell(top, top.symbol, width, emphasis))
        else:
            cells.append(f"-{SUIT_SYMBOLS[suit]}".rjust(width))
    return "Foundations " + " ".join(cells)


def _columns(position: Position, emphasis: _Emphasis) -> list[str]:
    width = emphasis.width(_COLUMN_CELL)
    columns = [
        [_cell(card, f"({card.symbol})", width, emphasis, is_face_down=True) for card in down]
        + [_cell(card, f"{card.symbol} ", width, emphasis) for card in up]
        for down, up in position.columns
    ]
    numbers = "".join(f"{number} ".rjust(width) for number in range(1, len(columns) + 1))
    rows = ("".join(row).rstrip() for row in zip_longest(*columns, fillvalue=" " * width))
    return [click.style(numbers.rstrip(), bold=True), *rows]


def _cell(
    card: Card, text: str, width: int, emphasis: _Emphasis, is_face_down: bool = False
) -> str:
    """A card's `text`, padded and styled."""
    colour = "red" if card.is_known and card.is_red else None
    if card in emphasis.starred:
        return click.style(f"*{text}".rjust(width), fg=colour, bold=True)
    if card not in emphasis.named and (emphasis.is_knot or is_face_down):
        return click.style(text.rjust(width), fg=colour, dim=True)
    return coloured(text.rjust(width))
