"""Each benchmark runs, and fails if an answer is wrong. How its tables are laid out is free."""

import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

import klondike_solver as ks
from benchmarks import (
    challenges,
    chances,
    coaching,
    commands,
    exports,
    fair_games,
    hard_seeds,
    hints,
    losses,
    peers,
    players,
    releases,
    reviews,
    scores,
    short_wins,
    site_starts,
    speed,
)
from benchmarks.tables import Table
from klondike_solver.engine.fair import Estimate
from klondike_solver.engine.fitted import WEIGHTS
from klondike_solver.exports.site import export_site
from tests.support import PYODIDE

pytestmark = [pytest.mark.slow, pytest.mark.benchmarks]

FAKE_LONECLI = """#!{python}
import itertools, sys
for seed in itertools.count(int(sys.argv[3])):
    print(f"Run S-{{seed}} Solved: (1-0/1 ~ 0.2<=1.0<=1.0) 99 99 95 in 0.19 ms.", flush=True)
"""


def run(benchmark, *arguments):
    return CliRunner().invoke(benchmark.main, [*map(str, arguments)], catch_exceptions=False)


def test_a_table_is_markdown_with_every_row_as_wide_as_its_headings(capsys):
    table = Table("Rules", "Deals")
    table.row("a|b", 5)
    table.row(ks.Rules())
    with pytest.raises(ValueError, match="3 cells for 2 columns"):
        table.row(1, 2, 3)
    lines = ["| Rules | Deals |", "|---|---|", r"| a\|b | 5 |", "| Draw 3 | |"]
    assert capsys.readouterr().out.splitlines() == lines


@pytest.mark.parametrize(
    ("benchmark", "arguments"),
    [
        (coaching, "games --count=1 --first-seed=2"),
        (coaching, "games --count=1 --vegas --draw=1"),
        (coaching, "games --count=1 --vegas --auto-home"),
        (coaching, "chances --count=3 --undo"),
        (challenges, "decide --count=5"),
        (challenges, "solve --count=2"),
        (challenges, "coach --count=1"),
        (hints, "--count=1"),
        (losses, "--count=1 --vegas=0"),
        (players, "compare --vegas --count=2"),
        (players, "grades --count=10"),
        (reviews, "--count=1"),
        (scores, "--count=1 --vegas=5"),
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
@pytest.mark.usefixtures("quick_thinking")
def test_it_runs_and_finds_nothing_wrong(benchmark, arguments):
    result = run(benchmark, *arguments.split())
    assert result.exit_code == 0, result.output
    assert bool(result.stdout), result.output


@pytest.mark.parametrize("habit", ["--stray=0.2", "--auto-home"])
@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.usefixtures("quick_thinking")
def test_a_player_with_habits_of_their_own_wins_every_winnable_deal(habit, draw):
    """Fifty at each draw, so a hundred for each habit."""
    result = run(coaching, "games", habit, f"--draw={draw}", "--count=50")
    assert result.exit_code == 0, result.output
    assert re.search(rf"\| Draw {draw} \| \d+ \| 50 \| \d+ \| 0 \|", result.stdout)


@pytest.mark.usefixtures("quick_thinking")
def test_nearly_every_loss_is_explained_by_its_cards_and_truly():
    result = run(coaching, "losses", "--count=50")
    assert result.exit_code == 0, result.output
    rows = re.findall(r"\| 50 \| (\d+) \| (\d+) \|", result.stdout)
    assert sum(int(naming) for naming, _ in rows) >= 90
    assert sum(int(needing) for _, needing in rows) >= 90


def test_the_exports_are_compared_and_timed(tmp_path):
    assert "| moves | 200 |" in run(exports, "agree", tmp_path, "--count=2").stdout
    assert "| a fair hint | 3 |" in run(exports, "speed", tmp_path, "--count=2").stdout


def test_fair_games_are_those_of_a_study_and_resume(tmp_path):
    for count in 1, 3:
        run(fair_games, "play", file := tmp_path / "games", "--first=1", f"--count={count}")
    (study,) = ks.win_rates(ks.Rules(), "1..3", player="fair").results
    report = run(fair_games, "report", file).stdout
    assert f"| games | 3 | {study.won / 3:.2%} |" in report
    assert f"| {study.mean_score:.0f} |" in report


@pytest.mark.usefixtures("quick_thinking")
def test_chances_are_fitted_and_checked_on_games_that_are_kept(tmp_path, monkeypatch):
    weights = json.loads(run(chances, "fit", tmp_path, "--mixed=3", "--usual=1", "--each=0").stdout)
    shipped = json.loads(WEIGHTS.read_text("utf-8"))
    assert weights
    assert all(terms.keys() == shipped[kind].keys() for kind, terms in weights.items())

    check = "check", tmp_path, "--count=3", "--row=Mixed rules, another move", "--row=Draw 5"
    assert "| Draw 5 | | | | | |" in run(chances, *check).stdout
    monkeypatch.setattr(chances, "played", None)  # no game is played again
    monkeypatch.setattr(chances, "FEWEST_GAMES", 1)
    monkeypatch.setattr(chances, "estimate_for", lambda *_: Estimate(0.5, 0, []))
    monkeypatch.setattr(chances, "MOST_ERROR", 0)
    assert "out by over" in CliRunner().invoke(chances.main, [*map(str, check)]).output


def test_two_visits_to_a_site_are_timed(tmp_path):
    if not PYODIDE.exists():
        pytest.skip("there is no Pyodide; run npm --prefix .ci install")
    export_site(site := tmp_path / "site", PYODIDE)
    assert "| Second | " in run(site_starts, site, "--other", site, "--count=1").stdout


def test_a_whole_command_is_timed_only_if_it_succeeds():
    assert commands.seconds_for("--version") > 0
    with pytest.raises(subprocess.CalledProcessError):
        commands.seconds_for("solve")


@pytest.fixture
def speeds(monkeypatch):
    monkeypatch.setattr(speed, "RULE_SETS", [ks.Rules()])
    return lambda *more: run(speed, "--count=5", "--pyksolve-count=0", *more)


def test_a_peer_that_was_not_run_gets_no_time_but_its_verdicts_are_checked(speeds, monkeypatch):
    result = speeds()
    assert result.exit_code == 0
    assert "lonelybot" not in result.output
    monkeypatch.setattr(peers, "recorded_verdicts", lambda *_: {1: ks.Verdict.WINNABLE})
    assert speeds().exit_code == 1


def test_another_release_can_be_timed_in_the_same_run(speeds, monkeypatch):
    monkeypatch.setattr(releases, "PROCESS_RUNS", 1)
    result = speeds("--release", sys.prefix)
    assert result.exit_code == 0, result.output


@pytest.mark.skipif(sys.platform == "win32", reason="runs a script as a program")
def test_it_fails_if_a_live_lonelybot_disagrees(speeds, tmp_path):
    fake = tmp_path / "lonecli"
    fake.write_text(FAKE_LONECLI.format(python=sys.executable))
    fake.chmod(0o755)
    result = speeds("--lonecli", fake)
    assert result.exit_code == 1
    assert "verdicts differ from lonelybot's" in result.output


def test_short_wins_are_measured_against_a_file_of_lengths(tmp_path):
    deal = ks.format_position(ks.deal(2), "digits").strip()
    length = ks.solve(ks.deal(2)).length
    (tmp_path / "lengths").write_text(f"deal,draw,length\n{deal},3,{length / 2}\n")
    assert "2.00" in run(short_wins, tmp_path / "lengths", "--shortest=0").output


def test_hard_seeds_are_checked_against_their_file(tmp_path):
    (tmp_path / "seeds").write_text("seed,draw,verdict\n1,1,\n2,3,unwinnable\n")
    result = run(hard_seeds, tmp_path / "seeds")
    assert result.exit_code == 1
    assert "differ for seeds 2\n" in result.output
