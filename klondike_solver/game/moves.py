"""Moves, and how they are spelled."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, takewhile
from numbers import Integral

from .cards import CARD_PATTERN, UNKNOWN, Card
from .errors import MoveError, expect, quoted
from .rules import COLUMNS

MOVE_PATTERN = re.compile(rf"({CARD_PATTERN.pattern}):([1-{COLUMNS}Ff])")


class MoveKind(StrEnum):
    """The four things that a player can do."""

    DRAW = "draw"
    REDEAL = "redeal"
    TO_COLUMN = "to column"
    TO_FOUNDATION = "to foundation"


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A draw, a redeal, or `card` with all that lies on it to `column` (1-7) or its foundation.

    Where a move has no card or no column, they are ``??`` and 0.
    """

    kind: MoveKind
    card: Card = UNKNOWN
    column: int = 0

    def __post_init__(self) -> None:
        if type(self.kind) is not MoveKind:
            if self.kind not in list(MoveKind):
                raise MoveError(
                    f"{quoted(str(self.kind))} is no MoveKind; to read a move, use Move.from_text"
                )
            object.__setattr__(self, "kind", MoveKind(self.kind))
        expect(self.card, Card, "a move's card must be a Card", MoveError)
        expect(self.column, Integral, "a move's column must be a number", MoveError)
        has_card = self.kind in (MoveKind.TO_COLUMN, MoveKind.TO_FOUNDATION)
        if (self.card.is_known and not has_card) or (self.column and self.kind != "to column"):
            raise MoveError(f"a move of the kind '{self.kind}' has no such card or column")

    @classmethod
    def from_text(cls, text: str) -> "Move":
        """Read ``draw``, ``redeal``, ``5H:3`` or ``5H:F``."""
        expect(text, str, "a move must be a Move, or text like '5H:3'", MoveError)
        if text.lower() in (MoveKind.DRAW, MoveKind.REDEAL):
            return cls(MoveKind(text.lower()))
        match = MOVE_PATTERN.fullmatch(text)
        if not match or match[1] == "??":
            raise MoveError(
                f"{quoted(text)} is not a move; write draw, redeal, 5H:3 (columns 1-7) or 5H:F"
            )
        card = Card.from_text(match[1])
        return to_foundation(card) if match[2] in "Ff" else to_column(card, int(match[2]))

    @property
    def moves_a_card(self) -> bool:
        """Whether it moves a card, as a draw or a redeal does not."""
        return self.card.is_known

    def __str__(self) -> str:
        return f"{self.card}:{self.column or 'F'}" if self.moves_a_card else str(self.kind)

    def __repr__(self) -> str:
        return f"<Move {self}>"


Moves = Sequence[Move]

DRAW = Move(MoveKind.DRAW)
REDEAL = Move(MoveKind.REDEAL)


@functools.cache
def to_column(card: Card, column: int) -> Move:
    """The move of `card`, and all on it, to a column from 1 to 7."""
    return Move(MoveKind.TO_COLUMN, card, column)


@functools.cache
def to_foundation(card: Card) -> Move:
    return Move(MoveKind.TO_FOUNDATION, card)


def runs_of(moves: Iterable[Move]) -> Iterator[tuple[Move, ...]]:
    """Moves grouped as they are told: each card's move alone, and draws in a row together."""
    for moves_a_card, group in groupby(moves, lambda move: move.moves_a_card):
        run = tuple(group)
        yield from [(move,) for move in run] if moves_a_card else [run]


def shared_length(one: Iterable[object], other: Iterable[object]) -> int:
    """How many moves two lines have in common before they part."""
    pairs = zip(one, other, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def length_of(moves: Iterable[Move]) -> int:
    """The length of a solution, which counts every move but a redeal."""
    return sum(move.kind is not MoveKind.REDEAL for move in moves)
