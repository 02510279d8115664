"""Which stock cards can be reached. Draws are implied, and are never moves of their own.

Stock cards that obey the draw rule are *ordered*. The others, the *reserve*, can be played at any
time. A *place* numbers the remaining ordered cards, from 0 at the bottom of the waste.
A *reach* is two sets of places in one number:

    low 24 bits    places that can be reached at all
    high 24 bits   those of them that need no redeal

With unlimited passes a redeal costs nothing, so the two halves are equal.
"""

from ...game.rules import STOCK_SIZE
from ...language import count, kernel, lowest
from ..protocol import MOST_REDEALS
from .bits import Cards, below, has
from .state import Stacking

Reach = int

ALL_PLACES = (1 << STOCK_SIZE) - 1

# A line needs at most one redeal for each stock card, so this many is as good as no limit.
UNLIMITED = MOST_REDEALS


@kernel
def stride_of(draw: int) -> int:
    """The places that drawing from a full stock turns up: every `draw`-th one."""
    if draw == 1:  # the quickest searches would spend a while in the loop
        return ALL_PLACES
    stride = 0
    place = draw - 1
    while 0 <= place < STOCK_SIZE:
        stride = stride | (1 << place)
        place += draw
    return stride


@kernel
def place_of(card: int, stacking: Stacking, ordered: Cards) -> int:
    """A card's place among the remaining ordered cards."""
    return count(ordered & stacking.earlier[card])


@kernel
def card_if_in_reach(card: int, place: int, places: int) -> Cards:
    """The set of just `card` if its `place` is among `places`, and otherwise no cards.

    It has no branch, as it is used on every node and the processor could not guess the outcome.
    """
    return ((places >> place) & 1) << card


@kernel
def reach_from(waste_size: int, size: int, stride: int, redeals: int) -> Reach:
    """The reach of `size` ordered cards, of which the first `waste_size` are in the waste.

    This pass reaches the waste's top, each card that drawing turns up, and the last card. If a
    redeal is left, each card that the next pass turns up can be reached too.
    """
    places = below(size)
    top = (1 << waste_size) >> 1  # no place, if the waste is empty
    last = (1 << size) >> 1
    ahead = (top | (stride << waste_size) | last) & places
    next_pass = stride & places if redeals else 0
    any_pass = ahead | next_pass
    without_redeal = any_pass if redeals == UNLIMITED else ahead
    return (without_redeal << STOCK_SIZE) | any_pass


@kernel
def this_pass(reach: Reach) -> int:
    """The places in a reach that need no redeal."""
    return reach >> STOCK_SIZE


@kernel
def places_in(reach: Reach) -> int:
    """Every place in a reach, whether or not it needs a redeal.

    Both halves are read, as the transposition table may strike out a low bit and leave the high
    one.
    """
    return (reach | this_pass(reach)) & ALL_PLACES


@kernel
def waste_size_in(reach: Reach, size: int) -> int:
    """How many of `size` ordered cards must be in the waste, before one in a reach is played."""
    return min(lowest(this_pass(reach) | (1 << STOCK_SIZE)) + 1, size)


@kernel
def after_redeal(redeals: int) -> int:
    """The redeals left once one more has been made."""
    return UNLIMITED if redeals == UNLIMITED else redeals - 1


@kernel
def after_taking(
    card: int, stacking: Stacking, ordered: Cards, reach: Reach, redeals: int
) -> tuple[int, int]:
    """The size of the waste and the redeals left, once `card` has been drawn to and played."""
    place = place_of(card, stacking, ordered)
    redeals_left = redeals if has(this_pass(reach), place) else after_redeal(redeals)
    return place, redeals_left


@kernel
def relaxed_reach(reach: Reach, size: int, stride: int, redeals: int) -> Reach:
    """Convert a reach to that of an easier rung, where only the first `size` places are ordered.

    The harder game may next play a card that the easier one has in its reserve. That leaves it
    past the end of these places, so whatever can be reached from there is added.
    """
    any_pass = places_in(reach) & below(size)
    ahead = any_pass if redeals == UNLIMITED else this_pass(reach) & below(size)
    return (ahead << STOCK_SIZE) | any_pass | reach_from(size, size, stride, redeals)


@kernel
def as_seen_with(reach: Reach, redeals: int, other_redeals: int) -> Reach:
    """Convert a reach with `redeals` left into the best one with `other_redeals` that is no better.

    To play a card and keep more redeals is never worse than to play it and keep fewer. So if no
    place in `reach` leads to a win, then no place in the result does.
    """
    any_pass = places_in(reach)
    if other_redeals < redeals:
        return (any_pass << STOCK_SIZE) | any_pass
    if other_redeals == redeals:
        return reach
    return this_pass(reach) if other_redeals == redeals + 1 else 0
