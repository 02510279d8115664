"""The transposition table: whole keys, so no collision can turn a win into a loss.

It holds only finished facts, never a mark for "being searched", so it stays true across
restarts and relaxations.

Entries lie in the order in which they came, and a hashed *index* holds their numbers. Most searches
for a key find nothing, and read only the index, which is small enough for the processor's cache.
The index grows with the entries. When there is no room for more of those, the ones of least worth
are forgotten. That costs time but never changes a verdict.
"""

from ...language import (
    HASH_BITS,
    Array,
    Byte,
    Record,
    Small,
    array_at,
    end_of,
    hashed,
    highest,
    kernel,
    routine,
    size_of,
)
from ..board.bits import NO_CARDS, Cards
from ..board.stock import Reach, as_seen_with, places_in

_BLANK = 0  # the number of an entry that knows nothing, and so of every unused slot
_NOT_WON = -1  # more places than any reach has

_SLOT_SIZE = 4
_FIRST_SLOTS = 512
_GROWTH = 4
_SLOTS_FOR_AN_ENTRY = 4  # the index grows so as to have this many
_FEWEST_SLOTS_FOR_AN_ENTRY = 2  # once it can grow no more
_MOST_ENTRIES = (1 << HASH_BITS) // _FEWEST_SLOTS_FOR_AN_ENTRY

_SAMPLE = 4096
_MOST_THINNINGS = 64  # after which the table is plainly too small


class Entry(Record):
    """What is known about a state. It may be lost with one reach, and won with another."""

    key: int
    lost_reach: Reach  # no line wins whose first stock card is one of these
    obstacles: Cards  # of all its losses
    won_places: Small  # an easier rung has won with these in reach
    redeals: Byte  # those left in `lost_reach`
    is_lost: Byte  # no line wins without a stock card, and `lost_reach` is filled in
    worth: Byte  # the bit length of the most nodes that any of this took to learn


class TranspositionTable(Record):
    """The entries and their index, and how much of each is in use."""

    entries: Array[Entry]
    slots: Array[Small]  # the index
    entry_count: int
    slot_count: int
    crowded_at: int  # the count of entries at which room must be made
    thinnings: int


_BYTES_FOR_AN_ENTRY = size_of(Entry) + _FEWEST_SLOTS_FOR_AN_ENTRY * _SLOT_SIZE


@kernel
def lay_out_table(table: TranspositionTable, address: int, size: int) -> None:
    """Give the table the `size` bytes at `address`."""
    most = min(size // _BYTES_FOR_AN_ENTRY, _MOST_ENTRIES)
    table.entries = array_at(table.entries, address, most)
    table.slots = array_at(table.slots, end_of(table.entries), most * _FEWEST_SLOTS_FOR_AN_ENTRY)


@kernel
def _slot_for(table: TranspositionTable, key: int) -> int:
    """The slot that has the number of a key's entry, or the unused one where that belongs."""
    slot = (hashed(key) * table.slot_count) >> HASH_BITS
    while table.slots[slot] != _BLANK and table.entries[table.slots[slot]].key != key:
        slot = slot + 1 if slot + 1 < table.slot_count else 0
    return slot


@kernel
def _build_index(table: TranspositionTable, slot_count: int) -> None:
    """Index the entries afresh in this many slots, or in all that there are."""
    table.slot_count = min(slot_count, len(table.slots))
    if table.slot_count < len(table.slots):
        table.crowded_at = table.slot_count // _SLOTS_FOR_AN_ENTRY
    else:
        table.crowded_at = len(table.entries)
    for slot in range(table.slot_count):
        table.slots[slot] = _BLANK
    for number in range(_BLANK + 1, table.entry_count):
        table.slots[_slot_for(table, table.entries[number].key)] = number


@kernel
def _add_entry(table: TranspositionTable, key: int) -> None:
    """Put an entry that knows nothing yet after all the others."""
    entry = table.entries[table.entry_count]
    entry.key = key
    entry.lost_reach = entry.redeals = entry.is_lost = entry.worth = 0
    entry.obstacles = NO_CARDS
    entry.won_places = _NOT_WON
    table.entry_count += 1


@kernel
def clear(table: TranspositionTable) -> None:
    """Empty the table, but for its blank entry."""
    table.entry_count = table.thinnings = 0
    _add_entry(table, 0)
    _build_index(table, _FIRST_SLOTS)


@kernel
def is_crowded(table: TranspositionTable) -> bool:
    """Whether it is time to `make_room`."""
    return table.entry_count >= table.crowded_at


@kernel
def _median_worth(table: TranspositionTable) -> int:
    """A worth that at most half of the entries exceed, judging by a sample."""
    worth = 0
    while True:
        balance = 0
        for number in range(0, table.entry_count, table.entry_count // _SAMPLE + 1):
            balance += 1 if table.entries[number].worth > worth else -1
        if balance <= 0:
            return worth
        worth += 1


@kernel
def _thin(table: TranspositionTable) -> None:
    """Forget the entries of least worth. This leaves the index out of date."""
    dropped_worth = _median_worth(table)
    kept = _BLANK + 1
    for number in range(_BLANK + 1, table.entry_count):
        if table.entries[number].worth > dropped_worth:
            table.entries[kept] = table.entries[number]
            kept += 1
    table.entry_count = kept
    table.thinnings += 1


@routine
def make_room(table: TranspositionTable) -> bool:
    """Enlarge a crowded table's index, and thin its entries if there is no room for more.

    Return False if they have been thinned so often that the search should give up.
    """
    if table.entry_count == len(table.entries):
        _thin(table)
    _build_index(table, table.slot_count * _GROWTH)
    return table.thinnings <= _MOST_THINNINGS


@kernel
def forget_wins(table: TranspositionTable) -> None:
    """Keep only the losses, which stay true when the target rises."""
    for number in range(table.entry_count):
        table.entries[number].won_places = _NOT_WON


@kernel
def entry_for(table: TranspositionTable, key: int) -> Entry:
    """A key's entry, or else the blank one. It is only to be read."""
    return table.entries[table.slots[_slot_for(table, key)]]


@kernel
def lost_reach(entry: Entry, redeals: int) -> Reach:
    """The reach, for a visit with `redeals` left, from which an entry shows that no line wins."""
    return as_seen_with(entry.lost_reach, entry.redeals, redeals)


@kernel
def is_won(entry: Entry, reach: Reach) -> bool:
    """Whether an easier rung has won from this state with no more than these places in reach.

    An easier win proves nothing, so no harm is done if it had more redeals.
    """
    return not (entry.won_places & ~places_in(reach))


@kernel
def _number_to_write(table: TranspositionTable, key: int) -> int:
    """The number of a key's entry, which is added if need be. With no room, it is `_BLANK`."""
    slot = _slot_for(table, key)
    has_room = table.entry_count < table.slot_count // _FEWEST_SLOTS_FOR_AN_ENTRY
    if table.slots[slot] == _BLANK and has_room:
        table.slots[slot] = table.entry_count
        _add_entry(table, key)
    return table.slots[slot]


@kernel
def record_loss(
    table: TranspositionTable, key: int, reach: Reach, redeals: int, obstacles: Cards, nodes: int
) -> None:
    """Note that a state is lost with this reach and these redeals, as learnt in `nodes` nodes."""
    number = _number_to_write(table, key)
    if number == _BLANK:
        return
    entry = table.entries[number]
    most = max(redeals, entry.redeals)
    entry.lost_reach = as_seen_with(reach, redeals, most) | lost_reach(entry, most)
    entry.redeals = most
    entry.is_lost = True
    entry.obstacles |= obstacles
    entry.worth = max(entry.worth, highest(nodes + 1))


@kernel
def record_win(table: TranspositionTable, key: int, reach: Reach, nodes: int) -> None:
    """Note that an easier rung wins from a state with this reach, as learnt in `nodes` nodes."""
    number = _number_to_write(table, key)
    if number == _BLANK:
        return
    entry = table.entries[number]
    entry.won_places = places_in(reach)
    entry.worth = max(entry.worth, highest(nodes + 1))
