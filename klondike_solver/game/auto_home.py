"""The moves that many apps make by themselves, as the coach takes them to be.

A card on top of a column or of the waste goes home once it can, and both foundations of the other
colour are within one rank of it. One such move never prevents another, so their order is no matter.
"""

from collections.abc import Iterator

from .cards import SUITS, Card
from .moves import Move, MoveKind, Moves, to_foundation
from .position import Position, illegal, is_over

_HEARTS_AND_DIAMONDS = 1, 2  # their places in `SUITS`
_CLUBS_AND_SPADES = 0, 3


def _goes_by_itself(card: Card, foundations: tuple[int, ...]) -> bool:
    if not card.is_known or card.rank != foundations[SUITS.index(card.suit)] + 1:
        return False
    other_colour = _CLUBS_AND_SPADES if card.is_red else _HEARTS_AND_DIAMONDS
    return all(foundations[suit] >= card.rank - 1 for suit in other_colour)


def _next_automatic_move(position: Position) -> Move | None:
    tops = [up[-1] for _, up in position.columns if up]
    for card in (*tops, *position.waste[-1:]):
        if _goes_by_itself(card, position.foundations):
            return None if is_over(position) else to_foundation(card)
    return None


def automatic_moves(position: Position) -> tuple[tuple[Move, ...], Position]:
    """The moves that are now made by themselves, and the position in which they end.

    No ``??`` moves, so there may be more once it is known. None is made after a goal is met.
    """
    moves = []
    while move := _next_automatic_move(position):
        moves.append(move)
        position = position.play(move)
    return tuple(moves), position


def settled(position: Position) -> Position:
    """The position once every automatic move has been made."""
    return automatic_moves(position)[1]


def settled_positions(position: Position, moves: Moves) -> Iterator[Position]:
    """The position after each of a player's moves, and the automatic ones that follow it."""
    for number, move in enumerate(moves, 1):
        if reason := position.why_illegal(move):
            raise illegal(number, move, reason)
        position = settled(position.play(move))
        yield position


def players_moves(start: Position, moves: Moves) -> tuple[Move, ...]:
    """A plain line without the moves that would have been made by themselves."""
    position = settled(start)
    kept = []
    for number, move in enumerate(moves, 1):
        if move.kind is MoveKind.TO_FOUNDATION and position.is_home(move.card):
            continue
        if reason := position.why_illegal(move):
            raise illegal(number, move, f"once cards have gone home by themselves, {reason}")
        position = settled(position.play(move))
        kept.append(move)
    return tuple(kept)
