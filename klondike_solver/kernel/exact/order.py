"""Which step to try first. The order never changes a verdict, only the time that it takes.

The weights were fitted to lower the mean of the node count's 0.6th power, under four rule sets, on
a million seeds from 30,000,001 up, and then rounded. Those for later runs were fitted to the
0.75th power, with unlimited passes.
"""

from ..board.bits import LANES, NO_CARDS, Cards, below, has
from ..board.cardsets import children_of, next_home, parents_of, twins_of
from ..board.state import Stacking, State
from ..board.steps import HOMEWARD, MOST_AIMS, Step, aim_of, card_of, support_of
from ..board.stock import UNLIMITED, Reach, place_of, this_pass
from ..board.variant import ANY_CARD, spaces
from ..language import count, kernel, lowest, random_below
from .workspace import Frame, Workspace, mark_tried

# After a restart, each step's promise gains a random amount below this.
_NOISE = 650
_NOISE_ON_EASIER_RUNG = 45
_BLAME = 100
_FOR_A_COLUMN = 150


@kernel
def _promise_of_top(card: int, is_homeward: bool, state: State, stacking: Stacking) -> int:
    """Turn a card over, best of all in a deep column and where it will be useful."""
    if has(stacking.bottoms, card):
        return 245 if is_homeward else 155
    turned = stacking.beneath[card]
    buried = stacking.buried[card]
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
    card = card_of(step)
    support = support_of(step)
    is_homeward = step & HOMEWARD != 0
    # Each card of support takes a slot, which its twin may need if that is still locked.
    promise = -62 * count(support) - 67 * count(twins_of(support) & state.locked)
    if has(state.tops, card):
        return promise + _promise_of_top(card, is_homeward, state, stacking)
    if has(state.loose, card):
        return promise + 80
    if spaces() == ANY_CARD and not is_homeward and has(state.home | state.stock & reserve, card):
        return promise + _FOR_A_COLUMN
    promise -= _cost_of_drawing(place_of(card, stacking, state.stock & ~reserve), reach, redeals)
    if is_homeward:
        return promise + 295
    freed = children_of(1 << card) & state.tops & ~stacking.bottoms
    return promise + 205 + 60 * count(freed) - 45 * count(twins_of(1 << card) & state.locked)


@kernel
def _second_thoughts(
    step: Step, state: State, stacking: Stacking, ordered: Cards, stride: int
) -> int:
    """What is added to a promise once the first run has shown that the deal is a hard one."""
    card = card_of(step)
    needy = stacking.over_lower & state.locked
    placed = support_of(step) | (NO_CARDS if step & HOMEWARD else 1 << card)
    promise = -50 * (count(twins_of(placed) & needy) + count(twins_of(placed) & state.locked))
    if has(state.tops, card):
        buried = stacking.buried[card]
        promise += 25 * count(buried) + 45 * count(buried & parents_of(needy | ordered))
        promise += 20 * has(needy, card) if buried else 45
    elif has(ordered, card):
        # A card that the next pass will not show may be out of reach for good.
        promise += 110 * (not has(stride, place_of(card, stacking, ordered)))
        children = children_of(placed & 1 << card)
        promise += 55 * count(children & needy) - 28 * count(children & state.locked)
    return promise


@kernel
def _guidance(work: Workspace, step: Step, state: State) -> int:
    """An easier rung is asked about state after state, and its last win mostly serves again."""
    guide = work.guides[work.search.rung * MOST_AIMS + aim_of(step)]
    too_soon = max(count(state.locked | state.stock) - guide.cards_left, 0)
    return max(520 - 56 * too_soon, 20) + 110 * (guide.step == step) if guide.cards_left else 0


@kernel
def rate_steps(work: Workspace, frame: Frame, state: State, reserve: Cards) -> None:
    """Note the promise of each of a new frame's steps."""
    search = work.search
    ordered = state.stock & ~reserve
    if frame.end_step - frame.first_step < 2:
        return
    for index in range(frame.first_step, frame.end_step):
        step = work.steps[index]
        promise = _promise_of(step, state, work.stacking, reserve, frame.reach, frame.redeals)
        if search.runs > 1:
            noise = _NOISE_ON_EASIER_RUNG if search.rung else _NOISE
            promise += random_below(noise, step ^ search.nodes << 8 ^ search.seed)
            promise += _second_thoughts(step, state, work.stacking, ordered, search.stride)
            promise += _guidance(work, step, state)
        work.promises[index] = promise - work.blame[aim_of(step)]


@kernel
def take_best_step(work: Workspace, frame: Frame) -> Step:
    """Make the most promising of a frame's remaining steps the one being tried."""
    best = last = frame.end_step - 1
    most = work.promises[last]
    for index in range(frame.first_step, last):
        if work.promises[index] > most:
            best = index
            most = work.promises[index]
    frame.step = mark_tried(work, frame, best)
    return frame.step


@kernel
def blame(work: Workspace, step: Step) -> None:
    """Note a step that has turned a game that an easier rung wins into one that it loses.

    The step is likely to be on offer again after the next one, and to be as bad there.
    """
    work.blame[aim_of(step)] += _BLAME


@kernel
def note_guide(work: Workspace, frame: Frame) -> None:
    """Note a step of a win on the rung in hand."""
    guide = work.guides[work.search.rung * MOST_AIMS + aim_of(frame.step)]
    guide.step = frame.step
    guide.cards_left = count(frame.locked | frame.stock)


@kernel
def forget_guides(work: Workspace) -> None:
    """Those that the last deal left on the rung in hand."""
    for aim in range(MOST_AIMS):
        work.guides[work.search.rung * MOST_AIMS + aim].cards_left = 0
