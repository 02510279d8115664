"""The cards' artwork, as SVG definitions: the pictures of cards, and the marks that go over them.

Suits are shapes, as a font's may be missing or turn into emoji. A card is drawn from its top left
corner, and its top strip alone must name it, since that is all that shows in a column.
"""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from ..game.cards import KING, Card

WIDTH = 70
HEIGHT = 100
MINI_WIDTH = 21
MINI_HEIGHT = 36
PREFIX = "ks-"  # of each id. Pictures on one page may repeat an id, which then means the same.
CHALK = "#d9eee0"
ACCENT = "#ffb400"

_PAPER = "#fffefa"
_EDGE = "#59615c"
_BLUE = "#27489a"
_GOLD = "#e2a922"
_SKIN = "#f4d9b8"
_RED = "#c8102e"
_BLACK = "#17191c"
_PINK = "#e0009b"

# Each is 20 units across, about its centre.
_SUITS = {
    "H": "M0 10C-3 5-10 1-10-4.5C-10-11-2-11.5 0-5C2-11.5 10-11 10-4.5C10 1 3 5 0 10Z",
    "D": "M0-10.5Q3.5-4.5 8.5 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.5 0Q-3.5-4.5 0-10.5Z",
    "S": "M0-10.5C3-6 9.5-2 9.5 2.5C9.5 7.5 3 8 .9 4Q1 8 3.5 10H-3.5Q-1 8-.9 4"
    "C-3 8-9.5 7.5-9.5 2.5C-9.5-2-3-6 0-10.5Z",
    "C": "M-2.6-1.8A4.7 4.7 0 1 1 2.6-1.8A4.7 4.7 0 1 1 .9 3.5Q1 8 3.5 10H-3.5Q-1 8-.9 3.5"
    "A4.7 4.7 0 1 1-2.6-1.8Z",
}
_LATTICE = "".join(f"M{x} {y}l5 5l-5 5l-5-5Z" for x in range(15, 56, 10) for y in range(10, 81, 10))

# How far down a number card's pips are, in sixths: those at each side, and those in the middle.
_PIPS = {
    2: ((), (0, 6)),
    3: ((), (0, 3, 6)),
    4: ((0, 6), ()),
    5: ((0, 6), (3,)),
    6: ((0, 3, 6), ()),
    7: ((0, 3, 6), (1.5,)),
    8: ((0, 3, 6), (1.5, 4.5)),
    9: ((0, 2, 4, 6), (3,)),
    10: ((0, 2, 4, 6), (1, 5)),
}

# What a jack, a queen and a king wear: behind the face, and over it.
_COURTS = (
    ("M25 46h20v13h-20Z", "M23 47q1-11 14-10q9 1 10 10ZM38 38q5-9 13-8q-3 7-11 10Z"),
    ("M25 46q-1 13-5 20h30q-4-7-5-20Z", "M25 46l-2-10q5 6 8 3l4-8l4 8q3 3 8-3l-2 10Z"),
    ("M25 46h20v14l-10 12l-10-12Z", "M24 46l-1-14l7 7l5-9l5 9l7-7l-1 14Z"),
)


class Picture(NamedTuple):
    """One side of a card, which may be ``??``. A mini one is for the strip of the stock's order."""

    card: Card
    is_face_up: bool
    is_mini: bool = False

    @property
    def name(self) -> str:
        """Its id in the SVG, after the `PREFIX`: like ``face-7H`` or ``mini-back-unknown``."""
        side = "face" if self.is_face_up else "back"
        name = f"{side}-{self.card}" if self.card.is_known else f"{side}-unknown"
        return f"mini-{name}" if self.is_mini else name


class MarkKind(Enum):
    """How a card is made to stand out, or to stand back."""

    RING = "ring"
    SHADE = "shade"
    DOT = "named-plain"  # for a card that a caption names
    RING_AND_DOT = "named-ring"


class Mark(NamedTuple):
    """What is drawn over a card's picture."""

    kind: MarkKind
    is_mini: bool = False

    @property
    def name(self) -> str:
        """Its id in the SVG, after the `PREFIX`."""
        return f"mini-{self.kind.value}" if self.is_mini else self.kind.value


Piece = Picture | Mark


def definitions(pieces: Iterable[Piece]) -> str:
    """The ``<defs>`` for these pieces."""
    shapes = _SUITS | {"lattice": _LATTICE}
    lines = [f'<path id="{PREFIX}{name}" d="{path}"/>' for name, path in shapes.items()]
    for piece in sorted(set(pieces), key=lambda piece: piece.name):
        content = _picture(piece) if isinstance(piece, Picture) else _mark(piece)
        lines.append(f'<g id="{PREFIX}{piece.name}">{content}</g>')
    return "\n".join(["<defs>", *lines, "</defs>"])


def suit_shape(suit: str, x: float, y: float, size: float, colour: str, turn: int = 0) -> str:
    """A suit's shape, about a point."""
    place = f"translate({x:g} {y:g}) scale({size / 20:g})"
    if turn:
        place += f" rotate({turn})"
    return f'<use href="#{PREFIX}{suit}" transform="{place}" fill="{colour}"/>'


def _mark(mark: Mark) -> str:
    width, height = (MINI_WIDTH, MINI_HEIGHT) if mark.is_mini else (WIDTH, HEIGHT)
    if mark.kind is MarkKind.SHADE:
        return _box(0, 0, width, height, 'fill="#0b2415" fill-opacity=".3"')
    content = ""
    if mark.kind in (MarkKind.RING, MarkKind.RING_AND_DOT):
        paint = f'fill="none" stroke="{ACCENT}" stroke-width="3"'
        inset = 0 if mark.is_mini else 1  # so that a card on top of it hides it
        content += _box(inset, inset, width - 2 * inset, height - 2 * inset, paint)
    if mark.kind in (MarkKind.DOT, MarkKind.RING_AND_DOT):  # where it shows, even if covered
        x, y = (MINI_WIDTH / 2, MINI_HEIGHT + 3) if mark.is_mini else (WIDTH - 10, 11)
        paint = f'fill="{_PINK}" stroke="#fff" stroke-width="1.5"'
        content += f'<circle cx="{x:g}" cy="{y}" r="6" {paint}/>'
    return content


def _picture(picture: Picture) -> str:
    card = picture.card
    if picture.is_mini:
        return _mini(card, picture.is_face_up)
    paper = _box(0, 0, WIDTH, HEIGHT, f'fill="{_PAPER}" stroke="{_EDGE}"')
    if not picture.is_face_up:
        return paper + _back(card)
    if not card.is_known:
        return paper + _text("?", 12, 20, 20, _EDGE) + _text("?", WIDTH / 2, 72, 44, _EDGE)
    upside_down = f"translate({WIDTH} {HEIGHT}) rotate(180) scale(.62)"
    return f'{paper}{_index(card)}<g transform="{upside_down}">{_index(card)}</g>{_middle(card)}'


def _index(card: Card) -> str:
    ink = _ink(card)
    return _text(card.symbol[:-1], 14, 20, 21, ink) + suit_shape(card.suit, 33, 12.5, 14, ink)


def _middle(card: Card) -> str:
    ink = _ink(card)
    centre = WIDTH / 2
    if card.rank in _PIPS:
        sides, middle = _PIPS[card.rank]
        pips = [(x, row) for x in (19, 51) for row in sides] + [(centre, row) for row in middle]
        return "".join(
            suit_shape(card.suit, x, 34 + 7.2 * row, 13, ink, 180 if row > 3 else 0)
            for x, row in pips
        )
    if card.rank < KING - 2:
        return suit_shape(card.suit, centre, 55, 36, ink)
    hair, hat = _COURTS[card.rank - KING - 1]
    return (
        _box(11, 27, 48, 56, f'fill="#fbf1d4" stroke="{ink}" stroke-width=".8"')
        + f'<path d="M14 82.5q1-20 21-21q20 1 21 21Z" fill="{ink}"/>'
        + f'<path d="{hair}" fill="#8a6a45"/>'
        + f'<ellipse cx="35" cy="52" rx="8" ry="9" fill="{_SKIN}"/>'
        + f'<path d="M31 51h2m4 0h2m-6 6h4" stroke="{_BLACK}"/>'
        + f'<path d="{hat}" fill="{_GOLD if card.rank > KING - 2 else _BLUE}"/>'
        + suit_shape(card.suit, centre, 76, 9, _PAPER)
    )


def _back(card: Card) -> str:
    """A card's back. If the card is known, its name is on a label there."""
    back = _box(3, 3, WIDTH - 6, HEIGHT - 6, f'fill="{_BLUE}"')
    back += f'<use href="#{PREFIX}lattice" fill="#5b7bd0"/>'
    if card.is_known:
        back += _box(17, 3, 36, 16, 'fill="#cfdaf6"')
        back += f'<g transform="translate(18 1.5) scale(.78)">{_index(card)}</g>'
    return back


def _mini(card: Card, is_up: bool) -> str:
    back = "#cfdaf6" if card.is_known else _BLUE
    paper = _PAPER if is_up else back
    box = _box(
        0, 0, MINI_WIDTH, MINI_HEIGHT, f'fill="{paper}" stroke="{_EDGE if is_up else _BLUE}"'
    )
    if not card.is_known:
        return box + _text("?", MINI_WIDTH / 2, 23, 15, _EDGE if is_up else _PAPER)
    rank = _text(card.symbol[:-1], MINI_WIDTH / 2, 16, 16, _ink(card))
    return box + rank + suit_shape(card.suit, MINI_WIDTH / 2, 26, 12, _ink(card))


def _ink(card: Card) -> str:
    return _RED if card.is_red else _BLACK


def _box(x: int, y: int, width: int, height: int, paint: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" {paint}/>'


def _text(text: str, x: float, y: float, size: int, colour: str) -> str:
    squeeze = f' textLength="{size}" lengthAdjust="spacingAndGlyphs"' if len(text) > 1 else ""
    font = f'font-size="{size}" font-weight="bold" text-anchor="middle"'
    return f'<text x="{x:g}" y="{y:g}" {font} fill="{colour}"{squeeze}>{text}</text>'
