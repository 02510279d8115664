"""Ask the fair player about a view: a position in which some cards are ``??``.

`kernel/choices/` makes its choices. Its time is turned into a budget of nodes, so that its answers
repeat exactly.
"""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..game.cards import DECK
from ..game.game import filled_in
from ..game.moves import Move
from ..game.position import Position
from ..game.rules import Rules
from ..kernel import amounts, protocol
from ..kernel.amounts import PARTS_OF_A_HINT, SHORT_MEMORY
from ..kernel.protocol import MOST_LISTED, NO_NODE_LIMIT, NONE, ONE, JobRequest
from .calls import own_engine
from .limits import NO_LIMITS, Clock, Limits
from .packing import (
    ask_about,
    next_answer,
    next_line,
    packed_nodes,
    packed_position,
    replayed,
    request_for,
)

# For results files. Raise it with any change to the moves that the player chooses.
FAIR_VERSION = 7

NODES_FOR_SAMPLING = 900_000  # for a hint's winnable shares, if no limit is given

_NODES_PER_SECOND = 2_000_000  # a pace that most machines keep, so that the clock rarely decides
_MOST_SECONDS = 1e6
_DECISIONS_IN_A_GAME = 20
_MOST_GUESSES = 720  # every layout of the most cards that are listed


class Option(NamedTuple):
    """A way to play on until an unseen card turns."""

    moves: tuple[Move, ...]
    rating: float  # from 0 to 1
    margin: float | None  # half the width of the rating's 95% interval, if it was tried in layouts
    chance: float | None  # of a win, if there is a true estimate


class Ratings(NamedTuple):
    """A view's chance of a win by following the player, and its options from the best down.

    With nothing left to guess, there are no options, and the chance is 1 or 0.
    """

    chance: float | None
    options: list[Option]


class FairHint(NamedTuple):
    """The line that a fair hint starts, and how the view's options rate."""

    moves: tuple[Move, ...]
    is_lost: bool  # whatever the unknown cards are
    is_plan: bool  # the line is the player's first choice, and not a way out of a circle
    ratings: Ratings


class FairPlayer:
    """Chooses moves from what a player knows, with a `budget` of nodes for each decision."""

    def __init__(self, budget: int, clock: Clock) -> None:
        self._budget = budget
        self._clock = clock
        self.tries_layouts = budget >= amounts.LEAST_BUDGET
        self.nodes = 0  # of its lines
        self.ratings = functools.cache(self._ratings)

    def line(self, view: Position) -> tuple[Move, ...]:
        """What to play now, and what is meant to follow. Empty if nothing useful is left.

        It is not replayed here, as it is for a caller who plays it.
        """
        numbers = self._ask(protocol.FAIR_LINE, view)
        self.nodes += next(numbers)
        return next_line(numbers)

    def plan(self, view: Position, may_undo: bool) -> tuple[Move, ...]:
        """A sure way to the goal, a safe card, or else the best option. Empty if there is none.

        If it `may_undo`, a wrong guess costs only taps, so it takes more risks to save them.
        """
        return _next_legal_line(view, self._ask(protocol.FAIR_PLAN, view, may_undo))

    def hint(self, view: Position) -> FairHint:
        """The player's line or, if it has none, any way to turn a card."""
        numbers = self._ask(protocol.FAIR_HINT, view)
        answer = next_answer(protocol.FairHintAnswer, numbers)
        moves = _next_legal_line(view, numbers)
        ratings = Ratings(_fraction(answer.chance), _next_options(numbers))
        return FairHint(moves, bool(answer.is_lost), bool(answer.is_plan), ratings)

    def _ratings(self, view: Position) -> Ratings:
        numbers = self._ask(protocol.RATE, view)
        chance = _fraction(next(numbers))
        return Ratings(chance, _next_options(numbers))

    def _ask(self, job: int, view: Position, may_undo: bool = False) -> Iterator[int]:
        details = protocol.FairRequest(budget=packed_nodes(self._budget), may_undo=may_undo)
        memory = None if job == protocol.FAIR_HINT else SHORT_MEMORY  # which may prove a loss
        return ask_about(view, job, JobRequest(fair=details), self._clock.limits_left(), memory)


def _next_legal_line(view: Position, numbers: Iterator[int]) -> tuple[Move, ...]:
    moves = next_line(numbers)
    replayed(view, moves)
    return moves


def _fraction(number: int) -> float | None:
    return None if number == NONE else number / ONE


def _next_options(numbers: Iterator[int]) -> list[Option]:
    options = []
    for _ in range(next(numbers)):
        rating, margin, chance = next_answer(protocol.OptionAnswer, numbers)
        moves = next_line(numbers)
        options.append(Option(moves, rating / ONE, _fraction(margin), _fraction(chance)))
    return options


def sure_line(view: Position, clock: Clock, max_moves: int | None = None) -> tuple[Move, ...]:
    """A line that meets a goal whatever the unknown cards are, if a narrow sweep finds one."""
    details = JobRequest(sure=protocol.SureRequest(max_moves=packed_nodes(max_moves)))
    numbers = ask_about(view, protocol.SURE_LINE, details, clock.limits, SHORT_MEMORY)
    return _next_legal_line(view, numbers)


class Estimate(NamedTuple):
    """The chance for a rating, and the regression's kind of game and terms, which gave it."""

    chance: float | None  # None where no estimate has been found true
    kind: int
    terms: list[float]


def estimate_for(view: Position, rating: float) -> Estimate:
    """The chance of a win for an option with this rating."""
    details = JobRequest(chance=protocol.ChanceRequest(rating=rating))
    numbers = ask_about(view, protocol.CHANCE, details, NO_LIMITS, SHORT_MEMORY)
    chance, kind = next_answer(protocol.ChanceAnswer, numbers)
    return Estimate(_fraction(chance), kind, [term / ONE for term in numbers])


def has_chances(position: Position) -> bool:
    """Whether chances have been fitted for such a game, and found true on other deals."""
    return estimate_for(position, 0.5).chance is not None


def _trial(
    job: int, view: Position, ends: Sequence[Position], budget: int, clock: Clock
) -> Iterator[int]:
    """Try some positions that follow from a view in many layouts."""
    details = JobRequest(trial=protocol.TrialRequest(position_count=len(ends)))
    limits = dataclasses.replace(clock.limits_left(), max_nodes=max(budget, 1))
    body = b"".join(map(packed_position, ends))
    return ask_about(view, job, details, limits, SHORT_MEMORY, body)


def winnable_shares(
    view: Position, ends: Sequence[Position], budget: int, clock: Clock
) -> list[float]:
    """For each of the `ends`, the share of the view's layouts in which it can be won.

    The ends are positions that follow from `filled_in(view)`. A layout that is not decided quickly
    counts as winnable, so a share errs upwards.
    """
    if len(view.unknown_cards) < MOST_LISTED:  # there are so few layouts that all are tried
        budget = NO_NODE_LIMIT
    numbers = _trial(protocol.SHARE, view, ends, budget, clock)
    answers = [next_answer(protocol.ShareAnswer, numbers) for _ in ends]
    return [each.not_lost / each.layouts for each in answers]


def lead_of(
    view: Position, one: Position, other: Position, budget: int, clock: Clock
) -> tuple[float, float]:
    """How far `one` rates above `other` in the same layouts, and half that lead's 95% interval.

    Both are positions that follow from `filled_in(view)`.
    """
    numbers = _trial(protocol.COMPARE, view, [one, other], budget, clock)
    answer = next_answer(protocol.CompareAnswer, numbers)
    return answer.lead / ONE, answer.margin / ONE


def guesses(view: Position, most: int = _MOST_GUESSES) -> Iterator[Position]:
    """Up to `most` ways in which the view's unknown cards could lie, as whole positions.

    If no more than `MOST_LISTED` cards are unknown, the default gives every way once.
    """
    size = len(view.unknown_cards)
    if not size:
        return iter([view])
    details = JobRequest(guess=protocol.GuessRequest(most_layouts=min(most, _MOST_GUESSES)))
    request = request_for(protocol.GUESS, details, view.rules, None, SHORT_MEMORY)
    numbers = own_engine().ask(request + packed_position(view), NO_LIMITS)
    cards = [DECK[number] for number in numbers]
    return (filled_in(view, cards[at : at + size]) for at in range(0, len(cards), size))


def _share(limits: Limits, parts: int, usual: int) -> int:
    """One of so many `parts` of the nodes that the limits allow, or else the `usual` number."""
    allowed = [] if limits.max_nodes is None else [limits.max_nodes]
    if limits.time_limit is not None:
        allowed.append(int(min(limits.time_limit, _MOST_SECONDS) * _NODES_PER_SECOND))
    return min(allowed) // parts if allowed else usual


def usual_budget(rules: Rules) -> int:
    """The nodes for one decision, if no limit is given."""
    return amounts.usual_budget(rules.draw, rules.passes is not None)


def hint_budgets(limits: Limits, rules: Rules) -> tuple[int, int]:
    """The nodes for choosing one hint, and for sampling its layouts."""
    for_choosing = _share(limits, PARTS_OF_A_HINT, usual_budget(rules))
    return for_choosing, _share(limits, PARTS_OF_A_HINT, NODES_FOR_SAMPLING)


def game_budget(limits: Limits, rules: Rules) -> int:
    """The nodes for each decision, if the limits are for a whole game."""
    return _share(limits, _DECISIONS_IN_A_GAME, usual_budget(rules))
