"""Were these moves legal? Which of them lost the game, and which were mistakes?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..analysis.losses import THOROUGH, Proof, prove_loss
from ..analysis.mistakes import LABELS, LEAST_COSTS, Mistake
from ..analysis.review import Review, ReviewOutcome, game_to_review, is_in_play, reviewed, was_won
from ..deals.games import format_position
from ..engine.limits import Clock, Verdict
from ..game.game import Game, with_lone_card_deduced
from ..game.moves import Moves, length_of
from ..game.position import Position, deck_of, has_missed_goal, seen_so_far
from ..game.rules import Rules
from ..game.wording import (
    counted,
    in_words,
    listed,
    missed_goal,
    narrated,
    percent,
    score_text,
    victory,
)
from ..search.solver import solve
from .answers import Answer, Page, Question, why_lost, with_knot
from .words import Block, Board, Choices, Say, Track, aim_of, cut_short, keeping, what_is_won

_FOR_REVIEW = THOROUGH._replace(states=30_000)
_STILL_IN_PLAY = Say(
    text="The game is still being played, so this does not say whether it can be won.",
    advice="hindsight",
)
_CAUSES = {
    "mistake": " That was a mistake: even from what you could see, it lowered your chance.",
    "bad luck": " That was bad luck: from what you could see, no other move was much better.",
    None: "",
}
_MOST_CARDS_IN_FULL = 2
_ONLY_IF_GIVEN = "mistakes", "chances", "luck", "limit"


class ReplayQuestion(Question):
    """The score and the position that a game's moves reach."""

    def answer(self) -> Answer:
        game, end, length = self.game, self.game.position, length_of(self.game.moves)
        text = f": {counted(length, 'move')}, for a score of {score_text(end.score, end.rules)}."
        if was_won(game):
            say = Say(victory(end.rules), text)
        elif has_missed_goal(end):
            say = Say("The goal was missed", f"{text} A game ends with its last card.")
        else:
            say = Say("Every move is legal", text)
        state = {"won": was_won(game), "score": end.score, "position": format_position(end)}
        track = Track(with_lone_card_deduced(game.start), game.moves)
        return Answer(
            self.fields(state, {"moves": game.moves, "length": length}),
            [say] if end.is_won else [Board(end), say],
            moves=game.moves,
            page=lambda: Page(game.restarted(), [say], [track]),
        )


@dataclass(frozen=True)
class ReviewQuestion(Question):
    """The move that lost a game. A `fair` review also marks each by what the player could see."""

    fair: bool = False

    def answer(self) -> Answer:
        game = game_to_review(self.game.start, self.game.moves, self.fair)
        return self._answer(game, may_spoil=not self.fair)

    def answer_for_board(self, shows_verdicts: bool) -> Answer:
        """For a screen that may be showing verdicts already, and so need not keep them back."""
        return self._answer(self.game, may_spoil=shows_verdicts)

    def _answer(self, game: Game, may_spoil: bool) -> Answer:
        """Unless it `may_spoil` a game that is still being played, that gets no hindsight."""
        has_hindsight = may_spoil or not is_in_play(game, self.limits)
        found, proof = reviewed(game, self.limits, self.fair, has_hindsight), None
        game = game if has_hindsight else game.as_seen()
        is_all_known = has_hindsight and not game.start.unknown_cards
        is_hidden = found.outcome is ReviewOutcome.UNKNOWN and is_all_known
        # The knot is that which the losing move tied, or that the deal had, or that there is now.
        knot_at = found.losing_move or len(game.moves) * is_hidden
        if found.verdict is Verdict.UNWINNABLE:
            proof = prove_loss(game.positions[knot_at], _FOR_REVIEW, Clock(self.limits))
        track = with_knot(Track(game.start, game.moves, turning_point=knot_at * bool(proof)), proof)
        outcome = self._outcome(found) if has_hindsight else [_STILL_IN_PLAY]

        def page() -> Page:
            paragraphs = [*self._sums(found), *outcome]
            tracks = self._tracks(game, found, track)
            return Page(self.game.restarted(), paragraphs, tracks, numbers_redeals=True)

        own = {k: v for k, v in vars(found).items() if v is not None or k not in _ONLY_IF_GIVEN}
        own |= {"mistakes": [*map(vars, found.mistakes)]} if found.mistakes else {}
        fields, words = self.fields(own, proof=proof), self._words(game, found, outcome, proof)
        is_open = is_hidden or bool(self.fair and found.limit)
        return Answer(fields, words, found.verdict, found.better, proof, is_open, page)

    def _sums(self, found: Review) -> list[Say]:
        return (summary_of(found) or [not_judged(found)]) if self.fair else []

    def _outcome(self, found: Review) -> list[Say]:
        """What became of the game. Beside a fair review, what needs every card is labelled."""
        says = self._headline(found)
        if self.fair and found.outcome not in (ReviewOutcome.WON, ReviewOutcome.UNKNOWN):
            says[0] = says[0]._replace(lead=f"With hindsight: {says[0].lead}")
        if has_missed_goal(end := self.game.position) and not was_won(self.game):
            says.insert(0, Say(missed_goal(end), verdict=Verdict.UNWINNABLE))
        return says

    def _headline(self, found: Review) -> list[Say]:
        name, verdict, rules = found.outcome.capitalize(), found.verdict, self.game.start.rules
        harm = _harm_of_loss(rules)
        if number := found.losing_move:
            lead = f"Move {number} of {len(self.game.moves)} {harm}."
            return [Say(lead, _CAUSES[found.cause], verdict)]
        if found.outcome is ReviewOutcome.LOST_FROM_THE_DEAL and not deck_of(self.game.start):
            cause = f": there was no way to {aim_of(rules)} from the position that they start from."
            return [Say("Lost before these moves", cause, verdict)]
        if found.outcome is ReviewOutcome.LOST_FROM_THE_DEAL:
            cause = f": there was no way to {aim_of(rules)}, so no move is to blame."
            return [Say(name, cause, verdict)]
        if found.outcome is ReviewOutcome.STILL_WINNABLE:
            return [Say(name, f": no move so far has {harm}.", verdict)]
        if found.outcome is ReviewOutcome.WON:
            meaning = ": the goal was met." if rules.goal else ": every card is on its foundation."
            return [Say(name, meaning, verdict)]
        subject, done = what_is_won(rules)
        if len(self.game.start.unknown_cards) > 1:
            text = f"Some cards are unknown, so it is not known if {subject} could be {done}."
            return [Say(text=text)]
        text = f"By the last move {subject} cannot be {done}, but it is not known since when."
        say = Say(name, ": a limit was reached.", Verdict.UNKNOWN, "any limit")
        return [say, Say(text=text)] if verdict is Verdict.UNWINNABLE else [say]

    def _words(
        self, game: Game, found: Review, outcome: list[Say], proof: Proof | None
    ) -> Iterator[Block]:
        if found.chances:
            yield from _fair_words(game, found, found.chances)
        if self.fair:
            yield from (*self._sums(found), Say())
        yield from outcome
        if number := found.losing_move:
            before, played = game.positions[number - 1], game.moves[number - 1 : number]
            if all(each.move != number for each in found.mistakes or ()):
                yield from (Say(text="Just before it:"), Say(), Board(before))
                yield Say("Played:", f" {in_words(before, played)}", moves=played)
            if not has_missed_goal(game.positions[number]):  # which has been said
                yield from why_lost(proof)
            if better := found.better:
                yield Say(
                    f"This {keeping(before.rules)}:", f" {in_words(before, better)}", moves=better
                )
            yield Say(text=f"Undo {counted(found.undos, 'move')} to get back there.")
        else:
            yield from why_lost(proof)

    def _tracks(self, game: Game, found: Review, played: Track) -> list[Track]:
        remarks = {each.move: _remark(game, each) for each in found.mistakes or ()}
        played = played._replace(remarks=remarks, chances=found.chances or ())
        if not (number := found.losing_move):
            return [played]
        mark = remarks.get(number, Say())
        harm = _harm_of_loss(game.start.rules)
        loss = f"With hindsight, this {harm}." if self.fair else f"This {harm}."
        remarks[number] = mark._replace(lead=f"{loss} {mark.lead}".rstrip())
        tracks = [played._replace(button="Show the losing move")]
        if found.better:
            opening = (*played.moves[: number - 1], *found.better)
            win = opening + solve(played.start.play(*opening), limits=self.limits).moves
            remark = {number: Say(f"This {keeping(game.start.rules)}.")}
            better = Track(played.start, win, turning_point=number, remarks=remark)
            tracks.append(better._replace(button="Show a better line"))
        return tracks


def _harm_of_loss(rules: Rules) -> str:
    """What a losing move did."""
    return "put the goal out of reach" if rules.goal else "lost the game"


def _fair_words(game: Game, found: Review, chances: Sequence[float]) -> Iterator[Block]:
    """Every move, and then each marked one on the board as the player saw it."""
    mistakes = {each.move: each for each in found.mistakes or ()}
    title = f"Your chance to {aim_of(game.start.rules)} after each move, from what you could see"
    rows, done = [Say(percent(chances[0]), "The start")], 0

    def row_for(number: int) -> int:
        is_plain_draw = not game.moves[number - 1].moves_a_card and number not in mistakes
        return 0 if is_plain_draw else number

    for _, group in groupby(range(1, len(chances)), row_for):
        first, done = done + 1, max(group)
        words = narrated(game.positions[first - 1], game.moves[first - 1 : done])
        mark = f"  <- {mistakes[done].label}" if done in mistakes else ""
        number = f"{first}-{done}" if done > first else done
        rows.append(Say(percent(chances[done]), f"{number}. {words}{mark}"))
    yield from (Choices(title, rows), Say())
    for each in mistakes.values():
        before = seen_so_far(game.positions[each.move - 1])
        lead, *lines = about(before, each)
        yield from (lead, Say(), Board(before))
        yield from (*lines, Say())


def about(before: Position, mistake: Mistake) -> list[Say]:
    """A marked move, the better one, and why."""
    name = f"{'an' if mistake.label == 'inaccuracy' else 'a'} {mistake.label}"
    return [
        Say(
            f"Move {mistake.move} was {name}.", f" It cost {_points(_whole_points(mistake.cost))}."
        ),
        Say("Played:", f" {in_words(before, [mistake.played])}", moves=[mistake.played]),
        Say("Better:", f" {_in_short(before, mistake.better)}", moves=mistake.better),
        Say("Why:", f" {mistake.why}"),
    ]


def _in_short(before: Position, line: Moves) -> str:
    """A long line goes by its cards alone."""
    cards = [move.card.symbol for move in line if move.moves_a_card]
    if len(cards) <= _MOST_CARDS_IN_FULL:
        return in_words(before, line)
    return f"Play the {listed(cards, ' and then the ')}"


def _remark(game: Game, mistake: Mistake) -> Say:
    better = _in_short(seen_so_far(game.positions[mistake.move - 1]), mistake.better)
    text = f"It cost {_points(_whole_points(mistake.cost))}. Better: {better}. {mistake.why}"
    return Say(f"{mistake.label.capitalize()}.", text)


def not_judged(found: Review) -> Say:
    """Why a fair review has no chances."""
    if found.limit:
        return cut_short("The moves have not been judged: ", found.limit)
    return Say(text="The moves have not been judged: no chances are known for such a game.")


def summary_of(found: Review) -> list[Say]:
    """What the player's moves and the cards each did to the chance, if it was a fair review.

    The figures are whole percentage points that add up, so luck takes up any rounding.
    """
    if found.mistakes is None or found.luck is None or not found.chances:
        return []
    first, last = found.chances[0], found.chances[-1]
    labels, costs = [it.label for it in found.mistakes], [it.cost for it in found.mistakes]
    marked = sum(map(_whole_points, costs))
    change = round(100 * last) - round(100 * first)
    slips = max(round(100 * (first + found.luck - last)) - marked, 0)
    if not found.luck:
        slips = max(-change - marked, 0)
    luck = change + marked + slips

    counts = [counted(labels.count(each), each) for each in LABELS[::-1] if each in labels]
    if counts:
        skill = f"{listed(counts).replace('cys', 'cies')}, for {_points(marked)}."
    else:
        skill = f"no one move cost as much as {_points(_whole_points(LEAST_COSTS[0]))}."
    if slips:
        skill += f" Smaller slips added up to {_points(slips)}."
    if not luck:
        fortune = "made no difference"
    else:
        fortune = f"{'added' if luck > 0 else 'took away'} {_points(abs(luck))}"
    if luck > 0 and (marked + slips > 100 * first or luck > 100 * (1 - first)):
        fortune += ", by giving back chances that your play gave up"
    total = (
        f" {round(100 * first)}% at the start, {'plus' if luck >= 0 else 'less'} {abs(luck)} for "
        f"luck, less {marked + slips} for play, leaves {round(100 * last)}%."
    )
    return [
        Say("Your play:", f" {skill}"),
        Say("Your luck:", f" the cards that turned {fortune}."),
        Say("In all:", total),
    ]


def _whole_points(cost: float) -> int:
    """It is rounded down, so that it agrees with its label."""
    return int(100 * cost)


def _points(count: int) -> str:
    return counted(count, "percentage point")
