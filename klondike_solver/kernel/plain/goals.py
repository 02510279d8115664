"""Whether a plain game's goal is met, and what it needs. `game/` has the same in Python.

The heights of the four foundations are one number here, with four bits for each, and clubs highest.
"""

from typing import Annotated

from ...game.cards import KING
from ...language import Array, Record, kernel, routine
from .game import (
    CARD_COUNT,
    DOLLARS_FOR_HOME,
    POINTS_FOR_HOME,
    POINTS_FOR_TURNING,
    POINTS_FROM_WASTE,
    STOCK,
    SUIT_COUNT,
    WASTE,
    PlainGame,
    card_of,
    cards_home,
    face_down_count,
    is_home,
    rank_of,
    suit_of,
)

Heights = int

_ORDERS_OF_SUITS = 24


class Ways(Record):
    """Some heights of the foundations, each of which would meet a goal's cards and ranks."""

    count: int
    heights: Annotated[Array[Heights], _ORDERS_OF_SUITS]


@kernel
def height_in(heights: Heights, suit: int) -> int:
    return (heights >> (4 * (SUIT_COUNT - 1 - suit))) & 15


@routine
def heights_of(game: PlainGame) -> Heights:
    heights = 0
    for suit in range(SUIT_COUNT):
        heights = (heights << 4) | game.foundations[suit]
    return heights


@routine
def cards_up_to(heights: Heights) -> int:
    """The set of cards that are home at these heights."""
    cards = 0
    for suit in range(SUIT_COUNT):
        for rank in range(1, height_in(heights, suit) + 1):
            cards |= 1 << card_of(rank, suit)
    return cards


@kernel
def _wanted_of(game: PlainGame, rank: int) -> int:
    """How many cards of a rank the goal asks for."""
    return (game.rules.goal.ranks >> (4 * (rank - 1))) & 15


@kernel
def needs_points(game: PlainGame) -> bool:
    """Whether the goal depends on more than which cards are home. A Vegas score does not."""
    return game.rules.has_points != 0 and not game.rules.is_vegas


@routine
def is_won(game: PlainGame) -> bool:
    """Whether every card is home or, if the rules have a goal, that is met."""
    rules = game.rules
    if cards_home(game) < rules.goal.total or (rules.has_points and game.score < rules.points):
        return False
    for rank in range(1, KING + 1):
        of_rank = 0
        for suit in range(SUIT_COUNT):
            card = card_of(rank, suit)
            if is_home(game, card):
                of_rank += 1
            elif (rules.goal.cards >> card) & 1:
                return False
        if of_rank < _wanted_of(game, rank):
            return False
    return True


@routine
def _least_heights(game: PlainGame, order: int) -> Heights:
    """The lowest heights that meet the goal, if the suits get its ranks in one order.

    The `order` has two bits for each suit: how many of the others come before it.
    """
    goal = game.rules.goal
    heights = 0
    for suit in range(SUIT_COUNT):
        height = max(goal.total - (SUIT_COUNT - 1) * KING, 0)
        for rank in range(1, KING + 1):
            is_named = (goal.cards >> card_of(rank, suit)) & 1
            if is_named or _wanted_of(game, rank) > (order >> (2 * suit)) & 3:
                height = max(height, rank)
        heights = (heights << 4) | height
    return heights


@kernel
def _is_order(order: int) -> bool:
    """Whether each suit has another place in this order."""
    places = 0
    for suit in range(SUIT_COUNT):
        places |= 1 << ((order >> (2 * suit)) & 3)
    return places == (1 << SUIT_COUNT) - 1


@routine
def list_ways(game: PlainGame, ways: Ways) -> None:
    """List the lowest heights that have the goal's cards and ranks, from the least up.

    There are four such ways to "3 jacks", one for each suit that is left out.
    """
    ways.count = 0
    if not game.rules.goal.ranks:  # so the order makes no difference
        _add_way(ways, _least_heights(game, 0))
        return
    for order in range(1 << (2 * SUIT_COUNT)):
        if _is_order(order):
            _add_way(ways, _least_heights(game, order))


@routine
def _add_way(ways: Ways, heights: Heights) -> None:
    """Add a way in its place, unless another is within it. Drop those that it is within."""
    cards = cards_up_to(heights)
    kept = 0
    for index in range(ways.count):
        if not cards_up_to(ways.heights[index]) & ~cards:
            return
    for index in range(ways.count):
        if cards & ~cards_up_to(ways.heights[index]):
            ways.heights[kept] = ways.heights[index]
            kept += 1
    ways.count = kept + 1
    while kept and ways.heights[kept - 1] > heights:
        ways.heights[kept] = ways.heights[kept - 1]
        kept -= 1
    ways.heights[kept] = heights


@routine
def total_of(heights: Heights) -> int:
    """How many cards are home at these heights."""
    total = 0
    for suit in range(SUIT_COUNT):
        total += height_in(heights, suit)
    return total


@routine
def heights_short_of(cards: int) -> Heights:
    """The greatest heights that need none of a set of cards."""
    heights = 0
    for suit in range(SUIT_COUNT):
        height = KING
        for card in range(CARD_COUNT):
            if (cards >> card) & 1 and suit_of(card) == suit:
                height = min(height, rank_of(card) - 1)
        heights = (heights << 4) | height
    return heights


@routine
def most_points(game: PlainGame, home_at_end: int, share_of_extras: float) -> float:
    """A score that no line can beat, if it ends with so many cards home.

    In standard scoring, the *extras* are the points for turning face-down cards and for putting
    stock cards in a column. A `share_of_extras` below 1 gives an estimate.
    """
    home = cards_home(game)
    if game.rules.is_vegas:
        return float(game.score + DOLLARS_FOR_HOME * (home_at_end - home))
    rest = game.score - POINTS_FOR_HOME * home
    extras = POINTS_FOR_TURNING * face_down_count(game)
    extras += POINTS_FROM_WASTE * (game.piles[STOCK].count + game.piles[WASTE].count)
    if game.rules.worry_back:  # at a score of 0, a card can come back and earn again
        rest = max(rest, 0)
    return rest + share_of_extras * extras + POINTS_FOR_HOME * home_at_end


@routine
def cards_needed(game: PlainGame, share_of_extras: float, ways: Ways) -> int:
    """The fewest cards that are home when the goal is met, or 53 if its points cannot be had.

    It leaves the goal's ways in `ways`.
    """
    list_ways(game, ways)
    least = CARD_COUNT
    for index in range(ways.count):
        least = min(least, total_of(ways.heights[index]))
    least = max(least, game.rules.goal.total)
    if not game.rules.has_points:
        return least
    if cards_home(game) == CARD_COUNT and not is_won(game):
        return CARD_COUNT + 1
    with_none = most_points(game, 0, share_of_extras)
    with_one = most_points(game, 1, share_of_extras)
    cards = (game.rules.points - with_none) / (with_one - with_none)
    rounded_up = int(cards) + 1 if int(cards) < cards else int(cards)
    return min(max(least, rounded_up), CARD_COUNT + 1)
