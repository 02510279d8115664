"""The searches behind a turn: in the plain game, or in one whose cards go home by themselves."""

import dataclasses
from typing import NamedTuple

from ...engine import exact
from ...engine.auto_home import AutoHomeSearch, Line, Target
from ...engine.best_score import best_score
from ...engine.limits import Clock, Limit, Limits, Verdict
from ...engine.solving import solve
from ...game.auto_home import settled
from ...game.cards import UNKNOWN
from ...game.game import filled_in
from ...game.goals import Goal
from ...game.moves import MoveKind, Moves
from ...game.plays import once_round
from ...game.position import Position, cards_on_show


class BestLine(NamedTuple):
    """The moves that score most, unless a `limit` cut the search short."""

    moves: Line
    limit: Limit | None = None
    has_verdict: bool = True


class Searches:
    """Answers for the plain game. A limit raises `UndecidedError`.

    Where a win or a score is asked about, any unknown card must be out of reach. It can then be
    any card.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def followed(self, position: Position, line: Moves) -> tuple[Line, Position]:
        """As much of a plain line as the player can make, and the position that it reaches."""
        return tuple(line), position.play(*line)

    def can_win(self, position: Position) -> bool:
        return exact.decide(filled_in(position), self._clock.limits_left()).is_yes()

    def win(self, position: Position) -> Line:
        """A short win, from a position that `can_win`."""
        return solve(filled_in(position), limits=Limits(memory=self._clock.limits.memory)).moves

    def can_turn_a_card(self, view: Position) -> bool:
        return exact.decide_turning(view, self._clock.limits_left()).is_yes()

    def line_past_a_new_card(self, view: Position) -> Line | None:
        """Moves that turn an unknown card on their way, or None if there are none."""
        found = exact.decide_turning(view, self._clock.limits_left(), wants_line=True)
        if found.is_yes() and found.end:
            return (*found.moves, *once_round(found.end))
        return None

    def most_home(self, position: Position) -> int:
        found = exact.decide(filled_in(position), self._clock.limits_left(), counts_home=True)
        found.is_yes()  # which raises at a limit
        return found.cards_home or 0

    def best_line(self, position: Position) -> BestLine:
        best = best_score(filled_in(position), limits=self._clock.limits_left())
        return BestLine(best.moves, best.limit, best.verdict is not Verdict.UNKNOWN)


class AutoHomeSearches(Searches):
    """Answers for a game whose cards go home by themselves. Lines have only the player's moves.

    A no is proved only for the `earliest` position that the player can go back to. For any other it
    may just mean that no line was found soon, which costs some undoing and never the game.
    """

    def __init__(self, clock: Clock, earliest: Position) -> None:
        super().__init__(clock)
        self._earliest = earliest
        self._plain = Searches(clock)
        self._for_goal = AutoHomeSearch(Target(lambda it: it.is_won, self._plain_win), clock)
        turning = Target(lambda it: UNKNOWN in cards_on_show(it), self._plain.line_past_a_new_card)
        self._for_new_card = AutoHomeSearch(turning, clock)

    def _plain_win(self, position: Position) -> Line | None:
        found = exact.decide(position, self._clock.limits_left(), wants_line=True)
        return found.moves if found.is_yes() else None

    def _goal_line(self, position: Position, goal: Goal) -> Line | None:
        """The line that meets a goal. A short plain win guides it, to save taps."""
        rules = dataclasses.replace(position.rules, goal=goal)
        start = dataclasses.replace(filled_in(position), rules=rules)
        if not self._plain.can_win(start):
            return None
        return self._for_goal.line(start, self._is_earliest(position), self._plain.win(start))

    def _is_earliest(self, position: Position) -> bool:
        return position.arrangement == self._earliest.arrangement

    def followed(self, position: Position, line: Moves) -> tuple[Line, Position]:
        """The line ends where a card leaves the waste by itself, as later draws then differ."""
        moves = []
        for move in line:
            if move.kind is MoveKind.TO_FOUNDATION and position.is_home(move.card):
                continue
            if position.why_illegal(move):
                break
            moves.append(move)
            plain = position.play(move)
            position = settled(plain)
            if position.waste != plain.waste:
                break
        return tuple(moves), position

    def can_win(self, position: Position) -> bool:
        return self._goal_line(position, position.rules.goal) is not None

    def win(self, position: Position) -> Line:
        return self._goal_line(position, position.rules.goal) or ()

    def can_turn_a_card(self, view: Position) -> bool:
        return self.line_past_a_new_card(view) is not None

    def line_past_a_new_card(self, view: Position) -> Line | None:
        return self._for_new_card.line(view, self._is_earliest(view))

    def most_home(self, position: Position) -> int:
        return self._line_for_most_home(position)[0]

    def best_line(self, position: Position) -> BestLine:
        """The best line in Vegas, which is the one that gets the most cards home."""
        return BestLine(self._line_for_most_home(position)[1])

    def _line_for_most_home(self, position: Position) -> tuple[int, Line]:
        home = sum(position.foundations)
        for count in range(self._plain.most_home(position), home, -1):
            if (line := self._goal_line(position, Goal(f"{count} cards"))) is not None:
                return count, line
        return home, ()
