"""``klondike generate``."""

from collections.abc import Sequence

import click

from ...analysis.generating import WinnableDeal
from ...answers.blocks import Paragraph
from ...answers.generate import USUAL_COUNT, Ending, GenerateQuestion
from ...deals.seeds import all_seeds
from ...deals.shuffles import with_usual_rules
from ...engine.hardness import Difficulty
from ...engine.limits import Limits
from ...game.moves import length_of
from ...game.rules import RuleOptions, Rules
from ...game.wording import score_text
from .. import options, output
from ..options import choice_of, flag, value
from ..showing import line_of

_SEED_WIDTH = 10
_HARDNESS = "Like 60..80: harder than that percentage of winnable deals."


@click.command(short_help="Supply winnable deals, made to order.")
@value("--count", "N", f"How many.  [default: {USUAL_COUNT}, or all of --deals]", click.IntRange(1))
@value("--difficulty", None, "A quarter of the scale of hardness.", choice_of(Difficulty))
@value("--hardness", "LOW..HIGH", _HARDNESS)
@options.max_moves_option
@flag("--needs-worry-back", "Only deals that are lost unless a card returns from a foundation.")
@options.seeds_options("Where to look, in order.  [default: from 1 up]")
@options.deals_option
@flag("--par", "Add the best score, and make each win as short as solve does.")
@options.rule_options
@options.limit_options()
@options.json_as("Write JSON Lines, with each deal's cards and its win.")
def generate(
    count: int | None,
    difficulty: str | None,
    hardness: str | None,
    max_moves: int | None,
    needs_worry_back: bool,
    seeds: Sequence[str],
    seeds_file: Sequence[str],
    shuffle: str,
    deals: str | None,
    par: bool,
    rules: RuleOptions,
    limits: Limits,
    as_json: bool,
) -> int:
    """List winnable deals as they are found.

    \b
    Examples:
      klondike generate --count 5 --difficulty easy
      klondike generate --hardness 60..80 --goal "3 jacks" --max-moves 90
      klondike generate --count 1000 --draw 1 --json > deals.jsonl
      klondike generate --deals mine.txt --par
    """
    in_force = Rules(**with_usual_rules(shuffle, rules))
    question = GenerateQuestion(
        rules=rules,
        limits=limits,
        count=count,
        difficulty=difficulty,
        hardness=hardness,
        max_moves=max_moves,
        needs_worry_back=needs_worry_back,
        seeds=all_seeds(seeds, seeds_file, shuffle, [in_force]),
        shuffle=shuffle,
        par=par,
        deals=deals,
    )
    return _list_deals(question, as_json)


def _list_deals(question: GenerateQuestion, as_json: bool) -> int:
    """Print each deal as it is found, above a progress bar. Return the exit status."""
    status = 0
    with output.progress_bar(question.wanted, redraws_when_idle=True) as bar:

        def show_tried(count: int) -> None:
            bar.set_postfix_str(f"{count:,} tried", refresh=False)
            bar.update(0)

        for news in question.as_found(show_tried):
            bar.clear()
            if isinstance(news, Paragraph):
                output.note(line_of(news))
            elif isinstance(news, Ending):
                if news.note:
                    output.note(line_of(news.note))
                status = output.LEFT_UNKNOWN if news.is_incomplete else 0
            else:
                if as_json:
                    output.say_json(question.json_for(news))
                else:
                    _print_row(news, "Line" if question.deals else "Seed", is_first=not bar.n)
                bar.n += 1
    return status


def _print_row(deal: WinnableDeal, numbered_by: str, is_first: bool) -> None:
    """Print a deal's row, under the headings if it is the first. A long seed gets its own line."""
    number = str(deal.seed)
    is_long = len(number) > _SEED_WIDTH
    score = deal.best_score
    cells = {
        numbered_by: ("" if is_long else number).rjust(_SEED_WIDTH),
        "Hardness": f"{deal.hardness:.1f}",
        "Difficulty": deal.difficulty,
        "Ordinary wins": f"{deal.ordinary_win_rate:.1%}",
        "Moves": str(length_of(deal.moves)),
        "Best score": "" if score is None else score_text(score, deal.position.rules),
    }
    headings, row = output.table_lines([cells], "Difficulty")
    if is_first:
        output.say(headings)
    if is_long:
        output.say(number)
    output.say(row)
