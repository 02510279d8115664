"""Other solvers' verdicts, and their times on this machine."""

import csv
import re
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import click

import klondike_solver as ks

_RECORDS = Path(__file__).parents[1] / "data" / "lonelybot.csv"

_RATE_LINE = re.compile(r"Run \w-(\d+) (\w+): \(.*\) \d+ (\d+) \d+ in ([0-9.]+) ms")
_LONELYBOT = {"Solved": ks.Verdict.WINNABLE, "Unsolvable": ks.Verdict.UNWINNABLE}
_PYKSOLVE = {"Impossible": ks.Verdict.UNWINNABLE, "CouldNotComplete": ks.Verdict.UNKNOWN}


class Answer(NamedTuple):
    """One solver's verdict on one deal, and what it cost."""

    verdict: ks.Verdict
    seconds: float
    nodes: int = 0


Answers = dict[int, Answer]


def recorded_verdicts(draw: int, seeds: range) -> dict[int, ks.Verdict]:
    """lonelybot's recorded verdicts among `seeds`. Its times there are another machine's."""
    with _RECORDS.open(newline="") as file:
        return {
            int(row["seed"]): ks.Verdict(row["verdict"])
            for row in csv.DictReader(file)
            if int(row["draw"]) == draw and int(row["seed"]) in seeds
        }


def live_lonelybot(lonecli: str, draw: int, seeds: range) -> Answers:
    """Run ``lonecli rate``, which solves seed after seed until it is stopped."""
    answers: Answers = {}
    command = [lonecli, "rate", "solvitaire", str(seeds[0]), str(draw)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stdout or []:
                if match := _RATE_LINE.search(line):
                    verdict = _LONELYBOT.get(match[2], ks.Verdict.UNKNOWN)
                    answers[int(match[1])] = Answer(verdict, float(match[4]) / 1000, int(match[3]))
                if len(answers) == len(seeds):
                    return answers
        finally:
            process.kill()
    raise click.ClickException(f"{lonecli} answered {len(answers)} of {len(seeds)} deals")


def live_pyksolve(draw: int, seeds: range) -> Answers:
    """Run pyksolve's quickest search, with its own default limit."""
    from pyksolve.solver import Solitaire

    answers = {}
    for seed in seeds:
        game = Solitaire()
        game.load_solitaire(ks.format_position(ks.deal(seed), "digits").strip())
        game.reset_game(draw)
        start = time.perf_counter()
        verdict = _PYKSOLVE.get(game.solve_fast().name, ks.Verdict.WINNABLE)
        answers[seed] = Answer(verdict, time.perf_counter() - start)
    return answers
