"""A position as sprites, and the boxes and spoken names of the cards and piles in it."""

from collections.abc import Collection, Mapping
from itertools import chain

from ...game.cards import DECK, RANK_NAMES, SUITS, UNKNOWN, Card
from ...game.game import STOCK
from ...game.moves import Move
from ...game.plays import moved_card
from ...game.position import Position, foundation_tops
from ...game.wording import counted, listed
from ...pictures import art, svg
from .display import Display

WASTE, FOUNDATIONS = "waste", "F"  # a column is its number, as in a move
PILES = STOCK, WASTE, FOUNDATIONS, *"1234567"

Box = tuple[int, int, int, int]

_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))


class Table:
    """`position` has a stand-in for each `hidden` card, which shows any card `picked` for it.

    A sprite's number is its card's place in the game's `start`, so it stays the same when the card
    becomes known, and the page can let it glide.
    """

    def __init__(
        self,
        position: Position,
        hidden: Collection[Card],
        start: Position,
        picked: Mapping[Card, Card] | None = None,
    ) -> None:
        self.position, self.hidden, self.picked = position, {*hidden}, picked or {}
        places = chain(*chain(*start.columns), start.waste, start.stock, DECK)
        self.numbers = {card: number for number, card in enumerate(dict.fromkeys(places))}
        self._sprites = svg.sprites(position, self.hidden)

    def draw(
        self, display: Display, lit: Collection[Card] = (), shades_others: bool = False
    ) -> None:
        sprites = svg.sprites(self.position, self.hidden, lit, shades_others)
        for key, sprite in sprites.items():
            is_in_strip, card = divmod(key, len(DECK))
            if (known := self.known_as(DECK[card])).is_known:
                sprite = sprite._replace(art=sprite.art.replace("unknown", str(known)))
            display.sprites[self.numbers[DECK[card]] + is_in_strip * len(DECK)] = sprite._asdict()
        display.height = svg.height_for(sprites.values())

    def arrow(self, before: Position, move: Move) -> dict[str, str]:
        card = DECK.index(moved_card(before, move))
        start, end = (svg.sprites(at, self.hidden)[card] for at in (before, before.play(move)))
        return svg.arrow_between(start, end)

    def box_of(self, card: Card, is_in_strip: bool = False) -> Box:
        sprite = self._sprites[DECK.index(card) + is_in_strip * len(DECK)]
        size = (art.MINI_WIDTH, art.MINI_HEIGHT) if is_in_strip else (art.WIDTH, art.HEIGHT)
        return sprite.x, sprite.y, *size

    def box_of_pile(self, pile: str) -> Box:
        """A column's reaches down to its last card, and the waste's across its fan."""
        if pile.isdigit():
            ends = [self.box_of(card)[1] for card in self.position.columns[int(pile) - 1][1]]
            height = max(ends, default=svg.COLUMNS_TOP) - svg.COLUMNS_TOP + art.HEIGHT
            return svg.left_of(int(pile)), svg.COLUMNS_TOP, art.WIDTH, height
        first, last = {STOCK: (1, 1), WASTE: (2, 3), FOUNDATIONS: (svg.FIRST_FOUNDATION, 7)}[pile]
        width = svg.left_of(last) - svg.left_of(first) + art.WIDTH
        return svg.left_of(first), svg.PILES_TOP, width, art.HEIGHT

    def known_as(self, card: Card) -> Card:
        return self.picked.get(card, UNKNOWN) if card in self.hidden else card

    def name_of(self, card: Card) -> str:
        if not (card := self.known_as(card)).is_known:
            return "an unknown card"
        return f"{RANK_NAMES[card.rank]} of {_SUIT_NAMES[card.suit]}"

    def describe(self, pile: str) -> str:
        """All that can be seen of a pile, for a screen reader."""
        position = self.position
        if pile == STOCK:
            return f"Stock: {counted(len(position.stock), 'card')}"
        if pile == FOUNDATIONS:
            return f"Foundations: {self._names(foundation_tops(position))}"
        if pile == WASTE:
            return f"Waste, top card last: {self._names(position.waste[-position.rules.draw :])}"
        down, up = position.columns[int(pile) - 1]
        is_known = not self.hidden.issuperset(down)
        under = f"{self._names(down) if is_known else len(down)} face down, then " * bool(down)
        return f"Column {pile}: {under}{self._names(up)}"

    def _names(self, cards: Collection[Card]) -> str:
        return listed([*map(self.name_of, cards)]) if cards else "empty"
