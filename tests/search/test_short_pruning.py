"""For each guard in the search for short wins, a position that gets too long a win without it.

Each length is a win that replays, so only its being minimal rests on the search.
"""

import pytest

import klondike_solver as ks
from klondike_solver.engine import beam
from klondike_solver.engine.limits import Clock
from klondike_solver.game.moves import length_of
from tests.positions import typed

THIS_SHORT_ONLY_BECAUSE = {
    "only a safe card is forced home": (
        9,
        "draw: 1 / passes: 1 / worry-back: no / waste: JC KC KD QC / foundations: 9C QD JH KS / "
        "1: KH / 5: TC / 6: QH",
    ),
    "the waste's top is forced home only at Draw 1": (
        16,
        "draw: 3 / passes: 2 / worry-back: no / stock: QH QD KS 9H JH 8H / foundations: QC JD 7H "
        "JS / 1: KD KC QS KH | TH",
    ),
    "a run moves to a twin to let a card go home": (
        22,
        "draw: 1 / passes: 2 / foundations: KC QD 5H QS / 1: 7H 6H JH | KH / 2: 9H 8H QH KD | TH "
        "/ 7: KS",
    ),
    "a last card moves aside for a king": (
        15,
        "draw: 3 / worry-back: no / waste: 9D / foundations: KC 6D TH TS / 1: QH | KS / 2: TD "
        "JH | QS / 3: KH / 4: JD / 5: JS | 8D / 6: QD / 7: 7D | KD",
    ),
    "a card that is not safe is worried back": (
        18,
        "draw: 3 / passes: 1 / waste: QC 9C / foundations: 7C KD QH QS / 2: 8C KS JC | TC / "
        "3: KC | KH",
    ),
    "a card is tried on both of its parents": (
        17,
        "draw: 3 / passes: 1 / waste: KH KC KD JS TC / foundations: 8C QD JH TS / 1: QS / 2: 9C "
        "KS JC | QH / 5: QC",
    ),
    "one new draw can free several cards of the waste": (
        11,
        "draw: 3 / waste: JH JS JD QH QS QD / foundations: KC TD TH TS / 1: KD / 2: KH / 3: KS",
    ),
}


@pytest.mark.parametrize("guard", THIS_SHORT_ONLY_BECAUSE)
def test_the_shortest_win_survives_the_tightest_bound(guard):
    length, text = THIS_SHORT_ONLY_BECAUSE[guard]
    found = beam.shorter_line(typed(text), length + 1, 10_000, Clock(ks.Limits()))
    assert length_of(found.moves) == length
    assert found.is_proved is True


def test_a_deal_that_kills_a_narrow_beam_is_still_shortened():
    position = ks.deal(7000092, ks.Rules(draw=1))
    assert not beam.shorter_line(position, 200, 2500, Clock(ks.Limits())).moves
    assert ks.solve(position).length < 0.7 * ks.solve(position, effort="quick").length
