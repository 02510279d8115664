"""The exported solver in Node and in a C program, beside the library, on the same deals."""

import dataclasses
import gzip
import json
import random
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

import klondike_solver as ks
from benchmarks.exported import Reply, Request, game_of, in_c, in_library, in_node
from benchmarks.tables import Table
from klondike_solver.exports.solver import export_c, export_js
from klondike_solver.game.position import seen_so_far
from klondike_solver.game.wording import duration

_FIRST_SEED = 4_000_001
_DEALS_FOR_A_RULE_SET = 40  # as each rule set needs a scale of hardness, which takes seconds
_POSITIONS_FOR_A_DEAL = 100
_IN_FULL_ONE_IN = 20  # deals, whose hints have the usual nodes
_FEW_NODES = 20_000  # for the others' fair hints: the fewest with which layouts are tried
_ENOUGH_NODES = 2_000_000
_GOALS = "9C", "3 jacks", "4 aces", "25 cards", "7H and 2 fives", "4 threes and 20 cards"

_FOLDER = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))


def any_rules(chooser: random.Random) -> ks.Rules:
    """A mix of every rule that the exports take."""
    return ks.Rules(
        draw=chooser.choice([1, 1, 1, 2, 3, 3, 3, 4]),
        passes=chooser.choice([None, None, None, 1, 2, 3]),
        worry_back=chooser.random() < 0.75,
        scoring=chooser.choice(["standard", "standard", "vegas"]),
        spaces=chooser.choice(["kings", "kings", "kings", "any", "none"]),
        build=chooser.choice(["alternate", "alternate", "alternate", "suit", "any"]),
        goal=ks.Goal(chooser.choice(_GOALS)) if chooser.random() < 0.3 else ks.Goal(),
    )


def positions_of(deal: ks.Position, count: int, chooser: random.Random) -> Iterator[ks.Position]:
    """Positions along any win of a deal, and a few random moves from there. Some have ``??``."""
    win = ks.solve(deal, effort="quick", limits=ks.Limits(max_nodes=_FEW_NODES)).moves
    position = deal
    for _ in range(count):
        if win and chooser.random() < 0.2:
            position = deal.play(*win[: chooser.randrange(len(win) + 1)])
        elif moves := position.legal_moves():
            position = position.play(chooser.choice(moves))
        if deal.rules.scoring is ks.Scoring.STANDARD and chooser.random() < 0.1:
            position = dataclasses.replace(position, score=chooser.randrange(30))
        yield seen_so_far(position) if chooser.random() < 0.2 else position


def _requests_for(number: int, deals: int) -> Iterator[Request]:
    """Every kind of request, on so many deals of the rule set with this number."""
    chooser = random.Random(number)
    rules = any_rules(chooser)
    first = _FIRST_SEED + number * _DEALS_FOR_A_RULE_SET
    for seed in range(first, first + deals):
        deal = ks.deal(seed, rules)
        for call in "short", "grade", "hints":
            yield Request(call, game_of(deal, maxNodes=_ENOUGH_NODES))
        yield Request(
            "fairs", game_of(deal, maxNodes=_FEW_NODES if seed % _IN_FULL_ONE_IN else None)
        )
        for count, position in enumerate(positions_of(deal, _POSITIONS_FOR_A_DEAL, chooser)):
            yield Request("moves", game_of(position))
            if not count % 10:
                yield Request("status", game_of(position))
    order = {"seed": first, "maxSeeds": deals, "hardness": [40, 90], "difficulty": "hard"}
    yield Request("generate", game_of(deal, maxNodes=_ENOUGH_NODES), order)


def _exported(folder: Path) -> None:
    if not (folder / "klondike.o").exists():
        export_js(folder)
        export_c(folder, None)


def _expect_same(requests: Sequence[Request], *runs: Sequence[Reply]) -> None:
    for request, *replies in zip(requests, *runs, strict=True):
        if len({each.words for each in replies}) > 1:
            raise click.ClickException(f"the answers differ for {json.dumps(request)}")


@click.group(help=__doc__)
def main() -> None:
    """Each command exports into its folder, unless that has been done."""


@main.command()
@_FOLDER
@click.option("--count", default=1000, show_default=True, help="Deals.")
def agree(folder: Path, count: int) -> None:
    """Fail unless all three give the same answers under mixed rules. It resumes if stopped."""
    _exported(folder)
    totals = Counter[str]()
    for number, first in enumerate(range(0, count, _DEALS_FOR_A_RULE_SET)):
        deals = min(_DEALS_FOR_A_RULE_SET, count - first)
        record = folder / f"agreed-{number}-{deals}.json"
        if not record.exists():
            requests = [*_requests_for(number, deals)]
            own = in_library(requests)
            _expect_same(requests, own, in_node(folder, requests), in_c(folder, requests))
            counts = Counter[str]()
            for request, reply in zip(requests, own, strict=True):
                counts[request.call] += reply.words.count(";") or 1
            record.write_text(json.dumps(counts))
        totals.update(json.loads(record.read_text()))
    table = Table("Call", "Answers that are the same in all three")
    for call, total in totals.items():
        table.row(call, f"{total:,}")


def _timed(rules: ks.Rules, count: int) -> Iterator[tuple[str, list[Request]]]:
    """Each kind of work to time. A hint is at a random point of the fair player's own game."""
    chooser = random.Random(0)
    deals = [ks.deal(seed, rules) for seed in range(_FIRST_SEED, _FIRST_SEED + count * 10)]
    winnable = [game_of(deal) for deal in deals[:count] if ks.decide(deal) == "winnable"]
    yield "a verdict", [Request("decide", game_of(deal)) for deal in deals]
    yield "a short win", [Request("short", game) for game in winnable]
    yield "a grade", [Request("grade", game) for game in winnable]
    orders = ({"seed": 1000 * at, "maxSeeds": 1000, "hardness": [60, 80]} for at in range(count))
    yield "a deal in a band of 20", [Request("generate", game_of(deals[0]), it) for it in orders]
    under_way = []
    for deal in deals[:count]:
        (game,) = in_library([Request("fairs", game_of(deal, maxNodes=1))])
        plays = [hint.split()[1:] for hint in game.words.split(";")[:-2]]
        made = plays[: chooser.randrange(len(plays) + 1)]
        under_way.append(game_of(deal.play(*(move for play in made for move in play))))
    yield "an exact hint", [Request("hint", game) for game in under_way]
    yield "a fair hint", [Request("fair", game) for game in under_way]
    yield "the first fair hint", [Request("fair", game_of(deal)) for deal in deals[:count]]
    yield "a status", [Request("status", game) for game in under_way]


@main.command()
@_FOLDER
@click.option("--count", default=200, show_default=True, help="Requests of each kind.")
def speed(folder: Path, count: int) -> None:
    """Give each file's size, and each call's median time."""
    _exported(folder)
    sizes = Table("File", "Bytes", "Gzipped")
    for name in "klondike.js", "klondike.wasm", "klondike.networks", "klondike.o":
        content = (folder / name).read_bytes()
        sizes.row(name, f"{len(content):,}", f"{len(gzip.compress(content)):,}")
    click.echo()
    table = Table("Work", "Draw", "Library", "Node", "C", "Node's total / library's")
    for rules in ks.Rules(1), ks.Rules(3):
        for work, requests in _timed(rules, count):
            runs = in_library(requests), in_node(folder, requests), in_c(folder, requests)
            _expect_same(requests, *runs)
            warm = len(requests) // 5  # Node optimises its code as it runs
            own, node, c = ([each.seconds for each in run[warm:]] for run in runs)
            medians = (duration(statistics.median(each)) for each in (own, node, c))
            table.row(work, rules.draw, *medians, f"{sum(node) / sum(own):.2f}")


if __name__ == "__main__":
    main()
