"""For each guard on a pruning rule, a position that gets the wrong verdict without it.

A win needs no referee, as it is replayed. A loss is confirmed by brute force or by lonelybot.
"""

import numpy as np
import pytest

import klondike_solver as ks
from klondike_solver.search.kernel.exact.table import LOST
from tests import brute_force
from tests.judging import eager_ladder, kernel_wins, shared_search
from tests.positions import typed

WON_ONLY_BECAUSE = {
    "a loose card is forced home only if it can come back": (
        "draw: 3 / passes: 3 / worry-back: no / waste: JH KS KH / foundations: KC JD 8H QS / "
        "2: TH | KD / 3: 9H QD | QH"
    ),
    "a top is not forced home, as it cannot come back": (
        "draw: 3 / passes: 1 / waste: KH KC KD JS TC / foundations: 8C QD JH TS / 1: QS / 2: 9C "
        "KS JC | QH / 5: QC"
    ),
    "a safe card needs its twin's suit within three": (
        "draw: 1 / passes: 3 / worry-back: no / waste: QD / foundations: QC TD QH 9S / 1: KC | KH"
        " QS JD / 2: KS TS KD | JS"
    ),
    "a safe card needs the other colour within two": (
        "draw: 1 / passes: 1 / worry-back: no / waste: JC KC KD QC / foundations: 9C QD JH KS / "
        "1: KH / 5: TC / 6: QH"
    ),
    "children at home are enough only without worrying back": (
        "draw: 3 / passes: 1 / waste: KD 6S JH TS 7S / foundations: 9C JD TH 5S / 1: 8S | KC / "
        "2: QC 9S TC | KS / 3: JC QD | QH / 4: KH JS | QS"
    ),
    "home stands in for the tableau only with worrying back": (
        "draw: 3 / passes: 3 / worry-back: no / waste: JH KS KH / foundations: KC JD 8H QS / "
        "2: TH | KD / 3: 9H QD | QH"
    ),
    "home stands in for the tableau only for an uncovered card": (
        "draw: 1 / stock: QH / foundations: 6C QD 9H QS / 1: KD KH 8C JH | TH / 2: 7C QC TC JC KS"
        " KC | 9C"
    ),
    "a last card moves aside once a column is wanted": (
        "draw: 3 / worry-back: no / waste: 9D / foundations: KC 6D TH TS / 1: QH | KS / 2: TD "
        "JH | QS / 3: KH / 4: JD / 5: JS | 8D / 6: QD / 7: 7D | KD"
    ),
    "a last card does not wait if its support has a king": (
        "draw: 3 / waste: KC 7C / foundations: 4C KD 5H 7S / 1: TC | 8H / 2: 5C | JC / 3: 9S JH "
        "6H | TS / 4: KH TH | 7H / 5: 6C | QH JS / 6: 9C 8S 9H | KS / 7: QS 8C | QC"
    ),
    "nor if a king lies over its support on a foundation": (
        "draw: 1 / passes: 1 / waste: TH 9H 8H 7H 6H 5H 4H 3H 2H AH 9C 8C 7C 6C 5C 4C 3C 2C AC 3S"
        " QS KS / foundations: KD 2S / 1: TS / 2: KH QC / 3: KC / 4: JC TC 7S | 4S / 5: QH JH "
        "8S | 5S / 6: JS 9S | 6S"
    ),
    "both twins are tried as support": (
        "draw: 3 / passes: 1 / waste: KH KC KD JS TC / foundations: 8C QD JH TS / 1: QS / 2: 9C "
        "KS JC | QH / 5: QC"
    ),
    "a twin comes down to take the run off a card": (
        "draw: 1 / passes: 2 / waste: QH 8C / foundations: 6C TD JH 5S / 1: 7C 9C KS 6S KC "
        "KD | QD / 2: 7S 9S JS 8S TC JC | QS / 3: JD QC TS | KH"
    ),
    "reserve cards go home ahead of a higher card": (
        "draw: 1 / stock: JS / foundations: TC QD 7H TS / 1: QC TH KS JH | QH / 2: KH 8H JC 9H "
        "KD | QS / 7: KC"
    ),
    "a state met again is searched for new stock cards": (
        "draw: 3 / passes: 2 / worry-back: no / stock: QH QD KS 9H JH 8H / foundations: QC JD 7H "
        "JS / 1: KD KC QS KH | TH"
    ),
    "an easier rung reaches all that the real game could": (
        "draw: 4 / passes: 2 / worry-back: no / stock: KD TC KC QS JC / foundations: 9C QD KH JS "
        "/ 1: QC / 3: KS"
    ),
    "deadlock allows for worrying back": (
        "draw: 3 / passes: 1 / waste: QC 9C / foundations: 7C KD QH QS / 2: 8C KS JC | TC / "
        "3: KC | KH"
    ),
    "deadlock frees the slot of a card that can go home": (
        "draw: 3 / passes: 3 / worry-back: no / waste: KD 9S / foundations: KC JD QH 8S / 2: QS "
        "KS | QD JS / 3: TS / 4: KH"
    ),
    "deadlock reaches the card under a played one": (
        "draw: 4 / passes: 2 / worry-back: no / stock: KD TC KC QS JC / foundations: 9C QD KH JS "
        "/ 1: QC / 3: KS"
    ),
    "deadlock allows for later passes being shifted": (
        "draw: 3 / passes: 2 / worry-back: no / stock: QH QD KS 9H JH 8H / foundations: QC JD 7H "
        "JS / 1: KD KC QS KH | TH"
    ),
}

LOST_ONLY_BECAUSE = {
    "a stock card is never forced home": (
        "draw: 4 / passes: 2 / worry-back: no / stock: KD TC QC QS JC / foundations: 9C QD KH JS "
        "/ 1: KC / 3: KS"
    ),
    "a covered card is never forced home": (
        "draw: 4 / passes: 3 / pass: 2 / stock: KS 9H QH TH KH QD / foundations: QC TD 8H JS / "
        "1: KC / 2: JH / 4: KD | QS JD"
    ),
    "support comes from home only with worrying back": (
        "draw: 2 / passes: 2 / pass: 2 / worry-back: no / stock: KC QD TD / waste: QC JD / "
        "foundations: TC 9D KH KS / 3: KD | JC"
    ),
    "a game is not won while stock cards obey the draw rule": (
        "draw: 4 / passes: 2 / worry-back: no / stock: KD TC QC QS JC / foundations: 9C QD KH JS "
        "/ 1: KC / 3: KS"
    ),
}

DEALS_WON_ONLY_BECAUSE = {
    "home stands in for the tableau only if no reserve card must go first": (15046, ks.Rules(1)),
    "a card is tried again if more redeals are left": (2, ks.Rules(3, passes=3)),
    "deadlock draws on from a played card": (681, ks.Rules(3)),
}


@pytest.mark.parametrize("guard", WON_ONLY_BECAUSE)
def test_wins(guard):
    assert kernel_wins(typed(WON_ONLY_BECAUSE[guard]))
    with eager_ladder():
        assert kernel_wins(typed(WON_ONLY_BECAUSE[guard]))


@pytest.mark.parametrize("guard", LOST_ONLY_BECAUSE)
def test_losses(guard):
    position = typed(LOST_ONLY_BECAUSE[guard])
    assert not brute_force.is_winnable(position)
    assert not kernel_wins(position)


@pytest.mark.parametrize("guard", DEALS_WON_ONLY_BECAUSE)
def test_deals(guard):
    assert kernel_wins(ks.deal(*DEALS_WON_ONLY_BECAUSE[guard]))


def test_a_card_going_home_holds_its_slot_while_its_support_comes_down():
    assert not kernel_wins(ks.deal(4793, ks.Rules(draw=1)))  # or else a win fails to replay


def test_no_member_of_an_open_circle_is_in_the_table():
    exact, waiting = shared_search(), 0
    for nodes in range(100, 201):
        exact.decide(ks.deal(719, ks.Rules(draw=1)), ks.Limits(max_nodes=nodes))
        work = exact._work
        search, table = work.search[0], work.table[0]
        entries = np.asarray(work.arena)[table.start : table.start + table.capacity]
        lost = set(entries["key"][entries["fact"] & LOST != 0])
        assert not lost & set(work.members[: search.member_count])
        waiting += search.member_count > search.depth + 1
    assert waiting
