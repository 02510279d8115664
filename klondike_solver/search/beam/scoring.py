"""Raise a win's standard score: with a fixed amount of work, or until it is proved the highest."""

import itertools
from collections.abc import Iterator, Sequence

from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.beam.driver import BeamSearch, Best
from klondike_solver.search.limits import Clock, Limit
from klondike_solver.search.lines.redeals import with_cheapest_redeals

# Narrow sweeps come first, because the higher the score to beat, the more a sweep can prune.
_USUAL_WIDTHS = (60, 300, 1200, 4000)
_WIDENING = 4


def ever_higher(
    beam: BeamSearch, position: Position, moves: Sequence[Move], clock: Clock, keeps_on: bool
) -> Iterator[Best]:
    """The best win after each of the usual sweeps, and then after wider ones if it `keeps_on`."""
    moves, width = with_cheapest_redeals(position, moves), 0
    for number in itertools.count() if keeps_on else range(len(_USUAL_WIDTHS)):
        width = _USUAL_WIDTHS[number] if number < len(_USUAL_WIDTHS) else _WIDENING * width
        width = min(width, beam.widest)
        score = position.play(*moves).score
        found, is_exhaustive, limit = beam.sweep_for_points(position, score, width, clock)
        if found:
            moves = with_cheapest_redeals(position, found)
        elif width == beam.widest and not is_exhaustive:
            limit = limit or Limit.MEMORY
        yield Best(moves, is_exhaustive, limit)
        if is_exhaustive or limit:
            return
