"""Whether a game is won, has no more moves, or can finish by itself."""

import dataclasses
import random

import pytest

import klondike_solver as ks
from klondike_solver.answers.requests import answer_to
from tests.long_run import check_status, status_position
from tests.positions import midgame, typed, under, with_cards_mapped

TEN_STAYS_ON_TOP = "stock: 8H 9H TH / foundations: KC KD 7H KS / 1: KH / 2: QH / 3: JH"


@pytest.mark.thorough
@pytest.mark.slow
def test_it_agrees_with_brute_force():
    outcomes = {check_status(status_position(seed)) for seed in range(250)}
    assert outcomes >= {"won", "stuck", "finishes", "in play"}


def test_a_game_that_can_be_won_need_not_finish_by_itself():
    position = typed(f"draw: 3 / {TEN_STAYS_ON_TOP}")
    assert ks.decide(position) == "winnable"
    assert ks.status(position) == ks.Status(won=False, stuck=False, finish=None)
    assert len(ks.status(typed(f"draw: 1 / {TEN_STAYS_ON_TOP}")).finish) == 9


def test_it_passes_a_card_that_could_go_home_if_taking_it_would_spoil_the_finish():
    position = typed(
        "draw: 2 / stock: QD KC TH QH / foundations: QC JD 9H QS / 3: KH / 4: JH / 5: KS / 7: KD"
    )
    finish = ks.status(position).finish
    assert position.play(*finish).is_won
    assert not any(move.column for move in finish)


def test_a_won_game_is_not_stuck_and_has_nothing_left_to_play():
    assert ks.status(typed("foundations: KC KD KH KS")) == ks.Status(
        won=True, stuck=False, finish=()
    )


def test_it_looks_at_no_face_down_card():
    stuck = 0
    for seed in range(150):
        position = midgame(seed, ks.Rules(3, 1))
        position = position.play(*["draw"] * -(-len(position.stock) // 3))
        hidden = [card for down, _ in position.columns for card in down]
        swaps = dict(zip(hidden, random.Random(seed).sample(hidden, len(hidden)), strict=True))
        mixed = with_cards_mapped(position, lambda card, swaps=swaps: swaps.get(card, card))
        assert ks.status(position) == ks.status(mixed) == ks.status(position.view())
        stuck += ks.status(position).stuck
    assert 10 < stuck < 140


def test_an_unseen_stock_card_is_a_card_to_turn():
    position = typed("draw: 1 / stock: KH / foundations: KC KD 9H KS / 1: TH JH | QH")
    assert ks.status(
        dataclasses.replace(position, rules=ks.Rules(1, spaces="none", worry_back=False))
    ).stuck
    assert not ks.status(
        typed("spaces: none / stock: ?? / foundations: KC KD 9H KS / 1: ?? ?? | QH")
    ).stuck


@pytest.mark.parametrize(
    "text",
    [
        "goal: KC / stock: KC TS KS JS / foundations: QC TD QH 7S / 1: 9S 8S JD QD KH KD | QS",
        "draw: 2 / passes: 3 / goal: 105 points / score: 100 / waste: KD / "
        "foundations: JC 9D QH 7S / 1: 8S TD QD 9S KH JD | TS / 2: QS QC KS KC | JS",
    ],
)
def test_a_game_is_not_stuck_while_its_goal_can_be_met(text):
    position = typed(text)
    assert ks.decide(position) == "winnable"
    assert ks.status(position).stuck is False
    assert ks.status(under(position, goal=())).stuck is True


def test_batch_gives_the_same():
    request = {"command": "status", "position": f"draw: 1\n{TEN_STAYS_ON_TOP}".replace("/", "\n")}
    assert answer_to(request) == vars(ks.status(ks.parse_position(request["position"])))
    assert answer_to({"command": "status", "seed": 2}) == {
        "won": False,
        "stuck": False,
        "finish": None,
    }
