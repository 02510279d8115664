"""The transposition table: whole keys, so no collision can turn a win into a loss.

It holds only finished facts, never a mark for "being searched", so it stays true across
restarts and relaxations. A fact, from its lowest bit:

    48 bits   a reach: no line wins whose first stock card is one of these
     5 bits   the redeals left in that reach
     1 bit    LOST: the reach is filled in, and no line wins without a stock card either
     1 bit    WON: an easier rung has won from here, so relaxing to it again is no use
     6 bits   its worth: the bit length of the number of nodes that it took to learn

A loss is kept with its obstacles. If a state is lost with two reaches, it has those of both.

The table starts small enough for the processor's cache, and moves along its arena into a
space four times as large whenever it is half full. When the last space is full, the
facts of least worth are forgotten. That costs time but never changes a verdict.
"""

from ...language import (
    HASH_BITS,
    Array,
    Record,
    array_at,
    hashed,
    highest,
    kernel,
    routine,
    size_of,
)
from ..board.bits import NO_CARDS, Cards, below
from ..board.stock import REACH_BITS, UNLIMITED, Reach, as_seen_with

_REDEAL_BITS = UNLIMITED.bit_length()
LOST = 1 << (REACH_BITS + _REDEAL_BITS)
WON = LOST << 1
_WORTH_SHIFT = WON.bit_length()

_EMPTY = 0
_GROWTH = 4
_SMALLEST = 128
_SAMPLE = 4096
_FULLEST_PERCENT = 80
_MOST_THINNINGS = 64  # after which the table is plainly too small
_MOST_ENTRIES = 1 << HASH_BITS


class Entry(Record):
    """A key, which is never 0, and what is known about it."""

    key: int
    fact: int
    obstacles: Cards  # of the loss, if the fact has one


class TranspositionTable(Record):
    """The arena, and the part of it that is in use."""

    arena: Array[Entry]
    start: int
    capacity: int
    room: int  # how many more entries it takes
    thinnings: int


_ENTRY_SIZE = size_of(Entry)


@kernel
def lay_out_table(table: TranspositionTable, address: int, size: int) -> None:
    """Make the `size` bytes at `address` the table's arena."""
    table.arena = array_at(table.arena, address, min(size // _ENTRY_SIZE, _MOST_ENTRIES))


@kernel
def _largest_size(table: TranspositionTable) -> int:
    """The entries in the last and largest space. The smaller ones fit in the arena before it."""
    return len(table.arena) * (_GROWTH - 1) // _GROWTH


@kernel
def _open_space(table: TranspositionTable, start: int, above: int) -> None:
    """Make the table an empty space at `start`, of the smallest size that exceeds `above`.

    The sizes are those that lead up to the largest by factors of `_GROWTH`.
    """
    size = _largest_size(table)
    while size // _GROWTH > above:
        size //= _GROWTH
    table.start = start
    table.capacity = size
    if size == _largest_size(table):
        table.room = size * _FULLEST_PERCENT // 100
    else:
        table.room = size // 2
    for index in range(start, start + size):
        table.arena[index].key = _EMPTY


@kernel
def clear(table: TranspositionTable) -> None:
    """Empty the table, and move it back to the smallest space."""
    table.thinnings = 0
    _open_space(table, 0, _SMALLEST)


@kernel
def _find(table: TranspositionTable, key: int) -> Entry:
    """The entry that holds `key`, or the empty one where it belongs."""
    index = (hashed(key) * table.capacity) >> HASH_BITS
    while True:
        entry = table.arena[table.start + index]
        if entry.key == key or entry.key == _EMPTY:
            return entry
        index = index + 1 if index + 1 < table.capacity else 0


@kernel
def _median_worth(table: TranspositionTable) -> int:
    """A worth that at most half of the facts exceed, judging by a sample."""
    worth = 0
    while True:
        balance = 0
        for index in range(table.start, table.start + min(table.capacity, _SAMPLE)):
            if table.arena[index].key != _EMPTY:
                balance += 1 if (table.arena[index].fact >> _WORTH_SHIFT) > worth else -1
        if balance <= 0:
            return worth
        worth += 1


@routine
def make_room(table: TranspositionTable) -> bool:
    """Move a full table into the next space or, from the last, forget its facts of least worth.

    Return False if facts have been forgotten so often that the search should give up.
    """
    start = table.start
    size = table.capacity
    dropped_worth = -1
    if size == _largest_size(table):
        table.thinnings += 1
        dropped_worth = _median_worth(table)
        table.room = size * _FULLEST_PERCENT // 100
    else:
        _open_space(table, start + size, size)

    # Going round from an empty entry, none is taken out from the probe path of one put back.
    index = 0
    while table.arena[start + index].key != _EMPTY:
        index += 1
    for _ in range(size):
        index = index + 1 if index + 1 < size else 0
        old = table.arena[start + index]
        key = old.key
        old.key = _EMPTY
        if key != _EMPTY and (old.fact >> _WORTH_SHIFT) > dropped_worth:
            new = _find(table, key)
            new.key = key
            new.fact = old.fact
            new.obstacles = old.obstacles
            table.room -= 1
    return table.thinnings <= _MOST_THINNINGS


@kernel
def forget_wins(table: TranspositionTable) -> None:
    """Keep only the losses, which stay true when the target rises."""
    for index in range(table.start, table.start + table.capacity):
        table.arena[index].fact &= ~WON


@kernel
def fact_about(table: TranspositionTable, key: int) -> tuple[int, Cards]:
    """The fact that the table holds for a key, or 0 if it holds none, and its obstacles."""
    entry = _find(table, key)
    if entry.key != key:
        return 0, NO_CARDS
    return entry.fact, entry.obstacles


@kernel
def _redeals_in(fact: int) -> int:
    """The redeals that were left in a fact's reach."""
    return (fact >> REACH_BITS) & below(_REDEAL_BITS)


@kernel
def lost_reach(fact: int, redeals: int) -> Reach:
    """The reach, for a visit with `redeals` left, from which a fact shows that no line wins."""
    return as_seen_with(fact & below(REACH_BITS), _redeals_in(fact), redeals)


@kernel
def won_fact(nodes: int) -> int:
    """The fact that an easier rung wins from a state, learnt in `nodes` nodes."""
    return WON | (highest(nodes + 1) << _WORTH_SHIFT)


@kernel
def lost_fact(reach: Reach, redeals: int, nodes: int) -> int:
    """The fact that a state is lost with this reach and these redeals, learnt in `nodes` nodes."""
    return LOST | (redeals << REACH_BITS) | reach | (highest(nodes + 1) << _WORTH_SHIFT)


@kernel
def record(table: TranspositionTable, key: int, fact: int, obstacles: Cards) -> None:
    """Add a fact to what is known about a state. A full table just forgets it."""
    entry = _find(table, key)
    if entry.key == key:
        old = entry.fact
        redeals = max(_redeals_in(fact), _redeals_in(old))
        reach = lost_reach(fact, redeals) | lost_reach(old, redeals)
        worth = max(fact, old) >> _WORTH_SHIFT
        flags = (fact & (WON | LOST)) | (old & LOST)
        entry.fact = (worth << _WORTH_SHIFT) | flags | (redeals << REACH_BITS) | reach
        entry.obstacles |= obstacles
    elif table.room:
        entry.key = key
        entry.fact = fact
        entry.obstacles = obstacles
        table.room -= 1
