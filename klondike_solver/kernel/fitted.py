"""What has been fitted to games: the fair player's networks and chances, and scales of hardness.

`engine/fitted.py` makes one `Fitted` from the package's files. The exports carry the same bytes.
"""

from typing import Annotated, NamedTuple

from ..language import ROW_WIDTH, Array, Record, Single, Tiny
from .fair.patterns import ROW_COUNT

NETWORK_NAMES = "draw-1", "draw-3", "limited"
FOR_DRAW_1, FOR_OTHER_DRAWS, FOR_LIMITED_PASSES = range(len(NETWORK_NAMES))

# Kinds of game whose ratings mean the same, and so share the weights of their chances.
KIND_NAMES = "standard Draw 1", "known stock", "unseen stock", "limited passes", "goal"
STANDARD_DRAW_1 = 0  # rated by rollouts
KNOWN_STOCK = 1  # by the solver's wins
UNSEEN_STOCK = 2  # the same, with a network that predicts the cards home
LIMITED_PASSES = 3  # by the cards that the solver gets home
WITH_GOAL = 4  # by how often the solver meets it

SCALE_COUNT = 6
PERCENTILES = 101


class Terms(NamedTuple):
    """The terms of the regression that gives a chance. Each has a weight for each kind of game."""

    constant: float
    rating: float
    log_odds: float
    face_down: float
    face_down_times_rating: float
    face_down_times_log_odds: float
    stock: float
    unseen_stock: float
    covered_cards_unseen: float
    draw_1: float
    one_over_draw: float
    log_draw: float
    log_draw_times_log_odds: float
    any_card: float  # may fill a space
    any_card_times_log_odds: float
    any_card_over_draw: float
    last_pass: float
    root_of_last_pass: float
    last_pass_times_face_down: float
    last_pass_times_log_draw: float
    last_pass_times_log_odds: float
    last_pass_over_draw: float
    last_pass_with_unseen_stock: float


TERM_COUNT = len(Terms._fields)


class Network(Record):
    """A network's weights. Those of its hidden layer are multiples of `WEIGHT_STEP`."""

    output: Annotated[Array[Single], ROW_WIDTH]
    hidden: Annotated[Array[Tiny], (ROW_COUNT - 1) * ROW_WIDTH]


class Scale(Record):
    """The ease at each percentile of winnable deals, from the hardest up."""

    eases: Annotated[Array[int], PERCENTILES]


class FittedScale(Record):
    """The scale for some usual rules, with no goal."""

    draw: int
    passes: int
    worry_back: int
    scale: Scale


class Fitted(Record):
    """All that has been fitted."""

    networks: Annotated[Array[Network], len(NETWORK_NAMES)]
    weights: Annotated[Array[float], len(KIND_NAMES) * TERM_COUNT]  # by kind, and then by term
    scales: Annotated[Array[FittedScale], SCALE_COUNT]
