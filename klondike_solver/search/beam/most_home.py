"""A short way to get the most cards home in a lost game."""

from collections.abc import Sequence
from typing import NamedTuple

from klondike_solver.game.errors import MoveError
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.beam.driver import BeamSearch
from klondike_solver.search.beam.shortening import shortened
from klondike_solver.search.exact.driver import ExactSearch
from klondike_solver.search.limits import Clock, Limit
from klondike_solver.search.lines.tidying import without_loops, without_round_trips
from klondike_solver.search.results import Verdict


class MostHome(NamedTuple):
    """A line, the cards home after it, whether no line gets more there, and any limit met."""

    moves: Sequence[Move]
    cards: int
    is_proved: bool
    limit: Limit | None


def most_home(
    exact: ExactSearch, beam: BeamSearch, position: Position, width: int, clock: Clock
) -> MostHome:
    """The exact search finds how many can get home, and the beam, which counts the nodes, how."""
    verdict, limit, nodes, cards = exact.decide(
        position, clock.limits_left(beam.nodes), counts_home=True
    )
    beam.nodes += nodes
    line = without_loops(without_round_trips(position, exact.winning_steps()))
    moves: Sequence[Move] = line.moves
    heights = line.position.foundations
    if moves and not limit:
        moves, _, limit = shortened(beam, position, moves, width, clock, heights)
    if not sum(position.play(*moves).foundations) == sum(heights) == cards:
        raise MoveError(f"the moves do not get {cards} cards home")
    return MostHome(moves, sum(heights), verdict is Verdict.UNWINNABLE, limit)
