"""Relaxation: search a costly state under the easier rules of the ladder's next rung.

If it is lost even there, it is lost, and so is everything that follows from it. The easier search
runs on the same stack, above the frames of the harder one. A rung relaxes the states on its path
from the root down, each only once it has cost many nodes, so easy deals never pay for the ladder.
"""

from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import NO_CARDS
from klondike_solver.search.kernel.board.state import NO_CARD, Layout
from klondike_solver.search.kernel.board.stock import UNLIMITED, relaxed_reach
from klondike_solver.search.kernel.exact import table
from klondike_solver.search.kernel.exact.workspace import Node, Workspace, key_on, state_in
from klondike_solver.search.kernel.runtime.jit import count, kernel


@kernel
def prepare_rungs(work: Workspace, layout: Layout) -> None:
    """Work out each rung's reserve."""
    for number in range(work.search[0].rung_count):
        rung = work.rungs[number]
        rung.nodes, rung.reserve = 0, NO_CARDS
        for index in range(rung.ordered_count, STOCK_SIZE):
            if layout.stock[index] != NO_CARD:
                rung.reserve |= 1 << layout.stock[index]


@kernel
def is_due(work: Workspace) -> bool:
    """Whether the next state to relax has cost enough nodes."""
    search = work.search[0]
    rung = work.rungs[search.rung]
    return (
        search.rung + 1 < search.rung_count
        and rung.next_to_relax <= search.depth
        and rung.nodes - work.frames[rung.next_to_relax].nodes_at_entry >= rung.relax_after
    )


@kernel
def begin(work: Workspace) -> Node:
    """Move to the next rung, and return the state to relax as that rung sees it."""
    search = work.search[0]
    frame = work.frames[work.rungs[search.rung].next_to_relax]
    search.rung += 1
    easier = work.rungs[search.rung]
    easier.root_depth = easier.next_to_relax = search.depth + 1
    redeals = UNLIMITED if easier.redeals == UNLIMITED else frame.redeals
    reach = relaxed_reach(frame.reach, count(frame.stock & ~easier.reserve), search.stride, redeals)
    return Node(state_in(frame), reach, redeals)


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
    search.rung -= 1
    work.rungs[search.rung].next_to_relax += 1


@kernel
def end_in_loss(work: Workspace) -> None:
    """An easier loss is a real one, so the relaxed state and those after it lose their steps."""
    search = work.search[0]
    search.rung -= 1
    for depth in range(work.rungs[search.rung].next_to_relax, search.depth + 1):
        work.frames[depth].end_step = work.frames[depth].first_step
