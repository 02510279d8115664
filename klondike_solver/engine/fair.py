"""Ask about a view, in which some cards are ``??``. A question always gets the same answer."""

import functools
import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..game.cards import DECK
from ..game.errors import KlondikeError, our_own_moves
from ..game.game import filled_in, has_open_stock
from ..game.moves import Move, Moves
from ..game.plays import up_to_goal
from ..game.position import Position
from ..kernel import protocol
from ..kernel.fair import patterns
from ..kernel.protocol import MOST_LISTED, Request
from .calls import goal_of, line_in, own_engine, packed, points_of, request_for, set_of
from .limits import NO_LIMITS, NO_NODE_LIMIT, Clock

_MEMORY = 4  # MiB, far more than a layout's nodes can fill
_MOST_GUESSES = 720  # every layout of the most cards that are listed
_SHARE_OF_EXTRAS = 0.6  # a guess at what a player earns of the points that are not for cards home

# Unzipped, a network starts with a line of JSON that names the patterns that it was fitted for. The
# rest is as `load_network` in `kernel/fair/value.py` reads it. `tools/fit_networks.py` makes them.
NETWORKS = Path(__file__).with_name("networks")


class Option(NamedTuple):
    """A way to play on until an unseen card turns.

    Its `rating` is from 0 to 1. If it was tried in layouts, it has half of that's 95% interval.
    """

    moves: tuple[Move, ...]
    rating: float
    margin: float | None


def _request(job: int, view: Position, budget: int, count: int = 0) -> Request:
    rules = view.rules
    purpose = protocol.WIN if rules.passes is None or rules.goal else protocol.MOST_HOME
    goal = goal_of(view, 1 if job == protocol.SHARE else _SHARE_OF_EXTRAS)
    request = request_for(rules, budget, _MEMORY, job=job, purpose=purpose, count=count, **goal)
    request.has_open_stock = has_open_stock(view)
    request.goal_total = min(request.goal_total, len(DECK))
    return request


def _option(rating: int, margin: int, moves: tuple[Move, ...]) -> Option:
    has_margin = margin != protocol.NO_FIGURE
    return Option(
        moves, max(rating, 0) / protocol.ONE, margin / protocol.ONE if has_margin else None
    )


def rated_options(view: Position, budget: int, clock: Clock) -> tuple[list[Option], int]:
    """The options from the best down, and the nodes that they took: about `budget`.

    With too small a budget it takes none, and the ratings are the network's values.
    """
    request = _request(protocol.RATE, view, budget)
    network = network_for(view.rules.draw, has_open_stock(view))
    numbers = iter(own_engine().ask(bytes(request) + packed(view), clock.limits_left(), network))
    nodes, found = next(numbers), [(each, next(numbers), line_in(numbers)) for each in numbers]
    found.sort(key=lambda each: -each[0])
    return [_option(*each) for each in found], nodes


def winnable_shares(
    view: Position, ends: Sequence[Position], budget: int, clock: Clock
) -> list[float]:
    """For positions that follow from `filled_in(view)`, the share of the same layouts that win.

    A layout that is not decided quickly counts as winnable, so the share errs upwards.
    """
    budget = NO_NODE_LIMIT if len(view.unknown_cards) < MOST_LISTED else budget
    request, body = _request(protocol.SHARE, view, budget, len(ends)), map(packed, [view, *ends])
    tried, *wins = own_engine().ask(bytes(request) + b"".join(body), clock.limits_left())
    return [count / tried for count in wins]


def lead_of(
    view: Position, one: Position, other: Position, budget: int, clock: Clock
) -> tuple[float, float]:
    """How far one such position rates above another on the same layouts, and that's margin."""
    request, body = _request(protocol.COMPARE, view, budget, 2), map(packed, [view, one, other])
    network = network_for(view.rules.draw, has_open_stock(view))
    lead, margin = own_engine().ask(bytes(request) + b"".join(body), clock.limits_left(), network)
    return lead / protocol.ONE, margin / protocol.ONE


def guesses(view: Position, most: int = _MOST_GUESSES) -> Iterator[Position]:
    """The first of the layouts, as positions. With up to `MOST_LISTED` unknown cards, all are."""
    size = len(view.unknown_cards)
    if not size:
        return iter([view])
    request = _request(protocol.GUESS, view, 0, min(most, _MOST_GUESSES))
    cards = [DECK[number] for number in own_engine().ask(bytes(request) + packed(view), NO_LIMITS)]
    return (filled_in(view, cards[at : at + size]) for at in range(0, len(cards), size))


class Games(NamedTuple):
    """How the two players of `kernel/players.py` do. It is the same on every machine."""

    ordinary_wins: int
    ordinary_merit: int
    planner_merit: int


def quick_games(position: Position, ordinary: int, planned: int) -> Games:
    """Have each of them play so many games of a position in which every card is known."""
    return Games(*_play(position, ordinary, planned))


def ordinary_game(position: Position) -> tuple[Moves, Position]:
    """The first of the ordinary player's games, replayed on the plain rules, and its end."""
    with our_own_moves(position):
        line = line_in(iter(_play(position, 1, 0, wants_line=True)[len(Games._fields) :]))
        moves = up_to_goal(position, line)
        return moves, position.play(*moves)


def _play(position: Position, ordinary: int, planned: int, wants_line: bool = False) -> list[int]:
    view = position.view() if planned else position
    asked = {"count": ordinary, "width": planned, "cards": set_of(view.unknown_cards)}
    asked |= goal_of(position) | points_of(position)
    asked |= {"has_open_stock": has_open_stock(view), "wants_line": wants_line}
    request = request_for(position.rules, None, _MEMORY, job=protocol.PLAY, **asked)
    network = network_for(view.rules.draw, has_open_stock(view)) if planned else b""
    return own_engine().ask(bytes(request) + packed(position), NO_LIMITS, network)


def network_for(draw: int, has_open_stock: bool) -> bytes:
    """The network that suits a game. An open stock is all known, and has unlimited passes."""
    return _read("limited" if not has_open_stock else "draw-1" if draw == 1 else "draw-3")


@functools.cache
def _read(name: str) -> bytes:
    heading, _, weights = gzip.decompress((NETWORKS / f"{name}.gz").read_bytes()).partition(b"\n")
    if json.loads(heading) != patterns.described():
        raise KlondikeError(
            f"the {name} network was fitted for other patterns than the kernel's; "
            f"run python -m tools.fit_networks {name}"
        )
    return weights
