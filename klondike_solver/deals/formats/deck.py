"""A fresh deal as a plain list of 52 cards: 28 that are dealt by rows, and then the stock."""

import re

from ...game.cards import DECK, Card
from ...game.errors import PositionError
from ...game.rules import STOCK_SIZE
from ..parsing.draft import Draft
from ..parsing.lines import Lines, SourceLine
from ..parsing.piles import cards_in, has_cards, words_in
from ..parsing.titles import skip_title

_PUNCTUATION = re.compile(r"""^(?:deck|cards) ?[:=]|["'\[\]]""", re.IGNORECASE)


def _bare(line: SourceLine) -> str:
    """The line without what a program prints around a list: a label, quotes and brackets."""
    return _PUNCTUATION.sub(" ", line.text).strip(",; ")


def is_list(line: SourceLine) -> bool:
    """Whether a line is meant as cards and nothing else, even if it has a slip in it."""
    return has_cards(text := _bare(line)) and not re.search("[:|<{]", text)


def evidence(lines: Lines) -> SourceLine | None:
    """More cards than any one pile has, with nothing after them, in lines that are equally long.

    Lines of other lengths would be the piles of a board, whose order is not that of a deck.
    """
    filled = [line for line in lines if _bare(line)]
    first = next((at for at, line in enumerate(filled) if is_list(line)), len(filled))
    rows, titles = filled[first:], filled[:first]
    if not rows or any(has_cards(line.text.rpartition(":")[2]) for line in titles):
        return None
    *sizes, last = (len(words_in(_bare(line))) for line in rows)
    is_even = all(size == sizes[0] >= last for size in sizes)
    is_plain = all(is_list(line) or (len(words_in(line.text)) == 1 == sizes[0]) for line in rows)
    return rows[0] if is_even and is_plain and sum(sizes) + last > STOCK_SIZE else None


def deck_in(lines: Lines) -> list[Card]:
    """The deck that these lines list between them."""
    deck: list[Card] = []
    for line in lines:
        with line.named_in_errors():
            for card in cards_in(_bare(line)):
                if card.is_known and card in deck:
                    first, second = deck.index(card) + 1, len(deck) + 1
                    raise PositionError(f"{card.symbol} is both card {first} and card {second}")
                deck.append(card)
    if len(deck) != len(DECK):
        missing = [card.symbol for card in DECK if card not in deck]
        which = f"; {missing[0]} is missing" if len(missing) == 1 else ""
        raise lines[-1].error(f"a deck has {len(DECK)} cards, not {len(deck)}{which}")
    return deck


def read(lines: Lines, draft: Draft) -> None:
    rows = [line for line in lines if _bare(line)]
    while not is_list(rows[0]):
        skip_title(rows.pop(0), draft.notices)
    draft.deal(deck_in(rows))
    draft.notices.add(
        f"{rows[0].place}: read these cards as a deck: 28 are dealt by rows, from left to right, "
        "and the rest are the stock"
    )
