"""One node of the exact search: make its forced moves, test it, and list its steps."""

from ...game.rules import STOCK_SIZE
from ...language import count, kernel
from ..board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, Cards, has
from ..board.cardsets import next_home, placeable
from ..board.deadlock import ANYTHING, FEW_REDEALS, StockAccess, Suspects, deadlock_in
from ..board.forced import make_forced_moves, safe_cards
from ..board.goal import meets
from ..board.state import NO_CARD, State, empty_columns, open_slots, set_aside
from ..board.steps import HOMEWARD, add_steps, followers, reachable
from ..board.stock import UNLIMITED, Reach, waste_size_in
from ..board.variant import ANY_CARD, spaces
from . import order, pruning, table
from .workspace import NOT_LOST, Visit, Workspace, key_on


@kernel
def visit(work: Workspace, node: Visit) -> int:
    """Visit a node. Return the number of cards home if it wins at once, and otherwise 0.

    The work is done by `_visit_in`, and each call of that below becomes a copy of its code. The
    commonest games pass constants, so that their copies are spared the tests of those arguments.
    """
    search = work.search
    state, reach, redeals = node
    reserve = work.rungs[search.rung].reserve
    worry_back = search.worry_back != 0
    if worry_back and redeals == UNLIMITED and not search.unseen:
        if search.target != CARD_COUNT:
            node = Visit(state, reach, UNLIMITED)
            return _visit_in(work, node, reserve, True, search.target, NO_CARDS)
        if not (state.stock & ~reserve) and not reach:  # as the reserve, -1 is every card
            return _visit_in(work, Visit(state, 0, UNLIMITED), -1, True, CARD_COUNT, NO_CARDS)
        if not state.free:
            node = Visit(state, reach, UNLIMITED)
            return _visit_in(work, node, reserve, True, CARD_COUNT, NO_CARDS)
    elif worry_back and not (search.unseen | state.free) and redeals <= FEW_REDEALS:
        return _visit_in(work, node, reserve, True, search.target, NO_CARDS)
    return _visit_in(work, node, reserve, worry_back, search.target, search.unseen)


@kernel
def _visit_in(
    work: Workspace, node: Visit, reserve: Cards, worry_back: bool, target: int, unseen: Cards
) -> int:
    """Make a node's forced moves, and then find it won, drop it, or push it as a frame.

    Return the number of cards home if it is won, and otherwise 0. It is dropped if the
    transposition table has it as lost, if its circle has already met it, or if it is deadlocked.
    The search's `obstacles` then say why.
    """
    search = work.search
    stacking = work.stacking
    state, reach, redeals = node
    rung = work.rungs[search.rung]
    search.nodes += 1
    rung.nodes += 1
    search.obstacles = NOT_LOST

    state, _ = make_forced_moves(state, stacking, reserve, worry_back, NO_CARDS, None, 0)
    if state.locked == state.tops and not (state.stock & ~reserve):
        return CARD_COUNT  # nothing is face down, so the lowest card left can always go home
    if unseen and _shows_unseen(work, state, reserve, reach):
        return CARD_COUNT
    if target < CARD_COUNT:
        home = state.home | followers(state.home, (state.stock & reserve) | set_aside(state))
        if meets(search.goal, home, target):
            return max(count(home), 1)

    key = key_on(search.rung, state)
    known = table.entry_for(work.table, key)
    obstacles = known.obstacles
    if known.is_lost:  # so only a stock card that was out of reach then can help
        reach &= ~table.lost_reach(known, redeals)
        if not reach:
            search.obstacles = obstacles
            return 0
    if table.is_won(known, reach):
        return target

    parent = work.frames[max(search.depth, 0)]
    has_parent = search.depth >= rung.root_depth
    is_in_circle = worry_back and has_parent and parent.layer == state.layer
    if is_in_circle:
        for member in range(parent.first_member, search.member_count):
            if work.members[member] == key:
                search.obstacles = ALL_CARDS  # it is not lost yet, so nothing follows from it
                return 0
    else:
        suspects = _suspects(work, state, reserve, redeals)
        stock = StockAccess(reserve, reach, search.stride, redeals, rung.freed_when_played)
        goal = search.goal
        finding = deadlock_in(state, stacking, stock, worry_back, suspects, goal, target, unseen)
        if finding.is_deadlocked:
            search.obstacles = obstacles | finding.obstacles
            table.record_loss(work.table, key, reach, redeals, search.obstacles, 0)
            return 0

    frame = work.frames[search.depth + 1]
    frame.locked, frame.tops, frame.loose, frame.home, frame.stock, frame.layer, frame.free = state
    frame.reach = frame.first_reach = reach
    frame.obstacles = frame.stock_obstacles = obstacles
    frame.is_refuted = False
    frame.redeals = redeals
    frame.nodes_at_entry = rung.nodes
    frame.starts_circle = not is_in_circle
    frame.untried_rungs = rung.easier
    frame.first_member = parent.first_member if is_in_circle else search.member_count
    work.members[search.member_count] = key
    search.member_count += 1
    frame.first_step = parent.end_tried if search.depth >= 0 else 0
    node = Visit(state, reach, redeals)
    frame.end_step = _list_steps(work, node, reserve, worry_back, frame.first_step)
    frame.end_tried = frame.end_step
    frame.tried = NO_CARDS
    if has_parent and spaces() != ANY_CARD:
        pruning.put_steps_to_sleep(work, parent, frame, reserve)
    order.rate_steps(work, frame, state, reserve)
    search.depth += 1
    return 0


@kernel
def _shows_unseen(work: Workspace, state: State, reserve: Cards, reach: Reach) -> bool:
    """Whether an unseen card has turned over in a column, or can be drawn to."""
    unseen = work.search.unseen
    ordered = state.stock & ~reserve
    in_reach = reachable(unseen & ordered, work.stacking, ordered, reach)
    face_down = state.locked & ~state.tops
    return (in_reach | (unseen & ~(face_down | ordered))) != 0


@kernel
def _suspects(work: Workspace, state: State, reserve: Cards, redeals: int) -> Suspects:
    """What might have brought on a deadlock since the parent was tested for one.

    A redeal that leaves few passes calls for the whole test. With no suspect, the test is skipped.
    """
    search = work.search
    parent = work.frames[max(work.search.depth, 0)]
    if search.depth < work.rungs[search.rung].root_depth:  # a harder rung may have just passed it
        return Suspects(NO_CARDS if search.rung and search.runs > 1 else ANYTHING, STOCK_SIZE)
    if redeals <= FEW_REDEALS and redeals != parent.redeals:
        return Suspects(ANYTHING, 0)
    first_buried = waste_size_in(parent.first_reach, count(parent.stock & ~reserve))
    return Suspects(state.loose & ~parent.loose, first_buried)


@kernel
def _list_steps(work: Workspace, node: Visit, reserve: Cards, worry_back: bool, end: int) -> int:
    """Write the steps of a node that need trying, from `end` on, and return the new end."""
    search = work.search
    stacking = work.stacking
    state, reach, redeals = node
    ordered = state.stock & ~reserve
    homeward = next_home(state.home)
    harmless = homeward & safe_cards(state.home, worry_back)
    freed = work.rungs[search.rung].freed_when_played
    if freed and not redeals:
        harmless |= freed & (homeward | placeable(open_slots(state), empty_columns(state) > 0))
    reach, forced = pruning.up_to_harmless_card(
        harmless & ordered, stacking, ordered, reach, search.stride, redeals
    )
    if forced == NO_CARD:
        return add_steps(state, stacking, reserve, worry_back, reach, work.steps, end, work.waiting)
    work.steps[end] = (HOMEWARD if has(homeward, forced) else 0) | (forced << CARD_COUNT)
    return end + 1
