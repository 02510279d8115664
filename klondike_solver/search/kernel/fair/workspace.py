"""Everything that the fair player keeps between one slice of work and the next."""

from typing import Any, NamedTuple

import numpy as np

from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, Cards
from klondike_solver.search.kernel.board.state import Stacking
from klondike_solver.search.kernel.board.steps import MOST_STEPS, MOST_WAITING_SUPPORTS, Step
from klondike_solver.search.kernel.fair.view import View
from klondike_solver.search.kernel.runtime.jit import ROW_WIDTH, Array, Real, integers, records

MOST_PLAN_NODES = 1 << 13
MOST_DEPTH = 12
MOST_OPTIONS = 12
MOST_FEATURES = 4 * CARD_COUNT
LINE_SIZE = 9 * CARD_COUNT  # longer lines are cut short: only their start is ever played

# Each level of lookahead has its options, then a view to work on.
VIEWS_PER_LEVEL = MOST_OPTIONS + 1


class PlanNode:
    """A state reached without turning an unseen card."""

    tops: Cards
    loose: Cards
    home: Cards
    stock: Cards
    layer: int
    waste_size: int
    redeals: int
    turned_home: Cards  # tops that could already go home, or to the tableau, on the way here
    turned_away: Cards
    parent: int
    step: Step


class Level:
    """One card of lookahead: the average, over what it may be, of the best option after it."""

    subject: int  # the index of the view whose card is turning over
    untried: Cards
    total: Real
    option: int
    option_count: int
    best: Real


class Search:
    """The rules of the game, and how far the search has got."""

    draw: int
    stride: int
    worry_back: int
    has_reserve: int  # the whole stock is playable at any time
    counts_cards: int  # a lost game is worth the share of its cards that are home

    nodes: int
    node_count: int  # in the current plan
    stamp: int
    option_count: int
    stop_node: int  # where to stop if there is no option: a win, or the most cards home
    stop_value: Real

    is_thorough: int  # a top that could have moved earlier is tried again
    depth: int
    level: int
    answer: Real


class FairWorkspace(NamedTuple):
    """One player's arrays. Those named in the singular have one element."""

    search: Array[Search]
    stacking: Array[Stacking]
    views: Array[View]
    levels: Array[Level]
    plan_nodes: Array[PlanNode]
    agenda: Array[int]
    keys: Array[int]  # the current plan's states, and the stamp that says so
    stamps: Array[int]
    steps: Array[Step]
    waiting: Array[Cards]
    lines: Array[Step]  # for each option: its length, then its steps
    order: Array[int]  # the unseen cards, shuffled for playouts
    statuses: Array[int]
    features: Array[int]
    sums: Any
    weights: Any


def new_workspace(weights: Any) -> FairWorkspace:
    """A workspace that values views with these weights."""
    return FairWorkspace(
        search=records(Search, 1),
        stacking=records(Stacking, 1),
        views=records(View, (MOST_DEPTH + 1) * VIEWS_PER_LEVEL + 1),
        levels=records(Level, MOST_DEPTH + 1),
        plan_nodes=records(PlanNode, MOST_PLAN_NODES),
        agenda=integers(MOST_PLAN_NODES),
        keys=integers(2 * MOST_PLAN_NODES),
        stamps=integers(2 * MOST_PLAN_NODES),
        steps=integers(MOST_STEPS),
        waiting=integers(MOST_WAITING_SUPPORTS),
        lines=integers(MOST_OPTIONS * LINE_SIZE),
        order=integers(CARD_COUNT),
        statuses=integers(CARD_COUNT + 8),
        features=integers(MOST_FEATURES),
        sums=np.zeros((1, ROW_WIDTH), np.float32),
        weights=weights,
    )
