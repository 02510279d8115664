"""Playing for the standard score: what moves earn, and the most that a node can still score.

The score stops at 0, its *floor*. There a redeal costs nothing, and a card comes back from home for
nothing and earns its points again. So where a line might gain by the floor, the order of its moves
matters, and no move is forced.
"""

from klondike_solver.game.scoring import Event
from klondike_solver.search.kernel.beam.workspace import Beam, BeamWorkspace, Node
from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, NO_CARDS, Cards, parents_of
from klondike_solver.search.kernel.board.state import KEY_BITS, State, key_of
from klondike_solver.search.kernel.runtime.jit import count, kernel, random_below

_HOME = Event.TO_FOUNDATION.points
_TURNED = Event.TURNED_OVER.points
_PLACED = Event.WASTE_TO_COLUMN.points
_WORRIED = Event.FOUNDATION_TO_COLUMN.points


@kernel
def after_move(score: int, before: State, after: State) -> int:
    """The score once one card has moved."""
    if before.home & ~after.home:
        return max(score + _WORRIED, 0)
    score += _HOME * count(after.home & ~before.home) + _PLACED * count(after.loose & before.stock)
    return score + _TURNED * count(after.tops & ~before.tops)


@kernel
def after_paying_for_redeal(beam: Beam, score: int, free_redeals: int) -> tuple[int, int]:
    """The score, and the free redeals left."""
    return (score, free_redeals - 1) if free_redeals else (max(score - beam.redeal_cost, 0), 0)


@kernel
def points_left(state: State) -> int:
    """What a win earns if each stock card goes by way of a column, and nothing is paid."""
    face_down = count(state.locked & ~state.tops)
    homeward = CARD_COUNT - count(state.home)
    return _HOME * homeward + _TURNED * face_down + _PLACED * count(state.stock)


@kernel
def may_use_floor(beam: Beam, state: State) -> bool:
    """Whether a line that is at the floor, now or later, could beat the best score.

    From the last time that it is there, it earns at most the points left, with every card that is
    home now having come back.
    """
    returning = count(state.home) if beam.worry_back else 0
    return points_left(state) + _HOME * returning > beam.best_score


@kernel
def may_beat_best(beam: Beam, state: State, score: int) -> bool:
    """Whether a node could still lead to a better score."""
    return score + points_left(state) > beam.best_score or may_use_floor(beam, state)


@kernel
def affordable_redeals(
    beam: Beam, state: State, score: int, redeals: int, free_redeals: int
) -> int:
    """The redeals left, or 0 if the next would cost too much to beat the best score."""
    return redeals if free_redeals or may_beat_best(beam, state, score - beam.redeal_cost) else 0


@kernel
def needless_on_tableau(beam: Beam, state: State, safe: Cards) -> Cards:
    """The safe cards that can earn nothing by staying out, as no stock card could lie on them.

    Whatever else a line puts on such a card can go straight home for the same points.
    """
    if may_use_floor(beam, state):
        return NO_CARDS
    parents = parents_of(state.stock)
    return safe & ~(parents | parents_of(parents))


@kernel
def forget_visits(work: BeamWorkspace) -> None:
    """Get ready for a new sweep."""
    for index in range(len(work.visits)):
        work.visits[index].score = -1


@kernel
def is_new_visit(work: BeamWorkspace, node: Node, state: State) -> bool:
    """Note a node, unless one as good has been expanded. At the floor, lines go round for free."""
    key = key_of(state) | node.waste_size << KEY_BITS
    old = work.visits[random_below(len(work.visits), key)]
    has_passes = old.redeals >= node.redeals and old.free_redeals >= node.free_redeals
    if old.key == key and has_passes and old.score >= node.score:
        return False
    old.key, old.score = key, node.score
    old.redeals, old.free_redeals = node.redeals, node.free_redeals
    return True
