"""Decide one position, and show how to win it."""

from klondike_solver.game.errors import UnknownCardsError
from klondike_solver.game.position import Position
from klondike_solver.search.results import NO_LIMITS, Clock, Limits, Result, Verdict
from klondike_solver.search.unpacking import tidy_winning_moves


def with_every_card(position: Position) -> Position:
    """The position, if it has no unknown card."""
    if count := len(position.unknown_cards):
        raise UnknownCardsError(f"{count} cards are unknown (??), and solving needs every card")
    return position


def solve(position: Position, *, limits: Limits = NO_LIMITS) -> Result:
    """Decide whether `position` can be won. A win has been replayed on the plain rules."""
    position = with_every_card(position)
    from klondike_solver.search.engine import Engine  # loads Numba

    engine = Engine(limits.memory)
    clock = Clock(limits)
    verdict, limit, nodes = engine.decide(position, limits)
    is_won = verdict is Verdict.WINNABLE
    moves = tidy_winning_moves(position, engine.winning_transfers()) if is_won else []
    return Result(
        verdict=verdict,
        moves=tuple(moves),
        score=position.play(*moves).score,
        nodes=nodes,
        seconds=clock.seconds,
        limit=limit,
    )
