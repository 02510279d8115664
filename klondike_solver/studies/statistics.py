"""95% intervals, a test for paired deals, and the published win rates to compare with."""

import math

from ..game.rules import Rules, has_other_columns, unusual

Z = 1.959963984540054  # the normal distribution's 97.5th percentile

Interval = tuple[float, float]

SOURCE = "Blake and Gent"


def wilson(successes: int, total: int) -> Interval:
    """Wilson's score interval for a proportion."""
    if not total:
        return 0.0, 1.0
    centre = successes + Z * Z / 2
    spread = Z * math.sqrt(successes * (total - successes) / total + Z * Z / 4)
    low = (centre - spread) / (total + Z * Z)
    high = (centre + spread) / (total + Z * Z)
    return (low if successes else 0.0), (high if successes < total else 1.0)


def paired_interval(only_first: int, only_second: int, pairs: int) -> Interval:
    """Bonett and Price's interval for the difference of two proportions on the same deals."""
    first = (only_first + 1) / (pairs + 2)
    second = (only_second + 1) / (pairs + 2)
    spread = Z * math.sqrt((first + second - (first - second) ** 2) / (pairs + 2))
    return max(first - second - spread, -1.0), min(first - second + spread, 1.0)


def mcnemar(only_first: int, only_second: int) -> float:
    """The two-sided p-value of McNemar's exact test.

    If two rates are equal, each deal that only one side wins goes to either as by the toss of a
    coin. This is the chance of a split that is at least as uneven as the one that was seen.
    """
    tosses = only_first + only_second
    fewer = min(only_first, only_second)
    if tosses - 2 * fewer <= 1:  # no split is more even
        return 1.0
    ways = math.lgamma(tosses + 1) - math.lgamma(fewer + 1) - math.lgamma(tosses - fewer + 1)
    chance = math.exp(ways - tosses * math.log(2))  # of just so many, and then of each fewer
    tail = 0.0
    while tail + chance > tail:
        tail += chance
        chance *= fewer / (tosses - fewer + 1)
        fewer -= 1
    return 2 * tail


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


# For each draw, in percent: the rate and its margin with worrying back, and then without.
_RATES_BY_DRAW = {
    1: ((90.480, 0.116), (90.204, 0.093)),
    2: ((88.620, 0.135), (88.289, 0.112)),
    3: ((81.945, 0.084), (81.524, 0.089)),
    4: ((69.337, 0.098), (68.723, 0.095)),
    5: ((53.434, 0.099), (52.638, 0.099)),
    6: ((35.854, 0.095), (34.982, 0.094)),
    7: ((23.779, 0.084), (22.952, 0.083)),
    8: ((12.276, 0.065), (11.703, 0.064)),
    9: ((7.670, 0.053), (7.214, 0.051)),
    10: ((4.237, 0.040), (3.939, 0.039)),
    11: ((2.066, 0.029), (1.904, 0.027)),
    12: ((0.849, 0.019), (0.779, 0.018)),
    13: ((0.600, 0.016), (0.545, 0.015)),
}
# For each of the other variants, at Draw 3 with worrying back.
_RATES_OF_VARIANTS = {
    ("any", "any"): (99.923, 0.006),
    ("any", "alternate"): (94.959, 0.045),
    ("any", "suit"): (40.762, 0.097),
    ("kings", "any"): (99.855, 0.049),
    ("kings", "suit"): (6.895, 0.050),
    ("none", "any"): (51.135, 48.759),
    ("none", "alternate"): (2.168, 0.121),
    ("none", "suit"): (0.178, 0.009),
}


def published(rules: Rules) -> tuple[float, float] | tuple[None, None]:
    """Blake and Gent's win rate for these rules and half its 95% interval, if they give one."""
    varied = ("spaces", "build") if has_other_columns(rules) else ("draw", "worry_back")
    if unusual(rules, besides=(*varied, "scoring")) or rules.draw not in _RATES_BY_DRAW:
        return None, None
    with_worrying_back, without = _RATES_BY_DRAW[rules.draw]
    usual = with_worrying_back if rules.worry_back else without
    rate, margin = _RATES_OF_VARIANTS.get((rules.spaces, rules.build), usual)
    return round(rate / 100, 5), round(margin / 100, 5)


def published_text(rules: Rules) -> str:
    """The rate, with its margin if they left too many deals undecided for it to mean much."""
    rate, margin = published(rules)
    return f"{rate:.2%}" + (f" ±{margin:.0%}" if margin and margin > 0.01 else "")
