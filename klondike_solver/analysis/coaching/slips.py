"""A session with a slip put right: a card that was mistyped, or a stock that was miscounted."""

import dataclasses

from ...deals.sessions import CoachStep, Session
from ...game.cards import UNKNOWN, Card
from ...game.errors import KlondikeError, MoveError, PositionError, Remedy
from ...game.game import with_each_card
from ...game.moves import REDEAL, Move, Moves
from ...game.position import deck_of


class ImpossibleFixError(PositionError):
    """With the real `card` in place of the mistyped one, an earlier move would be illegal."""

    def __init__(self, card: Card, why: KlondikeError) -> None:
        super().__init__(
            f"the game so far could not have been played with the {card.symbol} there: {why}"
        )
        self.card = card


class OtherCardsHomeError(PositionError):
    """With the real card in place of the mistyped one, the app would have shown other cards."""

    def __init__(self, card: Card) -> None:
        cause = f"with the {card.symbol} there, other cards would have gone home by themselves"
        super().__init__(cause, remedy=Remedy.TELL_IT_AGAIN)


@dataclasses.dataclass(frozen=True)
class CardSwap:
    """Two cards that change places, wherever either is named."""

    one: Card
    other: Card

    def card(self, card: Card) -> Card:
        return {self.one: self.other, self.other: self.one}.get(card, card)

    def moves(self, moves: Moves) -> tuple[Move, ...]:
        return tuple(dataclasses.replace(move, card=self.card(move.card)) for move in moves)

    def step(self, step: CoachStep) -> CoachStep:
        cards = None if step.cards is None else tuple(map(self.card, step.cards))
        return step._replace(moves=self.moves(step.moves), cards=cards)


def with_cards_swapped(session: Session, typed: Card, real: Card) -> Session:
    """The session with each of two cards in the other's place.

    A last step that has only been advised may then be illegal. Any other raises an error.
    """
    swap = CardSwap(typed, real)
    try:
        start = with_each_card(session.start, swap.card)
    except PositionError as error:
        raise ImpossibleFixError(real, error) from None
    swapped = session._replace(start=start, steps=tuple(map(swap.step, session.steps)))
    try:
        swapped.replayed(swapped.played_steps)
    except KlondikeError as error:
        if session.aim.auto_home and not isinstance(error, MoveError):
            raise OtherCardsHomeError(real) from None
        raise ImpossibleFixError(real, error) from None
    return swapped


def may_be_miscounted(session: Session) -> bool:
    """Whether the stock's size was only the player's word, and no redeal has borne it out."""
    start = session.start
    has_redealt = any(REDEAL in step.moves for step in session.played_steps)
    return UNKNOWN in start.waste + start.stock and not (deck_of(start) or has_redealt)


def with_stock_recounted(session: Session, more: int) -> Session:
    """The session with `more` cards in its first stock, or fewer, and the rest under the waste."""
    start = session.start
    refusal = PositionError(
        "that count does not fit the cards that you have given; check each pile against yours"
    )
    if more >= 0:
        moved = start.waste[:more]
        piles = start.stock + moved, start.waste[more:]
    else:
        moved = start.stock[more:]
        piles = start.stock[:more], moved + start.waste
    if moved != (UNKNOWN,) * abs(more):
        raise refusal
    stock, waste = piles
    recounted = session._replace(start=dataclasses.replace(start, stock=stock, waste=waste))
    try:
        recounted.replayed(recounted.steps)
    except KlondikeError:
        raise refusal from None
    return recounted
