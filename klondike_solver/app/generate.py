"""Which winnable deals are there, of the kind that I want?"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..analysis.generating import (
    Order,
    TooRareError,
    Tried,
    WinnableDeal,
    deals_tried,
    source_of,
    with_patience,
)
from ..deals.formats import digits
from ..deals.parsing.json_text import Json
from ..deals.shuffles import DEFAULT_SHUFFLE, with_usual_rules
from ..engine.limits import NO_LIMITS, Limit, Limits, Verdict
from ..game.errors import RulesError
from ..game.moves import length_of
from ..game.rules import RuleOptions, Rules
from ..game.wording import counted
from .answers import Answer
from .words import Say, cut_short

USUAL_COUNT = 10
_FIRST_LONG_WAIT = 1000
_MOST_TRIED_AT_ONCE = 10_000


@dataclass(frozen=True)
class GenerateQuestion:
    """Winnable deals, from `seeds` or else from the file of `deals`. The limits are for each."""

    rules: RuleOptions
    limits: Limits = NO_LIMITS
    count: int | None = None
    difficulty: str | None = None
    hardness: str | list[float] | None = None
    max_moves: int | None = None
    needs_worry_back: bool = False
    seeds: str | list[int] | None = None
    shuffle: str = DEFAULT_SHUFFLE
    par: bool = False
    deals: str | None = None

    @property
    def wanted(self) -> int | None:
        """How many deals to find, or None for all that there are."""
        return self.count or (None if self.deals else USUAL_COUNT)

    def answer(self) -> Answer:
        """All the deals at once. So that it ends, the time limit is for the whole answer too."""
        count = 0

        def tried_to_the_end() -> Iterator[Tried]:
            nonlocal count
            for seed, each in itertools.islice(self._tried(shares_time=True), _MOST_TRIED_AT_ONCE):
                if each is Limit.TIME and count:  # it had only what time was left, so try it next
                    return
                count += 1
                yield seed, each

        *answers, end = self._answers(tried_to_the_end())
        deals = [each.fields for each in answers if each.fields]
        return end._replace(fields={"deals": deals, "tried": count, "complete": not end.is_open})

    def answers(self, progress: Callable[[int], object]) -> Iterator[Answer]:
        """One for each deal, as it is found. Some among them, and the last, have only words.

        `progress` is called with the number of deals that have been tried.
        """
        numbered = enumerate(self._tried(shares_time=False), 1)
        return self._answers((progress(number), each)[1] for number, each in numbered)

    def _tried(self, shares_time: bool) -> Iterator[Tried]:
        rules = Rules(**with_usual_rules(self.shuffle, self.rules))
        if self.count is not None and self.count < 1:
            raise RulesError(f"count must be at least 1, not {self.count}")
        source = source_of(rules, self.seeds, self.shuffle, self.deals)
        order = Order(**{name: getattr(self, name) for name in Order.__annotations__})
        tried = deals_tried(source, rules, order, self.limits, shares_time)
        return tried if self.deals or self.seeds else with_patience(tried)

    def _answers(self, tried: Iterable[Tried]) -> Iterator[Answer]:
        """Some deals hardly ever occur, which must not look like a hang."""
        count, what = self.wanted, "deal" if self.deals else "seed"
        found, misses, note_at, limits_met = 0, 0, _FIRST_LONG_WAIT, list[Limit]()
        was_limited = False
        try:
            for _, each in tried:
                if isinstance(each, WinnableDeal):
                    found, misses, was_limited = found + 1, 0, False
                    yield Answer(self._fields(each), verdict=Verdict.WINNABLE, moves=each.moves)
                    if found == count:
                        return (yield Answer({}))
                    continue
                misses, was_limited = misses + 1, was_limited or bool(each)
                limits_met += [each] if each else []
                if misses == note_at:
                    text, note_at = f"None in {counted(misses, what)}: ", 10 * note_at
                    rare = Say(text=f"{text}such deals are rare.", advice="wait")
                    is_by_limit = was_limited and self.limits != NO_LIMITS
                    yield Answer({}, [_limited(f"{text}for", limits_met) if is_by_limit else rare])
        except TooRareError as error:
            text = (
                f"None in {counted(misses, what)}: such deals are too rare, so it stopped with "
                f"{found:,} of {count:,}. Ask for less, or give the seeds to search on, "
                f"like {error.last_seed + 1}..{100 * error.last_seed}."
            )
            return (yield Answer({}, [Say(text=text)], is_open=True))
        text = f"Found {counted(found, 'deal')}."
        if count:
            text = f"The {what}s ran out after {counted(found, 'deal')} of {count:,}."
        is_open = bool(count or limits_met)
        end = _limited(f"{text} For", limits_met) if limits_met else Say(text=text)
        yield Answer({}, [end] * (is_open or not found), is_open=is_open)

    def _fields(self, deal: WinnableDeal) -> dict[str, Any]:
        fields: Json = {"seed": None, "line": deal.seed} if self.deals else {"seed": deal.seed}
        fields |= {"deal": digits.write(deal.position).strip(), "difficulty": deal.difficulty}
        fields |= {"ordinary_win_rate": deal.ordinary_win_rate, "hardness": deal.hardness}
        fields |= {} if deal.best_score is None else {"best_score": deal.best_score}
        fields |= {"moves": deal.moves, "length": length_of(deal.moves)}
        fields["shuffle"] = None if self.deals else self.shuffle
        return fields | vars(deal.position.rules)


def _limited(text: str, limits_met: list[Limit]) -> Say:
    deals = counted(len(limits_met), "deal")
    return cut_short(f"{text} {deals}, ", max(Limit, key=limits_met.count))
