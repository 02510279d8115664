"""``klondike generate``."""

from collections.abc import Sequence
from typing import Any, cast

import click

from ...analysis.grades import Difficulty
from ...app.grade import USUAL_COUNT, GenerateQuestion
from ...app.words import Say
from ...deals.seeds import all_seeds
from ...deals.shuffles import shuffle_named, with_usual_rules
from ...game.rules import Rules
from ...game.wording import score_text
from .. import options, output
from ..options import choice_of, flag, value
from ..showing import line_of


@click.command(short_help="Supply winnable deals, graded by difficulty.")
@value("--count", "N", f"How many.  [default: {USUAL_COUNT}, or all of --deals]", click.IntRange(1))
@value("--difficulty", None, "By how often an ordinary player wins.", choice_of(Difficulty))
@options.seeds_options("Where to look, in order.  [default: from 1 up]")
@options.deals_option
@flag("--par", "Add the best score, and make each win as short as solve does.")
@options.rule_options
@options.limit_options()
@options.json_as("Write JSON Lines, with each deal's win.")
def generate(seeds: Sequence[str], seeds_file: Sequence[str], as_json: bool, **asked: Any) -> int:
    """List winnable deals as they are found.

    \b
    Examples:
      klondike generate --count 5 --difficulty easy
      klondike generate --count 1000 --draw 1 --json > deals.jsonl
      klondike generate --deals mine.txt --par
    """
    rules = Rules(**with_usual_rules(asked["shuffle"], asked["rules"]))
    chosen = all_seeds(seeds, seeds_file, asked["shuffle"], [rules])
    widest_seed, is_first = max(len(str(shuffle_named(asked["shuffle"]).highest)), 10), True
    for answer in GenerateQuestion(seeds=chosen, **asked).answers():
        for say in answer.words:
            output.note(line_of(cast(Say, say)))
        if (deal := answer.fields) and as_json:
            output.say_json(deal)
        elif deal:
            number, rate = deal.get("line", deal["seed"]), deal["ordinary_win_rate"]
            cells = {"Line" if asked["deals"] else "Seed": f"{number:>{widest_seed}}"}
            cells |= {"Difficulty": deal["difficulty"], "Ordinary wins": f"{rate:.1%}"}
            cells |= {"Moves": str(deal["length"])}
            cells |= {"Best score": score_text(deal["best_score"], rules)} if asked["par"] else {}
            lines = output.table([cells | {"Deal": deal["deal"]}], "Difficulty", "Deal")
            output.say(lines if is_first else lines.partition("\n")[2])
            is_first = False
    return output.LEFT_UNKNOWN if answer.is_open else 0
