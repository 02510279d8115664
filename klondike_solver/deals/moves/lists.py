"""Read a list of moves, in our notation or another solver's, or as ``solve`` printed it."""

import difflib
import re
from collections.abc import Sequence
from typing import NamedTuple

from klondike_solver.deals.files.json_text import json_value
from klondike_solver.deals.files.lines import SourceLine, source_lines
from klondike_solver.deals.formats.draft import words_in
from klondike_solver.deals.moves.notations import NOTATIONS, Notation
from klondike_solver.game.errors import MoveError, PositionError, quoted
from klondike_solver.game.moves import MOVE_PATTERN, Move
from klondike_solver.game.position import Position

_PRINTED_MOVE = re.compile(r"(?:[0-9]+\.|Hint:) .*\[([^\[\]]*)\]")
_PRINTED_VERDICT = re.compile(r"Winnable in |Unwinnable: |Unknown: ")


def _ours(word: str, _position: Position) -> list[Move]:
    move, _, count = word.partition("*")
    return [Move.from_text(move)] * int(count or 1)


_OURS = Notation("our", re.compile(rf"DRAW(?:\*[1-9][0-9]?)?|REDEAL|{MOVE_PATTERN.pattern}"), _ours)
_NOTATIONS = (_OURS, *NOTATIONS)


class _Word(NamedTuple):
    text: str
    place: str  # for the start of a message; empty if there is only one line


def parse_moves(source: str, position: Position) -> list[Move]:
    """Read moves that start from `position`. An unreadable or illegal one raises `MoveError`.

    The notation is detected. Moves are numbered from 1, counting every draw and redeal.
    """
    words = _words(list(source_lines(source)))
    counts = [sum(_fits(word.text, each) for word in words) for each in _NOTATIONS]
    notation, moves = _NOTATIONS[counts.index(max(counts))], list[Move]()
    for text, place in words:
        try:
            meaning = _meaning(text, notation, position)
        except MoveError as error:
            raise MoveError(f"{place}move {len(moves) + 1}: {error}") from None
        for move in meaning:
            moves.append(move)
            if reason := position.why_illegal(move):
                spelling = move if notation is _OURS else f"{text}, which is {move}"
                raise MoveError(f"{place}move {len(moves)} ({spelling}) is illegal: {reason}")
            position = position.play(move)
    return moves


def _fits(text: str, notation: Notation) -> bool:
    return bool(notation.word.fullmatch(text.upper()))


def _meaning(text: str, notation: Notation, position: Position) -> list[Move]:
    if not _fits(text, notation):
        if notation is _OURS:
            return [Move.from_text(text)]  # which says what is wrong with it
        raise MoveError(
            f"{quoted(text)} is not a move in {notation.name}'s notation, as others are"
        )
    try:
        return notation.moves_of(text.upper(), position)
    except MoveError as error:
        raise MoveError(f"{text} is illegal: {error}") from None


def _words(lines: Sequence[SourceLine]) -> list[_Word]:
    if lines and lines[0].text.startswith(("{", "[")):
        return [_Word(text, "") for text in _moves_in_json(lines)]
    printed = [(line, _PRINTED_MOVE.fullmatch(line.text)) for line in lines]
    if any(match or _PRINTED_VERDICT.match(line.text) for line, match in printed):
        texts = [(line, match[1]) for line, match in printed if match]
    else:
        while lines[1:] and _is_title(lines[0]):
            lines = lines[1:]
        texts = [(line, line.text) for line in lines]
    return [
        _Word(word, f"{line.place}: " if len(lines) > 1 else "")
        for line, text in texts
        for word in _split(text)
    ]


def _split(text: str) -> list[str]:
    return words_in(re.sub(r" ?: ?", ":", text).replace("@", " @ ").replace('"', " "))


def _is_title(line: SourceLine) -> bool:
    """Whether an opening line is prose: several words, not one of which looks like a move."""
    words = words_in(line.text)
    has_move = any(
        re.search(r"\S:\S|@", word) or (_fits(word, each) and not word.isdigit())
        for word in words
        for each in _NOTATIONS
    )
    has_move |= all(
        difflib.get_close_matches(word.lower()[:20], ["draw", "redeal"]) for word in words
    )
    return not has_move and sum(word[0].isalpha() for word in words) > (line.text[-1] != ":")


def _moves_in_json(lines: Sequence[SourceLine]) -> list[str]:
    try:
        value = json_value(lines)
    except PositionError as error:
        raise MoveError(str(error)) from None
    moves = value.get("moves") if isinstance(value, dict) else value
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise MoveError('JSON must have "moves": a list like ["draw", "5H:3"]')
    return moves
