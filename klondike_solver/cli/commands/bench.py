"""``klondike bench``."""

import click

from klondike_solver.analysis import bench as analysis
from klondike_solver.cli import options
from klondike_solver.cli.printing import answers, output


@click.command(short_help="Measure speed on fixed deals.")
@click.option(
    "--seeds", default=analysis.BENCH_SEEDS, show_default=True, metavar="RANGE", help="The deals."
)
@options.json_option
def bench(seeds: str, as_json: bool) -> None:
    """Measure deals and nodes per second on one core.

    The signature is the total of the nodes. It is the same on every machine, and changes only
    when the search does.

    \b
    Example:
      klondike bench
    """
    timings = analysis.bench(seeds)
    signature = sum(timing.nodes for timing in timings)
    if as_json:
        results = [
            answers.rules_json(each.rules) | _speed(each.deals, each.nodes, each.seconds)
            for each in timings
        ]
        total = _speed(sum(t.deals for t in timings), signature, sum(t.seconds for t in timings))
        output.say_json(total | {"signature": signature, "results": results})
        return
    rows = [["Rules", "Deals", "Nodes", "Time", "Deals/s", "Nodes/s"]]
    rows += [
        [
            str(each.rules),
            f"{each.deals:,}",
            f"{each.nodes:,}",
            output.duration(each.seconds),
            f"{each.deals / each.seconds:,.0f}",
            f"{each.nodes / each.seconds:,.0f}",
        ]
        for each in timings
    ]
    output.say(f"{output.aligned(rows)}\n\nSignature: {signature}")


def _speed(deals: int, nodes: int, seconds: float) -> dict[str, object]:
    return {
        "deals": deals,
        "nodes": nodes,
        "seconds": seconds,
        "deals_per_second": deals / seconds,
        "nodes_per_second": nodes / seconds,
    }
