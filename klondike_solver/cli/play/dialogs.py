"""The new-game menu, and a sheet for the help or a review."""

import string
from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Label, Static

from ...deals.shuffles import seeded_game
from ...engine.hardness import Difficulty
from ...game.errors import KlondikeError
from ...game.game import Game
from ...game.goals import Goal
from ...game.rules import RULES, Rule, Rules
from .saves import Mode
from .session import PlaySession

KEYS = """\
Mouse      Click the stock to draw or redeal. Click a card, then its target.
           Double-click a card to send it to its foundation.

Space, d   Draw, or turn the waste over
1-7        Pick a column up, or put what you hold on it. If any card may
           fill a space, press it again to hold less of the run.
w          Pick up the waste's top card
f, Enter   Send what you hold to its foundation. With nothing held,
           f picks a foundation's card up; press it again for the next.
Esc        Let go

h          A hint. It does not peek at face-down cards, but with
           unlimited passes it knows the whole stock.
p          Play the hint, or finish once nothing is left to decide
u, r       Undo and redo, which are free
c          Can this game still be won?
b          Go back to the last winnable position. Hints then see all.
s          Watch the solver finish. The deal is then not your win.
v          Review your moves, by what you could see
n          New game or restart; the choice of rules; your results
q          Save and quit"""


def _labels_for(rule: Rule) -> dict[Any, str]:
    return {value: word.capitalize() for word, value in rule.words.items()}


# The menu's rows, each with a label for each value. A rule with too many values offers only some.
_ROWS: dict[str, dict[Any, str]] = {
    "draw": {1: "Draw 1", 3: "Draw 3"},
    "passes": {None: "Unlimited", 1: "1", 2: "2", 3: "3"},
    **{name: _labels_for(rule) for name, rule in RULES.items() if rule.is_choice_of_words},
    "goal": {Goal(each): each.capitalize() for each in ("win", "4 aces", "3 jacks", "500 points")},
    "winnable": {False: "Any deal", True: "Winnable only"},
    "level": {None: "Any"} | {each: each.capitalize() for each in Difficulty},
}
_KEYS = {name: "a" if name == "spaces" else name[0] for name in _ROWS}
DIALOG_CSS = """
Sheet, Menu { align: center middle; }
Sheet > *, Menu > Vertical { width: auto; height: auto; padding: 1 2; background: $surface; }
Sheet > * { width: 80; max-width: 100%; max-height: 100%; }
Horizontal { width: auto; height: 2; }
.choice { height: 1; }
Horizontal Static { width: 58; }
Horizontal Label { width: 12; }
Button { margin-right: 1; min-width: 7; padding: 0 1; }
"""


class Sheet(ModalScreen[None]):
    """Text to read. A click closes it, and so does any key that does not scroll it."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text, markup=False))

    def on_key(self, event: events.Key) -> None:
        if event.key not in ("up", "down", "pageup", "pagedown"):
            event.stop()
            self.dismiss()

    def on_click(self) -> None:
        self.dismiss()


class MenuChoice(NamedTuple):
    """A mode, and the deal if a seed was typed. With no mode, the same deal is to start again."""

    mode: Mode | None = None
    game: Game | None = None


class Menu(ModalScreen[MenuChoice | None]):
    """Choose a mode and deal, restart, or cancel."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("enter,n", "deal", priority=True),
        Binding("r", "restart"),
        *(Binding(_KEYS[name], f"next('{name}')") for name in _ROWS),
    ]

    def __init__(self, session: PlaySession) -> None:
        super().__init__()
        mode = {"winnable": session.mode.winnable_only, "level": session.mode.difficulty}
        self._chosen: dict[str, Any] = vars(session.game.start.rules) | mode
        self._session = session
        self._seed = ""
        self._trouble = ""

    @property
    def _mode(self) -> Mode:
        rules = Rules(**{name: self._chosen[name] for name in RULES})
        return Mode(rules, self._chosen["winnable"], self._chosen["level"])

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Label("[b]New game[/]\n")
            for name in _ROWS:
                yield Horizontal(
                    Label(f"{_KEYS[name]}  {name.capitalize()}"),
                    *self._buttons(name),
                    classes="choice",
                )
            yield Label()
            seed = self._seed or "Any; type digits to choose a deal by its number"
            results = self._session.records.summary(self._mode.rules, self._session.game)
            for name, text in ("   Seed", self._trouble or seed), ("   Results", results):
                yield Horizontal(Label(name), Static(text, markup=False))
            with Horizontal():
                yield Button("Enter: deal", "success", id="deal", compact=True)
                yield Button("r: restart this deal", id="restart", compact=True)
                yield Button("Esc: cancel", id="cancel", compact=True)

    def _buttons(self, name: str) -> Iterator[Button]:
        for index, (value, label) in enumerate(_ROWS[name].items()):
            is_chosen = value == self._chosen[name]
            text = f"({'x' if is_chosen else ' '}) {label}"
            key = f"{name}-{index}"
            yield Button(text, "primary" if is_chosen else "default", compact=True, id=key)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        name, _, index = (event.button.id or "").partition("-")
        if index:
            self._choose(name, list(_ROWS[name])[int(index)])
        elif name == "deal":
            self.action_deal()
        elif name == "restart":
            self.action_restart()
        else:
            self.dismiss()

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace" or event.key in [*string.digits]:
            self._seed = self._seed[:-1] if event.key == "backspace" else self._seed + event.key
            self._trouble = ""
            self.refresh(recompose=True)

    def action_restart(self) -> None:
        self.dismiss(MenuChoice())

    def action_next(self, name: str) -> None:
        values = list(_ROWS[name])
        at = values.index(self._chosen[name]) if self._chosen[name] in values else -1
        self._choose(name, values[(at + 1) % len(values)])

    def action_deal(self) -> None:
        """Close with the chosen mode, and any seed's deal."""
        mode = self._mode
        shuffle = self._session.shuffle
        try:
            game = seeded_game(self._seed, shuffle, vars(mode.rules)) if self._seed else None
        except KlondikeError as error:
            self._seed = ""
            self._trouble = str(error)
            self.refresh(recompose=True)
        else:
            self.dismiss(MenuChoice(mode, game))

    def _choose(self, name: str, value: Any) -> None:
        def usual_passes() -> int | None:
            return Rules(self._chosen["draw"], scoring=self._chosen["scoring"]).passes

        follows = name in ("draw", "scoring") and self._chosen["passes"] == usual_passes()
        self._chosen[name] = value
        if follows:
            self._chosen["passes"] = usual_passes()
        self.refresh(recompose=True)
