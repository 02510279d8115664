"""The game on the screen: keys and clicks in, the board and a one-line message out."""

import threading
from collections.abc import Callable, Collection, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.timer import Timer
from textual.widgets import Static

from ...deals.seeds import random_game
from ...engine.limits import Limits
from ...game.cards import SUITS, Card
from ...game.game import STOCK
from ...game.moves import Move, to_foundation
from ...game.position import Position
from ...game.rules import COLUMNS
from . import placement
from .board import AsciiOnly, BoardWidget
from .dialogs import DIALOG_CSS, KEYS, Menu, MenuChoice, Sheet
from .placement import WASTE, Holding, Pile
from .session import NextStep, PlayMessage, PlaySession, is_as_good_as_won

Found = TypeVar("Found")

_OFFER = "Nothing is left to decide. Press p, and the game will finish by itself."
_STOPPED = "Stopped. The game is yours again."
_KEYS_TO_PRESS: dict[NextStep | None, str] = {
    NextStep.GO_BACK: " Press b to go back.",
    NextStep.STOP_WATCHING: " Press a key or click to stop.",
    NextStep.REVIEW_OR_DEAL: " Press v for a review, or n for a new game.",
    NextStep.REVIEW: " Press v for a review.",
}
_COMMANDS = (
    ("h", "hint", "Hint"),
    ("p", "play_hint", "Play"),
    ("u", "undo", "Undo"),
    ("r", "redo", "Redo"),
    ("c", "winnable", "Win?"),
    ("b", "way_back", "Back"),
    ("s", "finish", "Solve"),
    ("n", "menu", "New"),
    ("?", "help", "Help"),
    ("q", "quit", "Quit"),
)


class Background:
    """Work that the player's next action interrupts. Its callbacks run on the app's own thread."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._cancel = threading.Event()
        self._timer: Timer | None = None

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def search(self, task: Callable[[Limits], Found], then: Callable[[Found], None]) -> None:
        """Run `task` in place of any other work, and hand on its answer unless interrupted."""
        self.interrupt()
        cancel = self._cancel

        def work() -> None:
            found = task(Limits(cancel=cancel))
            if not cancel.is_set():  # call_later is safe from any thread
                self._app.call_later(lambda: None if cancel.is_set() else then(found))

        threading.Thread(target=work, daemon=True).start()

    def play(self, step: Callable[[], None], seconds: float) -> None:
        """Call `step` at this interval until interrupted."""
        self._timer = self._app.set_interval(seconds, lambda: step() if self.is_playing else None)

    def interrupt(self) -> None:
        self._cancel.set()
        self._cancel = threading.Event()
        if self._timer:
            self._timer.stop()
        self._timer = None


class PlayApp(App[None]):
    """One game at a time, saved after every change."""

    ENABLE_COMMAND_PALETTE = False
    CSS = f"""{DIALOG_CSS}
    #status, #commands {{ height: 1; padding: 0 1; background: $panel; link-style: none; }}
    #message {{ height: auto; min-height: 1; max-height: 3; padding: 0 1; text-style: bold; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(f"{key},{key.upper()}", action) for key, action, _ in _COMMANDS),
        *(Binding(str(number), f"point({number})") for number in range(1, COLUMNS + 1)),
        Binding("space,d,D", f"point('{STOCK}')"),
        Binding("w,W", f"point('{WASTE}')"),
        Binding("f,F,enter", "foundation"),
        Binding("v,V", "review"),
        Binding("escape", "let_go"),
        Binding("ctrl+c", "quit", priority=True),
    ]
    SECONDS_PER_MOVE = 0.25

    def __init__(self, session: PlaySession, has_unicode: bool = True) -> None:
        super().__init__()
        self.session = session
        self._board = BoardWidget()
        self._has_unicode = has_unicode
        self._status = Static(id="status", markup=False)
        self._message = Static(id="message", markup=False)
        self._holding: Holding | None = None
        self._hint: PlayMessage | None = None  # for this position
        self._background = Background(self)
        self._is_dealing = session.needs_a_deal
        self._clicked_on = self._position

    @property
    def _position(self) -> Position:
        return self.session.game.position

    def compose(self) -> ComposeResult:
        """The status, the board, the message and the commands, which can be clicked."""
        links = (f'[@click="app.{action}"][b]{key}[/] {name}[/]' for key, action, name in _COMMANDS)
        yield from (self._status, self._board, self._message)
        yield Static("  ".join(links), id="commands")

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Also keep to ASCII on a terminal that needs it."""
        return [*super().get_line_filters(), *([] if self._has_unicode else [AsciiOnly()])]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keep the commands from working behind a dialog, or while cards are dealt or played."""
        if action == "quit":
            return not isinstance(self.screen, Sheet)
        return len(self.screen_stack) <= 1 and not (self._is_dealing or self._background.is_playing)

    def on_mount(self) -> None:
        if self._is_dealing:
            self._find_deal()
        else:
            news = self.session.news()
            self._changed(news or "Click a card, then its target. Press ? for the keys.")

    def on_unmount(self) -> None:
        self._background.interrupt()

    def on_key(self, event: events.Key) -> None:
        """Any key stops the solver's play, and does nothing else unless it quits."""
        if self._background.is_playing and event.key not in ("q", "Q"):
            event.prevent_default()
            self._changed(_STOPPED)

    # Moving cards

    def on_board_widget_clicked(self, event: BoardWidget.Clicked) -> None:
        """Point at a place, or send a double-clicked card home."""
        if self._is_dealing:
            return
        place = event.place
        position = self._position
        is_double = event.is_double and position is self._clicked_on  # the first made no move
        self._clicked_on = position
        if self._background.is_playing:
            self._changed(_STOPPED)
        elif place is None:
            self.action_let_go()
        elif is_double and place.card and place.card.is_known:
            self._try(to_foundation(place.card))
        else:
            self._point(place.pile, place.card, by_key=False)

    def action_point(self, pile: Pile) -> None:
        self._point(pile, None, by_key=True)

    def action_foundation(self) -> None:
        """Send the held card home, or else pick up the next foundation's card."""
        position = self._position
        holding = self._holding
        suits = [suit for suit in SUITS if placement.liftable_in(position, suit)]
        if holding and holding.pile not in suits:
            self._try(placement.drop(position, holding, holding.card.suit))
            return
        later = suits[suits.index(holding.card.suit) + 1 :] if holding else suits
        self.action_let_go()
        if later:
            self._point(later[0], None, by_key=True)

    def action_let_go(self) -> None:
        self._holding = None
        self._show("")

    def action_undo(self) -> None:
        moves = self.session.game.moves[-1:]
        self.session.game = self.session.game.undo(len(moves))
        self._changed(f"Undid {moves[0]}." if moves else "Nothing to undo.")

    def action_redo(self) -> None:
        if undone := self.session.game.undone:
            self._try(undone[0])
        else:
            self._show("Nothing to redo.")

    def _point(self, pile: Pile, card: Card | None, by_key: bool) -> None:
        meaning = placement.gesture(self._position, self._holding, pile, card, by_key)
        if isinstance(meaning, Move):
            self._try(meaning)
        else:
            self._holding = meaning if isinstance(meaning, Holding) else None
            self._show(meaning if isinstance(meaning, str) else "", self._board.hinted)

    def _try(self, move: Move) -> None:
        self._holding = None
        if reason := self._position.why_illegal(move):
            self._show(f"Not allowed: {reason}.")
        else:
            self._changed("", move)

    # Asking the solver

    def action_hint(self) -> None:
        self._ask(self.session.hint, self._mark_hint)

    def action_play_hint(self) -> None:
        """Finish the game if nothing is left to decide, and otherwise make the hint's moves."""
        if is_as_good_as_won(self._position):
            self.action_finish()
        elif self._hint:
            self._play_hint(self._hint)
        else:
            self._ask(self.session.hint, self._play_hint)

    def action_winnable(self) -> None:
        self._ask(self.session.winnable, self._say)

    def action_way_back(self) -> None:
        self._ask(self.session.way_back, self._go_back)

    def action_finish(self) -> None:
        self._ask(self.session.finish, self._watch)

    def action_review(self) -> None:
        self._ask(self.session.fair_review, self._show_review)

    def _show_review(self, review: PlayMessage) -> None:
        self._show("")
        self.push_screen(Sheet(review.text))

    def _ask(
        self, question: Callable[[Limits], PlayMessage], then: Callable[[PlayMessage], None]
    ) -> None:
        self._show("Thinking...")
        self._background.search(question, then)

    def _say(self, message: PlayMessage, hinted: Collection[Card | Pile] = ()) -> None:
        if message.text:
            self._show(message.text + _KEYS_TO_PRESS.get(message.next_step, ""), hinted)

    def _mark_hint(self, hint: PlayMessage) -> None:
        self._hint = hint if hint.moves else None
        self._say(hint, placement.marks_for(self._position, hint.moves) if hint.moves else ())

    def _play_hint(self, hint: PlayMessage) -> None:
        if hint.moves:
            self._changed(f"Played: {hint.text}", *hint.moves)
        else:
            self._say(hint)

    def _go_back(self, message: PlayMessage) -> None:
        if message.game:
            self.session.game = message.game
            self.session.hints_see_all = True
            self._changed(message.text)
        else:
            self._say(message)

    def _watch(self, win: PlayMessage) -> None:
        left = [*win.moves]
        is_own_win = is_as_good_as_won(self._position)

        def play_next() -> None:
            self.session.game = self.session.game.play(left.pop(0))
            if left:
                self._say(win)
            else:
                self._changed("")

        if left:
            self._holding = None
            self.session.save(is_solved=not is_own_win)
            self._background.play(play_next, self.SECONDS_PER_MOVE / (3 if is_own_win else 1))
        self._say(win)

    # Games

    def action_help(self) -> None:
        self.push_screen(Sheet(KEYS))

    def action_menu(self) -> None:
        self._background.interrupt()
        self.push_screen(Menu(self.session), self._new_game)

    async def action_quit(self) -> None:
        """Save and leave."""
        self._background.interrupt()
        if not self._is_dealing:
            self.session.save()
        self.exit()

    def _new_game(self, choice: MenuChoice | None) -> None:
        if choice and not choice.mode:
            self._dealt(
                PlayMessage("The same deal, from the start.", game=self.session.game.restarted())
            )
        elif choice and (mode := choice.mode):
            self.session.choose(mode)
            if choice.game or not mode.needs_search:
                game = choice.game or random_game(mode.rules, self.session.shuffle)
                self._dealt(PlayMessage("A new deal.", game=game))
            else:
                self._find_deal()

    def _find_deal(self) -> None:
        self._is_dealing = True
        self._message.update("Finding a deal...")
        self._background.search(self.session.chosen_deal, self._dealt)

    def _dealt(self, message: PlayMessage) -> None:
        self._is_dealing = False
        if message.game:
            self.session.begin(message.game)
        self._changed(f"{message.text} {self.session.news()}")

    def _changed(self, message: str, *moves: Move) -> None:
        """Make any moves, save, redraw, and look for the end of the game."""
        self._background.interrupt()
        session = self.session
        self._holding = None
        self._hint = None
        session.game = session.game.play(*moves)
        session.save()
        if session.save_error:
            self._show(session.save_error)
        elif self._position.is_won:
            self._say(session.victory())
            self._background.search(session.victory, self._say)
        elif is_as_good_as_won(self._position):
            self._show(f"{message} {_OFFER}".lstrip())
        else:
            self._show(message)
            self._background.search(lambda _: session.dead_end(), self._say)

    def _show(self, message: str, hinted: Collection[Card | Pile] = ()) -> None:
        self._status.update(self.session.status)
        self._message.update(message)
        held = placement.held_cards(self._position, self._holding)
        self._board.show(self._position, held, hinted)
