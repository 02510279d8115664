"""A fresh deal as a plain list of 52 cards: 28 that are dealt by rows, and then the stock."""

import re
from itertools import pairwise

from ...game.cards import CARD_PATTERN, DECK, Card
from ...game.errors import PositionError
from ...game.rules import STOCK_SIZE
from ..parsing.draft import Draft
from ..parsing.lines import Lines, SourceLine
from ..parsing.piles import cards_in, has_cards, words_in
from ..parsing.titles import skip_title

_PUNCTUATION = re.compile(r"""^(?:deck|deal|cards?) ?(?:[:=]|$)|["'\[\]]""", re.IGNORECASE)
_BETWEEN_GROUPS = re.compile(r"[;|/]")
_FEWEST_IN_WRAPPED_LINE = 14  # more than any run has


def _bare(line: SourceLine) -> str:
    """The line without what a program prints around a list: a label, quotes and brackets."""
    return _PUNCTUATION.sub(" ", line.text).strip(",; ")


def _is_cards(line: SourceLine) -> bool:
    """Whether a line is meant as cards and nothing else, even if it has a slip in it."""
    return has_cards(_BETWEEN_GROUPS.sub(" ", _bare(line))) and not re.search("[:<{]", _bare(line))


def _size_of(group: str) -> int:
    return sum(len(CARD_PATTERN.findall(word)) or 1 for word in words_in(group))


def _is_list(lines: Lines) -> bool:
    """Whether these lines are one list, of more cards than any pile has.

    It may be cut into equal groups. Unequal ones would be a board's piles, in another order.
    """
    groups = [group for line in lines for group in _BETWEEN_GROUPS.split(_bare(line))]
    *sizes, last = filter(None, map(_size_of, groups))
    gaps = {below.number - above.number for above, below in pairwise(lines)}
    is_even = all(size == sizes[0] >= last for size in sizes) and len(gaps) < 2
    is_wrapped = len(groups) == len(lines) and all(it >= _FEWEST_IN_WRAPPED_LINE for it in sizes)
    is_plain = all(_is_cards(line) or _size_of(line.text) == 1 for line in lines)
    return is_plain and (is_even or is_wrapped) and sum(sizes) + last > STOCK_SIZE


def is_whole_line(line: SourceLine) -> bool:
    """Whether one line by itself is such a list."""
    return _is_cards(line) and line.text.count("[") < 2 and _is_list([line])


def evidence(lines: Lines) -> SourceLine | None:
    """The first line of a list of a whole deck, if the file is one with only titles above it."""
    filled = [line for line in lines if _bare(line)]
    first = next((at for at, line in enumerate(filled) if _is_cards(line)), len(filled))
    rows = filled[first:]
    titles = filled[:first]
    if not rows or any(has_cards(line.text.rpartition(":")[2]) for line in titles):
        return None
    is_nested = sum(line.text.count("[") for line in lines) > 1
    return rows[0] if _is_list(rows) and not is_nested else None


def deck_in(lines: Lines) -> list[Card]:
    """The deck that these lines list between them."""
    deck: list[Card] = []
    for line in lines:
        with line.named_in_errors():
            for card in cards_in(_BETWEEN_GROUPS.sub(" ", _bare(line))):
                if card.is_known and card in deck:
                    first = deck.index(card) + 1
                    second = len(deck) + 1
                    raise PositionError(f"{card.symbol} is both card {first} and card {second}")
                deck.append(card)
    if len(deck) != len(DECK):
        missing = [card.symbol for card in DECK if card not in deck]
        which = f"; {missing[0]} is missing" if len(missing) == 1 else ""
        raise lines[-1].error(f"a deck has {len(DECK)} cards, not {len(deck)}{which}")
    return deck


def read(lines: Lines, draft: Draft) -> None:
    rows = [line for line in lines if _bare(line)]
    while not _is_cards(rows[0]):
        skip_title(rows.pop(0), draft.notices)
    draft.deal(deck_in(rows))
    draft.notices.add(
        f"{rows[0].place}: read these cards as a deck: 28 are dealt by rows, from left to right, "
        "and the rest are the stock"
    )
