"""95% intervals."""

import math

Z = 1.959963984540054  # the normal distribution's 97.5th percentile

Interval = tuple[float, float]


def wilson(successes: int, total: int) -> Interval:
    """Wilson's score interval for a proportion."""
    if not total:
        return 0.0, 1.0
    centre = successes + Z * Z / 2
    spread = Z * math.sqrt(successes * (total - successes) / total + Z * Z / 4)
    low, high = (centre - spread) / (total + Z * Z), (centre + spread) / (total + Z * Z)
    return (low if successes else 0.0), (high if successes < total else 1.0)


def win_rate_interval(won: int, unknown: int, deals: int) -> Interval:
    """An interval whose low end counts the unknown deals as lost, and whose high end as won."""
    return wilson(won, deals)[0], wilson(won + unknown, deals)[1]


def paired_interval(only_first: int, only_second: int, pairs: int) -> Interval:
    """Bonett and Price's interval for the difference of two proportions on the same deals."""
    first, second = (only_first + 1) / (pairs + 2), (only_second + 1) / (pairs + 2)
    spread = Z * math.sqrt((first + second - (first - second) ** 2) / (pairs + 2))
    return max(first - second - spread, -1.0), min(first - second + spread, 1.0)


def mean_interval(count: int, total: float, total_of_squares: float) -> Interval | None:
    """The normal interval for a mean. One value gives none."""
    if count < 2:
        return None
    variance = max(count * total_of_squares - total * total, 0) / (count * (count - 1))
    spread = Z * math.sqrt(variance / count)
    return total / count - spread, total / count + spread


def deals_for_precision(half_width: float, expected_rate: float | None) -> int:
    """Enough deals for an interval this narrow, even if the rate is a little nearer to a half."""
    distance = 0.0 if expected_rate is None else abs(expected_rate - 0.5)
    distance = max(distance - 2 * half_width, 0.0)
    return math.ceil((Z / half_width) ** 2 * (0.25 - distance**2))
