"""The blocks that an answer's words come in. Each screen shows them in its own way."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..engine.limits import Limit, Verdict
from ..game.cards import Card
from ..game.moves import Moves
from ..game.position import Position
from ..game.rules import Rules

# What the user could do next. Each screen has its own words for that: an option, a key or a button.
Advice = str  # a `Limit` to raise, or a name such as "explain" or "go back"


class Say(NamedTuple):
    """Some sentences. Their `lead` stands out, in the colour of any `verdict`."""

    lead: str = ""
    text: str = ""
    verdict: Verdict | None = None
    advice: Advice = ""
    moves: Moves = ()  # to be given in notation too
    aside: str = ""


class Prose(NamedTuple):
    """Paragraphs to read at leisure."""

    paragraphs: Sequence[Say]


class Choices(NamedTuple):
    """A list of plays, each led by how it does."""

    title: str
    rows: Sequence[Say]


class Board(NamedTuple):
    """A position, with any `knot` marked, and the cards that are `named` easy to find."""

    position: Position
    knot: Collection[Card] = ()
    named: Collection[Card] = ()


class Track(NamedTuple):
    """Moves to step through. The last step has the `ending`, unless it wins.

    A page opens at step `turning_point`, where step 0 is the start. In its first track, that step
    alone has the `caption` and the `knot`. `remarks` go by step, and so do the `chances` to win.
    """

    start: Position
    moves: Moves = ()
    ending: str = "The moves stop here."
    caption: Sequence[Say] = ()
    knot: Collection[Card] = ()
    turning_point: int = 0
    remarks: Mapping[int, Say] = {}
    chances: Sequence[float] = ()
    button: str = ""


Block = Say | Prose | Choices | Board | Track


def sayings(texts: Iterable[str]) -> list[Say]:
    return [Say(text=each) for each in texts]


def aim_of(rules: Rules) -> str:
    """As in "your chance to win"."""
    return "meet the goal" if rules.goal else "win"


def what_is_won(rules: Rules) -> tuple[str, str]:
    """The subject and the verb of a verdict, as in "this game can be won"."""
    return ("the goal", "met") if rules.goal else ("this game", "won")


def keeping(rules: Rules) -> str:
    """What a move does that does not lose."""
    return "keeps the goal in reach" if rules.goal else "keeps the win"


def cut_short(text: str, by: Limit | None, lead: str = "", verdict: Verdict | None = None) -> Say:
    """Words that go on to say which limit was reached."""
    cause = "was stopped" if by in (None, Limit.CANCELLED) else "reached its limit"
    return Say(lead, f"{text}the search {cause}.", verdict, by or "")
