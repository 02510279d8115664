"""The steps that a shortest line, or the highest-scoring one, may need.

Pruning that keeps a deal winnable need not keep its best line, so each rule is argued
again here. These steps have no support, and name the twin that their card goes on.
"""

from klondike_solver.search.kernel.beam import points
from klondike_solver.search.kernel.beam.bound import draws_for
from klondike_solver.search.kernel.beam.waves import Arrival, add_arrival, state_in
from klondike_solver.search.kernel.beam.workspace import BeamWorkspace, Node
from klondike_solver.search.kernel.board.cardsets import (
    CARD_COUNT,
    KINGS,
    LANES,
    NO_CARDS,
    Cards,
    Kinds,
    cards_of,
    children_of,
    has,
    kinds_with_one,
    next_home,
    predecessors,
    twins_of,
)
from klondike_solver.search.kernel.board.forced import safe_cards
from klondike_solver.search.kernel.board.state import State, empty_columns, moved
from klondike_solver.search.kernel.board.steps import ACROSS, HOMEWARD, STRAIGHT
from klondike_solver.search.kernel.board.stock import (
    after_taking,
    place_of,
    places_in,
    reach_from,
    this_pass,
)
from klondike_solver.search.kernel.runtime.jit import count, kernel, lowest


@kernel
def _uncovered(state: State, crossed: Kinds) -> Cards:
    across = state.loose & cards_of(crossed)
    covered = (state.loose & ~across | twins_of(across)) << LANES
    return (state.tops | state.loose) & ~covered


@kernel
def _choices(work: BeamWorkspace, node: Node, uncovered: Cards) -> tuple[Cards, Cards]:
    """The cards that may go home, and those that may go to the tableau, if they can be reached."""
    beam, stacking, state = work.beam[0], work.stacking[0], state_in(node)
    awaited, safe = next_home(state.home), safe_cards(state.home, beam.worry_back != 0)
    if beam.for_points:
        safe = points.needless_on_tableau(beam, state, safe)

    # A safe card must go home some time, and so must each card that a line would put on it. To
    # send those straight home adds no move. At Draw 1 that holds for the waste's top too, as
    # taking it shifts no later draw, but it would earn more by way of a column.
    forced = awaited & safe & uncovered
    drawn = awaited & safe & state.stock if beam.draw == 1 and not beam.for_points else NO_CARDS
    while drawn and not forced:
        if place_of(lowest(drawn), stacking, state.stock) == node.waste_size - 1:
            forced = drawn & -drawn
        drawn &= drawn - 1
    if forced:
        return forced & -forced, NO_CARDS

    # A run moves between twins only to let the card under it go home. Any other such move can
    # be put off until then, as both twins take the same cards.
    face_up = state.tops | state.loose
    homeward = awaited & (state.stock | uncovered | face_up & twins_of(uncovered))

    # A column's last card moves aside only when a king has nowhere to go. It costs the same then.
    empty = empty_columns(state.tops, state.loose)
    has_homeless_king = KINGS & ~(state.loose | state.tops & stacking.bottoms) != 0
    staying = stacking.bottoms & KINGS if has_homeless_king and not empty else stacking.bottoms
    movable = state.stock | state.tops & ~staying
    if beam.worry_back:
        movable |= state.home & ~predecessors(state.home) & ~safe
    movable &= ~beam.barred
    return homeward, movable & (children_of(uncovered) | (KINGS if empty else NO_CARDS))


@kernel
def expand(work: BeamWorkspace, node: Node, parent: int) -> None:
    """Add what each of a node's steps leads to. Draws come just before the card that they turn."""
    beam, stacking, state = work.beam[0], work.stacking[0], state_in(node)
    uncovered = _uncovered(state, node.crossed)
    homeward, to_tableau = _choices(work, node, uncovered)
    size = count(state.stock)
    reach = reach_from(node.waste_size, size, beam.stride, min(node.redeals, 1))

    # Each card for the tableau is tried on both of its parents, where both are uncovered.
    straight = to_tableau & (uncovered >> LANES | KINGS)
    across = to_tableau & twins_of(uncovered) >> LANES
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
                score, free_redeals = points.after_paying_for_redeal(beam, score, free_redeals)
            length += draws_for(waste_size + 1 - turned, beam.draw)

        if target == HOMEWARD:
            progress += not has(state.loose, card)
            if not has(uncovered | state.stock, card):
                crossed ^= kinds_with_one(children_of(1 << card))
                length += 1
            child = moved(state, stacking, NO_CARDS, 1 << card)
        else:
            crossed |= kinds_with_one(1 << card) if target == ACROSS else 0
            child = moved(state, stacking, 1 << card, NO_CARDS)
        if beam.for_points:
            score = points.after_move(score, state, child)
        crossed &= kinds_with_one(child.loose)
        arrival = Arrival(child, crossed, waste_size, redeals, free_redeals, length, score)
        wave, step = beam.wave + progress, target | card << CARD_COUNT
        add_arrival(work, wave, arrival, parent, step, has(state.stock, card))
