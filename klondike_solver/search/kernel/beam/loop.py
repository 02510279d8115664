"""The beam search. If it never has to drop a node, it has proved that no win is better."""

from klondike_solver.search.kernel.beam import points
from klondike_solver.search.kernel.beam.bound import is_hopeless, prepare_bound
from klondike_solver.search.kernel.beam.steps import expand
from klondike_solver.search.kernel.beam.waves import (
    NO_PARENT,
    Arrival,
    add_arrival,
    clear_wave,
    rank_wave,
    state_in,
)
from klondike_solver.search.kernel.beam.workspace import OPEN_WAVES, BeamWorkspace, Node
from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, Kinds
from klondike_solver.search.kernel.board.state import Layout, read_layout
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
    if beam.for_points:
        points.forget_visits(work)
    else:
        prepare_bound(work, layout, root)
    for wave in range(OPEN_WAVES):
        clear_wave(work, wave)
    arrival = Arrival(
        root, crossed, layout.waste_size, beam.redeals, beam.free_redeals, 0, beam.score
    )
    add_arrival(work, beam.wave, arrival, NO_PARENT, 0, True)
    _begin_wave(work)


@kernel
def _is_useless(work: BeamWorkspace, node: Node) -> bool:
    beam, state, redeals = work.beam[0], state_in(node), node.redeals
    if beam.for_points:
        if not points.is_new_visit(work, node, state):
            return True
        redeals = points.affordable_redeals(beam, state, node.score, redeals, node.free_redeals)
    return is_hopeless(work, state, node.waste_size, redeals)


@kernel
def _keep_line(work: BeamWorkspace, node: Node) -> None:
    beam = work.beam[0]
    if beam.for_points:
        beam.best_score = node.score
    else:
        beam.best_length = node.length
    beam.line_length = 0
    parent, step = node.parent, node.step
    while parent != NO_PARENT:
        work.line[beam.line_length] = step << CARD_COUNT
        beam.line_length += 1
        parent, step = work.trail[parent].parent, work.trail[parent].step


@kernel
def _visit(work: BeamWorkspace, node: Node) -> None:
    beam = work.beam[0]
    if count(node.home) >= count(beam.wanted):
        if node.score > beam.best_score if beam.for_points else node.length < beam.best_length:
            _keep_line(work, node)
    elif not _is_useless(work, node):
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
