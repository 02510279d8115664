"""Goals short of a win: a card home, so many of a rank, so many cards, or so many points."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from .cards import CARD_PATTERN, DECK, KING, RANK_NAMES, RANKS, SUITS, Card
from .errors import RulesError, expect, quoted

Heights = tuple[int, ...]  # of the foundations

CARD, RANK, CARDS, POINTS = range(4)

_GAP = re.compile(r"\band\b|[;+&]|(?<![0-9]),|,(?![0-9]{3})", re.IGNORECASE)
_IN_DOLLARS = re.compile(r"\$|dollar", re.IGNORECASE)
_NUMBER_NAMES = [*RANK_NAMES[2:11], "eleven", "twelve", "thirteen"]
NUMBERS = {name: number for number, name in enumerate(_NUMBER_NAMES, 2)}
NUMBERS |= {"a": 1, "an": 1, "one": 1, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_RANKS = {name: rank for rank, name in enumerate(RANK_NAMES) if name}
_RANKS |= {letter.lower(): rank for rank, letter in enumerate(RANKS, 1)} | {"10": 10}
SUIT_NAMES = "club", "diamond", "heart", "spade"
_SUITS = dict(zip(SUIT_NAMES, SUITS, strict=True))

# These match text in lower case. What a challenge says around a goal adds nothing to it.
_FILLER = re.compile(
    r"^(?:clear|get|play|move|put|send|collect|earn|reach|make|win|score(?! [-$]*[0-9,]+$)) "
    r"|\b(?:the|at least) | (?:home|or more|(?:on|to|onto) (?:the |its |their )?foundations?"
    r"|from (?:the )?board)\b|[.!]$"
)
_AMOUNT = r"[0-9][0-9,]{0,10}(?![0-9,])"
_WIN = re.compile(r"(a )?win( the game)?|clear the board")
_NAMED_CARD = re.compile(rf"({'|'.join(_RANKS)}) of ({'|'.join(_SUITS)})s?")
_DOLLARS = re.compile(
    rf"(?:score )?(-?\$|\$-)({_AMOUNT})(?:\.00)?|(-?)({_AMOUNT}) ?(?:\$|dollars?)"
)
_SCORE = re.compile(rf"score (-?{_AMOUNT})|(-?{_AMOUNT}) ?pts")
_COUNTED = re.compile(rf"(?:all (?=4 |four |13 |thirteen |52 ))?(-?{_AMOUNT}|[a-z]+ ) ?([a-z]+)")


class Part(NamedTuple):
    """One thing that must hold: a `card` home, or a `number` of its rank, of cards or of points."""

    kind: int
    card: Card
    number: int

    @property
    def noun(self) -> str:
        """What its number counts, like "jacks" or "point"."""
        one = {CARDS: "card", POINTS: "point"}.get(self.kind) or RANK_NAMES[self.card.rank]
        if self.number == 1:
            return one
        return "sixes" if one == "six" else f"{one}s"

    def reached(self, heights: Sequence[int], score: int) -> int:
        """How much of this part the foundations and the score meet, to compare with `number`."""
        if self.kind == CARD:
            return int(heights[SUITS.index(self.card.suit)] >= self.card.rank)
        if self.kind == RANK:
            return sum(height >= self.card.rank for height in heights)
        return sum(heights) if self.kind == CARDS else score

    def __str__(self) -> str:
        return str(self.card) if self.kind == CARD else f"{self.number} {self.noun}"


_ALL_CARDS = Part(CARDS, DECK[0], len(DECK))
_KINDS = [(RANK, card) for card in DECK[:: len(SUITS)]] + [(CARDS, DECK[0]), (POINTS, DECK[0])]
_NOUNS = {Part(*kind, number).noun: kind for kind in _KINDS for number in (1, 2)}


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def _parts_in(text: str) -> list[Part]:
    """What a text with no "and" in it asks for."""
    words = _FILLER.sub("", _plain(text))
    if words != _plain(text) and re.search(r"(^|the |clear )(10|[2-9])s\b", text):
        raise RulesError(
            f"the goal {quoted(text.strip())} could mean one spade or all of a rank; "
            "write one like 9S or '4 nines'"
        )
    names = words.split()
    if names and all(CARD_PATTERN.fullmatch(name) and name != "??" for name in names):
        return [Part(CARD, Card.from_text(name), 1) for name in names]
    if match := _NAMED_CARD.fullmatch(words):
        return [Part(CARD, Card(_RANKS[match[1]], _SUITS[match[2]]), 1)]
    if match := _DOLLARS.fullmatch(words) or _SCORE.fullmatch(words):
        return [Part(POINTS, DECK[0], int(re.sub("[$,]", "", "".join(match.groups("")))))]
    if (match := _COUNTED.fullmatch(words)) and (
        part := _counted_part(text, match[1].strip().replace(",", ""), match[2])
    ):
        return [part]
    raise RulesError(
        f"{quoted(text.strip())} is not a goal; "
        "write one like 9C, '3 jacks', '30 cards' or '500 points'"
    )


def _counted_part(text: str, count: str, noun: str) -> Part | None:
    """A count and a noun, like "3 jacks". So many cards of a suit are that suit up to a card."""
    suit = _SUITS.get(noun.removesuffix("s"))
    if not (suit or noun in _NOUNS) or (count.isalpha() and count not in (*NUMBERS, "all")):
        return None
    kind, card = (CARD, DECK[0]) if suit else _NOUNS[noun]
    most = {CARD: KING, CARDS: len(DECK)}.get(kind, len(SUITS))
    number = most if count == "all" else NUMBERS.get(count) or int(count)
    is_senseless = count == "all" if kind == POINTS else not 1 <= number <= most
    if is_senseless:
        range_ = "a number of" if kind == POINTS else f"from 1 to {most}"
        plural = f"{noun.removesuffix('s')}s" if suit else Part(kind, card, most).noun
        raise RulesError(
            f"the goal {quoted(text.strip())} makes no sense; ask for {range_} {plural}"
        )
    return Part(CARD, Card(number, suit), 1) if suit else Part(kind, card, number)


class Goal(tuple[str, ...]):
    """What counts as a win, as in ``Goal("9C", "3 jacks")``. All the parts must hold at once.

    A part is a card that must be home, or like "3 jacks", "30 cards" or "500 points". In Vegas the
    points are dollars, and may be written "$50". A challenge's words will do too, like "clear 4
    kings" or "jack of clubs". ``Goal()`` is the usual win. A goal is a tuple of its parts' texts.
    """

    points: int | None  # the score that it asks for, if any
    _parts: tuple[Part, ...]
    _is_in_dollars: bool

    def __new__(cls, *parts: "str | Card | Iterable[str | Card]") -> Self:
        texts: list[str] = []
        for given in _texts_in(parts):
            pieces = [piece for piece in _GAP.split(given) if piece.strip()]
            texts += pieces or [given]
        others = [text for text in texts if not _WIN.fullmatch(_plain(text).rstrip(".!"))]
        found = {part for text in others for part in _parts_in(text)}
        if found and others != texts:
            found.add(_ALL_CARDS)
        goal = super().__new__(cls, map(str, sorted(found)))
        goal._is_in_dollars = any(_IN_DOLLARS.search(text) for text in texts) or any(
            isinstance(each, Goal) and each._is_in_dollars for each in parts
        )
        goal._parts = tuple(sorted(found)) or (_ALL_CARDS,)
        goal.points = max((part.number for part in found if part.kind == POINTS), default=None)
        return goal

    def is_met(self, foundations: Sequence[int], score: int) -> bool:
        """Whether it holds with these heights of clubs, diamonds, hearts and spades."""
        return all(part.reached(foundations, score) >= part.number for part in self._parts)

    def __str__(self) -> str:
        return " and ".join(self) or "win"

    def __repr__(self) -> str:
        return f"Goal({', '.join(map(repr, self))})"


def _texts_in(parts: Iterable[Any]) -> Iterator[str]:
    for each in parts:
        is_one = isinstance(each, str | Card | bytes | dict) or not isinstance(each, Iterable)
        for part in [each] if is_one else each:
            expect(part, str | Card, "a goal is text, like '9C' or '3 jacks', or a list of those")
            yield str(part)


def parts_of(goal: Goal) -> tuple[Part, ...]:
    return goal._parts


def is_in_dollars(goal: Goal) -> bool:
    """Whether a goal's score was written as money, which only Vegas scoring has."""
    return goal._is_in_dollars


def in_symbols(goal: Goal) -> str:
    """A goal as a player reads it, like "9♣ and 3 jacks"."""
    return " and ".join(it.card.symbol if it.kind == CARD else str(it) for it in parts_of(goal))


@functools.cache
def ways_to(goal: Goal) -> tuple[Heights, ...]:
    """The lowest heights of the foundations that have a goal's cards and ranks.

    There are four such ways to "3 jacks", one for each suit that is left out.
    """
    named = [0] * len(SUITS)
    ranked = [0] * len(SUITS)
    for kind, card, number in parts_of(goal):  # which rise in rank
        if kind == CARD:
            named[SUITS.index(card.suit)] = card.rank
        elif kind == RANK:
            ranked[:number] = [card.rank] * number
    least = max(least_total(goal) - (len(SUITS) - 1) * KING, 0)
    ways = {
        tuple(max(*heights, least) for heights in zip(named, order, strict=True))
        for order in itertools.permutations(ranked)
    }
    lowest = [way for way in ways if not any(_is_within(other, way) for other in ways - {way})]
    return tuple(sorted(lowest))


def _is_within(lower: Sequence[int], higher: Sequence[int]) -> bool:
    """Whether no foundation of the first heights is above the same one of the second."""
    return all(low <= high for low, high in zip(lower, higher, strict=True))


def least_total(goal: Goal) -> int:
    """The number in a goal's part like "30 cards", or 0 if it has none."""
    return max((part.number for part in parts_of(goal) if part.kind == CARDS), default=0)
