"""The table for playing a deal: fairly, or looking at its hidden cards and at every verdict."""

import dataclasses
import json
from dataclasses import dataclass
from typing import Any, Self

from ... import answers
from ...analysis.generating import random_winnable_game
from ...analysis.review import ReviewOutcome
from ...answers.blocks import Advice, Paragraph
from ...answers.explain import ExplanationReport
from ...answers.questions import confirmation
from ...answers.review import ReviewReport
from ...deals.games import parse_game, saved_form
from ...deals.parsing.json_text import typed
from ...deals.shuffles import DEFAULT_SHUFFLE
from ...engine.limits import Limits, Verdict
from ...game.errors import MoveError
from ...game.game import Game, with_every_card
from ...game.moves import Move, Moves
from ...game.plays import first_and_last_cards, turn_of_stock
from ...game.scoring import has_payout
from ...game.wording import as_sentence, in_words, win_words
from ...system.files import Json
from .analysis_display import AnalysisDisplay
from .analysis_state import EXPLAIN, HINDSIGHT, LOOK, SOLVE, WATCH, WATCH_FINISH, AnalysisState
from .display import Action, Button, Display, Highlight, Screen, Tap
from .endings import keep_par
from .move_controls import number_asked_for
from .playback import change_speed, keep_solution
from .review_notes import keep_review

_SHORT_LINE = 3  # undone moves that may be replaced without a trace
_AGREED = "agreed"  # the value of an action, once the player has agreed to see the hidden cards


@dataclass
class _SavedChoices:
    """What an address has besides the keys of a saved game."""

    looks: bool = False
    reviewed: list[str] | None = None


class Analysis(AnalysisState, Screen):
    """The table's screen, which `analysis_display.py` shows."""

    name = "analysis"

    def saved(self) -> Json:
        saved = vars(saved_form(self.game))
        if self.looks:
            saved["looks"] = True
        if self.reviewed:
            saved["reviewed"] = [*map(str, self.reviewed)]
        return saved

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        choices = typed(_SavedChoices, saved, ignores_others=True)
        of_game = {key: value for key, value in saved.items() if key not in vars(choices)}
        game = parse_game(json.dumps(of_game), {})
        with_every_card(game.start)
        screen = cls(game, choices.looks)
        screen.reviewed = game.restarted().play(*choices.reviewed or ()).moves
        return screen

    def show(self, tap: Tap) -> None:
        AnalysisDisplay(self, tap).fill()

    # Playing

    def on_play(self, tap: Tap) -> None:
        self._make_own([Move.from_text(word) for word in tap.value.split()], tap)

    def on_turn(self, tap: Tap) -> None:
        """Draw or redeal. The tap names no move, so that quick taps on the stock can queue up."""
        self._make_own([turn_of_stock(self.game.position)], tap)

    def _make_own(self, moves: Moves, tap: Tap) -> None:
        """Play the player's moves, or say why the first is not allowed.

        The game then finishes by itself, unless the player has already undone that once.
        """
        if tap.notes.get("is_finishing"):  # a quick tap, on a board that has since changed
            self._step_on(WATCH_FINISH, tap.display)
        elif moves and (reason := self.game.position.why_illegal(moves[0])):
            tap.display.say(as_sentence(reason), look=Verdict.UNKNOWN)
        else:
            could_finish = bool(self.game.moves and self.finish)
            self._play(moves, tap.display)
            if not (could_finish or self.game.undone):
                self.on_finish(tap)

    def _play(self, moves: Moves, display: Display) -> None:
        undone = self.game.undone
        self.game = self.game.play(*moves)
        display.is_branch |= len(undone) > _SHORT_LINE and self.line[-len(undone) :] != undone
        if self.line != self.reviewed and self.line[: len(self.reviewed)] == self.reviewed:
            self.reviewed = ()  # the game has gone on from its end

    def on_go(self, tap: Tap) -> None:
        """Go to the move with a number or, if that has a sign, so many moves on or back."""
        self._go_to(number_asked_for(tap.value, len(self.game.moves)))

    def _go_to(self, step: int) -> None:
        game = self.game
        ahead = max(step, 0) - len(self.game.moves)
        self.game = game.play(*game.undone[:ahead]) if ahead > 0 else game.undo(-ahead)

    def on_finish(self, tap: Tap) -> None:
        self._watch(self.finish, WATCH_FINISH, tap.display)

    def _watch(self, moves: Moves, watch: Action, display: Display) -> None:
        """Put moves next in the list, and have the page play them one by one."""
        if moves:
            self._play(moves, display)
            self.game = dataclasses.replace(self.game, undone=()).undo(len(moves))
            display.then = watch

    def on_watch(self, tap: Tap) -> None:
        self._step_on(dataclasses.replace(WATCH, value=tap.value), tap.display)

    def _step_on(self, watch: Action, display: Display) -> None:
        self._go_to(len(self.game.moves) + 1)
        display.then = watch if self.game.undone else None

    def on_par(self, tap: Tap) -> None:
        if not self.view.unknown_cards:
            keep_par(tap, self.game.start)

    def on_deal(self, tap: Tap) -> Screen:
        """Start a fair game under the same rules. The action's value is any difficulty."""
        rules = self.game.start.rules
        return Analysis(random_winnable_game(rules, tap.value or None, DEFAULT_SHUFFLE, tap.limits))

    def on_hint(self, tap: Tap) -> None:
        """Give a hint. In a fair game it knows only the cards that have been seen."""
        display = tap.display
        answer = answers.HintQuestion(Game(self.view), tap.limits, fair=not self.looks).answer()
        paragraphs = [
            each for each in answer.words if isinstance(each, Paragraph) and not each.aside
        ]
        for hint in (each for each in paragraphs if each.moves):
            play = Action("play", " ".join(map(str, hint.moves)))
            display.say(hint.text, hint.lead, button=Button("Play it", play, "p"))
        if self.looks or not answer.moves:
            display.tell(each for each in paragraphs if not each.moves)
        elif advantage := answer.fields.get("advantage"):
            display.say(advantage, look="faint")
        if answer.moves:
            cards = first_and_last_cards(self.game.position, answer.moves)
            tap.highlight = Highlight(cards, arrow=answer.moves[0])

    # Looking at the hidden cards

    def _may_look(self, tap: Tap, action: Action, why: str) -> bool:
        """Whether an action may show hidden cards. In a fair game, it first has to ask."""
        if not self.looks and tap.value == _AGREED:
            self.looks = True
            tap.forget("review")  # which had no hindsight
        if not self.looks:
            agree = Button("Show them", dataclasses.replace(action, value=_AGREED), "p")
            tap.display.say(f" {why}", "Show the hidden cards?", button=agree)
        return self.looks

    def on_look(self, tap: Tap) -> None:
        self._may_look(tap, LOOK, "You will also see which moves keep the win.")

    def on_hide(self, tap: Tap) -> None:
        """Go back to a fair game. The moves ahead go, as they may be a solution."""
        self.looks = False
        if self.game.undone and not self.reviewed:
            self.game = dataclasses.replace(self.game, undone=())
            tap.display.is_branch = True
        tap.forget("review", "solution")

    def on_weigh(self, tap: Tap) -> None:
        """Go on with the verdicts that were not found at once."""
        tap.takes_its_time = True

    def on_solve(self, tap: Tap) -> None:
        """Play a short win or, in a lost Vegas game, the line to the best payout."""
        if not self._may_look(tap, SOLVE, "The solution gives them away."):
            return
        position = self.game.position
        for_payout = has_payout(position.rules)
        answer = answers.SolveQuestion(Game(position), tap.limits, best_score=for_payout).answer()
        if not answer.moves:
            tap.display.tell(answer.words)
            return
        self._end_review(tap.display)
        self._watch(answer.moves, WATCH, tap.display)
        keep_solution(tap, self.game, answer)
        tap.note("solved_by", [*map(str, self.line)])

    def on_speed(self, tap: Tap) -> None:
        """Change a solution's speed. The action has a value if the solution is playing."""
        change_speed(tap)
        if tap.value:
            tap.display.then = WATCH

    def on_explain(self, tap: Tap) -> None:
        """Say why the game is lost. The action's value is "full" when the rest is asked for."""
        if not self._may_look(tap, EXPLAIN, "An explanation names them."):
            return
        report = ExplanationReport(self.game.position, tap.limits, in_full=tap.value == "full")
        for paragraph in [report.headline("lit up"), *report.paragraphs]:
            if paragraph.advice is Advice.IN_FULL:
                rest = Button("Tell the rest", dataclasses.replace(EXPLAIN, value="full"), "p")
                tap.display.say(paragraph.text, button=rest)
            else:
                tap.display.tell([paragraph])
        if report.marked or report.named:
            tap.highlight = Highlight(report.marked, is_knot=True, named=report.named)

    # The review

    def on_review(self, tap: Tap) -> None:
        """Review the whole list, undone moves too, and show the summary at its end."""
        self._end_review(tap.display)
        self.reviewed = self.line
        self._go_to(len(self.line))
        tap.forget("solution")
        self.on_judge(tap)

    def on_hindsight(self, tap: Tap) -> None:
        if self._may_look(tap, HINDSIGHT, "It takes hindsight to find a losing move."):
            self.on_judge(tap)

    def on_judge(self, tap: Tap) -> None:
        """Judge the moves that are under review, and leave what is found in the tap's notes."""
        game = self.game.restarted().play(*self.reviewed)
        if not self.looks:
            game = game.as_seen()
        report = ReviewReport(
            game, tap.limits, fair=True, may_spoil=self.looks, numbers_redeals=False
        )
        summary = Display()
        if self.looks or report.found.outcome is not ReviewOutcome.UNKNOWN:
            summary.tell(report.outcome)
            self._offer_win(report, summary)
            summary.tell([*report.summary, *confirmation(report.proof)])
        else:
            summary.say("Was the win thrown away?", button=Button("Find out", HINDSIGHT))
            summary.tell(report.summary)
        keep_review(tap, report, summary.paragraphs)

    def _offer_win(self, report: ReviewReport, summary: Display) -> None:
        """If the game was thrown away, say what would have kept the win."""
        found = report.found
        if found.losing_move and found.better:
            before = report.game.positions[found.losing_move - 1]
            words = " ".join(map(str, [found.losing_move - 1, *found.better]))
            lead = f"With hindsight, this {win_words(before.rules).keeps}:"
            offer = Button("Try that", Action("try", words))
            summary.say(f" {in_words(before, found.better)}.", lead, button=offer)

    def on_revisit(self, tap: Tap) -> None:
        """Go to a step of the game that is under review, from any line that is being tried."""
        self._revisit(tap.value, tap.display)

    def _revisit(self, step: str, display: Display) -> None:
        if not self.reviewed:
            raise MoveError("no game is under review")
        if self.line != self.reviewed:
            self.game = self.game.restarted().play(*self.reviewed)
            display.is_branch = True
        self._go_to(number_asked_for(step, len(self.game.moves)))

    def on_try(self, tap: Tap) -> None:
        """Try a line. The action's value is the step that it starts from, and then its moves."""
        step, _, moves = tap.value.partition(" ")
        self._revisit(step, tap.display)
        self._watch([Move.from_text(word) for word in moves.split()], WATCH, tap.display)
        self._step_on(WATCH, tap.display)

    def on_close(self, tap: Tap) -> None:
        """Close the review or the solution, and play on from here."""
        self._end_review(tap.display)
        tap.forget("solution")

    def _end_review(self, display: Display) -> None:
        """A line that is being tried becomes a game of its own, so the reviewed one is not lost."""
        display.is_fork = bool(self.reviewed) and self.line != self.reviewed
        self.reviewed = ()
