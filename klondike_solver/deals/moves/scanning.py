"""Sort the lines of a list of moves into moves, claims about the game, titles and rules."""

import difflib
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...game.cards import Card
from ...game.errors import PositionError, Remedy, quoted
from ...game.position import Position
from ...game.rules import DEFAULT_RULES, FIRST_RULES, Rules
from ..formats.catalogue import read_board
from ..parsing import rule_lines
from ..parsing.json_text import json_value
from ..parsing.lines import Lines, Notices, SourceLine
from ..parsing.piles import words_in
from ..parsing.rule_lines import Settings
from ..parsing.titles import passes_as_title, skip_title
from . import solutions
from .notations import NOTATIONS

_NUMBERING = re.compile(r"(?<![^\s,;])[0-9]{1,4}[.)](?= ?[^\s,;])|^[0-9]{1,4}: (?=\S{2})")
_IN_WORDS = re.compile(
    r"[0-9]{1,3}[.)] |(move|put|bring|turn) the (waste|[0-9AJQK])", re.IGNORECASE
)


class Word(NamedTuple):
    """A word that should be a move, and the line that it is on."""

    text: str
    line: SourceLine


class Claim(NamedTuple):
    """What the lines say of the game, such as a board that should have been reached by then."""

    is_true_of: Callable[[Position], bool]
    complaint: str


Items = Sequence[Word | Claim]


def scan(lines: Lines, rules: Rules, notices: Notices) -> Iterator[Word | Claim]:
    """The moves and claims, in order. Any other line is noted, or refused."""
    if solution := solutions.another_solvers(lines) or solutions.lonelybots(lines):
        notices.skip(solution.skipped, "no moves, or the same ones again")
        if solution.board:
            yield _claim_in(solution.board, rules, notices)
        lines = solution.moves
    lines = solutions.without_words(lines, notices)
    has_begun = False
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if rule_lines.HEADING.fullmatch(line.text):
            start = index
            while index < len(lines) and solutions.is_board_row(lines[index]):
                index += 1
            if not has_begun:
                yield from _claim_of_rules(rule_lines.settings_in(line), rules, line.place)
            if rows := lines[start:index]:
                is_true_of = functools.partial(solutions.is_drawing_of, rows=rows)
                yield Claim(is_true_of, _other_board(line))
        elif solutions.DEAL_LINE.match(line.text):
            yield _claim_in(solutions.unfolded(line), rules, notices)
        elif not has_begun and line.text.startswith(("{", "[")):
            yield from _words_in_json(lines[index - 1 :], rules, notices)
            break
        elif is_rule(line):
            notices.add(_agreement(line, rules))
        elif not has_begun and lines[1:2] and _is_title(line):
            skip_title(line, notices)
        else:
            has_begun = True
            yield from (Word(text, line) for text in _moves_in(line, notices))


def _split(text: str) -> list[str]:
    if label := solutions.MOVES_LABEL.match(text):
        text = text[label.end() :]
    text = _NUMBERING.sub(" ", text)
    return words_in(re.sub(r" ?: ?", ":", text).replace("@", " @ ").replace('"', " "))


def _looks_like_a_move(word: str) -> bool:
    if re.search(r"\S:\S|@", word):
        return True
    return not word.isdigit() and any(each.fits(word) for each in NOTATIONS)


def _moves_in(line: SourceLine, notices: Notices) -> list[str]:
    if not (match := solutions.MOVE.fullmatch(line.text)):
        is_label = solutions.MOVES_LABEL.fullmatch(line.text)
        return _split(line.text) or ([] if is_label else [line.text])
    if any(map(_looks_like_a_move, re.findall(r"[^\s,;.()\[\]]+", match["note"]))):
        raise line.error(
            f"{quoted(match['note'])} may be a move or a note; "
            "put a move on a line of its own, and a # before a note"
        )
    if match["note"]:
        notices.add(f"{line.place}: skipped the note {quoted(match['note'])}")
    return _split(match["moves"]) or [line.text]


def is_rule(line: SourceLine) -> bool:
    """Whether a line among moves is a rule line. Both may have the words draw and redeal."""
    if "*" in line.text or not rule_lines.is_rule_line(line) or solutions.MOVE.match(line.text):
        return False
    is_move = [any(each.fits(word) for each in NOTATIONS) for word in _split(line.text)]
    is_bare_draw = line.text.lower().strip("-. ") in ("draw", "draw a card", "redeal")
    return not (all(is_move) or is_bare_draw)


def refuse_other_words(lines: Lines) -> None:
    """Among moves that are not going to be played, refuse a line that could be stating a rule."""
    for line in lines:
        is_printed = solutions.MOVE.match(line.text) or solutions.is_board_row(line)
        if is_printed or rule_lines.HEADING.fullmatch(line.text):
            continue
        is_moves = all(any(each.fits(word) for each in NOTATIONS) for word in _split(line.text))
        if not (is_moves or passes_as_title(line)):
            raise rule_lines.not_understood(line)


def _agreement(line: SourceLine, rules: Rules) -> str:
    """The notice for a rule line among moves. One that could be a move is refused."""
    if re.fullmatch(r"[\w ]+", line.text) and (
        rule_lines.settings_in(line).keys() == {"draw"} or "redeal" in line.text.lower()
    ):
        raise line.error(f"{quoted(line.text)} may be a move or a rule", Remedy.KEEP_RULES_APART)
    return rule_lines.check_agreement(line, [rules])


def _is_title(line: SourceLine) -> bool:
    """Whether an opening line is prose: several words, not one of which looks like a move."""
    words = words_in(line.text)
    if line.text.startswith("$ klondike "):
        return True
    if solutions.MOVES_LABEL.match(line.text) or _IN_WORDS.match(line.text):
        return False
    if any(map(_looks_like_a_move, words)) or max(map(len, words)) == 1:
        return False
    if all(difflib.get_close_matches(word.lower()[:20], ["draw", "redeal"]) for word in words):
        return False
    fewest_words = 1 if ":" in line.text else 2
    return sum(word[0].isalpha() for word in words) >= fewest_words


def _claim_in(board: Lines, rules: Rules, notices: Notices) -> Claim:
    """The claim that a board in the file is the position reached by then."""
    for line in filter(rule_lines.is_rule_line, board):
        notices.add(rule_lines.check_agreement(line, [rules]))
    piles = [line for line in board if not rule_lines.is_rule_line(line)]
    if not piles:
        return Claim(lambda _: True, "")
    claimed = _piles_of(read_board(piles, {}, notices))
    complaint = _other_board(piles[0])
    return Claim(lambda real: all(map(solutions.are_alike, _piles_of(real), claimed)), complaint)


def _piles_of(position: Position) -> list[tuple[Card, ...]]:
    return [position.stock, position.waste, *(pile for each in position.columns for pile in each)]


def _other_board(line: SourceLine) -> str:
    return f"the board on {line.place} is not that of this game"


def _claim_of_rules(settings: Settings, rules: Rules, place: str) -> list[Claim]:
    """A claim that fails if our output's rules are not those in force.

    Its moves may still be legal.
    """
    if not rule_lines.disagreement(vars(DEFAULT_RULES) | settings, [rules]):
        return []
    return [Claim(lambda _: False, f"{place} gives other rules than those in force, {rules}")]


def _words_in_json(lines: Lines, rules: Rules, notices: Notices) -> Iterator[Word | Claim]:
    value = json_value(lines)
    fields = value if isinstance(value, dict) else {"moves": value}
    moves = fields.pop("moves", None)
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise PositionError('JSON must have "moves": a list like ["draw", "5H:3"]')
    if {*FIRST_RULES} <= fields.keys():
        yield from _claim_of_rules(fields, rules, "the JSON")
    elif fields:
        keys = ", ".join(map(quoted, list(fields)[:8]))
        notices.add(f'used only "moves" of the JSON, and skipped {keys}', with_rules=True)
    yield from (Word(move, SourceLine(0, move)) for move in moves)
