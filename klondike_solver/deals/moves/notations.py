"""The ways of spelling a move. Ours names cards, and the other solvers' name piles."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from klondike_solver.game.cards import SUITS, Card
from klondike_solver.game.errors import MoveError
from klondike_solver.game.moves import DRAW, MOVE_PATTERN, REDEAL, Move, to_column, to_foundation
from klondike_solver.game.position import Position

# Piles are named here as Klondike-Solver names them: W, 1-7, and a foundation by its suit.
_MINIMAL_KLONDIKE_PILES = str.maketrans("ABCDEFGHIJKL", "WCDSH1234567")


class Notation(NamedTuple):
    """A pattern for one word, in upper case, and the moves that a word means in a position."""

    name: str
    example: str
    word: re.Pattern[str]
    moves_of: Callable[[str, Position], list[Move]]

    def fits(self, text: str) -> bool:
        """Whether `text` is a word of this notation."""
        return bool(self.word.fullmatch(text.upper())) and not text.startswith("??")


def _ours(word: str, _position: Position) -> list[Move]:
    move, _, count = word.partition("*")
    return [Move.from_text(move)] * int(count or 1)


def _klondike_solver(word: str, position: Position) -> list[Move]:
    if word.startswith("DR"):
        return [DRAW] * int(word[2:])
    if word == "NEW":
        return [REDEAL]
    if word.startswith("F"):
        return []
    return [_move(position, word[0], word[1], int(word[3:] or 1))]


def _ksolve(word: str, position: Position) -> list[Move]:
    if word.startswith("DR"):
        return [DRAW] * math.ceil(int(word[2:]) / position.rules.draw)
    return _klondike_solver(word, position)


def _minimal_klondike(word: str, position: Position) -> list[Move]:
    if word == "@":
        return [DRAW] if position.stock else [REDEAL, DRAW]
    piles = word.translate(_MINIMAL_KLONDIKE_PILES)
    return [_move(position, piles[0], piles[1], None)]


def _move(position: Position, source: str, target: str, count: int | None) -> Move:
    """The move of `count` cards, or else of the run that fits."""
    if source == "W":
        name, cards = "the waste", position.waste[-1:]
    elif source in SUITS:
        height = position.foundations[SUITS.index(source)]
        name, cards = f"foundation {source}", (Card(height, source),) if height else ()
    else:
        name, cards = f"column {source}", position.columns[int(source) - 1].face_up
    if not cards or len(cards) < (count or 1):
        raise MoveError(f"{name} has {len(cards) or 'no'} face-up cards to move")

    card = cards[-(count or 1)]
    if target == "W":
        raise MoveError("no card can be moved to the waste")
    if target in SUITS:
        if card.suit != target:
            raise MoveError(f"{card.symbol} does not belong on foundation {target}")
        return to_foundation(card)
    if count is None:
        card = next(filter(position.columns[int(target) - 1].accepts, cards), card)
    return to_column(card, int(target))


OURS = Notation(
    "our",
    "draw, redeal, 5H:3 (columns 1-7) or 5H:F",
    re.compile(rf"DRAW(?:\*[1-9][0-9]?)?|REDEAL|{MOVE_PATTERN.pattern}"),
    _ours,
)
KLONDIKE_SOLVER = Notation(
    "Klondike-Solver's",
    "DR2, NEW, W3 or 64-2",
    re.compile(r"DR[1-9][0-9]?|NEW|F[1-7]|[W1-7CDSH][1-7CDSH](?:-[1-9][0-9]?)?"),
    _klondike_solver,
)
MINIMAL_KLONDIKE = Notation(
    "MinimalKlondike's", "@, AG or KI", re.compile(r"@|[A-L]{2}"), _minimal_klondike
)
NOTATIONS = (OURS, KLONDIKE_SOLVER, MINIMAL_KLONDIKE)

# It cannot be told from Klondike-Solver's, so it serves only to explain a refusal.
KSOLVE = KLONDIKE_SOLVER._replace(moves_of=_ksolve)
