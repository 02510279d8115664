"""Everything that a beam search keeps between one slice of work and the next."""

from typing import Annotated

from ...game.rules import STOCK_SIZE
from ...language import Array, Byte, Record, Small, Tiny, array_at, end_of, kernel, size_of
from ..board.bits import Cards
from ..board.cardsets import Kinds
from ..board.goal import SearchGoal
from ..board.state import MOST_LOCKED_COUNTS, Layout, Stacking
from ..protocol import MOST_LENGTH, PackedGoal, PackedRules

OPEN_WAVES = 3  # the one being expanded, and the two that a move can lead to
COST_PER_MOVE = 8
MOST_COST = 2 * COST_PER_MOVE * MOST_LENGTH

BUCKETS_PER_NODE = 2
_TRAIL_PER_NODE = 10
_NODES_PER_VISIT = 4


class ScoreToBeat(Record):
    """A standard score, what redeals will take from it, and a score to beat."""

    points: int
    to_beat: int
    is_needed: int  # the goal is met only by a score that beats `to_beat`
    free_redeals: int
    redeal_cost: int


class SweepSettings(Record):
    """What one run of the beam search looks for: a shorter line, or a higher score."""

    rules: PackedRules
    goal: PackedGoal
    score: ScoreToBeat
    face_down_cost: int  # this and the next two are added to a node's cost, for each such card
    stock_cost: int
    waste_cost: int
    for_points: int  # the score counts, and the length does not
    is_rough: int  # of states that differ only in which twin a card lies on, it keeps one
    length_to_beat: int
    width: int
    wanted: int  # the set of cards that the sweep aims to get home, with a bit for each in `DECK`
    barred: int  # the same for the cards that may not move to the tableau
    most_home: int  # no line gets more cards home than this


class BeamNode(Record):
    """A state that knows which twin each loose card lies on, and how it was reached."""

    locked: Cards
    heads: Cards  # the tops, and the parked cards
    home: Cards
    stock: Cards
    layer: int
    crossed: Kinds  # loose kinds that lie on the parent in the other lane
    waste_size: Tiny
    redeals: Tiny
    free_redeals: Tiny  # redeals that cost nothing. Like `score`, it is 0 unless points count.
    length: Tiny
    score: Small
    cost: Small  # a guess at how its best line will do, which ranks it
    parent: Small  # its parent's place in the trail
    step: Small  # the step from its parent, without the bits for support, of which it has none


class TrailEntry(Record):
    """An expanded node, cut down to its parent and its step.

    The *trail* has one for every node that has been expanded, so that a win can be traced back.
    """

    parent: Small
    step: Small


class Expansion(Record):
    """A node that a search for points has expanded, kept so that no worse copy will be."""

    key: int
    redeals: Tiny
    free_redeals: Tiny
    score: Small


class Beam(Record):
    """The settings of a search, and how far it has got."""

    draw: int
    stride: int
    redeals: int
    worry_back: int
    width: int  # the most nodes expanded in one wave
    wave_capacity: int
    barred: Cards  # cards that may not go to the tableau
    told_apart: Kinds  # the kinds for which it matters which twin a card lies on
    face_down_cost: int  # this and the next two are added to a node's cost, for each such card
    stock_cost: int
    waste_cost: int
    unseen: Cards  # stand-ins for unknown cards, which a line does without
    goal: SearchGoal
    wanted: Cards  # the cards that a line is aimed at. It may happen to meet the goal with others.
    likely: Cards  # the wanted cards or, if the goal needs more than those, all the cards
    best_length: int  # only shorter lines are wanted

    for_points: int  # the highest score is wanted, and the length does not count
    needs_points: int  # any score that beats `best_score` is enough
    keeps_score: int  # `for_points` or `needs_points`: a line must beat `best_score`
    most_home: int  # no line gets more cards home than this
    best_score: int
    score: int
    free_redeals: int
    redeal_cost: int

    is_exhaustive: int  # no node that might beat the best line has been dropped
    least_dropped: int  # the shortest line that any dropped node might have had
    nodes: int
    wave: int
    cursor: int  # the next node to visit, as a place in the wave's ranking
    expanded: int
    allowance: int  # the most nodes that this wave may expand
    trail_length: int
    line_length: int
    wanted_stock: int  # the places of the wanted cards in the layout's stock
    covering: int  # see `note_covering` in bounds.py


class BeamWorkspace(Record):
    """All of the beam search's memory."""

    settings: SweepSettings
    beam: Beam
    layout: Layout
    stacking: Stacking
    nodes: Array[BeamNode]  # the open waves, one after another
    visits: Array[Expansion]  # by hash; a new one replaces the old
    trail: Array[TrailEntry]
    buckets: Array[Small]  # each open wave's nodes, by hash
    ranking: Array[Small]
    wave_sizes: Annotated[Array[int], OPEN_WAVES]
    # For each stock card, the earlier ones that are lower in its suit.
    lower_earlier: Annotated[Array[int], STOCK_SIZE]
    cost_counts: Annotated[Array[int], MOST_COST]
    line: Annotated[Array[int], MOST_LENGTH]  # the best line's steps, last first
    detours: Annotated[Array[Byte], MOST_LOCKED_COUNTS]  # for each count of locked cards: bounds.py


_BYTES_PER_NODE = (
    OPEN_WAVES * (size_of(BeamNode) + 4 * BUCKETS_PER_NODE)
    + 4  # in the ranking
    + _TRAIL_PER_NODE * size_of(TrailEntry)
    + size_of(Expansion) // _NODES_PER_VISIT
)


@kernel
def lay_out_waves(work: BeamWorkspace, address: int, size: int) -> None:
    """Share out the `size` bytes at `address` among the beam's arrays, for waves as wide as fit."""
    widest = min(size // _BYTES_PER_NODE, (1 << 31) // _TRAIL_PER_NODE)
    work.nodes = array_at(work.nodes, address, OPEN_WAVES * widest)
    work.visits = array_at(work.visits, end_of(work.nodes), widest // _NODES_PER_VISIT)
    work.trail = array_at(work.trail, end_of(work.visits), widest * _TRAIL_PER_NODE)
    work.buckets = array_at(work.buckets, end_of(work.trail), len(work.nodes) * BUCKETS_PER_NODE)
    work.ranking = array_at(work.ranking, end_of(work.buckets), widest)
