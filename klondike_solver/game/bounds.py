"""What can be said of a position with no search: its most points, and the cards its goal needs."""

import math

from .cards import DECK
from .goals import least_total, ways_to
from .position import Position, face_down_count, has_missed_goal
from .rules import Scoring
from .scoring import Event


def most_points(position: Position, cards_home: int = len(DECK), share: float = 1) -> float:
    """No line scores more, if it ends with this many cards home.

    In standard scoring it earns at most this `share` of the points for turning each face-down card
    and for putting each stock card in a column. At 0, a card can come back and earn again.
    """
    home, event = sum(position.foundations), Event.TO_FOUNDATION
    if position.rules.scoring is Scoring.VEGAS:
        return position.score + event.dollars * (cards_home - home)
    rest = position.score - event.points * home
    extras = Event.TURNED_OVER.points * face_down_count(position)
    extras += Event.WASTE_TO_COLUMN.points * len(position.stock + position.waste)
    rest = max(rest, 0) if position.rules.worry_back else rest
    return rest + share * extras + event.points * cards_home


def cards_needed(position: Position, share: float = 1) -> int:
    """The fewest cards that are home when the goal is met: 53 if its points are too many."""
    goal = position.rules.goal
    least = max(least_total(goal), min(map(sum, ways_to(goal))))
    if goal.points is None:
        return least
    if has_missed_goal(position):
        return len(DECK) + 1
    with_none, with_one = (most_points(position, cards, share) for cards in (0, 1))
    for_points = math.ceil((goal.points - with_none) / (with_one - with_none))
    return min(max(least, for_points), len(DECK) + 1)
