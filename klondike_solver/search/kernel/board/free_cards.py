"""Free cards: an easier game, in which some cards get in nobody's way.

A free card needs a slot or a column to leave its locked place, as any card does. But then it is
*set aside*: it takes up no slot and no column, and it always offers a slot, even from home. It goes
home as soon as its foundation is ready, whatever lies on it. In a reserve it is set aside at once.

Every real line is a line of this game, so a loss here is a real loss. The game is far smaller,
because a free card's move only ever gains, and so is made without branching.

The knot game is the same, except that its free cards have already left the columns. Some may be
ordered stock cards. Such a card offers its slot from there, and can be set aside whenever it is on
top of the waste. That shifts later draws, so it is a step like any other.
"""

from klondike_solver.search.kernel.board.cardsets import (
    KINGS,
    NO_CARDS,
    Cards,
    next_home,
    placeable,
)
from klondike_solver.search.kernel.board.state import (
    Stacking,
    State,
    empty_columns,
    moved,
    open_slots,
    set_aside,
)
from klondike_solver.search.kernel.runtime.jit import kernel


@kernel
def with_cards_freed(state: State, stacking: Stacking, free: Cards, reserve: Cards) -> State:
    """The state, in a game that also sets these cards free."""
    locked, tops, loose, home, stock, layer, _ = state
    free |= state.free
    freed = State(locked, tops, loose & ~free, home, stock, layer, free)
    return moved(freed, stacking, stock & reserve & free, NO_CARDS)


@kernel
def with_free_cards_moved(state: State, stacking: Stacking) -> State:
    """The state once every free card has gone as far as it can without support."""
    while True:
        fitting = placeable(open_slots(state), empty_columns(state.tops, state.loose) > 0)
        free_tops = state.tops & state.free
        sent = next_home(state.home) & (set_aside(state) | free_tops)
        leaving = free_tops & fitting & ~(stacking.bottoms & KINGS | sent)
        if not leaving | sent:
            return state
        state = moved(state, stacking, leaving, sent)
