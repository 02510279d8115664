"""Read a list of moves, in our notation or another solver's, or as ``solve`` printed it."""

from dataclasses import dataclass, field
from typing import cast

from ...game.errors import KlondikeError, MoveError, errors_begun_with, expect, quoted
from ...game.moves import Move
from ...game.position import Position, expect_position, is_finished
from ..parsing.lines import Lines, Notices, source_lines
from . import notations, solutions
from .notations import OURS, Notation
from .past_the_end import skipped_after_end
from .scanning import Claim, Items, Word, scan


def parse_moves(source: str, position: Position) -> list[Move]:
    """Read moves that start from `position`. An unreadable or illegal one raises `MoveError`.

    The notation is detected. Moves are numbered from 1, counting every draw and redeal. A line
    that is skipped is logged.
    """
    expect(source, str, "the moves must be text, like 'draw 5H:3'", MoveError)
    expect_position(position)
    notices = Notices()
    moves = read_moves(source_lines(source), position, notices)
    notices.log(position.rules)
    return moves


def read_moves(lines: Lines, position: Position, notices: Notices) -> list[Move]:
    """Read the moves in some lines, which start from `position`.

    What is skipped goes in `notices`.
    """
    with errors_begun_with("", MoveError):
        items: Items = list(scan(lines, position.rules, notices))
    words = [item.text for item in items if isinstance(item, Word)]
    notation = max(notations.NOTATIONS, key=lambda each: sum(map(each.fits, words)))
    by_line = any(line.number > 1 for line in lines)
    if any(solutions.MOVE.fullmatch(line.text) for line in lines):
        items = _up_to_last_card(items, position, notices)
    readings = [_played(items, notation, position, by_line)]
    if notation is notations.MINIMAL_KLONDIKE:
        readings.append(_played(items, notations.LONELYBOT_LETTERS, position, by_line))
    best = max(readings, key=lambda reading: reading.word_count)
    if best.error:
        cause = best.false_claims[:2] or _other_count_of_draws(items, notation, position)
        error = MoveError("; ".join([best.error.cause, *cause]), remedy=best.error.remedy)
        raise error.begun_with(best.error.place)
    if any(not each.error and each.moves != best.moves for each in readings):
        notices.add(
            "read these letters as MinimalKlondike's; as lonelybot's, whose redeal is an @ of its "
            "own, they are legal too, and mean other moves"
        )
    for claim in best.false_claims[:2]:
        notices.add(claim)
    return best.moves


@dataclass
class _Reading:
    """How far a list could be played in one notation."""

    end: Position
    moves: list[Move] = field(default_factory=list)
    false_claims: list[str] = field(default_factory=list)
    word_count: int = 0
    error: KlondikeError | None = None


def _up_to_last_card(items: Items, position: Position, notices: Notices) -> Items:
    """The items, less a printed solution's moves after the last card. See `past_the_end.py`."""
    reading = _played(items, OURS, position, by_line=False)
    if not reading.error or not is_finished(reading.end):
        return items
    places = [at for at, item in enumerate(items) if isinstance(item, Word)][reading.word_count :]
    if not all(solutions.MOVE.fullmatch(cast(Word, items[at]).line.text) for at in places):
        return items  # the user has added to it
    notices.add(skipped_after_end(len(places)))
    return items[: places[0]]


def _played(items: Items, notation: Notation, position: Position, by_line: bool) -> _Reading:
    reading = _Reading(position)
    for item in items:
        if isinstance(item, Claim):
            if not item.is_true_of(reading.end):
                reading.false_claims.append(item.complaint)
            continue
        try:
            reading.end = _play(item, notation, reading.end, reading.moves)
        except MoveError as error:
            reading.error = error.begun_with(item.line.prefix if by_line else "")
            break
        reading.word_count += 1
    return reading


def _play(word: Word, notation: Notation, position: Position, moves: list[Move]) -> Position:
    """The position after a word's moves, which are added to `moves`."""
    with errors_begun_with(f"move {len(moves) + 1}: "):
        if not notation.fits(word.text):
            raise MoveError(_why_no_move(word, notation))
        with errors_begun_with(f"{word.text} is illegal: "):
            meaning = notation.moves_of(word.text.upper(), position)
    for move in meaning:
        moves.append(move)
        if reason := position.why_illegal(move):
            spelling = move if notation is OURS else f"{word.text}, which is {move}"
            raise MoveError(f"move {len(moves)} ({spelling}) is illegal: {reason}")
        position = position.play(move)
    return position


def _why_no_move(word: Word, notation: Notation) -> str:
    cause = f"{quoted(word.text)} is not a move"
    if notation is not OURS:
        cause += f" in {notation.name} notation, as the others are"
    cause += f"; write {notation.example}"
    if " " in word.line.text:
        cause += ", and put a # before a note"
    return cause


def _other_count_of_draws(items: Items, notation: Notation, position: Position) -> list[str]:
    """The cause of an illegal list, if it is legal as KSolve means it."""
    is_in_doubt = notation is notations.KLONDIKE_SOLVER and position.rules.draw > 1
    if not is_in_doubt or _played(items, notations.KSOLVE, position, False).error:
        return []
    return [
        "these moves look like KSolve's, whose DRn counts cards and not draws: "
        f"divide each n by {position.rules.draw}, rounding up"
    ]
