"""A fair review of the game that the coach has just watched."""

from typing import NamedTuple, Self

from ...analysis.coaching.coach import Coach, session_of
from ...answers.review import ReviewReport
from ...deals.sessions import game_of
from ...game.game import Game, filled_in
from ...game.moves import Move, Moves
from ...game.plays import moved_card
from ...game.wording import in_words, narrated
from .card_table import CardTable
from .display import REVIEW, Action, Button, Display, Tap, figures_of
from .move_controls import spots_to_read
from .review_notes import Remark, ReviewNotes, ask_for_review, keep_review, review_for


class CoachReview(NamedTuple):
    """The `game` that stands at the end of a coach's session, on show after one `move`."""

    coach: Coach
    game: Game
    filled: Game  # with stand-ins for its unknown cards
    move: int

    @classmethod
    def of(cls, coach: Coach) -> Self:
        game = game_of(session_of(coach), plays_ending=True)
        return cls(coach, game, Game(filled_in(game.start), game.moves), len(game.moves))

    def at(self, move: int) -> Self:
        return self._replace(move=min(max(move, 0), len(self.game.moves)))

    def judge(self, tap: Tap) -> None:
        """Judge the moves, and leave what is found in the tap's notes."""
        report = ReviewReport(self.game, tap.limits, fair=True, may_spoil=False)
        summary = Display()
        summary.tell([*report.summary, *report.outcome])
        keep_review(tap, report, summary.paragraphs)

    def show(self, tap: Tap) -> None:
        display = tap.display
        game = self.game
        now = self.move
        review = review_for(tap, game.moves)
        remark = review.remark_before(now)
        display.title = f"Review: {game.start.rules}"
        display.standing = self.coach.turn.outcome or display.standing

        second = Button("Try it", remark.action_to_try(now) if remark else None, "p")
        if remark and remark.better and tap.tries_better:
            self._show_better(display, remark)
            second = Button("My game", Action("show"), "p")
        elif remark:
            table = self._table(display)
            table.draw_with(display, remark.show(display, table.position))
        else:
            self._show_step(display, review)
        review.draw(display, now, shows_chance=not tap.tries_better)
        if not review.summary:
            ask_for_review(display, REVIEW)

        to_summary = Action("go", str(len(game.moves))) if now < len(game.moves) else None
        display.buttons = [
            [Button("Summary", to_summary, "s"), Button("Close", Action("close"), "Escape")],
            [
                Button("Back", Action("go", "-1") if now else None, "ArrowLeft"),
                second,
                review.next_button(now),
                Button("Next", Action("go", "+1") if to_summary else None, "ArrowRight"),
            ],
        ]

    def _table(self, display: Display, more: Moves = ()) -> CardTable:
        """Lay out the step that is on show, after any `more` moves, and give its figures."""
        positions = self.filled.positions
        position = positions[self.move].play(*more)
        table = CardTable(position, self.game.seen_after(self.move).unknown_cards, positions[0])
        display.figures = figures_of(position, session_of(self.coach).has_score)
        display.spots = spots_to_read(table)
        return table

    def _show_step(self, display: Display, review: ReviewNotes) -> None:
        game = self.game
        now = self.move
        table = self._table(display)
        if now == len(game.moves):
            table.draw(display)
            display.paragraphs += review.summary
        elif now:
            before = self.filled.positions[now - 1]
            last = game.moves[now - 1]
            table.draw(display, [moved_card(before, last)])
            display.arrow = table.arrow_for(before, last)
            display.say(f"{now}. {narrated(game.positions[now - 1], [last])}.")
        else:
            table.draw(display)
            display.say("The start.")

    def _show_better(self, display: Display, remark: Remark) -> None:
        """The board after a mark's better moves. Any card that they turn is unknown."""
        better = [*map(Move.from_text, remark.better)]
        self._table(display, better).draw(display, [move.card for move in better])
        display.say(f" {in_words(self.game.seen_after(self.move), better)}.", "In its place:")
