"""What a C or JavaScript program hands to the kernel, and gets back.

`exports/klondike.h` has the same records. Their fields are in an order that no machine pads.
"""

from typing import Annotated

from ...game.cards import KING
from ...language import Array, Byte, Record, Small
from .. import protocol
from ..fitted import Scale
from ..lines.full_moves import MOST_MOVES
from ..plain.game import CARD_COUNT, PILE_COUNT, SUIT_COUNT, Pile

# A call returns one of these, or the search's status of `WINNABLE` or `UNWINNABLE`.
REFUSED = 0
DONE = 1  # from a call that gives no verdict
UNKNOWN = protocol.UNWINNABLE + 1

# In place of a move's card.
DRAW = -1
REDEAL = -2


class ApiDeck(Record):
    """The 52 cards in the order of dealing. Each card is given as its place in `DECK`."""

    cards: Annotated[Array[Byte], CARD_COUNT]


class ApiGame(Record):
    """A position, its first rules and a limit on nodes. 0 nodes or passes means no limit."""

    max_nodes: int
    draw: Small
    passes: Small
    worry_back: Small
    pass_number: Small
    foundations: Annotated[Array[Small], SUIT_COUNT]
    piles: Annotated[Array[Pile], PILE_COUNT]  # in the order of `PackedPosition`


class ApiRules(Record):
    """A game's other rules. Each is 0 in the standard game."""

    spaces: Small
    build: Small
    scoring: Small
    goal_cards: Small  # how many must be home
    goal_heights: Annotated[Array[Small], SUIT_COUNT]  # that the foundations must reach
    goal_of_rank: Annotated[Array[Small], KING + 1]  # by rank, from 1: how many must be home


class ApiMove(Record):
    """A move of a card to a column, counted from 1, or to its foundation if `column` is 0.

    For a move of the stock, `card` is `DRAW` or `REDEAL`.
    """

    card: Byte
    column: Byte


class ApiAnswer(Record):
    """The nodes that a call took, and any moves.

    If the call is refused, it has one of the `FAULTS` instead, with the pile and the card at fault.
    """

    nodes: int
    fault: Small
    pile: Small
    card: Small
    length: Small
    moves: Annotated[Array[ApiMove], MOST_MOVES]


class ApiScore(Record):
    score: int


class ApiChance(Record):
    chance: float


class ApiStatus(Record):
    """Whether a game is won, has no more moves, or is finished by the answer's moves."""

    won: Small
    stuck: Small
    can_finish: Small


class ApiRating(Record):
    """How hard a winnable deal is."""

    hardness: float
    seed: int  # of a deal that was made to order
    difficulty: Small  # from 1 for easy
    length: Small


class ApiOrder(Record):
    """What a deal must be like, and which seeds to try."""

    seed: int
    max_seeds: int  # or 0 for the usual number
    least_hardness: float
    most_hardness: float  # or 0 for no limit
    difficulty: int  # or 0 for any


class ApiScale(Record):
    """A scale of hardness, and the rules that it is for. It is all zero until it has been made."""

    draw: Small
    passes: Small
    worry_back: Small
    is_made: Small
    rules: ApiRules
    scale: Scale
