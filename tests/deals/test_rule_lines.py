import re

import pytest

import klondike_solver as ks
from tests.deals.writers import written

DEAL = ks.deal(2)
FORMATS = ["text", "digits", "pysol", "solvitaire", "sigoden", "diagram", "kpat", "ksolve"]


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
        ("scoring: timed", "is not clear"),
        ("draw 3 passes", "is not clear"),
        ("draw 1, draw 3", "two values for draw"),
        ("0 passes", "passes must be at least 1"),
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
@pytest.mark.parametrize("title", ["Vegas trip, day 2", "Deal 3", "Game: 7"])
def test_a_title_is_named_with_the_rules_in_force(name, title, caplog):
    position = ks.parse_position(f"{title}\n{written(DEAL, name)}", passes=4)
    assert (position.arrangement, position.rules.scoring) == (DEAL.arrangement, "standard")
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
    assert (status, "line 1: skipped" in err, "line 2: " in err) == (0, True, True)
