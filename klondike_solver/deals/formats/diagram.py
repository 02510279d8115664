"""The diagrams of ShootMe's Klondike-Solver. Every pile is listed from its top card."""

import re
from collections.abc import Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.parsing import keyed
from klondike_solver.deals.parsing.draft import Draft
from klondike_solver.deals.parsing.piles import cards_in
from klondike_solver.game.errors import PositionError
from klondike_solver.game.position import Column
from klondike_solver.game.rules import COLUMNS

_COLUMN_PARTS = {str(number): f"column {number}" for number in range(1, COLUMNS + 1)}
_OWN_PARTS = {
    "0": "waste",
    "8": "stock",
    **{str(8 + number): f"foundation {number}" for number in range(1, 5)},
    "minimummovesneeded": "the closing line",
}


def evidence(lines: Sequence[SourceLine]) -> SourceLine | None:
    """A line that only this format has."""
    marked = (line for line in lines if re.match(r"[1-7] ?:(?!.*face.down).*-[^\s-]", line.text))
    return keyed.line_with_key(lines, _OWN_PARTS) or next(marked, None)


def read(lines: Sequence[SourceLine], draft: Draft) -> None:
    """Read the numbered piles."""
    keyed.read_keyed(lines, draft, _COLUMN_PARTS | _OWN_PARTS, _read_value, "'3: 6C -KC-5H'")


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
