import importlib.util
import json
import subprocess
import sys
from pathlib import Path

import pytest

import klondike_solver as ks
from tests.support import KLONDIKE, environment, output_of, start


@pytest.mark.parametrize("options", [[], ["--json"], ["--step"]], ids=str)
def test_replay_takes_back_what_solve_printed(klondike, tmp_path, options):
    printed = klondike("solve", "--seed", 2, "--quick", *options).out
    (tmp_path / "moves").write_text(printed, "utf-8")
    assert klondike("replay", "--seed", 2, "--moves-file", "moves", "--json").json["won"]


def test_replay_deduces_a_lone_unknown_card_only_if_the_moves_need_it(klondike, tmp_path):
    (tmp_path / "game").write_text("foundations: KC KD JH KS\n1: ?? | KH")
    assert "??" in klondike("replay", "game", "--moves", "KH:2", "--json").json["position"]
    assert klondike("replay", "game", "--moves", "KH:2 QH:F KH:F", "--json").json["won"]
    assert "move 2" in klondike("replay", "game", "--moves", "KH:2 KH:F").error


def test_show_converts(klondike, tmp_path):
    (tmp_path / "game").write_text(klondike("show", "--seed", 2, "--format", "pysol").out)
    assert klondike("show", "game", "--json").json["position"] == ks.format_position(ks.deal(2))
    assert (
        "only a fresh deal"
        in klondike("show", "game", "--moves", "draw", "--format", "digits").error
    )


def test_show_and_replay_load_neither_llvmlite_nor_numpy():
    program = """
import sys
from klondike_solver.cli.main import run
statuses = [run([name, "--seed", "2", "--moves", "draw"]) for name in ("show", "replay")]
print(statuses, sys.modules.keys() & {"llvmlite", "numpy"})
"""
    assert output_of([sys.executable, "-c", program])[0].endswith("[0, 0] set()\n")


def test_hint(klondike):
    exact = klondike("hint", "--seed", 2, "--json").json
    assert exact["mode"] == "exact"
    assert exact["verdict"] == "winnable"
    assert exact["alternatives"][0].keys() >= {"moves", "verdict"}
    assert "keeps the win" in klondike("hint", "--seed", 2).out
    assert "is lost" in klondike("hint", "--seed", 1).out


def test_slips_too_small_to_mark_are_summed_up(klondike):
    moves = "draw*8 redeal draw*8 redeal draw*8"
    out = klondike("review", "--seed", 2, "--scoring", "vegas", "--moves", moves, "--fair").out
    assert "no one move cost as much as 5 percentage points. Smaller slips added up to" in out


def test_a_fair_review_in_words_and_as_json(klondike):
    game = "review", "--seed", 2, "--moves", "8S:4 9S:5 9H:3 KD:2"
    assert "That was bad luck" in klondike(*game).out
    assert "mistakes" not in klondike(*game, "--json").json
    out = klondike(*game, "--fair").out
    fields = klondike(*game, "--fair", "--json").json
    mistake = fields["mistakes"][0]
    assert {"move": 1, "played": "8S:4", "better": ["draw"]}.items() < mistake.items()
    assert f"{fields['chances'][1]:.0%}  1. Move the 8♠" in out
    cost = int(100 * mistake["cost"])
    assert f"Move 1 was a {mistake['label']}. It cost {cost} percentage points." in out
    assert f"In all: {fields['chances'][0]:.0%} at the start" in out
    assert "still being played" in out
    assert "hindsight" not in out
    assert klondike(*game, "--fair", "--max-nodes", 5000).status == 3


def test_a_fair_hint_shows_no_hidden_card(klondike):
    arguments = "hint", "--seed", 2, "--fair", "--max-nodes", 50_000
    out = klondike(*arguments).out
    assert "(??)" in out
    assert "9♠" not in out
    fair = klondike(*arguments, "--json").json
    assert f"if you follow the hints: {fair['chance']:.0%}." in out
    assert out.partition("Other moves")[0].count("%") == 1
    assert min(fair["rating"], fair["margin"]) > 0
    assert fair["mode"] == "fair"
    assert "verdict" not in fair
    assert 0 < fair["winnable_share"] <= 1


def test_solve_points_to_hint(klondike, tmp_path):
    (tmp_path / "game").write_text("foundations: KC KD KH TS\n1: ?? ?? | KS")
    assert "use hint" in klondike("solve", "game").error


@pytest.mark.slow
def test_review(klondike):
    arguments = (
        "review",
        "--seed",
        2,
        "--draw",
        1,
        "--passes",
        2,
        "--moves",
        "draw*24 redeal draw*24",
    )
    result = klondike(*arguments, "--json").json
    assert result["losing_move"] + result["undos"] == 50
    assert f"Move {result['losing_move']} of 49 lost the game" in klondike(*arguments).out


def test_stats(klondike):
    arguments = "stats", "--seeds", "1..20", "--draw", 3, "--passes", 1, "--passes", "unlimited"
    report = klondike(*arguments, "--json").json
    assert [(each["passes"], each["deals"]) for each in report["results"]] == [(1, 20), (None, 20)]
    assert report["comparisons"][0]["only_second"] > 0
    assert "81.95%" in klondike(*arguments).out
    assert klondike(*arguments, "--max-nodes", 2).status == 3
    assert klondike(*arguments, "--seeds", "19..22", "--json").json["results"][0]["deals"] == 22


def test_generate(klondike):
    lines = klondike("generate", "--count", 2, "--json").out.splitlines()
    deals = [json.loads(line) for line in lines]
    assert [each["seed"] for each in deals] == [2, 3]
    assert all(ks.parse_position(each["deal"]).play(*each["moves"]).is_won for each in deals)
    assert "ran out after 1 deal of 10" in klondike("generate", "--seeds", "1..2").err


@pytest.mark.slow
def test_generate_says_when_deals_are_rare(klondike):
    rules = "--passes", 1, "--build", "suit", "--spaces", "none"
    result = klondike("generate", *rules, "--seeds", "1..1000")
    assert result.status == 3
    assert result.out == ""
    assert "None in 1,000 seeds" in result.err


def test_a_file_of_deals_holds_nothing_else(klondike, tmp_path):
    (tmp_path / "deals").write_text(
        f"Seed Deal\n2 hard 1.5% 111 {ks.format_position(ks.deal(2), 'digits')}"
    )
    assert "line 2: write one 156-digit deal a line" in klondike("stats", "--deals", "deals").error


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        ("stats --plot a.png --out a.csv", "plot"),
        ("stats --cluster x --out a.csv", "cluster"),
        ("play", "play"),
    ],
)
def test_a_missing_extra_stops_the_work_before_it_starts(
    klondike, monkeypatch, tmp_path, arguments, extra
):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert f'pip install ".[{extra}]"' in klondike(*arguments.split()).error
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("changes", [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C"}], ids=str)
@pytest.mark.slow
def test_a_terminal_without_utf8_gets_ascii(changes):
    out, _ = output_of([*KLONDIKE, "show", "--seed", 2], **changes)
    assert out.isascii()
    assert "10H" in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_told_not_to(no_color):
    import os

    screen, terminal = os.openpty()
    changes = environment(NO_COLOR=no_color, TERM="xterm")
    subprocess.run([*KLONDIKE, "show", "--seed", "2"], stdout=terminal, env=changes, check=True)
    assert (b"\x1b[" in os.read(screen, 4096)) == (not no_color)
    os.close(screen)
    os.close(terminal)


def test_a_closed_pipe_is_quiet():
    with start([*KLONDIKE, "show", "--seed", 2]) as process:
        process.stdout.close()
        assert process.stderr.read() == ""
        assert process.wait() == 141


def test_shell_completion():
    words = {"_KLONDIKE_COMPLETE": "bash_complete", "COMP_WORDS": "klondike so", "COMP_CWORD": "1"}
    assert output_of(KLONDIKE, **words)[0] == "plain,solve\n"


@pytest.mark.slow
def test_generate_blames_the_limit_that_is_to_blame(klondike):
    status, _, err = klondike("generate", "--max-nodes", 1, "--seeds", "1..1001")
    assert status == 3
    assert err.count("raise --max-nodes") == 2
    assert "rare" not in err
    assert "limit" not in klondike("generate", "--max-nodes", 10**9, "--seeds", "1..3").err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2: TH / 3: KH", "No useful move is left"),
        ("2: TH | KH", "the hints turn what cards they can.\nHint: Move the K♥"),
        ("2: KH | TH", "Stop here"),
    ],
)
def test_a_hint_gives_up_only_when_no_card_can_turn_or_get_home(klondike, text, words):
    lost = f"foundations: QC KD 8H QS / 1: 9H JH KS KC | QH / {text}"
    Path("game.txt").write_text(lost.replace("/", "\n"))
    assert words in klondike("hint", "game.txt").out
