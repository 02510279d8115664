"""Which step to try first. The order never changes a verdict, only the time that it takes.

The weights were fitted to lower the mean square root of the node count, on seeds above five
million, and then rounded.
"""

from klondike_solver.search.kernel.board.cardsets import (
    LANES,
    Cards,
    below,
    children_of,
    has,
    next_home,
    parents_of,
    twins_of,
)
from klondike_solver.search.kernel.board.state import Stacking, State
from klondike_solver.search.kernel.board.steps import HOMEWARD, Step, card_of, support_of
from klondike_solver.search.kernel.board.stock import UNLIMITED, Reach, place_of, this_pass
from klondike_solver.search.kernel.exact.workspace import Frame, Workspace
from klondike_solver.search.kernel.runtime.jit import count, kernel, lowest, random_below

_NOISE = 280  # after a restart, each step's promise gains a random amount below this


@kernel
def _promise_of_top(card: int, is_homeward: bool, state: State, stacking: Stacking) -> int:
    """Turn a card over, best of all in a deep column and where it will be useful."""
    if has(stacking.bottoms, card):
        return 280 if is_homeward else 180
    turned, buried = stacking.beneath[card], stacking.buried[card]
    low_cards = below(lowest(~state.home) + 3 * LANES)
    promise = 320 if is_homeward else 250 - 60 * count(twins_of(1 << card) & state.locked)
    promise += 18 * count(buried) + 35 * count(buried & low_cards)
    return promise + 100 * count(turned & (next_home(state.home) | parents_of(state.tops)))


@kernel
def _cost_of_drawing(place: int, reach: Reach, redeals: int) -> int:
    """Early cards shift more of the stock. Under a pass limit, cards passed over may be lost."""
    if redeals == UNLIMITED:
        return 3 * place
    without_redeal = this_pass(reach)
    cost = 18 * place + 32 * count(without_redeal & below(place)) - 30
    return cost if has(without_redeal, place) else cost + 450


@kernel
def _promise_of(
    step: Step, state: State, stacking: Stacking, reserve: Cards, reach: Reach, redeals: int
) -> int:
    """How promising a step looks; the highest goes first."""
    card, support, is_homeward = card_of(step), support_of(step), step & HOMEWARD != 0
    # Each card of support takes a slot, which its twin may need if that is still locked.
    promise = -60 * count(support) - 40 * count(twins_of(support) & state.locked)
    if has(state.tops, card):
        return promise + _promise_of_top(card, is_homeward, state, stacking)
    if has(state.loose, card):
        return promise + 60
    promise -= _cost_of_drawing(place_of(card, stacking, state.stock & ~reserve), reach, redeals)
    if is_homeward:
        return promise + 280
    freed = children_of(1 << card) & state.tops & ~stacking.bottoms
    return promise + 110 + 135 * count(freed) - 50 * count(twins_of(1 << card) & state.locked)


@kernel
def rate_steps(work: Workspace, frame: Frame, state: State, reserve: Cards) -> None:
    """Note the promise of each of a new frame's steps."""
    search = work.search[0]
    for index in range(frame.first_step, frame.end_step):
        step = work.steps[index]
        promise = _promise_of(step, state, work.stacking[0], reserve, frame.reach, frame.redeals)
        if search.runs > 1:
            promise += random_below(_NOISE, step ^ search.nodes << 8 ^ search.seed)
        work.promises[index] = promise


@kernel
def take_best_step(work: Workspace, frame: Frame) -> Step:
    """Remove the most promising of a frame's steps, and make it the one being tried."""
    frame.end_step -= 1
    best = last = frame.end_step
    for index in range(frame.first_step, last):
        if work.promises[index] > work.promises[best]:
            best = index
    frame.step = work.steps[best]
    work.steps[best], work.promises[best] = work.steps[last], work.promises[last]
    return frame.step
