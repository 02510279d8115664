"""Measure win rates."""

import contextlib
import csv
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from klondike_solver.analysis.studies.rows import Chunk, Job
from klondike_solver.analysis.studies.tally import Study, Tally
from klondike_solver.deals.positions import StrPath, naming_file
from klondike_solver.deals.seeds import Seeds
from klondike_solver.deals.shuffles import DEFAULT_SHUFFLE
from klondike_solver.game.errors import RulesError
from klondike_solver.game.rules import BOTH_DRAWS, Rules
from klondike_solver.search.results import NO_LIMITS, Limits

if TYPE_CHECKING:
    from klondike_solver.deals.sources import DealSource

DEFAULT_SEEDS = "1..1000"
_LARGEST_CHUNK = 256


def win_rates(
    rules: Rules | Iterable[Rules] = BOTH_DRAWS,
    seeds: Seeds | None = None,
    *,
    shuffle: str = DEFAULT_SHUFFLE,
    deals: StrPath | None = None,
    limits: Limits = NO_LIMITS,
    jobs: int | None = None,
    verify: bool = False,
    out: StrPath | None = None,
    progress: Callable[[Study], object] | None = None,
) -> Study:
    """Decide the same deals under each rule set."""
    from klondike_solver.deals.sources import FiledDeals, SeededDeals

    rule_sets = (rules,) if isinstance(rules, Rules) else tuple(dict.fromkeys(rules))
    if deals is not None and seeds is not None:
        raise RulesError("give seeds or a file of deals, not both")
    source: DealSource = (
        SeededDeals(DEFAULT_SEEDS if seeds is None else seeds, shuffle)
        if deals is None
        else FiledDeals(deals)
    )
    job = Job(rule_sets, limits, verify)
    tally = Tally(job, source.count)
    with contextlib.ExitStack() as stack:
        if out:
            with naming_file(out):
                writer = csv.writer(stack.enter_context(open(out, "x", newline="")))
            writer.writerow(["deal", "draw", "verdict", "nodes"])
        from klondike_solver.analysis.studies.pool import core_count, rows_from_threads

        jobs = jobs or core_count()
        batches = rows_from_threads(job, _chunks(source, jobs), jobs)
        for rows in stack.enter_context(contextlib.closing(batches)):
            if out:
                writer.writerows(
                    (r.deal, rule_sets[r.rule_set].draw, r.verdict, r.nodes) for r in rows
                )
            tally.add(rows)
            if progress:
                progress(tally.study())
    return tally.study()


def _chunks(source: "DealSource", workers: int) -> Iterator[Chunk]:
    """Chunks that shrink towards the end, so that the workers finish together."""
    left = source.count
    for numbers, decks in source.blocks():
        start = 0
        while start < len(numbers):
            end = min(len(numbers), start + min(_LARGEST_CHUNK, left // (4 * workers) + 4))
            yield Chunk(numbers[start:end], decks[start:end])
            left -= end - start
            start = end
