"""What a play achieves. Each reason is read off the position, so it is true."""

from itertools import accumulate

from ..game.cards import Card
from ..game.errors import MoveError
from ..game.moves import Move, MoveKind, Moves, to_column, to_foundation
from ..game.plays import first_play, is_for_good, is_safely_home, once_round, with_draws
from ..game.position import Position
from ..game.wording import in_words, listed
from ..search.lines import can_open, gist_of, is_idle

_MOST_NAMED = 3


def reason_for(position: Position, line: Moves) -> str:
    """Why to make the first play of `line`, as a phrase like "empties column 3"."""
    play = first_play(line)
    move, rest = play[-1], line[len(play) :]
    if not move.moves_a_card:
        return "shows cards that you have not seen"
    before, after = position.play(*play[:-1]), position.play(*play)
    if after.is_won:
        return "meets the goal" if after.rules.goal else "wins the game"
    gain = _gain_in_column(before, move) or _enabled_move(before, after, move, rest)
    return gain or _plain_gain(before, move)


def advantage_of(position: Position, plan: Moves) -> str | None:
    """Why to start on `plan` and not make the obvious move, if there is anything to say."""
    play, obvious = first_play(plan), _obvious_move(position)
    if is_safely_home(position, play[-1]):
        return None
    if obvious and can_open(position, (obvious,), plan):
        return None
    if obvious and (harm := _harm_of(position, obvious, plan)):
        words = in_words(position, [obvious])
        return f"If you {words[0].lower()}{words[1:]} instead, {harm}."
    last, before = plan[-1], position.play(*plan[:-1])
    source = before.column_of(last.card) if last.moves_a_card else None
    turns_one = obvious is not None and _depth_under(position, obvious) > 0
    if len(plan) > len(play) and _depth_under(before, last) and not turns_one:
        card = last.card.symbol
        return f"This clears the way to move the {card}, and turn a card in column {source}."
    return None


def why_better(position: Position, line: Moves, played: Move) -> str:
    """What a line achieves, and what the move that was played in its place gave up."""
    last = max((at for at, move in enumerate(line) if move.moves_a_card), default=0)
    gain = f"That {reason_for(position.play(*line[:last]), line[last:])}."
    if harm := _harm_of(position, played, line) or _loss_of(position, played, line):
        return f"{gain} After your move, {harm}."
    if not played.moves_a_card and position.rules.passes is not None:
        return f"{gain} The passes are limited, so it pays to play before you draw."
    is_hasty = is_for_good(position, played) and not _depth_under(position, played)
    return gain + " Your move turns no card, and cannot be taken back." * is_hasty


def _loss_of(position: Position, played: Move, line: Moves) -> str | None:
    """What a move uses up, if it spoils no move of the line."""
    after, end, card = position.play(played), position.play(*line), played.card
    if played.column and position.rules.build == "alternate":
        twin = card.twin
        is_waiting = _depth_under(after, to_foundation(twin)) or twin in after.waste + after.stock
        if is_waiting and not any(column.accepts(twin, after.rules) for column in after.columns):
            return f"the {twin.symbol} has lost a place to go"
    if _spaces_in(after) < min(_spaces_in(position), _spaces_in(end)):
        return "an empty column is gone"
    kept = {*_in_reach(after), card}
    if missed := [each.symbol for each in _in_reach(position) if each not in kept]:
        return f"the stock no longer turns up the {listed(missed[:_MOST_NAMED], ' or ')}"
    if played.kind is MoveKind.TO_FOUNDATION and not end.is_home(card):
        return f"the {card.symbol} is not there to build on"
    return None


def _spaces_in(position: Position) -> int:
    return sum(not column.face_up for column in position.columns)


def _in_reach(position: Position) -> list[Card]:
    """The known cards that drawing alone would bring to the top of the waste."""
    turns = accumulate(once_round(position), Position.play, initial=position)
    return [*{card: 0 for each in turns for card in each.waste[-1:] if card.is_known}]


def _depth_under(position: Position, move: Move) -> int:
    """The face-down cards that lie right under a move's card."""
    columns = position.columns if move.moves_a_card else ()
    return sum(len(down) for down, up in columns if move.card in up[:1])


def _obvious_move(position: Position) -> Move | None:
    """What most players would do: send a card home, turn one in a deep column, or use the waste."""
    moves = [m for m in position.legal_moves() if m.moves_a_card and not is_idle(position, (m,))]
    homeward = MoveKind.TO_FOUNDATION
    return max(moves, key=lambda m: (m.kind is homeward, _depth_under(position, m)), default=None)


def _harm_of(position: Position, obvious: Move, plan: Moves) -> str | None:
    """The first move of the plan that the obvious move would take away."""
    position = position.play(obvious)
    for move in plan:
        if not move.moves_a_card or gist_of((move,)) == gist_of((obvious,)):
            continue
        if move.card == obvious.card:
            return None
        columns = enumerate(position.columns, 1)
        places = [number for number, column in columns if column.accepts(move.card, position.rules)]
        if move.column and not places:
            return f"the {move.card.symbol} has no place to go"
        move = move if move.column in (0, *places) else to_column(move.card, places[0])
        try:
            _, position = with_draws(position, [move])
        except MoveError:
            is_covered = position.column_of(move.card) is not None
            return f"the {move.card.symbol} is {'covered' if is_covered else 'out of reach'}"
    return None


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


def _enabled_move(before: Position, after: Position, move: Move, rest: Moves) -> str | None:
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
