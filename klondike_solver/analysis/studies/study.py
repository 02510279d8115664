"""Measure win rates."""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from klondike_solver.analysis import extras
from klondike_solver.analysis.studies.published import published_rate
from klondike_solver.analysis.studies.rows import Chunk, Job, Player
from klondike_solver.analysis.studies.statistics import deals_for_precision
from klondike_solver.analysis.studies.tally import Study, Tally
from klondike_solver.analysis.studies.workers import pool
from klondike_solver.deals.files.paths import StrPath
from klondike_solver.deals.shuffles.catalogue import DEFAULT_SHUFFLE
from klondike_solver.deals.shuffles.seeds import Seeds
from klondike_solver.game.errors import RulesError
from klondike_solver.game.rules import BOTH_DRAWS, Rules
from klondike_solver.search.limits import NO_LIMITS, Limits

if TYPE_CHECKING:
    from klondike_solver.deals.sources import DealSource

DEFAULT_SEEDS = "1..1000"


def win_rates(
    rules: Rules | Iterable[Rules] = BOTH_DRAWS,
    seeds: Seeds | None = None,
    *,
    shuffle: str = DEFAULT_SHUFFLE,
    deals: StrPath | None = None,
    precision: float | None = None,
    player: Player | str = Player.PERFECT,
    limits: Limits = NO_LIMITS,
    verify: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    out: StrPath | None = None,
    progress: Callable[[Study], object] | None = None,
) -> Study:
    """Run the same deals under each rule set.

    The deals are `seeds` of `shuffle` (by default 1 to 1,000), or the file `deals`. `precision`
    takes just enough seeds for intervals of plus or minus that many percentage points. The work is
    shared among `jobs` threads, or the workers of the Dask scheduler at `cluster`. `out` is a CSV
    file to write, or to carry on from. `progress` is called with the results so far.
    """
    rule_sets = (rules,) if isinstance(rules, Rules) else tuple(dict.fromkeys(rules))
    if not rule_sets or not all(isinstance(each, Rules) for each in rule_sets):
        raise RulesError("give at least one rule set, like Rules(draw=1)")
    if player not in list(Player):
        raise RulesError(f"player must be perfect or fair, not {player!r}")
    if jobs is not None and (jobs < 1 or cluster is not None):
        raise RulesError("jobs must be at least 1, and does not go with a cluster")
    if cluster is not None:
        extras.require("cluster")
    job = Job(rule_sets, limits, Player(player), verify)
    source = _source(job, seeds, shuffle, deals, precision)
    tally = Tally(job, source.count)

    with contextlib.ExitStack() as stack:
        file = None
        if out is not None:
            from klondike_solver.analysis.studies.results.file import ResultsFile

            file = ResultsFile(out, job, source)
            stack.enter_context(file.opened(tally.add))
        if progress:
            progress(tally.study())
        if tally.study().done == source.count:
            return tally.study()

        workers = stack.enter_context(_workers(job, jobs, cluster))
        chunks = _chunks(job, source, workers.count_now(), file.missing_rule_sets if file else None)
        for rows in pool.gathered_rows(workers, chunks, limits.cancel):
            if file:
                file.write(rows)
            tally.add(rows)
            if progress:
                progress(tally.study())
    return tally.study()


def _source(
    job: Job, seeds: Seeds | None, shuffle: str, deals: StrPath | None, precision: float | None
) -> "DealSource":
    from klondike_solver.deals.sources import FiledDeals, SeededDeals  # loads NumPy

    if deals is not None:
        if seeds is not None or precision is not None or shuffle != DEFAULT_SHUFFLE:
            raise RulesError("a file of deals does not go with seeds, a shuffle or a precision")
        return FiledDeals(deals)
    if precision is None:
        return SeededDeals(DEFAULT_SEEDS if seeds is None else seeds, shuffle)
    if not 0.001 <= precision <= 50:
        raise RulesError(f"precision must be from 0.001 to 50 points, not {precision}")
    rates = [
        published_rate(each) if job.player is Player.PERFECT else None for each in job.rule_sets
    ]
    return SeededDeals(seeds, shuffle, max(deals_for_precision(precision / 100, r) for r in rates))


def _workers(
    job: Job, jobs: int | None, address: str | None
) -> contextlib.AbstractContextManager[pool.Workers]:
    if address is None:
        return pool.threads(job, jobs or pool.core_count())
    from klondike_solver.analysis.studies.workers.cluster import cluster

    return cluster(job, address)


def _largest_chunk(job: Job) -> int:
    """A number of deals that usually takes well under a second."""
    if job.player is Player.FAIR:
        return 1
    is_slow = job.verify or any(rules.passes is not None for rules in job.rule_sets)
    return max((32 if is_slow else 512) // len(job.rule_sets), 4)


def _chunks(
    job: Job, source: "DealSource", workers: int, missing: Callable[[int], tuple[int, ...]] | None
) -> Iterator[Chunk]:
    """The work that is left. Chunks shrink towards the end, so that workers finish together."""
    everything, left = tuple(range(len(job.rule_sets))), source.count
    for numbers, decks in source.blocks():
        start = 0
        for rule_sets, run in itertools.groupby(numbers, missing or (lambda _: everything)):
            run_end = start + len(list(run))
            while start < run_end:
                end = min(run_end, start + min(_largest_chunk(job), left // (4 * workers) + 4))
                if rule_sets:
                    yield Chunk(numbers[start:end], decks[start:end], rule_sets)
                left, start = left - (end - start), end
