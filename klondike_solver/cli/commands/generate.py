"""``klondike generate``."""

from collections.abc import Sequence
from typing import Any, cast

import click

from ...analysis.hardness import Difficulty
from ...app.generate import USUAL_COUNT, GenerateQuestion
from ...app.words import Say
from ...deals.parsing.json_text import Json
from ...deals.seeds import all_seeds
from ...deals.shuffles import with_usual_rules
from ...game.rules import Rules
from ...game.wording import score_text
from .. import options, output
from ..options import choice_of, flag, value
from ..showing import line_of

_SEED_WIDTH = 10
_HARDNESS = "Like 60..80: harder than that percentage of winnable deals."


@click.command(short_help="Supply winnable deals, made to order.")
@value("--count", "N", f"How many.  [default: {USUAL_COUNT}, or all of --deals]", click.IntRange(1))
@value("--difficulty", None, "By how often an ordinary player wins.", choice_of(Difficulty))
@value("--hardness", "LOW..HIGH", _HARDNESS)
@options.max_moves_option
@flag("--needs-worry-back", "Only deals that are lost unless a card returns from a foundation.")
@options.seeds_options("Where to look, in order.  [default: from 1 up]")
@options.deals_option
@flag("--par", "Add the best score, and make each win as short as solve does.")
@options.rule_options
@options.limit_options()
@options.json_as("Write JSON Lines, with each deal's cards and its win.")
def generate(seeds: Sequence[str], seeds_file: Sequence[str], as_json: bool, **asked: Any) -> int:
    """List winnable deals as they are found.

    \b
    Examples:
      klondike generate --count 5 --difficulty easy
      klondike generate --hardness 60..80 --goal "3 jacks" --max-moves 90
      klondike generate --count 1000 --draw 1 --json > deals.jsonl
      klondike generate --deals mine.txt --par
    """
    rules = Rules(**with_usual_rules(asked["shuffle"], asked["rules"]))
    question = GenerateQuestion(
        seeds=all_seeds(seeds, seeds_file, asked["shuffle"], [rules]), **asked
    )
    with output.progress_bar(question.wanted, miniters=0) as bar:

        def show_tried(count: int) -> None:
            bar.set_postfix_str(f"{count:,} tried", refresh=False)
            bar.update(0)

        for answer in question.answers(show_tried):
            bar.clear()
            for say in answer.words:
                output.note(line_of(cast(Say, say)))
            if (deal := answer.fields) and as_json:
                output.say_json(deal)
            elif deal:
                output.say("\n".join(_lines(deal, rules)[bool(bar.n) :]))
            bar.n += bool(deal)
    return output.LEFT_UNKNOWN if answer.is_open else 0


def _lines(deal: Json, rules: Rules) -> list[str]:
    """The table's headings and a row. A very long seed gets a line to itself."""
    number = str(deal.get("line", deal["seed"]))
    is_long = len(number) > _SEED_WIDTH
    cells = {"Line" if "line" in deal else "Seed": ("" if is_long else number).rjust(_SEED_WIDTH)}
    cells |= {"Hardness": f"{deal['hardness']:.1f}", "Difficulty": deal["difficulty"]}
    cells |= {"Ordinary wins": f"{deal['ordinary_win_rate']:.1%}", "Moves": str(deal["length"])}
    score = deal.get("best_score")
    cells |= {"Best score": "" if score is None else score_text(score, rules)}
    headings, row = output.table([cells], "Difficulty").splitlines()
    return [headings, *[number] * is_long, row]
