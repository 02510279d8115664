"""The coach's next turn.

Every turn ends in a new card or ends the game, so the coach never repeats itself. There is always
such a turn: a win shows every card, so if no line shows another, the game is lost. By then every
card that can ever be played is known, and so is the best score, and whether a goal can be met.
"""

import bisect
import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from ...deals.sessions import Aim
from ...engine import exact
from ...engine.fair import FairPlayer, guesses, hint_budgets, sure_line
from ...engine.limits import Clock, Limit, Limits, UndecidedError, Verdict
from ...engine.solving import fewest_moves, solve
from ...game.bounds import cards_needed
from ...game.cards import DECK
from ...game.errors import illegal_move_is_our_bug
from ...game.game import Game, filled_in
from ...game.moves import DRAW, Move, shared_length
from ...game.plays import identity, once_round
from ...game.position import Position, deck_of, without_goal, without_worrying_back
from ...game.scoring import has_payout, needs_points
from ..knots import FOR_A_STORY
from ..losses import (
    Proof,
    lost_to_auto_home,
    nothing_turns,
    prove_loss,
    prove_loss_unseen,
    too_long,
)
from ..mistakes import Mistake
from .searches import AutoHomeSearches, Searches

_GUESSES = 100
_GUESS_LIMITS = Limits(max_nodes=3000, memory=1)


@dataclass(frozen=True, kw_only=True)
class Turn:
    """Take back `undo` moves, counting every draw and redeal, and then play `moves`.

    If it says to `restart`, those are all the moves, and it is quicker to start the deal again.

    `ask` has the places whose cards the coach then needs: ``"column 3"``, or ``"stock"`` once for
    each new card that was drawn. If there are none, the game has an `outcome`, unless a `limit` was
    reached first. A loss is proved, and `why_lost` says how. It holds from the position that
    `lost_from` names: the ``"deal"``, the ``"start"`` that the coach was given, or just ``"here"``.
    A Vegas game is ``"cashed out"`` if it could go on only by risking cards that are home.

    `reason` says why to make the turn. `chance` is that of a win by fair play with no more undoing,
    if one is known. A `mistake` is among the moves that the player has just chosen for themselves.
    """

    undo: int = 0
    restart: bool = False
    moves: tuple[Move, ...] = ()
    ask: tuple[str, ...] = ()
    outcome: Literal["won", "lost", "cashed out"] | None = None
    why_lost: str | None = None
    lost_from: Literal["deal", "start", "here"] | None = None
    limit: Limit | None = None

    # What the coach teaches, which is no part of what to do.
    reason: str | None = field(default=None, compare=False)
    chance: float | None = field(default=None, compare=False)
    mistake: Mistake | None = field(default=None, compare=False)
    _proof: Proof | None = field(default=None, compare=False, repr=False)


def proof_in(turn: Turn) -> Proof | None:
    """What a turn's `why_lost` comes from, with its paragraphs and its cards."""
    return turn._proof


def _with_loss(turn: Turn, proof: Proof, lost_from: Literal["deal", "start", "here"]) -> Turn:
    return dataclasses.replace(
        turn, outcome="lost", why_lost=proof.in_full.text, lost_from=lost_from, _proof=proof
    )


def next_turn(game: Game, aim: Aim, limits: Limits) -> Turn:
    """The moves to undo and to play next. The caller adds the cards that the turn will ask for."""
    clock = Clock(limits)
    has_goal = bool(game.start.rules.goal) or aim.max_moves is not None
    if has_goal and aim.is_met(game):
        return Turn(outcome="won")
    try:
        with illegal_move_is_our_bug(game.position):
            adviser = _Adviser(game, aim, clock)
            if aim.max_moves is None and (moves := adviser.sure_moves()):
                turn = Turn(moves=moves)
            elif aim.max_moves is not None or needs_points(game.start.rules):
                turn = _challenge_turn(game, aim.max_moves, clock)
            else:
                turn = adviser.turn()
    except UndecidedError as error:
        return Turn(limit=error.limit)
    return _ended_at_goal(turn, game, aim) if has_goal else turn


def _ended_at_goal(turn: Turn, game: Game, aim: Aim) -> Turn:
    """The turn as far as the move that meets the aim, or else all of it."""
    game = game.undo(turn.undo)
    made = 0
    while made < len(turn.moves) and not game.position.is_won:
        game = game.play(turn.moves[made])
        made += 1
    if not aim.is_met(game):
        return turn
    return Turn(undo=turn.undo, moves=turn.moves[:made], outcome="won")


def _challenge_turn(game: Game, max_moves: int | None, clock: Clock) -> Turn:
    """The turn for a goal of points or a limit on moves: find the cards, then play anew."""
    start = game.start
    proof = None
    if (
        max_moves is not None
        and max_moves < fewest_moves(start)
        and cards_needed(start) <= len(DECK)
    ):
        return _lost_challenge(start, too_long(fewest_moves(start)))
    if moves := sure_line(start, clock, max_moves):
        return Turn(undo=len(game.moves), moves=tuple(moves))
    if start.unknown_cards and not any(map(_wins, guesses(start, _GUESSES))):
        proof = prove_loss_unseen(start, FOR_A_STORY, clock)
    if start.unknown_cards and not proof:
        whole_game = dataclasses.replace(game, start=without_goal(start))
        turn = _Explorer(whole_game, clock).turn()
        if turn.outcome is None:
            return turn
    if not proof:  # any card that is still unknown is out of reach, so it can be any
        found = solve(filled_in(start), max_moves=max_moves, limits=clock.limits_left())
        if found.verdict is Verdict.UNKNOWN:
            raise UndecidedError(found.limit or Limit.NODES)
        if found.verdict is Verdict.WINNABLE:
            return Turn(undo=len(game.moves), moves=found.moves)
        if found.lower_bound is not None:
            return _lost_challenge(start, too_long(found.lower_bound))
        if start.unknown_cards:
            proof = nothing_turns(start, FOR_A_STORY, clock)
        else:
            proof = prove_loss(start, FOR_A_STORY, clock)
    return _lost_challenge(start, proof)


def _lost_challenge(start: Position, proof: Proof) -> Turn:
    return _with_loss(Turn(), proof, _name_of_start(start))


def _name_of_start(start: Position) -> Literal["deal", "start", "here"]:
    return "deal" if deck_of(start) else "start"


def _wins(guess: Position) -> bool:
    """Whether a quick search wins a guess at the unknown cards."""
    return exact.decide(guess, _GUESS_LIMITS).verdict is Verdict.WINNABLE


def is_restart(game: Game, undo: int) -> bool:
    """Whether undoing this many moves goes back to a fresh deal, which is quicker to restart."""
    return undo == len(game.moves) > 1 and deck_of(game.start) is not None


class _Adviser:
    """Works out one turn. A *point* is a place in the game, counted in moves from the start."""

    def __init__(self, game: Game, aim: Aim, clock: Clock) -> None:
        self._game = game
        self._may_undo = aim.may_undo
        self._clock = clock
        self._positions = game.positions
        self._now = len(game.moves)
        self._earliest = 0 if aim.may_undo else self._now
        self._pays = has_payout(game.start.rules)
        self._for_points = aim.best_score and not self._pays
        self._keeps_winnings = aim.keeps_winnings(game.start.rules)
        self._searches = Searches(clock)
        if game.auto_home:
            self._searches = AutoHomeSearches(clock, self._positions[self._earliest])

    def sure_moves(self) -> tuple[Move, ...]:
        """Moves that meet a goal whatever the unknown cards are, if any are soon found."""
        position = self._game.position
        moves, end = self._searches.followed(position, sure_line(position, self._clock))
        return moves if end.is_won else ()

    def turn(self) -> Turn:
        """Play on while a guess at the unseen cards wins, and otherwise go back."""
        game = self._game
        if not game.start.unknown_cards:
            if (point := self._last_point(self._searches.can_win)) is None:
                return self._lost(self._proof_of_dead_end())
            won = self._best_from(0) if self._for_points else self._quickest(self._win_from, point)
            return dataclasses.replace(won, outcome="won")
        is_limited = game.start.rules.passes is not None
        if is_limited and self._may_undo and all(move == DRAW for move in game.moves):
            draws, _ = self._searches.followed(game.position, once_round(game.position))
            look = game.up_to_new_card(draws)  # as passes are not to be wasted
            return Turn(moves=look) if look else self._from(0)
        if any(map(_wins, guesses(game.position, _GUESSES))):
            return self._from(self._now)
        if self._may_undo and (point := self._hopeful_point()) is not None:
            return self._quickest(self._from, point)
        # For a score, play goes on in a lost game too, as cards still to be turned may add to it.
        proof = None if self._pays or self._for_points else self._proof()
        return self._lost(proof) if proof else self._from(self._now)

    def _quickest(self, turn_from: Callable[[int], Turn], point: int) -> Turn:
        """The turn from a point, or from the deal if a restart takes fewer taps."""
        turn = turn_from(point)
        if not (0 < point < self._now - point and is_restart(self._game, self._now)):
            return turn
        if not self._game.auto_home:
            return min(turn, turn_from(0), key=self._taps)
        # A search from the deal could be long, or give up. The same moves will do again.
        again = self._game.moves[: self._now - turn.undo]
        restart = dataclasses.replace(turn, undo=self._now, moves=again + turn.moves)
        return min(turn, restart, key=self._taps)

    def _taps(self, turn: Turn) -> int:
        return (1 if is_restart(self._game, turn.undo) else turn.undo) + len(turn.moves)

    def _hopeful_point(self) -> int | None:
        """The point to go back to.

        It is the latest that still wins half of the guesses that win from the start. To suit more
        of them would take more undoing than going back a second time does.
        """
        points = []
        for guess in guesses(self._game.start, _GUESSES):
            if _wins(guess):
                line = dataclasses.replace(self._game, start=guess).positions
                points.append(bisect.bisect(line, False, 1, key=lambda p: not _wins(p)) - 1)
        return sorted(points)[len(points) // 2] if points else None

    def _from(self, point: int) -> Turn:
        """A turn to a new card, from this point or else from the latest one that has any."""
        game = self._game.undo(self._now - point)
        if game.turned_cards:
            return Turn(undo=self._now - point)
        view = without_worrying_back(game.position) if self._keeps_winnings else game.position
        if moves := self._fair_line(game, view) or self._any_line(game, view):
            return self._sparing(Turn(undo=self._now - point, moves=moves))
        if self._can_meet_goal(view):
            return self._win_from(point)
        earlier = self._last_point(
            lambda it: self._searches.can_turn_a_card(it) or self._can_meet_goal(it)
        )
        if earlier is None:
            return self._lost(self._proof_of_dead_end())
        if self._keeps_winnings:
            return self._ended(self._best_from(point, view), self._proof())
        return self._quickest(self._from, earlier)

    def _sparing(self, turn: Turn) -> Turn:
        """The turn without undoing moves that it would make again, unless that takes more taps."""
        same = shared_length(self._game.moves[self._now - turn.undo :], turn.moves[:-1])
        return min(Turn(undo=turn.undo - same, moves=turn.moves[same:]), turn, key=self._taps)

    def _any_line(self, game: Game, view: Position) -> tuple[Move, ...]:
        """Any moves that turn a new card. Empty only if the search finds that there are none."""
        return game.up_to_new_card(self._searches.line_past_a_new_card(view) or ())

    def _fair_line(self, game: Game, view: Position) -> tuple[Move, ...]:
        """The fair player's moves, if they show a new card or meet the goal."""
        budget, _ = hint_budgets(self._clock.limits, view.rules)
        player = FairPlayer(budget, self._clock)
        moves: list[Move] = []
        visited = set()  # automatic moves can spoil a plan, and so lead the player in a circle
        while not (found := game.up_to_new_card(moves)) and identity(view) not in visited:
            visited.add(identity(view))
            plan, view = self._searches.followed(view, player.plan(view, self._may_undo))
            moves += plan
        return tuple(moves) if view.is_won else found

    def _can_meet_goal(self, view: Position) -> bool:
        """Whether the goal can be met in a view where no unknown card can be turned.

        Any stand-ins for those cards then give the same answer.
        """
        return bool(view.rules.goal) and self._searches.can_win(view)

    def _win_from(self, point: int) -> Turn:
        return Turn(undo=self._now - point, moves=self._searches.win(self._positions[point]))

    def _best_from(self, point: int, view: Position | None = None) -> Turn:
        """The line that scores most. Any unknown card must be out of reach, so it can be any."""
        best = self._searches.best_line(view or self._positions[point])
        if best.limit and (self._pays or not best.has_verdict):
            raise UndecidedError(best.limit)
        return Turn(undo=self._now - point, moves=best.moves, limit=best.limit)

    def _proof(self) -> Proof | None:
        return prove_loss_unseen(self._positions[self._earliest], FOR_A_STORY, self._clock)

    def _proof_of_dead_end(self) -> Proof:
        """The proof once the searches have found no win, and no way to a new card."""
        earliest = self._positions[self._earliest]
        plain = Searches(self._clock)
        if not earliest.unknown_cards:
            if self._game.auto_home and plain.can_win(earliest):
                return lost_to_auto_home(is_all_known=True)
            return prove_loss(earliest, FOR_A_STORY, self._clock)
        if proof := self._proof():
            return proof
        can_meet_goal = bool(earliest.rules.goal) and plain.can_win(earliest)
        if self._game.auto_home and (can_meet_goal or plain.can_turn_a_card(earliest)):
            return lost_to_auto_home(is_all_known=False)
        return nothing_turns(earliest, FOR_A_STORY, self._clock)

    def _lost(self, proof: Proof | None) -> Turn:
        """The last turn of a lost game, whose moves get any score that is still to be had."""
        if not self._pays:
            return self._ended(self._best_from(0) if self._for_points else Turn(), proof)
        most = self._searches.most_home(self._positions[self._earliest])
        point = self._last_point(lambda each: self._searches.most_home(each) == most)
        return self._ended(self._quickest(self._best_from, point or self._earliest), proof)

    def _ended(self, turn: Turn, proof: Proof | None) -> Turn:
        if not proof:
            return dataclasses.replace(turn, outcome="cashed out")
        if self._earliest:
            return _with_loss(turn, proof, "here")
        return _with_loss(turn, proof, _name_of_start(self._game.start))

    def _last_point(self, holds: Callable[[Position], bool]) -> int | None:
        """The last point at which a condition `holds`, or None.

        Once it fails, it must stay false.
        """
        positions = self._positions
        now = self._now
        if holds(positions[now]):
            return now
        first_no = bisect.bisect(positions, False, self._earliest, now, key=lambda p: not holds(p))
        return first_no - 1 if first_no > self._earliest else None


class _Explorer(_Adviser):
    """Shows every card that can be shown, as for the best score, and then just ends."""

    def __init__(self, game: Game, clock: Clock) -> None:
        super().__init__(game, Aim(may_undo=True, best_score=True), clock)
        self._pays = False
        self._for_points = True

    def _best_from(self, point: int, view: Position | None = None) -> Turn:
        return Turn()
