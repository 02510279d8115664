"""Decide one position, and show how to win it."""

import dataclasses
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING

from klondike_solver.game.errors import RulesError, UnknownCardsError, our_own_moves
from klondike_solver.game.position import Position, expect_position
from klondike_solver.game.view import filled_in, is_all_known
from klondike_solver.search.limits import NO_LIMITS, SHORT_MEMORY, Clock, Limits, expect_limits
from klondike_solver.search.results import Result, Verdict
from klondike_solver.system.loading import importing

if TYPE_CHECKING:
    from klondike_solver.search.exact.driver import ExactSearch

SHORTEST_TIME_LIMIT = 60.0
SHORTEST_MEMORY = 700


class Effort(StrEnum):
    """How hard to try for a short win.

    `QUICK` keeps the first one found. `SHORT` spends a small, fixed amount of work on it.
    `SHORTEST` looks for the minimum until a limit is reached.
    """

    QUICK = "quick"
    SHORT = "short"
    SHORTEST = "shortest"


def with_every_card(position: Position) -> Position:
    """The position, with a lone unknown card deduced. More than one is an error."""
    expect_position(position)
    if is_all_known(position):
        return position
    if (count := len(position.unknown_cards)) > 1:
        raise UnknownCardsError(
            f"{count} cards are unknown (??), and solving needs every card; use hint instead"
        )
    return filled_in(position)


def decide(position: Position, *, limits: Limits = NO_LIMITS) -> Verdict:
    """Whether `position` can be won. This works out no moves, so it is far quicker than `solve`."""
    position = with_every_card(position)
    expect_limits(limits)
    return _exact_search(limits).decide(position, limits).verdict


def solve(
    position: Position, *, effort: Effort | str = Effort.SHORT, limits: Limits = NO_LIMITS
) -> Result:
    """Decide whether `position` can be won. A win has been replayed on the plain rules.

    A limit that is reached once there is a win only ends its shortening. For `Effort.SHORTEST`
    the time limit is 60 seconds unless one is given.
    """
    if effort not in list(Effort):
        raise RulesError(f"effort must be quick, short or shortest, not {effort!r}")
    *_, best = ever_better_results(position, Effort(effort), limits)
    return best


def ever_better_results(position: Position, effort: Effort, limits: Limits) -> Iterator[Result]:
    """The first result, and then each improvement on it."""
    position = with_every_card(position)
    expect_limits(limits)
    with our_own_moves(position):
        yield from _results(position, effort, limits)


def _results(position: Position, effort: Effort, limits: Limits) -> Iterator[Result]:
    if effort is Effort.SHORTEST and limits.time_limit is None:
        limits = dataclasses.replace(limits, time_limit=SHORTEST_TIME_LIMIT)
    first = _first_win(position, limits)
    yield first
    if not first.moves or effort is Effort.QUICK:
        return
    with importing():
        from klondike_solver.search.beam import shortening
        from klondike_solver.search.beam.driver import beam_search

    memory = limits.memory or SHORTEST_MEMORY
    beam = beam_search(min(memory, SHORT_MEMORY) if effort is Effort.SHORT else memory)
    beam.nodes = first.nodes
    clock = Clock(limits, first.seconds)
    for best in shortening.ever_shorter(beam, position, first.moves, clock):
        yield Result(
            verdict=first.verdict,
            moves=tuple(best.moves),
            minimal=best.is_proved,
            score=position.play(*best.moves).score,
            nodes=beam.nodes,
            seconds=clock.seconds,
            limit=best.limit,
        )
        if effort is Effort.SHORT:
            return


def _exact_search(limits: Limits) -> "ExactSearch":
    with importing():
        from klondike_solver.search.exact.driver import exact_search

    return exact_search(limits.memory)


def _first_win(position: Position, limits: Limits) -> Result:
    exact = _exact_search(limits)
    with importing():
        from klondike_solver.search.lines.tidying import tidy_win

    clock = Clock(limits)
    verdict, limit, nodes, _ = exact.decide(position, limits)
    win = tidy_win(position, exact.winning_steps()) if verdict is Verdict.WINNABLE else None
    return Result(
        verdict=verdict,
        moves=tuple(win.moves if win else ()),
        minimal=position.is_won,
        score=(win.position if win else position).score,
        nodes=nodes,
        seconds=clock.seconds,
        limit=limit,
    )
