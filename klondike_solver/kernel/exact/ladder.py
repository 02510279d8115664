"""The ladder: the real game, and easier ones. Each game is a *rung*.

One kind of easier rung lets only the first few stock cards obey the draw rule. The rest are a
*reserve*, playable at any time. It is far smaller to search, because reserve cards move only as
support. With no card left to obey the rule, the game is exactly Draw 1 with unlimited passes.

Below that are rungs with *free* cards. A loss is mostly due to a few neighbouring kinds, but which
ones differs from deal to deal. So each of these rungs sets all but one group of kinds free.
A game in its last pass is mostly lost by the order of its stock, so it also has each of them with
that order kept. An ordered card there is *freed* only once it has been played by the real rules.

All the rungs keep a ban on worrying back: without it they could prove no loss that it causes.

To *relax* a costly state is to search it on an easier rung.
If it is lost even there, it is lost, and so is everything that follows from it. The easier search
runs on the same stack, above the frames of the harder one. A rung relaxes the states on its path
from the root down, each only once it has cost many nodes, so easy deals never pay for the ladder.
That count is the easier rung's *wait*. It shortens when the rung proves a loss, so the rungs that
suit a deal come to be asked first and most.
"""

from ...game.cards import ACE, DECK, KING
from ...game.rules import STOCK_SIZE
from ...language import count, kernel, lowest, routine
from ..board.bits import ALL_CARDS, NO_CARDS, Cards, below, bit_of, has
from ..board.forced import with_cards_freed
from ..board.state import NO_CARD
from ..board.stock import ALL_PLACES, UNLIMITED, relaxed_reach
from ..board.variant import ANY_CARD, spaces
from . import backjumps, order, table
from .workspace import Rung, Rungs, Visit, Workspace, key_on, state_in

# A card can only ever lie in a run with a black king, or only with a red one: its *half* of the
# pack. Each row has the lowest and highest rank that are not free in one half, the same for the
# other, and the nodes that a state must cost before it is relaxed to there.
_BROAD = (
    (ACE, KING, 0, 0, 40),
    (8, KING, 8, KING, 40),
    (5, 10, 5, 10, 60),
    (6, KING, 6, KING, 200),
    (ACE, 10, ACE, 10, 300),
    (ACE, KING, 9, KING, 300),
)
# These are added after the first run. They were found by hill climbing, on hard deals at Draw 1.
_FOR_HARD_DEALS = (
    (ACE, 12, ACE, 6, 150),
    (ACE, 12, 6, 10, 90),
    (ACE, 9, 7, 11, 25),
    (7, 12, 4, 11, 50),
    (2, 8, 2, 8, 50),
    (6, 12, 12, KING, 25),
)

NOT_DUE = -1
_WAIT_RANGE = 8  # a rung's wait stays within this factor of its usual one
_LATER_WAIT_FLOOR = 30  # but after the first run it may fall by this one
_WAIT_GROWTH = 32  # each easier win adds one part in this many


def _half(king_is_red: bool, low: int, high: int) -> Cards:
    """The cards of ranks `low` to `high` that can lie in a run under a king of this colour."""
    cards = NO_CARDS
    for card in DECK:
        has_kings_colour = (KING - card.rank) % 2 == 0
        is_red = king_is_red if has_kings_colour else not king_is_red
        if card.is_red == is_red and low <= card.rank <= high:
            cards |= 1 << bit_of(card)
    return cards


def _both_ways(rows: tuple[tuple[int, int, int, int, int], ...]) -> dict[Cards, int]:
    """Map each rung's set of cards that are not free to its wait.

    A row gives two rungs, with the halves of the pack either way round, unless those are the same.
    """
    return {
        _half(is_red, low, high) | _half(not is_red, other_low, other_high): wait
        for low, high, other_low, other_high, wait in rows
        for is_red in (False, True)
    }


_NOT_FREE = tuple(_both_ways(_BROAD + _FOR_HARD_DEALS).items())
_BROAD_COUNT = len(_both_ways(_BROAD))
_ORDERED_COUNT = 12  # on the first easier rung, with unlimited passes
_WAIT = 70
_WAIT_WITH_FEW_PASSES = 120
_WAIT_IN_LAST_PASS = 1000
_FACTOR_IF_ORDERED = 5  # on the wait of a rung with both free and ordered cards
_FACTOR_IN_LAST_PASS = 10  # the same, if every card is ordered

# For each rung of `_NOT_FREE`, the set of the others that free all that it does, and more.
_EASIER = tuple(
    sum(1 << at for at, (fewer, _) in enumerate(_NOT_FREE) if fewer != kept and not (fewer & ~kept))
    for kept, _ in _NOT_FREE
)


@kernel
def _reserve_after(work: Workspace, ordered_count: int) -> Cards:
    """The reserve of a rung on which only the first `ordered_count` stock cards are ordered."""
    reserve = NO_CARDS
    for place in range(min(ordered_count, work.search.ordered_count), STOCK_SIZE):
        card = work.layout.stock[place]
        if card != NO_CARD:
            reserve |= 1 << card
    return reserve


@kernel
def _set_rung(
    work: Workspace, number: int, reserve: Cards, redeals: int, free: Cards, wait: int, easier: int
) -> None:
    """Fill in the rung with this number, for a new search."""
    rung = work.rungs[number]
    rung.reserve = reserve
    rung.redeals = redeals
    rung.free = free
    rung.freed_when_played = NO_CARDS
    rung.easier = easier
    rung.usual_wait = rung.wait = 0 if work.search.eager else wait
    rung.nodes = 0


@kernel
def build_ladder(work: Workspace, redeals: int) -> None:
    """Set up the rungs for the layout, with this many redeals left."""
    most = work.search.eager or _ORDERED_COUNT
    if redeals == UNLIMITED:
        wait = _WAIT
        fewest = most // 2
        ordered_rungs = 0 if work.search.stride == ALL_PLACES else 3
    else:  # the fewer the passes, the less a game with a reserve can prove
        wait = _WAIT_WITH_FEW_PASSES if redeals else _WAIT_IN_LAST_PASS
        fewest = most // 3
        ordered_rungs = 2 if redeals else 1
    for number in range(ordered_rungs):
        if number == 0:
            ordered = STOCK_SIZE
        elif number == ordered_rungs - 1:
            ordered = fewest
        else:
            ordered = most
        next_rung = 1 << (number + 1)
        _set_rung(work, number, _reserve_after(work, ordered), redeals, NO_CARDS, wait, next_rung)

    _set_rung(work, ordered_rungs, _reserve_after(work, 0), UNLIMITED, NO_CARDS, wait, 0)
    work.search.all_reserve = ordered_rungs
    _set_free_rungs(work, ordered_rungs, ordered_rungs + 1, _BROAD_COUNT, 1)


@kernel
def widen_ladder(work: Workspace) -> None:
    """Add the rungs that are worth their cost only on a hard deal."""
    all_reserve = work.search.all_reserve
    size = len(_NOT_FREE)
    _set_free_rungs(work, all_reserve, all_reserve + 1, size, 1)
    if all_reserve > 1:  # so the rung before it has just a few ordered cards
        _set_free_rungs(work, all_reserve - 1, all_reserve + 1 + size, size, _FACTOR_IF_ORDERED)
    elif not work.rungs[0].redeals and spaces() != ANY_CARD:  # where they would prove too little
        _set_free_rungs(work, 0, all_reserve + 1 + size, size, _FACTOR_IN_LAST_PASS)


@routine
def _set_free_rungs(work: Workspace, number: int, first: int, size: int, factor: int) -> None:
    """Give rung `number` some easier rungs, which have the same stock and also have free cards.

    They are numbered from `first`, and follow the first `size` entries of `_NOT_FREE`. Their waits
    are multiplied by `factor`. In the last pass, an ordered card is freed once it has been played.
    """
    all_reserve = work.search.all_reserve
    rung = work.rungs[number]
    rungs = below(size) << first
    ordered = work.rungs[all_reserve].reserve & ~rung.reserve
    rung.easier |= rungs
    for index in range(size):
        kept, wait = _NOT_FREE[index]
        easier = (_EASIER[index] << first) & rungs
        if number != all_reserve and rung.redeals:
            easier |= 1 << (all_reserve + 1 + index)  # its copy with no ordered card
        free = ALL_CARDS & ~(kept | ordered)
        _set_rung(work, first + index, rung.reserve, rung.redeals, free, wait * factor, easier)
        if not rung.redeals:
            work.rungs[first + index].freed_when_played = ordered & ~kept


@kernel
def forget_easier_wins(work: Workspace) -> None:
    """Forget the easier rungs' wins, so that each state on the path can be relaxed again.

    This is for when the target has risen: an easier rung may now lose a state that it has won.
    """
    search = work.search
    table.forget_wins(work.table)
    for depth in range(search.depth + 1):
        work.frames[depth].untried_rungs = work.rungs[0].easier
    search.relax_at = 0


@kernel
def _may_skip_ahead(work: Workspace, easier: Rung) -> bool:
    """Whether this rung may be given a later state on the path than the one that is due."""
    return easier.free != 0 and work.search.runs > 1


@kernel
def _next_rung(work: Workspace, rungs: Rungs) -> int:
    """Choose which of `rungs` to relax a state to next.

    In the first run it is the lowest, and in later runs the one with the shortest wait.
    """
    best = lowest(rungs)
    if work.search.runs <= 1:
        return best
    rest = rungs & (rungs - 1)
    least = work.rungs[best].wait
    while rest:
        if work.rungs[lowest(rest)].wait < least:
            best = lowest(rest)
            least = work.rungs[lowest(rest)].wait
        rest &= rest - 1
    return best


@kernel
def _depth_to_relax(work: Workspace, depth: int, number: int) -> int:
    """The depth of the state to relax to rung `number`, when the state at `depth` is due.

    After the first run, a rung with free cards is given a later state on the path, which has cost
    less. Most relaxations to such a rung end in a win, which holds for all the states before it
    too.
    """
    search = work.search
    entered_by = work.rungs[search.rung].nodes - work.rungs[number].wait * 2 // 5
    while _may_skip_ahead(work, work.rungs[number]) and depth < search.depth:
        later = work.frames[depth + 1]
        if later.nodes_at_entry > entered_by or not has(later.untried_rungs, number):
            break
        depth += 1
    return depth


@kernel
def next_due(work: Workspace) -> tuple[int, int]:
    """Find a state on the path that has cost enough to be relaxed.

    Return its depth and the rung to relax it to. The depth is `NOT_DUE` if there is no such state.
    """
    search = work.search
    rung = work.rungs[search.rung]
    if search.nodes < search.relax_at or not rung.easier:
        return NOT_DUE, 0
    rungs = rung.easier
    number = _next_rung(work, rung.easier)
    soonest = work.rungs[number].wait
    for depth in range(rung.root_depth, search.depth + 1):
        frame = work.frames[depth]
        if frame.untried_rungs:
            if frame.untried_rungs != rungs:
                rungs = frame.untried_rungs
                number = _next_rung(work, frame.untried_rungs)
            left = work.rungs[number].wait - (rung.nodes - frame.nodes_at_entry)
            if left <= 0:
                return _depth_to_relax(work, depth, number), number
            soonest = min(soonest, left)
    search.relax_at = search.nodes + soonest
    return NOT_DUE, 0


@kernel
def begin_relaxing(work: Workspace, depth: int, number: int) -> Visit:
    """Start to search the state at `depth` on the easier rung `number`. Return its node there."""
    search = work.search
    frame = work.frames[depth]
    harder = search.rung
    search.rung = number
    frame.untried_rungs &= ~(1 << number)
    easier = work.rungs[search.rung]
    easier.harder = harder
    easier.relaxed_depth = depth
    easier.root_depth = search.depth + 1
    if not easier.nodes:
        order.forget_guides(work)
    redeals = UNLIMITED if easier.redeals == UNLIMITED else frame.redeals
    reach = relaxed_reach(frame.reach, count(frame.stock & ~easier.reserve), search.stride, redeals)
    free = easier.free | (easier.freed_when_played & ~frame.stock)
    state = with_cards_freed(state_in(frame), work.stacking, free, easier.reserve)
    return Visit(state, reach, redeals)


@kernel
def end_in_win(work: Workspace) -> None:
    """End a relaxation that has found a win, and go back to the harder rung.

    An easier win proves nothing. Its path is remembered, so that later relaxations end sooner, and
    the easier rung's wait grows.
    """
    search = work.search
    easier = work.rungs[search.rung]
    while search.depth >= easier.root_depth:
        frame = work.frames[search.depth]
        order.note_guide(work, frame)
        key = key_on(search.rung, state_in(frame))
        table.record_win(work.table, key, frame.reach, easier.nodes - frame.nodes_at_entry)
        search.member_count = frame.first_member
        search.depth -= 1
    if _may_skip_ahead(work, easier):
        for depth in range(work.rungs[easier.harder].root_depth, easier.relaxed_depth):
            work.frames[depth].untried_rungs &= ~(1 << search.rung)
    search.rung = easier.harder
    search.relax_at = 0
    longer = easier.wait + easier.wait // _WAIT_GROWTH + 1
    easier.wait = min(longer, easier.usual_wait * _WAIT_RANGE)


@kernel
def end_in_loss(work: Workspace) -> None:
    """End a relaxation that has proved a loss, and go back to the harder rung.

    A loss in an easier game is a loss in the harder one too. So the relaxed state, and those after
    it on the path, have no step left to try. The easier rung's wait shrinks.
    """
    search = work.search
    easier = work.rungs[search.rung]
    search.rung = easier.harder
    search.relax_at = 0
    least = easier.usual_wait // (_WAIT_RANGE if search.runs == 1 else _LATER_WAIT_FLOOR)
    easier.wait = max(easier.wait // 2, least)
    for depth in range(easier.relaxed_depth, search.depth + 1):
        backjumps.refute(
            work.frames[depth], search.obstacles & ~(easier.free | easier.freed_when_played)
        )
