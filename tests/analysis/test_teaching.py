"""What the coach teaches, and what it makes of a player's own moves."""

import random

import pytest

import klondike_solver as ks
from benchmarks.coached_games import Straying, coached
from benchmarks.loss_claims import false_claims
from klondike_solver.analysis.coaching.coach import session_of
from klondike_solver.analysis.coaching.turns import proof_in
from klondike_solver.deals.sessions import game_of
from klondike_solver.game.position import without_worrying_back
from tests.analysis.test_coach import SEVEN, started
from tests.positions import LOSING_MOVES, typed


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "draw"), [(6, 3), (5, 1)])
@pytest.mark.usefixtures("quick_thinking")
def test_a_player_who_often_strays_still_wins(seed, draw):
    deal = ks.deal(seed, ks.Rules(draw))
    coach = ks.Coach(deal.rules, undo=True)
    game = coached(deal, coach, straying=Straying(0.2, random.Random(seed)))
    assert game.outcome == "won"
    assert game.strays > 10
    assert game_of(session_of(coach), plays_ending=True).position.is_won


def test_a_turns_chance_is_that_of_a_hint():
    assert started().turn.chance == ks.hint(ks.parse_position(SEVEN)).chance
    assert ks.Coach().turn.chance is None
    assert started(max_moves=130).turn.chance is None
    assert ks.Coach(ks.deal(2)).turn.chance == 1
    assert ks.Coach(ks.deal(15)).turn.chance == 0


def test_a_vegas_chance_without_undo_is_for_play_that_takes_no_card_back():
    view = ks.parse_position(
        """
        draw: 3
        passes: 3
        pass: 3
        scoring: vegas
        stock: KH
        waste: 6S
        foundations: 2C 7D 3H 4S
        1: KS QH JS TH 9S 8D 7S
        2: KC QD JC TD 9C 8H 7C 6H 5C
        3: 9D
        4: ?? | QS JH
        5: KD QC JD TC 9H 8S
        6: ?? ?? ?? | 6C 5H 4C
        7: ?? | 8C
        """
    )
    keeping_winnings = ks.hint(without_worrying_back(view)).chance
    assert ks.Coach(view).turn.chance == keeping_winnings < 0.9
    assert ks.Coach(view, undo=True).turn.chance == ks.hint(view).chance > 0.9


def test_a_move_is_judged_without_the_card_that_it_turned():
    def mistake_if(card):
        coach = started()
        assert coach.played("8S:4").mistake is None
        return coach.tell(card).mistake

    assert mistake_if("9S").move == 1
    assert mistake_if("AS") == mistake_if("9S")


def test_the_coachs_own_move_and_a_good_one_are_no_mistakes():
    coach = started()
    coach.played("draw")
    assert coach.tell("8D 4D 7H").mistake is None
    with pytest.raises(ks.MoveError, match="no mistake"):
        coach.take_back()


def test_a_take_back_lasts_in_a_session_until_it_is_withdrawn():
    coach = ks.Coach(ks.deal(4711))
    mistake = coach.played(LOSING_MOVES).mistake
    turn = coach.take_back()
    assert turn.undo == 1
    assert turn.outcome == "won"
    assert ks.Coach.from_session(coach.session).turn == turn
    assert coach.back().mistake == mistake


def test_a_review_of_a_session_remembers_a_card_that_was_seen_before_an_undo():
    coach = started()
    coach.played("8S:4")
    coach.tell("9S")
    assert coach.take_back().undo == 1
    coach.played("8C:4")
    coach.tell("9C")
    game = game_of(session_of(coach), plays_ending=True)
    assert [*map(str, game.moves)] == ["8C:4"]
    assert ks.Card(9, "S") not in game.seen_after(0).unknown_cards
    assert ks.Card(9, "C") in game.seen_after(0).unknown_cards


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "draw"), [(1, 3), (15, 1), (21, 3), (22, 1)])
@pytest.mark.usefixtures("quick_thinking")
def test_a_loss_says_what_each_stuck_card_needs_and_all_of_that_is_true(seed, draw):
    deal = ks.deal(seed, ks.Rules(draw))
    coached(deal, coach := ks.Coach(deal.rules, undo=True))
    proof = proof_in(coach.turn)
    for card in proof.stuck:
        assert any(f"The {card.symbol} in column" in each for each in proof.in_full.sentences)
    assert " It needs " in coach.turn.why_lost
    assert false_claims(proof.in_full.sentences, deal, coach.start) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "The 5♥ in column 2 can never move.",
        "The 8♣ in column 6 can never move.",
        "The 2♦ in column 7 can never move. It needs a red three, or the A♦ on its foundation.",
        "But the 8♦ is under the 2♦.",
        "So no line of play can turn another unknown card.",
    ],
)
def test_the_test_of_a_reason_finds_what_is_untrue(sentence):
    assert false_claims([sentence], ks.deal(2), ks.deal(2).view())


def test_an_unknown_card_is_never_said_to_be_in_one_column_of_several():
    view = typed(
        "worry-back: no / foundations: JC KD 9H JS / 1: ?? ?? ?? | JH / 2: ?? ?? | QH / 3: KH"
    )
    text = ks.Coach(view).turn.why_lost
    assert "under the J♥" not in text
    assert "lies on" not in text
