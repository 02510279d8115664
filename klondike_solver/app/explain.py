"""Why is this game lost? And is this proof of that right?"""

from collections.abc import Iterator
from dataclasses import dataclass

from ..analysis.checking import check, read_proof
from ..analysis.losses import Explanation, explain, knot_json
from ..deals.games import format_position
from ..deals.parsing.lines import text_of
from ..engine.limits import NO_LIMITS, Limits, Verdict
from ..game.cards import DECK
from ..game.wording import cards_named, counted, listed
from ..proof import Knot
from .answers import Answer, Page, Question, which_position
from .words import Board, Prose, Say, Track, cut_short, sayings

_CHANGES = {"draw": "at Draw {}", "passes": "with {} passes", "worry_back": "with worrying back"}


class ExplainQuestion(Question):
    """The knot that loses a game, and how its cards block each other."""

    def answer(self) -> Answer:
        found = explain(self.game.position, limits=self.limits)
        knot, paragraphs = found.knot.cards if found.knot else (), [*_paragraphs(found)]
        board = Board(found.position, knot, cards_named(each.text for each in paragraphs))
        track = Track(found.position, caption=paragraphs, knot=knot)
        proof = {"position": format_position(found.position), "knot": knot_json(found.knot)}
        return Answer(
            self.fields(vars(found), proof),
            [board, *which_position(self.game), _headline(found, "marked *"), Prose(paragraphs)],
            found.verdict,
            is_open=found.verdict is Verdict.UNKNOWN or bool(found.limit),
            page=lambda: Page(self.game, [_headline(found, "lit up")], [track]),
        )


def _headline(found: Explanation, marking: str) -> Say:
    name, verdict = found.verdict.capitalize(), found.verdict
    whatever = ", whatever the ?? are" if found.position.unknown_cards else ""
    if found.knot:
        cards = counted(len(found.knot.cards), "card")
        return Say(name, f"{whatever}. The knot has {cards}, {marking}.", verdict)
    if found.sentences:
        return Say(name, f"{whatever}.", verdict)
    if verdict is Verdict.WINNABLE:
        is_met = found.position.rules.goal and found.position.is_won
        text = f": {'the goal is met already, so ' * bool(is_met)}there is nothing to explain."
        return Say(name, text, verdict, "" if is_met else "solve")
    if found.limit:
        return cut_short(": ", found.limit, name, verdict)
    return Say(name, ": the known cards hold no knot. Type in more, or ask for a hint.", verdict)


def _paragraphs(found: Explanation) -> Iterator[Say]:
    if not found.sentences:
        return
    yield from sayings(_story(found, found.knot) if found.knot else found.sentences)
    if found.most_home is not None and (found.knot or found.most_home < len(DECK)):
        cards = f"At most {counted(found.most_home, 'card')}" if found.most_home else "No card"
        yield Say(text=f"{cards} can get home.")
    if found.winnable_with:
        ways = (_CHANGES[rule].format(each[rule]) for each in found.winnable_with for rule in each)
        done = "done" if found.position.rules.goal else "won"
        yield Say(text=f"It could be {done} {', or '.join(ways)}.")
    elif found.winnable_with is not None:
        yield Say(text="No one change to the draw, the passes or worrying back is enough.")
    if found.checked:
        yield Say(text="The checker has tried every line of the knot's game, and none wins.")
    elif found.knot:
        yield Say(text="The checker has not finished, so this rests on the search.", advice="check")
    if found.limit:
        yield cut_short("Some of this is missing: ", found.limit)


def _story(found: Explanation, knot: Knot) -> list[str]:
    harm = "put the goal out of reach" if found.position.rules.goal else "lose the game"
    opening = f"They would {harm} even with every other card out of the way."
    if home := [card.symbol for card in knot.cards if found.position.is_home(card)]:
        opening += f" They include the {listed(home)}, already home."
    if knot.ordered:
        which = "waste and stock" if found.position.waste else "stock"
        opening += f" The order of the {which} matters, as far as card {knot.ordered}."
    named = {*cards_named(found.sentences)} & {*knot.cards}
    if 0 < 2 * len(named) < len(knot.cards):
        opening += f" The reasons below name {len(named)} of them; the rest block the ways round."
    return [opening, "", *found.sentences, ""]


@dataclass(frozen=True)
class CheckQuestion:
    """Whether a `file` with the JSON of an explanation holds a proof."""

    file: str
    limits: Limits = NO_LIMITS

    def answer(self) -> Answer:
        with text_of(self.file, "a proof is the JSON that explain --json writes") as text:
            position, knot = read_proof(text)
        claim = Explanation(verdict=Verdict.UNWINNABLE, position=position, knot=knot)
        found = check(claim, limits=self.limits)
        states, nothing = counted(found.states, "state"), "This proves nothing about the position."
        lost = f": this position is lost. The knot's game has {states}, and no win."
        say = {
            True: Say("Valid", lost, Verdict.WINNABLE),
            None: Say("Not finished", f" after {states}.", Verdict.UNKNOWN, "any limit"),
            False: Say("Not valid", f": {found.reason}. {nothing}", Verdict.UNWINNABLE),
        }[found.valid]
        words = Board(position, knot.cards), say
        return Answer(vars(found) | vars(position.rules), words, is_open=found.valid is None)
