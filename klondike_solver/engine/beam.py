"""Ask the beam search for a better line. Each line that it gives has been replayed.

One run of that search is a *sweep*. Each sweep adds its nodes to the clock that it is given.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..game.bounds import cards_needed
from ..game.cards import DECK, KING, SUITS, Card
from ..game.errors import MoveError, illegal_move_is_our_bug
from ..game.goals import Heights
from ..game.moves import Moves, length_of
from ..game.plays import up_to_goal, with_cheapest_redeals
from ..game.position import Position
from ..kernel import protocol
from ..kernel.protocol import (
    MOST_LENGTH,
    JobRequest,
    PackedGoal,
    PackedRanking,
    SweepAnswer,
    SweepRequest,
)
from .calls import own_engine
from .limits import SHORT_MEMORY, Clock, Limit
from .packing import (
    LIMITS,
    next_answer,
    next_line,
    packed_cards,
    packed_goal,
    packed_nodes,
    packed_position,
    packed_rules,
    packed_score,
    packed_score_for_goal,
    request_for,
)

ALL_HOME = (KING,) * len(SUITS)

# What a sweep's bound may miss for each such card: in eighths of a move, or thirds of a point.
USUAL_RANKING = PackedRanking(face_down=12, stock=10, waste=2)
_RANKING_FOR_POINTS = PackedRanking(face_down=24, stock=24, waste=5)


class Sweep(NamedTuple):
    """What one sweep, or several in a row, have found."""

    moves: Moves  # a better line, or none
    is_proved: bool = False  # no line is better still
    limit: Limit | None = None  # what cut the work short
    is_widest: bool = False  # the sweep was as wide as its memory allows
    least_length: int = 0  # no line is shorter than this


def sweep(
    position: Position,
    shorter_than: int,
    width: int,
    clock: Clock,
    memory: int = SHORT_MEMORY,
    barred: Iterable[Card] = (),
    ranking: PackedRanking = USUAL_RANKING,
    heights: Heights = ALL_HOME,
) -> Sweep:
    """Look for a line of fewer moves that builds the foundations up to `heights`.

    The line must meet the position's goal too. With no goal, any line that gets as many cards home
    will do. No line uses a ``??``, or moves a `barred` card to the tableau.

    The sweep keeps `width` nodes at a time, in `memory` MiB. Less memory can change what it finds,
    so work that must repeat exactly takes the default.
    """
    wanted = packed_cards(card for card in DECK if card.rank <= heights[SUITS.index(card.suit)])
    if position.rules.goal:
        goal = PackedGoal(total=max(sum(heights), cards_needed(position)), cards=wanted, ranks=0)
    else:
        goal = PackedGoal(total=sum(heights), cards=0, ranks=0)
    request = SweepRequest(
        rules=packed_rules(position.rules),
        goal=goal,
        score=packed_score_for_goal(position),
        ranking=ranking,
        for_points=False,
        length_to_beat=shorter_than,
        width=width,
        max_nodes=packed_nodes(clock.limits_left().max_nodes),
        wanted=wanted,
        barred=packed_cards(barred),
        most_home=len(DECK),
    )
    answer, found = _run(position, request, clock, memory)
    if length_of(found.moves) >= shorter_than:  # building by any suit, it counts too few moves
        found = found._replace(moves=())
    if found.limit or request.barred:
        return with_proof_of_length(found, 0, shorter_than)
    return with_proof_of_length(found, answer.least_length, shorter_than)


def with_proof_of_length(found: Sweep, least_length: int, shorter_than: int) -> Sweep:
    """Add what follows if no line is shorter than `least_length`.

    That proves the line found to be the shortest if it is just so long. If none was found, it may
    prove that there is none under `shorter_than`.
    """
    length = length_of(found.moves) or shorter_than
    return found._replace(least_length=least_length, is_proved=least_length >= length)


def sweep_for_points(
    position: Position,
    more_than: int,
    width: int,
    clock: Clock,
    memory: int = SHORT_MEMORY,
    most_home: int = len(DECK),
) -> Sweep:
    """Look for a win with a standard score above `more_than`.

    For a goal of points, `more_than` must be one short of them, and the first such line is enough.
    In a lost game, `most_home` is fewer than all the cards, and the line need not be a win.
    """
    goal = packed_goal(position)
    if most_home < len(DECK) and not position.rules.goal:
        goal = PackedGoal(total=0, cards=0, ranks=0)
    request = SweepRequest(
        rules=packed_rules(position.rules),
        goal=goal,
        score=packed_score(position, more_than),
        ranking=_RANKING_FOR_POINTS,
        for_points=True,
        length_to_beat=MOST_LENGTH,
        width=width,
        max_nodes=packed_nodes(clock.limits_left().max_nodes),
        wanted=packed_cards(DECK),
        barred=0,
        most_home=most_home,
    )
    answer, found = _run(position, request, clock, memory)
    return found._replace(is_proved=bool(answer.is_exhaustive) and not found.limit)


def _run(
    position: Position, details: SweepRequest, clock: Clock, memory: int
) -> tuple[SweepAnswer, Sweep]:
    """Call the kernel and replay its line. Return its answer, and the sweep with nothing proved."""
    request = request_for(protocol.SWEEP, JobRequest(sweep=details), position.rules, memory)
    numbers = iter(own_engine().ask(request + packed_position(position), clock.limits_left()))
    answer = next_answer(SweepAnswer, numbers)
    clock.nodes += answer.nodes
    moves: Moves = next_line(numbers)
    with illegal_move_is_our_bug(position):
        if moves and details.score.is_needed:
            moves = with_cheapest_redeals(position, moves)
        moves = up_to_goal(position, moves)
        end = position.play(*moves)
        has_enough = end.is_won if end.rules.goal else sum(end.foundations) >= details.goal.total
        if moves and not has_enough:
            raise MoveError("the moves fall short")
    is_widest = details.width >= answer.greatest_width
    return answer, Sweep(moves, limit=LIMITS.get(answer.status), is_widest=is_widest)
