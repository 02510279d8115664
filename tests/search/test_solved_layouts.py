import klondike_solver as ks
from klondike_solver.search.fair.solved_layouts import SolvedLayouts
from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, bit_of
from klondike_solver.search.kernel.board.steps import HOMEWARD
from klondike_solver.search.limits import Clock
from tests.positions import typed

# Without worrying back, the 9♥ can leave only by the 10♠, and the 8♥ may lie under it.
VIEW = typed(
    "draw: 3 / worry-back: no / foundations: KC KD 7H 9S"
    " / 1: ?? ?? | 9H / 2: TS / 3: KH QS JH / 4: KS QH JS"
)
GOOD = [bit_of(ks.Card(9, "H")) << CARD_COUNT]
FATAL = [HOMEWARD | bit_of(ks.Card(10, "S")) << CARD_COUNT]


def best(lines, values, budget=100_000):
    return SolvedLayouts().best(VIEW, lines, values, budget, Clock(ks.Limits()))


def test_solved_layouts_overrule_the_network():
    assert best([FATAL, GOOD], [0.8, 0.6]) == 1
    assert best([GOOD, FATAL], [0.8, 0.6]) == 0


def test_the_network_decides_when_there_is_no_budget_or_it_is_sure():
    assert best([FATAL, GOOD], [0.8, 0.6], budget=0) == 0
    assert best([FATAL, GOOD], [0.9, 0.1]) == 0
