"""Give a hint."""

from klondike_solver.analysis.hints.advice import Hint
from klondike_solver.game.position import Position
from klondike_solver.search.results import NO_LIMITS, Limits
from klondike_solver.search.solver import with_every_card


def hint(position: Position, *, limits: Limits = NO_LIMITS) -> Hint:
    """What to play now. The time limit is for the whole hint."""
    position = with_every_card(position)
    from klondike_solver.analysis.hints.exact import exact_hint  # loads Numba

    return exact_hint(position, limits)
