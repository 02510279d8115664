"""What goes into the kernel, and what comes out.

The caller sends a `Request`, followed by a body. The request names a job, and holds any record of
that job's own. The kernel answers with a list of 64-bit numbers: the fields of the job's answer.

The jobs of `jobs.py` run one search, and need no more than the cards:

    Job            Its record        Body                   Answer
    DECIDE         DecideRequest     a position             DecideAnswer, and a line if wanted
    DECIDE_DEALS   DealsRequest      decks or seeds         a DecideAnswer for each deal
    SHRINK_KNOT    KnotRequest       a position, and cards  KnotAnswer
    GUESS          GuessRequest      a view                 the unknown cards of each layout

The body of a job of `game_jobs.py` starts with a `PackedGame`:

    Job            Its record        The rest of its body   Answer
    FIND_WIN                                                DecideAnswer, and a line
    SWEEP          SweepRequest                             SweepAnswer, and a line
    SHORTEN        ShortenRequest    a line                 SweepAnswer, and a line
    RAISE_SCORE    ScoreRequest      a line                 SweepAnswer, and a line
    GET_HOME                                                SweepAnswer, and a line
    WIN_FOR_DEAL                                            a line
    EXACT_HINT                                              ExactHintAnswer, and a line
    STATUS                                                  StatusAnswer, and a line
    PROVE_LOSS                                              how the view is lost, or NOT_PROVED
    SURE_LINE      SureRequest                              a line
    FAIR_PLAN      FairRequest                              a line
    FAIR_LINE      FairRequest                              the nodes that it took, and a line
    FAIR_HINT      FairRequest                              FairHintAnswer, a line, and options
    RATE           FairRequest                              a chance, and options
    CHANCE         ChanceRequest                            ChanceAnswer, and each term
    SHARE          TrialRequest      positions              a ShareAnswer for each position
    COMPARE        TrialRequest      two positions          CompareAnswer
    PLAY_ORDINARY  OrdinaryRequest                          OrdinaryAnswer, and a line if wanted
    FITTED_SCALE                                            a scale, or nothing
    SAMPLE         SampleRequest     the eases so far       SampleAnswer, eases, and any scale
    HARDNESS                         a scale                HardnessAnswer

A card is its place in `DECK`, and a set of cards has a bit for each place. A line is its length,
followed by its moves. Options are how many there are, and for each an OptionAnswer and a line.
"""

from typing import Annotated, NamedTuple

from ..game.cards import DECK, SUITS
from ..game.rules import COLUMNS, STOCK_SIZE
from ..language import Array, Byte, FullRecord, OneOf, Record

# Jobs. Those from `FAIR_PLAN` on need the data of `fitted.py`.
DECIDE, DECIDE_DEALS, SHRINK_KNOT, GUESS = range(4)
FIND_WIN, SWEEP, SHORTEN, RAISE_SCORE, GET_HOME, WIN_FOR_DEAL = range(4, 10)
EXACT_HINT, STATUS, PROVE_LOSS, SURE_LINE, SHARE, PLAY_ORDINARY = range(10, 16)
FAIR_PLAN, FAIR_LINE, FAIR_HINT, RATE, CHANCE, COMPARE = range(16, 22)
FITTED_SCALE, SAMPLE, HARDNESS = range(22, 25)

# What the exact search looks for.
WIN = 0  # a line that meets the goal
KNOT = 1  # a line that meets the goal in the knot game
MOST_HOME = 2  # the most cards home, whatever the goal
TURNING = 3  # a line that brings an unknown card into play, whatever the goal

# Statuses. A sweep that has run to its end is still `SEARCHING`, as it decides nothing.
SEARCHING, WINNABLE, UNWINNABLE, OUT_OF_NODES, OUT_OF_MEMORY, OUT_OF_TIME, CANCELLED = range(7)

# How a view is proved lost, whatever its unknown cards are.
NOT_PROVED = 0
BY_KNOT = 1  # the known cards lose by themselves
NOTHING_TURNS = 2  # no line turns an unseen card, and no line wins without
EVERY_LAYOUT = 3  # each way that the unseen cards could lie has been searched

UNKNOWN_CARD = len(DECK)
NO_NODE_LIMIT = 1 << 50  # more nodes than any search could visit
MOST_DEALS = 4096  # in one request
MOST_LENGTH = 1 << 10  # no sweep looks for a line that is longer than this
MOST_LISTED = 6  # with no more unknown cards than this, the guesses are every layout just once
MOST_REDEALS = STOCK_SIZE  # this many is as good as no limit
MOST_SAMPLED = 10_000  # deals for a scale of hardness

# Any other move is ``PER_CARD * (card + 1) + column``, where column 0 is the card's foundation.
DRAW, REDEAL = range(2)
PER_CARD = COLUMNS + 1

ONE = 1 << 52  # a fraction is sent as a whole number, multiplied by this
NONE = -1  # in place of a count, a margin or a chance that is not known


class PackedPosition(Record):
    """A position. Its piles are each column's face-down cards and run, the stock and the waste."""

    sizes: Annotated[Array[Byte], 2 * COLUMNS + 2]
    foundations: Annotated[Array[Byte], len(SUITS)]
    redeals: Byte
    cards: Annotated[Array[Byte], len(DECK)]  # pile after pile, each in the order of `Position`


class PackedRules(FullRecord):
    """The rules that one search needs, besides those in its position and its variant."""

    draw: int
    worry_back: int


class PackedGoal(FullRecord):
    """What must be home for a win."""

    total: int  # the number of cards
    cards: int  # the set of cards that must be among them
    ranks: int  # how many of each rank must be, in four bits for each rank


class GameRules(FullRecord):
    """All of a game's rules, but for its variant's."""

    draw: int
    passes: int  # or 0 for no limit
    worry_back: int
    is_vegas: int
    has_goal: int  # other than the usual win
    goal: PackedGoal  # whose total is only that of a part like "30 cards"
    has_points: int  # the goal asks for a score
    points: int


class PackedGame(Record):
    """A position, with all its rules and its score."""

    rules: GameRules
    pass_number: int
    score: int
    position: PackedPosition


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
    wants_line: int
    tuning: Tuning


class DecideAnswer(NamedTuple):
    """How the exact search ended."""

    status: int
    nodes: int
    most_home: int  # the most cards home that it found. It means nothing unless it counted them.


class DealsRequest(FullRecord):
    """Decide many fresh deals. The limits are for each one."""

    rules: PackedRules
    goal: PackedGoal
    redeals: int
    count: int
    are_seeds: int  # 8 bytes for each seed of the default shuffle, and not a byte for each card
    counts_home: int  # find the most cards that can get home, and ignore the goal


class KnotRequest(FullRecord):
    """Shrink a knot whose game is lost, by freeing the cards that follow the position, in turn."""

    rules: PackedRules
    goal: PackedGoal
    knot: PackedKnot
    least_ordered: int  # the knot keeps at least this many ordered cards
    card_count: int
    nodes_each: int  # a smaller knot is taken only if this many prove it lost


class KnotAnswer(NamedTuple):
    """The smallest knot that was proved to lose, and the nodes that all the trials took."""

    cards: int
    ordered: int
    nodes: int


class GuessRequest(FullRecord):
    """List ways in which a view's unknown cards could lie."""

    most_layouts: int


class SweepRequest(FullRecord):
    """Run the beam search, for a line that meets the goal in fewer moves."""

    shorter_than: int
    width: int
    plays_stock_first: int  # it keeps the lines that the usual ranking drops


class ShortenRequest(FullRecord):
    """Shorten a win."""

    width: int


class ScoreRequest(FullRecord):
    """Run the beam search once, for a line with more standard points."""

    width: int
    most_home: int  # no line gets more cards home than this
    more_than: int  # a score to beat, besides the line's own


class SweepAnswer(NamedTuple):
    """How one sweep or several have ended, and what they have proved."""

    status: int
    nodes: int
    least_length: int  # no line is shorter than this
    is_proved: int  # no line is better
    is_widest: int  # the last sweep was as wide as its memory allows


class ExactHintAnswer(NamedTuple):
    """A position's status and, if it is lost, the most cards that can get home, or `NONE`."""

    status: int
    most_home: int


class StatusAnswer(NamedTuple):
    """Whether a game is won, has no more moves, or is finished by the line that follows."""

    is_won: int
    is_stuck: int
    can_finish: int


class SureRequest(FullRecord):
    """Look for a line that meets a goal whatever the unknown cards are."""

    max_moves: int


class FairRequest(FullRecord):
    """Ask the fair player about a view."""

    budget: int  # the nodes for each decision
    may_undo: int  # read only for `FAIR_PLAN`


class FairHintAnswer(NamedTuple):
    """The chance of a win, and what is known of the line that follows."""

    chance: int
    is_lost: int  # whatever the unknown cards are
    is_plan: int  # the line is the player's first choice, and not a way out of a circle


class OptionAnswer(NamedTuple):
    """An option's rating, half the width of the rating's 95% interval, and its chance of a win."""

    rating: int
    margin: int
    chance: int


class ChanceRequest(FullRecord):
    """Turn a rating into a chance."""

    rating: float


class ChanceAnswer(NamedTuple):
    """A chance, and the kind of game whose weights gave it."""

    chance: int
    kind: int


class TrialRequest(FullRecord):
    """Try several positions that follow from a view, each in the same layouts."""

    position_count: int


class ShareAnswer(NamedTuple):
    """In how many layouts a position was tried, and in how many it was not proved lost."""

    layouts: int
    not_lost: int


class CompareAnswer(NamedTuple):
    """How far the first position rates above the second, and half that lead's 95% interval."""

    lead: int
    margin: int


class OrdinaryRequest(FullRecord):
    """Have the ordinary player play a position several times."""

    games: int
    wants_line: int  # of the last game


class OrdinaryAnswer(NamedTuple):
    """The ordinary player's results, summed over the games. `players.py` defines success."""

    wins: int
    success: int


class SampleRequest(FullRecord):
    """Carry on a sample of winnable deals under a game's rules, for a scale of hardness."""

    deals: int  # how many are wanted
    seeds_tried: int
    ease_count: int


class SampleAnswer(NamedTuple):
    """How far a sample has got. If nothing has stopped it, a scale follows its eases."""

    status: int
    seeds_tried: int
    ease_count: int


class HardnessAnswer(NamedTuple):
    """A winnable position's hardness, in tenths, and how often the ordinary player wins it."""

    tenths: int
    ordinary_wins: int


class JobRequest(OneOf):
    """The record of whichever job is asked for."""

    decide: DecideRequest
    deals: DealsRequest
    knot: KnotRequest
    guess: GuessRequest
    sweep: SweepRequest
    shorten: ShortenRequest
    score: ScoreRequest
    sure: SureRequest
    fair: FairRequest
    chance: ChanceRequest
    trial: TrialRequest
    ordinary: OrdinaryRequest
    sample: SampleRequest


class Request(FullRecord):
    """What every job is told."""

    job: Byte
    spaces: Byte  # this and the next are as in board/variant.py
    build: Byte
    max_nodes: int
    table_bytes: int  # memory for the transposition table, or for the beam's waves
    details: JobRequest
