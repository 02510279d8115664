"""Relaxation: search a costly state under the rules of an easier rung of the ladder.

If it is lost even there, it is lost, and so is everything that follows from it. The easier search
runs on the same stack, above the frames of the harder one. A rung relaxes the states on its path
from the root down, each only once it has cost many nodes, so easy deals never pay for the ladder.
"""

from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import NO_CARDS
from klondike_solver.search.kernel.board.free_cards import with_cards_freed
from klondike_solver.search.kernel.board.state import NO_CARD, Layout
from klondike_solver.search.kernel.board.stock import UNLIMITED, relaxed_reach
from klondike_solver.search.kernel.exact import order, table
from klondike_solver.search.kernel.exact.workspace import Node, Workspace, key_on, state_in
from klondike_solver.search.kernel.runtime.jit import count, kernel, lowest

NOT_DUE = -1
_WAIT_RANGE = 8  # a rung's wait stays within this factor of its usual one
_WAIT_GROWTH = 32  # each easier win adds one part in this many


@kernel
def prepare_rungs(work: Workspace, layout: Layout) -> None:
    """Work out each rung's reserve."""
    for number in range(work.search[0].rung_count):
        rung = work.rungs[number]
        rung.nodes, rung.wait, reserve = 0, rung.usual_wait, NO_CARDS
        for index in range(min(rung.ordered_count, work.search[0].ordered_count), STOCK_SIZE):
            if layout.stock[index] != NO_CARD:
                reserve |= 1 << layout.stock[index]
        rung.reserve = reserve


@kernel
def ask_afresh(work: Workspace) -> None:
    """The target has risen, so an easier rung may now lose a state that it has won."""
    search = work.search[0]
    table.forget_wins(work.table[0], work.arena)
    for depth in range(search.depth + 1):
        work.frames[depth].unasked = work.rungs[0].easier
    search.relax_at = 0


@kernel
def depth_due(work: Workspace) -> int:
    """The depth of the first state on the path that has cost enough to be relaxed, or `NOT_DUE`."""
    search = work.search[0]
    rung = work.rungs[search.rung]
    if search.nodes < search.relax_at or not rung.easier:
        return NOT_DUE
    soonest = work.rungs[lowest(rung.easier)].wait
    for depth in range(rung.root_depth, search.depth + 1):
        frame = work.frames[depth]
        if frame.unasked:
            left = work.rungs[lowest(frame.unasked)].wait - (rung.nodes - frame.nodes_at_entry)
            if left <= 0:
                return depth
            soonest = min(soonest, left)
    search.relax_at = search.nodes + soonest
    return NOT_DUE


@kernel
def begin(work: Workspace, depth: int) -> Node:
    """Move to the next rung that a state is to be relaxed to. Return the state as that sees it."""
    search, frame = work.search[0], work.frames[depth]
    harder, search.rung = search.rung, lowest(frame.unasked)
    frame.unasked &= frame.unasked - 1
    easier = work.rungs[search.rung]
    easier.harder, easier.relaxed_depth, easier.root_depth = harder, depth, search.depth + 1
    redeals = UNLIMITED if easier.redeals == UNLIMITED else frame.redeals
    reach = relaxed_reach(frame.reach, count(frame.stock & ~easier.reserve), search.stride, redeals)
    state = with_cards_freed(state_in(frame), work.stacking[0], easier.free, easier.reserve)
    return Node(state, reach, redeals)


@kernel
def end_in_win(work: Workspace) -> None:
    """An easier win proves nothing. Remember its path, so that later relaxations end sooner."""
    search = work.search[0]
    easier = work.rungs[search.rung]
    while search.depth >= easier.root_depth:
        frame = work.frames[search.depth]
        fact = table.won_fact(easier.nodes - frame.nodes_at_entry)
        table.record(work.table[0], work.arena, key_on(search.rung, state_in(frame)), fact)
        search.member_count = frame.first_member
        search.depth -= 1
    search.rung, search.relax_at = easier.harder, 0
    longer = easier.wait + easier.wait // _WAIT_GROWTH + 1
    easier.wait = min(longer, easier.usual_wait * _WAIT_RANGE)


@kernel
def end_in_loss(work: Workspace) -> None:
    """An easier loss is a real one, so the relaxed state and those after it lose their steps."""
    search = work.search[0]
    easier = work.rungs[search.rung]
    search.rung, search.relax_at = easier.harder, 0
    easier.wait = max(easier.wait // 2, easier.usual_wait // _WAIT_RANGE)
    for depth in range(easier.relaxed_depth, search.depth + 1):
        work.frames[depth].end_step = work.frames[depth].first_step
    if easier.relaxed_depth > work.rungs[search.rung].root_depth:
        order.blame(work, work.frames[easier.relaxed_depth - 1].step)
