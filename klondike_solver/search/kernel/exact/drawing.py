"""A safe stock card is never drawn past, if taking it shifts no later draw.

A line that draws past it could send it home on the way, and then carry on as before. Taking a card
shifts nothing at Draw 1, in the last pass, or if it is the last card of the stock.
"""

from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import Cards, below, has, next_home
from klondike_solver.search.kernel.board.forced import safe_cards
from klondike_solver.search.kernel.board.state import NO_CARD, Stacking, State
from klondike_solver.search.kernel.board.stock import (
    ALL_PLACES,
    UNLIMITED,
    Reach,
    place_of,
    this_pass,
)
from klondike_solver.search.kernel.runtime.jit import count, kernel, lowest


@kernel
def up_to_safe_card(
    state: State,
    stacking: Stacking,
    ordered: Cards,
    worry_back: bool,
    reach: Reach,
    stride: int,
    redeals: int,
) -> tuple[Reach, int]:
    """The part of `reach` that needs trying. And the card, if it can go before any other step.

    It can if no other stock card could be played sooner. At Draw 1 one other does no harm, as that
    is on top of the waste again afterwards.
    """
    cards = next_home(state.home) & safe_cards(state.home, worry_back) & ordered
    is_draw_1, forced = stride == ALL_PLACES, NO_CARD
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        place, ahead = place_of(card, stacking, ordered), this_pass(reach)
        if not has(ahead, place):
            continue
        if is_draw_1 or not redeals:
            ahead &= below(place + 1)
            forced = card if place <= lowest(ahead) + is_draw_1 else NO_CARD
        elif place != count(ordered) - 1:
            continue
        elif redeals == UNLIMITED:
            ahead = ahead & ~stride | 1 << place  # the next pass is still there afterwards
        reach = ahead << STOCK_SIZE | ahead
    return reach, forced
