"""Best scores, grades and measures, as the commands give them."""

from pathlib import Path

import pytest

import klondike_solver as ks

LOST_IN_VEGAS = "--seed", 22, "--draw", 1, "--scoring", "vegas"


def test_a_lost_game_gets_a_line_that_says_when_to_stop_and_can_be_replayed(klondike):
    text = klondike("solve", *LOST_IN_VEGAS, "--best-score").out
    assert "At most 30 cards can get home" in text
    assert text.endswith("Stop there: no more cards can get home.\n")
    Path("line.txt").write_text(text, encoding="utf-8")
    replayed = klondike("replay", "line.txt", "--json")
    assert replayed.json["score"] == 98
    assert replayed.err == ""
    assert klondike("solve", *LOST_IN_VEGAS, "--json").json["moves"] == []


def test_a_lost_game_in_standard_scoring_is_played_for_points(klondike):
    result = klondike("solve", "--seed", 121, "--best-score")
    assert result.status == 0
    assert "scores 90" in result.out
    assert result.out.endswith("Stop there: no line scores more.\n")
    Path("line.txt").write_text(result.out, encoding="utf-8")
    replayed = klondike("replay", "line.txt", "--json")
    assert replayed.json["score"] == 90
    assert replayed.err == ""
    assert "score of 90" in klondike("hint", "--seed", 121, "--best-score").out
    stopped = "--seed", 121, "--moves-file", "line.txt"
    assert "Stop here" in klondike("hint", *stopped, "--best-score").out


@pytest.mark.slow
@pytest.mark.parametrize("command", ["grade", "generate --par --seeds 2", "solve --best-score"])
def test_less_memory_changes_no_figure(klondike, command):
    seed = [] if "generate" in command else ["--seed", 2]
    arguments = *command.split(), *seed, "--json"
    usual, small = (klondike(*arguments, *more).json for more in ([], ["--memory", 1]))
    assert [small[key] for key in usual if key not in ("seconds", "nodes")] == [
        usual[key] for key in usual if key not in ("seconds", "nodes")
    ]


def test_a_win_that_a_limit_leaves_long_is_called_so(klondike):
    assert "not as short as usual" in klondike("solve", "--seed", 2, "--max-nodes", 500).out


def test_so_is_a_hint_for_points(klondike):
    hint = "hint", "--seed", 2, "--best-score", "--max-nodes", 3000
    assert "may be a better line" in klondike(*hint).out
    assert klondike(*hint, "--json").json["limit"] == "nodes"


def test_our_json_is_refused_as_a_position_for_what_it_is(klondike):
    Path("win.json").write_text(klondike("solve", "--seed", 2, "--json").out)
    assert "--moves-file" in klondike("replay", "win.json").error


def test_the_json_adds_two_keys(klondike):
    plain, best = (
        klondike("solve", "--seed", 2, "--json", *more).json for more in ([], ["--best-score"])
    )
    assert {key: best[key] for key in best.keys() - plain} == {"cards_home": 52, "optimal": True}
    assert best["score"] == 745


def test_a_count_that_a_limit_cuts_short_is_not_called_the_most(klondike):
    nodes = klondike("solve", *LOST_IN_VEGAS, "--json").json["nodes"]
    result = klondike("solve", *LOST_IN_VEGAS, "--best-score", "--max-nodes", nodes + 20)
    assert result.status == 3
    assert "At least" in result.out
    assert "At most" not in result.out


@pytest.mark.parametrize("game", [LOST_IN_VEGAS, ("--seed", 2), ("--seed", 88)])
def test_a_printed_hint_for_points_can_be_played(klondike, game):
    text = klondike("hint", *game, "--best-score").out
    Path("hint.txt").write_text(text, encoding="utf-8")
    replayed = klondike("replay", *game, "--moves-file", "hint.txt", "--json")
    assert replayed.json["moves"] == klondike("hint", *game, "--best-score", "--json").json["moves"]


def test_a_game_in_progress_with_no_score_gets_a_notice(klondike):
    Path("game.txt").write_text("foundations: KC KD KH QS\n1: KS\n")
    for command in "solve", "hint":
        assert "score: 120" in klondike(command, "game.txt", "--best-score").err


def test_goals_do_not_mix(klondike):
    assert "only one of" in klondike("solve", "--seed", 2, "--best-score", "--quick").error


def test_grade(klondike):
    assert "Par: a win in 111 moves; a best score of 745" in klondike("grade", "--seed", 2).out
    assert "The best payout is $98" in klondike("grade", *LOST_IN_VEGAS).out
    assert klondike("grade", "--seed", 1, "--json").json["best_score"] is None
    assert klondike("grade", "--seed", 2, "--max-nodes", 1).status == 3


def test_generate_goes_through_all_of_a_users_deals(klondike):
    Path("mine.txt").write_text("".join(ks.format_position(ks.deal(n), "digits") for n in (1, 2)))
    result = klondike("generate", "--deals", "mine.txt", "--par", "--json")
    assert result.status == 0
    assert result.json["line"] == 2
    assert result.json["best_score"] == 745
    assert klondike("generate", "--deals", "mine.txt", "--count", 2).status == 3
    assert "do not go with" in klondike("generate", "--deals", "mine.txt", "--seeds", 4).error


def test_stats_reports_means(klondike):
    arguments = "stats", "--seeds", "1..9", "--measure", "home", "--measure", "difficulty"
    assert {"cards", "Expert"} <= {*klondike(*arguments).out.split()}
    for result in klondike(*arguments, "--json").json["results"]:
        low, high = result["means"]["home"]["interval"]
        assert low < result["means"]["home"]["mean"] < high
        assert sum(result["difficulties"].values()) == result["won"]
