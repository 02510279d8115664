"""What a goal is, and how it is typed."""

import pickle

import pytest

import klondike_solver as ks
from klondike_solver.game.goals import ways_to


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("9c", ["9C"]),
        ("10♥ QS", ["TH", "QS"]),
        ("Three Jacks", ["3 jacks"]),
        ("a king, all sixes", ["4 sixes", "1 king"]),
        ("1,000 points and 30 cards", ["30 cards", "1000 points"]),
        ("9C,500 points", ["9C", "500 points"]),
        ("win", []),
        ("a win + 600 points", ["52 cards", "600 points"]),
        (["9C", ks.Card(9, "C")], ["9C"]),
        ("clear 4 kings", ["4 kings"]),
        ("Clear all four Aces from the board.", ["4 aces"]),
        ("play 3 jacks to the foundations", ["3 jacks"]),
        ("jack of clubs", ["JC"]),
        ("get the 10 of Hearts and the Q of spades home", ["TH", "QS"]),
        ("13 hearts", ["KH"]),
        ("five diamonds, all the clubs", ["5D", "KC"]),
        ("twenty cards", ["20 cards"]),
        ("earn at least 1,200 points", ["1200 points"]),
        ("score 500", ["500 points"]),
        ("clear the board", []),
    ],
)
def test_a_goal_is_read_as_people_write_it(typed, parts):
    assert [*ks.Goal(typed)] == parts
    assert ks.Goal(str(ks.Goal(typed))) == ks.Rules(goal=typed).goal == ks.Goal(*parts)


@pytest.mark.parametrize(
    "typed",
    ["14 hearts", "2 red kings", "clear 4 kings in 90 moves", "kings", "500", "no aces", "the 9s"],
)
def test_no_word_of_a_goal_is_passed_over(typed):
    with pytest.raises(ks.RulesError, match=typed):
        ks.Goal(typed)


@pytest.mark.parametrize(
    ("typed", "dollars"),
    [("$50", 50), ("win $50.00", 50), ("50 dollars", 50), ("-$12", -12), ("$-12", -12)],
)
def test_a_goal_in_dollars_is_only_for_vegas(typed, dollars):
    assert ks.Rules(scoring="vegas", goal=typed).goal.points == dollars
    with pytest.raises(ks.RulesError, match="needs Vegas scoring"):
        ks.Rules(goal=ks.Goal("9C", ks.Goal(typed)))
    cards = "5H 8S TS 9H TH 8C 2D"
    assert ks.parse_position(f"goal: {typed}\nVegas\n{cards}").rules.goal.points == dollars
    with pytest.raises(ks.PositionError, match="line 1: a goal in dollars needs Vegas"):
        ks.parse_position(f"goal: {typed}\n{cards}")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5 jacks", "from 1 to 4 jacks"),
        ("0 cards", "from 1 to 52 cards"),
        ("53 cards", "from 1 to 52 cards"),
        ("all points", "a number of points"),
        *(
            (each, "is not a goal")
            for each in ("", ",", "??", "jacks", "500", "1,2 cards", "9" * 5000)
        ),
        (5, "a goal is text"),
        ([["9C"]], "a goal is text"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_nonsense_is_refused(typed, cause):
    with pytest.raises(ks.RulesError, match=cause):
        ks.Rules(goal=typed)


def test_all_its_parts_must_hold_at_once():
    goal = ks.Goal("9C", "3 fives", "25 cards", "100 points")
    assert goal.is_met((9, 5, 5, 6), 100)
    misses = [((8, 6, 6, 6), 100), ((13, 13, 4, 4), 100), ((9, 5, 5, 5), 100), ((9, 5, 5, 6), 99)]
    assert not any(goal.is_met(*each) for each in misses)


def test_the_ways_to_a_goal_are_the_lowest():
    assert ways_to(ks.Goal("KC", "2 fives")) == ((13, 0, 0, 5), (13, 0, 5, 0), (13, 5, 0, 0))
    assert ways_to(ks.Goal()) == ((13, 13, 13, 13),)


def test_rules_with_a_goal_can_be_sent_to_a_worker():
    rules = ks.Rules(goal="9C and 400 points")
    assert pickle.loads(pickle.dumps(rules)).goal.points == 400
    assert eval(repr(rules.goal), vars(ks) | {"Goal": ks.Goal}) == rules.goal


@pytest.mark.parametrize(
    "lines",
    [
        "goal: 9C, 3 jacks",
        "Goal = three jacks and 9♣.",
        "goal: 3 jacks\ngoal: 9c",
        "Draw 3, goal 9♣ and 3 jacks; pass 1; score 0",
    ],
)
def test_a_file_states_its_goal(lines):
    expected = ks.deal(2, ks.Rules(goal="9C, 3 jacks"))
    assert ks.parse_position(f"{lines}\n{ks.format_position(ks.deal(2), 'digits')}") == expected
    assert ks.parse_position(ks.format_position(expected)) == expected


@pytest.mark.parametrize(
    "line", ["goal: 5 jacks", "goal:", "My goal is three jacks", "goal: 9C, draw 1"]
)
def test_a_goal_in_a_file_is_never_skipped(line):
    with pytest.raises(ks.PositionError, match="line 1"):
        ks.parse_position(f"{line}\n{ks.format_position(ks.deal(2), 'pysol')}")
