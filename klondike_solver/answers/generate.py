"""Which winnable deals are there, of the kind that I want?"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..analysis.generating import (
    Order,
    TooRareError,
    Tried,
    WinnableDeal,
    deals_tried,
    source_of,
    until_too_rare,
)
from ..deals.formats import digits
from ..deals.shuffles import DEFAULT_SHUFFLE, with_usual_rules
from ..engine.limits import NO_LIMITS, Limit, Limits
from ..game.errors import WrongValueError
from ..game.moves import length_of
from ..game.rules import RuleOptions, Rules
from ..game.wording import counted
from ..system.files import Json
from .blocks import Advice, Paragraph, cut_short
from .questions import Answer

USUAL_COUNT = 10
_FIRST_LONG_WAIT = 1000
_MOST_TRIED_AT_ONCE = 10_000


class Ending(NamedTuple):
    """How a search for deals has ended."""

    note: Paragraph | None = None  # if there is anything to say
    is_incomplete: bool = (
        False  # it found fewer than were wanted, or a limit left some deals unknown
    )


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

        news = list(self._news(tried_to_the_end()))
        deals = [self.json_for(each) for each in news if isinstance(each, WinnableDeal)]
        is_incomplete = any(each.is_incomplete for each in news if isinstance(each, Ending))
        return Answer(
            {"deals": deals, "tried": count, "complete": not is_incomplete},
            has_unknowns=is_incomplete,
        )

    def as_found(
        self, progress: Callable[[int], object]
    ) -> Iterator[WinnableDeal | Paragraph | Ending]:
        """Yield each deal as it is found, a paragraph after any long wait, and last an `Ending`.

        `progress` is called with the number of deals that have been tried.
        """

        def with_progress(tried: Iterable[Tried]) -> Iterator[Tried]:
            for count, each in enumerate(tried, 1):
                progress(count)
                yield each

        return self._news(with_progress(self._tried(shares_time=False)))

    def json_for(self, deal: WinnableDeal) -> Json:
        """A deal as JSON. One of the user's own has its line in the file, and no seed."""
        fields: Json = {"seed": None, "line": deal.seed} if self.deals else {"seed": deal.seed}
        fields["deal"] = digits.write(deal.position).strip()
        fields["difficulty"] = deal.difficulty
        fields["ordinary_win_rate"] = deal.ordinary_win_rate
        fields["hardness"] = deal.hardness
        if deal.best_score is not None:
            fields["best_score"] = deal.best_score
        fields["moves"] = deal.moves
        fields["length"] = length_of(deal.moves)
        fields["shuffle"] = None if self.deals else self.shuffle
        return fields | vars(deal.position.rules)

    def _tried(self, shares_time: bool) -> Iterator[Tried]:
        rules = Rules(**with_usual_rules(self.shuffle, self.rules))
        if self.count is not None and self.count < 1:
            raise WrongValueError("count", "at least 1", str(self.count))
        source = source_of(rules, self.seeds, self.shuffle, self.deals)
        order = Order(
            self.difficulty, self.hardness, self.max_moves, self.needs_worry_back, self.par
        )
        tried = deals_tried(source, rules, order, self.limits, shares_time)
        return tried if self.deals or self.seeds else until_too_rare(tried)

    @property
    def _unit(self) -> str:
        """What is being tried, one after another."""
        return "deal" if self.deals else "seed"

    def _news(self, tried: Iterable[Tried]) -> Iterator[WinnableDeal | Paragraph | Ending]:
        """The deals among those tried. A long wait gets a note, so as not to look like a hang."""
        found = 0
        misses = 0  # since the last deal was found
        was_limited = False  # whether one of those met a limit
        limits_met: list[Limit] = []
        note_at = _FIRST_LONG_WAIT
        try:
            for _, each in tried:
                if isinstance(each, WinnableDeal):
                    yield each
                    found += 1
                    if found == self.wanted:
                        yield Ending()
                        return
                    misses = 0
                    was_limited = False
                    continue
                misses += 1
                if each:
                    was_limited = True
                    limits_met.append(each)
                if misses == note_at:
                    note_at *= 10
                    yield self._long_wait(misses, limits_met if was_limited else [])
        except TooRareError as error:
            text = (
                f"None in {counted(misses, self._unit)}: such deals are too rare, so it stopped "
                f"with {found:,} of {self.wanted:,}. Ask for less, or give the seeds to search on, "
                f"like {error.last_seed + 1}..{100 * error.last_seed}."
            )
            yield Ending(Paragraph(text=text), is_incomplete=True)
        else:
            yield self._ending(found, limits_met)

    def _long_wait(self, misses: int, limits_met: list[Limit]) -> Paragraph:
        """Why none has been found for so long: the user's limits, or else rarity."""
        none = f"None in {counted(misses, self._unit)}"
        if limits_met and self.limits != NO_LIMITS:
            return _limited(f"{none}: for", limits_met)
        return Paragraph(text=f"{none}: such deals are rare.", advice=Advice.INTERRUPT)

    def _ending(self, found: int, limits_met: list[Limit]) -> Ending:
        """The ending when every seed, or every one of the user's deals, has been tried."""
        if self.wanted:
            text = f"The {self._unit}s ran out after {counted(found, 'deal')} of {self.wanted:,}."
        else:
            text = f"Found {counted(found, 'deal')}."
        if limits_met:
            return Ending(_limited(f"{text} For", limits_met), is_incomplete=True)
        if self.wanted or not found:
            return Ending(Paragraph(text=text), is_incomplete=bool(self.wanted))
        return Ending()


def _limited(text: str, limits_met: list[Limit]) -> Paragraph:
    """Go on from `text` to say how many deals met a limit, and which limit was met most."""
    deals = counted(len(limits_met), "deal")
    return cut_short(f"{text} {deals}, ", max(Limit, key=limits_met.count))
