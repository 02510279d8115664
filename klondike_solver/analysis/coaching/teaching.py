"""What the coach can teach: why its turn is right, the chance of a win, and a player's mistake."""

import dataclasses

from ...deals.sessions import Aim, CoachStep, Session
from ...engine.fair import FairPlayer, hint_budgets
from ...engine.limits import Clock, Limits, UndecidedError
from ...game.cards import UNKNOWN
from ...game.game import Game, known_cards, with_each_card, with_lone_card_deduced
from ...game.position import without_worrying_back
from ...game.wording import win_words
from ..mistakes import Judge, Mistake
from ..reasons import reason_for
from .turns import Turn

_MOST_JUDGED = 8  # of the moves in one reply, from the last. A whole game is for a review.


def reason_for_turn(turn: Turn, before: Game) -> str:
    """Why to make a turn, in a sentence. `before` is the game once the turn's undoing is done."""
    if turn.outcome == "won":
        words = win_words(before.start.rules)
        return f"This {words.wins}." if turn.moves else f"{words.victory}."
    if turn.outcome and turn.moves:
        return "This gets what is still to be had."
    if turn.outcome:
        return "Nothing more is to be gained."
    if turn.limit:
        return "The search reached its limit."
    if not turn.moves:
        return "I need the cards that you can see."
    before_last = before.play(*turn.moves[:-1]).position
    return f"This {reason_for(before_last, turn.moves[-1:])}."


def chance_for_turn(turn: Turn, before: Game, aim: Aim, limits: Limits) -> float | None:
    """The chance of a win by fair play with no more undoing, or None where no estimate is true."""
    if turn.outcome:
        return {"won": 1.0, "lost": 0.0}.get(turn.outcome)
    view = before.position
    if not turn.moves or aim.counts_every_move(view.rules):
        return None
    if aim.keeps_winnings(view.rules):
        view = without_worrying_back(view)
    budget, _ = hint_budgets(limits, view.rules)
    try:
        return FairPlayer(budget, Clock(limits)).ratings(view).chance
    except UndecidedError:
        return None


def last_mistake(session: Session, game: Game, limits: Limits) -> Mistake | None:
    """The first move of the player's own, in the last step, that gave up much of their chance.

    `game` is what the session's steps lead to. A move is judged by what was known before it.
    """
    *earlier, step = session.played_steps or [CoachStep(0, ())]
    own_moves = min(len(step.moves) - step.followed, _MOST_JUDGED) if step.own else 0
    if own_moves <= 0 or step.cards is None or step.taken_back:
        return None
    if session.aim.counts_every_move(game.start.rules):
        return None
    known = known_cards(session.start).union(*(each.cards or () for each in earlier))
    start = with_each_card(game.start, lambda card: card if card in known else UNKNOWN)
    then = dataclasses.replace(game.undo(own_moves), start=with_lone_card_deduced(start))
    clock = Clock(limits)
    for move in step.moves[-own_moves:]:
        if then.turned_cards:  # the player has seen cards, which this game has not been told
            break
        before = then.position
        then = then.play(move)
        number = len(then.moves)
        after = (game.positions[number - 1] if then.turned_cards else before).play(move)
        try:
            if mistake := Judge([before, after], [move], clock).mistake_at(1):
                return dataclasses.replace(mistake, move=number)
        except UndecidedError:
            break
    return None
