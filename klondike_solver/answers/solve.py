"""Can this game be won, and how?"""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

from ..analysis.losses import Proof, brief_proof, too_long
from ..deals.shuffles import seed_name
from ..engine.best_score import BestScore, check_best_score, ever_better_scores
from ..engine.limits import Limit, Verdict
from ..engine.solving import Effort, Result, ever_better_results
from ..engine.verdicts import decide, status
from ..game.cards import DECK
from ..game.errors import ClashError
from ..game.game import with_every_card
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..game.scoring import needs_points
from ..game.wording import counted, duration, score_text, win_words
from .blocks import Block, Board, More, Paragraph, Playback, cut_short
from .questions import (
    Answer,
    Page,
    Question,
    warn_if_at_floor,
    which_position,
    why_lost,
    with_knot,
    within,
)


class DecideQuestion(Question):
    """Just the verdict, which is by far the quickest answer."""

    def answer(self) -> Answer:
        verdict = decide(self.game.position, limits=self.limits)
        return Answer(
            {"verdict": verdict}, verdict=verdict, has_unknowns=verdict is Verdict.UNKNOWN
        )


class StatusQuestion(Question):
    """Whether the game is won, has no more moves, or can finish by itself."""

    def answer(self) -> Answer:
        return Answer({**vars(status(self.game.position))})


@dataclass(frozen=True)
class SolveQuestion(Question):
    """A short win, or else the first found, the shortest, or the line with the best score."""

    quick: bool = False
    shortest: bool = False
    best_score: bool = False
    max_moves: int | None = None

    def answer(self) -> Answer:
        """Solve the game.

        After Ctrl-C, a long search gives its best so far, with the limit "cancelled".
        """
        if [self.quick, self.shortest, self.best_score].count(True) > 1:
            raise ClashError("quick", "shortest", "best_score")
        position = with_every_card(self.game.position)
        if self.best_score:
            check_best_score(position.rules, self.max_moves)
        result = self._result(position)
        proof = self._proof_of_loss(position, result)
        playback = with_knot(Playback(position, result.moves, ending="Stop here."), proof)
        has_unknowns = result.verdict is Verdict.UNKNOWN
        if isinstance(result, BestScore) and position.rules.scoring is Scoring.VEGAS:
            has_unknowns |= not result.optimal
        first = {"verdict": result.verdict, "moves": result.moves, "length": result.length}
        return Answer(
            self.json_with(first | vars(result), proof),
            self._words(result, proof, playback),
            result.verdict,
            result.moves,
            has_unknowns,
            page=lambda: Page(self.game, [*self._headline(result)], [playback]),
        )

    def _proof_of_loss(self, position: Position, result: Result) -> Proof | None:
        """Why there is no win, if there is none. An interrupted search looks for no knot."""
        if result.verdict is Verdict.UNWINNABLE and result.lower_bound is not None:
            return too_long(result.lower_bound)
        if result.limit is Limit.CANCELLED:
            return None
        return brief_proof(position, result.verdict, self.limits)

    @property
    def _effort(self) -> Effort:
        if self.quick:
            return Effort.QUICK
        return Effort.SHORTEST if self.shortest else Effort.SHORT

    def _result(self, position: Position) -> Result:
        results: list[Result] = []
        try:
            if self.best_score or needs_points(position.rules):
                warn_if_at_floor(position)
            if self.best_score:
                results.extend(ever_better_scores(position, self.limits, keeps_on=True))
            else:
                results.extend(
                    ever_better_results(position, self._effort, self.limits, self.max_moves)
                )
        except KeyboardInterrupt:
            if not ((self.shortest or self.best_score) and results):
                raise
            return dataclasses.replace(results[-1], limit=Limit.CANCELLED)
        return results[-1]

    def _words(self, result: Result, proof: Proof | None, playback: Playback) -> Iterator[Block]:
        """The printed solution. So that it can be read back, only moves come after its deal."""
        cost = f"({counted(result.nodes, 'node')}, {duration(result.seconds)})"
        *first, last = self._headline(result)
        yield Board(playback.start)
        yield from which_position(self.game)
        yield from first
        yield last._replace(aside=cost)
        yield from why_lost(proof, has_more=result.lower_bound is None)
        yield Paragraph(aside=self._deal_line(playback.start))
        if playback.moves:
            yield Paragraph()
            yield playback
        if isinstance(result, BestScore) and result.moves and result.cards_home < len(DECK):
            yield Paragraph()
            yield Paragraph(text=f"# {_where_to_stop(result, playback.start.rules)}")

    def _deal_line(self, position: Position) -> str:
        if not self.game.moves and (name := seed_name(self.game)):
            return f"Deal: {name}"
        from ..deals.moves.solutions import deal_line  # and every format's reader

        return deal_line(position)

    def _headline(self, result: Result) -> Iterator[Paragraph]:
        """The verdict, and what is known of the line that was found."""
        verdict = result.verdict
        name = verdict.capitalize()
        rules = self.game.start.rules
        if verdict is Verdict.UNKNOWN and result.lower_bound is not None:
            text = f": it can be done, but perhaps {within('not', self.max_moves)}."
            yield cut_short(f"{text} {_at_least(result)} Then ", result.limit, name, verdict)
        elif verdict is Verdict.UNKNOWN:
            yield cut_short(": ", result.limit, name, verdict)
        elif rules.goal and self.game.position.is_won:
            yield Paragraph(
                name, ": the goal is met already, so there is nothing to play.", verdict
            )
        elif verdict is Verdict.UNWINNABLE:
            wins = win_words(rules).wins
            if result.lower_bound is not None:  # there is a win, but it is too long
                wins = within(wins, self.max_moves)
            yield Paragraph(name, f": no line of play {wins}, even with every card known.", verdict)
            if isinstance(result, BestScore):
                yield _best_of_loss(result, rules)
        else:
            yield self._about_win(result)

    def _about_win(self, result: Result) -> Paragraph:
        """A win's length and score, and whether it is the best that was asked for."""
        rules = self.game.start.rules
        score = score_text(result.score, rules)
        text = f" in {counted(result.length, 'move')}, for a score of {score}."
        if rules.goal:
            text = f": the goal is met{text}"
        win = Paragraph("Winnable", text, Verdict.WINNABLE)
        if isinstance(result, BestScore):
            if result.optimal:
                return _followed_by(win, "No win scores more.")
            return _not_proved(win, "highest", result.limit)
        if result.minimal:
            return _followed_by(win, "No line is shorter." if rules.goal else "No win is shorter.")
        if self.shortest:
            return _not_proved(_followed_by(win, _at_least(result)), "shortest", result.limit)
        if result.limit:
            text += " It is not as short as usual: "
            return cut_short(text, result.limit, win.lead, win.verdict)
        return win


def _at_least(result: Result) -> str:
    return f"It takes at least {counted(result.lower_bound or 0, 'move')}."


def _where_to_stop(result: BestScore, rules: Rules) -> str:
    """The last word on a line for the best score that does not win."""
    if not result.optimal:
        return "Stop there."
    if rules.scoring is Scoring.VEGAS:
        return "Stop there: no more cards can get home."
    return "Stop there: no line scores more."


def _best_of_loss(result: BestScore, rules: Rules) -> Paragraph:
    """What the best line of a lost game comes to."""
    cards = counted(result.cards_home, "card")
    score = score_text(result.score, rules)
    ending = f"in {counted(result.length, 'move')}" if result.moves else "as it stands"
    if rules.scoring is Scoring.STANDARD:
        best = Paragraph(text=f"The best line found scores {score}: {ending}, with {cards} home.")
        if result.optimal:
            return _followed_by(best, "No line scores more.")
        return _not_proved(best, "highest", result.limit)
    payout = f"{cards} can get home: {ending}, for a score of {score}."
    if result.optimal:
        return Paragraph(text=f"At most {payout}")
    return _not_proved(Paragraph(text=f"At least {payout}"), "most", result.limit)


def _followed_by(paragraph: Paragraph, sentence: str) -> Paragraph:
    return paragraph._replace(text=f"{paragraph.text} {sentence}")


def _not_proved(paragraph: Paragraph, best: str, limit: Limit | None) -> Paragraph:
    """Add that a line is not proved to be the `best`, such as "shortest", and why not."""
    text = f"{paragraph.text} Not proved the {best}"
    if limit:
        return cut_short(f"{text}: ", limit, paragraph.lead, paragraph.verdict)
    return paragraph._replace(text=text, needs=More.THAN_USUAL_TIME)
