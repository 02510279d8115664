"""What must be home for a state to be won.

More cards home never undo a goal. The pruning rests on that: each rule turns any line into one that
ends with the same cards home, or more.
"""

from ...language import Record, count, kernel
from ..protocol import PackedGoal
from .bits import CARD_COUNT, Cards, cards_numbered
from .cardsets import counts_by_rank, ranks_with_fewer


class SearchGoal(Record):
    """What must be home for a win: so many cards, certain cards, and so many of each rank."""

    total: int
    cards: Cards
    ranks: int  # a number in each rank's four bits


@kernel
def read_goal(given: PackedGoal, goal: SearchGoal) -> None:
    """Copy a request's goal, with its cards in the order of the search's own sets."""
    goal.total = given.total
    goal.ranks = given.ranks
    goal.cards = cards_numbered(given.cards)


@kernel
def meets(goal: SearchGoal, home: Cards, total: int) -> bool:
    """Whether the cards that are `home` meet the goal, with `total` in place of its own total."""
    has_total = count(home) >= total
    if not has_total or total == CARD_COUNT:  # with every card home, any goal is met
        return has_total
    short_ranks = ranks_with_fewer(counts_by_rank(home), goal.ranks)
    missing_cards = goal.cards & ~home
    return not (short_ranks | missing_cards)
