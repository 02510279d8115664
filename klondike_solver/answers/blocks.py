"""The blocks that an answer's words come in. Each screen shows them in its own way."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..engine.limits import Limit, Verdict
from ..game.cards import Card
from ..game.moves import Moves
from ..game.position import Position


class Advice(Enum):
    """What the user could do next. Each screen has its own words for it, or a button, or none."""

    EXPLAIN = auto()  # ask for the whole reason for a loss
    SOLVE = auto()  # ask for a win
    CHECK = auto()  # ask for the explanation, whose checker goes on for longer
    IN_FULL = auto()  # ask for the rest of an explanation
    ALLOW_UNDO = auto()  # tell the coach that the game can undo
    STOP_AUTO_HOME = auto()  # tell the coach that cards no longer go home by themselves
    HINDSIGHT = auto()  # ask for a review that looks at every card
    FIX_CARD = auto()  # put right a card that was reported earlier
    TAKE_BACK = auto()  # undo a mistake that the coach has pointed out
    TRY_AGAIN = auto()  # give another reply
    INTERRUPT = auto()  # stop a search that may go on for long


class More(Enum):
    """What a search would need in order to say more."""

    NODES = auto()
    TIME = auto()
    MEMORY = auto()
    OF_ANY_LIMIT = auto()  # it is not known which limit was reached
    THAN_USUAL_TIME = auto()  # no limit was reached, but the search would use any time it is given


_MORE_FOR_LIMIT = {Limit.NODES: More.NODES, Limit.TIME: More.TIME, Limit.MEMORY: More.MEMORY}


class Paragraph(NamedTuple):
    """Some sentences. With no fields, it is a blank line.

    If it `needs` more of something, `text` stops short of its last full stop. A screen may then go
    on with how to allow more, or else use `finished_text`.
    """

    lead: str = ""  # words that stand out, in the colour of any verdict
    text: str = ""  # which follows the lead with no gap
    verdict: Verdict | None = None
    advice: Advice | None = None
    needs: More | None = None
    moves: Moves = ()  # to be given in notation too
    aside: str = ""  # a detail that may be dimmed, or left out

    @property
    def finished_text(self) -> str:
        """The text with its last full stop."""
        return f"{self.text}." if self.needs else self.text


class Prose(NamedTuple):
    """Long paragraphs, which a terminal wraps."""

    paragraphs: Sequence[Paragraph]


class MoveTable(NamedTuple):
    """A list of plays, each led by how well it does."""

    title: str
    rows: Sequence[Paragraph]


class Board(NamedTuple):
    """A position, with any `knot` marked, and the cards that are `named` easy to find."""

    position: Position
    knot: Collection[Card] = ()
    named: Collection[Card] = ()
    has_score: bool = True  # or else the position's is not the player's


class Playback(NamedTuple):
    """Moves to step through. Step 0 is the `start`, and step 1 follows the first move."""

    start: Position
    moves: Moves = ()
    ending: str = "The moves stop here."  # said at the last step, unless that wins
    turning_point: int = 0  # the step at which a page opens
    caption: Sequence[Paragraph] = ()  # these three are shown at the turning point alone
    knot: Collection[Card] = ()
    named: Collection[Card] = ()  # the cards that the caption names
    remarks: Mapping[int, Paragraph] = {}  # by step
    marks: Mapping[int, Paragraph] = {}  # by the step before a bad move. Each has better `moves`.
    chances: Sequence[float] = ()  # of a win, at each step
    button: str = ""  # the label that switches to it, on a page that has two
    tried_from: int | None = None  # the step of the game's mark that leads here
    moves_before: int = 0  # in a list, the numbers go on from this


Block = Paragraph | Prose | MoveTable | Board | Playback


def paragraphs_of(texts: Iterable[str]) -> list[Paragraph]:
    """A plain paragraph for each text."""
    return [Paragraph(text=each) for each in texts]


def cut_short(
    text: str,
    by: Limit | None,
    lead: str = "",
    verdict: Verdict | None = None,
    who: str = "the search",
) -> Paragraph:
    """A paragraph whose `text` goes on to say `who` was stopped, or reached a limit."""
    if by is None or by is Limit.CANCELLED:
        return Paragraph(lead, f"{text}{who} was stopped.", verdict)
    return Paragraph(lead, f"{text}{who} reached its limit", verdict, needs=_MORE_FOR_LIMIT[by])
