"""``klondike stats``."""

import time
from typing import Any

import click

from klondike_solver.analysis.studies.study import DEFAULT_SEEDS, win_rates
from klondike_solver.analysis.studies.tally import Study, WinRate
from klondike_solver.cli import options, output
from klondike_solver.cli.progress import StudyProgress
from klondike_solver.game.rules import Rules


@click.command(short_help="Measure win rates.")
@click.option(
    "--draw", type=options.DRAW, multiple=True, help="Cards per draw; repeatable.  [default: 1, 3]"
)
@click.option(
    "--passes",
    type=options.PASSES,
    multiple=True,
    metavar="N|unlimited",
    help="Passes through the stock; repeatable.  [default: unlimited]",
)
@options.house_rule_options
@click.option(
    "--seeds", metavar="RANGE", help=f"Like 1..500,900 (inclusive).  [default: {DEFAULT_SEEDS}]"
)
@options.shuffle_option
@click.option("--deals", metavar="FILE", help="Use this file's deals, 156 digits a line.")
@options.jobs_option
@click.option("--verify", is_flag=True, help="Replay every win on the plain rules.")
@click.option("--out", metavar="FILE.csv", help="Write a row for each deal and rule set.")
@options.limit_options
@options.json_option
def stats(
    draw: tuple[int, ...],
    passes: tuple[int | str, ...],
    worry_back: bool | None,
    scoring: str | None,
    as_json: bool,
    **settings: Any,
) -> int:
    """Measure how often deals can be won, under each rule set, on the same deals.

    \b
    Examples:
      klondike stats
      klondike stats --draw 3 --seeds 1..100000 --out draw3.csv
    """
    rule_sets = [
        Rules(
            **options.given_rules(draw=each, passes=limit, worry_back=worry_back, scoring=scoring)
        )
        for each in draw or (1, 3)
        for limit in passes or (None,)
    ]
    start = time.perf_counter()
    with StudyProgress() as progress:
        study = win_rates(rule_sets, progress=progress, **settings)
    _report(study, time.perf_counter() - start, as_json)
    return output.LEFT_UNKNOWN if any(result.unknown for result in study.results) else 0


def _report(study: Study, seconds: float, as_json: bool) -> None:
    if as_json:
        output.say_json(
            {"results": [_json(r) for r in study.results], "comparisons": [], "seconds": seconds}
        )
        return
    rows = [["Rules", "Deals", "Won", "Lost", "Unknown", "Rate", "95% interval"]]
    for r in study.results:
        counts = [f"{count:,}" for count in (r.deals, r.won, r.lost, r.unknown)]
        rows.append(
            [str(r.rules), *counts, f"{r.rate:.2%}", f"{r.interval[0]:.2%} to {r.interval[1]:.2%}"]
        )
    output.say(output.table(rows))


def _json(result: WinRate) -> dict[str, Any]:
    names = "deals", "won", "lost", "unknown", "rate", "interval", "nodes"
    return (
        output.rules_json(result.rules)
        | {"player": "perfect"}
        | {n: getattr(result, n) for n in names}
    )
