"""Ask the exact search. Each line that it gives has been replayed on the plain game."""

import functools
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from ..game.cards import DECK, Card
from ..game.errors import MoveError, our_own_moves
from ..game.game import filled_in
from ..game.moves import Move
from ..game.position import Position
from ..game.rules import Rules
from ..kernel import protocol
from .calls import LIMITS, line_in, own_engine, packed, redeals_byte, request_for, set_of
from .limits import DEFAULT_MEMORY, Limit, Limits, Verdict

VERDICTS = dict.fromkeys(LIMITS, Verdict.UNKNOWN) | {
    protocol.WINNABLE: Verdict.WINNABLE,
    protocol.UNWINNABLE: Verdict.UNWINNABLE,
}
_SMALL = Limits(memory=1)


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
    """Just the verdict, as soon as can be. None if more than one card is unknown."""
    body = packed(position)
    if body.count(protocol.UNKNOWN_CARD) > 1:
        return None
    request = _request(position.rules, limits.max_nodes, limits.memory) + body  # `_ask`, inlined
    return VERDICTS[own_engine().ask(request, limits)[0]]


def _decision(position: Position, limits: Limits, goal: int, **more: int) -> Decision:
    status, nodes, cards, *line = _ask(packed(position), position.rules, limits, goal=goal, **more)
    verdict, limit = VERDICTS[status], LIMITS.get(status)
    cards_home = cards if goal == protocol.MOST_HOME else None
    if not line:
        return Decision(verdict, limit, nodes, cards_home)
    with our_own_moves(position):
        moves = line_in(iter(line))
        end = (filled_in(position) if goal == protocol.TURNING else position).play(*moves)
        is_counted = goal == protocol.MOST_HOME or (goal == protocol.WIN and verdict == "winnable")
        if is_counted and limit is not Limit.MEMORY and sum(end.foundations) != cards:
            raise MoveError(f"the moves do not get {cards} cards home")
    return Decision(verdict, limit, nodes, cards_home, moves, end)


def decide(
    position: Position, limits: Limits, *, counts_home: bool = False, wants_line: bool = False
) -> Decision:
    """Search a position in which every card is known."""
    goal = protocol.MOST_HOME if counts_home else protocol.WIN
    return _decision(position, limits, goal, wants_line=wants_line)


def decide_knot(position: Position, knot: tuple[Sequence[Card], int], limits: Limits) -> Decision:
    """Search the knot game. A free card need not be known, unless it is ordered."""
    return _decision(position, limits, protocol.KNOT, cards=set_of(knot[0]), ordered=knot[1])


def decide_turning(view: Position, limits: Limits, *, wants_line: bool = False) -> Decision:
    """Search for a line that brings a ``??`` into play. If there is none, the game is lost."""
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
    redeals = redeals_byte(rules.passes and rules.passes - 1)
    numbers = _ask(body, rules, limits, form=form, count=count, redeals=redeals)
    return Decisions(numbers[::3], numbers[1::3])


def ordinary_wins(position: Position, games: int) -> int:
    """How many of `games` games an ordinary player wins. The count is always the same."""
    wins, *_ = _ask(packed(position), position.rules, _SMALL, job=protocol.PLAY, count=games)
    return wins
