"""Explaining and checking, and the reason wherever a loss is reported."""

import json
import sys
from pathlib import Path

import pytest

import klondike_solver as ks
from tests.positions import typed
from tests.support import output_of, start

WHY = "The J♠ in column 6 can never move."


@pytest.fixture
def checked(klondike):
    """Check the proof for seed 15, with some of its keys changed."""
    proof = klondike("explain", "--seed", 15, "--json").json

    def run(*options, **changes):
        Path("proof.json").write_text(json.dumps(proof | changes))
        return klondike("check", "proof.json", *options)

    return run


def test_the_knot_stands_out_without_colour(klondike):
    text = klondike("explain", "--seed", 15).out
    assert [word for word in text.split() if word.startswith("*(")] == [
        "*(10♠)",
        "*(Q♦)",
        "*(Q♥)",
        "*(J♠)",
    ]
    assert WHY in text
    assert "Winnable" in klondike("explain", "--seed", 2).out
    assert klondike("explain", "5H", "8S", "10S", "9H", "10H", "8C", "2D").status == 3


def test_a_true_proof_a_forged_one_and_one_too_large(checked, klondike):
    assert checked().status == 0
    assert checked("--json").json["valid"] is True
    assert checked("--json", "--plain").json == checked("--json").json
    forged = checked("--json", knot={"cards": ["JS", "QD", "QH"], "ordered": 0})
    assert forged.status == 1
    assert forged.json["valid"] is False
    assert checked(position=klondike("show", "--seed", 2, "--json").json["position"]).status == 1
    cards = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    for limit in ("--max-nodes", 50), ("--memory", 1), ("--time-limit", 1e-9):
        large = checked("--json", *limit, knot={"cards": cards, "ordered": 0})
        assert large.status == 3
        assert large.json["valid"] is None
        text = checked(*limit, knot={"cards": cards, "ordered": 0}).out
        assert "Not checked" in text
        assert f"raise {limit[0]}." in text


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"knot": None}, "no knot"),
        ({"knot": ["JS"]}, "in knot, a JSON object is needed"),
        ({"knot": {"cards": "JS", "ordered": 0}}, "in knot, cards must be"),
        ({"knot": {"cards": ["JS"], "ordered": True}}, "ordered must be"),
        ({"knot": {"cards": ["JX"], "ordered": 0}}, "in knot, 'JX' is not a card"),
        ({"position": 15}, "in position"),
        ({"position": "1: JS JS"}, "in position"),
        ({"draw": 1}, "the position is for Draw 3"),
        ({"padding": "x" * 60_000}, "too large"),
    ],
)
def test_a_damaged_proof(checked, changes, cause):
    assert cause in checked(**changes).error


@pytest.mark.parametrize(
    "text", ["", "{", "[1]", '{"knot": 1}', "{" + '"a":{' * 5000, "Unwinnable"]
)
def test_a_file_that_is_no_proof(klondike, text):
    Path("proof.json").write_text(text)
    assert "proof.json" in klondike("check", "proof.json").error


@pytest.mark.slow
@pytest.mark.parametrize(("options", "loaded"), [([], "{'llvmlite'}"), (["--plain"], "set()")])
def test_checking_loads_no_search_and_if_plain_no_compiler(checked, options, loaded):
    checked()
    program = (
        "import sys; from klondike_solver.cli.main import run;"
        "from klondike_solver.engine.calls import library;"
        f"status = run(['check', 'proof.json', *{options}]);"
        "print(status, library.cache_info().misses, {'llvmlite', 'numpy'} & set(sys.modules))"
    )
    out, _ = output_of([sys.executable, "-c", program], KLONDIKE_KERNEL="")
    assert out.endswith(f"0 0 {loaded}\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["solve", "hint", "review", "solve --best-score", "solve --quick"]
)
def test_a_loss_comes_with_its_reason_and_is_confirmed(klondike, command):
    text = klondike(*command.split(), "--seed", 15).out
    assert f"Why: {WHY}" in text
    assert "Confirmed: an independent checker" in text
    lost = klondike(*command.split(), "--seed", 15, "--json").json
    assert lost["why_lost"] == WHY
    assert lost["checked"] is True
    assert not {"why_lost", "checked"} & {*klondike(*command.split(), "--seed", 2, "--json").json}


@pytest.mark.slow
def test_a_loss_that_is_too_large_for_a_quick_check_says_so(klondike):
    game = "--seed", 101290
    text = klondike("solve", *game).out
    assert "Not confirmed: " in text
    assert ks.parse_position(text) == ks.deal(101290)
    assert klondike("solve", *game, "--json").json["checked"] is False
    assert "rests on the search; raise --memory." in klondike("explain", *game, "--memory", 4).out
    assert klondike("explain", *game, "--json").json["checked"] is True


def test_a_loss_with_no_knot_says_nothing_of_the_checker(klondike):
    assert "check" not in klondike("solve", "--seed", 2, "--max-moves", 10).out


def test_a_story_is_short_unless_all_of_it_is_asked_for(klondike):
    game = "--seed", 3, "--draw", 1, "--scoring", "vegas"
    short = " ".join(klondike("explain", *game).out.split())
    full = " ".join(klondike("explain", *game, "--full").out.split())
    first, *rest = klondike("explain", *game, "--json").json["sentences"]
    assert first in short
    assert "--full tells the rest" in short
    assert "--full" not in full
    assert rest
    for sentence in rest:
        assert sentence in full
        assert sentence not in short
    assert "--full" not in klondike("explain", "--seed", 15).out


def test_review_gives_one_line_on_the_knot_that_the_losing_move_tied(klondike):
    start = typed(
        "draw: 1 / passes: 1 / worry-back: no / foundations: KC KD TH KS / stock: JH QH / 1: KH"
    )
    Path("game.txt").write_text(ks.format_position(start))
    game = "game.txt", "--moves", "draw draw"
    *_, played, why, _, better, _ = klondike("review", *game).out.splitlines()
    assert played.startswith("Played:")
    assert why.startswith("Why: The Q♥ in the waste")
    assert better.startswith("This keeps the win:")
    knot = klondike("review", *game, "--json").json["knot"]
    for moves, is_lost in (["draw"], False), (["draw", "draw"], True):
        position = ks.format_position(start.play(*moves))
        assert ks.check({"position": position, "knot": knot}).valid is is_lost


def test_stats_counts_the_proofs(klondike):
    arguments = "stats", "--seeds", "15..16", "--draw", 1, "--verify", "--out", "rows.csv"
    assert "Proofs checked" in klondike(*arguments).out
    assert "2 deals of the earlier run were not verified" in klondike(*arguments).err


@pytest.mark.parametrize(
    ("seed", "reason"), [(20, "can never move"), (100069, "The passes run out")]
)
def test_a_loss_in_vegas_has_a_useful_reason(klondike, seed, reason):
    assert reason in klondike("solve", "--seed", seed, "--draw", 1, "--scoring", "vegas").out


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("options", [[], ["--plain"]], ids=str)
def test_ctrl_c_stops_a_check(options, tmp_path):
    knot = {"cards": [*map(str, ks.DECK)], "ordered": 0}
    proof = tmp_path / "proof.json"
    proof.write_text(json.dumps({"position": ks.format_position(ks.deal(15)), "knot": knot}))
    program = f"""
import os, signal, threading
from klondike_solver.cli.main import run
from klondike_solver.engine.checker import checker_library
checker_library()
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
print(run(["check", {str(proof)!r}, *{options}]))
"""
    out, err = start([sys.executable, "-c", program]).communicate(timeout=60)
    assert out == "130\n"
    assert "Interrupted." in err
