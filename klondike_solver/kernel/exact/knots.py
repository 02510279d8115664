"""Shrink a knot: which smaller knot to try next, and what its verdict shows.

A knot only ever gives way to one whose game the search has proved lost. First it orders as few
stock cards as it can. Then each card in turn is set free, and stays free if the game is still lost.
"""

from ...language import Array, Byte, Record, kernel
from ..protocol import KnotRequest, PackedKnot


class Shrinking(Record):
    """How far the shrinking of a knot has got."""

    knot: PackedKnot  # the smallest that is known to lose
    trial: PackedKnot  # the one that is being searched
    least_ordered: int  # no lower number of ordered cards is left to try
    cards: Array[Byte]  # the cards to set free, in turn
    cards_tried: int


@kernel
def begin_shrinking(work: Shrinking, request: KnotRequest) -> None:
    """Start from the request's knot, whose game must be lost. `work.cards` must be set too."""
    work.knot = request.knot
    work.least_ordered = request.least_ordered
    work.cards_tried = 0


@kernel
def choose_trial(work: Shrinking) -> bool:
    """Set `work.trial` to the next knot to try. Return False if there is none."""
    work.trial = work.knot
    if work.least_ordered < work.knot.ordered:
        # No order at all is the quickest to search, and is often enough. After that, bisect.
        middle = (work.least_ordered + work.knot.ordered) // 2
        work.trial.ordered = middle if work.least_ordered else 0
        return True
    if work.cards_tried == len(work.cards):
        return False
    work.trial.cards &= ~(1 << work.cards[work.cards_tried])
    work.cards_tried += 1
    return True


@kernel
def end_trial(work: Shrinking, is_lost: bool) -> None:
    """Take the verdict on the trial."""
    if is_lost:
        work.knot = work.trial
    elif work.trial.ordered < work.knot.ordered:
        work.least_ordered = work.trial.ordered + 1
