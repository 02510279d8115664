"""What the coach's screen shows.

The last row always has three buttons, so that Back and Next stay where the thumbs expect them.
"""

from ...analysis.coaching.coach import after_turn, aim_of, session_of
from ...analysis.coaching.mid_turn import game_in_mid_turn
from ...analysis.coaching.slips import may_be_miscounted
from ...answers.blocks import Advice, Paragraph
from ...answers.coach_words import IF_GONE_HOME, chance_words, reason_for_step
from ...answers.questions import within
from ...engine.fair import has_chances
from ...game.cards import DECK, Card
from ...game.game import STOCK, Game, TurnedCard, filled_in
from ...game.plays import moved_card
from ...game.wording import counted, narrated
from .card_table import CardTable
from .coach_state import CoachState
from .display import ASIDE, REVIEW, THINKING, Action, Button, Picker, Tap, figures_of
from .mending import Mendable, point_out, rows_of_numbers
from .move_controls import spots_for, spots_to_read

_HOW_TO_PICK = "Tap each card's rank, and then its suit. To mend a slip, tap the wrong card."
_IF_COVERED = "If a covered card cannot be seen, tap ?"
_OFFER_TO_UNDO = "If your game can undo, move nothing: there may still be a way."
_OFFER_TO_STOP = "If you can switch the automatic moves off, there may still be a way."
_HOW_TO_STRAY = " Tap or drag your card. If you drew, tap the stock."
_SOMETHING_ELSE = "I played something else"
_ENDINGS = {"won": "You win", "lost": "No way to win", "cashed out": "Cashed out"}
_ENDINGS_OF_CHALLENGE = _ENDINGS | {"won": "Challenge met", "lost": "Out of reach"}


class CoachDisplay:
    """Fills in a tap's display for the coach's `screen`."""

    def __init__(self, screen: CoachState, tap: Tap) -> None:
        self._screen = screen
        self._tap = tap
        self._display = tap.display
        self._coach = screen.coach
        self._step = screen.shown
        self._asked: dict[TurnedCard, Card | None] = {}
        if screen.is_asking:
            self._asked = dict(zip(screen.asked, screen.picked, strict=True))

    def fill(self) -> None:
        display = self._display
        coach = self._coach
        display.title = within(str(coach.start.rules), coach.max_moves)
        display.progress = ["", ""]  # so that the board keeps its place
        if self._screen.own is not None:
            self._show_own_moves()
        elif self._tap.pile_to_mend == STOCK:
            self._show_recount()
        elif self._tap.pile_to_mend or self._tap.card_to_mend:
            self._show_mending()
        elif self._screen.is_last_step and coach.turn.outcome:
            self._show_end(coach.turn.outcome)
        else:
            self._show_step()

    def _table_for(self, game: Game) -> CardTable:
        """Lay out a game with any cards that have been picked, and give its figures."""
        start = filled_in(game.start)
        picked = {turned.stand_in: card for turned, card in self._asked.items() if card}
        position = start.play(*game.spelled_out().moves)
        table = CardTable(position, game.start.unknown_cards, start, picked)
        self._display.figures = figures_of(position, session_of(self._coach).has_score)
        self._display.spots = spots_to_read(table)
        return table

    def _step_table(self) -> CardTable:
        """The board once the step is made or, for a loss, the one that its reason is about."""
        game = game_in_mid_turn(self._coach, self._step.done)
        if self._step.loss:
            game = game_in_mid_turn(self._coach, None)
            if self._coach.turn.lost_from != "here":
                game = game.restarted()
        table = self._table_for(game)
        self._display.spots += self._mendable(table).spots()
        return table

    def _mendable(self, table: CardTable) -> Mendable:
        return Mendable(table, [*filter(self._coach.start.is_home, DECK)])

    def _show_step(self) -> None:
        """Say what to do now and why, and ask for any card that it turns."""
        display = self._display
        step = self._step
        table = self._step_table()
        wanted = next((turned for turned, card in self._asked.items() if not card), None)
        lit = []
        if step.played:
            before = game_in_mid_turn(self._coach, step.done).undo().spelled_out()
            position = filled_in(before.start).play(*before.moves)
            lit = [moved_card(position, step.played.moves[-1])]
            display.arrow = table.arrow_for(position, step.played.moves[-1])
        if wanted:
            lit = [wanted.stand_in]

        if placed := self._tap.placed_card:
            may_mend = not self._coach.start.is_home(placed)
            offer = Button("Mend that one", Action("mend", str(placed))) if may_mend else None
            lit = [point_out(display, table, placed, offer)]
        elif not table.picked:  # once a card has been picked, the move has been made
            self._say_step(table)
        table.draw(display, lit)
        if wanted:
            self._ask_for(wanted)
        count = len(self._screen.steps)
        chance = chance_words(self._coach)
        display.progress = [
            f"Step {self._screen.step + 1} of {count}" if count > 1 else "",
            f"Chance {chance}" if chance else "",
        ]
        display.buttons = [[self._back(), self._stray(), self._next()]]

    def _say_step(self, table: CardTable) -> None:
        display = self._display
        step = self._step
        paragraphs = step.paragraphs
        if step.played:
            *others, move = paragraphs
            reason = reason_for_step(self._coach, step.played)
            paragraphs = [*others, move._replace(text=f"{move.text} {reason}")]
        self._say(paragraphs)
        is_drawing = step.played and not step.played.moves[0].moves_a_card
        asks_of_stock = any(each.place == STOCK for each in self._asked)
        if (is_drawing or asks_of_stock) and may_be_miscounted(session_of(self._coach)):
            left = f"The stock now has {counted(len(table.position.stock), 'card')}."
            display.say(left, look=ASIDE, button=Button("Not in mine", Action("list", STOCK)))
        if step.earlier:
            display.say(f"Before that: {step.earlier}", look=ASIDE)

    def _say(self, paragraphs: list[Paragraph]) -> None:
        """Add some paragraphs, with a button for any advice."""
        display = self._display
        for each in paragraphs:
            if each.advice is Advice.ALLOW_UNDO:
                display.say(
                    _OFFER_TO_UNDO, button=Button("It can", Action("undoing", busy=THINKING))
                )
            elif each.advice is Advice.STOP_AUTO_HOME:
                offer = Button("They are off", Action("stop_auto_home", busy=THINKING))
                display.say(_OFFER_TO_STOP, button=offer)
            elif each.advice is Advice.TAKE_BACK:
                offer = Button("Take it back", Action("take_back", busy=THINKING), "p")
                display.say(each.text, each.lead, each.verdict or "", offer)
            else:
                display.tell([each])

    def _ask_for(self, wanted: TurnedCard) -> None:
        display = self._display
        screen = self._screen
        is_first = not (self._coach.moves or self._coach.turn.moves or self._step.paragraphs)
        drawn = [each for each in screen.asked if each.place == STOCK]
        prompt = f"Which card {'is face up' if is_first else 'turns over'} in {wanted.place}?"
        if wanted in drawn:
            place = "next" if drawn.index(wanted) else "at the bottom"
            prompt = f"Which drawn card is {place if wanted.is_covered else 'on top'}?"

        if wanted.is_covered:
            display.say(_IF_COVERED, look=ASIDE)
        elif not display.paragraphs:
            display.say(_HOW_TO_PICK, look="faint")
        if aim_of(self._coach).auto_home and not wanted.is_covered:
            display.say(IF_GONE_HOME, look=ASIDE)
        cards = [*map(str, screen.free_cards)]
        if wanted.is_covered:
            cards.append("??")
        is_last_card = screen.picked.count(None) == 1
        display.picker = Picker(
            prompt, cards, Action("pick", busy=THINKING if is_last_card else "")
        )

    def _show_end(self, outcome: str) -> None:
        """The end of the game, with any reason for its loss, and what the player can do now."""
        display = self._display
        coach = self._coach
        loss = self._step.loss
        table = self._step_table()
        is_challenge = coach.start.rules.goal or coach.max_moves is not None
        display.ending = (_ENDINGS_OF_CHALLENGE if is_challenge else _ENDINGS)[outcome]
        display.standing = outcome
        display.figures = figures_of(after_turn(coach).position, session_of(coach).has_score)
        self._say(self._step.paragraphs)
        if loss:
            table.draw(display, loss.board.knot, shades_others=bool(loss.board.knot))
            display.tell(loss.paragraphs)
        else:
            table.draw(display)
        if not coach.start.unknown_cards:
            analyse = Button("Analyse", Action("analyse"))
            display.say("To try other lines:", look="faint", button=analyse)
        if outcome != "won" and self._screen.may_stray:
            display.say("", button=self._stray())

        has_review = has_chances(coach.start) and bool(coach.moves or coach.turn.moves)
        review = REVIEW if has_review else None
        new = Button("New game", Action("new"), look="onward")
        display.buttons = [[self._back(), Button("Review", review, "r"), new]]

    def _show_own_moves(self) -> None:
        """Let the player make their move, on the board as it was before the step."""
        display = self._display
        game = self._screen.own_game
        own = self._screen.own or ()
        table = self._table_for(game)
        table.draw(display)
        display.spots = spots_for(table, dict.fromkeys(game.position.legal_moves()), THINKING)
        if own:
            last = narrated(game.positions[-2], own[-1:])
            display.say(" Play on, or press Done.", f"{last}.")
        else:
            display.say(_HOW_TO_STRAY, "What did you play?")
        done = Button("Done", Action("next", busy=THINKING) if own else None, "ArrowRight", "main")
        back = Button("Back", Action("back"), "ArrowLeft")
        display.buttons = [[back, Button(_SOMETHING_ELSE, None, look="current"), done]]

    def _show_mending(self) -> None:
        """Ask which card of a pile is wrong, or what the wrong card should be."""
        display = self._display
        table = self._step_table()
        if wrong := self._tap.card_to_mend:
            table.draw(display, [wrong])
            display.say("If you choose a card that is already placed, the two change places.")
            start = self._coach.start
            cards = [str(card) for card in DECK if card != wrong and not start.is_home(card)]
            fix = Action("fix", f"{wrong} ", THINKING)
            display.picker = Picker(f"What should the {wrong.symbol} be?", cards, fix)
        else:
            table.draw(display)
            display.say("", "Which card is wrong?")
            display.buttons = self._mendable(table).rows_for(self._tap.pile_to_mend)
        display.buttons.append(_only_back())

    def _show_recount(self) -> None:
        self._asked = {}
        table = self._table_for(self._screen.own_game)
        table.draw(self._display)
        position = table.position
        self._display.say(
            " The board is as I had it then.",
            "How many cards did your stock have before this step?",
        )
        allowed = range(len(position.stock + position.waste) + 1)
        rows = rows_of_numbers(Action("recount", busy=THINKING), allowed, len(position.stock))
        self._display.buttons = [*rows, _only_back()]

    def _back(self) -> Button:
        is_within_turn = self._screen.step or any(self._screen.picked)
        back = Action("back", busy="" if is_within_turn else THINKING)
        can_go = is_within_turn or session_of(self._coach).played_steps
        return Button("Back", back if can_go else None, "ArrowLeft")

    def _stray(self) -> Button:
        return Button(_SOMETHING_ELSE, Action("stray") if self._screen.may_stray else None, "o")

    def _next(self) -> Button:
        turn = self._coach.turn
        if not self._screen.is_last_step:
            return Button("Next", Action("next"), "ArrowRight", "main")
        if turn.limit:
            return Button("Try again", Action("again", busy=THINKING))
        return Button("Next", None, "ArrowRight")


def _only_back() -> list[Button]:
    """The last row while a slip is being mended. Back changes nothing."""
    back = Button("Back", Action("keep"), "Escape")
    return [back, Button(_SOMETHING_ELSE, None), Button("Next", None)]
