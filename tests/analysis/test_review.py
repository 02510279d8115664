import random

import pytest

import klondike_solver as ks
from benchmarks.reviews import by_fair_hints
from klondike_solver.game.cards import UNKNOWN
from tests.judging import kernel_says_winnable
from tests.positions import any_rules, random_moves, typed, with_cards_mapped


def check_random_game(seed):
    """Compare a review with solving every position in turn."""
    rng = random.Random(seed)
    start = ks.deal(seed, any_rules(rng))
    moves = random_moves(start, rng, 80)
    lost = (n for n in range(len(moves) + 1) if not kernel_says_winnable(start.play(*moves[:n])))
    first_lost = next(lost, None)
    result = ks.review(start, moves)
    assert result.losing_move == (first_lost or None)
    assert result.outcome == {None: "still winnable", 0: "lost from the deal"}.get(
        first_lost, "thrown away"
    )
    if first_lost:
        assert result.better
        assert kernel_says_winnable(start.play(*moves[: -result.undos], *result.better))
    return result.outcome


def test_random_games():
    assert len({check_random_game(seed) for seed in range(14)}) == 3


def test_a_won_game():
    assert ks.review(ks.deal(2), ks.solve(ks.deal(2), effort="quick").moves).outcome == "won"


def test_a_limit_blames_no_move():
    result = ks.review(ks.deal(2), ["draw"], limits=ks.Limits(max_nodes=2))
    assert (result.outcome, result.losing_move) == ("unknown", None)


def test_an_illegal_move():
    with pytest.raises(ks.MoveError, match="move 2"):
        ks.review(ks.deal(2), ["draw", "redeal"])


BLUNDER_AND_BAD_LUCK = "8S:4", "9S:5", "9H:3", "KD:2"  # of seed 2


def test_a_fair_review_tells_a_blunder_from_the_bad_luck_that_lost_the_game():
    found = ks.review(ks.deal(2), BLUNDER_AND_BAD_LUCK, fair=True)
    (mistake,) = found.mistakes
    assert (mistake.move, str(mistake.played), mistake.label) == (1, "8S:4", "blunder")
    assert mistake.better == ks.hint(ks.deal(2), fair=True).moves
    assert "the 8♣ has lost a place to go" in mistake.why
    assert (found.losing_move, found.cause, len(found.chances)) == (4, "bad luck", 5)
    assert found.chances[0] == ks.hint(ks.deal(2), fair=True).chance
    change = found.chances[-1] - found.chances[0]
    assert found.luck - mistake.cost == pytest.approx(change, abs=0.06)


def test_all_that_befalls_a_player_who_follows_the_hints_is_luck():
    deal = ks.deal(3, ks.Rules(scoring="vegas"))
    found = ks.review(deal, by_fair_hints(deal), fair=True)
    assert found.luck == pytest.approx(found.chances[-1] - found.chances[0], abs=0.01)
    assert found.luck < -0.1


def test_cards_that_never_turned_change_nothing_in_it_and_may_be_unknown():
    deal = ks.deal(2)
    unseen = set(deal.play(*BLUNDER_AND_BAD_LUCK).view().unknown_cards)
    partial = with_cards_mapped(deal, lambda card: UNKNOWN if card in unseen else card)
    whole, part = (ks.review(each, BLUNDER_AND_BAD_LUCK, fair=True) for each in (deal, partial))
    assert (part.mistakes, part.chances, part.luck) == (whole.mistakes, whole.chances, whole.luck)
    assert (part.outcome, part.limit) == ("unknown", None)
    with pytest.raises(ks.UnknownCardsError, match="only a fair review"):
        ks.review(partial, BLUNDER_AND_BAD_LUCK)
    with pytest.raises(ks.UnknownCardsError, match="after move 1: the face-up card of column 6"):
        ks.review(partial, ["8C:4"], fair=True)


def test_going_round_the_stock_is_no_error_but_passing_a_last_chance_is():
    found = ks.review(ks.deal(2), ["draw"] * 8 + ["redeal"], fair=True)
    assert (found.mistakes, len(set(found.chances)), found.luck) == ((), 1, 0)
    end = typed(
        "draw: 1 / passes: 1 / worry-back: no / foundations: KC KD TH KS / stock: JH QH / 1: KH"
    )
    found = ks.review(end, ["draw", "draw"], fair=True)
    assert (found.cause, found.mistakes[0].cost, str(found.mistakes[0].better[0])) == (
        "mistake",
        1,
        "JH:F",
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ks.Rules(1), ks.Rules(3), ks.Rules(scoring="vegas")], ids=str)
def test_a_game_played_by_fair_hints_has_no_mark(rules):
    moves = by_fair_hints(ks.deal(3, rules))
    assert ks.review(ks.deal(3, rules), moves, fair=True).mistakes == ()


@pytest.mark.parametrize("limits", [ks.Limits(max_nodes=5000), ks.Limits(time_limit=1e-6)], ids=str)
def test_a_limit_leaves_the_moves_unjudged(limits):
    found = ks.review(ks.deal(2), BLUNDER_AND_BAD_LUCK, fair=True, limits=limits)
    assert (found.mistakes, found.chances, found.cause, bool(found.limit)) == (
        None,
        None,
        None,
        True,
    )
