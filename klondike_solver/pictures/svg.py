"""A board as SVG.

From the top down: a strip with the order of the waste and the stock; the stock, the fanned waste
and the foundations; and the columns.
"""

import html
import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..deals.games import format_position
from ..game.cards import CARD_NUMBERS, DECK, SUITS, UNKNOWN, Card, as_card
from ..game.errors import MoveError, expect
from ..game.game import filled_in
from ..game.moves import Move
from ..game.plays import moved_card
from ..game.position import Position, expect_position
from ..game.rules import COLUMNS
from ..game.wording import heading_of, in_words
from ..proof.checker import Knot
from . import art

MARGIN = 10
WIDTH = COLUMNS * (art.WIDTH + MARGIN) + MARGIN
STRIP_TOP = 26
PILES_TOP = STRIP_TOP + art.MINI_HEIGHT + MARGIN
COLUMNS_TOP = PILES_TOP + art.HEIGHT + 26
FIRST_FOUNDATION = COLUMNS - len(SUITS) + 1  # the column that it stands over

FANNED = 3
_FAN_STEP = 41
_MINI_STEP = art.MINI_WIDTH + 2
_FACE_STEP = 25
_KNOWN_BACK_STEP = 21
_BACK_STEP = 11

_FELT = "#1b6b40"
_ARROW = '<path d="{d}" transform="{transform}" fill="{fill}" stroke="{stroke}"/>'
_CAPTION_HEIGHT = 20
_LETTERS_ACROSS = 76  # a longer label is squeezed to fit


class Sprite(NamedTuple):
    """A card's picture at a place on the board. `depth` counts from the bottom of its `pile`."""

    picture: art.Picture
    x: int
    y: int
    pile: str
    depth: int
    mark: art.Mark | None = None

    @property
    def pieces(self) -> list[art.Piece]:
        """The artwork that it is drawn with, from the back to the front."""
        return [self.picture, self.mark] if self.mark else [self.picture]

    def as_json(self) -> dict[str, str | int]:
        """What `page/board.js` needs in order to draw it."""
        return {
            "art": self.picture.name,
            "mark": self.mark.name if self.mark else "",
            "x": self.x,
            "y": self.y,
            "pile": self.pile,
            "depth": self.depth,
        }


class Spread(NamedTuple):
    """A column's face-up cards lie up to `step` apart, if the board then fits into `height`."""

    step: int
    height: int


NO_SPREAD = Spread(_FACE_STEP, 0)

# A board's sprites. A card's number is its place in `DECK`, plus 52 for its copy in the strip.
Scene = dict[int, Sprite]


def number_of(card: Card, is_in_strip: bool = False) -> int:
    """The number of a card's sprite in a `Scene`."""
    return CARD_NUMBERS[card] + len(DECK) if is_in_strip else CARD_NUMBERS[card]


def card_numbered(number: int) -> Card:
    """The card that a sprite's number stands for."""
    return DECK[number % len(DECK)]


def left_of(column: int) -> int:
    """The x at which a column starts, by its number from 1."""
    return MARGIN + (column - 1) * (art.WIDTH + MARGIN)


def scene_of(position: Position, unknown: Collection[Card], spread: Spread = NO_SPREAD) -> Scene:
    """Lay out a sprite for each card, and another for each card in the strip.

    `position` has stand-ins for the `unknown` cards, so that each keeps its number as it moves.
    """
    scene = Scene()

    def add(card: Card, is_face_up: bool, x: int, y: int, pile: str, depth: int) -> None:
        is_in_strip = pile == "strip"
        picture = art.Picture(UNKNOWN if card in unknown else card, is_face_up, is_in_strip)
        scene[number_of(card, is_in_strip)] = Sprite(picture, x, y, pile, depth)

    for depth, card in enumerate(reversed(position.stock)):
        add(card, False, left_of(1), PILES_TOP, "stock", depth)
    covered = max(len(position.waste) - min(position.rules.draw, FANNED), 0)
    for depth, card in enumerate(position.waste):
        x = left_of(2) + max(depth - covered, 0) * _FAN_STEP
        add(card, True, x, PILES_TOP, "waste", depth)
    for card in filter(position.is_home, DECK):
        x = left_of(FIRST_FOUNDATION + SUITS.index(card.suit))
        add(card, True, x, PILES_TOP, card.suit, card.rank)
    for number, (down, up) in enumerate(position.columns, 1):
        y = COLUMNS_TOP
        for depth, card in enumerate(down):
            add(card, False, left_of(number), y, str(number), depth)
            y += _BACK_STEP if card in unknown else _KNOWN_BACK_STEP
        room = spread.height - MARGIN - art.HEIGHT - y
        step = max(min(room // max(len(up) - 1, 1), spread.step), _FACE_STEP)
        for depth, card in enumerate(up, len(down)):
            add(card, True, left_of(number), y, str(number), depth)
            y += step
    for place, card in enumerate(position.waste + position.stock):
        add(card, place < len(position.waste), MARGIN + place * _MINI_STEP, STRIP_TOP, "strip", 0)
    return scene


def marked(
    scene: Scene, lit: Collection[Card], shades_others: bool = False, named: Collection[Card] = ()
) -> Scene:
    """The scene with a ring on each `lit` card. A `named` card gets a dot, and is never shaded."""

    def kind_for(card: Card) -> art.MarkKind | None:
        if card in named:
            return art.MarkKind.RING_AND_DOT if card in lit else art.MarkKind.DOT
        if card in lit:
            return art.MarkKind.RING
        return art.MarkKind.SHADE if shades_others else None

    with_marks = dict(scene)
    for number, sprite in scene.items():
        if kind := kind_for(card_numbered(number)):
            with_marks[number] = sprite._replace(mark=art.Mark(kind, sprite.picture.is_mini))
    return with_marks


def fit_for_dots(
    position: Position, named: Collection[Card], unknown: Collection[Card]
) -> list[Card]:
    """Those of the `named` cards on which a dot could be seen. One under another at home cannot."""
    above = dict(zip(DECK, DECK[len(SUITS) :], strict=False))
    known = sorted({*named} - {*unknown}, key=number_of)
    return [card for card in known if not position.is_home(above.get(card, UNKNOWN))]


def height_for(sprites: Iterable[Sprite]) -> int:
    """The height of a board that has room for all of these sprites."""
    return max([COLUMNS_TOP, *(each.y for each in sprites)]) + art.HEIGHT + MARGIN


def pieces_in(sprites: Iterable[Sprite]) -> set[art.Piece]:
    """All the artwork that these sprites need."""
    return {piece for sprite in sprites for piece in sprite.pieces}


def to_svg(position: Position, *, move: Move | str | None = None, knot: Knot | None = None) -> str:
    """A picture of a position. It can show a `move` that is to be made, and light up a `knot`.

    A face-down card that is known has its name on its back.
    """
    expect_position(position)
    expect(move, Move | str | None, "a move is needed, like '5H:3'", MoveError)
    expect(knot, Knot | None, "a Knot is needed, as explain gives")
    filled = filled_in(position)
    scene = scene_of(filled, position.unknown_cards)
    sprites = list(scene.values())
    lit = [*map(as_card, knot.cards)] if knot else []
    title = heading_of(position)
    arrow = ""
    if move is not None:
        position.play(move)  # which refuses an illegal one
        move = Move.from_text(move) if isinstance(move, str) else move
        card = moved_card(filled, move)
        end = scene_of(filled.play(move), position.unknown_cards)[number_of(card)]
        sprites.append(end)
        lit.append(card)
        arrow = _ARROW.format(**_arrow_between(scene[number_of(card)], end))
        title += f". {in_words(position, [move])}"
    shown = marked(scene, lit, shades_others=knot is not None)
    height = height_for(sprites) + _CAPTION_HEIGHT
    caption = _label(heading_of(position), MARGIN, height - MARGIN, "start")
    words = f"<desc>{html.escape(format_position(position))}</desc>"
    return drawing(shown, pieces_in(shown.values()), height, title, words + caption + arrow)


def drawing(
    shown: Scene, pieces: Iterable[art.Piece], height: int, title: str, more: str = ""
) -> str:
    """An SVG of the table with a scene on it. It defines `pieces`, and ends with `more` SVG."""
    size = f'width="{WIDTH}" height="{height}"'
    from_the_back = sorted(shown.values(), key=lambda each: each.depth)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" {size} '
        'role="img" font-family="Arial, Helvetica, sans-serif">',
        f"<title>{html.escape(title)}</title>",
        art.definitions(pieces),
        f'<rect {size} rx="8" fill="{_FELT}"/>',
        *_table(),
        '<g class="cards">',
        *map(_use, from_the_back),
        "</g>",
        more + "</svg>",
    ]
    return "\n".join(parts).encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _table() -> Iterable[str]:
    """The labels, and the outlines of empty piles."""
    yield _label("The waste, and then the stock", MARGIN, 18, "start")
    places = [(number, COLUMNS_TOP) for number in range(1, COLUMNS + 1)]
    places += [(number, PILES_TOP) for number in range(1, COLUMNS + 1) if number != 3]
    for number, y in places:
        x = left_of(number)
        yield (
            f'<rect x="{x + 1}" y="{y + 1}" width="{art.WIDTH - 2}" height="{art.HEIGHT - 2}" '
            f'rx="4" fill="none" stroke="{art.CHALK}" stroke-opacity=".45"/>'
        )
        if y == COLUMNS_TOP:
            yield _label(str(number), x + art.WIDTH // 2, y - 6, "middle")
        elif number >= FIRST_FOUNDATION:
            suit = SUITS[number - FIRST_FOUNDATION]
            yield art.suit_shape(suit, x + art.WIDTH / 2, y + art.HEIGHT / 2, 30, "#5a9c75")


def _use(sprite: Sprite) -> str:
    pieces = (f'<use href="#{art.PREFIX}{piece.name}"/>' for piece in sprite.pieces)
    return f'<g transform="translate({sprite.x} {sprite.y})">{"".join(pieces)}</g>'


def _label(text: str, x: int, y: int, anchor: str) -> str:
    look = f'font-size="14" fill="{art.CHALK}" text-anchor="{anchor}"'
    if len(text) > _LETTERS_ACROSS:
        look += f' textLength="{WIDTH - 2 * MARGIN}" lengthAdjust="spacingAndGlyphs"'
    return f'<text x="{x}" y="{y}" {look}>{html.escape(text)}</text>'


def arrow_for(
    position: Position, move: Move, unknown: Collection[Card], spread: Spread = NO_SPREAD
) -> dict[str, str]:
    """The attributes of an SVG path, for the arrow of a move from a position with stand-ins."""
    number = number_of(moved_card(position, move))
    before, after = (scene_of(it, unknown, spread) for it in (position, position.play(move)))
    return _arrow_between(before[number], after[number])


def _arrow_between(start: Sprite, end: Sprite) -> dict[str, str]:
    """The attributes of an SVG path, for an arrow from one sprite to another."""
    across = end.x - start.x
    down = end.y - start.y
    length = math.hypot(across, down)
    angle = math.degrees(math.atan2(down, across))
    place = f"translate({start.x + art.WIDTH // 2} {start.y + 34}) rotate({angle:.1f})"
    shape = f"M0-3H{length - 18:.0f}v-7l18 10l-18 10v-7H0Z"
    return {"d": shape, "transform": place, "fill": art.ACCENT, "stroke": "#4a3400"}
