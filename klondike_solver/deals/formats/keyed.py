"""What the formats made of ``key: value`` lines have in common."""

import difflib
import re
from collections.abc import Callable, Collection, Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.formats.draft import Draft, cards_in, has_cards
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.errors import PositionError, quoted
from klondike_solver.game.position import Column

_LABEL = re.compile(r"\b(game|deal|seed|title|date|klondike|solitaire)\b", re.IGNORECASE)
_SETTING = re.compile(r"-?[0-9]+|yes|no|true|false|unlimited|vegas|standard", re.IGNORECASE)


def key_and_value(line: SourceLine) -> tuple[str, str]:
    """The two sides of a line's colon. The key loses its case, spaces, hyphens and underscores."""
    key, _, value = line.text.partition(":")
    return re.sub(r"[ _-]", "", key).lower(), value.strip(",; ")


def line_with_key(lines: Sequence[SourceLine], keys: Collection[str]) -> SourceLine | None:
    """The first line that has one of these keys."""
    found = (line for line in lines if ":" in line.text and key_and_value(line)[0] in keys)
    return next(found, None)


def read_keyed(
    lines: Sequence[SourceLine],
    parts: dict[str, str],
    read_value: Callable[[Draft, str, str], None],
) -> Draft:
    """Read each line's value. `parts` names the part of the position that each key gives."""
    draft = Draft()
    for line in lines:
        key, value = key_and_value(line)
        with line.named_in_errors():
            if key in parts and ":" in line.text:
                draft.claim(parts[key], line)
                read_value(draft, parts[key], value)
            elif draft.places or not is_title(line, parts):
                raise PositionError(why_not_understood(line, parts))
    return draft


def is_title(line: SourceLine, keys: Collection[str]) -> bool:
    """Whether an opening line can be skipped: it must not look like a pile or a setting."""
    words = re.split(r"[\s:=]+", line.text.strip(",; "), maxsplit=1)
    key, value = words[0].lower(), "".join(words[1:])
    if has_cards(line.text) or has_cards(value):
        return False
    if ":" in line.text:
        key, value = key_and_value(line)
        is_labelled = _LABEL.search(line.text.partition(":")[0]) is not None
        return is_labelled or not (_SETTING.fullmatch(value) or _nearest(key, keys))
    return not (_SETTING.fullmatch(value) and _nearest(key, keys))


def _nearest(key: str, keys: Collection[str]) -> list[str]:
    return difflib.get_close_matches(key[:30], keys, n=1, cutoff=0.7)


def suggestion(key: str, keys: Collection[str]) -> str:
    """The end of a message about a misspelt key."""
    return "".join(f"; did you mean {guess!r}?" for guess in _nearest(key, keys))


def why_not_understood(line: SourceLine, keys: Collection[str]) -> str:
    """What is wrong with a line that has none of these keys."""
    if ":" not in line.text:
        return f"{quoted(line.text)} has no colon; write a pile's name, a colon, then its cards"
    key = key_and_value(line)[0]
    if key.isdigit():
        return f"there is no pile {quoted(key)}"
    return f"unknown key {quoted(line.text.partition(':')[0].strip())}{suggestion(key, keys)}"


def barred_column(value: str) -> Column:
    """A column from the bottom up, whose face-down cards are left of a bar."""
    if value.count("|") > 1:
        raise PositionError("a column has one bar, between its face-down and face-up cards")
    left, bar, right = value.rpartition("|")
    down, up = cards_in(left), cards_in(right)
    while not bar and up[:1] == [UNKNOWN] and up[1:]:
        down.append(up.pop(0))
    return Column(tuple(down), tuple(up))


def whole_number(name: str, value: str) -> int:
    """A setting that is a number."""
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", value):
        raise PositionError(f"{name} must be a whole number, not {quoted(value)}")
    return int(value)
