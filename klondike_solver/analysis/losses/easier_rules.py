"""The smallest change of one rule that would let a lost game be won."""

import dataclasses
import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from klondike_solver.game.position import Position
from klondike_solver.search.limits import Clock, Limit
from klondike_solver.search.results import Verdict

if TYPE_CHECKING:
    from klondike_solver.search.exact.driver import ExactSearch

Change = dict[str, int | bool]


class _UndecidedError(Exception):
    """A limit has hidden one of the verdicts."""


def winning_changes(
    position: Position, exact: "ExactSearch", clock: Clock
) -> tuple[tuple[Change, ...] | None, Limit | None]:
    """Of fewer cards a draw, more passes and worrying back, the least of each that wins.

    Or else None, and the limit that hides the answer.
    """
    rules = position.rules

    def wins(rule: str, value: Any) -> bool:
        changed = dataclasses.replace(rules, **{rule: value})
        verdict, limit, *_ = exact.decide(
            dataclasses.replace(position, rules=changed), clock.limits_left()
        )
        if limit:
            raise _UndecidedError(limit)
        return verdict is Verdict.WINNABLE

    try:
        choices: dict[str, Iterable[int]] = {"draw": range(rules.draw - 1, 0, -1)}
        if rules.passes is not None and wins("passes", None):
            choices["passes"] = itertools.count(rules.passes + 1)
        if not rules.worry_back:
            choices["worry_back"] = [True]
        firsts = {
            rule: next((v for v in values if wins(rule, v)), None)
            for rule, values in choices.items()
        }
    except _UndecidedError as error:
        return None, error.args[0]
    return tuple({rule: value} for rule, value in firsts.items() if value), None
