"""A cause is a value, which each screen words for its own user."""

import ast
import base64
import copy
import json
import pickle
import re

import pytest

import klondike_solver as ks
from klondike_solver.analysis.knots import BRIEF
from klondike_solver.analysis.losses import explained, prove_loss
from klondike_solver.answers.blocks import Advice
from klondike_solver.answers.coach import CoachQuestion
from klondike_solver.answers.requests import answer_to, reply_to
from klondike_solver.engine.limits import Clock
from klondike_solver.game.errors import WrongValueError, errors_begun_with
from tests.positions import typed
from tests.support import ROOT, cards_named
from tests.web.test_screens import asked

OPTION_OR_PAGE = re.compile(r"(?<![\w-])--[a-z]|docs/|\.md\b|klondike show")
ANOTHER_FORMAT = "<!DOCTYPE html>\n<html></html>"


def texts_in(path):
    """The strings in a source file, other than its docstrings."""
    tree = ast.parse(path.read_text("utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [
        node.value for node in constants if isinstance(node.value, str) and node not in docstrings
    ]


def test_only_the_command_names_an_option_or_a_page_of_the_manual():
    package = ROOT / "klondike_solver"
    paths = [path for path in package.rglob("*.py") if package / "cli" not in path.parents]
    assert len(paths) > 100
    assert [text for path in paths for text in texts_in(path) if OPTION_OR_PAGE.search(text)] == []


def test_each_screen_gives_its_own_remedy(klondike, tmp_path):
    (tmp_path / "page.html").write_text(ANOTHER_FORMAT)
    cause = "line 1: this page is in a format that we do not read; "
    assert (
        f"{cause}those that we read are in docs/formats.md" in klondike("show", "page.html").error
    )
    assert asked(action="text", value=ANOTHER_FORMAT)["error"].startswith(f"{cause}use the coach")
    with pytest.raises(ks.PositionError, match=f"^{cause}type the cards"):
        ks.parse_position(ANOTHER_FORMAT)


def test_a_phone_is_told_what_to_do_with_a_picture():
    picture = base64.b64encode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").decode()
    assert asked(action="file", value=picture)["error"].endswith("so use the coach")


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"score": "lots"}, "the score must be like 120 or -$12, not 'lots'"),
        ({"pass_number": "two"}, 'the pass must be a whole number, not "two"'),
        ({"max_moves": "few"}, 'the most moves must be a whole number of at least 0, not "few"'),
        ({"max_moves": -1}, "the most moves must be a whole number of at least 0, not -1"),
    ],
)
def test_the_page_names_the_box_of_the_form(choices, message):
    assert asked(action="set-up", choices=choices)["error"] == message


def test_settings_that_clash_are_named_as_they_were_given(klondike):
    refusal = klondike("solve", "--seed", 2, "--quick", "--shortest").error
    assert "give only one of --quick, --shortest and --best-score" in refusal
    request = json.dumps({"command": "solve", "seed": 2, "quick": True, "shortest": True})
    answer = reply_to(request.encode(), answer_to)
    assert answer["error"] == "give only one of quick, shortest and best_score"


def slip_after(*replies):
    """What the coach says to the last of some replies in a new game."""
    coach = ks.Coach(limits=ks.Limits(max_nodes=1000))
    for reply in "5H 8S 10S 9H 10H 8C 2D", *replies:
        answer = CoachQuestion(coach, reply).answer()
    (slip,) = answer.words
    return slip


def test_the_coach_does_not_take_an_illegal_move_for_a_mistyped_card():
    slip = slip_after("5H:1")
    assert slip.lead.endswith("5♥ is already in column 1.")
    assert slip.advice is Advice.TRY_AGAIN


def test_the_coach_offers_to_fix_a_card_that_has_been_typed_twice():
    slip = slip_after("8C:4", "5H")
    assert slip.lead == "The 5♥ is already in column 1."
    assert slip.advice is Advice.FIX_CARD


@pytest.mark.parametrize("copied", [copy.copy, lambda error: pickle.loads(pickle.dumps(error))])
def test_an_error_keeps_its_class_and_data_through_places_and_copies(copied):
    with (
        pytest.raises(WrongValueError) as raised,
        errors_begun_with("game.txt: "),
        errors_begun_with("line 3: "),
    ):
        ks.Rules(draw=0)
    error = copied(raised.value)
    assert type(error) is WrongValueError
    assert error.key == "draw"
    assert str(error) == "game.txt: line 3: draw must be a number from 1 to 24, not 0"


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [ks.Rules(), ks.Rules(spaces="any"), ks.Rules(build="suit"), ks.Rules(goal="3 jacks")],
    ids=str,
)
def test_a_reason_knows_just_the_cards_that_it_names(rules):
    deals = (ks.deal(seed, rules) for seed in range(1, 120))
    lost = [deal for deal in deals if ks.decide(deal) is ks.Verdict.UNWINNABLE][:8]
    assert len(lost) > 3
    for deal in lost:
        proof = prove_loss(deal, BRIEF, Clock(ks.Limits()))
        for passage in proof.summary, proof.in_brief, proof.in_full:
            assert passage.named == set(cards_named(passage.sentences))


def test_a_reason_with_no_knot_knows_the_cards_that_it_names():
    view = typed("foundations: KC KD 8H KS / worry-back: no / 1: ?? ?? ?? ?? | QH")
    explanation, proof = explained(view, ks.Limits())
    assert explanation.verdict is ks.Verdict.UNWINNABLE
    assert proof.in_full.named
    assert proof.in_full.named == set(cards_named(explanation.sentences))
