"""The ways in which our screens come by a coach: anew, for a game, or from an earlier one."""

from typing import Any

from ...deals.sessions import Aim, CoachStep
from ...engine.limits import Limits
from ...game.auto_home import players_moves
from ...game.errors import PositionError, Remedy, RulesError
from ...game.game import Game
from ...game.moves import shared_length
from ...game.position import Position
from ...game.rules import Rules
from .coach import Coach, add_own_step, aim_of, before_turn, session_of, with_session


def new_coach(start: Position | Rules, aim: Aim, limits: Limits) -> Coach:
    """A coach for a position, or for a new game under some rules."""
    return Coach(
        start,
        undo=aim.may_undo,
        best_score=aim.best_score,
        max_moves=aim.max_moves,
        auto_home=aim.auto_home,
        limits=limits,
    )


def coach_for(game: Game, aim: Aim, limits: Limits) -> Coach:
    """A coach who takes up a game. The moves made so far can be undone, and are not judged."""
    if game.remembered:
        raise PositionError("this is a coaching session", remedy=Remedy.RESUME_THE_COACH)
    coach = new_coach(game.start, aim, limits)
    if moves := players_moves(game.start, game.moves) if aim.auto_home else game.moves:
        add_own_step(coach, CoachStep(0, moves, own=True, followed=len(moves)))
    return coach


def resumed_coach(session: Any, aim: Aim, limits: Limits, stops_auto_home: bool) -> Coach:
    """The coach of a session's JSON, with any part of `aim` that the session lacked."""
    if stops_auto_home:
        session = without_auto_home(Coach.from_session(session, limits=limits)).session
    coach = Coach.from_session(
        session,
        undo=aim.may_undo,
        best_score=aim.best_score,
        max_moves=aim.max_moves,
        limits=limits,
    )
    if aim.auto_home and not aim_of(coach).auto_home:
        raise RulesError("this session began without automatic moves, and must go on without")
    return coach


def without_undo(coach: Coach) -> Coach:
    """A coach who has been told the same, and asks for no undoing unless its aim needs that."""
    session = session_of(coach)
    steps = session.played_steps if coach.turn.undo else session.steps
    aim = session.aim._replace(may_undo=False)
    return with_session(coach, session._replace(aim=aim, steps=steps))


def without_auto_home(coach: Coach) -> Coach:
    """A coach who has been told the same, for an app that no longer sends cards home by itself.

    The moves that it did make are written into the steps.
    """
    session = session_of(coach)
    if not session.aim.auto_home:
        return coach
    game = session.replayed([])
    written = Game(session.start)
    steps = []
    for step in session.played_steps:
        played = game.undo(step.undo).play(*step.moves)
        steps.append(_step_between(written, played)._replace(cards=step.cards, own=step.own))
        written = played.spelled_out()
        game = step.after(game)

    aim = session.aim._replace(auto_home=False)
    other = with_session(coach, session._replace(aim=aim, steps=tuple(steps)))
    if (rest := _step_between(written, before_turn(coach))).moves:  # since the last cards were told
        add_own_step(other, rest)
    return other


def _step_between(plain: Game, later: Game) -> CoachStep:
    """The step from a plain game to a `later` one, with its automatic moves. None is judged."""
    moves = later.spelled_out().moves
    same = shared_length(plain.moves, moves)
    return CoachStep(len(plain.moves) - same, moves[same:], own=True, followed=len(moves) - same)
