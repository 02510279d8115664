"""How a rung of the ladder asks the next, easier one about a state on its path.

The easier search runs on the same stack, above the frames of the rung that asked. Each rung
asks about the shallowest state that it is still in doubt about, once that state has proved
costly, so easy deals never pay for the ladder.
"""

from klondike_solver.search.kernel.board.stock import UNLIMITED, eased
from klondike_solver.search.kernel.exact import table
from klondike_solver.search.kernel.exact.path import Node, key_on, state_in
from klondike_solver.search.kernel.exact.workspace import Workspace
from klondike_solver.search.kernel.runtime.jit import count, kernel


@kernel
def has_doubt(work: Workspace) -> bool:
    """Whether it is time to ask the next rung."""
    search = work.search[0]
    rung = work.rungs[search.rung]
    return (
        search.rung + 1 < search.rung_count
        and rung.unchecked <= search.depth
        and rung.nodes - work.frames[rung.unchecked].born >= rung.patience
    )


@kernel
def ask(work: Workspace) -> Node:
    """Move to the next rung, and return the doubted state as that rung sees it."""
    search = work.search[0]
    frame = work.frames[work.rungs[search.rung].unchecked]
    search.rung += 1
    easier = work.rungs[search.rung]
    easier.root_depth = easier.unchecked = search.depth + 1
    redeals = UNLIMITED if easier.redeals == UNLIMITED else frame.redeals
    reach = eased(frame.reach, count(frame.stock & ~easier.reserve), search.stride, redeals)
    return Node(state_in(frame), reach, redeals)


@kernel
def answer_won(work: Workspace) -> None:
    """An easier win proves nothing. Remember its path, so that later questions end sooner."""
    search = work.search[0]
    easier = work.rungs[search.rung]
    while search.depth >= easier.root_depth:
        frame = work.frames[search.depth]
        key = key_on(search.rung, state_in(frame))
        table.record(work.table[0], work.arena, key, table.won_fact(easier.nodes - frame.born))
        search.member_count = frame.first_member
        search.depth -= 1
    search.rung -= 1
    work.rungs[search.rung].unchecked += 1


@kernel
def answer_lost(work: Workspace) -> None:
    """An easier loss is a real one, of the doubted state and of all that follows from it."""
    search = work.search[0]
    search.rung -= 1
    for depth in range(work.rungs[search.rung].unchecked, search.depth + 1):
        work.frames[depth].end_step = work.frames[depth].first_step
