"""What the table shows: a game that is being played, a solution, or a review."""

from ...answers.explain import KEY_TO_DOTS
from ...deals.shuffles import seed_name
from ...engine.limits import Verdict
from ...engine.verdicts import status
from ...game.cards import DECK, Card
from ...game.moves import Move, shared_length
from ...game.plays import moved_card
from ...game.position import is_over
from ...game.wording import narrated, win_words
from ...pictures import svg
from .analysis_state import EXPLAIN, LOOK, SOLVE, WATCH, WATCH_FINISH, AnalysisState
from .card_table import CardTable
from .display import REVIEW, Action, Button, Highlight, Tap, figures_of, first_cards_of
from .endings import NO_USEFUL_MOVE, show_dead_end, show_win
from .move_controls import (
    button_for_choice,
    button_for_played,
    is_to_a_later_space,
    numbers_in_list,
    spots_for,
)
from .playback import solution_for
from .review_notes import Remark, ask_for_review, review_for
from .verdicts import MoveVerdicts

_HOW_TO_PLAY = "Tap a card to move it, or drag it. Tap the stock to draw."
_FINISHING_MS = 60  # between the moves of a game that finishes by itself
_LASTING_NOTES = "par", "solved_by"
_JUDGE = Action("judge", busy="Reviewing")
_HINT = Action("hint", busy="Looking for a hint")

# On a phone, either way up, these steps come to about 24 pixels.
_UPRIGHT = svg.Spread(step=40, height=640)
_ON_ITS_SIDE = svg.Spread(step=32, height=490)


class AnalysisDisplay:
    """Fills in a tap's display for the table's `screen`."""

    def __init__(self, screen: AnalysisState, tap: Tap) -> None:
        self._screen = screen
        self._tap = tap
        self._display = tap.display
        self._game = screen.game
        self._position = screen.game.position
        self._now = len(screen.game.moves)
        self._has_news = bool(tap.display.paragraphs)  # which then has the panel to itself
        self._is_stuck = status(screen.view).stuck
        self._review = review_for(tap, screen.reviewed)
        self._solution = solution_for(tap, screen.line)

    def fill(self) -> None:
        display = self._display
        game = self._game
        rules = self._position.rules
        display.title = ", ".join(filter(None, [seed_name(game).capitalize(), str(rules)]))
        display.figures = figures_of(self._position)
        display.first_cards = first_cards_of(game.start)
        display.looks = self._screen.looks
        display.step = self._now
        display.notes = {name: self._tap.notes.get(name) for name in _LASTING_NOTES}
        if self._position.is_won:
            display.standing = "won"
        elif self._is_stuck:
            display.standing = "lost"

        choices = [] if is_over(self._position) else self._position.legal_moves()
        verdicts = None
        if self._screen.looks:
            verdicts = MoveVerdicts(game, choices, self._tap.limits, self._tap.takes_its_time)
            if verdicts.is_lost:
                display.standing = "lost"

        if self._screen.reviewed:
            self._show_review(verdicts)
        elif self._solution:
            self._show_solution()
        else:
            self._show_play(verdicts)
        if display.then == WATCH_FINISH:
            display.notes["is_finishing"] = True
            display.wait_ms = _FINISHING_MS
        if verdicts and verdicts.wants_time and not (self._has_news or display.then):
            display.then = Action("weigh", busy="Judging the moves")

        of_choices = verdicts.of_choices if verdicts else dict.fromkeys(choices)
        table = self._card_table()
        self._draw(table)
        display.spots = spots_for(table, of_choices)
        self._list_moves(verdicts.of_moves if verdicts else {}, of_choices)

    # A game that is being played

    def _show_play(self, verdicts: MoveVerdicts | None) -> None:
        display = self._display
        is_won = self._position.is_won
        if is_won:
            # A goal may be met while cards are hidden, and par would depend on those.
            show_win(self._tap, self._game, has_par=not self._screen.view.unknown_cards)
        elif self._is_stuck:
            show_dead_end(display, self._position, says_why=not self._has_news)
        if not (self._has_news or is_won):
            self._say_how_it_stands(verdicts)

        third = Button("Hint", _HINT, "h")
        if is_won or self._is_stuck:
            third = Button("New deal", Action("deal"), "n", "main")
        is_on = not is_over(self._position)
        display.buttons = [
            [
                self._look_button(),
                Button("Solve", SOLVE if is_on else None, "s"),
                Button("Explain", EXPLAIN if is_on else None, "e"),
                Button("Review", REVIEW if self._screen.line else None, "r"),
            ],
            [self._back("Undo"), self._next("Redo"), third],
        ]

    def _say_how_it_stands(self, verdicts: MoveVerdicts | None) -> None:
        display = self._display
        if display.then == WATCH_FINISH:
            display.say("", "Nothing is left to decide.", Verdict.WINNABLE)
            return
        if verdicts and not is_over(self._position):
            verdicts.say(display)
        if self._screen.finish:
            offer = Button("Finish", Action("finish"), "p")
            display.say("Nothing is left to decide.", button=offer)
        if self._now:
            self._say_last_move()
        elif not display.paragraphs:
            display.say(_HOW_TO_PLAY, look="faint")

    def _say_last_move(self) -> None:
        game = self._game
        number = numbers_in_list(game.moves)[-1]
        self._display.say(f"{number}{narrated(game.positions[-2], game.moves[-1:])}.")

    def _look_button(self) -> Button:
        if self._screen.looks:
            return Button("Hide cards", Action("hide"), "l", spoken="Hide cards and verdicts")
        return Button("Show cards", LOOK, "l", spoken="Show cards that are hidden, and verdicts")

    def _back(self, label: str) -> Button:
        return Button(label, Action("go", "-1") if self._game.moves else None, "ArrowLeft")

    def _next(self, label: str) -> Button:
        return Button(label, Action("go", "+1") if self._game.undone else None, "ArrowRight")

    # A solution

    def _show_solution(self) -> None:
        assert self._solution
        display = self._display
        has_more = bool(self._game.undone)
        is_playing = display.then == WATCH
        self._solution.show(display, self._game, has_words=not self._has_news)
        if self._now and not self._has_news:
            self._say_last_move()

        play = Button("Play", WATCH if has_more else None, "s", "main")
        if is_playing:
            play = Button("Pause", Action("show"), "s", "main")
        start = self._solution.start
        first = Action("go", str(start)) if self._now != start else None
        last = Action("go", str(len(self._screen.line))) if has_more else None
        display.buttons = [
            [
                self._solution.speed_button(is_playing),
                Button("Explain", None if is_over(self._position) else EXPLAIN, "e"),
                Button("Review", REVIEW, "r"),
                Button("Close", Action("close"), "Escape"),
            ],
            [
                Button("First", first, "Home"),
                self._back("Back"),
                play,
                self._next("Next"),
                Button("Last", last, "End"),
            ],
        ]

    # A review

    def _show_review(self, verdicts: MoveVerdicts | None) -> None:
        display = self._display
        review = self._review
        reviewed = self._screen.reviewed
        same = shared_length(reviewed, self._screen.line)
        is_trying = self._screen.line != reviewed
        is_at_end = not is_trying and not self._game.undone
        step = min(self._now, same)
        remark = review.remark_before(step) if self._now <= same else None
        review.draw(display, step, shows_chance=self._now <= same)

        if not self._has_news:
            self._say_review(remark, verdicts)

        second = Button("Try it", remark.action_to_try(step) if remark else None, "p")
        if is_trying and not remark:
            second = Button("My game", Action("revisit", str(step)), "g")
        to_summary = None if is_at_end else Action("revisit", str(len(reviewed)))
        display.buttons = [
            [
                self._look_button(),
                Button("Hint", None if is_over(self._position) else _HINT, "h"),
                Button("Summary", to_summary, "s"),
                Button("Close", Action("close"), "Escape"),
            ],
            [self._back("Back"), second, review.next_button(step), self._next("Next")],
        ]

    def _say_review(self, remark: Remark | None, verdicts: MoveVerdicts | None) -> None:
        display = self._display
        if not self._review.line:
            ask_for_review(display, _JUDGE)
        elif remark:
            self._tap.highlight = remark.show(display, self._position)
        elif self._screen.line != self._screen.reviewed:
            display.say("", "You are trying another line.")
            if self._position.is_won:
                display.say("", f"{win_words(self._position.rules).victory}.", Verdict.WINNABLE)
            elif self._is_stuck:
                display.say("", f"{NO_USEFUL_MOVE}.", Verdict.UNWINNABLE)
            else:
                self._say_how_it_stands(verdicts)
        elif not self._game.undone:
            display.paragraphs += self._review.summary
        elif self._now:
            self._say_last_move()
        else:
            display.say("The start.")

    # The board and the lists

    def _card_table(self) -> CardTable:
        """A fair game has no strip, unless it has cards that count as seen but were never shown."""
        start = self._game.start
        position = self._position
        hidden = {*self._screen.view.unknown_cards}
        listed = [card for card in DECK if card not in hidden]
        is_all_shown = start.rules.draw <= svg.FANNED and start.pass_number == 1 and not start.waste
        if is_all_shown and not self._screen.looks:
            hidden.update(position.stock)
            listed = []
        spread = _UPRIGHT if self._tap.is_upright and not self._has_long_words else _ON_ITS_SIDE
        return CardTable(position, hidden, start, in_strip=listed, spread=spread)

    @property
    def _has_long_words(self) -> bool:
        """Whether a review, a solution or an explanation is on show, which needs room."""
        is_explaining = self._tap.highlight and self._tap.highlight.is_knot
        return bool(self._screen.reviewed or self._solution or is_explaining)

    def _draw(self, table: CardTable) -> None:
        """Draw the cards, and light up what the action asked for or else the last card to move."""
        game = self._game
        display = self._display
        highlight = self._tap.highlight
        if highlight is None:
            moved: list[Card] = []
            if game.moves and not display.ending:
                moved = [moved_card(game.positions[-2], game.moves[-1])]
            highlight = Highlight(moved)
        table.draw_with(display, highlight)
        if display.named:
            display.say(KEY_TO_DOTS, look="faint")

    def _list_moves(
        self, of_moves: dict[int, Verdict], of_choices: dict[Move, Verdict | None]
    ) -> None:
        line = self._screen.line
        position = self._position
        review = self._review
        same = shared_length(self._screen.reviewed, line)
        marked = self._now + 1 if self._now < same and review.remark_before(self._now) else None
        unknown = self._screen.view.unknown_cards
        played = []
        for step, (number, move) in enumerate(zip(numbers_in_list(line), line, strict=True)):
            is_secret = move.card in unknown and step >= max(self._now, same)
            played.append(
                button_for_played(
                    step,
                    number,
                    None if is_secret else move,
                    is_current=step + 1 == (marked or self._now),
                    verdict=of_moves.get(step + 1),
                    remark=review.remark_before(step) if step < same else None,
                    rules=position.rules,
                )
            )
        self._display.shows_choices = self._screen.looks and not self._has_long_words
        self._display.lists = {
            "Moves so far": played,
            "Moves you can make": [
                button_for_choice(position, move, verdict)
                for move, verdict in of_choices.items()
                if not is_to_a_later_space(position, move)
            ],
        }
