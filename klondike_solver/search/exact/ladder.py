"""The ladder: the real game, then ever easier ones. Each game is a *rung*.

An easier rung lets only the first few stock cards obey the draw rule. The rest are a *reserve*,
playable at any time. It is far smaller to search, because reserve cards move only as support.
With no card left to obey the rule, the game is exactly Draw 1 with unlimited passes.

Those rungs keep a ban on worrying back: without it they could prove no loss that it causes.
"""

from typing import NamedTuple

from klondike_solver.game.rules import STOCK_SIZE, Rules
from klondike_solver.search.kernel.board.stock import UNLIMITED

_ORDERED_COUNTS = (15, 7)
_RELAX_AFTER = 100
_RELAX_AFTER_IN_LAST_PASS = 1000


class RungRules(NamedTuple):
    """The settings that the kernel's `Rung` starts with."""

    ordered_count: int
    redeals: int
    worry_back: bool
    relax_after: int = _RELAX_AFTER


def ladder_for(rules: Rules, redeals: int) -> list[RungRules]:
    """The rungs for a position with this many redeals left."""
    easiest = RungRules(0, UNLIMITED, rules.worry_back)
    if rules.draw == 1 and redeals == UNLIMITED:
        return [easiest] if rules.worry_back else [easiest, RungRules(0, UNLIMITED, True)]
    if redeals == 0:
        # One pass is too far from any reserve game for those to prove much.
        return [RungRules(STOCK_SIZE, 0, rules.worry_back, _RELAX_AFTER_IN_LAST_PASS), easiest]
    counts = STOCK_SIZE, *_ORDERED_COUNTS
    return [*(RungRules(count, redeals, rules.worry_back) for count in counts), easiest]
