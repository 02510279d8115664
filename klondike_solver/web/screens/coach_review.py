"""A fair review of the game that the coach has just watched."""

from typing import NamedTuple, Self

from ...analysis.coaching.coach import Coach, session_of
from ...answers.review import ReviewReport
from ...deals.sessions import game_of
from ...game.game import Game, filled_in
from ...game.plays import moved_card
from ...game.wording import narrated
from .card_table import CardTable
from .display import Action, Button, Display, Tap, figures_of
from .move_controls import spots_to_read
from .review_notes import keep_review, review_in, show_review

REVIEW = Action("review", busy="Reviewing")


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
        positions = self.filled.positions
        table = CardTable(positions[now], game.seen_after(now).unknown_cards, positions[0])
        display.title = f"Review: {game.start.rules}"
        display.figures = figures_of(positions[now], session_of(self.coach).has_score)
        display.standing = self.coach.turn.outcome or display.standing
        display.step = now
        display.spots = spots_to_read(table)

        review = review_in(tap)
        if now == len(game.moves):
            table.draw(display)
            display.paragraphs += review.summary
        elif now:
            last = game.moves[now - 1]
            table.draw(display, [moved_card(positions[now - 1], last)])
            display.arrow = table.arrow_for_last(positions[now - 1], last)
            display.say(f"{now}. {narrated(game.positions[now - 1], [last])}.")
        else:
            table.draw(display)
            display.say("The start.")
        remarks = show_review(tap, game.moves, now, says_remark=True)
        if not review.summary:  # as after a reload, since the address does not hold it
            display.say(
                "The moves have yet to be judged.", button=Button("Judge them", REVIEW, "r")
            )
            display.then = REVIEW

        marked = [number for number in remarks if number > now] or [*remarks]
        to_mark = Action("go", str(marked[0])) if marked else None
        to_summary = Action("go", str(len(game.moves))) if now < len(game.moves) else None
        display.buttons = [
            [Button("Summary", to_summary, "s"), Button("Close", Action("close"), "Escape")],
            [
                Button("Back", Action("go", "-1") if now else None, "ArrowLeft"),
                Button("Next mistake", to_mark, "m"),
                Button("Next", Action("go", "+1") if to_summary else None, "ArrowRight"),
            ],
        ]
