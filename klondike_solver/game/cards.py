"""The 52 cards, and how they are spelled."""

import operator
import re
from typing import NamedTuple, SupportsIndex

from .errors import PositionError, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACE = 1
KING = 13
RANK_NAMES = ["", "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANK_NAMES += ["jack", "queen", "king"]

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f")
_RANK = r"(?:10|[2-9ATJQKatjqk])"
_SUIT = r"(?:[CDHScdhs♣♦♥♠♧♢♡♤❤][\ufe0e\ufe0f]?)"
CARD_PATTERN = re.compile(rf"{_RANK}{_SUIT}|{_SUIT}{_RANK}|\?\?")


class _RankAndSuit(NamedTuple):
    rank: int
    suit: str


_ONE_OF_EACH: "dict[Card, Card]" = {}  # a card is compared far sooner with its very self


class Card(_RankAndSuit):
    """A rank from 1 (ace) to 13 (king), and a suit: ``"C"``, ``"D"``, ``"H"`` or ``"S"``."""

    __slots__ = ()

    def __new__(cls, rank: int, suit: str) -> "Card":
        """Make a card. Rank 0 is for ``??``, and for the top of an empty foundation."""
        if rank not in range(KING + 1) or suit not in (*SUITS, "?" if rank == 0 else SUITS[0]):
            raise PositionError(
                f"there is no card of rank {rank!r} and suit {suit!r}; "
                f"ranks run from {ACE} to {KING}, and the suits are 'C', 'D', 'H' and 'S'"
            )
        card = super().__new__(cls, int(rank), suit)
        return _ONE_OF_EACH.setdefault(card, card)

    @classmethod
    def from_text(cls, text: str) -> "Card":
        """Read ``TH``, ``10h``, ``10♥`` or ``h10``; ``??`` is an unknown card."""
        if not (isinstance(text, str) and CARD_PATTERN.fullmatch(text)):
            raise PositionError(f"{quoted(str(text))} is not a card; write one like 7H, TS or AD")
        if text == "??":
            return UNKNOWN
        letters = text.translate(_SUIT_LETTERS).upper().replace("10", "T")
        rank, suit = sorted(letters, key=SUITS.__contains__)
        return cls(RANKS.index(rank) + 1, suit)

    @property
    def is_known(self) -> bool:
        """Whether it is a real card, and not ``??``."""
        return self.rank != 0

    @property
    def is_red(self) -> bool:
        """Whether it is a diamond or a heart."""
        return self.suit in "DH"

    @property
    def twin(self) -> "Card":
        """The other card of this rank and colour."""
        return Card(self.rank, SUITS[-1 - SUITS.index(self.suit)])

    @property
    def symbol(self) -> str:
        """The card as a player reads it: ``7♥``, ``10♠``."""
        if not self.is_known:
            return "??"
        return RANKS[self.rank - 1].replace("T", "10") + SUIT_SYMBOLS[self.suit]

    def fits_on(self, parent: "Card", build: str = "alternate") -> bool:
        """Whether this card may lie on `parent` in a column, under this rule for building."""
        if self.rank + 1 != parent.rank or not self.is_known:
            return False
        if build == "alternate":
            return self.is_red != parent.is_red
        return build == "any" or self.suit == parent.suit

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit if self.is_known else "??"

    def __repr__(self) -> str:
        return f"<Card {self}>"


UNKNOWN = Card(0, "?")

# A card's place in this tuple is its number in arrays of whole decks.
DECK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
CARD_NUMBERS = {card: number for number, card in enumerate(DECK)}


def as_card(card: Card | str | SupportsIndex) -> Card:
    """A card, given as itself, its name, or its place in `DECK`."""
    if isinstance(card, Card):
        return card
    if isinstance(card, str):
        return Card.from_text(card.strip())
    if isinstance(card, SupportsIndex) and operator.index(card) in range(len(DECK)):
        return DECK[card]
    raise PositionError(f"{quoted(str(card))} is not a card; give one like '7H', or 0 to 51")
