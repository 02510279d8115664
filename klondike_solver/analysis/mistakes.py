"""Tell a player's skill from their luck, by what they could see, as backgammon programs do.

An error is the chance of a win that a move gives up. Luck is the change when a card turns. A stock
card is known only once it has been drawn.
"""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..engine.fair import FairPlayer, estimate_for, lead_of, usual_budget
from ..engine.limits import Clock, Limit, UndecidedError
from ..game.cards import UNKNOWN
from ..game.errors import errors_begun_with
from ..game.game import Game, filled_in
from ..game.moves import Move, Moves
from ..game.plays import first_play, is_safely_home
from ..game.position import Position, cards_on_show
from .hints import view_for_hint
from .lines import can_open
from .reasons import why_better

Label = Literal["inaccuracy", "mistake", "blunder"]

LABELS: tuple[Label, ...] = "inaccuracy", "mistake", "blunder"
LEAST_COSTS = 0.05, 0.10, 0.15  # for each label, as at lichess
_WORTH_A_LOOK = 0.02  # a fall in the chance, unless that is small already


class _Cost(NamedTuple):
    """The chance that a move gave up, and whether that is more than the estimate's noise."""

    chance: float
    is_sure: bool


_FREE = _Cost(0.0, is_sure=False)


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """The move with this number, from 1, gave up a `cost` of the chance to win, from 0 to 1.

    `better` is the fair player's choice there, as far as the next new card.
    """

    move: int
    played: Move
    better: tuple[Move, ...]
    cost: float
    label: Label
    why: str


class Assessment(NamedTuple):
    """The marked moves, the chance in each position, and all that turning cards added to it.

    The first chance, plus the luck, less the marked costs, is at least the last chance. Any
    difference is the cost of slips that are too small to mark.
    """

    mistakes: tuple[Mistake, ...]
    chances: tuple[float, ...]
    luck: float


def views_of(game: Game) -> list[Position]:
    """What the player had seen in each position of a game."""
    views: list[Position] = []
    for number, position in enumerate(game.positions):
        if views and views[-1].is_won:  # what follows the goal does not count
            views.append(views[-1])
            continue
        if game.position.is_won and UNKNOWN in cards_on_show(position):
            views.append(game.seen_after(len(game.moves)))  # a sure way to the goal needs no card
            continue
        with errors_begun_with(f"after move {number}: " if number else ""):
            view_for_hint(position, fair=True)  # which refuses a face-up ??
        views.append(game.seen_after(number))
    return views


class Judge:
    """Judges some `moves` by the `views` around them. A limit raises `UndecidedError`."""

    def __init__(self, views: Sequence[Position], moves: Moves, clock: Clock) -> None:
        usual = usual_budget(views[0].rules)
        self._budget = min(clock.limits.max_nodes or usual, usual)
        self._views = views
        self._moves = moves
        self._clock = clock
        self._player = FairPlayer(self._budget, clock)

    def assessment(self) -> Assessment:
        """Judge every move of the game, and add up its luck."""
        chances = [self._chance(0)]
        mistakes = []
        slips = 0.0
        has_turned = False
        for number in range(1, len(self._views)):
            is_turning = self._turns_a_card(number)
            cost, is_sure = self._cost(number)
            is_same = self._changes_nothing(number) and not is_turning
            before = chances[-1]
            after = before if is_same else self._chance(number)
            has_turned |= is_turning
            if not has_turned:  # nothing has been learned, so a rise is only the estimate's noise
                after = min(after, before)
            chances.append(after)
            # After a move that costs nothing, any change is a second look at the last new card.
            given_up = cost if is_turning or (has_turned and not cost) else before - after
            marked = min(cost, given_up, before) if is_sure else 0.0
            if marked >= LEAST_COSTS[0]:
                mistakes.append(self._mistake(number, marked))
                given_up -= marked
            slips += given_up
        errors = sum(each.cost for each in mistakes) + max(slips, 0.0)
        luck = chances[-1] - chances[0] + errors if has_turned else 0.0
        return Assessment(tuple(mistakes), tuple(chances), luck)

    def is_mistake(self, number: int) -> bool:
        """Whether this move would be marked, or gave up half of a chance too small for that."""
        cost, is_sure = self._cost(number)
        return is_sure and cost >= min(LEAST_COSTS[0], self._chance(number - 1) / 2)

    def mistake_at(self, number: int) -> Mistake | None:
        """The move with this number as a `Mistake`, if by itself it cost enough to be marked."""
        cost, is_sure = self._cost(number)
        if not is_sure or (cost := min(cost, self._chance(number - 1))) < LEAST_COSTS[0]:
            return None
        return self._mistake(number, cost)

    def _chance(self, point: int) -> float:
        """The chance of a win after this many moves."""
        chance = self._player.ratings(self._views[point]).chance
        if (limit := self._clock.limit_reached()) or chance is None:
            raise UndecidedError(limit or Limit.NODES)
        return chance

    def _turns_a_card(self, number: int) -> bool:
        before, after = (len(view.unknown_cards) for view in self._views[number - 1 : number + 1])
        return after < before

    def _changes_nothing(self, number: int) -> bool:
        """Whether a move sends a safe card home, or only passes cards that will come again."""
        view = self._views[number - 1]
        move = self._moves[number - 1]
        if view.is_won:
            return True
        if move.moves_a_card:
            has_order = view.rules.draw > 1 or view.rules.passes is not None
            return is_safely_home(view, move) and not (has_order and move.card in view.waste)
        is_out_of_step = view.stock and len(view.waste) % view.rules.draw
        return view.rules.passes is None and not is_out_of_step

    def _cost(self, number: int) -> _Cost:
        """What the move with this number gave up.

        The best option is compared with the best one that opens with this move, on the same
        layouts.
        """
        view, after = self._views[number - 1 : number + 1]
        move = self._moves[number - 1]
        is_turning = self._turns_a_card(number)
        if self._changes_nothing(number):
            return _FREE
        chance = self._chance(number - 1)
        options = self._player.ratings(view).options
        if not options:
            return _Cost(1.0, is_sure=True) if chance > self._chance(number) else _FREE
        best = options[0]
        if best.moves[0] == move or (move.moves_a_card and can_open(view, (move,), best.moves)):
            return _FREE
        if not is_turning and self._chance(number) > max(chance - _WORTH_A_LOOK, chance * 3 / 4):
            return _Cost(chance - self._chance(number), is_sure=False)
        own = [move] if is_turning else [move, *self._best_line(after)]
        one, other = (filled_in(view).play(*line) for line in (best.moves, own))
        lead, margin = lead_of(view, one, other, self._budget, self._clock)
        cost = chance - (estimate_for(view, best.rating - lead).chance or 0.0)
        if not is_turning:  # then all of its cost shows in the next chance
            cost = min(cost, chance - self._chance(number))
        return _Cost(cost, is_sure=lead > margin and cost > 0)

    def _best_line(self, view: Position) -> Moves:
        options = self._player.ratings(view).options
        return options[0].moves if options else ()

    def _mistake(self, number: int, cost: float) -> Mistake:
        view = self._views[number - 1]
        played = self._moves[number - 1]
        better = tuple(self._best_line(view) or first_play(self._player.line(view)))
        label = LABELS[bisect.bisect(LEAST_COSTS, cost) - 1]
        why = why_better(view, better, played)
        return Mistake(move=number, played=played, better=better, cost=cost, label=label, why=why)
