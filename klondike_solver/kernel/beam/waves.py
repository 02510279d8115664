"""Waves: nodes that have made the same progress, without duplicates, best first.

A card earns one point of progress for leaving the stock or its locked place, and one for going
home. So all the lines to a state, however long, meet in one wave, where only the best is
kept. Worrying a card back also counts as a point, so that every move leads to a later wave.
"""

from typing import NamedTuple

from ...language import count, hashed, kernel, random_below
from ..board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, Cards
from ..board.cardsets import Kinds
from ..board.state import State
from ..board.steps import Step
from ..board.stock import after_redeal
from ..board.variant import ANY_CARD, spaces
from . import bounds, workspace
from .bounds import draws_for, moves_needed
from .workspace import OPEN_WAVES, Beam, BeamNode, BeamWorkspace

NO_PARENT = -1
_VACANT = -1

# The ranking for points, fitted on seeds from 40,000,001 up.
_COST_PER_POINT = 3
_FREE_REDEAL_WORTH = 10
_POINTS_BEFORE_REDEAL = 30  # a guess at what is earned in the meantime, and so can be lost too


class Arrival(NamedTuple):
    """What a step leads to: a node that has not yet been put into a wave."""

    state: State
    crossed: Kinds
    parked: Cards
    waste_size: int
    redeals: int
    free_redeals: int
    length: int
    score: int


@kernel
def state_in(node: BeamNode) -> State:
    """The state that a node holds."""
    loose = ALL_CARDS & ~(node.locked | node.home | node.stock)
    tops = node.heads ^ parked_at(node)
    return State(node.locked, tops, loose, node.home, node.stock, node.layer, NO_CARDS)


@kernel
def parked_at(node: BeamNode) -> Cards:
    """A node's parked cards. There are none unless any card may fill a space."""
    return node.heads & ~node.locked if spaces() == ANY_CARD else NO_CARDS


@kernel
def clear_wave(work: BeamWorkspace, wave: int) -> None:
    """Empty a wave, so that a later one can use its space."""
    bucket_count = workspace.BUCKETS_PER_NODE * work.beam.wave_capacity
    start = wave % OPEN_WAVES * bucket_count
    for bucket in range(start, start + bucket_count):
        work.buckets[bucket] = _VACANT
    work.wave_sizes[wave % OPEN_WAVES] = 0


@kernel
def _guessed_cost(beam: Beam, state: State, waste_size: int) -> int:
    """The part of a node's cost that guesses at the moves which the lower bound misses.

    It only ranks nodes, and never prunes one.
    """
    face_down = state.locked & ~state.tops & beam.likely
    stock = state.stock & beam.likely
    cost = beam.face_down_cost * count(face_down) + beam.stock_cost * count(stock)
    return cost + beam.waste_cost * waste_size


@kernel
def _cost_in_points(work: BeamWorkspace, node: BeamNode) -> int:
    """What a search for points adds to a node's cost, to rank it.

    It grows with the points that have been given up, and those that a redeal is sure to take.
    """
    beam = work.beam
    state = state_in(node)
    if bounds.may_stop_short(beam):
        off_floor, _ = bounds.short_line_bounds(work, node, state)
        shortfall = beam.best_score - off_floor
    else:
        shortfall = beam.best_score - node.score - bounds.points_left(beam, state)
        must_pay = node.redeals != 0 and not node.free_redeals
        if must_pay and bounds.whole_deadlock_test(work, node, state, 0).is_deadlocked:
            shortfall += min(node.score + _POINTS_BEFORE_REDEAL, beam.redeal_cost)
    cost = _COST_PER_POINT * shortfall - _FREE_REDEAL_WORTH * node.free_redeals
    return workspace.MOST_COST // 2 + cost


@kernel
def add_arrival(
    work: BeamWorkspace, wave: int, new: Arrival, parent: int, step: Step, may_redeal: bool
) -> None:
    """Add an arrival, and then again with the waste turned over, if that might cost less now.

    The floor can only forgive more of a cost that is paid sooner.
    """
    beam = work.beam
    while True:
        _add_node(work, wave, new, parent, step)
        state, crossed, parked, waste_size, redeals, free_redeals, length, score = new
        if not (beam.keeps_score and may_redeal and waste_size and redeals):
            return
        if free_redeals or not bounds.may_use_floor(beam, state):
            return
        score, _ = bounds.after_redeal_cost(score, 0, beam.redeal_cost)
        length += draws_for(count(state.stock) - waste_size, beam.draw)
        new = Arrival(state, crossed, parked, 0, after_redeal(redeals), 0, length, score)


@kernel
def _add_node(work: BeamWorkspace, wave: int, new: Arrival, parent: int, step: Step) -> None:
    """Put an arrival into a wave, unless it cannot beat the best line or a line already there."""
    beam = work.beam
    state = new.state
    beam.nodes += 1
    if beam.keeps_score and not bounds.may_beat_best(beam, state, new.score):
        return
    if beam.for_points:
        if new.length >= beam.best_length:
            beam.is_exhaustive = False
            return
        least_length = 0  # the cost waits until the wave is ranked
    else:
        least_length = new.length + moves_needed(work, state, new.waste_size, new.score)
        if least_length >= beam.best_length:
            return

    ring = wave % OPEN_WAVES
    bucket_count = workspace.BUCKETS_PER_NODE * beam.wave_capacity
    home_hash = hashed(state.home ^ (new.waste_size << 52))
    tableau_hash = hashed((new.crossed & beam.told_apart) ^ (new.parked << 1))
    mixed = (home_hash << 30) ^ (tableau_hash << 20)
    bucket = random_below(bucket_count, state.layer ^ mixed ^ (new.redeals << 57))
    while True:
        index = work.buckets[ring * bucket_count + bucket]
        if index == _VACANT:
            if work.wave_sizes[ring] == beam.wave_capacity:
                beam.is_exhaustive = False
                beam.least_dropped = min(beam.least_dropped, least_length)
                return
            index = ring * beam.wave_capacity + work.wave_sizes[ring]
            work.buckets[ring * bucket_count + bucket] = index
            work.wave_sizes[ring] += 1
            break
        old = work.nodes[index]
        if _is_same(old, new, beam.told_apart):
            is_lower = old.score > new.score and beam.for_points
            if is_lower or (old.score >= new.score and old.length <= new.length):
                return
            if beam.for_points or (new.score >= old.score and new.length <= old.length):
                break  # or else one is shorter and the other scores more, and both are kept
        bucket = bucket + 1 if bucket + 1 < bucket_count else 0

    node = work.nodes[index]
    node.locked, _, _, node.home, node.stock, node.layer, _ = state
    node.heads = state.tops | new.parked
    node.crossed = new.crossed
    node.waste_size = new.waste_size
    node.redeals = new.redeals
    node.length = new.length
    node.parent = parent
    node.step = step >> CARD_COUNT
    node.free_redeals = new.free_redeals
    node.score = new.score
    node.cost = workspace.COST_PER_MOVE * least_length + _guessed_cost(beam, state, new.waste_size)


@kernel
def _is_same(node: BeamNode, new: Arrival, told_apart: Kinds) -> bool:
    """Whether an arrival has the same cards in the same places as a node, and the same redeals.

    Only for the `told_apart` kinds does it matter which twin a card lies on.
    """
    return (
        node.layer == new.state.layer
        and node.home == new.state.home
        and not ((node.crossed ^ new.crossed) & told_apart)
        and (spaces() != ANY_CARD or parked_at(node) == new.parked)
        and node.waste_size == new.waste_size
        and node.redeals == new.redeals
        and node.free_redeals == new.free_redeals
    )


@kernel
def drop_rest(work: BeamWorkspace, size: int) -> None:
    """Give up the nodes that have not been visited, of the current wave's `size` nodes.

    The sweep is then no proof. In a search for a short line, note the least length that any of
    those nodes might have had.
    """
    beam = work.beam
    beam.is_exhaustive = False
    if beam.for_points:
        return
    for place in range(beam.cursor, size):
        node = work.nodes[work.ranking[place]]
        cost = node.cost - _guessed_cost(beam, state_in(node), node.waste_size)
        beam.least_dropped = min(beam.least_dropped, cost // workspace.COST_PER_MOVE)


@kernel
def rank_wave(work: BeamWorkspace, wave: int) -> None:
    """List a wave's nodes in the workspace's ranking, lowest cost first, by a counting sort."""
    start = wave % OPEN_WAVES * work.beam.wave_capacity
    end = start + work.wave_sizes[wave % OPEN_WAVES]
    if work.beam.for_points:
        for index in range(start, end):
            node = work.nodes[index]
            cost = node.cost + _cost_in_points(work, node)
            node.cost = min(max(cost, 0), workspace.MOST_COST - 1)
    low = len(work.cost_counts)
    high = 0
    for index in range(start, end):
        cost = work.nodes[index].cost
        work.cost_counts[cost] += 1
        low = min(low, cost)
        high = max(high, cost)
    place = 0
    for cost in range(low, high + 1):
        with_this_cost = work.cost_counts[cost]
        work.cost_counts[cost] = place  # from here on, the next place for a node of this cost
        place += with_this_cost
    for index in range(start, end):
        cost = work.nodes[index].cost
        work.ranking[work.cost_counts[cost]] = index
        work.cost_counts[cost] += 1
    for cost in range(low, high + 1):
        work.cost_counts[cost] = 0
