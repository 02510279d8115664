"""Why is this game lost? And is this proof of that right?"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ..analysis.checking import findings_on, read_proof
from ..analysis.knot_story import Passage
from ..analysis.losses import explained, knot_json
from ..deals.games import format_position
from ..deals.parsing.lines import text_of
from ..engine.checker import Findings
from ..engine.limits import NO_LIMITS, Limits, Verdict
from ..game.cards import DECK, Card
from ..game.errors import Remedy
from ..game.position import Position
from ..game.wording import counted, listed, win_words
from ..proof.checker import Knot
from .blocks import Advice, Block, Board, More, Paragraph, Playback, Prose, cut_short, paragraphs_of
from .questions import Answer, Page, Question, which_position

KEY_TO_DOTS = "A card whose name is a button has a pink dot. Press the name to find it."

_CHANGES = {"draw": "at Draw {}", "passes": "with {} passes", "worry_back": "with worrying back"}


@dataclass(frozen=True)
class ExplainQuestion(Question):
    """The knot that loses a game, and why its first card is stuck or, in `full`, all of them."""

    full: bool = False

    def answer(self) -> Answer:
        report = ExplanationReport(self.game.position, self.limits, self.full)
        found = report.found
        board = Board(found.position, report.marked, report.named)
        words: list[Block] = [
            board,
            *which_position(self.game),
            report.headline("marked *"),
            Prose(report.paragraphs),
        ]
        playback = Playback(
            found.position, caption=report.paragraphs, knot=report.marked, named=report.named
        )
        proof = {"position": format_position(found.position), "knot": knot_json(found.knot)}
        return Answer(
            self.json_with(vars(found) | proof),
            words,
            found.verdict,
            has_unknowns=found.verdict is Verdict.UNKNOWN or bool(found.limit),
            page=lambda: Page(self.game, [report.headline("lit up")], [playback]),
        )


class ExplanationReport:
    """A position's explanation, in the parts that every screen shows."""

    def __init__(self, position: Position, limits: Limits, in_full: bool) -> None:
        self.found, proof = explained(position, limits)
        self._story = Passage(())
        self._has_more = False
        self._afterword: tuple[str, ...] = ()  # the sentences that follow the story
        self._knot_cards: tuple[Card, ...] = ()
        if proof:
            self._story = proof.in_full if in_full else proof.in_brief
            self._has_more = self._story != proof.in_full
            self._afterword = self.found.sentences[len(proof.in_full.sentences) :]
            self._knot_cards = proof.knot_cards
        self._at_home = [card for card in self._knot_cards if self.found.position.is_home(card)]
        self.named = self._story.named.union(self._at_home)  # by the paragraphs

        # The cards to point out on the board.
        self.marked: Collection[Card] = self._knot_cards
        if self.found.knot and not self._knot_cards:
            self.marked = self.named
        self.paragraphs = list(self._paragraphs())

    def headline(self, marking: str) -> Paragraph:
        """The verdict. `marking` says how the screen shows a knot's cards, like "lit up"."""
        found = self.found
        verdict = found.verdict
        name = verdict.capitalize()
        if verdict is Verdict.UNWINNABLE:
            text = ", whatever the ?? are." if found.position.unknown_cards else "."
            if self._knot_cards:
                text += f" The knot has {counted(len(self._knot_cards), 'card')}, {marking}."
            elif self.marked:
                text += f" The cards that are named below are {marking}."
            return Paragraph(name, text, verdict)
        if verdict is Verdict.WINNABLE and found.position.rules.goal and found.position.is_won:
            return Paragraph(
                name, ": the goal is met already, so there is nothing to explain.", verdict
            )
        if verdict is Verdict.WINNABLE:
            return Paragraph(name, ": there is nothing to explain.", verdict, Advice.SOLVE)
        if found.limit:
            return cut_short(": ", found.limit, name, verdict)
        text = ": the known cards hold no knot. Type in more, or ask for a hint."
        return Paragraph(name, text, verdict)

    def _paragraphs(self) -> Iterator[Paragraph]:
        found = self.found
        if not found.sentences:
            return
        if found.knot and self._knot_cards:
            yield from paragraphs_of([self._about_knot(found.knot), ""])
        yield from paragraphs_of(self._story.sentences)
        if self._has_more:
            yield Paragraph(text="That is only the start of the story.", advice=Advice.IN_FULL)
        if found.knot:
            yield Paragraph()
        yield from paragraphs_of(self._afterword)

        if found.most_home == 0:
            yield Paragraph(text="No card can get home.")
        elif found.most_home is not None and (found.knot or found.most_home < len(DECK)):
            yield Paragraph(text=f"At most {counted(found.most_home, 'card')} can get home.")

        if found.winnable_with:
            changes = (item for change in found.winnable_with for item in change.items())
            ways = ", or ".join(_CHANGES[rule].format(value) for rule, value in changes)
            done = "done" if found.position.rules.goal else "won"
            yield Paragraph(text=f"It could be {done} {ways}.")
        elif found.winnable_with is not None:
            yield Paragraph(
                text="No one change to the draw, the passes or worrying back is enough."
            )

        if found.checked:
            lines = "line of the knot's game" if self._knot_cards else "line of play"
            yield Paragraph(text=f"The checker has tried every {lines}, and none wins.")
        elif found.knot:
            text = "The checker has not finished, so this rests on the search"
            if found.limit:
                yield Paragraph(text=f"{text}.")
            else:
                yield Paragraph(text=text, needs=More.MEMORY)
        if found.limit:
            yield cut_short("Some of this is missing: ", found.limit)

    def _about_knot(self, knot: Knot) -> str:
        """What it means that these cards are a knot."""
        position = self.found.position
        lose = win_words(position.rules).lose
        text = f"They would {lose} even with every other card out of the way."
        if self._at_home:
            cards = listed([card.symbol for card in self._at_home])
            text += f" They include the {cards}, already home."
        if knot.ordered:
            which = "waste and stock" if position.waste else "stock"
            text += f" The order of the {which} matters, as far as card {knot.ordered}."
        named = len(self._story.named.intersection(knot.cards))
        if 0 < 2 * named < len(knot.cards) and not self._has_more:
            text += f" The reasons below name {named} of them; the rest block the ways round."
        return text


@dataclass(frozen=True)
class CheckQuestion:
    """Whether a `file` with the JSON of an explanation holds a proof."""

    file: str
    limits: Limits = NO_LIMITS
    plain: bool = False  # run the checker as ordinary Python

    def answer(self) -> Answer:
        with text_of(self.file, Remedy.GIVE_PROOF_AS_TEXT) as text:
            position, knot = read_proof(text)
        findings = findings_on(position, knot, self.limits, self.plain)
        found = findings.check
        words: list[Block] = [Board(position, knot.cards), _result_of_check(findings)]
        return Answer(vars(found) | vars(position.rules), words, has_unknowns=found.valid is None)


def _result_of_check(findings: Findings) -> Paragraph:
    """The checker's result. Its verdict gives it the colour of good, bad or doubtful news."""
    found = findings.check
    states = counted(found.states, "state")
    if found.valid is None:
        text = f": after {states}, "
        return cut_short(text, findings.limit, "Not checked", Verdict.UNKNOWN, "the checker")
    if found.valid:
        text = f": this position is lost. The knot's game has {states}, and no win."
        return Paragraph("Valid", text, Verdict.WINNABLE)
    text = f": {found.reason}. This proves nothing about the position."
    return Paragraph("Not valid", text, Verdict.UNWINNABLE)
