"""From the game's values to the kernel's requests, and from its numbers back to answers."""

import functools
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter
from typing import NamedTuple, TypeVar

from ..game.bounds import cards_needed
from ..game.cards import ACE, CARD_NUMBERS, DECK, SUITS, UNKNOWN, Card
from ..game.errors import MoveError, illegal_move_is_our_bug
from ..game.goals import CARD, RANK, Goal, least_total, parts_of
from ..game.moves import DRAW, REDEAL, Move, Moves, to_column, to_foundation
from ..game.position import Position
from ..game.rules import FIRST_RULES, Build, Rules, Scoring, Spaces, refuse_others
from ..kernel import protocol
from ..kernel.amounts import MEBIBYTE
from ..kernel.protocol import JobRequest, PackedGoal, PackedPosition, PackedRules, Request
from .calls import own_engine
from .limits import DEFAULT_MEMORY, Limits

JobAnswer = TypeVar("JobAnswer", bound=NamedTuple)

ALL_CARDS_HOME = PackedGoal(total=len(DECK), cards=0, ranks=0)
NO_DETAILS = JobRequest()

_RULES_OF_KERNEL = (*FIRST_RULES, "spaces", "build", "goal")  # those that it knows how to obey
_MOST_MEBIBYTES = 1 << 30  # more than any machine has, and few enough to count in bytes
_FAR = 1_000_000  # no line gains or loses this many points, or takes this many passes

_NUMBERS = CARD_NUMBERS | {UNKNOWN: protocol.UNKNOWN_CARD}
_PADDING = (DECK[0],) * len(DECK)


def request_for(
    job: int, details: JobRequest, rules: Rules, max_nodes: int | None, memory: int | None
) -> bytes:
    """The bytes of a request, without its body. A rule that the kernel does not know is refused."""
    refuse_others(rules, _RULES_OF_KERNEL, "the search")
    request = Request(
        job=job,
        spaces=list(Spaces).index(Spaces(rules.spaces)),
        build=list(Build).index(Build(rules.build)),
        max_nodes=packed_nodes(max_nodes),
        table_bytes=min(memory or DEFAULT_MEMORY, _MOST_MEBIBYTES) * MEBIBYTE,
        details=details,
    )
    return bytes(request)


def ask_about(
    position: Position,
    job: int,
    details: JobRequest,
    limits: Limits,
    memory: int | None = None,
    rest: bytes = b"",
) -> Iterator[int]:
    """Run one of the jobs on a whole game, and return the kernel's numbers.

    `memory`, in MiB, takes the place of the limit's. The `rest` of the body follows the game.
    """
    request = request_for(job, details, position.rules, limits.max_nodes, memory or limits.memory)
    return iter(own_engine().ask(request + packed_game(position) + rest, limits))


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


def packed_goal(position: Position) -> PackedGoal:
    """What must be home to meet the position's goal. Points are turned into the cards they need."""
    if not position.rules.goal:
        return ALL_CARDS_HOME
    return _packed_cards_of(position.rules.goal, cards_needed(position))


def _packed_cards_of(goal: Goal, total: int) -> PackedGoal:
    parts = parts_of(goal)
    counts = {part.card.rank - ACE: part.number for part in parts if part.kind == RANK}
    return PackedGoal(
        total=total,
        cards=packed_cards(part.card for part in parts if part.kind == CARD),
        ranks=sum(count << (len(SUITS) * rank) for rank, count in counts.items()),
    )


def packed_game(position: Position) -> bytes:
    """The bytes of a `PackedGame`. Huge numbers are brought down to ones that play the same."""
    rules = position.rules
    pass_number = min(position.pass_number, _FAR)
    redeals = position.redeals_left
    score = _near_0(position.score)
    game = protocol.PackedGame(pass_number=pass_number, score=score)
    game.rules = protocol.GameRules(
        draw=rules.draw,
        passes=0 if redeals is None else pass_number + min(redeals, _FAR),
        worry_back=rules.worry_back,
        is_vegas=rules.scoring is Scoring.VEGAS,
        has_goal=bool(rules.goal),
        goal=_packed_cards_of(rules.goal, least_total(rules.goal)),
        has_points=rules.goal.points is not None,
        points=score + _near_0((rules.goal.points or 0) - position.score),
    )
    game.position = PackedPosition.from_buffer_copy(bytes(packed_position(position)))
    return bytes(game)


def _near_0(points: int) -> int:
    return min(max(points, -_FAR), _FAR)


def packed_position(position: Position) -> bytearray:
    """The bytes of a `PackedPosition`.

    This takes as long as an easy search, so it has no loop, which would add a sixth to that.
    """
    first, second, third, fourth, fifth, sixth, seventh = position.columns
    (down1, up1), (down2, up2), (down3, up3), (down4, up4) = first, second, third, fourth
    (down5, up5), (down6, up6), (down7, up7) = fifth, sixth, seventh
    stock = position.stock
    waste = position.waste
    # fmt: off
    cards = [
        *down1, *up1, *down2, *up2, *down3, *up3, *down4, *up4,
        *down5, *up5, *down6, *up6, *down7, *up7, *stock, *waste,
    ]
    if len(cards) < len(DECK):
        cards += _PADDING[len(cards) :]
    return bytearray([
        len(down1), len(up1), len(down2), len(up2), len(down3), len(up3), len(down4), len(up4),
        len(down5), len(up5), len(down6), len(up6), len(down7), len(up7), len(stock), len(waste),
        *position.foundations,
        packed_redeals(position.redeals_left),
        *itemgetter(*cards)(_NUMBERS),
    ])
    # fmt: on


def packed_cards(cards: Iterable[Card]) -> int:
    """A set of cards, with a bit for each."""
    return sum(1 << _NUMBERS[card] for card in cards)


def packed_line(moves: Moves) -> bytes:
    """A line for a request's body: its length, and then its moves."""
    return bytes(array("h", [len(moves), *map(_number_of, moves)]))


def _number_of(move: Move) -> int:
    if move.moves_a_card:
        return protocol.PER_CARD * (_NUMBERS[move.card] + 1) + move.column
    return protocol.DRAW if move == DRAW else protocol.REDEAL


def next_answer(kind: type[JobAnswer], numbers: Iterator[int]) -> JobAnswer:
    """Read one of the answers of `kernel/protocol.py` from the kernel's numbers."""
    return kind._make(islice(numbers, len(kind._fields)))


def next_line(numbers: Iterator[int]) -> tuple[Move, ...]:
    """Read a line from the kernel's numbers: its length, and then its moves."""
    length = next(numbers)
    return tuple(map(_move_numbered, islice(numbers, length)))


def replayed(position: Position, moves: Moves, must_win: bool = False) -> Position:
    """The end of one of the kernel's lines, by the plain rules. A line that fails is our bug."""
    with illegal_move_is_our_bug(position):
        end = position.play(*moves)
        if must_win and not end.is_won:
            raise MoveError("the moves do not win")
    return end


@functools.cache
def _move_numbered(number: int) -> Move:
    place, column = divmod(number, protocol.PER_CARD)
    if not place:
        return DRAW if number == protocol.DRAW else REDEAL
    card = DECK[place - 1]
    return to_column(card, column) if column else to_foundation(card)
