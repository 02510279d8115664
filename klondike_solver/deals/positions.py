"""Read a position or a game in whichever format it comes, and write a position in a chosen one."""

from typing import Unpack

from klondike_solver.deals import saved_game
from klondike_solver.deals.files.decoding import MOST_BYTES, read_small_file
from klondike_solver.deals.files.lines import source_lines
from klondike_solver.deals.files.notices import Notices
from klondike_solver.deals.files.paths import StrPath, name_of, naming_file
from klondike_solver.deals.formats.catalogue import WRITERS, read_board
from klondike_solver.deals.moves import printed, scanning, solutions
from klondike_solver.deals.moves.lists import read_moves
from klondike_solver.deals.parsing.rule_lines import HEADING
from klondike_solver.deals.saved_game import SavedGame
from klondike_solver.game.errors import PositionError, RulesError, expect, quoted
from klondike_solver.game.position import Position, expect_position
from klondike_solver.game.rules import RuleOptions


def parse_position(source: str, /, **rules: Unpack[RuleOptions]) -> Position:
    """Read a position from text. Rules given here, as for `Rules`, override those in the text.

    The format is detected. A saved game gives the position that it has reached, and a printed
    solution the one that it starts from. A line that is skipped is logged.
    """
    expect(source, str, "the position must be text; for a file, use read_position", PositionError)
    return parse_game(source, rules).position


def read_position(path: StrPath, /, **rules: Unpack[RuleOptions]) -> Position:
    """Read a position from a file, as `parse_position` does from text."""
    with naming_file(path), open(path, "rb") as file:
        return parse_game(read_small_file(file), rules, name_of(path)).position


def format_position(position: Position, format: str = "text") -> str:
    """A position as the text of a file. A format that cannot hold it raises `PositionError`."""
    expect_position(position)
    if format not in WRITERS:
        raise PositionError(f"cannot write {quoted(str(format))}; choose from {', '.join(WRITERS)}")
    return WRITERS[format](position)


def parse_game(
    source: str, rules: RuleOptions, file_name: str = "", *, plays_solution: bool = False
) -> SavedGame:
    """Read a saved game, a solver's output, or a position as a game with no moves yet."""
    if unknown := rules.keys() - RuleOptions.__optional_keys__:
        raise RulesError(f"{min(unknown)} is no rule; give draw, passes, worry_back or scoring")
    if len(source) > MOST_BYTES:
        raise PositionError("the text is over 1 MB, which is far too large")
    lines, notices = list(source_lines(source)), Notices(file_name)
    if not lines:
        raise PositionError("there is no position here: it is empty, or all comments")
    if saved_game.is_saved_game(lines):
        game = saved_game.read(lines, rules, notices)
    elif solution := solutions.another_solvers(lines) or solutions.ours(lines):
        game = _solved_game(solution, rules, notices, plays_solution)
    else:
        game = SavedGame(read_board(lines, rules, notices))
    notices.log(game.start.rules)
    return game


def _solved_game(
    solution: solutions.Solution, rules: RuleOptions, notices: Notices, is_played: bool
) -> SavedGame:
    notices.skip(solution.skipped, "neither the deal nor moves")
    typed = [x for x in solution.moves if scanning.is_rule(x) and not HEADING.fullmatch(x.text)]
    start = read_board([*solution.board, *typed], rules, notices)
    lines = sorted({*solution.moves} - {*typed})
    if not is_played:
        deals = (at + 1 for at, line in enumerate(lines) if solutions.DEAL_LINE.match(line.text))
        drawing_end = next(deals, 0)
        rest = [line for line in lines[drawing_end:] if not printed.is_remark(line)]
        notices.skip(rest, "the solution, which replay and review would play")
        lines = lines[:drawing_end]
    return SavedGame(start, tuple(read_moves(lines, start, notices)))
