"""``klondike play``."""

import dataclasses
import logging
import sys

import click

from ...answers.review import ReplayQuestion
from ...game.game import with_every_card
from ...system.process import require
from .. import options, output
from ..game_options import GameOptions
from ..play.saves import Saves
from ..play.session import PlaySession


@click.command(short_help="Play in the terminal.")
@options.position_options
@options.json_as("On quitting, write the game's state as JSON.")
def play(game: GameOptions, as_json: bool) -> int:
    """Play full screen, with the mouse or the keyboard. Press ? for the keys.

    With no position, the last game carries on. With other rules, a new one starts.

    \b
    Examples:
      klondike play
      klondike play --seed 2 --draw 1
    """
    named = None
    if game.is_given:
        named = game.read()
        start = with_every_card(named.start, "play needs every card")
        named = dataclasses.replace(named, start=start)
    require("play")
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise click.UsageError("play needs a terminal, not a pipe or a file")
    from ..play.app import PlayApp

    saves = Saves()
    with saves.locked():
        session = PlaySession(saves, named, game.rules, game.shuffle)
        logging.disable(logging.INFO)  # a note about compiling would spoil the screen
        screen = PlayApp(session, output.has_unicode(sys.stderr))
        screen.run()
    if session.save_error:
        raise click.ClickException(session.save_error)
    if as_json:
        output.say_json(ReplayQuestion(session.game).answer().fields | {"file": str(saves.path)})
    else:
        output.note(f"The game is saved in {saves.path}")
    return screen.return_code or 0
