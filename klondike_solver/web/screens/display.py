"""What a screen shows. `static/display.js` has the same types, which `static/main.js` shows."""

import abc
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from ...answers.blocks import Block, Paragraph
from ...engine.limits import Limits
from ...game.cards import Card
from ...game.moves import Move
from ...game.position import Position
from ...game.wording import pass_text, score_text
from ...system.files import Json

THINKING = "Thinking"  # what the page says while the coach works out a turn
ASIDE = "faint aside"  # the look of words that go above an instruction, to leave it by its question

_FIRST_CARDS = 4


@dataclass(frozen=True)
class Action:
    """What the page sends back for a tap. If it may take long, `busy` says what is going on.

    The page itself answers the one named "new", with its form. It keeps the game that "deal" gives
    as another game.
    """

    name: str
    value: str = ""
    busy: str = ""


REVIEW = Action("review", busy="Reviewing")


@dataclass(frozen=True)
class Button:
    """A button. With no action it is disabled. Its `look` is a class of the style sheet."""

    label: str
    action: Action | None
    key: str = ""
    look: str = ""
    spoken: str = ""  # for a screen reader, if the label is too terse


@dataclass(frozen=True)
class PanelText:
    """Some sentences. Their `lead` stands out, in the colour of any verdict that is its `look`."""

    lead: str = ""
    text: str = ""
    look: str = ""
    button: Button | None = None


@dataclass(frozen=True)
class Picker:
    """A grid that offers some `cards`. The chosen one is added to the end of the action's value.

    The others are greyed out. They can be chosen too, for the screen to say what is wrong.
    """

    prompt: str
    cards: list[str]
    action: Action


@dataclass(frozen=True)
class Spot:
    """A part of the board that can be tapped. Its `box` is x, y, width and height.

    A `card` can be picked up, with the sprites of its `run`, and put on any `pile`. Those where it
    may go are its `targets`, each with a look. With an `action`, one tap is enough.
    """

    box: tuple[int, int, int, int]
    spoken: str
    pile: str
    action: Action | None = None
    card: str = ""
    run: list[int] = field(default_factory=list)
    targets: dict[str, str] = field(default_factory=dict)
    look: str = ""


@dataclass
class Display:
    """All that the page shows.

    A tap's action adds its own news first, and the screen adds the rest.
    """

    screen: str = ""
    game: str = ""  # all that is needed to carry on, as it stands in the page's address
    notes: Json = field(default_factory=dict)  # comes back with the next tap, but is not kept
    is_branch: bool = False  # something has been replaced, which the Back button should restore
    is_fork: bool = False  # it is another game from now on, and the last one is to be kept
    title: str = ""
    figures: str = ""
    progress: list[str] = field(default_factory=list)  # the coach's step, and the chance
    standing: str = "under way"  # or how the game has ended. It is for the list of kept games.
    first_cards: str = ""  # which tell it from the others in that list
    ending: str = ""  # a headline, when the game is over
    looks: bool = False  # the player has chosen to see the hidden cards
    sprites: dict[int, Json] = field(default_factory=dict)
    top: int = 0  # the board is shown from here down to its `height`
    height: int = 0
    named: dict[str, int] = field(default_factory=dict)  # the sprite of each card that has a dot
    arrow: dict[str, str] | None = None
    spots: list[Spot] = field(default_factory=list)
    paragraphs: list[PanelText] = field(default_factory=list)
    graph: list[Json] = field(default_factory=list)
    step: int = 0
    lists: dict[str, list[Button]] = field(default_factory=dict)
    shows_choices: bool = False  # or else only the keyboard brings up that list
    picker: Picker | None = None
    buttons: list[list[Button]] = field(default_factory=list)
    then: Action | None = None  # what the page asks next by itself, unless there is a tap first
    wait_ms: int = 450  # before it does, unless that is `busy` work

    def say(self, text: str, lead: str = "", look: str = "", button: Button | None = None) -> None:
        self.paragraphs.append(PanelText(lead, text, look, button))

    def tell(self, blocks: Iterable[Block]) -> None:
        """Add the paragraphs among an answer's words."""
        for block in blocks:
            if isinstance(block, Paragraph) and (block.lead or block.text.strip()):
                self.say(block.finished_text, block.lead, block.verdict or "")


# The classes that go to the page as JSON objects.
DisplayPart = Display | Action | Button | PanelText | Picker | Spot


class Highlight(NamedTuple):
    """Cards for the board to light up, in place of the one that has just moved."""

    cards: Collection[Card]
    arrow: Move | None = None
    is_knot: bool = False  # the other cards are shaded
    named: Collection[Card] = ()  # by the words. Each gets a dot.


@dataclass
class Tap:
    """One request from the page, and the display that is being made for it."""

    value: str  # of the action
    is_upright: bool  # the page is taller than it is wide
    notes: Json  # as the last display left them
    limits: Limits
    display: Display = field(default_factory=Display)

    # What the action asks of the screen's `show`, for this display alone.
    highlight: Highlight | None = None
    card_to_mend: Card | None = None
    pile_to_mend: str = ""
    placed_card: Card | None = None  # which the player has chosen, although it is greyed out
    tries_better: bool = False  # at a mark of the coach's review
    takes_its_time: bool = False  # over the verdicts

    def note(self, name: str, value: object) -> None:
        """Add a note, or replace it."""
        self.notes = self.notes | {name: value}

    def forget(self, *names: str) -> None:
        """Drop some of the notes."""
        self.notes = {name: note for name, note in self.notes.items() if name not in names}


class Screen(abc.ABC):
    """A game on a screen.

    For each of its actions it has a method ``on_name``, which takes a `Tap`. Such a method changes
    the screen, or returns another. It gives a field a new value and never alters the old one, as a
    copy of the screen may share that.
    """

    name: str

    @abc.abstractmethod
    def saved(self) -> Json:
        """All that the address must hold."""

    @classmethod
    @abc.abstractmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        """The screen that `saved` describes.

        That JSON came from an address, so it may be anything.
        """

    @abc.abstractmethod
    def show(self, tap: Tap) -> None:
        """Fill in the rest of the display."""

    def on_show(self, tap: Tap) -> None:
        """Show the screen again, with nothing changed."""
        return


def figures_of(position: Position, has_score: bool = True) -> str:
    """Any score, and the pass, as they stand over the board."""
    passes = f"Pass {pass_text(position)}"
    if not has_score:
        return passes
    return f"Score {score_text(position.score, position.rules)} · {passes}"


def first_cards_of(start: Position) -> str:
    """The first few cards that a game began with on top of its columns."""
    tops = [up[-1].symbol for _, up in start.columns if up and up[-1].is_known]
    return " ".join(tops[:_FIRST_CARDS])
