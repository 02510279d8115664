"""The analysis board: play a game whose cards are all known, and ask about it."""

import json
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile
from typing import Any, Self

from ... import app
from ...app.words import Say, keeping
from ...deals.games import parse_game, saved_form
from ...deals.parsing.json_text import Json, typed
from ...deals.shuffles import seed_name
from ...engine.limits import Limits, Verdict
from ...game.cards import Card
from ...game.errors import MoveError
from ...game.game import STOCK, Game, with_every_card
from ...game.moves import Move, Moves
from ...game.plays import moved_card, turn_of_stock
from ...game.position import Position, foundation_tops, has_missed_goal, is_finished, seen_so_far
from ...game.wording import counted, in_words, missed_goal, narrated, percent, victory
from .display import Action, Button, Display, Screen, Spot, Tap, figures_of
from .standing import Standing
from .table import FOUNDATIONS, PILES, WASTE, Table

_SHORT_LINE = 3  # undone moves that may be replaced without a trace
_SIGNS: dict[Verdict | None, str] = {Verdict.WINNABLE: "✓ ", Verdict.UNWINNABLE: "✗ "}


@dataclass
class _Review:
    """What a review said of a `line`. It holds for as much of that as is still in the game."""

    line: list[str] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)
    remarks: dict[str, list[str]] = field(default_factory=dict)  # a lead and a text, by move


class Analysis(Screen):
    """The moves that have been undone stay in the list, until another is played in their place."""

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
        game, ahead = self.game, max(step, 0) - len(self.game.moves)
        self.game = game.play(*game.undone[:ahead]) if ahead > 0 else game.undo(-ahead)

    def _play(self, moves: Moves, display: Display) -> None:
        undone, self.game = self.game.undone, self.game.play(*moves)
        display.is_branch = len(undone) > _SHORT_LINE and self._line[-len(undone) :] != undone

    def on_play(self, tap: Tap) -> None:
        moves, position = [*map(Move.from_text, tap.value.split())], self.game.position
        if reason := moves and position.why_illegal(moves[0]):
            return tap.display.say(f"{reason[0].upper()}{reason[1:]}.", look=Verdict.UNKNOWN)
        return self._play(moves, tap.display)

    def on_turn(self, tap: Tap) -> None:
        """It names no move, so that quick taps on the stock can queue up."""
        self.on_play(replace(tap, value=str(turn_of_stock(self.game.position))))

    def on_go(self, tap: Tap) -> None:
        """To a move's number, or by a number with a sign."""
        try:
            self._go_to(int(tap.value) + len(self.game.moves) * (tap.value[0] in "+-"))
        except ValueError:
            raise MoveError("a move's number is needed") from None

    def on_instead(self, tap: Tap) -> None:
        """Play other moves in place of the last one."""
        self.game = self.game.undo()
        self.on_play(tap)

    def on_look(self, tap: Tap) -> None:
        """Go on with the verdicts that were not found at a glance."""
        tap.display.notes["is_patient"] = True

    def on_watch(self, tap: Tap) -> None:
        self._go_to(len(self.game.moves) + 1)
        tap.display.then = Action("watch") if self.game.undone else None

    def on_solve(self, tap: Tap) -> None:
        answer = app.SolveQuestion(Game(self.game.position), tap.limits).answer()
        tap.display.tell(answer.words)
        if answer.moves:
            self._play(answer.moves, tap.display)
            self.game, tap.display.then = self.game.undo(len(answer.moves)), Action("watch")

    def on_hint(self, tap: Tap) -> None:
        """A fair one knows no more of the stock than the board shows."""
        position = self.game.position if tap.shows_cards else seen_so_far(self.game.position)
        answer = app.HintQuestion(Game(position), tap.limits, fair=not tap.shows_cards).answer()
        says = [block for block in answer.words if isinstance(block, Say) and not block.aside]
        for hint in (say for say in says if say.moves):
            play = Action("play", " ".join(map(str, hint.moves)))
            tap.display.say(hint.text, hint.lead, button=Button("Play it", play, "p"))
        if tap.shows_verdicts or not answer.moves:
            tap.display.tell(say for say in says if not say.moves)
        if answer.moves:
            first, table = answer.moves[0], self._table(tap.shows_cards)
            table.draw(tap.display, {moved_card(table.position, first), answer.moves[-1].card})
            tap.display.arrow = table.arrow(table.position, first)

    def on_explain(self, tap: Tap) -> None:
        """An explanation names face-down cards, so they are shown with it."""
        answer = app.ExplainQuestion(Game(self.game.position), tap.limits).answer()
        assert answer.page
        _, paragraphs, (track,), _ = answer.page()
        tap.display.tell([*paragraphs, *track.caption])
        if track.knot:
            self._table(True).draw(tap.display, track.knot, shades_others=True)

    def on_review(self, tap: Tap) -> None:
        """It covers any undone moves too, and goes to the one that lost the game."""
        whole = self.game.play(*self.game.undone)
        question = app.ReviewQuestion(whole, tap.limits, fair=True)
        answer = question.answer_for_board(tap.shows_verdicts)
        assert answer.page
        page, number = answer.page(), answer.fields["losing_move"]
        remarks = {str(n): [say.lead, say.text] for n, say in page.tracks[0].remarks.items()}
        line, chances = [*map(str, whole.moves)], [*page.tracks[0].chances]
        tap.display.notes["review"] = vars(_Review(line, chances, remarks))
        (*sums, headline), ahead = page.paragraphs, len(self.game.undone)
        tap.display.tell([headline])
        if number and answer.moves:
            self._go_to(number)
            before, better = whole.positions[number - 1], " ".join(map(str, answer.moves))
            button = Button("Try it", Action("instead", better), "p")
            lead = f"With hindsight, this {keeping(before.rules)}:"
            tap.display.say(f" {in_words(before, answer.moves)}.", lead, button=button)
        tap.display.tell(sums)
        if ahead:
            tap.display.say(f"That is for the whole list, with the {counted(ahead, 'move')} ahead.")

    def _table(self, shows_cards: bool) -> Table:
        position = self.game.position
        unturned = position.stock if position.pass_number == 1 else ()
        hidden = () if shows_cards else chain(unturned, *(down for down, _ in position.columns))
        return Table(position, [*hidden], self.game.start)

    def show(self, tap: Tap) -> None:
        game, display, table = self.game, tap.display, self._table(tap.shows_cards)
        position, now, line = game.position, len(game.moves), self._line
        display.title = ", ".join(filter(None, [seed_name(game).capitalize(), str(position.rules)]))
        display.figures, display.step = figures_of(position), now
        if not display.sprites:
            table.draw(display, [moved_card(game.positions[-2], line[now - 1])] if now else ())

        marks: dict[int, Verdict] = {}
        choices: dict[Move, Verdict | None] = {}
        has_news, is_patient = bool(display.paragraphs), display.notes.pop("is_patient", False)
        if position.is_won:
            display.say("", f"{victory(position.rules)}.", Verdict.WINNABLE)
        elif has_missed_goal(position):
            display.say("", missed_goal(position), Verdict.UNWINNABLE)
        else:
            choices = dict.fromkeys(position.legal_moves())
        if tap.shows_verdicts:
            standing = Standing(game, choices, tap.limits, is_patient)
            marks, choices = standing.marks, standing.choices
            if not display.paragraphs:
                standing.say(display)
            if standing.wants_time and not (has_news or display.then):
                display.then = Action("look", busy="Judging the moves")
        remarks = self._show_review(tap, has_news)
        if now and not has_news:
            display.say(f"{now}. {narrated(game.positions[-2], game.moves[-1:])}.")
        display.spots = _spots(table, choices)
        display.lists = {
            "Moves so far": [
                _chip(n, move, n == now, marks.get(n), remarks.get(n, ""), position)
                for n, move in enumerate(line, 1)
            ],
            "Moves you can make": [
                _choice(position, move, verdict)
                for move, verdict in choices.items()
                if not _is_to_a_later_space(position, move)
            ],
        }
        display.buttons = [self._buttons(display.then == Action("watch"))]

    def _buttons(self, is_watching: bool) -> list[Button]:
        game, is_on = self.game, not (self.game.position.is_won or is_finished(self.game.position))
        solve = Button("Solve", Action("solve", busy="Solving") if is_on else None, "s")
        return [
            Button("Undo", Action("go", "-1") if game.moves else None, "ArrowLeft"),
            Button("Redo", Action("go", "+1") if game.undone else None, "ArrowRight"),
            Button("Hint", Action("hint", busy="Looking for a hint") if is_on else None, "h"),
            Button("Pause", Action("show"), "s", "main") if is_watching else solve,
            Button("Explain", Action("explain", busy="Explaining") if is_on else None, "e"),
            Button("Review", Action("review", busy="Reviewing") if self._line else None, "r"),
        ]

    def _show_review(self, tap: Tap, has_news: bool) -> dict[int, str]:
        """Draw the graph, say what there is about the last move, and return each move's mark."""
        display, now = tap.display, len(self.game.moves)
        review = typed(_Review, (tap.notes | display.notes).get("review", {}))
        pairs = zip(review.line, map(str, self._line), strict=False)
        same = len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])
        said = {n: it for n in range(same + 1) if len(it := review.remarks.get(str(n), [])) == 2}
        remarks = {number: lead for number, (lead, _) in said.items()}
        display.notes["review"] = vars(review)
        chances = review.chances[: same + 1] if now <= same else []
        display.graph = [
            {"chance": it, "remark": remarks.get(n, "")} for n, it in enumerate(chances)
        ]
        display.figures += f" · Chance {percent(chances[now])}" if now < len(chances) else ""
        if now in said and said[now][1] and not has_news:
            display.say(f" {said[now][1]}", said[now][0], Verdict.UNWINNABLE)
        return remarks


def _is_to_a_later_space(position: Position, move: Move) -> bool:
    """One empty column is as good as another."""
    spaces = [number for number, (_, up) in enumerate(position.columns, 1) if not up]
    return move.column in spaces[1:]


def _effect(verdict: Verdict | None, position: Position) -> str:
    effects = {Verdict.WINNABLE: keeping(position.rules), Verdict.UNWINNABLE: "loses"}
    return f", which {effects[verdict]}" if verdict in effects else ""


def _choice(position: Position, move: Move, verdict: Verdict | None) -> Button:
    words = in_words(position, [move])
    label, spoken = _SIGNS.get(verdict, "") + words, words + _effect(verdict, position)
    return Button(label, Action("play", str(move)), look=f"wide {verdict or ''}", spoken=spoken)


def _chip(
    number: int, move: Move, is_now: bool, verdict: Verdict | None, remark: str, position: Position
) -> Button:
    """A move in the list. A review's remark is shown as in chess."""
    name = f"{move.card.symbol}→{move.column or 'home'}" if move.moves_a_card else move
    signs = {"Inaccuracy": " ?!", "Mistake": " ?", "Blunder": " ??"}
    sign = next((sign for word, sign in signs.items() if word in remark), "")
    spoken = f"{number}. {name}{_effect(verdict, position)}. {remark}"
    label, look = f"{_SIGNS.get(verdict, '')}{number}. {name}{sign}", verdict or ""
    return Button(label, Action("go", str(number)), "", look + " current" * is_now, spoken)


def _spots(table: Table, choices: dict[Move, Verdict | None]) -> list[Spot]:
    """Every pile, and over those each card that can be picked up."""
    position, spots = table.position, []

    def lift(pile: str, *run: Card) -> Spot:
        moves = {move: it for move, it in choices.items() if move.card == run[0]}
        ways = [it for it in moves if not _is_to_a_later_space(position, it)]
        is_plain = len(ways) == 1 and pile != FOUNDATIONS  # a stray tap takes nothing back
        return Spot(
            table.box_of(run[0]),
            f"{table.name_of(run[0])}, {counted(len(ways), 'move')}",
            pile,
            Action("play", str(ways[0])) if is_plain else None,
            str(run[0]),
            [table.numbers[card] for card in run],
            {str(move)[-1]: verdict or "" for move, verdict in moves.items()},
        )

    for pile in PILES:
        action = Action("turn") if pile == STOCK else None
        spots.append(Spot(table.box_of_pile(pile), table.describe(pile), pile, action))
        if pile.isdigit():
            up = position.columns[int(pile) - 1].face_up
            spots += (lift(pile, *up[depth:]) for depth in range(len(up)))
        elif pile != STOCK:
            tops = position.waste[-1:] if pile == WASTE else foundation_tops(position)
            spots += (lift(pile, card) for card in tops)
    return spots
