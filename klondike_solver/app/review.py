"""Were these moves legal? And which of them lost the game?"""

from collections.abc import Iterator

from ..analysis.losses import THOROUGH, Proof, prove_loss
from ..analysis.review import Review, ReviewOutcome, review
from ..deals.games import format_position
from ..engine.limits import Clock, Verdict
from ..game.game import Game, with_every_card, with_lone_card_deduced
from ..game.moves import length_of
from ..game.position import deck_of
from ..game.wording import cards_named, counted, in_words, score_text
from ..search.solver import solve
from .answers import Answer, Page, Question, why_lost, with_knot
from .words import Block, Board, Prose, Say, Track, sayings

_FOR_REVIEW = THOROUGH._replace(states=30_000)
_MEANINGS = {
    ReviewOutcome.WON: ": every card is on its foundation.",
    ReviewOutcome.STILL_WINNABLE: ": no move so far has lost the game.",
    ReviewOutcome.LOST_FROM_THE_DEAL: ": there was no way to win, so no move is to blame.",
}


class ReplayQuestion(Question):
    """The score and the position that a game's moves reach."""

    def answer(self) -> Answer:
        game, end, length = self.game, self.game.position, length_of(self.game.moves)
        text = f": {counted(length, 'move')}, for a score of {score_text(end.score, end.rules)}."
        say = Say("The game is won" if end.is_won else "Every move is legal", text)
        state = {"won": end.is_won, "score": end.score, "position": format_position(end)}
        track = Track(with_lone_card_deduced(game.start), game.moves)
        return Answer(
            self.fields(state, {"moves": game.moves, "length": length}),
            [say] if end.is_won else [Board(end), say],
            moves=game.moves,
            page=lambda: Page(game.restarted(), [say], [track]),
        )


class ReviewQuestion(Question):
    """The first move that turned a winnable position into a lost one, and a better one."""

    def answer(self) -> Answer:
        found = review(self.game.start, self.game.moves, limits=self.limits)
        game, proof = Game(with_every_card(self.game.start), self.game.moves), None
        is_open = found.outcome is ReviewOutcome.UNKNOWN
        # The knot is that which the losing move tied, or that the deal had, or that there is now.
        knot_at = found.losing_move or len(game.moves) * is_open
        if found.verdict is Verdict.UNWINNABLE:
            proof = prove_loss(game.positions[knot_at], _FOR_REVIEW, Clock(self.limits))
        track = with_knot(Track(game.start, game.moves, turning_point=knot_at * bool(proof)), proof)

        def page() -> Page:
            tracks = self._tracks(found, track)
            return Page(self.game.restarted(), self._headline(found), tracks, numbers_redeals=True)

        fields, words = self.fields(vars(found), proof=proof), self._words(game, found, proof)
        return Answer(fields, words, found.verdict, found.better, proof, is_open, page)

    def _headline(self, found: Review) -> list[Say]:
        name, verdict = found.outcome.capitalize(), found.verdict
        if number := found.losing_move:
            return [Say(f"Move {number} of {len(self.game.moves)} lost the game.", "", verdict)]
        if found.outcome is ReviewOutcome.LOST_FROM_THE_DEAL and not deck_of(self.game.start):
            cause = ": the position that they start from cannot be won."
            return [Say("Lost before these moves", cause, verdict)]
        if found.outcome in _MEANINGS:
            return [Say(name, _MEANINGS[found.outcome], verdict)]
        lost = Say(text="The game is lost by the last move, but it is not known since when.")
        say = Say(name, ": a limit was reached.", Verdict.UNKNOWN, "any limit")
        return [say, lost] if verdict is Verdict.UNWINNABLE else [say]

    def _words(self, game: Game, found: Review, proof: Proof | None) -> Iterator[Block]:
        if not (number := found.losing_move):
            yield from self._headline(found) + why_lost(proof)
            return
        before, after = game.positions[number - 1 : number + 1]
        yield from (self._headline(found)[0]._replace(text=" Just before it:"), Say())
        yield Board(before)
        for lead, moves in ("Played:", game.moves[number - 1 : number]), ("Better:", found.better):
            if moves:
                yield Say(lead, f" {in_words(before, moves)}", moves=moves)
        yield Say(text=f"Undo {counted(found.undos, 'move')} to get back there.")
        if proof:
            yield from sayings(["", "That move tied this knot, whose cards are marked *:", ""])
            knot = proof.knot.cards if proof.knot else ()
            yield Board(after, knot, cards_named(proof.paragraphs))
            yield Prose(sayings(proof.paragraphs))

    def _tracks(self, found: Review, played: Track) -> list[Track]:
        if not (number := found.losing_move):
            return [played]
        tracks = [played._replace(remark="This lost the game.", button="Show the losing move")]
        if found.better:
            opening = (*played.moves[: number - 1], *found.better)
            win = opening + solve(played.start.play(*opening), limits=self.limits).moves
            better = Track(played.start, win, turning_point=number, remark="This keeps the win.")
            tracks.append(better._replace(button="Show a better line"))
        return tracks
