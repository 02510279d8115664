"""What a play achieves, and what another move would give up. Each is read off the position."""

from enum import Enum
from itertools import accumulate
from typing import NamedTuple

from ..game.cards import UNKNOWN, Card
from ..game.errors import MoveError
from ..game.moves import Move, MoveKind, Moves, to_column, to_foundation
from ..game.plays import first_play, is_for_good, is_safely_home, once_round, with_draws
from ..game.position import Position
from ..game.wording import as_clause, listed
from .lines import can_open, card_and_kind, is_idle

_MOST_NAMED = 3


class Gain(Enum):
    """What a play can achieve. Each value is its wording, for a `Reason` to fill in."""

    SHOWS_UNSEEN = "shows cards that you have not seen"
    WINS = "wins the game"
    MEETS_GOAL = "meets the goal"
    EMPTIES_COLUMN = "empties column {column}"
    TURNS_LAST = "turns over the last face-down card"
    TURNS_IN_DEEPEST = "turns over a card in the column with the most face-down cards"
    TURNS = "turns over a card in column {column}"
    MAKES_PLACE = "makes a place for the {card}"
    LETS_GO_HOME = "lets the {card} go to its foundation"
    LETS_GO_TO_COLUMN = "lets the {card} go to column {column}"
    BUILDS_FOUNDATION = "builds up a foundation"
    TAKES_LOWER_CARDS = "gives lower cards somewhere to go"
    UNCOVERS = "uncovers the {card}"
    UNCOVERS_WASTE = "uncovers the next card of the waste"
    PLAYS_FROM_STOCK = "brings a card from the stock into play"


class Reason(NamedTuple):
    """Why to make a play. As text it is a phrase like "empties column 3"."""

    gain: Gain
    card: Card = UNKNOWN
    column: int = 0

    def __str__(self) -> str:
        return self.gain.value.format(card=self.card.symbol, column=self.column)


class Harm(Enum):
    """What a move can give up. Each value is its wording, for a `Drawback` to fill in."""

    NO_PLACE = "the {cards} has no place to go"
    LOST_PLACE = "the {cards} has lost a place to go"
    COVERED = "the {cards} is covered"
    OUT_OF_REACH = "the {cards} is out of reach"
    SPACE_GONE = "an empty column is gone"
    NOT_TURNED_UP = "the stock no longer turns up the {cards}"
    NOT_THERE = "the {cards} is not there to build on"


class Drawback(NamedTuple):
    """Why not to make a move. As text it is a clause like "the 7♥ is covered"."""

    harm: Harm
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        if not self.cards:
            return self.harm.value
        return self.harm.value.format(cards=listed([card.symbol for card in self.cards], " or "))


def reason_for(position: Position, line: Moves) -> Reason:
    """Why to make the first play of `line`."""
    play = first_play(line)
    move = play[-1]
    if not move.moves_a_card:
        return Reason(Gain.SHOWS_UNSEEN)
    before = position.play(*play[:-1])
    after = before.play(move)
    if after.is_won:
        return Reason(Gain.MEETS_GOAL if after.rules.goal else Gain.WINS)
    return (
        _gain_in_column(before, move)
        or _enabled_move(before, after, move, line[len(play) :])
        or _plain_gain(before, move)
    )


def _gain_in_column(position: Position, move: Move) -> Reason | None:
    """The reason for a move that empties its column, or turns a card there."""
    source = position.column_of(move.card)
    if source is None or position.columns[source - 1].face_up[0] != move.card:
        return None
    other_depths = [len(column.face_down) for column in position.columns]
    depth = other_depths.pop(source - 1)
    if not depth:
        return Reason(Gain.EMPTIES_COLUMN, column=source)
    if depth == 1 and not any(other_depths):
        return Reason(Gain.TURNS_LAST, column=source)
    if depth > max(other_depths):
        return Reason(Gain.TURNS_IN_DEEPEST, column=source)
    return Reason(Gain.TURNS, column=source)


def _enabled_move(before: Position, after: Position, move: Move, rest: Moves) -> Reason | None:
    """The reason for a move that the `rest` of the line builds on, or that allows the next move."""
    for later in rest:
        if later.kind is MoveKind.TO_COLUMN and move.kind is MoveKind.TO_COLUMN:
            if after.columns[later.column - 1].face_up[-1:] == (move.card,):
                return Reason(Gain.MAKES_PLACE, later.card)
        elif later is rest[0] and later.moves_a_card and _is_new(later, before, after):
            if later.kind is MoveKind.TO_FOUNDATION:
                return Reason(Gain.LETS_GO_HOME, later.card)
            return Reason(Gain.LETS_GO_TO_COLUMN, later.card, later.column)
        after = after.play(later)
    return None


def _is_new(move: Move, before: Position, after: Position) -> bool:
    """Whether a move is legal `after`, and was not `before`."""
    return before.why_illegal(move) is not None and after.why_illegal(move) is None


def _plain_gain(position: Position, move: Move) -> Reason:
    """The reason for a move that has no better one."""
    if move.kind is MoveKind.TO_FOUNDATION:
        return Reason(Gain.BUILDS_FOUNDATION)
    if position.is_home(move.card):
        return Reason(Gain.TAKES_LOWER_CARDS)
    if source := position.column_of(move.card):
        run = position.columns[source - 1].face_up
        return Reason(Gain.UNCOVERS, run[run.index(move.card) - 1])
    return Reason(Gain.UNCOVERS_WASTE if len(position.waste) > 1 else Gain.PLAYS_FROM_STOCK)


def advantage_of(position: Position, plan: Moves) -> str | None:
    """A sentence on why to start on `plan` and not make the obvious move, if there is one."""
    play = first_play(plan)
    obvious = _obvious_move(position)
    if is_safely_home(position, play[-1]):
        return None
    if obvious and can_open(position, (obvious,), plan):
        return None
    if obvious and (drawback := _spoiled_move(position, obvious, plan)):
        return f"If you {as_clause(position, [obvious])} instead, {drawback}."
    if obvious and _depth_under(position, obvious):
        return None
    last = plan[-1]
    before = position.play(*plan[:-1])
    if len(plan) > len(play) and _depth_under(before, last):
        card = last.card.symbol
        source = before.column_of(last.card)
        return f"This clears the way to move the {card}, and turn a card in column {source}."
    return None


def why_better(position: Position, line: Moves, played: Move) -> str:
    """Sentences on what `line` achieves, and what the move `played` in its place gave up."""
    last = max((at for at, move in enumerate(line) if move.moves_a_card), default=0)
    gain = f"That {reason_for(position.play(*line[:last]), line[last:])}."
    if drawback := _spoiled_move(position, played, line) or _used_up(position, played, line):
        return f"{gain} After your move, {drawback}."
    if not played.moves_a_card and position.rules.passes is not None:
        return f"{gain} The passes are limited, so it pays to play before you draw."
    if is_for_good(position, played) and not _depth_under(position, played):
        return f"{gain} Your move turns no card, and cannot be taken back."
    return gain


def _spoiled_move(position: Position, played: Move, plan: Moves) -> Drawback | None:
    """What becomes of the first move of `plan` that could not be made after `played`."""
    position = position.play(played)
    for move in plan:
        if not move.moves_a_card or card_and_kind((move,)) == card_and_kind((played,)):
            continue
        if move.card == played.card:
            return None
        if move.column:
            places = _places_for(position, move.card)
            if not places:
                return Drawback(Harm.NO_PLACE, (move.card,))
            if move.column not in places:
                move = to_column(move.card, places[0])
        try:
            _, position = with_draws(position, [move])
        except MoveError:
            harm = Harm.COVERED if position.column_of(move.card) else Harm.OUT_OF_REACH
            return Drawback(harm, (move.card,))
    return None


def _used_up(position: Position, played: Move, line: Moves) -> Drawback | None:
    """What the move `played` uses up, for one that spoils no move of the better `line`."""
    after = position.play(played)
    end = position.play(*line)
    card = played.card
    if played.column and position.rules.build == "alternate":
        twin = card.twin
        is_waiting = _depth_under(after, to_foundation(twin)) or twin in after.waste + after.stock
        if is_waiting and not _places_for(after, twin):
            return Drawback(Harm.LOST_PLACE, (twin,))
    if _spaces_in(after) < min(_spaces_in(position), _spaces_in(end)):
        return Drawback(Harm.SPACE_GONE)
    kept = {*_in_reach(after), card}
    if missed := [each for each in _in_reach(position) if each not in kept]:
        return Drawback(Harm.NOT_TURNED_UP, tuple(missed[:_MOST_NAMED]))
    if played.kind is MoveKind.TO_FOUNDATION and not end.is_home(card):
        return Drawback(Harm.NOT_THERE, (card,))
    return None


def _places_for(position: Position, card: Card) -> list[int]:
    """The numbers of the columns that would take a card."""
    columns = enumerate(position.columns, 1)
    return [number for number, column in columns if column.accepts(card, position.rules)]


def _spaces_in(position: Position) -> int:
    return sum(not column.face_up for column in position.columns)


def _in_reach(position: Position) -> list[Card]:
    """The known cards that drawing alone would bring to the top of the waste, in that order."""
    positions = accumulate(once_round(position), Position.play, initial=position)
    tops = (each.waste[-1] for each in positions if each.waste)
    return list(dict.fromkeys(card for card in tops if card.is_known))


def _depth_under(position: Position, move: Move) -> int:
    """How many face-down cards lie right under a move's card."""
    if not move.moves_a_card:
        return 0
    return sum(len(down) for down, up in position.columns if move.card in up[:1])


def _obvious_move(position: Position) -> Move | None:
    """What most players would do: send a card home, turn one in a deep column, or use the waste."""

    def appeal(move: Move) -> tuple[bool, int]:
        return move.kind is MoveKind.TO_FOUNDATION, _depth_under(position, move)

    moves = [move for move in position.legal_moves() if move.moves_a_card]
    return max((move for move in moves if not is_idle(position, (move,))), key=appeal, default=None)
