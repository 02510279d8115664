"""A program's own deals, in each form that it might hold them."""

import threading

import numpy as np
import pytest

import klondike_solver as ks
from klondike_solver.deals.sources import Decks
from tests.positions import midgame, under

SEEDS = range(1, 41)
ARRAY = np.array([[*deck] for deck in Decks(SEEDS)], np.int8)
RULES = ks.Rules(draw=4)
FORMS = {
    "an array": lambda: ARRAY,
    "a wide array by columns": lambda: np.asfortranarray(ARRAY, np.uint64),
    "numbers": ARRAY.tolist,
    "rows": lambda: iter(ARRAY),
    "cards": lambda: [[ks.DECK[n] for n in row] for row in ARRAY],
    "names": lambda: [[ks.DECK[n].symbol for n in row] for row in ARRAY],
    "an array of names": lambda: np.array([[str(ks.DECK[n]) for n in row] for row in ARRAY]),
    "digits": lambda: (ks.format_position(ks.deal(seed), "digits") for seed in SEEDS),
    "positions": lambda: [ks.deal(seed) for seed in SEEDS],
}


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_answers(form):
    expected = [ks.solve(ks.deal(seed, RULES), effort="quick").verdict for seed in SEEDS]
    assert ks.decide_all(FORMS[form](), RULES, jobs=2) == expected
    assert ks.win_rates(RULES, deals=FORMS[form]()) == ks.win_rates(RULES, SEEDS)


def test_a_position_keeps_its_own_rules_unless_others_are_given():
    positions = [midgame(seed) for seed in range(30)]
    own = [*map(ks.decide, positions), ks.decide(ks.deal(1))]
    assert ks.decide_all([*positions, ARRAY[0]]) == own
    easier = [ks.decide(under(each, draw=1, passes=None, worry_back=True)) for each in positions]
    assert ks.decide_all(positions, ks.Rules(draw=1)) == easier != own[:-1]
    study = ks.win_rates(ks.Rules(draw=1), deals=positions, verify=True)
    assert study.results[0].won == easier.count(ks.Verdict.WINNABLE)


def test_a_list_carries_on_the_results_of_a_file_with_the_same_deals(tmp_path):
    (tmp_path / "deals").write_text("".join(FORMS["digits"]()))
    study = ks.win_rates(deals=tmp_path / "deals", out=tmp_path / "rows")
    assert ks.win_rates(deals=ARRAY, out=tmp_path / "rows") == study
    with pytest.raises(ks.ResultsFileError, match="other deals"):
        ks.win_rates(deals=ARRAY[::-1], out=tmp_path / "rows")


def test_limits_give_unknown():
    (cancel := threading.Event()).set()
    assert ks.decide(ks.deal(2), limits=ks.Limits(max_nodes=1)) is ks.Verdict.UNKNOWN
    assert ks.decide_all(ARRAY[1:3], limits=ks.Limits(max_nodes=1)) == ["unknown"] * 2
    assert ks.decide_all(ARRAY, limits=ks.Limits(cancel=cancel)) == ["unknown"] * len(ARRAY)
    assert ks.decide_all([]) == ks.decide_all(ARRAY[:0]) == []


@pytest.mark.parametrize(
    ("deals", "message"),
    [
        (ARRAY[0], r"shape \(n, 52\)"),
        (ARRAY / 1, "holds float64"),
        (ARRAY + 1, r"deals\[0\]: '52' is not a card"),
        (np.vstack([ARRAY, ARRAY[0] + 256 * np.arange(52)]), r"deals\[40\]"),
        ([ARRAY[0], [0, *range(51)]], r"deals\[1\]: .*A♣ is also"),
        ([range(51)], "52 cards, not 51"),
        (["0530" * 10], r"deals\[0\]: 40 digits"),
        ([1, 2], "a deal is a Position, 156 digits or 52 cards"),
        (["?? " * 52], "unknown"),
        ("053094", "not one text"),
    ],
)
def test_a_bad_deal_is_named(deals, message):
    with pytest.raises(ks.PositionError, match=message):
        ks.decide_all(deals)


def test_a_deck_of_names_or_numbers():
    names = [str(ks.DECK[number]).lower() for number in ARRAY[1]]
    decks = names, " ".join(names), ARRAY[1], ARRAY[1].tolist()
    assert {ks.Position.from_deck(deck) for deck in decks} == {ks.deal(2)}
