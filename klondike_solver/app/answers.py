"""What every question and every answer has."""

import abc
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..analysis.losses import Proof, knot_json
from ..engine.limits import NO_LIMITS, Limits, Verdict
from ..game.game import Game
from ..game.moves import Moves
from ..game.position import Position, deck_of, is_finished
from ..game.rules import Scoring
from ..game.wording import counted, pass_text
from .words import Block, Say, Track, sayings

_log = logging.getLogger(__name__)


class Page(NamedTuple):
    """An answer as a page about `game`. Its `paragraphs` stay on show at every step."""

    game: Game
    paragraphs: Sequence[Say]
    tracks: Sequence[Track]
    numbers_redeals: bool = False


class Answer(NamedTuple):
    """All that there is to say. `words` and `page` are worked out only if they are used.

    `fields` are its JSON. It `is_open` if a limit has left something unknown.
    """

    fields: dict[str, Any]
    words: Iterable[Block] = ()
    verdict: Verdict | None = None
    moves: Moves = ()
    proof: Proof | None = None
    is_open: bool = False
    page: Callable[[], Page] | None = None


@dataclass(frozen=True)
class Question(abc.ABC):
    """A question about a game. Each kind adds its own options as fields."""

    game: Game
    limits: Limits = NO_LIMITS

    @abc.abstractmethod
    def answer(self) -> Answer:
        """Work it out."""

    def fields(self, *parts: Mapping[str, Any], proof: Proof | None = None) -> dict[str, Any]:
        loss = {"why_lost": proof.summary, "knot": knot_json(proof.knot)} if proof else {}
        parts = *parts, vars(self.game.start.rules), loss
        return {key: value for part in parts for key, value in part.items()}


def why_lost(proof: Proof | None, has_more: bool = True) -> list[Say]:
    """The one line that follows news of a loss."""
    return [Say("Why:", f" {proof.summary}", advice="explain" * has_more)] if proof else []


def with_knot(track: Track, proof: Proof | None) -> Track:
    """The track, with a loss's reason, and the knot to light up beside it."""
    if proof is None or proof.knot is None:
        return track._replace(caption=sayings(proof.paragraphs if proof else ()))
    meaning = "The cards that are lit up are the knot: they would lose the game by themselves."
    return track._replace(caption=sayings([proof.summary, meaning]), knot=proof.knot.cards)


def within(max_moves: int | None) -> str:
    return "" if max_moves is None else f"in {counted(max_moves, 'move')}"


def how_far(game: Game) -> str:
    """As in "after 49 moves; pass 2 of 2". Nothing for a fresh deal."""
    where = f"after {counted(len(game.moves), 'move')}" if game.moves else "in mid-game"
    return f"{where}; pass {pass_text(game.position)}" * bool(game.moves or not deck_of(game.start))


def which_position(game: Game) -> list[Say]:
    """Keep a verdict after some moves from being taken for that of the deal."""
    return [Say(text=f"This is the position {how_far(game)}.")] * bool(game.moves)


def warn_if_at_floor(position: Position) -> None:
    """A position typed without its score has none, and its best line is then a strange one."""
    can_earn_again = position.rules.scoring is Scoring.STANDARD and position.rules.worry_back
    is_over = position.is_won or is_finished(position)
    if can_earn_again and any(position.foundations) and not (position.score or is_over):
        _log.warning(
            "The score is 0, so cards can come back from the foundations for nothing and earn "
            "again. If yours is higher, add a line like score: 120."
        )
