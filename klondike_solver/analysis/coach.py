"""The coach, what a player can tell it, and the session that keeps all that."""

import dataclasses
import functools
import itertools
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..deals.formats import text
from ..deals.games import parse_position
from ..deals.moves.lists import parse_moves
from ..deals.parsing.json_text import Json, json_value, reading_saved, save_json, typed
from ..deals.parsing.lines import normalized, source_lines, text_of
from ..deals.parsing.piles import cards_in
from ..engine.limits import NO_LIMITS, Limits, expect_limits
from ..game.cards import DECK, UNKNOWN, Card, as_card
from ..game.errors import KlondikeError, MoveError, PositionError, errors_begun_with, expect, quoted
from ..game.game import Game, with_each_card, with_lone_card_deduced
from ..game.moves import DRAW, Move
from ..game.plays import draws_for, up_to_last_card
from ..game.position import Position, expect_position
from ..game.rules import DEFAULT_RULES, Rules
from ..game.scoring import needs_points
from ..game.wording import skipped_after_end
from ..search.best_score import check_best_score
from ..search.solver import expect_max_moves
from ..system.files import StrPath, naming_file
from .coach_turns import Aim, Turn, is_restart, next_turn

SESSION_MARK = "klondike-solver coach session"

_log = logging.getLogger(__name__)


class _Exchange(NamedTuple):
    """Moves undone and made, and the cards that turned. Only the last one can still lack those."""

    undo: int
    moves: tuple[Move, ...]
    cards: tuple[Card, ...] | None = None
    own: bool = False  # the player chose the moves

    def after(self, game: Game) -> Game:
        game = game.undo(self.undo).play(*self.moves)
        return game if self.cards is None else game.told(self.cards)


_Exchanges = tuple[_Exchange, ...]


@dataclass
class _SavedExchange:
    undo: int
    moves: list[str]
    cards: list[str] | None
    own: bool


@dataclass
class _SavedSession:
    format: str
    version: int
    undo: bool
    start: list[str]
    steps: list[Any]
    best_score: bool = False  # these two are left out unless they are set
    max_moves: int | None = None


def _texts(items: Iterable[object] | None) -> list[str] | None:
    return None if items is None else [*map(str, items)]


def _replayed(start: Position, exchanges: Iterable[_Exchange]) -> Game:
    return functools.reduce(lambda game, each: each.after(game), exchanges, Game(start))


def _as_played(exchanges: _Exchanges) -> _Exchanges:
    """Without a last one that has only been advised."""
    return tuple(each for each in exchanges if each.own or each.cards is not None)


def _further_draws(game: Game, cards: int) -> tuple[Move, ...]:
    """The draws after the last one that bring the new cards up to this many, if any do."""
    unseen = len([*itertools.takewhile(UNKNOWN.__eq__, game.position.stock)])
    more = cards - len(game.sightings)
    if game.moves[-1:] != (DRAW,) or not 0 < more <= unseen:
        return ()
    draws = tuple(draws_for(game.position, more))
    return draws if len(game.play(*draws).sightings) == cards else ()


class Coach:
    """Talks a player through a game in another program, and learns its cards as they turn.

    `start` is a position, or just the rules of a new game. With `undo`, the coach has the player
    take moves back, and so wins every game that can be won. With `best_score` it does that too, and
    once it knows the cards it starts again and plays for points. So it does for a goal of standard
    points, and for a win in `max_moves`. `limits` are for each turn. Do what `turn` says, and
    `tell` the cards that it asks for. After an error, nothing has changed.
    """

    _exchanges: _Exchanges
    _game: Game  # before the turn
    _turn: Turn | None  # until it is asked for

    def __init__(
        self,
        start: Position | Rules = DEFAULT_RULES,
        *,
        undo: bool = False,
        best_score: bool = False,
        max_moves: int | None = None,
        limits: Limits = NO_LIMITS,
    ) -> None:
        if isinstance(start, Rules):
            start = Position.from_deck([UNKNOWN] * len(DECK), start)
        expect_position(start)
        expect_limits(limits)
        self._given = with_lone_card_deduced(start)
        expect_max_moves(max_moves, start.rules)
        if best_score:
            check_best_score(start.rules, max_moves)
        restarts = best_score or max_moves is not None or needs_points(start.rules)
        self._aim, self._limits = Aim(bool(undo or restarts), bool(best_score), max_moves), limits
        self._take_up(())

    @classmethod
    def load(
        cls,
        path: StrPath,
        *,
        undo: bool = False,
        best_score: bool = False,
        max_moves: int | None = None,
        limits: Limits = NO_LIMITS,
    ) -> Self:
        """Take up a session that `save` wrote, with any of these settings that it lacked."""
        with text_of(path, "a session is the JSON that the coach saves") as source:
            fields = json_value(source_lines(source)) if f'"{SESSION_MARK}"' in source else {}
            aim: Any = {"undo": undo, "best_score": best_score, "max_moves": max_moves}
            return cls.from_session(fields, **aim, limits=limits)

    @classmethod
    def from_session(
        cls,
        session: Any,
        *,
        undo: bool = False,
        best_score: bool = False,
        max_moves: int | None = None,
        limits: Limits = NO_LIMITS,
    ) -> Self:
        """The same, from a `session`. Every step is checked."""
        if not isinstance(session, dict) or session.get("format") != SESSION_MARK:
            raise PositionError("this is not a session that the coach has saved")
        expect_limits(limits)
        with reading_saved("session", session):
            saved = typed(_SavedSession, session)
            start = parse_position("\n".join(saved.start))
            expect_max_moves(saved.max_moves, start.rules)
            game, exchanges = Game(with_lone_card_deduced(start)), list[_Exchange]()
            past_end = 0  # moves that the session has, and the game has not
            for number, fields in enumerate(saved.steps, 1):
                with errors_begun_with(f"step {number}: "):
                    if exchanges and exchanges[-1].cards is None:
                        raise PositionError("the step before it has no cards")
                    step = typed(_SavedExchange, fields)
                    cards = None if step.cards is None else tuple(map(Card.from_text, step.cards))
                    moves = tuple(map(Move.from_text, step.moves))
                    undone_past_end = min(max(step.undo, 0), past_end)
                    undo_count, past_end = step.undo - undone_past_end, past_end - undone_past_end
                    kept = up_to_last_card(game.undo(undo_count).position, moves)
                    past_end += len(moves) - len(kept)
                    exchanges.append(_Exchange(undo_count, kept, cards, step.own))
                    game = exchanges[-1].after(game)
        if past_end:
            _log.warning("The session: %s.", skipped_after_end(past_end))
        aim: Any = {"undo": saved.undo or undo, "best_score": saved.best_score or best_score}
        aim["max_moves"] = saved.max_moves if max_moves is None else max_moves
        coach = cls(start, **aim, limits=limits)
        coach._take_up(tuple(exchanges))
        return coach

    @property
    def session(self) -> Json:
        """All that the coach has been told, and the turn that is waiting for its cards, as JSON."""
        _ = self.turn
        steps = [
            {"undo": undo, "moves": _texts(moves), "cards": _texts(cards), "own": own}
            for undo, moves, cards, own in self._exchanges
        ]
        start = text.write(self._given).splitlines()
        undo, best_score, max_moves = self._aim
        saved = vars(_SavedSession(SESSION_MARK, 1, undo, start, steps, best_score, max_moves))
        return {k: it for k, it in saved.items() if it is not getattr(_SavedSession, k, ...)}

    def save(self, path: StrPath) -> None:
        """Write the `session` to a file."""
        session = self.session
        with naming_file(path):
            save_json(Path(path), session)

    @property
    def turn(self) -> Turn:
        """What to do now."""
        return self._turn or self._new_turn()

    @property
    def max_moves(self) -> int | None:
        """The limit on the length of a win, if there is one."""
        return self._aim.max_moves

    @property
    def start(self) -> Position:
        """The starting position, with every card that has been learned since."""
        return self._game.start

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves from the start up to this turn, including any that it says to undo."""
        return self._game.moves

    @property
    def position(self) -> Position:
        """The position in which to play the turn's moves: after its undoing, if it has any."""
        return self._game.undo(self.turn.undo).position

    def tell(self, cards: str | Iterable[Card | str]) -> Turn:
        """Give the cards that the turn asks for. A covered card of the waste may be ``?``.

        After a draw, more cards mean that the player has drawn on.
        """
        if not self.turn.ask:
            raise PositionError("the coach is not asking for a card")
        expect(cards, Iterable, "give the cards as text, like '7H KS'", PositionError)
        words = normalized(cards if isinstance(cards, str) else " ".join(map(str, cards)))
        if words.strip().isdigit():  # in a pile, that would be a count of unknown cards
            raise PositionError(f"{quoted(words.strip())} has no suit; write a card like 7H or 10S")
        told, last = tuple(cards_in(words)), self._exchanges[-1]
        draws = _further_draws(game := after_turn(self), len(told))
        last = last._replace(moves=last.moves + draws, cards=told)
        self._take_up(self._with_last(last), game.play(*draws).told(told))
        return self.turn

    def played(self, moves: str | Iterable[Move | str]) -> Turn:
        """Report the moves that were made from `position`, in place of the turn's."""
        turn = self.turn
        game = self._game.undo(turn.undo)
        if game.sightings and not turn.moves:
            raise MoveError("first give the cards that have turned")
        expect(moves, Iterable, "give the moves as text, like 'draw 5H:3'", MoveError)
        words = moves if isinstance(moves, str) else " ".join(map(str, moves))
        if not (own := tuple(parse_moves(words, game.position))):
            raise MoveError("give at least one move, like draw or 5H:3")
        cards = None if game.play(*own).sightings else ()
        self._take_up(self._with_last(_Exchange(turn.undo, own, cards, own=True)))
        return self.turn

    def back(self) -> Turn:
        """Forget the last cards or moves that were reported."""
        if not (played := _as_played(self._exchanges)):
            raise KlondikeError("this is the first step, so there is none to take back")
        *earlier, last = played
        if not last.own:  # the turn as it was given, without any draws that the reply added
            game = _replayed(self._given, earlier).undo(last.undo)
            last = last._replace(moves=game.up_to_sighting(last.moves) or last.moves)
        self._take_up((*earlier, *([last._replace(cards=None)] if last.cards else [])))
        return self.turn

    def correct(self, typed: Card | str, real: Card | str) -> Turn:
        """Put right a card that was mistyped, however long ago. If both are known, they swap.

        The turn is given again. If its moves are no longer legal, others take their place.
        """
        typed, real = as_card(typed), as_card(real)
        if not (typed.is_known and real.is_known) or typed in self.start.unknown_cards:
            raise PositionError("name a card that has been typed, and then the one it should be")
        if home := [card.symbol for card in (typed, real) if self.start.is_home(card)]:
            raise PositionError(f"the {home[0]} began on its foundation; to change it, start again")

        def swapped(card: Card) -> Card:
            return {typed: real, real: typed}.get(card, card)

        exchanges = tuple(
            each._replace(
                moves=tuple(dataclasses.replace(m, card=swapped(m.card)) for m in each.moves),
                cards=each.cards and tuple(map(swapped, each.cards)),
            )
            for each in self._exchanges
        )
        trouble = f"the game so far could not have been played with the {real.symbol} there: "
        with errors_begun_with(trouble, PositionError):
            given = with_each_card(self._given, swapped)
            _replayed(given, _as_played(exchanges))
        # A last turn asks for nothing, so the session does not hold the undoing that it orders.
        undone = self._turn.undo if self._turn and not self._turn.ask else 0
        try:
            _replayed(given, exchanges)
        except MoveError:
            exchanges, undone = _as_played(exchanges), exchanges[-1].undo
        self._given = given
        self._take_up(exchanges)
        return self._turn or self._new_turn(undone)

    def _with_last(self, last: _Exchange) -> _Exchanges:
        """With this one in place of any that is waiting for its cards."""
        return (*(each for each in self._exchanges if each.cards is not None), last)

    def _take_up(self, exchanges: _Exchanges, game: Game | None = None) -> None:
        played = _as_played(exchanges)
        self._game = game or _replayed(self._given, played)
        self._exchanges, self._turn = exchanges, None
        if played != exchanges:
            self._turn = self._asking(Turn(undo=exchanges[-1].undo, moves=exchanges[-1].moves))

    def _new_turn(self, undone: int = 0) -> Turn:
        """Work out the turn, which starts with any undoing that has been asked for already."""
        game = self._game.undo(undone)
        is_waiting = game.sightings and not self._aim.is_met(game)
        turn = Turn() if is_waiting else next_turn(game, self._aim, self._limits)
        self._turn = turn = self._asking(dataclasses.replace(turn, undo=turn.undo + undone))
        if turn.ask and all(each.cards is not None for each in self._exchanges):
            self._exchanges = self._with_last(_Exchange(turn.undo, turn.moves))
        return turn

    def _asking(self, turn: Turn) -> Turn:
        end = self._game.undo(turn.undo).play(*turn.moves)
        sightings = () if self._aim.is_met(end) else end.sightings
        ask, restart = tuple(each.place for each in sightings), is_restart(self._game, turn.undo)
        return dataclasses.replace(turn, ask=ask, restart=restart)


def may_undo(coach: Coach) -> bool:
    """Whether it may have the player go back: by their leave, or because its aim needs that."""
    return coach._aim.may_undo


def without_undo(coach: Coach) -> Coach:
    """A coach who has been told the same, and asks for no undoing unless its aim needs that."""
    _, best_score, max_moves = coach._aim
    other = Coach(coach._given, best_score=best_score, max_moves=max_moves, limits=coach._limits)
    other._take_up(_as_played(coach._exchanges) if coach.turn.undo else coach._exchanges)
    return other


def after_turn(coach: Coach) -> Game:
    """The game once the turn has been played. Its sightings are what the turn asks for."""
    return coach._game.undo(coach.turn.undo).play(*coach.turn.moves)
