"""A quick proof of loss: some card can never move."""

from klondike_solver.search.kernel.board.cardsets import (
    ACES,
    NO_CARDS,
    Cards,
    below,
    cards_of,
    open_kinds,
    placeable,
    predecessors,
    successors,
)
from klondike_solver.search.kernel.board.state import Stacking, State, empty_columns
from klondike_solver.search.kernel.board.stock import Reach, place_of, places_in, reach_from
from klondike_solver.search.kernel.runtime.jit import count, kernel, lowest


@kernel
def places_shifted_into_reach(played: int, stride: int) -> int:
    """Places that a later pass could turn up, were some of the `played` ones gone by then."""
    places = 0
    for gone in range(1, lowest(stride) + 1):
        if not played:
            break
        places |= stride << gone & ~below(lowest(played))
        played &= played - 1
    return places


@kernel
def is_deadlocked(
    state: State,
    stacking: Stacking,
    reserve: Cards,
    worry_back: bool,
    reach: Reach,
    stride: int,
    redeals: int,
) -> bool:
    """Whether a card stays put even if all that ever becomes possible stays possible.

    The sets below only grow, and each holds at least the cards for which the thing could
    happen in some real line. A loose card that can never go home holds a slot for good.
    """
    ordered = state.stock & ~reserve
    locked, tops = state.locked, state.tops  # less every card that could ever move
    face_up = tops | state.loose  # could be face up on the tableau
    home = state.home  # could be home
    playable = state.stock & reserve  # could leave the stock
    places = places_in(reach)  # could be on top of the waste
    played = 0  # the places of the playable cards
    returning = state.home if worry_back else NO_CARDS
    while locked != tops or ordered & ~playable:
        stuck = state.loose & ~home
        slots = open_kinds(face_up, stuck)
        fitting = placeable(slots, empty_columns(tops, stuck) > 0)
        awaited = (successors(home) | ACES) & ~home

        wanted = (fitting | awaited) & ordered & ~playable
        was_played = played
        while wanted:
            card = lowest(wanted)
            wanted &= wanted - 1
            place = place_of(card, stacking, ordered)
            is_reached = places >> place & 1
            playable |= is_reached << card
            played |= is_reached << place
        if played != was_played:
            first = played & ~was_played & places_in(reach)
            while first:
                places |= reach_from(lowest(first) + 1, count(ordered), stride, redeals)
                first &= first - 1
            places |= played >> 1
            if redeals:
                places |= places_shifted_into_reach(played, stride)

        free_to_return = returning & ~predecessors(returning & ~face_up)
        placed = fitting & (playable | free_to_return) & ~face_up
        sent = awaited & (playable | face_up & cards_of(slots))
        leaving = tops & (fitting | sent)
        if not placed | sent | leaving:
            return True
        home |= sent
        locked &= ~leaving
        tops &= ~leaving
        while leaving:
            tops |= stacking.beneath[lowest(leaving)]
            leaving &= leaving - 1
        face_up |= placed | tops
    return False
