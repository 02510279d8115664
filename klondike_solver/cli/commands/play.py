"""``klondike play``."""

import dataclasses
import logging
import sys

import click

from ...app.play import Sitting
from ...app.review import ReplayQuestion
from ...app.saves import Saves
from ...game.game import with_every_card
from ...system.process import require
from .. import options, output
from ..options import NamedGame


@click.command(short_help="Play in the terminal.")
@options.position_options
@options.json_as("On quitting, write the game's state as JSON.")
def play(game: NamedGame, as_json: bool) -> int:
    """Play full screen, with the mouse or the keyboard. Press ? for the keys.

    With no position, the last game carries on. With other rules, a new one starts.

    \b
    Examples:
      klondike play
      klondike play --seed 2 --draw 1
    """
    if named := game.read() if game.is_given else None:
        start = with_every_card(named.start, "play needs every card")
        named = dataclasses.replace(named, start=start)
    require("play")
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise click.UsageError("play needs a terminal, not a pipe or a file")
    from ..play.app import PlayApp

    with (saves := Saves()).locked():
        sitting = Sitting(saves, named, game.rules, game.shuffle)
        logging.disable(logging.INFO)  # a note about compiling would spoil the screen
        (screen := PlayApp(sitting, output.has_unicode(sys.stderr))).run()
    if sitting.save_error:
        raise click.ClickException(sitting.save_error)
    if as_json:
        output.say_json(ReplayQuestion(sitting.game).answer().fields | {"file": str(saves.path)})
    else:
        output.note(f"The game is saved in {saves.path}")
    return screen.return_code or 0
