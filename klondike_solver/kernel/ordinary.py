"""An ordinary player, by whom deals are graded.

The player turns over a card whenever one can be turned, mostly sends home whatever can go, and
mostly plays the first playable card that drawing shows. They never plan, never worry back, and
choose by nothing but the cards on show and the throw of a die.
"""

from ..game.rules import STOCK_SIZE
from .board.bits import NO_CARDS, has
from .board.state import State, read_layout
from .board.steps import HOMEWARD, Step, add_steps, after_step, card_of
from .board.stock import UNLIMITED, Reach, after_taking, place_of, reach_from, this_pass
from .exact.workspace import Workspace
from .language import count, kernel, random_below, routine

_PASSES_UP_ONE_IN = 4
_TURNING, _ON_SHOW, _DRAWN, _PASSED_UP = 4000, 3000, 2000, 1000  # the appeal of a step


@kernel
def _appeal(work: Workspace, step: Step, state: State, ahead: Reach, seed: int) -> int:
    stacking, card = work.stacking, card_of(step)
    if has(state.tops & ~stacking.bottoms, card):
        return _TURNING + count(stacking.buried[card]) + random_below(8, seed + 1)
    is_passed_up = random_below(_PASSES_UP_ONE_IN, seed) == 0
    if not has(state.stock, card):
        return _PASSED_UP + 1 if is_passed_up else _ON_SHOW + random_below(8, seed + 1)
    place = place_of(card, stacking, state.stock)
    wait = 2 * (place if has(ahead, place) else place + STOCK_SIZE) + (step & HOMEWARD == 0)
    return (_PASSED_UP if is_passed_up else _DRAWN) - wait


@kernel
def _wins_a_game(work: Workspace, root: State, waste_size: int, redeals: int, seed: int) -> bool:
    stacking, stride, state = work.stacking, work.search.stride, root
    while state.locked != state.tops or state.stock:
        reach = reach_from(waste_size, count(state.stock), stride, min(redeals, 1))
        # A card that was passed up comes round again only if the passes are unlimited.
        best, best_appeal = -1, 0 if redeals == UNLIMITED else _PASSED_UP
        end = add_steps(state, stacking, NO_CARDS, False, reach, work.steps, 0, work.waiting)
        for index in range(end):
            step = work.steps[index]
            dice = (seed << 8 | card_of(step) << 2 | (step & HOMEWARD != 0) << 1) << 8
            appeal = _appeal(work, step, state, this_pass(reach), dice)
            if appeal > best_appeal:
                best, best_appeal = step, appeal
        if best < 0:
            return False
        if has(state.stock, card_of(best)):
            waste_size, redeals = after_taking(card_of(best), stacking, state.stock, reach, redeals)
        state, seed = after_step(state, stacking, best), seed + 1
    return True


@routine
def count_wins(work: Workspace, redeals: int, games: int) -> int:
    """How many of `games` games the player wins from the layout."""
    root, wins = read_layout(work.layout, work.stacking), 0
    for game in range(games):
        wins += _wins_a_game(work, root, work.layout.waste_size, redeals, game << 8)
    return wins
