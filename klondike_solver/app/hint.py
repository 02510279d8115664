"""What should I play now? This is where a hint is worded."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..analysis.hints import Alternative, Hint, can_turn_a_card, hint, view_for_hint
from ..analysis.losses import Proof, brief_proof
from ..engine.limits import Verdict
from ..game.position import Position
from ..game.rules import Rules, Scoring
from ..game.scoring import needs_points
from ..game.wording import counted, notation, percent, score_text, victory, winning
from ..search.verdicts import decide
from .answers import Answer, Question, warn_if_at_floor, why_lost, within
from .words import Block, Board, Choices, Say, aim_of, cut_short, keeping

_STANDINGS = {
    Verdict.WINNABLE: "{Can}.",
    Verdict.UNWINNABLE: "No line of play {wins}.",
    Verdict.UNKNOWN: "Whether {can} is unknown: a limit was reached.",
}


@dataclass(frozen=True)
class HintQuestion(Question):
    """A `fair` hint uses only what a player could have seen. One for `best_score` plays for it."""

    fair: bool = False
    best_score: bool = False
    max_moves: int | None = None

    def answer(self) -> Answer:
        position = self.game.position
        aim: Any = {"fair": self.fair, "best_score": self.best_score, "max_moves": self.max_moves}
        found = hint(position, **aim, limits=self.limits)
        if self.best_score or needs_points(position.rules):
            warn_if_at_floor(position)
        known = view_for_hint(position, self.fair) or position
        verdict = found.verdict
        if self.max_moves is not None and verdict is Verdict.UNWINNABLE:
            verdict = decide(position, limits=self.limits)  # a knot is no reason for a long win
        proof = brief_proof(known, verdict, self.limits)
        others = {"alternatives": [*map(_present, found.alternatives)]}
        verdicts = [found.verdict, *(each.verdict for each in found.alternatives)]
        fields = self.fields(_present(found), others, proof=proof)
        words = self._words(known, found, proof)
        return Answer(fields, words, found.verdict, found.moves, proof, Verdict.UNKNOWN in verdicts)

    def _words(self, position: Position, found: Hint, proof: Proof | None) -> Iterator[Block]:
        for_points = self.best_score and position.rules.scoring is Scoring.STANDARD
        yield Board(position)
        if position.is_won:
            yield Say(f"{victory(position.rules)}.", verdict=Verdict.WINNABLE)
            return
        if found.verdict:
            yield from (self._standing(found.verdict), *why_lost(proof))
        if not found.moves and self.max_moves is None:
            yield Say(text=self._why_stop(position, found, for_points))
        if not found.moves:
            return
        if found.most_home == sum(position.foundations) and not for_points:
            yield Say(text="No more cards can get home, but the hints turn what cards they can.")
        elif found.most_home and not for_points:
            cards = counted(found.most_home, "card")
            yield Say(text=f"At most {cards} can get home, and the hints lead there.")
        reason = f" This {found.reason}." if found.mode == "exact" else ""
        yield Say("Hint:", f" {found.text}.{reason}", moves=found.moves)
        if found.score is not None:
            score = score_text(found.score, position.rules)
            yield Say(text=f"That line ends with a score of {score}.")
        if found.limit:
            yield cut_short("There may be a better line: ", found.limit)
        if found.advantage:
            yield Say("Why:", f" {found.advantage}")
        if found.verdict is not Verdict.UNWINNABLE and found.mode == "exact":
            yield Choices("Other moves", [_choice(it, position.rules) for it in found.alternatives])
        elif found.mode == "fair" and not found.verdict:
            yield from _chances(found, position.rules)

    def _standing(self, verdict: Verdict) -> Say:
        rules, limit = self.game.start.rules, f" {within(self.max_moves)}".rstrip()
        can = ("the goal can be met" if rules.goal else "this position can be won") + limit
        text = _STANDINGS[verdict].format(
            can=can, Can=can.capitalize(), wins=winning(rules) + limit
        )
        if verdict is Verdict.UNWINNABLE and not (limit or rules.goal):
            text = "This position is lost: no line of play wins."
        return Say(text, verdict=verdict)

    def _why_stop(self, position: Position, found: Hint, for_points: bool) -> str:
        can_turn = can_turn_a_card(position, self.limits)
        if for_points and (can_turn or found.most_home != sum(position.foundations)):
            return "Stop here: no line was found that scores more."
        if can_turn:
            return "Stop here: no way was found to turn a card and keep those that are home."
        return "No useful move is left: no card can be turned, and no more can get home."


def _present(each: Hint | Alternative) -> dict[str, Any]:
    return {name: value for name, value in vars(each).items() if value is not None}


def _chances(found: Hint, rules: Rules) -> Iterator[Block]:
    if found.chance is not None:
        chance = percent(found.chance)
        yield Say(text=f"Your chance to {aim_of(rules)}, if you follow the hints: {chance}.")
    rated = [each for each in found.alternatives if each.chance is not None]
    rated.sort(key=lambda each: -(each.rating or 0))
    yield Choices("Other moves", [_choice(each, rules) for each in rated])
    if rest := [f"[{notation(each.moves)}]" for each in found.alternatives if each.chance is None]:
        yield from (Say(), Say(text="These can wait, or look worse:", aside=" ".join(rest)))


def _choice(other: Alternative, rules: Rules) -> Say:
    effects = {"winnable": keeping(rules), "unwinnable": "loses", "unknown": "unknown"}
    lead = effects[other.verdict] if other.verdict else percent(other.chance or 0)
    return Say(lead, other.text, other.verdict, moves=other.moves)
