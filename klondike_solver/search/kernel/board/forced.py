"""Moves that are made without branching."""

from klondike_solver.search.kernel.board.cardsets import (
    ACES,
    CARD_COUNT,
    LANES,
    NO_CARDS,
    Cards,
    cards_of,
    kinds_with_both,
    next_home,
    twins_of,
)
from klondike_solver.search.kernel.board.free_cards import with_free_cards_moved
from klondike_solver.search.kernel.board.state import Stacking, State, moved, open_slots
from klondike_solver.search.kernel.board.steps import HOMEWARD, Step
from klondike_solver.search.kernel.runtime.jit import Array, kernel, lowest


@kernel
def safe_cards(home: Cards, worry_back: bool) -> Cards:
    """Of the cards that could go home next, those that the tableau will never need.

    A card is safe when both of its children could go straight home, and so could the cards that
    might lie on them: both other-colour foundations are within two ranks of it, and its twin's
    is within three. Whatever a winning line puts on the card can go home instead (Blake and
    Gent prove this, with and without worrying back). Holds for every draw and pass limit.

    Without worrying back it is enough that both children are home, as they cannot return.
    """
    ready = home | next_home(home)
    children_ready = cards_of(kinds_with_both(ready)) << LANES | ACES
    grandchild_ready = twins_of(ready) << 2 * LANES | ACES << LANES | ACES
    safe = children_ready & grandchild_ready
    if not worry_back:
        safe |= cards_of(kinds_with_both(home)) << LANES
    return safe


@kernel
def forced_card(state: State, reserve: Cards, worry_back: bool) -> Cards:
    """One card that goes home without branching, or no card.

    A safe card goes, unless it is an ordered stock card: taking that would shift later draws.

    With worrying back any loose card goes too. The slot that it leaves stays open, so it can
    come straight back.
    """
    uncovered = (state.tops | state.loose) & cards_of(open_slots(state))
    wanted = safe_cards(state.home, worry_back) | (state.loose if worry_back else NO_CARDS)
    cards = next_home(state.home) & (uncovered | state.stock & reserve) & wanted
    return cards & -cards


@kernel
def make_forced_moves(
    state: State,
    stacking: Stacking,
    reserve: Cards,
    worry_back: bool,
    stop_at: Cards,
    line: Array[Step] | None,
    end: int,
) -> tuple[State, int]:
    """Send cards home until none is forced, or one of `stop_at` is, and return the state then.

    With a `line`, write their steps into it from `end` on. The new end is returned too.
    """
    while True:
        if state.free:
            state = with_free_cards_moved(state, stacking)
        card = forced_card(state, reserve, worry_back) & ~stop_at
        if not card:
            return state, end
        if line is not None:
            line[end] = HOMEWARD | lowest(card) << CARD_COUNT
            end += 1
        state = moved(state, stacking, NO_CARDS, card)
