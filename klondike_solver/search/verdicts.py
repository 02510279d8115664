"""The verdict under any goal. A goal of standard points needs the beam search as well."""

import itertools
from collections.abc import Iterator

from ..engine import exact
from ..engine.beam import sweep_for_points
from ..engine.exact import Decision
from ..engine.limits import DEFAULT_MEMORY, NO_LIMITS, Clock, Limit, Limits, Verdict, expect_limits
from ..game.game import with_every_card
from ..game.moves import Moves
from ..game.plays import up_to_goal, with_cheapest_redeals
from ..game.position import Position, expect_position
from ..game.scoring import needs_points

# Narrow sweeps come first, because the higher the score to beat, the more a sweep can prune.
USUAL_WIDTHS = (60, 300, 1200, 4000)
_WIDENING = 4
_BEYOND_ANY_MEMORY = 1 << 32


def decide(position: Position, *, limits: Limits = NO_LIMITS) -> Verdict:
    """Whether `position` can be won. This works out no moves, so it is far quicker than `solve`."""
    expect_position(position)
    expect_limits(limits)
    return exact.verdict_of(position, limits) or decision(with_every_card(position), limits).verdict


def decision(position: Position, limits: Limits, wants_line: bool = False) -> Decision:
    """Search a position in which every card is known, under any goal."""
    if not needs_points(position.rules):
        return exact.decide(position, limits, wants_line=wants_line)
    if position.is_won:
        return Decision(Verdict.WINNABLE, None, 0, end=position)
    clock = Clock(limits)
    for_cards = exact.decide(position, limits)
    if for_cards.verdict is not Verdict.WINNABLE:
        return for_cards
    clock.nodes = for_cards.nodes
    verdict, limit, moves = _for_points(position, clock)
    return Decision(verdict, limit, clock.nodes, None, tuple(moves), position.play(*moves))


def _for_points(position: Position, clock: Clock) -> tuple[Verdict, Limit | None, Moves]:
    """Decide a goal of points.

    The way to the most cards home may score enough; if not, sweeps look.
    """
    most = exact.decide(position, clock.limits_left(), counts_home=True, wants_line=True)
    clock.nodes += most.nodes
    moves = up_to_goal(position, with_cheapest_redeals(position, most.moves))
    if position.play(*moves).is_won:
        return Verdict.WINNABLE, None, moves
    too_few = (position.rules.goal.points or 0) - 1
    memory = clock.limits.memory or DEFAULT_MEMORY
    limit = most.limit
    widths = ever_wider()
    while not limit:
        found = sweep_for_points(
            position, too_few, next(widths), clock, memory, most.cards_home or 0
        )
        if found.moves or found.is_proved:
            return Verdict.WINNABLE if found.moves else Verdict.UNWINNABLE, None, found.moves
        limit = found.limit or (Limit.MEMORY if found.is_widest else None)
    return Verdict.UNKNOWN, limit, ()


def ever_wider() -> Iterator[int]:
    """The widths of sweeps for points: the usual ones, and then without end."""
    yield from USUAL_WIDTHS
    for power in itertools.count(1):
        yield min(USUAL_WIDTHS[-1] * _WIDENING**power, _BEYOND_ANY_MEMORY)
