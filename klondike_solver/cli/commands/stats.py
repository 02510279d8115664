"""The commands that run many deals, ``stats`` and ``bench``, and their reports."""

import contextlib
import dataclasses
import itertools
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import click
from click.core import ParameterSource

from ...deals.seeds import all_seeds
from ...deals.shuffles import with_usual_rules
from ...game.errors import ClosedFileError
from ...game.rules import RULES, RuleOptions, Rules
from ...game.wording import duration, score_text
from ...pictures import plot
from ...studies import study as studies
from ...studies.report import study_in
from ...studies.rows import Measure, Player
from ...studies.statistics import SOURCE, published_text
from ...studies.study import Timing
from ...studies.tally import Comparison, Study, WinRate, label
from .. import options, output
from ..options import choice_of, flag, given_rules, stacked, value
from ..output import table

_PRECISION = "Take enough seeds for intervals of plus or minus this many percentage points."
_PLAYER = "Know every card, play by fair hints, or play simply; repeatable.  [default: perfect]"
_MEASURE = "Also record this for each deal, and report its mean; repeatable."
_OUT = "Write a row for each deal and rule set, or carry on from the rows there."

_MOST_PAIRS = 6
_RESULT_KEYS = "player deals won lost unknown rate interval published mean_score nodes"
_TITLES = {"length": "length of a win", "best_score": "best score", "home": "cards home"}

Cells = dict[str, str]


@click.command(short_help="Measure win rates.")
@click.argument("file", type=options.FILE, required=False, metavar="[FILE.csv]")
@stacked(*(options.rule_option(name, "1, 3" * (name == "draw"), True) for name in RULES))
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
@value("--plot", "FILE", "Draw a PNG, SVG or PDF.", options.FILE)
@options.limit_options()
@options.json_as()
def stats(file: str | None, rules: dict[str, Any], as_json: bool, **settings: Any) -> int:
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
    shuffle, out, picture = settings["shuffle"], settings["out"], settings.pop("plot")
    if file is not None:
        return _report(file, picture, as_json)
    rule_sets = [Rules(**with_usual_rules(shuffle, each)) for each in _combinations(rules)]
    seeds = all_seeds(settings.pop("seeds"), settings.pop("seeds_file"), shuffle, rule_sets)
    if out == "-":
        raise click.UsageError("--out needs a file, which it reads back to carry on")
    if picture is not None:
        plot.check_plot_file(picture)
        if os.path.realpath(picture) == os.path.realpath(out or ""):
            raise click.UsageError("give --out and --plot different files")
    try:
        with contextlib.closing(progress := _Progress()):
            study = studies.win_rates(rule_sets, seeds, progress=progress, rows=False, **settings)
    except (ClosedFileError, KeyboardInterrupt) as error:
        if progress.latest is None or isinstance(error, ClosedFileError):
            progress.report(as_json) if progress.done_before else None
            raise
        study = progress.latest
    progress.report(as_json)
    if settings["verify"] and progress.done_before:
        output.note(f"The {progress.done_before:,} deals of the earlier run were not verified now.")
    if study.done < study.total:
        done = f"{study.done:,} of {study.total:,} deals{', with no plot drawn' * bool(picture)}"
        output.note(f"Interrupted after {done}.{' The same command carries on.' * bool(out)}")
        return output.INTERRUPTED
    return _finish(study, picture)


def _combinations(rules: dict[str, Any]) -> Iterator[RuleOptions]:
    """A goal's parts add up, where the values of any other rule are compared."""
    rules = rules | {"goal": [rules["goal"]]}
    rules["draw"] = rules["draw"] or (() if rules["rules_file"] else (1, 3))
    values = (
        [value for each in given for value in (each if isinstance(each, range) else [each])]
        or [None]
        for given in rules.values()
    )
    return (given_rules(**dict(zip(rules, it, strict=True))) for it in itertools.product(*values))


def _report(file: str, picture: str | None, as_json: bool) -> int:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if is_given and option.name not in ("file", "plot", "as_json"):
            raise click.UsageError(
                f"a results file has its own settings, so it does not go with {option.opts[0]}; "
                "to carry it on, give it as --out"
            )
    if file == "-":
        raise click.UsageError("give the results as a file, which is read twice")
    if picture is not None:
        plot.check_plot_file(picture)
    start, study = time.perf_counter(), study_in(file, keeps_rows=False)
    _show(study, time.perf_counter() - start, as_json)
    return _finish(study, picture)


def _show(study: Study, seconds: float, as_json: bool) -> None:
    if as_json:
        output.say_json(study_json(study) | {"seconds": seconds})
    elif study.done:
        output.say(study_text(study))


def _finish(study: Study, picture: str | None) -> int:
    if picture is not None:
        plot.plot(study, picture)
    if is_open := any(result.unknown for result in study.results):
        output.note("A limit left some deals unknown; raise --max-nodes, --time-limit or --memory.")
    return output.LEFT_UNKNOWN if is_open else 0


class _Progress:
    """Follows a study with a bar, and remembers how far it has got."""

    def __init__(self) -> None:
        self.latest: Study | None = None
        self.done_before, self._start = 0, time.perf_counter()  # the deals that a file already had

    def __call__(self, study: Study) -> None:
        if self.latest is None:
            self.done_before = study.done
            self._bar = output.progress_bar(study.total, initial=study.done)
        self.latest = study
        self._bar.update(study.done - self._bar.n)

    def close(self) -> None:
        if self.latest:
            self._bar.close()

    def report(self, as_json: bool) -> None:
        if self.latest:
            _show(self.latest, time.perf_counter() - self._start, as_json)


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
    total, results = _speed(timings), [vars(each.rules) | _speed([each]) for each in timings]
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


def study_json(study: Study) -> dict[str, Any]:
    results = [
        vars(each.rules)
        | {key: getattr(each, key) for key in _RESULT_KEYS.split()}
        | {"means": {name: vars(mean) for name, mean in each.means.items()}}
        | {key: getattr(each, key) for key in ("proofs_checked", "proofs_too_large")}
        | ({"difficulties": each.difficulties} if each.difficulties else {})
        for each in study.results
    ]
    pairs = [dataclasses.asdict(each) for each in study.comparisons]
    return {"results": results, "comparisons": pairs, "complete": study.done == study.total}


def study_text(study: Study) -> str:
    parts, results = [], study.results
    for cells_of in _rates, _means, _grades, _proofs:
        names = ({"Rules": label(study, each.rules, each.player)} for each in results)
        rows = [name | row for name, it in zip(names, results, strict=True) for row in cells_of(it)]
        parts.append(table(rows, "Rules", "Measure"))
    parts[0] += f"\nPublished: {SOURCE}, a million deals." * any(each.published for each in results)
    pairs = [_pair(study, each) for each in _worth_printing(study.comparisons)]
    parts.append(table(pairs, "First", "Second"))
    if len(pairs) < len(study.comparisons):
        parts[-1] += f"\nThese are neighbours; --json has all {len(study.comparisons):,} pairs."
    return "\n\n".join(filter(None, parts))


def _rates(result: WinRate) -> Iterator[Cells]:
    cells = {"Deals": f"{result.deals:,}", "Won": f"{result.won:,}", "Lost": f"{result.lost:,}"}
    cells["Unknown"] = f"{result.unknown:,}" if result.mean_score is None else ""
    cells["Rate"] = f"{result.rate:.2%}"
    cells["95% interval"] = "{:.2%} to {:.2%}".format(*result.interval)
    yield cells | {"Published": published_text(result.rules) if result.published else ""}


def _means(result: WinRate) -> Iterator[Cells]:
    def figure(name: str, value: float) -> str:
        if name == Measure.SECONDS:
            return duration(max(value, 0))
        return score_text(value, result.rules, 2) if name.endswith("score") else f"{value:.2f}"

    titles = _TITLES | {"seconds": "time", "score": "score"}
    titles |= {"best_score": "a perfect player's score"} if result.player is Player.FAIR else {}
    for name, each in result.means.items():
        cells = {"Measure": titles[name], "Deals": f"{each.count:,}"}
        cells["Mean"] = "" if each.mean is None else figure(name, each.mean)
        yield cells | {"95% interval": " to ".join(figure(name, x) for x in each.interval or ())}


def _grades(result: WinRate) -> Iterator[Cells]:
    if result.difficulties:
        yield {grade.capitalize(): f"{count:,}" for grade, count in result.difficulties.items()}


def _proofs(result: WinRate) -> Iterator[Cells]:
    if tried := result.proofs_checked + result.proofs_too_large:
        cells = {"Losses": f"{result.lost:,}", "Proofs checked": f"{result.proofs_checked:,}"}
        cells["Too large"], earlier = f"{result.proofs_too_large:,}", result.lost - tried
        yield cells | {"From an earlier run": f"{earlier:,}" * bool(earlier)}


def _worth_printing(comparisons: Sequence[Comparison]) -> Iterable[Comparison]:
    """If there are many, just each result's with the nearest of the earlier ones most like it."""

    def unlikeness(pair: Comparison) -> int:
        settings = vars(pair.first).items() - vars(pair.second).items()
        return len(settings) + (pair.first_player != pair.second_player)

    nearest: dict[object, Comparison] = {}
    for pair in comparisons:
        second = pair.second, pair.second_player
        nearest[second] = min(pair, nearest.get(second, pair), key=unlikeness)
    return comparisons if len(comparisons) <= _MOST_PAIRS else nearest.values()


def _pair(study: Study, pair: Comparison) -> Cells:
    return {
        "First": label(study, pair.first, pair.first_player),
        "Second": label(study, pair.second, pair.second_player),
        "Points ahead": f"{100 * pair.difference:+.2f}",
        "95% interval": " to ".join(f"{100 * end:+.2f}" for end in pair.interval),
        "Only first": f"{pair.only_first:,}",
        "Only second": f"{pair.only_second:,}",
    }
