"""Telling a title from a line that was meant as data."""

import difflib
import re
from collections.abc import Collection, Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.files.notices import Notices
from klondike_solver.deals.parsing import rule_lines
from klondike_solver.deals.parsing.piles import has_cards

_LABEL = re.compile(r"\b(game|deal|seed|title|date|klondike|solitaire)\b", re.IGNORECASE)
_SETTING = re.compile(r"-?[0-9]+|yes|no|true|false|unlimited|vegas|standard", re.IGNORECASE)


def key_and_value(line: SourceLine) -> tuple[str, str]:
    """The two sides of a line's colon. The key loses its case, spaces, hyphens and underscores."""
    key, _, value = line.text.partition(":")
    return re.sub(r"[ _-]", "", key).lower(), value.strip(",; ")


def is_title(line: SourceLine, keys: Collection[str] = ()) -> bool:
    """Whether an opening line can be skipped: it must not look like a pile or a misspelt rule."""
    words = re.split(r"[\s:=]+", line.text.strip(",; "), maxsplit=1)
    key, value = words[0].lower(), "".join(words[1:])
    if has_cards(line.text) or has_cards(value):
        return False
    if ":" in line.text:
        key, value = key_and_value(line)
        is_labelled = _LABEL.search(line.text.partition(":")[0]) is not None
        return is_labelled or not (_SETTING.fullmatch(value) or _nearest(key, keys))
    return not (_SETTING.fullmatch(value) and _nearest(key, keys))


def without_titles(
    lines: Sequence[SourceLine],
    openings: tuple[str, ...],
    notices: Notices,
    keys: Collection[str] = (),
) -> Sequence[SourceLine]:
    """JSON or XML, which starts with one of `openings`, less the titles above it."""
    for index, line in enumerate(lines):
        if line.text.startswith(openings) or not is_title(line, keys):
            return lines[index:]
        notices.skip_title(line)
    return lines


def _nearest(key: str, keys: Collection[str]) -> list[str]:
    return difflib.get_close_matches(key[:30], [*keys, *rule_lines.KEYS], n=1, cutoff=0.7)


def suggestion(key: str, keys: Collection[str]) -> str:
    """The end of a message about a misspelt key."""
    if key in rule_lines.KEYS:
        return "; give the rules as options, or on a line above the rest"
    return "".join(f"; did you mean {guess!r}?" for guess in _nearest(key, keys))
