"""A knot in a player's words.

Each sentence reports something that never happens in the knot game, and so never in the real one.
"""

import functools
import itertools
import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..game.cards import DECK, KING, RANK_NAMES, SUITS, UNKNOWN, Card
from ..game.goals import CARD, CARDS, POINTS, parts_of
from ..game.position import Position
from ..game.rules import Rules, variant_of
from ..game.wording import listed
from ..proof import BIT, KnotGame, KnotState, bits, relatives_of

_MOST_CARDS_EXPLAINED = 7

# A cause has {} for the cards that it is about, and IS for a verb that must agree with them.
_LIES_ON = "it lies on {}"
_ALL_OF = {1: "it", 2: "both", 3: "all three", 4: "all four", 5: "all five"}


def _listing(cards: int) -> list[Card]:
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
        self.heights: set[tuple[int, ...]] = set()  # of the foundations, if there is a goal
        self._by_playable: dict[int, Sightings] = defaultdict(Sightings)

    def add(self, state: KnotState) -> None:
        tops = self._tops(state.locked)
        self._unmoved.add(state.locked | state.stock)
        self.heights.update([self.game.heights(state)] if self.game.rules.goal else ())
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


def _the(cards: Iterable[Card]) -> str:
    return f"the {listed([card.symbol for card in cards])}"


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _place_for(card: Card, rules: Rules) -> str:
    if card.rank == KING:
        return "an empty column"
    name = RANK_NAMES[card.rank + 1]
    parent = {
        "alternate": f"a {'black' if card.is_red else 'red'} {name}",
        "suit": _the([Card(card.rank + 1, card.suit)]),
        "any": f"{'an' if name == 'eight' else 'a'} {name}",
    }[rules.build]
    return parent + " or an empty column" * (rules.spaces == "any")


def why_nothing_turns(view: Position) -> list[str]:
    """A summary and any more sentences, for a position in which no line turns an unknown card."""
    nothing, unknown = "No line of play can turn another unknown card.", set(view.unknown_cards)
    covers = {}  # for each column, the card that lies on its highest unknown one
    for number, (down, up) in enumerate(view.columns, 1):
        for under, card in itertools.pairwise(down + up[:1]):
            if card.is_known and not under.is_known:
                covers[number] = card
    if not covers:
        return [nothing]
    named = listed([f"the {card.symbol} in column {number}" for number, card in covers.items()])
    (number, card), *_ = covers.items()
    if view.columns[number - 1].face_down.count(UNKNOWN) < len(unknown):
        return [nothing, _sentence(f"so {named} can never move")]
    stuck = _sentence(f"{named} can never move: the only unseen cards lie under it")
    lower = [
        each for each in _listing(relatives_of(card, view.rules.build).lower) if each in unknown
    ][-1:]
    if (
        not lower
        or card.rank == KING
        or variant_of(view.rules)
        or not unknown >= {*_listing(relatives_of(card, view.rules.build).parents)}
    ):
        return [stuck, _sentence(f"by elimination, they are {_the(sorted(unknown))}")]
    needs = f"it needs {_place_for(card, view.rules)}, or {_the(lower)} on its foundation"
    return [stuck, _sentence(f"{needs}, and by elimination it lies on all three")]


class Story:
    """Why one knot cannot be undone."""

    def __init__(self, position: Position, facts: Facts) -> None:
        self._position, self._facts, self._game = position, facts, facts.game
        columns, self._rules = enumerate(position.columns, 1), position.rules
        self._columns = {card: number for number, (down, up) in columns for card in down + up}
        self._blockers: dict[Card, Card] = {}  # for each buried card, the one that stays on it
        for pile in self._game.piles:
            stuck = [_listing(card)[0] for card in pile if card & facts.never_moved]
            if stuck:
                self._blockers |= dict.fromkeys(stuck[1:], stuck[0])
        blockers = list(self._blockers.values())
        in_stock = facts.never_moved & sum(self._game.ordered) & self._game.knot
        self._culprits = sorted(dict.fromkeys(blockers), key=blockers.count, reverse=True)
        self._culprits = self._culprits or _listing(in_stock & facts.never_on_top or in_stock)
        self._to_explain: list[Card] = []

    def summary(self) -> str:
        return " ".join([self._cause(), *self._shortfall()])

    def _shortfall(self) -> list[str]:
        """What that means for any goal."""
        heights, goal = self._facts.heights, self._position.rules.goal
        highest = [max(suit) for suit in zip(*heights, strict=True)]
        needed = self._game.cards_needed
        for part in parts_of(goal) if goal else ():
            most = max(part.reached(each, part.number) for each in heights)
            if part.kind == POINTS and max(map(sum, heights)) < needed:
                return [f"So too few cards can get home: {part} would take {needed}."]
            if most < part.number and part.kind == CARDS:
                return [f"So too few cards can get home: the goal is {part.number}."]
            if most < part.number:
                suits = [part.card.suit] if part.kind == CARD else SUITS
                cards = [Card(part.card.rank, suit) for suit in suits]
                out = [card for card in cards if card.rank > highest[SUITS.index(card.suit)]]
                if len(cards) - len(out) < part.number:
                    return [f"So {_the(out)} can never get home."]
                return [f"So {part} are never home at once."]
        return ["So the parts of the goal never all hold at once."] * bool(goal)

    def _cause(self) -> str:
        if not self._culprits:
            rivals = self._rivals()
            names = listed([*map(self._named, rivals)]) if len(rivals) < 4 else _the(rivals)
            return _sentence(f"no line moves {'both' if len(rivals) == 2 else 'all of'} {names}")
        few = self._culprits[:3]
        if BIT[few[0]] & self._facts.never_on_top:
            return _sentence(f"{_the(few)} can never come to the top of the waste")
        return _sentence(f"{listed([*map(self._named, few)])} can never move")

    def paragraphs(self) -> Iterator[str]:
        """The cards that are stuck, then those that they wait for, and then what stays hidden."""
        if not self._culprits:
            yield self._cause()
            for card in self._rivals()[:_MOST_CARDS_EXPLAINED]:
                lower = _listing(relatives_of(card, self._rules.build).lower & self._awaited)[-1:]
                home = f", or {_the(lower)} on its foundation" if lower else ", or to go home"
                if card.rank > 1 and BIT[card] & self._game.knot:
                    yield _sentence(
                        f"{self._named(card)} needs {_place_for(card, self._rules)}{home}"
                    )
        hidden = self._facts.never_on_top
        self._to_explain = [card for card in self._culprits if not BIT[card] & hidden]
        if hidden & self._game.knot:  # these keep the draws from shifting, or the waste covered
            for card in _listing(self._facts.never_moved & sum(self._game.ordered) & ~hidden):
                self._mention(card)
        for count, card in enumerate(self._to_explain):  # which grows as cards are mentioned
            if count == _MOST_CARDS_EXPLAINED:
                rest = _the(self._to_explain[count:])
                yield _sentence(f"{rest} can never move to a column either")
                break
            yield self._paragraph(card)
        if len(set(self._blockers.values())) > 1:
            yield _sentence(f"so {_the(self._blockers)} can never be turned over")
        if hidden & self._game.knot:
            cards = _the(_listing(hidden))
            yield f"However you draw, {cards} can never come to the top of the waste."
        yield from self._shortfall()

    @property
    def _awaited(self) -> int:
        start = self._game.start
        return start.locked | start.loose | start.stock

    def _rivals(self) -> list[Card]:
        """With nothing face down and no ordered card left, a game is won. So these must clash."""
        covering = sum(card for pile in self._game.piles for card in pile[:-1])
        in_stock = sum(self._game.ordered) & self._game.knot
        return self._facts.never_all_moved(_listing(in_stock) + _listing(covering))

    def _named(self, card: Card) -> str:
        if card in self._columns:
            return f"the {card.symbol} in column {self._columns[card]}"
        return f"the {card.symbol} in the {'waste' if card in self._position.waste else 'stock'}"

    def _paragraph(self, card: Card) -> str:
        seen, parents = (
            self._facts.while_playable(card),
            _listing(relatives_of(card, self._rules.build).parents),
        )
        causes = [(self._why_no_place(card, each, seen), each) for each in parents]
        needs, is_stuck, ending = (
            _place_for(card, self._rules),
            BIT[card] & self._facts.never_moved,
            "",
        )
        missing = relatives_of(card, self._rules.build).lower & ~seen.home if is_stuck else 0
        if lower := _listing(missing & self._awaited or missing):
            is_home = self._position.is_home(lower[0])
            needs += ", or to go home" if is_home else f", or {_the(lower[:1])} on its foundation"
            causes.append((self._why_not_home(card, lower[0]), lower[0]))
        elif is_stuck:
            ending = " Nor can it go home: it is always covered when its turn comes."

        grouped: dict[str, list[Card]] = {}
        for cause, other in causes:
            grouped.setdefault(cause, []).append(other)
        phrases = []
        for cause, cards in sorted(grouped.items(), key=lambda item: item[0] != _LIES_ON):
            verb = "are" if cards[1:] else "is"
            phrases.append(cause.format(_the(cards)).replace(" IS ", f" {verb} "))
        if wants_column := card.rank == KING or self._rules.spaces == "any":
            never = f"no column is ever empty{self._meanwhile(card)}"
            phrases.append(
                "these rules let no card fill one" if self._rules.spaces == "none" else never
            )
        why = f"but {listed(phrases, ', and ')}"
        if list(grouped) == [_LIES_ON] and not wants_column:
            why = f"and it lies on {_ALL_OF[len(grouped[_LIES_ON])]}"
        fate = "can never move" if is_stuck else "can never get to a column"
        return f"{_sentence(f'{self._named(card)} {fate}')} It needs {needs}, {why}.{ending}"

    def _why_hidden(self, card: Card, other: Card) -> str | None:
        if blocker := self._blockers.get(other):
            self._mention(blocker)
            return _LIES_ON if blocker == card else f"{{}} IS under the {blocker.symbol}"
        return "{} IS never on top of the waste" if BIT[other] & self._facts.never_on_top else None

    def _why_no_place(self, card: Card, parent: Card, seen: Sightings) -> str:
        if BIT[parent] & seen.face_up:
            return self._why_taken(card, seen)
        if cause := self._why_hidden(card, parent):
            return cause
        if BIT[parent] & self._facts.ever.face_up:
            return "{} IS never face up in a column" + self._meanwhile(card)
        if self._position.is_home(parent):
            return "{} cannot come back from home"
        self._mention(parent)
        return "{} can never get to a column"

    def _why_taken(self, card: Card, seen: Sightings) -> str:
        """A parent is face up and offers no slot. So it is the only one, and has the twin on it."""
        if self._rules.build != "alternate":
            return f"{{}} would be taken by another {RANK_NAMES[card.rank]}"
        twin = card.twin
        taker = f"the {twin.symbol}"
        if BIT[twin] & seen.always_loose & ~self._game.start.loose:
            taker += f" (which must be played to reach the {card.symbol})"
        if relatives_of(card, self._rules.build).parents & ~seen.face_up:
            return f"{{}} would be taken by {taker}"
        return f"only one of {{}} could be had, and {taker} would take it"

    def _why_not_home(self, card: Card, lower: Card) -> str:
        if self._position.is_home(lower):
            return f"{{}} must come off its foundation to reach the {card.symbol}"
        if cause := self._why_hidden(card, lower):
            return cause
        if BIT[lower] & self._facts.ever.home:
            return "{} IS never home" + self._meanwhile(card)
        if not BIT[lower] & self._facts.never_moved:
            return "{} IS always covered when its turn comes"
        self._mention(lower)
        return "{} can never move"

    def _meanwhile(self, card: Card) -> str:
        if BIT[card] & self._game.reserve:
            return ""
        state = "face up" if card in self._columns else "on top of the waste"
        return f" while the {card.symbol} is {state}"

    def _mention(self, card: Card) -> None:
        if card not in self._to_explain:
            self._to_explain.append(card)
