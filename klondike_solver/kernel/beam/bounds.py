"""Bounds on a line's length and score. No line can do better, so pruning by them is safe.

The score stops at 0, its *floor*. There a redeal costs nothing, and a card comes back from home for
nothing and earns its points again. So where a line might gain by the floor, the order of its moves
matters, and no move is forced.
"""

from ...game.rules import COLUMNS, STOCK_SIZE
from ...game.scoring import Event
from ...language import count, divided_up, highest, kernel, lowest, random_below, routine
from ..board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, Cards, below, has
from ..board.cardsets import lowest_in_suits, parents_of, suit_of
from ..board.deadlock import ANYTHING, Finding, StockAccess, Suspects, deadlock_in
from ..board.goal import meets
from ..board.state import KEY_BITS, LOCKED_PER_COLUMN, NO_CARD, Layout, State, key_of
from ..board.stock import UNLIMITED, reach_from
from .workspace import Beam, BeamNode, BeamWorkspace

_HOME = Event.TO_FOUNDATION.points
_TURNED = Event.TURNED_OVER.points
_PLACED = Event.WASTE_TO_COLUMN.points
_WORRIED = Event.FOUNDATION_TO_COLUMN.points
_HOPELESS = -(1 << 30)  # in place of the points left, if the goal cannot be met


@kernel
def deadlock_at(
    work: BeamWorkspace, state: State, waste_size: int, redeals: int, target: int, suspects: Cards
) -> Finding:
    """Run the deadlock test on a state of the beam, for `target` cards that meet the goal."""
    beam = work.beam
    reserve = state.stock if beam.draw == 1 and redeals == UNLIMITED else NO_CARDS
    reach = reach_from(waste_size, count(state.stock), beam.stride, redeals)
    stock = StockAccess(reserve, reach, beam.stride, redeals, NO_CARDS)
    returns = beam.worry_back != 0
    changes = Suspects(suspects, waste_size)
    return deadlock_in(state, work.stacking, stock, returns, changes, beam.goal, target, NO_CARDS)


@routine
def whole_deadlock_test(work: BeamWorkspace, node: BeamNode, state: State, redeals: int) -> Finding:
    """Test whether anything keeps a node from getting every card home, with so many redeals."""
    return deadlock_at(work, state, node.waste_size, redeals, CARD_COUNT, ANYTHING)


@kernel
def draws_for(cards: int, draw: int) -> int:
    """How many draws it takes to turn this many cards."""
    if draw == 1:  # this is worked out for every node, and to divide is slow
        return cards
    return (cards + 2) // 3 if draw == 3 else (cards + draw - 1) // draw


@kernel
def _fewest_detours(work: BeamWorkspace, counts: int, locked: Cards, tops: Cards) -> int:
    """The fewest detours for some counts of locked cards. Those for lower counts must be known.

    A wanted top may as well leave first if it needs no detour, or if it cannot avoid one.
    """
    wanted = work.beam.wanted
    stacking = work.stacking
    direct = lowest_in_suits(locked) & wanted
    first = tops & (direct | (stacking.over_lower & wanted))
    choices = first & -first if first else tops
    fewest = CARD_COUNT if locked & wanted else 0
    while choices:
        card = lowest(choices)
        choices &= choices - 1
        rest = work.detours[counts - (stacking.weight[card] >> STOCK_SIZE)]
        fewest = min(fewest, rest if has(direct, card) else rest + 1)
    return fewest


@kernel
def prepare_bound(work: BeamWorkspace, layout: Layout, root: State) -> None:
    """Fill in the arrays that `moves_needed` reads.

    A locked card makes a *detour* when it moves to the tableau before it goes home, as it must
    if it leaves while a lower card of its suit is still locked, or is not wanted. The fewest
    detours are worked out for every count of locked cards, as if there were always somewhere to
    put a card.
    """
    beam = work.beam
    stacking = work.stacking
    work.detours[0] = 0
    locked = tops = NO_CARDS
    depths = 0  # the number of locked cards in each column, in four bits
    for counts in range(1, (root.layer >> STOCK_SIZE) + 1):
        for column in range(COLUMNS):  # add one to the mixed-radix number
            depth = (depths >> (4 * column)) & 15
            place = column * LOCKED_PER_COLUMN + depth
            if depth < LOCKED_PER_COLUMN and layout.locked[place] != NO_CARD:
                card = layout.locked[place]
                locked |= 1 << card
                tops = (tops & ~stacking.beneath[card]) | (1 << card)
                depths += 1 << (4 * column)
                break
            if depth:
                top = layout.locked[place - 1]
                locked &= ~(stacking.buried[top] | (1 << top))
                tops &= locked
                depths -= depth << (4 * column)
        work.detours[counts] = _fewest_detours(work, counts, locked, tops)

    beam.wanted_stock = 0
    for index in range(count(root.stock)):
        card = layout.stock[index]
        work.lower_earlier[index] = 0
        if not has(beam.wanted, card):
            continue
        beam.wanted_stock |= 1 << index
        for earlier in range(index):
            if has(suit_of(card) & below(card), layout.stock[earlier]):
                work.lower_earlier[index] |= 1 << earlier


@kernel
def note_covering(work: BeamWorkspace, state: State) -> None:
    """Note the places of a state's wanted stock cards that come after a lower one of their suit.

    That serves for its children too, as a step changes nothing below the top of the waste.
    """
    in_stock = remaining = state.layer & below(STOCK_SIZE)
    places = 0
    for place in range(count(in_stock)):
        places |= int((work.lower_earlier[lowest(remaining)] & in_stock) != 0) << place
        remaining &= remaining - 1
    work.beam.covering = places


@kernel
def moves_needed(work: BeamWorkspace, state: State, waste_size: int, score: int) -> int:
    """A lower bound on the moves that a line still needs from a state.

    `note_covering` must just have been called for the state, or for its parent.

    It counts a move home for each wanted card, the detours, and the draws to the last wanted card
    in the stock. A wanted card that covers a lower one of its suit in the waste must also make a
    detour or be drawn again. If the goal's total or its points take more moves of cards, those
    count instead.
    """
    beam = work.beam
    covering = count(beam.covering & below(waste_size))
    to_last_wanted = state.layer & below(highest(state.layer & beam.wanted_stock) + 1)
    draws = draws_for(max(count(to_last_wanted) - waste_size, 0), beam.draw)
    moves = count(beam.wanted & ~state.home) + work.detours[state.layer >> STOCK_SIZE]
    least = max(beam.goal.total - count(state.home), 0)
    if beam.needs_points:  # a move earns at most for going home, and for turning a card
        points = beam.best_score + 1 - score
        face_down = count(state.locked & ~state.tops)
        if_every_move_turns = divided_up(points, _HOME + _TURNED)
        if_every_card_turns = divided_up(points - _TURNED * face_down, _HOME)
        least = max(least, if_every_move_turns, if_every_card_turns)
    return max(moves + draws_for(covering, beam.draw), least) + draws


@kernel
def after_move(score: int, before: State, after: State) -> int:
    """The standard score after the card's move that leads from `before` to `after`."""
    if before.home & ~after.home:
        return max(score + _WORRIED, 0)
    score += _HOME * count(after.home & ~before.home) + _PLACED * count(after.loose & before.stock)
    return score + _TURNED * count(after.tops & ~before.tops)


@kernel
def after_redeal_cost(score: int, free_redeals: int, cost: int) -> tuple[int, int]:
    """Return the score and the free redeals left, after a redeal that costs `cost` unless free."""
    if free_redeals:
        return score, free_redeals - 1
    return max(score - cost, 0), 0


@kernel
def may_stop_short(beam: Beam) -> bool:
    """Whether a line for points need not get every card home, as in a lost game."""
    return beam.keeps_score != 0 and beam.goal.total < CARD_COUNT


@kernel
def points_left(beam: Beam, state: State) -> int:
    """The most that a line can still earn from a state, if it keeps off the floor.

    For that, each stock card goes home by way of a column, and nothing is paid.
    """
    return _points_for(state, beam.most_home, ALL_CARDS)


@kernel
def _points_for(state: State, cards_home: int, on_tableau: Cards) -> int:
    """What a line from a state earns, if it ends with `cards_home` cards home and pays nothing.

    Each of the `on_tableau` cards that is face down or in the stock also earns its points for
    turning over, or for coming to a column.
    """
    turned = state.locked & ~state.tops & on_tableau
    placed = state.stock & on_tableau
    homeward = cards_home - count(state.home)
    return _HOME * homeward + _TURNED * count(turned) + _PLACED * count(placed)


@kernel
def _points_allowed(work: BeamWorkspace, node: BeamNode, state: State, redeals: int) -> int:
    """The points left from a node, less those that a deadlock puts out of reach.

    It is `_HOPELESS` if the deadlock keeps the goal from being met.
    """
    beam = work.beam
    is_deadlocked, possible, _ = whole_deadlock_test(work, node, state, redeals)
    if not is_deadlocked:
        return points_left(beam, state)
    if not meets(beam.goal, possible.home, beam.goal.total):
        return _HOPELESS
    return _points_for(state, min(count(possible.home), beam.most_home), possible.face_up)


@kernel
def short_line_bounds(work: BeamWorkspace, node: BeamNode, state: State) -> tuple[int, int]:
    """Two upper bounds on the final score from a node, for lines that need not get every card home.

    The first is for lines that keep off the floor, and the second for lines that touch it.
    """
    beam = work.beam
    left = _points_allowed(work, node, state, node.redeals)
    by_floor = left + (_HOME * count(state.home) if beam.worry_back else 0)
    if node.free_redeals or not node.redeals:
        return node.score + left, by_floor
    in_this_pass = _points_allowed(work, node, state, 0)
    return node.score + max(in_this_pass, left - beam.redeal_cost), by_floor


@kernel
def may_use_floor(beam: Beam, state: State) -> bool:
    """Whether a line that is at the floor, now or later, could beat the best score.

    From the last time that it is there, it earns at most the points left, with every card that is
    home now having come back.
    """
    returning = count(state.home) if beam.worry_back else 0
    return points_left(beam, state) + _HOME * returning > beam.best_score


@kernel
def may_beat_best(beam: Beam, state: State, score: int) -> bool:
    """Whether a node could still lead to a better score."""
    return score + points_left(beam, state) > beam.best_score or may_use_floor(beam, state)


@kernel
def affordable_redeals(
    beam: Beam, state: State, score: int, redeals: int, free_redeals: int
) -> int:
    """The redeals left, or 0 if the next would cost too much to beat the best score."""
    if free_redeals or may_beat_best(beam, state, score - beam.redeal_cost):
        return redeals
    return 0


@kernel
def needless_on_tableau(beam: Beam, state: State, safe: Cards) -> Cards:
    """The safe cards that can earn nothing by staying out, as no stock card could lie on them.

    Whatever else a line puts on such a card can go straight home for the same points.
    """
    if may_use_floor(beam, state):
        return NO_CARDS
    parents = parents_of(state.stock)
    return safe & ~(parents | parents_of(parents))


@kernel
def forget_visits(work: BeamWorkspace) -> None:
    """Empty the table of expanded nodes that `is_new_visit` keeps."""
    for index in range(len(work.visits)):
        work.visits[index].score = -1


@kernel
def is_new_visit(work: BeamWorkspace, node: BeamNode, state: State) -> bool:
    """Return whether a node is worth expanding in a search for points, and if so remember it.

    It is not if the same state has been expanded with as high a score and as many redeals. Without
    this test, lines at the floor could go round in circles for nothing.
    """
    key = key_of(state) | (node.waste_size << KEY_BITS)
    old = work.visits[random_below(len(work.visits), key)]
    has_passes = old.redeals >= node.redeals and old.free_redeals >= node.free_redeals
    if old.key == key and has_passes and old.score >= node.score:
        return False
    old.key = key
    old.score = node.score
    old.redeals = node.redeals
    old.free_redeals = node.free_redeals
    return True
