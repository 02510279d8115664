"""How much a fair player may search. Time is turned into nodes, so that answers repeat exactly."""

from klondike_solver.game.rules import Rules
from klondike_solver.search.limits import Limits

_NODES_PER_SECOND = 2_000_000  # a pace that most machines keep, so that the clock rarely decides
_MOST_SECONDS = 1e6
_USUAL_LOOKAHEAD = 60_000
_USUAL_SOLVED_LAYOUTS = 200_000
_USUAL_PLAYOUTS = 400_000
_USUAL_SAMPLING = 1_000_000
_DECISIONS_IN_A_GAME = 20


def _share(limits: Limits, parts: int, usual: int) -> int:
    allowed = [] if limits.max_nodes is None else [limits.max_nodes]
    if limits.time_limit is not None:
        allowed.append(int(min(limits.time_limit, _MOST_SECONDS) * _NODES_PER_SECOND))
    return min(allowed) // parts if allowed else usual


def _usual_decision(rules: Rules) -> int:
    if rules.passes is not None:
        return _USUAL_LOOKAHEAD
    return _USUAL_PLAYOUTS if rules.draw == 1 else _USUAL_SOLVED_LAYOUTS


def hint_budgets(limits: Limits, rules: Rules) -> tuple[int, int]:
    """The nodes for choosing one hint, and for sampling its layouts."""
    return _share(limits, 2, _usual_decision(rules)), _share(limits, 2, _USUAL_SAMPLING)


def game_budget(limits: Limits, rules: Rules) -> int:
    """The nodes for each decision, if the limits are for a whole game."""
    return _share(limits, _DECISIONS_IN_A_GAME, _usual_decision(rules))
