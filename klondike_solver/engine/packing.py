"""From the game's values to the kernel's requests, and from its numbers back to answers."""

import functools
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter
from typing import NamedTuple, TypeVar

from ..game.bounds import cards_needed
from ..game.cards import ACE, CARD_NUMBERS, DECK, SUITS, UNKNOWN, Card
from ..game.goals import CARD, RANK, parts_of
from ..game.moves import DRAW, REDEAL, Move, to_column, to_foundation
from ..game.position import Position
from ..game.rules import FIRST_RULES, Rules, refuse_others, variant_of
from ..game.scoring import free_redeals, needs_points, redeal_cost
from ..kernel import protocol
from ..kernel.protocol import JobRequest, PackedGoal, PackedRules, PackedScore, Request
from ..system.process import MEBIBYTE
from .limits import Limit

JobAnswer = TypeVar("JobAnswer", bound=NamedTuple)

# The limit that each of the kernel's statuses stands for, if it stands for one.
LIMITS = {
    protocol.OUT_OF_NODES: Limit.NODES,
    protocol.OUT_OF_MEMORY: Limit.MEMORY,
    protocol.OUT_OF_TIME: Limit.TIME,
    protocol.CANCELLED: Limit.CANCELLED,
}

ALL_CARDS_HOME = PackedGoal(total=len(DECK), cards=0, ranks=0)

_RULES_OF_KERNEL = (*FIRST_RULES, "spaces", "build", "goal")  # those that it knows how to obey
_MOST_MEBIBYTES = 1 << 30  # more than any machine has, and few enough to count in bytes
_FAR_FROM_FLOOR = 1_000_000  # no line loses this many points, so the kernel needs no higher score
_NO_SCORE = PackedScore(points=0, to_beat=-1, is_needed=False, free_redeals=0, redeal_cost=0)

_NUMBERS = CARD_NUMBERS | {UNKNOWN: protocol.UNKNOWN_CARD}
_PADDING = (DECK[0],) * len(DECK)


def request_for(job: int, details: JobRequest, rules: Rules, mebibytes: int) -> bytes:
    """The bytes of a request, without its body. A rule that the kernel does not know is refused."""
    refuse_others(rules, _RULES_OF_KERNEL, "the search")
    table_bytes = min(mebibytes, _MOST_MEBIBYTES) * MEBIBYTE
    request = Request(variant=variant_of(rules), job=job, table_bytes=table_bytes, details=details)
    return bytes(request)


def packed_rules(rules: Rules) -> PackedRules:
    return PackedRules(draw=rules.draw, worry_back=rules.worry_back)


def packed_nodes(max_nodes: int | None) -> int:
    """A limit on nodes, or None for no limit, as the kernel takes it."""
    if max_nodes is None:
        return protocol.NO_NODE_LIMIT
    return min(max_nodes, protocol.NO_NODE_LIMIT)


def packed_redeals(redeals: int | None) -> int:
    """A number of redeals, or None for no limit, as the kernel takes it."""
    if redeals is None:
        return protocol.MOST_REDEALS
    return min(redeals, protocol.MOST_REDEALS)


def packed_goal(position: Position, share_of_extras: float = 1) -> PackedGoal:
    """What must be home to meet the position's goal.

    Points are turned into the cards that they need. `most_points` explains `share_of_extras`.
    """
    if not position.rules.goal:
        return ALL_CARDS_HOME
    parts = parts_of(position.rules.goal)
    counts = {part.card.rank - ACE: part.number for part in parts if part.kind == RANK}
    return PackedGoal(
        total=cards_needed(position, share_of_extras),
        cards=packed_cards(part.card for part in parts if part.kind == CARD),
        ranks=sum(count << (len(SUITS) * rank) for rank, count in counts.items()),
    )


def packed_score(position: Position, to_beat: int) -> PackedScore:
    """The position's standard score, and a score to beat."""
    set_aside = max(position.score - _FAR_FROM_FLOOR, 0)
    return PackedScore(
        points=position.score - set_aside,
        to_beat=max(to_beat - set_aside, -1),
        is_needed=needs_points(position.rules),
        free_redeals=free_redeals(position.pass_number, position.rules),
        redeal_cost=redeal_cost(position.rules),
    )


def packed_score_for_goal(position: Position) -> PackedScore:
    """The score that the goal asks for. If its cards alone settle it, any score will do."""
    if not needs_points(position.rules):
        return _NO_SCORE
    return packed_score(position, to_beat=(position.rules.goal.points or 0) - 1)


def packed_position(position: Position) -> bytearray:
    """The bytes of a `PackedPosition`. This is written for speed: an easy verdict is very quick."""
    sizes: list[int] = []
    cards: list[Card] = []
    for column in position.columns:
        down = column.face_down
        up = column.face_up
        sizes += len(down), len(up)
        cards += down
        cards += up
    stock = position.stock
    waste = position.waste
    sizes += len(stock), len(waste), *position.foundations, packed_redeals(position.redeals_left)
    cards += stock
    cards += waste
    cards += _PADDING[len(cards) :]
    return bytearray(sizes) + bytearray(itemgetter(*cards)(_NUMBERS))


def packed_cards(cards: Iterable[Card]) -> int:
    """A set of cards, with a bit for each."""
    return sum(1 << _NUMBERS[card] for card in cards)


def next_answer(kind: type[JobAnswer], numbers: Iterator[int]) -> JobAnswer:
    """Read one of the answers of `kernel/protocol.py` from the kernel's numbers."""
    return kind._make(islice(numbers, len(kind._fields)))


def next_line(numbers: Iterator[int]) -> tuple[Move, ...]:
    """Read a line from the kernel's numbers: its length, and then its moves."""
    length = next(numbers)
    return tuple(map(_move_numbered, islice(numbers, length)))


@functools.cache
def _move_numbered(number: int) -> Move:
    place, column = divmod(number, protocol.PER_CARD)
    if not place:
        return DRAW if number == protocol.DRAW else REDEAL
    card = DECK[place - 1]
    return to_column(card, column) if column else to_foundation(card)
