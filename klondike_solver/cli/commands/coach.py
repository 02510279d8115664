"""``klondike coach``: turns and replies, for a person or a program, until either of them ends."""

import sys
from pathlib import Path

import click

from ...analysis.coach import Coach, coach_for, new_coach
from ...analysis.coach_turns import Aim
from ...answers.coach import CoachQuestion, cards_wanted
from ...deals.parsing.lines import source_line
from ...engine.limits import Limits
from ...game.rules import Rules
from ...system.files import name_of
from .. import options, output, showing
from ..coach_session_file import SessionFile, newest_session
from ..game_options import GameOptions
from ..options import flag

_HELP = """\
Type the cards that I ask for, like 7H, 10s or Q♦. Or type one of these:
  7H 3C KS   after a draw, more cards than I ask for, if you drew on
  ?          in place of a covered card of the waste that you cannot see
  draw 5H:3  your moves in this turn, if not mine, as far as the first new card
             (5H:3 puts the 5♥ on column 3; AS:F sends the A♠ to its foundation)
  undo       take back the last cards or moves that you typed (back does too)
  fix 7H 7D  what you typed as 7♥, however long ago, is really the 7♦
  board      show this turn again
  quit       stop for now; klondike coach --resume carries on"""


@click.command(short_help="Talk you through the game in front of you.")
@options.position_options
@flag("--undo", "Your game can undo, so win whenever the deal can be won.")
@flag("--best-score", "Find the cards by undoing, and then restart and play for points.")
@options.max_moves_option
@flag("--resume", "Carry on the last session, or the one in FILE.")
@options.limit_options()
@options.json_as("Write each turn as a line of JSON.")
def coach(
    game: GameOptions,
    undo: bool,
    best_score: bool,
    max_moves: int | None,
    resume: bool,
    limits: Limits,
    as_json: bool,
) -> int:
    """Say what to play in another program's game, and ask for each card that turns over.

    With no position, it starts by asking for the seven face-up cards. The session is saved after
    every step. Type help at any question to see what else you can say.

    \b
    Examples:
      klondike coach --undo --draw 1
      klondike coach --undo 5H 8S 10S 9H 10H 8C 2D
      klondike coach --undo --goal 9C
      klondike coach --resume
    """
    if "-" in (*game.file, game.moves_file):
        raise click.UsageError("the coach reads your replies from standard input, so give a file")
    if resume and (game.rules or game.file[1:] or game._replace(file=()).is_given):
        raise click.UsageError("a session has its own position and rules, so give neither")
    aim = Aim(undo, best_score, max_moves)
    path = None
    if resume:
        path = Path(*game.file) if game.file else newest_session()
        guide = Coach.load(
            path, undo=undo, best_score=best_score, max_moves=max_moves, limits=limits
        )
    elif game.is_given:
        guide = coach_for(game.read(), aim, limits)
    else:
        guide = new_coach(Rules(**game.rules), aim, limits)
    file = SessionFile(path)
    with file.locked():
        try:
            if not as_json:
                greeting = "Welcome back. " if resume else ""
                limit = "" if guide.max_moves is None else f", in at most {guide.max_moves} moves"
                output.say(f"{greeting}Rules: {guide.start.rules}{limit}. Type help at any time.")
            if resume or game.is_given:
                file.save(guide)
            showing.show(CoachQuestion(guide, is_repeat=resume).answer(), as_json)
            _converse(guide, file, as_json)
            if guide.turn.outcome == "won" or guide.turn.lost_from in ("deal", "start"):
                file.finish()
        finally:
            if file.is_saved and not as_json:
                output.note(f"\nThe session is saved in {name_of(file.path)}")
    return output.LEFT_UNKNOWN if guide.turn.limit else 0


def _converse(guide: Coach, file: SessionFile, as_json: bool) -> None:
    """Take replies until the game or the input ends.

    At a terminal, a slip can be mended even then.
    """
    while guide.turn.ask or (guide.turn.outcome and sys.stdin.isatty() and not as_json):
        if not as_json:
            last = "Press Enter to finish, or type help to put a slip right."
            output.say(click.style(cards_wanted(guide) if guide.turn.ask else last, bold=True))
            if sys.stdin.isatty():
                click.echo("> ", nl=False)
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
        reply = source_line(0, line).text
        word = reply.lower()
        if not line or word in ("quit", "exit") or not (word or guide.turn.ask):
            return
        if word in ("help", "h", "") and not as_json:
            output.say(_HELP)
        elif word == "board" and not as_json:
            showing.show(CoachQuestion(guide, is_repeat=True).answer(), as_json)
        else:
            answer = CoachQuestion(guide, reply).answer()
            if "error" not in answer.fields:
                file.save(guide)
            showing.show(answer, as_json)
