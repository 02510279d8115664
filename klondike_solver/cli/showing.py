"""An answer in a terminal: as words and boards, as JSON, or as a web page too."""

import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from ..answers.blocks import Advice, Block, Board, More, Paragraph, Playback, Prose
from ..answers.questions import Answer, Page
from ..engine.limits import Limit, Verdict
from ..game.cards import Card
from ..game.errors import KlondikeError
from ..game.moves import length_of, runs_of
from ..game.plays import moved_card
from ..game.position import Position
from ..game.wording import narrated, notation
from ..system.files import name_of, naming_file, replacing
from . import output
from .drawing import coloured, drawn

_WIDTH = 80
_COLOURS: dict[Verdict | None, str] = {
    Verdict.WINNABLE: "green",
    Verdict.UNWINNABLE: "red",
    Verdict.UNKNOWN: "yellow",
}

# How the command ends a sentence that says a search needs more.
_FOR_MORE: dict[More | None, str] = {
    More.NODES: "; raise --max-nodes.",
    More.TIME: "; raise --time-limit.",
    More.MEMORY: "; raise --memory.",
    More.OF_ANY_LIMIT: "; raise --max-nodes, --time-limit or --memory.",
    More.THAN_USUAL_TIME: ": --time-limit buys a longer search.",
}
_ADVICE: dict[Advice | None, str] = {
    Advice.EXPLAIN: click.style(" (klondike explain says more)", dim=True),
    Advice.SOLVE: " klondike solve shows how.",
    Advice.CHECK: " klondike explain tries for longer.",
    Advice.IN_FULL: " --full tells the rest.",
    Advice.ALLOW_UNDO: (
        "If your game can undo, move nothing, and run klondike coach --resume --undo"
    ),
    Advice.STOP_AUTO_HOME: (
        "If you can switch the automatic moves off, do so, and run "
        "klondike coach --resume --no-auto-home"
    ),
    Advice.HINDSIGHT: " Without --fair, review does.",
    Advice.FIX_CARD: " If that one was the slip, type help.",
    Advice.TAKE_BACK: " If you can undo it, type take back.",
    Advice.TRY_AGAIN: " Try again, or type help.",
    Advice.INTERRUPT: " Ctrl-C stops the search.",
}

# The last are Backspace, and the left and up arrows as terminals and Windows send them.
_BACK_KEYS = {"b", "B", "\x7f", "\b", "\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\xe0H"}


def show(answer: Answer, as_json: bool, html: Path | None = None, by_steps: bool = False) -> int:
    """Print an answer, as JSON or in words, and return the command's exit status.

    With `html` it is written to that file as a page too. `by_steps` shows each move's board.
    """
    if html and answer.page:
        _write_page(answer.page(), html)
    if as_json:
        output.say_json(answer.fields)
    else:
        for block in answer.words:
            if by_steps and isinstance(block, Playback):
                _step_through(block)
            elif lines := _lines_of(block):
                output.say("\n".join(lines))
    if answer.fields.get("limit") is Limit.CANCELLED:
        return output.INTERRUPTED
    return output.LEFT_UNKNOWN if answer.has_unknowns else 0


def _write_page(page: Page, path: Path) -> None:
    from ..pictures.page.writing import written

    text = written(page, lambda paragraph: click.unstyle(line_of(paragraph)))
    with naming_file(path, KlondikeError), replacing(path.resolve()) as file:
        file.write(text.encode())
    output.note(f"The page is in {name_of(path)}")


def line_of(paragraph: Paragraph) -> str:
    """A paragraph as one styled line, with any advice in the command's own words."""
    line = ""
    if paragraph.lead:
        colour = _COLOURS.get(paragraph.verdict)
        line += click.style(output.harmless(paragraph.lead), colour, bold=True)
    line += coloured(paragraph.text)
    line += _FOR_MORE.get(paragraph.needs, "") + _ADVICE.get(paragraph.advice, "")
    if paragraph.moves:
        line += click.style(f"  [{notation(paragraph.moves)}]", dim=True)
    elif paragraph.aside:
        gap = " " if paragraph.text else ""
        line += click.style(gap + paragraph.aside, dim=True)
    return line


def _lines_of(block: Block) -> list[str]:
    """The lines that show one block of an answer."""
    if isinstance(block, Paragraph):
        return [line_of(block)]
    if isinstance(block, Board):
        return [drawn(*block), ""]
    if isinstance(block, Playback):
        return [line_of(paragraph) for paragraph, _, _ in _numbered(block)]
    if isinstance(block, Prose):
        texts = (click.unstyle(line_of(each)) for each in block.paragraphs)
        return [coloured(textwrap.fill(text, _WIDTH, subsequent_indent="  ")) for text in texts]
    width = max((len(row.lead) for row in block.rows), default=0) + 2
    rows = (row._replace(text=" " * (width - len(row.lead)) + row.text) for row in block.rows)
    lines = [f"  {line_of(row)}" for row in rows]
    return ["", line_of(Paragraph(block.title)), *lines] if lines else []


def _numbered(playback: Playback) -> Iterator[tuple[Paragraph, Card, Position]]:
    """For each card's move or run of draws: its numbered words, its last card, and the board."""
    position = playback.start
    done = playback.moves_before
    for run in runs_of(playback.moves):
        words = narrated(position, run)
        card = moved_card(position.play(*run[:-1]), run[-1])
        first = done + 1
        done = done + length_of(run)
        position = position.play(*run)
        number = f"{first}-{done}" if done > first else str(done)
        yield Paragraph(text=f"{number:>5}. {words}", moves=run), card, position


def _step_through(playback: Playback) -> None:
    """Show the board after each move. On a terminal, each step waits for a key."""
    steps = [f"The start.\n\n{drawn(playback.start)}\n"]
    steps += [
        f"{line_of(paragraph)}\n\n{drawn(to, moved=card)}\n"
        for paragraph, card, to in _numbered(playback)
    ]
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    at = 0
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
