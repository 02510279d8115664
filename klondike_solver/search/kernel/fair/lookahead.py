"""Look past the next unseen cards, without ever assuming that the player knows them early.

An option's value is the average, over each card that may turn over, of the best option that
follows. With enough depth for all the unseen cards, the fitted value only picks what to examine.
"""

from klondike_solver.search.kernel.board.cardsets import CARD_COUNT
from klondike_solver.search.kernel.board.steps import after_step, spell_step
from klondike_solver.search.kernel.fair.planning import NO_NODE, STOP, plan, settled
from klondike_solver.search.kernel.fair.view import read_view, turn_over
from klondike_solver.search.kernel.fair.workspace import (
    LINE_SIZE,
    MOST_OPTIONS,
    VIEWS_PER_LEVEL,
    FairWorkspace,
)
from klondike_solver.search.kernel.runtime.jit import count, kernel, lowest

ROOT = MOST_OPTIONS  # the index of the view that a move is wanted for
NOT_STARTED = -1

BREADTH = 80
_ROOT_BREADTH = 400
_OPTIONS_FOLLOWED = 3
_MARGIN = 0.04  # options that are further than this behind the best are not followed


@kernel
def _spell_line(work: FairWorkspace, node: int, last_step: int, start: int) -> None:
    """Write the way to a plan's node, and one more step, card by card."""
    stacking, pending = work.stacking[0], 1
    work.agenda[0] = last_step
    while work.plan_nodes[node].parent != NO_NODE:
        work.agenda[pending] = work.plan_nodes[node].step
        node = work.plan_nodes[node].parent
        pending += 1

    state, end = read_view(work.views[ROOT], stacking), start + 1
    while pending and end < start + LINE_SIZE - 2 * CARD_COUNT:
        state, end = settled(work, state, work.lines, end)
        pending -= 1
        step = work.agenda[pending]
        if step >= 0:
            end = spell_step(step, state, work.lines, end)
            state = after_step(state, stacking, step)
    work.lines[start] = end - start - 1


@kernel
def _start_level(work: FairWorkspace, index: int, subject: int) -> None:
    level = work.levels[index]
    level.subject, level.untried = subject, work.views[subject].unseen
    level.total = level.best = 0.0
    level.option = level.option_count = 0
    work.search[0].level = index


@kernel
def _suppose_next_card(work: FairWorkspace) -> int:
    """Turn the level's next card over in its working view, and return that view's index."""
    search = work.search[0]
    level, index = work.levels[search.level], search.level * VIEWS_PER_LEVEL + MOST_OPTIONS
    work.views[index] = work.views[level.subject]
    turn_over(work.views[index], lowest(level.untried), level.untried)
    level.untried &= level.untried - 1
    return index


@kernel
def _take_options(work: FairWorkspace) -> None:
    """Settle on a value for the plan just made, or choose which of its options to follow."""
    search = work.search[0]
    level, first = work.levels[search.level], search.level * VIEWS_PER_LEVEL
    level.option = level.option_count = 0
    level.best = 0.0
    if search.option_count == 0:
        level.best = search.stop_value
    elif search.level == search.depth:
        level.best = work.views[first].value
    else:
        for option in range(first, first + search.option_count):
            level.option_count += work.views[option].value >= work.views[first].value - _MARGIN


def look_ahead(work: FairWorkspace, option: int, pause_at: int) -> bool:
    """Work until the node count reaches `pause_at`, and say whether the work is done.

    At depth 0, list the root's options and spell out their lines. At any other, work out the
    value of one of those options, looking that many cards ahead.
    """
    search = work.search[0]
    if search.depth and search.level == NOT_STARTED:
        _start_level(work, 1, option)
    while search.nodes < pause_at:
        view, first, most, breadth = ROOT, 0, MOST_OPTIONS, _ROOT_BREADTH
        if search.depth:
            level = work.levels[search.level]
            first, most, breadth = search.level * VIEWS_PER_LEVEL, _OPTIONS_FOLLOWED, BREADTH
            if level.option < level.option_count:
                level.option += 1
                _start_level(work, search.level + 1, first + level.option - 1)
                continue
            level.total += level.best
            if not level.untried:
                search.answer = level.total / count(work.views[level.subject].unseen)
                search.level -= 1
                if search.level == 0:
                    return True
                work.levels[search.level].best = max(work.levels[search.level].best, search.answer)
                continue
            view = _suppose_next_card(work)

        plan(work, work.views[view], first, most, breadth)
        if search.depth:
            _take_options(work)
            continue
        for index in range(max(search.option_count, 1)):
            found = work.views[index]
            node, step = (
                (found.node, found.step) if search.option_count else (search.stop_node, STOP)
            )
            _spell_line(work, node, step, index * LINE_SIZE)
        return True
    return False
