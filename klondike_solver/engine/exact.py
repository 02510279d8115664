"""Ask the exact search. Each line that it gives has been replayed on the plain game.

The search keeps no score. For a goal of standard points it asks only for as many cards as those
points need. So its loss is a real loss, but its win may score too little: `verdicts.py`
settles that.
"""

import functools
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from ..game.cards import CARD_NUMBERS, DECK, Card
from ..game.errors import MoveError, illegal_move_is_our_bug
from ..game.game import filled_in
from ..game.moves import Move
from ..game.plays import up_to_goal
from ..game.position import Position
from ..game.rules import Rules
from ..kernel import protocol
from ..kernel.protocol import DecideAnswer, JobRequest, PackedGoal, PackedKnot
from ..proof.checker import Knot
from .calls import LIMITS, own_engine
from .limits import Limit, Limits, UndecidedError, Verdict
from .packing import (
    ALL_CARDS_HOME,
    next_answer,
    next_line,
    packed_cards,
    packed_goal,
    packed_position,
    packed_redeals,
    packed_rules,
    replayed,
    request_for,
)

# The verdict that each of the kernel's statuses stands for.
VERDICTS = dict.fromkeys(LIMITS, Verdict.UNKNOWN) | {
    protocol.WINNABLE: Verdict.WINNABLE,
    protocol.UNWINNABLE: Verdict.UNWINNABLE,
}

TUNING = protocol.Tuning()  # the usual search. Tests put another in its place.

_NO_KNOT = PackedKnot(cards=0, ordered=0)


class Decision(NamedTuple):
    """A verdict, the `limit` that left it unknown if one did, and the `nodes` that it took.

    The other fields are filled only if they were asked for. `cards_home` is the most cards that can
    get home or, after a limit, the most that were found to. `moves` meet the goal, or get those
    cards home, and lead to the position `end`.
    """

    verdict: Verdict
    limit: Limit | None
    nodes: int
    cards_home: int | None = None
    moves: tuple[Move, ...] = ()
    end: Position | None = None

    def is_yes(self) -> bool:
        """Whether the verdict is winnable. If a limit hid that, it raises `UndecidedError`."""
        if self.limit:
            raise UndecidedError(self.limit)
        return self.verdict is Verdict.WINNABLE


def decide(
    position: Position, limits: Limits, *, counts_home: bool = False, wants_line: bool = False
) -> Decision:
    """Search a position in which every card is known, for a line that meets its goal.

    With `counts_home` it ignores the goal, and finds the most cards that can get home.
    """
    if counts_home:
        return _most_home(position, limits, wants_line)
    answer, moves = _search(position, limits, protocol.WIN, packed_goal(position), wants_line)
    found = _decision_from(answer)
    if not wants_line:
        return found
    with illegal_move_is_our_bug(position):
        moves = up_to_goal(position, moves)
    end = replayed(position, moves, must_win=found.verdict is Verdict.WINNABLE)
    return found._replace(moves=moves, end=end)


def _most_home(position: Position, limits: Limits, wants_line: bool) -> Decision:
    answer, moves = _search(position, limits, protocol.MOST_HOME, ALL_CARDS_HOME, wants_line)
    found = _count_from(answer)
    if not wants_line:
        return found
    with illegal_move_is_our_bug(position):
        end = position.play(*moves)
        if found.limit is not Limit.MEMORY and sum(end.foundations) != answer.most_home:
            raise MoveError(f"the moves do not get {answer.most_home} cards home")
    return found._replace(moves=moves, end=end)


def decide_knot(position: Position, knot: Knot, limits: Limits) -> Decision:
    """Search the knot game. A card outside the knot need not be known, unless it is ordered."""
    packed = _packed_knot(knot)
    answer, _ = _search(position, limits, protocol.KNOT, packed_goal(position), knot=packed)
    return _decision_from(answer)


def shrunk_knot(
    position: Position,
    knot: Knot,
    cards: Sequence[Card],
    least_ordered: int,
    nodes_each: int,
    limits: Limits,
) -> tuple[Knot, int]:
    """A smaller knot than one whose game is lost, and the nodes that it took to find.

    It orders as few cards as it can, down to `least_ordered`, and then frees `cards` in turn. Each
    change is kept if `nodes_each` nodes prove the game still lost. At a limit it stops shrinking.
    If the knot has unknown cards, its game is lost only while none of those can be turned.
    """
    details = protocol.KnotRequest(
        rules=packed_rules(position.rules),
        goal=packed_goal(position),
        knot=_packed_knot(knot),
        least_ordered=least_ordered,
        card_count=len(cards),
        nodes_each=nodes_each,
    )
    request = request_for(
        protocol.SHRINK_KNOT,
        JobRequest(knot=details),
        position.rules,
        limits.max_nodes,
        limits.memory,
    )
    body = packed_position(position) + bytes(CARD_NUMBERS[card] for card in cards)
    answer = next_answer(protocol.KnotAnswer, iter(own_engine().ask(request + body, limits)))
    kept = tuple(card for number, card in enumerate(DECK) if answer.cards >> number & 1)
    return Knot(kept, answer.ordered), answer.nodes


def _packed_knot(knot: Knot) -> PackedKnot:
    return PackedKnot(cards=packed_cards(knot.cards), ordered=knot.ordered)


def decide_turning(view: Position, limits: Limits, *, wants_line: bool = False) -> Decision:
    """Search for a line that brings a ``??`` into play. It is "winnable" if there is one."""
    answer, moves = _search(view, limits, protocol.TURNING, ALL_CARDS_HOME, wants_line)
    found = _decision_from(answer)
    if not wants_line:
        return found
    return found._replace(moves=moves, end=replayed(filled_in(view), moves))


def _decision_from(answer: DecideAnswer) -> Decision:
    return Decision(VERDICTS[answer.status], LIMITS.get(answer.status), answer.nodes)


def _count_from(answer: DecideAnswer) -> Decision:
    """The decision of a search that has counted the cards home."""
    return _decision_from(answer)._replace(cards_home=answer.most_home)


def _search(
    position: Position,
    limits: Limits,
    purpose: int,
    goal: PackedGoal,
    wants_line: bool = False,
    knot: PackedKnot = _NO_KNOT,
) -> tuple[DecideAnswer, tuple[Move, ...]]:
    """Call the kernel. Return its answer, and its line if one is wanted, not yet replayed."""
    request = _request(position.rules, limits, purpose, goal, wants_line, knot)
    numbers = iter(own_engine().ask(request + packed_position(position), limits))
    answer = next_answer(DecideAnswer, numbers)
    return answer, next_line(numbers) if wants_line else ()


def _request(
    rules: Rules, limits: Limits, purpose: int, goal: PackedGoal, wants_line: bool, knot: PackedKnot
) -> bytes:
    details = protocol.DecideRequest(
        rules=packed_rules(rules),
        goal=goal,
        purpose=purpose,
        knot=knot,
        wants_line=wants_line,
        tuning=TUNING,
    )
    return request_for(
        protocol.DECIDE, JobRequest(decide=details), rules, limits.max_nodes, limits.memory
    )


@functools.lru_cache(64)
def verdict_request(rules: Rules, max_nodes: int | None, memory: int | None) -> bytes:
    """The request for a bare verdict.

    It is cached, as making it takes as long as an easy search.
    """
    limits = Limits(max_nodes=max_nodes, memory=memory)
    return _request(rules, limits, protocol.WIN, ALL_CARDS_HOME, False, _NO_KNOT)


# What the latest bare verdict was asked under, and its request.
_latest: tuple[object, bytes] = None, b""


def verdict_of(position: Position, limits: Limits) -> Verdict | None:
    """The verdict alone, by the quickest way. None for a goal, or for several unknown cards."""
    global _latest
    settings = position.rules, limits, TUNING
    latest_settings, request = _latest
    if settings != latest_settings:  # just to hash the rules would add a tenth to an easy verdict
        if position.rules.goal:
            return None
        request = verdict_request(position.rules, limits.max_nodes, limits.memory)
    _latest = settings, request  # the very same objects are compared the soonest
    body = packed_position(position)
    if body.count(protocol.UNKNOWN_CARD) > 1:
        return None
    status, _nodes, _most_home = own_engine().ask(request + body, limits)  # a `DecideAnswer`
    return VERDICTS[status]


class Decisions(NamedTuple):
    """For each of many deals, its status, which is a key of `VERDICTS`, and its nodes.

    `cards_home` means something only if they were counted.
    """

    statuses: list[int]
    nodes: list[int]
    cards_home: list[int]

    def at(self, place: int) -> Decision:
        """One deal's decision."""
        answer = DecideAnswer(self.statuses[place], self.nodes[place], self.cards_home[place])
        return _count_from(answer)


def decide_deals(
    deals: bytes | Sequence[int], rules: Rules, limits: Limits, *, counts_home: bool = False
) -> Decisions:
    """Decide up to `MOST_DEALS` fresh deals. The limits apply to each one afresh.

    `deals` are decks, with a byte for each card, or else seeds of the default shuffle.
    `counts_home` is as for `decide`.
    """
    if isinstance(deals, bytes):
        count = len(deals) // len(DECK)
        body = deals
    else:
        count = len(deals)
        body = bytes(array("q", deals))
    assert count <= protocol.MOST_DEALS
    details = protocol.DealsRequest(
        rules=packed_rules(rules),
        goal=packed_goal(Position.from_deck(DECK, rules)) if rules.goal else ALL_CARDS_HOME,
        redeals=packed_redeals(None if rules.passes is None else rules.passes - 1),
        count=count,
        are_seeds=not isinstance(deals, bytes),
        counts_home=counts_home,
    )
    request = request_for(
        protocol.DECIDE_DEALS, JobRequest(deals=details), rules, limits.max_nodes, limits.memory
    )
    numbers = own_engine().ask(request + body, limits)
    size = len(DecideAnswer._fields)  # these are read by columns, which is far quicker
    return Decisions(statuses=numbers[0::size], nodes=numbers[1::size], cards_home=numbers[2::size])
