"""The game on the screen: keys and clicks in, the board and a one-line message out."""

import functools
import threading
from collections.abc import Callable, Collection, Sequence
from typing import Any, ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.timer import Timer
from textual.widgets import Static

from klondike_solver.analysis.wording import counted
from klondike_solver.cli.play import gestures, questions
from klondike_solver.cli.play.board import AsciiOnly, Board
from klondike_solver.cli.play.dialogs import DIALOG_CSS, Help, Menu
from klondike_solver.cli.play.gestures import Holding
from klondike_solver.cli.play.placement import STOCK, WASTE, Pile
from klondike_solver.cli.play.questions import Answer
from klondike_solver.cli.play.saves import Mode, Opening, Saves, random_game
from klondike_solver.cli.printing.output import score_text
from klondike_solver.deals.saved_game import SavedGame
from klondike_solver.deals.shuffles.catalogue import DEFAULT_SHUFFLE
from klondike_solver.game.cards import SUITS, Card
from klondike_solver.game.history import History
from klondike_solver.game.moves import Move, length_of, to_foundation
from klondike_solver.game.rules import COLUMNS
from klondike_solver.search.limits import Limits

_STOPPED = "Stopped. The game is yours again."
_COMMANDS = (
    ("h", "ask('fair_hint')", "Hint"),
    ("u", "undo", "Undo"),
    ("r", "redo", "Redo"),
    ("c", "ask('winnable')", "Can I win?"),
    ("b", "ask('way_back')", "Back"),
    ("s", "ask('finish')", "Solve"),
    ("n", "menu", "New"),
    ("?", "help", "Help"),
    ("q", "quit", "Quit"),
)


class PlayApp(App[None]):
    """One game at a time, saved after every change."""

    ENABLE_COMMAND_PALETTE = False
    CSS = (
        DIALOG_CSS
        + """
    #status, #commands { height: 1; padding: 0 1; background: $panel; link-style: none; }
    #message { height: auto; min-height: 1; max-height: 3; padding: 0 1; text-style: bold; }
    """
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(f"{key},{key.upper()}", action) for key, action, _ in _COMMANDS),
        *(Binding(str(number), f"point({number})") for number in range(1, COLUMNS + 1)),
        Binding("space,d,D", f"point('{STOCK}')"),
        Binding("w,W", f"point('{WASTE}')"),
        Binding("f,F,enter", "foundation"),
        Binding("escape", "let_go"),
        Binding("ctrl+c", "quit", priority=True),
    ]
    SECONDS_PER_MOVE = 0.25

    def __init__(self, opening: Opening, saves: Saves, has_unicode: bool = True) -> None:
        super().__init__()
        self._opening, self._saves, self._has_unicode = opening, saves, has_unicode
        self._mode, self._board = opening.mode, Board()
        self._status = Static(id="status", markup=False)
        self._message = Static(id="message", markup=False)
        self._holding: Holding | None = None
        self._cancel = threading.Event()
        self._playback: Timer | None = None
        self._begin(opening.game or random_game(opening.mode.rules, opening.shuffle))
        self._clicked_on = self._history.position
        self.save_error = ""

    @property
    def game(self) -> SavedGame:
        """The game as it stands."""
        moves, undone = tuple(self._history.moves), tuple(self._history.undone)
        return self._deal._replace(moves=moves, undone=undone)

    def compose(self) -> ComposeResult:
        """The status, the board, the message and the commands, which can be clicked."""
        links = (f'[@click="app.{action}"][b]{key}[/] {name}[/]' for key, action, name in _COMMANDS)
        yield from (
            self._status,
            self._board,
            self._message,
            Static("  ".join(links), id="commands"),
        )

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Also keep to ASCII on a terminal that needs it."""
        return [*super().get_line_filters(), *([] if self._has_unicode else [AsciiOnly()])]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keep the game's keys from working behind a dialog, or before the cards are dealt."""
        if action == "quit":
            return not isinstance(self.screen, Help)
        return len(self.screen_stack) <= 1 and not self._is_dealing

    def on_mount(self) -> None:
        """Show the opening game."""
        if self._opening.game is None and self._mode.winnable_only:
            self._deal_winnable(self._opening.message)
            return
        self._changed(
            self._opening.message or "Click a card, then its target. Press ? for the keys."
        )

    def on_unmount(self) -> None:
        """Stop any search."""
        self._cancel.set()

    def on_key(self, event: events.Key) -> None:
        """Any key stops the solver's play, and does nothing else unless it quits."""
        if self._playback and event.key not in ("q", "Q"):
            event.prevent_default()
            self._changed(_STOPPED)

    # Moving cards

    def on_board_clicked(self, event: Board.Clicked) -> None:
        """Point at a spot, or send a double-clicked card home."""
        if self._is_dealing:
            return
        spot, position = event.spot, self._history.position
        is_double = event.is_double and position is self._clicked_on  # the first made no move
        self._clicked_on = position
        if self._playback:
            self._changed(_STOPPED)
        elif spot is None:
            self.action_let_go()
        elif is_double and spot.card and spot.card.is_known:
            self._try(to_foundation(spot.card))
        else:
            self._point(spot.pile, spot.card, by_key=False)

    def action_point(self, pile: Pile) -> None:
        """Point at a pile by its key."""
        self._point(pile, None, by_key=True)

    def action_foundation(self) -> None:
        """Send the held card home, or else pick up the next foundation's card."""
        position, holding = self._history.position, self._holding
        suits = [suit for suit in SUITS if gestures.face_up_in(position, suit)]
        if holding and holding.pile not in suits:
            self._try(gestures.drop(position, holding, holding.card.suit))
            return
        later = suits[suits.index(holding.card.suit) + 1 :] if holding else suits
        self.action_let_go()
        if later:
            self._point(later[0], None, by_key=True)

    def action_let_go(self) -> None:
        """Put back what is held."""
        self._holding = None
        self._show("")

    def action_undo(self) -> None:
        """Take a move back."""
        self._changed(
            f"Undid {self._history.pop()}." if self._history.moves else "Nothing to undo."
        )

    def action_redo(self) -> None:
        """Play an undone move again."""
        if self._history.undone:
            self._try(self._history.undone[0])
        else:
            self._show("Nothing to redo.")

    def _point(self, pile: Pile, card: Card | None, by_key: bool) -> None:
        meaning = gestures.gesture(self._history.position, self._holding, pile, card, by_key)
        if isinstance(meaning, Move):
            self._try(meaning)
        else:
            self._holding = meaning if isinstance(meaning, Holding) else None
            self._show(meaning if isinstance(meaning, str) else "", self._board.hinted)

    def _try(self, move: Move) -> None:
        self._holding = None
        if reason := self._history.position.why_illegal(move):
            self._show(f"Not allowed: {reason}.")
        else:
            self._history.push(move)
            self._changed("")

    # Asking the solver

    def action_ask(self, question: str) -> None:
        """Put one of the questions in `questions`."""
        self._show("Thinking...")
        self._in_background(functools.partial(getattr(questions, question), self.game))

    def _in_background(self, task: Callable[[Limits], Answer]) -> None:
        """Work in a thread. Whatever the player does next makes its answer stale."""
        self._interrupt()
        cancel = self._cancel

        def work() -> None:
            answer = task(Limits(cancel=cancel))
            if not cancel.is_set():
                self.call_later(self._answered, answer, cancel)  # safe from any thread

        threading.Thread(target=work, daemon=True).start()

    def _answered(self, answer: Answer, cancel: threading.Event) -> None:
        if cancel.is_set() or not answer.message:
            return
        for _ in range(answer.undos):
            self._history.pop()
        if answer.new_game:
            self._begin(answer.new_game)
        if answer.undos or answer.new_game:
            self._changed(answer.message)
            return
        marks = gestures.marks_for(self._history.position, answer.hinted) if answer.hinted else ()
        self._show(answer.message, marks)
        if answer.to_watch:
            step = functools.partial(self._play_next, list(answer.to_watch), answer.message)
            self._holding, self._playback = None, self.set_interval(self.SECONDS_PER_MOVE, step)

    def _play_next(self, moves: list[Move], message: str) -> None:
        if self._playback:
            self._history.push(moves.pop(0))
            (self._show if moves else self._changed)(message)

    def _interrupt(self) -> None:
        self._cancel.set()
        self._cancel = threading.Event()
        if self._playback:
            self._playback.stop()
        self._playback = None

    # Games

    def action_help(self) -> None:
        """Show the keys."""
        self.push_screen(Help())

    def action_menu(self) -> None:
        """Offer a new game."""
        self._interrupt()
        self.push_screen(Menu(self._mode), self._new_game)

    async def action_quit(self) -> None:
        """Save and leave."""
        self._interrupt()
        if not self._is_dealing:
            self._save(self._saves.save, self.game)
        self.exit()

    def _new_game(self, mode: Mode | None) -> None:
        if mode is None:
            return
        self._mode = mode
        self._save(self._saves.save_mode, mode)
        if mode.winnable_only:
            self._deal_winnable("")
        else:
            self._begin(random_game(mode.rules, self._opening.shuffle))
            self._changed("A new deal.")

    def _deal_winnable(self, news: str) -> None:
        def task(limits: Limits) -> Answer:
            answer = questions.winnable_game(self._mode, self._opening.shuffle, limits)
            return answer._replace(message=news or answer.message)

        self._is_dealing = True
        self._message.update("Finding a winnable deal...")
        self._in_background(task)

    def _begin(self, game: SavedGame) -> None:
        self._deal, self._history = game, History(game.start, game.moves, game.undone)
        self._is_dealing = False

    def _changed(self, message: str) -> None:
        """Save, redraw, and look for the end of the game."""
        self._interrupt()
        self._holding = None
        self._save(self._saves.save, self.game)
        position = self._history.position
        if position.is_won:
            moves = counted(length_of(self._history.moves), "move")
            score = score_text(position.score, position.rules)
            message = f"You won, in {moves}, with a score of {score}! Press n for a new game."
        else:
            self._in_background(functools.partial(questions.dead_end, self.game))
        self._show(self.save_error or message)

    def _save(self, write: Callable[[Any], None], value: object) -> None:
        try:
            write(value)
            self.save_error = ""
        except OSError as error:
            self.save_error = f"The game cannot be saved in {self._saves.path}: {error.strerror}"

    def _show(self, message: str, hinted: Collection[Card | Pile] = ()) -> None:
        position, deal = self._history.position, self._deal
        limit = "" if position.rules.passes is None else f" of {position.rules.passes}"
        name = "Your own deal" if deal.seed is None else f"Seed {_shortened(str(deal.seed))}"
        name += "" if deal.shuffle in (None, DEFAULT_SHUFFLE) else f" ({deal.shuffle})"
        score = score_text(position.score, position.rules)
        parts = f"Score {score}", f"Pass {position.pass_number}{limit}", str(position.rules), name
        self._status.update("   ".join(parts))
        self._message.update(message)
        self._board.show(position, gestures.held_cards(position, self._holding), hinted)


def _shortened(number: str) -> str:
    """A seed that fits the status line. The saved game has it whole."""
    return number if len(number) <= 20 else f"{number[:8]}..."
