"""What does the coach say next? A reply goes in, and a turn comes out, in a player's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ..analysis.coach import Coach
from ..analysis.coach_turns import Turn
from ..deals.parsing.piles import cards_in
from ..engine.limits import Verdict
from ..game.cards import UNKNOWN
from ..game.errors import KlondikeError
from ..game.game import STOCK, Game
from ..game.moves import MoveKind
from ..game.position import Position
from ..game.rules import COLUMNS, Scoring
from ..game.scoring import needs_points
from ..game.wording import counted, listed, score_text, victory, winning
from .answers import Answer, within
from .words import Advice, Block, Board, Say, Track, cut_short

_MOVES = re.compile(r":|\b(?:draw|redeal)", re.IGNORECASE)
_FIXED = "Fixed. Here is the turn again. Its moves may have changed, so check your board."
_TAKEN_BACK = "Taken back. Here is that turn again. If you have played past it, undo that."
_IF_GONE_BACK = " If you have already gone back, type the same again; fix puts a wrong card right."
_LOSSES = {
    "deal": "This deal is lost: no line of play {}, even from the start.",
    "start": "The game is lost from where we began. It may have been winnable before that.",
    "here": "The game is lost from here.",
}
_MISSED_CHALLENGES = {  # in a game that may still be winnable
    "deal": "No line of play {}, even from the start.",
    "start": "No line of play {} from where we began. It may have been possible before that.",
    "here": "No line of play {} from here.",
}


def coach_for(game: Game, **settings: Any) -> Coach:
    """A coach who takes a game up. Its moves can be undone like any others."""
    coach = Coach(game.start, **settings)
    if game.moves:
        coach.played(game.moves)
    return coach


@dataclass(frozen=True)
class CoachQuestion:
    """The `coach` gets any `reply`: cards, moves, "undo" or a "fix". A slip changes nothing."""

    coach: Coach
    reply: str | None = None
    is_repeat: bool = False  # the player may have seen this turn, and acted on it

    def answer(self) -> Answer:
        coach, before = self.coach, self.coach.turn
        word, _, rest = (reply := self.reply or "").partition(" ")
        news, shows_board, played = "", True, len(coach.moves) - before.undo
        is_repeat = self.is_repeat
        try:
            if word.lower() in ("undo", "back"):
                if rest:
                    raise KlondikeError(f"type {word} by itself, to take back your last reply")
                coach.back()
                news, is_repeat = _TAKEN_BACK + _IF_GONE_BACK * bool(before.undo), True
            elif word.lower() == "fix":
                if len(cards := cards_in(rest)) != 2:
                    raise KlondikeError("give the card as typed and the real one, like fix 7H 7D")
                coach.correct(*cards)
                news, is_repeat = _FIXED, True
            elif _MOVES.search(reply):
                coach.played(reply)
            elif self.reply is not None:
                turn = coach.tell(reply)
                if (extra := len(coach.moves) - played - len(before.moves)) > 0:
                    news = f"So you drew {counted(extra, 'more time')}. If not, type undo."
                moves = before.moves + turn.moves
                is_browsing = before.moves and turn.moves and not turn.undo
                shows_board = not is_browsing or any(move.moves_a_card for move in moves)
        except KlondikeError as error:
            return _slip(str(error), before)
        turn = coach.turn
        words = _words(coach, news, shows_board, is_repeat)
        return Answer(_fields(turn), words, moves=turn.moves, is_open=bool(turn.limit))


def _slip(cause: str, turn: Turn) -> Answer:
    advice: Advice = "fix" if " is already " in cause else "try again"
    say = Say(f"{cause[:1].upper()}{cause[1:]}.", "", Verdict.UNKNOWN, advice)
    return Answer(_fields(Turn(ask=turn.ask)) | {"error": cause}, [say])


def _fields(turn: Turn) -> dict[str, Any]:
    return {key: it for key, it in vars(turn).items() if it is not None or key == "outcome"}


def _words(coach: Coach, news: str, shows_board: bool, is_repeat: bool) -> Iterator[Block]:
    """What to undo, the board then, what to play, and how the game has ended if it has."""
    turn, position = coach.turn, coach.position
    wins = f"{winning(position.rules)} {within(coach.max_moves)}".rstrip()
    yield from [Say(text=news)] * bool(news)
    if turn.undo:
        lead = "Restart the deal" if turn.restart else "Go back"
        lead += ", if you have not yet." if is_repeat else "."
        yield from (Say(), Say(lead, _undoing(coach, is_repeat)))
    if shows_board and len(turn.ask) < COLUMNS + bool(turn.moves):
        is_over = turn.lost_from in ("deal", "start") and not (turn.moves or turn.undo)
        shown = coach.start if is_over else position
        label = [Say(text="The start, with all that you have seen:")] * (shown != position)
        yield from (Say(), *label)
        yield Board(shown)
    if turn.outcome == "won" and turn.moves:
        known = "Enough is" if position.unknown_cards else "Every card is"
        yield Say(f"{known} known now, and this {wins}:", verdict=Verdict.WINNABLE)
    if turn.lost_from:
        is_challenge = position.rules.goal or coach.max_moves is not None
        losses = _MISSED_CHALLENGES if is_challenge else _LOSSES
        yield Say(losses[turn.lost_from].format(wins), verdict=Verdict.UNWINNABLE)
        yield Say("Why:", f" {turn.why_lost or ''}")
    if turn.outcome == "cashed out":
        yield Say("Cash out.", " No new card can turn unless one comes back from a foundation.")
    if turn.outcome == "cashed out" or turn.lost_from == "here":
        yield Say(advice="allow undo")
    if turn.outcome not in (None, "won") and turn.moves:
        yield Say(text="This gets what is still to be had:")
    yield from _steps(position, turn)
    if turn.outcome:
        end = position.play(*turn.moves)
        score = f"That ends with a score of {score_text(end.score, end.rules)}."
        if turn.outcome == "won":
            yield from (Say(text=score), Say(f"{victory(end.rules)}.", verdict=Verdict.WINNABLE))
        elif turn.moves or turn.undo or end.rules.scoring is Scoring.VEGAS:
            yield Say(text=f"Stop there. {score}")
    if turn.limit:
        what = "There may be a better line" if turn.outcome else "I cannot tell how to go on"
        yield cut_short(f"{what}: ", turn.limit)


def _steps(position: Position, turn: Turn) -> Iterator[Block]:
    """The moves one by one, but for a win's last, if they need no thought."""
    homeward = takewhile(lambda move: move.kind is MoveKind.TO_FOUNDATION, reversed(turn.moves))
    rest = len([*homeward]) * (turn.outcome == "won" and not position.rules.goal)
    yield Track(position, turn.moves[:-rest] if rest > 1 else turn.moves)
    if rest > 1:
        yield Say(text=f"Now send the rest home: {counted(rest, 'card')}.")


def cards_wanted(coach: Coach) -> str:
    ask, waste = coach.turn.ask, coach.position.play(*coach.turn.moves).waste
    columns, drawn = [place for place in ask if place != STOCK], ask.count(STOCK)
    if len(ask) == len(columns) == COLUMNS:
        return "Which are the seven face-up cards, from left to right?"
    parts = [f"turned over in {listed(columns)}"] if columns else []
    if drawn and UNKNOWN not in waste[-1:]:
        parts += [f"came from the stock and {'are' if drawn > 1 else 'is'} covered (? if unseen)"]
    elif drawn:
        many = "came from the stock (top one last, ? if covered)"
        parts += [many if drawn > 1 else "is on top of the waste"]
    return f"Which {f'{len(ask)} cards' if ask[1:] else 'card'} {', and then '.join(parts)}?"


def _undoing(coach: Coach, is_repeat: bool) -> str:
    """Programs differ in what they count as a move, so say what the player will see as well."""
    undone, position, landmarks = coach.moves[-coach.turn.undo :], coach.position, []
    if card := next((move.card for move in undone if move.moves_a_card), None):
        place = "on the waste" if card in position.waste else "in the stock"
        place = "on its foundation" if position.is_home(card) else place
        column = position.column_of(card)
        landmarks.append(f"the {card.symbol} is back {f'in column {column}' if column else place}")
    if not undone[0].moves_a_card:
        top = [f"the {each.symbol} is on top of the waste" for each in position.waste[-1:]]
        landmarks += top or ["the waste is empty"]
    is_exploring = coach.max_moves is not None or needs_points(position.rules)
    reason = " There are more cards to find." if is_exploring else " No win is in sight from here."
    reason = " I know the cards now." if coach.turn.outcome else reason
    reason *= bool(card) and not is_repeat  # as a card may have been put right since
    if coach.turn.restart:
        return f"{reason} Play the same cards again from the beginning, and not a new game."
    is_all = undone == coach.moves
    goal = "all the way to where we began" if is_all else f"until {listed(landmarks)}"
    return f"{reason} Undo {counted(len(undone), 'move')}, {goal}."
