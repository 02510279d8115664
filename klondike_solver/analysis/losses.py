"""Why a game is lost: a knot that the checker has been through, and what rule would win it."""

import dataclasses
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engine import exact
from ..engine.exact import UndecidedError
from ..engine.limits import NO_LIMITS, Clock, Limit, Limits, Verdict, expect_limits, or_usual_nodes
from ..game.bounds import cards_needed, most_points
from ..game.cards import DECK
from ..game.errors import InternalError
from ..game.game import with_every_card, with_lone_card_deduced
from ..game.position import Position, expect_position, has_missed_goal, without_goal
from ..game.scoring import needs_points
from ..game.wording import counted, missed_goal, score_text
from ..proof import Knot, KnotGame, KnotState, check_knot
from ..search.best_score import ever_better_scores
from ..search.knots import Ground, ground_for_loss, smaller_knots, whole_knot
from ..search.verdicts import decision
from .knot_story import Facts, Story, why_nothing_turns

_NODES_TO_BLAME = 50_000
_NODES_FOR_POINTS = 20_000_000
_PASSES = "The passes run out: with more of them, it could be won."
_ORDER = "The order of the stock is to blame: with any stock card to hand, it could be won."
_EVERY_LAYOUT = "It has been searched with the unknown cards in every order."

Change = dict[str, int | bool]


class Allowance(NamedTuple):
    """A fixed amount of work on a proof."""

    knots: int  # how many to find
    nodes_each: int  # for each card that is freed
    states: int  # for the checker


BRIEF = Allowance(knots=1, nodes_each=3000, states=3000)
THOROUGH = Allowance(knots=3, nodes_each=30_000, states=200_000)


class Proof(NamedTuple):
    """A knot, whether the checker has confirmed it, and what it comes to, in short and in full.

    With unknown cards, a game can be lost although the known ones hold no knot.
    """

    knot: Knot | None
    checked: bool
    summary: str
    paragraphs: tuple[str, ...]


def knot_json(knot: Knot | None) -> dict[str, Any] | None:
    """A knot, as ``check`` reads it."""
    return None if knot is None else {"cards": [*map(str, knot.cards)], "ordered": knot.ordered}


def _without_knot(*paragraphs: str) -> Proof:
    return Proof(None, False, paragraphs[0], paragraphs)


def nothing_turns(view: Position) -> Proof:
    """The proof for a position in which the search has found that no ``??`` can be turned."""
    no_way = ["The cards that are known cannot meet the goal."] * bool(view.rules.goal)
    return _without_knot(*why_nothing_turns(view), *no_way)


def prove_loss(position: Position, allowance: Allowance, clock: Clock) -> Proof:
    """The smallest knot found that is quick to check, or else the smallest of all.

    The position must have been found lost. If the checker wins, that is our bug.
    """
    if (points := position.rules.goal.points) is not None and (
        why := _why_too_few(position, points)
    ):
        return _without_knot(why)
    found = smaller_knots(position, allowance.nodes_each, clock)
    knots = sorted(dict.fromkeys(itertools.islice(found, allowance.knots)), key=lambda k: len(k[0]))
    tries = [(knot, BRIEF.states) for knot in knots if knots[1:]] + [(knots[0], allowance.states)]
    for knot, most_states in tries:
        if facts := _facts_about(position, knot, most_states, clock):
            story = Story(position, facts)
            return Proof(knot, True, story.summary(), tuple(story.paragraphs()))
    summary = _rule_to_blame(position, clock) or "Too many cards are involved for a short reason."
    return Proof(knots[0], False, summary, (summary,))


def _why_too_few(position: Position, points: int) -> str | None:
    """Why a goal's points cannot be had, unless it is that too few cards can get home."""
    if has_missed_goal(position):
        return missed_goal(position)
    if cards_needed(position) > len(DECK):
        most = score_text(most_points(position), position.rules)
        return f"Even with every card home, the score can be at most {most}."
    if needs_points(position.rules) and not position.unknown_cards:
        found = exact.decide(position, Limits(max_nodes=_NODES_FOR_POINTS))
        if found.verdict is not Verdict.UNWINNABLE:
            has_cards = " that gets the goal's cards home" * (len(position.rules.goal) > 1)
            return f"The search has tried every line{has_cards}, and each scores under {points}."
    return None


def _rule_to_blame(position: Position, clock: Clock) -> str | None:
    """What can still be said when a knot's game is too large to go through."""
    rules = position.rules
    limits = dataclasses.replace(clock.limits_left(), max_nodes=_NODES_TO_BLAME)
    for draw, sentence in () if position.unknown_cards else ((rules.draw, _PASSES), (1, _ORDER)):
        other = dataclasses.replace(rules, draw=draw, passes=None)
        changed = dataclasses.replace(position, rules=other)
        if other != rules and decision(changed, limits).verdict is Verdict.WINNABLE:
            return sentence
    return None


def too_long(least: int) -> Proof:
    """The reason for a loss that a limit on moves has caused."""
    return _without_knot(f"It would take at least {counted(least, 'move')}, and perhaps more.")


def brief_proof(position: Position, verdict: Verdict | None, limits: Limits) -> Proof | None:
    """The same with little work, for wherever a verdict is reported. None unless it is a loss."""
    if verdict is not Verdict.UNWINNABLE:
        return None
    if len(position.unknown_cards) > 1:
        return prove_loss_unseen(position, BRIEF, Clock(limits))
    return prove_loss(with_every_card(position), BRIEF, Clock(limits))


def prove_loss_unseen(view: Position, allowance: Allowance, clock: Clock) -> Proof | None:
    """The proof that a position is lost whatever its ``??`` are, if one is found."""
    ground = ground_for_loss(view, clock)
    if ground is None or ground is Ground.KNOT:
        return ground and prove_loss(view, allowance, clock)
    return nothing_turns(view) if ground is Ground.NOTHING_TURNS else _without_knot(_EVERY_LAYOUT)


def _facts_about(position: Position, knot: Knot, most_states: int, clock: Clock) -> Facts | None:
    facts = Facts(KnotGame(position, knot))

    def note(state: KnotState) -> bool:
        facts.add(state)
        return not clock.limit_reached()

    check = check_knot(position, knot, most_states, note)
    if check.valid is False:
        raise InternalError("the checker has refuted its proof of a loss", position)
    return facts if check.valid else None


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """Whether `position` is lost, and why.

    A lost game has a `knot`, and `sentences` about it. `checked` says that the plain checker has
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
    expect_position(position)
    expect_limits(limits)
    position = with_lone_card_deduced(position)
    is_all_known = not position.unknown_cards
    clock = Clock(limits)
    verdict, limit, *_ = exact.decide_knot(position, whole_knot(position), limits)
    if verdict is Verdict.WINNABLE and is_all_known and needs_points(position.rules):
        verdict, limit, *_ = decision(position, clock.limits_left())
    if verdict is Verdict.WINNABLE and is_all_known:
        home = None if position.rules.goal else len(DECK)
        return Explanation(verdict=verdict, position=position, most_home=home, winnable_with=())
    proof, most_home, changes = None, None, None
    if verdict is Verdict.UNWINNABLE:
        proof = prove_loss(position, THOROUGH, clock)
    elif not is_all_known and not limit:
        proof = prove_loss_unseen(position, THOROUGH, clock)
    if proof is None:
        return Explanation(verdict=Verdict.UNKNOWN, position=position, limit=limit)

    sentences = proof.paragraphs
    if is_all_known and needs_points(position.rules) and len(position.rules.goal) == 1:
        *_, best = ever_better_scores(without_goal(position), clock.limits_left(), keeps_on=False)
        sentences += (f"The best line found scores {best.score}.",)
    if is_all_known:
        _, limit, _, cards, *_ = exact.decide(position, clock.limits_left(), counts_home=True)
        most_home = None if limit else cards
        try:
            changes = tuple(_winning_changes(position, clock))
        except UndecidedError as error:
            limit = limit or error.args[0]
    return Explanation(
        verdict=Verdict.UNWINNABLE,
        position=position,
        knot=proof.knot,
        checked=proof.checked,
        sentences=sentences,
        most_home=most_home,
        winnable_with=changes,
        limit=limit or (None if proof.checked else clock.limit_reached()),
    )


def _winning_changes(position: Position, clock: Clock) -> Iterator[Change]:
    """Of fewer cards a draw, more passes and worrying back, the least of each that wins."""
    rules = position.rules

    def wins(rule: str, value: Any) -> bool:
        changed = dataclasses.replace(position, rules=dataclasses.replace(rules, **{rule: value}))
        limits = clock.limits_left()
        if needs_points(rules):
            limits = or_usual_nodes(limits, _NODES_FOR_POINTS)
        return decision(changed, limits).is_yes()

    choices: dict[str, Iterable[int]] = {"draw": range(rules.draw - 1, 0, -1)}
    if rules.passes is not None and wins("passes", None):
        choices["passes"] = itertools.count(rules.passes + 1)
    for rule, values in (choices | {"worry_back": [True] * (not rules.worry_back)}).items():
        yield from itertools.islice(({rule: each} for each in values if wins(rule, each)), 1)
