"""From the kernel's steps to ordinary moves, by playing it on the plain game."""

from collections.abc import Iterable, Iterator

from klondike_solver.game.cards import KING, SUITS, UNKNOWN, Card
from klondike_solver.game.errors import MoveError
from klondike_solver.game.moves import DRAW, REDEAL, Move, to_column, to_foundation
from klondike_solver.game.position import Position
from klondike_solver.search.kernel.board.cardsets import CARD_AT, CARD_COUNT, LANES, bit_of
from klondike_solver.search.kernel.board.steps import ACROSS, CARD_FIELD, HOMEWARD, STRAIGHT, Step


def card_moved_by(step: Step) -> Card:
    """The card of a step that has no support."""
    return CARD_AT[step >> CARD_COUNT & CARD_FIELD]


class Line:
    """Moves, each checked by the plain rules as it is added, and the position that they reach."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.moves: list[Move] = []

    def play(self, move: Move) -> None:
        """Add one move."""
        self.position = self.position.play(move)
        self.moves.append(move)

    def take(self, step: Step) -> None:
        """Add the draws that turn a step's card up, or the move that uncovers it, and move it."""
        card = card_moved_by(step)
        self._draw_to(card)
        if step & HOMEWARD:
            self._send_home(card)
        elif step & (STRAIGHT | ACROSS) and card.rank != KING:
            self._place(card, CARD_AT[bit_of(card) + LANES ^ bool(step & ACROSS)])
        else:
            self._place(card)

    def _send_home(self, card: Card) -> None:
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
            self.take(HOMEWARD | bit_of(min(self._next_home(), key=self._effort)) << CARD_COUNT)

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


def follow(position: Position, steps: Iterable[Step]) -> Line:
    """Play steps from a position. One that breaks a rule raises `MoveError`."""
    line = Line(position)
    for step in steps:
        line.take(step)
    return line


def winning_moves(position: Position, steps: Iterable[Step]) -> list[Move]:
    """The ordinary moves of a win, each of which has now been played on the plain game."""
    line = follow(position, steps)
    line.finish()
    return line.moves
