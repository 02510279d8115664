"""The beam search. If it never has to drop a node, it has proved that no win is shorter."""

from klondike_solver.search.kernel.beam.bound import prepare_bound
from klondike_solver.search.kernel.beam.steps import expand
from klondike_solver.search.kernel.beam.waves import (
    NO_PARENT,
    Arrival,
    add_node,
    clear_wave,
    rank_wave,
    state_in,
)
from klondike_solver.search.kernel.beam.workspace import OPEN_WAVES, BeamWorkspace, Node
from klondike_solver.search.kernel.board.cardsets import ALL_CARDS, CARD_COUNT, NO_CARDS, Kinds
from klondike_solver.search.kernel.board.deadlock import ANYTHING, is_deadlocked
from klondike_solver.search.kernel.board.state import Layout, read_layout
from klondike_solver.search.kernel.board.stock import UNLIMITED, reach_from
from klondike_solver.search.kernel.runtime.jit import Array, count, kernel

_FEWEST_SHARES = 6


@kernel
def _begin_wave(work: BeamWorkspace) -> None:
    """Rank the wave, and allow it only so much of the trail that the last waves get some too.

    While a proof is still possible a wave may take more. Most waves use less than their share.
    """
    beam = work.beam[0]
    rank_wave(work, beam.wave)
    shares = max(0 if beam.is_exhaustive else CARD_COUNT - beam.wave // 2, _FEWEST_SHARES)
    beam.allowance = min(beam.width, (len(work.trail) - beam.trail_length) // shares)


@kernel
def _start(work: BeamWorkspace, layout: Layout, crossed: Kinds) -> None:
    beam = work.beam[0]
    beam.is_started, beam.is_exhaustive = True, not beam.barred
    beam.wave = beam.cursor = beam.expanded = beam.trail_length = beam.line_length = 0
    root = read_layout(layout, work.stacking[0])
    prepare_bound(work, layout, root)
    for wave in range(OPEN_WAVES):
        clear_wave(work, wave)
    arrival = Arrival(root, crossed, layout.waste_size, beam.redeals, 0)
    add_node(work, beam.wave, arrival, NO_PARENT, 0)
    _begin_wave(work)


@kernel
def _is_hopeless(work: BeamWorkspace, node: Node) -> bool:
    beam, redeals = work.beam[0], node.redeals
    reserve = node.stock if beam.draw == 1 and redeals == UNLIMITED else NO_CARDS
    reach = reach_from(node.waste_size, count(node.stock), beam.stride, redeals)
    state, stacking, worry_back = state_in(node), work.stacking[0], beam.worry_back != 0
    return is_deadlocked(
        state, stacking, reserve, worry_back, reach, beam.stride, redeals, ANYTHING
    )


@kernel
def _keep_win(work: BeamWorkspace, node: Node) -> None:
    beam = work.beam[0]
    beam.best_length, beam.line_length = node.length, 0
    parent, step = node.parent, node.step
    while parent != NO_PARENT:
        work.line[beam.line_length] = step << CARD_COUNT
        beam.line_length += 1
        parent, step = work.trail[parent].parent, work.trail[parent].step


@kernel
def _visit(work: BeamWorkspace, node: Node) -> None:
    beam = work.beam[0]
    if node.home == ALL_CARDS:
        if node.length < beam.best_length:
            _keep_win(work, node)
    elif not _is_hopeless(work, node):
        footprint = work.trail[beam.trail_length]
        footprint.parent, footprint.step = node.parent, node.step
        expand(work, node, beam.trail_length)
        beam.trail_length += 1
        beam.expanded += 1


def sweep(work: BeamWorkspace, layouts: Array[Layout], crossed: Kinds, pause_at: int) -> bool:
    """Search the one layout until the node count reaches `pause_at`. Say whether it is done."""
    beam = work.beam[0]
    if not beam.is_started:
        _start(work, layouts[0], crossed)
    while beam.nodes < pause_at:
        size = work.wave_sizes[beam.wave % OPEN_WAVES]
        if beam.cursor < size and beam.expanded < beam.allowance:
            _visit(work, work.nodes[work.ranking[beam.cursor]])
            beam.cursor += 1
            continue
        if beam.cursor < size:
            beam.is_exhaustive = False
        clear_wave(work, beam.wave)
        if not work.wave_sizes[0] | work.wave_sizes[1] | work.wave_sizes[2]:
            return True
        beam.wave += 1
        beam.cursor = beam.expanded = 0
        _begin_wave(work)
    return False
