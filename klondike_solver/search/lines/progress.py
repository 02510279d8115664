"""Hints that always make progress, although each is worked out with no memory of the last.

A planner gives a good line from any position, but one move on it may prefer another, and draws
and worried-back cards can be undone. So before a hint is given, the planner is asked again after
each single move, as a player might ask. If that reaches progress, its moves are the hint, and
the same holds from every position on the way. If it goes round, the hint is the start of the
shortest way to acceptable progress, and each move of that shortens it. Either way progress
comes, and a game has only so much of it.
"""

from collections.abc import Callable, Hashable, Sequence

from klondike_solver.game.cards import DECK
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.lines.plays import (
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


def line_for_points(
    position: Position, plan: Planner, is_acceptable: Callable[[Position], bool]
) -> list[Move]:
    """The same for a planner that plays for the score, and is too slow to ask after every draw.

    It may worry back any card, and may come back to a position, so long as the score has risen.
    """
    line: list[Move] = []
    scores, current = dict[Hashable, int](), position
    while scores.get(identity(current), -1) < current.score:
        scores[identity(current)] = current.score
        play = first_play(plan(current))
        line += play
        if not play or is_for_good(current.play(*play[:-1]), play[-1]):
            return line
        current = current.play(*play)
    return nearest_progress(position, is_acceptable)
