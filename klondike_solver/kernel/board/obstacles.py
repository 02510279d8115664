"""The *obstacles* of a loss: the cards that have been in another card's way.

Call a card *weightless* if, once it has made its first move, it takes up no slot or column, offers
its slot even from home, and hides no card in its foundation. Such a move only ever gains. Unlike a
free card (see forced.py), which is weightless too, it must be uncovered to go home.

A move may fail only because a twin has the slot, a card is covered, or a parent has gone home. The
cards to blame are obstacles, as the move could be made if they were weightless. So if a proof of
loss names every obstacle that it meets, it holds with all the other cards weightless: that would
allow no move which the proof has not tried. `exact/backjumps.py` makes use of this.
"""

from typing import NamedTuple

from ...language import routine
from .bits import KINGS, NO_CARDS, Cards
from .cardsets import children_of, parents_of, successors, twins_of


class Standstill(NamedTuple):
    """Some cards that cannot move, and what stands around them."""

    exposed: Cards  # the tops and stock cards that could go to the tableau, if they had room
    fitting: Cards  # the cards that have room there
    covered: Cards  # the cards that would go home, but for the run on them
    holding: Cards  # the loose cards that hold a slot or a column
    supply: Cards  # the cards in the reserve or at home that offer no slot from there
    home: Cards  # those that lie on one another in the foundations


@routine
def obstacles_in(standstill: Standstill) -> Cards:
    """The cards that keep the exposed cards from a slot, or the covered ones from going home.

    Any support that those need is an obstacle too, and so is whatever is in the support's way.
    """
    exposed, fitting, covered, holding, supply, home = standstill
    stranded = exposed & ~fitting
    needed = competing = NO_CARDS
    latest = (parents_of(stranded) | twins_of(covered)) & supply
    while latest:
        needed |= latest
        without_slot = latest & supply & (competing | ~fitting)
        stranded |= without_slot
        on_top = successors(latest) & home
        latest = ((parents_of(without_slot) & supply) | on_top) & ~needed
        if on_top or competing:  # so twins, or two kings, may have to come down together
            competing = twins_of(needed | latest) | KINGS
    rivals = twins_of(stranded) | (KINGS if stranded & KINGS else NO_CARDS)
    return (holding & (rivals | children_of(covered))) | needed
