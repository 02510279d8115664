"""How hard is this deal? And which winnable deals are there?"""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..analysis.grades import Grade, WinnableDeal, deals_tried, grade, source_of
from ..deals.formats import digits
from ..deals.parsing.json_text import Json
from ..deals.shuffles import DEFAULT_SHUFFLE, with_usual_rules
from ..engine.limits import NO_LIMITS, Clock, Limit, Limits, Verdict
from ..game.errors import RulesError
from ..game.moves import length_of
from ..game.rules import RuleOptions, Rules, Scoring
from ..game.wording import counted, score_text
from .answers import Answer, Question
from .words import Say, cut_short

USUAL_COUNT = 10
_FIRST_LONG_WAIT = 1000
_MOST_TRIED_AT_ONCE = 10_000


class GradeQuestion(Question):
    """How often an ordinary player wins, and par."""

    def answer(self) -> Answer:
        found, rules = grade(self.game.position, limits=self.limits), self.game.start.rules
        lacks_payout = rules.scoring is Scoring.VEGAS and found.best_score is None
        is_open = found.verdict is Verdict.UNKNOWN or lacks_payout
        fields, words = self.fields(vars(found)), _words(found, rules)
        return Answer(fields, words, found.verdict, is_open=is_open)


def _words(found: Grade, rules: Rules) -> Iterator[Say]:
    name, verdict = (found.difficulty or found.verdict).capitalize(), found.verdict
    score = None if found.best_score is None else score_text(found.best_score, rules)
    if verdict is Verdict.UNKNOWN:
        yield Say(name, ": a limit was reached.", verdict, "any limit")
    elif verdict is Verdict.WINNABLE:
        wins = f"an ordinary player wins {found.ordinary_win_rate:.1%} of the time"
        yield Say(name, f": it can be won, and {wins}.", verdict)
        length = counted(found.length or 0, "move")
        yield Say(text=f"Par: a win in {length}; a best score of {score}.")
    else:
        yield Say(name, ": no line of play wins, so it has no grade.", verdict)
        if rules.scoring is Scoring.VEGAS:
            payout = score or "unknown: a limit was reached"
            yield Say(text=f"The best payout is {payout}.", advice="" if score else "any limit")


@dataclass(frozen=True)
class GenerateQuestion:
    """Winnable deals, from `seeds` or else from the file of `deals`. The limits are for each."""

    rules: RuleOptions
    limits: Limits = NO_LIMITS
    count: int | None = None
    difficulty: str | None = None
    seeds: str | list[int] | None = None
    shuffle: str = DEFAULT_SHUFFLE
    par: bool = False
    deals: str | None = None

    def answer(self) -> Answer:
        """All the deals at once. So that it ends, the time limit is for the whole answer too."""
        tried = Clock(self.limits).in_time(itertools.islice(self._tried(), _MOST_TRIED_AT_ONCE))
        numbers = itertools.count()  # one is taken for each deal that is tried
        *answers, end = self._answers(each for each, _ in zip(tried, numbers, strict=False))
        deals = [each.fields for each in answers if each.fields]
        fields = {"deals": deals, "tried": next(numbers), "complete": not end.is_open}
        return end._replace(fields=fields)

    def answers(self) -> Iterator[Answer]:
        """One for each deal, as it is found. Some among them, and the last, have only words."""
        return self._answers(self._tried())

    def _tried(self) -> Iterator[WinnableDeal | Limit | None]:
        rules = Rules(**with_usual_rules(self.shuffle, self.rules))
        if self.count is not None and self.count < 1:
            raise RulesError(f"count must be at least 1, not {self.count}")
        source = source_of(rules, self.seeds, self.shuffle, self.deals)
        return deals_tried(source, rules, self.difficulty, self.par, self.limits)

    def _answers(self, tried: Iterable[WinnableDeal | Limit | None]) -> Iterator[Answer]:
        """Some grades hardly occur under some rules, which must not look like a hang."""
        count = self.count or (0 if self.deals else USUAL_COUNT)
        what, limits_met = "deals" if self.deals else "seeds", list[Limit]()
        found, misses, note_at, was_limited = 0, 0, _FIRST_LONG_WAIT, False
        for each in tried:
            if isinstance(each, WinnableDeal):
                found, misses, was_limited = found + 1, 0, False
                yield Answer(self._fields(each), verdict=Verdict.WINNABLE, moves=each.moves)
                if found == count:
                    break
                continue
            misses, was_limited = misses + 1, was_limited or bool(each)
            limits_met += [each] if each else []
            if misses == note_at:
                text, note_at = f"None in {misses:,} {what}: ", 10 * note_at
                rare = Say(text=f"{text}such deals are rare.", advice="wait")
                yield Answer({}, [_limited(f"{text}for", limits_met) if was_limited else rare])
        text = f"Found {counted(found, 'deal')}."
        if count:
            text = f"The {what} ran out after {counted(found, 'deal')} of {count:,}."
        is_open = found < count if count else bool(limits_met)
        end = _limited(f"{text} For", limits_met) if limits_met else Say(text=text)
        yield Answer({}, [end] * (is_open or not found), is_open=is_open)

    def _fields(self, deal: WinnableDeal) -> dict[str, Any]:
        fields: Json = {"seed": None, "line": deal.seed} if self.deals else {"seed": deal.seed}
        fields |= {"deal": digits.write(deal.position).strip(), "difficulty": deal.difficulty}
        fields |= {"ordinary_win_rate": deal.ordinary_win_rate}
        fields |= {} if deal.best_score is None else {"best_score": deal.best_score}
        fields |= {"moves": deal.moves, "length": length_of(deal.moves)}
        fields["shuffle"] = None if self.deals else self.shuffle
        return fields | vars(deal.position.rules)


def _limited(text: str, limits_met: list[Limit]) -> Say:
    deals = counted(len(limits_met), "deal")
    return cut_short(f"{text} {deals}, ", max(Limit, key=limits_met.count))
