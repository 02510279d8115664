"""The steps that the search branches on, each with the support that it needs.

A step moves a top or a reachable stock card to the tableau, or sends any card home. Three
other moves are never steps, because each can be put off until the step that needs it, and is
still possible then:

- a reserve card comes to the tableau, or a card is worried back, only to give a slot: these
  cards are the step's *support*;
- a reserve card goes home only just before a higher card of its suit does.

If any card may fill a space, a reserve or foundation card may also come down to take a parked card,
and so empty a column. That is a step of its own.

A step is one number: its support, then its card, then flags that say where the card goes. With no
flag it goes to any column that takes it.
"""

from ...language import Array, highest, kernel, lowest
from . import cardsets
from .bits import ALL_CARDS, CARD_COUNT, KINGS, LANES, NO_CARDS, Cards, below, has
from .state import (
    Stacking,
    State,
    columns_left,
    empty_columns,
    face_up_in,
    moved,
    open_slots,
    set_aside,
)
from .stock import Reach, card_if_in_reach, place_of, places_in
from .variant import ANY_CARD, KINGS_ONLY, spaces

Step = int

CARD_FIELD = (1 << CARD_COUNT.bit_length()) - 1
HOMEWARD = (CARD_FIELD + 1) << CARD_COUNT
STRAIGHT = HOMEWARD << 1  # onto the parent in the card's own lane
ACROSS = STRAIGHT << 1  # onto that parent's twin
PARKING = STRAIGHT | ACROSS  # into an empty column. If the card goes home, its run goes there.

STEP_CODES = STRAIGHT >> CARD_COUNT
MOST_STEPS = 1 << 15  # far more than any real search has waiting to be tried

# Each card is short of a slot at most once, and leaves up to four choices waiting, of two numbers.
MOST_WAITING_SUPPORTS = 2 * LANES * CARD_COUNT


@kernel
def card_of(step: Step) -> int:
    """The card that a step moves."""
    return (step >> CARD_COUNT) & CARD_FIELD


@kernel
def code_of(step: Step) -> int:
    """A step's card and whether it goes home, as one number below `STEP_CODES`, to index arrays."""
    return (step >> CARD_COUNT) & (STEP_CODES - 1)


@kernel
def support_of(step: Step) -> Cards:
    """A step's support: the cards that come to the tableau before its own card moves."""
    return step & below(CARD_COUNT)


@kernel
def sent_home(state: State, step: Step) -> Cards:
    """The cards that a step sends home: its own, and any reserve cards that must go ahead of it."""
    card = card_of(step)
    up_to_card = cardsets.suit_of(card) & below(card + 1)
    return up_to_card & ~state.home if step & HOMEWARD else NO_CARDS


@kernel
def after_step(state: State, stacking: Stacking, step: Step) -> State:
    """The state after a step, before any forced move."""
    placed = NO_CARDS if step & HOMEWARD else 1 << card_of(step)
    return moved(state, stacking, support_of(step) | placed, sent_home(state, step))


@kernel
def split_step(step: Step, state: State, line: Array[Step], end: int) -> int:
    """Split a step into steps of one card each, and write those into `line` from `end` on.

    Return the new end. `state` is the one in which the step is made.
    """
    support = support_of(step)
    homeward = sent_home(state, step)
    while support:  # from the highest down, so that each card's parent is already there
        line[end] = highest(support) << CARD_COUNT
        support ^= 1 << highest(support)
        end += 1
    if not homeward:
        line[end] = card_of(step) << CARD_COUNT
        end += 1
    while homeward:
        line[end] = HOMEWARD | (lowest(homeward) << CARD_COUNT)
        homeward &= homeward - 1
        end += 1
    return end


@kernel
def reachable(cards: Cards, stacking: Stacking, ordered: Cards, reach: Reach) -> Cards:
    """The cards among `cards`, which must be ordered ones, that drawing can turn up."""
    found = NO_CARDS
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        found |= card_if_in_reach(card, place_of(card, stacking, ordered), places_in(reach))
    return found


@kernel
def homeward_cards(home: Cards, reserve: Cards) -> Cards:
    """Cards that are next in their suit, or would be once reserve cards had gone home."""
    return cardsets.next_home(home | followers(home, reserve))


@kernel
def followers(home: Cards, reserve: Cards) -> Cards:
    """The reserve cards that could go home now, one after another."""
    cards = latest = cardsets.next_home(home) & reserve
    while latest:
        latest = cardsets.successors(latest) & reserve
        cards |= latest
    return cards


@kernel
def maybe_placeable(cards: Cards, home: Cards, supply: Cards) -> Cards:
    """Return `cards`, which have a slot, and every card that might get one with support.

    `supply` is the cards that may come down as support. The answer is optimistic: it may hold cards
    that turn out to have no room.
    """
    brought = NO_CARDS
    while True:
        more = cards & supply & ~brought & ~cardsets.predecessors(home & ~brought)
        if not more:
            return cards
        brought |= more
        cards |= cardsets.children_of(more)


@kernel
def _fetched(card: int, home: Cards) -> Cards:
    """The cards that must come down to fetch `card`: itself, and any on it in its foundation."""
    return (1 << card) | (home & cardsets.suit_of(card) & ~below(card))


@kernel
def _write_step_if(is_legal: bool, step: Step, steps: Array[Step], end: int) -> int:
    """Add a step at `end` if it is legal, and return the new end.

    This is done for every step, so it avoids a branch: it always writes, but may not move the end.
    """
    steps[end] = step
    return end + int(is_legal)


@kernel
def _add_supported(
    step: Step,
    state: State,
    supply: Cards,
    going: Cards,
    steps: Array[Step],
    end: int,
    waiting: Array[Cards],
) -> tuple[int, bool]:
    """Write `step` into `steps` from `end` on, once for each least support that makes it legal.

    Return the new end, and whether some support failed only for want of a column. `supply` is the
    cards that may come down as support, and `waiting` is a stack for the choices yet to be tried.

    Support comes down before the card moves. So a card that is going home still holds its slot or
    its column meanwhile, and the card under a top is still face down. A card that is going home
    while covered is passed as `going`, since the run on it needs another place.

    If any card may fill a space, each card with no slot may be parked instead.
    """
    placed = NO_CARDS if step & HOMEWARD else (1 << card_of(step)) & ~(state.free & state.stock)
    support = support_of(step)
    parked = cardsets.parked_in(face_up_in(state), state.loose)
    loose = state.loose | (support & ~state.free) | placed
    is_supported = not (going | cardsets.short_kinds(face_up_in(state) | loose, loose & ~parked))
    if is_supported and end < len(steps):  # as most are
        wants_column = columns_left(state.tops, loose, parked) < 0
        return _write_step_if(not wants_column, step, steps, end), wants_column
    wants_column = False
    waiting_count = 0
    while end < len(steps):
        loose = state.loose | (support & ~state.free) | placed
        short = cardsets.short_kinds((face_up_in(state) | loose) & ~going, loose & ~parked)
        columns = columns_left(state.tops, loose, parked)
        if not short:
            end = _write_step_if(columns >= 0, step | support, steps, end)
            wants_column = wants_column or columns < 0
        parents = cardsets.cards_of(short & -short)
        choices = parents & supply & ~(support | placed)
        while choices:
            waiting[waiting_count] = support | _fetched(lowest(choices), state.home)
            waiting[waiting_count + 1] = parked
            waiting_count += 2
            choices &= choices - 1
        if short and spaces() == ANY_CARD and columns > 0:
            children = cardsets.lowered(parents) & loose & ~parked
            parked |= children & -children
        elif waiting_count:
            waiting_count -= 2
            support = waiting[waiting_count]
            parked = waiting[waiting_count + 1]
        else:
            break
    return end, wants_column


@kernel
def _can_wait(bottoms: Cards, state: State, supply: Cards, by_way_of_home: Cards) -> Cards:
    """The cards among `bottoms` that need not move aside until some step wants a column.

    `bottoms` are columns' last cards, each of which might move onto another column.

    Moving aside gains only an empty column, so it can follow any step that does without one.
    That fails for a card whose support might include a king: it needs a column for a moment,
    and the step may have taken the last one. It also fails for a free card, which does not hold
    its parent in the column, so that the parent may be gone by then.

    A card that is tried only by way of home counts as being there, if it has no room to come back.
    It may be the very card that wants the column, and once home it could stop the move aside.
    """
    home = state.home
    if by_way_of_home and not empty_columns(state):
        stranded = by_way_of_home & ~cardsets.placeable(open_slots(state), False)
        home = home | stranded
        supply = supply | stranded
    chain = latest = KINGS & supply
    while latest:
        latest = cardsets.children_of(latest) & supply
        chain |= latest
    return NO_CARDS if chain & home else bottoms & ~(cardsets.children_of(chain) | state.free)


@kernel
def add_steps(
    state: State,
    stacking: Stacking,
    reserve: Cards,
    worry_back: bool,
    reach: Reach,
    steps: Array[Step],
    end: int,
    waiting: Array[Cards],
) -> int:
    """Write the state's steps into `steps` from `end` on, and return the new end.

    `waiting` is room to work in. If `steps` fills up, the rest are left out.
    """
    ordered = state.stock & ~reserve
    reserve = state.stock & reserve
    home = state.home & ~state.free
    supply = reserve | (home if worry_back else NO_CARDS)
    # If only kings fill spaces, a column may yet be emptied for one. `_add_supported` checks that.
    has_column = spaces() != ANY_CARD or empty_columns(state) > 0
    may_fit = maybe_placeable(cardsets.placeable(open_slots(state), has_column), home, supply)
    may_fit |= ordered & state.free
    homeward = homeward_cards(state.home, reserve | set_aside(state))
    drawn = reachable((may_fit | homeward) & ordered, stacking, ordered, reach)
    with_slot = cardsets.cards_of(open_slots(state)) | state.free
    uncovered = drawn | ((state.tops | state.loose) & with_slot)

    homeward &= drawn | state.tops | state.loose
    to_tableau = may_fit & (drawn | state.tops)
    # A card that can go straight home reaches the tableau by way of its foundation.
    by_way_of_home = cardsets.next_home(state.home) & uncovered if worry_back else NO_CARDS
    to_tableau &= ~by_way_of_home

    to_tableau &= ~(stacking.bottoms & (KINGS if spaces() == KINGS_ONLY else ALL_CARDS))
    if spaces() == ANY_CARD:
        parents_for_parked = cardsets.cards_of(cardsets.short_kinds(face_up_in(state), state.loose))
        to_tableau |= parents_for_parked & supply & may_fit
    bottoms = to_tableau & stacking.bottoms if spaces() == KINGS_ONLY else NO_CARDS
    aside = _can_wait(bottoms, state, supply, by_way_of_home) if bottoms else NO_CARDS
    to_tableau &= ~aside
    while homeward | to_tableau:
        going = NO_CARDS
        if homeward:
            card = lowest(homeward)
            homeward &= homeward - 1
            step = HOMEWARD | (card << CARD_COUNT)
            if not has(uncovered, card):
                # The run on the card moves to a twin that comes down for it, or is parked.
                going = 1 << card
                can_park = spaces() == ANY_CARD and has_column
                if not (can_park or cardsets.twins_of(going) & supply & may_fit):
                    continue
        else:
            card = lowest(to_tableau)
            step = card << CARD_COUNT
            if spaces() == ANY_CARD and has(state.home, card):
                step |= _fetched(card, state.home) ^ (1 << card)
            to_tableau &= to_tableau - 1
        end, wants_column = _add_supported(step, state, supply, going, steps, end, waiting)
        if wants_column:
            to_tableau |= aside
            aside = NO_CARDS
    return end
