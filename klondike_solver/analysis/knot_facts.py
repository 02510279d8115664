"""What never happens in a knot's game, noted as the checker goes through its states."""

import functools
import operator
from collections import defaultdict
from collections.abc import Iterable

from ..game.cards import DECK, Card
from ..proof import BIT, KnotGame, KnotState, bits


class CardsSeen:
    """Of some states: the cards that are face up in any, home in any, and loose in them all."""

    def __init__(self, others: Iterable["CardsSeen"] = ()) -> None:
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
        self.heights: set[tuple[int, ...]] = set()  # of the foundations, if there is a goal
        self._by_playable: dict[int, CardsSeen] = defaultdict(CardsSeen)

    def add(self, state: KnotState) -> None:
        tops = self._tops(state.locked)
        self._unmoved.add(state.locked | state.stock)
        if self.game.rules.goal:
            self.heights.add(self.game.heights(state))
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
    def ever(self) -> CardsSeen:
        """What is seen in any state at all."""
        return CardsSeen(self._by_playable.values())

    def while_playable(self, card: Card) -> CardsSeen:
        """What is seen while a card that has yet to move is face up, or on top of the waste."""
        if BIT[card] & self.game.reserve:
            return self.ever
        return CardsSeen(seen for cards, seen in self._by_playable.items() if cards & BIT[card])

    def never_all_moved(self, candidates: Iterable[Card]) -> list[Card]:
        """Some of these cards that no one line moves all of. None of them could be left out."""
        kept = list(candidates)
        cards = sum(BIT[card] for card in kept)
        unmoved = {each & cards for each in self._unmoved}
        for card in list(kept):
            if all(each & cards & ~BIT[card] for each in unmoved):
                kept.remove(card)
                cards &= ~BIT[card]
        return kept
