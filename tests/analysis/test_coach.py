import dataclasses
import json
import random

import pytest

import klondike_solver as ks
from benchmarks.coached_games import coached
from klondike_solver.engine import exact
from klondike_solver.engine.fair import FairPlayer
from klondike_solver.engine.limits import Clock
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.game import Game
from tests.positions import LOSING_MOVES, typed, with_cards_mapped

SEVEN = "5H 8S TS 9H TH 8C 2D"  # seed 2
RULE_SETS = [ks.Rules(1), ks.Rules(3), ks.Rules(3, 3), ks.Rules(2, worry_back=False)]


def outcome_of(deal):
    return "won" if ks.decide(deal) is ks.Verdict.WINNABLE else "lost"


def started(**options):
    coach = ks.Coach(**options)
    coach.tell(SEVEN)
    return coach


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
@pytest.mark.parametrize("seed", [1, 2, 4711])
@pytest.mark.usefixtures("quick_thinking")
def test_with_undo_it_wins_just_the_winnable_deals(seed, rules):
    deal = ks.deal(seed, rules)
    assert coached(deal, ks.Coach(rules, undo=True)).outcome == outcome_of(deal)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 3, 4])
def test_it_does_so_with_stock_cards_left_out(seed):
    deal = ks.deal(seed)
    rng = random.Random(seed)
    game = coached(deal, ks.Coach(undo=True), skips=lambda: rng.random() < 0.7)
    assert game.outcome == outcome_of(deal)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ks.Rules(3), ks.Rules(1, scoring="vegas")], ids=str)
@pytest.mark.parametrize("seed", [1, 3])
def test_without_undo_it_never_goes_back_and_a_loss_is_a_loss(seed, rules):
    deal = ks.deal(seed, rules)
    coach = ks.Coach(rules)
    game = coached(deal, coach)
    assert game.undone == 0
    assert game.outcome == outcome_of(deal.play(*coach.moves))
    assert coach.turn.lost_from == ("here" if game.outcome == "lost" else None)


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize(("seed", "draw"), [(4110, 3), (4, 3), (3, 1), (8, 1)])
@pytest.mark.usefixtures("quick_thinking")
def test_with_undo_a_lost_vegas_game_ends_on_its_best_payout(seed, draw):
    deal = ks.deal(seed, ks.Rules(draw, scoring="vegas"))
    game = coached(deal, ks.Coach(deal.rules, undo=True))
    most_home = exact.decide(deal, ks.Limits(), counts_home=True).cards_home
    assert game.outcome == "lost"
    assert game.score == 5 * most_home - 52


@pytest.mark.slow
def test_without_undo_it_cashes_out_and_gives_no_winnings_back():
    deal = ks.deal(11, ks.Rules(scoring="vegas"))
    game = coached(deal, coach := ks.Coach(deal.rules))
    scores = [each.score for each in Game(deal, coach.moves + coach.turn.moves).positions]
    assert game.outcome == "cashed out"
    assert coach.turn.why_lost is None
    assert scores == sorted(scores)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.usefixtures("quick_thinking")
def test_for_the_best_score_it_finds_the_cards_and_then_plays_for_points(seed):
    deal = ks.deal(seed)
    game = coached(deal, coach := ks.Coach(best_score=True))
    assert game.outcome == outcome_of(deal)
    assert game.score == ks.best_score(deal).score
    assert coach.turn.restart is True
    assert coach.turn.undo == len(coach.moves)


@pytest.mark.parametrize(("rounds", "restarts"), [(0, False), (8, True)])
def test_it_restarts_just_when_that_takes_fewer_taps(rounds, restarts):
    deal = ks.deal(4711)
    lost = deal.play(*ks.parse_moves(LOSING_MOVES, deal))
    size = len(lost.stock + lost.waste)
    idling = f"draw*{-(-len(lost.stock) // 3)} redeal " + f"draw*{-(-size // 3)} redeal " * rounds
    turn = (coach := ks.Coach(deal, undo=True)).played(f"{LOSING_MOVES} {idling}")
    assert turn.restart == restarts
    assert (turn.undo == len(coach.moves)) == restarts
    assert coach.position.play(*turn.moves).is_won


def test_it_plays_an_ace_as_it_first_looks_through_the_stock():
    coach = ks.Coach(ks.Rules(1))
    coach.tell("2H 2D 4H 4D 6H 6D 8H")
    assert str(coach.tell("AS").moves[0]) == "AS:F"


@pytest.mark.parametrize(("parents", "is_played"), [("8H 8D", True), ("8H 9D", False)])
def test_with_undo_it_plays_a_drawn_card_whose_place_is_spare(parents, is_played):
    view = ks.parse_position(f"draw: 1\n2H 2D 4H 4D 6H {parents}")
    view = dataclasses.replace(view, stock=view.stock[1:], waste=(ks.Card(7, "S"),))
    plan = FairPlayer(0, Clock(ks.Limits())).plan(view, may_undo=True)
    assert ([*map(str, plan)] == ["7S:6"]) == is_played


def test_more_cards_after_a_draw_are_more_draws():
    coach = started()
    coach.tell("8D 4D 7H ? KC KS")
    assert [*map(str, coach.moves)] == ["draw", "draw"]
    assert ks.Coach.from_session(coach.session).start == coach.start
    assert [*map(str, coach.start.stock[:7])] == ["8D", "4D", "7H", "??", "KC", "KS", "??"]


def test_with_every_card_known_it_goes_back_to_a_short_win():
    deal = ks.deal(4711)
    losing = ks.parse_moves(LOSING_MOVES, deal)
    coach = ks.Coach(deal, undo=True)
    turn = coach.played(losing)
    assert turn.undo == 1
    assert turn.outcome == "won"
    assert turn.ask == ()
    assert turn.moves == ks.solve(deal.play(*losing[:-1])).moves
    assert ks.Coach(deal.play(*losing), undo=True).turn.lost_from == "start"


def test_a_limit_is_no_loss():
    turn = ks.Coach(ks.deal(2), undo=True, limits=ks.Limits(max_nodes=3)).turn
    assert turn.outcome is None
    assert turn.ask == ()
    assert turn.limit == ks.Limit.NODES


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("8D 4D 8S", "the 8♠ is already in column 2"),
        ("8D 8D 7H", "the 8♦ is there twice"),
        ("8D 4D", "type 3 cards, not 2"),
        ("8D 4D 7H 5D", "type 3 cards, not 4"),
        ("8D 4D ?", "on top of the waste must be typed"),
        ("3", "has no suit"),
        ("8D 4D 1H", "is not a card"),
        (None, "give the cards as text"),
    ],
)
def test_a_slip_is_caught_and_changes_nothing(reply, cause):
    coach = started()
    turn = coach.turn
    with pytest.raises(ks.PositionError, match=cause):
        coach.tell(reply)
    assert coach.turn == turn
    assert coach.tell("8♦, 4d 7h").ask == ("stock",) * 3


def test_a_step_back_forgets_its_cards():
    coach = started()
    turn = coach.turn
    coach.tell("8D 4D 7C")
    assert coach.back() == turn
    assert set(coach.start.stock) == {UNKNOWN}
    assert len(coach.back().ask) == 7
    with pytest.raises(ks.KlondikeError, match="first step"):
        coach.back()


def test_the_players_own_moves_are_not_told_back_to_them():
    coach = started()
    turn = coach.turn
    assert coach.played("8C:4") == ks.Turn(ask=("column 6",))
    with pytest.raises(ks.MoveError, match="first give the cards"):
        coach.played("draw")
    assert coach.back() == turn
    assert coach.played("draw 8C:4").ask == ("column 6", "stock", "stock", "stock")
    coach.tell("9C 8D ? 7H")
    assert coach.position.columns[5].face_up == (ks.Card(9, "C"),)
    assert [*map(str, coach.position.waste)] == ["8D", "??", "7H"]


def test_an_old_slip_can_be_put_right_unless_the_moves_refute_it():
    coach = started()
    coach.played("8C:4")
    coach.tell("9C")
    coach.correct("2D", "2H")
    assert coach.start.columns[6].face_up == (ks.Card(2, "H"),)
    with pytest.raises(ks.PositionError, match="could not have been played"):
        coach.correct("8C", "3C")
    with pytest.raises(ks.PositionError, match="has been typed"):
        coach.correct("KC", "KD")


def test_a_correction_that_spoils_the_turn_keeps_its_undoing(tmp_path):
    steps = [
        {"undo": 0, "moves": ["draw"], "cards": ["8D", "4D", "7H"], "own": False},
        {"undo": 1, "moves": ["8C:4"], "cards": None, "own": False},
    ]
    fields = {"format": "klondike-solver coach session", "version": 1, "undo": True}
    (tmp_path / "s").write_text(json.dumps(fields | {"start": [SEVEN], "steps": steps}))
    turn = ks.Coach.load(tmp_path / "s").correct("8C", "3C")
    assert turn.undo == 1
    assert [*map(str, turn.moves)] == ["draw", "draw"]


def test_a_correction_on_the_winning_turn_keeps_its_undoing():
    deal = ks.deal(4711)
    losing = ks.parse_moves(LOSING_MOVES, deal)
    coach = ks.Coach(deal, undo=True)
    assert coach.played(losing).undo == 1
    turn = coach.correct("TH", "7S")  # with these swapped, the game had not been lost
    assert ks.decide(coach.start.play(*losing)) == "winnable"
    assert turn.undo == 1
    assert coach.start.play(*losing[:-1], *turn.moves).is_won


def test_a_card_that_began_at_home_cannot_be_corrected():
    with pytest.raises(ks.PositionError, match="began on its foundation"):
        ks.Coach(typed("foundations: KC KD 9H KS / 1: ??*3 | KH")).correct("9H", "TH")


def test_a_skipped_card_is_asked_for_only_on_top_of_the_waste():
    position = typed("draw: 3 / stock: ?? ?? ?? / foundations: KC KD 9H KS / 1: KH")
    coach = ks.Coach(position, undo=True)
    turn = coach.tell("? ? TH")
    assert [*map(str, turn.moves)] == ["TH:F"]
    assert turn.ask == ("stock",)
    assert coach.tell("JH").outcome == "won"


def test_it_takes_up_a_position_with_a_card_still_to_type():
    deal = ks.deal(2)
    hidden = {deal.columns[2].face_up[0], *deal.columns[6].face_down}
    coach = ks.Coach(with_cards_mapped(deal, lambda card: UNKNOWN if card in hidden else card))
    assert coach.turn == ks.Turn(ask=("column 3",))


@pytest.fixture
def saved(tmp_path):
    coach = started(undo=True)
    coach.tell("8D ? 7H")
    coach.played("7H:2 8C:4")
    coach.save(tmp_path / "session.json")
    return coach, tmp_path / "session.json"


def test_a_session_is_taken_up_where_it_was_left(saved):
    coach, path = saved
    again = ks.Coach.load(path)
    assert again.turn == coach.turn
    assert again.start == coach.start
    assert again.moves == coach.moves
    assert again.tell("9C 4D") == coach.tell("9C 4D")
    assert again.back() == coach.back()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda fields: fields.update(version=2), "needs a newer"),
        (lambda fields: fields.update(format="other"), "not a session"),
        (lambda fields: fields.update(extra=1), "unknown key 'extra'"),
        (lambda fields: fields["steps"][1].update(moves=["KS:F"]), "step 2: .*illegal"),
        (lambda fields: fields["steps"][1].update(moves=[7]), "step 2: "),
        (lambda fields: fields["steps"][1].update(undo=9), "step 2: there are only"),
        (lambda fields: fields["steps"][0].update(cards=None), "step 2: the step before"),
        (lambda fields: fields["steps"][1].pop("own"), 'step 2: "own" is missing'),
    ],
)
def test_a_damaged_session_is_refused_with_its_place(saved, damage, cause):
    _, path = saved
    damage(fields := json.loads(path.read_text()))
    path.write_text(json.dumps(fields))
    with pytest.raises(ks.PositionError, match=f"session.json: .*{cause}"):
        ks.Coach.load(path)
