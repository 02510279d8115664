"""The units of a study: what is asked, the pieces that workers get, and what they answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID, uuid4

from ..deals.sources import Deals
from ..engine import exact
from ..engine.calls import LIMITS
from ..engine.limits import Limit, Limits, Verdict
from ..game.moves import Move
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..game.scoring import needs_points


class Player(StrEnum):
    """Who plays a study's deals: one who knows every card, or one who sees only what is on show.

    The ordinary player is the simple one by whom deals are graded.
    """

    PERFECT = "perfect"
    FAIR = "fair"
    ORDINARY = "ordinary"


# A user's own player: from a view to a move, or to None to give up.
OwnPlayer = Callable[[Position], Move | str | None]

WON, LOST, UNDECIDED = range(3)
OUTCOME_VERDICTS = Verdict.WINNABLE, Verdict.UNWINNABLE, Verdict.UNKNOWN  # in that order
OUTCOMES = {status: OUTCOME_VERDICTS.index(verdict) for status, verdict in exact.VERDICTS.items()}


class Measure(StrEnum):
    """Something more to record for each deal. Their columns come in this order."""

    LENGTH = "length"
    BEST_SCORE = "best_score"
    HOME = "home"
    DIFFICULTY = "difficulty"
    HARDNESS = "hardness"
    SECONDS = "seconds"


Value = int | float | str | None


class Case(NamedTuple):
    """A rule set and who plays by it. A study gives one win rate for each case."""

    rules: Rules
    player: Player | str  # or the name of one of the study's own players


@dataclass(frozen=True)
class StudySpec:
    """What a study does with every deal."""

    cases: tuple[Case, ...]
    limits: Limits
    verify: bool = False
    measures: tuple[Measure, ...] = ()
    own_players: Mapping[str, OwnPlayer] = field(default_factory=dict)
    hides_stock: bool = False  # from those players, until they have drawn it
    key: UUID = field(default_factory=uuid4)  # the same in each copy that a worker gets

    @property
    def plays_games(self) -> bool:
        return any(each.player is not Player.PERFECT for each in self.cases)

    @property
    def only_counts_home(self) -> bool:
        """Whether all that is wanted of a deal follows from the most cards that can get home."""
        if self.verify or self.plays_games or any(rules.goal for rules, _ in self.cases):
            return False
        is_vegas = all(rules.scoring is Scoring.VEGAS for rules, _ in self.cases)
        from_home = {Measure.HOME, Measure.BEST_SCORE} if is_vegas else {Measure.HOME}
        return bool(self.measures) and from_home.issuperset(self.measures)

    @property
    def has_old_grades(self) -> bool:
        """Whether this is a file's study from before grades followed hardness, and came with it."""
        return Measure.DIFFICULTY in self.measures and Measure.HARDNESS not in self.measures

    @property
    def runs_beam(self) -> bool:
        """Whether a goal or a measure needs a short or high-scoring win, which takes far longer."""
        if any(needs_points(rules) for rules, _ in self.cases):
            return True
        has_points = any(rules.scoring is Scoring.STANDARD for rules, _ in self.cases)
        slow = {Measure.LENGTH, Measure.BEST_SCORE} if has_points else {Measure.LENGTH}
        return not slow.isdisjoint(self.measures)


class Chunk(NamedTuple):
    """Some deals for one worker, and which of the study's cases they still need."""

    numbers: Sequence[int]
    decks: "Deals"
    cases: tuple[int, ...]


class Row(NamedTuple):
    """One deal's result in one case, which is given by its place among the study's cases."""

    deal: int
    case: int
    outcome: int
    nodes: int
    limit: Limit | None = None
    score: int | None = None
    values: tuple[Value, ...] = ()  # one for each of the study's measures
    is_checked: bool | None = None  # for a loss that this run has tried to verify
    is_endless: bool = False  # an own player's game, which was stopped


@dataclass(frozen=True, kw_only=True)
class DealResult:
    """One deal under one rule set and player, as in a row of a results file.

    `verdict` is a `Verdict` or, for a game that was played, "won" or "lost".
    """

    deal: int
    rules: Rules
    player: Player | str
    verdict: str
    nodes: int
    score: int | None
    limit: Limit | None
    measures: Mapping[str, Value] = field(hash=False)


def outcomes_of(player: str) -> Sequence[str]:
    return OUTCOME_VERDICTS if player is Player.PERFECT else ("won", "lost")


@dataclass(frozen=True)
class Verdicts:
    """The rows of a chunk that has nothing but verdicts. Most are only counted, and never made."""

    deals: Sequence[int]
    found: Mapping[int, exact.Decisions]  # for each case

    def __iter__(self) -> Iterator[Row]:
        for place, deal in enumerate(self.deals):
            for case, (statuses, nodes, _) in self.found.items():
                status = statuses[place]
                yield Row(deal, case, OUTCOMES[status], nodes[place], LIMITS.get(status))


Rows = list[Row] | Verdicts
