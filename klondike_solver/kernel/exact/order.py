"""Which step to try first. The order never changes a verdict, only the time that it takes.

Each step gets a *priority*, and the step with the highest is tried first.

The weights were fitted to lower the mean of the node count's 0.6th power, under four rule sets, on
a million seeds from 30,000,001 up, and then rounded. Those for later runs were fitted to the
0.75th power, with unlimited passes.
"""

from ...language import count, kernel, lowest, random_below
from ..board.bits import LANES, NO_CARDS, Cards, below, has
from ..board.cardsets import children_of, next_home, parents_of, twins_of
from ..board.state import Stacking, State
from ..board.steps import HOMEWARD, STEP_CODES, Step, card_of, code_of, support_of
from ..board.stock import UNLIMITED, Reach, place_of, this_pass
from ..board.variant import ANY_CARD, spaces
from .workspace import Frame, Workspace, mark_tried

# From the third run on, each step's priority gains a random amount below this. The amount stays the
# same through a run, so that its lines tend to meet, and the transposition table can cut them off.
_NOISE = 650
_NOISE_ON_EASIER_RUNG = 45
_FOR_A_COLUMN = 150  # for a card that comes down to take a parked card, and so empty a column


@kernel
def _priority_of_top(card: int, is_homeward: bool, state: State, stacking: Stacking) -> int:
    """The priority of moving a column's top.

    It is highest for turning a card over in a deep column, and for a card that will be useful.
    """
    if has(stacking.bottoms, card):
        return 245 if is_homeward else 155
    turned = stacking.beneath[card]
    buried = stacking.buried[card]
    low_cards = below(lowest(~state.home) + 3 * LANES)
    priority = 335 if is_homeward else 225 - 55 * count(twins_of(1 << card) & state.locked)
    priority += 26 * count(buried) + 52 * count(buried & low_cards)
    return priority + 85 * count(turned & (next_home(state.home) | parents_of(state.tops)))


@kernel
def _cost_of_drawing(place: int, reach: Reach, redeals: int) -> int:
    """What a step's priority loses for taking the ordered card at `place`.

    With unlimited passes an early card is preferred, as taking it shifts more of the stock. Under a
    pass limit the cards that are drawn past may be lost, and a redeal costs most of all.
    """
    if redeals == UNLIMITED:
        return 2 * place
    without_redeal = this_pass(reach)
    cost = 19 * place + 38 * count(without_redeal & below(place)) - 43
    return cost if has(without_redeal, place) else cost + 650


@kernel
def priority_of(
    step: Step, state: State, stacking: Stacking, reserve: Cards, reach: Reach, redeals: int
) -> int:
    """A step's priority in the first run. Later runs add to it."""
    card = card_of(step)
    support = support_of(step)
    is_homeward = (step & HOMEWARD) != 0
    # Each card of support takes a slot, which its twin may need if that is still locked.
    priority = -62 * count(support) - 67 * count(twins_of(support) & state.locked)
    if has(state.tops, card):
        return priority + _priority_of_top(card, is_homeward, state, stacking)
    if has(state.loose, card):
        return priority + 80
    if spaces() == ANY_CARD and not is_homeward and has(state.home | (state.stock & reserve), card):
        return priority + _FOR_A_COLUMN
    priority -= _cost_of_drawing(place_of(card, stacking, state.stock & ~reserve), reach, redeals)
    if is_homeward:
        return priority + 295
    freed = children_of(1 << card) & state.tops & ~stacking.bottoms
    return priority + 205 + 60 * count(freed) - 45 * count(twins_of(1 << card) & state.locked)


@kernel
def _priority_after_restart(
    step: Step, state: State, stacking: Stacking, ordered: Cards, stride: int
) -> int:
    """What is added to a step's priority once the first run has shown the deal to be a hard one."""
    card = card_of(step)
    over_lower = stacking.over_lower & state.locked
    placed = support_of(step) | (NO_CARDS if step & HOMEWARD else 1 << card)
    priority = -50 * (count(twins_of(placed) & over_lower) + count(twins_of(placed) & state.locked))
    if has(state.tops, card):
        buried = stacking.buried[card]
        priority += 25 * count(buried) + 45 * count(buried & parents_of(over_lower | ordered))
        for_lower_card = 20 if has(over_lower, card) else 0
        priority += for_lower_card if buried else 45
    elif has(ordered, card):
        # A card that the next pass will not show may be out of reach for good.
        priority += 0 if has(stride, place_of(card, stacking, ordered)) else 110
        children = children_of(placed & (1 << card))
        priority += 55 * count(children & over_lower) - 28 * count(children & state.locked)
    return priority


@kernel
def _bonus_from_guide(work: Workspace, step: Step, state: State) -> int:
    """What is added to a step's priority if its card moved that way in this rung's latest win.

    An easier rung searches one similar state after another, and its last win mostly serves again.
    The bonus is less while more cards are left than there were when that win made the move.
    """
    guide = work.guides[work.search.rung * STEP_CODES + code_of(step)]
    if not guide.cards_left:
        return 0
    too_soon = max(count(state.locked | state.stock) - guide.cards_left, 0)
    for_same_support = 110 if guide.step == step else 0
    return max(520 - 56 * too_soon, 20) + for_same_support


@kernel
def rate_steps(work: Workspace, frame: Frame, state: State, reserve: Cards) -> None:
    """Work out and store the priority of each of a new frame's steps."""
    search = work.search
    ordered = state.stock & ~reserve
    if frame.end_step - frame.first_step < 2:
        return
    for index in range(frame.first_step, frame.end_step):
        step = work.steps[index]
        priority = priority_of(step, state, work.stacking, reserve, frame.reach, frame.redeals)
        if search.runs > 1:
            priority += _priority_after_restart(step, state, work.stacking, ordered, search.stride)
            priority += _bonus_from_guide(work, step, state)
        if search.runs > 2:
            noise = _NOISE_ON_EASIER_RUNG if search.rung else _NOISE
            priority += random_below(noise, code_of(step) ^ (search.runs << 8) ^ search.seed)
        work.priorities[index] = priority


@kernel
def take_best_step(work: Workspace, frame: Frame) -> Step:
    """Return the frame's remaining step of highest priority, and make it the one being tried."""
    best = last = frame.end_step - 1
    most = work.priorities[last]
    for index in range(frame.first_step, last):
        if work.priorities[index] > most:
            best = index
            most = work.priorities[index]
    frame.step = mark_tried(work, frame, best)
    return frame.step


@kernel
def note_guide(work: Workspace, frame: Frame) -> None:
    """Remember a frame's step as part of the current rung's latest win."""
    guide = work.guides[work.search.rung * STEP_CODES + code_of(frame.step)]
    guide.step = frame.step
    guide.cards_left = count(frame.locked | frame.stock)


@kernel
def forget_guides(work: Workspace) -> None:
    """Clear the current rung's guides, which an earlier search may have left."""
    for code in range(STEP_CODES):
        work.guides[work.search.rung * STEP_CODES + code].cards_left = 0
