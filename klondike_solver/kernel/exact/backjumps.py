"""Backjumping: when one step's loss shows that other steps lose too.

Each loss comes with its obstacles, and holds even if every other card is weightless: see
`board/obstacles.py`. Say that a step loses, and that none of the cards that it moves is an
obstacle. To move a weightless card only gains, so no line that puts the step off can do better:

- If the step takes no ordered card, the state is lost.
- If it does, every line that draws past that card is lost, unless taking it shifts a later draw.

Those lines need not be tried, so their obstacles are never met. A loss thus jumps back over each
move that had no part in it.

If any card may fill a space, all cards compete for the columns, and each is an obstacle.
"""

from ...language import count, kernel
from ..board.bits import ALL_CARDS, KINGS, Cards, below, has
from ..board.cardsets import cards_of, children_of, next_home, placeable, twins_of
from ..board.obstacles import Standstill, obstacles_in
from ..board.state import empty_columns, face_up_in, open_slots, set_aside
from ..board.steps import card_of, homeward_cards, reachable, sent_home, support_of
from ..board.stock import ALL_PLACES, Reach, place_of, this_pass
from ..board.variant import ANY_CARD, spaces
from .pruning import reach_before
from .workspace import Frame, Workspace, state_in, strike_out


@kernel
def refute(frame: Frame, obstacles: Cards) -> None:
    """End the search of a frame, since a loss with these obstacles covers all of its reach."""
    frame.end_step = frame.first_step
    frame.obstacles = obstacles | frame.stock_obstacles
    frame.is_refuted = True


@kernel
def take_loss(work: Workspace, frame: Frame, obstacles: Cards) -> None:
    """Note that the frame's step has lost, and strike out the steps that must then lose too."""
    if frame.is_refuted or spaces() == ANY_CARD:
        return
    frame.obstacles |= obstacles
    work.step_obstacles[frame.end_step] = obstacles
    card = card_of(frame.step)
    if obstacles & ((1 << card) | support_of(frame.step) | sent_home(state_in(frame), frame.step)):
        return
    ordered = frame.stock & ~work.rungs[work.search.rung].reserve
    if not has(ordered, card):
        refute(frame, obstacles)
        return
    place = place_of(card, work.stacking, ordered)
    reach = _reach_left(frame, place, count(ordered), work.search.stride)
    if not reach:
        refute(frame, obstacles)
    elif reach != frame.reach:
        frame.reach = reach
        frame.stock_obstacles |= obstacles
        _strike_out_of_reach(work, frame, ordered, obstacles)


@kernel
def _strike_out_of_reach(work: Workspace, frame: Frame, ordered: Cards, obstacles: Cards) -> None:
    """Count as lost those of a frame's steps whose cards are no longer in its reach."""
    for index in range(frame.end_step - 1, frame.first_step - 1, -1):
        card = ordered & (1 << card_of(work.steps[index]))
        if card and not reachable(card, work.stacking, ordered, frame.reach):
            strike_out(work, frame, index, obstacles)


@kernel
def _reach_left(frame: Frame, place: int, size: int, stride: int) -> Reach:
    """The frame's reach, less the places that a weightless card at `place` does better than."""
    if has(this_pass(frame.reach), place):
        return reach_before(place, frame.reach, size, stride, frame.redeals)
    if frame.redeals == 1 or stride == ALL_PLACES:  # so the next pass is the last, or never shifts
        return frame.reach & ~(ALL_PLACES & ~below(place) & ~this_pass(frame.reach))
    return frame.reach


@kernel
def obstacles_of(work: Workspace, frame: Frame) -> Cards:
    """The obstacles of a frame's loss, once it has no step left to try.

    Unless it is refuted, they include those to the moves that it lacks. They also include the cards
    whose moves it has put off, as a weightless card would have gained by moving at once.
    """
    if spaces() == ANY_CARD:
        return ALL_CARDS
    if frame.is_refuted:
        return frame.obstacles
    stacking = work.stacking
    state = state_in(frame)
    reserve = state.stock & work.rungs[work.search.rung].reserve
    ordered = state.stock & ~reserve
    slots = open_slots(state)
    fitting = placeable(slots, empty_columns(state) > 0)
    homeward = homeward_cards(state.home, reserve | set_aside(state))
    supply = (reserve | state.home) & ~face_up_in(state)
    hindered = (twins_of(state.loose) | children_of(supply) | KINGS) & ordered & ~fitting
    tops = state.tops & ~(stacking.bottoms & KINGS)
    exposed = tops | reachable(hindered, stacking, ordered, frame.reach)
    if work.search.worry_back:  # a card that can go home is tried on the tableau from there
        exposed &= ~(next_home(state.home) & (ordered | cards_of(slots)))
    standstill = Standstill(
        exposed=exposed,
        fitting=fitting,
        covered=homeward & (state.tops | state.loose) & ~cards_of(slots),
        holding=state.loose,
        supply=supply,
        home=state.home,
    )
    put_off = reserve | (state.tops & stacking.bottoms)
    return frame.obstacles | obstacles_in(standstill) | put_off
