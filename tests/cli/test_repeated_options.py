import pytest


def test_the_last_of_a_repeated_option_counts_with_a_notice(klondike):
    outcome = klondike("show", "--seed", 1, "--seed", 2, "--draw", 1, "--draw=2", "--json")
    assert outcome.json == klondike("show", "--seed", 2, "--draw", 2, "--json").json
    assert outcome.err.count("2 times; only the last counts") == 2
    assert "--no-worry-back" in klondike("show", "--seed", 1, "--worry-back", "--no-worry-back").err


def test_repeated_moves_join(klondike):
    outcome = klondike("replay", "--seed", 2, "--moves", "8C:4 # good", "--moves", "draw", "--json")
    assert outcome.json["moves"] == ["8C:4", "draw"]
    assert outcome.err == ""


def test_an_empty_file_of_moves_gets_a_notice(klondike, tmp_path):
    (tmp_path / "moves").write_text("\n")
    status, _, err = klondike("replay", "--seed", 2, "--moves-file", "moves")
    assert status == 0
    assert err == "moves: there are no moves here, so none is played.\n"


@pytest.mark.parametrize(
    ("key", "values", "options"),
    [
        ("scoring", ["standard", "vegas"], [["--scoring", "standard"], ["--scoring", "vegas"]]),
        ("worry_back", [True, False], [["--worry-back"], ["--no-worry-back"]]),
        ("player", ["perfect", "fair"], [["--player", "perfect"], ["--player", "fair"]]),
    ],
)
def test_stats_compares(klondike, key, values, options):
    command = "stats", "--seeds", "1..3", "--draw", 1, "--max-nodes", 3000, "--json"
    both = klondike(*command, *options[0], *options[1], "--out", "rows.csv").json
    assert [result[key] for result in both["results"]] == values
    assert both["results"] == [klondike(*command, *each).json["results"][0] for each in options]
    again = klondike(*command, *options[0], *options[1], "--out", "rows.csv").json
    assert len(both["comparisons"]) == 1
    assert again["results"] == both["results"]
