"""A turn of the coach, cut into what one press of Next shows."""

from typing import NamedTuple

from ...analysis.coaching.coach import Coach, before_turn, session_of
from ...answers.blocks import Paragraph
from ...answers.coach_words import Loss, TurnStep, going_home, words_for_turn
from ...game.wording import narrated


class ShownStep(NamedTuple):
    """One press of Next.

    `before` and `done` count the turn's moves that have been made, until this step and with it.
    None means that the turn's undoing has not been done either.
    """

    paragraphs: list[Paragraph]
    before: int | None
    done: int | None
    played: TurnStep | None = None  # one card's move, or a run of draws
    earlier: str = ""  # the move before, in case the player has skipped it
    loss: Loss | None = None


def steps_of(coach: Coach) -> list[ShownStep]:
    """Any word on the player's own move, what is said first, each move, and then the ending."""
    words = words_for_turn(coach)
    steps = []
    if words.warning:
        steps.append(ShownStep([words.warning], None, None))
    pending = [words.gone_home] if words.gone_home else []
    if words.undoing:
        steps.append(ShownStep([*pending, words.undoing, *words.before], None, 0))
        pending = []
    elif words.before and words.steps:
        steps.append(ShownStep([*pending, *words.before], 0, 0))
        pending = []
    else:
        pending += words.before

    moves_before = len(coach.moves) - coach.turn.undo
    earlier = "" if steps else _own_move(coach)
    done = 0
    for step in words.steps:
        sentence = f"{narrated(step.position, step.moves)}."
        numbered = f"{moves_before + done + 1}. {sentence}"  # or else two draws would read alike
        paragraph = Paragraph(numbered, f" {going_home(step.automatic)}".rstrip())
        steps.append(ShownStep([*pending, paragraph], done, step.done, step, earlier))
        pending = []
        earlier = numbered
        done = step.done

    last = pending + words.after
    if last or words.loss or not steps or steps[-1].done is None:
        steps.append(ShownStep(last, done, len(coach.turn.moves), None, earlier, words.loss))
    return steps


def _own_move(coach: Coach) -> str:
    """The last move in words, if the player chose it."""
    last_steps = session_of(coach).played_steps[-1:]
    if not any(step.own and step.moves for step in last_steps):
        return ""
    game = before_turn(coach)
    return f"{len(game.moves)}. {narrated(game.positions[-2], game.moves[-1:])}."
