"""What a player may know."""

import dataclasses
from itertools import chain

from klondike_solver.game.cards import UNKNOWN, Card
from klondike_solver.game.position import Column, Position


def players_view(position: Position) -> Position:
    """The position with ``??`` for each card that a fair player has not seen.

    Those are the face-down cards and, in the first of a limited number of passes, the stock. With
    unlimited passes the stock counts as known, as looking through it costs only points.
    """
    view = with_face_down_cards_hidden(position)
    if position.rules.passes is not None and position.pass_number == 1:
        return dataclasses.replace(view, stock=(UNKNOWN,) * len(position.stock))
    return view


def with_face_down_cards_hidden(position: Position) -> Position:
    """The position with ``??`` for each face-down card."""
    columns = tuple(Column((UNKNOWN,) * len(down), up) for down, up in position.columns)
    return dataclasses.replace(position, columns=columns)


def has_open_stock(view: Position) -> bool:
    """Whether the stock is known, and can be gone through any number of times."""
    return view.rules.passes is None and all(card.is_known for card in view.waste + view.stock)


def is_all_known(position: Position) -> bool:
    """Whether there is no ``??``."""
    piles = chain(position.stock, position.waste, *chain(*position.columns))
    return UNKNOWN not in piles


def filled_in(position: Position) -> Position:
    """The position with its unknown cards put in the gaps in order. With one, that is deduction."""
    spare = iter(position.unknown_cards)

    def fill(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card if card.is_known else next(spare) for card in pile)

    return dataclasses.replace(
        position,
        columns=tuple(Column(fill(down), fill(up)) for down, up in position.columns),
        stock=fill(position.stock),
        waste=fill(position.waste),
    )
