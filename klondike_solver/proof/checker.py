"""Check a knot, by playing its game in every possible way."""

from collections.abc import Callable
from dataclasses import dataclass

from klondike_solver.game.position import Position
from klondike_solver.proof.knot_game import Knot, KnotGame, State


@dataclass(frozen=True, kw_only=True)
class Check:
    """Whether a knot proves that its game is lost; None if a limit came first.

    `states` is how many were searched. For a knot that is not valid, `reason` says why.
    """

    valid: bool | None
    states: int
    reason: str | None = None


def check_knot(
    position: Position, knot: Knot, most_states: int, goes_on: Callable[[State], bool]
) -> Check:
    """Search until `most_states`, or until `goes_on`, which is shown each state, says to stop."""
    if fault := _fault_in(position, knot):
        return Check(valid=False, states=0, reason=fault)
    game, count = KnotGame(position, knot), 0
    for count, state in enumerate(game.states(), 1):
        if game.is_won(state):
            return Check(valid=False, states=count, reason="the knot's cards can all get home")
        if count > most_states or not goes_on(state):
            return Check(valid=None, states=count - 1)
    return Check(valid=True, states=count)


def _fault_in(position: Position, knot: Knot) -> str | None:
    stock = position.waste + position.stock
    if len(set(knot.cards)) < len(knot.cards):
        return "the knot names a card twice"
    if any(not card.is_known or card in position.unknown_cards for card in knot.cards):
        return "the knot has a card whose place is not known"
    if not 0 <= knot.ordered <= len(stock):
        return f"the knot orders {knot.ordered} cards, and the waste and stock hold {len(stock)}"
    if not all(card.is_known for card in stock[: knot.ordered]):
        return "the knot orders a card that is not known"
    return None
