"""``klondike generate``."""

import itertools
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

import click

from klondike_solver.analysis import generate as analysis
from klondike_solver.analysis.wording import counted
from klondike_solver.cli import options
from klondike_solver.cli.printing import answers, output
from klondike_solver.deals.positions import format_position
from klondike_solver.deals.shuffles.catalogue import shuffle_named
from klondike_solver.game.moves import length_of
from klondike_solver.game.rules import RuleOptions, Rules
from klondike_solver.search.limits import Limit, Limits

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
@options.seeds_options("Where to look, in order.  [default: from 1 up]")
@options.rule_options
@options.limit_options
@click.option("--json", "as_json", is_flag=True, help="Write JSON Lines, with each deal's win.")
def generate(
    count: int,
    difficulty: str | None,
    seeds: tuple[str, ...],
    seeds_file: tuple[str, ...],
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
    chosen = options.seeds_from(seeds, seeds_file, shuffle, [Rules(**rules)])
    limits_met: Counter[Limit] = Counter()
    deals = _noting_long_waits(
        analysis.each_seed_tried(Rules(**rules), chosen, shuffle, difficulty, limits), limits_met
    )
    found, width = 0, max(len(str(shuffle_named(shuffle).highest)), 10)
    for found, each in enumerate(itertools.islice(deals, min(count, sys.maxsize)), 1):
        digits, length = format_position(each.position, "digits").strip(), length_of(each.moves)
        if as_json:
            fields = {"seed": each.seed, "deal": digits, "difficulty": each.difficulty}
            more = {"moves": each.moves, "length": length, "shuffle": shuffle}
            output.say_json(fields | more | answers.rules_json(each.position.rules))
            continue
        if found == 1:
            output.say(click.style(f"{'Seed':>{width}}  Difficulty  Moves  Deal", bold=True))
        output.say(f"{each.seed:>{width}}  {each.difficulty:<10}  {length:>5}  {digits}")
    if found < count:
        advice = f" {_limit_advice(limits_met).capitalize()}." if limits_met else ""
        output.note(f"The seeds ran out after {counted(found, 'deal')} of {count:,}.{advice}")
    return output.LEFT_UNKNOWN if found < count else 0


def _noting_long_waits(
    tried: Iterable[analysis.WinnableDeal | Limit | None], limits_met: Counter[Limit]
) -> Iterator[analysis.WinnableDeal]:
    """The deals. Some grades hardly occur under some rules, which must not look like a hang."""
    misses, note_at, was_limited = 0, _FIRST_LONG_WAIT, False
    for each in tried:
        if isinstance(each, analysis.WinnableDeal):
            misses, was_limited = 0, False
            yield each
            continue
        misses += 1
        if each:
            limits_met[each] += 1
            was_limited = True
        if misses == note_at:
            cause = _limit_advice(limits_met) if was_limited else "such deals are rare"
            output.note(f"None in {misses:,} seeds: {cause}. Ctrl-C stops the search.")
            note_at *= 10


def _limit_advice(limits_met: Counter[Limit]) -> str:
    ((limit, _),) = limits_met.most_common(1)
    return f"for {counted(limits_met.total(), 'deal')}, {output.limit_advice(limit)}"
