"""A study as text, or as JSON."""

from typing import Any

from klondike_solver.analysis.studies.published import SOURCE
from klondike_solver.analysis.studies.tally import Comparison, Study, WinRate, label
from klondike_solver.cli.printing import answers, output

_RESULT_KEYS = "player deals won lost unknown rate interval published mean_score nodes"


def study_json(study: Study) -> dict[str, Any]:
    """The study under the keys that scripts rely on."""
    return {
        "results": [
            answers.rules_json(each.rules)
            | {key: getattr(each, key) for key in _RESULT_KEYS.split()}
            for each in study.results
        ],
        "comparisons": [
            vars(each)
            | {"first": answers.rules_json(each.first), "second": answers.rules_json(each.second)}
            for each in study.comparisons
        ],
        "complete": study.done == study.total,
    }


def study_text(study: Study) -> str:
    """The win rates, and then the comparisons."""
    rows = [_result_cells(study, each) for each in study.results]
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    parts = [output.aligned([headings, *([row[each] for each in headings] for row in rows)])]
    if "Published" in headings:
        parts[0] += f"\nPublished: {SOURCE}, a million deals."
    if study.comparisons:
        headings = ["First", "Second", "Points ahead", "95% interval", "Only first", "Only second"]
        pairs = [_comparison_cells(study, each) for each in study.comparisons]
        parts.append(output.aligned([headings, *pairs], left=2))
    return "\n\n".join(parts)


def _result_cells(study: Study, result: WinRate) -> dict[str, str]:
    low, high = result.interval
    score = result.mean_score
    return {
        "Rules": label(study, result.rules, result.player),
        "Deals": f"{result.deals:,}",
        "Won": f"{result.won:,}",
        "Lost": f"{result.lost:,}",
        "Unknown": f"{result.unknown:,}" if score is None else "",
        "Rate": f"{result.rate:.2%}",
        "95% interval": f"{low:.2%} to {high:.2%}",
        "Published": "" if result.published is None else f"{result.published:.2%}",
        "Mean score": "" if score is None else output.score_text(score, result.rules, 2),
    }


def _comparison_cells(study: Study, comparison: Comparison) -> list[str]:
    low, high = comparison.interval
    return [
        label(study, comparison.first, comparison.first_player),
        label(study, comparison.second, comparison.second_player),
        f"{100 * comparison.difference:+.2f}",
        f"{100 * low:+.2f} to {100 * high:+.2f}",
        f"{comparison.only_first:,}",
        f"{comparison.only_second:,}",
    ]
