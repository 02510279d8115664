"""Were these moves legal? Which of them lost the game, and which were mistakes?"""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

from ..analysis.losses import Proof, brief_proof
from ..analysis.mistakes import Label
from ..analysis.review import ReviewOutcome, game_to_review, is_in_play, reviewed, was_won
from ..deals.games import format_position
from ..engine.limits import Limits, Verdict
from ..engine.solving import solve
from ..game.game import Game, with_lone_card_deduced
from ..game.moves import Moves, length_of
from ..game.position import deck_of, has_missed_goal
from ..game.wording import (
    as_clause,
    capitalised,
    counted,
    in_words,
    missed_goal,
    name_of_move,
    score_text,
    win_words,
)
from .blocks import Advice, Block, Board, More, Paragraph, Playback
from .mistakes import every_move, remark_on, summary_of
from .questions import Answer, Page, Question, why_lost, with_knot

_STILL_IN_PLAY = Paragraph(
    text="The game is still being played, so this does not say whether it can be won.",
    advice=Advice.HINDSIGHT,
)
_CAUSES = {
    "mistake": " That was a mistake: even from what you could see, it lowered your chance.",
    "bad luck": " That was bad luck: from what you could see, no other move was much better.",
    None: "",
}
_ONLY_IF_GIVEN = "mistakes", "chances", "luck", "limit"


class ReplayQuestion(Question):
    """The score and the position that a game's moves reach."""

    def answer(self) -> Answer:
        game = self.game
        end = self.game.position
        length = length_of(self.game.moves)
        text = f": {counted(length, 'move')}, for a score of {score_text(end.score, end.rules)}."
        if was_won(game):
            paragraph = Paragraph(win_words(end.rules).victory, text)
        elif has_missed_goal(end):
            paragraph = Paragraph("The goal was missed", f"{text} A game ends with its last card.")
        else:
            paragraph = Paragraph("Every move is legal", text)
        fields = {
            "won": was_won(game),
            "score": end.score,
            "position": format_position(end),
            "moves": game.moves,
            "length": length,
        }
        playback = Playback(with_lone_card_deduced(game.start), game.moves)
        return Answer(
            self.json_with(fields),
            [paragraph] if end.is_won else [Board(end), paragraph],
            moves=game.moves,
            page=lambda: Page(game.restarted(), [paragraph], [playback]),
        )


@dataclass(frozen=True)
class ReviewQuestion(Question):
    """The move that lost a game. A `fair` review also marks each by what the player could see."""

    fair: bool = False

    @property
    def _is_fair(self) -> bool:
        """The review of a coaching session is always fair."""
        return self.fair or bool(self.game.remembered)

    def answer(self) -> Answer:
        game = game_to_review(self.game.start, self.game.moves, self._is_fair)
        game = dataclasses.replace(game, remembered=self.game.remembered)
        report = ReviewReport(game, self.limits, self._is_fair, may_spoil=not self._is_fair)
        found = report.found
        proof = report.proof

        fields = {
            key: value
            for key, value in vars(found).items()
            if value is not None or key not in _ONLY_IF_GIVEN
        }
        if found.mistakes:
            fields["mistakes"] = [vars(each) for each in found.mistakes]
        return Answer(
            self.json_with(fields, proof),
            self._words(report, proof),
            found.verdict,
            found.better,
            has_unknowns=report.is_hidden_by_limit or bool(self._is_fair and found.limit),
            page=lambda: self._page(report, proof),
        )

    def _words(self, report: "ReviewReport", proof: Proof | None) -> Iterator[Block]:
        """Every move with its chance, the sums, the outcome, and then any move that lost."""
        game = report.game
        found = report.found
        if found.chances:
            yield from every_move(game, found, found.chances)
        if self._is_fair:
            yield from report.summary
            yield Paragraph()
        yield from report.outcome
        number = found.losing_move
        if not number:
            yield from why_lost(proof)
            return

        before = game.positions[number - 1]
        played = game.moves[number - 1 : number]
        if number not in report.labels:  # a marked move has been shown already
            yield Paragraph(text="Just before it:")
            yield Paragraph()
            yield Board(before)
            yield Paragraph("Played:", f" {in_words(before, played)}", moves=played)
        if not has_missed_goal(game.positions[number]):  # which the outcome has said
            yield from why_lost(proof)
        if found.better:
            lead = f"This {win_words(before.rules).keeps}:"
            yield Paragraph(lead, f" {in_words(before, found.better)}", moves=found.better)
        yield Paragraph(text=f"Undo {counted(found.undos, 'move')} to get back there.")

    def _page(self, report: "ReviewReport", proof: Proof | None) -> Page:
        """The game as it was played, each better play, and any win from before the losing move."""
        game = report.game
        found = report.found
        remarks = report.remarks
        played = Playback(
            game.start,
            game.moves,
            turning_point=report.lost_at if proof else 0,
            remarks={number: Paragraph(remark.lead) for number, remark in remarks.items()},
            marks={number - 1: remark for number, remark in remarks.items()},
            chances=found.chances or (),
            button="Losing move" if found.losing_move else "",
        )
        playbacks = [with_knot(played, proof)]
        untried = {step: mark.moves for step, mark in played.marks.items() if mark.moves}
        if found.losing_move and found.better:
            step = found.losing_move - 1
            win = self._win_from(game, step, found.better)
            if untried.get(step) == found.better:
                del untried[step]
                win = win._replace(tried_from=step)
            playbacks.append(win)
        playbacks += (
            Playback(
                game.positions[step],
                better,
                ending="That was the better play.",
                turning_point=1,
                tried_from=step,
                moves_before=step,
            )
            for step, better in untried.items()
        )
        start = self.game.restarted()
        return Page(start, report.outcome, playbacks, numbers_redeals=True, details=report.summary)

    def _win_from(self, game: Game, step: int, better: Moves) -> Playback:
        """The game as far as a step, and then a win that starts with the `better` moves."""
        opening = (*game.moves[:step], *better)
        return Playback(
            game.start,
            opening + solve(game.start.play(*opening), limits=self.limits).moves,
            turning_point=step + 1,
            remarks={step + 1: Paragraph(f"This {win_words(game.start.rules).keeps}.")},
            button="Better line",
        )


class ReviewReport:
    """A game's review, in the parts that every screen shows.

    Unless it `may_spoil` a game that is still being played, such a game gets no hindsight, and
    `game` then has ``??`` for each card that the player has not seen. Unless it `numbers_redeals`,
    its words count moves as a solution does.
    """

    def __init__(
        self, game: Game, limits: Limits, fair: bool, may_spoil: bool, numbers_redeals: bool = True
    ) -> None:
        self._fair = fair
        self._numbers_redeals = numbers_redeals
        self._has_hindsight = may_spoil or not is_in_play(game)
        self.found = reviewed(game, limits, fair, self._has_hindsight)
        self.game = game if self._has_hindsight else game.as_seen()
        self.proof = None  # for the first position that is known to be lost
        if self.found.verdict is Verdict.UNWINNABLE:
            self.proof = brief_proof(self.game.positions[self.lost_at], self.found.verdict, limits)

    @property
    def is_hidden_by_limit(self) -> bool:
        """Whether the outcome is unknown although every card was looked at."""
        is_all_known = self._has_hindsight and not self.game.start.unknown_cards
        return is_all_known and self.found.outcome is ReviewOutcome.UNKNOWN

    @property
    def lost_at(self) -> int:
        """For a lost game, the number of moves after which it is first known to be lost."""
        if self.found.losing_move:
            return self.found.losing_move
        return len(self.game.moves) if self.is_hidden_by_limit else 0

    @property
    def summary(self) -> list[Paragraph]:
        """The player's skill and luck, in a fair review."""
        return summary_of(self.found) if self._fair else []

    @property
    def labels(self) -> dict[int, Label]:
        """The label of each marked move, by the move's number."""
        return {each.move: each.label for each in self.found.mistakes or ()}

    @property
    def remarks(self) -> dict[int, Paragraph]:
        """What there is to say of each move that was marked or that lost, by the move's number.

        A remark goes beside the board before its move, and its `moves` are better ones.
        """
        found = self.found
        remarks = {each.move: remark_on(self.game, each) for each in found.mistakes or ()}
        if number := found.losing_move:
            words = win_words(self.game.start.rules)
            lead = f"With hindsight, this {words.lost}." if self._fair else f"This {words.lost}."
            if mark := remarks.get(number):
                remarks[number] = mark._replace(lead=f"{mark.lead} {lead}")
            elif found.better:
                better = in_words(self.game.positions[number - 1], found.better)
                text = f"Better: {better}. That {words.keeps}."
                remarks[number] = Paragraph(lead, text, moves=found.better)
            else:
                remarks[number] = Paragraph(lead)
        return {
            number: remark._replace(text=f"{self._choice_at(number)} {remark.text}".rstrip())
            for number, remark in remarks.items()
        }

    def _choice_at(self, number: int) -> str:
        played = as_clause(self.game.seen_after(number - 1), self.game.moves[number - 1 : number])
        return f"At {self._name_of(number)} you chose to {played}."

    def _name_of(self, number: int) -> str:
        return name_of_move(self.game.moves, number, self._numbers_redeals)

    @property
    def outcome(self) -> list[Paragraph]:
        """What became of the game."""
        if not self._has_hindsight:
            return [_STILL_IN_PLAY]
        paragraphs = []
        if has_missed_goal(self.game.position) and not was_won(self.game):
            paragraphs.append(
                Paragraph(missed_goal(self.game.position), verdict=Verdict.UNWINNABLE)
            )
        if self.found.outcome is ReviewOutcome.UNKNOWN:
            return paragraphs + self._why_unknown()
        lead, text = self._known_outcome()
        if self._fair and self.found.outcome is not ReviewOutcome.WON:  # as this needs every card
            lead = f"With hindsight: {lead}"
        return [*paragraphs, Paragraph(lead, text, self.found.verdict)]

    def _known_outcome(self) -> tuple[str, str]:
        """The lead and the text for an outcome that is known."""
        found = self.found
        rules = self.game.start.rules
        words = win_words(rules)
        name = found.outcome.capitalize()
        if found.outcome is ReviewOutcome.THROWN_AWAY:
            moves = self.game.moves
            move = capitalised(self._name_of(found.losing_move or 0))
            count = len(moves) if self._numbers_redeals else length_of(moves)
            lead = f"{move} of {count} {words.lost}."
            return lead, _CAUSES[found.cause]
        if found.outcome is ReviewOutcome.STILL_WINNABLE:
            return name, f": no move so far has {words.lost}."
        if found.outcome is ReviewOutcome.WON:
            return (
                name,
                ": the goal was met." if rules.goal else ": every card is on its foundation.",
            )
        if deck_of(self.game.start):
            return name, f": there was no way to {words.win}, so no move is to blame."
        text = f": there was no way to {words.win} from the position that they start from."
        return "Lost before these moves", text

    def _why_unknown(self) -> list[Paragraph]:
        words = win_words(self.game.start.rules)
        if self.game.start.unknown_cards:
            could = f"{words.subject} could be {words.won}"
            return [Paragraph(text=f"Some cards are unknown, so it is not known if {could}.")]
        paragraphs = [
            Paragraph("Unknown", ": a limit was reached", Verdict.UNKNOWN, needs=More.OF_ANY_LIMIT)
        ]
        if self.found.verdict is Verdict.UNWINNABLE:
            cannot = f"{words.subject} cannot be {words.won}"
            text = f"By the last move {cannot}, but it is not known since when."
            paragraphs.append(Paragraph(text=text))
        return paragraphs
