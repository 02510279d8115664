"""A game in progress: its moves, what can be redone, and what the player has seen of the cards."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

from .auto_home import automatic_moves, settled, settled_positions
from .cards import DECK, UNKNOWN, Card
from .errors import CardPlacedError, MoveError, PositionError, UnknownCardsError
from .moves import DRAW, Move, Moves
from .plays import next_drawn
from .position import Column, Position, cards_on_show, expect_position, seen_so_far
from .wording import counted

_FOR_SOLVING = "solving needs every card; use hint instead"

STOCK = "stock"


def _cards_in(position: Position) -> Iterable[Card]:
    """Every card that is not home."""
    return chain(position.stock, position.waste, *chain(*position.columns))


def known_cards(position: Position) -> frozenset[Card]:
    """Every card whose place is known, at home too."""
    return frozenset(DECK).difference(position.unknown_cards)


def with_every_card(position: Position, why: str = _FOR_SOLVING) -> Position:
    """The position, with a lone unknown card deduced.

    More than one raises `UnknownCardsError`, whose message ends with `why` they are needed.
    """
    expect_position(position)
    if UNKNOWN not in _cards_in(position):
        return position
    if (count := len(position.unknown_cards)) > 1:
        raise UnknownCardsError(f"{count} cards are unknown (??), and {why}")
    return filled_in(position)


def with_lone_card_deduced(position: Position) -> Position:
    """The position with its ``??`` filled in, if it has just one."""
    return filled_in(position) if len(position.unknown_cards) == 1 else position


def filled_in(position: Position, cards: Iterable[Card] | None = None) -> Position:
    """The position with `cards`, or else its unknown cards in order, in place of each ``??``."""
    spare = iter(position.unknown_cards if cards is None else cards)

    return with_each_card(position, lambda card: card if card.is_known else next(spare))


def with_each_card(position: Position, change: Callable[[Card], Card]) -> Position:
    """The position with `change` applied to each card: in the columns, stock and then waste."""
    columns = tuple(Column(*(tuple(map(change, pile)) for pile in c)) for c in position.columns)
    stock = tuple(map(change, position.stock))
    waste = tuple(map(change, position.waste))
    return dataclasses.replace(position, columns=columns, stock=stock, waste=waste)


class TurnedCard(NamedTuple):
    """A ``??`` that has come into the player's sight, so that they can say what it is."""

    place: str  # "stock", or "column 3"
    stand_in: Card  # the card that `filled_in(start)` puts in its place
    is_covered: bool = False  # by another card of the waste, so the player may leave it out


@dataclass(frozen=True)
class Game:
    """A start and the moves made from it.

    It never changes: `play`, `undo` and `told` return a new one. Each card that is learned is
    written into `start`, so undoing a move forgets nothing.

    With `auto_home`, cards go home by themselves. `moves` are then the player's alone, and each of
    the `positions` has had its automatic moves.
    """

    start: Position
    moves: tuple[Move, ...] = ()
    undone: tuple[Move, ...] = ()  # what redo would play, next first
    seed: int | None = None
    shuffle: str | None = None
    skipped: frozenset[int] = frozenset()  # places in the start's waste and stock: drawn, not told
    told_up_to: int = 0  # the cards that turned before this move have been told
    auto_home: bool = False
    # Only in the game of a coaching session. For each position from the start, the cards that the
    # player had seen before it, some in lines that were then undone. The last holds from there on.
    remembered: tuple[frozenset[Card], ...] = ()

    @functools.cached_property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each move."""
        return self._positions_from(self.start, self.moves)

    def _positions_from(self, position: Position, moves: Moves) -> tuple[Position, ...]:
        if not self.auto_home:
            return tuple(accumulate(moves, Position.play, initial=position))
        position = settled(position)
        return position, *settled_positions(position, moves)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(self, *moves: Move | str) -> "Game":
        """Play on. Moves other than those just undone forget what could be redone."""
        if not self.auto_home:
            self.position.play(*moves)  # which names an illegal move by its number
        made = tuple(Move.from_text(each) if isinstance(each, str) else each for each in moves)
        undone = self.undone[len(made) :] if self.undone[: len(made)] == made else ()
        later = self._positions_from(self.position, made)
        return self._with(self.moves + made, undone, (*self.positions[:-1], *later))

    def undo(self, count: int = 1) -> "Game":
        """Take moves back, which restores the score exactly."""
        if not 0 <= (kept := len(self.moves) - count) <= len(self.moves):
            raise MoveError(f"there are only {counted(len(self.moves), 'move')} to undo")
        undone = self.moves[kept:] + self.undone
        return self._with(self.moves[:kept], undone, self.positions[: kept + 1])

    def _with(
        self, moves: tuple[Move, ...], undone: tuple[Move, ...], positions: tuple[Position, ...]
    ) -> "Game":
        game = dataclasses.replace(
            self,
            moves=moves,
            undone=undone,
            told_up_to=min(self.told_up_to, len(moves)),
            remembered=self.remembered[: len(moves) + 1],
        )
        vars(game)["positions"] = positions  # fills the cache, so that no move is played again
        return game

    def restarted(self) -> "Game":
        """The game at its start, with no move made and none to redo."""
        return self._with((), (), self._positions_from(self.start, ()))

    def automatic_after(self, count: int) -> tuple[Move, ...]:
        """The moves that were made by themselves, straight after this many of the player's."""
        if not self.auto_home:
            return ()
        before = self.positions[count - 1].play(self.moves[count - 1]) if count else self.start
        return automatic_moves(before)[0]

    def spelled_out(self) -> "Game":
        """The same game on the plain rules, with any automatic moves among its `moves`."""
        if not self.auto_home:
            return self
        moves = [*self.automatic_after(0)]
        told_up_to = 0
        for count, move in enumerate(self.moves, 1):
            moves += move, *self.automatic_after(count)
            if count == self.told_up_to:
                told_up_to = len(moves)
        return Game(self.start, tuple(moves), skipped=self.skipped, told_up_to=told_up_to)

    def seen_after(self, count: int) -> Position:
        """The position after this many moves, with ``??`` for each card not seen by then."""
        position = self.positions[count]
        view = seen_so_far(position)
        if not self.remembered:
            return view
        seen = self.remembered[: count + 1][-1] | known_cards(view)
        return with_each_card(position, lambda card: card if card in seen else UNKNOWN)

    def as_seen(self) -> "Game":
        """The game with ``??`` for each card that the player has never been shown."""
        views = map(self.seen_after, range(len(self.positions)))
        seen = {card for view in views for card in _cards_in(view)}
        start = with_each_card(self.start, lambda card: card if card in seen else UNKNOWN)
        return Game(start, self.moves, remembered=self.remembered)

    @functools.cached_property
    def turned_cards(self) -> list[TurnedCard]:
        """The cards that have turned and not yet been told: the columns', and then the stock's."""
        if self.auto_home:
            return self.spelled_out().turned_cards
        unknown = set(self.start.unknown_cards)
        position = filled_in(self.start).play(*self.moves[: self.told_up_to])
        drawn: list[Card] = []
        for move in self.moves[self.told_up_to :]:
            if move == DRAW:
                drawn += next_drawn(position)
            position = position.play(move)

        turned = [
            TurnedCard(f"column {number}", column.face_up[0])
            for number, column in enumerate(position.columns, 1)
            if unknown.intersection(column.face_up)
        ]
        waste_top = position.waste[-1:]
        from_stock = [
            card
            for card in drawn
            if card in unknown and self._stock.index(card) not in self.skipped
        ]
        from_stock += unknown.intersection(waste_top)
        for card in dict.fromkeys(from_stock):
            turned.append(TurnedCard(STOCK, card, is_covered=card not in waste_top))
        return turned

    def up_to_new_card(self, moves: Moves) -> tuple[Move, ...]:
        """The shortest start of `moves` that turns an unknown card. Empty if none does."""
        position = self.position
        for count, move in enumerate(moves, 1):
            is_turning = move is DRAW and UNKNOWN in next_drawn(position)
            position = self._positions_from(position, [move])[-1]
            is_turning |= UNKNOWN in cards_on_show(position)
            if is_turning and self.play(*moves[:count]).turned_cards:
                return tuple(moves[:count])
        return ()

    def told(self, cards: Sequence[Card]) -> "Game":
        """The game with one of `cards` in place of each of the `turned_cards`.

        A card that cannot be there raises `PositionError`. If just one card is then unknown, it is
        deduced.
        """
        if len(cards) != len(self.turned_cards):
            raise PositionError(f"type {counted(len(self.turned_cards), 'card')}, not {len(cards)}")
        known: dict[Card, Card] = {}
        for card, (place, stand_in, is_covered) in zip(cards, self.turned_cards, strict=True):
            if card.is_known and (where := whereabouts(card, self.position)):
                raise CardPlacedError(card, where)
            if card.is_known and card in known.values():
                raise PositionError(f"the {card.symbol} is there twice")
            if not (card.is_known or is_covered):
                where = "the waste" if place == STOCK else place
                raise PositionError(f"the card on top of {where} must be typed")
            known[stand_in] = card
        skipped = self.skipped | {self._stock.index(c) for c in known if known[c] == UNKNOWN}
        start = filled_in(self.start, (known.get(c, UNKNOWN) for c in self.start.unknown_cards))
        start = with_lone_card_deduced(start)
        game = dataclasses.replace(self, start=start, skipped=skipped, told_up_to=len(self.moves))
        if self.auto_home:  # a card that was told may have gone home, and made a later move illegal
            vars(game)["positions"] = game._positions_from(start, self.moves)
        return game

    @functools.cached_property
    def _stock(self) -> tuple[Card, ...]:
        filled = filled_in(self.start)
        return filled.waste + filled.stock


def whereabouts(card: Card, position: Position) -> str:
    """Where a card is known to be, as in "in column 3". Empty if it is one of the unknown cards."""
    for number, (down, up) in enumerate(position.columns, 1):
        if card in down:
            return f"face down in column {number}"
        if card in up:
            return f"in column {number}"
    if position.is_home(card):
        return "on its foundation"
    if card in position.stock:
        return "in the stock"
    if card in position.waste:
        return "in the waste"
    return ""
