"""Spell a path out card by card, with its support and its forced moves."""

from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, NO_CARDS
from klondike_solver.search.kernel.board.forced import forced_card
from klondike_solver.search.kernel.board.state import State, moved
from klondike_solver.search.kernel.board.steps import (
    HOMEWARD,
    Step,
    after_step,
    card_of,
    sent_home,
    support_of,
)
from klondike_solver.search.kernel.exact.workspace import Workspace
from klondike_solver.search.kernel.runtime.jit import Array, highest, kernel, lowest


@kernel
def spell_step(step: Step, state: State, line: Array[Step], end: int) -> int:
    """Write a step from `end` on as steps of one card each, and return the new end."""
    support, homeward = support_of(step), sent_home(state, step)
    while support:  # from the highest down, so that each card's parent is already there
        line[end] = highest(support) << CARD_COUNT
        support ^= 1 << highest(support)
        end += 1
    if not homeward:
        line[end] = card_of(step) << CARD_COUNT
        end += 1
    while homeward:
        line[end] = HOMEWARD | lowest(homeward) << CARD_COUNT
        homeward &= homeward - 1
        end += 1
    return end


@kernel
def spell_path(work: Workspace, state: State) -> None:
    """Write the winning path, which starts from `state`, into the workspace's line."""
    search, deal, real = work.search[0], work.deal[0], work.rungs[0]
    depth = end = 0
    while True:
        card = forced_card(state, real.reserve, real.worry_back != 0)
        if card:
            work.line[end] = HOMEWARD | lowest(card) << CARD_COUNT
            end += 1
            state = moved(state, deal, NO_CARDS, card)
        elif depth <= search.depth:
            step = work.frames[depth].step
            end = spell_step(step, state, work.line, end)
            state = after_step(state, deal, step)
            depth += 1
        else:
            search.line_length = end
            return
