"""Read a position or a game in whichever format it comes, and write one in a chosen format."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..game.errors import MoveError, PositionError, RulesError, errors_begun_with, expect, quoted
from ..game.game import Game, filled_in
from ..game.moves import Move
from ..game.position import Position, expect_position
from ..game.rules import RULES, RuleOptions
from ..game.wording import listed
from ..system.files import StrPath, name_of
from .formats import text
from .formats.catalogue import WRITERS, read_board
from .moves import scanning, solutions
from .moves.lists import read_moves
from .moves.past_the_end import skipped_after_end, up_to_last_card
from .moves.solutions import Solution
from .parsing.json_text import SAVED_GAME_FORMAT, json_value, reading_saved, save_json, typed
from .parsing.lines import MOST_BYTES, Notices, SourceLine, source_lines, text_of
from .parsing.rule_lines import HEADING
from .parsing.titles import suggestion
from .sessions import game_in_session, session_json_in

_KEYS_OF_NOTES = "title", "name", "date", "note", "notes", "comment"


def parse_position(source: str, /, **rules: Any) -> Position:
    """Read a position from text. Rules given here, as for `Rules`, override those in the text.

    The format is detected. A saved game or a coaching session gives the position that it has
    reached, and a printed solution the one that it starts from. A skipped line is logged.
    """
    expect(source, str, "the position must be text; for a file, use read_position", PositionError)
    return parse_game(source, rules).position


def read_position(path: StrPath, /, **rules: Any) -> Position:
    """Read a position from a file, as `parse_position` does from text."""
    with text_of(path) as source:
        return parse_game(source, rules, name_of(path)).position


def format_position(position: Position, format: str = "text") -> str:
    """A position as the text of a file. A format that cannot hold it raises `PositionError`."""
    expect_position(position)
    if format not in WRITERS:
        raise PositionError(f"cannot write {quoted(str(format))}; choose from {', '.join(WRITERS)}")
    return WRITERS[format](position)


def parse_game(
    source: str, rules: RuleOptions, file_name: str = "", plays_solution: bool = False
) -> Game:
    """Read a saved game or session, a solver's output, or a position as a game with no moves yet.

    `rules` override those in the text. With `plays_solution`, a solver's output gives its moves
    too, and a session the coach's last turn.
    """
    if unknown := rules.keys() - RULES.keys():
        raise RulesError(f"{min(unknown)} is no rule; give {listed([*RULES], ' or ')}")
    if len(source) > MOST_BYTES:
        raise PositionError("the text is over 1 MB, which is far too large")
    lines = source_lines(source)
    notices = Notices(file_name)
    if not lines:
        raise PositionError("there is no position here: it is empty, or all comments")
    if is_saved_game(lines):
        game = _saved_game(lines, rules, notices)
    elif (session := session_json_in(source)) is not None:
        game = game_in_session(session, rules, notices, plays_ending=plays_solution)
    elif solution := solutions.solution_in(lines):
        game = _solved_game(solution, rules, notices, plays_solution)
    else:
        game = Game(read_board(lines, rules, notices))
    notices.log(game.start.rules)
    return game


def _solved_game(solution: Solution, rules: RuleOptions, notices: Notices, is_played: bool) -> Game:
    """The game in a solver's output. Unless it `is_played`, the solution's moves are left out."""
    notices.skip(solution.skipped, "neither the deal nor moves")
    typed = [x for x in solution.moves if scanning.is_rule(x) and not HEADING.fullmatch(x.text)]
    start = read_board([*solution.board, *typed], rules, notices)
    lines = solutions.without_words(sorted({*solution.moves} - {*typed}), notices)
    if not is_played:
        deals = (at + 1 for at, line in enumerate(lines) if solutions.DEAL_LINE.match(line.text))
        end = next(deals, 0)
        scanning.refuse_other_words(lines[end:])
        notices.skip(lines[end:], "the solution, which replay and review would play")
        lines = lines[:end]
    return Game(start, tuple(read_moves(lines, start, notices)))


def with_moves(game: Game, source: str, source_name: str, is_file: bool = False) -> Game:
    """The game, played on by the moves in `source`. Any notice starts with the `source_name`.

    If the moves need a lone unknown card, it is deduced. A file with no moves gets a notice.
    """
    notices = Notices(source_name)
    try:
        more = read_moves(source_lines(source), game.position, notices)
    except MoveError:
        if len(game.start.unknown_cards) != 1:
            raise
        known = dataclasses.replace(game, start=filled_in(game.start))
        return with_moves(known, source, source_name, is_file)
    if is_file and not more:
        notices.add("there are no moves here, so none is played")
    notices.log(game.start.rules)
    return game.play(*more)


@dataclass
class SavedGame:
    """A game as its file has it. `start` is the lines of the text format."""

    format: str
    version: int
    seed: int | None
    shuffle: str | None
    start: list[str]
    moves: list[str]
    undone: list[str]


def saved_form(game: Game) -> SavedGame:
    return SavedGame(
        format=SAVED_GAME_FORMAT,
        version=1,
        seed=game.seed,
        shuffle=game.shuffle,
        start=text.write(game.start).splitlines(),
        moves=[str(move) for move in game.moves],
        undone=[str(move) for move in game.undone],
    )


def save_game(path: Path, game: Game) -> None:
    save_json(path, saved_form(game))


def is_saved_game(lines: Sequence[SourceLine]) -> bool:
    is_json = any(line.text.startswith("{") for line in lines)
    return is_json and any(f'"{SAVED_GAME_FORMAT}"' in line.text for line in lines)


def _saved_game(lines: Sequence[SourceLine], rules: RuleOptions, notices: Notices) -> Game:
    """Read a saved game, and check every move. An unknown key is refused, as it may be a rule."""
    if not lines[0].text.startswith("{"):
        raise lines[0].error("a saved game starts with {; remove this line")
    fields = json_value(lines)
    keys = SavedGame.__annotations__
    trouble = "does not fit the given rules" if rules else "is damaged"
    with reading_saved("saved game", fields, trouble):
        for key in (key for key in fields if key not in keys):
            line = next((line for line in lines if key in line.text), lines[0])
            if key not in RULES and (guess := suggestion(key, keys)):
                raise line.error(f"unknown key {quoted(key)}{guess}")
            if key not in _KEYS_OF_NOTES:
                raise line.error(f"unknown key {quoted(key)}; a saved game's rules go in 'start'")
            notices.add(f"{line.place}: skipped the unknown key {quoted(key)}", with_rules=True)
        saved = typed(SavedGame, fields, ignores_others=True)
        start = read_board(source_lines("\n".join(saved.start)), rules, notices)
        game = Game(start, seed=saved.seed, shuffle=saved.shuffle)
        moves = _moves_from(saved.moves + saved.undone)
        kept = up_to_last_card(start, moves)
        if len(kept) < len(moves):
            notices.add(skipped_after_end(len(moves) - len(kept)))
        return game.play(*kept).undo(max(len(kept) - len(saved.moves), 0))


def _moves_from(texts: Sequence[str]) -> list[Move]:
    moves = []
    for number, each in enumerate(texts, 1):
        with errors_begun_with(f"move {number}: "):
            moves.append(Move.from_text(each))
    return moves
