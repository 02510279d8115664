"""Why a game is lost: a knot that the checker has been through, and what rule would win it."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engine import exact
from ..engine.best_score import ever_better_scores
from ..engine.limits import (
    NO_LIMITS,
    Clock,
    Limit,
    Limits,
    UndecidedError,
    Verdict,
    expect_limits,
    or_usual_nodes,
)
from ..engine.verdicts import ProofKind, decision, kind_of_proof
from ..game.bounds import cards_needed, most_points
from ..game.cards import DECK, Card
from ..game.game import with_every_card, with_lone_card_deduced
from ..game.position import Position, expect_position, has_missed_goal, without_goal
from ..game.rules import Rules
from ..game.scoring import needs_points
from ..game.wording import counted, missed_goal, score_text
from ..proof.checker import Knot
from .knot_facts import KnotFacts
from .knot_story import CardNames, Passage, Story
from .knots import BRIEF, THOROUGH, ProofBudget, checked_knot, whole_knot
from .unseen_story import covering_cards, summary_of_unseen, unseen_story

_NODES_TO_BLAME = 50_000
_NODES_FOR_POINTS = 20_000_000
_PASSES = "The passes run out: with more of them, it could be won."
_ORDER = "The order of the stock is to blame: with any stock card to hand, it could be won."
_TOO_MANY = "Too many cards are involved for a short reason."

Change = dict[str, int | bool]


class Proof(NamedTuple):
    """Why a game is lost: a knot, whether the checker has confirmed it, and the reason in words.

    There may be no knot. With unknown cards, a game can be lost although the known ones hold none.
    """

    knot: Knot | None
    checked: bool
    summary: Passage  # for a line beside a verdict
    in_brief: Passage  # the first stuck card, and why
    in_full: Passage
    limit: Limit | None = None  # if the time ran out before there was a story
    stuck: tuple[Card, ...] = ()  # the cards that the story starts from
    blames_auto_home: bool = False

    @property
    def knot_cards(self) -> tuple[Card, ...]:
        """The knot's cards, to be pointed out. The whole pack would point to nothing."""
        if self.knot is None or len(self.knot.cards) == len(DECK):
            return ()
        return self.knot.cards


def knot_json(knot: Knot | None) -> dict[str, Any] | None:
    """A knot, as ``check`` reads it."""
    return None if knot is None else {"cards": [*map(str, knot.cards)], "ordered": knot.ordered}


def _without_knot(sentence: str) -> Proof:
    """The proof of a loss that has no knot, and a reason that names no card."""
    passage = Passage((sentence,))
    return Proof(None, False, passage, passage, passage)


def nothing_turns(view: Position, budget: ProofBudget, clock: Clock) -> Proof:
    """The proof for a position in which the search has found that no ``??`` can be turned."""
    summary = summary_of_unseen(view)
    story = unseen_story(view, budget, clock)
    in_full = story.in_full if story else summary
    stuck = story.stuck if story else tuple(covering_cards(view).values())
    if view.rules.goal:
        no_way = "The cards that are known cannot meet the goal."
        in_full = in_full._replace(sentences=(*in_full.sentences, no_way))
    return Proof(None, False, summary, in_full, in_full, stuck=stuck)


def _every_layout(view: Position) -> Proof:
    """The proof for a position that has been found lost in every order of its few ``??``."""
    names = CardNames()
    unseen = names.the(*view.unknown_cards)
    passage = names.passage([f"Only {unseen} are unseen, and it is lost wherever each one lies."])
    return Proof(None, False, passage, passage, passage)


def lost_to_auto_home(is_all_known: bool) -> Proof:
    """The proof for a position that is lost just because cards go home by themselves."""
    could = "could be won" if is_all_known else "could go on"
    blame = f"The cards that go home by themselves are to blame: without that, the game {could}."
    return _without_knot(blame)._replace(blames_auto_home=True)


def prove_loss(position: Position, budget: ProofBudget, clock: Clock) -> Proof:
    """The proof for a position that has been found lost."""
    if why := _why_too_few(position, clock):
        return _without_knot(why)
    knot, found = checked_knot(position, budget, clock, is_for_story=True)
    if found.facts:
        story = Story(position, KnotFacts(position, knot, found.facts))
        return Proof(
            knot, True, story.summary(), story.in_brief(), story.in_full, stuck=story.stuck
        )
    if limit := clock.limit_reached():
        summary = "There was no time to find the reason."
    else:
        summary = _rule_to_blame(position, clock) or _TOO_MANY
    return _without_knot(summary)._replace(knot=knot, checked=bool(found.check.valid), limit=limit)


def is_loss_confirmed(position: Position, clock: Clock) -> bool:
    """Whether the checker confirms a position that has been found lost. This makes no story."""
    if _why_too_few(position, clock):
        return False
    _, found = checked_knot(position, THOROUGH, clock, is_for_story=False)
    return bool(found.check.valid)


def _why_too_few(position: Position, clock: Clock) -> str | None:
    """Why any goal of points cannot be met, unless it is that too few cards can get home."""
    points = position.rules.goal.points
    if points is None:
        return None
    if has_missed_goal(position):
        return missed_goal(position)
    if cards_needed(position) > len(DECK):
        most = score_text(most_points(position), position.rules)
        return f"Even with every card home, the score can be at most {most}."
    if needs_points(position.rules) and not position.unknown_cards:
        limits = dataclasses.replace(clock.limits_left(), max_nodes=_NODES_FOR_POINTS)
        found = exact.decide(position, limits)
        if found.verdict is not Verdict.UNWINNABLE:
            lines = "every line"
            if len(position.rules.goal) > 1:
                lines += " that gets the goal's cards home"
            return f"The search has tried {lines}, and each scores under {points}."
    return None


def _rule_to_blame(position: Position, clock: Clock) -> str | None:
    """A sentence on the rule that loses the game, for a knot that is too large to explain."""
    if position.unknown_cards:
        return None
    rules = position.rules
    limits = dataclasses.replace(clock.limits_left(), max_nodes=_NODES_TO_BLAME)
    for draw, sentence in (rules.draw, _PASSES), (1, _ORDER):
        other = dataclasses.replace(rules, draw=draw, passes=None)
        changed = dataclasses.replace(position, rules=other)
        if other != rules and decision(changed, limits).verdict is Verdict.WINNABLE:
            return sentence
    return None


def too_long(least: int) -> Proof:
    """The proof for a loss that is due to a limit on moves: no win is shorter than `least`."""
    return _without_knot(f"It would take at least {counted(least, 'move')}, and perhaps more.")


def brief_proof(position: Position, verdict: Verdict | None, limits: Limits) -> Proof | None:
    """A proof that takes little work, to go beside a `verdict`. None unless that is a loss."""
    if verdict is not Verdict.UNWINNABLE:
        return None
    if len(position.unknown_cards) > 1:
        return prove_loss_unseen(position, BRIEF, Clock(limits))
    return prove_loss(with_every_card(position), BRIEF, Clock(limits))


def prove_loss_unseen(view: Position, budget: ProofBudget, clock: Clock) -> Proof | None:
    """The proof that a position is lost whatever its ``??`` are, or None if none is found."""
    match kind_of_proof(view, clock):
        case ProofKind.KNOT:
            return prove_loss(view, budget, clock)
        case ProofKind.NOTHING_TURNS:
            return nothing_turns(view, budget, clock)
        case ProofKind.EVERY_LAYOUT:
            return _every_layout(view)
    return None


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """Whether `position` is lost, and why.

    A lost game has a `knot`, and `sentences` about it. `checked` says that the checker has
    confirmed it. `most_home` is the most cards that can get home. `winnable_with` has the smallest
    changes of one rule that would win, like ``{"draw": 1}``. Those two are None where an unknown
    card hides them, or a `limit`.
    """

    verdict: Verdict
    position: Position
    knot: Knot | None = None
    checked: bool = False
    sentences: tuple[str, ...] = ()
    most_home: int | None = None
    winnable_with: tuple[Change, ...] | None = None
    limit: Limit | None = None


def explain(position: Position, *, limits: Limits = NO_LIMITS) -> Explanation:
    """Why `position` is lost, if it is. The time limit is for the whole explanation.

    With cards that are ``??``, it is lost if the known ones hold a knot. It is also lost, with no
    knot to show, if no ``??`` can be turned, or a few lose in every order. Otherwise it is unknown.
    """
    explanation, _ = explained(position, limits)
    return explanation


def explained(position: Position, limits: Limits) -> tuple[Explanation, Proof | None]:
    """What `explain` gives, and for a loss the proof that its sentences come from."""
    expect_position(position)
    expect_limits(limits)
    position = with_lone_card_deduced(position)
    rules = position.rules
    is_all_known = not position.unknown_cards
    clock = Clock(limits)

    found = exact.decide_knot(position, whole_knot(position), limits)
    if found.verdict is Verdict.WINNABLE and is_all_known and needs_points(rules):
        found = decision(position, clock.limits_left())
    if found.verdict is Verdict.WINNABLE and is_all_known:
        home = None if rules.goal else len(DECK)
        won = Explanation(
            verdict=found.verdict, position=position, most_home=home, winnable_with=()
        )
        return won, None

    proof = None
    if found.verdict is Verdict.UNWINNABLE:
        proof = prove_loss(position, THOROUGH, clock)
    elif not is_all_known and not found.limit:
        proof = prove_loss_unseen(position, THOROUGH, clock)
    if proof is None:
        unknown = Explanation(verdict=Verdict.UNKNOWN, position=position, limit=found.limit)
        return unknown, None
    return _explanation_of_loss(position, proof, clock), proof


def _explanation_of_loss(position: Position, proof: Proof, clock: Clock) -> Explanation:
    """Add to a proof how well the game can still do, and what rule would win it."""
    sentences = proof.in_full.sentences
    most_home = None
    changes = None
    limit = None
    if not position.unknown_cards:
        if needs_points(position.rules) and len(position.rules.goal) == 1:
            *_, best = ever_better_scores(
                without_goal(position), clock.limits_left(), keeps_on=False
            )
            sentences += (f"The best line found scores {best.score}.",)
        most = exact.decide(position, clock.limits_left(), counts_home=True)
        limit = most.limit
        if not limit:
            most_home = most.cards_home
        try:
            changes = tuple(_winning_changes(position, clock))
        except UndecidedError as error:
            limit = limit or error.limit
    return Explanation(
        verdict=Verdict.UNWINNABLE,
        position=position,
        knot=proof.knot,
        checked=proof.checked,
        sentences=sentences,
        most_home=most_home,
        winnable_with=changes,
        limit=limit or proof.limit,
    )


def _winning_changes(position: Position, clock: Clock) -> Iterator[Change]:
    """The smallest change to each of the draw, the passes and worrying back that wins, if any."""
    rules = position.rules

    def wins(changed: Rules) -> bool:
        limits = clock.limits_left()
        if needs_points(rules):
            limits = or_usual_nodes(limits, _NODES_FOR_POINTS)
        return decision(dataclasses.replace(position, rules=changed), limits).is_yes()

    more_passes_win = rules.passes is not None and wins(dataclasses.replace(rules, passes=None))
    for draw in range(rules.draw - 1, 0, -1):
        if wins(dataclasses.replace(rules, draw=draw)):
            yield {"draw": draw}
            break
    if more_passes_win and rules.passes is not None:
        passes = rules.passes + 1
        while not wins(dataclasses.replace(rules, passes=passes)):
            passes += 1
        yield {"passes": passes}
    if not rules.worry_back and wins(dataclasses.replace(rules, worry_back=True)):
        yield {"worry_back": True}
