"""The analysis board: play a game whose cards are all known, and ask about it."""

import json
from typing import Any, Self

from ... import answers
from ...answers.blocks import Advice, Paragraph
from ...answers.explain import ExplanationReport
from ...answers.questions import confirmation
from ...answers.review import ReviewReport
from ...deals.games import parse_game, saved_form
from ...deals.shuffles import seed_name
from ...engine.limits import Limits, Verdict
from ...engine.verdicts import status
from ...game.cards import Card
from ...game.game import Game, with_every_card
from ...game.moves import Move, Moves
from ...game.plays import moved_card, turn_of_stock
from ...game.position import face_down_count, has_missed_goal, is_over, seen_so_far
from ...game.wording import as_sentence, counted, in_words, missed_goal, narrated, win_words
from ...system.files import Json
from .card_table import CardTable
from .display import Action, Button, Display, Highlight, Screen, Tap, figures_of, first_cards_of
from .move_controls import (
    button_for_choice,
    button_for_played,
    is_to_a_later_space,
    number_asked_for,
    spots_for,
)
from .review_notes import Remark, keep_review, show_review
from .verdicts import MoveVerdicts

_SHORT_LINE = 3  # undone moves that may be replaced without a trace


class Analysis(Screen):
    """The analysis board.

    Moves that are undone stay in its list, until another takes their place.
    """

    name = "analysis"

    def __init__(self, game: Game) -> None:
        self.game = game

    def saved(self) -> Json:
        return vars(saved_form(self.game))

    @classmethod
    def from_saved(cls, saved: Any, limits: Limits) -> Self:
        game = parse_game(json.dumps(saved), {})
        with_every_card(game.start)
        return cls(game)

    @property
    def _line(self) -> tuple[Move, ...]:
        return self.game.moves + self.game.undone

    def _go_to(self, step: int) -> None:
        game = self.game
        ahead = max(step, 0) - len(self.game.moves)
        self.game = game.play(*game.undone[:ahead]) if ahead > 0 else game.undo(-ahead)

    def _play(self, moves: Moves, display: Display) -> None:
        undone = self.game.undone
        self.game = self.game.play(*moves)
        display.is_branch = len(undone) > _SHORT_LINE and self._line[-len(undone) :] != undone

    def _try(self, moves: Moves, display: Display) -> None:
        """Play some moves, or say why the first is not allowed."""
        if moves and (reason := self.game.position.why_illegal(moves[0])):
            display.say(as_sentence(reason), look=Verdict.UNKNOWN)
        else:
            self._play(moves, display)

    def on_play(self, tap: Tap) -> None:
        self._try([Move.from_text(word) for word in tap.value.split()], tap.display)

    def on_turn(self, tap: Tap) -> None:
        """Draw or redeal. The tap names no move, so that quick taps on the stock can queue up."""
        self._try([turn_of_stock(self.game.position)], tap.display)

    def on_go(self, tap: Tap) -> None:
        """Go to the move with a number or, if that has a sign, so many moves on or back."""
        self._go_to(number_asked_for(tap.value, len(self.game.moves)))

    def on_instead(self, tap: Tap) -> None:
        """Play other moves in place of the last one."""
        self.game = self.game.undo()
        self.on_play(tap)

    def on_look(self, tap: Tap) -> None:
        """Go on with the verdicts that were not found at once."""
        tap.takes_its_time = True

    def on_watch(self, tap: Tap) -> None:
        self._go_to(len(self.game.moves) + 1)
        tap.display.then = Action("watch") if self.game.undone else None

    def on_solve(self, tap: Tap) -> None:
        answer = answers.SolveQuestion(Game(self.game.position), tap.limits).answer()
        tap.display.tell(answer.words)
        self._watch(answer.moves, tap.display)

    def on_finish(self, tap: Tap) -> None:
        self._watch(self._finish(tap), tap.display)

    def _finish(self, tap: Tap) -> Moves:
        """The moves that finish the game by itself, if the cards that are shown say so."""
        position = self.game.position
        if face_down_count(position):
            return ()
        return status(position if tap.shows_cards else position.view()).finish or ()

    def _watch(self, moves: Moves, display: Display) -> None:
        """Put moves next in the list, and have the page play them one by one."""
        if moves:
            self._play(moves, display)
            self.game = self.game.undo(len(moves))
            display.then = Action("watch")

    def on_hint(self, tap: Tap) -> None:
        """Give a hint.

        With the cards hidden it is fair, and knows only the stock that was drawn.
        """
        display = tap.display
        position = self.game.position if tap.shows_cards else seen_so_far(self.game.position)
        answer = answers.HintQuestion(Game(position), tap.limits, fair=not tap.shows_cards).answer()
        paragraphs = [
            each for each in answer.words if isinstance(each, Paragraph) and not each.aside
        ]
        for hint in (each for each in paragraphs if each.moves):
            play = Action("play", " ".join(map(str, hint.moves)))
            display.say(hint.text, hint.lead, button=Button("Play it", play, "p"))
        if tap.shows_verdicts or not answer.moves:
            display.tell(each for each in paragraphs if not each.moves)
        if answer.moves:
            first = answer.moves[0]
            cards = {moved_card(self.game.position, first), answer.moves[-1].card}
            tap.highlight = Highlight(cards, arrow=first)

    def on_explain(self, tap: Tap) -> None:
        """Say why the game is lost. The action's value is "full" when the rest is asked for."""
        report = ExplanationReport(self.game.position, tap.limits, in_full=tap.value == "full")
        for paragraph in [report.headline("lit up"), *report.paragraphs]:
            if paragraph.advice is Advice.IN_FULL:
                rest = Button("Tell the rest", Action("explain", "full", "Explaining"), "p")
                tap.display.say(paragraph.text, button=rest)
            else:
                tap.display.tell([paragraph])
        if report.marked:
            tap.highlight = Highlight(report.marked, is_knot=True)

    def on_review(self, tap: Tap) -> None:
        """Review the whole list, undone moves too, and go to any move that lost the game."""
        display = tap.display
        ahead = len(self.game.undone)
        whole = self.game.play(*self.game.undone)
        report = ReviewReport(whole, tap.limits, fair=True, may_spoil=tap.shows_verdicts)
        found = report.found
        keep_review(tap, report, summary=[])

        *earlier, headline = report.outcome
        display.tell([headline])
        if found.losing_move and found.better:
            self._go_to(found.losing_move)
            before = whole.positions[found.losing_move - 1]
            button = Button("Try it", Action("instead", " ".join(map(str, found.better))), "p")
            lead = f"With hindsight, this {win_words(before.rules).keeps}:"
            display.say(f" {in_words(before, found.better)}.", lead, button=button)
        display.tell([*report.summary, *earlier, *confirmation(report.proof)])
        if ahead:
            display.say(f"That is for the whole list, with the {counted(ahead, 'move')} ahead.")

    def _card_table(self, shows_cards: bool) -> CardTable:
        position = self.game.position
        hidden: list[Card] = []
        if not shows_cards:
            hidden += (card for column in position.columns for card in column.face_down)
            if position.pass_number == 1:
                hidden += position.stock
        return CardTable(position, hidden, self.game.start)

    def show(self, tap: Tap) -> None:
        game = self.game
        position = game.position
        now = len(game.moves)
        display = tap.display
        has_news = bool(display.paragraphs)  # from the action, which then has the panel to itself
        display.title = ", ".join(filter(None, [seed_name(game).capitalize(), str(position.rules)]))
        display.figures = figures_of(position)
        display.first_cards = first_cards_of(game.start)
        display.step = now
        table = self._card_table(tap.shows_cards)
        self._draw(table, tap)

        of_moves, of_choices = self._show_verdicts(tap, has_news)
        remarks = show_review(tap, self._line, now, says_remark=not has_news)
        if now and not has_news:
            display.say(f"{now}. {narrated(game.positions[-2], game.moves[-1:])}.")
        if not has_news and display.then != Action("watch") and self._finish(tap):
            offer = Button("Finish", Action("finish"), "p")
            display.say("Nothing is left to decide.", button=offer)
        display.spots = spots_for(table, of_choices)
        display.lists = {
            "Moves so far": [
                button_for_played(
                    number,
                    move,
                    number == now,
                    of_moves.get(number),
                    remarks.get(number, Remark()),
                    position,
                )
                for number, move in enumerate(self._line, 1)
            ],
            "Moves you can make": [
                button_for_choice(position, move, verdict)
                for move, verdict in of_choices.items()
                if not is_to_a_later_space(position, move)
            ],
        }
        display.buttons = [self._buttons(display.then == Action("watch"))]

    def _draw(self, table: CardTable, tap: Tap) -> None:
        """Draw the cards, and light up what the action asked for or else the last card to move."""
        game = self.game
        highlight = tap.highlight
        if highlight is None:
            moved = [moved_card(game.positions[-2], game.moves[-1])] if game.moves else []
            highlight = Highlight(moved)
        if highlight.is_knot and not tap.shows_cards:  # an explanation names face-down cards
            table = self._card_table(shows_cards=True)
        table.draw(tap.display, highlight.cards, shades_others=highlight.is_knot)
        if highlight.arrow:
            tap.display.arrow = table.arrow_for_next(highlight.arrow)

    def _show_verdicts(
        self, tap: Tap, has_news: bool
    ) -> tuple[dict[int, Verdict], dict[Move, Verdict | None]]:
        """Say how the game stands. Return any verdict on each move made, and on each legal move."""
        position = self.game.position
        display = tap.display
        choices: list[Move] = []
        if position.is_won:
            display.say("", f"{win_words(position.rules).victory}.", Verdict.WINNABLE)
            display.standing = "won"
        elif has_missed_goal(position):
            display.say("", missed_goal(position), Verdict.UNWINNABLE)
            display.standing = "lost"
        else:
            choices = position.legal_moves()
        if not tap.shows_verdicts:
            return {}, dict.fromkeys(choices)

        verdicts = MoveVerdicts(self.game, choices, tap.limits, tap.takes_its_time)
        if verdicts.is_lost:
            display.standing = "lost"
        if not display.paragraphs:
            verdicts.say(display)
        if verdicts.wants_time and not (has_news or display.then):
            display.then = Action("look", busy="Judging the moves")
        return verdicts.of_moves, verdicts.of_choices

    def _buttons(self, is_watching: bool) -> list[Button]:
        game = self.game
        is_on = not is_over(game.position)
        solve = Button("Solve", Action("solve", busy="Solving") if is_on else None, "s")
        return [
            Button("Undo", Action("go", "-1") if game.moves else None, "ArrowLeft"),
            Button("Redo", Action("go", "+1") if game.undone else None, "ArrowRight"),
            Button("Hint", Action("hint", busy="Looking for a hint") if is_on else None, "h"),
            Button("Pause", Action("show"), "s", "main") if is_watching else solve,
            Button("Explain", Action("explain", busy="Explaining") if is_on else None, "e"),
            Button("Review", Action("review", busy="Reviewing") if self._line else None, "r"),
        ]
