"""What every question and every answer has."""

import abc
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..analysis.losses import Proof, knot_json
from ..engine.limits import NO_LIMITS, Limits, Verdict
from ..game.game import Game
from ..game.moves import Moves
from ..game.position import Position, deck_of, is_over
from ..game.rules import Scoring
from ..game.wording import counted, pass_text
from ..system.files import Json
from .blocks import Advice, Block, Paragraph, Playback, paragraphs_of

_log = logging.getLogger(__name__)


class Page(NamedTuple):
    """An answer as a page about `game`. Its words stay on show at every step.

    The `paragraphs` go at the top, and any `details` after the words for the step.
    """

    game: Game
    paragraphs: Sequence[Paragraph]
    playbacks: Sequence[Playback]
    numbers_redeals: bool = False
    details: Sequence[Paragraph] = ()


class Answer(NamedTuple):
    """All that there is to say to one question."""

    fields: Json  # what a program is given
    words: Iterable[Block] = ()  # what a person is shown. It may be worked out only as it is read.
    verdict: Verdict | None = None
    moves: Moves = ()  # the line or the play that it advises
    has_unknowns: bool = False  # a limit has left something unknown
    page: Callable[[], Page] | None = None  # makes it into a web page, if it can be one


@dataclass(frozen=True)
class Question(abc.ABC):
    """A question about a game. Each kind adds its own options as fields."""

    game: Game
    limits: Limits = NO_LIMITS

    @abc.abstractmethod
    def answer(self) -> Answer:
        """Work the answer out."""

    def json_with(self, fields: Mapping[str, object], proof: Proof | None = None) -> Json:
        """An answer's JSON: its own `fields`, the game's rules, and any reason for a loss."""
        whole: Json = {**fields, **vars(self.game.start.rules)}
        if proof:
            whole["why_lost"] = proof.summary.text
            whole["knot"] = knot_json(proof.knot)
            whole["checked"] = proof.checked
        return whole


def why_lost(proof: Proof | None, has_more: bool = True) -> list[Paragraph]:
    """The lines that follow news of a loss, if there is a proof. `explain` may have more to say."""
    if proof is None:
        return []
    is_advised_below = proof.knot is not None and not proof.checked
    advice = Advice.EXPLAIN if has_more and not is_advised_below else None
    return [Paragraph("Why:", f" {proof.summary.text}", advice=advice), *confirmation(proof)]


def confirmation(proof: Proof | None) -> list[Paragraph]:
    """A line on whether the checker has confirmed a loss. It cannot, unless there is a knot."""
    if proof is None or proof.knot is None:
        return []
    if proof.checked:
        return [Paragraph("Confirmed:", " an independent checker has proved the loss too.")]
    text = " a quick independent check did not finish, so this rests on the search."
    return [Paragraph("Not confirmed:", text, advice=Advice.CHECK)]


def with_knot(playback: Playback, proof: Proof | None) -> Playback:
    """The playback, with a loss's reason as its caption, and the knot to light up beside it."""
    if proof is None:
        return playback
    if not proof.knot_cards:
        reason = proof.in_brief
        caption = paragraphs_of(reason.sentences) + confirmation(proof)
        return playback._replace(caption=caption, named=reason.named)
    meaning = "The cards that are lit up are the knot: they would lose the game by themselves."
    caption = paragraphs_of([proof.summary.text, meaning]) + confirmation(proof)
    return playback._replace(caption=caption, knot=proof.knot_cards, named=proof.summary.named)


def within(phrase: str, max_moves: int | None) -> str:
    """A phrase with any limit on moves after it, as in "wins in 90 moves"."""
    if max_moves is None:
        return phrase
    return f"{phrase} in {counted(max_moves, 'move')}"


def how_far(game: Game) -> str:
    """How far a game has got, as in "after 49 moves; pass 2 of 2". Empty for a fresh deal."""
    if game.moves:
        return f"after {counted(len(game.moves), 'move')}; pass {pass_text(game.position)}"
    if not deck_of(game.start):
        return f"in mid-game; pass {pass_text(game.position)}"
    return ""


def which_position(game: Game) -> list[Paragraph]:
    """If moves have been made, a line that keeps a verdict from being taken for the deal's."""
    if not game.moves:
        return []
    return [Paragraph(text=f"This is the position {how_far(game)}.")]


def warn_if_at_floor(position: Position) -> None:
    """Warn if a score of 0 may just have been left out.

    The best line from 0 is a strange one.
    """
    can_earn_again = position.rules.scoring is Scoring.STANDARD and position.rules.worry_back
    if (
        can_earn_again
        and any(position.foundations)
        and not position.score
        and not is_over(position)
    ):
        _log.warning(
            "The score is 0, so cards can come back from the foundations for nothing and earn "
            "again. If yours is higher, add a line like score: 120."
        )
