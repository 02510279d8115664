"""The fair player's records and arrays.

It works on an ordinary layout, in which each unseen card has a stand-in. Nothing here depends on
which stand-in lies where, until one turns over.
"""

from typing import Annotated

from ...language import ROW_WIDTH, Array, Record, Single, kernel
from ..board.bits import CARD_COUNT, LANES, NO_CARDS, Cards
from ..board.state import Layout, Stacking, State, StoredState
from ..board.steps import MOST_STEPS, MOST_WAITING_SUPPORTS, Step
from ..board.stock import stride_of
from .patterns import ROW_COUNT

MOST_NODES = 1 << 13
MOST_OPTIONS = 12
MOST_PATTERNS = 5 * CARD_COUNT
MOST_WAY = 9 * CARD_COUNT - 1  # an option that takes more steps is left out


class PlanNode(StoredState):
    """A state that the player can reach without a guess. It is an *option* if cards are turning."""

    waste_size: int
    redeals: int
    unseen: Cards
    turning: Cards  # those of the unseen cards that its step turns over

    parent: int
    step: Step
    could_go_home: Cards  # tops that could have turned an unseen card earlier, by going home
    could_go_to_tableau: Cards  # tops that could have done so by a move to another column
    bucket: int  # its place in the hash table
    value: float


class Planning(Record):
    """The rules of the game, and what the last plan found."""

    draw: int
    stride: int
    worry_back: int
    has_reserve: int  # the whole stock is playable at any time
    counts_cards: int  # a lost game is worth the share of its cards that are home

    cost: int  # the work that has been done, in nodes
    covers: Cards  # the cards that lie on an unseen card
    node_count: int
    option_count: int
    pattern_count: int
    end_value: float  # what the game is worth if there is no option


class FairWorkspace(Record):
    """All of the memory for finding options."""

    weights: Annotated[Array[Single], ROW_COUNT * ROW_WIDTH]
    sums: Annotated[Array[Single], ROW_WIDTH]
    search: Planning
    layout: Layout
    stacking: Stacking
    root: PlanNode
    options: Annotated[Array[PlanNode], MOST_OPTIONS + 1]  # from the best down, then one to work on
    statuses: Annotated[Array[int], CARD_COUNT + LANES]  # by card, and for a rank above kings
    patterns: Annotated[Array[int], MOST_PATTERNS]
    waiting: Annotated[Array[Cards], MOST_WAITING_SUPPORTS]
    way: Annotated[Array[Step], MOST_WAY]  # the steps from the root to one option
    nodes: Annotated[Array[PlanNode], MOST_NODES]
    queue: Annotated[Array[int], MOST_NODES]  # the nodes that are yet to be expanded
    buckets: Annotated[Array[int], 2 * MOST_NODES]  # a hash table of the nodes
    steps: Annotated[Array[Step], MOST_STEPS]


@kernel
def set_rules(search: Planning, draw: int, worry_back: int, is_open: int) -> None:
    """Set the rules by which options are found.

    `is_open` says that the stock is all known, and has unlimited passes.
    """
    search.draw = draw
    search.stride = stride_of(draw)
    search.worry_back = worry_back
    search.has_reserve = is_open != 0 and draw == 1
    search.counts_cards = not is_open


@kernel
def state_in(node: PlanNode) -> State:
    """The state that a node holds."""
    return State(node.locked, node.tops, node.loose, node.home, node.stock, node.layer, NO_CARDS)


@kernel
def put_state(node: PlanNode, state: State, waste_size: int, redeals: int, unseen: Cards) -> None:
    """Store a state in a node, with how far the stock has been drawn and which cards are unseen."""
    node.locked, node.tops, node.loose, node.home, node.stock, node.layer, _ = state
    node.waste_size = waste_size
    node.redeals = redeals
    node.unseen = unseen
