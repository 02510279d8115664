"""Our speed under each rule set and for one call, beside other solvers' or another release's."""

import importlib.util
import multiprocessing
import re
import statistics
import time
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

import klondike_solver as ks
from benchmarks import calls, peers, releases
from benchmarks.peers import Answer, Answers
from benchmarks.tables import Table
from klondike_solver.engine import exact
from klondike_solver.game.wording import duration

RULE_SETS = (
    ks.Rules(draw=1),
    ks.Rules(draw=3),
    ks.Rules(draw=1, worry_back=False),
    ks.Rules(draw=3, worry_back=False),
    ks.Rules(draw=1, passes=1),
    ks.Rules(draw=3, passes=3),
)


def peak_memory() -> str:
    """This process's own peak, where the system gives it. ``getrusage`` may give the parent's."""
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(peak[1]) * 1024 / 1e6:.0f} MB" if peak else ""


def _measure(rules: ks.Rules, seeds: range) -> tuple[Answers, str]:
    """Time each deal alone, which costs a call from Python that `stats` shares among many."""
    answers = {}
    ks.decide(ks.deal(seeds[0], rules))  # loads the search
    for seed in seeds:
        position = ks.deal(seed, rules)
        start = time.perf_counter()
        verdict = ks.decide(position)
        answers[seed] = Answer(verdict, time.perf_counter() - start)
    for seed in seeds:
        nodes = exact.decide(ks.deal(seed, rules), ks.Limits()).nodes
        answers[seed] = answers[seed]._replace(nodes=nodes)
    return answers, peak_memory()


def _mean_in_stats(rules: ks.Rules, seeds: Collection[int]) -> float:
    """The time a deal in one-core `stats`, with its shuffle and its bookkeeping."""
    start = time.perf_counter()
    ks.win_rates(rules, seeds, jobs=1)
    return (time.perf_counter() - start) / len(seeds)


def _in_fresh_process(rules: ks.Rules, seeds: range) -> tuple[Answers, str]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, rules, seeds).result()


def _cells(answers: Answers, mean: float) -> list[object]:
    times = sorted(answer.seconds for answer in answers.values())
    spread = mean, statistics.median(times), times[len(times) * 99 // 100]
    worst = max(answers, key=lambda seed: answers[seed].seconds)
    nodes = statistics.mean(answer.nodes for answer in answers.values())
    unknown = sum(answer.verdict is ks.Verdict.UNKNOWN for answer in answers.values())
    cells = f"{len(times):,}", *map(duration, spread), f"{duration(times[-1])} (seed {worst})"
    return [*cells, f"{nodes:,.0f}" if nodes else "", unknown]


def _print_peer(table: Table, rules: ks.Rules, name: str, theirs: Answers, ours: Answers) -> int:
    """Print a peer's row, and return how many of its verdicts differ from ours."""
    differing = sum(
        answer.verdict not in (ours[seed].verdict, ks.Verdict.UNKNOWN)
        for seed, answer in theirs.items()
    )
    mean = statistics.mean(answer.seconds for answer in theirs.values())
    ratio = mean / _mean_in_stats(rules, theirs.keys())
    table.row(rules, name, *_cells(theirs, mean), "", f"{ratio:,.0f}×", differing)
    return differing


def _beside_peers(seeds: range, lonecli: str | None, pyksolve_count: int) -> None:
    if pyksolve_count and not importlib.util.find_spec("pyksolve"):
        raise click.UsageError('run pip install ".[bench]", or give --pyksolve-count 0')
    differing = 0
    ks.win_rates(seeds=seeds[:1])  # imports and compiles, so that nothing that is timed has to
    measured = "Deals", "Mean", "Median", "99th percentile", "Worst", "Mean nodes", "Unknown"
    table = Table("Rules", "Solver", *measured, "Peak memory", "Time / ours", "Differing")
    for rules in RULE_SETS:
        ours, memory = _in_fresh_process(rules, seeds)
        table.row(rules, "**klondike-solver**", *_cells(ours, _mean_in_stats(rules, seeds)), memory)
        if rules != ks.Rules(draw=rules.draw):
            continue
        if lonecli:
            live = peers.live_lonelybot(lonecli, rules.draw, seeds)
            differing += _print_peer(table, rules, "lonelybot", live, ours)
        else:
            recorded = peers.recorded_verdicts(rules.draw, seeds)
            differing += sum(ours[seed].verdict != verdict for seed, verdict in recorded.items())
        if few := seeds[:pyksolve_count]:
            _print_peer(table, rules, "pyksolve", peers.live_pyksolve(rules.draw, few), ours)
    if differing:
        raise click.ClickException(f"{differing} verdicts differ from lonelybot's")


@click.command(help=__doc__)
@click.option("--first", default=1, show_default=True, help="The first seed.")
@click.option("--count", default=2000, show_default=True, type=click.IntRange(1))
@click.option(
    "--lonecli", type=click.Path(exists=True, resolve_path=True), help="lonelybot's program."
)
@click.option("--pyksolve-count", default=10, show_default=True, help="Deals for pyksolve.")
@click.option(
    "--release",
    type=click.Path(exists=True, path_type=Path),
    help="The environment or Python of another installed release, to time in place of the peers.",
)
def main(
    first: int, count: int, lonecli: str | None, pyksolve_count: int, release: Path | None
) -> None:
    """Print the tables, and fail if a verdict differs from the other solver's."""
    if release:
        releases.compare(releases.python_in(release.absolute()), first, count)
        return
    _beside_peers(range(first, first + count), lonecli, pyksolve_count)
    click.echo()
    calls.print_costs(range(first, first + count))


if __name__ == "__main__":
    main()
