"""A position as it is being read, with the line that each part came from."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from ...game import validation
from ...game.cards import SUITS, UNKNOWN, Card
from ...game.errors import PositionError, quoted
from ...game.goals import Goal
from ...game.position import Column, Position
from ...game.rules import COLUMNS, STOCK_SIZE, RuleOptions, Rules, Scoring, key_of
from ...game.scoring import starting_score
from ..shuffles import UsualRules, our_rules
from . import titles
from .lines import Lines, Notices, SourceLine
from .rule_lines import Score, Settings, settings_in
from .titles import key_and_value, suggestion

OPENING_SIZES = list(range(1, COLUMNS + 1))


def check_first_pass(position: Position, format: str) -> None:
    """Refuse to write a position whose future depends on a pass that the format cannot record."""
    if position.rules.passes is not None and position.pass_number > 1:
        raise PositionError(f"the {format} format cannot hold the passes used; use text")


@dataclass
class Draft:
    """Piles in the order that `Position` keeps them, not yet checked."""

    notices: Notices
    columns: list[Column] = field(default_factory=lambda: [Column()] * COLUMNS)
    stock: list[Card] = field(default_factory=list)
    waste: list[Card] = field(default_factory=list)
    foundations: list[int] = field(default_factory=lambda: [0] * len(SUITS))
    places: dict[str, str] = field(default_factory=dict)
    usual_rules: UsualRules = our_rules  # those of the program that wrote the file
    _settings: Settings = field(default_factory=dict)
    _rule_lines: dict[str, SourceLine] = field(default_factory=dict)

    def claim(self, part: str, line: SourceLine) -> None:
        """Note that `line` gives this part of the position, which no other line may."""
        if part in self.places:
            raise PositionError(f"{part} is already given on {self.places[part]}")
        self.places[part] = line.place

    def add_rules(self, line: SourceLine) -> None:
        """Apply a rule line, which must not contradict an earlier one."""
        for name, value in settings_in(line).items():
            earlier = self._rule_lines.setdefault(name, line)
            if name == "goal":  # its parts add up
                self._settings[name] = Goal(self._settings.get(name, ()), value)
                continue
            if self._settings.setdefault(name, value) != value:
                raise line.error(f"{key_of(name)} is already given on {earlier.place}")
            if earlier is not line:
                self.notices.add(f"{line.place}: {key_of(name)} is also given on {earlier.place}")

    def add_foundations(self, cards: list[Card]) -> None:
        """Add top cards, or whole foundations from the ace up, in any order."""
        if not all(card.is_known for card in cards):
            raise PositionError("a foundation's card cannot be unknown; name each suit's top card")
        for index, suit in enumerate(SUITS):
            ranks = sorted(card.rank for card in cards if card.suit == suit)
            if not ranks:
                continue
            if self.foundations[index] or (ranks[1:] and ranks != [*range(1, len(ranks) + 1)]):
                top = Card(ranks[-1], suit).symbol
                raise PositionError(f"{top} is not the only top card of its suit's foundation")
            self.foundations[index] = ranks[-1]

    def deal(self, deck: Sequence[Card]) -> None:
        """Fill the piles from a deck, as `Position.from_deck` does."""
        position = Position.from_deck(deck)
        self.columns = list(position.columns)
        self.stock = list(position.stock)

    def turn_down_if_fresh(self) -> None:
        """In a fresh deal with no card marked as face down, turn down all but the last ones."""
        sizes = [0 if down else len(up) for down, up in self.columns]
        if sizes == OPENING_SIZES and len(self.stock) == STOCK_SIZE:
            self.columns = [Column(up[:-1], up[-1:]) for _, up in self.columns]

    def complete_if_fresh(self) -> None:
        """Supply the unknown cards of a board that can only be a fresh deal."""
        has_stock = "stock" in self.places
        if any(self.foundations) or (has_stock and len(self.stock + self.waste) != STOCK_SIZE):
            return
        if all(not down and len(up) == 1 for down, up in self.columns):
            self.columns = [Column((UNKNOWN,) * n, up) for n, (_, up) in enumerate(self.columns)]
        if not has_stock and [len(down) + 1 for down, _ in self.columns] == OPENING_SIZES:
            self.stock = [UNKNOWN] * STOCK_SIZE if not self.waste else []

    def finished(self, overrides: RuleOptions) -> Position:
        """The position, under the file's rules as changed by `overrides`."""
        settings = {**self._settings, **overrides}
        pass_number = settings.pop("pass", 1)
        typed_score = settings.pop("score", None)
        rules = self._rules(settings, overrides)
        piles = tuple(self.columns), tuple(self.stock), tuple(self.waste), tuple(self.foundations)
        validation.check_piles(*piles, rules, self.places)
        score = self._score(typed_score, rules, "scoring" in overrides)
        try:
            validation.check_progress(rules, pass_number, score)
        except PositionError as error:
            raise error.begun_with(self._rule_lines["pass"].prefix) from None
        return Position(*piles, rules, pass_number, score)

    def _rules(self, settings: Settings, overrides: RuleOptions) -> Rules:
        """The rules of the file and the overrides.

        A goal that does not suit the scoring names its line.
        """
        given = {**self.usual_rules(settings), **settings}
        if "goal" not in self._rule_lines or "goal" in overrides:
            return Rules(**given)
        goal = given.pop("goal")
        rules = Rules(**given)
        with self._rule_lines["goal"].named_in_errors():
            return replace(rules, goal=goal)

    def _score(self, typed: Score | None, rules: Rules, is_overridden: bool) -> int:
        """The typed score, if it is in the unit of these rules. Points never become dollars."""
        usual = starting_score(rules, sum(self.foundations))
        if typed is None:
            return usual
        line = self._rule_lines["score"]
        is_dollars = typed.is_dollars or self._settings.get("scoring") is Scoring.VEGAS
        if is_dollars == (rules.scoring is Scoring.VEGAS):
            return typed.amount
        if not is_overridden:
            raise line.error(
                "a standard score is in points, and never below 0; for dollars add 'scoring: vegas'"
            )
        unit = "dollars" if is_dollars else "points"
        self.notices.add(
            f"{line.place}: skipped the score, which is in {unit}; "
            f"in {rules.scoring} scoring it starts from {usual}"
        )
        return usual


_ValueReader = Callable[[Draft, str, str], None]


def line_with_key(lines: Lines, keys: Collection[str]) -> SourceLine | None:
    """The first line that starts with one of these keys and a colon."""
    found = (line for line in lines if ":" in line.text and key_and_value(line)[0] in keys)
    return next(found, None)


def read_keyed(
    lines: Lines, draft: Draft, parts: dict[str, str], read_value: _ValueReader, example: str
) -> None:
    """Read each line's value. `parts` names the part of the position that each key gives."""
    for line in lines:
        key, value = key_and_value(line)
        if key in parts and ":" in line.text:
            with line.named_in_errors():
                draft.claim(parts[key], line)
                read_value(draft, parts[key], value)
        elif not draft.places and titles.is_title(line, parts):
            titles.skip_title(line, draft.notices)
        else:
            titles.refuse_if_rule(line)
            raise line.error(why_not_understood(line, parts, example))


def why_not_understood(line: SourceLine, keys: Collection[str], example: str) -> str:
    """What is wrong with a line that has none of these keys, and what a right one looks like."""
    expected = f"; expected a line like {example}"
    if ":" not in line.text:
        return f"{quoted(line.text)} has no colon{expected}"
    key = key_and_value(line)[0]
    if key.isdigit():
        return f"there is no pile {quoted(key)}{expected}"
    name = quoted(line.text.partition(":")[0].strip())
    return f"unknown key {name}{suggestion(key, keys) or expected}"
