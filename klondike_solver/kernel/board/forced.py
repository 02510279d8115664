"""Moves that are made without branching: those of safe cards, and of free ones.

A *free* card gets in nobody's way, which makes an easier game. It needs a slot or a column to leave
its locked place, as any card does. But then it is *set aside*: it takes up no slot and no column,
and it always offers a slot, even from home. It goes home as soon as its foundation is ready,
whatever lies on it. In a reserve it is set aside at once.

Every real line is a line of this game, so a loss here is a real loss. The game is far smaller,
because a free card's move only ever gains, and so is made without branching.

The knot game is the same, except that its free cards have already left the columns. Some may be
ordered stock cards. Such a card offers its slot from there, and can be set aside whenever it is on
top of the waste. That shifts later draws, so it is a step like any other.
"""

from ...language import Array, kernel, lowest
from .bits import ACES, ALL_CARDS, CARD_COUNT, KINGS, LANES, NO_CARDS, Cards
from .cardsets import cards_of, kinds_with_all, next_home, placeable, twins_of
from .state import Stacking, State, empty_columns, moved, open_slots, set_aside
from .steps import HOMEWARD, Step
from .variant import ANY_CARD, ANY_SUIT, BY_SUIT, build, spaces


@kernel
def with_cards_freed(state: State, stacking: Stacking, free: Cards, reserve: Cards) -> State:
    """Return the state as it is in an easier game, in which the `free` cards are free too.

    Those of them that are in the `reserve` are set aside at once.
    """
    locked, tops, loose, home, stock, layer, _ = state
    free |= state.free
    freed = State(locked, tops, loose & ~free, home, stock, layer, free)
    return moved(freed, stacking, stock & reserve & free, NO_CARDS)


@kernel
def with_free_cards_moved(state: State, stacking: Stacking) -> State:
    """Return the state once every free card has gone as far as it can without support."""
    while True:
        state = with_bottoms_loose(state, stacking)
        fitting = placeable(open_slots(state), empty_columns(state) > 0)
        free_tops = state.tops & state.free
        sent = next_home(state.home) & (set_aside(state) | free_tops)
        leaving = free_tops & fitting & ~((stacking.bottoms & KINGS) | sent)
        if not (leaving | sent):
            return state
        state = moved(state, stacking, leaving, sent)


@kernel
def safe_cards(home: Cards, worry_back: bool) -> Cards:
    """The cards that the tableau will never need, once they are next to go home.

    The set may hold cards that are not next, and says nothing about those.

    A card is safe when both of its children could go straight home, and so could the cards that
    might lie on them: both other-colour foundations are within two ranks of it, and its twin's
    is within three. Whatever a winning line puts on the card can go home instead (Blake and
    Gent prove this, with and without worrying back). Holds for every draw and pass limit.

    Without worrying back it is enough that both children are home, as they cannot return.

    Building by any suit, it is enough that all four children are ready, as every card that could
    lie on them is then home. By suit, the only child is home already, so every card is safe.
    """
    if build() == BY_SUIT:
        return ALL_CARDS
    ready = home | next_home(home)
    children_ready = (cards_of(kinds_with_all(ready)) << LANES) | ACES
    if build() == ANY_SUIT:
        return children_ready
    grandchild_ready = (twins_of(ready) << (2 * LANES)) | (ACES << LANES) | ACES
    safe = children_ready & grandchild_ready
    if not worry_back:
        safe |= cards_of(kinds_with_all(home)) << LANES
    return safe


@kernel
def forced_card(state: State, reserve: Cards, worry_back: bool) -> Cards:
    """One card that goes home without branching, or no card.

    A safe card goes, unless it is an ordered stock card: taking that would shift later draws.

    With worrying back any loose card goes too. The slot that it leaves stays open, so it can
    come straight back.

    A card that only an empty column could uncover is never forced, as that uses the column up.
    """
    uncovered = (state.tops | state.loose) & cards_of(open_slots(state))
    wanted = safe_cards(state.home, worry_back) | (state.loose if worry_back else NO_CARDS)
    cards = next_home(state.home) & (uncovered | (state.stock & reserve)) & wanted
    return cards & -cards


@kernel
def with_bottoms_loose(state: State, stacking: Stacking) -> State:
    """Return the state with each column's last card made loose, if any card may fill a space.

    Such a card is then no different from a parked one. Under other rules the state is unchanged.
    """
    bottoms = state.tops & stacking.bottoms
    if spaces() == ANY_CARD and bottoms:
        return moved(state, stacking, bottoms, NO_CARDS)
    return state


@kernel
def make_forced_moves(
    state: State,
    stacking: Stacking,
    reserve: Cards,
    worry_back: bool,
    stop_at: Cards,
    line: Array[Step] | None,
    end: int,
) -> tuple[State, int]:
    """Make every forced move. Return the state after them, and the new end of `line`.

    It stops early if the next card to be forced home is one of `stop_at`. Unless `line` is None, a
    step for each card that is forced home is written into it, from `end` on.
    """
    while True:
        if state.free:
            state = with_free_cards_moved(state, stacking)
        state = with_bottoms_loose(state, stacking)
        card = forced_card(state, reserve, worry_back) & ~stop_at
        if not card:
            return state, end
        if line is not None:
            line[end] = HOMEWARD | (lowest(card) << CARD_COUNT)
            end += 1
        state = moved(state, stacking, NO_CARDS, card)
