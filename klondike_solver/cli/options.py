"""Options that several commands share. Each decorator turns its options into one argument."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

import click

from klondike_solver.cli.game_input import read_game
from klondike_solver.deals.seed_file import read_seeds
from klondike_solver.deals.shuffles.catalogue import DEFAULT_SHUFFLE, SHUFFLES
from klondike_solver.game.errors import quoted
from klondike_solver.game.rules import STOCK_SIZE, RuleOptions, Rules, Scoring
from klondike_solver.search.limits import DEFAULT_MEMORY, Limits

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


class _Passes(click.IntRange):
    """A number of passes, or the word for no limit."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """The number, or "unlimited"."""
        if str(value).strip().lower() == "unlimited":
            return "unlimited"
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            self.fail(f"{quoted(str(value))} is not a number from 1 up, or unlimited", param, ctx)


DRAW = click.IntRange(1, STOCK_SIZE)
PASSES = _Passes(1)
FILE = click.Path(allow_dash=True, readable=False)  # for completion; the readers check it


def choice_of(names: Iterable[str]) -> click.Choice[str]:
    """One of some names, in any letter case."""
    return click.Choice([str(name) for name in names], case_sensitive=False)


def stacked(*decorators: Decorator) -> Decorator:
    """Several decorators as one, in the order in which help lists them."""
    return lambda command: functools.reduce(
        lambda done, next_: next_(done), decorators[::-1], command
    )


def gathered(name: str, build: Callable[..., Any], names: tuple[str, ...]) -> Decorator:
    """Pass ``build(**options)`` as `name`, in place of the options called `names`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**options: Any) -> Any:
            value = build(**{each: options.pop(each) for each in names})
            return command(**options, **{name: value})

        return wrapper

    return decorate


json_option = click.option("--json", "as_json", is_flag=True, help="Write the result as JSON.")
deals_option = click.option(
    "--deals", type=FILE, metavar="FILE", help="Use this file's deals, 156 digits a line."
)
shuffle_option = click.option(
    "--shuffle",
    type=choice_of(SHUFFLES),
    default=DEFAULT_SHUFFLE,
    show_default=True,
    help="Whose numbering the seeds follow.",
)


def house_rule_options(*, is_repeatable: bool = False) -> Decorator:
    """The rules that have nothing to do with the stock."""
    again = "; repeatable" if is_repeatable else ""
    return stacked(
        click.option(
            "--worry-back/--no-worry-back",
            multiple=is_repeatable,
            default=() if is_repeatable else None,
            help=f"Whether a card may return from a foundation{again}.  [default: it may]",
        ),
        click.option(
            "--scoring",
            type=choice_of(Scoring),
            multiple=is_repeatable,
            help=f"Vegas also makes the default 1 pass at Draw 1, else 3{again}.  "
            "[default: standard]",
        ),
    )


def seeds_options(help_text: str) -> Decorator:
    """Seeds, typed or in files. Given more than once, they add up."""
    return stacked(
        click.option("--seeds", metavar="RANGE", multiple=True, help=help_text),
        click.option(
            "--seeds-file",
            type=FILE,
            metavar="FILE",
            multiple=True,
            help="Seeds and ranges, parted by line ends, commas or spaces.",
        ),
        shuffle_option,
    )


def seeds_from(
    ranges: Sequence[str], files: Sequence[str], shuffle: str, rule_sets: Sequence[Rules]
) -> str | None:
    """All the seeds that `seeds_options` were given."""
    parts = [*ranges, *(read_seeds(file, shuffle, rule_sets) for file in files)]
    return ",".join(parts) if parts else None


def rules_from(**options: Any) -> RuleOptions:
    """The rules that were given on the command line."""
    rules = {name: value for name, value in options.items() if value is not None}
    if rules.get("passes") == "unlimited":
        rules["passes"] = None
    return cast(RuleOptions, rules)


rule_options = stacked(
    click.option("--draw", type=DRAW, metavar="N", help="Cards turned per draw.  [default: 3]"),
    click.option(
        "--passes",
        type=PASSES,
        metavar="N|unlimited",
        help="Passes through the stock.  [default: unlimited]",
    ),
    house_rule_options(),
    gathered("rules", rules_from, ("draw", "passes", "worry_back", "scoring")),
)


def limits_with(usual_memory: int) -> Decorator:
    """The limits, for a command that takes this much memory unless it is told otherwise."""
    return stacked(
        click.option(
            "--max-nodes",
            type=click.IntRange(1),
            metavar="N",
            help="Give up on a deal after N nodes.",
        ),
        click.option(
            "--time-limit",
            type=click.FloatRange(0, min_open=True),
            metavar="SECONDS",
            help="Give up on a deal after this long.",
        ),
        click.option(
            "--memory",
            type=click.IntRange(1, 1 << 20),
            metavar="MIB",
            help=f"Memory for one deal's search.  [default: {usual_memory}]",
        ),
        gathered("limits", Limits, ("max_nodes", "time_limit", "memory")),
    )


limit_options = limits_with(DEFAULT_MEMORY)

position_arguments = stacked(
    click.argument("file", nargs=-1, type=FILE, metavar="[FILE]"),
    click.option("--seed", metavar="N", help="Use deal number N, and not a FILE."),
    shuffle_option,
    click.option(
        "--moves", metavar="TEXT", multiple=True, help='Moves to play first, like "draw 5H:3 AS:F".'
    ),
    click.option(
        "--moves-file",
        type=FILE,
        metavar="FILE",
        help="A file of moves to play first.",
    ),
    rule_options,
)
_GAME_PARTS = ("file", "seed", "shuffle", "moves", "moves_file", "rules")
position_options = stacked(position_arguments, gathered("game", read_game, _GAME_PARTS))

# For commands that are about moves, and so play those of a solution that is given as the position.
game_options = stacked(
    position_arguments,
    gathered("game", functools.partial(read_game, plays_solution=True), _GAME_PARTS),
)
