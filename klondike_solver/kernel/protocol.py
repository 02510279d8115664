"""What goes into the kernel, and what comes out.

The caller sends a `Request`, followed by a body. The request names a job, and holds that job's own
record. The kernel answers with a list of 64-bit numbers, which are the fields of the job's answer.

    Job            Its record        Body                   Answer
    DECIDE         DecideRequest     a position             DecideAnswer, and a line if wanted
    DECIDE_DEALS   DealsRequest      decks or seeds         a DealAnswer for each deal
    SHRINK_KNOT    KnotRequest       a position, and cards  KnotAnswer
    SWEEP          SweepRequest      a position             SweepAnswer, and a line
    PLAY_ORDINARY  OrdinaryRequest   a position             OrdinaryAnswer, and a line if wanted
    PLAY_PLANNER   PlannerRequest    a position             PlannerAnswer
    LOAD_NETWORK   none              a network's weights    nothing
    RATE           TrialRequest      a view                 RateAnswer, and for each option an
                                                            OptionAnswer and a line
    SHARE          TrialRequest      a view, and positions  a ShareAnswer for each position
    COMPARE        TrialRequest      a view, and two        CompareAnswer
    GUESS          GuessRequest      a view                 the unknown cards of each layout

A card is its place in `DECK`, and a set of cards has a bit for each place. A line is its length,
followed by its moves.
"""

from typing import Annotated, NamedTuple

from ..game.cards import DECK, SUITS
from ..game.rules import COLUMNS, STOCK_SIZE
from ..language import Array, Byte, FullRecord, OneOf, Record

# Jobs.
DECIDE, DECIDE_DEALS, SHRINK_KNOT, SWEEP, PLAY_ORDINARY, PLAY_PLANNER = range(6)
LOAD_NETWORK, RATE, SHARE, COMPARE, GUESS = range(6, 11)

# What the exact search looks for.
WIN = 0  # a line that meets the goal
KNOT = 1  # a line that meets the goal in the knot game
MOST_HOME = 2  # the most cards home, whatever the goal
TURNING = 3  # a line that brings an unknown card into play, whatever the goal

# Statuses. A sweep that has run to its end is still `SEARCHING`, as it decides nothing.
SEARCHING, WINNABLE, UNWINNABLE, OUT_OF_NODES, OUT_OF_MEMORY, OUT_OF_TIME, CANCELLED = range(7)

UNKNOWN_CARD = len(DECK)
NO_NODE_LIMIT = 1 << 50  # more nodes than any search could visit
MOST_DEALS = 4096  # in one request
MOST_LENGTH = 1 << 10  # no sweep looks for a line that is longer than this
MOST_LISTED = 6  # with no more unknown cards than this, the guesses are every layout just once
LEAST_BUDGET = 10_000  # nodes to try options in layouts. With fewer, luck would decide.
MOST_REDEALS = STOCK_SIZE  # this many is as good as no limit

# Any other move is ``PER_CARD * (card + 1) + column``, where column 0 is the card's foundation.
DRAW, REDEAL = range(2)
PER_CARD = COLUMNS + 1

ONE = 1 << 52  # a rating or a margin is sent as a whole number, multiplied by this
NO_MARGIN = -2 * ONE  # the margin of an option that was not tried in enough layouts


class PackedPosition(Record):
    """A position. Its piles are each column's face-down cards and run, the stock and the waste."""

    sizes: Annotated[Array[Byte], 2 * COLUMNS + 2]
    foundations: Annotated[Array[Byte], len(SUITS)]
    redeals: Byte
    cards: Annotated[Array[Byte], len(DECK)]  # pile after pile, each in the order of `Position`


class PackedRules(FullRecord):
    """The rules that are not in a position, nor in the variant's machine code."""

    draw: int
    worry_back: int


class PackedGoal(FullRecord):
    """What must be home for a win."""

    total: int  # the number of cards
    cards: int  # the set of cards that must be among them
    ranks: int  # how many of each rank must be, in four bits for each rank


class PackedScore(FullRecord):
    """A standard score, what redeals will take from it, and a score to beat."""

    points: int
    to_beat: int
    is_needed: int  # the goal is met only by a score that beats `to_beat`
    free_redeals: int
    redeal_cost: int


class PackedKnot(FullRecord):
    """A knot's set of cards, and how many cards of the waste and stock obey the draw rule."""

    cards: int
    ordered: int


class Tuning(Record):
    """Settings by which tests steer the exact search. None of them may change a verdict."""

    seed: int  # changes the order in which steps are tried
    eager: int  # relaxes every state at once, to rungs with this many ordered cards
    has_long_first_run: int  # restarts late, as the fair player's searches do


class DecideRequest(FullRecord):
    """Search one position exactly."""

    rules: PackedRules
    goal: PackedGoal
    purpose: int  # `WIN`, `KNOT`, `MOST_HOME` or `TURNING`
    knot: PackedKnot  # read only for `KNOT`
    max_nodes: int
    wants_line: int
    tuning: Tuning


class DecideAnswer(NamedTuple):
    """How the exact search ended."""

    status: int
    nodes: int
    most_home: int  # the most cards home that it found. It means nothing but for `MOST_HOME`.


class DealsRequest(FullRecord):
    """Decide many fresh deals."""

    rules: PackedRules
    goal: PackedGoal
    redeals: int
    max_nodes: int  # for each deal
    count: int
    are_seeds: int  # 8 bytes for each seed of the default shuffle, and not a byte for each card


class DealAnswer(NamedTuple):
    """How the exact search ended on one of many deals."""

    status: int
    nodes: int


class KnotRequest(FullRecord):
    """Shrink a knot whose game is lost, by freeing the cards that follow the position, in turn."""

    rules: PackedRules
    goal: PackedGoal
    knot: PackedKnot
    least_ordered: int  # the knot keeps at least this many ordered cards
    card_count: int
    nodes_each: int  # a smaller knot is taken only if this many prove it lost
    max_nodes: int  # for all the trials


class KnotAnswer(NamedTuple):
    """The smallest knot that was proved to lose, and the nodes that all the trials took."""

    cards: int
    ordered: int
    nodes: int


class PackedRanking(FullRecord):
    """What the beam adds to a node's cost for each card that is face down, or not yet played."""

    face_down: int
    stock: int
    waste: int


class SweepRequest(FullRecord):
    """Run the beam search once, for a shorter line or for a higher score."""

    rules: PackedRules
    goal: PackedGoal
    score: PackedScore
    ranking: PackedRanking
    for_points: int  # the score counts, and the length does not
    length_to_beat: int
    width: int
    max_nodes: int
    wanted: int  # the set of cards that the sweep aims to get home
    barred: int  # the set of cards that may not move to the tableau
    most_home: int  # no line gets more cards home than this


class SweepAnswer(NamedTuple):
    """How a sweep ended, and what it has proved if no limit stopped it."""

    status: int
    nodes: int
    least_length: int  # no line is shorter than this
    is_exhaustive: int  # it dropped no node that might have beaten its best line
    greatest_width: int  # the widest sweep that this memory can hold


class OrdinaryRequest(FullRecord):
    """Have the ordinary player play a position several times."""

    rules: PackedRules
    goal: PackedGoal
    score: PackedScore
    games: int
    wants_line: int  # of the last game


class OrdinaryAnswer(NamedTuple):
    """The ordinary player's results, summed over the games. `players.py` defines success."""

    wins: int
    success: int


class PlannerRequest(FullRecord):
    """Have the planner play a position several times."""

    rules: PackedRules
    goal: PackedGoal
    games: int
    unseen: int  # the set of cards that the planner cannot see at the start
    has_open_stock: int  # the stock is all known, and has unlimited passes


class PlannerAnswer(NamedTuple):
    """The planner's success, summed over the games."""

    success: int


class TrialRequest(FullRecord):
    """Try several ways of playing on from a view, each in the same layouts."""

    rules: PackedRules
    goal: PackedGoal
    max_nodes: int  # for the whole trial
    counts_home: int  # a layout is worth its share of cards home, and not just won or lost
    has_open_stock: int  # the stock is all known, and has unlimited passes
    position_count: int  # how many positions follow the view in the body


class RateAnswer(NamedTuple):
    """What it cost to rate a view's options, and how many options follow."""

    nodes: int
    option_count: int


class OptionAnswer(NamedTuple):
    """An option's rating, and half the width of the rating's 95% interval."""

    rating: int
    margin: int


class ShareAnswer(NamedTuple):
    """In how many layouts a position was tried, and in how many it was not proved lost."""

    layouts: int
    not_lost: int


class CompareAnswer(NamedTuple):
    """How far the first position rates above the second, and half that lead's 95% interval."""

    lead: int
    margin: int


class GuessRequest(FullRecord):
    """List ways in which a view's unknown cards could lie."""

    most_layouts: int


class JobRequest(OneOf):
    """The record of whichever job is asked for."""

    decide: DecideRequest
    deals: DealsRequest
    knot: KnotRequest
    sweep: SweepRequest
    ordinary: OrdinaryRequest
    planner: PlannerRequest
    trial: TrialRequest
    guess: GuessRequest


class Request(FullRecord):
    """What every job is told."""

    variant: Byte  # chooses the machine code that answers: see board/variant.py
    job: int
    table_bytes: int  # memory for the transposition table, or for the beam's waves
    details: JobRequest
