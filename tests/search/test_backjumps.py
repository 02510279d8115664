"""For each guard on backjumping, and on the last passes, a win that is missed without it.

A few guards have no such position that we know of. For those, a loss's obstacles are looked at.
"""

import pytest

import klondike_solver as ks
from klondike_solver.engine import exact
from klondike_solver.kernel.board.bits import ALL_CARDS, bit_of
from klondike_solver.kernel.board.deadlock import ANYTHING, StockAccess, Suspects, deadlock_in
from klondike_solver.kernel.board.obstacles import Standstill, obstacles_in
from klondike_solver.kernel.board.state import read_layout
from klondike_solver.kernel.board.stock import reach_from
from klondike_solver.kernel.exact.backjumps import obstacles_of
from klondike_solver.kernel.exact.table import entry_for
from tests.judging import eager_ladder, kernel_memory, kernel_wins, with_settings
from tests.positions import typed

WON_ONLY_BECAUSE = {
    "a card that holds its twin's slot is an obstacle": (
        "draw: 3 / passes: 3 / pass: 2 / worry-back: no / stock: KS / waste: KD 9S QS KH TC 8S / "
        "foundations: 9C JD TH 7S / 2: JC / 3: JS | QC JH TS / 5: KC QH / 7: QD"
    ),
    "so is a king that holds a column which another king needs": (
        "draw: 1 / passes: 1 / foundations: KC 7D 4H JS / 1: TD / 2: QD | 9H / 3: 5H 8D 6H KH TH |"
        " 7H / 4: KS QH / 5: 8H JD | 9D / 7: KD QS JH"
    ),
    "so is a card that covers one which could go home": (
        "draw: 3 / worry-back: no / stock: QD TH / waste: KD 7H QS KH JH / foundations: JC JD 6H "
        "TS / 4: QC | 8H / 5: KC QH JS / 6: KS / 7: 9H"
    ),
    "so is a parent that has gone home": (
        "draw: 3 / passes: 3 / pass: 3 / worry-back: no / stock: JS QS / waste: KS KD KH / "
        "foundations: JC JD TH 8S / 1: KC QH / 2: 9S / 3: QD | QC JH TS"
    ),
    "so are the cards on that parent in its foundation": (
        "draw: 3 / pass: 2 / stock: 9D 6D 7D QH 9C 8D / foundations: 8C 5D JH TS / 2: QC | KH / 3:"
        " JD TC / 4: JC | KD QS / 6: KC QD JS TD / 7: KS"
    ),
    "even if a free card lies between": (
        "draw: 1 / stock: JS / waste: JC QC / foundations: 9C 6D JH TS / 1: KS QD / 2: TC 8D KD | "
        "9D / 3: TD / 4: JD | KC / 7: 7D QH | KH QS"
    ),
    "so is a card that holds the slot of some support": (
        "draw: 3 / waste: TH JD / foundations: JC 7D 8H TS / 1: JH / 2: QH / 3: 8D 9H KH KD | QS /"
        " 4: 9D JS KC | TD / 6: KS QD | QC"
    ),
    "so is the support of some support": (
        "draw: 3 / stock: JC KS 8C KH 5C / foundations: 2C KD QH 8S / 1: KC / 2: QS | 9S / 3: 9C /"
        " 4: 6C 4C | 7C / 6: 3C JS TS TC | QC"
    ),
    "so is a twin that could take the run off a card": (
        "draw: 1 / passes: 2 / foundations: 8C AD JH JS / 1: KC QH / 2: 9D KH KD | QC JD / 3: QS /"
        " 4: JC 6D TD TC 2D | 3D / 5: 4D QD 5D 9C | 8D / 6: 7D / 7: KS"
    ),
    "a state adds the obstacles to the moves that it lacks": (
        "draw: 3 / passes: 3 / pass: 3 / worry-back: no / stock: JS QS / waste: KS KD KH / "
        "foundations: JC JD TH 8S / 1: KC QH / 2: 9S / 3: QD | QC JH TS"
    ),
    "those moves include the stock's": (
        "draw: 3 / passes: 3 / pass: 3 / worry-back: no / stock: JS QS / waste: KS KD KH / "
        "foundations: JC JD TH 8S / 1: KC QH / 2: 9S / 3: QD | QC JH TS"
    ),
    "it keeps the obstacles of all its steps": (
        "draw: 4 / passes: 2 / pass: 2 / worry-back: no / stock: TS JC / foundations: TC 8D QH 7S "
        "/ 1: KD / 2: 8S 9S JD | QC / 4: KC | TD / 5: KS / 6: 9D / 7: KH QS | QD JS"
    ),
    "and of those that are asleep": (
        "draw: 4 / passes: 2 / pass: 2 / worry-back: no / stock: TS JC / foundations: TC 8D QH 7S "
        "/ 1: KD / 2: 8S 9S JD | QC / 4: KC | TD / 5: KS / 6: 9D / 7: KH QS | QD JS"
    ),
    "a deadlock has obstacles": (
        "draw: 4 / passes: 1 / stock: 6D KC 7D / waste: KD TD 8D / foundations: QC 4D KH JS / 1: "
        "QS JD / 3: 5D / 5: 9D / 6: QD / 7: KS"
    ),
    "they are from each time that the test had to draw": (
        "draw: 2 / passes: 2 / pass: 2 / worry-back: no / stock: TS JS KS 8S / waste: QD 9S 7S KD "
        "/ foundations: QC 9D QH 5S / 1: TD / 4: KH QS JD / 6: KC | 6S"
    ),
    "they include those of the waste's top": (
        "draw: 2 / passes: 1 / waste: 6S QD QS 8D JD / foundations: JC 7D JH 5S / 1: KC | 7S / 2: "
        "QH JS TD / 3: TS / 4: 9D KD KS 8S QC | 9S / 6: KH"
    ),
    "the table keeps a loss's obstacles": (
        "draw: 2 / pass: 2 / worry-back: no / waste: TC KD / foundations: 9C JD 8H QS / 3: 9H KH "
        "JH | QC / 4: KS / 5: QD / 6: KC QH JC TH"
    ),
    "and gives them back": (
        "draw: 2 / pass: 2 / worry-back: no / waste: TC KD / foundations: 9C JD 8H QS / 3: 9H KH "
        "JH | QC / 4: KS / 5: QD / 6: KC QH JC TH"
    ),
    "an easier rung passes its obstacles on": (
        "draw: 3 / worry-back: no / stock: QS QD 7H 8H JH / waste: KC 6H / foundations: JC JD 5H "
        "TS / 1: KD / 3: KH / 4: QC | JS / 5: KS QH / 7: 9H | TH"
    ),
    "nothing follows from meeting a state of the circle": (
        "draw: 2 / pass: 2 / waste: 8C KS / foundations: 4C QD QH QS / 1: 6C | 7C / 3: 5C / 4: JC "
        "TC | 9C / 5: KC / 6: KD QC / 7: KH"
    ),
    "there is no jump if the step's support is an obstacle": (
        "draw: 1 / waste: 9C KS QC TC 7S JS 6C / foundations: 5C QD 9H 6S / 1: KD 8S 8C QS | JH / "
        "2: TH / 3: KC / 4: QH | JC / 5: 7C | TS / 6: 9S / 7: KH"
    ),
    "nor if a reserve card that it sends home is": (
        "draw: 3 / worry-back: no / stock: 9C KS 5H TH / waste: KC 6H / foundations: 8C TD 3H QS /"
        " 1: QD / 2: 4H | TC / 3: 7H 8H JH QH | QC / 4: 9H JC JD | KD / 6: KH"
    ),
    "a stock card's loss leaves the cards before it to be tried": (
        "draw: 4 / passes: 1 / stock: 5D 6D QD / waste: 7D 9D QC 8D / foundations: TC 4D QH JS / "
        "1: QS JD / 2: KC / 4: TD / 5: KH / 6: KS / 7: JC | KD"
    ),
    "and those after it, if taking it shifts a later pass": (
        "draw: 2 / passes: 3 / pass: 2 / stock: 6S 4S JD TS / waste: 5S 2S / foundations: QC TD QH"
        " AS / 1: KD QS / 2: JS / 3: KC QD / 4: KH / 5: 3S / 6: 7S / 7: KS 8S | 9S"
    ),
    "deadlock goes on to the next pass": (
        "draw: 4 / passes: 3 / pass: 2 / worry-back: no / waste: KH QC TH QD JD JH / foundations: "
        "TC 9D 9H KS / 1: KD / 3: QH JC TD / 5: KC"
    ),
    "that pass reaches the card under a played one": (
        "draw: 4 / passes: 3 / pass: 2 / worry-back: no / waste: TH TD QC KD TC KH JH QD / "
        "foundations: 9C 8D 9H KS / 2: JD / 3: QH JC / 4: KC / 5: 9D"
    ),
    "and is shifted by the played cards": (
        "draw: 3 / passes: 3 / pass: 2 / worry-back: no / stock: 7S KC 2S 6S JD TS 5S / "
        "foundations: QC 9D KH AS / 1: 4S / 2: 8S / 4: KD QS / 6: KS 3S | QD JS TD 9S"
    ),
    "a card that is played without branching is freed": (
        "draw: 3 / passes: 3 / pass: 3 / worry-back: no / stock: JS QS / waste: KS KD KH / "
        "foundations: JC JD TH 8S / 2: 9S / 3: QD | QC JH TS / 7: KC QH"
    ),
}

DEALS_WON_ONLY_BECAUSE = {
    "a card of the next pass shifts the one after that": (37, ks.Rules(3, passes=3)),
    "a card of the next pass covers none of this one": (92, ks.Rules(2, passes=2)),
    "a jump keeps the obstacles that cut the reach short": (4702, ks.Rules(1, passes=1)),
    "and those of the table's, if that did": (7058, ks.Rules(1, passes=1)),
    "deadlock has obstacles for the cards that it draws past": (304, ks.Rules(1, passes=1)),
    "there is no jump if any card may fill a space": (7391, ks.Rules(3, passes=1, spaces="any")),
}


@pytest.mark.parametrize("guard", WON_ONLY_BECAUSE)
def test_wins(guard):
    with with_settings(has_long_first_run=True):
        assert kernel_wins(typed(WON_ONLY_BECAUSE[guard]))
        with eager_ladder():
            assert kernel_wins(typed(WON_ONLY_BECAUSE[guard]))


@pytest.mark.parametrize("guard", DEALS_WON_ONLY_BECAUSE)
def test_deals(guard):
    position = ks.deal(*DEALS_WON_ONLY_BECAUSE[guard])
    assert kernel_wins(position)
    with with_settings(has_long_first_run=True):
        assert kernel_wins(position)


def cards(names):
    return sum(1 << bit_of(ks.Card.from_text(name)) for name in names.split())


def paused_at_root(text):
    """The search's workspace, once it has listed the first steps of a position."""
    with with_settings(has_long_first_run=True):
        exact.decide(typed(text), ks.Limits(max_nodes=1))
    work = kernel_memory().exact
    assert work.search.depth == 0
    return work


def test_twins_that_come_down_together_need_a_slot_each():
    """The 4♥ needs the 5♠, which lies under the 6♠, 7♠ and 8♠.

    The 6♠ needs the 7♥, and that needs the 8♣. So both black eights come down, with one slot.
    """
    home = cards("5S 6S 7S 8S 7H 8C 9D")
    standstill = Standstill(
        exposed=cards("4H"),
        fitting=cards("5S 5C 7S 7C 8S 8C 9D 9H"),
        covered=0,
        holding=0,
        supply=home,
        home=home,
    )
    assert obstacles_in(standstill) & cards("9D")
    assert not obstacles_in(standstill._replace(supply=home & ~cards("7H"))) & cards("9D")


def test_cards_whose_moves_are_put_off_are_obstacles():
    work = paused_at_root(
        "draw: 1 / stock: QS KH KS / foundations: KC JD 9H TS / 1: TH JS | JH / 2: KD / 3: QH / "
        "4: QD"
    )
    assert obstacles_of(work, work.frames[0]) & cards("KH QH") == cards("KH QH")


def test_with_no_worrying_back_a_card_that_could_go_home_may_still_want_a_slot():
    work = paused_at_root(
        "draw: 1 / worry-back: no / foundations: QC KD 8H TS / 1: QH | TH / 2: JH 9H KS | JS / "
        "3: KH QS / 6: KC"
    )
    assert obstacles_of(work, work.frames[0]) & cards("QD")  # for the J♠


def test_every_card_is_an_obstacle_for_the_states_of_a_circle():
    position = ks.deal(658, ks.Rules(draw=1))
    circles = set()
    for nodes in range(1, 400):
        exact.decide(position, ks.Limits(max_nodes=nodes))
        work = kernel_memory().exact
        if not work.search.runs:
            continue
        for members in circles:
            assert {entry_for(work.table, key).obstacles for key in members} <= {0, ALL_CARDS}
        frame = work.frames[max(work.search.depth, 0)]
        if work.search.member_count > frame.first_member + 1:
            circles.add(tuple(work.members[frame.first_member : work.search.member_count]))
    assert any(entry_for(work.table, members[-1]).obstacles for members in circles)


def test_in_the_deadlock_test_a_freed_card_offers_its_slot_from_home():
    def is_deadlocked(freed):
        stock = StockAccess(0, reach_from(0, 2, search.stride, 0), search.stride, 0, freed)
        whole = Suspects(ANYTHING, 0)
        finding = deadlock_in(state, work.stacking, stock, False, whole, search.goal, 52, 0)
        return finding.is_deadlocked

    position = typed(
        "draw: 1 / passes: 1 / stock: QD QC / foundations: 7C JD KH KS / 1: 8C / 2: TC 9C KC | JC /"
        " 3: KD"
    )
    exact.decide(position, ks.Limits())
    work = kernel_memory().exact
    search = work.search
    state = read_layout(work.layout, work.stacking)
    assert is_deadlocked(0)
    assert not is_deadlocked(cards("QD QC"))
