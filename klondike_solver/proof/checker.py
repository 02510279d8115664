"""The checker: it tries every move from every state of a knot's game, and prunes nothing.

The *knot game* is Klondike with only a few cards in the way: docs/knots.md has its rules. Every
real line of play is a line of this game, so if this game is lost, so is the real one.

The functions that are marked are compiled, and also run as they stand. A set of cards is an int,
with a bit for each place in `DECK`. A set of waste sizes is an int too: bit 3 is a waste of three.
"""

import functools
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from ..game.bounds import cards_needed
from ..game.cards import DECK, KING, SUITS, Card
from ..game.goals import CARD, RANK, parts_of
from ..game.position import Position
from ..game.rules import COLUMNS, FIRST_RULES, STOCK_SIZE, refuse_others
from ..language import HASH_BITS, Array, Byte, Record, Small, count, hashed, highest, kernel, lowest

# The rules that the knot game obeys. The search keeps its own list: teaching it a new rule must not
# let the checker confirm losses under a rule that the checker ignores.
_RULES_OF_CHECKER = (*FIRST_RULES, "spaces", "build", "goal")

Cards = int
BIT = {card: 1 << place for place, card in enumerate(DECK)}


def bits(cards: Iterable[Card]) -> Cards:
    """A set of cards as an int. Any ``??`` is left out."""
    return sum(BIT[card] for card in cards if card.is_known)


ALL_CARDS = bits(DECK)
KINGS = bits(card for card in DECK if card.rank == KING)
IN_SUITS = tuple(bits(card for card in DECK if card.suit == suit) for suit in SUITS)

NO_LIMIT = -1  # on redeals
GOING_ON, LOST, WON, FULL = range(4)  # how a check stands
_STATES_DEPTH_FIRST = 100_000  # then it goes on breadth first, which repeats less work


class Knot(NamedTuple):
    """The cards that are in the way, and how many of the waste and stock obey the draw rule."""

    cards: tuple[Card, ...]
    ordered: int = 0


class Family(Record):
    """Cards that offer the same room, like the red queens, and the cards that may lie on them."""

    parents: Cards
    children: Cards


class Need(Record):
    """A part of the goal: at least `number` of these `cards` must be home."""

    cards: Cards
    number: int


class Placing(Record):
    """Where the cards are. It stands for several states, which differ in the size of the waste.

    A knot card that is neither unmoved nor loose is home.
    """

    unmoved: Cards  # still locked or in the stock. It includes free cards among the ordered ones.
    loose: Cards
    waste_sizes: Small  # one for each state that has been reached. They count only ordered cards.
    redeals: Byte
    is_waiting: Byte  # some of its states have yet to have their moves tried


class KnotGame(Record):
    """One position, with every card outside the knot set free."""

    start: Placing
    knot: Cards
    locked: Cards  # at the start
    ordered: Cards  # at the start
    # For a locked card, the locked cards over it. For an ordered card, the ordered cards before it.
    ahead: Annotated[Array[Cards], len(DECK)]
    draw: int
    worry_back: int
    fillers: Cards  # the cards that may fill an empty column
    family_count: int
    families: Annotated[Array[Family], len(DECK)]
    need_count: int
    needs: Annotated[Array[Need], len(DECK) + KING + 1]  # one for each card or rank, and a total


class Search(Record):
    """The states that have been reached. Each is stored whole, so none is taken for another."""

    table: Array[Placing]  # a hash table, whose empty entries have no waste size
    room: int  # for more placings
    waiting: Array[Small]  # a ring of places in the table
    first_waiting: int
    waiting_count: int
    states: int


def fault_in(position: Position, knot: Knot) -> str | None:
    """Why a knot does not fit its position, if it does not."""
    stock = position.waste + position.stock
    if len(set(knot.cards)) < len(knot.cards):
        return "the knot names a card twice"
    if not {*knot.cards} <= {*DECK} - {*position.unknown_cards}:
        return "the knot has a card whose place is not known"
    if not 0 <= knot.ordered <= len(stock):
        return f"the knot orders {knot.ordered} cards, and the waste and stock hold {len(stock)}"
    if not all(card.is_known for card in stock[: knot.ordered]):
        return "the knot orders a card that is not known"
    return None


def knot_game(position: Position, knot: Knot) -> KnotGame:
    """Set up the game of a knot that has no fault."""
    rules = position.rules
    refuse_others(rules, _RULES_OF_CHECKER, "the checker")
    game = KnotGame(knot=bits(knot.cards), draw=min(rules.draw, STOCK_SIZE))
    game.worry_back = rules.worry_back
    game.fillers = {"kings": KINGS, "any": ALL_CARDS, "none": 0}[rules.spaces]
    for down, up in position.columns:
        from_the_top = [card for card in reversed(down + up[:1]) if card in knot.cards]
        game.locked |= _line_up(game, from_the_top)
        game.start.loose |= bits(up[1:]) & game.knot
    stock = position.waste + position.stock
    game.ordered = _line_up(game, stock[: knot.ordered])
    game.start.unmoved = game.locked | game.ordered | (bits(stock) & game.knot)
    game.start.waste_sizes = 1 << min(len(position.waste), knot.ordered)
    redeals = position.redeals_left  # to lift a high limit can only make the game easier
    game.start.redeals = NO_LIMIT if redeals is None or redeals > STOCK_SIZE else redeals

    for children, parents in _families_under(rules.build).items():
        game.families[game.family_count] = Family(parents=parents, children=children)
        game.family_count += 1
    for cards, number in _needs_of(position).items():
        game.needs[game.need_count] = Need(cards=cards, number=number)
        game.need_count += 1
    return game


def _line_up(game: KnotGame, cards: Iterable[Card]) -> Cards:
    """Note for each of these cards which of them come before it. Return them all."""
    earlier = 0
    for card in cards:
        game.ahead[lowest(BIT[card])] = earlier
        earlier |= BIT[card]
    return earlier


@functools.cache
def _families_under(build: str) -> dict[Cards, Cards]:
    """For each set of cards that may lie on some card, all the cards that they may lie on."""
    parents: dict[Cards, Cards] = {}
    for card in DECK:
        children = bits(other for other in DECK if other.fits_on(card, build))
        parents[children] = parents.get(children, 0) | BIT[card]
    return parents


def _needs_of(position: Position) -> dict[Cards, int]:
    """How many of each of some sets of cards must be home. Of points, it asks only for cards."""
    needs = {ALL_CARDS: cards_needed(position)}
    for part in parts_of(position.rules.goal):
        if part.kind == CARD:
            needs[BIT[part.card]] = 1
        elif part.kind == RANK:
            cards = bits(card for card in DECK if card.rank == part.card.rank)
            needs[cards] = max(needs.get(cards, 0), part.number)
    return needs


@kernel
def built_up(awaited: Cards) -> Cards:
    """The cards that count as home: in each suit, all those below the lowest that is awaited."""
    cards = 0
    for suit in IN_SUITS:
        in_suit = awaited & suit
        cards |= suit & ((in_suit & -in_suit) - 1)
    return cards


@kernel
def _meets_goal(game: KnotGame, home: Cards) -> bool:
    """Whether the game is won when these cards are home."""
    for index in range(game.need_count):
        if count(home & game.needs[index].cards) < game.needs[index].number:
            return False
    return True


@kernel
def playable_in(game: KnotGame, unmoved: Cards, waste_sizes: int) -> Cards:
    """The unmoved cards that can be picked up, with a waste of any of these sizes."""
    playable = 0
    rest = unmoved
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        cards_ahead = count(game.ahead[card] & unmoved)
        if game.ordered & (1 << card):
            playable |= ((waste_sizes >> (cards_ahead + 1)) & 1) << card  # on top of the waste
        elif not cards_ahead:
            playable |= 1 << card
    return playable


@kernel
def face_up_in(game: KnotGame, playable: Cards, loose: Cards) -> Cards:
    """The cards that offer room."""
    return (playable & game.locked) | loose | (ALL_CARDS & ~game.knot)


@kernel
def _room_in(game: KnotGame, playable: Cards, loose: Cards) -> tuple[Cards, Cards]:
    """The cards that a column would take, and those that cannot be uncovered."""
    face_up = face_up_in(game, playable, loose)
    columns_used = count(playable & game.locked) + count(loose & KINGS)
    fitting = 0
    covered = face_up
    for index in range(game.family_count):
        family = game.families[index]
        room = count(face_up & family.parents) - count(loose & family.children)
        columns_used += max(-room, 0)  # a loose card that has no room takes up a column
        if room > 0:
            fitting |= family.children
            covered &= ~family.parents
    if columns_used >= COLUMNS:
        return fitting, covered
    if game.fillers == ALL_CARDS:  # so any run can move off to the empty column
        return ALL_CARDS, 0
    return fitting | game.fillers, covered


@kernel
def reach(search: Search, unmoved: Cards, loose: Cards, redeals: int, waste_sizes: int) -> None:
    """Add some states to the table. If any is new, its placing waits to have its moves tried."""
    index = hashed(unmoved + (hashed(loose) << 21) + redeals) * len(search.table) >> HASH_BITS
    placing = search.table[index]
    while placing.waste_sizes and not (
        placing.unmoved == unmoved and placing.loose == loose and placing.redeals == redeals
    ):
        index = index + 1 if index + 1 < len(search.table) else 0
        placing = search.table[index]
    if not waste_sizes & ~placing.waste_sizes:
        return
    if not placing.waste_sizes:
        placing.unmoved = unmoved
        placing.loose = loose
        placing.redeals = redeals
        search.room -= 1
    search.states += count(waste_sizes & ~placing.waste_sizes)
    placing.waste_sizes |= waste_sizes
    if not placing.is_waiting:
        placing.is_waiting = True
        search.waiting[(search.first_waiting + search.waiting_count) % len(search.waiting)] = index
        search.waiting_count += 1


@kernel
def _take_waiting(search: Search) -> Placing:
    """Take a placing that waits: any will do. At first it is the newest, to find a win soon."""
    search.waiting_count -= 1
    place = search.first_waiting
    if search.states < _STATES_DEPTH_FIRST:
        place += search.waiting_count
    else:
        search.first_waiting = (place + 1) % len(search.waiting)
    placing = search.table[search.waiting[place]]
    placing.is_waiting = False
    return placing


@kernel
def _try_draws(game: KnotGame, search: Search, placing: Placing) -> None:
    """Reach every state that draws and redeals lead to."""
    all_drawn = 1 << count(placing.unmoved & game.ordered)
    sizes = latest = placing.waste_sizes
    while latest:
        latest <<= game.draw
        if latest >= all_drawn:  # the last draw may turn fewer cards
            latest = (latest & (all_drawn - 1)) | all_drawn
        if placing.redeals == NO_LIMIT:
            latest |= 1  # in the end a redeal empties the waste
        latest &= ~sizes
        sizes |= latest
    search.states += count(sizes & ~placing.waste_sizes)
    placing.waste_sizes = sizes
    if placing.redeals > 0 and placing.unmoved & game.ordered:
        reach(search, placing.unmoved, placing.loose, placing.redeals - 1, 1)


@kernel
def _try_cards(game: KnotGame, search: Search, placing: Placing) -> None:
    """Reach every state that the move of one card leads to."""
    unmoved = placing.unmoved
    loose = placing.loose
    playable = playable_in(game, unmoved, placing.waste_sizes)
    fitting, covered = _room_in(game, playable, loose)
    next_home = returning = 0
    for suit in IN_SUITS:
        awaited = suit & (unmoved | loose)
        next_home |= awaited & -awaited
        home = suit & game.knot & ~awaited
        if home and game.worry_back:
            returning |= 1 << highest(home)

    going_home = (playable | loose) & next_home & ~covered
    thrown_away = playable & ~game.knot
    _move_each(game, search, placing, (playable | returning) & game.knot & fitting, True)
    _move_each(game, search, placing, going_home | thrown_away, False)


@kernel
def _move_each(
    game: KnotGame, search: Search, placing: Placing, cards: Cards, to_column: bool
) -> None:
    """Reach the states in which any one of these cards has moved: to a column, or else home."""
    while cards:
        card = cards & -cards
        cards &= cards - 1
        loose = placing.loose | card if to_column else placing.loose & ~card
        waste_sizes = placing.waste_sizes
        if card & placing.unmoved & game.ordered:  # the waste is then the cards that were under it
            waste_sizes = 1 << count(game.ahead[lowest(card)] & placing.unmoved)
        reach(search, placing.unmoved & ~card, loose, placing.redeals, waste_sizes)


@kernel
def carry_on(game: KnotGame, search: Search, turns: int) -> int:
    """Try the moves of this many placings that are waiting. Return how the check then stands."""
    for _ in range(turns):
        if not search.waiting_count:
            return LOST
        if search.room < 0:
            return FULL
        placing = _take_waiting(search)
        if _meets_goal(game, built_up(placing.unmoved | placing.loose)):
            return WON
        _try_draws(game, search, placing)
        _try_cards(game, search, placing)
    return GOING_ON
