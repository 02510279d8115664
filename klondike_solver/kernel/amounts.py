"""The fixed amounts of work and memory that the library and the exports share.

A change to any of them changes answers. The library calls these functions as plain Python.
"""

from ..language import kernel

MEBIBYTE = 1 << 20
SHORT_MEMORY = 16  # MiB for a fixed amount of work, such as the usual sweep of the beam

# Widths of the beam.
USUAL_WIDTH = 2500
NARROW_WIDTH = 600  # A sweep that keeps score takes as long at this width as a usual one does.
QUICK_WIDTH = 300  # for hints, and if a rough sweep fails. Its wins are a few moves longer.
ROUGH_WIDTH = 100  # for deals made to order. A rough sweep of this width does as well.

# Narrow sweeps for points come first, because the higher the score to beat, the more one can prune.
USUAL_SWEEPS_FOR_POINTS = 4
_WIDTHS_FOR_POINTS = 60, 300, 1200, 4000
_WIDENING = 4
_BEYOND_ANY_MEMORY = 1 << 32

LEAST_BUDGET = 10_000  # nodes to try options in layouts. With fewer, luck would decide.
PARTS_OF_A_HINT = 2  # a fair hint's nodes are for choosing, and for its winnable shares

ORDINARY_GAMES = 200  # of each position that is graded
DEALS_FOR_SCALE = 400  # winnable ones, for rules that have no fitted scale of hardness
NODES_FOR_DEAL = 50_000_000  # far more than any of ten million standard deals takes

GRADE_COUNT = 4


@kernel
def width_for_points(number: int) -> int:
    """The width of the sweep for points with this number, from 0. They widen without end."""
    width = _WIDTHS_FOR_POINTS[min(number, USUAL_SWEEPS_FOR_POINTS - 1)]
    for _ in range(USUAL_SWEEPS_FOR_POINTS, number + 1):
        width = min(width * _WIDENING, _BEYOND_ANY_MEMORY)
    return width


@kernel
def usual_budget(draw: int, has_limited_passes: bool) -> int:
    """The nodes that the fair player takes for one decision, if no limit is given."""
    if has_limited_passes:
        return 100_000
    return 300_000 if draw == 1 else 200_000


@kernel
def grade_of(hardness: float) -> int:
    """The grade for a hardness, from 0 for easy. Each has an equal part of the scale."""
    return min(int(hardness * GRADE_COUNT / 100), GRADE_COUNT - 1)


@kernel
def is_grade_in(grade: int, least_hardness: float, most_hardness: float) -> bool:
    """Whether some hardness in a band has this grade."""
    return grade_of(least_hardness) <= grade <= grade_of(most_hardness)
