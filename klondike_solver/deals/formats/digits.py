"""A fresh deal as 156 digits: each card's rank (01-13) and suit (1-4 for C D H S), by rows."""

import re
from collections.abc import Iterable, Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.parsing.draft import Draft
from klondike_solver.deals.parsing.titles import is_title
from klondike_solver.game.cards import DECK, SUITS, Card
from klondike_solver.game.errors import PositionError, quoted
from klondike_solver.game.position import DEALT_BY_ROWS, Position
from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.game.scoring import starting_score

DIGITS = 3 * len(DECK)

_CODES = {card: f"{card.rank:02}{SUITS.index(card.suit) + 1}" for card in DECK}
_CARDS = {code: card for card, code in _CODES.items()}
_ROUNDED = re.compile(r"[0-9]\.?[0-9]*[eE]\+[0-9]+")
_PUNCTUATION = re.compile(r"""^=|^deal ?:(?=[ ,;"']*[0-9]{20})|[\s,;"']""", re.IGNORECASE)


def bare(text: str) -> str:
    """Text without what people and programs put round digits: spaces, quotes, a ``Deal:`` label."""
    return _PUNCTUATION.sub("", text)


def is_mostly_digits(line: SourceLine) -> bool:
    """Whether a line is meant as digits, even if it has a slip in it."""
    text = bare(line.text)
    return 5 * sum(map(str.isdigit, text)) > 4 * len(text) and ":" not in text


def evidence(lines: Sequence[SourceLine]) -> SourceLine | None:
    """A whole deal, or digits in the last line. A title may be a number, but it comes first."""
    last = next((line for line in reversed(lines) if bare(line.text)), lines[-1])
    is_rounded = _ROUNDED.fullmatch(bare(last.text))
    whole = (line for line in lines if len(bare(line.text)) == DIGITS and is_mostly_digits(line))
    return last if is_rounded or is_mostly_digits(last) else next(whole, None)


def deck_in(lines: Sequence[SourceLine]) -> list[Card]:
    """The deck that these lines spell between them."""
    digits, sources = "", []
    for line in lines:
        text = bare(line.text)
        if _ROUNDED.fullmatch(text):
            raise line.error("a spreadsheet has rounded this deal; keep the digits as text")
        if stray := re.search("[^0-9]", text):
            raise line.error(
                f"{quoted(stray[0])} is not a digit; expected {DIGITS}, like 053094101..."
            )
        digits += text
        sources += [line] * min(len(text), DIGITS)
    if len(digits) != DIGITS:
        lost_zero = "; a leading 0 may have been dropped" if len(digits) == DIGITS - 1 else ""
        raise lines[-1].error(f"{len(digits)} digits where {DIGITS} are needed{lost_zero}")

    codes = [digits[start : start + 3] for start in range(0, DIGITS, 3)]
    if len(_CARDS.keys() & codes) != len(DECK):
        index, cause = _first_fault(codes)
        raise sources[3 * index].error(cause)
    return [_CARDS[code] for code in codes]


def _first_fault(codes: list[str]) -> tuple[int, str]:
    index, code = next((i, c) for i, c in enumerate(codes) if c not in _CARDS or c in codes[:i])
    if code not in _CARDS:
        return index, f"card {index + 1} is {code}, but ranks run 01-13 and suits 1-4"
    missing = next(card for card in DECK if _CODES[card] not in codes)
    return index, (
        f"{_CARDS[code].symbol} ({code}) is both card {codes.index(code) + 1} and card "
        f"{index + 1}, and {missing.symbol} ({_CODES[missing]}) is missing"
    )


def read(lines: Sequence[SourceLine], draft: Draft) -> None:
    """Read one deal, which may be wrapped over several lines."""
    kept: list[SourceLine] = []
    for line in lines:
        if not bare(line.text) or (not kept and not is_mostly_digits(line) and is_title(line)):
            draft.notices.skip_title(line)
        else:
            kept.append(line)
    if sum(len(bare(line.text)) == DIGITS for line in kept) > 1:
        raise PositionError(
            "there is a deal on each of several lines; give one, or use stats --deals"
        )
    draft.deal(deck_in(kept or lines))


def spell_deck(deck: Iterable[Card]) -> str:
    """A deck's digits."""
    return "".join(_CODES[card] for card in deck)


def deck_of(position: Position) -> list[Card] | None:
    """The deck of a fresh deal, or None if the game has begun."""
    sizes = [(len(down), len(up)) for down, up in position.columns]
    is_fresh = sizes == [(len(places) - 1, 1) for places in DEALT_BY_ROWS]
    is_fresh &= len(position.stock) == STOCK_SIZE and position.pass_number == 1
    if not is_fresh or position.score != starting_score(position.rules):
        return None
    tableau = sorted(
        pair
        for places, (down, up) in zip(DEALT_BY_ROWS, position.columns, strict=True)
        for pair in zip(places, down + up, strict=True)
    )
    return [*(card for _, card in tableau), *position.stock]


def write(position: Position) -> str:
    """Write a fresh deal whose cards are all known."""
    if not (deck := deck_of(position)):
        raise PositionError("the digits format holds only a fresh deal; use text")
    if position.unknown_cards:
        raise PositionError("the digits format cannot hold unknown cards; use text")
    return spell_deck(deck) + "\n"
