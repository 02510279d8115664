"""``klondike show``."""

import click

from ...deals.formats.catalogue import WRITERS
from ...deals.games import format_position
from ...game.rules import DEFAULT_RULES
from ...pictures.svg import to_svg
from .. import options, output
from ..drawing import drawn
from ..game_options import GameOptions
from ..options import choice_of, value


@click.command(short_help="Draw a position, or convert it to another format.")
@options.position_options
@value("--format", None, "Write it in this format; svg is a picture.", choice_of([*WRITERS, "svg"]))
@options.json_as()
def show(game: GameOptions, format: str | None, as_json: bool) -> None:
    """Draw a position, or write it in a format.

    The position is --seed N, or a FILE (- for standard input), whose format is detected: a board
    of PySol, Solvitaire, sigoden, Klondike-Solver or KSolve, 156 digits, a list of 52 cards, a
    .kpat save of KPatience, a game that play saved, or cards that you type:

    \b
      draw: 3
      stock: ??*23
      waste: 7H
      1: 5H
      2: ?? | 8S
      3: ?? ?? | 10S     and so on to column 7; ?? is a card that you cannot see

    \b
    Examples:
      klondike show --seed 24 --shuffle pysol
      klondike show --seed 2 --format text > game.txt
      klondike show --seed 2 --format svg > board.svg
    """
    position = game.read().position
    text = None
    if format == "svg":
        text = to_svg(position)
    elif format:
        text = format_position(position, format)
    if as_json:
        converted = {"format": format, "converted": text} if format else {}
        output.say_json({"position": format_position(position)} | vars(position.rules) | converted)
    else:
        output.say(text.rstrip("\n") if text else drawn(position))
    if format not in (None, "text", "svg") and position.rules != DEFAULT_RULES:
        output.note(f"The {format} format does not record the rules ({position.rules}).")
