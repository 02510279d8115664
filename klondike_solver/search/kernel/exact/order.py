"""Which step to try first. The order never changes a verdict, only the time that it takes.

The weights were fitted to lower the mean of the node count's 0.6th power, under four rule sets, on
a million seeds from 30,000,001 up, and then rounded.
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
from klondike_solver.search.kernel.board.steps import HOMEWARD, Step, aim_of, card_of, support_of
from klondike_solver.search.kernel.board.stock import UNLIMITED, Reach, place_of, this_pass
from klondike_solver.search.kernel.exact.workspace import Frame, Workspace, mark_tried
from klondike_solver.search.kernel.runtime.jit import count, kernel, lowest, random_below

_NOISE = 240  # after a restart, each step's promise gains a random amount below this
_BLAME = 100


@kernel
def _promise_of_top(card: int, is_homeward: bool, state: State, stacking: Stacking) -> int:
    """Turn a card over, best of all in a deep column and where it will be useful."""
    if has(stacking.bottoms, card):
        return 245 if is_homeward else 155
    turned, buried = stacking.beneath[card], stacking.buried[card]
    low_cards = below(lowest(~state.home) + 3 * LANES)
    promise = 335 if is_homeward else 225 - 55 * count(twins_of(1 << card) & state.locked)
    promise += 26 * count(buried) + 52 * count(buried & low_cards)
    return promise + 85 * count(turned & (next_home(state.home) | parents_of(state.tops)))


@kernel
def _cost_of_drawing(place: int, reach: Reach, redeals: int) -> int:
    """Early cards shift more of the stock. Under a pass limit, cards passed over may be lost."""
    if redeals == UNLIMITED:
        return 2 * place
    without_redeal = this_pass(reach)
    cost = 19 * place + 38 * count(without_redeal & below(place)) - 43
    return cost if has(without_redeal, place) else cost + 650


@kernel
def _promise_of(
    step: Step, state: State, stacking: Stacking, reserve: Cards, reach: Reach, redeals: int
) -> int:
    """How promising a step looks; the highest goes first."""
    card, support, is_homeward = card_of(step), support_of(step), step & HOMEWARD != 0
    # Each card of support takes a slot, which its twin may need if that is still locked.
    promise = -62 * count(support) - 67 * count(twins_of(support) & state.locked)
    if has(state.tops, card):
        return promise + _promise_of_top(card, is_homeward, state, stacking)
    if has(state.loose, card):
        return promise + 80
    promise -= _cost_of_drawing(place_of(card, stacking, state.stock & ~reserve), reach, redeals)
    if is_homeward:
        return promise + 295
    freed = children_of(1 << card) & state.tops & ~stacking.bottoms
    return promise + 205 + 60 * count(freed) - 45 * count(twins_of(1 << card) & state.locked)


@kernel
def rate_steps(work: Workspace, frame: Frame, state: State, reserve: Cards) -> None:
    """Note the promise of each of a new frame's steps."""
    search = work.search[0]
    for index in range(frame.first_step, frame.end_step):
        step = work.steps[index]
        promise = _promise_of(step, state, work.stacking[0], reserve, frame.reach, frame.redeals)
        if search.runs > 1:
            promise += random_below(_NOISE, step ^ search.nodes << 8 ^ search.seed)
        work.promises[index] = promise - work.blame[aim_of(step)]


@kernel
def take_best_step(work: Workspace, frame: Frame) -> Step:
    """Make the most promising of a frame's remaining steps the one being tried."""
    best = last = frame.end_step - 1
    for index in range(frame.first_step, last):
        if work.promises[index] > work.promises[best]:
            best = index
    frame.step = mark_tried(work, frame, best)
    return frame.step


@kernel
def blame(work: Workspace, step: Step) -> None:
    """Note a step that has turned a game that an easier rung wins into one that it loses.

    The step is likely to be on offer again after the next one, and to be as bad there.
    """
    work.blame[aim_of(step)] += _BLAME
