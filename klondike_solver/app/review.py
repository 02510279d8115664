"""Were these moves legal? Which of them lost the game, and which were mistakes?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..analysis.losses import THOROUGH, Proof, prove_loss
from ..analysis.mistakes import LABELS, LEAST_COSTS, Mistake
from ..analysis.review import Review, ReviewOutcome, review, was_won
from ..deals.games import format_position
from ..engine.limits import Clock, Verdict
from ..game.game import Game, with_lone_card_deduced
from ..game.moves import Moves, length_of
from ..game.position import Position, deck_of
from ..game.wording import counted, in_words, listed, narrated, percent, score_text, victory
from ..search.solver import solve
from .answers import Answer, Page, Question, why_lost, with_knot
from .words import Block, Board, Choices, Say, Track, aim_of, cut_short, keeping

_FOR_REVIEW = THOROUGH._replace(states=30_000)
_MEANINGS = {
    ReviewOutcome.WON: ": every card is on its foundation.",
    ReviewOutcome.STILL_WINNABLE: ": no move so far has lost the game.",
    ReviewOutcome.LOST_FROM_THE_DEAL: ": there was no way to {}, so no move is to blame.",
}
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
        say = Say(victory(end.rules) if was_won(game) else "Every move is legal", text)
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
        found = review(self.game.start, self.game.moves, fair=self.fair, limits=self.limits)
        game, proof = Game(with_lone_card_deduced(self.game.start), self.game.moves), None
        is_hidden = found.outcome is ReviewOutcome.UNKNOWN and not game.start.unknown_cards
        # The knot is that which the losing move tied, or that the deal had, or that there is now.
        knot_at = found.losing_move or len(game.moves) * is_hidden
        if found.verdict is Verdict.UNWINNABLE:
            proof = prove_loss(game.positions[knot_at], _FOR_REVIEW, Clock(self.limits))
        track = with_knot(Track(game.start, game.moves, turning_point=knot_at * bool(proof)), proof)

        def page() -> Page:
            paragraphs = summary_of(found) + self._headline(found)
            tracks = self._tracks(game, found, track)
            return Page(self.game.restarted(), paragraphs, tracks, numbers_redeals=True)

        own = {k: v for k, v in vars(found).items() if v is not None or k not in _ONLY_IF_GIVEN}
        own |= {"mistakes": [*map(vars, found.mistakes)]} if found.mistakes else {}
        fields, words = self.fields(own, proof=proof), self._words(game, found, proof)
        is_open = is_hidden or bool(self.fair and found.limit)
        return Answer(fields, words, found.verdict, found.better, proof, is_open, page)

    def _headline(self, found: Review) -> list[Say]:
        name, verdict = found.outcome.capitalize(), found.verdict
        if number := found.losing_move:
            lead = f"Move {number} of {len(self.game.moves)} lost the game."
            return [Say(lead, _CAUSES[found.cause], verdict)]
        if found.outcome is ReviewOutcome.LOST_FROM_THE_DEAL and not deck_of(self.game.start):
            cause = ": the position that they start from cannot be won."
            return [Say("Lost before these moves", cause, verdict)]
        if found.outcome is ReviewOutcome.WON and self.game.start.rules.goal:
            return [Say(name, ": the goal was met.", verdict)]
        if found.outcome in _MEANINGS:
            return [
                Say(name, _MEANINGS[found.outcome].format(aim_of(self.game.start.rules)), verdict)
            ]
        if len(self.game.start.unknown_cards) > 1:
            return [
                Say(text="Some cards are unknown, so it is not known if the game could be won.")
            ]
        lost = Say(text="The game is lost by the last move, but it is not known since when.")
        say = Say(name, ": a limit was reached.", Verdict.UNKNOWN, "any limit")
        return [say, lost] if verdict is Verdict.UNWINNABLE else [say]

    def _words(self, game: Game, found: Review, proof: Proof | None) -> Iterator[Block]:
        if found.chances:
            yield from _fair_words(game, found, found.chances)
        elif self.fair:
            yield cut_short("The moves have not been judged: ", found.limit)
        yield from self._headline(found)
        if number := found.losing_move:
            before, played = game.positions[number - 1], game.moves[number - 1 : number]
            if all(each.move != number for each in found.mistakes or ()):
                yield from (Say(text="Just before it:"), Say(), Board(before))
                yield Say("Played:", f" {in_words(before, played)}", moves=played)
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
        remarks[number] = mark._replace(lead=f"This lost the game. {mark.lead}".rstrip())
        tracks = [played._replace(button="Show the losing move")]
        if found.better:
            opening = (*played.moves[: number - 1], *found.better)
            win = opening + solve(played.start.play(*opening), limits=self.limits).moves
            remark = {number: Say(f"This {keeping(game.start.rules)}.")}
            better = Track(played.start, win, turning_point=number, remarks=remark)
            tracks.append(better._replace(button="Show a better line"))
        return tracks


def _fair_words(game: Game, found: Review, chances: Sequence[float]) -> Iterator[Block]:
    """Every move, then each marked one on the board as the player saw it, and then the sums."""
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
        before = game.positions[each.move - 1]
        lead, *lines = about(before, each)
        yield from (lead, Say(), Board(before.view()))
        yield from (*lines, Say())
    yield from summary_of(found)
    yield from (Say(), Say(text="With hindsight:"))


def about(before: Position, mistake: Mistake) -> list[Say]:
    """A marked move, the better one, and why."""
    name = f"{'an' if mistake.label == 'inaccuracy' else 'a'} {mistake.label}"
    return [
        Say(f"Move {mistake.move} was {name}.", f" It cost {_points(mistake.cost)}."),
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
    better = _in_short(game.positions[mistake.move - 1], mistake.better)
    text = f"It cost {_points(mistake.cost)}. Better: {better}. {mistake.why}"
    return Say(f"{mistake.label.capitalize()}.", text)


def summary_of(found: Review) -> list[Say]:
    """What the player's moves and the cards each did to the chance, if it was a fair review."""
    if found.mistakes is None or found.luck is None or not found.chances:
        return []
    labels, costs = [it.label for it in found.mistakes], [it.cost for it in found.mistakes]
    counts = [counted(labels.count(each), each) for each in LABELS[::-1] if each in labels]
    if counts:
        skill = f"{listed(counts).replace('cys', 'cies')}, for {_points(*costs)}."
    else:
        skill = f"no one move cost as much as {_points(LEAST_COSTS[0])}."
    rest = found.chances[0] + found.luck - sum(costs) - found.chances[-1]
    slips = f" Smaller slips added up to about {_points(rest)}." * (rest >= LEAST_COSTS[0])
    points = counted(round(100 * abs(found.luck)), "percentage point")
    luck = f"{'added' if found.luck > 0 else 'took away'} {points}"
    luck = "made no difference" if abs(found.luck) < 0.01 else luck
    return [
        Say("Your play:", f" {skill}{slips}"),
        Say("Your luck:", f" the cards that turned {luck}."),
    ]


def _points(*chances: float) -> str:
    """Their sum. Each is rounded down, so that it agrees with its label."""
    return counted(sum(int(100 * each) for each in chances), "percentage point")
