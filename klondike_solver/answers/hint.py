"""What should I play now? This is where a hint is worded."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..analysis.hints import Alternative, Hint, hint, view_for_hint
from ..analysis.losses import Proof, brief_proof
from ..engine.limits import Verdict
from ..engine.verdicts import decide, status
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..game.scoring import needs_points
from ..game.wording import as_sentence, counted, notation, percent, score_text, win_words
from ..system.files import Json
from .blocks import Block, Board, MoveTable, Paragraph, cut_short
from .questions import Answer, Question, warn_if_at_floor, why_lost, within


@dataclass(frozen=True)
class HintQuestion(Question):
    """What to play now. The options are those of `hint` in `analysis/hints.py`."""

    fair: bool = False  # use only what a player could have seen
    best_score: bool = False
    max_moves: int | None = None

    def answer(self) -> Answer:
        position = self.game.position
        found = hint(
            position,
            fair=self.fair,
            best_score=self.best_score,
            max_moves=self.max_moves,
            limits=self.limits,
        )
        if self.best_score or needs_points(position.rules):
            warn_if_at_floor(position)
        shown = view_for_hint(position, self.fair)
        proof = self._proof_of_loss(shown, found)
        alternatives = [_without_nones(each) for each in found.alternatives]
        verdicts = [found.verdict, *(each.verdict for each in found.alternatives)]
        return Answer(
            self.json_with(_without_nones(found) | {"alternatives": alternatives}, proof),
            self._words(shown, found, proof),
            found.verdict,
            found.moves,
            has_unknowns=Verdict.UNKNOWN in verdicts,
        )

    def _proof_of_loss(self, position: Position, found: Hint) -> Proof | None:
        """Why the game is lost, if it is. A win that is only too long has no such reason."""
        verdict = found.verdict
        if self.max_moves is not None and verdict is Verdict.UNWINNABLE:
            verdict = decide(position, limits=self.limits)
        return brief_proof(position, verdict, self.limits)

    @property
    def _is_for_points(self) -> bool:
        return self.best_score and self.game.start.rules.scoring is Scoring.STANDARD

    def _words(self, position: Position, found: Hint, proof: Proof | None) -> Iterator[Block]:
        """The board, the verdict, the hint, and then how the other moves do."""
        rules = position.rules
        yield Board(position)
        if position.is_won:
            yield Paragraph(f"{win_words(rules).victory}.", verdict=Verdict.WINNABLE)
            return
        if found.verdict:
            yield Paragraph(self._verdict_sentence(found.verdict), verdict=found.verdict)
            yield from why_lost(proof)
        if not found.moves:
            if self.max_moves is None:
                yield Paragraph(text=self._why_stop(position))
            return

        yield from self._hint_words(position, found)
        if found.mode == "exact" and found.verdict is not Verdict.UNWINNABLE:
            yield MoveTable("Other moves", [_row_for(each, rules) for each in found.alternatives])
        elif found.mode == "fair" and not found.verdict:
            yield from _chances(found, rules)

    def _hint_words(self, position: Position, found: Hint) -> Iterator[Paragraph]:
        """What the hints can achieve in a lost game, the move itself, and why to make it."""
        if found.most_home is not None and not self._is_for_points:
            if found.most_home == sum(position.foundations):
                yield Paragraph(
                    text="No more cards can get home, but the hints turn what cards they can."
                )
            else:
                cards = counted(found.most_home, "card")
                yield Paragraph(text=f"At most {cards} can get home, and the hints lead there.")
        reason = f" This {found.reason}." if found.mode == "exact" else ""
        yield Paragraph("Hint:", f" {found.text}.{reason}", moves=found.moves)
        if found.score is not None:
            score = score_text(found.score, position.rules)
            yield Paragraph(text=f"That line ends with a score of {score}.")
        if found.limit:
            yield cut_short("There may be a better line: ", found.limit)
        if found.advantage:
            yield Paragraph("Why:", f" {found.advantage}")

    def _verdict_sentence(self, verdict: Verdict) -> str:
        rules = self.game.start.rules
        can = within(
            "the goal can be met" if rules.goal else "this position can be won", self.max_moves
        )
        if verdict is Verdict.WINNABLE:
            return as_sentence(can)
        if verdict is Verdict.UNKNOWN:
            return f"Whether {can} is unknown: a limit was reached."
        if rules.goal or self.max_moves is not None:
            return f"No line of play {within(win_words(rules).wins, self.max_moves)}."
        return "This position is lost: no line of play wins."

    def _why_stop(self, position: Position) -> str:
        """Why there is no move to advise."""
        if status(position).stuck:
            return "No useful move is left: no card can be turned, and no more can get home."
        if self._is_for_points:
            return "Stop here: no line was found that scores more."
        return "Stop here: no way was found to turn a card and keep those that are home."


def _without_nones(found: Hint | Alternative) -> Json:
    """The fields that have a value, as JSON."""
    return {name: value for name, value in vars(found).items() if value is not None}


def _chances(found: Hint, rules: Rules) -> Iterator[Block]:
    """A fair hint's chance, the other moves that have one, and then the rest in notation alone."""
    if found.chance is not None:
        win = win_words(rules).win
        yield Paragraph(
            text=f"Your chance to {win}, if you follow the hints: {percent(found.chance)}."
        )
    rated = [each for each in found.alternatives if each.chance is not None]
    rated.sort(key=lambda each: -(each.rating or 0))
    yield MoveTable("Other moves", [_row_for(each, rules) for each in rated])
    if rest := [f"[{notation(each.moves)}]" for each in found.alternatives if each.chance is None]:
        yield Paragraph()
        yield Paragraph(text="These can wait, or look worse:", aside=" ".join(rest))


def _row_for(other: Alternative, rules: Rules) -> Paragraph:
    """Another move, led by its verdict or, in a fair hint, by its chance."""
    if other.verdict is None:
        lead = percent(other.chance or 0)
    elif other.verdict is Verdict.WINNABLE:
        lead = win_words(rules).keeps
    elif other.verdict is Verdict.UNWINNABLE:
        lead = "loses"
    else:
        lead = "unknown"
    return Paragraph(lead, other.text, other.verdict, moves=other.moves)
