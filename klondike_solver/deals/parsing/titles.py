"""Telling what a line is, if it is not data: a title, a slip, or a format that we do not read."""

import difflib
import re
from collections.abc import Collection

from ...game.errors import PositionError
from . import rule_lines
from .lines import Lines, Notices, SourceLine
from .piles import has_cards
from .rule_lines import respelled

Keys = Collection[str]

_LABEL = re.compile(r"\b(game|deal|seed|title|date|klondike|solitaire)\b", re.IGNORECASE)
_SETTING = re.compile(
    r"(-?[0-9]+|yes|no|off|none|any|all|always|never|only|(not )?allowed|enabled|disabled|kings?"
    r"|unlimited|vegas|standard)( [a-z]+)?|on"
)

ADVICE = (
    "those that we read are in docs/formats.md and klondike show --help, "
    "or type the cards with a line like '3: ?? ?? | 10S 9H' for each pile"
)

_CARD = re.compile(
    r"(?:[0-9AJQK]|\bT) ?[♣♦♥♠♧♢♡♤]|[♣♦♥♠][0-9AJQKT]|[🂠-🃞]|\b(?:10|[2-9AJQKT])[CDHS]\b"
    r"|(?i:\b(?:club|diamond|heart|spade)s?\b)"
)
_NUMBERED_CARDS = re.compile(r"(?:[0-9]{1,2}[ ,;]+){51}[0-9]{1,2}[ ,;]*")
_FEWEST_LINES = 3


def key_and_value(line: SourceLine) -> tuple[str, str]:
    """The two sides of a line's colon. The key loses its case, spaces, hyphens and underscores."""
    key, _, value = line.text.partition(":")
    return re.sub(r"[ _-]", "", key).lower(), value.strip(",; ")


def is_title(line: SourceLine, keys: Keys = ()) -> bool:
    """Whether an opening line can be skipped: it must not look like a pile or a misspelt rule."""
    words = re.split(r"[\s:=]+", line.text.strip(",; "), maxsplit=1)
    key, value = words[0].lower(), "".join(words[1:])
    if has_cards(line.text) or has_cards(value):
        return False
    if ":" in line.text:
        key, value = key_and_value(line)
        is_labelled = _LABEL.search(line.text.partition(":")[0]) is not None
        return is_labelled or not (_is_setting(value) or _nearest(key, keys))
    return not (_is_setting(value) and _nearest(key, keys))


def _is_setting(value: str) -> bool:
    return bool(_SETTING.fullmatch(respelled(value[:50])))


def refuse_if_rule(line: SourceLine) -> None:
    """Refuse a line that is neither data nor an understood rule, if it could be stating one."""
    if rule_lines.could_be_rule(line):
        raise rule_lines.not_understood(line)


def skip_title(line: SourceLine, notices: Notices) -> None:
    """Pass over a title, with a notice. One that could be stating a rule is refused."""
    refuse_if_rule(line)
    notices.skip_title(line)


def without_titles(lines: Lines, openings: str, notices: Notices, keys: Keys = ()) -> Lines:
    """JSON or XML, which starts with one of `openings`, less the titles above it."""
    for index, line in enumerate(lines):
        if line.text[0] in openings:
            return lines[index:]
        refuse_if_rule(line)
        if not is_title(line, keys):
            return lines[index:]
        notices.skip_title(line)
    return lines


def _nearest(key: str, keys: Keys) -> list[str]:
    return difflib.get_close_matches(key[:30], [*keys, *rule_lines.SETTING_KEYS], n=1, cutoff=0.7)


def suggestion(key: str, keys: Keys) -> str:
    """The end of a message about a misspelt key."""
    if key in rule_lines.SETTING_KEYS:
        return "; give the rules as options, or on a line above the rest"
    return "".join(f"; did you mean {guess!r}?" for guess in _nearest(key, keys))


def not_read(line: SourceLine, what: str = "this") -> PositionError:
    return line.error(f"{what} is in a format that we do not read; {ADVICE}")


def refuse_other_piles(lines: Lines, keys: Keys) -> None:
    """Refuse the lines if most of those that show cards have none of these keys."""
    keyed = [line for line in lines if ":" in line.text and key_and_value(line)[0] in keys]
    others = [line for line in sorted({*lines} - {*keyed}) if _shows_cards(line.text[:500])]
    if len(others) >= max(_FEWEST_LINES, len(keyed)):
        raise not_read(lines[0])


def refuse_numbered_cards(lines: Lines) -> None:
    """Refuse a deck that gives each card one number, which every program does in its own way."""
    if _NUMBERED_CARDS.fullmatch(" ".join(line.text for line in lines[:53])):
        raise not_read(lines[0], "this list of 52 numbers")


def _shows_cards(text: str) -> bool:
    return bool(_CARD.search(text)) or has_cards(text.rpartition(":")[2])
