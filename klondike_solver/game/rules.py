"""The rules that differ from one game of Klondike to another.

Each is declared once, as a field of `Rules`. Its option, its line in a file, its JSON key and its
column of results all follow from that. Code that does not yet know a rule must `refuse_others`.
"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple

from .errors import RulesError, WrongValueError, expect
from .goals import Goal, in_symbols, is_in_dollars

COLUMNS = 7
STOCK_SIZE = 24
MOST_FACE_DOWN_IN_COLUMN = 6
MOST_FACE_DOWN = 21

# Some of the arguments of `Rules`, as a file or a command line gives them.
RuleOptions = dict[str, Any]

# The rules of version 1 of our files. A later one is in a file only if it differs from its default.
FIRST_RULES = ("draw", "passes", "worry_back", "scoring")


class Scoring(StrEnum):
    """How a game is scored: in points, or in dollars."""

    STANDARD = "standard"
    VEGAS = "vegas"


class Spaces(StrEnum):
    """What may fill an empty column: a king, any card or run, or nothing."""

    KINGS = "kings"
    ANY = "any"
    NONE = "none"


class Build(StrEnum):
    """What a card may lie on, one rank higher: the other colour, its own suit, or any suit."""

    ALTERNATE = "alternate"
    SUIT = "suit"
    ANY = "any"


class Rule(NamedTuple):
    """How one rule is typed and shown.

    Its values are the numbers from 1 to `most`, and the values that its `words` stand for. The goal
    has neither, as its value is a list.
    """

    help: str
    most: float
    words: Mapping[str, Any]
    in_heading: Callable[[Any], str] | None  # for a value that is not the default

    @property
    def is_switch(self) -> bool:
        """Whether it is only on or off."""
        return {*self.words} == {"yes", "no"}

    @property
    def is_choice_of_words(self) -> bool:
        """Whether its values are just some named ones, like the kinds of scoring."""
        return bool(self.words) and not self.most and not self.is_switch

    @property
    def is_list(self) -> bool:
        return not (self.most or self.words)

    @property
    def values(self) -> str:
        """Its values in words, as in "a number from 1 up, or unlimited"."""
        kinds = []
        if self.most == math.inf:
            kinds.append("a number from 1 up")
        elif self.most:
            kinds.append(f"a number from 1 to {self.most}")
        if self.is_switch:
            kinds.append("True or False")
        elif self.words:
            kinds.append(" or ".join(self.words))
        return ", or ".join(kinds)

    def spelled(self, value: Any) -> str:
        """A value as it is typed."""
        return next((word for word, each in self.words.items() if each is value), str(value))


def _rule(default: Any, help: str, in_heading: Any = None, most: float = 0, **words: Any) -> Any:
    return field(default=default, metadata={"rule": Rule(help, most, words, in_heading)})


def _words_for(values: type[StrEnum]) -> dict[str, Any]:
    return {each.value: each for each in values}


def _goal_from(value: Any) -> Goal:
    return value if isinstance(value, Goal) else Goal(() if value is None else value)


def _passes(count: int | None) -> str:
    return "1 pass" if count == 1 else f"{count or 'unlimited'} passes"


def _usual_passes(draw: int, scoring: str) -> int | None:
    if scoring != Scoring.VEGAS:
        return None
    return 1 if draw == 1 else 3


def _checked_value(name: str, value: Any) -> Any:
    """The value for a rule, with a word like "unlimited" turned into what it stands for."""
    rule = RULES[name]
    if rule.is_list:
        return _goal_from(value)
    if isinstance(value, str) and not rule.is_switch:
        value = rule.words.get(value, value)
    is_number = type(value) is int and 1 <= value <= rule.most
    if not (is_number or any(value is each for each in rule.words.values())):
        raise WrongValueError(name, rule.values, repr(value))
    return value


@dataclass(frozen=True)
class Rules:
    """A rule set.

    `draw` is the number of cards turned at a time, from 1 to 24. `passes` is the number of passes
    through the stock, or None for unlimited. Left out, it is unlimited in standard scoring; in
    Vegas it is 1 at Draw 1, and otherwise 3. `worry_back` lets a card return from a foundation.
    `spaces` and `build` say what goes where in the columns. A `goal` takes the place of getting
    every card home.
    """

    draw: int = _rule(3, "Cards turned per draw", "Draw {}".format, STOCK_SIZE)
    passes: int | None = _rule(..., "Passes through the stock", _passes, math.inf, unlimited=None)
    worry_back: bool = _rule(
        True, "Let a card return from a foundation", "no worrying back".format, yes=True, no=False
    )
    scoring: Scoring | str = _rule(
        Scoring.STANDARD,
        "Vegas also makes the default 1 pass at Draw 1, else 3",
        str.title,
        **_words_for(Scoring),
    )
    spaces: Spaces | str = _rule(
        Spaces.KINGS, "What may fill an empty column", **_words_for(Spaces)
    )
    build: Build | str = _rule(
        Build.ALTERNATE,
        "What a card may lie on: the other colour, its own suit, or any",
        **_words_for(Build),
    )
    goal: Goal = _rule(
        Goal(),
        'What counts as a win: 9C (that card home), "3 jacks", "30 cards" or "500 points"',
        lambda goal: f"goal {in_symbols(goal)}",
    )

    def __post_init__(self) -> None:
        values = vars(self)  # the way to set a field of a frozen dataclass
        if values["passes"] is ...:
            values["passes"] = _usual_passes(self.draw, self.scoring)
        for name in RULES:
            values[name] = _checked_value(name, values[name])
        if is_in_dollars(self.goal) and self.scoring is not Scoring.VEGAS:
            raise RulesError(
                "a goal in dollars needs Vegas scoring; choose that, or ask for points"
            )

    def __str__(self) -> str:
        parts = []
        goal_last = sorted(stated(self).items(), key=lambda item: RULES[item[0]].is_list)
        for name, value in goal_last:
            in_heading = RULES[name].in_heading
            parts.append(in_heading(value) if in_heading else line_for(name, value, " "))
        return ", ".join(parts)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={it!r}' for name, it in recorded(self).items())})"


RULES: dict[str, Rule] = {each.name: each.metadata["rule"] for each in fields(Rules)}
DEFAULT_RULES = Rules()
BOTH_DRAWS = (Rules(draw=1), Rules(draw=3))


def has_other_columns(rules: Rules) -> bool:
    """Whether the rules for spaces or for building are not the standard ones."""
    return rules.spaces != Spaces.KINGS or rules.build != Build.ALTERNATE


def key_of(name: str) -> str:
    """A rule's name as it is typed, in a file or as an option."""
    return name.replace("_", "-")


def line_for(name: str, value: Any, gap: str = ": ") -> str:
    """A rule as a line of a file, like "worry-back: no"."""
    return f"{key_of(name)}{gap}{RULES[name].spelled(value)}"


def rules_from(given: RuleOptions) -> RuleOptions:
    """Rules as a user gives them, with a `Goal` for a goal's text, and None for "unlimited"."""
    rules = dict(given)
    for name, value in given.items():
        if name == "goal":
            rules[name] = _goal_from(value)
        elif name in RULES and RULES[name].most and isinstance(value, str):
            rules[name] = RULES[name].words.get(value, value)
    return rules


def unusual(rules: Rules, besides: Collection[str] = ()) -> RuleOptions:
    """The rules that differ from their defaults, other than those named in `besides`."""
    others = ((name, value) for name, value in vars(rules).items() if name not in besides)
    return {name: value for name, value in others if value != getattr(DEFAULT_RULES, name)}


def stated(rules: Rules) -> RuleOptions:
    """The rules that a heading or a file spells out."""
    passes = {"passes": rules.passes} if rules.scoring is Scoring.VEGAS else {}
    return {"draw": rules.draw} | passes | unusual(rules)


def recorded(rules: Rules) -> RuleOptions:
    """The rules that a stored record holds: the `FIRST_RULES`, and any unusual later one."""
    return {name: getattr(rules, name) for name in FIRST_RULES} | unusual(rules)


def refuse_others(rules: Rules, known: Collection[str], who: str) -> None:
    """Raise `RulesError` for an unusual rule that `who` does not know, so as not to ignore it."""
    for name, value in unusual(rules, known).items():
        raise RulesError(f"{who} cannot answer for the rule '{line_for(name, value)}'")


def expect_rules(rules: object) -> None:
    expect(rules, Rules, "the rules must be like Rules(draw=1)")
