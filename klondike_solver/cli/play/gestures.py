"""What pointing at a pile means: pick a card up, put it down, or neither."""

from typing import NamedTuple

from klondike_solver.cli.play.placement import STOCK, WASTE, Pile
from klondike_solver.game.cards import SUITS, Card
from klondike_solver.game.moves import DRAW, REDEAL, Move, to_column, to_foundation
from klondike_solver.game.position import Position


class Holding(NamedTuple):
    """A card that has been picked up. By key, any run of the column that fits will do."""

    pile: Pile
    card: Card
    takes_any_run: bool = False


def face_up_in(position: Position, pile: Pile) -> tuple[Card, ...]:
    """The cards of a pile that could be picked up."""
    if isinstance(pile, int):
        return position.columns[pile - 1].face_up
    if pile in (STOCK, WASTE):
        return position.waste[-1:] if pile == WASTE else ()
    height = position.foundations[SUITS.index(pile)]
    return (Card(height, pile),) if height else ()


def held_cards(position: Position, holding: Holding | None) -> tuple[Card, ...]:
    """The held card and all that lie on it."""
    if holding is None:
        return ()
    cards = face_up_in(position, holding.pile)
    return cards[cards.index(holding.card) :]


def gesture(
    position: Position, holding: Holding | None, pile: Pile, card: Card | None, by_key: bool
) -> Move | Holding | str | None:
    """A move to try, a card to hold, a message, or None to let go."""
    if pile == STOCK:
        return DRAW if position.stock else REDEAL
    if holding and holding.pile == pile and (by_key or holding.card == card):
        return None
    if holding and holding.pile != pile and pile != WASTE:
        return drop(position, holding, pile)

    cards = face_up_in(position, pile)
    if not cards:
        return "There is no card there."
    if by_key or pile == WASTE:
        return Holding(pile, cards[0], by_key)
    return Holding(pile, card) if card in cards else "That card is face down."


def drop(position: Position, holding: Holding, pile: Pile) -> Move:
    """The move that puts what is held on a column, or else on its own foundation."""
    choices = held_cards(position, holding) if holding.takes_any_run else (holding.card,)
    if not isinstance(pile, int):
        return to_foundation(choices[-1])
    return to_column(next(filter(position.columns[pile - 1].accepts, choices), choices[0]), pile)


def marks_for(position: Position, moves: tuple[Move, ...]) -> set[Card | Pile]:
    """The cards and piles that a hint is about."""
    marks: set[Card | Pile] = {STOCK} if not moves[0].moves_a_card else set()
    move = moves[-1]
    if move.moves_a_card:
        target: Pile = move.column or move.card.suit
        marks |= {move.card, *(face_up_in(position, target)[-1:] or [target])}
    return marks
