"""Steps that the exact search need not try.

A safe stock card is never drawn past, if taking it shifts no later draw: a line that draws past it
could send it home on the way, and then carry on as before. Taking a card shifts nothing at Draw 1,
in the last pass, or if it is the last card of the stock. The same goes for a card that would be
freed by being played: see ladder.py.

Sleep sets: say that step A loses from a state, and B is tried next. If A and B could be made in
either order, B and then A leads to a state that also follows from A. That state is lost, so A
*sleeps*: it is put among the steps that have been tried, and so passes on to the next state in the
same way. Only steps that leave the layer can sleep, as another may have failed only in a circle.
If any card may fill a space, all steps compete for the columns, and none sleeps.
"""

from ...game.rules import STOCK_SIZE
from ...language import count, kernel, lowest
from ..board.bits import KINGS, Cards, below, has
from ..board.cardsets import children_of, suit_of, twins_of
from ..board.state import NO_CARD, Stacking
from ..board.steps import HOMEWARD, card_of, support_of
from ..board.stock import ALL_PLACES, UNLIMITED, Reach, place_of, this_pass
from .workspace import Frame, Workspace, strike_out


@kernel
def reach_before(place: int, reach: Reach, size: int, stride: int, redeals: int) -> Reach:
    """The part of a reach that draws neither to `place` nor past it. That needs no redeal.

    But if taking the card at `place` would shift a later draw, all of the reach is returned.
    `size` is the number of ordered cards.
    """
    ahead = this_pass(reach) & below(place)
    shifts_nothing = stride == ALL_PLACES or not redeals or place == size - 1
    if not shifts_nothing:
        return reach
    if redeals == UNLIMITED:  # the next pass is still there afterwards
        ahead &= ~stride
    return (ahead << STOCK_SIZE) | ahead


@kernel
def up_to_harmless_card(
    cards: Cards, stacking: Stacking, ordered: Cards, reach: Reach, stride: int, redeals: int
) -> tuple[Reach, int]:
    """Cut a reach short at any of these `cards`, each of which can be played with no harm.

    Return the part of `reach` that needs trying, and a card that can be played before any other
    step, or else `NO_CARD`. The card can go first if no other stock card could be played sooner. At
    Draw 1 one other does no harm, as that is on top of the waste again afterwards.
    """
    is_draw_1 = stride == ALL_PLACES
    forced = NO_CARD
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        place = place_of(card, stacking, ordered)
        if not has(this_pass(reach), place):
            continue
        if is_draw_1 or not redeals:
            harmless_before = 1 if is_draw_1 else 0
            forced = card if place <= lowest(this_pass(reach)) + harmless_before else NO_CARD
        just_there = ((1 << STOCK_SIZE) | 1) << place
        reach = reach_before(place, reach, count(ordered), stride, redeals) | just_there
    return reach, forced


@kernel
def put_steps_to_sleep(work: Workspace, parent: Frame, frame: Frame, reserve: Cards) -> None:
    """Strike out those of a new frame's steps that have lost from its parent, and still must.

    Made first, a step could stop the parent's step, or the moves that it forced, in these ways:

    - it takes the slot or the column that a twin needs;
    - it puts a card on one that is to go home;
    - it sends home a card that was to be lain on, or one of the same suit;
    - it takes a card from the stock, when the other does too.
    """
    moved = support_of(parent.step) | (1 << card_of(parent.step))
    moved |= (parent.home ^ frame.home) | (parent.locked ^ frame.locked)
    awake = moved | twins_of(moved) | children_of(moved & frame.home)
    if moved & KINGS:
        awake |= KINGS
    if moved & parent.stock & ~reserve:
        awake |= parent.stock & ~reserve
    may_sleep = parent.tried & ~(awake | parent.loose)
    if not may_sleep:
        return
    for index in range(frame.end_step - 1, frame.first_step - 1, -1):
        step = work.steps[index]
        card = card_of(step)
        if not has(may_sleep, card) or support_of(step) & awake:
            continue
        if step & HOMEWARD and moved & (children_of(1 << card) | suit_of(card)):
            continue
        for tried in range(parent.end_step, parent.end_tried):
            if work.steps[tried] == step:
                strike_out(work, frame, index, work.step_obstacles[tried])
                break
