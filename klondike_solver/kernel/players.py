"""The two quick players by whom deals are graded. Both go only by the cards on show, and by luck.

The *ordinary player* turns over a card whenever one can be turned, mostly sends home whatever can
go, and mostly plays the first playable card that drawing shows. They never plan, and never worry
back. The *planner* looks as far as the next unseen card, and goes by the fair player's network.

A game's *success* is high for a win, less its steps. For a loss it is how far the game got, which
tells apart the deals that no player wins.
"""

from ..game.rules import STOCK_SIZE
from ..game.scoring import Event
from ..language import count, kernel, random_below, routine
from .beam.bounds import after_move, after_redeal_cost
from .beam.workspace import ScoreToBeat
from .board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, cards_numbered, has
from .board.forced import with_bottoms_loose
from .board.goal import SearchGoal, meets
from .board.state import Layout, State, read_layout
from .board.steps import HOMEWARD, Step, add_steps, after_step, card_of, followers
from .board.stock import UNLIMITED, Reach, after_taking, place_of, reach_from, this_pass
from .exact.workspace import Workspace
from .fair.planning import go_on_from, plan, start_from
from .fair.workspace import FairWorkspace, state_in
from .protocol import OrdinaryAnswer

_PASSES_UP_ONE_IN = 4

# The ordinary player's preference for each sort of step.
_TURNING = 4000  # it turns a card over
_ON_SHOW = 3000  # it moves any other column card
_DRAWN = 2000  # it plays a stock card
_PASSED_UP = 1000  # the player has overlooked it

_HOME = Event.TO_FOUNDATION.points

_WIN = 1000
_PER_CARD = 5  # for leaving its first place, and again for getting home
_MOST_FOR_LOSS = 2 * _PER_CARD * CARD_COUNT

_CHOICES = 3
_BREADTH = 12
_NOISE = 200  # the thousandths by which the planner may overrate an option


@kernel
def _success_of_loss(state: State) -> int:
    """The success of a game that is lost in this state, which grows with the cards it has moved."""
    return _PER_CARD * (count(state.loose) + 2 * count(state.home))


@kernel
def _preference_for(work: Workspace, step: Step, state: State, ahead: Reach, seed: int) -> int:
    """How much the ordinary player wants to make a step. The step that is wanted most is made.

    `ahead` is the stock's places that need no redeal, and `seed` decides the random choices.
    """
    stacking = work.stacking
    card = card_of(step)
    if has(state.tops & ~stacking.bottoms, card):
        return _TURNING + count(stacking.buried[card]) + random_below(8, seed + 1)
    is_passed_up = random_below(_PASSES_UP_ONE_IN, seed) == 0
    if not has(state.stock, card):
        return _PASSED_UP + 1 if is_passed_up else _ON_SHOW + random_below(8, seed + 1)
    place = place_of(card, stacking, state.stock)
    distance = place if has(ahead, place) else place + STOCK_SIZE
    delay = 2 * distance + (0 if step & HOMEWARD else 1)  # the nearest card first, and home first
    return (_PASSED_UP if is_passed_up else _DRAWN) - delay


@kernel
def _seed_for(step: Step, moment: int) -> int:
    """A seed for the random choices about a step. `moment` differs for each game and each turn."""
    homeward_bit = 2 if step & HOMEWARD else 0
    return ((moment << 8) | (card_of(step) << 2) | homeward_bit) << 8


@kernel
def _ordinary_game(work: Workspace, aim: ScoreToBeat, root: State, redeals: int, seed: int) -> int:
    """Have the ordinary player play one game from `root`, and return the game's success.

    The steps that were made are left in the workspace's line.
    """
    stacking = work.stacking
    goal = work.search.goal
    state = root
    waste_size = work.layout.waste_size
    score = aim.points
    free_redeals = aim.free_redeals
    steps = 0
    while True:
        state = with_bottoms_loose(state, stacking)
        work.search.line_length = steps
        is_clear = state.locked == state.tops and not state.stock  # so the rest can go home
        home = ALL_CARDS if is_clear else state.home
        points = score + _HOME * count(home ^ state.home)
        if meets(goal, home, goal.total) and points > aim.to_beat:
            return _WIN - steps
        reach = reach_from(waste_size, count(state.stock), work.search.stride, min(redeals, 1))
        # A card that was passed up comes round again only if the passes are unlimited.
        best = -1
        best_preference = 0 if redeals == UNLIMITED else _PASSED_UP
        end = add_steps(state, stacking, NO_CARDS, False, reach, work.steps, 0, work.waiting)
        for index in range(end):
            step = work.steps[index]
            step_seed = _seed_for(step, seed + steps)
            preference = _preference_for(work, step, state, this_pass(reach), step_seed)
            if preference > best_preference:
                best = step
                best_preference = preference
        if best < 0:
            return _success_of_loss(state)
        if has(state.stock, card_of(best)):
            waste_size, redeals = after_taking(card_of(best), stacking, state.stock, reach, redeals)
            if not has(this_pass(reach), waste_size):
                score, free_redeals = after_redeal_cost(score, free_redeals, aim.redeal_cost)
        after = after_step(state, stacking, best)
        work.line[steps] = best
        score = after_move(score, state, after)
        state = after
        steps += 1


@kernel
def play_ordinary(work: Workspace, aim: ScoreToBeat, games: int, redeals: int) -> OrdinaryAnswer:
    """Have the ordinary player play so many games, from the workspace's layout."""
    root = read_layout(work.layout, work.stacking)
    wins = 0
    total = 0
    for game in range(games):
        success = _ordinary_game(work, aim, root, redeals, game << 8)
        total += success
        if success > _MOST_FOR_LOSS:
            wins += 1
    return OrdinaryAnswer(wins=wins, success=total)


@kernel
def _planned_game(work: FairWorkspace, goal: SearchGoal, seed: int) -> int:
    """Have the planner play one game from the workspace's root, and return the game's success."""
    search = work.search
    steps = 0
    while True:
        plan(work, _CHOICES, _BREADTH, False)
        is_won = search.end_value == 1.0 and not search.option_count
        if goal.total < CARD_COUNT:
            for index in range(search.node_count):
                node = work.nodes[index]
                reserve = node.stock if search.has_reserve else NO_CARDS
                is_won |= meets(goal, node.home | followers(node.home, reserve), goal.total)
        if is_won:
            return _WIN - steps
        if not search.option_count:
            return _success_of_loss(state_in(work.root))
        best = 0
        best_value = 0.0
        for index in range(search.option_count):
            noise = random_below(_NOISE, (seed + steps) * _CHOICES + index)
            value = work.options[index].value * (1000 + noise)
            if value > best_value:
                best = index
                best_value = value
        go_on_from(work, best)
        steps += 1


@routine
def play_planner(
    work: FairWorkspace, games: int, layout: Layout, redeals: int, unseen: int, goal: SearchGoal
) -> int:
    """Have the planner play so many games of a layout, and return their total success.

    `unseen` has a bit for each card of `DECK` that it cannot see at the start.
    """
    total = 0
    for game in range(games):
        start_from(work, layout, redeals, cards_numbered(unseen))
        total += _planned_game(work, goal, game << 8)
    return total
