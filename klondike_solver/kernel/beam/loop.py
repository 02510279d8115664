"""The beam search. If it never has to drop a node, it has proved that no line is better.

Pruning that keeps a deal winnable need not keep its best line, so each rule is argued
again here. These steps have no support, and name the twin that their card goes on.
"""

from ..board import cardsets
from ..board.bits import ALL_CARDS, CARD_COUNT, KINGS, LANES, NO_CARDS, Cards, cards_numbered, has
from ..board.cardsets import Kinds
from ..board.forced import safe_cards
from ..board.goal import meets, read_goal
from ..board.state import State, empty_columns, moved, read_layout
from ..board.steps import ACROSS, HOMEWARD, STRAIGHT
from ..board.stock import after_taking, place_of, places_in, reach_from, stride_of, this_pass
from ..language import count, kernel, lowest, routine
from ..lines.piles import Piles, crossed_kinds, redeals_of, write_layout
from ..protocol import MOST_LENGTH, POINTS, Request
from . import bounds
from .bounds import deadlock_at, draws_for, prepare_bound
from .waves import NO_PARENT, Arrival, add_arrival, clear_wave, drop_rest, rank_wave, state_in
from .workspace import OPEN_WAVES, Beam, BeamNode, BeamWorkspace

_FEWEST_SHARES = 6
_CANDIDATES_PER_PLACE = 8
_UNBEATABLE = 1 << 30


@routine
def _begin_wave(work: BeamWorkspace) -> None:
    """Rank the wave, and allow it only so much of the trail that the last waves get some too.

    While a proof is still possible a wave may take more. Most waves use less than their share.
    """
    beam = work.beam
    rank_wave(work, beam.wave)
    shares = max(0 if beam.is_exhaustive else CARD_COUNT - beam.wave // 2, _FEWEST_SHARES)
    beam.allowance = min(beam.width, (len(work.trail) - beam.trail_length) // shares)


@kernel
def _set_up(beam: Beam, request: Request, redeals: int, widest: int) -> None:
    beam.draw, beam.stride = request.draw, stride_of(request.draw)
    beam.redeals, beam.worry_back, beam.width = redeals, request.worry_back, request.width
    beam.wave_capacity = min(widest, _CANDIDATES_PER_PLACE * request.width)
    beam.barred, beam.wanted = cards_numbered(request.barred), cards_numbered(request.cards)
    beam.face_down_cost, beam.stock_cost = request.face_down_cost, request.stock_cost
    beam.waste_cost, beam.for_points = request.waste_cost, request.purpose == POINTS
    beam.likely = beam.wanted if count(beam.wanted) >= request.goal_total else ALL_CARDS
    beam.needs_points = request.needs_points
    beam.keeps_score = beam.for_points | beam.needs_points
    beam.best_length = beam.least_dropped = min(request.length_to_beat, MOST_LENGTH)
    beam.best_score, beam.score = request.score_to_beat, request.score
    beam.most_home = request.most_home
    read_goal(request, beam.goal)
    beam.free_redeals, beam.redeal_cost = request.free_redeals, request.redeal_cost


@kernel
def begin_sweep(work: BeamWorkspace, request: Request, start: Piles) -> None:
    beam, layout, crossed = work.beam, work.layout, crossed_kinds(start)
    write_layout(start, NO_CARDS, 0, layout)
    _set_up(beam, request, redeals_of(start), len(work.ranking))
    beam.nodes, beam.is_exhaustive, beam.unseen = 0, not beam.barred, start.unseen
    beam.wave = beam.cursor = beam.expanded = beam.trail_length = beam.line_length = 0
    root = read_layout(layout, work.stacking)
    if beam.for_points:
        bounds.forget_visits(work)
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
def _is_useless(work: BeamWorkspace, node: BeamNode) -> bool:
    beam, state, redeals = work.beam, state_in(node), node.redeals
    if beam.for_points and not bounds.is_new_visit(work, node, state):
        return True
    if bounds.may_stop_short(beam):
        off_floor, by_floor = bounds.short_line_bounds(work, node, state)
        return max(off_floor, by_floor) <= beam.best_score
    if beam.keeps_score:
        redeals = bounds.affordable_redeals(beam, state, node.score, redeals, node.free_redeals)
    return deadlock_at(work, state, node.waste_size, redeals, beam.goal.total)[0]


@kernel
def _keep_line(work: BeamWorkspace, node: BeamNode) -> None:
    beam = work.beam
    if beam.for_points:
        beam.best_score = _UNBEATABLE if beam.needs_points else node.score
    else:
        beam.best_length = node.length
    beam.line_length = 0
    parent, step = node.parent, node.step
    while parent != NO_PARENT:
        work.line[beam.line_length] = step << CARD_COUNT
        beam.line_length += 1
        parent, step = work.trail[parent].parent, work.trail[parent].step


@kernel
def _visit(work: BeamWorkspace, node: BeamNode) -> None:
    beam = work.beam
    has_cards = meets(beam.goal, node.home, beam.goal.total)
    is_met = has_cards and (node.score > beam.best_score or not beam.keeps_score)
    if is_met and node.length < beam.best_length:
        _keep_line(work, node)
    is_over = is_met if beam.needs_points else has_cards and not bounds.may_stop_short(beam)
    if not is_over and not _is_useless(work, node):
        footprint = work.trail[beam.trail_length]
        footprint.parent, footprint.step = node.parent, node.step
        expand(work, node, beam.trail_length)
        beam.trail_length += 1
        beam.expanded += 1


@kernel
def sweep_on(work: BeamWorkspace, pause_at: int) -> bool:
    """Search until the count of nodes reaches `pause_at`. Say whether it is done."""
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
        if not work.wave_sizes[0] | work.wave_sizes[1] | work.wave_sizes[2]:
            return True
        beam.wave += 1
        beam.cursor = beam.expanded = 0
        _begin_wave(work)
    return False


@kernel
def _uncovered(state: State, crossed: Kinds) -> Cards:
    across = state.loose & cardsets.cards_of(crossed)
    covered = (state.loose & ~across | cardsets.twins_of(across)) << LANES
    return (state.tops | state.loose) & ~covered


@kernel
def _choices(work: BeamWorkspace, node: BeamNode, uncovered: Cards) -> tuple[Cards, Cards]:
    """The cards that may go home, and those that may go to the tableau, if they can be reached."""
    beam, stacking, state = work.beam, work.stacking, state_in(node)
    awaited, safe = cardsets.next_home(state.home), safe_cards(state.home, beam.worry_back != 0)
    awaited &= ~beam.unseen
    if beam.keeps_score:
        safe = bounds.needless_on_tableau(beam, state, safe)

    # A safe card that is wanted must go home some time, so each card that a line would put on it
    # must leave again. To send those straight home adds no move. At Draw 1 that holds for the
    # waste's top too, as taking it shifts no later draw, but it would earn more by way of a column.
    due = awaited & safe & beam.wanted
    forced = due & uncovered
    drawn = due & state.stock if beam.draw == 1 and not beam.keeps_score else NO_CARDS
    while drawn and not forced:
        if place_of(lowest(drawn), stacking, state.stock) == node.waste_size - 1:
            forced = drawn & -drawn
        drawn &= drawn - 1
    if forced:
        return forced & -forced, NO_CARDS

    # A run moves between twins only to let the card under it go home. Any other such move can
    # be put off until then, as both twins take the same cards.
    face_up = state.tops | state.loose
    homeward = awaited & (state.stock | uncovered | face_up & cardsets.twins_of(uncovered))

    # A column's last card moves aside only when a king has nowhere to go. It costs the same then.
    empty = empty_columns(state.tops, state.loose)
    has_homeless_king = KINGS & ~(state.loose | state.tops & stacking.bottoms) != 0
    staying = stacking.bottoms & KINGS if has_homeless_king and not empty else stacking.bottoms
    movable = state.stock | state.tops & ~staying
    if beam.worry_back:
        movable |= state.home & ~cardsets.predecessors(state.home) & ~safe
    movable &= ~(beam.barred | beam.unseen)
    return homeward, movable & (cardsets.children_of(uncovered) | (KINGS if empty else NO_CARDS))


@kernel
def expand(work: BeamWorkspace, node: BeamNode, parent: int) -> None:
    """Add what each of a node's steps leads to. Draws come just before the card that they turn."""
    beam, stacking, state = work.beam, work.stacking, state_in(node)
    uncovered = _uncovered(state, node.crossed) & ~beam.unseen
    homeward, to_tableau = _choices(work, node, uncovered)
    size = count(state.stock)
    reach = reach_from(node.waste_size, size, beam.stride, min(node.redeals, 1))

    # Each card for the tableau is tried on both of its parents, where both are uncovered.
    straight = to_tableau & (uncovered >> LANES | KINGS)
    across = to_tableau & cardsets.twins_of(uncovered) >> LANES
    while homeward | straight | across:
        if homeward:
            card, target, homeward = lowest(homeward), HOMEWARD, homeward & homeward - 1
        elif straight:
            card, target, straight = lowest(straight), STRAIGHT, straight & straight - 1
        else:
            card, target, across = lowest(across), ACROSS, across & across - 1
        crossed, waste_size, redeals = node.crossed, node.waste_size, node.redeals
        length, progress = node.length + 1, 1
        score, free_redeals = node.score, node.free_redeals

        if has(state.stock, card):
            waste_size, redeals = after_taking(card, stacking, state.stock, reach, redeals)
            if not has(places_in(reach), waste_size):
                continue
            turned = node.waste_size
            if not has(this_pass(reach), waste_size):  # draw to the end; a redeal adds no length
                length, turned = length + draws_for(size - turned, beam.draw), 0
                score, free_redeals = bounds.after_redeal_cost(
                    score, free_redeals, beam.redeal_cost
                )
            length += draws_for(waste_size + 1 - turned, beam.draw)

        if target == HOMEWARD:
            progress += not has(state.loose, card)
            if not has(uncovered | state.stock, card):
                crossed ^= cardsets.kinds_with_one(cardsets.children_of(1 << card))
                length += 1
            child = moved(state, stacking, NO_CARDS, 1 << card)
        else:
            crossed |= cardsets.kinds_with_one(1 << card) if target == ACROSS else 0
            child = moved(state, stacking, 1 << card, NO_CARDS)
        if beam.keeps_score:
            score = bounds.after_move(score, state, child)
        crossed &= cardsets.kinds_with_one(child.loose)
        arrival = Arrival(child, crossed, waste_size, redeals, free_redeals, length, score)
        wave, step = beam.wave + progress, target | card << CARD_COUNT
        add_arrival(work, wave, arrival, parent, step, has(state.stock, card))
