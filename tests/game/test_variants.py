"""Other rules for spaces and building, on the plain game and in files."""

import json
from pathlib import Path

import pytest

import klondike_solver as ks
from tests.positions import typed

BOARD = (
    "foundations: 9C TD TH TS / stock: JC QC KC JD QD KD KH JS KS / 1: TC / 2: JH / 3: QH / 4: QS"
)

SOLVITAIRE = {
    "tableau piles": {
        "count": 7,
        "build policy": "same-suit",
        "spaces policy": "no-build",
        "move built group": "partial-if-card-above-buildable",
        "diagonal deal": True,
        "face up cards": "top",
    },
    "foundations": {"removable": True},
    "stock": {"size": 24, "deal count": 3, "redeal": True},
}


@pytest.mark.parametrize(
    ("rule", "legal"),
    [
        ("", {"JH:4"}),
        ("build: suit", {"JH:3"}),
        ("build: any", {"JH:3", "JH:4"}),
        ("spaces: any", {"JH:4", "JH:5", "JH:6", "JH:7"}),
    ],
)
def test_where_a_card_may_go(rule, legal):
    moves = map(str, typed(f"{rule} / {BOARD}").legal_moves())
    assert {move for move in moves if move.startswith("JH") and move != "JH:F"} == legal


def test_an_illegal_move_is_told_the_rule_in_force():
    position = typed(f"spaces: none / build: suit / {BOARD}").play("draw")
    assert position.why_illegal("KC:5") == "these rules let no card fill an empty column"
    assert position.why_illegal("JH:4").endswith("columns build down in suit")


def test_a_run_must_be_built_by_the_rule():
    text = BOARD.replace("2: JH / 3: QH", "3: | QH JH")
    assert typed(f"build: suit / {text}").columns[2].face_up[1] == ks.Card(11, "H")
    with pytest.raises(ks.PositionError, match="in alternating colours"):
        typed(text)


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("spaces: any", {"spaces": "any"}),
        ("Spaces = any card", {"spaces": "any"}),
        ("spaces: kings only, build by suit", {"build": "suit"}),
        ("Draw 3, spaces none, build any suit", {"spaces": "none", "build": "any"}),
        ("build: alternating colours", {}),
    ],
)
def test_a_file_states_them(line, rules):
    deal = ks.deal(2, ks.Rules(**rules))
    assert ks.parse_position(f"{line}\n{ks.format_position(deal, 'digits')}") == deal
    assert ks.parse_position(ks.format_position(deal)) == deal


def test_a_move_that_names_only_piles_is_refused_if_it_could_be_any_part_of_a_run():
    position = typed(f"spaces: any / {BOARD}").play("JH:4")
    with pytest.raises(ks.MoveError, match="any part of column 4's run"):
        ks.parse_moves("IJ", position)


def test_solvitaires_rules_are_read(klondike):
    Path("rules.json").write_text(json.dumps(SOLVITAIRE))
    assert ks.read_rules("rules.json") == ks.Rules(spaces="none", build="suit")
    shown = klondike("show", "--seed", 2, "--rules", "rules.json", "--draw", 1, "--json").json
    assert shown["draw"] == 1
    assert shown["spaces"] == "none"
    assert shown["build"] == "suit"
    assert "give them with --rules" in klondike("solve", "rules.json").error


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cells": {"count": 4}}, '"cells: count" is 4, where Klondike has 0'),
        ({"stock": {"deal count": 3}}, '"stock: size" is left out, and so is 0'),
        ({"stock": {"size": 24, "deal count": True}}, '"stock: deal count" is true'),
        ({"two deck": True}, "unknown key 'two deck'"),
        ({"tableau piles": []}, "not Solvitaire's rules"),
    ],
)
def test_the_rules_of_another_game_are_refused(tmp_path, change, cause):
    (tmp_path / "rules.json").write_text(json.dumps(SOLVITAIRE | change))
    with pytest.raises(ks.RulesError, match=cause):
        ks.read_rules(tmp_path / "rules.json")
