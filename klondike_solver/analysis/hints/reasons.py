"""What a play achieves. Each reason is read off the position, so it is true."""

from collections.abc import Sequence

from klondike_solver.game.moves import Move, MoveKind
from klondike_solver.game.position import Position
from klondike_solver.search.lines.plays import first_play


def reason_for(position: Position, line: Sequence[Move]) -> str:
    """Why to make the first play of `line`, as a phrase like "empties column 3"."""
    play = first_play(line)
    move, rest = play[-1], line[len(play) :]
    if not move.moves_a_card:
        return "shows cards that you have not seen"
    before, after = position.play(*play[:-1]), position.play(*play)
    if after.is_won:
        return "wins the game"
    return (
        _gain_in_column(before, move)
        or _enabled_move(before, after, move, rest)
        or _plain_gain(before, move)
    )


def _gain_in_column(position: Position, move: Move) -> str | None:
    source = position.column_of(move.card)
    if source is None or position.columns[source - 1].face_up[0] != move.card:
        return None
    depths = [len(column.face_down) for column in position.columns]
    depth = depths.pop(source - 1)
    if not depth:
        return f"empties column {source}"
    if not any(depths) and depth == 1:
        return "turns over the last face-down card"
    if depth > max(depths):
        return "turns over a card in the column with the most face-down cards"
    return f"turns over a card in column {source}"


def _enabled_move(
    before: Position, after: Position, move: Move, rest: Sequence[Move]
) -> str | None:
    """The first later move that builds on this one, or that this one makes possible."""
    for later in rest:
        card = later.card
        if later.kind is MoveKind.TO_COLUMN and move.kind is MoveKind.TO_COLUMN:
            if after.columns[later.column - 1].face_up[-1:] == (move.card,):
                return f"makes a place for the {card.symbol}"
        elif later.moves_a_card and before.why_illegal(later) and not after.why_illegal(later):
            is_homeward = later.kind is MoveKind.TO_FOUNDATION
            if later is rest[0]:
                goal = "its foundation" if is_homeward else f"column {later.column}"
                return f"lets the {card.symbol} go to {goal}"
        after = after.play(later)
    return None


def _plain_gain(position: Position, move: Move) -> str:
    if move.kind is MoveKind.TO_FOUNDATION:
        return "builds up a foundation"
    if position.is_home(move.card):
        return "gives lower cards somewhere to go"
    if source := position.column_of(move.card):
        run = position.columns[source - 1].face_up
        return f"uncovers the {run[run.index(move.card) - 1].symbol}"
    if len(position.waste) > 1:
        return "uncovers the next card of the waste"
    return "brings a card from the stock into play"
