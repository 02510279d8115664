"""The records in which choices are worked out.

The kernel has no recursion, so each function can have games and lines of its own here.
"""

from typing import Annotated

from ...language import Array, Record, Small, Tiny
from ..fair.options import MOST_FOUND
from ..fair.trials import MOST_OPTION_MOVES
from ..fitted import Scale
from ..plain.finishing import Finishing
from ..plain.game import PlainGame
from ..plain.goals import Ways
from ..plain.moves import Moves, Spare
from ..protocol import MOST_LENGTH, MOST_SAMPLED

MOST_SHAPES = 20_000  # that a search for the nearest progress may meet
MOST_FOLLOWED = MOST_LENGTH  # hints in a row with no progress. More count as a circle.


class Option(Record):
    """A way to play on from a view, until an unseen card turns."""

    rating: float  # from 0 to 1
    margin: float  # half the width of the rating's 95% interval, or `NONE`
    weight: float  # the points that it spares or the cost of its taps, while it is charged for them
    start: int  # where its moves start among those of all the options
    end: int


class Options(Record):
    """A view's options, from the best down."""

    is_rated: int
    is_sure: int  # the one option meets the goal whatever the unknown cards are
    nodes: int
    count: int
    options: Annotated[Array[Option], MOST_FOUND + 1]  # the last is for sorting
    moves: Annotated[Array[Tiny], MOST_FOUND * MOST_OPTION_MOVES]


class Reached(Record):
    """A position in a breadth-first search, by the move that led to it."""

    parent: Small
    move: Small


class Sample(Record):
    """The eases of some winnable deals."""

    seeds_tried: int
    count: int
    eases: Annotated[Array[int], MOST_SAMPLED]


class ChoiceWorkspace(Record):
    """All of the memory for choices."""

    game: PlainGame  # the one that is asked about
    line: Moves  # the answer
    options: Options
    scale: Scale

    spare: Spare
    ways: Ways
    finishing: Finishing

    # wins.py and sweeps.py
    aims: Ways
    unused: Moves
    swept: Moves
    shorter: Moves
    ahead: PlainGame
    for_most_home: PlainGame

    # unseen.py
    blind: PlainGame
    guess: PlainGame

    # fair.py
    option_line: Moves
    option_end: PlainGame

    # hints.py
    known: PlainGame
    aimless: PlainGame
    followed: PlainGame
    later_line: Moves
    later_options: Options
    to_progress: Moves
    identities: Annotated[Array[int], MOST_FOLLOWED]

    # progress.py
    parent: PlainGame
    child: PlainGame
    legal: Moves
    queue: Annotated[Array[Reached], MOST_SHAPES]
    shapes: Annotated[Array[int], 2 * MOST_SHAPES]  # a hash table

    # hardness.py
    sampled: PlainGame
    sample: Sample
