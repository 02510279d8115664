"""Node counts and grades, which are the same on every machine.

A refactoring leaves them alone. A change to a search updates its signature, and the benchmarks.
A change to the fair player also raises `FAIR_VERSION`.
"""

import pytest

import klondike_solver as ks


def test_the_exact_search():
    assert sum(timing.nodes for timing in ks.bench()) == 1062921


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "nodes", "lengths"),
    [
        (ks.Rules(1), 4401117, [0, 110, 112, 114, 117, 106]),
        (ks.Rules(3), 3278065, [0, 111, 109, 119, 106, 96]),
        (ks.Rules(3, passes=3, worry_back=False), 601898, [0, 108, 0, 0, 107, 96]),
    ],
    ids=str,
)
def test_the_beam_search(rules, nodes, lengths):
    results = [ks.solve(ks.deal(seed, rules)) for seed in range(1, 7)]
    assert [each.length for each in results] == lengths
    assert sum(each.nodes for each in results) == nodes


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "nodes", "mean_score"),
    [
        (ks.Rules(1), 5724118, 327.5),
        (ks.Rules(3), 7624840, 212.5),
        (ks.Rules(1, scoring="vegas"), 5459238, -20.75),
        (ks.Rules(3, scoring="vegas"), 3073298, -23.25),
    ],
    ids=str,
)
def test_the_fair_player(rules, nodes, mean_score):
    (result,) = ks.win_rates(rules, "1..4", player="fair").results
    assert result.nodes == nodes
    assert result.mean_score == mean_score


@pytest.mark.parametrize(
    ("rules", "hardness"),
    [
        (ks.Rules(1), {2: 89.3, 3: 61.2, 4: 27.5, 5: 44.6, 6: 91.8, 8: 17.0}),
        (ks.Rules(3), {2: 96.0, 3: 87.1, 4: 89.3, 5: 51.8, 9: 27.0, 11: 39.8}),
        (ks.Rules(3, passes=3), {2: 99.2, 5: 75.0, 12: 50.0, 14: 44.0}),
    ],
    ids=str,
)
def test_hardness(rules, hardness):
    assert {each.seed: each.hardness for each in ks.generate(rules, list(hardness))} == hardness
