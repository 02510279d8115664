"""How a player points out a slip to the coach: a wrong card on the board, or a wrong count."""

from collections.abc import Collection, Iterator, Sequence

from ...game.cards import DECK, SUITS, Card
from ...game.game import STOCK, whereabouts
from ...game.wording import as_sentence
from ...pictures.svg import FANNED
from .card_table import STRIP, WASTE, CardTable
from .display import Action, Button, Display, Spot

_CARDS_IN_ROW = 7
_NUMBERS_IN_ROW = 9


class Mendable:
    """The cards on a `table` that the player has told, less those that `began_home`.

    A pile's cards overlap too much for a finger. So a tap on a pile lists them, unless it has one.
    """

    def __init__(self, table: CardTable, began_home: Collection[Card]) -> None:
        self._table = table
        self._began_home = began_home

    def cards_in(self, pile: str) -> list[Card]:
        """The cards of a column, a suit's foundation, the waste's fan or the strip, as told."""
        position = self._table.position
        cards: Sequence[Card] = ()
        if pile in [*"1234567"]:
            down, up = position.columns[int(pile) - 1]
            cards = down + up
        elif pile in [*SUITS]:
            cards = [card for card in DECK if card.suit == pile and position.is_home(card)]
        elif pile == WASTE:
            cards = position.waste[-min(position.rules.draw, FANNED) :]
        elif pile == STRIP:
            cards = position.waste + position.stock
        told = (
            self._table.known_as(card)
            for card in cards
            if card not in self._table.hidden or card in self._table.picked
        )
        return [card for card in told if card not in self._began_home]

    def spots(self) -> Iterator[Spot]:
        """A spot on each pile that has a card to change."""
        for pile in STRIP, WASTE, *SUITS, *"1234567":
            cards = self.cards_in(pile)
            box = self._table.box_of_pile(pile)
            if len(cards) == 1:
                yield Spot(box, _spoken(cards[0]), "", Action("mend", str(cards[0])))
            elif cards:
                yield Spot(box, f"Change a card {_where(pile)}", "", Action("list", pile))

    def rows_for(self, pile: str) -> list[list[Button]]:
        """A button for each card of a pile."""
        buttons = [
            Button(
                card.symbol,
                Action("mend", str(card)),
                look="card red" if card.is_known and card.is_red else "card",
                spoken=_spoken(card),
            )
            for card in self.cards_in(pile)
        ]
        return _in_rows(buttons, _CARDS_IN_ROW)


def _spoken(card: Card) -> str:
    return f"Change the {card.symbol if card.is_known else 'unseen card'}"


def _where(pile: str) -> str:
    if pile.isdigit():
        return f"in column {pile}"
    return {STRIP: f"in the {STOCK} or waste", WASTE: "of the waste"}.get(pile, "of a foundation")


def _in_rows(buttons: list[Button], size: int) -> list[list[Button]]:
    return [buttons[start : start + size] for start in range(0, len(buttons), size)]


def rows_of_numbers(action: Action, allowed: range, current: int | None) -> list[list[Button]]:
    """A button for each count of cards that is `allowed`. Its number is the action's value."""
    buttons = [
        Button(
            str(number),
            Action(action.name, str(number), action.busy),
            look="card current" if number == current else "card",
        )
        for number in allowed
    ]
    return _in_rows(buttons, _NUMBERS_IN_ROW)


def point_out(display: Display, table: CardTable, card: Card, offer: Button | None) -> Card:
    """Say where a card has been placed, with any `offer` to mend that. Return the card to light."""
    on_table = next((stand_in for stand_in, it in table.picked.items() if it == card), card)
    place = whereabouts(on_table, table.position)
    display.say("", as_sentence(f"the {card.symbol} is already {place}"), "unknown", offer)
    return on_table
