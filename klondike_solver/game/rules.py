"""The rules that differ from one game of Klondike to another."""

from dataclasses import dataclass
from enum import StrEnum
from types import EllipsisType
from typing import TypedDict

from klondike_solver.game.errors import RulesError, expect

COLUMNS = 7
STOCK_SIZE = 24
MOST_FACE_DOWN_IN_COLUMN = 6
MOST_FACE_DOWN = 21


class Scoring(StrEnum):
    """How a game is scored: in points, or in dollars."""

    STANDARD = "standard"
    VEGAS = "vegas"


class RuleOptions(TypedDict, total=False):
    """Some of the arguments of `Rules`, as a file or a command line gives them."""

    draw: int
    passes: int | None
    worry_back: bool
    scoring: Scoring | str


@dataclass(frozen=True, init=False)
class Rules:
    """A rule set.

    `draw` is the number of cards turned at a time, from 1 to 24. `passes` is the number of
    passes through the stock, or None for unlimited. Left out, it is unlimited in standard
    scoring; in Vegas it is 1 at Draw 1, and otherwise 3. `worry_back` lets a foundation's top
    card return to a column.
    """

    draw: int
    passes: int | None
    worry_back: bool
    scoring: Scoring

    def __init__(
        self,
        draw: int = 3,
        passes: int | EllipsisType | None = ...,
        worry_back: bool = True,
        scoring: Scoring | str = Scoring.STANDARD,
    ) -> None:
        if scoring not in list(Scoring):
            raise RulesError(f"scoring must be standard or vegas, not {scoring!r}")
        if type(draw) is not int or not 1 <= draw <= STOCK_SIZE:
            raise RulesError(f"draw must be a number from 1 to {STOCK_SIZE}, not {draw!r}")
        if passes is ...:
            passes = None if scoring == Scoring.STANDARD else 1 if draw == 1 else 3
        if passes is not None and (type(passes) is not int or passes < 1):
            raise RulesError(f"passes must be at least 1, or unlimited, not {passes!r}")
        if not isinstance(worry_back, bool):
            raise RulesError(f"worry_back must be True or False, not {worry_back!r}")
        vars(self).update(draw=draw, passes=passes, worry_back=worry_back, scoring=Scoring(scoring))

    def __str__(self) -> str:
        parts = [f"Draw {self.draw}"]
        if self.passes is not None or self.scoring is Scoring.VEGAS:
            parts.append("1 pass" if self.passes == 1 else f"{self.passes or 'unlimited'} passes")
        if not self.worry_back:
            parts.append("no worrying back")
        if self.scoring is Scoring.VEGAS:
            parts.append("Vegas")
        return ", ".join(parts)


def expect_rules(rules: object) -> None:
    """Refuse an argument that is no `Rules`."""
    expect(rules, Rules, "the rules must be like Rules(draw=1)")


DEFAULT_RULES = Rules()
BOTH_DRAWS = (Rules(draw=1), Rules(draw=3))
