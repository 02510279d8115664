"""Find why a position is lost.

The chief reason is a *knot*: a few cards that lose by themselves.
"""

import dataclasses
import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..engine import exact
from ..engine.checker import Findings, check_knot
from ..engine.limits import CHECKER_MEMORY, Clock, Limit, Limits
from ..game.cards import DECK, UNKNOWN, Card
from ..game.errors import InternalError
from ..game.position import Position
from ..proof.checker import Knot

# A card is set free if the game is proved lost without it, in some multiple of the nodes that prove
# the whole knot lost.
_NODES_EACH_FACTOR = 2
_LEAST_NODES_EACH = 3000

_MORE_ORDERED = 3
_TRIAL_MEBIBYTES = 1
_SHARES_OF_MEMORY = (64, 8, 1)  # the longer checks take one part in so many


class ProofBudget(NamedTuple):
    """A fixed amount of work on a proof."""

    nodes_each: int  # at most, for each card that is freed
    first_nodes: int  # for the first knot
    other_nodes: int  # for all the others together
    mebibytes: int  # for the checker, which fills about 100 in a second
    takes_more_memory: bool  # whether a higher limit on memory replaces that


BRIEF = ProofBudget(
    nodes_each=10_000, first_nodes=150_000, other_nodes=50_000, mebibytes=5, takes_more_memory=False
)
FOR_A_STORY = BRIEF._replace(first_nodes=1_000_000, mebibytes=32)  # for the coach, who tells it all
THOROUGH = ProofBudget(
    nodes_each=200_000,
    first_nodes=5_000_000,
    other_nodes=300_000,
    mebibytes=CHECKER_MEMORY,
    takes_more_memory=True,
)


def whole_knot(position: Position) -> Knot:
    """The knot of every known card. In a position with no ``??``, its game is the real game."""
    unknown = set(position.unknown_cards)
    stock = position.waste + position.stock
    cards = tuple(card for card in DECK if card not in unknown)
    return Knot(cards, (*stock, UNKNOWN).index(UNKNOWN))


def checked_knot(
    position: Position, budget: ProofBudget, clock: Clock, is_for_story: bool
) -> tuple[Knot, Findings]:
    """A knot for a position whose whole knot is lost, and what the checker has made of it.

    The size of a knot's game is hard to foresee, so several knots get a short trial. After that the
    first of them takes turns with the whole knot, in ever more memory. To free a card allows more
    moves, so where few cards can be freed, the real game is often far smaller.

    If it `is_for_story`, knots of few cards come first, and the findings have the story's facts.
    """
    finder = KnotFinder(position, budget, clock)
    latest: dict[Knot, Findings] = {}

    def is_settled(knot: Knot, mebibytes: int) -> bool:
        """Check a knot, and say whether it is confirmed, or there is no time for another check."""
        latest[knot] = check_knot(position, knot, mebibytes, clock, wants_facts=is_for_story)
        if latest[knot].check.valid is False:
            raise InternalError("the checker has refuted its proof of a loss", position)
        return latest[knot].limit is not Limit.MEMORY

    knots: Iterable[Knot] = finder.with_least_order()
    if is_for_story:
        knots = sorted(knots, key=lambda knot: len(knot.cards))
    for knot in itertools.chain(knots, finder.with_more_order()):
        if knot not in latest and is_settled(knot, _TRIAL_MEBIBYTES):
            return knot, latest[knot]

    rivals = list(dict.fromkeys([finder.first, finder.whole]))
    for mebibytes in _longer_checks(budget, clock.limits):
        for knot in rivals:
            if is_settled(knot, mebibytes):
                return knot, latest[knot]
        rivals.sort(key=lambda knot: latest[knot].waiting)  # the one nearer its end goes first
    return finder.first, latest[finder.first]


def _longer_checks(budget: ProofBudget, limits: Limits) -> list[int]:
    """The MiB for each round of checks after the short trials, up to the most that is allowed."""
    most = limits.memory or budget.mebibytes
    if not budget.takes_more_memory:
        most = min(most, budget.mebibytes)
    return [most // share for share in _SHARES_OF_MEMORY if most // share > _TRIAL_MEBIBYTES]


class KnotFinder:
    """Finds smaller knots within a position's whole knot, which must be lost.

    It makes the `first` at once. The others come as they are asked for, while the budget lasts.
    """

    def __init__(self, position: Position, budget: ProofBudget, clock: Clock) -> None:
        self._position = position
        self._clock = clock
        self.whole = whole_knot(position)
        self._orders = _orders(position, self.whole.cards)
        limits = self._limits(budget.nodes_each // _NODES_EACH_FACTOR)
        nodes = exact.decide_knot(position, self.whole, limits).nodes
        self._nodes_each = max(_NODES_EACH_FACTOR * nodes, _LEAST_NODES_EACH)
        self.first, _ = exact.shrunk_knot(
            position,
            self.whole,
            self._orders[0],
            least_ordered=0,
            nodes_each=self._nodes_each,
            limits=self._limits(budget.first_nodes),
        )
        self._nodes_left = budget.other_nodes

    def with_least_order(self) -> Iterator[Knot]:
        """The first knot, and others that order as many cards, but free theirs in another turn."""
        yield self.first
        for order in self._orders[1:]:
            yield from self._another(order, self.first.ordered)

    def with_more_order(self) -> Iterator[Knot]:
        """Knots that order more of the stock than they must, and so may need fewer cards."""
        most = self.whole.ordered
        for ordered in sorted({min(self.first.ordered + _MORE_ORDERED, most), most}):
            if ordered > self.first.ordered:
                yield from self._another(self._orders[0], ordered)

    def _another(self, order: list[Card], ordered: int) -> Iterator[Knot]:
        """Yield one knot, if there are the nodes to finish it."""
        if self._nodes_left <= 0:
            return
        knot, nodes = exact.shrunk_knot(
            self._position,
            self.whole._replace(ordered=ordered),
            order,
            least_ordered=ordered,
            nodes_each=self._nodes_each,
            limits=self._limits(self._nodes_left),
        )
        self._nodes_left -= nodes
        if self._nodes_left > 0:
            yield knot

    def _limits(self, nodes: int) -> Limits:
        return dataclasses.replace(self._clock.limits_left(), max_nodes=nodes)


def _orders(position: Position, cards: tuple[Card, ...]) -> list[list[Card]]:
    """Orders in which to free cards.

    Two go from the columns' tops, with the stock last or first, and two go by rank.
    """
    depths = {card: n for down, _ in position.columns for n, card in enumerate(down[::-1], 1)}
    on_show = {card for _, up in position.columns for card in up}
    return [
        sorted(cards, key=lambda card: depths.get(card, 0 if card in on_show else len(DECK))),
        sorted(cards, key=lambda card: depths.get(card, 0 if card in on_show else -1)),
        sorted(cards, reverse=True),
        sorted(cards),
    ]
