"""Standard and Vegas scoring."""

from enum import Enum

from .rules import Rules, Scoring

_VEGAS_STAKE = 52
_FREE_PASSES = 3


class Event(Enum):
    """Something that scores, with its value in standard points and in Vegas dollars."""

    WASTE_TO_COLUMN = (5, 0, "waste to column")
    TO_FOUNDATION = (10, 5, "to a foundation")
    TURNED_OVER = (5, 0, "turned over")
    FOUNDATION_TO_COLUMN = (-15, -5, "foundation to column")

    def __init__(self, points: int, dollars: int, _name: str) -> None:
        """The name is in the value only so that two events that score alike stay two members."""
        self.points = points
        self.dollars = dollars


def needs_points(rules: Rules) -> bool:
    """Whether the goal depends on more than which cards are home. A Vegas score does not."""
    return rules.goal.points is not None and rules.scoring is Scoring.STANDARD


def has_payout(rules: Rules) -> bool:
    """Whether the game is played for money, so that even a lost one has a best score."""
    return rules.scoring is Scoring.VEGAS and not rules.goal


def starting_score(rules: Rules, cards_on_foundations: int = 0) -> int:
    """The score of a position whose history is not known."""
    if rules.scoring is Scoring.VEGAS:
        return cards_on_foundations * Event.TO_FOUNDATION.dollars - _VEGAS_STAKE
    return 0


def score_after(score: int, event: Event, rules: Rules) -> int:
    if rules.scoring is Scoring.VEGAS:
        return score + event.dollars
    return max(0, score + event.points)


def redeal_cost(rules: Rules) -> int:
    """The standard points that a redeal costs, once the free ones are used up."""
    return 100 if rules.draw == 1 else 20


def free_redeals(pass_number: int, rules: Rules) -> int:
    """How many more redeals cost no standard points."""
    return 0 if rules.draw == 1 else max(_FREE_PASSES - pass_number, 0)


def score_after_redeal(score: int, new_pass: int, rules: Rules) -> int:
    """The score once the waste has been turned over to begin pass number `new_pass`."""
    if rules.scoring is Scoring.VEGAS or free_redeals(new_pass - 1, rules):
        return score
    return max(0, score - redeal_cost(rules))
