"""The part of a line that a hint gives, and which plays come to the same."""

from collections.abc import Hashable

from ..game import plays
from ..game.errors import MoveError
from ..game.moves import REDEAL, MoveKind, Moves
from ..game.plays import Play, first_play, with_draws
from ..game.position import Position
from ..game.scoring import Event, needs_points


def opening_of(position: Position, line: Moves) -> Play:
    """The start of a line that a hint gives: its first play or, for points, a little more."""
    return opening_for_points(position, line) if needs_points(position.rules) else first_play(line)


def opening_for_points(position: Position, line: Moves) -> Play:
    """The fewest moves of a high-scoring line that leave the player further on.

    The search for points is too slow to ask after every move, and may worry back any card. So its
    hint runs on until a move is for good or, failing that, until more points can be had, or as many
    with more cards home. None of those can rise for ever.
    """

    def points_and_cards(each: Position) -> tuple[int, int]:
        cards_home = sum(each.foundations)
        return each.score - Event.TO_FOUNDATION.points * cards_home, cards_home

    current = position
    for count, move in enumerate(line, 1):
        after = current.play(move)
        if plays.is_for_good(current, move) or points_and_cards(after) > points_and_cards(position):
            return tuple(line[:count])
        current = after
    return tuple(line)


def card_and_kind(play: Play) -> Hashable:
    """A play's card, and whether it goes home. Its column is left out, as runs can swap parents."""
    return (play[-1].card, play[-1].kind) if play[-1].moves_a_card else None


def distinct_plays(position: Position) -> list[Play]:
    """One play for each card and kind of move that the position allows."""
    found = [play for play in plays.all_plays(position) if play[-1].moves_a_card]
    last_first = {card_and_kind(play): play for play in reversed(found)}
    return list(reversed(last_first.values()))


def is_idle(position: Position, play: Play) -> bool:
    """Whether a play gains nothing by itself: it shifts a king or a run, or fetches a card back."""
    before = position.play(*play[:-1])
    move = play[-1]
    return move.kind is MoveKind.TO_COLUMN and not plays.is_for_good(before, move)


def can_open(position: Position, play: Play, line: Moves) -> bool:
    """Whether `line` starts with a play like this, or would end the same if this came first."""
    if card_and_kind(first_play(line)) == card_and_kind(play):
        return True
    card_moves = [move for move in line if move.moves_a_card]
    own = next((move for move in card_moves if card_and_kind((move,)) == card_and_kind(play)), None)
    if own is None or own is line[-1]:  # the last move turns a card, and what follows it may change
        return False
    card_moves.remove(own)
    try:
        moves, reached = with_draws(position, [own, *card_moves])
    except MoveError:
        return False
    end = position.play(*line)
    is_in_time = end.rules.passes is None or moves.count(REDEAL) <= line.count(REDEAL)
    return is_in_time and reached.columns == end.columns
