"""Proofs of loss that anyone can check. This shares nothing with the searches.

The *knot game* is Klondike with only a few cards in the way: docs/knots.md has its rules. Every
real line of play is a line of this game, so if this game is lost, so is the real one. Nothing here
is clever: every move is tried from every state. A set of cards is an int, with a bit for each.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .game.bounds import cards_needed
from .game.cards import DECK, KING, SUITS, Card
from .game.position import Position
from .game.rules import COLUMNS, FIRST_RULES, refuse_others

# The rules that the knot game obeys. The search keeps its own list: teaching it a new rule must not
# let the checker confirm losses under a rule that the checker ignores.
_RULES_OF_CHECKER = (*FIRST_RULES, "spaces", "build", "goal")

BIT = {card: 1 << place for place, card in enumerate(DECK)}


def bits(cards: Iterable[Card]) -> int:
    """A set of cards as an int. Any ``??`` is left out."""
    return sum(BIT[card] for card in cards if card.is_known)


KINGS = bits(card for card in DECK if card.rank == KING)
IN_SUITS = [bits(card for card in DECK if card.suit == suit) for suit in SUITS]


class Relatives(NamedTuple):
    """A card, and the sets of cards that its moves depend on."""

    card: int
    kind: int  # itself, and the other cards that take the same children
    parents: int
    children: int
    lower: int  # in its suit
    higher: int


@functools.cache
def relatives_of(card: Card, build: str) -> Relatives:
    """The sets of cards that matter to a card's moves, under this rule for building."""
    if build == "alternate":
        kind = [card, card.twin]
    elif build == "suit":
        kind = [card]
    else:
        kind = [other for other in DECK if other.rank == card.rank]
    same_suit = [other for other in DECK if other.suit == card.suit]
    return Relatives(
        card=BIT[card],
        kind=bits(kind),
        parents=bits(other for other in DECK if card.fits_on(other, build)),
        children=bits(other for other in DECK if other.fits_on(card, build)),
        lower=bits(other for other in same_suit if other.rank < card.rank),
        higher=bits(other for other in same_suit if other.rank > card.rank),
    )


class Knot(NamedTuple):
    """The cards that are in the way, and how many of the waste and stock obey the draw rule."""

    cards: tuple[Card, ...]
    ordered: int = 0


class KnotState(NamedTuple):
    """Where the knot's cards are. Those in none of these places are home."""

    locked: int  # in a column, and not yet moved: face down, or at the head of its run
    loose: int  # the others in the columns
    stock: int  # with the waste. It includes the free cards among the ordered ones.
    waste_size: int  # counting only ordered cards
    redeals: int | None


StateFields = tuple[int, int, int, int, int | None]  # those of a KnotState, which is slow to make


class KnotGame:
    """One position, with every card outside the knot set free."""

    def __init__(self, position: Position, knot: Knot) -> None:
        self.rules = position.rules
        self.knot = bits(knot.cards)
        self.cards_needed = cards_needed(position)
        self.free = bits(DECK) - self.knot
        self.relatives = [relatives_of(it, self.rules.build) for it in sorted(knot.cards)[::-1]]
        self.families = {(each.parents, each.kind) for each in self.relatives}
        self.piles = [  # each column's locked cards, from the top down
            [BIT[card] for card in reversed(down + up[:1]) if card in knot.cards]
            for down, up in position.columns
        ]
        stock = position.waste + position.stock
        self.ordered = [BIT[card] for card in stock[: knot.ordered]]
        self.reserve = self.knot & bits(stock[knot.ordered :])
        self.start = KnotState(
            locked=sum(map(sum, self.piles)),
            loose=self.knot & bits(card for _, up in position.columns for card in up[1:]),
            stock=sum(self.ordered) + self.reserve,
            waste_size=min(len(position.waste), knot.ordered),
            redeals=position.redeals_left,
        )

    def states(self) -> Iterator[KnotState]:
        """Every state that can be reached, once each."""
        seen: set[StateFields] = {self.start}
        waiting = [self.start]
        while waiting:
            yield (state := waiting.pop())
            for after in self.moves(state):
                if after not in seen:
                    seen.add(after)
                    waiting.append(KnotState._make(after))

    def heights(self, state: KnotState) -> tuple[int, ...]:
        """The height of each foundation, which is built as far as the lowest card not yet home."""
        heights = []
        for suit in IN_SUITS:
            awaited = suit & (state.locked | state.loose | state.stock)
            lowest = (awaited & -awaited).bit_length() - 1
            heights.append(lowest // len(SUITS) if awaited else KING)
        return tuple(heights)

    def is_won(self, state: KnotState) -> bool:
        """Whether a state meets the goal.

        Of its points, only the cards that they need are asked for.
        """
        if not (goal := self.rules.goal):
            return not self.knot & (state.locked | state.loose | state.stock)
        heights = self.heights(state)
        return sum(heights) >= self.cards_needed and goal.is_met(heights, goal.points or 0)

    def tops(self, locked: int) -> int:
        """The highest locked card of each column. It is face up."""
        tops = 0
        for pile in self.piles:
            for card in pile:
                if card & locked:
                    tops |= card
                    break
        return tops

    def waste_top(self, state: KnotState) -> int:
        left = [card for card in self.ordered if card & state.stock]
        return left[state.waste_size - 1] if state.waste_size else 0

    def moves(self, state: KnotState) -> Iterator[StateFields]:
        """The fields of the state that each move leads to."""
        locked, loose, stock, waste_size, redeals = state
        size = (stock & ~self.reserve).bit_count()
        waste_top = self.waste_top(state)
        if waste_size < size:  # draw
            yield locked, loose, stock, min(waste_size + self.rules.draw, size), redeals
        elif size and redeals != 0:  # redeal
            yield locked, loose, stock, 0, None if redeals is None else redeals - 1
        if waste_top & self.free:  # throw it away
            yield locked, loose, stock & ~waste_top, waste_size - 1, redeals

        tops = self.tops(locked)
        awaited = locked | loose | stock
        home = self.knot & ~awaited
        face_up = tops | loose | self.free
        unplaced = (
            (loose & kind).bit_count() - (face_up & up).bit_count() for up, kind in self.families
        )
        is_any = self.rules.spaces == "any"  # then each loose card with no slot takes a column
        in_use = tops.bit_count() + (
            sum(max(n, 0) for n in unplaced) if is_any else (loose & KINGS).bit_count()
        )
        has_empty_column = in_use < COLUMNS and self.rules.spaces != "none"
        movable = tops | loose | stock & self.reserve | waste_top
        if self.rules.worry_back:
            movable |= home

        def has_slot(kind: int, children: int) -> bool:
            is_open = (face_up & kind).bit_count() > (loose & children).bit_count()
            return is_open or (is_any and has_empty_column)

        for card, kind, parents, children, lower, higher in self.relatives:
            if not card & movable or (card & home and higher & home):
                continue
            rest = stock & ~card, waste_size - 1 if card == waste_top else waste_size, redeals
            if not card & loose and (has_empty_column if card & KINGS else has_slot(parents, kind)):
                yield locked & ~card, loose | card, *rest  # to a column
            is_next = card & awaited and not lower & awaited
            if is_next and (not card & face_up or has_slot(kind, children)):
                yield locked & ~card, loose & ~card, *rest  # home


@dataclass(frozen=True, kw_only=True)
class Check:
    """Whether a knot proves that its game is lost; None if a limit came first.

    `states` is how many were searched. For a knot that is not valid, `reason` says why.
    """

    valid: bool | None
    states: int
    reason: str | None = None


def check_knot(
    position: Position, knot: Knot, most_states: int, goes_on: Callable[[KnotState], bool]
) -> Check:
    """Try every line of a knot's game, to see whether the knot proves the position lost.

    It gives up after `most_states`, or when `goes_on`, which is shown each state, returns False.
    """
    refuse_others(position.rules, _RULES_OF_CHECKER, "the checker")
    if fault := _fault_in(position, knot):
        return Check(valid=False, states=0, reason=fault)
    game = KnotGame(position, knot)
    count = 0
    for count, state in enumerate(game.states(), 1):
        if game.is_won(state):
            what = "game can meet the goal" if position.rules.goal else "cards can all get home"
            return Check(valid=False, states=count, reason=f"the knot's {what}")
        if count > most_states or not goes_on(state):
            return Check(valid=None, states=count - 1)
    return Check(valid=True, states=count)


def _fault_in(position: Position, knot: Knot) -> str | None:
    stock = position.waste + position.stock
    if len(set(knot.cards)) < len(knot.cards):
        return "the knot names a card twice"
    if any(not card.is_known or card in position.unknown_cards for card in knot.cards):
        return "the knot has a card whose place is not known"
    if not 0 <= knot.ordered <= len(stock):
        return f"the knot orders {knot.ordered} cards, and the waste and stock hold {len(stock)}"
    if not all(card.is_known for card in stock[: knot.ordered]):
        return "the knot orders a card that is not known"
    return None
