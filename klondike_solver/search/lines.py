"""Lines for hints: a start that always makes progress, and their moves in a better order.

Each hint is worked out with no memory of the last.
A player gives a good line from any position, but one move on it may prefer another, and draws
and worried-back cards can be undone. So before a hint is given, the player is asked again after
each single move, as a user might ask. If that reaches progress, its moves are the hint, and
the same holds from every position on the way. If it goes round, the hint is the start of the
shortest way to acceptable progress, and each move of that shortens it. Either way progress
comes, and a game has only so much of it.
"""

import contextlib
from collections.abc import Callable, Hashable

from ..game import plays
from ..game.cards import DECK
from ..game.errors import MoveError
from ..game.moves import REDEAL, Move, MoveKind, Moves, length_of
from ..game.plays import Play, first_play, identity, with_draws
from ..game.position import Position
from ..game.scoring import Event, needs_points

LineFinder = Callable[[Position], Moves]


def line_to_progress(
    position: Position,
    plan: LineFinder,
    is_acceptable: plays.Condition,
    trusts_draws: bool = False,
    target: int = len(DECK),
) -> list[Move]:
    """Follow `plan`, asking it again after each move, until a move is progress or it has none to
    give.

    If that goes round in circles, return the fewest moves to progress that `is_acceptable`.
    `trusts_draws` lets a draw or a redeal pass as progress, for a plan that cannot go round the
    stock for ever. In a lost game, `target` is the most cards that can get home.
    """
    if needs_points(position.rules):  # `opening_of` sees to that
        return [*plan(position)]
    line: list[Move] = []
    seen = set()
    current = position
    while identity(current) not in seen:
        seen.add(identity(current))
        moves = plan(current)
        if trusts_draws and moves and not moves[0].moves_a_card:
            return [*line, *first_play(moves)]
        line += moves[:1]
        if not moves or plays.is_progress(current, moves[0]):
            return line
        if plays.undoes_progress(current, moves[0]):
            break
        current = current.play(moves[0])
    return plays.nearest_progress(position, is_acceptable, target)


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
    """Whether `line` starts with a play like this one, or would end the same if this play came
    first.
    """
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


def with_this_pass_first(position: Position, moves: Moves) -> Moves:
    """Reorder a line that opens with a redeal, so that progress which needs no redeal comes first.

    The same cards move to the same columns, with no more redeals in all.
    """
    if REDEAL not in first_play(moves) or not moves[-1].moves_a_card:
        return moves
    card_moves = [move for move in moves if move.moves_a_card]
    options = []
    aim = position.play(*moves)
    for index, move in enumerate(card_moves):
        with contextlib.suppress(MoveError):
            first, after = with_draws(position, [move])
            if REDEAL in first or not plays.is_progress(position, move):
                continue
            rest, end = with_draws(after, card_moves[:index] + card_moves[index + 1 :])
            if end.foundations == aim.foundations and (end.is_won or not aim.is_won):
                line = first + rest
                options.append((line.count(REDEAL), length_of(line), len(first), line))
    if not options:
        return moves
    redeals, _, _, best = min(options, key=lambda option: option[:3])
    return best if redeals <= moves.count(REDEAL) else moves
