"""Can this game be won, and how?"""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

from ..analysis.losses import Proof, brief_proof, too_long
from ..deals.shuffles import seed_name
from ..engine.limits import Limit, Verdict
from ..game.cards import DECK
from ..game.errors import RulesError
from ..game.game import with_every_card
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..game.scoring import needs_points
from ..game.wording import counted, duration, score_text, winning
from ..search.best_score import BestScore, check_best_score, ever_better_scores
from ..search.solver import Effort, Result, ever_better_results
from ..search.verdicts import decide
from .answers import (
    Answer,
    Page,
    Question,
    warn_if_at_floor,
    which_position,
    why_lost,
    with_knot,
    within,
)
from .words import Block, Board, Say, Track, cut_short


class DecideQuestion(Question):
    """Just the verdict, which is by far the quickest answer."""

    def answer(self) -> Answer:
        verdict = decide(self.game.position, limits=self.limits)
        return Answer({"verdict": verdict}, verdict=verdict, is_open=verdict is Verdict.UNKNOWN)


@dataclass(frozen=True)
class SolveQuestion(Question):
    """A short win, or else the first found, the shortest, or the line with the best score."""

    quick: bool = False
    shortest: bool = False
    best_score: bool = False
    max_moves: int | None = None

    def answer(self) -> Answer:
        """After an interrupt, a long search gives its best so far, with the limit "cancelled"."""
        if self.quick + self.shortest + self.best_score > 1:
            raise RulesError("give only one of --quick, --shortest and --best-score")
        position = with_every_card(self.game.position)
        if self.best_score:
            check_best_score(position.rules, self.max_moves)
        result = self._result(position)
        is_brief = self.quick or result.limit is Limit.CANCELLED
        is_too_long = result.verdict is Verdict.UNWINNABLE and result.lower_bound is not None
        proof = too_long(result.lower_bound or 0) if is_too_long else None
        proof = proof if proof or is_brief else brief_proof(position, result.verdict, self.limits)
        track = with_knot(Track(position, result.moves, ending="Stop here."), proof)
        is_payout = isinstance(result, BestScore) and position.rules.scoring is Scoring.VEGAS
        first = {"verdict": result.verdict, "moves": result.moves, "length": result.length}
        return Answer(
            self.fields(first, vars(result), proof=proof),
            self._words(result, proof, track),
            result.verdict,
            result.moves,
            proof,
            result.verdict is Verdict.UNKNOWN or (is_payout and not vars(result)["optimal"]),
            lambda: Page(self.game, [*self._headline(result)], [track]),
        )

    def _result(self, position: Position) -> Result:
        effort = Effort.QUICK if self.quick else Effort.SHORTEST if self.shortest else Effort.SHORT
        results: list[Result] = []
        try:
            if self.best_score or needs_points(position.rules):
                warn_if_at_floor(position)
            if self.best_score:
                results.extend(ever_better_scores(position, self.limits, keeps_on=True))
            else:
                results.extend(ever_better_results(position, effort, self.limits, self.max_moves))
        except KeyboardInterrupt:
            if not ((self.shortest or self.best_score) and results):
                raise
            return dataclasses.replace(results[-1], limit=Limit.CANCELLED)
        return results[-1]

    def _words(self, result: Result, proof: Proof | None, track: Track) -> Iterator[Block]:
        """Every sentence is above the deal, and only moves are below it, so it can be read back."""
        cost = f"({counted(result.nodes, 'node')}, {duration(result.seconds)})"
        *first, last = self._headline(result)
        yield Board(track.start)
        yield from (*which_position(self.game), *first, last._replace(aside=cost))
        yield from (
            *why_lost(proof, result.lower_bound is None),
            Say(aside=self._deal_line(track.start)),
        )
        if track.moves:
            yield from (Say(), track)
        if isinstance(result, BestScore) and result.moves and result.cards_home < len(DECK):
            is_vegas = track.start.rules.scoring is Scoring.VEGAS
            cause = ": no more cards can get home" if is_vegas else ": no line scores more"
            yield from (Say(), Say(text=f"# Stop there{cause * result.optimal}."))

    def _deal_line(self, position: Position) -> str:
        if not self.game.moves and (name := seed_name(self.game)):
            return f"Deal: {name}"
        from ..deals.moves.solutions import deal_line  # and every format's reader

        return deal_line(position)

    def _headline(self, result: Result) -> Iterator[Say]:
        verdict, rules = result.verdict, self.game.start.rules
        name, score = verdict.capitalize(), score_text(result.score, rules)
        win = ": the goal is met" * bool(rules.goal)
        win += f" in {counted(result.length, 'move')}, for a score of {score}."
        bound = f"It takes at least {counted(result.lower_bound or 0, 'move')}."
        if verdict is Verdict.UNKNOWN and result.lower_bound is not None:
            text = f": it can be done, but perhaps not {within(self.max_moves)}. {bound} Then "
            yield cut_short(text, result.limit, name, verdict)
        elif verdict is Verdict.UNKNOWN:
            yield cut_short(": ", result.limit, name, verdict)
        elif rules.goal and self.game.position.is_won:
            yield Say(name, ": the goal is met already, so there is nothing to play.", verdict)
        elif verdict is Verdict.UNWINNABLE:
            wins = winning(rules) + f" {within(self.max_moves)}" * (result.lower_bound is not None)
            yield Say(name, f": no line of play {wins}, even with every card known.", verdict)
            if isinstance(result, BestScore):
                yield _best_of_loss(result, rules)
        elif isinstance(result, BestScore):
            say = Say(name, win, verdict)
            yield _proved(say, result.optimal, " No win scores more.", "highest", result.limit)
        elif result.minimal or self.shortest:
            say = Say(name, win if result.minimal else f"{win} {bound}", verdict)
            claim = f" No {'line' if rules.goal else 'win'} is shorter."
            yield _proved(say, result.minimal, claim, "shortest", result.limit)
        elif result.limit:
            yield cut_short(f"{win} It is not as short as usual: ", result.limit, name, verdict)
        else:
            yield Say(name, win, verdict)


def _best_of_loss(result: BestScore, rules: Rules) -> Say:
    cards, score = counted(result.cards_home, "card"), score_text(result.score, rules)
    ending = f"in {counted(result.length, 'move')}" if result.moves else "as it stands"
    if rules.scoring is Scoring.STANDARD:
        say = Say(text=f"The best line found scores {score}: {ending}, with {cards} home.")
        return _proved(say, result.optimal, " No line scores more.", "highest", result.limit)
    bound = "At most" if result.optimal else "At least"
    say = Say(text=f"{bound} {cards} can get home: {ending}, for a score of {score}.")
    return _proved(say, result.optimal, "", "most", result.limit)


def _proved(say: Say, is_proved: bool, claim: str, best: str, limit: Limit | None) -> Say:
    if is_proved:
        return say._replace(text=say.text + claim)
    if limit:
        return cut_short(f"{say.text} Not proved the {best}: ", limit, say.lead, say.verdict)
    return say._replace(text=f"{say.text} Not proved the {best}.", advice="more time")
