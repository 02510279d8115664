"""What one call of the library, or one request to ``batch``, costs."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.deals.sources import Decks
from klondike_solver.game.wording import duration

_ARRAY_SCALE = 10  # the array has this many times as many deals, or it would be over too soon
_TURNS = 5


def _seconds(function: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def _array_against_stats(rules: ks.Rules, seeds: range) -> float:
    on_array = in_stats = 0.0
    size = len(seeds) // _TURNS
    for part in (seeds[at : at + size] for at in range(0, len(seeds), size)):
        decks = np.frombuffer(b"".join(Decks(part)), np.int8).reshape(len(part), -1)
        on_array += _seconds(ks.decide_all, decks, rules, jobs=1)
        in_stats += _seconds(ks.win_rates, rules, part, jobs=1)
    return on_array / in_stats


def _requests_a_second(rules: ks.Rules, seeds: range) -> float:
    """Each request waits for the answer before it, as most clients' do."""
    command = [sys.executable, "-m", "klondike_solver", "batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:

        def ask(seed: int) -> None:
            assert run.stdin
            assert run.stdout
            request = {"command": "decide", "seed": seed, "draw": rules.draw}
            print(json.dumps(request), file=run.stdin, flush=True)
            assert "verdict" in run.stdout.readline()

        ask(seeds[0])
        return len(seeds) / sum(_seconds(ask, seed) for seed in seeds)


def print_costs(seeds: range) -> None:
    """Print the table."""
    time_headings = "`decide`, median", "Quick `solve`, median", "Its most over `decide`"
    table = Table("Rules", *time_headings, "`decide_all` / `stats`", "`batch` requests a second")
    for rules in ks.Rules(1), ks.Rules(3):
        ks.solve(ks.deal(2, rules), effort="quick")
        bare = []
        quick = []
        for position in (ks.deal(seed, rules) for seed in seeds):
            bare.append(_seconds(ks.decide, position))
            quick.append(_seconds(ks.solve, position, effort="quick"))
        extra = max(whole - search for whole, search in zip(quick, bare, strict=True))
        times = map(duration, (statistics.median(bare), statistics.median(quick), extra))
        many = range(seeds.start, seeds.start + _ARRAY_SCALE * len(seeds))
        ratio = _array_against_stats(rules, many)
        rate = _requests_a_second(rules, seeds)
        table.row(rules, *times, f"{ratio:.2f}", f"{rate:,.0f}")
