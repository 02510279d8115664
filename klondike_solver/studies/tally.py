"""Counting rows into win rates and comparisons."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, NamedTuple

from ..deals.shuffles import DEFAULT_SHUFFLE
from ..engine.hardness import Difficulty
from ..game.errors import RulesError
from ..game.rules import Rules
from .rows import (
    LOST,
    OUTCOMES,
    UNDECIDED,
    WON,
    Case,
    DealResult,
    Measure,
    Player,
    Row,
    StudySpec,
    Verdicts,
    outcomes_of,
)
from .statistics import Interval, mcnemar, mean_interval, paired_interval, published, wilson

_NODE_BITS = 64
_SCORE = "score"


@dataclass(frozen=True, kw_only=True)
class Mean:
    """The mean of the `count` deals that have a value, with a 95% interval if there are two."""

    mean: float | None
    interval: Interval | None
    count: int


@dataclass(frozen=True, kw_only=True)
class WinRate:
    """How one rule set did.

    `player` is a `Player`, or the name of your own. `endless` counts the games of your own that
    were stopped, and so lost. `mean_score` is None for the perfect player. Item k of
    `node_histogram` counts the deals that took at least ``2**(k - 1)`` nodes and fewer than
    ``2**k``. `is_sample` is false for seeds that are known to be no random sample of deals.

    `means` has each numeric measure, and the "score" of games. If difficulty was measured,
    `difficulties` counts the deals of each grade. With `verify`, each loss found in this run counts
    in `proofs_checked`, or else in `proofs_too_large`: it reached a limit, or has no knot.
    """

    rules: Rules
    player: Player | str
    won: int
    lost: int
    unknown: int
    mean_score: float | None
    nodes: int
    node_histogram: tuple[int, ...]
    is_sample: bool = True
    means: Mapping[str, Mean] = field(default_factory=dict, hash=False)
    difficulties: Mapping[Difficulty, int] = field(default_factory=dict, hash=False)
    proofs_checked: int = field(default=0, compare=False)  # they describe a run, not its result
    proofs_too_large: int = field(default=0, compare=False)
    endless: int = 0

    @property
    def deals(self) -> int:
        """The number of deals counted."""
        return self.won + self.lost + self.unknown

    @property
    def rate(self) -> float:
        """The share of the deals that are known to be won."""
        return self.won / self.deals if self.deals else 0.0

    @property
    def interval(self) -> Interval:
        """The 95% Wilson interval, widened to count the unknown deals both ways."""
        return wilson(self.won, self.deals)[0], wilson(self.won + self.unknown, self.deals)[1]

    @property
    def published(self) -> float | None:
        """Blake and Gent's rate for these rules and this player, if they give one."""
        is_comparable = self.player is Player.PERFECT and self.is_sample
        return published(self.rules)[0] if is_comparable else None


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Two rule sets, or two players, on the same deals.

    `difference` is the first's rate less the second's. `interval` is its paired 95% interval,
    widened to count the unknown deals both ways. `only_first` counts the deals that the first wins
    and the second loses. `p_value` is by McNemar's exact test, with any unknown deals counted so as
    to make it largest.
    """

    first: Rules
    second: Rules
    difference: float
    interval: Interval
    only_first: int
    only_second: int
    first_player: Player | str = Player.PERFECT
    second_player: Player | str = Player.PERFECT
    p_value: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Study:
    """A result for each rule set and player, and each pair compared, on `done` of `total` deals.

    `shuffle` names the deals, as a results file does. The same deals may have several names.
    """

    results: tuple[WinRate, ...]
    comparisons: tuple[Comparison, ...]
    done: int
    total: int
    shuffle: str = field(default=DEFAULT_SHUFFLE, compare=False)

    # `Tally` sets this on a study that has rows. It is no field, so `asdict` leaves it out.
    _kept: ClassVar["_KeptRows | None"] = None

    @functools.cached_property
    def rows(self) -> tuple[DealResult, ...]:
        """A record for each deal under each rule set and player, in the order of the deals."""
        kept = self._kept
        if kept is None:
            raise RulesError("this study has kept no rows; run it with rows=True")
        found = itertools.chain(*kept.batches[: kept.size])
        in_order = sorted(found, key=lambda row: (row.deal, row.case))
        return tuple(_result_of(kept, row) for row in in_order)


class _KeptRows(NamedTuple):
    """A study's rows: the first `size` batches of a list that may still be growing."""

    cases: tuple[Case, ...]
    measures: tuple[Measure, ...]
    batches: list[Iterable[Row]]
    size: int


def _result_of(kept: _KeptRows, row: Row) -> DealResult:
    rules, player = kept.cases[row.case]
    return DealResult(
        deal=row.deal,
        rules=rules,
        player=player,
        verdict=outcomes_of(player)[row.outcome],
        nodes=row.nodes,
        score=row.score,
        limit=row.limit,
        measures=dict(zip(map(str, kept.measures), row.values, strict=True)),
    )


def label(study: Study, rules: Rules, player: str) -> str:
    """What to call one of a study's results. It names the player if there are two."""
    has_both = len({result.player for result in study.results}) > 1
    return f"{rules}, {player} player" if has_both else str(rules)


class _Totals:
    """What has been counted for one case, besides its outcomes."""

    def __init__(self, spec: StudySpec, player: str) -> None:
        self._names = (_SCORE, *spec.measures)
        self.nodes = 0
        self.endless = 0
        self.histogram = [0] * _NODE_BITS
        self.proofs = Counter[bool | None]()
        self.grades = dict.fromkeys(Difficulty if Measure.DIFFICULTY in spec.measures else (), 0)
        numeric = spec.measures if player is Player.PERFECT else self._names  # it has no score
        self.sums: dict[str, list[float | Fraction]] = {
            str(name): [0, 0, 0] for name in numeric if name is not Measure.DIFFICULTY
        }

    def add(self, row: Row) -> None:
        self.nodes += row.nodes
        if row.is_endless:
            self.endless += 1
        self.histogram[row.nodes.bit_length()] += 1
        self.proofs[row.is_checked] += 1
        for name, value in zip(self._names, (row.score, *row.values), strict=True):
            if isinstance(value, str):
                self.grades[Difficulty(value)] += 1
            elif value is not None and name in self.sums:
                # Hardness is summed exactly, so that the order of the rows changes nothing.
                number = Fraction(value) if name == Measure.HARDNESS else value
                self.sums[name] = [old + number**power for power, old in enumerate(self.sums[name])]


def _mean(count: float, total: float, squares: float) -> Mean:
    interval = mean_interval(int(count), total, squares)
    return Mean(mean=total / count if count else None, interval=interval, count=int(count))


class Tally:
    """Running counts. A deal counts once it has a row for every case."""

    def __init__(
        self, spec: StudySpec, total: int, shuffle: str, is_sample: bool, keeps_rows: bool
    ) -> None:
        self._spec = spec
        self.total = total
        self._shuffle = shuffle
        self._is_sample = is_sample
        self._kept: list[Iterable[Row]] | None = [] if keeps_rows else None
        self._waiting: dict[int, list[Row]] = {}
        self._patterns: Counter[tuple[int, ...]] = Counter()  # a deal's outcomes, in order
        self._totals = [_Totals(spec, player) for _, player in spec.cases]

    def add(self, rows: Iterable[Row]) -> None:
        if isinstance(rows, Verdicts) and len(rows.found) == len(self._totals):
            self._add_verdicts(rows)
            self._keep(rows)
            return
        for new in rows:
            self._waiting.setdefault(new.deal, []).append(new)
            if len(self._waiting[new.deal]) == len(self._totals):
                deal = sorted(self._waiting.pop(new.deal))
                self._patterns[tuple(row.outcome for row in deal)] += 1
                self._keep(deal)
                for row in deal:
                    self._totals[row.case].add(row)

    def _keep(self, rows: Iterable[Row]) -> None:
        if self._kept is not None:
            self._kept.append(rows)

    def _add_verdicts(self, rows: Verdicts) -> None:
        """Count bare verdicts by columns.

        Row by row would take a tenth as long as the search at Draw 1.
        """
        statuses = (each.statuses for each in rows.found.values())
        for pattern, count in Counter(zip(*statuses, strict=True)).items():
            self._patterns[tuple(OUTCOMES[status] for status in pattern)] += count
        for totals, (_, nodes, _) in zip(self._totals, rows.found.values(), strict=True):
            totals.nodes += sum(nodes)
            for bits, count in Counter(map(int.bit_length, nodes)).items():
                totals.histogram[bits] += count

    def study(self) -> Study:
        """The results so far."""
        cases = range(len(self._totals))
        study = Study(
            results=tuple(map(self._win_rate, cases)),
            comparisons=tuple(self._comparison(*pair) for pair in itertools.combinations(cases, 2)),
            done=self._patterns.total(),
            total=self.total,
            shuffle=self._shuffle,
        )
        if self._kept is not None:
            kept = _KeptRows(self._spec.cases, self._spec.measures, self._kept, len(self._kept))
            object.__setattr__(study, "_kept", kept)  # as a study is frozen
        return study

    def _count(self, wanted: dict[int, tuple[int, ...]]) -> int:
        """The deals whose outcome, under each of these cases, is one of those given."""
        patterns = self._patterns.items()
        return sum(n for each, n in patterns if all(each[at] in wanted[at] for at in wanted))

    def _win_rate(self, index: int) -> WinRate:
        rules, player = self._spec.cases[index]
        totals = self._totals[index]
        means = {name: _mean(*map(float, sums)) for name, sums in totals.sums.items()}
        return WinRate(
            rules=rules,
            player=player,
            is_sample=self._is_sample,
            won=self._count({index: (WON,)}),
            lost=self._count({index: (LOST,)}),
            unknown=self._count({index: (UNDECIDED,)}),
            mean_score=means[_SCORE].mean if _SCORE in means else None,
            means=means,
            proofs_checked=totals.proofs[True],
            proofs_too_large=totals.proofs[False],
            difficulties=dict(totals.grades),
            endless=totals.endless,
            nodes=totals.nodes,
            node_histogram=tuple(totals.histogram),
        )

    def _comparison(self, first: int, second: int) -> Comparison:
        def surely(winner: int, loser: int) -> int:
            return self._count({winner: (WON,), loser: (LOST,)})

        def maybe(winner: int, loser: int) -> int:
            return self._count({winner: (WON, UNDECIDED), loser: (LOST, UNDECIDED)})

        deals = self._patterns.total()
        low, _ = paired_interval(surely(first, second), maybe(second, first), deals)
        _, high = paired_interval(maybe(first, second), surely(second, first), deals)
        p_value = 1.0  # unless one is ahead however the unknown deals would turn out
        for winner, loser in (first, second), (second, first):
            if surely(winner, loser) > maybe(loser, winner):
                p_value = mcnemar(surely(winner, loser), maybe(loser, winner))
        lead = self._count({first: (WON,)}) - self._count({second: (WON,)})
        return Comparison(
            first=self._spec.cases[first].rules,
            first_player=self._spec.cases[first].player,
            second=self._spec.cases[second].rules,
            second_player=self._spec.cases[second].player,
            difference=lead / deals if deals else 0.0,
            interval=(low, high),
            only_first=surely(first, second),
            only_second=surely(second, first),
            p_value=p_value,
        )
