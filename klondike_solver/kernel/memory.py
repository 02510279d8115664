"""The memory that a caller gives the kernel, and how an answer is written into it."""

from typing import Annotated

from ..language import Array, Byte, Record, array_at, end_of, kernel, routine, size_of
from .beam.workspace import BeamWorkspace, lay_out_waves
from .board.bits import CARD_COUNT
from .embedding import ApiWorkspace
from .exact.knots import Shrinking
from .exact.workspace import Workspace, lay_out_table
from .fair.trials import Trial
from .fair.workspace import FairWorkspace
from .lines.full_moves import MOST_MOVES, Line
from .protocol import PackedPosition, Request
from .twister import Twister

_MOST_NUMBERS = 2 * MOST_MOVES  # enough for a line, for `MOST_DEALS` deals, or for every option
_CACHE_LINE = 64


class Memory(Record):
    """The start of the caller's memory. The rest is for the transposition table, or the beam."""

    number_count: int
    numbers: Annotated[Array[int], _MOST_NUMBERS - 1]  # the answer
    fair: FairWorkspace
    request: Request
    body: int  # the address of what follows the request
    positions: Array[PackedPosition]  # the body, for a job that takes positions,
    decks: Array[Byte]  # or decks,
    seeds: Array[int]  # or seeds
    deals_done: int
    is_started: int  # on the deal in hand, or on the job if it has only one
    stop_status: int  # why the caller has stopped the search, or `SEARCHING` (0) if it has not

    twister: Twister
    deck: Annotated[Array[Byte], CARD_COUNT]
    exact: Workspace
    shrinking: Shrinking
    beam: BeamWorkspace
    line: Line
    trial: Trial
    api: ApiWorkspace


FIXED_SIZE = size_of(Memory) + _CACHE_LINE


@routine
def take_request(memory: Memory, request: Request) -> None:
    """Get ready to answer a request. The memory must be large enough for its table."""
    memory.request = request
    memory.body = end_of(request)
    memory.number_count = memory.deals_done = memory.is_started = memory.stop_status = 0
    spare = (end_of(memory) + _CACHE_LINE - 1) & -_CACHE_LINE
    lay_out_table(memory.exact, spare, request.table_bytes)
    lay_out_waves(memory.beam, spare, request.table_bytes)


@kernel
def position_in_body(memory: Memory, index: int) -> PackedPosition:
    """One of the positions that follow the request, counted from 0."""
    memory.positions = array_at(memory.positions, memory.body, index + 1)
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
def write_line(memory: Memory, moves: Array[int], length: int) -> None:
    """Add a line to the answer: its length, and then its moves."""
    write_number(memory, length)
    for place in range(length):
        write_number(memory, moves[place])
