"""The fitted value of a view: how this player goes on to do from there.

It is a network with one hidden layer. Its inputs are small patterns, such as where a kind's two
cards and their two parents are. Patterns name no suit, so all the symmetries are built in. Each
pattern that is present adds its row of weights to the hidden layer. ``tools/fit_networks.py``
fits the weights, and must be run again after any change here.
"""

import math

import numpy as np

from klondike_solver.game.rules import COLUMNS
from klondike_solver.search.kernel.board.cardsets import (
    ALL_CARDS,
    CARD_COUNT,
    KINGS,
    LANES,
    NO_CARDS,
    Cards,
    below,
    has,
    next_home,
    open_kinds,
    parents_of,
    placeable,
    suit_of,
)
from klondike_solver.search.kernel.board.deadlock import places_shifted_into_reach
from klondike_solver.search.kernel.board.state import NO_CARD
from klondike_solver.search.kernel.board.steps import homeward_cards, maybe_placeable
from klondike_solver.search.kernel.board.stock import places_in, reach_from, this_pass
from klondike_solver.search.kernel.fair.view import UNSEEN, View
from klondike_solver.search.kernel.fair.workspace import FairWorkspace
from klondike_solver.search.kernel.runtime.jit import ROW_WIDTH, add_row, count, kernel, lowest

HOME, LOOSE, TOP, BOTTOM, HIDDEN, IN_REACH, NEARLY_IN_REACH, OUT_OF_REACH = range(8)
_PAIRS = 36  # of statuses, in either order
_BANDS = np.array([0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4])  # of ranks

_starts = [0]


def _rows(*shape: int) -> int:
    """Set aside a row of weights for each pattern of this shape, and return the first."""
    _starts.append(_starts[-1] + math.prod(shape))
    return _starts[-2]


OUTPUT_ROW = _rows(1)  # the output layer, which is no pattern
_KIND = _rows(13, _PAIRS)  # a kind's rank and statuses
_FAMILY = _rows(5, _PAIRS, _PAIRS)  # a kind's band and statuses, and its parents'
_SUIT = _rows(13, 8, 5, 4)  # a card's rank, status, and lower cards unseen and in the stock
_COLUMN = _rows(7, 14, _PAIRS)  # a column's depth, its top's rank, and that card's parents
_TOP = _rows(7, 8, 5, 2)  # a column's depth, its top's twin, lower cards unseen, if it can move
_PLACE = _rows(24, 13, 3)  # a stock card's place, rank and status
_WASTE = _rows(2, 20, 5, 2)  # the draw, a card's depth in the waste, lower cards unseen, if it fits
_SPACE = _rows(22, 8, 5)  # face-down cards, empty columns, and kings in the stock
_STAGE = _rows(22, 25)  # face-down cards and stock cards
_PASS = _rows(2, 4, 25, 9)  # the draw, redeals, cards yet to draw, and cards in the waste
# The rest are for a stock that is all in reach, which makes it quick to say what can move.
_LOCKED = _rows(13, 8, 8, 4, 5)  # a locked card's rank, status, twin, ways out, lower ones locked
_EXIT = _rows(7, 13, 2, 6, 3)  # a top's depth, rank, way out, lower ones locked, parents unseen
_FREEDOM = _rows(22, 7, 8)  # face-down cards, columns that can turn one, the share with a way out
ROW_COUNT = _starts[-1]


@kernel
def _mark(work: FairWorkspace, cards: Cards, status: int) -> None:
    while cards:
        work.statuses[lowest(cards)] = status
        cards &= cards - 1


@kernel
def _pair(work: FairWorkspace, card: int) -> int:
    """The statuses of a card and its twin, as one number."""
    one, other = work.statuses[card], work.statuses[card ^ 1]
    high = max(one, other)
    return high * (high + 1) // 2 + min(one, other)


@kernel
def _lower(cards: Cards, card: int, most: int) -> int:
    return min(count(cards & suit_of(card) & below(card)), most)


@kernel
def _stock_patterns(work: FairWorkspace, view: View, playable: Cards, end: int) -> int:
    search, size = work.search[0], view.stock_size
    reach = reach_from(view.waste_size, size, search.stride, view.redeals)
    now = below(size) if search.has_reserve else this_pass(reach)
    played = 0
    for place in range(size):
        if view.stock[place] != UNSEEN:
            played |= (playable >> view.stock[place] & now >> place & 1) << place
    soon = places_in(reach) | played >> 1
    soon |= places_shifted_into_reach(played, search.stride) if view.redeals else 0

    for place in range(size):
        card = view.stock[place]
        if card == UNSEEN:
            continue
        nearness = 0 if has(now, place) else 1 if has(soon, place) else 2
        work.statuses[card] = IN_REACH + nearness
        if not search.has_reserve:
            work.features[end] = _PLACE + (place * 13 + card // LANES) * 3 + nearness
            depth = min(max(view.waste_size - place + 7, 0), 19) + 20 * (search.draw == 1)
            pattern = (depth * 5 + _lower(view.unseen, card, 4)) * 2 + has(playable, card)
            work.features[end + 1] = _WASTE + pattern
            end += 2
    return end


@kernel
def _column_patterns(work: FairWorkspace, view: View, playable: Cards, end: int) -> int:
    for column in range(COLUMNS):
        card, depth = view.tops[column], view.depths[column]
        if card == UNSEEN:
            work.features[end] = _COLUMN + (depth * 14 + 13) * _PAIRS
            end += 1
        elif card != NO_CARD:
            rank, parents = card // LANES, _pair(work, card + LANES)
            work.features[end] = _COLUMN + (depth * 14 + rank) * _PAIRS + parents
            pattern = (depth * 8 + work.statuses[card ^ 1]) * 5 + _lower(view.unseen, card, 4)
            work.features[end + 1] = _TOP + pattern * 2 + has(playable, card)
            end += 2
    return end


@kernel
def _card_patterns(work: FairWorkspace, view: View, stock: Cards, end: int) -> int:
    for card in range(lowest(~view.home) & ~3, CARD_COUNT, 2):
        rank, pair = card // LANES, _pair(work, card)
        work.features[end] = _KIND + rank * _PAIRS + pair
        family = (_BANDS[rank] * _PAIRS + pair) * _PAIRS + _pair(work, card + LANES)
        work.features[end + 1] = _FAMILY + family
        end += 2
    cards = ALL_CARDS & ~view.home
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        pattern = (card // LANES * 8 + work.statuses[card]) * 5 + _lower(view.unseen, card, 4)
        work.features[end] = _SUIT + pattern * 4 + _lower(stock, card, 3)
        end += 1
    return end


@kernel
def _freedom_patterns(
    work: FairWorkspace, view: View, tops: Cards, stock: Cards, slotted: Cards, end: int
) -> int:
    supply = stock | (view.home if work.search[0].worry_back else NO_CARDS)
    to_tableau = maybe_placeable(slotted, view.home, supply)
    to_home = homeward_cards(view.home, stock | view.loose)
    cards = locked = view.unseen | tops
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        pattern = (card // LANES * 8 + work.statuses[card]) * 8 + work.statuses[card ^ 1]
        pattern = pattern * 4 + 2 * has(to_tableau, card) + has(to_home, card)
        work.features[end] = _LOCKED + pattern * 5 + _lower(locked, card, 4)
        end += 1

    free, turnable, face_down = to_tableau | to_home, 0, 0
    for column in range(COLUMNS):
        card, depth = view.tops[column], view.depths[column]
        face_down += depth
        if card >= 0:
            turnable += has(free, card) and depth > 0
            pattern = ((depth * 13 + card // LANES) * 2 + has(free, card)) * 6
            pattern += _lower(locked, card, 5)
            work.features[end] = _EXIT + pattern * 3 + count(view.unseen & parents_of(1 << card))
            end += 1
    share = count(free & view.unseen) * 7 // max(count(view.unseen), 1)
    work.features[end] = _FREEDOM + (face_down * 7 + turnable) * 8 + share
    return end + 1


@kernel
def list_patterns(work: FairWorkspace, view: View) -> int:
    """Write the rows of a view's patterns into the workspace, and return how many there are."""
    _mark(work, view.home, HOME)
    _mark(work, view.loose, LOOSE)
    _mark(work, view.unseen, HIDDEN)
    tops, face_down, empty = NO_CARDS, 0, COLUMNS - count(view.loose & KINGS)
    for column in range(COLUMNS):
        card = view.tops[column]
        face_down += view.depths[column]
        empty -= card != NO_CARD
        if card >= 0:
            tops |= 1 << card
            work.statuses[card] = TOP if view.depths[column] else BOTTOM
    stock = ALL_CARDS & ~(view.home | view.loose | view.unseen | tops)
    slotted = placeable(open_kinds(tops | view.loose, view.loose), empty > 0)
    playable = slotted | next_home(view.home)

    search, size = work.search[0], view.stock_size
    waste = 0 if search.has_reserve else view.waste_size
    rules = 4 * (search.draw == 1) + min(view.redeals, 3)
    work.features[0] = _SPACE + (face_down * 8 + empty) * 5 + count(stock & KINGS)
    work.features[1] = _STAGE + face_down * 25 + size
    work.features[2] = _PASS + (rules * 25 + size - waste) * 9 + (waste + 2) // 3
    end = _stock_patterns(work, view, playable, 3)
    end = _column_patterns(work, view, playable, end)
    if search.has_reserve:
        end = _freedom_patterns(work, view, tops, stock, slotted, end)
    return _card_patterns(work, view, stock, end)


@kernel
def value_of_patterns(work: FairWorkspace, pattern_count: int) -> float:
    """A number from 0 to 1. It leaves the hidden layer's inputs in ``work.sums``."""
    for unit in range(ROW_WIDTH):
        work.sums[0, unit] = 0.0
    for index in range(pattern_count):
        add_row(work.sums, 0, work.weights, work.features[index], 1.0)
    log_odds = 0.0
    for unit in range(ROW_WIDTH):
        log_odds += max(work.sums[0, unit], 0.0) * work.weights[OUTPUT_ROW, unit]
    return 1.0 / (1.0 + math.exp(-log_odds))
