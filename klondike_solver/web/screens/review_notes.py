"""What a review has said. The page keeps it, so that each step can show its part."""

import dataclasses
from dataclasses import dataclass, field

from ...analysis.mistakes import Label
from ...answers.review import ReviewReport
from ...deals.parsing.json_text import typed
from ...engine.limits import Verdict
from ...game.errors import KlondikeError
from ...game.moves import Move, Moves
from ...game.plays import first_and_last_cards
from ...game.position import Position
from ...game.wording import percent
from .display import Action, Button, Display, Highlight, PanelText, Tap


@dataclass
class Remark:
    """What a review said of one move, and any `better` moves to make in its place."""

    lead: str
    text: str
    label: Label | None
    better: list[str]

    def show(self, display: Display, before: Position) -> Highlight:
        """Say it, beside the position `before` the move. Return what to point out there."""
        display.say(f" {self.text}", self.lead, Verdict.UNWINNABLE)
        better = [*map(Move.from_text, self.better)]
        if not better:
            return Highlight(())
        before.play(*better)  # which refuses notes that have been changed
        return Highlight(first_and_last_cards(before, better), arrow=better[0])

    def action_to_try(self, step: int) -> Action | None:
        """The action that plays the better moves from a step."""
        return Action("try", " ".join([str(step), *self.better])) if self.better else None


@dataclass
class ReviewNotes:
    """What a review said of a `line`. A step is a count of its moves, from 0."""

    line: list[str] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)
    remarks: dict[str, Remark] = field(default_factory=dict)  # by the step before the move
    summary: list[PanelText] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not all(0 <= chance <= 1 for chance in self.chances):  # notes come back from the page
            raise KlondikeError("a review's chances must be from 0 to 1")

    def remark_before(self, step: int) -> Remark | None:
        """Any remark on the move that was made from a step."""
        return self.remarks.get(str(step))

    def draw(self, display: Display, step: int, shows_chance: bool) -> None:
        """Draw the graph at a step. A tap on it sends "revisit", with its own step."""
        display.notes["review"] = dataclasses.asdict(self)
        display.step = step
        for each, chance in enumerate(self.chances):
            remark = self.remark_before(each)
            mark = f"{remark.lead} {remark.text}" if remark else ""
            display.graph.append({"chance": chance, "mark": mark})
        if shows_chance and step < len(self.chances):
            display.figures += f" · Chance {percent(self.chances[step])}"

    def next_button(self, step: int) -> Button:
        """The button for the next mark after a step or, from the last, for the first."""
        marks = [each for each in range(len(self.line)) if self.remark_before(each)]
        ahead = [each for each in marks if each > step] or marks
        if not ahead:
            return Button("Next mistake", None, "m")
        return Button("Next mistake", Action("revisit", str(ahead[0])), "m", "main")


def keep_review(tap: Tap, report: ReviewReport, summary: list[PanelText]) -> None:
    """Put a review in the tap's notes, with the `summary` that goes at its end."""
    remarks = {
        str(number - 1): Remark(
            remark.lead, remark.text, report.labels.get(number), [*map(str, remark.moves)]
        )
        for number, remark in report.remarks.items()
    }
    line = [*map(str, report.game.moves)]
    notes = ReviewNotes(line, list(report.found.chances or ()), remarks, summary)
    tap.note("review", dataclasses.asdict(notes))


def ask_for_review(display: Display, judge: Action) -> None:
    """Have the page ask for a review that is open but missing, as it is after a reload."""
    display.say("The moves have yet to be judged.", button=Button("Judge them", judge, "r"))
    display.then = judge


def review_for(tap: Tap, line: Moves) -> ReviewNotes:
    """The review of a line in a tap's notes. It is empty if there has been none."""
    review = typed(ReviewNotes, tap.notes.get("review", {}))
    return review if review.line == [*map(str, line)] else ReviewNotes()
