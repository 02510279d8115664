"""A slip in a call works, or raises one of our own errors."""

import pickle

import pytest

import klondike_solver as ks

DEAL = ks.deal(2)


def test_a_moves_kind_may_be_its_name():
    assert DEAL.play(ks.Move("draw")) == DEAL.play("draw")


def test_cards_are_still_tuples():
    card = ks.Card(7, "H")
    assert pickle.loads(pickle.dumps(card)) == card == (7, "H")


@pytest.mark.parametrize(
    "call",
    [
        'ks.Card(14, "H")',
        'ks.Card(7, "h")',
        'ks.Card("7", "H")',
        "ks.Card.from_text(7)",
        'ks.Move("5H:3")',
        'ks.Move("to column", "5H", 3)',
        'ks.Move("draw", ks.Card(5, "H"))',
        "DEAL.play(3)",
        'ks.Position("text")',
        'ks.Position(DEAL.columns, DEAL.stock, score="1")',
        "ks.deal(2, 3)",
        "ks.deal(2, shuffle=None)",
        "ks.solve(2)",
        "ks.solve(DEAL, limits=5)",
        'ks.hint("text")',
        'ks.review(DEAL, "8C:4 draw")',
        'ks.Limits(time_limit="1")',
        "ks.Limits(cancel=True)",
        'ks.parse_position(b"text")',
        'ks.parse_position("Game: 1", drew=1)',
        "ks.read_position(3)",
        "ks.format_position(2)",
        'ks.parse_moves(["draw"], DEAL)',
        "ks.generate(3)",
        'ks.plot(None, "a.png")',
        "ks.win_rates(3)",
        "ks.win_rates(deals=3)",
        "ks.win_rates(out=3)",
        'ks.win_rates(jobs="2")',
        'ks.win_rates(precision="1")',
        "ks.win_rates(player=[])",
    ],
)
def test_a_wrong_argument(call):
    with pytest.raises(ks.KlondikeError):
        eval(call)
