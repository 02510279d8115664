"""A coaching session as JSON, which a program can keep anywhere."""

import json

import pytest

import klondike_solver as ks
from tests.positions import LOSING_MOVES

SEVEN = "5H 8S TS 9H TH 8C 2D"  # seed 2


def through_text(coach, **options):
    return ks.Coach.from_session(json.loads(json.dumps(coach.session)), **options)


def state(coach):
    return coach.start, coach.moves, coach.turn, coach.session


@pytest.mark.thorough
@pytest.mark.parametrize("undo", [False, True])
@pytest.mark.parametrize("rules", [ks.Rules(), ks.Rules(3, 3, worry_back=False)], ids=str)
@pytest.mark.slow
def test_a_coach_made_afresh_at_every_step_keeps_up_with_one_that_lasts(rules, undo):
    lasting = ks.Coach(rules, undo=undo)
    fresh = ks.Coach(rules, undo=undo)
    for method, *arguments in (
        ("tell", SEVEN),
        ("played", "8C:4"),
        ("tell", "9C"),
        ("played", "draw"),
        ("tell", "? 4D 7C"),
        ("correct", "7C", "7H"),
        ("back",),
    ):
        fresh = through_text(fresh)
        assert getattr(fresh, method)(*arguments) == getattr(lasting, method)(*arguments)
        assert state(through_text(fresh)) == state(lasting)


@pytest.fixture
def coach():
    coach = ks.Coach()
    coach.tell(SEVEN)
    return coach


def test_a_session_is_what_a_file_holds(coach, tmp_path):
    coach.save(tmp_path / "session")
    assert json.loads((tmp_path / "session").read_text()) == coach.session


def test_a_session_shares_nothing_with_a_coach(coach):
    session = coach.session
    before = json.dumps(coach.session)
    ks.Coach.from_session(session).tell("8D 4D 7H")
    assert json.dumps(session) == before
    session["steps"][0]["cards"].clear()
    assert json.dumps(coach.session) == before


def test_undo_and_limits_can_be_given_on_taking_a_session_up():
    coach = ks.Coach(ks.deal(4711))
    assert coach.played(LOSING_MOVES).outcome == through_text(coach).turn.outcome == "lost"
    allowed = through_text(coach, undo=True)
    assert allowed.turn.outcome == through_text(allowed).turn.outcome == "won"
    assert through_text(allowed, limits=ks.Limits(max_nodes=1)).turn.limit == "nodes"


@pytest.mark.parametrize("session", [None, "text", [], {}, {"format": "other", "version": 1}])
def test_what_is_no_session(session):
    with pytest.raises(ks.PositionError, match="not a session"):
        ks.Coach.from_session(session)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": None}, "has no known version"),
        ({"undo": "no"}, "is damaged: undo must be"),
        ({"start": ["1: 5H 5H"]}, "is damaged"),
        ({"steps": [3]}, "step 1: a JSON object is needed"),
        ({"steps": [{}]}, 'step 1: "undo" is missing'),
    ],
    ids=str,
)
def test_a_damaged_session(coach, changes, message):
    with pytest.raises(ks.PositionError, match=message):
        ks.Coach.from_session(coach.session | changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"undo": -1}, "undo"),
        ({"undo": True}, "undo must be"),
        ({"moves": ["jump"]}, "jump"),
        ({"cards": ["8D"]}, "3 cards"),
        ({"cards": ["8D", "4D", "5H"]}, "already in column 1"),
    ],
    ids=str,
)
def test_a_damaged_step_is_named(coach, changes, message):
    session = coach.session
    session["steps"][1] |= changes
    with pytest.raises(ks.PositionError, match=f"step 2: .*{message}"):
        ks.Coach.from_session(session)
