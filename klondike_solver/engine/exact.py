"""Ask the exact search. Each line that it gives has been replayed on the plain game.

It keeps no score. For a goal of standard points it asks only for as many cards as those need, so
its loss is a loss, but its win is just a hope. `search/verdicts.py` settles that.
"""

import functools
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from ..game.cards import DECK, Card
from ..game.errors import MoveError, our_own_moves
from ..game.game import filled_in
from ..game.moves import Move
from ..game.plays import up_to_goal
from ..game.position import Position
from ..game.rules import Rules
from ..kernel import protocol
from .calls import LIMITS, goal_of, line_in, own_engine, packed, redeals_byte, request_for, set_of
from .limits import DEFAULT_MEMORY, Limit, Limits, Verdict

VERDICTS = dict.fromkeys(LIMITS, Verdict.UNKNOWN) | {
    protocol.WINNABLE: Verdict.WINNABLE,
    protocol.UNWINNABLE: Verdict.UNWINNABLE,
}


class UndecidedError(Exception):
    """A search that other work depends on has reached a limit, which is the argument."""


class Decision(NamedTuple):
    """A verdict, the limit that made it unknown, and what it cost.

    The rest is there if it was asked for. `cards_home` is the most that can get home or, after a
    limit, the most that were found to. `moves` reach the goal, or get those cards home, at `end`.
    """

    verdict: Verdict
    limit: Limit | None
    nodes: int
    cards_home: int | None = None
    moves: tuple[Move, ...] = ()
    end: Position | None = None

    def is_yes(self) -> bool:
        """Whether the goal can be reached. If a limit hides that, it raises `UndecidedError`."""
        if self.limit:
            raise UndecidedError(self.limit)
        return self.verdict is Verdict.WINNABLE


@functools.lru_cache(64)
def _request(rules: Rules, nodes: int | None, memory: int | None, **more: int) -> bytes:
    """Most are the same as the last, and to make one takes a tenth as long as an easy search."""
    return bytes(request_for(rules, nodes, memory or DEFAULT_MEMORY, **{"count": 1} | more))


def _ask(body: bytes | bytearray, rules: Rules, limits: Limits, **more: int) -> list[int]:
    return own_engine().ask(_request(rules, limits.max_nodes, limits.memory, **more) + body, limits)


def verdict_of(position: Position, limits: Limits) -> Verdict | None:
    """Just the verdict, as soon as can be. None with a goal, or with several unknown cards."""
    body = packed(position)
    if body.count(protocol.UNKNOWN_CARD) > 1 or position.rules.goal:
        return None
    request = _request(position.rules, limits.max_nodes, limits.memory) + body  # `_ask`, inlined
    return VERDICTS[own_engine().ask(request, limits)[0]]


def _decision(position: Position, limits: Limits, purpose: int, **more: int) -> Decision:
    more |= goal_of(position) if purpose in (protocol.WIN, protocol.KNOT) else {}
    body, rules = packed(position), position.rules
    status, nodes, cards, *line = _ask(body, rules, limits, purpose=purpose, **more)
    verdict, limit = VERDICTS[status], LIMITS.get(status)
    cards_home = cards if purpose == protocol.MOST_HOME else None
    if not line:
        return Decision(verdict, limit, nodes, cards_home)
    with our_own_moves(position):
        moves = line_in(iter(line))
        moves = up_to_goal(position, moves) if purpose == protocol.WIN else moves
        end = (filled_in(position) if purpose == protocol.TURNING else position).play(*moves)
        if purpose == protocol.WIN and verdict is Verdict.WINNABLE and not end.is_won:
            raise MoveError("the moves do not win")
        if cards_home is not None and limit is not Limit.MEMORY and sum(end.foundations) != cards:
            raise MoveError(f"the moves do not get {cards} cards home")
    return Decision(verdict, limit, nodes, cards_home, moves, end)


def decide(
    position: Position, limits: Limits, *, counts_home: bool = False, wants_line: bool = False
) -> Decision:
    """Search a position in which every card is known. If it `counts_home`, it ignores any goal."""
    purpose = protocol.MOST_HOME if counts_home else protocol.WIN
    return _decision(position, limits, purpose, wants_line=wants_line)


def decide_knot(position: Position, knot: tuple[Sequence[Card], int], limits: Limits) -> Decision:
    """Search the knot game. A free card need not be known, unless it is ordered."""
    return _decision(position, limits, protocol.KNOT, cards=set_of(knot[0]), ordered=knot[1])


def decide_turning(view: Position, limits: Limits, *, wants_line: bool = False) -> Decision:
    """Search for a line that brings a ``??`` into play, whatever the goal."""
    return _decision(view, limits, protocol.TURNING, wants_line=wants_line)


class Decisions(NamedTuple):
    """For each of many deals, its status, which is a key of `VERDICTS`, and its nodes."""

    statuses: list[int]
    nodes: list[int]


def decide_deals(deals: bytes | Sequence[int], rules: Rules, limits: Limits) -> Decisions:
    """Search up to `MOST_DEALS`: decks, with a byte for each card, or seeds of the default shuffle.

    The limits apply to each one afresh.
    """
    if isinstance(deals, bytes):
        form, count, body = protocol.DECKS, len(deals) // len(DECK), deals
    else:
        form, count, body = protocol.SEEDS, len(deals), bytes(array("q", deals))
    assert count <= protocol.MOST_DEALS
    goal = goal_of(Position.from_deck(DECK, rules)) if rules.goal else {}
    redeals = redeals_byte(rules.passes and rules.passes - 1)
    numbers = _ask(body, rules, limits, form=form, count=count, redeals=redeals, **goal)
    return Decisions(numbers[::3], numbers[1::3])
