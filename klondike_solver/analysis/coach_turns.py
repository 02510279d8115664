"""The coach's next turn.

Every turn ends in a new card, a win or a proof of loss, so the coach never repeats itself. There is
always such a turn: a win shows every card, so if no line shows another, the game is lost.
"""

import bisect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ..engine import exact
from ..engine.exact import UndecidedError
from ..engine.fair import guesses
from ..engine.limits import Clock, Limit, Limits, Verdict
from ..game.errors import our_own_moves
from ..game.game import Game
from ..game.moves import DRAW, Move
from ..game.plays import once_round
from ..game.position import Position, deck_of
from ..game.rules import Scoring
from ..search.fair_player import FairPlayer, hint_budgets
from ..search.solver import solve
from .losses import BRIEF, Proof, brief_proof, nothing_turns, prove_loss_unseen

_GUESSES = 100
_GUESS_LIMITS = Limits(max_nodes=3000, memory=1)
_SHARE_GIVEN_UP = 0.1  # of the guesses that win from the start, so as to undo fewer moves


@dataclass(frozen=True, kw_only=True)
class Turn:
    """Take back `undo` moves, counting every draw and redeal, and then play `moves`.

    `ask` has the places whose cards the coach then needs: ``"column 3"``, or ``"stock"`` once for
    each new card that was drawn. If there are none, the game has an `outcome`, unless a `limit` was
    reached. A loss is proved, and `why_lost` says how. It holds from the position that
    `lost_from` names: the ``"deal"``, the ``"start"`` that the coach was given, or just ``"here"``.
    """

    undo: int = 0
    moves: tuple[Move, ...] = ()
    ask: tuple[str, ...] = ()
    outcome: Literal["won", "lost"] | None = None
    why_lost: str | None = None
    lost_from: Literal["deal", "start", "here"] | None = None
    limit: Limit | None = None


def next_turn(game: Game, may_undo: bool, limits: Limits) -> Turn:
    """What to undo and play. The caller works out what is then to be asked."""
    try:
        with our_own_moves(game.position):
            return _Adviser(game, may_undo, limits).turn()
    except UndecidedError as error:
        return Turn(limit=Limit(error.args[0]))


class _Adviser:
    """One turn's work."""

    def __init__(self, game: Game, may_undo: bool, limits: Limits) -> None:
        self._game, self._may_undo, self._clock = game, may_undo, Clock(limits)
        self._positions, self._now = game.positions, len(game.moves)
        self._earliest = 0 if may_undo else self._now

    def turn(self) -> Turn:
        """Look through the stock. Then play on while a guess wins, and otherwise go back."""
        game = self._game
        if not game.start.unknown_cards:
            point = self._last_point(exact.decide)
            if point is None:
                earliest = self._positions[self._earliest]
                return self._lost(brief_proof(earliest, Verdict.UNWINNABLE, Limits()))
            win = solve(self._positions[point], limits=Limits(memory=self._clock.limits.memory))
            return Turn(undo=self._now - point, moves=win.moves, outcome="won")
        if self._is_free_to_look() and (moves := game.up_to_sighting(once_round(game.position))):
            knows_more = any(card.is_known for down, _ in game.start.columns for card in down)
            return (self._proved_loss() if knows_more else None) or Turn(moves=moves)
        if self._is_free_to_look() and game.position.rules.passes is not None:
            return self._from(0)
        if any(map(self._wins, guesses(game.position, _GUESSES))):
            return self._from(self._now)
        if self._may_undo and (point := self._hopeful_point()) is not None:
            return self._from(point)
        return self._proved_loss() or self._from(self._now)

    def _proved_loss(self) -> Turn | None:
        """In Vegas without undo, play goes on while cards can be turned, as they may still pay."""
        if self._game.start.rules.scoring is Scoring.VEGAS and not self._may_undo:
            return None
        proof = prove_loss_unseen(self._positions[self._earliest], BRIEF, self._clock)
        return self._lost(proof) if proof else None

    def _is_free_to_look(self) -> bool:
        """Whether going through the stock loses nothing, or is all that would have to be undone."""
        position = self._game.position
        if position.rules.passes is not None:
            return self._may_undo and all(move == DRAW for move in self._game.moves)
        return not position.stock or len(position.waste) % position.rules.draw == 0

    def _wins(self, guess: Position) -> bool:
        return exact.decide(guess, _GUESS_LIMITS).verdict is Verdict.WINNABLE

    def _hopeful_point(self) -> int | None:
        """The latest point from which nearly all the guesses win that win from the start."""
        points = []
        for guess in guesses(self._game.start, _GUESSES):
            if self._wins(guess):
                line = Game(guess, self._game.moves).positions
                points.append(bisect.bisect(line, False, 1, key=lambda p: not self._wins(p)) - 1)
        return sorted(points)[int(len(points) * _SHARE_GIVEN_UP)] if points else None

    def _from(self, point: int) -> Turn:
        """A line to a new card, from this point or else from the latest that has such a line."""
        game = self._game.undo(self._now - point)
        if game.sightings:
            return Turn(undo=self._now - point)
        if moves := game.up_to_sighting(self._fair_line(game)):
            return Turn(undo=self._now - point, moves=moves)
        found = exact.decide_turning(game.position, self._clock.limits_left(), wants_line=True)
        if found.is_yes() and found.end:
            moves = game.up_to_sighting([*found.moves, *once_round(found.end)])
            return Turn(undo=self._now - point, moves=moves)
        earlier = self._last_point(exact.decide_turning)
        if earlier is None:
            return self._lost(nothing_turns(self._positions[self._earliest]))
        return self._from(earlier)

    def _fair_line(self, game: Game) -> list[Move]:
        """The fair player's moves, as far as a new card or until it has none."""
        budget, _ = hint_budgets(self._clock.limits, game.start.rules)
        player = FairPlayer(budget, self._clock, bool(game.skipped))
        position, moves = game.position, list[Move]()
        while not game.up_to_sighting(moves) and (plan := player.plan(position)):
            position, moves = position.play(*plan), moves + plan
        return moves

    def _lost(self, proof: Proof | None) -> Turn:
        """In Vegas, cards still pay for going home."""
        pays = self._game.position.rules.scoring is Scoring.VEGAS
        moves = self._fair_line(self._game) if pays else []
        moves = [] if self._game.up_to_sighting(moves) else moves
        is_deal = deck_of(self._game.start) is not None
        return Turn(
            moves=tuple(moves),
            outcome="lost",
            why_lost=proof.summary if proof else None,
            lost_from="here" if self._earliest else "deal" if is_deal else "start",
        )

    def _last_point(self, search: Callable[[Position, Limits], exact.Decision]) -> int | None:
        """The last point at which a search says yes. No move can make it say so again."""

        def fails(position: Position) -> bool:
            return not search(position, self._clock.limits_left()).is_yes()

        if not fails(self._positions[self._now]):
            return self._now
        first_no = bisect.bisect(self._positions, False, self._earliest, self._now, key=fails)
        return first_no - 1 if first_no > self._earliest else None
