"""What does the coach say next? A reply goes in, and a turn comes out, in a player's words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..analysis.coaching.coach import Coach, report_moves, session_of
from ..analysis.coaching.turns import Turn
from ..deals.parsing.piles import cards_in
from ..engine.limits import Verdict
from ..game.errors import CardPlacedError, KlondikeError
from ..game.moves import length_of
from ..game.position import Position
from ..game.rules import COLUMNS
from ..game.wording import as_sentence, counted, in_words, win_words
from ..system.files import Json
from .blocks import Advice, Block, Board, Paragraph, Playback, Prose
from .coach_words import (
    TurnStep,
    TurnWords,
    chance_words,
    going_home,
    reason_for_step,
    words_for_turn,
)
from .questions import Answer

_MOVES = re.compile(r":|\b(?:draw|redeal)", re.IGNORECASE)  # only a reply of moves has these
_STEPS_IN_PART = 8
_INDENT = " " * 7  # of a line that follows a numbered move

_FIXED = "Fixed. Here is the turn again. Its moves may have changed, so check your board."
_TAKEN_BACK = "Taken back. Here is that turn again. If you have played past it, undo that."
_IF_GONE_BACK = "If you have already gone back, type the same again; fix puts a wrong card right."


def parts_of_turn(coach: Coach) -> list[Sequence[TurnStep]]:
    """The turn's steps, in parts that are short enough to follow. There is always at least one."""
    return _in_parts(words_for_turn(coach).steps)


def _in_parts(steps: Sequence[TurnStep]) -> list[Sequence[TurnStep]]:
    starts = range(0, len(steps), _STEPS_IN_PART)
    return [steps[start : start + _STEPS_IN_PART] for start in starts] or [[]]


def is_why(reply: str) -> bool:
    """Whether a reply only asks for the turn's reason."""
    return reply.lower().rstrip("?") == "why"


class _Response(NamedTuple):
    """How to show the turn that follows a reply."""

    news: str = ""  # what the reply has changed
    is_repeat: bool = False
    shows_board: bool = True


@dataclass(frozen=True)
class CoachQuestion:
    """The `coach` gets any typed `reply`: cards, moves, "why", "undo", "take back" or a "fix".

    A slip changes nothing. With a `part`, the player has got that far in the turn, and is shown one
    part at a time.
    """

    coach: Coach
    reply: str | None = None
    is_repeat: bool = False  # the player may have seen this turn, and acted on it
    part: int | None = None

    def answer(self) -> Answer:
        """The next turn. After "why" or a slip, there is nothing to play, and the same to ask."""
        turn = self.coach.turn
        if self.reply is not None and is_why(self.reply):
            why = Turn(ask=turn.ask, outcome=turn.outcome, reason=turn.reason, chance=turn.chance)
            return Answer(_turn_json(why), self._why())
        try:
            response = self._take_reply()
        except KlondikeError as error:
            advice = Advice.FIX_CARD if isinstance(error, CardPlacedError) else Advice.TRY_AGAIN
            slip = Paragraph(as_sentence(str(error)), "", Verdict.UNKNOWN, advice)
            return Answer(_turn_json(Turn(ask=turn.ask)) | {"error": str(error)}, [slip])
        turn = self.coach.turn
        words = self._words(response)
        return Answer(_turn_json(turn), words, moves=turn.moves, has_unknowns=bool(turn.limit))

    def _take_reply(self) -> _Response:
        if self.reply is None:
            return _Response()
        word, _, rest = self.reply.partition(" ")
        if self.reply.lower().split() in (["take", "back"], ["take", "it", "back"]):
            self.coach.take_back()
            return _Response()
        if word.lower() in ("undo", "back"):
            if rest:
                raise KlondikeError(f"type {word} by itself, to take back your last reply")
            news = f"{_TAKEN_BACK} {_IF_GONE_BACK}" if self.coach.turn.undo else _TAKEN_BACK
            self.coach.back()
            return _Response(news, is_repeat=True)
        if word.lower() == "fix":
            cards = cards_in(rest)
            if len(cards) != 2:
                raise KlondikeError("give the card as typed and the real one, like fix 7H 7D")
            self.coach.correct(*cards)
            return _Response(_FIXED, is_repeat=True)
        if _MOVES.search(self.reply):
            followed = parts_of_turn(self.coach)[self.part - 1][-1].done if self.part else 0
            report_moves(self.coach, self.reply, followed)
            return _Response()
        return self._take_cards(self.reply)

    def _take_cards(self, cards: str) -> _Response:
        """Tell the coach some cards. While it only goes through the stock, no board is shown."""
        coach = self.coach
        before = coach.turn
        expected = len(coach.moves) - before.undo + len(before.moves)
        turn = coach.tell(cards)
        news = ""
        if (extra_draws := len(coach.moves) - expected) > 0:
            news = f"So you drew {counted(extra_draws, 'more time')}. If not, type undo."
        goes_on = before.moves and turn.moves and not turn.undo
        only_draws = not any(move.moves_a_card for move in before.moves + turn.moves)
        return _Response(news, shows_board=not (goes_on and only_draws))

    def _why(self) -> Iterator[Block]:
        """The reason for the turn, or for each step that is on show, and then any chance."""
        coach = self.coach
        steps = parts_of_turn(coach)[self.part or 0]
        if len(steps) > 1:
            for step in steps:
                text = f"{in_words(step.position, step.moves)}. {reason_for_step(coach, step)}"
                yield Paragraph(text=text)
        else:
            yield Paragraph(text=coach.turn.reason or "")
        if chance := chance_words(coach):
            yield Paragraph(text=f"Your chance to {win_words(coach.start.rules).win}: {chance}.")

    def _words(self, response: _Response) -> Iterator[Block]:
        """The whole turn, or just one part of it. A reply leads to the first part of a new turn."""
        words = words_for_turn(self.coach, self.is_repeat or response.is_repeat)
        parts = _in_parts(words.steps)
        shown: Sequence[int] = range(len(parts))
        if self.part is not None:
            shown = [self.part if self.reply is None else 0]
        for number in shown:
            if number:
                yield Paragraph()
                yield Paragraph(f"Part {number + 1} of {len(parts)}.", " Compare your board:")
                yield self._board(parts[number][0].position)
            else:
                yield from self._opening(words, response)
            yield from self._numbered(parts[number])
            if number == len(parts) - 1:
                yield from _closing(words)

    def _opening(self, words: TurnWords, response: _Response) -> Iterator[Block]:
        """Any news, what to undo, and the board to play on."""
        turn = self.coach.turn
        if response.news:
            yield Paragraph(text=response.news)
        if words.gone_home:
            yield words.gone_home
        for paragraph in filter(None, [words.warning, words.undoing]):
            yield Paragraph()
            yield paragraph
        most_unknown = COLUMNS if turn.moves else COLUMNS - 1  # a new deal has nothing to show
        has_only_loss = words.loss and not (turn.moves or turn.undo)
        if response.shows_board and len(turn.ask) <= most_unknown:
            yield Paragraph()
            if not has_only_loss:
                yield self._board(self.coach.position)
        yield from words.before

    def _board(self, position: Position) -> Board:
        return Board(position, has_score=session_of(self.coach).has_score)

    def _numbered(self, steps: Sequence[TurnStep]) -> Iterator[Block]:
        for step in steps:
            earlier = self.coach.turn.moves[: step.done - len(step.moves)]
            yield Playback(step.position, step.moves, moves_before=length_of(earlier))
            if step.automatic:
                yield Paragraph(text=_INDENT + going_home(step.automatic))


def _closing(words: TurnWords) -> Iterator[Block]:
    """How the game ends, if it does, and why it is lost."""
    yield from words.after
    if words.loss:
        yield Paragraph()
        yield words.loss.board
        yield Prose(words.loss.paragraphs)


def _turn_json(turn: Turn) -> Json:
    """A turn's public fields, less those that are None. The outcome is always there."""
    fields = {
        key: value
        for key, value in vars(turn).items()
        if (value is not None or key == "outcome") and not key.startswith("_")
    }
    return fields | {"mistake": vars(turn.mistake)} if turn.mistake else fields
