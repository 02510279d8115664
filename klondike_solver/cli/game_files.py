"""Read the files and the typed cards that a command is given.

This imports every format's reader, so a command that has only a seed does not import it.
"""

import os
from collections.abc import Sequence

from ..deals.formats.digits import is_mostly_digits
from ..deals.games import parse_game, with_moves
from ..deals.moves.solutions import solution_in
from ..deals.parsing.lines import SourceLine, source_lines, text_of
from ..deals.parsing.piles import has_cards
from ..game.errors import PositionError, Remedy, quoted
from ..game.game import Game
from ..game.rules import RuleOptions
from ..system.files import name_of

_MOST_DIGITS_IN_SEED = 70


def game_in(arguments: Sequence[str], rules: RuleOptions, plays_solution: bool) -> Game:
    """The game in the file that the arguments name, or else in the arguments themselves."""
    name = " ".join(arguments)
    if not os.path.lexists(name):
        is_deal = len(name) > _MOST_DIGITS_IN_SEED and is_mostly_digits(SourceLine(1, name))
        if is_deal or has_cards(name):
            return parse_game(name, rules)
        if name.isdigit():
            raise PositionError(f"there is no file {name}; for a deal's number, use --seed")
    if len(arguments) > 1:
        raise PositionError(f"give one file, and not also {quoted(arguments[1])}")
    with text_of(name) as source:
        return parse_game(source, rules, name_of(name), plays_solution)


def solved_game_in(path: str, rules: RuleOptions) -> Game | None:
    """The game in a solver's output, with its moves played. None if the file has no deal."""
    with text_of(path, Remedy.SAVE_AS_TEXT) as source:
        if not solution_in(source_lines(source)):
            return None
        return parse_game(source, rules, name_of(path), plays_solution=True)


def with_moves_file(game: Game, path: str) -> Game:
    """The game, played on by the moves in a file."""
    with text_of(path, Remedy.SAVE_AS_TEXT) as source:
        return with_moves(game, source, name_of(path), is_file=True)


def with_typed_moves(game: Game, texts: Sequence[str]) -> Game:
    """The game, played on by the text of each ``--moves`` option."""
    return with_moves(game, "\n".join(texts), "--moves")
