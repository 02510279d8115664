"""Hints, the coach, reviews and explanations, where there is a goal or a limit on moves."""

import json

import pytest

import klondike_solver as ks
from benchmarks.coached_games import coached
from klondike_solver.game.moves import length_of
from tests.positions import typed

FEW_NODES = ks.Limits(max_nodes=40_000)


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["4 aces", "12 cards", "150 points"])
def test_following_exact_hints_meets_the_goal(goal):
    position = ks.deal(5, ks.Rules(goal=goal))
    while moves := ks.hint(position, limits=ks.Limits(max_nodes=300_000)).moves:
        position = position.play(*moves)
    assert position.is_won
    assert sum(position.foundations) < 30


def test_following_hints_keeps_within_a_limit_on_moves():
    position = ks.deal(5, ks.Rules(goal="2 aces"))
    left = ks.solve(position, effort="shortest").length
    assert ks.hint(position, max_moves=left - 1).verdict == "unwinnable"
    while moves := ks.hint(position, max_moves=left).moves:
        position = position.play(*moves)
        left = left - length_of(moves)
    assert position.is_won is True
    assert left == 0


def test_a_fair_hint_takes_a_sure_goal_before_it_turns_a_card():
    text = "foundations: 8C 4D 4H KS / 1: ??*6 | 9H / 2: ??*6 | TC / 3: ??*5 | KD / stock: 7D 9C JD"
    assert ks.hint(typed(text), limits=FEW_NODES).chance < 1
    found = ks.hint(typed(f"goal: 9C / draw: 1 / {text}"), limits=FEW_NODES)
    assert [*map(str, found.moves)] == ["draw", "draw", "9C:F"]
    assert found.chance == 1


@pytest.mark.thorough
@pytest.mark.slow
def test_the_fair_player_meets_a_goal_more_often_by_aiming_at_it():
    rules = ks.Rules(3, passes=3, goal="5H")
    (aimed,) = ks.win_rates(
        rules, "1..40", player="fair", limits=ks.Limits(max_nodes=300_000)
    ).results
    assert aimed.won >= 10


def test_a_fair_hint_is_sure_of_a_loss_only_if_the_goal_is_lost():
    views = (ks.deal(2, ks.Rules(goal=goal)).view() for goal in ("AC", "800 points"))
    assert [ks.hint(view, limits=FEW_NODES).verdict for view in views] == [None, "unwinnable"]


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "max_moves"),
    [
        (ks.Rules(goal="9C"), None),
        (ks.Rules(1, passes=1, goal="4 aces"), None),
        (ks.Rules(scoring="vegas", goal="0 points"), None),
        (ks.Rules(goal="300 points"), None),
        (ks.Rules(goal="4 aces"), 45),
        (ks.Rules(), 125),
    ],
    ids=str,
)
@pytest.mark.usefixtures("quick_thinking")
def test_the_coach_meets_every_challenge_that_can_be_met(rules, max_moves):
    for seed in 1, 2, 5, 15:
        deal = ks.deal(seed, rules)
        coach = ks.Coach(rules, undo=True, max_moves=max_moves)
        can_be_met = ks.solve(deal, max_moves=max_moves).verdict == "winnable"
        assert coached(deal, coach).outcome == ("won" if can_be_met else "lost")


def test_the_coach_asks_for_no_more_cards_once_the_goal_is_met():
    coach = ks.Coach(ks.Rules(goal="AC"))
    turn = coach.tell("5H 8S 10S 9H 10H AC 2D")
    assert [*map(str, turn.moves)] == ["AC:F"]
    assert turn.ask == ()
    assert turn.outcome == "won"
    assert coach.played("AC:F").outcome == "won"
    assert coach.turn.ask == ()


def test_the_coach_sees_at_once_that_a_limit_is_far_too_low():
    turn = ks.Coach(max_moves=10).tell("5H 8S 10S 9H 10H 8C 2D")
    assert turn.outcome == "lost"
    assert turn.why_lost == "It would take at least 60 moves, and perhaps more."


def test_a_session_keeps_its_challenge():
    session = json.loads(json.dumps(ks.Coach(ks.Rules(goal="9C"), max_moves=0).session))
    coach = ks.Coach.from_session(session)
    assert coach.start.rules.goal == ("9C",)
    assert coach.max_moves == 0
    assert session["undo"] is True
    assert "max_moves" not in ks.Coach().session


@pytest.mark.parametrize(
    ("goal", "sentence"),
    [
        ("JS", "So the J♠ can never get home."),
        ("2 queens", "So the Q♦, Q♥ and Q♠ can never get home."),
        ("40 cards", "So too few cards can get home: the goal is 40."),
        ("600 points", "So too few cards can get home: 600 points would take 38."),
    ],
)
def test_a_knot_shows_why_a_goal_is_out_of_reach(goal, sentence):
    found = ks.explain(ks.deal(15, ks.Rules(goal=goal)))
    assert sentence in found.sentences
    assert ks.check(found).valid is True


def test_a_knot_that_loses_the_game_need_not_prove_a_goal_lost():
    knot = ks.explain(ks.deal(15)).knot
    claim = ks.Explanation(
        verdict="unwinnable", position=ks.deal(15, ks.Rules(goal="9S")), knot=knot
    )
    assert ks.check(claim).valid is False


def test_points_that_are_out_of_reach_are_explained_without_a_knot():
    found = ks.explain(
        typed("goal: 21 points / worry-back: no / foundations: KC KD KH JS / stock: KS QS")
    )
    assert found.verdict == "winnable"
    found = ks.explain(
        typed("goal: 26 points / worry-back: no / foundations: KC KD KH JS / stock: KS QS")
    )
    assert found.knot is None
    assert found.sentences[-1] == "The best line found scores 25."


def test_a_review_is_of_the_goal():
    moves = ["8S:4", "9S:5", "9H:3", "KD:2"]  # the last loses the game
    assert ks.review(ks.deal(2, ks.Rules(goal="KC")), moves).losing_move == 4
    assert ks.review(ks.deal(2, ks.Rules(goal="1 ace")), moves).outcome == "still winnable"
    deal = ks.deal(2, ks.Rules(goal="1 ace"))
    found = ks.review(deal, [*ks.solve(deal).moves, "draw"], fair=True, limits=FEW_NODES)
    assert found.outcome == "won"
    assert found.chances[-2:] == (1, 1)


@pytest.mark.parametrize("rules", [ks.Rules(1, goal="700 points"), ks.Rules(1, 1, goal="20 cards")])
def test_no_chance_is_estimated_for_standard_points_or_a_goal_in_one_pass(klondike, rules):
    deal = ks.deal(2, rules)
    hint = ks.hint(deal, fair=True, limits=ks.Limits(max_nodes=40_000))
    assert hint.rating is not None
    assert [each.chance for each in (hint, *hint.alternatives) if each.chance is not None] == []
    found = ks.review(deal, hint.moves, fair=True)
    assert found.chances is None
    assert found.mistakes is None
    assert found.limit is None
    result = klondike("review", "--seed=2", "--goal=700 points", "--moves=draw", "--fair")
    assert "no chances are known" in result.out


@pytest.mark.parametrize(
    "ask",
    [
        lambda: ks.best_score(ks.deal(2, ks.Rules(goal="9C"))),
        lambda: ks.Coach(best_score=True, max_moves=100),
        lambda: ks.hint(ks.deal(2), fair=True, max_moves=100),
        lambda: ks.solve(ks.deal(2), max_moves=-1),
        lambda: ks.win_rates(ks.Rules(goal="9C"), "1..2", measure="best_score"),
    ],
)
def test_what_makes_no_sense_is_refused(ask):
    with pytest.raises(ks.RulesError):
        ask()
