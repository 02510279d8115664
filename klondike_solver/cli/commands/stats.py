"""The commands that run many deals: ``stats`` and ``bench``."""

import contextlib
import itertools
import os
import time
from collections.abc import Iterator, Sequence
from typing import Any

import click
from click.core import ParameterSource

from ...deals.seeds import all_seeds
from ...deals.shuffles import with_usual_rules
from ...engine.limits import Limits
from ...game.errors import ClosedFileError
from ...game.rules import RULES, RuleOptions, Rules
from ...game.wording import duration
from ...pictures import plot
from ...studies import study as studies
from ...studies.report import study_in
from ...studies.rows import Measure, Player
from ...studies.study import Timing
from ...studies.tally import Study
from .. import options, output
from ..options import choice_of, flag, given_rules, stacked, value
from ..study_report import provenance, study_json, study_text

_PRECISION = "Take enough seeds for intervals of plus or minus this many percentage points."
_PLAYER = "Know every card, play by fair hints, or play simply; repeatable.  [default: perfect]"
_MEASURE = "Also record this for each deal, and report its mean; repeatable."
_OUT = "Write a row for each deal and rule set, or carry on from the rows there."


@click.command(short_help="Measure win rates.")
@click.argument("file", type=options.FILE, required=False, metavar="[FILE.csv]")
@stacked(*(options.rule_option(name, "1, 3" if name == "draw" else "", True) for name in RULES))
@options.rules_file_option(multiple=True)
@options.gathered("rules", dict, ["rules_file", *RULES])
@options.seeds_options(f"Like 1..500,900 (inclusive).  [default: 1..{studies.DEFAULT_DEAL_COUNT}]")
@options.deals_option
@value("--precision", "POINTS", _PRECISION, float)
@value("--player", None, _PLAYER, choice_of(Player), multiple=True, default=["perfect"])
@value("--measure", None, _MEASURE, choice_of(Measure), multiple=True)
@value("--jobs", "N", "Deals at a time.  [default: every core]", click.IntRange(1, 1024))
@value("--cluster", "ADDRESS", "Run on this Dask scheduler's workers.")
@flag("--verify", "Replay every win, and check a proof of every loss.")
@value("--out", "FILE.csv", _OUT, options.FILE)
@click.option(
    "--plot", "picture", metavar="FILE", type=options.FILE, help="Draw a PNG, SVG or PDF."
)
@options.limit_options(options.MEMORY_WITH_CHECKER)
@options.json_as()
def stats(
    file: str | None,
    rules: dict[str, Any],
    seeds: Sequence[str],
    seeds_file: Sequence[str],
    shuffle: str,
    deals: str | None,
    precision: float | None,
    player: Sequence[str],
    measure: Sequence[str],
    jobs: int | None,
    cluster: str | None,
    verify: bool,
    out: str | None,
    picture: str | None,
    limits: Limits,
    as_json: bool,
) -> int:
    """Measure how often deals can be won, under each rule set, on the same deals.

    Given a FILE that --out has written, it only reports on that.

    \b
    Examples:
      klondike stats
      klondike stats --draw 1..7 --seeds 1..100000 --out draws.csv
      klondike stats draws.csv --plot draws.png
      klondike stats --player fair --scoring vegas --seeds 1..200
      klondike stats --scoring vegas --measure home --measure best_score
    """
    if file is not None:
        return _report(file, picture, as_json)
    rule_sets = [Rules(**with_usual_rules(shuffle, each)) for each in _combinations(rules)]
    chosen = all_seeds(seeds, seeds_file, shuffle, rule_sets)
    if out == "-":
        raise click.UsageError("--out needs a file, which it reads back to carry on")
    if picture is not None:
        plot.check_plot_file(picture)
        if os.path.realpath(picture) == os.path.realpath(out or ""):
            raise click.UsageError("give --out and --plot different files")
    progress = _Progress()
    try:
        with contextlib.closing(progress):
            study = studies.win_rates(
                rule_sets,
                chosen,
                shuffle=shuffle,
                deals=deals,
                precision=precision,
                player=player,
                measure=measure,
                limits=limits,
                verify=verify,
                jobs=jobs,
                cluster=cluster,
                out=out,
                progress=progress,
                rows=False,
            )
    except (ClosedFileError, KeyboardInterrupt) as error:
        if progress.latest is None or isinstance(error, ClosedFileError):
            if progress.done_before:
                progress.report(as_json)
            raise
        study = progress.latest
    progress.report(as_json)
    if verify and progress.done_before:
        output.note(f"The {progress.done_before:,} deals of the earlier run were not verified now.")
    if study.done < study.total:
        text = f"Interrupted after {study.done:,} of {study.total:,} deals"
        text += ", with no plot drawn." if picture else "."
        output.note(f"{text} The same command carries on." if out else text)
        return output.INTERRUPTED
    return _finish(study, picture)


def _combinations(given: dict[str, Any]) -> Iterator[RuleOptions]:
    """Every combination of the values given for each rule. A goal's parts add up instead."""
    values: dict[str, list[Any]] = {}
    for name, each_given in given.items():
        values[name] = []
        for one in each_given:
            values[name] += one if isinstance(one, range) else [one]
    values["goal"] = [given["goal"]]
    if not values["draw"] and not values["rules_file"]:
        values["draw"] = [1, 3]
    for combination in itertools.product(*(each or [None] for each in values.values())):
        yield given_rules(**dict(zip(values, combination, strict=True)))


def _report(file: str, picture: str | None, as_json: bool) -> int:
    """Report on a results file, and return the exit status.

    No option may set anything of the study.
    """
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_given and option.name not in ("file", "picture", "as_json"):
            raise click.UsageError(
                f"a results file has its own settings, so it does not go with {option.opts[0]}; "
                "to carry it on, give it as --out"
            )
    if file == "-":
        raise click.UsageError("give the results as a file, which is read twice")
    if picture is not None:
        plot.check_plot_file(picture)
    start = time.perf_counter()
    study = study_in(file, keeps_rows=False)
    _show(study, time.perf_counter() - start, as_json, deals_from_file=study.done)
    return _finish(study, picture)


def _show(study: Study, seconds: float, as_json: bool, deals_from_file: int) -> None:
    if as_json:
        output.say_json(study_json(study) | {"seconds": seconds})
    elif study.done:
        output.say(f"{study_text(study)}\n\n{provenance(study, deals_from_file)}")


def _finish(study: Study, picture: str | None) -> int:
    """Draw any plot, and return the exit status."""
    if picture is not None:
        plot.plot(study, picture)
    if has_unknowns := any(result.unknown for result in study.results):
        output.note("A limit left some deals unknown; raise --max-nodes, --time-limit or --memory.")
    return output.LEFT_UNKNOWN if has_unknowns else 0


class _Progress:
    """Follows a study with a bar, and remembers how far it has got."""

    def __init__(self) -> None:
        self.latest: Study | None = None
        self.done_before = 0  # the deals that a file already had
        self._start = time.perf_counter()

    def __call__(self, study: Study) -> None:
        if self.latest is None:
            self.done_before = study.done
            self._bar = output.progress_bar(study.total, done=study.done)
        self.latest = study
        self._bar.update(study.done - self._bar.n)

    def close(self) -> None:
        if self.latest:
            self._bar.close()

    def report(self, as_json: bool) -> None:
        if self.latest:
            _show(self.latest, time.perf_counter() - self._start, as_json, self.done_before)


@click.command(short_help="Measure speed on fixed deals.")
@value("--seeds", "RANGE", "The deals.", default=studies.BENCH_SEEDS, show_default=True)
@options.json_as()
def bench(seeds: str, as_json: bool) -> None:
    """Measure deals and nodes per second on one core.

    The signature is the total of the nodes. It is the same on every machine, and changes only
    when the search does.

    \b
    Example:
      klondike bench
    """
    timings = studies.bench(seeds)
    total = _speed(timings)
    results = [vars(each.rules) | _speed([each]) for each in timings]
    if as_json:
        output.say_json(total | {"signature": total["nodes"], "results": results})
        return
    rows = [
        {"Rules": str(it.rules), "Deals": f"{it.deals:,}", "Nodes": f"{it.nodes:,}"}
        | {"Time": duration(it.seconds), "Deals/s": f"{it.deals / it.seconds:,.0f}"}
        | {"Nodes/s": f"{it.nodes / it.seconds:,.0f}"}
        for it in timings
    ]
    output.say(f"{output.table(rows, 'Rules')}\n\nSignature: {total['nodes']}")


def _speed(timings: Sequence[Timing]) -> dict[str, float]:
    sums = {key: sum(vars(each)[key] for each in timings) for key in ("deals", "nodes", "seconds")}
    return sums | {f"{key}_per_second": sums[key] / sums["seconds"] for key in ("deals", "nodes")}
