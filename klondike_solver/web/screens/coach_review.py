"""A fair review of the game that the coach has just watched."""

from dataclasses import dataclass
from typing import Any, Self

from ...analysis.coaching.coach import Coach, session_of
from ...answers.review import ReviewReport
from ...deals.parsing.json_text import typed
from ...deals.sessions import game_of
from ...engine.limits import Limits
from ...game.game import Game, filled_in
from ...game.plays import moved_card
from ...game.wording import narrated
from ...system.files import Json
from .card_table import PILES, CardTable
from .display import Action, Button, Display, Screen, Spot, Tap, figures_of, first_cards_of
from .move_controls import number_asked_for
from .review_notes import keep_review, review_in, show_review

JUDGE = Action("judge", busy="Reviewing")


@dataclass
class _SavedReview:
    session: dict[str, Any]
    move: int


class CoachReview(Screen):
    """The moves that stand at the end of a session. The board is after the one numbered `move`."""

    name = "review"

    def __init__(self, coach: Coach) -> None:
        self.coach = coach
        self.game = game_of(session_of(coach), plays_ending=True)
        self._filled = Game(filled_in(self.game.start), self.game.moves)
        self.move = len(self.game.moves)

    def saved(self) -> Json:
        return vars(_SavedReview(self.coach.session, self.move))

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        saved = typed(_SavedReview, saved)
        screen = cls(Coach.from_session(saved.session, limits=limits))
        screen._go_to(saved.move)
        return screen

    def _go_to(self, move: int) -> None:
        self.move = min(max(move, 0), len(self.game.moves))

    def on_go(self, tap: Tap) -> None:
        self._go_to(number_asked_for(tap.value, self.move))

    def on_judge(self, tap: Tap) -> None:
        report = ReviewReport(self.game, tap.limits, fair=True, may_spoil=False)
        summary = Display()
        summary.tell([*report.summary, *report.outcome])
        keep_review(tap, report, summary.paragraphs)

    def on_close(self, tap: Tap) -> Screen:
        from .coach import Coaching  # which opens this screen

        return Coaching.at_end(self.coach)

    def show(self, tap: Tap) -> None:
        display = tap.display
        game = self.game
        now = self.move
        positions = self._filled.positions
        table = CardTable(positions[now], game.seen_after(now).unknown_cards, positions[0])
        display.screen = "coach"
        display.title = f"Review: {game.start.rules}"
        display.figures = figures_of(positions[now], session_of(self.coach).has_score)
        display.first_cards = first_cards_of(game.start)
        display.standing = self.coach.turn.outcome or display.standing
        display.step = now
        display.spots = [Spot(table.box_of_pile(it), table.describe(it), it) for it in PILES]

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
            display.say("The moves have yet to be judged.", button=Button("Judge them", JUDGE, "r"))
            display.then = JUDGE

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
