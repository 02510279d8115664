"""Run many deals: for win rates, for each one's verdict, or to time the search."""

import contextlib
import itertools
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ..deals import sources
from ..deals.seeds import Seeds, spread_index
from ..deals.shuffles import DEFAULT_SHUFFLE, shuffle_named
from ..deals.sources import Deal, Deals, DealSource, ListedDeals, SeededDeals
from ..engine import exact
from ..engine.best_score import check_best_score
from ..engine.calls import own_engine
from ..engine.limits import NO_LIMITS, Limits, Verdict, expect_limits
from ..game.errors import RulesError, expect
from ..game.position import Position
from ..game.rules import BOTH_DRAWS, DEFAULT_RULES, Rules, expect_rules
from ..system.files import StrPath
from ..system.process import require
from .chunks import chunks_of
from .results_file import ResultsFile, first_deal, has_old_grades
from .rows import OUTCOME_VERDICTS, Case, Measure, OwnPlayer, Player, StudySpec
from .statistics import deals_for_precision, published
from .tally import Study, Tally
from .workers import cluster_workers, gathered_rows, job_count, threads

DEFAULT_DEAL_COUNT = 1000

BENCH_SEEDS = "1..2000"


def win_rates(
    rules: Rules | Iterable[Rules] = BOTH_DRAWS,
    seeds: Seeds | None = None,
    *,
    shuffle: str = DEFAULT_SHUFFLE,
    deals: "StrPath | Iterable[Deal] | None" = None,
    precision: float | None = None,
    player: Player | str | OwnPlayer | Iterable[Player | str | OwnPlayer] = Player.PERFECT,
    hide_stock: bool = False,
    measure: str | Iterable[str] = (),
    limits: Limits = NO_LIMITS,
    verify: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    out: StrPath | None = None,
    progress: Callable[[Study], object] | None = None,
    rows: bool = True,
) -> Study:
    """Run the same deals under each rule set, and by each `player`.

    A player is "perfect", "fair", "ordinary", or a function of your own. That is given
    `Position.view`, and returns a move, or None to give up. With `hide_stock`, it is not shown the
    stock cards that it has yet to draw, even if passes are unlimited.

    The deals are `seeds` of `shuffle` (by default 1,000 of them), or `deals`: a file, or anything
    that `decide_all` takes. `precision` takes just enough seeds for intervals of plus or minus that
    many percentage points. `measure` names more to record for each deal: "length", "best_score",
    "home", "hardness", "difficulty" (which brings its hardness) or "seconds". The work is shared
    among `jobs` threads, or the workers of the Dask scheduler at `cluster`. `out` is a CSV file to
    write, or to carry on from. `progress` is called with the results so far. With ``rows=False`` it
    keeps no `Study.rows`, to save memory.
    """
    expect_limits(limits)
    expect(cluster, str | None, "cluster must be an address, like 'tcp://10.0.0.1:8786'")
    if jobs is not None and cluster is not None:
        raise RulesError("jobs does not go with a cluster")
    if cluster is not None:
        require("cluster")
    thread_count = job_count(jobs)
    if progress is not None and not callable(progress):
        raise RulesError("progress must be a function, which is given the Study so far")
    players, own_players = _players(player)
    expect(hide_stock, bool, "hide_stock must be True or False")
    if hide_stock and not own_players:
        raise RulesError("hide_stock is only for a player of your own, and none is given")
    measures = _measures(_listed(measure), out)
    spec = StudySpec(_cases(rules, players), limits, verify, measures, own_players, hide_stock)
    if Measure.BEST_SCORE in spec.measures:
        for case in spec.cases:
            check_best_score(case.rules)
    if deals is None:
        source: DealSource = _seeded(spec, seeds, shuffle, precision, out)
    elif seeds is not None or precision is not None or shuffle != DEFAULT_SHUFFLE:
        raise RulesError("your own deals do not go with seeds, a shuffle or a precision")
    else:
        source = sources.own_source(deals, list(dict.fromkeys(each.rules for each in spec.cases)))
    tally = Tally(spec, source.count, source.name, source.is_sample, rows)

    with contextlib.ExitStack() as stack:
        file = None
        if out is not None:
            file = ResultsFile(out, spec, source)
            stack.enter_context(file.opened(tally.add))
        if progress:
            progress(tally.study())
        if tally.study().done == source.count:
            return tally.study()
        if file:
            file.check_extendable()

        if cluster is None:
            workers = stack.enter_context(threads(spec, thread_count))
        else:
            workers = stack.enter_context(cluster_workers(spec, cluster))
        chunks = chunks_of(spec, source, workers.count_now(), file.missing_cases if file else None)
        for found in gathered_rows(workers, chunks, limits.cancel):
            if file:
                file.write(found)
            tally.add(found)
            if progress:
                progress(tally.study())
    return tally.study()


def _players(player: Any) -> tuple[list[Player | str], dict[str, OwnPlayer]]:
    """The players, with a name in place of each function, and the function for each name."""
    given = _listed(player)
    if not given or not all(callable(each) or each in list(Player) for each in given):
        raise RulesError(f"player must be perfect, fair or ordinary, or a function, not {player!r}")
    players: list[Player | str] = []
    own: dict[str, OwnPlayer] = {}
    for each in given:
        if callable(each):
            stem = getattr(each, "__name__", "")
            stem = stem if re.fullmatch(r"\w{1,60}", str(stem), re.ASCII) else "own"
            names = itertools.chain([stem], (f"{stem}_{n}" for n in itertools.count(2)))
            players.append(next(name for name in names if name not in (*own, *Player)))
            own[players[-1]] = each
        else:
            players.append(Player(each))
    return players, own


def _cases(rules: Rules | Iterable[Rules], players: list[Player | str]) -> tuple[Case, ...]:
    rule_sets = _listed(rules)
    if not rule_sets or not all(isinstance(each, Rules) for each in rule_sets):
        raise RulesError("give at least one rule set, like Rules(draw=1)")
    return tuple(dict.fromkeys(Case(each, who) for each in rule_sets for who in players))


def _listed(value: Any) -> list[Any]:
    return [value] if isinstance(value, str) or not isinstance(value, Iterable) else [*value]


def _measures(names: list[Any], out: StrPath | None) -> tuple[Measure, ...]:
    for name in (name for name in names if name not in list(Measure)):
        raise RulesError(f"measure must be one of {', '.join(Measure)}, not {name!r}")
    if Measure.DIFFICULTY in names and not (out and has_old_grades(out)):
        names = [*names, Measure.HARDNESS]
    return tuple(each for each in Measure if each in names)


def _seeded(
    spec: StudySpec, seeds: Seeds | None, shuffle: str, precision: float | None, out: StrPath | None
) -> SeededDeals:
    first_done = None if out is None else first_deal(out)
    count = None if seeds is not None else DEFAULT_DEAL_COUNT
    if precision is not None:
        expect(precision, Real, "precision must be a number of percentage points")
        if not 0.001 <= precision <= 50:
            raise RulesError(f"precision must be from 0.001 to 50 points, not {precision}")
        rates = [published(r)[0] if who is Player.PERFECT else None for r, who in spec.cases]
        count = max(deals_for_precision(precision / 100, rate) for rate in rates)
    if seeds is None and first_done is not None and not spread_index(first_done):
        seeds = range(1, shuffle_named(shuffle).highest + 1)  # a results file keeps its seeds
    return SeededDeals(seeds, shuffle, count)


def decide_all(
    deals: "Iterable[Deal]",
    rules: Rules | None = None,
    *,
    limits: Limits = NO_LIMITS,
    jobs: int | None = None,
) -> list[Verdict]:
    """The verdict on each deal, in order, worked out on `jobs` threads (by default, every core).

    A deal is a position, 156 digits, or a deck as for `Position.from_deck`. Quickest of all is an
    integer array with a deck in each row. Without `rules`, a position keeps its own, and any other
    deal has the default ones. The limits are for each deal.
    """
    expect_rules(rules or DEFAULT_RULES)
    expect_limits(limits)
    thread_count = job_count(jobs)
    is_one_set = rules or sources.is_array_of_numbers(deals) or not isinstance(deals, Iterable)
    if is_one_set or isinstance(deals, str):
        return _decided(sources.checked(deals), rules or DEFAULT_RULES, limits, thread_count)
    given = list(deals)
    known = sources.checked(given)
    owns = [deal.rules if isinstance(deal, Position) else DEFAULT_RULES for deal in given]
    verdicts = {}
    for own in (rule_sets := {*owns}):
        group = [deal for deal, its in zip(given, owns, strict=True) if its == own]
        group_deals = sources.checked(group) if len(rule_sets) > 1 else known
        verdicts[own] = iter(_decided(group_deals, own, limits, thread_count))
    return [next(verdicts[own]) for own in owns]


def _decided(deals: "Deals", rules: Rules, limits: Limits, thread_count: int) -> list[Verdict]:
    spec = StudySpec((Case(rules, Player.PERFECT),), limits)
    verdicts = [Verdict.UNKNOWN] * len(deals)
    with threads(spec, min(thread_count, len(deals) or 1)) as workers:
        chunks = chunks_of(spec, ListedDeals(deals), workers.count_now())
        for rows in gathered_rows(workers, chunks, limits.cancel):
            for row in rows:
                verdicts[row.deal - 1] = OUTCOME_VERDICTS[row.outcome]
    return verdicts


@dataclass(frozen=True, kw_only=True)
class Timing:
    """The cost of some deals on one core. `nodes` is the same on every machine."""

    rules: Rules
    deals: int
    nodes: int
    seconds: float


def bench(seeds: Seeds = BENCH_SEEDS) -> tuple[Timing, ...]:
    """Time Draw 1 and Draw 3 on one core: shuffling and deciding, but not compiling."""
    source = SeededDeals(seeds, DEFAULT_SHUFFLE)
    own_engine()
    timings = []
    for rules in BOTH_DRAWS:
        start = time.perf_counter()
        nodes = 0
        for block in source.batches():
            nodes += sum(exact.decide_deals(block.numbers, rules, NO_LIMITS).nodes)
        seconds = time.perf_counter() - start
        timings.append(Timing(rules=rules, deals=source.count, nodes=nodes, seconds=seconds))
    return tuple(timings)
