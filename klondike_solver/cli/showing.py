"""An answer in a terminal: as words and boards, as JSON, or as a web page too."""

import re
import sys
import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import click

from ..app.answers import Answer
from ..app.words import Advice, Block, Board, Prose, Say, Track
from ..engine.limits import Limit
from ..game.cards import SUIT_SYMBOLS, SUITS, Card
from ..game.errors import KlondikeError
from ..game.moves import length_of, runs_of
from ..game.plays import moved_card
from ..game.position import Position
from ..game.wording import heading_of, narrated, notation
from ..system.files import name_of, naming_file, replacing
from . import output

_WIDTH = 80
_COLOURS: dict[Any, str] = {"winnable": "green", "unwinnable": "red", "unknown": "yellow"}
_ADVICE: dict[Advice, str] = {
    Limit.NODES: "; raise --max-nodes.",
    Limit.TIME: "; raise --time-limit.",
    Limit.MEMORY: "; raise --memory.",
    "any limit": "; raise --max-nodes, --time-limit or --memory.",
    "more time": ": --time-limit buys a longer search.",
    "explain": click.style(" (klondike explain says more)", dim=True),
    "solve": " klondike solve shows how.",
    "check": " klondike check tries for longer.",
    "allow undo": "If your game can undo, move nothing, and run klondike coach --resume --undo",
    "hindsight": " Without --fair, review does.",
    "fix": " If that one was the slip, type help.",
    "try again": " Try again, or type help.",
    "wait": " Ctrl-C stops the search.",
}

# The last are Backspace, and the left and up arrows as terminals and Windows send them.
_BACK_KEYS = {"b", "B", "\x7f", "\b", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\xe0H"}

_CELL = 6
_CARDS_PER_LINE = 12


def show(answer: Answer, as_json: bool, html: Path | None = None, by_steps: bool = False) -> int:
    if html and answer.page:
        from ..pictures.page.writing import written

        page = written(answer.page(), lambda say: click.unstyle(line_of(say)))
        with naming_file(html, KlondikeError), replacing(html.resolve()) as file:
            file.write(page.encode())
        output.note(f"The page is in {name_of(html)}")
    if as_json:
        output.say_json(answer.fields)
    for block in () if as_json else answer.words:
        if by_steps and isinstance(block, Track):
            _step_through(block)
        elif lines := _lines_of(block):
            output.say("\n".join(lines))
    if answer.fields.get("limit") is Limit.CANCELLED:
        return output.INTERRUPTED
    return output.LEFT_UNKNOWN if answer.is_open else 0


def line_of(say: Say) -> str:
    """Some sentences, with their styles, and with advice that suits a command line."""
    advice = _ADVICE.get(say.advice, "")
    text = say.text.removesuffix(".") if advice.startswith((";", ":")) else say.text
    lead = say.lead and click.style(output.harmless(say.lead), _COLOURS.get(say.verdict), bold=True)
    aside = f"  [{notation(say.moves)}]" if say.moves else say.aside
    aside = f" {aside}" if text and say.aside else aside
    return lead + coloured(text) + advice + (aside and click.style(aside, dim=True))


def _lines_of(block: Block) -> list[str]:
    if isinstance(block, Say):
        return [line_of(block)]
    if isinstance(block, Board):
        return [drawn(*block), ""]
    if isinstance(block, Track):
        return [line_of(say) for say, _, _ in _numbered(block)]
    if isinstance(block, Prose):
        texts = (click.unstyle(line_of(each)) for each in block.paragraphs)
        return [coloured(textwrap.fill(text, _WIDTH, subsequent_indent="  ")) for text in texts]
    width = max((len(row.lead) for row in block.rows), default=0) + 2
    rows = (row._replace(text=" " * (width - len(row.lead)) + row.text) for row in block.rows)
    lines = [f"  {line_of(row)}" for row in rows]
    return ["", line_of(Say(block.title)), *lines] if lines else []


def _numbered(track: Track) -> Iterator[tuple[Say, Card, Position]]:
    """Each card's move or run of draws, its last card, and its end. A redeal has no number."""
    position, done = track.start, 0
    for run in runs_of(track.moves):
        words, card = narrated(position, run), moved_card(position.play(*run[:-1]), run[-1])
        first, done, position = done + 1, done + length_of(run), position.play(*run)
        number = f"{first}-{done}" if done > first else str(done)
        yield Say(text=f"{number:>5}. {words}", moves=run), card, position


def _step_through(track: Track) -> None:
    """The board after each move. On a terminal, each step waits for a key."""
    steps = [f"The start.\n\n{drawn(track.start)}\n"]
    steps += [f"{line_of(say)}\n\n{drawn(to, moved=card)}\n" for say, card, to in _numbered(track)]
    is_terminal, at = sys.stdin.isatty() and sys.stdout.isatty(), 0
    while steps[1:]:
        if is_terminal:
            onwards = "for the next move" if steps[at + 1 :] else "to finish"
            keys = f"Press a key {onwards}, b to go back, or q to stop.\n"
            output.note(click.style(keys, dim=True))
        key = click.getchar() if is_terminal else ""
        at = max(at - 1, 0) if key in _BACK_KEYS else at + 1
        if key in ("q", "Q") or at == len(steps):
            return
        output.say(steps[at])


def coloured(text: str) -> str:
    return re.sub(r"(?:10|[2-9AJQK])[♦♥]", lambda card: click.style(card[0], fg="red"), text)


class _Marks(NamedTuple):
    """The cards that get a star, whether the others are dimmed, and those that never are."""

    cards: Collection[Card]
    dims_others: bool
    named: Collection[Card]


def _cell(card: Card, form: str, width: int, marks: _Marks) -> str:
    """A card in a form like ``"({})"``."""
    text, colour = form.format(card.symbol), "red" if card.is_known and card.is_red else None
    if card in marks.cards:
        return click.style(f"*{text}".rjust(width), fg=colour, bold=True)
    if card not in marks.named and (marks.dims_others or "(" in form):
        return click.style(text.rjust(width), fg=colour, dim=True)
    return coloured(text.rjust(width))


def _pile(name: str, cards: Sequence[Card], remark: str, marks: _Marks) -> list[str]:
    if not cards:
        return [f"{name:<12} empty"]
    starts = range(0, len(cards), _CARDS_PER_LINE)
    cells = [_cell(card, "{}", 3 + marks.dims_others, marks) for card in cards]
    rows = [" ".join(cells[at : at + _CARDS_PER_LINE]) for at in starts]
    rows[0] += click.style(f"  ({remark})", dim=True) if cards[1:] else ""
    return [f"{'' if index else name:<12}{row}" for index, row in enumerate(rows)]


def drawn(
    position: Position,
    knot: Collection[Card] = (),
    named: Collection[Card] = (),
    moved: Card | None = None,
) -> str:
    """The rules, the piles and the columns. Face-down cards are in brackets.

    A knot's cards have stars, as does the card that has just moved. `named` cards stay bright.
    """
    marks = _Marks(knot or ([moved] if moved else []), bool(knot), named)
    extra = bool(knot)  # room for many stars
    tops = [
        _cell(Card(height, suit), "{}", 3 + extra, marks)
        if height
        else f"-{SUIT_SYMBOLS[suit]}".rjust(3 + extra)
        for height, suit in zip(position.foundations, SUITS, strict=True)
    ]
    lines = [click.style(heading_of(position), bold=True), ""]
    lines += _pile("Stock", position.stock, "next card first", marks)
    lines += _pile("Waste", position.waste, "top card last", marks)
    lines += ["Foundations " + " ".join(tops), ""]

    width = _CELL + extra
    columns = [
        [_cell(card, "({})", width, marks) for card in down]
        + [_cell(card, "{} ", width, marks) for card in up]
        for down, up in position.columns
    ]
    numbers = "".join(f"{number} ".rjust(width) for number in range(1, len(columns) + 1))
    lines.append(click.style(numbers.rstrip(), bold=True))
    lines += ["".join(row).rstrip() for row in zip_longest(*columns, fillvalue=" " * width)]
    return "\n".join(lines)
