"""Sleep sets: a step that has lost is not tried again after a step that has nothing to do with it.

Say that step A loses from a state, and B is tried next. If A and B could be made in either order,
B and then A leads to a state that also follows from A. That state is lost, so A *sleeps*: it is put
among the steps that have been tried, and so passes on to the next state in the same way.

Only steps that leave the layer can sleep. Another may have failed only because of a circle.
"""

from klondike_solver.search.kernel.board.cardsets import (
    KINGS,
    Cards,
    children_of,
    has,
    suit_of,
    twins_of,
)
from klondike_solver.search.kernel.board.steps import HOMEWARD, card_of, support_of
from klondike_solver.search.kernel.exact.workspace import Frame, Workspace, mark_tried
from klondike_solver.search.kernel.runtime.jit import kernel


@kernel
def put_steps_to_sleep(work: Workspace, parent: Frame, frame: Frame, reserve: Cards) -> None:
    """Strike out those of a new frame's steps that have lost from its parent, and still must.

    Made first, a step could stop the parent's step, or the moves that it forced, in these ways:

    - it takes the slot or the column that a twin needs;
    - it puts a card on one that is to go home;
    - it sends home a card that was to be lain on, or one of the same suit;
    - it takes a card from the stock, when the other does too.
    """
    moved = support_of(parent.step) | 1 << card_of(parent.step)
    moved |= parent.home ^ frame.home | parent.locked ^ frame.locked
    awake = moved | twins_of(moved) | children_of(moved & frame.home)
    if moved & KINGS:
        awake |= KINGS
    if moved & parent.stock & ~reserve:
        awake |= parent.stock & ~reserve
    drowsy = parent.tried & ~(awake | parent.loose)
    if not drowsy:
        return
    for index in range(frame.end_step - 1, frame.first_step - 1, -1):
        step = work.steps[index]
        card = card_of(step)
        if not has(drowsy, card) or support_of(step) & awake:
            continue
        if step & HOMEWARD and moved & (children_of(1 << card) | suit_of(card)):
            continue
        for tried in range(parent.end_step, parent.end_tried):
            if work.steps[tried] == step:
                mark_tried(work, frame, index)
                break
