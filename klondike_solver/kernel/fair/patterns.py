"""The kinds of pattern that the network knows, each with a table of rows among its weights."""

import math

PAIRS = 36  # of statuses, in either order
WEIGHT_STEP = 1 / 256  # the precision that hidden weights are stored to

PatternRows = tuple[int, ...]  # its first row of weights, and how many values each field takes

_ends = [1]  # row 0 is the output layer, which is no pattern


def _table(*shape: int) -> PatternRows:
    """Set aside a row of weights for each pattern of a shape, and return where those rows are."""
    _ends.append(_ends[-1] + math.prod(shape))
    return _ends[-2], *shape


KIND = _table(13, PAIRS)  # a kind's rank and statuses
FAMILY = _table(5, PAIRS, PAIRS)  # a kind's band and statuses, and its parents'
SUIT = _table(13, 8, 5, 4)  # a card's rank, status, and lower cards hidden and in the stock
COLUMN = _table(7, 14, PAIRS)  # a column's depth, its top's rank, and that card's parents
TOP = _table(7, 8, 5, 2)  # a column's depth, its top's twin, lower cards hidden, if it can move
PLACE = _table(24, 13, 3)  # a stock card's place, rank and status
WASTE = _table(2, 20, 5, 2)  # the draw, a card's depth in the waste, lower ones hidden, if it fits
SPACE = _table(22, 8, 5)  # face-down cards, empty columns, and kings in the stock
STAGE = _table(22, 25)  # face-down cards and stock cards
PASS = _table(2, 4, 25, 9)  # the draw, redeals, cards yet to draw, and cards in the waste
# The rest are for a stock that is all in reach, which makes it quick to say what can move.
LOCKED = _table(13, 8, 8, 4, 5)  # a locked card's rank, status, twin, ways out, lower ones locked
EXIT = _table(7, 13, 2, 6, 3)  # a top's depth, rank, way out, lower ones locked, parents hidden
FREEDOM = _table(22, 7, 8)  # face-down cards, columns that can turn one, the share with a way out
ROW_COUNT = _ends[-1]


def described() -> dict[str, list[int]]:
    """Each table, by name. A network's file holds this, to say what it was fitted for."""
    return {name: [*table] for name, table in globals().items() if isinstance(table, tuple)}
