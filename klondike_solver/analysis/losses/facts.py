"""What never happens in a knot game, and so never happens in the real one."""

import functools
import operator
from collections import defaultdict
from collections.abc import Iterable

from klondike_solver.game.cards import DECK, Card
from klondike_solver.proof.knot_game import BIT, KnotGame, State, bits


def cards_in(cards: int) -> list[Card]:
    """A set's cards, from the aces up."""
    return [card for card in DECK if BIT[card] & cards]


class Sightings:
    """The cards that are face up in any of some states, or home in any, or loose in them all."""

    def __init__(self, others: Iterable["Sightings"] = ()) -> None:
        self.face_up = self.home = 0
        self.always_loose = bits(DECK)
        for other in others:
            self.face_up |= other.face_up
            self.home |= other.home
            self.always_loose &= other.always_loose


class Facts:
    """Notes on the states of a knot game. They are facts once it has been shown every state."""

    def __init__(self, game: KnotGame) -> None:
        self.game = game
        self._tops = functools.cache(game.tops)
        self._unmoved: set[int] = set()  # each state's cards that are locked or in the stock
        self._by_playable: dict[int, Sightings] = defaultdict(Sightings)

    def add(self, state: State) -> None:
        """Note one more state."""
        tops = self._tops(state.locked)
        self._unmoved.add(state.locked | state.stock)
        seen = self._by_playable[tops | self.game.waste_top(state)]
        seen.face_up |= tops | state.loose | self.game.free
        seen.always_loose &= state.loose
        seen.home |= ~(state.locked | state.loose | state.stock)

    @functools.cached_property
    def never_moved(self) -> int:
        """The cards that never leave their locked place, or the stock."""
        return functools.reduce(operator.and_, self._unmoved)

    @functools.cached_property
    def never_on_top(self) -> int:
        """The ordered cards that never come to the top of the waste."""
        return sum(self.game.ordered) & ~functools.reduce(operator.or_, self._by_playable)

    @functools.cached_property
    def ever(self) -> Sightings:
        """What is seen in any state at all."""
        return Sightings(self._by_playable.values())

    def while_playable(self, card: Card) -> Sightings:
        """What is seen while a card that has yet to move is face up, or on top of the waste."""
        if BIT[card] & self.game.reserve:
            return self.ever
        return Sightings(seen for cards, seen in self._by_playable.items() if cards & BIT[card])

    def never_all_moved(self, candidates: Iterable[Card]) -> list[Card]:
        """Some of these cards that no line moves all of, with none to spare."""
        kept = list(candidates)
        cards = sum(BIT[card] for card in kept)
        unmoved = {each & cards for each in self._unmoved}
        for card in list(kept):
            if all(each & cards & ~BIT[card] for each in unmoved):
                kept.remove(card)
                cards &= ~BIT[card]
        return kept
