"""Play on from an option in layouts dealt at random, without peeking at them.

Each choice in a playout is the option of highest fitted value. A layout is read only to see the
card that turns over, so a move that needs a lucky guess later is not overrated.
"""

from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, Cards
from klondike_solver.search.kernel.fair.planning import plan
from klondike_solver.search.kernel.fair.view import View, turn_over
from klondike_solver.search.kernel.fair.workspace import (
    MOST_OPTIONS,
    VIEWS_PER_LEVEL,
    FairWorkspace,
)
from klondike_solver.search.kernel.runtime.jit import count, kernel, lowest, random_below

_BREADTH = 16

# A playout's result is the mean of its values after each of these numbers of cards. Early values
# repeat the network's mistakes, and late ones are mostly luck.
_FIRST_COUNTED, _LAST_COUNTED = 3, 9


@kernel
def _shuffle(work: FairWorkspace, cards: Cards, seed: int) -> None:
    for index in range(count(cards)):
        other = random_below(index + 1, seed * CARD_COUNT + index)
        work.order[index] = work.order[other]
        work.order[other] = lowest(cards)
        cards &= cards - 1


@kernel
def _place_turning(start: View, view: View) -> int:
    """Which of the face-down places is turning over. Rival options number them alike."""
    place = view.depths[view.turning_column]
    for column in range(view.turning_column):
        place += start.depths[column] + (column == start.turning_column)
    return place


def play_round(work: FairWorkspace, option: int, seed: int) -> float:
    """An option's mean result over a round of playouts. Its unseen cards must all be face down.

    A round shuffles the unseen cards once, and then rotates them through the face-down places, so
    each card lies in each place just once. Rivals with the same `seed` meet the same layouts.
    """
    search, start = work.search[0], work.views[option]
    best, current = VIEWS_PER_LEVEL, VIEWS_PER_LEVEL + MOST_OPTIONS
    size, total = count(start.unseen), 0.0
    _shuffle(work, start.unseen, seed)
    for rotation in range(size):
        work.views[best], is_over, value = start, False, 0.0
        for turned in range(1, _LAST_COUNTED + 1):
            if not is_over:
                work.views[current] = work.views[best]
                view = work.views[current]
                turn_over(view, work.order[(_place_turning(start, view) + rotation) % size], seed)
                plan(work, view, best, 1, _BREADTH)
                is_over = search.option_count == 0
                value = search.stop_value if is_over else work.views[best].value
            total += value if turned >= _FIRST_COUNTED else 0.0
    return total / (size * (_LAST_COUNTED - _FIRST_COUNTED + 1))
