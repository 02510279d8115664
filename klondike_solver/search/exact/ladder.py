"""The ladder: the real game, then ever easier ones. A loss on any rung is a real loss.

An easier rung lets only the first few stock cards obey the draw rule. The rest are a *reserve*,
playable at any time. It is far smaller to search, because reserve cards move only as support.
With no card left to obey the rule, the game is exactly Draw 1 with unlimited passes.

Those rungs keep a ban on worrying back: without it they could prove no loss that it causes.
"""

from typing import NamedTuple

from klondike_solver.game.rules import STOCK_SIZE, Rules

_EXACT_SLOTS = (15, 7)
_PATIENCE = 100
_PATIENCE_IN_LAST_PASS = 1000


class RungPlan(NamedTuple):
    """A game on the ladder, and the nodes that it spends on a state before asking the next."""

    exact_slots: int
    redeals: int | None
    worry_back: bool
    patience: int = _PATIENCE


def ladder_for(rules: Rules, redeals: int | None) -> list[RungPlan]:
    """The rungs for a position with this many redeals left."""
    easiest = RungPlan(0, None, rules.worry_back)
    if rules.draw == 1 and redeals is None:
        return [easiest] if rules.worry_back else [easiest, RungPlan(0, None, True)]
    if redeals == 0:
        # One pass is too far from any reserve game for those to prove much.
        return [RungPlan(STOCK_SIZE, 0, rules.worry_back, _PATIENCE_IN_LAST_PASS), easiest]
    between = [RungPlan(slots, redeals, rules.worry_back) for slots in _EXACT_SLOTS]
    return [RungPlan(STOCK_SIZE, redeals, rules.worry_back), *between, easiest]
