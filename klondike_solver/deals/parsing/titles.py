"""Telling what a line is, if it is not data: a title, a slip, or a format that we do not read.

To skip a rule would be to answer about another game, and no list has every word for one. So a line
is skipped only if it passes as a title, and any other is refused.
"""

import difflib
import re
from collections.abc import Collection

from ...game.cards import CARD_PATTERN
from ...game.errors import KlondikeError, Remedy, quoted
from . import rule_lines
from .lines import Lines, Notices, SourceLine
from .piles import has_cards
from .rule_lines import respelled

Keys = Collection[str]

_LABEL = re.compile(r"\b(game|deal|seed|title|date|klondike|solitaire)\b", re.IGNORECASE)
_KEY_MARK = re.compile(r"=|:(?!(?<=[0-9]:)[0-9]{2})")  # not the colon of a time
_ADDRESS = re.compile(r"https?://\S+")

# These match `respelled` text. The only titles with a key are a game's number, a name and a date.
_KEY_OF_NUMBER = re.compile(r"(my )?(klondike |solitaire )*(game|deal|seed)( (number|no|id))?")
_NUMBER = re.compile(r"(seed |ms )?-?[0-9]([0-9 ,/]|of)*( [a-z]+)?|(klondike ?|solitaire)*")
_KEY_OF_TEXT = re.compile(r"title|date|(game|deal) [0-9]+")
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    "|nov(ember)?|dec(ember)?"
)
_THINGS = "games?|deals?|seeds?|positions?|boards?|puzzles?|solutions?|stud(y|ies)|results?|lists?"
# Any other title names what the file holds, or says whose it is, or when or where it is from.
_TITLE_WORD = re.compile(
    rf"\b({_THINGS}|klondike|solitaire|patience|challenge|examples?|samples?|tests?|reports?|data"
    rf"|notes?|titles?|lines?|stuck|help|saved?|export(ed)?|generated|copied|my|our|from|trip"
    rf"|holiday|vacation|weekend|week|month(ly)?|daily|\w*day|morning|evening|night|{_MONTHS}"
    r"|(19|20)[0-9]{2}|(winning|after) moves?)\b|^moves\b|\w ' s\b"
)
_GAME_ABROAD = re.compile(
    r"(?i)\b(spi?el|parti(e|da|ta)|jeu|juego|jogo|gioco|solit[aä]r\w*|игра)\b"
)
_QUANTITY = re.compile(
    rf"\$|[0-9] (?!(st|nd|rd|th|am|pm|of|at|from|{_THINGS}|{_MONTHS})\b)[a-z]{{2}}"
)
_PART_OF_GAME = re.compile(
    r"\b(card|runs?|sequences?|stacks?|groups?|piles?|col(umn)?s?|tableaus?|stock|waste|talon"
    r"|discards?|foundation|(ace|king|queen|jack|suit|colou?r|rank)s?|face (up|down)|split\w*"
    r"|undo\w*|auto\w*|reversed?|whole|entire|moving|moved|thoughtful)\b"
)
_SETTING = re.compile(
    r"(-?[0-9]+|yes|no|off|none|any|all|always|never|only|(not )?allowed|enabled|disabled|kings?"
    r"|unlimited|vegas|standard)( [a-z]+)?|on"
)

_TYPED_COMMAND = "$ klondike "
_LONGEST = 2000  # characters of a title that are looked at


_CARD = re.compile(
    r"(?:[0-9AJQK]|\bT) ?[♣♦♥♠♧♢♡♤]|[♣♦♥♠][0-9AJQKT]|[🂠-🃞]|\b(?:10|[2-9AJQKT])[CDHS]\b"
    r"|(?i:\b(?:club|diamond|heart|spade)s?\b)"
)
_NUMBERED_CARDS = re.compile(r"(?:[0-9]{1,2}[ ,;]+){51}[0-9]{1,2}[ ,;]*")
_FEWEST_LINES = 3
_CARD_AMONG_SIGNS = re.compile(rf"(?<![A-Za-z0-9])(?:{CARD_PATTERN.pattern})(?![A-Za-z0-9])")
_MOST_CARDS_IN_PROSE = 13


def key_and_value(line: SourceLine) -> tuple[str, str]:
    """The two sides of a line's colon. The key loses its case, spaces, hyphens and underscores."""
    key, _, value = line.text.partition(":")
    return re.sub(r"[ _-]", "", key).lower(), value.strip(",; ")


def is_title(line: SourceLine, keys: Keys = ()) -> bool:
    """Whether an opening line could be a title: it is no pile, and no misspelt key."""
    words = re.split(r"[\s:=]+", line.text.strip(",; "), maxsplit=1)
    key = words[0].lower()
    value = "".join(words[1:])
    if has_cards(line.text) or has_cards(value):
        return False
    if ":" in line.text and _KEY_MARK.search(_ADDRESS.sub("", line.text)):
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
    """Pass over a title, with a notice. A line that does not pass as one is refused."""
    refuse_if_rule(line)
    if not passes_as_title(line):
        raise line.error(
            f"{quoted(line.text, 50)} is not plainly a title, and could be a rule that we do not "
            "play; if it is a note or a title, put a # before it"
        )
    notices.skip_title(line)


def passes_as_title(line: SourceLine) -> bool:
    """Whether a line reads as a title, and has none of the words in which rules are stated."""
    if rule_lines.could_be_rule(line):
        return False
    if line.text.startswith(_TYPED_COMMAND):
        return True
    parts = _KEY_MARK.split(_ADDRESS.sub(" from ", line.text[:_LONGEST]))
    match [words for part in parts if (words := respelled(part).strip(", "))]:
        case [key, value] if _KEY_OF_NUMBER.fullmatch(key):
            return bool(_NUMBER.fullmatch(value))
        case [key, _]:
            return bool(_KEY_OF_TEXT.fullmatch(key))
        case [words] if any(map(str.isalpha, words)):
            is_about_rules = _QUANTITY.search(words) or _PART_OF_GAME.search(words)
            is_named = _TITLE_WORD.search(words) or _GAME_ABROAD.search(line.text[:_LONGEST])
            return bool(is_named) and not is_about_rules
        case [] | [_]:  # a number, or a row of signs
            return True
    return False


def without_titles(lines: Lines, openings: str, notices: Notices, keys: Keys = ()) -> Lines:
    """JSON or XML, which starts with one of `openings`, less the titles above it."""
    for index, line in enumerate(lines):
        if line.text[0] in openings:
            return lines[index:]
        refuse_if_rule(line)
        if not is_title(line, keys):
            return lines[index:]
        skip_title(line, notices)
    return lines


def _nearest(key: str, keys: Keys) -> list[str]:
    return difflib.get_close_matches(key[:30], [*keys, *rule_lines.SETTING_KEYS], n=1, cutoff=0.7)


def suggestion(key: str, keys: Keys) -> str:
    """The end of a message about an unknown key, which suggests the right one if it can."""
    if key in rule_lines.SETTING_KEYS:  # it is no misspelt rule, so only one of `keys` could help
        guesses = difflib.get_close_matches(key, keys, n=1, cutoff=0.7)
    else:
        guesses = _nearest(key, keys)
    return f"; did you mean {guesses[0]!r}?" if guesses else ""


def not_read(line: SourceLine, what: str = "this") -> KlondikeError:
    """The error for a file in another program's format."""
    return line.error(f"{what} is in a format that we do not read", Remedy.TYPE_THE_PILES)


def refuse_other_piles(lines: Lines, keys: Keys) -> None:
    """Refuse the lines if most of those that show cards have none of these keys."""
    keyed = [line for line in lines if ":" in line.text and key_and_value(line)[0] in keys]
    others = [line for line in sorted({*lines} - {*keyed}) if _shows_cards(line.text[:500])]
    if len(others) >= max(_FEWEST_LINES, len(keyed)):
        raise not_read(lines[0])


def refuse_cards_among_settings(lines: Lines, keys: Keys) -> None:
    """Refuse a line that holds much of a deck, but is no pile: another program's whole save."""
    for line in lines:
        is_pile = key_and_value(line)[0] in keys or has_cards(line.text.split(":", 1)[-1])
        if not is_pile and len(_CARD_AMONG_SIGNS.findall(line.text)) > _MOST_CARDS_IN_PROSE:
            raise not_read(line)


def refuse_numbered_cards(lines: Lines) -> None:
    """Refuse a deck that gives each card one number, which every program does in its own way."""
    if _NUMBERED_CARDS.fullmatch(" ".join(line.text for line in lines[:53])):
        raise not_read(lines[0], "this list of 52 numbers")


def _shows_cards(text: str) -> bool:
    return bool(_CARD.search(text)) or has_cards(text.rpartition(":")[2])
