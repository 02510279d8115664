import dataclasses
import math
import random

import pytest

import klondike_solver as ks
from benchmarks.chances import any_setting
from klondike_solver.analysis.hints import play_fairly
from klondike_solver.engine.fair import estimate_for
from klondike_solver.game.cards import UNKNOWN
from klondike_solver.game.plays import all_plays
from klondike_solver.game.position import seen_so_far
from klondike_solver.kernel.choices.fair import charge_for_taps
from klondike_solver.kernel.choices.ratings import add_option
from klondike_solver.kernel.choices.workspace import Options
from klondike_solver.kernel.fitted import KIND_NAMES, Terms
from tests.analysis.test_hints import followed
from tests.plain_kernel import game_of, numbers_of
from tests.positions import midgame, typed, with_cards_mapped

BRIEF = ks.Limits(max_nodes=4000)
RULE_SETS = [
    ks.Rules(1),
    ks.Rules(3),
    ks.Rules(2, worry_back=False),
    ks.Rules(1, scoring="vegas"),
    ks.Rules(3, passes=3),
]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_rearranging_the_hidden_cards_never_changes_a_fair_hint(seed):
    position = midgame(seed)
    hidden = position.view().unknown_cards
    swap = dict(zip(hidden, random.Random(seed).sample(hidden, len(hidden)), strict=True))
    rearranged = with_cards_mapped(position, lambda card: swap.get(card, card))
    assert rearranged != position
    limits = ks.Limits(max_nodes=60_000)
    expected = ks.hint(position.view(), limits=limits)
    assert ks.hint(position, fair=True, limits=limits) == expected
    assert ks.hint(rearranged, fair=True, limits=limits) == expected


@pytest.mark.slow
@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("seed", [2, 3, 4])
def test_nor_does_it_change_a_hint_that_is_chosen_by_rollouts_or_solved_layouts(seed, draw):
    position = ks.deal(seed, ks.Rules(draw))
    hidden = position.view().unknown_cards
    swap = dict(zip(hidden, reversed(hidden), strict=True))
    rearranged = with_cards_mapped(position, lambda card: swap.get(card, card))
    limits = ks.Limits(max_nodes=200_000)
    assert ks.hint(rearranged, fair=True, limits=limits) == ks.hint(
        position, fair=True, limits=limits
    )


def test_a_view_hides_the_stock_only_in_the_first_of_limited_passes():
    assert ks.deal(1).view().stock == ks.deal(1).stock
    limited = ks.deal(1, ks.Rules(passes=2)).play("draw")
    assert set(limited.view().stock) == {UNKNOWN}
    assert limited.view().waste == limited.waste
    assert UNKNOWN not in limited.play(*["draw"] * 7, "redeal").view().stock


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_asking_after_each_single_move_ends_the_game(rules):
    end = followed(ks.deal(5, rules), 1, fair=True, limits=ks.Limits(max_nodes=2))
    assert sum(end.foundations) > 0
    assert not any(play[-1].kind is ks.MoveKind.TO_FOUNDATION for play in all_plays(end))


@pytest.mark.slow
def test_a_lost_game_is_not_over_while_a_stock_card_can_go_home():
    end = followed(ks.deal(1, ks.Rules(1)), 1, fair=True, limits=ks.Limits(max_nodes=2))
    assert not end.is_won
    assert not any(play[-1].kind is ks.MoveKind.TO_FOUNDATION for play in all_plays(end))


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize(("draw", "seed"), [(1, 4), (3, 44)])
def test_asking_after_each_single_move_wins_an_easy_game_by_rollouts_or_solved_layouts(draw, seed):
    limits = ks.Limits(max_nodes=110_000)
    assert followed(ks.deal(seed, ks.Rules(draw)), 1, fair=True, limits=limits).is_won


@pytest.mark.slow
def test_a_study_plays_by_the_hints():
    rules = ks.Rules(scoring="vegas")
    ends = [followed(ks.deal(seed, rules), None, fair=True, limits=BRIEF) for seed in (2, 3)]
    same_budget = ks.Limits(max_nodes=BRIEF.max_nodes * 10)
    (result,) = ks.win_rates(rules, [2, 3], player="fair", limits=same_budget).results
    assert result.won == sum(end.is_won for end in ends)
    assert result.mean_score == sum(end.score for end in ends) / 2


@pytest.mark.slow
def test_the_networks_fit_the_code_that_reads_them():
    """With stale or damaged weights the player wins far less than this."""
    study = ks.win_rates(seeds="1..30", player="fair", limits=ks.Limits(max_nodes=1))
    assert study.results[0].won >= 18
    assert study.results[1].won >= 10


def test_with_few_unknown_cards_the_share_is_exact():
    position = typed("draw: 3 / foundations: KC KD 9H KS / 1: ?? ?? | KH / 2: QH")
    advice = ks.hint(position)
    assert advice.mode == "fair"
    assert advice.verdict is None
    assert advice.winnable_share == 1.0
    blocked = typed("worry-back: no / foundations: KC KD TH KS / 1: ?? ?? | QH")
    assert ks.hint(blocked).moves == ()
    assert ks.hint(blocked).winnable_share == 0.0


@pytest.mark.parametrize("draw", [1, 3])
def test_unknown_cards_in_the_stock_and_under_the_waste(draw):
    position = ks.deal(2, ks.Rules(draw)).play("draw", "draw")
    covered = (UNKNOWN,) * (len(position.waste) - 1)
    view = dataclasses.replace(
        position, waste=(*covered, position.waste[-1]), stock=(UNKNOWN,) * len(position.stock)
    )
    advice = ks.hint(view, limits=BRIEF)
    shares = [each.winnable_share for each in advice.alternatives]
    assert shares == sorted(shares, reverse=True)
    assert position.play(*advice.moves) != position


KNOWN_FACE_DOWN = [
    "draw: 3 / stock: ??*24 / 1: 7H / 2: ?? | 6S / 3: ?? ?? | QD / 4: ?? ?? ?? | 3C / "
    "5: KS 5D 10S 10C | 9D / 6: ?? ?? ?? ?? ?? | JC / 7: ?? ?? ?? ?? ?? ?? | 2H",
    "draw: 1 / stock: 4D AH 9C TS 3D TC JH 6D 2D TH 5D 3S 2C KD AD 7S JD JC QH AC 5H 2S 8C AS / "
    "1: 4C / 2: 2H | JS / 3: ?? ?? | 9D / 4: QS 7D KC | QD / 5: KH 3C 4H 8H | 6C / "
    "6: 7C 3H 8D 8S 5C | 9S / 7: TD QC 4S 6S 9H 5S | 7H",
]


@pytest.mark.parametrize("text", KNOWN_FACE_DOWN, ids=["a knot", "every layout"])
def test_typed_face_down_cards_can_prove_a_loss_unless_the_hint_is_to_hide_them(text):
    advice = ks.hint(typed(text), limits=ks.Limits(max_nodes=200_000))
    assert advice.verdict == "unwinnable"
    assert advice.winnable_share == 0
    assert ks.explain(typed(text)).verdict is ks.Verdict.UNWINNABLE
    assert ks.Coach(typed(text), undo=True).turn.outcome == "lost"
    hidden = ks.hint(typed(text), fair=True, limits=ks.Limits(max_nodes=200_000))
    assert hidden.verdict is None
    assert hidden.winnable_share > 0.5


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize(
    ("under_one", "under_two", "card"), [("9H", "QH", "TD"), ("QH", "9D", "TH")]
)
def test_typed_face_down_cards_decide_the_choice(draw, under_one, under_two, card):
    """One of the red tens can go on the jack, and only the one that covers a nine frees more."""
    position = typed(
        f"draw: {draw} / worry-back: no / foundations: QC 8D 8H TS / 3: JS / "
        f"1: ??*5 {under_one} | TD / 2: ??*4 {under_two} | TH"
    )
    advice = ks.hint(position)
    assert str(advice.moves[0]) == f"{card}:3"
    assert advice.winnable_share > 0


@pytest.mark.parametrize("seed", range(16))
def test_no_other_move_rates_higher_does_nothing_or_comes_to_the_same(seed):
    position = midgame(seed)
    advice = ks.hint(position, fair=True, limits=ks.Limits(max_nodes=80_000))
    aims = [(each.moves[-1].card, each.moves[-1].kind) for each in advice.alternatives]
    assert len(set(aims)) == len(aims)
    for each in advice.alternatives:
        assert each.rating is None or each.rating <= advice.rating
        last = each.moves[-1]
        assert not any(up[:1] == (last.card,) and not down for down, up in position.columns) or (
            last.card.rank < 13 or last.kind is ks.MoveKind.TO_FOUNDATION
        )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 88, 4711])
def test_a_real_choice_gets_ratings_and_the_hint_has_the_highest(seed):
    position = ks.deal(seed)
    while len(rated := ratings_in(advice := ks.hint(position, fair=True))) < 2:
        assert advice.moves, "the game has ended with no choice rated"
        position = position.play(*advice.moves)
    assert 0 <= min(rated) < max(rated) == advice.rating <= 1


def ratings_in(advice):
    return [each.rating for each in (advice, *advice.alternatives) if each.rating is not None]


def test_a_card_on_show_must_be_typed():
    with pytest.raises(ks.UnknownCardsError, match="column 1"):
        ks.hint(typed("foundations: KC KD JH KS / 1: ?? | ??"))


def test_solve_deduces_one_unknown_card():
    assert ks.solve(typed("foundations: KC KD JH KS / 1: ?? | KH")).length == 3


def test_at_draw_1_a_safe_card_goes_home_as_it_passes():
    position = ks.deal(1, ks.Rules(1))
    while str((moves := ks.hint(position, fair=True, limits=BRIEF).moves)[-1]) != "AD:F":
        position = position.play(*moves)
        assert ks.Card(1, "D") not in position.waste
    assert "redeal" not in map(str, moves)


def test_of_options_that_rate_alike_the_one_with_fewer_taps_leads():
    view = ks.deal(2).view()
    near, far = (ks.parse_moves(text, view) for text in ("8C:4", "draw*8 redeal 9H:3"))
    for lead, first in (0.003, near), (0.05, far):
        options = Options()
        for moves, rating in (far, 0.6 + lead), (near, 0.6):
            start = add_option(options, rating, 0.01, len(moves))
            options.moves[start : start + len(moves)] = numbers_of(moves)
        charge_for_taps(game_of(view), options, 1)
        best = options.options[0]
        assert options.moves[best.start : best.end] == numbers_of(first)


def test_a_higher_rating_is_never_a_lower_chance():
    kinds = set()
    for seed in range(150):
        setting = any_setting(random.Random(seed))
        position = midgame(seed, setting.rules)
        view = seen_so_far(position) if setting.hides_stock else position.view()
        kinds.add(estimate_for(view, 0.5).kind)
        chances = [estimate_for(view, rating / 100).chance or 0 for rating in range(0, 100, 3)]
        assert chances == sorted(chances), setting
    assert len(kinds) == len(KIND_NAMES)


def test_the_kernels_own_logarithm_is_true():
    for rating in 0.002, 0.3, 0.5, 0.998:
        terms = Terms(*estimate_for(ks.deal(2, ks.Rules(5)).view(), rating).terms)
        assert terms.log_odds == pytest.approx(math.log(rating / (1 - rating)), abs=1e-12)
        assert terms.log_draw == pytest.approx(math.log(5), abs=1e-12)


def test_a_sure_line_puts_no_card_on_an_unseen_one():
    """Building by any suit, the beam only counts the places that a card could go."""
    position = ks.deal(
        63,
        ks.Rules(
            draw=1,
            passes=None,
            worry_back=False,
            scoring="standard",
            build="any",
            goal=ks.Goal("4 aces", "30 cards"),
        ),
    )
    end, _, _ = play_fairly(position, ks.Limits(max_nodes=200_000))
    assert end.is_won
