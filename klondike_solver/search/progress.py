"""What is still worth playing when no win is in sight: turning a card, or sending one home."""

import dataclasses

from ..engine import exact
from ..engine.limits import SHORT_MEMORY, Clock, Limits, Verdict
from ..game.cards import DECK
from ..game.game import filled_in
from ..game.moves import Move
from ..game.plays import Condition, nearest_progress
from ..game.position import Position, face_down_count, without_goal, without_worrying_back
from .fair_player import FairPlayer

_NODES_TO_TURN = 1_000_000


def has_useful_move(position: Position, limits: Limits) -> bool:
    """Whether a fair player could see a new card, or get another home. This tries no layout."""
    player = FairPlayer(0, Clock(limits))
    view = position.view()
    return bool(player.line(view)) or can_turn_a_card(view, limits)


def useful_line(position: Position, is_acceptable: Condition = lambda _: True) -> list[Move]:
    """A move that turns a card over, or else the fewest moves to progress that `is_acceptable`.

    No card is worried back, so these moves run out, and never cost a card that is home.
    """
    position = without_worrying_back(without_goal(position))
    turning = {up[0] for down, up in position.columns if down}
    turning_moves = [move for move in position.legal_moves() if move.card in turning]
    return turning_moves[:1] or nearest_progress(position, is_acceptable, len(DECK))


def turning_line(view: Position, limits: Limits) -> list[Move]:
    """The start of a way to turn a face-down card, if there is one that worries no card back."""

    def leads_there(after: Position) -> bool:
        return face_down_count(after) < face_down_count(view) or can_turn_a_card(after, limits)

    return useful_line(filled_in(view), leads_there) if can_turn_a_card(view, limits) else []


def can_turn_a_card(view: Position, limits: Limits) -> bool:
    """Whether some line may turn a face-down card. It is false only if the search proves so."""
    if not face_down_count(view):
        return False
    blind = dataclasses.replace(filled_in(view), columns=view.view().columns)
    work = Limits(max_nodes=_NODES_TO_TURN, memory=SHORT_MEMORY, cancel=limits.cancel)
    return exact.decide_turning(blind, work).verdict is not Verdict.UNWINNABLE
