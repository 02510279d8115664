"""Deals that a program hands over: positions, digits, decks, or an array of decks."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

import numpy as np

from klondike_solver.deals.files.lines import source_line
from klondike_solver.deals.formats import digits
from klondike_solver.deals.shuffles.bulk import Decks, as_array, as_cards
from klondike_solver.game.cards import DECK, Card, as_card
from klondike_solver.game.errors import KlondikeError, PositionError, UnknownCardsError, expect
from klondike_solver.game.position import Position
from klondike_solver.game.rules import Rules
from klondike_solver.game.scoring import starting_score
from klondike_solver.game.view import filled_in, is_all_known

Deal = Position | str | Iterable[Card | str | SupportsIndex]

# Checked deals. Fresh ones are an array, unless one of them has moved on.
Deals = Decks | Sequence[Position]

_ROWS_AT_ONCE = 1 << 16
_IN_ORDER = list(range(len(DECK)))


def checked(deals: Iterable[Deal]) -> Deals:
    """The deals, with every card known. A bad one is named by its index."""
    rule = "deals must be a list or an array of deals; for deals' numbers, use seeds"
    expect(deals, Iterable, rule, PositionError)
    if isinstance(deals, str):
        raise PositionError("deals must be a list or an array of deals, and not one text")
    if isinstance(deals, np.ndarray) and deals.dtype.kind not in "OU":
        return _checked_array(deals)
    decks, positions = bytearray(), dict[int, Position]()
    for index, deal in enumerate(deals):
        found = _named_in_errors(index, deal)
        if isinstance(found, Position):
            positions[index], found = found, DECK
        decks += as_array([found]).tobytes()
    array = np.frombuffer(decks, np.int8).reshape(-1, len(DECK))
    if not positions:
        return array
    return [
        positions.get(at) or Position.from_deck(as_cards(deck)) for at, deck in enumerate(array)
    ]


def _checked_array(decks: np.ndarray) -> Decks:
    if decks.dtype.kind not in "iu" or decks.shape[1:] != (len(DECK),):
        raise PositionError(
            f"an array of deals holds whole numbers in the shape (n, {len(DECK)}), "
            f"and this one holds {decks.dtype} in the shape {decks.shape}"
        )
    for start in range(0, len(decks), _ROWS_AT_ONCE):
        is_bad = (np.sort(decks[start : start + _ROWS_AT_ONCE]) != _IN_ORDER).any(axis=1)
        for index in start + np.flatnonzero(is_bad):
            _named_in_errors(int(index), decks[index])
    return np.array(decks, np.int8)  # a copy, which the caller cannot change under the search


def _named_in_errors(index: int, deal: Deal) -> Position | Sequence[Card]:
    try:
        return _deck_or_position(deal)
    except KlondikeError as error:
        raise type(error)(f"deals[{index}]: {str(error).removeprefix('line 0: ')}") from None


def _deck_or_position(deal: Deal) -> Position | Sequence[Card]:
    if isinstance(deal, str) and digits.is_mostly_digits(line := source_line(0, deal)):
        return digits.deck_in([line])
    if not isinstance(deal, Position):
        expect(deal, Iterable, "a deal must be a Position, 156 digits or 52 cards", PositionError)
        cards = deal if isinstance(deal, str) else [*map(as_card, deal)]
        if isinstance(cards, list) and len(cards) == len(DECK) == len({*cards} & {*DECK}):
            return cards
        deal = Position.from_deck(cards)  # which says what is wrong, unless that is only a ??
    if not is_all_known(deal):
        if len(deal.unknown_cards) > 1:
            raise UnknownCardsError("some cards are unknown (??), and this needs every card")
        deal = filled_in(deal)
    return digits.deck_of(deal) or deal


def positions_in(deals: Deals, rules: Rules) -> Iterable[Position]:
    """Checked deals as positions, under these rules."""
    if isinstance(deals, np.ndarray):
        return (Position.from_deck(as_cards(deck), rules) for deck in deals)
    return (_under(position, rules) for position in deals)


def _under(position: Position, rules: Rules) -> Position:
    is_same_unit = rules.scoring is position.rules.scoring
    score = position.score if is_same_unit else starting_score(rules, sum(position.foundations))
    return dataclasses.replace(position, rules=rules, score=score)
