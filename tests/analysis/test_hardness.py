"""Hardness, and deals made to order."""

import collections
import contextlib
import itertools
import json
import threading

import pytest

import klondike_solver as ks
from klondike_solver.analysis import generating
from klondike_solver.answers.requests import answer_to
from klondike_solver.engine import fitted, hardness
from klondike_solver.engine.exact import Decision
from klondike_solver.engine.limits import Clock, UndecidedError
from klondike_solver.game.position import without_worrying_back


def hardness_of(position):
    return hardness.rating_of(position).hardness


def first(count, *arguments, **order):
    return [*itertools.islice(ks.generate(*arguments, **order), count)]


def test_hardness_is_the_same_on_every_machine():
    assert [hardness_of(ks.deal(seed)) for seed in (2, 6, 10)] == [96.0, 72.8, 70.8]


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("rules", [ks.Rules(1), ks.Rules(3), ks.Rules(2, goal="4 aces")], ids=str)
def test_hardness_is_the_share_of_deals_that_are_easier(rules):
    deals = [
        deal for seed in range(1, 460) if ks.decide(deal := ks.deal(seed, rules)) == "winnable"
    ]
    found = sorted(map(hardness_of, deals))
    assert all(abs(each - 100 * at / len(found)) < 9 for at, each in enumerate(found))
    assert max(collections.Counter(found).values()) <= 12


@pytest.mark.slow
def test_the_stored_scales_fit_todays_players():
    stored = json.loads(fitted.SCALES.read_text())[2]["eases"]  # for Draw 1 with one pass
    fresh = hardness.scale_from(ks.Rules(1, 1), 60)
    assert stored[30] < fresh[50] < stored[70]


def test_a_grade_is_a_quarter_of_the_scale_of_hardness():
    grades = {value: hardness.Rating(value, 0).difficulty for value in (0, 24.9, 25, 74.9, 75, 100)}
    assert [*grades.values()] == ["easy", "easy", "medium", "hard", "expert", "expert"]
    deals = sorted(ks.generate(seeds=[114, 168, *range(1, 20)]), key=lambda each: each.hardness)
    places = [[*ks.Difficulty].index(each.difficulty) for each in deals]
    assert places == sorted(places)
    assert {*places} == {0, 1, 2, 3}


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
        ("--hardness 60..80 --difficulty easy", "no easy deal has such a hardness"),
        ("--max-moves 59", "at least 60 moves"),
        ("--goal 746points", "no deal scores more than 745"),
        ("--needs-worry-back --no-worry-back", "these rules forbid it"),
    ],
)
def test_an_impossible_order_is_refused_at_once(klondike, options, cause):
    assert cause in klondike("generate", *options.split()).error


@pytest.mark.parametrize(
    "order", ["--needs-worry-back --hardness 0..1", "--passes 1 --build suit --spaces none"]
)
def test_deals_that_are_too_rare_end_the_search(klondike, monkeypatch, order):
    monkeypatch.setattr(generating, "SECONDS_WITHOUT_DEAL", 0)
    result = klondike("generate", *order.split())
    assert result.status == 3
    assert result.out == ""
    assert "too rare" in result.err


def test_they_end_the_librarys_too_unless_it_is_given_seeds(monkeypatch):
    monkeypatch.setattr(generating, "SECONDS_WITHOUT_DEAL", 0)
    rules = ks.Rules(passes=1, build="suit", spaces="none")
    with pytest.raises(ks.RulesError, match="too rare"):
        next(ks.generate(rules))
    assert [*ks.generate(rules, "1..300")] == []


class Countdown:
    """It cancels the work once it has been asked so many times."""

    def __init__(self, looks):
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


def test_a_scale_stops_when_it_is_cancelled_and_then_carries_on():
    rules = ks.Rules(4, 2)
    attempts = 0
    while True:
        attempts += 1
        with contextlib.suppress(UndecidedError):
            scale = hardness.scale_from(rules, 21, ks.Limits(cancel=Countdown(1)))
            break
    assert attempts > 1
    assert scale == hardness.scale_from(ks.Rules(4, 2, scoring="vegas"), 21)  # made in one go


def test_a_request_stops_at_its_time_limit_and_counts_only_the_seeds_that_it_finished():
    request = {"command": "generate", "count": 1, "seeds": "2", "draw": 6, "passes": 7}
    request["goal"] = "2 aces"
    assert answer_to(request | {"time_limit": 1e-6}) == {"deals": [], "tried": 0, "complete": False}


def test_a_seed_that_takes_a_whole_requests_time_is_passed_over(monkeypatch):
    def out_of_time(*_):
        return Decision(ks.Verdict.UNKNOWN, ks.Limit.TIME, 0)

    monkeypatch.setattr(generating, "decision", out_of_time)
    assert answer_to({"command": "generate", "time_limit": 60})["tried"] == 1


def test_a_deal_that_is_found_as_time_runs_out_is_kept():
    cancel = threading.Event()

    def found_late():
        cancel.set()
        yield "deal"
        yield "another"

    assert [*Clock(ks.Limits(cancel=cancel)).in_time(found_late())] == ["deal"]


def test_the_table_fits_80_columns(klondike):
    lines = klondike("generate", "--count", 2, "--par", "--scoring", "vegas").out.splitlines()
    lines += klondike("generate", "--count", 1, "--shuffle", "microsoft").out.splitlines()
    assert len(lines) == 6
    assert max(map(len, lines)) <= 80
