"""Piles of cards, as people and programs spell them."""

import re

from ...game.cards import CARD_PATTERN, UNKNOWN, Card
from ...game.errors import PositionError, quoted
from ...game.position import Column

_LONGEST_PILE = 2000  # characters
_CARD_RUN = re.compile(f"(?:{CARD_PATTERN.pattern})+")

# Cards may be run together. Where the marks for unknown cards pair up, a pair is one card.
_RUNS = [
    (re.compile(f"(?:{card})++"), re.compile(card))
    for card in (rf"{CARD_PATTERN.pattern}|[xX]{{2}}", rf"[?xX]|{CARD_PATTERN.pattern}")
]
_MARK = r"(?:\?\??|[xX]{1,2})"
_MANY_UNKNOWN = re.compile(
    rf"(?<![^\s,;])(?:(?:{_MARK} ?[*×]|\?\?? ?[xX]) ?([0-9][0-9]?)|([0-9][0-9]?) ?[*×x] ?{_MARK})"
    r"(?![^\s,;])"
)
_COUNT = re.compile(r"([0-9][0-9]?)(?: (?:unknown|hidden|face.down))?(?: cards?)?", re.IGNORECASE)
_EMPTY = re.compile(r"\(?(?:none|empty|nothing|-+)\)?", re.IGNORECASE)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def has_cards(text: str) -> bool:
    """Whether most of the words in `text` are cards."""
    words = words_in(re.sub(r"[|<>-]", " ", text))
    cards = sum(bool(_CARD_RUN.fullmatch(word)) for word in words)
    marks = sum(word in ("?", "x", "X") for word in words)
    return cards > 0 and 2 * (cards + marks) > len(words)


def cards_in(text: str) -> list[Card]:
    """A pile: cards with or without anything between them, a count of unknown ones, or "none"."""
    text = text.strip(",; ")
    if len(text) > _LONGEST_PILE:
        raise PositionError("this is far too long for a pile of cards")
    if _EMPTY.fullmatch(text):
        return []
    if count := _COUNT.fullmatch(text):
        return [UNKNOWN] * int(count[1])
    text = _MANY_UNKNOWN.sub(lambda many: " ??" * int(many[1] or many[2]), text)
    return [card for word in words_in(text) for card in _run_of_cards(word)]


def _run_of_cards(word: str) -> list[Card]:
    for run, card in _RUNS:
        if run.fullmatch(word):
            names = card.findall(word)
            return [UNKNOWN if name[0] in "?xX" else Card.from_text(name) for name in names]
    raise PositionError(
        f"{quoted(word)} is not a card; write one like 7H, 10S or AD, or ?? for an unknown one"
    )


def marks_set_apart(text: str, marks: str) -> str:
    """The text, respelled so that each one of these marks is a card, even in a pair."""
    lone_run = rf"(?<![A-Za-z*×])[{marks}]{{2,}}(?! ?[*×]| ?x ?[0-9]+\b)"
    return re.sub(lone_run, lambda run: f" {' '.join(run[0])} ", text).strip()


def barred_column(value: str) -> Column:
    """A column from the bottom up. The face-down cards end at a bar, or else at the last ``??``."""
    if value.count("|") > 1:
        raise PositionError("a column has one bar, between its face-down and face-up cards")
    left, bar, right = value.rpartition("|")
    down = cards_in(left)
    up = cards_in(right)
    while not bar and UNKNOWN in up[:-1]:
        down.append(up.pop(0))
    return Column(tuple(down), tuple(up))


def spelled(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))
