"""The ways to make or revisit a move on the board: its buttons, and its cards to tap."""

from itertools import count

from ...analysis.mistakes import Label
from ...engine.limits import Verdict
from ...game.cards import Card
from ...game.errors import MoveError
from ...game.game import STOCK
from ...game.moves import REDEAL, Move, Moves
from ...game.position import Position, foundation_tops
from ...game.rules import Rules
from ...game.wording import counted, in_words, win_words
from .card_table import FOUNDATIONS, PILES, WASTE, CardTable
from .display import Action, Button, Spot
from .review_notes import Remark

_SIGNS: dict[Verdict | None, str] = {Verdict.WINNABLE: "✓ ", Verdict.UNWINNABLE: "✗ "}
_REVIEW_SIGNS: dict[Label | None, str] = {"inaccuracy": " ?!", "mistake": " ?", "blunder": " ??"}


def number_asked_for(value: str, now: int) -> int:
    """The number of a move to go to. With a sign, `value` counts on or back from `now`."""
    try:
        number = int(value)
    except ValueError:
        raise MoveError("a move's number is needed") from None
    return now + number if value.startswith(("+", "-")) else number


def is_to_a_later_space(position: Position, move: Move) -> bool:
    """Whether a move is to an empty column other than the first, and so need not be offered."""
    spaces = [number for number, (_, up) in enumerate(position.columns, 1) if not up]
    return move.column in spaces[1:]


def numbers_in_list(moves: Moves) -> list[str]:
    """Each move's number, like "12. ". A redeal has none, as a solution's length leaves it out."""
    numbers = count(1)
    return ["" if move == REDEAL else f"{next(numbers)}. " for move in moves]


def _short_name(move: Move) -> str:
    return f"{move.card.symbol}→{move.column or 'home'}" if move.moves_a_card else str(move)


def _effect(verdict: Verdict | None, rules: Rules) -> str:
    """What a move does, as in ", which loses". Empty if that is not known."""
    effects = {Verdict.WINNABLE: win_words(rules).keeps, Verdict.UNWINNABLE: "loses"}
    return f", which {effects[verdict]}" if verdict in effects else ""


def button_for_choice(position: Position, move: Move, verdict: Verdict | None) -> Button:
    """A move in the list of those that can be made now."""
    label = _SIGNS.get(verdict, "") + _short_name(move)
    spoken = in_words(position, [move]) + _effect(verdict, position.rules)
    return Button(label, Action("play", str(move)), look=verdict or "", spoken=spoken)


def button_for_played(
    step: int,
    number: str,
    move: Move | None,
    is_current: bool,
    verdict: Verdict | None,
    remark: Remark | None,
    rules: Rules,
) -> Button:
    """The move that follows a `step`, in the list of the game's moves. None is for a secret one.

    A review's label is shown by a sign, as in chess, and leads to the board before the move.
    """
    name = number + (_short_name(move) if move else "…")
    label = _SIGNS.get(verdict, "") + name
    spoken = name + _effect(verdict, rules)
    looks = [verdict or ""]
    if remark:
        label += _REVIEW_SIGNS.get(remark.label, "")
        spoken += f". {remark.lead}"
        looks.append("marked")
    if is_current:
        looks.append("current")
    go_to = Action("go", str(step if remark else step + 1))
    return Button(label, go_to, "", " ".join(looks).strip(), spoken)


def spots_to_read(table: CardTable) -> list[Spot]:
    """A spot for each pile, which a screen reader can describe and a tap does not change."""
    return [Spot(table.box_of_pile(pile), table.describe(pile), pile) for pile in PILES]


def spots_for(table: CardTable, choices: dict[Move, Verdict | None], busy: str = "") -> list[Spot]:
    """What can be tapped: every pile, and over those each card that can be picked up.

    If a card's move may take long to answer, `busy` says why.
    """
    position = table.position
    spots = []

    def lift(pile: str, *run: Card) -> Spot:
        moves = {move: it for move, it in choices.items() if move.card == run[0]}
        ways = [it for it in moves if not is_to_a_later_space(position, it)]
        is_plain = len(ways) == 1 and pile != FOUNDATIONS  # a stray tap takes nothing back
        return Spot(
            table.box_of(run[0]),
            f"{table.name_of(run[0])}, {counted(len(ways), 'move')}",
            pile,
            Action("play", str(ways[0]), busy) if is_plain else None,
            str(run[0]),
            [table.numbers[card] for card in run],
            {str(move.column or FOUNDATIONS): verdict or "" for move, verdict in moves.items()},
        )

    for pile in PILES:
        action = Action("turn") if pile == STOCK else None
        look = "redeal" if pile == STOCK and REDEAL in choices else ""
        spots.append(Spot(table.box_of_pile(pile), table.describe(pile), pile, action, look=look))
        if pile.isdigit():
            up = position.columns[int(pile) - 1].face_up
            spots += (lift(pile, *up[depth:]) for depth in range(len(up)))
        elif pile != STOCK:
            tops = position.waste[-1:] if pile == WASTE else foundation_tops(position)
            spots += (lift(pile, card) for card in tops)
    return spots
