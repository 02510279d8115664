"""What a study records besides verdicts, and the grades and par that it shares with others."""

import csv
import statistics

import pytest

import klondike_solver as ks
from klondike_solver.game.moves import length_of

ALL = ["seconds", "difficulty", "home", "best_score", "length"]
VEGAS = ks.Rules(draw=1, scoring="vegas")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.csv"


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ks.Rules(), VEGAS], ids=str)
def test_each_value_is_what_its_own_function_gives_or_blank(rules, out):
    (result,) = ks.win_rates(rules, [1, 2, 24], measure=ALL, out=out).results
    rows = rows_of(out)
    assert list(rows[0])[-6:] == [*ALL[:0:-1], "hardness", ALL[0]]
    assert {row["verdict"] for row in rows} == {"winnable", "unwinnable"}
    for row in rows:
        position = ks.deal(int(row["deal"]), rules)
        grade = ks.grade(position)
        best = ks.best_score(position)
        home = ks.explain(position).most_home
        is_won = row["verdict"] == "winnable"
        assert grade.length == (ks.solve(position).length if is_won else None)
        assert grade.best_score == (best.score if is_won or rules == VEGAS else None)
        assert (grade.difficulty is not None) == is_won
        expected = grade.length, grade.best_score, home, grade.difficulty, grade.hardness
        assert [*row.values()][-6:-1] == ["" if each is None else str(each) for each in expected]
        assert float(row["seconds"]) > 0
    assert result.means["length"].count == result.won == sum(result.difficulties.values())
    assert {*result.means} == {*ALL, "hardness"} - {"difficulty"}


@pytest.mark.parametrize("max_nodes", [None, 60])
def test_cards_home_are_the_same_when_many_deals_are_counted_at_once(max_nodes):
    both = ["home", "best_score"]

    def rows_with(measures):
        rules = [VEGAS, ks.Rules(3, scoring="vegas"), ks.Rules(1, passes=None, scoring="vegas")]
        limits = ks.Limits(max_nodes=max_nodes)
        study = ks.win_rates(rules, "1..30", measure=measures, limits=limits)
        return [
            (row.deal, row.rules, row.verdict, row.nodes, row.limit, *map(row.measures.get, both))
            for row in study.rows
        ]

    at_once = rows_with(both)
    assert len(at_once) == 90
    assert at_once == rows_with([*both, "seconds"])  # each deal is timed alone


def test_a_mean_and_its_interval(out):
    (result,) = ks.win_rates(VEGAS, "1..40", measure="home", out=out).results
    cards = [int(row["home"]) for row in rows_of(out)]
    mean = statistics.mean(cards)
    spread = 1.96 * statistics.stdev(cards) / 40**0.5
    assert result.means["home"].mean == pytest.approx(mean)
    assert result.means["home"].interval == pytest.approx((mean - spread, mean + spread), 1e-4)


def test_too_few_values_give_no_mean_or_no_interval():
    (result,) = ks.win_rates(ks.Rules(), [1], measure=["home", "length"]).results
    assert result.means["length"] == ks.Mean(mean=None, interval=None, count=0)
    assert result.means["home"].interval is None
    assert hash(result) == hash(result)


def test_measures_carry_on_and_are_retried_under_a_higher_limit(out):
    settings = {"rules": VEGAS, "measure": ["home", "best_score", "difficulty"]}
    ks.win_rates(seeds="1..20", limits=ks.Limits(max_nodes=200), out=out, **settings)
    assert {row["home"] for row in rows_of(out) if row["verdict"] == "unknown"} == {""}
    out.write_text(out.read_text()[:-2])
    assert ks.win_rates(seeds="1..30", out=out, **settings) == ks.win_rates(
        seeds="1..30", **settings
    )


@pytest.mark.parametrize(
    ("first", "second"), [([], ["home"]), (["home"], []), (["home"], ["seconds"])]
)
def test_a_file_with_other_measures_is_refused_untouched(first, second, out):
    ks.win_rates(seeds="1..3", measure=first, out=out)
    before = out.read_text()
    with pytest.raises(ks.ResultsFileError, match="where this run measures"):
        ks.win_rates(seeds="1..4", measure=second, out=out)
    assert out.read_text() == before


@pytest.mark.parametrize("ending", [",nan", ",5.5", ",easy", "", ",1,2"])
def test_a_damaged_value_is_refused(ending, out):
    ks.win_rates(ks.Rules(), "1..2", measure="home", out=out)
    out.write_text(out.read_text().replace(",52\n", f"{ending}\n"))
    with pytest.raises(ks.ResultsFileError, match="line 3"):
        ks.win_rates(ks.Rules(), "1..2", measure="home", out=out)


@pytest.mark.slow
def test_the_fair_player_has_its_own_score_and_cards_home():
    players = ["fair", "perfect"]
    fair, perfect = ks.win_rates(
        VEGAS, "1..4", player=players, measure=["home", "best_score"]
    ).results
    low, high = fair.means["score"].interval
    assert low < fair.mean_score == 5 * fair.means["home"].mean - 52 < high
    assert fair.means["best_score"] == perfect.means["best_score"]
    assert "score" not in perfect.means


def test_an_unknown_measure_is_named():
    with pytest.raises(ks.RulesError, match="not 'speed'"):
        ks.win_rates(measure="speed")


def test_par_among_ones_own_deals():
    deals = [ks.deal(1), ks.deal(2)]
    (plain,), (with_par,) = (ks.generate(deals=deals, par=par) for par in (False, True))
    grade = ks.grade(deals[1])
    assert plain.seed == 2
    assert plain.best_score is None
    assert plain.ordinary_win_rate == grade.ordinary_win_rate
    assert with_par.moves == ks.solve(deals[1]).moves
    assert with_par.best_score == grade.best_score


def test_a_limit_leaves_a_grade_unknown_and_never_lowers_par():
    assert ks.grade(ks.deal(2), limits=ks.Limits(max_nodes=1)).difficulty is None
    assert ks.grade(ks.deal(2), limits=ks.Limits(max_nodes=10_000)) == ks.grade(ks.deal(2))


@pytest.mark.slow
def test_a_results_file_holds_the_usual_par_whatever_the_memory(out):
    ks.win_rates(ks.Rules(), "2..6", measure="length", out=out, limits=ks.Limits(memory=1))
    for row in rows_of(out):
        assert row["length"] == str(ks.solve(ks.deal(int(row["deal"]))).length)


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("draw", [1, 3])
def test_a_generated_win_is_nearly_as_short_as_that_of_solve(draw):
    limits = ks.Limits(max_nodes=2000)  # which is for the verdict alone
    deals = [*ks.generate(ks.Rules(draw), [*range(1, 21), 80, 304, 530], limits=limits)]
    assert max(length_of(each.moves) / ks.solve(each.position).length for each in deals) <= 1.2
