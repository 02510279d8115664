"""The boards that other solvers print.

Klondike-Solver and KSolve list every pile from its top card. sigoden's stock ends with the next.
"""

import re

from ...game.errors import PositionError
from ...game.position import Column
from ...game.rules import COLUMNS
from ..parsing.draft import Draft, line_with_key, read_keyed
from ..parsing.lines import Lines, SourceLine
from ..parsing.piles import barred_column, cards_in
from ..shuffles import draw_1_rules
from .text import COLUMN_KEYS

_COLUMN_PARTS = {str(number): f"column {number}" for number in range(1, COLUMNS + 1)}
_OWN_PARTS = {
    "0": "waste",
    "8": "stock",
    **{str(8 + number): f"foundation {number}" for number in range(1, 5)},
    "minimummovesneeded": "the closing line",
}
_KSOLVE_COLUMNS = {f"tableau{key}": part for key, part in _COLUMN_PARTS.items()}
_KSOLVE_OWN_PARTS = {
    **{suit: f"foundation of {suit}" for suit in ("clubs", "diamonds", "hearts", "spades")},
    "minimummoves": "the closing line",
}
_KSOLVE_PARTS = {"waste": "waste", "stock": "stock", **_KSOLVE_COLUMNS, **_KSOLVE_OWN_PARTS}

_SIGODEN_OWN_PARTS = {
    **{f"tableau{number}": f"column {number}" for number in range(1, COLUMNS + 1)},
    **{f"foundation{number}": f"foundation {number}" for number in range(1, 5)},
}
_SIGODEN_PARTS = {"stock": "stock", "waste": "waste", **_SIGODEN_OWN_PARTS}


def evidence(lines: Lines) -> SourceLine | None:
    marked = (line for line in lines if re.match(r"[1-7] ?:(?!.*face.down).*-[^\s-]", line.text))
    return line_with_key(lines, _OWN_PARTS) or next(marked, None)


def read(lines: Lines, draft: Draft) -> None:
    read_keyed(lines, draft, _COLUMN_PARTS | _OWN_PARTS, _read_value, "'3: 6C -KC-5H'")


def ksolve_evidence(lines: Lines) -> SourceLine | None:
    """A column of KSolve's. Only its minus signs or its other piles tell it from sigoden's."""
    columns = [line for line in lines if line_with_key([line], _KSOLVE_COLUMNS)]
    is_marked = any(re.search(r":.*-[^\s-]", line.text) for line in columns)
    is_ksolves = is_marked or line_with_key(lines, _KSOLVE_OWN_PARTS)
    return columns[0] if columns and is_ksolves else None


def read_ksolve(lines: Lines, draft: Draft) -> None:
    read_keyed(lines, draft, _KSOLVE_PARTS, _read_value, "'TABLEAU 3: 6C -KC-5H'")


def _read_value(draft: Draft, part: str, value: str) -> None:
    if part == "waste":
        draft.waste = cards_in(value)[::-1]
    elif part == "stock":
        draft.stock = cards_in(value)
    elif part.startswith("foundation"):
        draft.add_foundations(cards_in(value))
    elif part.startswith("column"):
        face_up, *face_down = map(cards_in, value.split("-"))
        if any(len(cards) != 1 for cards in face_down):
            raise PositionError("the face-up cards come first, then each face-down card like -KC")
        down = tuple(card for (card,) in reversed(face_down))
        draft.columns[int(part[-1]) - 1] = Column(down, tuple(reversed(face_up)))
    elif not value.isdigit():
        raise PositionError("expected a line like 'Minimum Moves Needed: 83'")


def sigoden_evidence(lines: Lines) -> SourceLine | None:
    """A pile with one of its labels. Beside columns of our own format, a foundation's is ours."""
    if line_with_key(lines, COLUMN_KEYS):
        return line_with_key(lines, _KSOLVE_COLUMNS)
    return line_with_key(lines, _SIGODEN_OWN_PARTS)


def read_sigoden(lines: Lines, draft: Draft) -> None:
    """Read the lines. Empty piles may be left out, and so may a draw of 1."""
    read_keyed(lines, draft, _SIGODEN_PARTS, _read_sigoden_value, "'Tableau3: 9♥T♣|Q♦'")
    draft.usual_rules = draw_1_rules


def _read_sigoden_value(draft: Draft, part: str, value: str) -> None:
    if part == "stock":
        draft.stock = cards_in(value)[::-1]
    elif part == "waste":
        draft.waste = cards_in(value.replace("|", " "))
    elif part.startswith("foundation"):
        draft.add_foundations(cards_in(value))
    else:
        draft.columns[int(part[-1]) - 1] = barred_column(value)
