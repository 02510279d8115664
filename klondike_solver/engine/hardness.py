"""Ask how hard a deal is. `kernel/choices/hardness.py` works that out."""

import dataclasses
import functools
from array import array
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from ..game.cards import DECK
from ..game.moves import Moves
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..kernel import protocol
from ..kernel.amounts import DEALS_FOR_SCALE, ORDINARY_GAMES, SHORT_MEMORY, grade_of
from ..kernel.protocol import JobRequest
from .calls import LIMITS
from .limits import DEFAULT_MEMORY, NO_LIMITS, Limits, UndecidedError
from .packing import NO_DETAILS, ask_about, next_answer, next_line, replayed


class Difficulty(StrEnum):
    """A winnable deal's grade: its hardness is under 25, under 50, under 75, or higher."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


class Rating(NamedTuple):
    """The percentage of winnable deals that are easier, and how often the ordinary player wins."""

    hardness: float
    ordinary_win_rate: float

    @property
    def difficulty(self) -> Difficulty:
        return list(Difficulty)[grade_of(self.hardness)]


def rating_of(position: Position, limits: Limits = NO_LIMITS) -> Rating:
    """How hard a winnable position is.

    Its rules may first need a scale, which takes seconds. If the `limits` of time or cancelling
    stop that, it raises `UndecidedError`.
    """
    scale = bytes(array("q", _scale_for(position.rules, limits)))
    numbers = ask_about(position, protocol.HARDNESS, NO_DETAILS, NO_LIMITS, SHORT_MEMORY, scale)
    answer = next_answer(protocol.HardnessAnswer, numbers)
    return Rating(answer.tenths / 10, answer.ordinary_wins / ORDINARY_GAMES)


def _scale_for(rules: Rules, limits: Limits) -> list[int]:
    """The scale that was fitted for these rules, or else one that is made now."""
    if rules.goal.points is None:  # scoring matters only to a goal of points
        rules = dataclasses.replace(rules, scoring=Scoring.STANDARD)
    return _fitted_scale(rules) or scale_from(rules, DEALS_FOR_SCALE, limits)


@functools.cache
def _fitted_scale(rules: Rules) -> list[int]:
    any_deal = Position.from_deck(DECK, rules)
    return [*ask_about(any_deal, protocol.FITTED_SCALE, NO_DETAILS, NO_LIMITS, SHORT_MEMORY)]


class _Sample(NamedTuple):
    """The eases of the winnable deals among the seeds tried so far, and in the end their scale."""

    seeds_tried: int
    eases: list[int]
    scale: list[int]


_samples: dict[tuple[Rules, int], _Sample] = {}


def scale_from(rules: Rules, deals: int, limits: Limits = NO_LIMITS) -> list[int]:
    """The ease at each percentile, from the hardest up, of so many winnable deals.

    If the `limits` stop it, the next call carries on from there.
    """
    assert deals <= protocol.MOST_SAMPLED
    sample = _samples.get((rules, deals)) or _Sample(0, [], [])
    if sample.scale:
        return sample.scale
    details = protocol.SampleRequest(
        deals=deals, seeds_tried=sample.seeds_tried, ease_count=len(sample.eases)
    )
    any_deal = Position.from_deck(DECK, rules)
    eases = bytes(array("q", sample.eases))
    job = protocol.SAMPLE
    numbers = ask_about(any_deal, job, JobRequest(sample=details), limits, DEFAULT_MEMORY, eases)
    answer = next_answer(protocol.SampleAnswer, numbers)
    sample = _Sample(answer.seeds_tried, [*islice(numbers, answer.ease_count)], [*numbers])
    _samples[rules, deals] = sample
    if not sample.scale:
        raise UndecidedError(LIMITS[answer.status])
    return sample.scale


def ordinary_win_rate(position: Position, games: int = ORDINARY_GAMES) -> float:
    """How often the ordinary player wins a known position. Its games are the same everywhere."""
    return next_answer(protocol.OrdinaryAnswer, _play_ordinary(position, games, False)).wins / games


def ordinary_game(position: Position) -> tuple[Moves, Position]:
    """The moves of the ordinary player's first game, replayed on the plain rules, and its end."""
    numbers = _play_ordinary(position, 1, wants_line=True)
    next_answer(protocol.OrdinaryAnswer, numbers)
    moves = next_line(numbers)
    return moves, replayed(position, moves)


def _play_ordinary(position: Position, games: int, wants_line: bool) -> Iterator[int]:
    details = JobRequest(ordinary=protocol.OrdinaryRequest(games=games, wants_line=wants_line))
    return ask_about(position, protocol.PLAY_ORDINARY, details, NO_LIMITS, SHORT_MEMORY)
