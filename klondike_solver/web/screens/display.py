"""What a screen shows. `app/display.js` has the same types, and `app/main.js` shows them."""

import abc
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from ...app.words import Block, Say
from ...deals.parsing.json_text import Json
from ...engine.limits import Limits
from ...game.position import Position
from ...game.wording import pass_text, score_text


@dataclass(frozen=True)
class Action:
    """What the page sends back for a tap. If it may take long, `busy` says what is going on."""

    name: str
    value: str = ""
    busy: str = ""


@dataclass(frozen=True)
class Button:
    """With no action it is disabled. Its `look` is a class of the style sheet."""

    label: str
    action: Action | None
    key: str = ""
    look: str = ""
    spoken: str = ""  # for a screen reader, if the label is too terse


@dataclass(frozen=True)
class Paragraph:
    """Some sentences. Their `lead` stands out, in the colour of any verdict that is its `look`."""

    lead: str = ""
    text: str = ""
    look: str = ""
    button: Button | None = None


@dataclass(frozen=True)
class Picker:
    """It offers some `cards`. The action's value gets the chosen one at its end."""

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
    """A screen first adds what a tap has brought up, and then all the rest."""

    screen: str = ""
    game: str = ""  # all that is needed to carry on, as it stands in the page's address
    notes: Json = field(default_factory=dict)  # comes back with the next tap, but is not kept
    is_branch: bool = False  # something has been replaced, which the Back button should restore
    title: str = ""
    figures: str = ""
    sprites: dict[int, Json] = field(default_factory=dict)
    height: int = 0
    arrow: dict[str, str] | None = None
    spots: list[Spot] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    graph: list[Json] = field(default_factory=list)
    step: int = 0
    lists: dict[str, list[Button]] = field(default_factory=dict)
    picker: Picker | None = None
    buttons: list[list[Button]] = field(default_factory=list)
    then: Action | None = None  # what the page asks next by itself, unless there is a tap first

    def say(self, text: str, lead: str = "", look: str = "", button: Button | None = None) -> None:
        self.paragraphs.append(Paragraph(lead, text, look, button))

    def tell(self, blocks: Iterable[Block]) -> None:
        """Add the sentences among an answer's words."""
        for block in blocks:
            if isinstance(block, Say) and (block.lead or block.text.strip()):
                self.say(block.text, block.lead, block.verdict or "")


@dataclass(frozen=True)
class Tap:
    """A request's value, the page's switches and notes, and the display to fill in."""

    value: str
    shows_cards: bool
    shows_verdicts: bool
    notes: Json
    limits: Limits
    display: Display


class Screen(abc.ABC):
    """A game on a screen. A method ``on_name`` takes a `Tap` for each action that it offers.

    It changes the screen, or returns another. A screen's fields are replaced and never altered.
    """

    name: str

    @abc.abstractmethod
    def saved(self) -> Json:
        """All that the address must hold."""

    @classmethod
    @abc.abstractmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        """The reverse, for JSON that may be anything."""

    @abc.abstractmethod
    def show(self, tap: Tap) -> None:
        """Fill in the rest of the display."""

    def on_show(self, tap: Tap) -> None:
        """Nothing changes."""
        return


def figures_of(position: Position) -> str:
    return f"Score {score_text(position.score, position.rules)} · Pass {pass_text(position)}"
