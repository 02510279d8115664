"""A game in another program, and a player who tells the coach only what that shows."""

import random
import time
from collections.abc import Callable
from typing import NamedTuple

import click

import klondike_solver as ks
from klondike_solver.analysis.coaching.coach import after_turn, aim_of, report_moves
from klondike_solver.game.game import filled_in
from klondike_solver.game.moves import length_of


class App:
    """The player's own program. With `auto_home` it sends cards home by itself.

    That rule is written here afresh, so that it checks the coach's.
    """

    def __init__(self, deal: ks.Position, auto_home: bool = False) -> None:
        self.deal = deal
        self._auto_home = auto_home
        self.seen: set[ks.Card] = set()
        self.moves: list[ks.Move] = []
        self._positions = [self._after_its_own_moves(deal)]

    @property
    def position(self) -> ks.Position:
        return self._positions[-1]

    def play(self, move: ks.Move) -> None:
        self._positions.append(self._after_its_own_moves(self.position.play(move)))
        self.moves.append(move)

    def undo(self, count: int) -> None:
        """Take back some of the player's moves, each with its automatic ones."""
        for _ in range(count):
            self._positions.pop()
            self.moves.pop()

    def _after_its_own_moves(self, position: ks.Position) -> ks.Position:
        while True:
            self.seen.update(position.waste, *(up for _, up in position.columns))
            if not self._auto_home or position.is_won:
                return position
            due = [move for move in position.legal_moves() if _is_automatic(position, move)]
            if not due:
                return position
            position = position.play(due[-1])

    def cards_for(self, coach: ks.Coach) -> list[ks.Card]:
        """The real cards in the places that the coach asks about. Each must have been on show."""
        real = dict(zip(_laid_out(filled_in(coach.start)), _laid_out(self.deal), strict=True))
        cards = [real[each.stand_in] for each in after_turn(coach).turned_cards]
        if not self.seen.issuperset(cards):
            raise click.ClickException("the coach has asked for a card that was never shown")
        return cards


def _is_automatic(position: ks.Position, move: ks.Move) -> bool:
    if move.kind is not ks.MoveKind.TO_FOUNDATION:
        return False
    heights = dict(zip("CDHS", position.foundations, strict=True))
    other_colour = "CS" if move.card.is_red else "DH"
    return all(move.card.rank - heights[suit] <= 1 for suit in other_colour)


def _laid_out(position: ks.Position) -> list[ks.Card]:
    in_columns = [card for down, up in position.columns for card in down + up]
    return [*in_columns, *position.stock, *position.waste]


class Coached(NamedTuple):
    """How a coached game went. Moves count every draw and redeal, and all that a restart undoes."""

    outcome: str | None
    rewinds: int
    made: int
    undone: int
    score: int
    seconds: list[float]
    strays: int  # the moves that were the player's own


class Straying(NamedTuple):
    """A player who makes some other legal move, in place of a `share` of the coach's orders."""

    share: float
    rng: random.Random

    def other_move(self, position: ks.Position, advised: ks.Move | None) -> ks.Move | None:
        if self.rng.random() >= self.share:
            return None
        others = [move for move in position.legal_moves() if move != advised]
        return self.rng.choice(others) if others else None


OBEDIENT = Straying(0, random.Random())


def coached(
    deal: ks.Position,
    coach: ks.Coach,
    skips: Callable[[], bool] = lambda: False,
    straying: Straying = OBEDIENT,
    on_turn: Callable[[App], None] = lambda app: None,
) -> Coached:
    """Play a game with the coach. Whenever `skips` says so, a covered card is left as ``?``.

    `on_turn` is called once each turn's undoing has been done.
    """
    app = App(deal, aim_of(coach).auto_home)
    for move in coach.moves:
        app.play(move)
    undos = []
    made = 0
    strays = 0
    seconds = []
    while True:
        turn = coach.turn
        followed = None
        own = straying.other_move(app.position, None) if turn.undo else None
        if not own:
            app.undo(turn.undo)
            undos.append(turn.undo)
            on_turn(app)
            followed, own = _follow(app, turn, straying)
        made += followed or 0
        start = time.perf_counter()
        if own:
            app.play(own)
            made += 1
            strays += 1
            report_moves(coach, [own], followed)
            coach.turn  # noqa: B018, as this is what takes the time
        elif turn.ask:
            asked = zip(app.cards_for(coach), after_turn(coach).turned_cards, strict=True)
            coach.tell(["?" if each.is_covered and skips() else card for card, each in asked])
        else:
            break
        seconds.append(time.perf_counter() - start)

    end = app.position
    is_short = coach.max_moves is None or length_of(app.moves) <= coach.max_moves
    if (end.is_won and is_short) != (turn.outcome == "won"):
        raise click.ClickException("the coach's win does not win")
    if not end.is_won and end.foundations != after_turn(coach).position.foundations:
        raise click.ClickException("the coach has lost track of the game")
    rewinds = sum(map(bool, undos))
    return Coached(turn.outcome, rewinds, made, sum(undos), end.score, seconds, strays)


def _follow(app: App, turn: ks.Turn, straying: Straying) -> tuple[int, ks.Move | None]:
    """Make a turn's moves until the player strays. Return how many, and any move to come."""
    for count, move in enumerate(turn.moves):
        if own := straying.other_move(app.position, move):
            return count, own
        app.play(move)
    return len(turn.moves), None
