"""How hard is this deal?"""

from collections.abc import Iterator

from ..analysis.grades import Grade, grade
from ..engine.limits import Verdict
from ..game.rules import Rules
from ..game.scoring import has_payout
from ..game.wording import counted, score_text, win_words
from .blocks import More, Paragraph
from .questions import Answer, Question


class GradeQuestion(Question):
    """A deal's grade and hardness, how often an ordinary player wins it, and par."""

    def answer(self) -> Answer:
        found = grade(self.game.position, limits=self.limits)
        rules = self.game.start.rules
        lacks_payout = has_payout(rules) and found.best_score is None
        has_unknowns = found.verdict is Verdict.UNKNOWN or lacks_payout
        fields = self.json_with(vars(found))
        words = _words(found, rules)
        return Answer(fields, words, found.verdict, has_unknowns=has_unknowns)


def _words(found: Grade, rules: Rules) -> Iterator[Paragraph]:
    name = (found.difficulty or found.verdict).capitalize()
    verdict = found.verdict
    score = None if found.best_score is None else score_text(found.best_score, rules)
    if verdict is Verdict.UNKNOWN:
        yield Paragraph(name, ": a limit was reached", verdict, needs=More.OF_ANY_LIMIT)
    elif verdict is Verdict.WINNABLE:
        can = "the goal can be met" if rules.goal else "it can be won"
        if found.hardness is not None:
            can += f", and its hardness is {found.hardness} out of 100"
        yield Paragraph(name, f": {can}.", verdict)
        verb = "meets it" if rules.goal else "wins"
        rate = found.ordinary_win_rate
        yield Paragraph(text=f"An ordinary player {verb} {rate:.1%} of the time.")
        length = counted(found.length or 0, "move")
        par = length if rules.goal else f"a win in {length}; a best score of {score}"
        yield Paragraph(text=f"Par: {par}.")
    else:
        yield Paragraph(
            name, f": no line of play {win_words(rules).wins}, so it has no grade.", verdict
        )
        if has_payout(rules) and score:
            yield Paragraph(text=f"The best payout is {score}.")
        elif has_payout(rules):
            text = "The best payout is unknown: a limit was reached"
            yield Paragraph(text=text, needs=More.OF_ANY_LIMIT)
