"""What can be said of a position with no search: its most points, and the cards its goal needs."""

import math

from .cards import DECK
from .goals import least_total, ways_to
from .position import Position, face_down_count, has_missed_goal
from .rules import Scoring
from .scoring import Event


def most_points(position: Position, cards_home: int = len(DECK)) -> int:
    """A score that no line from this position can beat, if it ends with `cards_home` cards home.

    In standard scoring, the *extras* are the points for turning face-down cards and for putting
    stock cards in a column.
    """
    home = sum(position.foundations)
    event = Event.TO_FOUNDATION
    if position.rules.scoring is Scoring.VEGAS:
        return position.score + event.dollars * (cards_home - home)
    rest = position.score - event.points * home
    extras = Event.TURNED_OVER.points * face_down_count(position)
    extras += Event.WASTE_TO_COLUMN.points * len(position.stock + position.waste)
    if position.rules.worry_back:  # at a score of 0, a card can come back and earn again
        rest = max(rest, 0)
    return rest + extras + event.points * cards_home


def cards_needed(position: Position) -> int:
    """The fewest cards that are home when the goal is met, or 53 if its points cannot be had."""
    goal = position.rules.goal
    least = max(least_total(goal), min(map(sum, ways_to(goal))))
    if goal.points is None:
        return least
    if has_missed_goal(position):
        return len(DECK) + 1
    with_none, with_one = (most_points(position, cards) for cards in (0, 1))
    for_points = math.ceil((goal.points - with_none) / (with_one - with_none))
    return min(max(least, for_points), len(DECK) + 1)
