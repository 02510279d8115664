"""A fresh deal as a number.

That is 156 digits: each card's rank (01-13) and suit (1-4 for C D H S), by rows. Or it is a game's
number: ``Game: 7`` in Klondike-Solver's files, and ``Deal: seed 7`` in ours.
"""

import re

from ...game.cards import DECK, SUITS, Card
from ...game.errors import PositionError, Remedy, quoted
from ...game.position import Position, deck_of
from ..parsing import titles
from ..parsing.draft import Draft
from ..parsing.lines import Lines, SourceLine
from ..parsing.titles import is_title, refuse_if_rule, skip_title
from ..shuffles import DEFAULT_SHUFFLE, shuffle_named

DIGITS = 3 * len(DECK)

CODES = {card: f"{card.rank:02}{SUITS.index(card.suit) + 1}" for card in DECK}
_CARDS = {code: card for card, code in CODES.items()}
_ROUNDED = re.compile(r"[0-9]\.?[0-9]*[eE]\+[0-9]+")
_PUNCTUATION = re.compile(r"""^=|^deal ?:(?=[ ,;"']*[0-9]{20})|[\s,;"']""", re.IGNORECASE)

_NUMBER_LINE = re.compile(
    r"(?:game ?:[ ,;]*(?P<game>[0-9]{1,80})|deal ?: ?seed (?P<seed>[0-9]{1,80})"
    r"(?: \((?P<shuffle>[a-z-]+)\))?)[ ,;]*"
)


def bare(text: str) -> str:
    """Text without what people and programs put round digits: spaces, quotes, a ``Deal:`` label."""
    return _PUNCTUATION.sub("", text)


def is_mostly_digits(line: SourceLine) -> bool:
    """Whether a line is meant as digits, even if it has a slip in it."""
    text = bare(line.text)
    return 5 * sum(map(str.isdigit, text)) > 4 * len(text) and ":" not in text


def evidence(lines: Lines) -> SourceLine | None:
    """A whole deal, or digits in the last line. A title may be a number, but it comes first."""
    last = next((line for line in reversed(lines) if bare(line.text)), lines[-1])
    is_rounded = _ROUNDED.fullmatch(bare(last.text))
    whole = (line for line in lines if len(bare(line.text)) == DIGITS and is_mostly_digits(line))
    return last if is_rounded or is_mostly_digits(last) else next(whole, None)


def deck_in(lines: Lines) -> list[Card]:
    """The deck that these lines spell between them."""
    digits = ""
    sources = []
    for line in lines:
        text = bare(line.text)
        if _ROUNDED.fullmatch(text):
            raise line.error("a spreadsheet has rounded this deal; keep the digits as text")
        if bad := re.search("[^0-9]", text):
            raise line.error(f"{quoted(bad[0])} is not a digit; expected {DIGITS}, like 0530941...")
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
    missing = next(card for card in DECK if CODES[card] not in codes)
    return index, (
        f"{_CARDS[code].symbol} ({code}) is both card {codes.index(code) + 1} and card "
        f"{index + 1}, and {missing.symbol} ({CODES[missing]}) is missing"
    )


def read(lines: Lines, draft: Draft) -> None:
    kept: list[SourceLine] = []
    for line in lines:
        if not bare(line.text) or (not kept and not is_mostly_digits(line) and is_title(line)):
            skip_title(line, draft.notices)
        else:
            refuse_if_rule(line)
            kept.append(line)
    if sum(len(bare(line.text)) == DIGITS for line in kept) > 1:
        raise PositionError("there is a deal on each of several lines", remedy=Remedy.GIVE_ONE_DEAL)
    titles.refuse_numbered_cards(kept)
    draft.deal(deck_in(kept or lines))


def write(position: Position) -> str:
    """Write a fresh deal whose cards are all known."""
    if not (deck := deck_of(position)):
        raise PositionError("the digits format holds only a fresh deal; use text")
    if position.unknown_cards:
        raise PositionError("the digits format cannot hold unknown cards; use text")
    return "".join(CODES[card] for card in deck) + "\n"


def number_evidence(lines: Lines) -> SourceLine | None:
    """A deal's number, with only titles beside it. Above a board, it is a title itself."""
    found = next((line for line in lines if _NUMBER_LINE.fullmatch(line.text.lower())), None)
    return found if found and all(map(is_title, lines)) else None


def read_number(lines: Lines, draft: Draft) -> None:
    for line in lines:
        if not (match := _NUMBER_LINE.fullmatch(line.text.lower())):
            if draft.places:
                raise line.error(f"{quoted(line.text)} has no place after a deal's number")
            skip_title(line, draft.notices)
            continue
        name = "klondike-solver" if match["game"] else match["shuffle"] or DEFAULT_SHUFFLE
        with line.named_in_errors():
            draft.claim("the deal", line)
            shuffle = shuffle_named(name)
            draft.deal(shuffle.deck_of(shuffle.check(int(match["game"] or match["seed"]))))
        draft.usual_rules = shuffle.usual_rules
        if match["game"]:
            took = f"took {match['game']} for a game number of Klondike-Solver's"
            draft.notices.add(f"{line.place}: {took}", with_rules=True)
