"""A quick proof of loss: some card can never move, even if no move used anything up.

The test plays a game in which all that ever becomes possible stays possible. Its sets only grow,
and each holds at least the cards for which the thing could happen in some real line. The one
exception: a card that is loose now holds its slot until it could go home.
"""

from typing import NamedTuple

from ...language import count, highest, kernel, lowest
from .bits import ALL_CARDS, CARD_COUNT, NO_CARDS, Cards, below
from .cardsets import cards_of, next_home, open_kinds, parked_in, placeable, predecessors
from .goal import SearchGoal, meets
from .state import Stacking, State, columns_left, face_up_in
from .stock import Reach, card_if_in_reach, place_of, places_in, reach_from
from .variant import ANY_CARD, spaces

ANYTHING = -1  # as the suspects: the test is run to its end
_NONE = 1 << CARD_COUNT  # a card with nothing beneath it


class StockAccess(NamedTuple):
    """What decides which stock cards can be played, now and after later draws."""

    reserve: Cards
    reach: Reach
    stride: int
    redeals: int


class Possibilities(NamedTuple):
    """What the deadlock test has found could happen, so far."""

    locked: Cards  # the locked cards that have not been found able to move
    tops: Cards  # the highest of those in each column
    face_up: Cards  # could be face up on the tableau
    home: Cards  # could be home


@kernel
def _room(state: State, possible: Possibilities) -> tuple[Cards, Cards]:
    """Return the cards that could be put on the tableau, and those that could be uncovered."""
    stuck = state.loose & ~possible.home
    slots = open_kinds(possible.face_up, stuck)
    drawn_free = state.free & state.stock
    has_column = columns_left(possible.tops, stuck, parked_in(possible.face_up, stuck)) > 0
    uncovered = ALL_CARDS if has_column and spaces() == ANY_CARD else cards_of(slots) | state.free
    return placeable(slots, has_column) | drawn_free, uncovered & ~drawn_free


@kernel
def _after_one_round(
    possible: Possibilities,
    stacking: Stacking,
    room: tuple[Cards, Cards],
    playable: Cards,
    returning: Cards,
) -> tuple[Possibilities, bool]:
    """Make every move that is possible, all at once. Return the result, and whether any card moved.

    `room` is what `_room` returns. `playable` is the cards that could leave the stock, and
    `returning` those that may be worried back.
    """
    locked, tops, face_up, home = possible
    fitting, uncovered = room
    can_return = returning & ~predecessors(returning & ~face_up)
    placed = fitting & (playable | can_return) & ~face_up
    sent = next_home(home) & (playable | (face_up & uncovered))
    leaving = tops & (fitting | sent)
    has_moved = (placed | sent | leaving) != 0
    locked = locked & ~leaving
    tops = tops & ~leaving
    while True:  # two at a time, since the processor cannot guess how many there are
        rest = leaving & (leaving - 1)
        tops |= stacking.beneath[lowest(leaving | _NONE)] | stacking.beneath[lowest(rest | _NONE)]
        leaving = rest & (rest - 1)
        if not leaving:
            break
    return Possibilities(locked, tops, face_up | placed | tops, home | sent), has_moved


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
def _uppermost(drawn: int, wanted: int) -> int:
    """The places of the waste that could come to its top, if every `wanted` card were played.

    They run from the top of the `drawn` places down to the first whose card is not wanted.
    """
    return drawn & ~below(max(highest(drawn & ~wanted), 0))


@kernel
def deadlock_in(
    state: State,
    stacking: Stacking,
    stock: StockAccess,
    worry_back: bool,
    suspects: Cards,
    goal: SearchGoal,
    target: int,
    unseen: Cards,
) -> tuple[bool, Possibilities]:
    """Return whether a state is deadlocked, and what the test has found to be possible.

    It is deadlocked if some card must stay face down or in the stock, and no `target` cards that
    could get home meet the goal. The possibilities are then all that could ever happen.

    In the last pass the waste is a stack. Since no move does harm in the test's game, it is best to
    play all that can be played, and only then to draw, just as far as the next card that is wanted.

    To answer "not deadlocked" is always safe, and the test does so early in two cases. One is when
    the `suspects`, cards that have just come to the tableau, are seen to be in no other card's way:
    the state before they came was not deadlocked either. The other is when an `unseen` card could
    show, as that might be any card.
    """
    reserve, reach, stride, redeals = stock
    ordered = state.stock & ~reserve
    size = count(state.stock & ~reserve)
    possible = Possibilities(state.locked, state.tops, face_up_in(state), state.home)
    returning = state.home if worry_back else NO_CARDS
    playable = state.stock & reserve  # could leave the stock
    places = places_in(reach)  # could be on top of the waste
    wanted = played = drawn = old_places = 0  # these are sets of places too
    looked_for = NO_CARDS
    if places and not redeals:
        places &= -places
        drawn = 2 * places - 1  # the first place in reach, and all below it

    while possible.locked != possible.tops or ordered & ~playable:
        room = _room(state, possible)
        fitting, _ = room
        if not (suspects & ~(fitting | possible.home)) or meets(goal, possible.home, target):
            return False, possible

        cards = (fitting | next_home(possible.home) | unseen) & ordered & ~playable
        was_played = played
        if places == old_places:  # so a card that was out of reach still is
            cards &= ~looked_for
        looked_for = looked_for | cards
        old_places = places
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            place = place_of(card, stacking, ordered)
            playable |= card_if_in_reach(card, place, places)
            wanted |= 1 << place
        played |= wanted & places
        if not redeals:
            places = _uppermost(drawn, wanted)
        elif played != was_played:
            first = played & ~was_played & places_in(reach)
            while first:
                places |= reach_from(lowest(first) + 1, size, stride, redeals)
                first &= first - 1
            places |= (played >> 1) | places_shifted_into_reach(played, stride)

        possible, has_moved = _after_one_round(possible, stacking, room, playable, returning)
        if unseen & (possible.face_up | playable):
            return False, possible
        if not has_moved and played == was_played:
            if redeals or not drawn:
                return True, possible
            ahead = places_in(reach_from(count(drawn), size, stride, 0)) & wanted & ~drawn
            if not ahead:
                return True, possible
            drawn = ahead ^ (ahead - 1)  # the first of those places, and all below it
            suspects = ANYTHING
            places = _uppermost(drawn, wanted)
    return False, possible
