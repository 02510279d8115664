"""The brute-force comparisons at full length: ``python -m tests.long_run verdicts 100000``."""

import collections
import itertools
import sys

import klondike_solver as ks
from tests import brute_force
from tests.judging import eager_ladder, kernel_says_winnable, kernel_wins
from tests.positions import tight_pair

MOST_STATES = 250


def check_verdict(position):
    """Compare the kernel with brute force, and say how the position turned out."""
    try:
        expected = brute_force.is_winnable(position, MOST_STATES)
    except brute_force.TooLargeError:
        return "too large"
    assert kernel_wins(position) == expected, ks.format_position(position)
    with eager_ladder():
        assert kernel_wins(position) == expected, ks.format_position(position)
    return "won" if expected else "lost"


def main(name, count):
    check = {"verdicts": check_verdict}[name]
    outcomes = collections.Counter()
    for seed in itertools.count():
        outcomes.update(map(check, tight_pair(seed, kernel_says_winnable, 7, 12)))
        if outcomes["won"] + outcomes["lost"] >= int(count):
            print(f"All agree: {dict(outcomes)}")
            return


if __name__ == "__main__":
    main(*sys.argv[1:])
