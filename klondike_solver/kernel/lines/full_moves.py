"""Turn a search's steps into ordinary moves, with their draws and columns, and none needless."""

from typing import Annotated

from ...game.rules import COLUMNS
from ...language import Array, Record, Small, Tiny, highest, kernel, lowest, routine
from ..board import bits
from ..board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, Cards, below, has
from ..board.cardsets import (
    children_of,
    fillers,
    next_home,
    parents_of,
    successors,
    suit_of,
    twins_of,
)
from ..board.steps import ACROSS, HOMEWARD, PARKING, Step, card_of
from ..board.stock import after_redeal
from ..board.variant import ANY_CARD, build, spaces
from ..protocol import DRAW, PER_CARD, REDEAL
from .piles import Piles, loose_in, turn_over

MOST_MOVES = 1 << 14  # real lines stay far below; one that did not would run out of memory
NOWHERE = -1
_HOME = -1  # in place of a column

_DROPPED = -1  # in place of a step
_COLUMN_BITS = COLUMNS.bit_length()


class Stop(Record):
    """How the cards lie after the first `length` moves of a line. It is kept to find loops."""

    in_columns: Annotated[Array[Cards], _COLUMN_BITS]  # the runs whose column's number has each bit
    home: Cards
    waste_size: Small
    length: Small


class Line(Record):
    """A line of ordinary moves from `start`, and the `piles` that it has reached so far."""

    start: Piles
    draw: int
    piles: Piles
    is_broken: int  # a step could not be made, and none has been made since
    has_worried: int
    length: int
    moves: Annotated[Array[Tiny], MOST_MOVES]
    stop_count: int
    stops: Annotated[Array[Stop], MOST_MOVES + 1]  # the start, each card's move, each run of draws
    step_count: int
    steps: Annotated[Array[Step], MOST_MOVES]  # those that have been taken
    spare: Annotated[Array[Step], MOST_MOVES]


@routine
def _note_stop(line: Line) -> None:
    """Record how the cards lie now, for `cut_loops`."""
    if not line.is_broken:
        stop = line.stops[line.stop_count]
        piles = line.piles
        for bit in range(_COLUMN_BITS):
            stop.in_columns[bit] = NO_CARDS
            for column in range(COLUMNS):
                if has(column + 1, bit):
                    stop.in_columns[bit] |= piles.runs[column]
        stop.home = piles.home
        stop.waste_size = piles.waste_size
        stop.length = line.length
        line.stop_count += 1


@routine
def begin(line: Line) -> None:
    """Empty a line, and put its cards back as they are at its start."""
    line.piles = line.start
    line.is_broken = line.has_worried = line.length = line.stop_count = line.step_count = 0
    _note_stop(line)


@kernel
def _add(line: Line, move: int) -> None:
    """Append a move to a line. If there is no room, the line is broken."""
    if line.length == MOST_MOVES:
        line.is_broken = True
    if not line.is_broken:
        line.moves[line.length] = move
        line.length += 1


@routine
def _turn_stock(line: Line) -> None:
    """Add a draw to a line or, if the stock is empty, a redeal."""
    piles = line.piles
    if piles.waste_size < piles.size:
        _add(line, DRAW)
        piles.waste_size = min(piles.waste_size + line.draw, piles.size)
    else:
        if not piles.redeals:
            line.is_broken = True
        _add(line, REDEAL)
        piles.waste_size = 0
        piles.redeals = after_redeal(piles.redeals)


@kernel
def _place_in_stock(piles: Piles, card: int) -> int:
    """A card's place in the waste and stock, or `NOWHERE`."""
    for place in range(piles.size):
        if piles.stock[place] == card:
            return place
    return NOWHERE


@kernel
def _column_of(piles: Piles, card: int) -> int:
    """The column in which a card lies face up, or `NOWHERE`."""
    for column in range(COLUMNS):
        if has(piles.runs[column], card):
            return column
    return NOWHERE


@routine
def column_for(piles: Piles, card: int, parents: Cards) -> int:
    """The first column in which `card` can go on one of `parents` that is known.

    Failing that, it is the first empty column, if the card may fill one, and otherwise `NOWHERE`.
    """
    empty = NOWHERE
    for column in range(COLUMNS):
        run = piles.runs[column]
        uncovered = run & -run
        if uncovered & parents & parents_of(1 << card) & ~piles.unseen:
            return column
        if not run and empty == NOWHERE and has(fillers(), card):
            empty = column
    return empty


@routine
def _leave_column(line: Line, column: int, parents: Cards) -> bool:
    """Try to empty a column by moving its run onto one of `parents`. Return whether it moved."""
    piles = line.piles
    run = line.piles.runs[column]
    if not run or piles.depths[column]:
        return False
    target = column_for(piles, highest(run), parents)
    if target == NOWHERE or not piles.runs[target]:
        return False
    _move(line, highest(run), target)
    return True


@routine
def _move(line: Line, card: int, column: int) -> None:
    """Add a card's move to a column or to `_HOME`, from wherever the card is.

    A stock card is first drawn to, and a column card takes along all that lies on it.
    """
    piles = line.piles
    cards = 1 << card
    place = _place_in_stock(piles, card)
    source = _column_of(piles, card)
    if place != NOWHERE:
        if piles.waste_size != place + 1:
            redeals = 0
            while piles.waste_size != place + 1 and redeals < 2:
                if piles.waste_size == piles.size:
                    redeals += 1
                _turn_stock(line)
            if redeals == 2:  # a whole pass has not turned the card up
                line.is_broken = True
            _note_stop(line)
        piles.size -= 1
        piles.waste_size = place
        for later in range(place, piles.size):
            piles.stock[later] = piles.stock[later + 1]
    elif source != NOWHERE:
        cards = piles.runs[source] & below(card + 1)
        piles.runs[source] ^= cards
        turn_over(piles, source)
    else:
        if not (cards & piles.home) or successors(cards) & piles.home:  # it tops no foundation
            line.is_broken = True
        piles.home = piles.home & ~cards
        line.has_worried = True

    if column == _HOME:
        if not (cards & next_home(piles.home)):
            line.is_broken = True
        piles.home |= cards
    else:
        piles.runs[column] |= cards
    _add(line, PER_CARD * (bits.number_of(card) + 1) + column + 1)
    _note_stop(line)


@kernel
def _move_onto(line: Line, card: int, parents: Cards) -> None:
    """Move a card onto one of `parents`, or else into an empty column.

    If any card may fill a space, a column may have to be emptied first, since the search only
    counts the columns that could be.
    """
    column = column_for(line.piles, card, parents)
    if spaces() == ANY_CARD:
        for other in range(COLUMNS):
            if column == NOWHERE and _leave_column(line, other, ALL_CARDS):
                column = other
    if column == NOWHERE:
        line.is_broken = True
        column = 0  # any column will do, as a broken line takes no more moves
    _move(line, card, column)


@routine
def take(line: Line, step: Step) -> None:
    """Add the moves of a step that has no support. If it cannot be made, the line is broken.

    Before a covered card goes home, the run that lies on it moves to another column.
    """
    if line.length == MOST_MOVES:
        line.is_broken = True
    if line.is_broken:
        return
    line.steps[line.step_count] = step
    line.step_count += 1
    card = card_of(step)
    parents = NO_CARDS if (step & PARKING) == PARKING else ALL_CARDS
    source = _column_of(line.piles, card)
    if step & HOMEWARD:
        covering = NO_CARDS if source == NOWHERE else line.piles.runs[source] & below(card)
        if covering:
            _move_onto(line, highest(covering), parents)
        _move(line, card, _HOME)
        return
    if step & PARKING and parents:
        parent = card + bits.LANES  # the parent in the card's own lane, or else that one's twin
        if step & ACROSS:
            parent ^= 1
        parents = 1 << parent
    if spaces() == ANY_CARD and source != NOWHERE:
        is_head = card == highest(line.piles.runs[source])
        if not (is_head and line.piles.depths[source]):  # it may have moved already, or need not
            if is_head:
                _leave_column(line, source, parents)
            return
    _move_onto(line, card, parents)


@kernel
def draw_to_unseen_card(line: Line, waste_size: int) -> None:
    """Draw, and redeal if need be, until a draw turns an unseen card and leaves `waste_size`."""
    piles = line.piles
    turned = NO_CARDS
    while not (line.is_broken or (turned & piles.unseen and piles.waste_size == waste_size)):
        turned = NO_CARDS
        before = piles.waste_size
        _turn_stock(line)
        _note_stop(line)
        for place in range(before, piles.waste_size):
            turned |= 1 << piles.stock[place]


@kernel
def _nearest_for_home(piles: Piles) -> int:
    """The card to send home next, or `NOWHERE` if none can go.

    A column's card is preferred, and then the first stock card from the top of the waste on.
    """
    awaited = next_home(piles.home)
    for column in range(COLUMNS):
        if piles.runs[column] & -piles.runs[column] & awaited:
            return lowest(piles.runs[column])
    for ahead in range(piles.size):
        card = piles.stock[(max(piles.waste_size - 1, 0) + ahead) % piles.size]
        if has(awaited, card):
            return card
    return NOWHERE


@kernel
def finish(line: Line) -> None:
    """Send every card home, once none is face down and the whole stock can be reached.

    The lowest card left is never covered in a column, so this cannot get stuck.
    """
    card = _nearest_for_home(line.piles)
    while card != NOWHERE and not line.is_broken:
        _move(line, card, _HOME)
        card = _nearest_for_home(line.piles)


@routine
def follow(line: Line, steps: Array[Step], end: int) -> None:
    """Start the line afresh, and add the moves of the first `end` steps, just as they are."""
    begin(line)
    for index in range(end):
        if steps[index] != _DROPPED:
            take(line, steps[index])


@routine
def follow_without_round_trips(line: Line, steps: Array[Step], end: int) -> None:
    """Start the line afresh, and add the moves of the first `end` steps, less needless trips home.

    The search sends cards home whenever it can, and fetches them back when it must. Here a card
    that is to come back waits in a column instead, and goes home only if it turns out to be in the
    way.
    """
    begin(line)
    waiting = NO_CARDS
    last_steps = line.spare
    for index in range(end):
        last_steps[card_of(steps[index])] = index
    for index in range(end):
        step = steps[index]
        card = card_of(step)
        comes_back = (step & HOMEWARD) != 0 and last_steps[card] > index
        has_room = column_for(line.piles, card, ALL_CARDS) != NOWHERE
        if has(waiting, card) or (comes_back and has(loose_in(line.piles), card)):
            waiting ^= 1 << card
        elif comes_back and has_room:
            take(line, step ^ HOMEWARD)
            waiting |= 1 << card
        else:
            leaving = _in_the_way(step, waiting) if step & HOMEWARD or not has_room else NO_CARDS
            if leaving:
                _send_home(line, leaving)
            waiting &= ~leaving
            take(line, step)
    is_standard = not (spaces() | build())
    if line.is_broken and not is_standard:
        # In other variants a waiting card can be in the way in more ways than are foreseen here.
        follow(line, steps, end)


@kernel
def _send_home(line: Line, cards: Cards) -> None:
    """Send these cards home, in the order of `DECK`."""
    for number in range(CARD_COUNT):
        card = bits.bit_at(number)
        if has(cards, card):
            take(line, HOMEWARD | (card << CARD_COUNT))


@kernel
def _in_the_way(step: Step, waiting: Cards) -> Cards:
    """The waiting cards that must go home before a step, and those that must go before them."""
    card = card_of(step)
    competing = fillers() if has(fillers(), card) else twins_of(1 << card)
    leaving = 1 << card if step & HOMEWARD else waiting & competing
    while waiting:
        other = highest(waiting)
        waiting ^= 1 << other
        if has(children_of(leaving), other) or leaving & suit_of(other) & ~below(other):
            leaving |= 1 << other
    return leaving & ~(1 << card)


@kernel
def put_off_moves_home(line: Line, can_wait: Cards) -> None:
    """Drop each move home of a card in `can_wait`, if the line can still be made without it."""
    steps = line.spare
    end = line.step_count
    for index in range(end):
        steps[index] = line.steps[index]
    for index in range(end - 1, -1, -1):
        step = steps[index]
        if step & HOMEWARD and has(can_wait, card_of(step)):
            steps[index] = _DROPPED
            follow(line, steps, end)
            if line.is_broken:
                steps[index] = step
    follow(line, steps, end)


@kernel
def _is_same(one: Stop, other: Stop) -> bool:
    """Whether the cards lie the same way at two stops of one line."""
    if one.home != other.home or one.waste_size != other.waste_size:
        return False
    differences = 0
    for bit in range(_COLUMN_BITS):
        differences |= one.in_columns[bit] ^ other.in_columns[bit]
    return not differences


@routine
def cut_loops(line: Line) -> None:
    """Drop every stretch of moves that ends with the cards lying as they did before it."""
    if not line.has_worried:
        return  # only a card that comes back from home can lead round in a loop
    kept = 1
    start = 0
    line.length = 0
    for index in range(1, line.stop_count):
        stop = line.stops[index]
        for place in range(start, stop.length):
            line.moves[line.length] = line.moves[place]
            line.length += 1
        start = stop.length
        stop.length = line.length
        line.stops[kept] = stop
        earliest = 0
        while not _is_same(line.stops[earliest], stop):
            earliest += 1
        kept = earliest + 1
        line.length = line.stops[earliest].length
