"""A knot in a player's words.

Each sentence reports something that never happens in the knot game, and so never in the real one.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..game.bounds import cards_needed
from ..game.cards import DECK, KING, RANK_NAMES, SUITS, Card
from ..game.goals import CARD, CARDS, POINTS, parts_of, ways_to
from ..game.position import Position
from ..game.rules import Rules
from ..game.wording import as_sentence, listed
from ..proof.checker import BIT, Cards, bits
from ..proof.facts import CardsSeen
from .knot_facts import KnotFacts, cards_in

_MOST_CARDS_EXPLAINED = 7

# Why some cards are of no help is a template, with {cards} for those and {be} for "is" or "are".
_LIES_ON = "it lies on {cards}"
_ALL_OF = {1: "it", 2: "both", 3: "all three", 4: "all four", 5: "all five"}


def _parents_of(card: Card, rules: Rules) -> Cards:
    """The cards that this one may lie on."""
    return bits(other for other in DECK if card.fits_on(other, rules.build))


def _lower_than(card: Card) -> Cards:
    """The cards that must be home before this one."""
    return bits(other for other in DECK if other.suit == card.suit and other.rank < card.rank)


class Passage(NamedTuple):
    """Some sentences, and the cards that they name."""

    sentences: tuple[str, ...]
    named: frozenset[Card] = frozenset()

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


class CardNames:
    """Puts cards into words, and remembers which it has named."""

    def __init__(self) -> None:
        self._named: set[Card] = set()

    def the(self, *cards: Card) -> str:
        """As in "the 7♥ and 8♠"."""
        self._named.update(cards)
        return f"the {listed([card.symbol for card in cards])}"

    def place_for(self, card: Card, rules: Rules) -> str:
        """Where a card could go in the tableau, as in "a black eight"."""
        if card.rank == KING:
            return "an empty column"
        rank = RANK_NAMES[card.rank + 1]
        if rules.build == "alternate":
            parent = f"a black {rank}" if card.is_red else f"a red {rank}"
        elif rules.build == "suit":
            parent = self.the(Card(card.rank + 1, card.suit))
        else:
            parent = "an eight" if rank == "eight" else f"a {rank}"
        return f"{parent} or an empty column" if rules.spaces == "any" else parent

    def passage(self, sentences: Iterable[str]) -> Passage:
        """The sentences, with the cards that have been named since the last passage."""
        written = tuple(sentences)
        named = frozenset(self._named)
        self._named.clear()
        return Passage(written, named)


class Story:
    """Why one knot cannot be undone, from the `facts` of its game."""

    def __init__(self, position: Position, facts: KnotFacts) -> None:
        self._position = position
        self._rules = position.rules
        self._facts = facts
        self._names = CardNames()
        self._columns = {
            card: number
            for number, (down, up) in enumerate(position.columns, 1)
            for card in down + up
        }
        self._blockers: dict[Card, Card] = {}  # for each buried card, the one that stays on it
        for pile in facts.piles:
            stuck = [card for card in pile if BIT[card] & facts.never_moved]
            if stuck:
                self._blockers |= dict.fromkeys(stuck[1:], stuck[0])
        self._culprits = self._find_culprits()
        self._to_explain: list[Card] = []

        # The cards that are stuck, then those that they wait for, and then what stays hidden.
        self.in_full = self._names.passage(self._paragraphs())

    def _find_culprits(self) -> list[Card]:
        """The cards that never move and bury the most or, failing those, are stuck in the stock.

        Any that keep back a card that the goal needs come first.
        """
        if blockers := list(self._blockers.values()):
            culprits = sorted(dict.fromkeys(blockers), key=blockers.count, reverse=True)
        else:
            in_stock = self._facts.never_moved & self._facts.ordered & self._facts.knot
            culprits = cards_in((in_stock & self._facts.never_on_top) or in_stock)
        highest = [max(suit) for suit in zip(*ways_to(self._rules.goal), strict=True)]
        needed = [card for card in DECK if card.rank <= highest[SUITS.index(card.suit)]]
        in_the_way = {self._blockers.get(card, card) for card in needed}
        return sorted(culprits, key=lambda card: card not in in_the_way)

    @property
    def stuck(self) -> tuple[Card, ...]:
        """The cards that the story starts from."""
        return tuple(self._culprits or self._facts.clashing)

    def summary(self) -> Passage:
        """The chief cause of the loss, and what it means for any goal."""
        return self._names.passage([self._cause(), *self._shortfall()])

    def in_brief(self) -> Passage:
        """The first card that is stuck and why, and what becomes of any goal."""
        whole = self.in_full
        self._to_explain = []
        if not self._culprits:
            opening = [self._cause(), *itertools.islice(self._needs_of_clashing(), 1)]
        elif BIT[self._culprits[0]] & self._facts.never_on_top:
            opening = [self._never_on_top(self._culprits[:1])]
        else:
            first = self._culprits[0]
            opening = [self._why_stuck(first)]
            blockers = {*self._blockers.values()} - {first}
            if others := [card for card in self._to_explain if card in blockers]:
                opening.append(as_sentence(f"{self._names.the(*others)} can never move either"))
        brief = self._names.passage([*opening, *self._shortfall("In the end,")])
        reasons = whole.sentences[:-1] if self._rules.goal else whole.sentences
        return whole if reasons == tuple(opening) else brief

    def _cause(self) -> str:
        if self._culprits:
            few = self._culprits[:3]
            if BIT[few[0]] & self._facts.never_on_top:
                return as_sentence(
                    f"{self._names.the(*few)} can never come to the top of the waste"
                )
            return as_sentence(f"{listed([*map(self._with_place, few)])} can never move")
        clashing = self._facts.clashing
        if len(clashing) < 4:
            cards = listed([*map(self._with_place, clashing)])
        else:
            cards = self._names.the(*clashing)
        return f"No line moves {'both' if len(clashing) == 2 else 'all of'} {cards}."

    def _shortfall(self, lead: str = "So") -> list[str]:
        """A sentence on which part of the goal the knot keeps out of reach. None without a goal."""
        return [f"{lead} {self._unmet_part()}."] if self._rules.goal else []

    def _unmet_part(self) -> str:
        """As in "the 9♣ can never get home"."""
        heights = self._facts.heights
        highest = [max(suit) for suit in zip(*heights, strict=True)]
        needed = cards_needed(self._position)
        for part in parts_of(self._rules.goal):
            most = max(part.reached(each, part.number) for each in heights)
            if part.kind == POINTS and max(map(sum, heights)) < needed:
                return f"too few cards can get home: {part} would take {needed}"
            if most < part.number and part.kind == CARDS:
                return f"too few cards can get home: the goal is {part.number}"
            if most < part.number:
                suits = [part.card.suit] if part.kind == CARD else SUITS
                cards = [Card(part.card.rank, suit) for suit in suits]
                out = [card for card in cards if card.rank > highest[SUITS.index(card.suit)]]
                if len(cards) - len(out) < part.number:
                    return f"{self._names.the(*out)} can never get home"
                return f"{part} are never home at once"
        return "the parts of the goal never all hold at once"

    def _paragraphs(self) -> Iterator[str]:
        the = self._names.the
        if not self._culprits:
            yield self._cause()
            yield from self._needs_of_clashing()
        hidden = self._facts.never_on_top
        self._to_explain = [card for card in self._culprits if not BIT[card] & hidden]
        if hidden & self._facts.knot:  # these keep the draws from shifting, or the waste covered
            for card in cards_in(self._facts.never_moved & self._facts.ordered & ~hidden):
                self._explain_too(card)
        yield from self._each_stuck_card()
        if len(set(self._blockers.values())) > 1:
            yield f"So {the(*self._blockers)} can never be turned over."
        if hidden & self._facts.knot:
            yield self._never_on_top(cards_in(hidden))
        yield from self._shortfall()

    def _each_stuck_card(self) -> Iterator[str]:
        """A paragraph on each card to explain. More join those as they are mentioned."""
        for count, card in enumerate(self._to_explain):
            if count == _MOST_CARDS_EXPLAINED:
                rest = self._names.the(*self._to_explain[count:])
                yield as_sentence(f"{rest} can never move to a column either")
                return
            yield self._why_stuck(card)

    def _never_on_top(self, cards: list[Card]) -> str:
        return (
            f"However you draw, {self._names.the(*cards)} can never come to the top of the waste."
        )

    def _needs_of_clashing(self) -> Iterator[str]:
        """For a knot in which no card is stuck: what each of the cards that clash needs."""
        for card in self._facts.clashing[:_MOST_CARDS_EXPLAINED]:
            if card.rank > 1:
                yield self._needs_of(card)

    def _with_place(self, card: Card) -> str:
        """As in "the 7♥ in column 3"."""
        if card in self._columns:
            place = f"column {self._columns[card]}"
        else:
            place = "the waste" if card in self._position.waste else "the stock"
        return f"{self._names.the(card)} in {place}"

    def _needs_of(self, card: Card) -> str:
        """A sentence on the two ways in which a card could move."""
        lower = cards_in(_lower_than(card) & self._facts.awaited)
        home = f"{self._names.the(lower[-1])} on its foundation" if lower else "to go home"
        place = self._names.place_for(card, self._rules)
        return as_sentence(f"{self._with_place(card)} needs {place}, or {home}")

    def _why_stuck(self, card: Card) -> str:
        """A paragraph on what a card needs, and why it can have none of that."""
        seen = self._facts.while_playable(card)
        causes: dict[str, list[Card]] = defaultdict(list)  # the cards to which each applies
        for parent in cards_in(_parents_of(card, self._rules)):
            causes[self._why_no_place(card, parent, seen)].append(parent)

        needs = self._names.place_for(card, self._rules)
        never_moves = BIT[card] & self._facts.never_moved
        missing = _lower_than(card) & ~seen.home if never_moves else 0
        if missing:
            lower = cards_in((missing & self._facts.awaited) or missing)[0]
            if self._position.is_home(lower):
                needs += ", or to go home"
            else:
                needs += f", or {self._names.the(lower)} on its foundation"
            causes[self._why_not_home(card, lower)].append(lower)

        fate = "can never move" if never_moves else "can never get to a column"
        opening = as_sentence(f"{self._with_place(card)} {fate}")
        text = f"{opening} It needs {needs}, {self._obstacles(card, causes)}."
        if never_moves and not missing:
            text += " Nor can it go home: it is always covered when its turn comes."
        return text

    def _obstacles(self, card: Card, causes: Mapping[str, list[Card]]) -> str:
        """The end of a sentence on a card's needs, like "but the 8♠ is under the 4♦"."""
        wants_column = card.rank == KING or self._rules.spaces == "any"
        if list(causes) == [_LIES_ON] and not wants_column:
            return f"and it lies on {_ALL_OF[len(causes[_LIES_ON])]}"
        phrases = []
        for cause in sorted(causes, key=lambda cause: cause != _LIES_ON):
            cards = causes[cause]
            phrases.append(
                cause.format(cards=self._names.the(*cards), be="are" if cards[1:] else "is")
            )
        if wants_column and self._rules.spaces == "none":
            phrases.append("these rules let no card fill an empty column")
        elif wants_column:
            phrases.append(f"no column is ever empty{self._meanwhile(card)}")
        return f"but {listed(phrases, ', and ')}"

    def _why_hidden(self, card: Card, other: Card) -> str | None:
        """The cause, if the `other` card that `card` needs never comes into view."""
        if blocker := self._blockers.get(other):
            self._explain_too(blocker)
            if blocker == card:
                return _LIES_ON
            return "{cards} {be} under " + self._names.the(blocker)
        if BIT[other] & self._facts.never_on_top:
            return "{cards} {be} never on top of the waste"
        return None

    def _why_no_place(self, card: Card, parent: Card, seen: CardsSeen) -> str:
        """The cause that keeps `card` from being put on `parent`."""
        if BIT[parent] & seen.face_up:
            return self._why_taken(card, seen)
        if cause := self._why_hidden(card, parent):
            return cause
        if BIT[parent] & self._facts.ever.face_up:
            return "{cards} {be} never face up in a column" + self._meanwhile(card)
        if self._position.is_home(parent):
            return "{cards} cannot come back from home"
        self._explain_too(parent)
        return "{cards} can never get to a column"

    def _why_taken(self, card: Card, seen: CardsSeen) -> str:
        """The cause when a parent is face up: another card of the same rank must lie on it."""
        if self._rules.build != "alternate":
            return "{cards} would be taken by another " + RANK_NAMES[card.rank]
        taker = self._names.the(card.twin)
        if BIT[card.twin] & ~(seen.not_loose | self._facts.loose):
            taker += f" (which must be played to reach {self._names.the(card)})"
        if _parents_of(card, self._rules) & ~seen.face_up:
            return "{cards} would be taken by " + taker
        return "only one of {cards} could be had, and " + f"{taker} would take it"

    def _why_not_home(self, card: Card, lower: Card) -> str:
        """The cause that keeps a `lower` card of its suit from being home when `card` could go."""
        if self._position.is_home(lower):
            return "{cards} must come off its foundation to reach " + self._names.the(card)
        if cause := self._why_hidden(card, lower):
            return cause
        if BIT[lower] & self._facts.ever.home:
            return "{cards} {be} never home" + self._meanwhile(card)
        if not BIT[lower] & self._facts.never_moved:
            return "{cards} {be} always covered when its turn comes"
        self._explain_too(lower)
        return "{cards} can never move"

    def _meanwhile(self, card: Card) -> str:
        """As in " while the 7♥ is face up". Nothing for a card that is always playable."""
        if BIT[card] & self._facts.reserve:
            return ""
        state = "face up" if card in self._columns else "on top of the waste"
        return f" while {self._names.the(card)} is {state}"

    def _explain_too(self, card: Card) -> None:
        if card not in self._to_explain:
            self._to_explain.append(card)
