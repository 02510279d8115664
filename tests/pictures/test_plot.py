import pytest

import klondike_solver as ks
from klondike_solver.pictures.plot import figure_of


@pytest.mark.slow
def test_a_plot_is_fit_for_print(tmp_path):
    study = ks.win_rates([ks.Rules(1), ks.Rules(3), ks.Rules(3, 3)], "1..20")
    ks.plot(study, tmp_path / "plot.pdf")
    pdf = (tmp_path / "plot.pdf").read_bytes()
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf

    rates, effort = figure_of(study).axes
    rows = [each.get_text() for each in rates.get_yticklabels()]
    assert rows == ["Draw 1", "Blake and Gent", "Draw 3", "Blake and Gent", "Draw 3, 3 passes"]
    assert rates.texts[3].get_text() == "81.95% (81.86% to 82.03%)"
    assert len({(each.get_linestyle(), each.get_marker()) for each in effort.lines}) == 3


def test_many_rule_sets_are_compared_with_their_neighbours(klondike):
    draws = [f"--draw={draw}" for draw in range(1, 14)]
    *_, comparisons, _ = klondike("stats", "--seeds=1..3", *draws).out.split("\n\n")
    _, *pairs = comparisons.splitlines()
    assert [line.split()[1:4:2] for line in pairs[:-1]] == [
        [str(n), str(n + 1)] for n in range(1, 13)
    ]
    assert "all 78 pairs" in pairs[-1]
