"""Ask the beam search for a better line. Each sweep adds its nodes to its clock."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..game.cards import DECK, KING, SUITS, Card
from ..game.errors import MoveError, our_own_moves
from ..game.moves import Moves
from ..game.position import Position
from ..game.scoring import free_redeals, redeal_cost
from ..kernel import protocol
from ..kernel.protocol import MOST_LENGTH
from .calls import LIMITS, line_in, own_engine, packed, request_for, set_of
from .limits import SHORT_MEMORY, Clock, Limit

_FAR_FROM_FLOOR = 1_000_000  # no line loses this many points, so the kernel needs no higher score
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

    One that `is_widest` was as wide as its memory allows.
    """

    moves: Moves
    is_proved: bool = False
    limit: Limit | None = None
    is_widest: bool = False


def sweep(
    position: Position,
    shorter_than: int,
    width: int,
    clock: Clock,
    memory: int = SHORT_MEMORY,
    barred: Iterable[Card] = (),
    ranking: Ranking = USUAL_RANKING,
    heights: Sequence[int] = ALL_HOME,
) -> Sweep:
    """Look for a shorter way to build the foundations to `heights`, or to as many cards.

    It keeps `width` nodes at a time. The `barred` cards are kept from moving to the tableau. A
    fixed amount of work must take the usual `memory`, as less would change what it finds.
    """
    wanted = set_of(card for card in DECK if card.rank <= heights[SUITS.index(card.suit)])
    asked = {"width": width, "bound": shorter_than, "cards": wanted, "barred": set_of(barred)}
    found = _sweep(position, ranking, clock, memory, sum(heights), **asked)
    return found if found.moves or shorter_than <= MOST_LENGTH else found._replace(is_proved=False)


def sweep_for_points(
    position: Position,
    more_than: int,
    width: int,
    clock: Clock,
    memory: int = SHORT_MEMORY,
    most_home: int = len(DECK),
) -> Sweep:
    """Look for a win with a higher standard score.

    In a lost game, where `most_home` is fewer than all the cards, any line will do.
    """
    banked = max(position.score - _FAR_FROM_FLOOR, 0)
    asked = {"goal": protocol.POINTS, "width": width, "cards": set_of(DECK), "most_home": most_home}
    asked |= {"bound": more_than - banked, "score": position.score - banked}
    asked["free_redeals"] = free_redeals(position.pass_number, position.rules)
    asked["redeal_cost"] = redeal_cost(position.rules)
    least_home = most_home if most_home == len(DECK) else 0
    return _sweep(position, _RANKING_FOR_POINTS, clock, memory, least_home, **asked)


def _sweep(
    position: Position, ranking: Ranking, clock: Clock, memory: int, home: int, **asked: int
) -> Sweep:
    limits, body = clock.limits_left(), packed(position)
    request = request_for(position.rules, limits.max_nodes, memory, job=protocol.SWEEP, **asked)
    request.face_down_cost, request.stock_cost, request.waste_cost = ranking
    status, nodes, is_exhaustive, widest, *line = own_engine().ask(bytes(request) + body, limits)
    clock.nodes += nodes
    moves, limit = line_in(iter(line)), LIMITS.get(status)
    with our_own_moves(position):
        if moves and sum(position.play(*moves).foundations) < home:
            raise MoveError(f"the moves do not get {home} cards home")
    return Sweep(moves, bool(is_exhaustive) and not limit, limit, request.width >= widest)
