"""Find a knot: a few cards that lose the game even with all the others out of the way."""

import bisect
import dataclasses
from collections.abc import Iterator

from klondike_solver.game.cards import DECK, UNKNOWN, Card
from klondike_solver.game.position import Position
from klondike_solver.proof.knot_game import Knot
from klondike_solver.search.exact.driver import ExactSearch
from klondike_solver.search.limits import Clock
from klondike_solver.search.results import Verdict


def whole_knot(position: Position) -> Knot:
    """All that is known. With no ``??``, its game is the real one."""
    unknown, stock = set(position.unknown_cards), position.waste + position.stock
    cards = tuple(card for card in DECK if card not in unknown)
    return Knot(cards, (*stock, UNKNOWN).index(UNKNOWN))


def smaller_knots(
    exact: ExactSearch, position: Position, nodes_each: int, clock: Clock
) -> Iterator[Knot]:
    """Knots within the whole knot, which must be lost. Each frees cards in another order.

    A card stays in the knot unless `nodes_each` nodes prove the game lost without it.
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
    """From the columns' tops down, with the stock last or first; and from the kings down."""
    depths = {
        card: depth for down, _ in position.columns for depth, card in enumerate(reversed(down), 1)
    }
    on_show = {card for _, up in position.columns for card in up}
    return [
        sorted(cards, key=lambda card: depths.get(card, 0 if card in on_show else len(DECK))),
        sorted(cards, key=lambda card: depths.get(card, 0 if card in on_show else -1)),
        sorted(cards, reverse=True),
    ]
