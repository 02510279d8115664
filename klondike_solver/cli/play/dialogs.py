"""The new-game menu and the help."""

from collections.abc import Iterator
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Label, Static

from klondike_solver.cli.play.saves import Mode
from klondike_solver.game.rules import Rules, Scoring

HELP = """\
Mouse      Click the stock to draw or redeal. Click a card, then its target.
           Double-click a card to send it to its foundation.

Space, d   Draw, or turn the waste over
1-7        Pick a column up, or put what you hold on it
w          Pick up the waste's top card
f, Enter   Send what you hold to its foundation. With nothing held,
           f picks a foundation's card up; press it again for the next.
Esc        Let go

h          A hint, which does not peek at face-down cards
u, r       Undo and redo, which are free
c          Can this game still be won?
b          Go back to the last winnable position
s          Watch the solver finish
n          New game, and the choice of rules
q          Save and quit"""

DIALOG_CSS = """
Help, Menu { align: center middle; }
Help > Static, Menu > Vertical { width: auto; height: auto; padding: 1 2; background: $surface; }
Horizontal { width: auto; height: 2; }
Horizontal Label { width: 12; }
Button { margin-right: 1; min-width: 7; padding: 0 1; }
"""


class Help(ModalScreen[None]):
    """The keys. Any key or click closes it."""

    def compose(self) -> ComposeResult:
        """The text."""
        yield Static(HELP, markup=False)

    def on_key(self, event: events.Key) -> None:
        """Close."""
        event.stop()
        self.dismiss()

    def on_click(self) -> None:
        """Close."""
        self.dismiss()


class Menu(ModalScreen[Mode | None]):
    """Choose a mode and deal, or cancel."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("enter,n", "deal", priority=True),
        Binding("d", "next('draw')"),
        Binding("p", "next('passes')"),
        Binding("s", "next('scoring')"),
        Binding("w", "next('winnable')"),
    ]
    _ROWS: ClassVar[dict[str, dict[Any, str]]] = {
        "draw": {1: "Draw 1", 3: "Draw 3"},
        "passes": {None: "Unlimited", 1: "1", 2: "2", 3: "3"},
        "scoring": {Scoring.STANDARD: "Standard", Scoring.VEGAS: "Vegas"},
        "winnable": {False: "Any deal", True: "Winnable only"},
    }

    def __init__(self, mode: Mode) -> None:
        super().__init__()
        self._chosen: dict[str, Any] = vars(mode.rules) | {"winnable": mode.winnable_only}

    def compose(self) -> ComposeResult:
        """A row of buttons for each choice."""
        with Vertical():
            yield Label("[b]New game[/]\n")
            for name in self._ROWS:
                yield Horizontal(Label(f"{name[0]}  {name.capitalize()}"), *self._buttons(name))
            with Horizontal():
                yield Button("Enter: deal", "success", id="deal", compact=True)
                yield Button("Esc: cancel", id="cancel", compact=True)

    def _buttons(self, name: str) -> Iterator[Button]:
        for index, (value, label) in enumerate(self._ROWS[name].items()):
            is_chosen = value == self._chosen[name]
            text = f"{'(x)' if is_chosen else '( )'} {label}"
            yield Button(
                text, "primary" if is_chosen else "default", id=f"{name}-{index}", compact=True
            )

    def on_button_pressed(self, event: Button.Pressed) -> None:
        """Choose, deal or cancel."""
        name, _, index = (event.button.id or "").partition("-")
        if index:
            self._choose(name, list(self._ROWS[name])[int(index)])
        elif name == "deal":
            self.action_deal()
        else:
            self.dismiss()

    def action_next(self, name: str) -> None:
        """Choose the next value in a row."""
        values = list(self._ROWS[name])
        at = values.index(self._chosen[name]) if self._chosen[name] in values else -1
        self._choose(name, values[(at + 1) % len(values)])

    def action_deal(self) -> None:
        """Close with the chosen mode."""
        rules = dict(self._chosen)
        winnable_only = rules.pop("winnable")
        self.dismiss(Mode(Rules(**rules), winnable_only))

    def _choose(self, name: str, value: Any) -> None:
        chosen = self._chosen
        has_usual_passes = (
            chosen["passes"] == Rules(chosen["draw"], scoring=chosen["scoring"]).passes
        )
        chosen[name] = value
        if has_usual_passes and name in ("draw", "scoring"):
            chosen["passes"] = Rules(chosen["draw"], scoring=chosen["scoring"]).passes
        self.refresh(recompose=True)
