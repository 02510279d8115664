"""What never happens in a knot's game, in the terms that its story needs."""

import functools
import itertools

from ..game.cards import DECK, SUITS, Card
from ..game.position import Position
from ..proof.checker import BIT, Cards, Knot, bits, knot_game
from ..proof.facts import HEIGHTS, CardsSeen, Facts


class KnotFacts:
    """A lost knot game's cards, and what the checker's `facts` say of them."""

    def __init__(self, position: Position, knot: Knot, facts: Facts) -> None:
        game = knot_game(position, knot)
        self._facts = facts

        # Where the cards are at the start.
        self.knot = game.knot
        self.ordered = game.ordered
        self.reserve = game.start.unmoved & ~(game.locked | game.ordered)
        self.loose = game.start.loose
        self.awaited = game.start.unmoved | game.start.loose
        self.piles = [  # each column's locked cards, from the top down
            [card for card in reversed(down + up) if bits([card]) & game.locked]
            for down, up in position.columns
        ]

        self.never_moved = bits(DECK) & ~facts.moved  # from their locked place, or the stock
        self.never_on_top = game.ordered & ~facts.playable  # of the waste
        self.ever = facts.ever  # what is seen in any state at all

        # No one line moves all of these, and none could be left out. Those in the stock come first.
        self.clashing = cards_in(facts.clashing & game.ordered)
        self.clashing += cards_in(facts.clashing & game.locked)

    def while_playable(self, card: Card) -> CardsSeen:
        """What is seen while a card that has yet to move is face up, or on top of the waste."""
        if BIT[card] & self.reserve:
            return self.ever
        return self._facts.while_playable[DECK.index(card)]

    @functools.cached_property
    def heights(self) -> list[tuple[int, ...]]:
        """The heights of the four foundations, in each way that they are ever found."""
        every_way = enumerate(itertools.product(range(HEIGHTS), repeat=len(SUITS)))
        is_found = self._facts.heights
        return [heights for index, heights in every_way if is_found[index]]


def cards_in(cards: Cards) -> list[Card]:
    """The cards in a set of bits, in the order of the deck."""
    return [card for card in DECK if BIT[card] & cards]
