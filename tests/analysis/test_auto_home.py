"""The coach for an app that sends cards home by itself."""

import random

import pytest

import klondike_solver as ks
from benchmarks.coached_games import App, Straying, coached
from klondike_solver.analysis.coaching.coach import before_turn, session_of
from klondike_solver.analysis.coaching.searches import AutoHomeSearches
from klondike_solver.analysis.coaching.starting import without_auto_home
from klondike_solver.answers.requests import answer_to
from klondike_solver.engine import auto_home
from klondike_solver.engine.limits import Clock
from klondike_solver.game.game import Game
from tests.positions import random_moves, small_position, typed

LOST_TO_THE_APP = (
    "worry-back: no / waste: TH 9H KH JD TD QD / foundations: KC 9D 7H KS / "
    "2: JH | 8H / 3: KD / 4: QH"
)


def shape(position):
    return tuple(sorted(position.columns)), position.stock, position.waste, position.redeals_left


def positions_reached(deal):
    """Every position of the app's game, by brute force."""
    first = App(deal, auto_home=True).position
    found = {shape(first): first}
    waiting = [first]
    while waiting:
        position = waiting.pop()
        for move in position.legal_moves():
            after = App(position.play(move), auto_home=True).position
            if found.setdefault(shape(after), after) is after:
                waiting.append(after)
    return list(found.values())


def test_a_game_makes_the_moves_that_the_app_does():
    for seed in range(12):
        deal = ks.deal(seed, ks.Rules(draw=1 + seed % 3))
        app = App(deal, auto_home=True)
        game = Game(deal, auto_home=True)
        rng = random.Random(seed)
        for _ in range(60):
            (move,) = random_moves(app.position, rng, 1)
            app.play(move)
            game = game.play(move)
            assert game.position == app.position
        assert game.spelled_out().position == app.position
        app.undo(7)
        assert game.undo(7).position == app.position


@pytest.mark.thorough
@pytest.mark.slow
def test_the_search_agrees_with_brute_force(monkeypatch):
    lost_to_the_app = 0
    for seed in [*range(20), 397, 1383]:
        deal = small_position(seed, 8, 12, draw=3, worry_back=False)
        reached = positions_reached(deal)
        most = max(sum(each.foundations) for each in reached)
        lost_to_the_app += most < 52 and ks.decide(deal) == "winnable"
        for tries in (300,), ():  # with none, the search of every move is alone
            with monkeypatch.context() as patch:
                patch.setattr(auto_home, "_QUICK_TRIES", tries)
                patch.setattr(auto_home, "_LONG_TRIES", tries)
                searches = AutoHomeSearches(Clock(ks.Limits()), reached[0])
                assert searches.most_home(reached[0]) == most, ks.format_position(deal)
                game = Game(deal, searches.win(reached[0]), auto_home=True)
                assert game.position.is_won == (most == 52), ks.format_position(deal)
    assert lost_to_the_app >= 2


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "rules", "share"),
    [
        (3, ks.Rules(), 0),
        (6, ks.Rules(), 0.2),
        (5, ks.Rules(1), 0),
        (4, ks.Rules(goal="9C"), 0),
        (8, ks.Rules(passes=3), 0),
    ],
    ids=str,
)
@pytest.mark.usefixtures("quick_thinking")
def test_with_undo_it_wins(seed, rules, share):
    coach = ks.Coach(rules, undo=True, auto_home=True)
    straying = Straying(share, random.Random(seed))
    assert coached(ks.deal(seed, rules), coach, straying=straying).outcome == "won"
    assert ks.Coach.from_session(coach.session).turn == coach.turn


def test_a_card_that_goes_home_as_it_turns_is_told_and_then_the_one_under_it():
    coach = ks.Coach(auto_home=True)
    turn = coach.tell("5H 8S AS 9H 10H 8C 2D")
    assert turn == ks.Turn(ask=("column 3",))
    assert coach.position.foundations == (0, 0, 0, 1)
    assert coach.tell("KD").moves
    assert coach.moves == ()


def test_an_ace_that_was_a_slip_is_no_longer_taken_to_be_home():
    coach = ks.Coach(auto_home=True)
    coach.tell("5H 8S AS 9H 10H 8C 2D")
    assert coach.correct("AS", "4S").moves
    assert coach.position.foundations == (0, 0, 0, 0)


def test_a_mend_that_would_have_sent_other_cards_home_says_so():
    coach = ks.Coach(auto_home=True)
    coach.tell("5H 8S 10S 9H 10H 8C 2D")
    coach.tell("KC 4D QH")
    with pytest.raises(ks.PositionError, match="other cards would have gone home"):
        coach.correct("2D", "AD")


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.usefixtures("quick_thinking")
def test_switching_the_automatic_moves_off_keeps_every_step():
    coach = ks.Coach(undo=True, auto_home=True)

    def check(app):
        other = without_auto_home(coach)
        assert before_turn(other).position == before_turn(coach).position
        assert len(session_of(other).played_steps) >= len(session_of(coach).played_steps)
        assert ks.Coach.from_session(other.session).start == coach.start

    assert coached(ks.deal(9), coach, on_turn=check).outcome == "won"


def test_typed_moves_may_have_automatic_ones_between_them():
    position = typed("stock: QH KH 9H JH TH / foundations: KC KD 8H KS")
    coach = ks.Coach(position, auto_home=True)
    coach.played("draw KH:1")  # the 9♥ has gone from on top of the king
    assert [*map(str, coach.moves)] == ["draw", "KH:1"]
    assert ks.Coach(position, auto_home=True).played("1. draw").outcome == "won"


def test_a_game_that_only_the_app_loses_says_so():
    position = typed(LOST_TO_THE_APP)
    assert ks.decide(position) == "winnable"
    turn = ks.Coach(position, undo=True, auto_home=True).turn
    assert turn.outcome == "lost"
    assert "go home by themselves are to blame" in turn.why_lost


def test_it_goes_on_once_the_automatic_moves_are_switched_off():
    coach = ks.Coach(typed(LOST_TO_THE_APP), undo=True, auto_home=True)
    request = {"command": "coach", "session": coach.session}
    assert answer_to(request)["outcome"] == "lost"
    answer = answer_to(request | {"auto_home": False})
    assert answer["outcome"] == "won"
    with pytest.raises(ks.RulesError, match="began without automatic moves"):
        answer_to(request | {"session": answer["session"], "auto_home": True})


def test_a_search_that_gives_up_proves_no_loss(monkeypatch):
    monkeypatch.setattr(auto_home, "_MOST_POSITIONS", 1)
    turn = ks.Coach(typed(LOST_TO_THE_APP), undo=True, auto_home=True).turn
    assert turn.outcome is None
    assert turn.limit == "nodes"


@pytest.mark.parametrize(
    "settings",
    [{"best_score": True}, {"max_moves": 120}, {"start": ks.Rules(goal="500 points")}],
    ids=str,
)
def test_it_does_not_play_for_points_or_within_some_moves(settings):
    with pytest.raises(ks.RulesError, match="must not send cards home by itself"):
        ks.Coach(auto_home=True, **settings)
