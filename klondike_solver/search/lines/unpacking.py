"""From the kernel's line to ordinary moves, by playing it on the plain game."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from klondike_solver.game.cards import KING, SUITS, UNKNOWN, Card
from klondike_solver.game.errors import MoveError
from klondike_solver.game.moves import DRAW, REDEAL, Move, to_column, to_foundation
from klondike_solver.game.position import Position


class Transfer(NamedTuple):
    """A card that goes home or to the tableau. Draws and the choice of column are left out."""

    card: Card
    is_homeward: bool
    onto: Card | None = None  # the parent, where it matters which


class Line:
    """Moves, each checked by the plain rules as it is added, and the position that they reach."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.moves: list[Move] = []

    def play(self, move: Move) -> None:
        """Add one move."""
        self.position = self.position.play(move)
        self.moves.append(move)

    def transfer(self, card: Card, is_homeward: bool, onto: Card | None = None) -> None:
        """Add the draws that turn `card` up, or the move that uncovers it, and then move it."""
        self._draw_to(card)
        if not is_homeward:
            self._place(card, onto)
            return
        if source := self.position.column_of(card):
            run = self.position.columns[source - 1].face_up
            if run[-1] != card:
                self._place(run[run.index(card) + 1])
        self.play(to_foundation(card))

    def draw_to_unknown_card(self) -> None:
        """Draw, and redeal if need be, until a ``??`` has been turned."""
        if all(card.is_known for card in self.position.stock):
            while self.position.stock:
                self.play(DRAW)
            self.play(REDEAL)
        unturned = self.position.stock.count(UNKNOWN)
        while self.position.stock.count(UNKNOWN) == unturned:
            self.play(DRAW)

    def finish(self) -> None:
        """Send every card home, once none is face down and the whole stock can be reached."""
        while not self.position.is_won:
            self.transfer(min(self._next_home(), key=self._effort), is_homeward=True)

    def _next_home(self) -> Iterator[Card]:
        for height, suit in zip(self.position.foundations, SUITS, strict=True):
            if height < KING:
                yield Card(height + 1, suit)

    def _effort(self, card: Card) -> int:
        """How far off a card is. The lowest card left is never covered in a column."""
        ahead = self.position.waste[-1:] + self.position.stock + self.position.waste
        if card in ahead:
            return ahead.index(card)
        is_uncovered = any(up[-1:] == (card,) for _, up in self.position.columns)
        return -1 if is_uncovered else len(ahead)

    def _draw_to(self, card: Card) -> None:
        if card not in self.position.stock + self.position.waste:
            return
        has_redealt = False
        while self.position.waste[-1:] != (card,):
            if not self.position.stock and has_redealt:
                raise MoveError(f"{card.symbol} cannot be reached")
            has_redealt |= not self.position.stock
            self.play(DRAW if self.position.stock else REDEAL)

    def _place(self, card: Card, onto: Card | None = None) -> None:
        for number, column in enumerate(self.position.columns, 1):
            if column.accepts(card) and (onto is None or column.face_up[-1] == onto):
                self.play(to_column(card, number))
                return
        raise MoveError(f"{card.symbol} has nowhere to go")


def follow(position: Position, transfers: Iterable[Transfer]) -> Line:
    """Play transfers from a position. One that breaks a rule raises `MoveError`."""
    line = Line(position)
    for transfer in transfers:
        line.transfer(*transfer)
    return line


def winning_moves(position: Position, transfers: Iterable[Transfer]) -> list[Move]:
    """The ordinary moves of a win, each of which has now been played on the plain game."""
    line = follow(position, transfers)
    line.finish()
    return line.moves


def tidy_winning_moves(position: Position, transfers: Sequence[Transfer]) -> list[Move]:
    """The same, less each needless trip home and back, and each return to an earlier position."""
    kept = without_round_trips(transfers, lambda trial: bool(winning_moves(position, trial)))
    return without_loops(position, winning_moves(position, kept))


def without_round_trips(
    transfers: Sequence[Transfer], still_works: Callable[[list[Transfer]], bool]
) -> list[Transfer]:
    """The transfers, less each trip home and back that the line can do without."""
    kept, index = list(transfers), 0
    while index < len(kept):
        for trial in _without_round_trip(kept, index):
            with contextlib.suppress(MoveError):
                if still_works(trial):
                    kept, index = trial, -1
                    break
        index += 1
    return kept


def _without_round_trip(transfers: list[Transfer], index: int) -> Iterator[list[Transfer]]:
    """Shorter lines to try, if the transfer at `index` is undone by its card's next one."""
    first = transfers[index]
    for later in range(index + 1, len(transfers)):
        second = transfers[later]
        if second.card == first.card:
            if first.is_homeward:
                before, between = transfers[:index], transfers[index + 1 : later]
                after = transfers[later + 1 :]
                yield [*before, *between, *after]
                yield [*before, second, *between, *after]
                yield [*before, *between, second, *after]
            return


def without_loops(position: Position, moves: Iterable[Move]) -> list[Move]:
    """The moves, less every stretch that ends with the cards lying as they did before it."""
    kept: list[Move] = []
    seen = {position.arrangement: None}
    for move in moves:
        position = position.play(move)
        if position.arrangement in seen:
            while next(reversed(seen)) != position.arrangement:
                seen.popitem()
                kept.pop()
        else:
            seen[position.arrangement] = None
            kept.append(move)
    return kept
