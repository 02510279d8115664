"""``klondike coach``: turns and replies, for a person or a program, until either of them ends."""

import sys
from pathlib import Path

import click

from ... import answers
from ...analysis.coaching.coach import Coach, aim_of, session_of
from ...analysis.coaching.starting import coach_for, new_coach, resumed_coach
from ...answers.coach import CoachQuestion, is_why, parts_of_turn
from ...answers.coach_words import IF_GONE_HOME, cards_wanted
from ...deals.parsing.lines import source_line, text_of
from ...deals.sessions import Aim, game_of, session_json_in
from ...engine.fair import has_chances
from ...engine.limits import Limits
from ...game.errors import KlondikeError, Remedy
from ...game.rules import Rules
from ...game.wording import as_sentence
from ...system.files import name_of
from .. import options, output, showing
from ..coach_session_file import SessionFile, newest_session
from ..game_options import GameOptions
from ..options import flag

_HELP = """\
Type the cards that I ask for, like 7H, 10s or Q♦. Or type one of these:
  7H 3C KS   after a draw, more cards than I ask for, if you drew on
  ?          in place of a covered card of the waste that you cannot see
  draw 5H:3  your moves in place of those shown, as far as the first new card
             (5H:3 puts the 5♥ on column 3; AS:F sends the A♠ to its foundation)
  why        the reason for these moves, and your chance to win
  take back  "I will undo that mistake of mine"; no card is forgotten
  undo       take back the last cards or moves that you typed (back does too)
  fix 7H 7D  what you typed as 7♥, however long ago, is really the 7♦
  board      show this turn again
  review     look back at the game: your mistakes, and your luck
  quit       stop for now; klondike coach --resume carries on"""


@click.command(short_help="Talk you through the game in front of you.")
@options.position_options
@flag("--undo", "Your game can undo, so win whenever the deal can be won.")
@flag("--best-score", "Find the cards by undoing, and then restart and play for points.")
@options.max_moves_option
@click.option(
    "--auto-home/--no-auto-home", default=None, help="Whether your game sends cards home by itself."
)
@flag("--resume", "Carry on the last session, or the one in FILE.")
@options.limit_options()
@options.json_as("Write each turn as a line of JSON.")
def coach(
    game: GameOptions,
    undo: bool,
    best_score: bool,
    max_moves: int | None,
    auto_home: bool | None,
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
    aim = Aim(undo, best_score, max_moves, bool(auto_home))
    path = None
    if resume:
        path = Path(*game.file) if game.file else newest_session()
        with text_of(path, Remedy.GIVE_A_SESSION) as source:
            guide = resumed_coach(session_json_in(source), aim, limits, auto_home is False)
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
            conversation = _Conversation(guide, file, limits, as_json)
            conversation.run(is_repeat=resume)
            is_final = guide.turn.outcome == "won" or guide.turn.lost_from in ("deal", "start")
            if is_final and not conversation.has_more_parts:
                file.finish()
        finally:
            if file.is_saved and not as_json:
                output.note(f"\nThe session is saved in {name_of(file.path)}")
                if guide.turn.outcome and has_chances(guide.start):
                    output.note("To look back at the game, give that file to klondike review.")
    return output.LEFT_UNKNOWN if guide.turn.limit else 0


def _is_terminal() -> bool:
    return sys.stdin.isatty()


class _Conversation:
    """Shows turns and takes replies, until the game or the input ends.

    A person at a terminal gets a long turn in parts, and can still reply after the last.
    """

    def __init__(self, guide: Coach, file: SessionFile, limits: Limits, as_json: bool) -> None:
        self._guide = guide
        self._file = file
        self._limits = limits
        self._as_json = as_json
        self._is_person = _is_terminal() and not as_json
        self._part = 0  # of the turn, that is on show

    @property
    def has_more_parts(self) -> bool:
        """Whether some of the turn has yet to be shown."""
        return self._is_person and self._part + 1 < len(parts_of_turn(self._guide))

    def run(self, is_repeat: bool) -> None:
        self._show(is_repeat=is_repeat)
        while self._guide.turn.ask or (self._guide.turn.outcome and self._is_person):
            has_more = self.has_more_parts
            if not self._as_json:
                output.say(self._prompt(has_more))
                if self._is_person:
                    click.echo("> ", nl=False)
            line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
            reply = source_line(0, line).text
            if not line or reply.lower() in ("quit", "exit"):
                return
            if has_more and not reply:
                self._part += 1
                self._show()
            elif reply or self._guide.turn.ask:
                self._take(reply)
            else:
                return

    def _prompt(self, has_more: bool) -> str:
        guide = self._guide
        if has_more:
            return click.style("Press Enter for the next moves, or type help.", bold=True)
        if guide.turn.ask:
            question = click.style(cards_wanted(guide), bold=True)
            return f"{question} {IF_GONE_HOME}" if aim_of(guide).auto_home else question
        review = "review to look back at the game, or " if has_chances(guide.start) else ""
        last = f"Press Enter to finish. Or type {review}help to put a slip right."
        return click.style(last, bold=True)

    def _take(self, reply: str) -> None:
        word = reply.lower()
        if self._as_json:
            self._show(reply)
        elif word in ("help", "h", ""):
            output.say(_HELP)
        elif word == "board":
            self._show(is_repeat=True)
        elif word == "review":
            self._review()
        else:
            self._show(reply)

    def _show(self, reply: str | None = None, is_repeat: bool = False) -> None:
        part = self._part if self._is_person else None
        answer = CoachQuestion(self._guide, reply, is_repeat, part).answer()
        if reply is not None and not is_why(reply) and "error" not in answer.fields:
            self._part = 0
            self._file.save(self._guide)
        showing.show(answer, self._as_json)

    def _review(self) -> None:
        """Review the moves that have been made, which at the end are all that were advised."""
        game = game_of(session_of(self._guide), plays_ending=not self.has_more_parts)
        try:
            showing.show(answers.ReviewQuestion(game, self._limits).answer(), as_json=False)
        except KlondikeError as error:
            output.say(as_sentence(str(error)))
