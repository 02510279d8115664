"""The end of a game on the table: a win beside its par, or no more moves."""

import dataclasses
from dataclasses import dataclass

from ...analysis.grades import par_score, short_win
from ...deals.parsing.json_text import typed
from ...engine.limits import Verdict
from ...game.game import Game
from ...game.moves import length_of
from ...game.position import Position, has_missed_goal
from ...game.wording import counted, missed_goal, score_text, win_words
from .display import Action, Display, Tap

NO_USEFUL_MOVE = "No useful move is left"


@dataclass
class _Par:
    """A deal's par. A goal has no score, and a search that was stopped gives neither."""

    length: int | None = None
    score: int | None = None


def keep_par(tap: Tap, start: Position) -> None:
    """Work out the par of a game that has been won, and put it in the tap's notes."""
    par = _Par()
    win = short_win(start, tap.limits)
    if win.verdict is Verdict.WINNABLE and not win.limit:
        par = _Par(win.length, par_score(start, win, tap.limits))
    tap.note("par", dataclasses.asdict(par))


def show_win(tap: Tap, game: Game, has_par: bool) -> None:
    """Announce a win. Any par takes a moment, so the page asks for that next."""
    display = tap.display
    rules = game.start.rules
    par = _Par()
    if has_par and tap.notes.get("par"):
        par = typed(_Par, tap.notes["par"])
    elif has_par:
        display.then = Action("par", busy="Working out par")
    score = f"a score of {score_text(game.position.score, rules)}"
    if par.score is not None:
        score += f" (par {score_text(par.score, rules)})"
    moves = counted(length_of(game.moves), "move")
    if par.length is not None:
        moves += f" (par {par.length})"
    display.ending = "Goal met" if rules.goal else "You win"
    if tap.notes.get("solved_by") == [*map(str, game.moves)]:
        display.ending = "Solved"
    display.say(f" with {score}, in {moves}.", win_words(rules).victory, Verdict.WINNABLE)


def show_dead_end(display: Display, position: Position, says_why: bool) -> None:
    """Announce that no line of play turns another card, or gets more home."""
    if has_missed_goal(position):
        display.ending = "Goal missed"
        why = missed_goal(position)
    else:
        display.ending = NO_USEFUL_MOVE
        score = score_text(position.score, position.rules)
        why = f"No card can be turned, and no more can get home. The score is {score}."
    if says_why:
        display.say(why)
