"""The path: an explicit stack of frames, and what entering and leaving one involves.

Twins can swap through a foundation, so some states lead back to each other. Such states share
a layer, and every move within a layer can be undone, so they are all won or all lost: they form
a *circle*. A member that fails only because it meets another is not yet lost. So members are
kept in a list, and go into the table together when the first of them has been searched out.
"""

from typing import NamedTuple

from klondike_solver.search.kernel.board.cardsets import has
from klondike_solver.search.kernel.board.deadlock import is_deadlocked
from klondike_solver.search.kernel.board.forced import settled
from klondike_solver.search.kernel.board.state import KEY_BITS, State, key_of
from klondike_solver.search.kernel.board.steps import Step, add_steps, after_step, card_of
from klondike_solver.search.kernel.board.stock import Reach, place_of, reach_from, redeals_after
from klondike_solver.search.kernel.exact import table
from klondike_solver.search.kernel.exact.order import NOISE, promise_of
from klondike_solver.search.kernel.exact.workspace import Frame, Workspace
from klondike_solver.search.kernel.runtime.jit import count, kernel, random_below


class Node(NamedTuple):
    """A state, with the stock cards that may be played next."""

    state: State
    reach: Reach
    redeals: int


@kernel
def state_in(frame: Frame) -> State:
    """A frame's state."""
    return State(frame.locked, frame.tops, frame.loose, frame.home, frame.stock, frame.layer)


@kernel
def key_on(rung: int, state: State) -> int:
    """A state's key in the table, which all the rungs share."""
    return (rung + 1) << KEY_BITS | key_of(state)


@kernel
def enter(work: Workspace, node: Node) -> bool:
    """Visit a node and say whether it wins. If it needs searching, push a frame for it."""
    search, deal = work.search[0], work.deal[0]
    rung = work.rungs[search.rung]
    worry_back, reach, redeals = rung.worry_back != 0, node.reach, node.redeals
    search.nodes += 1
    rung.nodes += 1
    state = settled(node.state, deal, rung.reserve, worry_back)
    if state.locked == state.tops and not state.stock & ~rung.reserve:
        return True  # nothing is face down, so the lowest card left can always go home

    key = key_on(search.rung, state)
    fact = table.fact_about(work.table[0], work.arena, key)
    if fact & table.LOST:
        reach &= ~table.lost_reach(fact, redeals)
        if not reach:
            return False
    if fact & table.WON:
        return True

    parent = work.frames[max(search.depth, 0)]
    is_in_circle = worry_back and search.depth >= rung.root_depth and parent.layer == state.layer
    if is_in_circle:
        for member in range(parent.first_member, search.member_count):
            if work.members[member] == key:
                return False
    elif is_deadlocked(state, deal, rung.reserve, worry_back, reach, search.stride, redeals):
        table.record(work.table[0], work.arena, key, table.lost_fact(reach, redeals, 0))
        return False

    frame = work.frames[search.depth + 1]
    frame.first_step = parent.end_step if search.depth >= 0 else 0
    frame.first_member = parent.first_member if is_in_circle else search.member_count
    frame.locked, frame.tops, frame.loose, frame.home, frame.stock, frame.layer = state
    frame.reach, frame.redeals, frame.born = reach, redeals, rung.nodes
    frame.starts_circle = not is_in_circle
    work.members[search.member_count] = key
    search.member_count += 1
    search.depth += 1
    _list_steps(work, frame, state)
    return False


@kernel
def _list_steps(work: Workspace, frame: Frame, state: State) -> None:
    search, deal = work.search[0], work.deal[0]
    rung = work.rungs[search.rung]
    reserve, reach, first = rung.reserve, frame.reach, frame.first_step
    frame.end_step = add_steps(
        state, deal, reserve, rung.worry_back != 0, reach, work.steps, first, work.waiting
    )
    for index in range(first, frame.end_step):
        step = work.steps[index]
        promise = promise_of(step, state, deal, reserve, reach, frame.redeals)
        if search.restarts:
            promise += random_below(NOISE, step ^ search.nodes << 8 ^ search.seed)
        work.promises[index] = promise


@kernel
def _take_best_step(work: Workspace, frame: Frame) -> Step:
    frame.end_step -= 1
    best = last = frame.end_step
    for index in range(frame.first_step, last):
        if work.promises[index] > work.promises[best]:
            best = index
    frame.step = work.steps[best]
    work.steps[best], work.promises[best] = work.steps[last], work.promises[last]
    return frame.step


@kernel
def next_child(work: Workspace) -> Node:
    """Where the deepest frame's best remaining step leads."""
    search, deal = work.search[0], work.deal[0]
    frame = work.frames[search.depth]
    step = _take_best_step(work, frame)
    reach, redeals = frame.reach, frame.redeals
    exact = frame.stock & ~work.rungs[search.rung].reserve
    if has(exact, card_of(step)):
        place = place_of(card_of(step), deal, exact)
        redeals = redeals_after(reach, place, redeals)
        reach = reach_from(place, count(exact) - 1, search.stride, redeals)
    return Node(after_step(state_in(frame), deal, step), reach, redeals)


@kernel
def leave_lost(work: Workspace) -> None:
    """Pop the deepest frame, which has no step left."""
    search = work.search[0]
    frame, rung = work.frames[search.depth], work.rungs[search.rung]
    if frame.starts_circle:
        fact = table.lost_fact(frame.reach, frame.redeals, rung.nodes - frame.born)
        for member in range(frame.first_member, search.member_count):
            table.record(work.table[0], work.arena, work.members[member], fact)
        search.member_count = frame.first_member
    rung.unchecked = min(rung.unchecked, search.depth)
    search.depth -= 1


@kernel
def is_out_of_space(work: Workspace) -> bool:
    """Whether a stack is full, in which case the deepest frame may lack some of its steps."""
    search = work.search[0]
    return (
        work.frames[search.depth].end_step == len(work.steps)
        or search.depth + 1 == len(work.frames)
        or search.member_count == len(work.members)
    )
