"""Why no line of play turns another unknown card, in a player's words.

No such card is ever reached, so the game is the same with any stand-ins for them. The facts come
from that game, and no sentence says where a stand-in lies.
"""

import dataclasses
import itertools
from collections.abc import Iterator

from ..engine import exact
from ..engine.checker import check_knot
from ..engine.limits import Clock
from ..game.cards import DECK, UNKNOWN, Card
from ..game.game import filled_in
from ..game.position import Position, without_goal
from ..game.wording import as_sentence, listed
from .knot_facts import KnotFacts
from .knot_story import CardNames, Passage, Story
from .knots import ProofBudget, whole_knot

_NOTHING_TURNS = "no line of play can turn another unknown card"


def covering_cards(view: Position) -> dict[int, Card]:
    """By its column's number, each card that lies straight on an unknown one."""
    covers = {}
    for number, (down, up) in enumerate(view.columns, 1):
        for under, card in itertools.pairwise(down + up[:1]):
            if card.is_known and not under.is_known:
                covers[number] = card
    return covers


def _hides_every_unknown(view: Position) -> bool:
    """Whether one column has all the unknown cards, so that it is known where they lie."""
    return any(down.count(UNKNOWN) == len(view.unknown_cards) for down, _ in view.columns)


def summary_of_unseen(view: Position) -> Passage:
    """One sentence on the cards that keep the unknown ones hidden."""
    names = CardNames()
    covers = covering_cards(view)
    if not covers:
        return Passage((as_sentence(_NOTHING_TURNS),))
    stuck = listed([f"{names.the(card)} in column {number}" for number, card in covers.items()])
    if _hides_every_unknown(view):
        clause = f"{stuck} can never move: the only unseen cards lie under it"
    else:
        clause = f"{stuck} can never move, so {_NOTHING_TURNS}"
    return names.passage([as_sentence(clause)])


def unseen_story(view: Position, budget: ProofBudget, clock: Clock) -> Story | None:
    """The story of the cards that keep the unknown ones hidden, if the budget is enough for it.

    The whole game is often too large for the checker. So as many cards as can be are set free,
    short of letting an unknown one turn.
    """
    covers = covering_cards(view).values()
    if not covers:
        return None
    view = without_goal(view)
    filled = filled_in(view)
    whole = whole_knot(filled)
    kept = {*view.unknown_cards, *covers}
    limits = dataclasses.replace(clock.limits_left(), max_nodes=budget.first_nodes)
    mebibytes = min(budget.mebibytes, clock.limits.memory or budget.mebibytes)
    others = [card for card in reversed(DECK) if card not in kept]
    shrunk, _ = exact.shrunk_knot(view, whole, others, 0, budget.nodes_each, limits)
    for knot in dict.fromkeys([shrunk, whole]):
        if facts := check_knot(filled, knot, mebibytes, clock, wants_facts=True).facts:
            return _UnseenStory(view, KnotFacts(filled, knot, facts))
    return None


class _UnseenStory(Story):
    """Each column's stuck card, from the `facts` of a game with stand-ins."""

    def __init__(self, view: Position, facts: KnotFacts) -> None:
        self._unknown = view.unknown_cards
        self._unplaced = () if _hides_every_unknown(view) else view.unknown_cards
        self._is_stock_known = UNKNOWN not in view.waste + view.stock
        super().__init__(filled_in(view), facts)

    def _find_culprits(self) -> list[Card]:
        """The cards that keep unknown ones face down, from left to right."""
        blockers = (blocker for card, blocker in self._blockers.items() if card in self._unknown)
        return list(dict.fromkeys(blockers))

    def _paragraphs(self) -> Iterator[str]:
        self._to_explain = list(self._culprits)
        yield from self._each_stuck_card()
        yield f"So {_NOTHING_TURNS}."

    def _why_hidden(self, card: Card, other: Card) -> str | None:
        if other not in self._unplaced:
            return super()._why_hidden(card, other)
        if self._is_stock_known:
            return "{cards} {be} somewhere under the stuck cards"
        return "{cards} {be} among the unseen cards"
