"""The value of an option: an estimate of how well the fair player goes on to do from there.

It is a network with one hidden layer. Its inputs are small patterns, such as where a kind's two
cards and their two parents are. Patterns name no suit, so all the symmetries are built in. Each
pattern that is present adds its row of weights to the hidden layer. ``tools/fit_networks.py``
fits the weights, and must be run again after any change here.
"""

from ...language import ROW_WIDTH, add_row, count, kernel, lowest
from ..board.bits import ALL_CARDS, CARD_COUNT, KINGS, LANES, NO_CARDS, Cards, below, has
from ..board.cardsets import next_home, open_kinds, parents_of, placeable, suit_of
from ..board.deadlock import places_shifted_into_reach
from ..board.state import empty_columns
from ..board.steps import homeward_cards, maybe_placeable
from ..board.stock import place_of, places_in, reach_from, this_pass
from ..fitted import Network
from . import patterns
from .workspace import FairWorkspace, PlanNode, state_in

# A card's status.
HOME, LOOSE, TOP, BOTTOM, HIDDEN, IN_REACH, NEARLY_IN_REACH, OUT_OF_REACH = range(8)
_BANDS = 0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4  # each rank's band: a group of nearby ranks
_NO_RANK = 13


@kernel
def _note(work: FairWorkspace, table: patterns.PatternRows, fields: tuple[int, ...]) -> None:
    """Note that a pattern is present. A field that is too large counts as its largest value."""
    row = 0
    for index in range(len(fields)):
        row = row * table[index + 1] + min(fields[index], table[index + 1] - 1)
    work.patterns[work.search.pattern_count] = table[0] + row
    work.search.pattern_count += 1


@kernel
def _mark(work: FairWorkspace, cards: Cards, status: int) -> None:
    """Give each of `cards` this status."""
    while cards:
        work.statuses[lowest(cards)] = status
        cards &= cards - 1


@kernel
def _pair(work: FairWorkspace, card: int) -> int:
    """The statuses of a card and its twin, as one number that is the same either way round."""
    one = work.statuses[card]
    other = work.statuses[card ^ 1]
    high = max(one, other)
    return high * (high + 1) // 2 + min(one, other)


@kernel
def _lower(cards: Cards, card: int) -> int:
    """How many of `cards` are lower than `card` in its suit."""
    return count(cards & suit_of(card) & below(card))


@kernel
def _nearness(place: int, now: int, soon: int) -> int:
    """0 for a place that is in reach `now`, 1 for one that is `soon`, and 2 for any other."""
    if has(now, place):
        return 0
    if has(soon, place):
        return 1
    return 2


@kernel
def _stock_patterns(work: FairWorkspace, node: PlanNode, hidden: Cards, playable: Cards) -> None:
    """Note the patterns of each known card of an ordered stock, and set its status by its reach."""
    search = work.search
    stacking = work.stacking
    reach = reach_from(node.waste_size, count(node.stock), search.stride, node.redeals)
    now = this_pass(reach)
    played = 0
    cards = node.stock & ~hidden & playable
    while cards:
        played |= now & (1 << place_of(lowest(cards), stacking, node.stock))
        cards &= cards - 1
    soon = places_in(reach) | (played >> 1)
    if node.redeals:
        soon |= places_shifted_into_reach(played, search.stride)

    cards = node.stock & ~hidden
    is_draw_1 = int(search.draw == 1)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        place = place_of(card, stacking, node.stock)
        nearness = _nearness(place, now, soon)
        work.statuses[card] = IN_REACH + nearness
        depth = max(node.waste_size - place + 7, 0)
        _note(work, patterns.PLACE, (place, card // LANES, nearness))
        fits = int(has(playable, card))
        _note(work, patterns.WASTE, (is_draw_1, depth, _lower(hidden, card), fits))


@kernel
def _column_patterns(work: FairWorkspace, node: PlanNode, hidden: Cards, playable: Cards) -> None:
    """Note the patterns of each column that has a top."""
    cards = node.tops
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        depth = count(work.stacking.buried[card])
        if has(hidden, card):
            _note(work, patterns.COLUMN, (depth, _NO_RANK, 0))
        else:
            _note(work, patterns.COLUMN, (depth, card // LANES, _pair(work, card + LANES)))
            twin = work.statuses[card ^ 1]
            can_move = int(has(playable, card))
            _note(work, patterns.TOP, (depth, twin, _lower(hidden, card), can_move))


@kernel
def _card_patterns(work: FairWorkspace, node: PlanNode, hidden: Cards) -> None:
    """Note the patterns of each kind, but for ranks that are all home, and each card not home."""
    for card in range(lowest(~node.home) & -LANES, CARD_COUNT, 2):
        rank = card // LANES
        pair = _pair(work, card)
        _note(work, patterns.KIND, (rank, pair))
        _note(work, patterns.FAMILY, (_BANDS[rank], pair, _pair(work, card + LANES)))
    cards = ALL_CARDS & ~node.home
    stock = node.stock & ~hidden
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        rank = card // LANES
        status = work.statuses[card]
        _note(work, patterns.SUIT, (rank, status, _lower(hidden, card), _lower(stock, card)))


@kernel
def _freedom_patterns(work: FairWorkspace, node: PlanNode, hidden: Cards, slotted: Cards) -> None:
    """Note the patterns that say which locked cards could move, when the stock is a reserve.

    `slotted` is the cards that could be put on the tableau without support.
    """
    supply = node.stock | (node.home if work.search.worry_back else NO_CARDS)
    to_tableau = maybe_placeable(slotted, node.home, supply)
    to_home = homeward_cards(node.home, node.stock | node.loose)
    with_way_out = to_tableau | to_home
    cards = node.locked
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        rank = card // LANES
        lower = _lower(node.locked, card)
        ways_out = 2 * int(has(to_tableau, card)) + int(has(to_home, card))  # a bit for each
        status = work.statuses[card]
        twin = work.statuses[card ^ 1]
        _note(work, patterns.LOCKED, (rank, status, twin, ways_out, lower))
        if not has(hidden, card):
            depth = count(work.stacking.buried[card])
            parents = parents_of(1 << card)
            has_way_out = int(has(with_way_out, card))
            _note(work, patterns.EXIT, (depth, rank, has_way_out, lower, count(hidden & parents)))
    turnable = count(with_way_out & node.tops & ~hidden & ~work.stacking.bottoms)
    share = count(with_way_out & hidden) * 7 // max(count(hidden), 1)
    _note(work, patterns.FREEDOM, (count(node.locked & ~node.tops), turnable, share))


@kernel
def _list_patterns(work: FairWorkspace, node: PlanNode) -> None:
    """Write all of a node's patterns into the workspace.

    The network has no pattern for a face-down card that is known, so such a card counts as hidden.
    """
    search = work.search
    face_down = node.locked & ~node.tops
    hidden = node.unseen | face_down
    empty = empty_columns(state_in(node))
    _mark(work, node.home, HOME)
    _mark(work, node.loose, LOOSE)
    _mark(work, node.tops, TOP)
    _mark(work, node.tops & work.stacking.bottoms, BOTTOM)
    _mark(work, node.stock, IN_REACH)
    _mark(work, hidden, HIDDEN)
    slotted = placeable(open_kinds((node.tops & ~hidden) | node.loose, node.loose), empty > 0)
    playable = slotted | next_home(node.home)

    size = count(node.stock)
    waste = 0 if search.has_reserve else node.waste_size
    search.pattern_count = 0
    is_draw_1 = int(search.draw == 1)
    _note(work, patterns.SPACE, (count(face_down), empty, count(node.stock & ~hidden & KINGS)))
    _note(work, patterns.STAGE, (count(face_down), size))
    _note(work, patterns.PASS, (is_draw_1, node.redeals, size - waste, (waste + 2) // 3))
    if search.has_reserve:
        _freedom_patterns(work, node, hidden, slotted)
    else:
        _stock_patterns(work, node, hidden, playable)
    _column_patterns(work, node, hidden, playable)
    _card_patterns(work, node, hidden)


@kernel
def value_of(work: FairWorkspace, node: PlanNode) -> float:
    """Return the network's value of a node, from 0 to 1.

    The node's patterns and the hidden layer's inputs stay in the workspace, where fitting reads
    them.
    """
    _list_patterns(work, node)
    for unit in range(ROW_WIDTH):
        work.sums[unit] = 0.0
    for index in range(work.search.pattern_count):
        add_row(work.sums, 0, work.weights, work.patterns[index], 1.0)
    log_odds = 0.0
    for unit in range(ROW_WIDTH):
        log_odds += max(work.sums[unit], 0.0) * work.weights[unit]
    return logistic(log_odds)


@kernel
def logistic(log_odds: float) -> float:
    """The probability that has these odds."""
    return 1.0 / (1.0 + _exp(-log_odds))


@kernel
def _exp(power: float) -> float:
    """Return e to this power. Unlike a library's, the result is the same on every machine.

    It sums the series for a 256th of the power, and squares that 8 times.
    """
    small = min(max(power, -50.0), 50.0) / 256
    result = 1.0
    for term in range(8, 0, -1):
        result = 1.0 + result * small * (1.0 / term)
    for _ in range(8):
        result *= result
    return result


@kernel
def load_network(work: FairWorkspace, network: Network) -> None:
    """Copy a network's weights into the workspace. Row 0 is its output layer."""
    for unit in range(ROW_WIDTH):
        work.weights[unit] = network.output[unit]
    for index in range(len(network.hidden)):
        work.weights[ROW_WIDTH + index] = network.hidden[index] * patterns.WEIGHT_STEP
