"""Hints that always make progress, although each is worked out with no memory of the last.

A planner gives a good line from any position, but one move on it may prefer another, and draws
and worried-back cards can be undone. So before a hint is given, the planner is asked again after
each single move, as a player might ask. If that reaches progress, its moves are the hint, and
the same holds from every position on the way. If it goes round, the hint is the start of the
shortest way to acceptable progress, and each move of that shortens it. Either way progress
comes, and a game has only so much of it.
"""

from collections.abc import Callable, Sequence

from klondike_solver.game.cards import DECK
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.game.scoring import Event
from klondike_solver.search.lines.plays import (
    Play,
    first_play,
    identity,
    is_for_good,
    is_progress,
    nearest_progress,
    undoes_progress,
)

Planner = Callable[[Position], Sequence[Move]]


def line_to_progress(
    position: Position,
    plan: Planner,
    is_acceptable: Callable[[Position], bool],
    trusts_draws: bool = False,
    target: int = len(DECK),
) -> list[Move]:
    """Moves that end in progress, or end where the planner has nothing more to say.

    `trusts_draws` lets a draw or a redeal pass as progress, for a planner that cannot go round the
    stock for ever. In a lost game, `target` is the most cards that can get home.
    """
    line: list[Move] = []
    seen, current = set(), position
    while identity(current) not in seen:
        seen.add(identity(current))
        moves = plan(current)
        if trusts_draws and moves and not moves[0].moves_a_card:
            return [*line, *first_play(moves)]
        line += moves[:1]
        if not moves or is_progress(current, moves[0]):
            return line
        if undoes_progress(current, moves[0]):
            break
        current = current.play(moves[0])
    return nearest_progress(position, is_acceptable, target)


def opening_for_points(position: Position, win: Sequence[Move]) -> Play:
    """The fewest moves of a high-scoring win that leave the player further on.

    That planner is too slow to ask after every move, and may worry back any card. So its hint runs
    on until a move is for good or, failing that, until more points can be had, or as many with more
    cards home. None of those can rise for ever.
    """

    def standing(each: Position) -> tuple[int, int]:
        cards_home = sum(each.foundations)
        return each.score - Event.TO_FOUNDATION.points * cards_home, cards_home

    current = position
    for count, move in enumerate(win, 1):
        after = current.play(move)
        if is_for_good(current, move) or standing(after) > standing(position):
            return tuple(win[:count])
        current = after
    return tuple(win)
