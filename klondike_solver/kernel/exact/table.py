"""The transposition table: whole keys, so no collision can turn a win into a loss.

It holds only finished facts, never a mark for "being searched", so it stays true across
restarts and relaxations. A fact, from its lowest bit:

    48 bits   a reach: no line wins whose first stock card is one of these
     5 bits   the redeals left in that reach
     1 bit    LOST: the reach is filled in, and no line wins without a stock card either
     1 bit    WON: an easier rung has won from here, so relaxing to it again is no use
     6 bits   its worth: the bit length of the number of nodes that it took to learn

The table starts small enough for the processor's cache, and moves along its arena into a
space four times as large whenever it is half full. When the last space is full, the
facts of least worth are forgotten. That costs time but never changes a verdict.
"""

from ...language import HASH_BITS, Array, Record, hashed, highest, kernel, routine
from ..board.bits import below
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
MOST_ENTRIES = 1 << HASH_BITS


class Entry(Record):
    """A key, which is never 0, and what is known about it."""

    key: int
    fact: int


class TranspositionTable(Record):
    """The part of the arena that is in use."""

    start: int
    capacity: int
    room: int  # how many more entries it takes
    thinnings: int


@kernel
def _largest_size(arena: Array[Entry]) -> int:
    """The entries in the last and largest space. The smaller ones fit in the arena before it."""
    return len(arena) * (_GROWTH - 1) // _GROWTH


@kernel
def _open_space(table: TranspositionTable, arena: Array[Entry], start: int, above: int) -> None:
    """Make the table an empty space at `start`, of the smallest size that exceeds `above`.

    The sizes are those that lead up to the largest by factors of `_GROWTH`.
    """
    size = _largest_size(arena)
    while size // _GROWTH > above:
        size //= _GROWTH
    table.start = start
    table.capacity = size
    if size == _largest_size(arena):
        table.room = size * _FULLEST_PERCENT // 100
    else:
        table.room = size // 2
    for index in range(start, start + size):
        arena[index].key = _EMPTY


@kernel
def clear(table: TranspositionTable, arena: Array[Entry]) -> None:
    """Empty the table, and move it back to the smallest space."""
    table.thinnings = 0
    _open_space(table, arena, 0, _SMALLEST)


@kernel
def _find(table: TranspositionTable, arena: Array[Entry], key: int) -> Entry:
    """The entry that holds `key`, or the empty one where it belongs."""
    index = (hashed(key) * table.capacity) >> HASH_BITS
    while True:
        entry = arena[table.start + index]
        if entry.key == key or entry.key == _EMPTY:
            return entry
        index = index + 1 if index + 1 < table.capacity else 0


@kernel
def _median_worth(table: TranspositionTable, arena: Array[Entry]) -> int:
    """A worth that at most half of the facts exceed, judging by a sample."""
    worth = 0
    while True:
        balance = 0
        for index in range(table.start, table.start + min(table.capacity, _SAMPLE)):
            if arena[index].key != _EMPTY:
                balance += 1 if (arena[index].fact >> _WORTH_SHIFT) > worth else -1
        if balance <= 0:
            return worth
        worth += 1


@routine
def make_room(table: TranspositionTable, arena: Array[Entry]) -> bool:
    """Move a full table into the next space or, from the last, forget its facts of least worth.

    Return False if facts have been forgotten so often that the search should give up.
    """
    start = table.start
    size = table.capacity
    dropped_worth = -1
    if size == _largest_size(arena):
        table.thinnings += 1
        dropped_worth = _median_worth(table, arena)
        table.room = size * _FULLEST_PERCENT // 100
    else:
        _open_space(table, arena, start + size, size)

    # Going round from an empty entry, none is taken out from the probe path of one put back.
    index = 0
    while arena[start + index].key != _EMPTY:
        index += 1
    for _ in range(size):
        index = index + 1 if index + 1 < size else 0
        old = arena[start + index]
        key = old.key
        fact = old.fact
        old.key = _EMPTY
        if key != _EMPTY and (fact >> _WORTH_SHIFT) > dropped_worth:
            new = _find(table, arena, key)
            new.key = key
            new.fact = fact
            table.room -= 1
    return table.thinnings <= _MOST_THINNINGS


@kernel
def forget_wins(table: TranspositionTable, arena: Array[Entry]) -> None:
    """Keep only the losses, which stay true when the target rises."""
    for index in range(table.start, table.start + table.capacity):
        arena[index].fact &= ~WON


@kernel
def fact_about(table: TranspositionTable, arena: Array[Entry], key: int) -> int:
    """The fact that the table holds for a key, or 0 if it holds none."""
    entry = _find(table, arena, key)
    return entry.fact if entry.key == key else 0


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
def record(table: TranspositionTable, arena: Array[Entry], key: int, fact: int) -> None:
    """Add a fact to what is known about a state. A full table just forgets it."""
    entry = _find(table, arena, key)
    if entry.key == key:
        old = entry.fact
        redeals = max(_redeals_in(fact), _redeals_in(old))
        reach = lost_reach(fact, redeals) | lost_reach(old, redeals)
        worth = max(fact, old) >> _WORTH_SHIFT
        flags = (fact & (WON | LOST)) | (old & LOST)
        entry.fact = (worth << _WORTH_SHIFT) | flags | (redeals << REACH_BITS) | reach
    elif table.room:
        entry.key = key
        entry.fact = fact
        table.room -= 1
