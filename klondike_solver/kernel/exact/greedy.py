"""A quick first try for a win, when the whole stock is a reserve.

It plays one line, always by the step that looks best, and never goes back. That wins two deals in
three at Draw 1. It keeps no table, tests for no deadlock, and looks for support only when it must,
so its nodes cost half as much as the search's. If it gets stuck, that proves nothing.
"""

from ...language import kernel, lowest, routine
from ..board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, has
from ..board.cardsets import cards_of, next_home, placeable
from ..board.forced import make_forced_moves
from ..board.state import State, empty_columns, open_slots, read_layout
from ..board.steps import HOMEWARD, Step, add_steps, after_step, card_of
from ..board.stock import ALL_PLACES, UNLIMITED
from .order import priority_of
from .workspace import Workspace

_NO_STEP = -1


@kernel
def is_worth_a_try(work: Workspace) -> bool:
    """Whether the search is for every card home, with all of them known and the stock a reserve."""
    search = work.search
    wants_all = search.target == CARD_COUNT or search.counts_home != 0
    is_usual = not (search.free | search.unseen | search.has_long_first_run | search.eager)
    return wants_all and is_usual and search.stride == ALL_PLACES and search.redeals == UNLIMITED


@routine
def wins_greedily(work: Workspace) -> bool:
    """Whether the greedy line wins the layout. Its steps are left on the path."""
    search = work.search
    stacking = work.stacking
    worry_back = search.worry_back != 0
    state = read_layout(work.layout, stacking)
    search.depth = -1
    while search.nodes < search.max_nodes:
        search.nodes += 1
        state, _ = make_forced_moves(state, stacking, ALL_CARDS, worry_back, NO_CARDS, None, 0)
        if state.locked == state.tops:
            return True
        end = _add_turning_steps(work, state)
        step = work.steps[0]
        if not end:
            end = add_steps(state, stacking, ALL_CARDS, False, 0, work.steps, 0, work.waiting)
            step = _best_step_of_top(work, state, end)
        elif end > 1:
            step = _best_step_of_top(work, state, end)
        if step == _NO_STEP:
            return False
        search.depth += 1
        work.frames[search.depth].step = step
        state = after_step(state, stacking, step)
    return False


@kernel
def _add_turning_steps(work: Workspace, state: State) -> int:
    """List the steps that turn a card over and need no support. Return how many there are."""
    slots = open_slots(state)
    homeward = next_home(state.home) & cards_of(slots)
    cards = state.tops & ~work.stacking.bottoms
    cards &= homeward | placeable(slots, empty_columns(state) > 0)
    end = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        work.steps[end] = (HOMEWARD if has(homeward, card) else 0) | (card << CARD_COUNT)
        end += 1
    return end


@kernel
def _best_step_of_top(work: Workspace, state: State, end: int) -> Step:
    """The best of the listed steps that move a top, or `_NO_STEP`. Others could go in circles."""
    best = _NO_STEP
    most = 0
    for index in range(end):
        step = work.steps[index]
        if has(state.tops, card_of(step)):
            priority = priority_of(step, state, work.stacking, ALL_CARDS, 0, UNLIMITED)
            if best == _NO_STEP or priority >= most:
                best = step
                most = priority
    return best
