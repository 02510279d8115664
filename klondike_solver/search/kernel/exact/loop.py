"""The depth-first search. It returns after a slice of nodes, and carries on when called again."""

from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import NO_CARDS
from klondike_solver.search.kernel.board.spelling import spell_path
from klondike_solver.search.kernel.board.state import NO_CARD, Layout, read_layout
from klondike_solver.search.kernel.board.stock import reach_from
from klondike_solver.search.kernel.exact import path, table
from klondike_solver.search.kernel.exact import relaxation as questions
from klondike_solver.search.kernel.exact.path import Node
from klondike_solver.search.kernel.exact.workspace import (
    OUT_OF_MEMORY,
    OUT_OF_NODES,
    SEARCHING,
    UNWINNABLE,
    WINNABLE,
    Outcome,
    Workspace,
)
from klondike_solver.search.kernel.runtime.jit import Array, count, kernel

_FIRST_RUN = 500  # nodes before the first restart
_RUN_GROWTH = 10  # each later run also gets the nodes so far, divided by this
_NOT_BEGUN = -1


@kernel
def _start(work: Workspace, layout: Layout) -> None:
    search = work.search[0]
    search.is_started = True
    search.nodes = search.restart_at = 0
    search.restarts = _NOT_BEGUN
    table.clear(work.table[0], work.arena)
    for index in range(search.rung_count):
        rung = work.rungs[index]
        rung.nodes = 0
        rung.reserve = NO_CARDS
        for slot in range(rung.exact_slots, STOCK_SIZE):
            if layout.stock[slot] != NO_CARD:
                rung.reserve |= 1 << layout.stock[slot]


@kernel
def _restart(work: Workspace, layout: Layout) -> Node:
    """Drop the path and return the root. The table keeps all that has been proved."""
    search, real = work.search[0], work.rungs[0]
    search.restarts += 1
    search.restart_at = search.nodes + _FIRST_RUN + search.nodes // _RUN_GROWTH
    search.depth, search.rung, search.member_count = -1, 0, 0
    real.root_depth = real.unchecked = 0
    state = read_layout(layout, work.deal[0])
    size = count(state.stock & ~real.reserve)
    reach = reach_from(min(layout.waste_size, size), size, search.stride, real.redeals)
    return Node(state, reach, real.redeals)


@kernel
def _backtrack(work: Workspace) -> int:
    """Pop frames until one has a step left to try, and return the search's status."""
    search = work.search[0]
    while True:
        if search.depth < work.rungs[search.rung].root_depth:
            if search.rung == 0:
                return UNWINNABLE
            questions.answer_lost(work)
        elif path.is_out_of_space(work):
            return OUT_OF_MEMORY
        elif work.frames[search.depth].end_step == work.frames[search.depth].first_step:
            path.leave_lost(work)
        else:
            return SEARCHING


@kernel
def _advance(work: Workspace, layout: Layout, pause_at: int) -> int:
    """Search until the layout is decided or the node count reaches `pause_at`."""
    search = work.search[0]
    status = SEARCHING
    while status == SEARCHING and search.nodes < pause_at:
        if work.table[0].room == 0 and not table.make_room(work.table[0], work.arena):
            return OUT_OF_MEMORY
        if search.nodes >= search.restart_at:
            node = _restart(work, layout)
        elif questions.has_doubt(work):
            node = questions.ask(work)
        else:
            node = path.next_child(work)

        if path.enter(work, node):
            if search.rung == 0:
                return WINNABLE
            questions.answer_won(work)
        status = _backtrack(work)
    return status


def search_layouts(
    work: Workspace, layouts: Array[Layout], outcomes: Array[Outcome], budget: int
) -> None:
    """Spend up to `budget` nodes on the layouts in turn. The last one's win is spelled out."""
    search = work.search[0]
    while search.layout < len(layouts) and budget > 0:
        layout, outcome = layouts[search.layout], outcomes[search.layout]
        if not search.is_started:
            _start(work, layout)
        before = search.nodes
        status = _advance(work, layout, min(before + budget, search.max_nodes))
        budget -= search.nodes - before
        if status == SEARCHING and search.nodes == search.max_nodes:
            status = OUT_OF_NODES
        outcome.status, outcome.nodes = status, search.nodes
        if status != SEARCHING:
            search.is_started = False
            search.layout += 1
        if status == WINNABLE and search.layout == len(layouts):
            spell_path(work, read_layout(layout, work.deal[0]))
