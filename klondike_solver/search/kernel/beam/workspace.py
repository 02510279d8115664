"""Everything that a beam search keeps between one slice of work and the next."""

from typing import NamedTuple

import numpy as np

from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import Cards, Kinds
from klondike_solver.search.kernel.board.state import MOST_LOCKED_COUNTS, Stacking
from klondike_solver.search.kernel.runtime.jit import (
    Array,
    Small,
    Tiny,
    dtype_of,
    integers,
    records,
)

OPEN_WAVES = 3  # the one being expanded, and the two that a move can lead to
MOST_LENGTH = 1 << 10  # no win is looked for that is longer than this
COST_PER_MOVE = 8
MOST_COST = 2 * COST_PER_MOVE * MOST_LENGTH

BUCKETS_PER_NODE = 2
_TRAIL_PER_NODE = 10
_NODES_PER_VISIT = 4


class Node:
    """A state that knows which twin each loose card lies on, and how it was reached."""

    locked: Cards
    tops: Cards
    home: Cards
    stock: Cards
    layer: int
    crossed: Kinds  # loose kinds that lie on the parent in the other lane
    waste_size: Tiny
    redeals: Tiny
    free_redeals: Tiny  # those that cost no points. Like `score`, it is 0 unless points count.
    length: Tiny
    score: Small
    cost: Small  # a guess at how its best line will do, which ranks it
    parent: Small  # its place in the trail
    step: Small  # which has no support, and is kept without those bits


class Footprint:
    """An expanded node, cut down to what is needed to spell out a win."""

    parent: Small
    step: Small


class Visit:
    """A node that has been expanded in a search for points."""

    key: int
    redeals: Tiny
    free_redeals: Tiny
    score: Small


class Beam:
    """The settings of a search, and how far it has got."""

    draw: int
    stride: int
    redeals: int
    worry_back: int
    width: int  # the most nodes expanded in one wave
    wave_capacity: int
    barred: Cards  # cards that may not go to the tableau
    face_down_cost: int  # for each such card, in the ranking
    stock_cost: int
    waste_cost: int
    wanted: Cards  # a line ends when this many cards are home, and is aimed at these
    best_length: int  # only shorter lines are wanted

    for_points: int  # or else, only wins with more than `best_score`
    best_score: int
    score: int
    free_redeals: int
    redeal_cost: int

    is_started: int
    is_exhaustive: int  # no node that might beat the best line has been dropped
    nodes: int
    wave: int
    cursor: int
    expanded: int
    allowance: int  # the most nodes that this wave may expand
    trail_length: int
    line_length: int
    wanted_stock: int  # the layout's stock cards, up to the last wanted one


class BeamWorkspace(NamedTuple):
    """One worker's arrays. Those named in the singular have one element."""

    beam: Array[Beam]
    stacking: Array[Stacking]
    detours: Array[int]  # for each count of locked cards: see bound.py
    lower_earlier: Array[int]  # for each stock card, the earlier ones that are lower in its suit
    nodes: Array[Node]  # the open waves, one after another
    wave_sizes: Array[int]
    buckets: Array[int]  # each open wave's nodes, by hash
    ranking: Array[int]
    cost_counts: Array[int]
    trail: Array[Footprint]
    visits: Array[Visit]  # by hash; a new one replaces the old
    line: Array[int]  # the best line's steps, last first


def new_workspace(size_in_bytes: int) -> BeamWorkspace:
    """A workspace with waves as large as this much memory allows."""
    per_wave = dtype_of(Node).itemsize + 4 * BUCKETS_PER_NODE
    per_node = OPEN_WAVES * per_wave + 4 + _TRAIL_PER_NODE * dtype_of(Footprint).itemsize
    per_node += dtype_of(Visit).itemsize // _NODES_PER_VISIT
    capacity = min(size_in_bytes // per_node, 2**31 // _TRAIL_PER_NODE)
    return BeamWorkspace(
        beam=records(Beam, 1),
        stacking=records(Stacking, 1),
        detours=integers(MOST_LOCKED_COUNTS, np.int8),
        lower_earlier=integers(STOCK_SIZE),
        nodes=records(Node, OPEN_WAVES * capacity),
        wave_sizes=integers(OPEN_WAVES),
        buckets=integers(OPEN_WAVES * capacity * BUCKETS_PER_NODE, np.int32),
        ranking=integers(capacity, np.int32),
        cost_counts=integers(MOST_COST),
        trail=records(Footprint, capacity * _TRAIL_PER_NODE),
        visits=records(Visit, capacity // _NODES_PER_VISIT),
        line=integers(MOST_LENGTH),
    )
