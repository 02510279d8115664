"""Options that several commands share. Each decorator turns its options into one argument."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from ..deals.shuffles import DEFAULT_SHUFFLE, SHUFFLES
from ..engine.limits import CHECKER_MEMORY, DEFAULT_MEMORY, Limits
from ..game.errors import KlondikeError, quoted
from ..game.rules import DEFAULT_RULES, RULES, Rule, RuleOptions, key_of, rules_from
from ..system.files import can_be_written, name_of, naming_file
from .game_options import GameOptions

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FILE = click.Path(allow_dash=True, readable=False)  # for completion; the readers check it
_LONGEST_RANGE = 24


class _RuleValue(click.ParamType[Any]):
    """A rule that has both numbers and words for its values."""

    name = "value"

    def __init__(self, rule: Rule, takes_range: bool) -> None:
        self._rule = rule
        self._takes_range = takes_range

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        word = str(value).strip().lower()
        with contextlib.suppress(ValueError):
            if self._takes_range and ".." in word:
                low, high = map(int, word.split(".."))
                if 1 <= low <= high <= min(self._rule.most, _LONGEST_RANGE):
                    return range(low, high + 1)
            if word in self._rule.words or 1 <= int(word) <= self._rule.most:
                return word if word in self._rule.words else int(word)
        values = self._rule.values
        if self._takes_range:
            values += ", or a range like 1..7"
        raise click.BadParameter(f"{quoted(str(value))} is not {values}", ctx, param)


def choice_of(names: Iterable[str]) -> click.Choice[str]:
    return click.Choice([str(name) for name in names], case_sensitive=False)


def stacked(*decorators: Decorator) -> Decorator:
    """Several decorators as one, in the order in which help lists them."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def gathered(name: str, build: Callable[..., Any], names: Iterable[str]) -> Decorator:
    """Pass ``build(**options)`` as `name`, in place of the options called `names`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**options: Any) -> Any:
            value = build(**{each: options.pop(each) for each in names})
            return command(**options, **{name: value})

        return wrapper

    return decorate


def flag(name: str, text: str) -> Decorator:
    """An option that is on or off."""
    return click.option(name, is_flag=True, help=text)


def value(name: str, metavar: str | None, text: str, kind: Any = None, **more: Any) -> Decorator:
    """An option that takes a value of some `kind`. `more` goes to click."""
    return click.option(name, metavar=metavar, help=text, type=kind, **more)


def json_as(text: str = "Write the result as JSON.") -> Decorator:
    return click.option("--json", "as_json", is_flag=True, help=text)


def rule_option(name: str, default: str = "", is_repeatable: bool = False) -> Decorator:
    """The option for one of the `RULES`. Its value is None, or empty, unless it is given."""
    rule = RULES[name]
    key = key_of(name)
    is_repeatable = is_repeatable or rule.is_list
    text = f"{rule.help}; repeatable." if is_repeatable else f"{rule.help}."
    text += f"  [default: {default or rule.spelled(getattr(DEFAULT_RULES, name))}]"
    option = functools.partial(
        click.option, help=text, multiple=is_repeatable, default=() if is_repeatable else None
    )
    if rule.is_switch:
        return option(f"--{key}/--no-{key}")
    if rule.is_list:
        return option(f"--{key}", metavar=name.upper())
    if rule.is_choice_of_words:
        return option(f"--{key}", type=choice_of(rule.words))
    metavar = "|".join(["N", *rule.words])
    return option(f"--{key}", metavar=metavar, type=_RuleValue(rule, is_repeatable))


def given_rules(rules_file: str | None = None, **options: Any) -> RuleOptions:
    """The rules that were given as options, over those of any file of Solvitaire's rules."""
    given = rules_from({name: each for name, each in options.items() if each not in (None, ())})
    if rules_file is None:
        return given
    from ..deals.formats.solvitaire_rules import rules_in

    return rules_in(rules_file) | given


def rules_file_option(multiple: bool = False) -> Decorator:
    text = "Take the rules from Solvitaire's JSON, but for those given as options."
    return click.option(
        "--rules", "rules_file", metavar="FILE", type=FILE, help=text, multiple=multiple
    )


rule_options = stacked(
    *map(rule_option, RULES),
    rules_file_option(),
    gathered("rules", given_rules, [*RULES, "rules_file"]),
)
max_moves_option = value(
    "--max-moves", "N", "Only a win in at most N moves counts.", click.IntRange(0)
)
deals_option = value("--deals", "FILE", "Use this file's deals, 156 digits a line.", FILE)
_NUMBERING = "Whose numbering the seeds follow. kpat and klondike-solver bring their own rules."
_shuffle_option = value(
    "--shuffle", None, _NUMBERING, choice_of(SHUFFLES), default=DEFAULT_SHUFFLE, show_default=True
)


def seeds_options(text: str) -> Decorator:
    """Seeds, typed or in files. Given more than once, they add up."""
    in_file = "Seeds and ranges, parted by line ends, commas or spaces."
    seeds_file = value("--seeds-file", "FILE", in_file, FILE, multiple=True)
    return stacked(value("--seeds", "RANGE", text, multiple=True), seeds_file, _shuffle_option)


MEMORY_WITH_CHECKER = f"{DEFAULT_MEMORY}, and {CHECKER_MEMORY} for the checker"


def limit_options(usual_memory: int | str = DEFAULT_MEMORY) -> Decorator:
    """The limits, for a command that takes this much memory unless it is told otherwise."""
    seconds = click.FloatRange(0, min_open=True)
    mebibytes = click.IntRange(1, 1 << 20)
    return stacked(
        value("--max-nodes", "N", "Give up on a deal after N nodes.", click.IntRange(1)),
        value("--time-limit", "SECONDS", "Give up on a deal after this long.", seconds),
        value("--memory", "MIB", f"Memory for a search.  [default: {usual_memory}]", mebibytes),
        gathered("limits", Limits, ("max_nodes", "time_limit", "memory")),
    )


position_options = stacked(
    click.argument("file", nargs=-1, type=FILE, metavar="[FILE]"),
    value("--seed", "N", "Use deal number N, and not a FILE."),
    _shuffle_option,
    value("--moves", "TEXT", 'Moves to play first, like "draw 5H:3 AS:F".', multiple=True),
    value("--moves-file", "FILE", "A file of moves to play first.", FILE),
    rule_options,
    gathered("game", GameOptions, GameOptions._fields),
)


def _page_file(_context: click.Context, _option: click.Parameter, name: str | None) -> Path | None:
    """Check the file for ``--html`` now, and not after a long search.

    Only a page may be replaced.
    """
    if name is None:
        return None
    if name.startswith("-"):  # most likely the next option
        raise click.UsageError("--html needs a file's name, like game.html")
    path = Path(name)
    target = Path(os.path.realpath(name))
    with naming_file(name, KlondikeError):
        if not can_be_written(path):
            raise KlondikeError("a file cannot be written there")
        if target.exists() and target.suffix.lower() not in (".html", ".htm"):
            link = f"this is a link to {name_of(target)}, and " if path.is_symlink() else ""
            raise KlondikeError(f"{link}--html replaces only a file whose name ends in .html")
    return path


_AS_PAGE = "Also write it as one web page, to look at or to send."
html_option = value("--html", "FILE", _AS_PAGE, click.Path(readable=False), callback=_page_file)
