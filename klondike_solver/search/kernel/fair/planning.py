"""Find a view's *options*: the ways to play on until an unseen card turns over.

Up to that moment nothing is left to chance, so this is an ordinary search, with the exact
search's steps. It is breadth first, and keeps the options of highest fitted value.
"""

from klondike_solver.game.rules import COLUMNS, STOCK_SIZE
from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, NO_CARDS, Cards, below, has
from klondike_solver.search.kernel.board.forced import forced_card, make_forced_moves
from klondike_solver.search.kernel.board.state import State, key_of
from klondike_solver.search.kernel.board.steps import HOMEWARD, Step, add_steps, after_step, card_of
from klondike_solver.search.kernel.board.stock import (
    after_redeal,
    after_taking,
    place_of,
    places_in,
    reach_from,
    this_pass,
)
from klondike_solver.search.kernel.fair.value import list_patterns, value_of_patterns
from klondike_solver.search.kernel.fair.view import View, read_view, write_view
from klondike_solver.search.kernel.fair.workspace import FairWorkspace, PlanNode
from klondike_solver.search.kernel.runtime.jit import Array, count, kernel, lowest, random_below

_PERSISTENCE = 25  # times the breadth, before a view with no option is given up

NO_NODE = -1
DRAW_UNSEEN = -1  # in place of a step: draw until an unseen card turns
STOP = -2  # in place of a step: there is nothing more to play


@kernel
def state_in(node: PlanNode) -> State:
    """A node's state."""
    return State(node.tops, node.tops, node.loose, node.home, node.stock, node.layer, NO_CARDS)


@kernel
def _reserve_in(work: FairWorkspace, state: State) -> Cards:
    """The stock cards that can be played at any time."""
    return state.stock if work.search[0].has_reserve else NO_CARDS


@kernel
def _covering_tops(work: FairWorkspace, state: State) -> Cards:
    """Tops with a face-down card under them."""
    return state.tops & ~work.stacking[0].bottoms


@kernel
def settled(
    work: FairWorkspace, state: State, line: Array[Step] | None, end: int
) -> tuple[State, int]:
    """Make the forced moves, short of one that would turn a card over."""
    reserve, worry_back = _reserve_in(work, state), work.search[0].worry_back != 0
    turning = _covering_tops(work, state)
    return make_forced_moves(state, work.stacking[0], reserve, worry_back, turning, line, end)


@kernel
def _is_new(work: FairWorkspace, key: int) -> bool:
    bucket = random_below(len(work.keys), key)
    while work.stamps[bucket] == work.search[0].stamp:
        if work.keys[bucket] == key:
            return False
        bucket = (bucket + 1) % len(work.keys)
    work.keys[bucket], work.stamps[bucket] = key, work.search[0].stamp
    return True


@kernel
def _add_node(
    work: FairWorkspace, state: State, waste_size: int, redeals: int, parent: int, step: Step
) -> None:
    search = work.search[0]
    state, _ = settled(work, state, None, 0)
    key = key_of(state) | (waste_size << 5 | redeals) << STOCK_SIZE + COLUMNS
    if search.node_count < len(work.plan_nodes) and _is_new(work, key):
        node = work.plan_nodes[search.node_count]
        _, node.tops, node.loose, node.home, node.stock, node.layer, _ = state
        node.waste_size, node.redeals, node.parent, node.step = waste_size, redeals, parent, step
        search.node_count += 1


@kernel
def _keep_option(work: FairWorkspace, first: int, most: int) -> None:
    """Value the workspace's last view, and sort it in among the options that start at `first`."""
    search, spare = work.search[0], len(work.views) - 1
    value = value_of_patterns(work, list_patterns(work, work.views[spare]))
    work.views[spare].value = value
    search.nodes += 4  # what valuing costs
    index = first + search.option_count
    search.option_count = min(search.option_count + 1, most)
    while index > first and work.views[index - 1].value < value:
        if index < first + most:
            work.views[index] = work.views[index - 1]
        index -= 1
    if index < first + most:
        work.views[index] = work.views[spare]


@kernel
def _unseen_places(work: FairWorkspace, view: View, stock: Cards) -> int:
    places, cards = 0, stock & view.unseen
    while cards:
        places |= 1 << place_of(lowest(cards), work.stacking[0], stock)
        cards &= cards - 1
    return places


@kernel
def _first_unseen_draw(node: PlanNode, unseen: int, draw: int) -> int:
    """The place at which the first draw to turn an unseen card starts, or -1."""
    if unseen >> node.waste_size:
        return node.waste_size + lowest(unseen >> node.waste_size) // draw * draw
    return lowest(unseen) // draw * draw if unseen and node.redeals else -1


@kernel
def _list_steps(work: FairWorkspace, node: PlanNode, unseen: int) -> int:
    """Write a node's steps, and return how many there are."""
    search, state = work.search[0], state_in(node)
    reserve, worry_back = _reserve_in(work, state), search.worry_back != 0
    card = forced_card(state, reserve, worry_back)
    if card:
        work.steps[0] = HOMEWARD | lowest(card) << CARD_COUNT
        return 1
    reach = reach_from(node.waste_size, count(node.stock), search.stride, min(node.redeals, 1))
    places, horizon = places_in(reach), _first_unseen_draw(node, unseen, search.draw)
    if unseen >> node.waste_size:
        places = this_pass(reach) & below(horizon)
    elif horizon >= 0:
        places = this_pass(reach) | places & below(horizon)
    end = add_steps(
        state, work.stacking[0], reserve, worry_back, places, work.steps, 0, work.waiting
    )
    if horizon >= 0 and end < len(work.steps):
        work.steps[end] = DRAW_UNSEEN
        end += 1
    return end


@kernel
def _expand(work: FairWorkspace, view: View, index: int, first: int, most: int) -> None:
    search, stacking, node = work.search[0], work.stacking[0], work.plan_nodes[index]
    state, size = state_in(node), count(node.stock)
    unseen = _unseen_places(work, view, node.stock)
    ahead = reach_from(node.waste_size, size, search.stride, 0)

    # A top that could have moved earlier is not tried again: it is better to see its card first,
    # unless waiting gives it a cheaper place to go. The network cannot tell when; playouts can.
    parent, inherits = work.plan_nodes[max(node.parent, 0)], index > 0 and not search.is_thorough
    turned_home = node.turned_home = parent.turned_home if inherits else NO_CARDS
    turned_away = node.turned_away = parent.turned_away if inherits else NO_CARDS

    for at in range(_list_steps(work, node, unseen)):
        step, child = work.steps[at], state
        waste_size, redeals, turning, is_option = node.waste_size, node.redeals, 0, True
        if step == DRAW_UNSEEN:
            start = _first_unseen_draw(node, unseen, search.draw)
            redeals = redeals if unseen >> waste_size else after_redeal(redeals)
            waste_size = min(start + search.draw, size)
            turning = unseen & below(waste_size) & ~below(start)
        else:
            card, child = card_of(step), after_step(state, stacking, step)
            if has(_covering_tops(work, state), card):
                if has(turned_home if step & HOMEWARD else turned_away, card):
                    continue
                node.turned_home |= 1 << card if step & HOMEWARD else NO_CARDS
                node.turned_away |= NO_CARDS if step & HOMEWARD else 1 << card
            else:
                if has(node.stock, card) and not search.has_reserve:
                    waste_size, redeals = after_taking(card, stacking, node.stock, ahead, redeals)
                    turning = unseen & (1 << waste_size) >> 1
                is_option = turning != 0

        if is_option:
            option = work.views[len(work.views) - 1]
            write_view(option, view, child)
            option.waste_size, option.redeals, option.turning_places = waste_size, redeals, turning
            option.node, option.step = index, step
            _keep_option(work, first, most)
        else:
            _add_node(work, child, waste_size, redeals, index, step)


@kernel
def plan(work: FairWorkspace, view: View, first: int, most: int, breadth: int) -> None:
    """Write the best `most` options into the views from `first` on, and note where to stop.

    It expands `breadth` nodes, or far more while it has found no option. With
    nothing left unseen it goes depth first instead, for a win.
    """
    search = work.search[0]
    search.stamp += 1
    search.node_count = search.option_count = search.stop_node = 0
    _add_node(work, read_view(view, work.stacking[0]), view.waste_size, view.redeals, NO_NODE, STOP)
    work.agenda[0] = start = 0
    end = 1
    for expanded in range(_PERSISTENCE * breadth):
        if start == end or (expanded >= breadth and search.option_count):
            break
        index = work.agenda[start if view.unseen else end - 1]
        start, end = (start + 1, end) if view.unseen else (start, end - 1)
        node = work.plan_nodes[index]
        if not view.unseen and not _covering_tops(work, state_in(node)) and not node.stock:
            search.stop_node, search.stop_value = index, 1.0
            return
        if count(node.home) > count(work.plan_nodes[search.stop_node].home):
            search.stop_node = index
        known = search.node_count
        search.nodes += 1
        _expand(work, view, index, first, most)
        for new in range(known, search.node_count):  # moves home are listed first, and go first
            work.agenda[end] = new if view.unseen else known + search.node_count - 1 - new
            end += 1
    cards_home = count(work.plan_nodes[search.stop_node].home)
    search.stop_value = cards_home / CARD_COUNT if search.counts_cards else 0.0
