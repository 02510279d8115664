"""Waves: nodes that have made the same progress, without duplicates, best first.

A card earns one point of progress for leaving the stock or its locked place, and one for going
home. So all the lines to a state, however long, meet in one wave, where only the shortest is
kept. Worrying a card back also counts as a point, so that every move leads to a later wave.
"""

from typing import NamedTuple

from klondike_solver.search.kernel.beam.bound import moves_needed
from klondike_solver.search.kernel.beam.workspace import (
    BUCKETS_PER_NODE,
    COST_PER_MOVE,
    OPEN_WAVES,
    Beam,
    BeamWorkspace,
    Node,
)
from klondike_solver.search.kernel.board.cardsets import ALL_CARDS, CARD_COUNT, NO_CARDS, Kinds
from klondike_solver.search.kernel.board.state import State
from klondike_solver.search.kernel.board.steps import Step
from klondike_solver.search.kernel.runtime.jit import count, hashed, kernel, random_below

NO_PARENT = -1
_VACANT = -1


class Arrival(NamedTuple):
    """What a move leads to."""

    state: State
    crossed: Kinds
    waste_size: int
    redeals: int
    length: int


@kernel
def state_in(node: Node) -> State:
    """A node's state."""
    loose = ALL_CARDS & ~(node.locked | node.home | node.stock)
    return State(node.locked, node.tops, loose, node.home, node.stock, node.layer, NO_CARDS)


@kernel
def clear_wave(work: BeamWorkspace, wave: int) -> None:
    """Empty a wave, so that a later one can use its space."""
    bucket_count = BUCKETS_PER_NODE * work.beam[0].wave_capacity
    start = wave % OPEN_WAVES * bucket_count
    for bucket in range(start, start + bucket_count):
        work.buckets[bucket] = _VACANT
    work.wave_sizes[wave % OPEN_WAVES] = 0


@kernel
def _hidden_cost(beam: Beam, state: State, waste_size: int) -> int:
    """A guess at the moves that the bound misses, in units of cost. It only ranks nodes."""
    face_down = count(state.locked & ~state.tops)
    return beam.face_down_cost * face_down + beam.stock_cost * count(state.stock) + 2 * waste_size


@kernel
def add_node(work: BeamWorkspace, wave: int, new: Arrival, parent: int, step: Step) -> None:
    """Put an arrival into a wave, unless it cannot beat the best win or a line already there."""
    beam, state = work.beam[0], new.state
    beam.nodes += 1
    least_length = new.length + moves_needed(work, state, new.waste_size)
    if least_length >= beam.best_length:
        return

    ring, bucket_count = wave % OPEN_WAVES, BUCKETS_PER_NODE * beam.wave_capacity
    mixed = hashed(state.home ^ new.waste_size << 52) << 30 ^ hashed(new.crossed) << 20
    bucket = random_below(bucket_count, state.layer ^ mixed ^ new.redeals << 57)
    while True:
        index = work.buckets[ring * bucket_count + bucket]
        if index == _VACANT:
            if work.wave_sizes[ring] == beam.wave_capacity:
                beam.is_exhaustive = False
                return
            index = ring * beam.wave_capacity + work.wave_sizes[ring]
            work.buckets[ring * bucket_count + bucket] = index
            work.wave_sizes[ring] += 1
            break
        if _is_same(work.nodes[index], new):
            if work.nodes[index].length <= new.length:
                return
            break
        bucket = bucket + 1 if bucket + 1 < bucket_count else 0

    node = work.nodes[index]
    node.locked, node.tops, _, node.home, node.stock, node.layer, _ = state
    node.crossed, node.waste_size, node.redeals = new.crossed, new.waste_size, new.redeals
    node.length, node.parent, node.step = new.length, parent, step >> CARD_COUNT
    node.cost = COST_PER_MOVE * least_length + _hidden_cost(beam, state, new.waste_size)


@kernel
def _is_same(node: Node, new: Arrival) -> bool:
    return (
        node.layer == new.state.layer
        and node.home == new.state.home
        and node.crossed == new.crossed
        and node.waste_size == new.waste_size
        and node.redeals == new.redeals
    )


@kernel
def rank_wave(work: BeamWorkspace, wave: int) -> None:
    """List a wave's nodes by cost, with a counting sort."""
    start = wave % OPEN_WAVES * work.beam[0].wave_capacity
    end = start + work.wave_sizes[wave % OPEN_WAVES]
    low, high = len(work.cost_counts), 0
    for index in range(start, end):
        cost = work.nodes[index].cost
        work.cost_counts[cost] += 1
        low, high = min(low, cost), max(high, cost)
    place = 0
    for cost in range(low, high + 1):
        place, work.cost_counts[cost] = place + work.cost_counts[cost], place
    for index in range(start, end):
        cost = work.nodes[index].cost
        work.ranking[work.cost_counts[cost]] = index
        work.cost_counts[cost] += 1
    for cost in range(low, high + 1):
        work.cost_counts[cost] = 0
