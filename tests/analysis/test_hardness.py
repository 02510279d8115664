"""Hardness, and deals made to order."""

import collections
import itertools
import json

import pytest

import klondike_solver as ks
from klondike_solver.analysis import hardness
from klondike_solver.app import generate
from klondike_solver.game.position import without_worrying_back


def first(count, *arguments, **order):
    return [*itertools.islice(ks.generate(*arguments, **order), count)]


def test_hardness_is_the_same_on_every_machine():
    assert [hardness.hardness_of(ks.deal(seed)) for seed in (2, 6, 10)] == [96.0, 72.8, 70.8]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ks.Rules(1), ks.Rules(3), ks.Rules(2, goal="4 aces")], ids=str)
def test_hardness_is_the_share_of_deals_that_are_easier(rules):
    deals = [
        deal for seed in range(1, 460) if ks.decide(deal := ks.deal(seed, rules)) == "winnable"
    ]
    found = sorted(map(hardness.hardness_of, deals))
    assert all(abs(each - 100 * at / len(found)) < 9 for at, each in enumerate(found))
    assert max(collections.Counter(found).values()) <= 12


@pytest.mark.slow
def test_the_stored_scales_fit_todays_players():
    stored = json.loads(hardness.SCALES.read_text())["Draw 1, 1 pass"]
    fresh = hardness.scale_from(ks.Rules(1, 1), 60)
    assert stored[30] < fresh[50] < stored[70]


def test_deals_are_made_to_any_mix_of_orders():
    rules = ks.Rules(goal="3 jacks")
    for deal in first(2, rules, hardness=(20, 70), max_moves=90):
        assert 20 <= deal.hardness <= 70
        assert deal.position.play(*deal.moves).is_won
        assert sum(move.kind != "redeal" for move in deal.moves) <= 90
    (deal,) = first(1, needs_worry_back=True, hardness="50..")
    assert ks.decide(without_worrying_back(deal.position)) == "unwinnable"
    assert deal.position.play(*deal.moves).is_won


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--hardness 80..60", "hardness is a band"),
        ("--hardness 70", "hardness is a band"),
        ("--max-moves 59", "at least 60 moves"),
        ("--goal 746points", "no deal scores more than 745"),
        ("--needs-worry-back --no-worry-back", "these rules forbid it"),
    ],
)
def test_an_impossible_order_is_refused_at_once(klondike, options, cause):
    assert cause in klondike("generate", *options.split()).error


def test_deals_that_are_too_rare_end_the_search(klondike, monkeypatch):
    monkeypatch.setattr(generate, "PATIENCE", 0)
    result = klondike("generate", "--needs-worry-back", "--hardness", "0..1")
    assert (result.status, result.out) == (3, "")
    assert "too rare" in result.err


def test_the_table_fits_80_columns(klondike):
    lines = klondike("generate", "--count", 2, "--par", "--scoring", "vegas").out.splitlines()
    lines += klondike("generate", "--count", 1, "--shuffle", "microsoft").out.splitlines()
    assert len(lines) == 6
    assert max(map(len, lines)) <= 80
