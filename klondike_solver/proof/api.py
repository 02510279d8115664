"""The calls that run the checker, on memory that the caller owns.

    start(memory, size)     begins, in zeroed memory whose first bytes are a `KnotGame`
    run(memory, turns)      works for a while, and says how the check stands
    note(memory, entries)   after a loss, works on its `Facts`, and says whether they are complete

Each call is short, so that Python can notice a time limit or Ctrl-C between two of them.
"""

from ..language import Record, array_at, end_of, entry, size_of
from .checker import KnotGame, Placing, Search, carry_on, reach
from .facts import Facts, take_notes


class Memory(Record):
    """The start of the caller's memory. The rest is for the table, and then the ring."""

    game: KnotGame
    search: Search
    facts: Facts


_FIXED_SIZE = size_of(Memory)
_BYTES_PER_ENTRY = size_of(Placing) + 4  # with its place in the ring
_FULLEST_PERCENT = 80

# The part of the table that stays empty must hold all that one more turn can add.
LEAST_SIZE = _FIXED_SIZE + 1024 * _BYTES_PER_ENTRY
MOST_SIZE = _BYTES_PER_ENTRY << 31  # an index in the ring has 32 bits


@entry
def start(memory: Memory, size: int) -> int:
    """Begin the check, in `size` bytes: from `LEAST_SIZE` to `MOST_SIZE`."""
    search = memory.search
    entries = (size - _FIXED_SIZE) // _BYTES_PER_ENTRY
    search.table = array_at(search.table, end_of(memory), entries)
    search.waiting = array_at(search.waiting, end_of(search.table), entries)
    search.room = entries * _FULLEST_PERCENT // 100
    first = memory.game.start
    reach(search, first.unmoved, first.loose, first.redeals, first.waste_sizes)
    return 0


@entry
def run(memory: Memory, turns: int) -> int:
    """Carry the check on, and return `GOING_ON`, `LOST`, `WON` or `FULL`."""
    return carry_on(memory.game, memory.search, turns)


@entry
def note(memory: Memory, entries: int) -> int:
    """Carry the notes on, and return 1 once they are complete."""
    return int(take_notes(memory.game, memory.search, memory.facts, entries))
