"""The ways of spelling a move. Ours names cards, and the other solvers' name piles."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...game.cards import SUITS, Card
from ...game.errors import MoveError
from ...game.moves import DRAW, MOVE_PATTERN, REDEAL, Move, to_column, to_foundation
from ...game.plays import draws_for, turn_of_stock
from ...game.position import Position

# Piles are named here as Klondike-Solver names them: W, 1-7, and a foundation by its suit.
_MINIMAL_KLONDIKE_PILES = str.maketrans("ABCDEFGHIJKL", "WCDSH1234567")
_LONELYBOT_PILES = str.maketrans("ABCDEFGHIJKL", "WHDCS1234567")
_ARROW_PILES = str.maketrans("D♣♦♥♠", "WCDHS")


class Notation(NamedTuple):
    """A pattern for one word, in upper case, and the moves that a word means in a position."""

    name: str
    example: str
    word: str
    moves_of: Callable[[str, Position], list[Move]]

    def fits(self, text: str) -> bool:
        return bool(re.fullmatch(self.word, text.upper())) and not text.startswith("??")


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
        return draws_for(position, int(word[2:]))
    return _klondike_solver(word, position)


def _minimal_klondike(word: str, position: Position) -> list[Move]:
    if word == "@":
        return [DRAW] if position.stock else [REDEAL, DRAW]
    piles = word.translate(_MINIMAL_KLONDIKE_PILES)
    return [_move(position, piles[0], piles[1], None)]


def _lonelybot_letters(word: str, position: Position) -> list[Move]:
    if word == "@":
        return [turn_of_stock(position)]
    piles = word.translate(_LONELYBOT_PILES)
    return [_move(position, piles[0], piles[1], None)]


def _lonelybot_arrows(word: str, position: Position) -> list[Move]:
    if word == "=":
        return _lonelybot_letters("@", position)
    name, _, piles = word.partition(":")
    source, target = piles.translate(_ARROW_PILES).split("▸")
    move = _move(position, source, target, None)
    card = Card.from_text(name)
    if move.card != card:
        raise MoveError(f"{card.symbol} cannot move from there")
    return [move]


def _move(position: Position, source: str, target: str, count: int | None) -> Move:
    """The move of `count` cards, or else of the run that fits."""
    if source == "W":
        name = "the waste"
        cards = position.waste[-1:]
    elif source in SUITS:
        height = position.foundations[SUITS.index(source)]
        name = f"foundation {source}"
        cards = (Card(height, source),) if height else ()
    else:
        name = f"column {source}"
        cards = position.columns[int(source) - 1].face_up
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
        column = position.columns[int(target) - 1]
        if (fitting := [each for each in cards if column.accepts(each, position.rules)])[1:]:
            raise MoveError(f"any part of {name}'s run could go there; name its card, as in 5H:3")
        card = fitting[0] if fitting else card
    return to_column(card, int(target))


_OUR_WORD = rf"DRAW(?:\*[1-9][0-9]?)?|REDEAL|{MOVE_PATTERN.pattern}"
_PILES = r"DR[1-9][0-9]?|NEW|F[1-7]|[W1-7CDSH][1-7CDSH](?:-[1-9][0-9]?)?"
_ARROW = r"=|(?:10|[2-9AJQK])[♣♦♥♠]:[1-7D♣♦♥♠]▸[1-7♣♦♥♠]"

OURS = Notation("our", "draw, redeal, 5H:3 (columns 1-7) or 5H:F", _OUR_WORD, _ours)
KLONDIKE_SOLVER = Notation("Klondike-Solver's", "DR2, NEW, W3 or 64-2", _PILES, _klondike_solver)
MINIMAL_KLONDIKE = Notation("MinimalKlondike's", "@, AG or KI", "@|[A-L]{2}", _minimal_klondike)
LONELYBOT_ARROWS = Notation("lonelybot's", "= or 8♣:6▸4", _ARROW, _lonelybot_arrows)
NOTATIONS = (OURS, KLONDIKE_SOLVER, MINIMAL_KLONDIKE, LONELYBOT_ARROWS)

# Only play tells it from MinimalKlondike's.
LONELYBOT_LETTERS = MINIMAL_KLONDIKE._replace(name="lonelybot's", moves_of=_lonelybot_letters)

# It cannot be told from Klondike-Solver's, so it serves only to explain a refusal.
KSOLVE = KLONDIKE_SOLVER._replace(moves_of=_ksolve)
