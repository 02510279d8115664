"""What does the coach say next? A reply goes in, and a turn comes out, in a player's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..analysis.coach import Coach
from ..analysis.coach_turns import Turn
from ..deals.parsing.piles import cards_in
from ..engine.limits import Limits, Verdict
from ..game.cards import UNKNOWN
from ..game.errors import KlondikeError
from ..game.game import STOCK, Game
from ..game.rules import COLUMNS
from ..game.wording import counted, listed
from .answers import Answer
from .words import Advice, Block, Board, Say, Track, cut_short

_MOVES = re.compile(r":|\b(?:draw|redeal)", re.IGNORECASE)
_FIXED = "Fixed. Here is the turn again. Its moves may have changed, so check your board."
_LOSSES = {
    "deal": "This deal is lost: no line of play wins, even from the start.",
    "start": "The game is lost from where we began. It may have been winnable before that.",
    "here": "The game is lost from here.",
}


def coach_for(game: Game, undo: bool, limits: Limits) -> Coach:
    """A coach who takes a game up. Its moves can be undone like any others."""
    coach = Coach(game.start, undo=undo, limits=limits)
    if game.moves:
        coach.played(game.moves)
    return coach


@dataclass(frozen=True)
class CoachQuestion:
    """The `coach` gets any `reply`: cards, moves, "back" or a "fix". A slip changes nothing."""

    coach: Coach
    reply: str | None = None
    is_repeat: bool = False  # the player may have seen this turn, and acted on it

    def answer(self) -> Answer:
        coach, before = self.coach, self.coach.turn
        word, _, rest = (reply := self.reply or "").partition(" ")
        news, shows_board = "", True
        try:
            if reply.lower() == "back":
                coach.back()
                news = "Taken back. Here is that turn again. If you have played past it, undo that."
            elif word.lower() == "fix":
                if len(cards := cards_in(rest)) != 2:
                    raise KlondikeError("give the card as typed and the real one, like fix 7H 7D")
                coach.correct(*cards)
                news = _FIXED
            elif _MOVES.search(reply):
                coach.played(reply)
            elif self.reply is not None:
                turn = coach.tell(reply)
                moves = before.moves + turn.moves
                is_browsing = before.moves and turn.moves and not turn.undo
                shows_board = not is_browsing or any(move.moves_a_card for move in moves)
        except KlondikeError as error:
            return _slip(str(error), before)
        turn = coach.turn
        fields = {key: it for key, it in vars(turn).items() if it is not None or key == "outcome"}
        words = _words(coach, news, shows_board, self.is_repeat or bool(news))
        return Answer(fields, words, moves=turn.moves, is_open=bool(turn.limit))


def _slip(cause: str, turn: Turn) -> Answer:
    advice: Advice = "fix" if " is already " in cause else "try again"
    say = Say(f"{cause[:1].upper()}{cause[1:]}.", "", Verdict.UNKNOWN, advice)
    return Answer({"undo": 0, "moves": [], "ask": turn.ask, "outcome": None, "error": cause}, [say])


def _words(coach: Coach, news: str, shows_board: bool, is_repeat: bool) -> Iterator[Block]:
    """What to undo, the board then, what to play, and how the game has ended if it has."""
    turn, position = coach.turn, coach.position
    yield from [Say(text=news)] * bool(news)
    if turn.undo:
        yield from (Say(), Say(f"Go back{', if you have not yet' * is_repeat}.", _undoing(coach)))
    if shows_board and len(turn.ask) < COLUMNS + bool(turn.moves):
        shown = coach.start if turn.lost_from in ("deal", "start") and not turn.moves else position
        label = [Say(text="The start, with all that you have seen:")] * (shown != position)
        yield from (Say(), *label)
        yield Board(shown)
    if turn.outcome == "won" and turn.moves:
        yield Say("Every card is known now, and this wins:", verdict=Verdict.WINNABLE)
    if turn.lost_from:
        yield Say(_LOSSES[turn.lost_from], verdict=Verdict.UNWINNABLE)
        yield Say("Why:", f" {turn.why_lost or ''}")
        yield from [Say(advice="allow undo")] * (turn.lost_from == "here")
        yield from [Say(text="These cards can still get home:")] * bool(turn.moves)
    yield Track(position, turn.moves)
    if turn.outcome == "won":
        yield Say("The game is won.", verdict=Verdict.WINNABLE)
    if turn.limit:
        yield cut_short("I cannot tell how to go on: ", turn.limit)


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


def _undoing(coach: Coach) -> str:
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
    reason, is_all = " No win is in sight from here." * bool(card), undone == coach.moves
    goal = "all the way to where we began" if is_all else f"until {listed(landmarks)}"
    return f"{reason} Undo {counted(len(undone), 'move')}, {goal}."
