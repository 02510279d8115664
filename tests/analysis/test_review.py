import random
import re

import pytest

import klondike_solver as ks
from benchmarks.reviews import by_fair_hints, greedily
from klondike_solver.analysis.review import is_in_play
from klondike_solver.answers.mistakes import summary_of
from klondike_solver.answers.review import ReviewQuestion
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.game import Game
from klondike_solver.game.position import seen_so_far
from tests.judging import kernel_says_winnable
from tests.positions import any_goal, any_rules, random_moves, typed, with_cards_mapped
from tests.support import cards_named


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
    assert result.outcome == "unknown"
    assert result.losing_move is None


def test_an_illegal_move():
    with pytest.raises(ks.MoveError, match="move 2"):
        ks.review(ks.deal(2), ["draw", "redeal"])


FOUR_MOVES = "8S:4", "9S:5", "9H:3", "KD:2"  # of seed 2, which the last of them loses
PLAYED_OUT = " ".join(FOUR_MOVES) + " draw 7H:3 draw*5 6C:3 5H:3 draw*2"
FAIR_KEYS = "mistakes", "chances", "luck"


def test_a_fair_review_of_a_game_that_is_over_has_hindsight_too():
    found = ks.review(ks.deal(2), ks.parse_moves(PLAYED_OUT, ks.deal(2)), fair=True)
    mistake = found.mistakes[0]
    assert mistake.move == 1
    assert str(mistake.played) == "8S:4"
    assert "the 8♣ has lost a place to go" in mistake.why
    hint = ks.hint(seen_so_far(ks.deal(2)))
    assert mistake.better == hint.moves
    assert found.chances[0] == hint.chance
    assert found.outcome == "thrown away"
    assert found.losing_move == 4


def test_one_of_a_game_still_in_play_has_none():
    assert ks.review(ks.deal(2), FOUR_MOVES).losing_move == 4
    found = ks.review(ks.deal(2), FOUR_MOVES, fair=True)
    assert found.outcome == "unknown"
    assert found.verdict == "unknown"
    assert found.losing_move is None
    assert found.better == ()
    assert found.undos == 0
    assert found.cause is None
    assert found.limit is None
    assert len(found.chances) == 5


def with_unseen_cards_shuffled(game, rng):
    unseen = [*game.as_seen().start.unknown_cards]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    return Game(with_cards_mapped(game.start, lambda card: swap.get(card, card)), game.moves)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_thinking")
@pytest.mark.parametrize("seed", range(12))
def test_no_card_that_has_not_been_seen_changes_a_fair_review_or_is_named(seed):
    rng = random.Random(seed)
    start = ks.deal(seed, any_rules(rng) if seed % 2 else ks.Rules(rng.choice([1, 3])))
    start = any_goal(start, rng) if seed % 5 == 4 else start
    moves = greedily(start)[: rng.randint(6, 20)] if seed % 3 else random_moves(start, rng, 9)
    game = Game(start).play(*moves)
    answers = [
        ReviewQuestion(each, fair=True).answer()
        for each in (game, with_unseen_cards_shuffled(game, rng))
    ]
    one, other = ({**each.fields, "words": [*each.words]} for each in answers)
    if not is_in_play(game):
        one, other = ({key: each[key] for key in FAIR_KEYS} for each in (one, other))
    assert one == other
    for mistake in one["mistakes"]:
        unseen = seen_so_far(game.positions[mistake["move"] - 1]).unknown_cards
        named = {*cards_named([mistake["why"]]), *(move.card for move in mistake["better"])}
        assert named.isdisjoint(unseen)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_thinking")
@pytest.mark.parametrize("seed", range(6))
def test_its_sums_are_possible_and_add_up(seed):
    start = ks.deal(seed, ks.Rules(3 if seed else 1))
    found = ks.review(start, greedily(start), fair=True)
    assert found.luck >= -found.chances[0]
    assert all(each.cost <= found.chances[each.move - 1] for each in found.mistakes)
    total = summary_of(found)[-1].text
    first, luck, play, last = map(int, re.findall("[0-9]+", total))
    assert first + (luck if "plus" in total else -luck) - play == last
    assert abs(luck - 100 * abs(found.luck)) < 2


def test_all_that_befalls_a_player_who_follows_the_hints_is_luck():
    deal = ks.deal(3, ks.Rules(scoring="vegas"))
    found = ks.review(deal, by_fair_hints(deal), fair=True)
    assert found.luck == pytest.approx(found.chances[-1] - found.chances[0], abs=0.01)
    assert found.luck < -0.1


def test_cards_that_never_turned_change_nothing_in_it_and_may_be_unknown():
    deal = ks.deal(2)
    unseen = set(seen_so_far(deal.play(*FOUR_MOVES)).unknown_cards)
    partial = with_cards_mapped(deal, lambda card: UNKNOWN if card in unseen else card)
    whole, part = (ks.review(each, FOUR_MOVES, fair=True) for each in (deal, partial))
    assert part.mistakes == whole.mistakes
    assert part.chances == whole.chances
    assert part.luck == whole.luck
    assert part.outcome == "unknown"
    assert part.limit is None
    with pytest.raises(ks.UnknownCardsError, match="only a fair review"):
        ks.review(partial, FOUR_MOVES)
    with pytest.raises(ks.UnknownCardsError, match="after move 1: the face-up card of column 6"):
        ks.review(partial, ["8C:4"], fair=True)


def test_going_round_the_stock_is_no_error_but_passing_a_last_chance_is():
    found = ks.review(ks.deal(2), ["draw"] * 8 + ["redeal"], fair=True)
    assert found.mistakes == ()
    assert found.luck == pytest.approx(found.chances[-1] - found.chances[0])
    end = typed(
        "draw: 1 / passes: 1 / worry-back: no / foundations: KC KD TH KS / stock: JH QH / 1: KH"
    )
    found = ks.review(end, ["draw", "draw"], fair=True)
    assert found.cause == "mistake"
    assert found.mistakes[0].cost == 1
    assert str(found.mistakes[0].better[0]) == "JH:F"


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("rules", [ks.Rules(1), ks.Rules(3), ks.Rules(scoring="vegas")], ids=str)
def test_a_game_played_by_fair_hints_has_no_mark(rules):
    moves = by_fair_hints(ks.deal(3, rules))
    assert ks.review(ks.deal(3, rules), moves, fair=True).mistakes == ()


@pytest.mark.parametrize("limits", [ks.Limits(max_nodes=5000), ks.Limits(time_limit=1e-6)], ids=str)
def test_a_limit_leaves_the_moves_unjudged(limits):
    found = ks.review(ks.deal(2), FOUR_MOVES, fair=True, limits=limits)
    assert found.mistakes is None
    assert found.chances is None
    assert found.cause is None
    assert bool(found.limit)
