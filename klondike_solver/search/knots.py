"""Find why a position is lost.

The chief reason is a *knot*: a few cards that lose by themselves.
"""

import bisect
import dataclasses
from collections.abc import Iterator
from enum import Enum, auto

from ..engine import exact
from ..engine.fair import guesses
from ..engine.limits import Clock, Limits, Verdict
from ..game.cards import DECK, UNKNOWN, Card
from ..game.game import filled_in
from ..game.position import Position
from ..kernel.protocol import MOST_LISTED
from ..proof import Knot
from .verdicts import decision

_NODES = 200_000  # for each kind of proof


def whole_knot(position: Position) -> Knot:
    """The knot of every known card. In a position with no ``??``, its game is the real game."""
    unknown = set(position.unknown_cards)
    stock = position.waste + position.stock
    cards = tuple(card for card in DECK if card not in unknown)
    return Knot(cards, (*stock, UNKNOWN).index(UNKNOWN))


def smaller_knots(position: Position, nodes_each: int, clock: Clock) -> Iterator[Knot]:
    """Yield smaller knots within the whole knot, which must be lost.

    Each frees cards in another order. A card stays in the knot unless `nodes_each` nodes prove the
    game lost without it.
    """
    limits = dataclasses.replace(clock.limits, max_nodes=nodes_each, time_limit=None)

    def is_lost(knot: Knot) -> bool:
        if clock.limit_reached():
            return False
        return exact.decide_knot(position, knot, limits).verdict is Verdict.UNWINNABLE

    cards, most = whole_knot(position)
    # No order at all is the quickest to try. Bisection ends on a number that loses, or on the most.
    most = 0 if is_lost(Knot(cards)) else most
    ordered = bisect.bisect_left(range(most), True, key=lambda count: is_lost(Knot(cards, count)))
    for order in _orders(position, cards):
        knot = Knot(cards, ordered)
        for card in order:
            fewer = Knot(tuple(other for other in knot.cards if other != card), ordered)
            knot = fewer if is_lost(fewer) else knot
        yield knot


def _orders(position: Position, cards: tuple[Card, ...]) -> list[list[Card]]:
    """Orders in which to free cards.

    Two go from the columns' tops, with the stock last or first, and one goes by rank.
    """
    depths = {card: n for down, _ in position.columns for n, card in enumerate(down[::-1], 1)}
    on_show = {card for _, up in position.columns for card in up}
    return [
        sorted(cards, key=lambda card: depths.get(card, 0 if card in on_show else len(DECK))),
        sorted(cards, key=lambda card: depths.get(card, 0 if card in on_show else -1)),
        sorted(cards, reverse=True),
    ]


class ProofKind(Enum):
    """How a loss was proved."""

    KNOT = auto()  # the known cards lose by themselves
    NOTHING_TURNS = auto()  # no line turns an unseen card, and no line wins without
    EVERY_LAYOUT = auto()  # each way that the unseen cards could lie has been searched


def kind_of_proof(view: Position, clock: Clock) -> ProofKind | None:
    """How a view can be proved lost with a fixed amount of work, or None if it cannot."""
    nodes = min(clock.limits.max_nodes or _NODES, _NODES)

    def limits() -> Limits:
        return dataclasses.replace(clock.limits_left(), max_nodes=max(nodes, 1))

    if exact.decide_knot(view, whole_knot(view), limits()).verdict is Verdict.UNWINNABLE:
        return ProofKind.KNOT
    if not view.unknown_cards:
        return None
    if exact.decide_turning(view, limits()).verdict is Verdict.UNWINNABLE:
        is_lost = (
            not view.rules.goal or decision(filled_in(view), limits()).verdict is Verdict.UNWINNABLE
        )
        return ProofKind.NOTHING_TURNS if is_lost else None
    if len(view.unknown_cards) > MOST_LISTED:
        return None
    for guess in guesses(view):
        found = decision(guess, limits())
        nodes -= found.nodes
        if found.verdict is not Verdict.UNWINNABLE or clock.limit_reached():
            return None
    return ProofKind.EVERY_LAYOUT
