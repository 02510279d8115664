"""The game that a command line gives: a position, and moves to play from it."""

from collections.abc import Callable
from typing import TypeVar

import click
from click.core import ParameterSource

from klondike_solver.deals.files.decoding import read_small_file
from klondike_solver.deals.files.paths import naming_file
from klondike_solver.deals.moves.lists import parse_moves
from klondike_solver.deals.positions import parse_game
from klondike_solver.deals.saved_game import SavedGame
from klondike_solver.deals.shuffles.catalogue import deal
from klondike_solver.game.errors import MoveError
from klondike_solver.game.rules import RuleOptions, Rules
from klondike_solver.game.view import filled_in

Parsed = TypeVar("Parsed")


def read_game(
    file: str | None,
    seed: int | None,
    shuffle: str,
    moves: str | None,
    moves_file: str | None,
    rules: RuleOptions,
) -> SavedGame:
    """Read and check what the position options name."""
    shuffle_source = click.get_current_context().get_parameter_source("shuffle")
    if file is not None and seed is not None:
        raise click.UsageError("give a file or --seed, not both")
    if seed is None and shuffle_source is ParameterSource.COMMANDLINE:
        raise click.UsageError("--shuffle goes with --seed")
    if moves is not None and moves_file is not None:
        raise click.UsageError("give --moves or --moves-file, not both")
    if file == moves_file == "-":
        raise click.UsageError("standard input can give the position or the moves, not both")

    if seed is not None:
        game = SavedGame(deal(seed, Rules(**rules), shuffle=shuffle), seed=seed, shuffle=shuffle)
    elif file is not None:
        game = _parsed(file, lambda text: parse_game(text, rules))
    else:
        raise click.UsageError("give a position: --seed N, a file, or - for standard input")

    if moves_file is None:
        return _with_moves(game, moves or "")
    return _parsed(moves_file, lambda text: _with_moves(game, text))


def _with_moves(game: SavedGame, text: str) -> SavedGame:
    """The game, played on. If the moves need a lone unknown card, it is deduced, as by solve."""
    try:
        more = parse_moves(text, game.position)
    except MoveError:
        if len(game.start.unknown_cards) != 1:
            raise
        return _with_moves(game._replace(start=filled_in(game.start)), text)
    return game._replace(moves=(*game.moves, *more), undone=()) if more else game


def _parsed(file: str, parse: Callable[[str], Parsed]) -> Parsed:
    with (
        naming_file("standard input" if file == "-" else file),
        click.open_file(file, "rb") as stream,
    ):
        return parse(read_small_file(stream))
