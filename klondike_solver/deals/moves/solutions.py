"""Files that hold a deal and then its solution: ours, and other solvers'."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...game.cards import CARD_PATTERN, UNKNOWN, Card
from ...game.errors import PositionError, Remedy
from ...game.moves import MOVE_PATTERN
from ...game.position import Position, foundation_tops
from ..formats import digits, text
from ..parsing.lines import Lines, Notices, SourceLine
from ..parsing.rule_lines import HEADING, could_be_rule, is_rule_line

# A move in words, its notation, and whatever a user has added.
MOVE = re.compile(
    r"(?:[0-9]+(?:-[0-9]+)?\.|Hint:) [A-Z][^\[\]]*\[(?P<moves>[^\[\]]*)\] ?(?P<note>.*)"
)
_OTHER_MOVES = re.compile(r"[^\[\]:]{3,} [^\[\]]*(?: \[[^\[\]]*\])+")  # words, and then moves
_SENTENCE = re.compile(r"[A-Za-z][a-z]\S*(?: \S+){3,}[.)]")

_CARDS = rf"(?: ?\*?\(?(?:{CARD_PATTERN.pattern}|-[♣♦♥♠CDHS])\)?)++"
_BOARD_ROW = re.compile(
    rf"(?:Stock|Waste|Foundations)?(?: empty|{_CARDS}(?: \([a-z ]+\))?)|1 2 3 4 5 6 7"
)
# A solution's sentences are known by a label, or by the figures at their end. In version 1 they are
# below the deal, and "Stop there" is no comment.
_MARKED = re.compile(
    r"(Unwinnable|Why|Confirmed|Not confirmed): |Stop there"
    r"|.*(nodes?, [^()]+s\)|; pass [0-9 of]+\.)$"
)

DEAL_LINE = re.compile(r"deal ?: ?(?:seed [0-9]|[0-9]{20})|position: stock:", re.IGNORECASE)
MOVES_LABEL = re.compile(r"moves ?: ?", re.IGNORECASE)

_VERDICT = re.compile(
    r"(?:Solved|Minimal solution) in [0-9]+ moves|(?:Impossible|Unknown)\. Max"
    r"|Unsolvable\.|Too big\."
)
_TIMING = re.compile(r"Took [0-9.e-]+ sec")
_LONELYBOT_VERDICT = re.compile(r"Solvable in [0-9]+ moves")
_LONELYBOT_OTHER_LINE = re.compile(r"(?:(?:DP|DS|PS|SP|R) \w+[♣♦♥♠],? ?)+|(?:@*[A-L]{2} ?|@ ?)+")
_SEPARATOR = " / "


def is_board_row(line: SourceLine) -> bool:
    return bool(_BOARD_ROW.fullmatch(line.text))


def without_words(lines: Lines, notices: Notices) -> list[SourceLine]:
    """The lines, less the words that ``solve`` or ``hint`` has printed.

    A hint's words have no marks, so they get a notice, in case one of the lines is the user's.
    """
    heading = next((line for line in lines if HEADING.fullmatch(line.text)), None)
    deal = next((line for line in lines if DEAL_LINE.match(line.text)), None)

    def is_words(line: SourceLine) -> bool:
        if not heading or line <= heading or MOVE.match(line.text) or is_board_row(line):
            return False
        has_no_move = not MOVE_PATTERN.search(line.text) and not is_rule_line(line)
        if deal:
            return has_no_move and bool(_MARKED.match(line.text))
        is_sentence = has_no_move and bool(_SENTENCE.fullmatch(line.text))
        return is_sentence or line.text == "Other moves" or bool(_OTHER_MOVES.fullmatch(line.text))

    words = [*filter(is_words, lines)]
    notices.skip(() if deal else words, "a hint's words, and its other moves")
    return sorted({*lines} - {*words})


def is_drawing_of(position: Position, rows: Lines) -> bool:
    """Whether a drawn board shows this position, as far as both have their cards known."""
    names = CARD_PATTERN.findall(" ".join(re.sub("[a-z]", "", row.text) for row in rows))
    tops = foundation_tops(position)
    across = zip_longest(*(down + up for down, up in position.columns))
    cards = [*position.stock, *position.waste, *tops, *(c for row in across for c in row if c)]
    return are_alike([*map(Card.from_text, names)], cards)


def are_alike(one: Sequence[Card], other: Sequence[Card]) -> bool:
    """Whether two piles are the same, as far as both have their cards known."""
    pairs = zip(one, other, strict=False)
    return len(one) == len(other) and all(a == b or UNKNOWN in (a, b) for a, b in pairs)


class Solution(NamedTuple):
    """A file's lines: those that give the deal, those from its moves on, and those of no use."""

    board: Lines
    moves: Lines
    skipped: Lines = ()


def deal_line(position: Position) -> str:
    """One line that gives a position's cards. The heading of its board gives the rest."""
    try:
        return f"Deal: {digits.write(position).strip()}"
    except PositionError:
        return f"Position: {_SEPARATOR.join(text.pile_lines(position))}"


def unfolded(deal: SourceLine) -> list[SourceLine]:
    """A `deal_line` as the lines of a position."""
    piles = deal.text.removeprefix("Position: ").split(_SEPARATOR)
    return [deal._replace(text=pile) for pile in piles]


def another_solvers(lines: Lines) -> Solution | None:
    """The parts of Klondike-Solver's, KSolve's or MinimalKlondike's output, if it is that."""
    deal = None
    for index, line in enumerate(lines):
        if _VERDICT.match(line.text):
            moves = [each for each in lines[index + 1 :] if not _TIMING.match(each.text)]
            return Solution(lines[:index], moves)
        if deal and MOVES_LABEL.match(line.text):
            # MinimalKlondike draws the deal that it has just spelled, and ends with a summary.
            board = [each for each in lines[:index] if each <= deal or not _is_drawn(each)]
            moves = [each for each in lines[index:] if not each.text.startswith("(Deal Result")]
            return Solution(board, moves, sorted({*lines} - {*board, *moves}))
        if HEADING.fullmatch(line.text):
            return None
        deal = deal or (line if DEAL_LINE.match(line.text) else None)
    return None


def _is_drawn(line: SourceLine) -> bool:
    """Whether a line is part of MinimalKlondike's board: cards and piles' letters, and no word."""
    return not re.search("[a-z]{3}|[A-Z]{5}", line.text)


def lonelybots(lines: Lines) -> Solution | None:
    """The parts of lonelybot's output, which has no deal, and spells its moves three ways."""
    if not any("▸" in line.text for line in lines):
        return None
    verdict = next((line for line in lines if _LONELYBOT_VERDICT.match(line.text)), None)
    skipped = [
        line
        for line in lines
        if _LONELYBOT_OTHER_LINE.fullmatch(line.text)
        or (verdict and line <= verdict and not could_be_rule(line))
    ]
    return Solution([], sorted({*lines} - {*skipped}), skipped)


def solution_in(lines: Lines) -> Solution | None:
    """The parts of any solver's output that has a deal."""
    return another_solvers(lines) or _ours(lines)


def _ours(lines: Lines) -> Solution | None:
    """The parts of what ``solve`` printed. The drawn board goes with the moves, as their check."""
    start = next((at for at, line in enumerate(lines) if HEADING.fullmatch(line.text)), None)
    deal = next((line for line in lines if DEAL_LINE.match(line.text)), None)
    if start is None and deal and any(MOVE.fullmatch(line.text) for line in lines):
        raise deal.error("this solution lacks its first line, which gives the rules")
    if start is None or not (deal or any(map(is_board_row, lines[start + 1 : start + 3]))):
        return None
    if deal is None:
        raise lines[start].error(
            "this is a drawing of a board, which cannot be read back", Remedy.GIVE_SEED_OR_TEXT
        )
    return Solution([*lines[: start + 1], *unfolded(deal)], lines[start:])
