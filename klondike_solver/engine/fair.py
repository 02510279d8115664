"""Ask about a view: a position in which some cards are ``??``. The answers repeat exactly."""

import functools
import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..game.cards import DECK
from ..game.errors import KlondikeError, illegal_move_is_our_bug
from ..game.game import filled_in, has_open_stock
from ..game.moves import Move, Moves
from ..game.plays import up_to_goal
from ..game.position import Position
from ..kernel import protocol
from ..kernel.fair import patterns
from ..kernel.protocol import MOST_LISTED, NO_NODE_LIMIT, JobRequest, PackedGoal
from .calls import own_engine
from .limits import NO_LIMITS, Clock
from .packing import (
    next_answer,
    next_line,
    packed_cards,
    packed_goal,
    packed_nodes,
    packed_position,
    packed_rules,
    packed_score_for_goal,
    request_for,
)

_MEMORY = 4  # MiB, far more than a layout's nodes can fill
_MOST_GUESSES = 720  # every layout of the most cards that are listed
_SHARE_OF_EXTRAS = 0.6  # a guess at what a player earns of the points that are not for cards home

# Unzipped, a network starts with a line of JSON that names the patterns that it was fitted for. The
# rest is as `load_network` in `kernel/fair/value.py` reads it. `tools/fit_networks.py` makes them.
NETWORKS = Path(__file__).with_name("networks")


class Option(NamedTuple):
    """A way to play on until an unseen card turns."""

    moves: tuple[Move, ...]
    rating: float  # from 0 to 1
    margin: float | None  # half the width of the rating's 95% interval, if it was tried in layouts


def _trial(
    job: int, view: Position, ends: Sequence[Position], budget: int, clock: Clock
) -> Iterator[int]:
    """Run one of the jobs that try a view in many layouts, and return the kernel's numbers."""
    rules = view.rules
    is_share = job == protocol.SHARE
    goal = packed_goal(view, 1 if is_share else _SHARE_OF_EXTRAS)
    details = protocol.TrialRequest(
        rules=packed_rules(rules),
        goal=PackedGoal(total=min(goal.total, len(DECK)), cards=goal.cards, ranks=goal.ranks),
        max_nodes=packed_nodes(budget),
        counts_home=rules.passes is not None and not rules.goal,
        has_open_stock=has_open_stock(view),
        position_count=len(ends),
    )
    request = request_for(job, JobRequest(trial=details), rules, _MEMORY)
    body = b"".join(map(packed_position, [view, *ends]))
    network = b"" if is_share else network_for(view)
    return iter(own_engine().ask(request + body, clock.limits_left(), network))


def rated_options(view: Position, budget: int, clock: Clock) -> tuple[list[Option], int]:
    """A view's options from the best down, and the nodes that rating them took: about `budget`.

    With too small a budget it takes no nodes, and each rating is just the network's value.
    """
    numbers = _trial(protocol.RATE, view, [], budget, clock)
    answer = next_answer(protocol.RateAnswer, numbers)
    found = [
        (next_answer(protocol.OptionAnswer, numbers), next_line(numbers))
        for _ in range(answer.option_count)
    ]
    found.sort(key=lambda pair: -pair[0].rating)
    return [_option_from(figures, moves) for figures, moves in found], answer.nodes


def _option_from(figures: protocol.OptionAnswer, moves: tuple[Move, ...]) -> Option:
    rating = max(figures.rating, 0) / protocol.ONE
    if figures.margin == protocol.NO_MARGIN:
        return Option(moves, rating, None)
    return Option(moves, rating, figures.margin / protocol.ONE)


def winnable_shares(
    view: Position, ends: Sequence[Position], budget: int, clock: Clock
) -> list[float]:
    """For each of the `ends`, the share of the view's layouts in which it can be won.

    The ends are positions that follow from `filled_in(view)`. A layout that is not decided quickly
    counts as winnable, so a share errs upwards.
    """
    if len(view.unknown_cards) < MOST_LISTED:  # there are so few layouts that all are tried
        budget = NO_NODE_LIMIT
    numbers = _trial(protocol.SHARE, view, ends, budget, clock)
    answers = [next_answer(protocol.ShareAnswer, numbers) for _ in ends]
    return [each.not_lost / each.layouts for each in answers]


def lead_of(
    view: Position, one: Position, other: Position, budget: int, clock: Clock
) -> tuple[float, float]:
    """How far `one` rates above `other` in the same layouts, and half that lead's 95% interval.

    Both are positions that follow from `filled_in(view)`.
    """
    numbers = _trial(protocol.COMPARE, view, [one, other], budget, clock)
    answer = next_answer(protocol.CompareAnswer, numbers)
    return answer.lead / protocol.ONE, answer.margin / protocol.ONE


def guesses(view: Position, most: int = _MOST_GUESSES) -> Iterator[Position]:
    """Up to `most` ways in which the view's unknown cards could lie, as whole positions.

    If no more than `MOST_LISTED` cards are unknown, the default gives every way once.
    """
    size = len(view.unknown_cards)
    if not size:
        return iter([view])
    details = protocol.GuessRequest(most_layouts=min(most, _MOST_GUESSES))
    request = request_for(protocol.GUESS, JobRequest(guess=details), view.rules, _MEMORY)
    numbers = own_engine().ask(request + packed_position(view), NO_LIMITS)
    cards = [DECK[number] for number in numbers]
    return (filled_in(view, cards[at : at + size]) for at in range(0, len(cards), size))


def ordinary_results(position: Position, games: int) -> protocol.OrdinaryAnswer:
    """The wins and the success of the ordinary player in so many games of a known position.

    `kernel/players.py` has that player. Its games are the same on every machine.
    """
    return next_answer(protocol.OrdinaryAnswer, _play_ordinary(position, games, wants_line=False))


def ordinary_game(position: Position) -> tuple[Moves, Position]:
    """The moves of the ordinary player's first game, replayed on the plain rules, and its end."""
    numbers = _play_ordinary(position, 1, wants_line=True)
    next_answer(protocol.OrdinaryAnswer, numbers)
    with illegal_move_is_our_bug(position):
        moves = up_to_goal(position, next_line(numbers))
        return moves, position.play(*moves)


def _play_ordinary(position: Position, games: int, wants_line: bool) -> Iterator[int]:
    details = protocol.OrdinaryRequest(
        rules=packed_rules(position.rules),
        goal=packed_goal(position),
        score=packed_score_for_goal(position),
        games=games,
        wants_line=wants_line,
    )
    job = protocol.PLAY_ORDINARY
    request = request_for(job, JobRequest(ordinary=details), position.rules, _MEMORY)
    return iter(own_engine().ask(request + packed_position(position), NO_LIMITS))


def planner_success(position: Position, games: int) -> int:
    """The planner's total success in so many games of a known position: see `kernel/players.py`."""
    view = position.view()
    details = protocol.PlannerRequest(
        rules=packed_rules(position.rules),
        goal=packed_goal(position),
        games=games,
        unseen=packed_cards(view.unknown_cards),
        has_open_stock=has_open_stock(view),
    )
    job = protocol.PLAY_PLANNER
    request = request_for(job, JobRequest(planner=details), position.rules, _MEMORY)
    numbers = own_engine().ask(request + packed_position(position), NO_LIMITS, network_for(view))
    return next_answer(protocol.PlannerAnswer, iter(numbers)).success


def network_for(view: Position) -> bytes:
    """The weights of the network that was fitted for games like this one."""
    if not has_open_stock(view):
        return read_network("limited")
    return read_network("draw-1" if view.rules.draw == 1 else "draw-3")


@functools.cache
def read_network(name: str) -> bytes:
    """The weights in one of the files in `NETWORKS`, which must suit the kernel's patterns."""
    heading, _, weights = gzip.decompress((NETWORKS / f"{name}.gz").read_bytes()).partition(b"\n")
    if json.loads(heading) != patterns.described():
        raise KlondikeError(
            f"the {name} network was fitted for other patterns than the kernel's; "
            f"run python -m tools.fit_networks {name}"
        )
    return weights
