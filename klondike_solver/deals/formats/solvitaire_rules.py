"""Solvitaire's JSON for a game's rules. It describes many games, and we take only Klondike."""

import json
from typing import Any

from ...game.errors import Remedy, RulesError, quoted
from ...game.rules import RuleOptions, Rules
from ...system.files import StrPath
from ..parsing.json_text import json_value
from ..parsing.lines import source_lines, text_of
from ..parsing.titles import suggestion

# Each setting: what Solvitaire takes it to be if it is left out, and the values that we can play.
# A run that moves only to let a card go home wins just the same deals as one that always may.
_KLONDIKE: dict[str, tuple[Any, list[Any]]] = {
    "tableau piles: count": (8, [7]),
    "tableau piles: build policy": ("any-suit", ["red-black", "same-suit", "any-suit"]),
    "tableau piles: spaces policy": ("any", ["kings", "any", "no-build"]),
    "tableau piles: diagonal deal": (False, [True]),
    "tableau piles: move built group": ("no", ["yes", "partial-if-card-above-buildable"]),
    "tableau piles: move built group policy": ("same-as-build", ["same-as-build"]),
    "tableau piles: face up cards": ("all", ["top"]),
    "foundations: present": (True, [True]),
    "foundations: initial cards": ("none", ["none"]),
    "foundations: base card": ("A", ["A"]),
    "foundations: removable": (False, [False, True]),
    "foundations: only complete pile moves": (False, [False]),
    "stock: size": (0, [24]),
    "stock: deal type": ("waste", ["waste"]),
    "stock: deal count": (1, [*range(1, 25)]),
    "stock: redeal": (False, [False, True]),
    "hole: present": (False, [False]),
    "cells: count": (0, [0]),
    "cells: pre-filled": (0, [0]),
    "reserve: size": (0, [0]),
    "accordion: size": (0, [0]),
    "sequences: count": (0, [0]),
    "max rank": (13, [13]),
    "two decks": (False, [False]),
}
_ABSENT = "hole", "reserve", "accordion", "sequences"  # so their other settings mean nothing
_OUR_WORDS = {"red-black": "alternate", "same-suit": "suit", "any-suit": "any", "no-build": "none"}


def read_rules(path: StrPath) -> Rules:
    """Read a file of Solvitaire's rules. Those of another game than Klondike are refused."""
    return Rules(**rules_in(path))


def rules_in(path: StrPath) -> RuleOptions:
    with text_of(path, Remedy.GIVE_SOLVITAIRE_RULES) as text:
        fields = json_value(lines) if (lines := source_lines(text)) else {}
        if not is_rules(fields):
            raise RulesError(
                'these are not Solvitaire\'s rules, which describe the "tableau piles"'
            )
        given = {key: it for key, it in fields.items() if not isinstance(it, dict)}
        for part in fields.keys() - given.keys():
            given |= {f"{part}: {key}": it for key, it in fields[part].items()}
        for key in given.keys() - _KLONDIKE.keys():
            if key.partition(": ")[0] not in _ABSENT or ": " not in key:
                raise RulesError(f"unknown key {quoted(key, 50)}{suggestion(key, _KLONDIKE)}")
        found = {key: given.get(key, usual) for key, (usual, _) in _KLONDIKE.items()}
        build = found["tableau piles: build policy"]
        for key, (_, ours) in _KLONDIKE.items():
            allowed = [json.dumps(each) for each in ours]
            if key == "tableau piles: move built group policy":
                allowed.append(json.dumps(build))
            if (value := json.dumps(found[key])) not in allowed:
                how = "is" if key in given else "is left out, and so is"
                wanted = " or ".join(allowed) if len(allowed) < 4 else "1 to 24"
                raise RulesError(f'"{key}" {how} {value[:30]}, where Klondike has {wanted}')
    spaces = found["tableau piles: spaces policy"]
    return {
        "draw": found["stock: deal count"],
        "passes": None if found["stock: redeal"] else 1,
        "worry_back": found["foundations: removable"],
        "spaces": _OUR_WORDS.get(spaces, spaces),
        "build": _OUR_WORDS[build],
    }


def is_rules(fields: Any) -> bool:
    """Whether some JSON is Solvitaire's rules, and not one of its deals."""
    return isinstance(fields, dict) and isinstance(fields.get("tableau piles"), dict)
