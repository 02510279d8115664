"""The brute-force comparisons at full length: ``python -m tests.long_run verdicts 100000``.

``lengths 2000`` checks shortest solutions instead.
"""

import collections
import itertools
import sys

import klondike_solver as ks
from tests import brute_force
from tests.judging import eager_ladder, kernel_says_winnable, kernel_wins
from tests.positions import tight_pair

MOST_STATES = 250
MOST_STATES_BREADTH_FIRST = 1000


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


def check_length(position):
    """Compare a length that is called minimal with breadth-first search."""
    result = ks.solve(position, effort="shortest", limits=ks.Limits(memory=16))
    if not result.moves:
        return "no win"
    try:
        expected = brute_force.shortest_length(position, MOST_STATES_BREADTH_FIRST)
    except brute_force.TooLargeError:
        return "too large"
    assert (result.length, result.minimal) == (expected, True), ks.format_position(position)
    return "won"


def main(name, count):
    check = {"verdicts": check_verdict, "lengths": check_length}[name]
    outcomes = collections.Counter()
    for seed in itertools.count():
        outcomes.update(map(check, tight_pair(seed, kernel_says_winnable, 7, 12)))
        if outcomes["won"] + outcomes["lost"] >= int(count):
            print(f"All agree: {dict(outcomes)}")
            return


if __name__ == "__main__":
    main(*sys.argv[1:])
