"""A position as sprites, and the boxes and spoken names of the cards and piles in it."""

from collections.abc import Collection, Mapping
from itertools import chain

from ...game.cards import DECK, RANK_NAMES, SUITS, UNKNOWN, Card
from ...game.game import STOCK
from ...game.moves import Move
from ...game.position import Position, foundation_tops
from ...game.wording import counted, listed
from ...pictures import art, svg
from .display import Display, Highlight

# The names of the piles. A column's name is its number, as in a move.
WASTE = "waste"
FOUNDATIONS = "F"
STRIP = "strip"  # above the piles, with the order of the waste and the stock
PILES = STOCK, WASTE, FOUNDATIONS, *"1234567"

Box = tuple[int, int, int, int]  # x, y, width and height

_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))


class CardTable:
    """A position laid out for the page.

    `position` has a stand-in for each `hidden` card, which is shown as any card `picked` for it. A
    sprite's number is its card's place in the game's `start`. So it stays the same when the card
    becomes known, and the page can let it glide. The strip lists only the cards `in_strip`, and
    with none of those the board starts below it.
    """

    def __init__(
        self,
        position: Position,
        hidden: Collection[Card],
        start: Position,
        picked: Mapping[Card, Card] | None = None,
        in_strip: Collection[Card] = DECK,
        spread: svg.Spread = svg.NO_SPREAD,
    ) -> None:
        self.position = position
        self.hidden = {*hidden}
        self.picked = picked or {}
        places = chain(*chain(*start.columns), start.waste, start.stock, DECK)
        self.numbers = {card: number for number, card in enumerate(dict.fromkeys(places))}
        self._top = 0 if in_strip else svg.PILES_TOP - svg.MARGIN
        self._spread = spread._replace(height=spread.height + self._top)
        left_out = {svg.number_of(card, is_in_strip=True) for card in {*DECK} - {*in_strip}}
        scene = svg.scene_of(position, self.hidden, self._spread)
        self._scene = {number: scene[number] for number in scene if number not in left_out}

    def draw(
        self,
        display: Display,
        lit: Collection[Card] = (),
        shades_others: bool = False,
        named: Collection[Card] = (),
    ) -> None:
        """Put the cards on the display. One that is `lit` has a ring, and a `named` one a dot."""
        named = svg.fit_for_dots(self.position, named, self.hidden)
        display.named = {card.symbol: self.numbers[card] for card in named}
        for number, sprite in svg.marked(self._scene, lit, shades_others, named).items():
            card = svg.card_numbered(number)
            sprite = sprite._replace(picture=sprite.picture._replace(card=self.known_as(card)))
            own_number = (
                self.numbers[card] + len(DECK) if sprite.picture.is_mini else self.numbers[card]
            )
            display.sprites[own_number] = sprite.as_json()
        display.top = self._top
        display.height = svg.height_for(self._scene.values())

    def draw_with(self, display: Display, highlight: Highlight) -> None:
        """Put the cards on the display, with all that a highlight points out."""
        self.draw(display, highlight.cards, highlight.is_knot, highlight.named)
        if highlight.arrow:
            display.arrow = self.arrow_for(self.position, highlight.arrow)

    def arrow_for(self, before: Position, move: Move) -> dict[str, str]:
        """The arrow for a move from `before`, which is this position or the one that led to it."""
        return svg.arrow_for(before, move, self.hidden, self._spread)

    def box_of(self, card: Card) -> Box:
        """Where a card is on the board."""
        sprite = self._scene[svg.number_of(card)]
        return sprite.x, sprite.y, art.WIDTH, art.HEIGHT

    def box_of_pile(self, pile: str) -> Box:
        """Where a pile is, or the strip, or the foundation of one suit.

        A column's box reaches down to its last card, and the waste's across its fan.
        """
        if pile.isdigit():
            ends = [self.box_of(card)[1] for card in self.position.columns[int(pile) - 1][1]]
            height = max(ends, default=svg.COLUMNS_TOP) - svg.COLUMNS_TOP + art.HEIGHT
            return svg.left_of(int(pile)), svg.COLUMNS_TOP, art.WIDTH, height
        if pile == STRIP:
            return 0, 0, svg.WIDTH, svg.PILES_TOP
        spans = {suit: (at, at) for at, suit in enumerate(SUITS, svg.FIRST_FOUNDATION)}
        spans |= {STOCK: (1, 1), WASTE: (2, 3), FOUNDATIONS: (svg.FIRST_FOUNDATION, 7)}
        first, last = spans[pile]
        width = svg.left_of(last) - svg.left_of(first) + art.WIDTH
        return svg.left_of(first), svg.PILES_TOP, width, art.HEIGHT

    def known_as(self, card: Card) -> Card:
        """The card as the player knows it: itself, the card picked for it, or ``??``."""
        return self.picked.get(card, UNKNOWN) if card in self.hidden else card

    def name_of(self, card: Card) -> str:
        """A card's name for a screen reader, like "seven of hearts"."""
        card = self.known_as(card)
        if not card.is_known:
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
        if not down:
            return f"Column {pile}: {self._names(up)}"
        under = len(down) if self.hidden.issuperset(down) else self._names(down)
        return f"Column {pile}: {under} face down, then {self._names(up)}"

    def _names(self, cards: Collection[Card]) -> str:
        return listed([*map(self.name_of, cards)]) if cards else "empty"
