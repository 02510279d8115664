"""An engine: a block of memory, the three calls of `kernel/door.py` on it, and their bytes."""

import contextlib
import ctypes
import functools
import mmap
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from operator import itemgetter
from time import perf_counter
from typing import Any, NamedTuple

from ..game.bounds import cards_needed
from ..game.cards import ACE, CARD_NUMBERS, DECK, SUITS, UNKNOWN, Card
from ..game.errors import RulesError
from ..game.goals import CARD, RANK, parts_of
from ..game.moves import DRAW, REDEAL, Move, to_column, to_foundation
from ..game.position import Position
from ..game.rules import FIRST_RULES, Rules, refuse_others, rules_of_variant, variant_of
from ..game.scoring import free_redeals, needs_points, redeal_cost
from ..kernel import protocol
from ..kernel.protocol import Request
from ..system.process import MEBIBYTE, how_to_get_more, loading
from . import machine_code
from .limits import DEFAULT_MEMORY, NO_NODE_LIMIT, SHORT_MEMORY, Clock, Limit, Limits, unclocked

SLICE = 20_000  # the nodes between two looks at the clock: a few milliseconds

LIMITS = {
    protocol.OUT_OF_NODES: Limit.NODES,
    protocol.OUT_OF_MEMORY: Limit.MEMORY,
    protocol.OUT_OF_TIME: Limit.TIME,
    protocol.CANCELLED: Limit.CANCELLED,
}
_STATUSES = {limit: status for status, limit in LIMITS.items()}

_FAR_FROM_FLOOR = 1_000_000  # no line loses this many points, so the kernel needs no higher score

_this_thread = threading.local()

_NUMBERS = CARD_NUMBERS | {UNKNOWN: protocol.UNKNOWN_CARD}
_PADDING = (DECK[0],) * len(DECK)


class Calls(NamedTuple):
    """Each takes the block's address first."""

    start: Callable[[int, int, bytes], int]
    run: Callable[[int, int], int]
    stop: Callable[[int, int], int]


@functools.cache
def library(variant: int = 0) -> machine_code.Library:
    with unclocked():
        return machine_code.load(variant=variant)


@functools.cache
def calls_for(variant: int) -> Calls:
    with loading:
        return (_plain_calls if machine_code.MODE == "python" else _compiled_calls)(variant)


def _compiled_calls(variant: int) -> Calls:
    """Only `run` lets go of the GIL: to get it back can take longer than the others do."""
    brief, number, address = ctypes.PYFUNCTYPE, ctypes.c_int64, ctypes.c_void_p
    address_of = (library(variant) if variant else library()).address_of
    return Calls(
        brief(number, address, number, ctypes.c_char_p)(address_of("start")),
        ctypes.CFUNCTYPE(number, address, number)(address_of("run")),
        brief(number, address, number)(address_of("stop")),
    )


def _plain_calls(variant: int) -> Calls:
    from ..kernel import door
    from ..kernel.board import variant as rules
    from ..kernel.jobs import Block

    def at(kind: Any, place: Any) -> Any:
        rules.current = rules_of_variant(variant)
        return ctypes.cast(place, ctypes.POINTER(kind))[0] if place else None

    return Calls(
        lambda block, size, request: door.start(at(Block, block), size, at(Request, request)),
        lambda block, nodes: door.run(at(Block, block), nodes),
        lambda block, status: door.stop(at(Block, block), status),
    )


class Engine:
    """Answers one request at a time. It may be handed from thread to thread, even between calls."""

    address: int
    size: int
    _is_kept: bool
    _numbers: memoryview
    _network: bytes  # the one that is in the block

    def __init__(self) -> None:
        self.calls = self._calls_for(0)
        self._release()

    def _calls_for(self, variant: int) -> Calls:
        return calls_for(variant)

    def ask(self, request: bytes, limits: Limits, network: bytes = b"") -> list[int]:
        """The whole answer. A time limit is for each deal, and the request has the other limits."""
        calls = self._calls_for(request[0]) if request[0] else self.calls
        try:
            if network and network is not self._network:
                self._load(network, limits)
            return self._run(calls, request, limits)
        finally:  # after Ctrl-C too, or the next request would find a block that is not to be kept
            if not self._is_kept:
                self._release()

    def _load(self, network: bytes, limits: Limits) -> None:
        """A request that uses a network fits the smallest block, so no growth will drop it."""
        self._network = b""
        self._run(self.calls, bytes(Request(job=protocol.LOAD_NETWORK)) + network, limits)
        self._network = network

    def _run(self, calls: Calls, request: bytes, limits: Limits) -> list[int]:
        if calls.start(self.address, self.size, request):
            self._grow(Request.from_buffer_copy(request).memory)
            calls.start(self.address, self.size, request)
        since, timed = perf_counter(), 1
        while deal := calls.run(self.address, SLICE):
            if deal < 0:
                raise IndexError("the kernel has gone outside one of its arrays")
            if deal != timed:
                since, timed = perf_counter(), deal
            if limit := Clock(limits, perf_counter() - since).limit_reached():
                calls.stop(self.address, _STATUSES[limit])
        return self._answer()

    def _answer(self) -> list[int]:
        return self._numbers[1 : 1 + self._numbers[0]].tolist()

    def _release(self) -> None:
        self.address, self.size, self._numbers, self._network = 0, 0, memoryview(b""), b""
        self._is_kept = False

    def _grow(self, memory: int) -> None:
        self._release()
        memory = max(memory, SHORT_MEMORY * MEBIBYTE)
        size = self.calls.start(0, 0, bytes(Request(memory=memory)))
        self._allocate(size, memory)
        self.size, self._is_kept = size, memory <= DEFAULT_MEMORY * MEBIBYTE

    def _allocate(self, size: int, memory: int) -> None:
        """The system supplies the block only as it is touched. After a fork, it is not shared."""
        try:
            block = mmap.mmap(-1, size + -size % mmap.PAGESIZE, access=mmap.ACCESS_COPY)
        except (OSError, OverflowError):
            raise RulesError(
                f"this machine cannot provide {memory // MEBIBYTE} MiB of memory for a search; "
                f"lower --memory, or {how_to_get_more()}"
            ) from None
        with contextlib.suppress(AttributeError, OSError):  # for what only hard searches reach
            block.madvise(mmap.MADV_HUGEPAGE, (size - memory + MEBIBYTE) & -mmap.PAGESIZE)
        self._numbers = memoryview(block).cast("q")
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(block))


def own_engine() -> Engine:
    try:
        return _this_thread.engine  # type: ignore[no-any-return]
    except AttributeError:
        _this_thread.engine = Engine()
        return own_engine()


def use_engine(engine: Engine) -> None:
    """Have this thread's searches go to an engine of another kind."""
    _this_thread.engine = engine


def request_for(rules: Rules, nodes: int | None, mebibytes: int, **more: int) -> Request:
    """A request under these rules and limits. No machine has as much memory as the most.

    It is for all the cards home, unless it is given the `goal_of` a position.
    """
    refuse_others(rules, (*FIRST_RULES, "spaces", "build", "goal"), "the search")
    more.setdefault("goal_total", len(DECK))
    more["max_nodes"] = min(NO_NODE_LIMIT if nodes is None else nodes, NO_NODE_LIMIT)
    more["memory"] = min(mebibytes, 1 << 30) * MEBIBYTE
    return Request(variant=variant_of(rules), draw=rules.draw, worry_back=rules.worry_back, **more)


def goal_of(position: Position, share: float = 1) -> dict[str, int]:
    """What must be home to meet the goal, as a request's fields. See `most_points` for `share`."""
    if not position.rules.goal:
        return {}
    parts = parts_of(position.rules.goal)
    ranks = {part.card.rank - ACE: part.number for part in parts if part.kind == RANK}
    return {
        "goal_total": cards_needed(position, share),
        "goal_cards": set_of(part.card for part in parts if part.kind == CARD),
        "goal_ranks": sum(number << len(SUITS) * rank for rank, number in ranks.items()),
    }


def scoring_of(position: Position, to_beat: int) -> dict[str, int]:
    """The standard score, and one to beat, as a request's fields."""
    banked = max(position.score - _FAR_FROM_FLOOR, 0)
    return {
        "score": position.score - banked,
        "score_to_beat": max(to_beat - banked, -1),
        "needs_points": needs_points(position.rules),
        "free_redeals": free_redeals(position.pass_number, position.rules),
        "redeal_cost": redeal_cost(position.rules),
    }


def points_of(position: Position) -> dict[str, int]:
    """The same for the goal's points, if those are more than a count of cards."""
    if not needs_points(position.rules):
        return {"score_to_beat": -1}
    return scoring_of(position, (position.rules.goal.points or 0) - 1)


def redeals_byte(left: int | None) -> int:
    """A number of redeals, or None for no limit, as the kernel takes it."""
    return protocol.MOST_REDEALS if left is None else min(left, protocol.MOST_REDEALS)


def packed(position: Position) -> bytearray:
    """The bytes of a `Packed`. It is written for speed, as it is a sixth of an easy verdict."""
    sizes: list[int] = []
    cards: list[Card] = []
    for column in position.columns:
        down, up = column.face_down, column.face_up
        sizes += len(down), len(up)
        cards += down
        cards += up
    stock, waste = position.stock, position.waste
    sizes += len(stock), len(waste), *position.foundations, redeals_byte(position.redeals_left)
    cards += stock
    cards += waste
    cards += _PADDING[len(cards) :]
    return bytearray(sizes) + bytearray(itemgetter(*cards)(_NUMBERS))


def set_of(cards: Iterable[Card]) -> int:
    return sum(1 << _NUMBERS[card] for card in cards)


@functools.cache
def _move(number: int) -> Move:
    place, column = divmod(number, protocol.PER_CARD)
    if not place:
        return DRAW if number == protocol.DRAW else REDEAL
    return to_column(DECK[place - 1], column) if column else to_foundation(DECK[place - 1])


def line_in(numbers: Iterator[int]) -> tuple[Move, ...]:
    return tuple(map(_move, islice(numbers, next(numbers))))
