"""What ``klondike play`` keeps and decides, away from the screen."""

import json

import pytest

import klondike_solver as ks
from klondike_solver.cli.play.saves import Saves
from klondike_solver.cli.play.session import PlaySession, is_as_good_as_won
from klondike_solver.game.game import Game
from tests.positions import typed

SEED_2 = Game(ks.deal(2), seed=2, shuffle="solvitaire")
ENDGAME = Game(typed("foundations: KC KD TH QS / 1: JH | KS QH / 2: KH"))


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))
    return Saves()


def test_version_1_of_the_saved_game_stays_readable():
    start = ["draw: 1", "foundations: KC KD JH KS", "1: QH | KH"]
    fields = {"format": "klondike-solver saved game", "version": 1, "seed": None, "shuffle": None}
    text = json.dumps(fields | {"start": start, "moves": ["KH:2", "QH:F"], "undone": ["KH:F"]})
    assert ks.parse_position(text).play("KH:F").is_won
    with pytest.raises(ks.PositionError, match="needs a newer"):
        ks.parse_position(text.replace('"version": 1', '"version": 2'))


def test_a_second_game_cannot_save_over_the_first(saves):
    with saves.locked(), pytest.raises(ks.KlondikeError, match="another klondike play"):
        Saves().locked().__enter__()


def test_nothing_is_offered_while_a_choice_is_left():
    stuck = typed("passes: 1 / waste: QH KH / foundations: KC KD JH KS")
    assert not any(map(is_as_good_as_won, [SEED_2.start, ENDGAME.start, stuck]))


def test_a_shuffles_own_rules_do_not_set_its_saved_game_aside(saves):
    game = Game(ks.deal(5, ks.Rules(1), shuffle="kpat"), seed=5, shuffle="kpat")
    assert not PlaySession(saves, None, {}, "kpat").mode.rules.worry_back
    saves.save(game)
    assert PlaySession(saves, None, {}, "kpat").game == game


def test_finishing_keeps_every_point_that_it_can(saves):
    position = typed(
        "draw: 1 / pass: 2 / score: 370 / stock: JC / waste: 7S KH QD TS TH 9C KC / foundations: "
        "4C 7D 3H 6S / 1: KS QH JS TD 9S 8H 7C 6H 5C 4H / 2: 9H 8S 7H 6C 5H / 3: TC 9D 8C / "
        "4: JD / 5: KD QC / 6: QS JH / 7: 8D"
    )
    end = position.play(*PlaySession(saves, Game(position), {}).finish(ks.Limits()).moves)
    assert is_as_good_as_won(position)
    assert end.is_won is True
    assert end.score == 720


def test_damaged_records_are_set_aside(saves, tmp_path):
    (tmp_path / "records.json").write_text("[1")
    assert "could not be read" in PlaySession(saves, None, {}).news()
    assert [path.read_text() for path in tmp_path.glob("damaged-records-*")] == ["[1"]


def test_a_goal_out_of_reach_is_not_called_a_lost_deal(saves):
    session = PlaySession(saves, Game(ks.deal(2, ks.Rules(goal="900 points"))), {})
    for question in session.winnable, session.way_back:
        assert question(ks.Limits()).text.startswith("The goal could never be met.")
    session = PlaySession(saves, Game(ks.deal(15, ks.Rules(goal="1 ace"))), {})
    assert session.winnable(ks.Limits()).text.startswith("Yes: the goal can be met")


def test_a_game_that_ends_short_of_its_points_has_missed_its_goal(saves):
    end = typed("goal: 300 points / score: 250 / foundations: KC KD KH KS")
    assert PlaySession(saves, Game(end), {}).dead_end().text.startswith("The goal was missed")
