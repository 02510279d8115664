"""Make a line fit to be a hint: it must lead somewhere, and its moves come in a sensible order.

Each hint is worked out with no memory of the last. After one move of a good line, the search may
prefer another line, which undoes that move. Hints could then go round in circles.

So before a hint is given, we follow our own hints, one move at a time, until a move is *progress*:
a lasting gain, such as turning a card over. If that works, it also works from every position on the
way. If a position repeats first, the hint is instead the shortest way to progress that does no
harm, and each move along that way makes it shorter. A game has only so much progress in it, so the
hints must end.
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
    find_line: LineFinder,
    is_acceptable: plays.Condition,
    trusts_draws: bool = False,
    target: int = len(DECK),
) -> list[Move]:
    """Moves from a position that end in progress, or that end where there is no line to follow.

    `find_line` gives a good line from any position. Only its first move is made, and then it is
    asked again. If that goes round in circles, the result is instead the fewest moves to progress
    whose position `is_acceptable`.

    `trusts_draws` lets a draw or a redeal pass as progress, if `find_line` cannot go round the
    stock for ever. In a lost game, `target` is the most cards that can get home.
    """
    if needs_points(position.rules):  # `opening_for_points` makes sure of progress instead
        return [*find_line(position)]
    line: list[Move] = []
    seen = set()
    current = position
    while identity(current) not in seen:
        seen.add(identity(current))
        moves = find_line(current)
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
