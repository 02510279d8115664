"""Read a list of moves, in our notation or another solver's, or as ``solve`` printed it."""

import contextlib
from collections.abc import Sequence

from klondike_solver.deals.files.lines import SourceLine, source_lines
from klondike_solver.deals.files.notices import Notices
from klondike_solver.deals.moves import notations
from klondike_solver.deals.moves.notations import Notation
from klondike_solver.deals.moves.scanning import Claim, Word, scan
from klondike_solver.game.errors import MoveError, PositionError, expect, quoted
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position, expect_position


def parse_moves(source: str, position: Position) -> list[Move]:
    """Read moves that start from `position`. An unreadable or illegal one raises `MoveError`.

    The notation is detected. Moves are numbered from 1, counting every draw and redeal. A line
    that is skipped is logged.
    """
    expect(source, str, "the moves must be text, like 'draw 5H:3'", MoveError)
    expect_position(position)
    notices = Notices()
    moves = read_moves(list(source_lines(source)), position, notices)
    notices.log(position.rules)
    return moves


def read_moves(lines: Sequence[SourceLine], position: Position, notices: Notices) -> list[Move]:
    """The same, from lines."""
    try:
        items = list(scan(lines, position.rules, notices))
    except PositionError as error:
        raise MoveError(str(error)) from None
    words = [item.text for item in items if isinstance(item, Word)]
    notation = max(notations.NOTATIONS, key=lambda each: sum(map(each.fits, words)))
    false_claims: list[str] = []
    names_lines = any(line.number > 1 for line in lines)
    try:
        moves = _played(items, notation, position, false_claims, names_lines)
    except MoveError as error:
        cause = false_claims[:2] or _other_count_of_draws(items, notation, position)
        raise MoveError("; ".join([str(error), *cause])) from None
    for claim in false_claims[:2]:
        notices.add(claim)
    return moves


def _played(
    items: Sequence[Word | Claim],
    notation: Notation,
    position: Position,
    false_claims: list[str],
    names_lines: bool = False,
) -> list[Move]:
    moves: list[Move] = []
    for item in items:
        if isinstance(item, Claim):
            if not item.is_true_of(position):
                false_claims.append(item.complaint)
            continue
        place = f"{item.line.place}: " if names_lines and item.line.number else ""
        try:
            meaning = _meaning(item, notation, position)
        except MoveError as error:
            raise MoveError(f"{place}move {len(moves) + 1}: {error}") from None
        for move in meaning:
            moves.append(move)
            if reason := position.why_illegal(move):
                spelling = move if notation is notations.OURS else f"{item.text}, which is {move}"
                raise MoveError(f"{place}move {len(moves)} ({spelling}) is illegal: {reason}")
            position = position.play(move)
    return moves


def _meaning(word: Word, notation: Notation, position: Position) -> list[Move]:
    if not notation.fits(word.text):
        others = " as the others are" if notation is not notations.OURS else ""
        kind = f" in {notation.name} notation,{others}" if others else ""
        note = ", and put a # before a note" if " " in word.line.text else ""
        raise MoveError(f"{quoted(word.text)} is not a move{kind}; write {notation.example}{note}")
    try:
        return notation.moves_of(word.text.upper(), position)
    except MoveError as error:
        raise MoveError(f"{word.text} is illegal: {error}") from None


def _other_count_of_draws(
    items: Sequence[Word | Claim], notation: Notation, position: Position
) -> list[str]:
    """The cause of an illegal list, if it is legal as KSolve means it."""
    if notation is notations.KLONDIKE_SOLVER and position.rules.draw > 1:
        with contextlib.suppress(MoveError):
            _played(items, notations.KSOLVE, position, [])
            return [
                "these moves look like KSolve's, whose DRn counts cards and not draws: "
                f"divide each n by {position.rules.draw}, rounding up"
            ]
    return []
