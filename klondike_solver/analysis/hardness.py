"""How hard a deal is for players who see no hidden card: its grade, and its hardness.

A deal's *ease* is the mean success of two players' games of it (see `kernel/players.py`). Its
hardness says where that falls among the eases of winnable deals under the same rules.
"""

import bisect
import dataclasses
import functools
import json
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from ..deals.shuffles import deal
from ..engine import exact
from ..engine.fair import ordinary_results, planner_success
from ..engine.limits import Clock, Limits, UndecidedError
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..kernel import protocol

_ORDINARY_GAMES = 200
_PLANNED_GAMES = 20

# For the usual rules, from far more deals. `tools/fit_scales.py` makes it.
SCALES = Path(__file__).with_name("scales.json")

_FIRST_SEED = 70_000_001
DEALS_FOR_SCALE = 400  # winnable ones, for rules that have no scale in that file
_TRIED_FOR_EACH = 250
_DEAL_LIMITS = Limits(max_nodes=100_000)
_BATCH = 10


class Difficulty(StrEnum):
    """How often an ordinary player wins a winnable deal: half the time, a tenth, ever, or never."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


_LOWEST_RATES = dict(zip(Difficulty, (1 / 2, 1 / 10, 1 / _ORDINARY_GAMES, 0), strict=True))


class OrdinaryPlay(NamedTuple):
    """How the ordinary player does in a fixed number of games of one position."""

    win_rate: float
    success: int  # in all the games together

    @property
    def difficulty(self) -> Difficulty:
        """The position's grade, if it is winnable."""
        return next(grade for grade, lowest in _LOWEST_RATES.items() if self.win_rate >= lowest)


def ordinary_play(position: Position) -> OrdinaryPlay:
    """Have the ordinary player play a position in which every card is known."""
    results = ordinary_results(position, _ORDINARY_GAMES)
    return OrdinaryPlay(results.wins / _ORDINARY_GAMES, results.success)


def hardness_of(position: Position, ordinary: OrdinaryPlay, clock: Clock | None = None) -> float:
    """The percentage of winnable deals that are easier than this winnable position.

    `ordinary` is its `ordinary_play`. Its rules may first need a scale, which takes seconds. If the
    `clock` stops that, it raises `UndecidedError`.
    """
    ease = _ease_of(position, ordinary)
    scale = _scale_for(position.rules, clock)
    first_easier = bisect.bisect(scale, ease)
    if first_easier == 0:
        return 100.0
    if first_easier == len(scale):
        return 0.0
    low = scale[first_easier - 1]
    high = scale[first_easier]
    place = first_easier - (high - ease) / (high - low)
    return round(100 - 100 * place / (len(scale) - 1), 1)


def _ease_of(position: Position, ordinary: OrdinaryPlay) -> int:
    """The two players' success, with the planner's fewer games weighted up to count as much."""
    planned = planner_success(position, _PLANNED_GAMES)
    return ordinary.success + planned * _ORDINARY_GAMES // _PLANNED_GAMES


def _scale_for(rules: Rules, clock: Clock | None) -> list[int]:
    """The scale that is shipped for these rules, or else one that is made now."""
    rules, name = _rules_of_scale(rules)
    return _fitted_scales().get(name) or scale_from(rules, DEALS_FOR_SCALE, clock)


@functools.cache
def _rules_of_scale(rules: Rules) -> tuple[Rules, str]:
    """The rules whose scale serves these, and their name.

    Scoring matters only to a goal of points.
    """
    if rules.goal.points is None:
        rules = dataclasses.replace(rules, scoring=Scoring.STANDARD)
    return rules, str(rules)


@functools.cache
def _fitted_scales() -> dict[str, list[int]]:
    scales: dict[str, list[int]] = json.loads(SCALES.read_text("utf-8"))
    return scales


@dataclasses.dataclass
class _Sample:
    """The winnable deals' eases in each batch, by its first seed; and in the end their scale."""

    batches: dict[int, list[int]] = dataclasses.field(default_factory=dict)
    scale: list[int] = dataclasses.field(default_factory=list)


_samples: dict[tuple[Rules, int], _Sample] = {}


def scale_from(rules: Rules, deals: int, clock: Clock | None = None) -> list[int]:
    """The ease at each percentile, from the hardest up, of so many winnable deals.

    If the `clock` stops it, the next call carries on from the last batch.
    """
    sample = _samples.setdefault((rules, deals), _Sample())
    if not sample.scale:
        eases: list[int] = []
        for first in range(_FIRST_SEED, _FIRST_SEED + deals * _TRIED_FOR_EACH, _BATCH):
            if first not in sample.batches:
                sample.batches[first] = _eases_in(range(first, first + _BATCH), rules)
                if clock and (limit := clock.limit_reached()):
                    raise UndecidedError(limit)
            eases += sample.batches[first]
            if len(eases) >= deals:
                break
        eases = sorted(eases[:deals]) or [0]
        sample.scale = [eases[(len(eases) - 1) * percent // 100] for percent in range(101)]
    return sample.scale


def _eases_in(seeds: range, rules: Rules) -> list[int]:
    """The ease of each winnable deal among some seeds.

    For a goal of points, a deal that gets enough cards home will do, as that is quick to tell.
    """
    statuses = exact.decide_deals(seeds, rules, _DEAL_LIMITS).statuses
    pairs = zip(seeds, statuses, strict=True)
    winnable = [deal(seed, rules) for seed, status in pairs if status == protocol.WINNABLE]
    return [_ease_of(position, ordinary_play(position)) for position in winnable]
