"""The beam search. If it never has to drop a node, it has proved that no line is better."""

from ...game.rules import STOCK_SIZE
from ...language import count, kernel, routine
from ..board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, Cards, cards_numbered, has
from ..board.deadlock import ANYTHING
from ..board.goal import meets, read_goal
from ..board.state import read_layout
from ..board.steps import CARD_FIELD
from ..board.stock import UNLIMITED, stride_of
from ..lines.piles import Piles, crossed_kinds, redeals_of, write_layout
from ..protocol import MOST_LENGTH
from . import bounds
from .bounds import deadlock_at, prepare_bound
from .steps import expand, only_counts
from .waves import NO_PARENT, Arrival, add_arrival, clear_wave, drop_rest, rank_wave, state_in
from .workspace import OPEN_WAVES, Beam, BeamNode, BeamWorkspace, SweepSettings

_FEWEST_SHARES = 6
_CAPACITY_PER_WIDTH = 8
_UNBEATABLE = 1 << 30


@routine
def _begin_wave(work: BeamWorkspace) -> None:
    """Rank the current wave, and decide how many of its nodes may be expanded.

    A wave is allowed only a share of the trail that is left, so that the last waves get some too.
    While a proof is still possible the share is larger. Most waves use less than theirs.
    """
    beam = work.beam
    rank_wave(work, beam.wave)
    shares = _FEWEST_SHARES
    if not beam.is_exhaustive:
        shares = max(CARD_COUNT - beam.wave // 2, _FEWEST_SHARES)
    beam.allowance = min(beam.width, (len(work.trail) - beam.trail_length) // shares)


@kernel
def _set_up(beam: Beam, settings: SweepSettings, redeals: int, widest: int) -> None:
    """Copy a sweep's settings into the beam. `widest` is the most nodes that a wave can hold."""
    beam.draw = settings.rules.draw
    beam.stride = stride_of(settings.rules.draw)
    beam.worry_back = settings.rules.worry_back
    beam.redeals = redeals

    beam.width = settings.width
    beam.wave_capacity = min(widest, _CAPACITY_PER_WIDTH * settings.width)
    beam.face_down_cost = settings.face_down_cost
    beam.stock_cost = settings.stock_cost
    beam.waste_cost = settings.waste_cost

    read_goal(settings.goal, beam.goal)
    beam.barred = cards_numbered(settings.barred)
    # Which twin a card lies on can change a line's length, but never its score.
    beam.told_apart = NO_CARDS if settings.for_points or settings.is_rough else ALL_CARDS
    beam.wanted = cards_numbered(settings.wanted)
    beam.likely = beam.wanted if count(beam.wanted) >= settings.goal.total else ALL_CARDS
    beam.most_home = settings.most_home
    beam.best_length = beam.least_dropped = min(settings.length_to_beat, MOST_LENGTH)

    beam.for_points = settings.for_points
    beam.needs_points = settings.score.is_needed
    beam.keeps_score = beam.for_points | beam.needs_points
    beam.score = settings.score.points
    beam.best_score = settings.score.to_beat
    beam.free_redeals = settings.score.free_redeals
    beam.redeal_cost = settings.score.redeal_cost


@kernel
def begin_sweep(work: BeamWorkspace, start: Piles) -> None:
    """Get ready to sweep from the position `start`, whose node makes up the first wave."""
    beam = work.beam
    layout = work.layout
    write_layout(start, NO_CARDS, 0, layout)
    _set_up(beam, work.settings, redeals_of(start), len(work.ranking))
    beam.nodes = 0
    beam.is_exhaustive = not (beam.barred or work.settings.is_rough)
    beam.unseen = start.unseen
    beam.wave = beam.cursor = beam.expanded = beam.trail_length = beam.line_length = 0
    work.stacking.beneath[CARD_COUNT] = NO_CARDS  # as a C program's memory is not zeroed
    for cost in range(len(work.cost_counts)):
        work.cost_counts[cost] = 0
    root = read_layout(layout, work.stacking)
    if beam.for_points:
        bounds.forget_visits(work)
    else:
        prepare_bound(work, layout, root)
        bounds.note_covering(work, root)
    for wave in range(OPEN_WAVES):
        clear_wave(work, wave)
    crossed = NO_CARDS if only_counts(beam) else crossed_kinds(start)
    arrival = Arrival(
        root, crossed, NO_CARDS, layout.waste_size, beam.redeals, beam.free_redeals, 0, beam.score
    )
    add_arrival(work, beam.wave, arrival, NO_PARENT, 0, True)
    _begin_wave(work)


@kernel
def _suspects(work: BeamWorkspace, node: BeamNode) -> Cards:
    """The cards that might have brought on a deadlock, since a node's parent had none."""
    beam = work.beam
    card = node.step & CARD_FIELD
    has_reserve = beam.draw == 1 and beam.redeals == UNLIMITED
    may_be_drawn = has(work.stacking.before_index[STOCK_SIZE], card) and not has_reserve
    if may_be_drawn or node.parent == NO_PARENT or beam.keeps_score:
        return ANYTHING
    return (1 << card) & ~node.home


@kernel
def _is_useless(work: BeamWorkspace, node: BeamNode) -> bool:
    """Whether a node need not be expanded, as it cannot lead to a better line than the best.

    That is so if it is deadlocked, if it cannot score enough, or if one as good has been expanded.
    """
    beam = work.beam
    state = state_in(node)
    redeals = node.redeals
    if beam.for_points and not bounds.is_new_visit(work, node, state):
        return True
    if bounds.may_stop_short(beam):
        off_floor, by_floor = bounds.short_line_bounds(work, node, state)
        return max(off_floor, by_floor) <= beam.best_score
    if beam.keeps_score:
        redeals = bounds.affordable_redeals(beam, state, node.score, redeals, node.free_redeals)
    suspects = _suspects(work, node)
    return deadlock_at(
        work, state, node.waste_size, redeals, beam.goal.total, suspects
    ).is_deadlocked


@kernel
def _keep_line(work: BeamWorkspace, node: BeamNode) -> None:
    """Make the line that leads to a node the best one, tracing its steps back through the trail."""
    beam = work.beam
    if beam.for_points:
        beam.best_score = _UNBEATABLE if beam.needs_points else node.score
    else:
        beam.best_length = node.length
    beam.line_length = 0
    parent = node.parent
    step = node.step
    while parent != NO_PARENT:
        work.line[beam.line_length] = step << CARD_COUNT
        beam.line_length += 1
        step = work.trail[parent].step
        parent = work.trail[parent].parent


@kernel
def _visit(work: BeamWorkspace, node: BeamNode) -> None:
    """Keep a node's line if it is the best so far, and expand the node if that could help."""
    beam = work.beam
    has_cards = meets(beam.goal, node.home, beam.goal.total)
    is_met = has_cards and (node.score > beam.best_score or not beam.keeps_score)
    if is_met and node.length < beam.best_length:
        _keep_line(work, node)
    is_over = is_met if beam.needs_points else has_cards and not bounds.may_stop_short(beam)
    is_over |= node.home == ALL_CARDS  # a game ends with its last card, whatever its score
    if not is_over and not _is_useless(work, node):
        trail_entry = work.trail[beam.trail_length]
        trail_entry.parent = node.parent
        trail_entry.step = node.step
        expand(work, node, beam.trail_length)
        beam.trail_length += 1
        beam.expanded += 1


@kernel
def continue_sweep(work: BeamWorkspace, pause_at: int) -> bool:
    """Search until the count of nodes reaches `pause_at`. Return whether the sweep has ended."""
    beam = work.beam
    while beam.nodes < pause_at:
        size = work.wave_sizes[beam.wave % OPEN_WAVES]
        if beam.cursor < size and beam.expanded < beam.allowance:
            _visit(work, work.nodes[work.ranking[beam.cursor]])
            beam.cursor += 1
            continue
        if beam.cursor < size:
            drop_rest(work, size)
        clear_wave(work, beam.wave)
        if not (work.wave_sizes[0] | work.wave_sizes[1] | work.wave_sizes[2]):
            return True
        beam.wave += 1
        beam.cursor = beam.expanded = 0
        _begin_wave(work)
    return False
