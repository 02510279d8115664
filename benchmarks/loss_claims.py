"""Test what is said of a lost game against its real cards.

What is said of a card's place or needs is checked exactly. What is said never to happen is looked
for in random games.
"""

import random
import re
from collections.abc import Callable, Iterable, Iterator

import klondike_solver as ks
from klondike_solver.game.cards import KING, RANK_NAMES

_CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
_CARDS = rf"{_CARD}(?:(?:, | and ){_CARD})*"
_PLACE = r"(?: in (?:column \d|the stock|the waste))?"
_GAMES = 20
_MOVES = 150

# What each phrase rules out for its cards, in a position that is reached from the first.
_NEVER: dict[str, Callable[[ks.Card, ks.Position, ks.Position], bool]] = {
    "can never move(?! to)": lambda card, first, later: _has_moved(card, first, later),
    "can never (?:get|move) to a column": lambda card, first, later: (
        bool(later.column_of(card)) and _has_moved(card, first, later)
    ),
    "can never be turned over": lambda card, _, later: bool(later.column_of(card)),
    "can never get home": lambda card, _, later: later.is_home(card),
    "(?:can never come to the|(?:is|are) never on) top of the waste": lambda card, _, later: (
        card in later.waste[-1:]
    ),
}


def cards_in(text: str) -> list[ks.Card]:
    return [ks.Card.from_text(name) for name in re.findall(_CARD, text)]


def _under(card: ks.Card, position: ks.Position) -> tuple[ks.Card, ...] | None:
    """The cards that a card lies on, or None if it is in no column."""
    for down, up in position.columns:
        if card in down + up:
            return (down + up)[: (down + up).index(card)]
    return None


def _has_moved(card: ks.Card, first: ks.Position, later: ks.Position) -> bool:
    return later.is_home(card) or _under(card, first) != _under(card, later)


def _random_positions(first: ks.Position) -> Iterator[ks.Position]:
    rng = random.Random(0)
    for _ in range(_GAMES):
        position = first
        for _ in range(_MOVES):
            if moves := position.legal_moves():
                position = position.play(rng.choice(moves))
                yield position


def false_claims(sentences: Iterable[str], real: ks.Position, seen: ks.Position) -> list[str]:
    """The phrases that are untrue of a `real` position, or give away a card that was not `seen`."""
    reached = [real, *_random_positions(real)]
    sentences = list(sentences)
    stuck = [
        card
        for match in re.finditer(rf"({_CARD}) in column \d can never move", " ".join(sentences))
        for card in cards_in(match[1])
    ]
    found: list[str] = []
    for text in sentences:
        found += _false_places(text, real, seen, stuck)
        found += _false_needs(text, real)
        found += _false_nevers(text, reached, seen)
    return found


def _false_places(
    text: str, real: ks.Position, seen: ks.Position, stuck: list[ks.Card]
) -> Iterator[str]:
    for match in re.finditer(rf"({_CARD}) in (column (\d)|the stock|the waste)", text):
        if match[3]:
            down, up = seen.columns[int(match[3]) - 1]
            pile = down + up
        else:
            pile = seen.stock if match[2] == "the stock" else seen.waste
        if cards_in(match[1])[0] not in pile:
            yield match[0]
    for match in re.finditer(rf"({_CARDS}) (?:is|are) under the ({_CARD})", text):
        if not {*cards_in(match[1])} <= {*(_under(cards_in(match[2])[0], real) or ())}:
            yield match[0]
    buried = {card for each in stuck for card in _under(each, real) or ()}
    for match in re.finditer(rf"({_CARDS}) (?:is|are) somewhere under the stuck", text):
        if not buried.issuperset(cards_in(match[1])):
            yield match[0]
    for match in re.finditer(rf"({_CARDS}) (?:is|are) (?:among the )?unseen", text):
        if not {*cards_in(match[1])} <= {*seen.unknown_cards}:
            yield match[0]


def _false_needs(text: str, real: ks.Position) -> Iterator[str]:
    """Check what a paragraph's first card is said to need, and to lie on."""
    if not (
        needs := re.search(rf"needs (.*?), or (?:the ({_CARD}) on its foundation|to go)", text)
    ):
        return
    card = cards_in(text)[0]
    place = "an empty column"
    if card.rank < KING:
        place = f"a {'black' if card.is_red else 'red'} {RANK_NAMES[card.rank + 1]}"
    lower = cards_in(needs[2] or "")
    if needs[1] != place or any(
        each.suit != card.suit or each.rank >= card.rank or real.is_home(each) for each in lower
    ):
        yield needs[0]
    if lies_on := re.search(rf"it lies on (?:the ({_CARDS})|all|both)", text):
        parents = [each for each in ks.DECK if card.fits_on(each, "alternate")]
        named = cards_in(lies_on[1]) if lies_on[1] else parents + lower
        if not {*named} <= {*(_under(card, real) or ())}:
            yield lies_on[0]


def _false_nevers(text: str, reached: list[ks.Position], seen: ks.Position) -> Iterator[str]:
    first = reached[0]
    for phrase, happens in _NEVER.items():
        for match in re.finditer(rf"({_CARDS}){_PLACE} {phrase}", text):
            if any(happens(card, first, it) for card in cards_in(match[1]) for it in reached):
                yield match[0]
    for match in re.finditer(rf"no column is ever empty(?: while the ({_CARD}))?", text):
        for each in reached:
            cards = cards_in(match[1] or "")
            applies = all(each.column_of(card) or card in each.waste[-1:] for card in cards)
            if applies and not all(up for _, up in each.columns):
                yield match[0]
                break
    if "turn another unknown card" in text:
        on_show = {card for it in reached for _, up in it.columns for card in up}
        if on_show.intersection(seen.unknown_cards):
            yield text
