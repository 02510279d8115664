"""Win rates with every card known, from Blake and Gent, JAIR 85, 2026: a million deals each."""

from klondike_solver.game.rules import Rules

SOURCE = "Blake and Gent"

_BY_WORRY_BACK_AND_DRAW = {
    True: (0.90480, 0.88620, 0.81945, 0.69337, 0.53434, 0.35854, 0.23779),
    False: (0.90204, 0.88289, 0.81524, 0.68723, 0.52638, 0.34982, 0.22952),
}


def published_rate(rules: Rules) -> float | None:
    """Their rate for these rules, if they give one."""
    rates = _BY_WORRY_BACK_AND_DRAW[rules.worry_back]
    return rates[rules.draw - 1] if rules.passes is None and rules.draw <= len(rates) else None
