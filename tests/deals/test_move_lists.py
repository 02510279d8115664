import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import klondike_solver as ks
from klondike_solver.game.moves import REDEAL

DEAL = ks.deal(2)
OURS = "8C:4 9C:5 9H:3 draw 7H:2 draw*7 redeal draw*7 AH:F"


@pytest.mark.parametrize(
    "text",
    [
        "64 F6 65 F6 43-2 F4 DR1 W2 DR7 NEW DR7 WH",
        "1. 8C:4 2. 9C:5\n3) 9H:3\n4: draw\n5.7H:2\n6. draw*7 redeal draw*7 AH:F",
        "Hint: Move it.  [8C:4]\n9C:5 9H:3\n 3. Draw once  [draw] good\n7H:2 draw*7\n"
        "redeal draw*7\nAH:F",
        "draw: 3\nMoves: 64 65 43-2 DR1 W2 DR7 NEW DR7 WH",
        "KI KJ IH @AG @@@@@@@ @@@@@@@AE",
        "My game\r\n8♣:4, 9c:5; h9 : 3\r\n\r\nDRAW 7H:2 # nice\ndraw*7 redeal draw*7 AH:f",
        '{"verdict": "winnable", "moves": ["8C:4", "9C:5", "9H:3", "draw", "7H:2", "draw*7", '
        '"redeal", "draw*7", "AH:F"]}',
    ],
)
def test_each_notation_is_detected(text):
    moves = ks.parse_moves(text, DEAL)
    assert moves == ks.parse_moves(OURS, DEAL)
    assert len(moves) == 21
    assert moves[12] == REDEAL


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("draw*2 5H:F", "move 3 (5H:F) is illegal: the foundation needs A♥ before 5♥"),
        ("draw\n8C:9", "line 2: move 2: '8C:9' is not a move"),
        ("DR2 12", "move 3 (12, which is 5H:2) is illegal: 5♥ does not go on 8♠"),
        ("W1", "move 1: W1 is illegal: the waste has no face-up cards"),
        ("DR1 7S", "2♦ does not belong on foundation S"),
        ("64 65 draw", "not a move in Klondike-Solver's notation"),
        ("drow drow\ndraw", "line 1: move 1: 'drow' is not a move"),
        ("1. Move it [8C:4] then draw", "line 1: 'then draw' may be a move or a note"),
        ("1. Move the 8 to the 9\n2. draw", "line 1: move 1: 'Move' is not a move"),
        ("Draw a card\n8C:4", "'a' is not a move; write draw"),
        ("Draw 1; pass 1; score 0\ndraw 8D:4", "line 1 gives other rules than those in force"),
        ("8C:4 turns a card", "put a # before a note"),
        ("1. Move it [8C:4]\nthat was good", "line 2: move 2: 'that' is not a move"),
        ("draw 3\n8C:4", "line 1: 'draw 3' may be a move or a rule"),
        ("Draw 1 Vegas\n8C:4", "line 1: 'Draw 1 Vegas' does not fit this run's rules (Draw 3)"),
        ('{"moves": 3}', 'JSON must have "moves"'),
    ],
)
def test_refusals(text, message):
    with pytest.raises(ks.MoveError, match=re.escape(message)):
        ks.parse_moves(text, DEAL)


@pytest.mark.thorough
@pytest.mark.slow
def test_many_titles_get_a_few_notices(caplog):
    assert ks.parse_moves("some title\n" * 70_000 + "draw", DEAL) == [ks.Move("draw")]
    assert caplog.messages[5:] == ["lines 6 to 70000: skipped more titles."]


@given(st.text('1478ACDFKRW@:*-[]{}". \n', max_size=20))
def test_any_text_gives_legal_moves_or_our_own_error(text):
    try:
        moves = ks.parse_moves(text, DEAL)
    except ks.MoveError:
        return
    assert DEAL.play(*moves).rules == DEAL.rules
