"""Solvitaire's JSON. Its stock lists the next card last, and a lower-case suit is face down."""

import difflib
import json
import re
from collections.abc import Sequence
from typing import Any

from ...game.cards import DECK, SUITS, Card
from ...game.errors import PositionError, Remedy, quoted
from ...game.position import Column, Position
from ...game.rules import COLUMNS
from ..parsing import titles
from ..parsing.draft import OPENING_SIZES, Draft, check_first_pass
from ..parsing.json_text import SESSION_FORMAT, json_value
from ..parsing.lines import Lines, SourceLine
from ..parsing.rule_lines import SETTING_KEYS
from ..parsing.titles import suggestion, without_titles
from .solvitaire_rules import is_rules

_KEYS = ("tableau piles", "stock", "waste", "foundations", "foundation")
_MOST_CHARACTERS = 50_000  # so that a wrong file is refused quickly
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def evidence(lines: Lines) -> SourceLine | None:
    return next((line for line in lines if re.match(r'\{|\[ ?([\["{]|$)', line.text)), None)


def read(lines: Lines, draft: Draft) -> None:
    lines = without_titles(lines, "{[", draft.notices, _KEYS)
    if sum(len(line.text) for line in lines) > _MOST_CHARACTERS:
        raise lines[0].error("this JSON is far too long for a position")
    fields = json_value(lines)
    if isinstance(fields, dict) and "moves" in fields and "tableau piles" not in fields:
        raise lines[0].error("this JSON is read only for its moves", Remedy.READ_AS_MOVES)
    if isinstance(fields, dict) and fields.get("format") == SESSION_FORMAT:
        raise lines[0].error("this is a coaching session", Remedy.RESUME_THE_COACH)
    if is_rules(fields):
        raise lines[0].error("these are Solvitaire's rules, and no deal", Remedy.READ_AS_RULES)
    if not isinstance(fields, dict) or _is_another_programs(fields):
        raise titles.not_read(lines[0], 'this JSON, which has no "tableau piles",')
    for key, value in fields.items():
        line = next((line for line in lines if json.dumps(key) in line.text), lines[0])
        with line.named_in_errors():
            _read_field(draft, _usual_key(key), value, line)
    if "tableau piles" not in draft.places:
        raise lines[0].error('"tableau piles" is missing')
    draft.turn_down_if_fresh()


def _usual_key(key: str) -> str:
    return re.sub("[_-]", " ", key.lower())


def _is_another_programs(fields: dict[str, Any]) -> bool:
    """Whether it has keys that are not Solvitaire's, and nothing like its chief one."""
    keys = {_usual_key(key[:30]) for key in fields}
    return not keys <= {*_KEYS} and not difflib.get_close_matches(_KEYS[0], keys, cutoff=0.8)


def _read_field(draft: Draft, key: str, value: Any, line: SourceLine) -> None:
    if key in SETTING_KEYS:
        raise PositionError(f"unknown key {quoted(key)}", remedy=Remedy.GIVE_RULES_APART)
    if key not in _KEYS:
        raise PositionError(f"unknown key {quoted(key)}{suggestion(key, _KEYS)}")
    draft.claim("foundations" if key == "foundation" else key, line)
    if key == "stock":
        draft.stock = [*map(Card.from_text, reversed(_names(value, key)))]
    elif key == "waste":
        draft.waste = [*map(Card.from_text, _names(value, key))]
    elif key == "tableau piles":
        if not isinstance(value, list) or len(value) != COLUMNS:
            raise PositionError(f'"tableau piles" must be a list of {COLUMNS} lists of cards')
        piles = [_names(pile, "each tableau pile") for pile in value]
        is_longest_first = [*map(len, piles)] == OPENING_SIZES[::-1]
        draft.columns = [*map(_column, piles[::-1] if is_longest_first else piles)]
        draft.places |= {f"column {n}": f"{line.place}, column {n}" for n in OPENING_SIZES}
    else:
        piles = value if isinstance(value, list) else [value]
        names = [_names([p] if p and isinstance(p, str) else p, "each foundation") for p in piles]
        cards = sorted(Card.from_text(name) for pile in names for name in pile)
        draft.add_foundations([*{card.suit: card for card in cards}.values()])


def _names(value: Any, what: str) -> list[str]:
    if value in ("", None):
        return []
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise PositionError(f'{what} must be a list of cards, like ["7H", "10S"]')
    return [_usual_spelling(name.strip()) for name in value]


def _usual_spelling(name: str) -> str:
    if name in ("##", "?"):
        return "??"
    return _NUMBERED_RANKS.get(name[:-1], name[:-1]) + name[-1:]


def _column(names: list[str]) -> Column:
    cards = [*map(Card.from_text, names)]
    is_down = [name == "??" or bool(re.search("[cdhs]", name)) for name in names]
    depth = is_down.count(True)
    if names[-1:] == ["??"]:  # the last card is face up, even if it is not known
        depth -= 1
    if not all(is_down[:depth]):
        name = next(name for name, down in zip(names[depth:], is_down[depth:], strict=True) if down)
        raise PositionError(f"{quoted(name)} is face down (lower case), but lies on a face-up card")
    return Column(tuple(cards[:depth]), tuple(cards[depth:]))


def write(position: Position) -> str:
    """Write the position, with every card of each foundation."""
    check_first_pass(position, "solvitaire")
    if position.unknown_cards:
        raise PositionError("the solvitaire format cannot hold unknown cards; use text")
    if [len(down + up) for down, up in position.columns] == OPENING_SIZES[::-1]:
        raise PositionError("the solvitaire format would reverse columns of these sizes; use text")

    def names(cards: Sequence[Card]) -> list[str]:
        return [str(card).replace("T", "10") for card in cards]

    columns = ((names(down), names(up)) for down, up in position.columns)
    piles = [[name[:-1] + name[-1].lower() for name in down] + up for down, up in columns]
    home = [card for suit in SUITS for card in DECK if card.suit == suit and position.is_home(card)]
    fields = {"stock": position.stock[::-1], "waste": position.waste, "foundations": home}
    rows = ",\n".join(f"    {json.dumps(pile)}" for pile in piles)
    rest = ",\n".join(f'  "{key}": {json.dumps(names(cards))}' for key, cards in fields.items())
    return f'{{\n  "tableau piles": [\n{rows}\n  ],\n{rest}\n}}\n'
