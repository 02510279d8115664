"""The searches under other rules for spaces and building."""

import collections
import itertools
import json

import pytest

import klondike_solver as ks
from klondike_solver.engine import exact
from tests import long_run
from tests.judging import check_tightest_bound, eager_ladder, kernel_says_winnable, kernel_wins
from tests.positions import small_position, typed
from tests.support import ROOT

pytestmark = pytest.mark.slow  # they have machine code of their own

VARIANTS = [*itertools.product(ks.Spaces, ks.Build)][1:]


def test_verdicts_and_the_most_cards_home_agree_with_the_reference():
    for line in (ROOT / "data" / "other-rules.jsonl").read_text().splitlines():
        row = json.loads(line)
        position = ks.parse_position(row["position"])
        assert ks.solve(position).verdict == row["verdict"], row
        with eager_ladder():
            found = exact.decide(position, ks.Limits(), counts_home=True, wants_line=True)
        assert found.cards_home == row["most_home"], row


@pytest.mark.parametrize(("spaces", "build"), VARIANTS)
def test_verdicts_agree_with_brute_force(spaces, build):
    positions = (small_position(seed, 7, 12, spaces=spaces, build=build) for seed in range(40))
    assert collections.Counter(map(long_run.check_verdict, positions))["won"] > 5


@pytest.mark.parametrize(("spaces", "build"), VARIANTS)
def test_the_checker_confirms_losses_and_refutes_wins(spaces, build):
    deals = (ks.deal(seed, ks.Rules(spaces=spaces, build=build)) for seed in itertools.count(1))
    lost = ks.explain(next(deal for deal in deals if not kernel_says_winnable(deal)))
    assert lost.checked
    assert lost.sentences
    fewer = lost.knot._replace(cards=lost.knot.cards[1:])
    assert not ks.check(ks.Explanation(**vars(lost) | {"knot": fewer})).valid


def test_an_easier_rule_loses_no_win():
    def won(spaces, build):
        deals = (ks.deal(seed, ks.Rules(spaces=spaces, build=build)) for seed in range(1, 101))
        return {seed for seed, deal in enumerate(deals) if kernel_says_winnable(deal)}

    table = {each: won(*each) for each in itertools.product(ks.Spaces, ks.Build)}
    assert all(table["none", it] <= table["kings", it] <= table["any", it] for it in ks.Build)
    assert all(table[it, "suit"] | table[it, "alternate"] <= table[it, "any"] for it in ks.Spaces)


WON_ONLY_BECAUSE = {
    "no step sleeps if any card may fill a space": (
        "draw: 1 / worry-back: no / spaces: any / foundations: 6C 8D 9H 4S / 1: 7C 5S 9C JH | QD / "
        "2: KS / 3: 9D 8S JC | KD / 4: JS / 5: 9S TH 6S | QH / 6: JD TD TS | KH / "
        "7: 7S 8C TC QC QS | KC"
    ),
    "a card comes back from home to take a parked one": (
        "draw: 1 / spaces: any / foundations: 4C 8D 7H JS / 1: TC 9H / 2: 8C 5C KD 9D JH QD | KS "
        "QH / 3: 8H TD | QS / 4: TH / 5: KC | 7C / 6: 6C / 7: 9C JD JC | KH QC"
    ),
    "a card is not forced home by way of an empty column": (
        "draw: 1 / spaces: any / foundations: 4C 8D 7H JS / 1: TC 9H / 2: 8C 5C KD 9D JH QD | KS "
        "QH / 3: 8H TD | QS / 4: 7C / 5: 9C | TH / 6: 6C / 7: KC JD JC | KH QC"
    ),
    "by any suit, a safe card needs all four children ready": (
        "draw: 3 / passes: 1 / worry-back: no / build: any / waste: JS JH 8S TC TD QC / "
        "foundations: 9C 7D 9H 6S / 1: TS 9D JD KS | 9S / 2: KH 7S QD TH | 8D / 3: JC QH KC KD | QS"
    ),
}


@pytest.mark.parametrize("guard", WON_ONLY_BECAUSE)
def test_each_guard_saves_a_win(guard):
    assert kernel_wins(typed(WON_ONLY_BECAUSE[guard]))


THIS_SHORT_ONLY_BECAUSE = {
    "a run is parked to let the card under it go home": (
        "spaces: any / goal: 9H / foundations: 6C KD 8H KS / 1: | 9H 8C / "
        "2: 7C 9C TC JC QC | KC / 3: TH JH QH | KH"
    ),
    "a parked card moves onto a parent when no column is empty": (
        "draw: 1 / passes: 1 / worry-back: no / spaces: any / goal: JH / waste: KD KC / "
        "foundations: 7C JD TH 7S / 1: KH / 2: 8C | QS / 3: TS / 4: 9S 8S | 9C / 5: QD JS | JC / "
        "6: JH KS | QH / 7: QC | TC"
    ),
}


@pytest.mark.parametrize("guard", THIS_SHORT_ONLY_BECAUSE)
def test_each_guard_saves_a_move(guard):
    check_tightest_bound(typed(THIS_SHORT_ONLY_BECAUSE[guard]))


@pytest.mark.parametrize("name", ["lengths", "scores"])
def test_short_wins_and_scores_agree_with_brute_force_if_any_card_fills_a_space(name):
    positions = (small_position(seed, 4, 5, spaces="any") for seed in range(14))
    assert collections.Counter(map(long_run.CHECKS[name], positions))["won"] > 5


def test_one_thread_plays_several_variants_in_turn():
    rule_sets = [ks.Rules(spaces=spaces) for spaces in ks.Spaces] * 2
    hints = [ks.hint(ks.deal(5, rules), fair=True).rating for rules in rule_sets]
    assert hints[:3] == hints[3:]
    assert hints[1] > hints[0] > (hints[2] or 0)
