"""The files directly in ``files/`` were written by release 2a1a437. Never rewrite them."""

import shutil
from pathlib import Path

import pytest

import klondike_solver as ks
from klondike_solver.cli.play.saves import Saves

FILES = Path(__file__).with_name("files")


def test_text_positions():
    start = ks.deal(2, ks.Rules(passes=4, worry_back=False))
    moves = ks.parse_moves("8C:4 9C:5 9H:3 draw 7H:2 draw*7 redeal draw*7 AH:F", start)
    vegas = ks.deal(3, ks.Rules(scoring="vegas")).play("draw")
    assert ks.read_position(FILES / "position.txt") == start.play(*moves)
    assert ks.read_position(FILES / "position-vegas.txt") == vegas


@pytest.mark.parametrize("name", ["solution.txt", "solution.json"])
def test_a_printed_solution(klondike, name):
    end = klondike("replay", "--seed", 2, "--moves-file", FILES / name, "--json").json
    assert end["won"] is True
    assert end["length"] == 111
    assert end["score"] == 680


def test_a_printed_hint(klondike):
    start = ks.deal(2).play("8C:4")
    assert ks.parse_moves((FILES / "hint.txt").read_text("utf-8"), start) == [
        ks.Move.from_text("9C:5")
    ]


def test_a_saved_game_and_mode(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(shutil.copytree(FILES, tmp_path / "data")))
    game = Saves().game()
    mode = Saves().mode()
    assert game.start == ks.deal(24, ks.Rules(1, 2), shuffle="pysol")
    assert game.seed == 24
    assert game.shuffle == "pysol"
    assert game.position.score == 45
    assert len(game.moves) == 12
    assert len(game.undone) == 2
    assert mode.rules == ks.Rules(1, scoring="vegas")
    assert mode.winnable_only is True
    assert ks.read_position(FILES / "game.json") == game.position


@pytest.mark.parametrize(
    ("name", "settings", "counts"),
    [
        ("perfect.csv", {"seeds": "1..10", "limits": ks.Limits(max_nodes=200)}, [(9, 1), (7, 1)]),
        ("fair.csv", {"seeds": "1..3", "player": "fair"}, [(1, 2), (1, 2)]),
        ("own-deals.csv", {"deals": FILES / "deals.txt"}, [(2, 1), (2, 1)]),
    ],
)
def test_results_open_unchanged(tmp_path, name, settings, counts):
    out = Path(shutil.copy(FILES / name, tmp_path))
    study = ks.win_rates(out=out, **settings)
    assert [(each.won, each.lost) for each in study.results] == counts
    assert out.read_bytes() == (FILES / name).read_bytes()


def test_an_earlier_fair_players_results_are_reported_but_not_extended(klondike, tmp_path):
    out = Path(shutil.copy(FILES / "fair.csv", tmp_path))
    status, report, notes = klondike("stats", "--player=fair", "--seeds=1..4", "--out", out)
    assert status == 2
    assert report.count("33.33%") == 2
    assert "another release's fair player" in notes
    assert "cannot add them" in notes
    assert out.read_bytes() == (FILES / "fair.csv").read_bytes()


def test_results_carry_on(tmp_path):
    out = Path(shutil.copy(FILES / "perfect.csv", tmp_path))
    study = ks.win_rates(seeds="1..12", out=out)
    assert [(each.won, each.lost) for each in study.results] == [(11, 1), (11, 1)]
    decided = {row for row in (FILES / "perfect.csv").read_text().split("\n") if "winnable" in row}
    assert decided < set(out.read_text().splitlines())
