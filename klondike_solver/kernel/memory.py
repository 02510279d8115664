"""The memory that a caller gives the kernel, and how an answer is written into it."""

from typing import Annotated

from ..language import Array, Byte, Record, Tiny, array_at, end_of, kernel, routine, size_of
from .beam.workspace import BeamWorkspace
from .board.bits import CARD_COUNT
from .choices.workspace import ChoiceWorkspace
from .embedding.records import ApiRules
from .exact.knots import Shrinking
from .exact.workspace import Workspace
from .fair.trials import Trial
from .fair.workspace import FairWorkspace
from .fitted import Fitted
from .lines.full_moves import MOST_MOVES, Line
from .protocol import SEARCHING, PackedGame, PackedPosition
from .twister import Twister

SLICE = 20_000  # the nodes between two calls back: a few milliseconds

_MOST_NUMBERS = 2 * MOST_MOVES  # enough for a line, for `MOST_DEALS` deals, or for every option
_CACHE_LINE = 64


class Memory(Record):
    """The start of the caller's memory. The rest is for the transposition table, or the beam."""

    number_count: int
    numbers: Annotated[Array[int], _MOST_NUMBERS - 1]  # the answer
    fair: FairWorkspace
    network: int  # 1 + the number of the one that `fair` has, or 0 for none
    fitted: Array[Fitted]  # just one, or none if the caller has not given it
    rest: int  # the address of the rest of the memory
    rest_size: int

    # The parts of a request's body.
    games: Array[PackedGame]
    positions: Array[PackedPosition]
    decks: Array[Byte]
    moves: Array[Tiny]
    words: Array[int]

    nodes: int  # of all the searches in this call
    watcher: int  # the address of a `CallBack`, or 0
    watch_at: int  # the count of nodes at which it is next called
    deals_done: int
    stop_status: int  # why the watcher has said to stop, or `SEARCHING` if it has not

    twister: Twister
    deck: Annotated[Array[Byte], CARD_COUNT]
    packed: PackedPosition
    exact: Workspace
    shrinking: Shrinking
    beam: BeamWorkspace
    line: Line
    trial: Trial
    choices: ChoiceWorkspace
    standard_rules: ApiRules  # for a program's call that gives none


FIXED_SIZE = size_of(Memory) + _CACHE_LINE


@routine
def begin_call(memory: Memory, size: int, watcher: int, fitted: int) -> None:
    """Get `size` bytes of memory ready for a call. The other two are addresses, or 0."""
    memory.number_count = memory.nodes = memory.deals_done = 0
    memory.stop_status = SEARCHING
    memory.watcher = watcher
    memory.watch_at = SLICE
    memory.fitted = array_at(memory.fitted, fitted, 1 if fitted else 0)
    memory.rest = (end_of(memory) + _CACHE_LINE - 1) & -_CACHE_LINE
    memory.rest_size = size - FIXED_SIZE


@kernel
def position_at(memory: Memory, address: int, index: int) -> PackedPosition:
    """One of the positions that start at an address in a request's body, counted from 0."""
    memory.positions = array_at(memory.positions, address, index + 1)
    return memory.positions[index]


@kernel
def write_number(memory: Memory, number: int) -> None:
    """Add a number to the answer."""
    memory.numbers[memory.number_count] = number
    memory.number_count += 1


@kernel
def write_answer(memory: Memory, answer: tuple[int, ...]) -> None:
    """Add one of the answers of `protocol.py`, field by field."""
    for number in answer:
        write_number(memory, number)


@routine
def write_line(memory: Memory, moves: Array[int], start: int, end: int) -> None:
    """Add the moves from place `start` up to `end` to the answer, after how many they are."""
    write_number(memory, end - start)
    for place in range(start, end):
        write_number(memory, moves[place])
