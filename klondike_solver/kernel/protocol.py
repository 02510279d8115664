"""The bytes that go into the kernel, and the numbers that come out.

A request is a `Request`, and then its body. An answer is a list of 64-bit numbers. Here a card is
its place in `DECK`, and a set of cards has a bit for each such place. A *line* is its length, and
then its moves.

    Job           Body                    Answer
    DECIDE        `count` deals           for each: status, nodes, most cards home; any line
    SWEEP         a position              status, nodes, what it has proved, widest; a line
    PLAY          a position              the wins and the merit in `count` games of the ordinary
                                          player; the merit in `width` of the planner; any line
    LOAD_NETWORK  its weights             nothing
    RATE          a view                  nodes; for each option: rating, margin, a line
    SHARE         a view, and `count`     layouts tried; for each position: how many are not lost
                  positions that follow
    COMPARE       a view, and two such    the first one's lead in rating, and its margin
    GUESS         a view                  its unknown cards, in each of up to `count` layouts
"""

from typing import Annotated

from ..game.cards import DECK, SUITS
from ..game.rules import COLUMNS, STOCK_SIZE
from .language import Array, Byte, Record

DECIDE, SWEEP, PLAY, LOAD_NETWORK, RATE, SHARE, COMPARE, GUESS = range(8)

# What deals are given as: a `Packed` each, a byte for each card, or 8 bytes for a default seed.
POSITIONS, DECKS, SEEDS = range(3)

# Purposes. `WIN` is to meet the goal, and `KNOT` to do so in the knot game. `TURNING` is to bring
# an unknown card into play. It has no regard for the goal, and nor has `MOST_HOME`.
WIN, MOST_HOME, TURNING, KNOT, POINTS = range(5)

# Statuses. A sweep that has run to its end is still `SEARCHING`, as it decides nothing.
SEARCHING, WINNABLE, UNWINNABLE, OUT_OF_NODES, OUT_OF_MEMORY, OUT_OF_TIME, CANCELLED = range(7)

UNKNOWN_CARD = len(DECK)
MOST_DEALS = 4096  # in one request
MOST_LENGTH = 1 << 10  # no sweep looks for a line that is longer than this
MOST_LISTED = 6  # with no more unknown cards than this, the guesses are every layout just once
LEAST_BUDGET = 10_000  # to try options in layouts. With less, luck would decide.
MOST_REDEALS = STOCK_SIZE  # this many is as good as no limit

# Any other move is ``PER_CARD * (card + 1) + column``, where column 0 is the card's foundation.
DRAW, REDEAL = range(2)
PER_CARD = COLUMNS + 1

ONE = 1 << 52  # a rating or a margin is a multiple of one over this
NO_FIGURE = -2 * ONE  # in place of a margin


class Packed(Record):
    """A position. Its piles are each column's face-down cards and run, the stock and the waste."""

    sizes: Annotated[Array[Byte], 2 * COLUMNS + 2]
    foundations: Annotated[Array[Byte], len(SUITS)]
    redeals: Byte
    cards: Annotated[Array[Byte], len(DECK)]  # pile after pile, each in the order of `Position`


class Request(Record):
    """What to do, under what rules and limits. A job reads only the fields that it needs."""

    variant: Byte  # says whose machine code is to answer: see board/variant.py
    job: int
    purpose: int
    count: int
    form: int
    draw: int
    worry_back: int
    redeals: int  # for decks and seeds
    goal_total: int  # these three are as in board/goal.py
    goal_cards: int
    goal_ranks: int
    max_nodes: int  # for each deal
    memory: int  # in bytes, for the exact search's table or the beam's waves

    wants_line: int
    cards: int  # a knot's, or those that a sweep aims to get home, or that a player has not seen
    ordered: int  # a knot's
    is_patient: int  # has a long first run, as the fair player's searches do
    seed: int  # for tests: changes the order of the search, and never its verdict
    eager: int  # for tests: relaxes every state at once, to rungs with this many ordered cards

    width: int
    length_to_beat: int
    needs_points: int  # the goal is met only with a score that beats the next
    score_to_beat: int
    barred: int  # cards that may not move to the tableau
    face_down_cost: int
    stock_cost: int
    waste_cost: int
    score: int
    free_redeals: int
    redeal_cost: int
    most_home: int

    has_open_stock: int  # it is all known, and has unlimited passes
