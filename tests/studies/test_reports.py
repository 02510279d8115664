"""A study's rows, its baseline, and a report on its results file alone."""

import csv
import dataclasses
import math
import pickle
import shutil
from pathlib import Path

import pytest

import klondike_solver as ks
from klondike_solver.studies.statistics import mcnemar
from tests.support import ROOT


def gives_up(_view):
    return None


def test_a_study_has_a_record_for_each_deal():
    study = ks.win_rates(seeds="1..30", jobs=2)
    assert [row.deal for row in study.rows] == sorted([*range(1, 31)] * 2)
    assert all(row.verdict is ks.decide(ks.deal(row.deal, row.rules)) for row in study.rows)
    assert pickle.loads(pickle.dumps(study)).rows == study.rows
    assert [*dataclasses.asdict(study)] == ["results", "comparisons", "done", "total", "shuffle"]
    with pytest.raises(ks.RulesError, match="kept no rows"):
        _ = ks.win_rates(seeds="1..3", rows=False).rows


def test_the_ordinary_player_is_a_baseline():
    study = ks.win_rates(ks.Rules(1), "1..200", player=["perfect", "ordinary"], measure="home")
    perfect, ordinary = study.results
    assert 60 < ordinary.won < perfect.won
    assert study.comparisons[0].only_second == 0
    games = [row for row in study.rows if row.player == "ordinary"]
    assert all((row.verdict == "won") == (row.measures["home"] == 52) for row in games)


def test_a_results_file_gives_the_study_that_wrote_it(tmp_path):
    rule_sets = ks.Rules(1, scoring="vegas"), ks.Rules(worry_back=False, goal="9C, 2 aces")
    asked = {"player": ["perfect", "ordinary", gives_up], "measure": ["home", "difficulty"]}
    limits = ks.Limits(max_nodes=200)
    study = ks.win_rates(rule_sets, "1..12", **asked, limits=limits, out=tmp_path / "rows.csv")
    read = ks.read_study(tmp_path / "rows.csv")
    assert read == study
    assert read.rows == study.rows
    assert any(row.limit for row in read.rows)


@pytest.mark.parametrize(
    "name", ["perfect.csv", "fair.csv", "own-deals.csv", "c76bf36/measures.csv"]
)
def test_released_results_files_are_reported_on_and_left_alone(klondike, name):
    before = Path(shutil.copy(ROOT / "tests" / "release" / "files" / name, "rows.csv")).read_bytes()
    results = klondike("stats", "rows.csv", "--json").json["results"]
    assert sum(each["deals"] for each in results) == before.count(b"\n") - 1
    assert Path("rows.csv").read_bytes() == before


@pytest.fixture
def rows(klondike):
    klondike("stats", "--draw", "1..3", "--seeds", "1..4", "--out", "rows.csv")
    return Path("rows.csv").read_text()


def test_a_file_that_a_spreadsheet_has_saved_gives_the_same(klondike, rows):
    quoted = "".join('"' + line.replace(",", '";"') + '"\r\n' for line in rows.splitlines())
    Path("saved.csv").write_bytes(f"{quoted},,,\r\n".encode("utf-8-sig"))
    assert klondike("stats", "saved.csv").out == klondike("stats", "rows.csv").out


def with_an_index(table):
    return [[str(at - 1) if at else "", *row] for at, row in enumerate(table)]


def with_notes(table):
    return [[*table[0], "My notes"], *([*row, 'hard, "very";\nsee 2'] for row in table[1:])]


def with_floats(table):
    """As pandas writes a column of whole numbers that has blanks, and a small number."""
    head, *body = table
    blanks = {"score", "length"}
    cells = [dict(zip(head, row, strict=True)) for row in body]
    for row in cells:
        row |= {name: f"{row[name]}.0" for name in blanks if row[name]}
        row["seconds"] = f"{float(row['seconds']):e}"
    return [head, *([*row.values()] for row in cells)]


RESAVED = {
    "an index": with_an_index,
    "a column of notes": with_notes,
    "floats": with_floats,
    "columns reversed": lambda table: [row[::-1] for row in table],
    "rows reversed": lambda table: [table[0], *sorted(table[1:], key=lambda row: -int(row[0]))],
    "capitals": lambda table: [[cell.upper() for cell in table[0]], *table[1:]],
    "all in capitals": lambda table: [[cell.upper() for cell in row] for row in table],
    "words": lambda table: [[it.replace("_", " ").title() for it in table[0]], *table[1:]],
    "NA for blanks": lambda table: [[cell or "NA" for cell in row] for row in table],
    "no limit column": lambda table: [row[:10] + row[11:] for row in table],
    "a title": lambda table: [["My study"], [], *table],
}


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    path = tmp_path_factory.mktemp("study") / "rows.csv"
    rules = ks.Rules(1, goal="9C, 2 aces")
    asked = {"player": ["perfect", "ordinary"], "measure": ["length", "seconds"], "jobs": 1}
    ks.win_rates(rules, "1..4", **asked, out=path)
    return path


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("change", RESAVED)
def test_a_file_that_pandas_has_changed_gives_the_same(measured, tmp_path, change, delimiter):
    table = [*csv.reader(measured.read_text().splitlines())]
    with (path := tmp_path / "changed.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(RESAVED[change](table))
    assert ks.read_study(path).rows == ks.read_study(measured).rows


@pytest.mark.parametrize("quotes", [1, 2])
def test_a_stray_quote_swallows_no_rows(klondike, rows, quotes):
    Path("more.csv").write_text(rows.replace("\n", ",x\n").replace(",,x", ',,"', quotes))
    assert "a stray" in klondike("stats", "more.csv").error


def test_a_column_that_is_skipped_is_named(klondike, rows):
    Path("more.csv").write_text(rows.replace("\n", ",x\n").rstrip())
    result = klondike("stats", "more.csv")
    assert result.out == klondike("stats", "rows.csv").out
    assert result.err == "more.csv: skipped the column 'x', which klondike does not write.\n"


def test_what_is_left_out_of_an_unfinished_file_is_said(klondike, rows):
    Path("cut.csv").write_text(rows[:-3])
    result = klondike("stats", "cut.csv", "--json")
    assert result.json["complete"] is False
    assert result.json["results"][0]["deals"] == 3
    assert "line 13 may have been cut short" in result.err
    assert "left out 1 deal" in result.err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: rows + rows.splitlines(True)[1], "line 14: deal 1 is there twice"),
        (lambda rows: rows.replace("1,2,unl", "1,99,unl"), "line 3: draw must be"),
        (lambda rows: rows.replace("unwinnable", "lost", 1), "line 2: the row is not as"),
        (lambda rows: f"Whole runs only\n{rows}", "line 1: 'Whole runs only' looks like a rule"),
        (lambda rows: rows.replace(",nodes,", ",effort,"), "line 1: there is no column for nodes"),
        (lambda rows: rows.replace(",limit", ",Verdict"), "line 1: two columns are called verdict"),
        (lambda rows: rows.replace("\n2,", "\n2.3E+67,"), "deal is '2.3e+67': a spreadsheet has"),
        (lambda rows: rows.replace("\n2,", "\n2.000,"), "line 5: deal is '2.000'"),
        (lambda rows: rows.splitlines(True)[0], "no results here"),
        (lambda rows: "a,b\n1,2\n", "not the header of a klondike results file"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(klondike, rows, change, cause):
    Path("bad.csv").write_text(change(rows))
    assert cause in klondike("stats", "bad.csv").error


def test_a_file_takes_no_settings(klondike, rows):
    assert "does not go with --draw" in klondike("stats", "rows.csv", "--draw", 1).error
    assert "or a range like 1..7" in klondike("stats", "--draw", "3..1").error


def test_a_report_names_the_shuffle_and_the_version(klondike):
    run = "stats", "--seeds", "1..9", "--shuffle", "pysol", "--out", "rows.csv"
    assert f"Shuffle: pysol. Run by klondike-solver {ks.__version__}" in klondike(*run).out
    assert "a file does not say what wrote it" in klondike("stats", "rows.csv").out
    assert "but for 9 deals that the file already had" in klondike(*run, "--seeds", 10).out
    for arguments in run, ("stats", "rows.csv"):
        report = klondike(*arguments, "--json").json
        assert report["shuffle"] == "pysol"
        assert report["version"] == ks.__version__
        assert report["source_hash"] in klondike(*arguments).out
        assert 0 < report["comparisons"][0]["p_value"] <= 1


@pytest.mark.parametrize("only_first", [0, 1, 2, 7, 30, 500])
@pytest.mark.parametrize("only_second", [0, 1, 8, 30, 31, 430])
def test_the_p_value_is_the_chance_of_as_uneven_a_split(only_first, only_second):
    tosses = only_first + only_second
    uneven = [n for n in range(tosses + 1) if abs(2 * n - tosses) >= abs(only_first - only_second)]
    exact = sum(math.comb(tosses, n) for n in uneven) / 2**tosses
    assert mcnemar(only_first, only_second) == pytest.approx(exact, rel=1e-9, abs=0)


def test_a_p_value_for_millions_of_deals_is_near_the_normal_one():
    assert mcnemar(2_001_960, 1_998_040) == pytest.approx(0.05, abs=0.0002)
    assert mcnemar(900_000, 0) == 0


def test_unknown_deals_never_make_a_p_value_smaller():
    (decided,) = ks.win_rates(seeds="1..300").comparisons
    assert decided.p_value == mcnemar(decided.only_first, decided.only_second)
    (some,) = ks.win_rates(seeds="1..300", limits=ks.Limits(max_nodes=5000)).comparisons
    (most,) = ks.win_rates(seeds="1..300", limits=ks.Limits(max_nodes=10)).comparisons
    assert decided.p_value < some.p_value < most.p_value == 1
