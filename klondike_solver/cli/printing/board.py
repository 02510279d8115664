"""Drawing positions and lists of moves."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, zip_longest

import click

from klondike_solver.analysis.wording import in_words
from klondike_solver.cli.printing.output import score_text
from klondike_solver.game.cards import SUIT_SYMBOLS, SUITS, Card
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position

_CELL = 6
_CARDS_PER_LINE = 12


def coloured(text: str) -> str:
    """Text with its red cards in red."""
    return re.sub(r"(?:10|[2-9AJQK])[♦♥]", lambda card: click.style(card[0], fg="red"), text)


def _cell(card: Card, form: str, width: int, knot: Collection[Card] | None) -> str:
    """A card in a form like ``"({})"``. One in a knot has a star, and the others are dimmed."""
    text, colour = form.format(card.symbol), "red" if card.is_known and card.is_red else None
    if knot is None and "(" not in form:
        return coloured(text.rjust(width))
    if knot is not None and card in knot:
        return click.style(f"*{text}".rjust(width), fg=colour, bold=True)
    return click.style(text.rjust(width), fg=colour, dim=True)


def _pile(
    name: str, cards: Sequence[Card], remark: str, knot: Collection[Card] | None
) -> list[str]:
    if not cards:
        return [f"{name:<12} empty"]
    starts = range(0, len(cards), _CARDS_PER_LINE)
    cells = [_cell(card, "{}", 3 + (knot is not None), knot) for card in cards]
    rows = [" ".join(cells[at : at + _CARDS_PER_LINE]) for at in starts]
    rows[0] += click.style(f"  ({remark})", dim=True) if cards[1:] else ""
    return [f"{'' if index else name:<12}{row}" for index, row in enumerate(rows)]


def board(position: Position, knot: Collection[Card] | None = None) -> str:
    """The rules, the piles and the columns. Face-down cards are in brackets."""
    extra = knot is not None  # room for a star
    score = score_text(position.score, position.rules)
    heading = f"{position.rules}; pass {position.pass_number}; score {score}"
    tops = [
        _cell(Card(height, suit), "{}", 3 + extra, knot)
        if height
        else f"-{SUIT_SYMBOLS[suit]}".rjust(3 + extra)
        for height, suit in zip(position.foundations, SUITS, strict=True)
    ]
    lines = [click.style(heading, bold=True), ""]
    lines += _pile("Stock", position.stock, "next card first", knot)
    lines += _pile("Waste", position.waste, "top card last", knot)
    lines += ["Foundations " + " ".join(tops), ""]

    width = _CELL + extra
    columns = [
        [_cell(card, "({})", width, knot) for card in down]
        + [_cell(card, "{} ", width, knot) for card in up]
        for down, up in position.columns
    ]
    numbers = "".join(f"{number} ".rjust(width) for number in range(1, len(columns) + 1))
    lines.append(click.style(numbers.rstrip(), bold=True))
    lines += ["".join(row).rstrip() for row in zip_longest(*columns, fillvalue=" " * width)]
    return "\n".join(lines)


def notation(moves: Sequence[Move]) -> str:
    """Moves as they are typed, with a run of draws as ``draw*3``."""
    runs = ((move, len(list(repeats))) for move, repeats in groupby(moves))
    return " ".join(f"{move}*{count}" if count > 1 else str(move) for move, count in runs)


def in_brackets(moves: Sequence[Move]) -> str:
    """The notation that follows a move's words."""
    return click.style(f"[{notation(moves)}]", dim=True)


def solution_lines(position: Position, moves: Sequence[Move]) -> Iterator[tuple[str, Position]]:
    """A line for each card's move or run of draws, with the position after it."""
    for moves_a_card, group in groupby(moves, lambda move: move.moves_a_card):
        for run in [(move,) for move in group] if moves_a_card else [tuple(group)]:
            words, position = in_words(position, run), position.play(*run)
            if not moves_a_card and position.waste:
                words += f": the {position.waste[-1].symbol} shows"
            yield f"{coloured(words)}  {in_brackets(run)}", position
