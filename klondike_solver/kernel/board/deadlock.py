"""A quick proof of loss: some card can never move, even if no move used anything up.

The test plays a game in which all that ever becomes possible stays possible. Its sets only grow,
and each holds at least the cards for which the thing could happen in some real line. The one
exception: a card that is loose now holds its slot until it could go home.

With many passes left, a stock card stays in reach once some pass could show it. With few, the test
goes through the passes in turn, and a card that it draws past is buried as in the real waste.
"""

from typing import NamedTuple

from ...game.rules import STOCK_SIZE
from ...language import count, highest, kernel, lowest, routine
from .bits import ALL_CARDS, CARD_COUNT, KINGS, NO_CARDS, Cards, below
from .cardsets import cards_of, next_home, open_kinds, parked_in, placeable, predecessors
from .goal import SearchGoal, meets
from .obstacles import Standstill, obstacles_in
from .state import Stacking, State, columns_left, face_up_in
from .stock import (
    ALL_PLACES,
    Reach,
    card_if_in_reach,
    place_of,
    places_in,
    reach_from,
    waste_size_in,
)
from .variant import ANY_CARD, spaces

ANYTHING = -1  # as the suspects: the test is run to its end
FEW_REDEALS = 1  # with more, to go through the passes costs more time than it saves
_FEW_CARDS = 2  # so few left to turn or draw are seldom deadlocked
_NONE = 1 << CARD_COUNT  # a card with nothing beneath it


class StockAccess(NamedTuple):
    """What decides which stock cards can be played, now and after later draws."""

    reserve: Cards
    reach: Reach
    stride: int
    redeals: int
    freed_when_played: Cards  # these become free as they leave the stock


class Suspects(NamedTuple):
    """What has changed since an earlier state passed the test, and so might cause a deadlock."""

    placed: Cards  # the cards that have come to the tableau
    first_buried: int  # the waste's cards from this place up have been drawn past


class Possibilities(NamedTuple):
    """What the deadlock test has found could happen, so far."""

    locked: Cards  # the locked cards that have not been found able to move
    tops: Cards  # the highest of those in each column
    face_up: Cards  # could be face up on the tableau
    home: Cards  # could be home


class Finding(NamedTuple):
    """The result of the test. The last two fields mean something only for a deadlock."""

    is_deadlocked: bool
    possible: Possibilities  # all that could ever happen
    obstacles: Cards


class _Room(NamedTuple):
    fitting: Cards  # could be put on the tableau
    uncovered: Cards


class _Moves(NamedTuple):
    placed: Cards  # come to the tableau from the stock or from home
    sent: Cards  # go home
    leaving: Cards  # the tops that move


@kernel
def _room(state: State, possible: Possibilities) -> _Room:
    """The room that there could be by now."""
    stuck = state.loose & ~possible.home
    slots = open_kinds(possible.face_up, stuck)
    drawn_free = state.free & state.stock
    has_column = columns_left(possible.tops, stuck, parked_in(possible.face_up, stuck)) > 0
    uncovered = ALL_CARDS if has_column and spaces() == ANY_CARD else cards_of(slots) | state.free
    return _Room(placeable(slots, has_column) | drawn_free, uncovered & ~drawn_free)


@kernel
def _new_moves(possible: Possibilities, room: _Room, playable: Cards, returning: Cards) -> _Moves:
    """The moves that have become possible.

    `playable` is the cards that could leave the stock, and `returning` those that may be worried
    back.
    """
    can_return = returning & ~predecessors(returning & ~possible.face_up)
    placed = room.fitting & (playable | can_return) & ~possible.face_up
    sent = next_home(possible.home) & (playable | (possible.face_up & room.uncovered))
    return _Moves(placed, sent, possible.tops & (room.fitting | sent))


@kernel
def _has_any(moves: _Moves) -> bool:
    return (moves.placed | moves.sent | moves.leaving) != 0


@kernel
def _after(moves: _Moves, possible: Possibilities, stacking: Stacking) -> Possibilities:
    """What is possible once all these moves have been made at once."""
    placed, sent, leaving = moves
    locked = possible.locked & ~leaving
    tops = possible.tops & ~leaving
    while True:  # two at a time, since the processor cannot guess how many there are
        rest = leaving & (leaving - 1)
        tops |= stacking.beneath[lowest(leaving | _NONE)] | stacking.beneath[lowest(rest | _NONE)]
        leaving = rest & (rest - 1)
        if not leaving:
            break
    return Possibilities(locked, tops, possible.face_up | placed | tops, possible.home | sent)


@kernel
def _obstacles_at_halt(
    state: State, stacking: Stacking, possible: Possibilities, shown: Cards, playable: Cards
) -> Cards:
    """The obstacles when no move is left to make. `shown` is the ordered cards in reach."""
    if spaces() == ANY_CARD:
        return ALL_CARDS
    standstill = Standstill(
        exposed=(possible.tops & ~(stacking.bottoms & KINGS)) | (shown & ~playable),
        fitting=_room(state, possible).fitting,
        covered=next_home(possible.home) & possible.face_up,
        holding=state.loose & ~possible.home,
        supply=(playable | possible.home) & ~possible.face_up,
        home=state.home,
    )
    return obstacles_in(standstill)


@kernel
def places_shifted_into_reach(played: int, stride: int) -> int:
    """The places that a later pass could turn up, if some of the `played` places had gone by then.

    Each card that leaves the stock shifts the draws by one for all the cards after it.
    """
    places = 0
    for gone in range(1, lowest(stride) + 1):
        if not played:
            break
        places |= (stride << gone) & ~below(lowest(played))
        played &= played - 1
    return places


@kernel
def deadlock_in(
    state: State,
    stacking: Stacking,
    stock: StockAccess,
    worry_back: bool,
    suspects: Suspects,
    goal: SearchGoal,
    target: int,
    unseen: Cards,
) -> Finding:
    """Test whether a state is deadlocked.

    It is if some card must stay face down or in the stock, and no `target` cards that could get
    home meet the goal.

    To answer "not deadlocked" is always safe, and the test does so early if the `suspects` are
    seen to be in no other card's way, if an `unseen` card could show, as that might be any card, or
    if hardly any cards are left.
    """
    if stock.redeals <= FEW_REDEALS:
        return _pass_by_pass(state, stacking, stock, worry_back, suspects, goal, target, unseen)
    return _in_any_pass(state, stacking, stock, worry_back, suspects, goal, target, unseen)


@kernel
def _in_any_pass(
    state: State,
    stacking: Stacking,
    stock: StockAccess,
    worry_back: bool,
    suspects: Suspects,
    goal: SearchGoal,
    target: int,
    unseen: Cards,
) -> Finding:
    """The test with many passes, in which a place that comes into reach stays there."""
    reserve, reach, stride, redeals, _ = stock
    ordered = state.stock & ~reserve
    possible = Possibilities(state.locked, state.tops, face_up_in(state), state.home)
    returning = state.home if worry_back else NO_CARDS
    playable = state.stock & reserve  # could leave the stock
    places = places_in(reach)  # could be on top of the waste
    wanted = played = 0  # these are sets of places too
    looked_for = NO_CARDS

    while possible.locked != possible.tops or ordered & ~playable:
        room = _room(state, possible)
        is_cleared = not (suspects.placed & ~(room.fitting | possible.home))
        if is_cleared or meets(goal, possible.home, target):
            break

        cards = (room.fitting | next_home(possible.home) | unseen) & ordered & ~playable
        was_played = played
        if not (wanted & places & ~played):  # so a card that was out of reach still is
            cards &= ~looked_for
        looked_for = looked_for | cards
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            place = place_of(card, stacking, ordered)
            playable |= card_if_in_reach(card, place, places)
            wanted |= 1 << place
        played |= wanted & places
        if played != was_played:
            first = played & ~was_played & places_in(reach)
            while first:
                places |= reach_from(lowest(first) + 1, count(ordered), stride, redeals)
                first &= first - 1
            places |= (played >> 1) | places_shifted_into_reach(played, stride)

        moves = _new_moves(possible, room, playable, returning)
        possible = _after(moves, possible, stacking)
        if unseen & (possible.face_up | playable):
            break
        if not _has_any(moves) and played == was_played:
            obstacles = _obstacles_at_halt(state, stacking, possible, ordered, playable)
            return Finding(True, possible, obstacles)
    return Finding(False, possible, NO_CARDS)


@kernel
def _list_places(state: State, stacking: Stacking, ordered: Cards) -> None:
    """Fill in the stacking's `before_place` for a state."""
    indexes = state.layer & ALL_PLACES
    for place in range(STOCK_SIZE + 1):
        index = lowest(indexes | (1 << STOCK_SIZE))
        stacking.before_place[place] = ordered & stacking.before_index[index]
        indexes &= indexes - 1


@kernel
def _cards_between(stacking: Stacking, start: int, end: int) -> Cards:
    """The ordered cards from place `start` up to `end`."""
    return stacking.before_place[end] & ~stacking.before_place[start]


@kernel
def _buried_count(drawn: int, wanted: int) -> int:
    """How many of `drawn` cards stay in the waste, if those at `wanted` places leave its top."""
    return highest(below(drawn) & ~wanted) + 1


@routine
def _pass_by_pass(
    state: State,
    stacking: Stacking,
    stock: StockAccess,
    worry_back: bool,
    suspects: Suspects,
    goal: SearchGoal,
    target: int,
    unseen: Cards,
) -> Finding:
    """The test with few passes, in which the waste is a stack.

    Since no move does harm in the test's game, it is best to play all that can be played, and only
    then to draw, just as far as the next card that is wanted. Cards keep their places when others
    are played. A later pass may stop at any place that some of those plays would shift into reach.
    """
    reserve, reach, stride, redeals, freed_when_played = stock
    ordered = state.stock & ~reserve
    size = count(ordered)
    possible = Possibilities(state.locked, state.tops, face_up_in(state), state.home)
    returning = state.home if worry_back else NO_CARDS
    playable = state.stock & reserve  # could leave the stock
    drawn = waste_size_in(reach, size)
    stops = places_in(reach_from(drawn, size, stride, 0))  # the places that drawing turns up
    wanted = played = 0  # these are sets of places too
    looked_for = obstacles = NO_CARDS
    if not suspects.placed and suspects.first_buried >= drawn:
        return Finding(False, possible, NO_CARDS)
    _list_places(state, stacking, ordered)
    changed = suspects.placed | _cards_between(stacking, suspects.first_buried, drawn)

    while count((possible.locked & ~possible.tops) | (ordered & ~playable)) > _FEW_CARDS:
        room = _room(state, possible)
        is_cleared = not (changed & ~((room.fitting & ~ordered) | possible.home | playable))
        if is_cleared or meets(goal, possible.home, target):
            break

        cards = (room.fitting | next_home(possible.home) | unseen) & ordered & ~looked_for
        looked_for = looked_for | cards
        while cards:
            wanted |= 1 << place_of(lowest(cards), stacking, ordered)
            cards &= cards - 1
        buried = _buried_count(drawn, wanted)
        can_take = (below(drawn) & ~played) >> buried
        if not can_take and not _has_any(_new_moves(possible, room, playable, returning)):
            ahead = stops & wanted & ~played & ~below(drawn)
            end = lowest(ahead) + 1 if ahead else size
            shown = _cards_between(stacking, max(buried - 1, 0), end)
            obstacles |= _obstacles_at_halt(state, stacking, possible, shown, playable)
            if ahead:
                drawn = end
            elif redeals:
                redeals -= 1
                drawn = 0
                shifted = (played >> 1) | places_shifted_into_reach(played, stride)
                stops = places_in(reach_from(0, size, stride, 0)) | shifted
            else:
                return Finding(True, possible, obstacles)
            buried = _buried_count(drawn, wanted)

        played |= below(drawn) & ~below(buried)
        playable |= _cards_between(stacking, buried, drawn)
        placed, sent, leaving = _new_moves(possible, room, playable, returning)
        placed |= playable & freed_when_played
        possible = _after(_Moves(placed, sent, leaving), possible, stacking)
        if unseen & (possible.face_up | playable):
            break
    return Finding(False, possible, NO_CARDS)
