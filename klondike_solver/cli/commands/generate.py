"""``klondike generate``."""

import itertools
import sys
from collections.abc import Iterable, Iterator

import click

from klondike_solver.analysis import generate as analysis
from klondike_solver.analysis.wording import counted
from klondike_solver.cli import options
from klondike_solver.cli.printing import output
from klondike_solver.deals.positions import format_position
from klondike_solver.game.moves import length_of
from klondike_solver.game.rules import RuleOptions, Rules
from klondike_solver.search.limits import Limits

_FIRST_LONG_WAIT = 1000


@click.command(short_help="Supply winnable deals, graded by difficulty.")
@click.option(
    "--count", type=click.IntRange(1), metavar="N", default=10, show_default=True, help="How many."
)
@click.option(
    "--difficulty",
    type=options.choice_of(analysis.Difficulty),
    help="By how often an ordinary player wins.  [default: any]",
)
@options.seeds_option("Where to look, in order.  [default: from 1 up]")
@options.shuffle_option
@options.rule_options
@options.limit_options
@click.option("--json", "as_json", is_flag=True, help="Write JSON Lines, with each deal's win.")
def generate(
    count: int,
    difficulty: str | None,
    seeds: str | None,
    shuffle: str,
    rules: RuleOptions,
    limits: Limits,
    as_json: bool,
) -> int:
    """List winnable deals as they are found.

    \b
    Examples:
      klondike generate --count 5 --difficulty easy
      klondike generate --count 1000 --draw 1 --json > deals.jsonl
    """
    deals = _noting_long_waits(
        analysis.each_seed_tried(Rules(**rules), seeds, shuffle, difficulty, limits)
    )
    found = 0
    for found, each in enumerate(itertools.islice(deals, min(count, sys.maxsize)), 1):
        digits, length = format_position(each.position, "digits").strip(), length_of(each.moves)
        if as_json:
            fields = {"seed": each.seed, "deal": digits, "difficulty": each.difficulty}
            more = {"moves": each.moves, "length": length, "shuffle": shuffle}
            output.say_json(fields | more | output.rules_json(each.position.rules))
            continue
        if found == 1:
            output.say(click.style(f"{'Seed':>10}  Difficulty  Moves  Deal", bold=True))
        output.say(f"{each.seed:>10}  {each.difficulty:<10}  {length:>5}  {digits}")
    if found < count:
        advice = " Deals that a limit left unknown were passed over." if limits != Limits() else ""
        output.note(f"The seeds ran out after {counted(found, 'deal')} of {count:,}.{advice}")
    return output.LEFT_UNKNOWN if found < count else 0


def _noting_long_waits(
    tried: Iterable[analysis.WinnableDeal | None],
) -> Iterator[analysis.WinnableDeal]:
    """The deals. Some grades hardly occur under some rules, which must not look like a hang."""
    misses, note_at = 0, _FIRST_LONG_WAIT
    for each in tried:
        misses = 0 if each else misses + 1
        if each:
            yield each
        elif misses == note_at:
            output.note(f"None in {misses:,} seeds: such deals are rare. Ctrl-C stops the search.")
            note_at *= 10
