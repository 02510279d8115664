"""Explanations are true of the real game, and a wrong loss is caught."""

import random
import re
import shutil
import sys

import pytest

import klondike_solver as ks
from klondike_solver.analysis.knots import THOROUGH
from klondike_solver.analysis.losses import explained, prove_loss
from klondike_solver.engine.limits import Clock
from tests.judging import kernel_says_winnable
from tests.positions import midgame, random_moves, typed, under
from tests.search.test_pruning import WON_ONLY_BECAUSE
from tests.support import ROOT, start


def test_the_smallest_kind_of_knot():
    result = ks.explain(ks.deal(15))
    assert result.sentences == (
        "The J♠ in column 6 can never move. It needs a red queen, or the 10♠ on its foundation, "
        "and it lies on all three.",
    )
    assert {*map(str, result.knot.cards)} == {"JS", "QH", "QD", "TS"}
    assert result.checked is True
    assert result.most_home == 20
    assert result.winnable_with == ()
    assert ks.check(result) == ks.Check(valid=True, states=1)


def cards_before(ending, sentences):
    lists = re.findall(
        rf"he ((?:\w+[♣♦♥♠](?:, | and )?)+)(?: in [\w ]+?)? can never {ending}", " ".join(sentences)
    )
    return {ks.Card.from_text(name) for each in lists for name in re.findall(r"\w+[♣♦♥♠]", each)}


@pytest.mark.slow
def test_what_is_said_never_to_happen_does_not_in_random_games():
    claims = 0
    for seed in range(40):
        first = midgame(seed, ks.Rules(draw=1 + seed % 4, worry_back=seed % 3 > 0))
        if kernel_says_winnable(first):
            continue
        sentences = ks.explain(first).sentences
        stuck, hidden, covered = (
            cards_before(ending, sentences)
            for ending in (r"move\.", "be turned", "come to the top")
        )
        claims += len(stuck | hidden | covered)
        for game in range(3):
            position = first
            for move in random_moves(first, random.Random(game), 200):
                position = position.play(move)
                if move.card in stuck:  # only a king with nothing under it can, and to no purpose
                    assert move.card.rank == 13, sentences
                assert not any(map(position.column_of, hidden)), sentences
                assert not covered & {*position.waste[-1:]}, sentences
    assert claims > 30


def test_cards_that_can_each_move_but_not_all():
    position = typed(
        "draw: 1 / passes: 2 / worry-back: no / stock: KD / waste: 9C KC JC / "
        "foundations: 5C QD TH QS / 1: 8C 6C QC | JH / 2: 7C TC KH | KS QH"
    )
    result = ks.explain(position)
    assert result.checked
    assert result.sentences[0].startswith("No line moves both the 10♣ in column 2 and the Q♣")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 21, 22, 31])
def test_each_change_of_rule_wins_and_no_smaller_one_does(seed):
    position = ks.deal(seed, ks.Rules(draw=5, passes=2, worry_back=False))
    changes = ks.explain(position, limits=ks.Limits(memory=16)).winnable_with
    choices = {"draw": [4, 3, 2, 1], "passes": range(3, 26), "worry_back": [True]}
    winning = {
        rule: [v for v in values if kernel_says_winnable(under(position, **{rule: v}))]
        for rule, values in choices.items()
    }
    assert changes == tuple({rule: values[0]} for rule, values in winning.items() if values)


def test_a_winnable_game_and_a_limit():
    result = ks.explain(ks.deal(2))
    assert result.verdict == "winnable"
    assert result.knot is None
    assert result.most_home == 52
    result = ks.explain(ks.deal(2), limits=ks.Limits(max_nodes=1))
    assert result.verdict == "unknown"
    assert result.limit == "nodes"
    assert result.most_home is None
    with pytest.raises(ks.PositionError, match="no knot"):
        ks.check(result)


def test_unknown_cards():
    text = (
        "stock: ??*24 / 1: 7H / 2: ?? | 6S / 3: ??*2 | QD / 4: ??*3 | 3C / "
        "5: KS 5D TS {} | 9D / 6: ??*5 | JC / 7: ??*6 | 2H"
    )
    lost, unclear = (ks.explain(typed(text.format(card))) for card in ("TC", "??"))
    assert lost.verdict == "unwinnable"
    assert lost.most_home is None
    assert ks.check(lost).valid is True
    assert unclear.verdict == "unknown"
    assert unclear.knot is None
    assert unclear.limit is None


def test_verifying_a_study_checks_each_loss():
    (result,) = ks.win_rates(ks.Rules(draw=1), "1..60", verify=True).results
    assert result.proofs_checked + result.proofs_too_large == result.lost
    assert result.proofs_checked > 3


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize(
    ("guard", "guarded", "unguarded"),
    [
        (
            "a loose card is forced home only if it can come back",
            "(state.loose if worry_back else NO_CARDS)",
            "state.loose",
        ),
        ("a safe card needs its twin's suit within three", " & grandchild_ready\n", "\n"),
    ],
)
def test_verifying_catches_a_pruning_rule_without_its_guard(guard, guarded, unguarded, tmp_path):
    package = shutil.copytree(ROOT / "klondike_solver", tmp_path / "klondike_solver")
    source = package / "kernel" / "board" / "forced.py"
    program = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import klondike_solver as ks;"
        f"p = ks.parse_position({ks.format_position(typed(WON_ONLY_BECAUSE[guard]))!r});"
        "print(ks.win_rates(p.rules, deals=[p], verify=True).results[0].won)"
    )
    source.write_text(source.read_text().replace(guarded, unguarded))
    out, err = start([sys.executable, "-c", program], KLONDIKE_KERNEL="python").communicate(
        timeout=300
    )
    assert out == ""
    assert "the checker has refuted" in err


def test_a_card_that_is_home_is_not_said_to_be_needed_there():
    position = typed(
        "passes: 1 / stock: 9H 7D JH JS 8D KS 9D KD QD / foundations: QC AD 7H 9S / 1: TH / "
        "2: KC / 3: QS / 4: KH 6D 5D | 8H / 5: TD / 6: QH 2D 3D TS | JD / 7: 4D"
    )
    text = " ".join(ks.explain(position).sentences)
    assert "the 9♠ must come off its foundation to reach the J♠" in text
    needed = map(ks.Card.from_text, re.findall(r"the (\w+[♣♦♥♠]) on its foundation", text))
    assert not any(map(position.is_home, needed))


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ("1: ?? ?? ?? | JH / 2: KC QH / 3: KH / 4: KS", "and it lies on all three"),
        ("1: ?? ?? ?? | JH / 2: ?? ?? | QH / 3: KH", "K♠ and 10♥ are somewhere under the stuck"),
    ],
)
def test_a_card_that_is_stuck_by_elimination_is_named(columns, words):
    position = typed(f"worry-back: no / foundations: JC KD 9H JS / {columns}")
    result = ks.explain(position)
    text = " ".join(result.sentences)
    assert result.verdict == "unwinnable"
    assert result.knot is None
    assert "J♥ in column 1" in text
    assert words in text


def test_a_short_story_starts_from_the_card_that_keeps_the_goal_back():
    _, proof = explained(ks.deal(20, ks.Rules(passes=1, goal="AS")), ks.Limits())
    assert proof.in_brief.sentences[0].startswith("The 10♦ in column 6 can never move.")
    assert proof.in_brief.sentences[-1] == "In the end, the A♠ can never get home."


def test_a_proof_that_runs_out_of_time_says_so_and_blames_nothing_else():
    proof = prove_loss(ks.deal(15), THOROUGH, Clock(ks.Limits(time_limit=1), seconds_so_far=2))
    assert proof.summary.text == "There was no time to find the reason."
    assert proof.limit == "time"
    assert not proof.checked
