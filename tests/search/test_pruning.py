"""For each guard on a pruning rule, a position that gets the wrong verdict without it.

A win needs no referee, as it is replayed. A loss is confirmed by brute force or by lonelybot.
"""

import pytest

import klondike_solver as ks
from klondike_solver.engine import exact
from klondike_solver.kernel.board.bits import bit_of
from klondike_solver.kernel.board.forced import with_cards_freed
from klondike_solver.kernel.board.state import read_layout
from klondike_solver.kernel.board.steps import add_steps, card_of
from tests import brute_force
from tests.judging import eager_ladder, kernel_memory, kernel_wins, with_settings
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
    "nor if it could lie on a king that is tried only by way of home": (
        "draw: 4 / stock: JS / waste: 6C 5C TS / foundations: 4C 9D QH 6S / 1: 8S / 2: QS / 3: KS "
        "| QD / 4: KD | QC / 5: 7C TC 9S | 9C / 6: JC TD JD 7S | 8C / 7: KC | KH"
    ),
    "nor if such a king would lie over its support": (
        "draw: 4 / passes: 2 / waste: JC 5S QS 7S / foundations: 8C JD 2H 3S / 1: 3H 4H | TH 9C / "
        "2: KC QH JS / 3: 8H | QD / 4: KH / 5: 9H QC 7H 6S 9S TC | 5H / 6: 4S JH 6H 8S | KD / "
        "7: TS | KS"
    ),
    "nor if that king is in the waste": (
        "draw: 3 / passes: 1 / waste: 7S TD QD 8H KC / foundations: TC 9D 4H 4S / 1: 9S | 6S / "
        "2: KD / 3: 9H KH 5S | QH JC / 4: KS TH | 6H / 5: JH | QC / 6: QS | TS / "
        "7: 8S 5H JS JD | 7H"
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
    "a step stays awake if its twin has moved": (
        "draw: 4 / passes: 2 / foundations: TC TD 7H JS / 1: 8H / 2: 9H JC QH KH KC | QC / 3: JH "
        "JD KS QD | TH / 5: KD QS"
    ),
    "a step stays awake if one of its parents has gone home": (
        "draw: 3 / pass: 2 / worry-back: no / waste: QC TD / foundations: 9C 9D 6H 8S / 1: TC QS "
        "KD JH | JD / 2: 7H JC 9H KH KC JS | QD / 3: 8H 9S KS TH QH | TS"
    ),
    "a king's step stays awake if any king has moved": (
        "draw: 3 / passes: 3 / stock: TD KD 7C / waste: QD KH 7D / foundations: 6C 6D JH 6S / 1: "
        "JS 9C | KS / 2: 9D 8S | JD / 3: 7S QC QH QS | KC / 4: TS TC JC 8C 8D | 9S"
    ),
    "a stock card stays awake after another one": (
        "draw: 3 / worry-back: no / waste: 9S KS QH JS 7S KH TS / foundations: KC QD JH 6S / "
        "1: QS | 8S / 6: KD"
    ),
    "a step home stays awake if a child has moved": (
        "draw: 3 / passes: 2 / foundations: 9C 8D JH JS / 1: QD QS KD TC JC | KH / 2: 9D KS QC TD "
        "KC JD | QH"
    ),
    "a step home stays awake if a card of its suit has moved": (
        "draw: 4 / stock: JC TH JH QS KS TD 9C QC / foundations: 3C 8D 8H 9S / 1: 5C JS 9D 8C TS "
        "KC | 9H / 2: 7C TC | QH / 3: 6C KH 4C QD KD | JD"
    ),
    "only the very same step sleeps, support and all": (
        "draw: 3 / passes: 1 / stock: QS JH / waste: QC QH KH / foundations: 7C QD 8H JS / "
        "1: KC | 9C / 2: 9H 8C KS KD TC | JC TH"
    ),
    "a safe card is drawn past if taking it would shift a later pass": (
        "draw: 4 / passes: 3 / worry-back: no / stock: 9H KD JD KS QC 8H QD TH / foundations: JC "
        "TD 5H QS / 1: 7H | JH / 2: 6H KH | KC / 3: QH"
    ),
    "a safe stock card is not forced while others lie before it": (
        "draw: 1 / passes: 2 / pass: 2 / worry-back: no / stock: KS KH JH 9H / foundations: KC TD "
        "8H QS / 1: JD KD | QH / 2: TH | QD"
    ),
    "a stock card that is not safe is drawn past": (
        "draw: 3 / passes: 1 / worry-back: no / waste: KH / foundations: 8C KD QH JS / 1: QS KS "
        "KC | JC / 2: 9C | QC / 3: TC"
    ),
    "a safe last card leaves the rest of this pass to be tried": (
        "draw: 3 / worry-back: no / stock: QS JS QC JC / waste: 9S / foundations: TC QD QH 8S / "
        "1: TS KC | KS / 3: KD / 6: KH"
    ),
    "only a safe card in reach stops the drawing, and only the last waste is a stack": (
        "draw: 3 / passes: 2 / worry-back: no / stock: KD JS 9S / waste: KC TS / foundations: QC "
        "QD QH 8S / 1: KS / 3: KH / 5: QS"
    ),
    "a free card offers its slot from home": (
        "draw: 1 / worry-back: no / stock: TD JD / foundations: QC 7D KH QS / 1: 9D QD KS | KD / "
        "2: 8D | KC"
    ),
    "free cards go home ahead of a higher card": (
        "draw: 3 / pass: 2 / worry-back: no / stock: TC 7C TH / waste: QC KD / foundations: 6C JD "
        "9H KS / 1: JC 9C JH | QD / 2: 8C KC KH | QH"
    ),
    "a free card that is fetched from home needs no slot": (
        "draw: 3 / stock: 7H QD KC 9H / waste: JH TH KS / foundations: JC JD 5H QS / 1: KD 6H "
        "KH | 8H / 2: QH / 6: QC"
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
    "a state met again is searched for new stock cards": (681, ks.Rules(3)),
    "a card is tried again if more redeals are left": (6756, ks.Rules(3, passes=3)),
    "deadlock reaches the card under a played one": (2, ks.Rules(3)),
    "deadlock allows for later passes being shifted": (5, ks.Rules(3)),
    "deadlock draws on to cards that the table has struck out": (12690, ks.Rules(3, passes=4)),
    "deadlock draws on from a played card": (724, ks.Rules(3)),
    "a step stays awake if a forced move has touched its support": (151380, ks.Rules(1)),
}


@pytest.fixture(autouse=True)
def _long_first_run():
    """A restart could stumble on another win, and hide the fault that a position is here for."""
    with with_settings(has_long_first_run=True):
        yield


@pytest.mark.parametrize("guard", WON_ONLY_BECAUSE)
def test_wins(guard):
    assert kernel_wins(typed(WON_ONLY_BECAUSE[guard]))
    with eager_ladder():
        assert kernel_wins(typed(WON_ONLY_BECAUSE[guard]))


@pytest.mark.slow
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
    waiting = 0
    for nodes in range(20, 160):
        exact.decide(ks.deal(160, ks.Rules(draw=1)), ks.Limits(max_nodes=nodes))
        work = kernel_memory().exact
        search = work.search
        table = work.table
        entries = table.entries[: table.entry_count]
        lost = {each.key for each in entries if each.is_lost}
        assert not lost & set(work.members[: search.member_count])
        waiting += search.member_count > search.depth + 1
    assert waiting


def test_a_step_that_may_stay_in_its_circle_never_sleeps():
    asleep = 0
    for nodes in range(20, 100):
        exact.decide(ks.deal(160, ks.Rules(draw=1)), ks.Limits(max_nodes=nodes))
        search = kernel_memory().exact.search
        frame = kernel_memory().exact.frames[search.depth]
        if (
            frame.nodes_at_entry == kernel_memory().exact.rungs[search.rung].nodes
        ):  # so none has been tried
            assert not frame.tried & frame.loose
            asleep |= frame.tried
    assert asleep


def test_a_columns_last_card_does_not_wait_if_it_is_free():
    def step_count(free):
        stacking = work.stacking
        state = read_layout(work.layout, stacking)
        state, reserve = with_cards_freed(state, stacking, free, state.stock), state.stock
        return add_steps(state, stacking, reserve, False, 0, work.steps, 0, work.waiting)

    position = typed(
        "stock: JS / foundations: KC QD 8H TS / 1: 9H KH KS JH QS | QH / 2: TH / 3: KD"
    )
    exact.decide(position, ks.Limits())
    work = kernel_memory().exact
    free = sum(1 << bit_of(ks.Card(10, suit)) for suit in "HD")
    assert step_count(free) == step_count(0) + 1


def test_a_columns_last_card_does_not_wait_if_its_support_is_a_king_from_the_reserve():
    position = typed("stock: KS / foundations: KC KD TH TS / 1: QH / 2: JH JS KH | QS")
    exact.decide(position, ks.Limits())
    work = kernel_memory().exact
    state = read_layout(work.layout, work.stacking)
    end = add_steps(state, work.stacking, state.stock, False, 0, work.steps, 0, work.waiting)
    assert [card_of(step) for step in work.steps[:end]] == [bit_of(ks.Card.from_text("QH"))]
