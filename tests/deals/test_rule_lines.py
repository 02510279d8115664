import random
import re

import pytest

import klondike_solver as ks
from tests.deals.writers import written

DEAL = ks.deal(2)
FORMATS = ["text", "digits", "pysol", "solvitaire", "sigoden", "diagram", "kpat", "ksolve"]


TITLES = ["Vegas trip, day 2", "Deal 3", "Game: 7", "Title: Monday", "Date: 3 May 2024"]
TITLES += ["Saved 2024-03-01 10:30", "From https://example.org/", "=== My game ===", "Stuck here:"]
TITLES += ["Title: Can my card game be won?", "3rd of May", "https://example.org/play?game=7"]


def board(name):
    """The deal, with no line for its rules."""
    return re.sub("(?im)^draw.*\n", "", written(DEAL, name))


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("Draw 1", {"draw": 1}),
        ("Draw 1 Vegas", {"draw": 1, "scoring": "vegas"}),
        ("turn: one", {"draw": 1}),
        ("rules: draw 1", {"draw": 1}),
        ("Klondike (Turn 2)", {"draw": 2}),
        ("one-card draw", {"draw": 1}),
        ("draw=1;,,", {"draw": 1}),
        ("DRAW-1", {"draw": 1}),
        ('"Draw 1"', {"draw": 1}),
        ("3 passes", {"passes": 3}),
        ("single pass through the deck", {"passes": 1}),
        ("three times through the deck", {"passes": 3}),
        ("Deal 1 card, Las Vegas", {"draw": 1, "scoring": "vegas"}),
        ("redeals: none", {"passes": 1}),
        ("2 redeals", {"passes": 3}),
        ("Vegas, redeals: no limit", {"passes": None, "scoring": "vegas"}),
        ("Vegas, no pass limit", {"passes": None, "scoring": "vegas"}),
        ("Pass limit: 1", {"passes": 1}),
        ("pass 1 of 2", {"passes": 2}),
        ("Vegas, unlimited redeals", {"passes": None, "scoring": "vegas"}),
        ("no worry back", {"worry_back": False}),
        ("worry back not allowed", {"worry_back": False}),
        ("draw 1, no redeals, no worrying back", {"draw": 1, "passes": 1, "worry_back": False}),
    ],
)
def test_a_rule_line_is_applied_and_named(line, rules, caplog):
    assert ks.parse_position(f"{line}\n{board('pysol')}") == ks.deal(2, ks.Rules(**rules))
    assert f"in force are {ks.Rules(**rules)}." in caplog.text


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("layout", ["Draw 2\n{}", "{}\nDraw 2", "My game\nDraw 2\n{}"])
def test_in_every_format_and_place(name, layout):
    text = layout.format(board(name))
    assert ks.parse_position(text).rules.draw == 2
    assert ks.parse_position(text, draw=5).rules.draw == 5


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("draw:", "is not clear"),
        ("pass: #2", "a # starts a comment"),
        ("scoring: timed", "a rule that we do not play"),
        ("redeal: reversed", "a rule that we do not play"),
        ("moves: whole runs only", "a rule that we do not play"),
        ("scoring: vegass", "is not clear"),
        ("draw 3 passes", "is not clear"),
        ("draw 1, draw 3", "two values for draw"),
        ("0 passes", "passes must be a number from 1 up, or unlimited, not 0"),
        ("Turn 12", "is not clear"),
        ("2 redeals left", "is not clear"),
        ("drwa: 1", ""),
    ],
)
def test_an_unclear_rule_is_refused_by_its_number(name, line, message):
    with pytest.raises(ks.PositionError, match=f"^line 1: .*{message}"):
        ks.parse_position(f"{line}\n{board(name)}")


def test_rule_lines_must_agree():
    with pytest.raises(ks.PositionError, match="line 2: draw is already given on line 1"):
        ks.parse_position(f"Draw 1\n{written(DEAL, 'text')}")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_named_with_the_rules_in_force(name, title, caplog):
    position = ks.parse_position(f"{title}\n{written(DEAL, name)}", passes=4)
    assert position.arrangement == DEAL.arrangement
    assert position.rules.scoring == "standard"
    notice = f"line 1: skipped {title!r} as a title; the rules in force are {position.rules}."
    assert caplog.messages == [notice]


@pytest.mark.parametrize("name", FORMATS)
def test_a_clean_file_gets_no_notice(name, caplog):
    ks.parse_position(f"# a comment\n{written(DEAL, name)}")
    assert not caplog.messages


@pytest.mark.parametrize("rules", [{}, {"draw": 1, "passes": 2, "worry_back": False}])
@pytest.mark.parametrize("more", [{}, {"scoring": "vegas"}, {"scoring": "vegas", "passes": None}])
def test_rules_read_back_as_they_print(rules, more):
    rules = ks.Rules(**rules | more)
    assert ks.parse_position(f"{rules}\n{board('text')}").rules == rules


@pytest.mark.parametrize(
    ("lines", "scoring", "score", "is_skipped"),
    [
        ("score: 45", "vegas", -52, True),
        ("score: -17", "vegas", -17, False),
        ("score: $8", "vegas", 8, False),
        ("scoring: vegas\nscore: 8", "vegas", 8, False),
        ("scoring: vegas\nscore: 8", "standard", 0, True),
        ("score: 45", "standard", 45, False),
    ],
)
def test_points_never_become_dollars(lines, scoring, score, is_skipped, caplog):
    assert ks.parse_position(f"{lines}\n{board('text')}", scoring=scoring).score == score
    assert ("skipped the score" in caplog.text) == is_skipped


def test_a_file_of_deals_cannot_set_rules(klondike, tmp_path):
    (tmp_path / "deals").write_text(f"My deals\nDraw 1 Vegas\n{board('digits')}")
    assert "line 2: 'Draw 1 Vegas' does not fit" in klondike("stats", "--deals", "deals").error
    status, _, err = klondike("stats", "--deals", "deals", "--draw", 1, "--scoring", "vegas")
    assert status == 0
    assert "line 1: skipped" in err
    assert "line 2: " in err


# What people write, by what they mean. Some of it is not understood, but none is misunderstood.
WORDINGS = {
    ("draw", 1): "draw {1}|turn {1}|flip {1}|deal {1} card|{1}-card draw|{1} card at a time"
    "|draw count: {1}|cards per draw: {1}|draw {1} only|deal {1}|drawing by ones|not draw 3",
    ("draw", 2): "draw: {2}|draw {2} cards at a time|{2} cards per draw|turns {2} cards over",
    ("passes", None): "unlimited {redeals}|{redeals}: no limit|no limit on {redeals}|passes = ∞"
    "|no {redeal} limit|pass limit: none|no pass limit|max passes: unlimited|{redeal} limit: off"
    "|{redeals}: not limited|{redeals}: yes|{redeals} without limit|endless passes|{redeals}: -1"
    "|max {redeals}: none|{redeal} limit: 0|passes: no max|limit passes: no|never ending passes",
    ("passes", 1): "pass limit: {1}|{1} pass only|only {1} pass|no {redeals}|{redeals}: none"
    "|{redeals}: off|{redeals} not allowed|{redeals}: 0|once through the deck|max pass: {1}"
    "|pass count: {1}|{1} pass limit|unlimited {redeals}: no|no second pass|without {redeals}",
    ("passes", 3): "{3} passes|max {3} passes|{2} {redeals} allowed|up to {2} {redeals}"
    "|{3} times through the stock|{redeal} limit: {2}|limited to {3} passes|{3} rounds"
    "|no more than {2} {redeals}|fewer than 4 passes|go through the deck {3} times",
    ("worry_back", False): "no worrying back|worry back: no|worry-back: off|worry back: 0"
    "|worry back not allowed|worry back allowed: false|without worry back|worrying back banned"
    "|no moves from the foundations|cards cannot be moved off the foundation",
    ("worry_back", True): "worry back|worry back: on|worrying back allowed|no ban on worrying back",
    ("scoring", "vegas"): "Vegas|Las Vegas rules|scoring: vegas|vegas scoring|cumulative Vegas"
    "|Vegas: on|my Vegas game|not standard scoring",
    ("scoring", "standard"): "standard scoring|Vegas: off|no Vegas|non-Vegas|scoring: not vegas",
}
CHOICES = {
    "1": ["1", "one"],
    "2": ["2", "two"],
    "3": ["3", "three"],
    "redeal": ["redeal", "re-deal", "recycle"],
    "redeals": ["redeals", "re-deals", "recycles", "stock redeals"],
}


@pytest.mark.thorough
@pytest.mark.slow
def test_peoples_words_are_obeyed_as_meant_or_refused():
    chance = random.Random(1)
    cards = board("text")
    obeyed = 0
    for _ in range(3000):
        meant = dict(chance.sample(sorted(WORDINGS, key=str), chance.choice([1, 1, 2, 3])))
        phrases = [chance.choice(WORDINGS[each].split("|")) for each in meant.items()]
        line = chance.choice([", ", "; ", " ", " and ", " / ", " - "]).join(phrases)
        line = re.sub(r"{(\w+)}", lambda slot: chance.choice(CHOICES[slot[1]]), line)
        line = chance.choice(["{}", "{}.", "Rules: {}", "Klondike ({})", "- {}"]).format(line)
        line = chance.choice([str, str.upper, str.title])(line)
        try:
            assert ks.parse_position(f"{line}\n{cards}").rules == ks.Rules(**meant), line
            obeyed += 1
        except ks.PositionError as error:
            assert str(error).startswith("line 1: "), line  # noqa: PT017
    assert obeyed > 1000


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("layout", ["{1}\n{0}", "{0}\n{1}"])
@pytest.mark.parametrize(
    "line",
    [
        "spaces: queens",
        "free cells: 1",
        "Any card may fill an empty column",
        "Build in the same suit",
        "Game: Yukon",
        "fill: any",
        "My Draw 1 game from Tuesday",
        "Deal 1",
        "One at a time",
        "Deal: three",
        "Deal count: 1",
        "Max 3 deals",
        "No restock",
        "Foundations are final",
        "Queens on empty",
        "Klondike-1",
        "Draw 1, pass 1",
        "moves: whole runs only",
        "grouping: strict",
        "thoughtful = maybe",
        "Züge: nur ganze",
        "game mode: purist",
        "Game: Thumb and Pouch",
        "Title: no splitting",
        "Splitting is forbidden",
        "You can't split",
        "Never peek",
        "Peeking allowed",
        "At most 200 taps",
        "whole runs",
        "Within 80 moves",
        "My game, in 90 moves",
        "Reach 900 points",
        "Three tries",
        "Thumb and Pouch",
        "Nur ganze Reihen",
        "Sequences move as a unit",
    ],
)
def test_what_could_be_a_rule_is_never_a_title(name, layout, line):
    text = layout.format(board(name).rstrip(), line)
    with pytest.raises(ks.PositionError, match=f"^line {text.splitlines().index(line) + 1}: "):
        ks.parse_position(text)


def test_nor_under_a_solution_whose_moves_are_not_played(klondike):
    printed = klondike("solve", "--seed", 2, "--quick").out
    assert ks.parse_position(f"{printed}draw 8C:4") == DEAL
    with pytest.raises(ks.PositionError, match="a rule that we do not play"):
        ks.parse_position(f"{printed}moves: whole runs only")


@pytest.mark.parametrize(
    ("arguments", "data"),
    [
        (["stats", "--deals"], board("digits")),
        (["stats", "--seeds-file"], "1..5"),
        (["replay", "--seed", 2, "--moves-file"], "draw\n8C:4"),
    ],
)
def test_nor_in_other_files(arguments, data, klondike, tmp_path):
    (tmp_path / "file").write_text(f"spaces: any\n{data}")
    assert "line 1: 'spaces: any' " in klondike(*arguments, "file").error
    (tmp_path / "file").write_text(f"grouping: very strict\n{data}")
    assert "line 1: 'grouping: very strict' " in klondike(*arguments, "file").error
