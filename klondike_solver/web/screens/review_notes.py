"""What a review has said. The page keeps it, so that each move can show its part."""

import dataclasses
from dataclasses import dataclass, field

from ...analysis.mistakes import Label
from ...answers.review import ReviewReport
from ...deals.parsing.json_text import typed
from ...engine.limits import Verdict
from ...game.errors import KlondikeError
from ...game.moves import Moves, shared_length
from ...game.wording import percent
from .display import PanelText, Tap


@dataclass
class Remark:
    """What a review said of one move."""

    lead: str = ""
    text: str = ""
    label: Label | None = None


@dataclass
class ReviewNotes:
    """What a review said of a `line`. It holds for as much of that as is still in the game."""

    line: list[str] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)
    remarks: dict[str, Remark] = field(default_factory=dict)  # by the number of the move
    summary: list[PanelText] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not all(0 <= chance <= 1 for chance in self.chances):  # notes come back from the page
            raise KlondikeError("a review's chances must be from 0 to 1")


def keep_review(tap: Tap, report: ReviewReport, summary: list[PanelText]) -> None:
    """Put a review in the tap's notes, with any `summary` that is to be shown again."""
    remarks = {
        str(number): Remark(remark.lead, remark.text, report.labels.get(number))
        for number, remark in report.remarks.items()
    }
    line = [*map(str, report.game.moves)]
    notes = ReviewNotes(line, list(report.found.chances or ()), remarks, summary)
    tap.notes = tap.notes | {"review": dataclasses.asdict(notes)}


def review_in(tap: Tap) -> ReviewNotes:
    """The review in a tap's notes. It is empty if there has been none."""
    return typed(ReviewNotes, tap.notes.get("review", {}))


def show_review(tap: Tap, line: Moves, now: int, says_remark: bool) -> dict[int, Remark]:
    """Draw any review's graph for a game that is `now` so many moves into its `line`.

    Return the remarks that still hold, by the number of the move.
    """
    display = tap.display
    review = review_in(tap)
    display.notes["review"] = dataclasses.asdict(review)

    same = shared_length(review.line, map(str, line))
    numbers = (number for number in range(same + 1) if str(number) in review.remarks)
    remarks = {number: review.remarks[str(number)] for number in numbers}
    chances = review.chances[: same + 1] if now <= same else []
    display.graph = [
        {"chance": chance, "remark": remarks.get(number, Remark()).lead}
        for number, chance in enumerate(chances)
    ]
    if now < len(chances):
        display.figures += f" · Chance {percent(chances[now])}"
    if now in remarks and remarks[now].text and says_remark:
        display.say(f" {remarks[now].text}", remarks[now].lead, Verdict.UNWINNABLE)
    return remarks
