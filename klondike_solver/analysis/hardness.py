"""How hard a deal is for players who see no hidden card: its grade, and its hardness.

A deal's *ease* is the mean merit of two players' games of it (see `kernel/players.py`). Its
hardness says where that falls among the eases of winnable deals under the same rules.
"""

import bisect
import dataclasses
import functools
import itertools
import json
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from ..deals.shuffles import deal
from ..engine import exact
from ..engine.fair import quick_games
from ..engine.limits import Limits
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..kernel import protocol

_ORDINARY_GAMES, _PLANNED_GAMES = 200, 20

# For the usual rules, from far more deals. `tools/fit_scales.py` makes it.
SCALES = Path(__file__).with_name("scales.json")

_FIRST_SEED = 70_000_001
_DEALS, _TRIED_FOR_EACH = 400, 250  # for any other scale
_DEAL_LIMITS = Limits(max_nodes=100_000)
_BATCH = 100


class Difficulty(StrEnum):
    """How often an ordinary player wins a winnable deal: half the time, a tenth, ever, or never."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


_LOWEST_RATES = dict(zip(Difficulty, (1 / 2, 1 / 10, 1 / _ORDINARY_GAMES, 0), strict=True))


def ordinary_win_rate(position: Position) -> float:
    return quick_games(position, _ORDINARY_GAMES, 0).ordinary_wins / _ORDINARY_GAMES


def difficulty_of(rate: float) -> Difficulty:
    return next(grade for grade, lowest in _LOWEST_RATES.items() if rate >= lowest)


def hardness_of(position: Position) -> float:
    """For a winnable position, the percentage of winnable deals that are easier."""
    ease, scale = _ease_of(position), _scale_for(position.rules)
    easier = bisect.bisect(scale, ease)  # the first mark that is
    if easier in (0, len(scale)):
        return 0.0 if easier else 100.0
    low, high = scale[easier - 1 : easier + 1]
    return round(100 - 100 * (easier - (high - ease) / (high - low)) / (len(scale) - 1), 1)


def _ease_of(position: Position) -> int:
    _, ordinary, planned = quick_games(position, _ORDINARY_GAMES, _PLANNED_GAMES)
    return ordinary + planned * _ORDINARY_GAMES // _PLANNED_GAMES


@functools.cache
def _scale_for(rules: Rules) -> list[int]:
    if rules.goal.points is None:
        rules = dataclasses.replace(rules, scoring=Scoring.STANDARD)
    return json.loads(SCALES.read_text("utf-8")).get(str(rules)) or scale_from(rules, _DEALS)


def scale_from(rules: Rules, deals: int) -> list[int]:
    """The ease at each percentile, from the hardest up, of so many winnable deals."""
    seeds = itertools.islice(_winnable_seeds(rules, deals * _TRIED_FOR_EACH), deals)
    eases = sorted(_ease_of(deal(seed, rules)) for seed in seeds) or [0]
    return [eases[(len(eases) - 1) * percent // 100] for percent in range(101)]


def _winnable_seeds(rules: Rules, most: int) -> Iterator[int]:
    """For a goal of points, those that get enough cards home will do, as that is quick to tell."""
    for first in range(_FIRST_SEED, _FIRST_SEED + most, _BATCH):
        statuses, _ = exact.decide_deals(range(first, first + _BATCH), rules, _DEAL_LIMITS)
        yield from (first + at for at, it in enumerate(statuses) if it == protocol.WINNABLE)
