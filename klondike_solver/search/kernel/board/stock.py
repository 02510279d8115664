"""Which stock cards can be reached. Draws are implied, and are never moves of their own.

A *place* numbers the remaining cards that obey the draw rule, from 0 at the bottom of the waste.
A *reach* is two sets of places in one number:

    low 24 bits    places that can be reached at all
    high 24 bits   those of them that need no redeal

With unlimited passes a redeal costs nothing, so the two halves are equal.
"""

from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import Cards, below
from klondike_solver.search.kernel.board.state import Deal
from klondike_solver.search.kernel.runtime.jit import count, kernel

Reach = int

REACH_BITS = 2 * STOCK_SIZE
ALL_PLACES = (1 << STOCK_SIZE) - 1

# A line needs at most one redeal for each stock card, so this many is as good as no limit.
UNLIMITED = STOCK_SIZE


def stride_of(draw: int) -> int:
    """The places that drawing from a full stock turns up: every `draw`-th one."""
    return sum(1 << place for place in range(draw - 1, STOCK_SIZE, draw))


@kernel
def place_of(card: int, deal: Deal, exact: Cards) -> int:
    """A card's place among the remaining cards that obey the draw rule."""
    return count(exact & deal.earlier[card])


@kernel
def reach_from(waste_size: int, size: int, stride: int, redeals: int) -> Reach:
    """The waste's top, each card that drawing turns up, the last card, and the next pass."""
    places = below(size)
    ahead = ((1 << waste_size) >> 1 | stride << waste_size | (1 << size) >> 1) & places
    any_pass = ahead | (stride & places if redeals else 0)
    return (any_pass if redeals == UNLIMITED else ahead) << STOCK_SIZE | any_pass


@kernel
def this_pass(reach: Reach) -> int:
    """The places in a reach that need no redeal."""
    return reach >> STOCK_SIZE


@kernel
def places_in(reach: Reach) -> int:
    """Every place in a reach. The table may strike out a low bit and leave the high one."""
    return (reach | this_pass(reach)) & ALL_PLACES


@kernel
def redeals_after(reach: Reach, place: int, redeals: int) -> int:
    """The redeals left once the card at `place` has been reached."""
    return redeals - 1 + (this_pass(reach) >> place & 1)


@kernel
def eased(reach: Reach, size: int, stride: int, redeals: int) -> Reach:
    """A reach on an easier rung, where only the first `size` places obey the draw rule.

    The harder game may next play a card that the easier one has in its reserve. That leaves it
    past the end of these places, so whatever can be reached from there is added.
    """
    any_pass = places_in(reach) & below(size)
    ahead = any_pass if redeals == UNLIMITED else this_pass(reach) & below(size)
    return ahead << STOCK_SIZE | any_pass | reach_from(size, size, stride, redeals)


@kernel
def as_seen_with(reach: Reach, redeals: int, other_redeals: int) -> Reach:
    """The part of a reach with `other_redeals` left that `reach` is at least as good as.

    To play a card and keep more redeals is never worse than to play it and keep fewer.
    """
    any_pass = places_in(reach)
    if other_redeals < redeals:
        return any_pass << STOCK_SIZE | any_pass
    if other_redeals == redeals:
        return reach
    return this_pass(reach) if other_redeals == redeals + 1 else 0
