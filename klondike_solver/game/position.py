"""A position, its legal moves, and what each one does."""

import operator
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, SupportsIndex

from . import validation
from .cards import ACE, DECK, KING, SUITS, UNKNOWN, Card, as_card
from .errors import MoveError, PositionError, expect
from .goals import Goal
from .moves import DRAW, REDEAL, Move, MoveKind, to_column, to_foundation
from .rules import COLUMNS, DEFAULT_RULES, STOCK_SIZE, Rules, expect_rules
from .scoring import Event, score_after, score_after_redeal, starting_score

# Where each column's cards lie in a deck that is dealt by rows, from the bottom of the column up.
DEALT_BY_ROWS = tuple(
    tuple(sum(range(COLUMNS - row + 1, COLUMNS + 1)) + column - row for row in range(column + 1))
    for column in range(COLUMNS)
)

# Every line is replayed here, and to look up a member of an enum takes Python 3.11 a while.
_DRAW = MoveKind.DRAW
_REDEAL = MoveKind.REDEAL
_TO_FOUNDATION = MoveKind.TO_FOUNDATION


class Column(NamedTuple):
    """A column's face-down cards and the run on them, each from the bottom up."""

    face_down: tuple[Card, ...] = ()
    face_up: tuple[Card, ...] = ()

    def accepts(self, card: Card, rules: Rules = DEFAULT_RULES) -> bool:
        """Whether `card` may be put here."""
        if self.face_up:
            return card.fits_on(self.face_up[-1], rules.build)
        return card.rank == KING if rules.spaces == "kings" else rules.spaces == "any"


@dataclass(frozen=True)
class Position:
    """A moment in a game. It never changes: `play` returns a new one.

    `stock` lists the next card first, and `waste` ends with the playable card. `foundations` holds
    the heights of clubs, diamonds, hearts and spades. A position that breaks the rules raises
    `PositionError` when it is made.
    """

    columns: tuple[Column, ...]
    stock: tuple[Card, ...] = ()
    waste: tuple[Card, ...] = ()
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    rules: Rules = DEFAULT_RULES
    pass_number: int = 1
    score: int = 0

    def __post_init__(self) -> None:
        expect_rules(self.rules)
        try:
            vars(self).update(
                columns=tuple(Column(tuple(down), tuple(up)) for down, up in self.columns),
                stock=tuple(self.stock),
                waste=tuple(self.waste),
                foundations=tuple(map(operator.index, self.foundations)),
                pass_number=operator.index(self.pass_number),
                score=operator.index(self.score),
            )
        except (TypeError, ValueError):
            raise PositionError(
                "a Position takes Columns, piles of Cards and whole numbers; "
                "to read one from text, use parse_position"
            ) from None
        validation.check_piles(self.columns, self.stock, self.waste, self.foundations, self.rules)
        validation.check_progress(self.rules, self.pass_number, self.score)

    @classmethod
    def from_deck(
        cls, deck: Iterable[Card | str | SupportsIndex], rules: Rules = DEFAULT_RULES
    ) -> "Position":
        """Deal 28 cards by rows; the other 24 are the stock, in drawing order.

        A card may be given by its name, like ``"7H"``, or by its place in `DECK`.
        """
        expect_rules(rules)
        expect(deck, Iterable, "a deck must be a list of 52 cards", PositionError)
        cards = [*map(as_card, deck.replace(",", " ").split() if isinstance(deck, str) else deck)]
        if len(cards) != len(DECK):
            raise PositionError(f"a deck has {len(DECK)} cards, not {len(cards)}")
        piles = [tuple(cards[place] for place in places) for places in DEALT_BY_ROWS]
        columns = tuple(Column(pile[:-1], pile[-1:]) for pile in piles)
        return cls(columns, tuple(cards[-STOCK_SIZE:]), rules=rules, score=starting_score(rules))

    @property
    def is_won(self) -> bool:
        """Whether every card is on its foundation or, if the rules have a goal, that is met."""
        if goal := self.rules.goal:
            return goal.is_met(self.foundations, self.score)
        return is_finished(self)

    @property
    def redeals_left(self) -> int | None:
        """How many more times the waste may be turned over; None for no limit."""
        return None if self.rules.passes is None else self.rules.passes - self.pass_number

    @property
    def arrangement(self) -> Hashable:
        """How the cards lie: equal for positions that differ only in score, pass or rules."""
        return self.columns, self.stock, self.waste

    @property
    def unknown_cards(self) -> tuple[Card, ...]:
        """The cards that the ``??`` stand for, in no meaningful order."""
        known = set(self.stock + self.waste).union(*(down + up for down, up in self.columns))
        heights = dict(zip(SUITS, self.foundations, strict=True))
        return tuple(card for card in DECK if card.rank > heights[card.suit] and card not in known)

    def view(self) -> "Position":
        """What a player sees: the position with ``??`` for each card that they have not seen.

        Those are the face-down cards and, in the first of a limited number of passes, the stock.
        With unlimited passes the stock counts as known, as looking through it costs only points.
        """
        columns = tuple(Column((UNKNOWN,) * len(down), up) for down, up in self.columns)
        is_unturned = self.rules.passes is not None and self.pass_number == 1
        stock = (UNKNOWN,) * len(self.stock) if is_unturned else self.stock
        return self._with(columns=columns, stock=stock)

    def is_home(self, card: Card) -> bool:
        """Whether `card` is on its foundation."""
        return card.is_known and card.rank <= self._height(card)

    def column_of(self, card: Card) -> int | None:
        """The column, from 1 to 7, in which `card` lies face up."""
        for number, column in enumerate(self.columns, 1):
            if card in column.face_up:
                return number
        return None

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow, useful or not."""
        return [move for move in self._likely_moves() if self.why_illegal(move) is None]

    def why_illegal(self, move: Move) -> str | None:
        """The rule that `move` breaks, in a player's words, or None if it is legal."""
        if not isinstance(move, Move):
            move = Move.from_text(move)
        if move.kind is _DRAW:
            return None if self.stock else "the stock is empty"
        if move.kind is _REDEAL:
            return self._why_no_redeal()
        if move.kind is _TO_FOUNDATION:
            return self._why_not_home(move.card)
        return self._why_not_free(move.card) or self._why_no_fit(move.card, move.column)

    def play(self, *moves: Move | str) -> "Position":
        """The position after `moves`. An illegal one raises `MoveError`."""
        position = self
        for number, each in enumerate(moves, 1):
            try:
                move = each if isinstance(each, Move) else Move.from_text(each)
            except MoveError as error:
                raise error.begun_with(f"move {number}: ") from None
            if reason := position.why_illegal(move):
                raise illegal(number, move, reason)
            position = position._after(move)
        return position

    def _height(self, card: Card) -> int:
        return self.foundations[SUITS.index(card.suit)]

    def _likely_moves(self) -> Iterator[Move]:
        cards = [card for column in self.columns for card in column.face_up]
        cards += self.waste[-1:]
        cards += [Card(*top) for top in zip(self.foundations, SUITS, strict=True)]
        for card in cards:
            if card.is_known:
                if card.rank == self._height(card) + 1:
                    yield to_foundation(card)
                for number, column in enumerate(self.columns, 1):
                    if column.accepts(card, self.rules):
                        yield to_column(card, number)
        yield DRAW
        yield REDEAL

    def _why_no_redeal(self) -> str | None:
        if self.stock:
            return "the waste is turned over only when the stock is empty"
        if not self.waste:
            return "the waste is empty"
        if self.redeals_left == 0:
            return "no pass through the stock is left"
        return None

    def _why_not_free(self, card: Card) -> str | None:
        if not card.is_known:
            return "an unknown card cannot be moved"
        if self.waste[-1:] == (card,) or self.column_of(card):
            return None
        if card in self.waste:
            return f"{card.symbol} is covered, and only the waste's top card plays"
        if not self.is_home(card):
            return f"{card.symbol} is not face up"
        if is_finished(self):
            return "the game ended with its last card"
        if not self.rules.worry_back:
            return "these rules let no card come back from a foundation"
        if card.rank < self._height(card):
            return f"{card.symbol} is not the top card of its foundation"
        return None

    def _why_not_home(self, card: Card) -> str | None:
        if not card.is_known:
            return self._why_not_free(card)
        wanted = self._height(card) + ACE
        if card.rank < wanted:
            return f"{card.symbol} is already on its foundation"
        if source := self.column_of(card):
            if self.columns[source - 1].face_up[-1] != card:
                return f"{card.symbol} is covered, and cards go to a foundation one at a time"
        elif reason := self._why_not_free(card):
            return reason
        if card.rank != wanted:
            return f"the foundation needs {Card(wanted, card.suit).symbol} before {card.symbol}"
        return None

    def _why_no_fit(self, card: Card, number: int) -> str | None:
        if not 1 <= number <= COLUMNS:
            return f"there is no column {number}"
        column = self.columns[number - 1]
        if column.accepts(card, self.rules):
            return None
        if card in column.face_up:
            return f"{card.symbol} is already in column {number}"
        if not column.face_up and self.rules.spaces == "none":
            return "these rules let no card fill an empty column"
        if not column.face_up:
            return f"only a king fills an empty column, not {card.symbol}"
        return (
            f"{card.symbol} does not go on {column.face_up[-1].symbol}: "
            f"columns build down {validation.BUILDING[self.rules.build]}"
        )

    def _after(self, move: Move) -> "Position":
        if move.kind is _DRAW:
            count = self.rules.draw
            return self._with(stock=self.stock[count:], waste=self.waste + self.stock[:count])
        if move.kind is _REDEAL:
            new_pass = self.pass_number + 1
            score = score_after_redeal(self.score, new_pass, self.rules)
            return self._with(stock=self.waste, waste=(), pass_number=new_pass, score=score)
        return self._after_moving_card(move)

    def _after_moving_card(self, move: Move) -> "Position":
        card = move.card
        columns = list(self.columns)
        waste = self.waste
        foundations = list(self.foundations)
        run: tuple[Card, ...] = (card,)
        events = [Event.TO_FOUNDATION] if move.kind is _TO_FOUNDATION else []

        if waste[-1:] == (card,):
            waste = waste[:-1]
            events = events or [Event.WASTE_TO_COLUMN]
        elif source := self.column_of(card):
            down, up = columns[source - 1]
            run = up[up.index(card) :]
            up = up[: -len(run)]
            if down and not up:
                up = down[-1:]
                down = down[:-1]
                events.append(Event.TURNED_OVER)
            columns[source - 1] = Column(down, up)
        else:
            foundations[SUITS.index(card.suit)] -= 1
            events.append(Event.FOUNDATION_TO_COLUMN)

        if move.kind is _TO_FOUNDATION:
            foundations[SUITS.index(card.suit)] += 1
        else:
            down, up = columns[move.column - 1]
            columns[move.column - 1] = Column(down, up + run)

        score = self.score
        for event in events:
            score = score_after(score, event, self.rules)
        return self._with(
            columns=tuple(columns), waste=waste, foundations=tuple(foundations), score=score
        )

    def _with(self, **changes: Any) -> "Position":
        """A changed copy, not checked again: a legal move keeps a position legal."""
        position = object.__new__(Position)
        object.__setattr__(position, "__dict__", self.__dict__ | changes)
        return position


def illegal(number: int, move: Move, reason: str) -> MoveError:
    """The error for an illegal move, with its number in a list."""
    return MoveError(f"move {number} ({move}) is illegal: {reason}")


def expect_position(position: object) -> None:
    rule = "a Position is needed, such as deal(2) or parse_position(text)"
    expect(position, Position, rule, PositionError)


def sketch(
    like: Position,
    columns: tuple[Column, ...],
    stock: tuple[Card, ...],
    waste: tuple[Card, ...],
    foundations: tuple[int, ...],
) -> Position:
    """A position with other piles, which is only for drawing: nothing checks that it is legal."""
    return like._with(columns=columns, stock=stock, waste=waste, foundations=foundations)


def is_finished(position: Position) -> bool:
    """Whether every card is home. That ends the game, even if it is short of a goal's points."""
    return sum(position.foundations) == len(DECK)


def is_over(position: Position) -> bool:
    """Whether there is nothing left to play for: the game is won, or its last card is home."""
    return position.is_won or is_finished(position)


def has_missed_goal(position: Position) -> bool:
    """Whether the game has ended short of its goal's points."""
    return is_finished(position) and not position.is_won


def seen_so_far(position: Position) -> Position:
    """The position with ``??`` for each card that is face down, or has not yet been drawn.

    `Position.view` knows more: with unlimited passes, it takes the whole stock as known.
    """
    view = position.view()
    if position.pass_number > 1:
        return view
    return view._with(stock=(UNKNOWN,) * len(view.stock))


def cards_on_show(position: Position) -> tuple[Card, ...]:
    """The cards that may just have come into sight: the waste's top, and the head of each run."""
    return position.waste[-1:] + tuple(up[0] for _, up in position.columns if up)


def face_down_count(position: Position) -> int:
    return sum(len(down) for down, _ in position.columns)


def without_worrying_back(position: Position) -> Position:
    return replace(position, rules=replace(position.rules, worry_back=False))


def without_goal(position: Position) -> Position:
    rules = position.rules
    return position._with(rules=replace(rules, goal=Goal())) if rules.goal else position


def foundation_tops(position: Position) -> tuple[Card, ...]:
    """The top card of each foundation that has one."""
    return tuple(Card(*top) for top in zip(position.foundations, SUITS, strict=True) if top[0])


def deck_of(position: Position) -> list[Card] | None:
    """The deck of a fresh deal, or None if the game has begun."""
    sizes = [(len(down), len(up)) for down, up in position.columns]
    is_fresh = sizes == [(len(places) - 1, 1) for places in DEALT_BY_ROWS]
    is_fresh &= len(position.stock) == STOCK_SIZE and position.pass_number == 1
    if not is_fresh or position.score != starting_score(position.rules):
        return None
    tableau = sorted(
        pair
        for places, (down, up) in zip(DEALT_BY_ROWS, position.columns, strict=True)
        for pair in zip(places, down + up, strict=True)
    )
    return [*(card for _, card in tableau), *position.stock]
