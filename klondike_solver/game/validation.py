"""What makes a position legal, and how to say what is wrong with one that is not."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from .cards import DECK, KING, SUITS, UNKNOWN, Card
from .errors import PositionError
from .rules import COLUMNS, MOST_FACE_DOWN, MOST_FACE_DOWN_IN_COLUMN, STOCK_SIZE, Rules, Scoring

_CARDS = frozenset((*DECK, UNKNOWN))
_MOST_CARDS_NAMED = 6

BUILDING = {"alternate": "in alternating colours", "suit": "in suit", "any": "one rank at a time"}


def check_piles(
    columns: Sequence[tuple[Sequence[Card], Sequence[Card]]],
    stock: Sequence[Card],
    waste: Sequence[Card],
    foundations: Sequence[int],
    rules: Rules,
    places: Mapping[str, str] | None = None,
) -> None:
    """Raise `PositionError` unless the piles make a legal position.

    `places` says where piles stand in a file, as in ``{"column 3": "line 5"}``. Columns may
    come in any order, so the limits on face-down cards do not depend on a column's number.
    """

    def place(pile: str) -> str:
        return (places or {}).get(pile, pile)

    if len(columns) != COLUMNS:
        raise PositionError(f"a position has {COLUMNS} columns, not {len(columns)}")
    if len(foundations) != len(SUITS) or not all(0 <= height <= KING for height in foundations):
        raise PositionError(f"foundations: four heights from 0 to {KING} are needed")

    named = {f"column {number}": column for number, column in enumerate(columns, 1)}
    piles: dict[str, Sequence[Card]] = {"stock": stock, "waste": waste}
    piles |= {name: (*down, *up) for name, (down, up) in named.items()}
    home = {card for card in DECK if card.rank <= foundations[SUITS.index(card.suit)]}
    _check_each_card_once(piles, home, places or {})

    face_down = 0
    for name, (down, up) in named.items():
        face_down += len(down)
        if fault := _fault_in_column(down, up, rules.build):
            raise PositionError(f"{place(name)}: {fault}")
        if face_down > MOST_FACE_DOWN:
            raise PositionError(
                f"{place(name)}: too many face-down cards; a deal has {MOST_FACE_DOWN} in all"
            )
    if len(stock) + len(waste) > STOCK_SIZE:
        raise PositionError(
            f"{place('stock' if stock else 'waste')}: the stock and waste hold "
            f"{len(stock) + len(waste)} cards, and a deal gives them only {STOCK_SIZE}"
        )


def check_progress(rules: Rules, pass_number: int, score: int) -> None:
    """Raise `PositionError` unless the rules allow this pass and this score."""
    if pass_number < 1:
        raise PositionError(f"passes are counted from 1, not from {pass_number}")
    if rules.passes is not None and pass_number > rules.passes:
        raise PositionError(f"this is pass {pass_number}, but the rules allow only {rules.passes}")
    if score < 0 and rules.scoring is Scoring.STANDARD:
        raise PositionError(f"the score is {score}, but a standard score is never below 0")


def _check_each_card_once(
    piles: Mapping[str, Sequence[Card]], home: set[Card], places: Mapping[str, str]
) -> None:
    cards = [card for pile in piles.values() for card in pile]
    present = home.union(cards)
    if not present <= _CARDS or not all(isinstance(card, Card) for card in cards):
        raise PositionError("a pile holds something that is not a card")
    absent = [card for card in DECK if card not in present]
    unknown = cards.count(UNKNOWN)

    first_piles: dict[Card, str] = {}
    for name, pile in piles.items():
        for card in pile:
            if card in home or card in first_piles:
                cause = f"{card.symbol} {_again(name, first_piles.get(card), places)}"
                if absent and not unknown:
                    cause += f", and {_missing(absent)}"
                raise PositionError(f"{places.get(name, name)}: {cause}")
            if card.is_known:
                first_piles[card] = name

    if len(absent) != unknown:
        cause = "check the number of ??" if unknown else _missing(absent)
        if not unknown and len(absent) > 1:
            cause += "; write ?? for each card that you cannot see"
        if unknown and not piles["stock"] and len(absent) > unknown:
            cause += ", and that the stock is there (as in 'stock: ??*24', if none has been seen)"
        raise PositionError(f"there are {len(cards) + len(home)} cards, not {len(DECK)}: {cause}")


def _again(pile: str, first_pile: str | None, places: Mapping[str, str]) -> str:
    """Say where a card of this pile has been met before: in `first_pile`, or else at home."""
    if first_pile is None:
        return "is also on its foundation"
    if places.get(first_pile, first_pile) == places.get(pile, pile):
        return "is there twice"
    if first_pile in places:
        return f"is also on {places[first_pile]}"
    return f"is also in {first_pile}"


def _missing(cards: Sequence[Card]) -> str:
    names = " ".join(card.symbol for card in cards[:_MOST_CARDS_NAMED])
    if len(cards) > _MOST_CARDS_NAMED:
        names += f" and {len(cards) - _MOST_CARDS_NAMED} more"
    return f"{names} {'is' if len(cards) == 1 else 'are'} missing"


def _fault_in_column(down: Sequence[Card], up: Sequence[Card], build: str) -> str | None:
    if down and not up:
        return "the last card of a column is always face up"
    if len(down) > MOST_FACE_DOWN_IN_COLUMN:
        return f"{len(down)} face-down cards; a column has at most {MOST_FACE_DOWN_IN_COLUMN}"
    for parent, child in pairwise(up):
        if not child.fits_on(parent, build):
            return (
                f"{child.symbol} cannot lie face up on {parent.symbol}: "
                f"face-up cards build down {BUILDING[build]}, and face-down ones go left of a "
                "bar, as in '3: ?? 4C | 10S 9H'"
            )
    return None
