"""The beam's steps. They have no support, and name the twin that their card goes on.

Pruning that keeps a deal winnable need not keep its best line, so each rule is argued again here.
"""

from ...language import count, kernel, lowest
from ..board import cardsets
from ..board.bits import CARD_COUNT, KINGS, LANES, NO_CARDS, Cards, has
from ..board.forced import safe_cards
from ..board.state import columns_left, moved
from ..board.steps import ACROSS, HOMEWARD, PARKING, STRAIGHT
from ..board.stock import after_taking, place_of, places_in, reach_from, this_pass
from ..board.variant import ALTERNATE, ANY_CARD, ANY_SUIT, NO_FILLING, build, spaces
from . import bounds
from .bounds import draws_for
from .waves import Arrival, add_arrival, parked_at, state_in
from .workspace import Beam, BeamNode, BeamWorkspace


@kernel
def only_counts(beam: Beam) -> bool:
    """Whether slots and columns are only counted, as in the exact search.

    That gets every score right, but leaves out of a line's length some moves between parents.
    """
    return build() == ANY_SUIT or (spaces() == ANY_CARD and beam.for_points != 0)


@kernel
def _room(beam: Beam, node: BeamNode) -> tuple[Cards, int]:
    """Return a node's known cards that have nothing on them, and how many columns can be filled."""
    state = state_in(node)
    parked = parked_at(node)
    known = (state.tops | state.loose) & ~beam.unseen
    if only_counts(beam):
        open_kinds = cardsets.open_kinds(known, state.loose)  # an unseen card's slot is of no use
        empty = columns_left(state.tops, state.loose, cardsets.parked_in(known, state.loose))
        return known & cardsets.cards_of(open_kinds), empty
    lying = state.loose & ~parked
    across = lying & cardsets.cards_of(node.crossed)
    covered = cardsets.raised((lying & ~across) | cardsets.twins_of(across))
    return known & ~covered, columns_left(state.tops, state.loose, parked)


@kernel
def _choices(
    work: BeamWorkspace, node: BeamNode, uncovered: Cards, empty: int
) -> tuple[Cards, Cards]:
    """Return the cards that are worth trying to send home, and those worth trying on the tableau.

    The caller has still to check that each card can be reached, and has somewhere to go. If a move
    is forced, its card is the only one.
    """
    beam = work.beam
    stacking = work.stacking
    state = state_in(node)
    awaited = cardsets.next_home(state.home)
    safe = safe_cards(state.home, beam.worry_back != 0)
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
    # be put off until then, as both twins take the same cards. So can a run's move to an empty
    # column: to make room for another card, it is no worse to park that one.
    homeward = awaited & (state.stock | state.tops | state.loose)

    # A column's last card moves aside only when a card may want a column, and none is empty. It
    # costs the same then.
    king_may_want_column = (KINGS & ~(state.loose | (state.tops & stacking.bottoms))) != 0
    movable = state.stock | (state.tops & ~stacking.bottoms)
    if not empty and spaces() != NO_FILLING and (king_may_want_column or spaces() == ANY_CARD):
        movable |= (state.tops & ~KINGS) | parked_at(node)
    if beam.worry_back:
        movable |= state.home & ~cardsets.predecessors(state.home) & ~safe
    return homeward, movable & ~(beam.barred | beam.unseen)


@kernel
def expand(work: BeamWorkspace, node: BeamNode, parent: int) -> None:
    """Add the node that each of a node's steps leads to, to its wave.

    `parent` is this node's place in the trail. Draws are made just before the card that they turn
    up is played, and count towards the length of that step.
    """
    beam = work.beam
    stacking = work.stacking
    state = state_in(node)
    uncovered, empty = _room(beam, node)
    homeward, movable = _choices(work, node, uncovered, empty)
    size = count(state.stock)
    if not beam.for_points:
        bounds.note_covering(work, state)
    reach = reach_from(node.waste_size, size, beam.stride, min(node.redeals, 1))

    # Each card for the tableau is tried on both of its parents, where both are uncovered.
    names_twin = build() == ALTERNATE and not only_counts(beam)
    fitting = uncovered >> LANES if names_twin else cardsets.children_of(uncovered)
    straight = movable & (fitting | (KINGS if empty else NO_CARDS))
    across = movable & (cardsets.twins_of(uncovered) >> LANES) if names_twin else NO_CARDS
    parking = to_park_run = NO_CARDS
    if spaces() == ANY_CARD and empty:
        parking = movable & ~KINGS
        to_park_run = homeward & ~(state.stock | uncovered)
    homeward &= state.stock | uncovered | cardsets.twins_of(uncovered)
    if only_counts(beam):
        straight = straight | parking
        homeward = homeward | to_park_run
        parking = 0
        to_park_run = 0
    while homeward | straight | across | parking | to_park_run:
        if homeward:
            card = lowest(homeward)
            target = HOMEWARD
            homeward = homeward & (homeward - 1)
        elif straight:
            card = lowest(straight)
            target = STRAIGHT
            straight = straight & (straight - 1)
        elif across or spaces() != ANY_CARD:
            card = lowest(across)
            target = ACROSS
            across = across & (across - 1)
        elif parking:
            card = lowest(parking)
            target = PARKING
            parking = parking & (parking - 1)
        else:
            card = lowest(to_park_run)
            target = HOMEWARD | PARKING
            to_park_run &= to_park_run - 1
        if target == STRAIGHT and not names_twin:
            target = 0  # any column that takes it
        parked = parked_at(node) & ~(1 << card)
        if target == PARKING:
            parked |= 1 << card
        crossed = node.crossed
        waste_size = node.waste_size
        redeals = node.redeals
        length = node.length + 1
        progress = 1
        score = node.score
        free_redeals = node.free_redeals

        if has(state.stock, card):
            waste_size, redeals = after_taking(card, stacking, state.stock, reach, redeals)
            if not has(places_in(reach), waste_size):
                continue
            turned = node.waste_size
            if not has(this_pass(reach), waste_size):  # draw to the end; a redeal adds no length
                length = length + draws_for(size - turned, beam.draw)
                turned = 0
                score, free_redeals = bounds.after_redeal_cost(
                    score, free_redeals, beam.redeal_cost
                )
            length += draws_for(waste_size + 1 - turned, beam.draw)

        if target & HOMEWARD:
            progress = 1 if has(state.loose, card) else 2  # it may leave its first place too
            if not has(uncovered | state.stock, card):
                children = cardsets.kinds_with_one(cardsets.children_of(1 << card))
                if spaces() == ANY_CARD and target & PARKING:
                    covering = card - LANES  # the child in its own lane, or else that one's twin
                    if crossed & children:
                        covering ^= 1
                    parked |= 1 << covering
                elif names_twin:
                    crossed ^= children
                length += 1
            child = moved(state, stacking, NO_CARDS, 1 << card)
        else:
            if target == ACROSS:
                crossed |= cardsets.kinds_with_one(1 << card)
            child = moved(state, stacking, 1 << card, NO_CARDS)
        if beam.keeps_score:
            score = bounds.after_move(score, state, child)
        crossed &= cardsets.kinds_with_one(child.loose & ~parked)
        arrival = Arrival(child, crossed, parked, waste_size, redeals, free_redeals, length, score)
        wave = beam.wave + progress
        step = target | (card << CARD_COUNT)
        add_arrival(work, wave, arrival, parent, step, has(state.stock, card))
