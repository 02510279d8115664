"""Files that hold a deal and then its solution: ours, Klondike-Solver's and MinimalKlondike's."""

import contextlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.formats import digits, numbered, text
from klondike_solver.deals.moves import printed
from klondike_solver.deals.parsing.rule_lines import HEADING, is_rule_line
from klondike_solver.deals.shuffles import catalogue
from klondike_solver.game.errors import PositionError, SeedError
from klondike_solver.game.position import Position

DEAL_LINE = re.compile(r"deal ?: ?(?:seed [0-9]|[0-9]{20})|position: stock:", re.IGNORECASE)
MOVES_LABEL = re.compile(r"moves ?: ?", re.IGNORECASE)

_VERDICT = re.compile(r"(?:Solved|Minimal solution) in [0-9]+ moves|(?:Impossible|Unknown)\. Max")
_SEPARATOR = " / "


class Solution(NamedTuple):
    """A file's lines: those that give the deal, those from its moves on, and those of no use."""

    board: Sequence[SourceLine]
    moves: Sequence[SourceLine]
    skipped: Sequence[SourceLine] = ()


def deal_line(position: Position, seed: int | None, shuffle: str | None) -> str:
    """One line that gives a position's cards. The heading of its board gives the rest."""
    with contextlib.suppress(SeedError):
        # The game may have moved on from its seed, and a saved one can be edited.
        if seed is not None and position == catalogue.deal(
            seed, position.rules, shuffle=shuffle or ""
        ):
            return numbered.spell(seed, shuffle)
    try:
        return f"Deal: {digits.write(position).strip()}"
    except PositionError:
        return f"Position: {_SEPARATOR.join(text.pile_lines(position))}"


def unfolded(deal: SourceLine) -> list[SourceLine]:
    """A `deal_line` as the lines of a position."""
    piles = deal.text.removeprefix("Position: ").split(_SEPARATOR)
    return [deal._replace(text=pile) for pile in piles]


def another_solvers(lines: Sequence[SourceLine]) -> Solution | None:
    """The parts of Klondike-Solver's or MinimalKlondike's output, if the lines are that."""
    deal = None
    for index, line in enumerate(lines):
        if _VERDICT.match(line.text):
            return Solution(lines[:index], lines[index + 1 :])
        if deal and MOVES_LABEL.match(line.text):
            # MinimalKlondike draws the deal that it has just spelled, and ends with a summary.
            board = [each for each in lines[:index] if each is deal or is_rule_line(each)]
            moves = [each for each in lines[index:] if not each.text.startswith("(Deal Result")]
            return Solution(board, moves, sorted({*lines} - {*board, *moves}))
        if HEADING.fullmatch(line.text):
            return None
        deal = deal or (line if DEAL_LINE.match(line.text) else None)
    return None


def ours(lines: Sequence[SourceLine]) -> Solution | None:
    """The parts of what ``solve`` printed. The drawn board goes with the moves, as their check."""
    start = next((at for at, line in enumerate(lines) if HEADING.fullmatch(line.text)), None)
    deal = next((line for line in lines if DEAL_LINE.match(line.text)), None)
    if start is None and deal and any(printed.MOVE.fullmatch(line.text) for line in lines):
        raise deal.error("this solution lacks its first line, which gives the rules")
    if start is None or not (deal or any(map(printed.is_board_row, lines[start + 1 : start + 3]))):
        return None
    if deal is None:
        raise lines[start].error(
            "this is a drawing of a board, which cannot be read back; "
            "give its seed, or write it with show --format text"
        )
    return Solution([*lines[: start + 1], *unfolded(deal)], lines[start:])
