"""95% intervals."""

import math

Z = 1.959963984540054  # the normal distribution's 97.5th percentile

Interval = tuple[float, float]


def wilson(successes: int, trials: int) -> Interval:
    """Wilson's score interval for a proportion."""
    if not trials:
        return 0.0, 1.0
    centre = successes + Z * Z / 2
    spread = Z * math.sqrt(successes * (trials - successes) / trials + Z * Z / 4)
    low, high = (centre - spread) / (trials + Z * Z), (centre + spread) / (trials + Z * Z)
    return (low if successes else 0.0), (high if successes < trials else 1.0)


def win_rate_interval(won: int, unknown: int, deals: int) -> Interval:
    """An interval whose low end counts the unknown deals as lost, and whose high end as won."""
    return wilson(won, deals)[0], wilson(won + unknown, deals)[1]
