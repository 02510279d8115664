"""Put a slip right when the player has made only some of a turn's moves."""

import copy
import dataclasses
from typing import NamedTuple

from ...deals.sessions import CoachStep
from ...game.cards import Card
from ...game.game import Game
from .coach import Coach, before_turn, session_of, with_session
from .slips import CardSwap, with_stock_recounted


class Correction(NamedTuple):
    """A coach after a card has been put right in the middle of its turn."""

    coach: Coach
    is_same_turn: bool  # but for that card, so the player carries on from where they are
    moves_kept: int  # otherwise, how many of the moves already made are still legal, and stand


def game_in_mid_turn(coach: Coach, moves_made: int | None) -> Game:
    """The game after so many of the turn's moves. None is before its undoing too."""
    if moves_made is None:
        return before_turn(coach)
    return before_turn(coach).undo(coach.turn.undo).play(*coach.turn.moves[:moves_made])


def corrected_in_mid_turn(coach: Coach, typed: Card, real: Card, moves_made: int) -> Correction:
    """Put a card right, when the player has made the first `moves_made` moves of the turn.

    The coach that is given is left as it was.
    """
    swap = CardSwap(typed, real)
    moves = swap.moves(coach.turn.moves)
    corrected = copy.copy(coach)
    if corrected.correct(typed, real) == dataclasses.replace(coach.turn, moves=moves):
        return Correction(corrected, is_same_turn=True, moves_kept=moves_made)

    game = before_turn(corrected).undo(coach.turn.undo)
    kept = 0
    while kept < moves_made and not game.position.why_illegal(moves[kept]):
        game = game.play(moves[kept])
        kept += 1
    if kept:
        corrected = copy.copy(coach)
        corrected.played(coach.turn.moves[:kept])
        corrected.correct(typed, real)
    return Correction(corrected, is_same_turn=False, moves_kept=kept)


def recounted_in_mid_turn(coach: Coach, count: int, moves_made: int | None) -> Coach:
    """A coach who knows that the stock has `count` cards, once so many moves are made."""
    session = session_of(coach)
    session = session._replace(steps=session.played_steps)
    turn = coach.turn
    if moves_made is not None and (turn.undo or moves_made):
        made = CoachStep(turn.undo, turn.moves[:moves_made], (), own=True, followed=moves_made)
        session = session.with_last(made)
    more = count - len(game_in_mid_turn(coach, moves_made).position.stock)
    return with_session(coach, with_stock_recounted(session, more))
