"""The boards of sigoden's Klondike. Its stock lists the next card last."""

from collections.abc import Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.parsing import keyed
from klondike_solver.deals.parsing.draft import Draft
from klondike_solver.deals.parsing.piles import barred_column, cards_in
from klondike_solver.game.rules import COLUMNS

_OWN_PARTS = {
    **{f"tableau{number}": f"column {number}" for number in range(1, COLUMNS + 1)},
    **{f"foundation{number}": f"foundation {number}" for number in range(1, 5)},
}
_PARTS = {"stock": "stock", "waste": "waste", **_OWN_PARTS}


def evidence(lines: Sequence[SourceLine]) -> SourceLine | None:
    """A line that only this format has."""
    return keyed.line_with_key(lines, _OWN_PARTS)


def read(lines: Sequence[SourceLine], draft: Draft) -> None:
    """Read the lines. Empty piles may be left out, and so may a draw of 1."""
    keyed.read_keyed(lines, draft, _PARTS, _read_value, "'Tableau3: 9♥T♣|Q♦'")
    draft.usual_rules["draw"] = 1


def _read_value(draft: Draft, part: str, value: str) -> None:
    if part == "stock":
        draft.stock = cards_in(value)[::-1]
    elif part == "waste":
        draft.waste = cards_in(value.replace("|", " "))
    elif part.startswith("foundation"):
        draft.add_foundations(cards_in(value))
    else:
        draft.columns[int(part[-1]) - 1] = barred_column(value)
