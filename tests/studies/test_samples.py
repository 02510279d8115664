"""Microsoft's seeds number the permutations, so a range of them is no sample."""

import random

import pytest

import klondike_solver as ks
from klondike_solver.deals.seeds import random_game, spread_seed

RULES = ks.Rules(draw=3)


def test_our_own_seeds_come_from_the_whole_range(caplog, tmp_path):
    (result,) = ks.win_rates(RULES, shuffle="microsoft", out=tmp_path / "rows").results
    assert result.interval[0] < result.published < result.interval[1]
    assert ks.win_rates(RULES, shuffle="microsoft", out=tmp_path / "rows").results == (result,)
    assert next(ks.generate(RULES, shuffle="microsoft")).seed > 10**60
    assert random_game(RULES, "microsoft").seed > 10**50
    assert not caplog.messages


def test_they_never_change():
    assert spread_seed(1) == 23137056776818964166012167703731088169316789126351924117623684617507


def test_a_users_range_gets_a_warning_and_no_published_rate(caplog):
    for seeds in "1..20", range(10**66, 10**66 + 20), [3, 10**66]:
        caplog.clear()
        assert ks.win_rates(RULES, seeds, shuffle="microsoft").results[0].published is None
        assert "no sample" in caplog.text
    drawn = [random.Random(n).randrange(8 * 10**67) for n in range(20)]
    assert ks.win_rates(RULES, drawn, shuffle="microsoft").results[0].published


def test_an_earlier_results_file_keeps_its_seeds(tmp_path):
    ks.win_rates(RULES, "1..10", shuffle="microsoft", out=tmp_path / "rows")
    (result,) = ks.win_rates(RULES, shuffle="microsoft", out=tmp_path / "rows").results
    rows = (tmp_path / "rows").read_text().splitlines()[1:]
    assert sorted(int(row.partition(",")[0]) for row in rows) == list(range(1, 1001))
    assert result.published is None


@pytest.mark.slow
@pytest.mark.parametrize("worry_back", [True, False])
@pytest.mark.parametrize("draw", [8, 10, 13])
def test_the_published_rates_of_high_draws_agree_with_ours(draw, worry_back):
    (result,) = ks.win_rates(ks.Rules(draw, worry_back=worry_back), "1..1000").results
    error = (result.published * (1 - result.published) / result.deals) ** 0.5
    assert abs(result.rate - result.published) < 3 * error
