import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

import klondike_solver as ks
from klondike_solver.game.cards import DECK
from klondike_solver.game.moves import DRAW, REDEAL, to_column, to_foundation
from tests.positions import midgame, typed, under

TABLE = typed(
    "stock: KC TS QS / waste: QC JH / foundations: TC TD TH 9S"
    "/ 1: KD | QH JS / 2: KS QD JC / 3: JD | KH"
)


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10♥", "T♥\ufe0f", "h10", "♡t"])
def test_spellings_of_a_card(text):
    assert ks.Card.from_text(text) == ks.Card(10, "H")


@pytest.mark.parametrize("text", ["", "1H", "11H", "HH", "7", "7H7H"])
def test_what_is_not_a_card(text):
    with pytest.raises(ks.PositionError, match="is not a card"):
        ks.Card.from_text(text)


def test_the_last_draw_of_a_pass_turns_what_is_left():
    position = under(ks.deal(1), draw=5).play(*["draw"] * 5)
    assert position.waste == ks.deal(1).stock
    assert position.play("redeal").stock == ks.deal(1).stock


def test_a_run_moves_whole_and_the_card_under_it_turns_over():
    after = TABLE.play("KH:4", "draw", "QS:4")
    assert after.columns[2] == ks.Column((), (ks.Card(11, "D"),))
    assert [str(card) for card in after.play("KS:5").columns[4].face_up] == ["KS", "QD", "JC"]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("redeal", "only when the stock is empty"),
        ("draw draw", "the stock is empty"),
        ("QC:3", "only the waste's top card plays"),
        ("KD:4", "K♦ is not face up"),
        ("QH:4", "only a king fills an empty column"),
        ("JH:3", "columns build down in alternating colours"),
        ("QD:F", "one at a time"),
        ("JS:F", "needs 10♠ before J♠"),
        ("9H:2", "not the top card of its foundation"),
        ("TH:F", "already on its foundation"),
        ("JC:2", "already in column 2"),
        ("JC:8", "is not a move"),
    ],
)
def test_an_illegal_move_names_its_number_and_its_rule(moves, reason):
    with pytest.raises(ks.MoveError, match=f"move {len(moves.split())}.*{reason}"):
        TABLE.play(*moves.split())


def test_stricter_rules():
    assert "no pass" in under(TABLE, passes=1).play("draw").why_illegal(REDEAL)
    assert ks.Move.from_text("TH:1") in TABLE.legal_moves()
    assert ks.Move.from_text("TH:1") not in under(TABLE, worry_back=False).legal_moves()


@given(st.integers(0, 10**6))
def test_legal_moves_are_exactly_those_with_no_objection(seed):
    position = midgame(seed)
    every_move = [DRAW, REDEAL, *map(to_foundation, DECK)]
    every_move += [to_column(card, column) for card in DECK for column in range(1, 8)]
    legal = {move for move in every_move if position.why_illegal(move) is None}
    assert set(position.legal_moves()) == legal
    for move in legal:
        assert dataclasses.replace(position.play(move)) == position.play(move)  # checks it again


@pytest.mark.parametrize(
    ("moves", "points", "dollars"),
    [
        ("JH:F", 10, 5),
        ("JC:F", 10, 5),
        ("JH:F QC:3", 15, 5),
        ("KH:4", 5, 0),
        ("KS:4", 0, 0),
        ("TH:1", -15, -5),
    ],
)
def test_scores(moves, points, dollars):
    start = dataclasses.replace(TABLE, score=100)
    assert start.play(*moves.split()).score == 100 + points
    assert under(start, scoring="vegas").play(*moves.split()).score == 100 + dollars


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        ({"draw": 1}, [150, 50, 0, 0]),
        ({"draw": 3}, [250, 250, 230, 210]),
        ({"draw": 1, "scoring": "vegas"}, [250] * 4),
    ],
)
def test_the_cost_of_each_redeal(rules, scores):
    position = under(dataclasses.replace(ks.deal(1), score=250), **rules)
    for score in scores:
        position = position.play(*["draw"] * (24 // rules["draw"]), "redeal")
        assert position.score == score


def test_vegas_has_its_own_defaults():
    assert [ks.Rules(draw, scoring="vegas").passes for draw in (1, 2, 3)] == [1, 3, 3]
    assert ks.Rules(passes=None, scoring="vegas").passes is None
    assert ks.deal(1, ks.Rules(scoring="vegas")).score == -52


@pytest.mark.parametrize("rules", [{"draw": 0}, {"draw": 25}, {"passes": 0}, {"scoring": "x"}])
def test_rules_out_of_range(rules):
    with pytest.raises(ks.RulesError, match=next(iter(rules))):
        ks.Rules(**rules)


def test_a_position_is_checked_when_it_is_made():
    with pytest.raises(ks.PositionError, match="K♣ is missing"):
        dataclasses.replace(TABLE, stock=TABLE.stock[1:])
