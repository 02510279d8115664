"""Find the *options*: the ways to play on until an unseen card turns over.

Up to that moment nothing is left to chance, so this is an ordinary search, with the exact
search's steps. It is breadth first, and keeps the options of highest fitted value. A face-down
card that the player knows is no obstacle: the search turns it and goes on.
"""

from ...language import Array, count, kernel, lowest, random_below, routine
from ..board.bits import CARD_COUNT, NO_CARDS, Cards, below, has
from ..board.cardsets import fillers
from ..board.forced import forced_card, make_forced_moves
from ..board.state import LOCKED_PER_COLUMN, NO_CARD, Layout, Stacking, State, key_of, read_layout
from ..board.steps import HOMEWARD, Step, add_steps, after_step, card_of, split_step
from ..board.stock import after_redeal, after_taking, place_of, places_in, reach_from, this_pass
from . import workspace
from .value import value_of
from .workspace import FairWorkspace, Planning, PlanNode, put_state, state_in

DRAW_UNSEEN = -1  # in place of a step: draw until an unseen card turns

BREADTH = 400
_MOST_BREADTHS = 25  # times the breadth, before the search for a first option is given up
_COST_OF_A_VALUE = 4  # in nodes


@kernel
def start_from(work: FairWorkspace, layout: Layout, redeals: int, unseen: Cards) -> None:
    """Make a layout the root, from which `plan` looks for options."""
    state = read_layout(layout, work.stacking)
    put_state(work.root, state, layout.waste_size, redeals, unseen)


@kernel
def go_on_from(work: FairWorkspace, option: int) -> None:
    """Make an option the root, with its turning cards now seen."""
    work.root = work.options[option]
    work.root.unseen &= ~work.root.turning


@routine
def plan(work: FairWorkspace, most: int, breadth: int, is_thorough: bool) -> None:
    """Find the root's best `most` options or, if there are none, what the game is worth.

    It expands `breadth` nodes, or far more while it has found no option. With nothing left unseen
    it goes depth first instead, for a win.
    """
    search = work.search
    root = work.root
    search.node_count = search.option_count = search.covers = 0
    cards = root.locked
    while cards:
        if work.stacking.beneath[lowest(cards)] & root.unseen:
            search.covers |= cards & -cards
        cards &= cards - 1

    _add_node(work, state_in(root), root.waste_size, root.redeals, 0, 0)
    work.queue[0] = start = most_home = 0
    end = 1
    for expanded in range(_MOST_BREADTHS * breadth):
        if start == end or (expanded >= breadth and search.option_count):
            break
        if root.unseen:  # breadth first
            index = work.queue[start]
            start += 1
        else:  # depth first
            end -= 1
            index = work.queue[end]
        node = work.nodes[index]
        if node.locked == node.tops and not node.stock:
            search.end_value = 1.0
            return
        most_home = max(most_home, count(node.home))
        known = search.node_count
        search.cost += 1
        _expand(work, index, most, is_thorough)
        for new in range(known, search.node_count):
            # Moves home are listed first. For depth first to try them first, it adds them last.
            work.queue[end] = new if root.unseen else known + search.node_count - 1 - new
            end += 1
    search.end_value = most_home / CARD_COUNT if search.counts_cards else 0.0


@kernel
def _expand(work: FairWorkspace, index: int, most: int, is_thorough: bool) -> None:
    """Make each step of the node at `index`.

    A step that turns an unseen card gives an option, of which the best `most` are kept. Any other
    step gives a new node.
    """
    search = work.search
    stacking = work.stacking
    node = work.nodes[index]
    state = state_in(node)
    size = count(node.stock)
    ahead = reach_from(node.waste_size, size, search.stride, 0)

    # A top that could have moved earlier is not tried again: it is better to see its card first,
    # unless waiting gives it a cheaper place to go. The network cannot tell when; rollouts can.
    parent = work.nodes[node.parent]
    inherits = index > 0 and not is_thorough
    could_go_home = parent.could_go_home if inherits else NO_CARDS
    could_go_to_tableau = parent.could_go_to_tableau if inherits else NO_CARDS
    node.could_go_home = could_go_home
    node.could_go_to_tableau = could_go_to_tableau

    for at in range(_list_steps(work, index)):
        step = work.steps[at]
        child = state
        turning = NO_CARDS
        waste_size = node.waste_size
        redeals = node.redeals
        if step == DRAW_UNSEEN:
            start = first_draw(node, stacking, search)
            if start < waste_size:
                redeals = after_redeal(redeals)
            waste_size = min(start + search.draw, size)
            turning = cards_at(node, stacking, below(waste_size) & ~below(start))
        else:
            card = card_of(step)
            child = after_step(state, stacking, step)
            if has(search.covers & node.tops, card):
                if has(could_go_home if step & HOMEWARD else could_go_to_tableau, card):
                    continue
                if step & HOMEWARD:
                    node.could_go_home |= 1 << card
                else:
                    node.could_go_to_tableau |= 1 << card
                turning = stacking.beneath[card]
            elif has(node.stock, card) and not search.has_reserve:
                waste_size, redeals = after_taking(card, stacking, node.stock, ahead, redeals)
                turning = cards_at(node, stacking, (1 << waste_size) >> 1)

        if turning:
            option = work.options[workspace.MOST_OPTIONS]
            put_state(option, child, waste_size, redeals, node.unseen)
            option.turning = turning
            option.parent = index
            option.step = step
            _keep_if_among_best(work, most)
        else:
            _add_node(work, child, waste_size, redeals, index, step)


@kernel
def _list_steps(work: FairWorkspace, index: int) -> int:
    """Write the steps of the node at `index` into the workspace, and return how many there are."""
    search = work.search
    stacking = work.stacking
    node = work.nodes[index]
    state = state_in(node)
    worry_back = search.worry_back != 0
    reserve = node.stock if search.has_reserve else NO_CARDS
    card = forced_card(state, reserve, worry_back)
    if card:
        work.steps[0] = HOMEWARD | (lowest(card) << CARD_COUNT)
        return 1
    places = places_in_reach(node, stacking, search)
    end = add_steps(state, stacking, reserve, worry_back, places, work.steps, 0, work.waiting)
    if first_draw(node, stacking, search) >= 0 and end < len(work.steps):
        work.steps[end] = DRAW_UNSEEN
        end += 1
    return end


@kernel
def _after_forced_moves(
    work: FairWorkspace, state: State, line: Array[Step] | None, end: int
) -> tuple[State, int]:
    """Make the forced moves, short of one that would turn an unseen card over.

    Return the state after them, and the new end of `line`, as `make_forced_moves` does.
    """
    search = work.search
    stacking = work.stacking
    reserve = state.stock if search.has_reserve else NO_CARDS
    stop_at = search.covers & state.locked
    return make_forced_moves(state, stacking, reserve, search.worry_back != 0, stop_at, line, end)


@kernel
def _add_node(
    work: FairWorkspace, state: State, waste_size: int, redeals: int, parent: int, step: Step
) -> None:
    """Make a state's forced moves, and add it as a node, unless it is known or there is no room.

    The hash table is never cleared. A bucket is in use only if its node points back at it.
    """
    search = work.search
    state, _ = _after_forced_moves(work, state, None, 0)
    bucket = random_below(len(work.buckets), key_of(state) ^ (waste_size << 58))
    while work.buckets[bucket] < search.node_count:
        other = work.nodes[work.buckets[bucket]]
        if other.bucket != bucket:
            break
        is_same = other.layer == state.layer and other.home == state.home
        if is_same and other.waste_size == waste_size and other.redeals == redeals:
            return
        bucket = (bucket + 1) % len(work.buckets)
    if search.node_count < len(work.nodes):
        node = work.nodes[search.node_count]
        work.buckets[bucket] = search.node_count
        put_state(node, state, waste_size, redeals, work.root.unseen)
        node.parent = parent
        node.step = step
        node.bucket = bucket
        search.node_count += 1


@routine
def _keep_if_among_best(work: FairWorkspace, most: int) -> None:
    """Value the option that is being worked on, and keep it if it is among the best `most`."""
    search = work.search
    options = work.options
    option = options[workspace.MOST_OPTIONS]
    value = value_of(work, option)
    option.value = value
    search.cost += _COST_OF_A_VALUE
    index = search.option_count
    search.option_count = min(index + 1, most)
    while index and options[index - 1].value < value:
        if index < most:
            options[index] = options[index - 1]
        index -= 1
    if index < most:
        options[index] = option


@kernel
def trace_way(work: FairWorkspace, option: int) -> int:
    """Write the steps from the root to an option into the workspace's `way`, one card to a step.

    Return how many there are, or -1 if there is no room for them.
    """
    index = work.options[option].parent
    pending = 1
    work.queue[0] = work.options[option].step
    while index:
        work.queue[pending] = work.nodes[index].step
        index = work.nodes[index].parent
        pending += 1

    state = state_in(work.root)
    end = 0
    while pending and end < workspace.MOST_WAY - 2 * CARD_COUNT:
        state, end = _after_forced_moves(work, state, work.way, end)
        pending -= 1
        if work.queue[pending] != DRAW_UNSEEN:
            end = split_step(work.queue[pending], state, work.way, end)
            state = after_step(state, work.stacking, work.queue[pending])
    return -1 if pending else end


@kernel
def write_end(end: Layout, start: Layout, option: PlanNode, has_reserve: int) -> None:
    """Write into `end` the layout that an option reaches from the layout `start`.

    The result is the same from every state on the way to the option.
    """
    at_foot = fillers() & option.tops & ~option.unseen  # at the foot of a column, they are loose
    for place in range(len(start.locked)):
        card = start.locked[place]
        is_foot = place % LOCKED_PER_COLUMN == 0
        locked = option.locked & ~at_foot if is_foot else option.locked
        stays = card != NO_CARD and has(locked, card)
        end.locked[place] = card if stays else NO_CARD
    size = 0
    for place in range(len(start.stock)):
        card = start.stock[place]
        end.stock[place] = NO_CARD
        if card != NO_CARD and has(option.stock, card):
            end.stock[size] = card
            size += 1
    end.waste_size = 0 if has_reserve else option.waste_size
    end.home = option.home


@kernel
def cards_at(node: PlanNode, stacking: Stacking, places: int) -> Cards:
    """The unseen cards that lie at these places of a node's stock."""
    found = NO_CARDS
    cards = node.stock & node.unseen
    while cards:
        if has(places, place_of(lowest(cards), stacking, node.stock)):
            found |= cards & -cards
        cards &= cards - 1
    return found


@kernel
def first_draw(node: PlanNode, stacking: Stacking, search: Planning) -> int:
    """Find the first draw that brings an unseen card to the top of the waste.

    Return the place at which that draw starts, or -1 if there is none. The place is below the
    waste's size if a redeal comes first. An unseen card that a draw leaves covered does not count:
    many programs never show it, so the player could draw for it for ever.
    """
    places = 0
    cards = node.stock & node.unseen
    while cards:
        places |= 1 << place_of(lowest(cards), stacking, node.stock)
        cards &= cards - 1
    second_start = 0 if node.redeals else node.waste_size  # with no redeal, it finds nothing new
    for start in (node.waste_size, second_start):
        tops = this_pass(reach_from(start, count(node.stock), search.stride, 0))
        ahead = (places & tops) >> start
        if ahead:
            return start + lowest(ahead) // search.draw * search.draw
    return -1


@kernel
def places_in_reach(node: PlanNode, stacking: Stacking, search: Planning) -> int:
    """The stock's places that can be played from before a draw brings an unseen card to the top."""
    reach = reach_from(node.waste_size, count(node.stock), search.stride, min(node.redeals, 1))
    draw_start = first_draw(node, stacking, search)
    if draw_start < 0:
        return places_in(reach)
    if draw_start >= node.waste_size:
        return this_pass(reach) & below(draw_start)
    return this_pass(reach) | (places_in(reach) & below(draw_start))
