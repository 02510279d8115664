"""The kernel against brute force, and against laws that need no referee."""

import dataclasses

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import klondike_solver as ks
from klondike_solver.engine import exact
from tests.judging import (
    eager_ladder,
    kernel_memory,
    kernel_says_winnable,
    kernel_wins,
    with_settings,
)
from tests.long_run import check_verdict
from tests.positions import midgame, tight_pair, under, with_cards_mapped

seeds = st.integers(0, 2**32 - 1)
positions = seeds.map(midgame) | seeds.map(lambda s: tight_pair(s, kernel_says_winnable, 14, 24)[0])


@pytest.mark.slow
@settings(max_examples=150)
@given(seeds)
def test_brute_force_agrees(seed):
    outcomes = {check_verdict(each) for each in tight_pair(seed, kernel_says_winnable, 7, 12)}
    assume("too large" not in outcomes)
    assert outcomes == {"won", "lost"}


@given(positions, st.sampled_from(["SDHC", "CHDS", "DCSH"]))
def test_swapping_suits_or_colours_keeps_the_verdict(position, suits):
    swap = dict(zip("CDHS", suits, strict=True))
    heights = [position.foundations[suits.index(suit)] for suit in "CDHS"]
    swapped = with_cards_mapped(
        position, lambda c: ks.Card(c.rank, swap[c.suit]), foundations=heights
    )
    assert kernel_wins(swapped) == kernel_wins(position)


@pytest.mark.slow
@given(positions, st.permutations(range(7)))
def test_reordering_the_columns_keeps_the_verdict(position, order):
    reordered = dataclasses.replace(position, columns=[position.columns[i] for i in order])
    assert kernel_wins(reordered) == kernel_wins(position)


@pytest.mark.slow
@given(positions)
def test_an_easier_rule_never_loses_a_win(position):
    assume(kernel_wins(position))
    passes = position.rules.passes
    assert kernel_wins(under(position, worry_back=True))
    assert kernel_wins(under(position, passes=passes and passes + 1))
    assert kernel_wins(under(position, passes=None))
    assert kernel_wins(under(position, draw=1))


@settings(max_examples=12)
@given(positions)
def test_every_position_along_a_solution_is_winnable(position):
    result = ks.solve(position, effort="quick")
    assume(result.moves)
    for move in result.moves:
        position = position.play(move)
        assert kernel_says_winnable(position)
    assert position.is_won


@pytest.mark.slow
@given(positions)
def test_no_move_from_a_lost_position_leads_to_a_win(position):
    assume(not kernel_wins(position))
    assert not any(kernel_wins(position.play(move)) for move in position.legal_moves())


@pytest.mark.slow
@given(positions, st.integers(1, 3))
def test_the_restart_seed_and_the_ladder_never_change_a_verdict(position, seed):
    expected = kernel_wins(position)
    with with_settings(seed=seed):
        assert kernel_wins(position) == expected
    with eager_ladder(18):
        assert kernel_wins(position) == expected


@pytest.mark.parametrize("worry_back", [True, False])
def test_the_greedy_line_wins_most_deals_at_draw_1_and_changes_no_verdict(worry_back):
    greedy_wins = 0
    for seed in range(1, 201):
        position = ks.deal(seed, ks.Rules(draw=1, worry_back=worry_back))
        is_won = kernel_wins(position)
        greedy_wins += not kernel_memory().exact.search.runs
        with with_settings(has_long_first_run=True):  # which has no greedy line
            assert kernel_wins(position) == is_won
    assert greedy_wins > 100


def test_a_table_so_small_that_it_forgets_never_changes_a_verdict():
    forgot = 0
    for seed in 309, 1004, 1149, 1172, 1604:  # the hardest of the first 2,000
        position = ks.deal(seed, ks.Rules(draw=1, passes=1))
        roomy = exact.decide(position, ks.Limits())
        cramped = exact.decide(position, ks.Limits(memory=1))
        assert cramped.verdict in (roomy.verdict, ks.Verdict.UNKNOWN)
        forgot += cramped.verdict is roomy.verdict and cramped.nodes != roomy.nodes
    assert forgot
