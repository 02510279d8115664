"""PySol's boards, and the forms of them that Freecell Solver, Klondike-Solver and KSolve use."""

import re

from ...game.cards import RANKS, SUITS, Card
from ...game.errors import PositionError, quoted
from ...game.position import Column, Position
from ...game.rules import COLUMNS
from ..parsing.draft import Draft, check_first_pass, line_with_key, why_not_understood
from ..parsing.lines import Lines, SourceLine
from ..parsing.piles import cards_in, spelled, words_in
from ..parsing.titles import is_title, key_and_value, refuse_if_rule, skip_title

_BACKWARDS = ("nalot", "nolat")  # KSolve's talons, under which a column starts with its top card
_TALONS = ("talon", *_BACKWARDS)
_KEYS = (*_TALONS, "foundations")
_EXAMPLE = "'Talon: 5D KC ...' or '<9S> <2D> AC'"


def evidence(lines: Lines) -> SourceLine | None:
    columns = (line for line in lines if re.match(r":? ?< ?(\S{2,4}) ?>", line.text))
    return line_with_key(lines, _TALONS) or next(columns, None)


def read(lines: Lines, draft: Draft) -> None:
    """Read the talon, the foundations, and a line for each column in order."""
    read_column = _backward_column if line_with_key(lines, _BACKWARDS) else _column
    columns = 0
    for line in lines:
        key, value = key_and_value(line) if ":" in line.text else ("", line.text)
        if key not in _KEYS:
            if not draft.places and line.text != ":" and is_title(line, _KEYS):
                skip_title(line, draft.notices)
                continue
            refuse_if_rule(line)
        with line.named_in_errors():
            if key in _TALONS:
                draft.claim("talon", line)
                draft.places |= dict.fromkeys(("stock", "waste"), line.place)
                draft.waste, draft.stock = _talon(value)
            elif key == "foundations":
                draft.claim(key, line)
                draft.add_foundations(_foundations(value))
            elif key:
                raise PositionError(why_not_understood(line, _KEYS, _EXAMPLE))
            elif columns == COLUMNS:
                raise PositionError(f"there are more than {COLUMNS} columns")
            else:
                draft.claim(f"column {columns + 1}", line)
                draft.columns[columns] = read_column(value)
                columns += 1
    if columns < COLUMNS:
        raise lines[-1].error(f"{columns} columns where {COLUMNS} are needed; an empty one is ':'")
    draft.turn_down_if_fresh()


def _talon(value: str) -> tuple[list[Card], list[Card]]:
    waste, _, stock = value.removesuffix("<==").rpartition("==>")
    return cards_in(waste)[::-1], cards_in(stock)


def _foundations(value: str) -> list[Card]:
    words = [word.replace("-", "") for word in words_in(re.sub(r" ?- ?", "-", value))]
    return [Card.from_text(word) for word in words if not re.fullmatch(r"\D+0", word)]


def _column(value: str) -> Column:
    face_down, _, face_up = value.rpartition(">")
    if face_down and not re.fullmatch(r"(?:[ ,;]*<[^<>]+>)+", face_down + ">"):
        raise PositionError(f"in {quoted(value)}, the face-down cards, like <7H>, must come first")
    return Column(tuple(cards_in(re.sub("[<>]", " ", face_down))), tuple(cards_in(face_up)))


def _backward_column(value: str) -> Column:
    face_up, bracket, face_down = value.partition("<")
    if bracket and not re.fullmatch(r"(?:<[^<>]+>[ ,;]*)+", bracket + face_down):
        raise PositionError(f"in {quoted(value)}, the face-down cards, like <7H>, must come last")
    down = cards_in(re.sub("[<>]", " ", face_down))
    up = cards_in(face_up)
    return Column(tuple(down[::-1]), tuple(up[::-1]))


def write(position: Position) -> str:
    """Write the short form if it will do, and the mid-game form if not."""
    check_first_pass(position, "pysol")
    columns = [
        " ".join([*(f"<{card}>" for card in down), *map(str, up)]) for down, up in position.columns
    ]
    if not position.waste and not any(position.foundations) and all(columns):
        lines = [f"Talon: {spelled(position.stock)}", *columns]
    else:
        heights = dict(zip(SUITS, position.foundations, strict=True))
        tops = " ".join(f"{suit}-{('0' + RANKS)[heights[suit]]}" for suit in "HCDS")
        talon = f"Talon: {spelled(position.waste[::-1])} ==> {spelled(position.stock)} <=="
        lines = [f"Foundations: {tops}", " ".join(talon.split()), *(f": {c}" for c in columns)]
    return "".join(line.rstrip() + "\n" for line in lines)
