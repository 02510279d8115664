"""What does the coach say next? A reply goes in, and a turn comes out, in a player's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from ..analysis.coach import Coach
from ..analysis.coach_turns import Turn
from ..deals.parsing.piles import cards_in
from ..engine.limits import Verdict
from ..game.cards import UNKNOWN
from ..game.errors import CardPlacedError, KlondikeError
from ..game.game import STOCK
from ..game.moves import MoveKind, Moves
from ..game.position import Position
from ..game.rules import COLUMNS, Scoring
from ..game.scoring import needs_points
from ..game.wording import as_sentence, counted, listed, score_text, win_words
from ..system.files import Json
from .blocks import Advice, Block, Board, Paragraph, Playback, cut_short
from .questions import Answer, within

_MOVES = re.compile(r":|\b(?:draw|redeal)", re.IGNORECASE)  # only a reply of moves has these

_FIXED = "Fixed. Here is the turn again. Its moves may have changed, so check your board."
_TAKEN_BACK = "Taken back. Here is that turn again. If you have played past it, undo that."
_IF_GONE_BACK = "If you have already gone back, type the same again; fix puts a wrong card right."

# By where the game is lost from.
_LOSSES = {
    "deal": "This deal is lost: no line of play {wins}, even from the start.",
    "start": "The game is lost from where we began. It may have been winnable before that.",
    "here": "The game is lost from here.",
}
_MISSED_CHALLENGES = {  # a goal or a limit on moves, in a game that may still be winnable
    "deal": "No line of play {wins}, even from the start.",
    "start": "No line of play {wins} from where we began. It may have been possible before that.",
    "here": "No line of play {wins} from here.",
}


class TurnWords(NamedTuple):
    """A turn in the parts that every screen shows, in this order."""

    undoing: Paragraph | None  # what to take back first
    before: list[Paragraph]  # news of a win or a loss, ahead of the moves
    moves: Moves  # to be shown one by one. A win's last cards home are summed up instead.
    after: list[Paragraph]  # how the game ends, if it does


def words_for_turn(coach: Coach, is_repeat: bool = False) -> TurnWords:
    """The coach's turn in words. If it `is_repeat`, the player may have acted on it already."""
    turn = coach.turn
    undoing = _undoing(coach, is_repeat) if turn.undo else None
    moves = turn.moves
    after = []
    if (last_cards := _last_cards_home(coach)) > 1:
        moves = moves[:-last_cards]
        after.append(Paragraph(text=f"Now send the rest home: {counted(last_cards, 'card')}."))
    return TurnWords(undoing, [*_news(coach)], moves, [*after, *_ending(coach)])


def _undoing(coach: Coach, is_repeat: bool) -> Paragraph:
    """What to undo. Programs count moves differently, so it also says what the player will see."""
    turn = coach.turn
    undone = coach.moves[-turn.undo :]
    lead = "Restart the deal" if turn.restart else "Go back"
    lead += ", if you have not yet." if is_repeat else "."

    if is_repeat or not any(move.moves_a_card for move in undone):
        reason = ""  # in a repeat, a card may have been put right since
    elif turn.outcome:
        reason = " I know the cards now."
    elif coach.max_moves is not None or needs_points(coach.start.rules):
        reason = " There are more cards to find."
    else:
        reason = " No win is in sight from here."

    if turn.restart:
        how = "Play the same cards again from the beginning, and not a new game."
    elif undone == coach.moves:
        how = f"Undo {counted(len(undone), 'move')}, all the way to where we began."
    else:
        signs = listed(_signs_of_undoing(undone, coach.position))
        how = f"Undo {counted(len(undone), 'move')}, until {signs}."
    return Paragraph(lead, f"{reason} {how}")


def _signs_of_undoing(undone: Moves, position: Position) -> list[str]:
    """What shows that these moves have been undone, and the game is back at `position`."""
    signs = []
    if card := next((move.card for move in undone if move.moves_a_card), None):
        if column := position.column_of(card):
            place = f"in column {column}"
        elif position.is_home(card):
            place = "on its foundation"
        else:
            place = "on the waste" if card in position.waste else "in the stock"
        signs.append(f"the {card.symbol} is back {place}")
    if not undone[0].moves_a_card:
        if position.waste:
            signs.append(f"the {position.waste[-1].symbol} is on top of the waste")
        else:
            signs.append("the waste is empty")
    return signs


def _news(coach: Coach) -> Iterator[Paragraph]:
    """What the coach has found out: that the game is won, lost, or best cashed out."""
    turn = coach.turn
    position = coach.position
    wins = within(win_words(position.rules).wins, coach.max_moves)
    if turn.outcome == "won" and turn.moves:
        known = "Enough is" if position.unknown_cards else "Every card is"
        yield Paragraph(f"{known} known now, and this {wins}:", verdict=Verdict.WINNABLE)
    if turn.lost_from:
        is_challenge = position.rules.goal or coach.max_moves is not None
        losses = _MISSED_CHALLENGES if is_challenge else _LOSSES
        yield Paragraph(losses[turn.lost_from].format(wins=wins), verdict=Verdict.UNWINNABLE)
        yield Paragraph("Why:", f" {turn.why_lost or ''}")
    if turn.outcome == "cashed out":
        yield Paragraph(
            "Cash out.", " No new card can turn unless one comes back from a foundation."
        )
    if turn.outcome == "cashed out" or turn.lost_from == "here":
        yield Paragraph(advice=Advice.ALLOW_UNDO)
    if turn.outcome in ("lost", "cashed out") and turn.moves:
        yield Paragraph(text="This gets what is still to be had:")


def _last_cards_home(coach: Coach) -> int:
    """How many moves at the end of a whole win only send cards home."""
    if coach.turn.outcome != "won" or coach.start.rules.goal:
        return 0
    backwards = reversed(coach.turn.moves)
    return len(list(takewhile(lambda move: move.kind is MoveKind.TO_FOUNDATION, backwards)))


def _ending(coach: Coach) -> Iterator[Paragraph]:
    """The score at which the game ends, if it does, and any limit that cut the turn short."""
    turn = coach.turn
    if turn.outcome:
        end = coach.position.play(*turn.moves)
        score = f"That ends with a score of {score_text(end.score, end.rules)}."
        if turn.outcome == "won":
            yield Paragraph(text=score)
            yield Paragraph(f"{win_words(end.rules).victory}.", verdict=Verdict.WINNABLE)
        elif turn.moves or turn.undo or end.rules.scoring is Scoring.VEGAS:
            yield Paragraph(text=f"Stop there. {score}")
    if turn.limit:
        what = "There may be a better line" if turn.outcome else "I cannot tell how to go on"
        yield cut_short(f"{what}: ", turn.limit)


def cards_wanted(coach: Coach) -> str:
    """The question that asks for all of a turn's cards at once."""
    ask = coach.turn.ask
    columns = [place for place in ask if place != STOCK]
    drawn = ask.count(STOCK)
    if len(ask) == len(columns) == COLUMNS:
        return "Which are the seven face-up cards, from left to right?"

    parts = []
    if columns:
        parts.append(f"turned over in {listed(columns)}")
    is_top_known = UNKNOWN not in coach.position.play(*coach.turn.moves).waste[-1:]
    if drawn and is_top_known:
        parts.append(
            f"came from the stock and {'are' if drawn > 1 else 'is'} covered (? if unseen)"
        )
    elif drawn > 1:
        parts.append("came from the stock (top one last, ? if covered)")
    elif drawn:
        parts.append("is on top of the waste")
    cards = f"{len(ask)} cards" if len(ask) > 1 else "card"
    return f"Which {cards} {', and then '.join(parts)}?"


class _Response(NamedTuple):
    """How to show the turn that follows a reply."""

    news: str = ""  # what the reply has changed
    is_repeat: bool = False
    shows_board: bool = True


@dataclass(frozen=True)
class CoachQuestion:
    """The `coach` gets any typed `reply`: cards, moves, "undo" or a "fix".

    A slip changes nothing.
    """

    coach: Coach
    reply: str | None = None
    is_repeat: bool = False  # the player may have seen this turn, and acted on it

    def answer(self) -> Answer:
        """The next turn or, after a slip, an "error" and the same cards to ask for."""
        ask = self.coach.turn.ask
        try:
            response = self._take_reply()
        except KlondikeError as error:
            advice = Advice.FIX_CARD if isinstance(error, CardPlacedError) else Advice.TRY_AGAIN
            slip = Paragraph(as_sentence(str(error)), "", Verdict.UNKNOWN, advice)
            return Answer(_turn_json(Turn(ask=ask)) | {"error": str(error)}, [slip])
        turn = self.coach.turn
        words = self._words(response)
        return Answer(_turn_json(turn), words, moves=turn.moves, has_unknowns=bool(turn.limit))

    def _take_reply(self) -> _Response:
        if self.reply is None:
            return _Response()
        word, _, rest = self.reply.partition(" ")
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
            self.coach.played(self.reply)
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

    def _words(self, response: _Response) -> Iterator[Block]:
        """Any news, what to undo, the board then, what to play, and how the game ends."""
        words = words_for_turn(self.coach, self.is_repeat or response.is_repeat)
        if response.news:
            yield Paragraph(text=response.news)
        if words.undoing:
            yield Paragraph()
            yield words.undoing
        if response.shows_board:
            yield from self._board()
        yield from words.before
        yield Playback(self.coach.position, words.moves)
        yield from words.after

    def _board(self) -> Iterator[Block]:
        """The board to play on or, if a game was lost from its start, that start."""
        coach = self.coach
        turn = coach.turn
        most_unknown = COLUMNS if turn.moves else COLUMNS - 1
        if len(turn.ask) > most_unknown:  # as in a new deal, whose board has nothing to show
            return
        yield Paragraph()
        has_ended = turn.lost_from in ("deal", "start") and not (turn.moves or turn.undo)
        if has_ended and coach.start != coach.position:
            yield Paragraph(text="The start, with all that you have seen:")
            yield Board(coach.start)
        else:
            yield Board(coach.position)


def _turn_json(turn: Turn) -> Json:
    """A turn's fields, less those that are None. The outcome is always there."""
    fields = vars(turn).items()
    return {key: value for key, value in fields if value is not None or key == "outcome"}
