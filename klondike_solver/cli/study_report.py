"""A study's results, as tables for a terminal and as JSON."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..game.wording import counted, duration, score_text
from ..studies.rows import Measure, Player
from ..studies.statistics import SOURCE, published_text
from ..studies.tally import Comparison, Study, WinRate, label
from ..version import __version__, source_hash
from .output import TableRow, table

_MOST_PAIRS = 6
_LEAST_P = 0.0001  # that is printed in full


_RESULT_KEYS = "player deals won lost unknown rate interval published mean_score nodes"


_TITLES = {"length": "length of a win", "best_score": "best score", "home": "cards home"}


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
    return {
        "results": results,
        "comparisons": pairs,
        "complete": study.done == study.total,
        "shuffle": study.shuffle,
        "version": __version__,
        "source_hash": source_hash(),
    }


def provenance(study: Study, deals_from_file: int) -> str:
    """A line on what a citation needs: the deals, and the program that decided them."""
    program = f"klondike-solver {__version__} (source {source_hash()})"
    if deals_from_file == study.done:
        origin = f"Read by {program}; a file does not say what wrote it."
    elif deals_from_file:
        earlier = counted(deals_from_file, "deal")
        origin = f"Run by {program}, but for {earlier} that the file already had."
    else:
        origin = f"Run by {program}."
    return f"Shuffle: {study.shuffle}. {origin}"


def study_text(study: Study) -> str:
    """The tables of win rates, means, grades, proofs and comparisons, less any that is empty."""

    def table_of(rows_for: Callable[[WinRate], Iterable[TableRow]]) -> str:
        rows = [
            {"Rules": label(study, result.rules, result.player)} | row
            for result in study.results
            for row in rows_for(result)
        ]
        return table(rows, "Rules", "Measure")

    rates = table_of(_rates)
    if any(result.published for result in study.results):
        rates += f"\nPublished: {SOURCE}, a million deals."
    pairs = [_pair(study, each) for each in _worth_printing(study.comparisons)]
    comparisons = table(pairs, "First", "Second")
    if len(pairs) < len(study.comparisons):
        comparisons += f"\nThese are neighbours; --json has all {len(study.comparisons):,} pairs."
    parts = rates, table_of(_means), table_of(_grades), table_of(_proofs), comparisons
    return "\n\n".join(part for part in parts if part)


def _rates(result: WinRate) -> Iterator[TableRow]:
    cells = {"Deals": f"{result.deals:,}", "Won": f"{result.won:,}", "Lost": f"{result.lost:,}"}
    cells["Unknown"] = f"{result.unknown:,}" if result.mean_score is None else ""
    cells["Rate"] = f"{result.rate:.2%}"
    cells["95% interval"] = "{:.2%} to {:.2%}".format(*result.interval)
    yield cells | {"Published": published_text(result.rules) if result.published else ""}


def _means(result: WinRate) -> Iterator[TableRow]:
    def figure(name: str, value: float) -> str:
        if name == Measure.SECONDS:
            return duration(max(value, 0))
        return (
            score_text(value, result.rules, 2)
            if name in ("score", Measure.BEST_SCORE)
            else f"{value:.2f}"
        )

    titles = _TITLES | {"hardness": "hardness", "seconds": "time", "score": "score"}
    if result.player is Player.FAIR:
        titles["best_score"] = "a perfect player's score"
    for name, each in result.means.items():
        cells = {"Measure": titles[name], "Deals": f"{each.count:,}"}
        cells["Mean"] = "" if each.mean is None else figure(name, each.mean)
        yield cells | {"95% interval": " to ".join(figure(name, x) for x in each.interval or ())}


def _grades(result: WinRate) -> Iterator[TableRow]:
    if result.difficulties:
        yield {grade.capitalize(): f"{count:,}" for grade, count in result.difficulties.items()}


def _proofs(result: WinRate) -> Iterator[TableRow]:
    if tried := result.proofs_checked + result.proofs_too_large:
        cells = {"Losses": f"{result.lost:,}", "Proofs checked": f"{result.proofs_checked:,}"}
        cells["Not checked"] = f"{result.proofs_too_large:,}"
        earlier = result.lost - tried
        yield cells | {"From an earlier run": f"{earlier:,}" if earlier else ""}


def _worth_printing(comparisons: Sequence[Comparison]) -> Iterable[Comparison]:
    """The comparisons to print.

    If there are many, each result meets only the earlier one most like it.
    """

    def unlikeness(pair: Comparison) -> int:
        settings = vars(pair.first).items() - vars(pair.second).items()
        return len(settings) + (pair.first_player != pair.second_player)

    nearest: dict[object, Comparison] = {}
    for pair in comparisons:
        second = pair.second, pair.second_player
        nearest[second] = min(pair, nearest.get(second, pair), key=unlikeness)
    return comparisons if len(comparisons) <= _MOST_PAIRS else nearest.values()


def _pair(study: Study, pair: Comparison) -> TableRow:
    return {
        "First": label(study, pair.first, pair.first_player),
        "Second": label(study, pair.second, pair.second_player),
        "Points ahead": f"{100 * pair.difference:+.2f}",
        "95% interval": " to ".join(f"{100 * end:+.2f}" for end in pair.interval),
        "Only first": f"{pair.only_first:,}",
        "Only second": f"{pair.only_second:,}",
        "p-value": f"{pair.p_value:.2g}" if pair.p_value >= _LEAST_P else f"<{_LEAST_P}",
    }
