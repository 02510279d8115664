"""Ask the beam search for a better line. Each sweep adds its nodes to its clock."""

from collections.abc import Iterable
from typing import NamedTuple

from ..game.bounds import cards_needed
from ..game.cards import DECK, KING, SUITS, Card
from ..game.errors import MoveError, our_own_moves
from ..game.goals import Heights
from ..game.moves import Moves, length_of
from ..game.plays import up_to_goal, with_cheapest_redeals
from ..game.position import Position
from ..kernel import protocol
from ..kernel.protocol import MOST_LENGTH
from .calls import (
    LIMITS,
    goal_of,
    line_in,
    own_engine,
    packed,
    points_of,
    request_for,
    scoring_of,
    set_of,
)
from .limits import SHORT_MEMORY, Clock, Limit

ALL_HOME = (KING,) * len(SUITS)


class Ranking(NamedTuple):
    """What the bound may miss for each such card: eighths of a move, or thirds of a point."""

    face_down: int
    stock: int
    waste: int = 2


USUAL_RANKING = Ranking(face_down=12, stock=10)
_RANKING_FOR_POINTS = Ranking(face_down=24, stock=24, waste=5)


class Sweep(NamedTuple):
    """Any better line, whether there is surely none better still, and any limit met.

    One that `is_widest` was as wide as its memory allows. No line is shorter than `least`.
    """

    moves: Moves
    is_proved: bool = False
    limit: Limit | None = None
    is_widest: bool = False
    least: int = 0


def sweep(
    position: Position,
    shorter_than: int,
    width: int,
    clock: Clock,
    memory: int = SHORT_MEMORY,
    barred: Iterable[Card] = (),
    ranking: Ranking = USUAL_RANKING,
    heights: Heights = ALL_HOME,
) -> Sweep:
    """Look for a shorter way to meet the goal by building the foundations to at least `heights`.

    With no goal, any line that gets as many cards home will do. A line does without any ``??``.
    It keeps `width` nodes at a time. The `barred` cards are kept from moving to the tableau. A
    fixed amount of work must take the usual `memory`, as less would change what it finds.
    """
    wanted, total = _cards_up_to(heights), sum(heights)
    asked = {"cards": wanted, "barred": set_of(barred), "goal_total": total}
    if position.rules.goal:
        asked |= {"goal_total": max(total, cards_needed(position)), "goal_cards": wanted}
    asked |= points_of(position) | {"length_to_beat": shorter_than}
    found = _sweep(position, width, ranking, clock, memory, **asked)
    if length_of(found.moves) >= shorter_than:  # building by any suit, it counts too few moves
        found = found._replace(moves=())
    least = 0 if found.limit or asked["barred"] else found.least
    is_proved = least >= (length_of(found.moves) or shorter_than)
    return found._replace(is_proved=is_proved, least=least)


def sweep_for_points(
    position: Position,
    more_than: int,
    width: int,
    clock: Clock,
    memory: int = SHORT_MEMORY,
    most_home: int = len(DECK),
) -> Sweep:
    """Look for a win with a higher standard score. For a goal of points, the first is enough.

    In a lost game, where `most_home` is fewer than all the cards, any line will do.
    """
    asked = {"purpose": protocol.POINTS, "cards": set_of(DECK), "most_home": most_home}
    asked |= {"goal_total": 0} if most_home < len(DECK) else {}
    asked |= goal_of(position) | scoring_of(position, more_than) | {"length_to_beat": MOST_LENGTH}
    found = _sweep(position, width, _RANKING_FOR_POINTS, clock, memory, **asked)
    return found._replace(is_proved=bool(found.least) and not found.limit, least=0)


def _cards_up_to(heights: Heights) -> int:
    return set_of(card for card in DECK if card.rank <= heights[SUITS.index(card.suit)])


def _sweep(
    position: Position, width: int, ranking: Ranking, clock: Clock, memory: int, **asked: int
) -> Sweep:
    limits, body = clock.limits_left(), packed(position)
    asked = {"job": protocol.SWEEP, "width": width, "most_home": len(DECK)} | asked
    request = request_for(position.rules, limits.max_nodes, memory, **asked)
    request.face_down_cost, request.stock_cost, request.waste_cost = ranking
    status, nodes, proved, widest, *line = own_engine().ask(bytes(request) + body, limits)
    clock.nodes += nodes
    moves: Moves = line_in(iter(line))
    with our_own_moves(position):
        if moves and request.needs_points:
            moves = with_cheapest_redeals(position, moves)
        end = position.play(*(moves := up_to_goal(position, moves)))
        has_enough = end.is_won if end.rules.goal else sum(end.foundations) >= request.goal_total
        if moves and not has_enough:
            raise MoveError("the moves fall short")
    return Sweep(moves, False, LIMITS.get(status), width >= widest, proved)
