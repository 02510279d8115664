"""A board as SVG.

From the top down: a strip with the order of the waste and the stock; the stock, the fanned waste
and the foundations; and the columns.
"""

import html
import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from ..deals.games import format_position
from ..game.cards import DECK, SUITS, Card, as_card
from ..game.errors import MoveError, expect
from ..game.game import filled_in
from ..game.moves import Move
from ..game.plays import moved_card
from ..game.position import Position, expect_position
from ..game.rules import COLUMNS
from ..game.wording import heading_of, in_words
from ..proof import Knot
from . import art

MARGIN = 10
WIDTH = COLUMNS * (art.WIDTH + MARGIN) + MARGIN
STRIP_TOP = 26
PILES_TOP = STRIP_TOP + art.MINI_HEIGHT + MARGIN
COLUMNS_TOP = PILES_TOP + art.HEIGHT + 26
FIRST_FOUNDATION = COLUMNS - len(SUITS) + 1  # the column that it stands over

FANNED, _FAN_STEP, _MINI_STEP = 3, 41, art.MINI_WIDTH + 2
_FACE_STEP, _KNOWN_BACK_STEP, _BACK_STEP = 25, 21, 11

_Place = tuple[Card, str, int, int, str, int]  # the side that shows, x, y, the pile and the depth
_FELT = "#1b6b40"
_ARROW = '<path d="{d}" transform="{transform}" fill="{fill}" stroke="{stroke}"/>'
_CAPTION_HEIGHT = 20
_LETTERS_ACROSS = 76  # a longer label is squeezed to fit


class Sprite(NamedTuple):
    """A piece of `art`, perhaps with a mark over it. `depth` counts from the bottom of its pile."""

    art: str
    mark: str
    x: int
    y: int
    pile: str
    depth: int


def left_of(column: int) -> int:
    """Where a column starts, by its number from 1."""
    return MARGIN + (column - 1) * (art.WIDTH + MARGIN)


def sprites(
    position: Position,
    unknown: Collection[Card],
    lit: Collection[Card] = (),
    shades_others: bool = False,
    named: Collection[Card] = (),
) -> dict[int, Sprite]:
    """A sprite for each card, by its place in `DECK`, and after those one for each in the strip.

    `position` has stand-ins for the `unknown` cards, so that each keeps its number as it moves.
    The `lit` cards get a ring. Those that are `named` get a dot, and are never shaded.
    """

    def sprite(card: Card, size: str, side: str, x: int, y: int, pile: str, depth: int) -> Sprite:
        name = "unknown" if card in unknown else card
        mark = "ring" if card in lit else "shade" if shades_others else ""
        if card in named:
            mark = "named-ring" if card in lit else "named-plain"
        return Sprite(f"{size}{side}-{name}", mark and size + mark, x, y, pile, depth)

    found = {DECK.index(at[0]): sprite(at[0], "", *at[1:]) for at in _places(position, unknown)}
    for place, card in enumerate(position.waste + position.stock):
        side, x = "face" if place < len(position.waste) else "back", MARGIN + place * _MINI_STEP
        found[len(DECK) + DECK.index(card)] = sprite(card, "mini-", side, x, STRIP_TOP, "strip", 0)
    return found


def height_for(all_sprites: Iterable[Sprite]) -> int:
    return max(COLUMNS_TOP, *(each.y for each in all_sprites)) + art.HEIGHT + MARGIN


def _places(position: Position, unknown: Collection[Card]) -> Iterator[_Place]:
    for depth, card in enumerate(reversed(position.stock)):
        yield card, "back", left_of(1), PILES_TOP, "stock", depth
    covered = max(len(position.waste) - min(position.rules.draw, FANNED), 0)
    for depth, card in enumerate(position.waste):
        x = left_of(2) + max(depth - covered, 0) * _FAN_STEP
        yield card, "face", x, PILES_TOP, "waste", depth
    for card in filter(position.is_home, DECK):
        x = left_of(FIRST_FOUNDATION + SUITS.index(card.suit))
        yield card, "face", x, PILES_TOP, card.suit, card.rank
    for number, (down, up) in enumerate(position.columns, 1):
        y = COLUMNS_TOP
        for depth, card in enumerate(down + up):
            yield card, "face" if card in up else "back", left_of(number), y, str(number), depth
            y += _FACE_STEP if card in up else _BACK_STEP if card in unknown else _KNOWN_BACK_STEP


def to_svg(position: Position, *, move: Move | str | None = None, knot: Knot | None = None) -> str:
    """A picture of a position. It can show a `move` that is to be made, and light up a `knot`.

    A face-down card that is known has its name on its back.
    """
    expect_position(position)
    expect(move, Move | str | None, "a move is needed, like '5H:3'", MoveError)
    expect(knot, Knot | None, "a Knot is needed, as explain gives")
    filled, unknown = filled_in(position), position.unknown_cards
    lit = [*map(as_card, knot.cards)] if knot else []
    title, arrow = heading_of(position), ""
    if move is not None:
        position.play(move)
        move = Move.from_text(move) if isinstance(move, str) else move
        card = moved_card(filled, move)
        start, end = (sprites(at, unknown)[DECK.index(card)] for at in (filled, filled.play(move)))
        lit, arrow = [*lit, card], _ARROW.format(**arrow_between(start, end))
        title += f". {in_words(position, [move])}"
    shown = sprites(filled, unknown, lit, shades_others=knot is not None)
    height = height_for([*shown.values(), *([end] if move else [])]) + _CAPTION_HEIGHT
    caption = _label(heading_of(position), MARGIN, height - MARGIN, "start")
    words = f"<desc>{html.escape(format_position(position))}</desc>"
    return drawing(shown, shown.values(), height, title, words + caption + arrow)


def drawing(
    shown: Mapping[int, Sprite], needed: Collection[Sprite], height: int, title: str, more: str = ""
) -> str:
    """The table with the `shown` sprites on it, and the art for all that are `needed`."""
    size = f'width="{WIDTH}" height="{height}"'
    from_the_back = sorted(shown.values(), key=lambda each: each.depth)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" {size} '
        'role="img" font-family="Arial, Helvetica, sans-serif">',
        f"<title>{html.escape(title)}</title>",
        art.definitions(name for each in needed for name in (each.art, each.mark)),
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
    pieces = (f'<use href="#{art.PREFIX}{name}"/>' for name in (sprite.art, sprite.mark) if name)
    return f'<g transform="translate({sprite.x} {sprite.y})">{"".join(pieces)}</g>'


def _label(text: str, x: int, y: int, anchor: str) -> str:
    look = f'font-size="14" fill="{art.CHALK}" text-anchor="{anchor}"'
    if len(text) > _LETTERS_ACROSS:
        look += f' textLength="{WIDTH - 2 * MARGIN}" lengthAdjust="spacingAndGlyphs"'
    return f'<text x="{x}" y="{y}" {look}>{html.escape(text)}</text>'


def arrow_between(start: Sprite, end: Sprite) -> dict[str, str]:
    """The attributes of a path."""
    across, down = end.x - start.x, end.y - start.y
    length, angle = math.hypot(across, down), math.degrees(math.atan2(down, across))
    place = f"translate({start.x + art.WIDTH // 2} {start.y + 34}) rotate({angle:.1f})"
    shape = f"M0-3H{length - 18:.0f}v-7l18 10l-18 10v-7H0Z"
    return {"d": shape, "transform": place, "fill": art.ACCENT, "stroke": "#4a3400"}
