"""How hard a deal is for players who see no hidden card: its grade, and its hardness.

A deal's *ease* is the mean merit of two players' games of it (see `kernel/players.py`). Its
hardness says where that falls among the eases of winnable deals under the same rules.
"""

import bisect
import dataclasses
import functools
import json
from enum import StrEnum
from pathlib import Path

from ..deals.shuffles import deal
from ..engine import exact
from ..engine.exact import UndecidedError
from ..engine.fair import quick_games
from ..engine.limits import Clock, Limits
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..kernel import protocol

_ORDINARY_GAMES, _PLANNED_GAMES = 200, 20

# For the usual rules, from far more deals. `tools/fit_scales.py` makes it.
SCALES = Path(__file__).with_name("scales.json")

_FIRST_SEED = 70_000_001
_DEALS, _TRIED_FOR_EACH = 400, 250  # for any other scale
_DEAL_LIMITS = Limits(max_nodes=100_000)
_BATCH = 10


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


def hardness_of(position: Position, clock: Clock | None = None) -> float:
    """For a winnable position, the percentage of winnable deals that are easier.

    Its rules may first need a scale. If the `clock` stops that, it raises `UndecidedError`.
    """
    ease, scale = _ease_of(position), _scale_for(position.rules, clock)
    easier = bisect.bisect(scale, ease)  # the first mark that is
    if easier in (0, len(scale)):
        return 0.0 if easier else 100.0
    low, high = scale[easier - 1 : easier + 1]
    return round(100 - 100 * (easier - (high - ease) / (high - low)) / (len(scale) - 1), 1)


def _ease_of(position: Position) -> int:
    _, ordinary, planned = quick_games(position, _ORDINARY_GAMES, _PLANNED_GAMES)
    return ordinary + planned * _ORDINARY_GAMES // _PLANNED_GAMES


def _scale_for(rules: Rules, clock: Clock | None) -> list[int]:
    if rules.goal.points is None:
        rules = dataclasses.replace(rules, scoring=Scoring.STANDARD)
    return _fitted_scales().get(str(rules)) or scale_from(rules, _DEALS, clock)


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
    """For a goal of points, deals that get enough cards home will do, as that is quick to tell."""
    statuses, _ = exact.decide_deals(seeds, rules, _DEAL_LIMITS)
    pairs = zip(seeds, statuses, strict=True)
    return [_ease_of(deal(seed, rules)) for seed, status in pairs if status == protocol.WINNABLE]
