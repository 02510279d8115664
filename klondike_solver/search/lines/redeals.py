"""Where in a line the waste is turned over."""

import contextlib
from collections.abc import Sequence

from klondike_solver.game.errors import MoveError
from klondike_solver.game.moves import REDEAL, Move, length_of
from klondike_solver.game.position import Position
from klondike_solver.search.lines.plays import first_play, is_progress
from klondike_solver.search.lines.unpacking import Line


def with_cheapest_redeals(position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    """The line with each redeal made as early as it can be, if that scores more.

    A redeal takes at most the points that the player has, so it is best paid for before more come.
    """
    in_stock = {*position.stock, *position.waste}
    early: list[Move] = []
    since_stock_card: list[Move] = []
    for move in moves:
        since_stock_card.append(move)
        if move.card in in_stock:
            in_stock.remove(move.card)
            if REDEAL in since_stock_card:
                since_stock_card.sort(key=lambda each: each.moves_a_card)
            early, since_stock_card = early + since_stock_card, []
    early += since_stock_card
    return early if position.play(*early).score > position.play(*moves).score else moves


def with_this_pass_first(position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    """A line that opens with a redeal, but with any of its progress that needs none made first.

    The same cards move to the same columns, with no more redeals in all.
    """
    if REDEAL not in first_play(moves) or not moves[-1].moves_a_card:
        return moves
    card_moves = [move for move in moves if move.moves_a_card]
    options, heights = [], position.play(*moves).foundations
    for index, move in enumerate(card_moves):
        with contextlib.suppress(MoveError):
            line = Line(position)
            line.make(move)
            if REDEAL in line.moves or not is_progress(position, move):
                continue
            draws = len(line.moves)
            for other in card_moves[:index] + card_moves[index + 1 :]:
                line.make(other)
            if line.position.foundations == heights:
                options.append((line.moves.count(REDEAL), length_of(line.moves), draws, line.moves))
    redeals, *_, best = min(options, key=lambda each: each[:3], default=(0, moves))
    return best if redeals <= moves.count(REDEAL) else moves
