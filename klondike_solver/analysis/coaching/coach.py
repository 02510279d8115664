"""The coach, and what a player can tell it. `turns.py` decides what it says next."""

import contextlib
import copy
import dataclasses
import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from ...deals.moves.lists import parse_moves
from ...deals.parsing.json_text import save_json
from ...deals.parsing.lines import Notices, normalized, text_of
from ...deals.parsing.piles import cards_in
from ...deals.sessions import (
    Aim,
    CoachStep,
    Session,
    read_session,
    seems_scored,
    session_json,
    session_json_in,
)
from ...engine.best_score import check_best_score
from ...engine.limits import NO_LIMITS, Limits, expect_limits
from ...engine.solving import expect_max_moves
from ...game.cards import DECK, UNKNOWN, Card, as_card
from ...game.errors import (
    KlondikeError,
    MoveError,
    PositionError,
    Remedy,
    RulesError,
    expect,
    quoted,
)
from ...game.game import Game, with_lone_card_deduced
from ...game.moves import DRAW, Move, shared_length
from ...game.plays import draws_for
from ...game.position import Position, expect_position
from ...game.rules import DEFAULT_RULES, Rules
from ...system.files import Json, StrPath, naming_file
from .slips import with_cards_swapped
from .teaching import chance_for_turn, last_mistake, reason_for_turn
from .turns import Turn, is_restart, next_turn


def _checked(aim: Aim, rules: Rules) -> Aim:
    """The aim, with undo if it needs that. One that cannot be played for raises `RulesError`."""
    expect_max_moves(aim.max_moves, rules)
    if aim.best_score:
        check_best_score(rules, aim.max_moves)
    if aim.auto_home and aim.counts_every_move(rules):
        raise RulesError(
            "to play for points, or within some moves, your game must not send cards home by itself"
        )
    return aim._replace(may_undo=aim.may_undo or aim.best_score or aim.counts_every_move(rules))


def _still_asks(session: Session) -> bool:
    """Whether a session's last step, which has only been advised, is legal and turns a card."""
    try:
        return bool(session.replayed(session.steps).turned_cards)
    except MoveError:
        return False


def _moves_in(words: str, game: Game) -> tuple[Move, ...]:
    """The moves that a player has typed. Automatic moves may come between any two."""
    if not game.auto_home:
        return tuple(parse_moves(words, game.position))
    with contextlib.suppress(MoveError):  # they may have no automatic move between them
        return game.play(*parse_moves(words, game.position)).moves[len(game.moves) :]
    after = game
    for word in words.split():
        after = after.play(*parse_moves(word, after.position))
    return after.moves[len(game.moves) :]


def _further_draws(game: Game, cards: int) -> tuple[Move, ...]:
    """The extra draws that the player has made, if they report `cards` cards after a draw."""
    unseen = len(list(itertools.takewhile(lambda card: not card.is_known, game.position.stock)))
    more = cards - len(game.turned_cards)
    if game.moves[-1:] != (DRAW,) or not 0 < more <= unseen:
        return ()
    draws = tuple(draws_for(game.position, more))
    return draws if len(game.play(*draws).turned_cards) == cards else ()


class Coach:
    """Talks a player through a game in another program, and learns its cards as they turn.

    `start` is a position, or just the rules of a new game. With `undo`, the coach has the player
    take moves back, and so wins every game that can be won. With `best_score` it does that too, and
    once it knows the cards it starts again and plays for points. So it does for a goal of standard
    points, and for a win in `max_moves`. `limits` are for each turn. Do what `turn` says, and
    `tell` the cards that it asks for. After an error, nothing has changed.

    `auto_home` is for a program that sends cards home by itself. Every list or count of moves then
    has the player's alone.
    """

    _session: Session
    _game: Game  # as it stands before the turn
    _turn: Turn | None  # None until it is asked for

    def __init__(
        self,
        start: Position | Rules = DEFAULT_RULES,
        *,
        undo: bool = False,
        best_score: bool = False,
        max_moves: int | None = None,
        auto_home: bool = False,
        limits: Limits = NO_LIMITS,
    ) -> None:
        if isinstance(start, Rules):
            start = Position.from_deck([UNKNOWN] * len(DECK), start)
        expect_position(start)
        expect_limits(limits)
        aim = Aim(bool(undo), bool(best_score), max_moves, bool(auto_home))
        start = with_lone_card_deduced(start)
        self._limits = limits
        self._take_up(Session(start, _checked(aim, start.rules), seems_scored(start)))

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
        with text_of(path, Remedy.GIVE_A_SESSION) as source:
            fields = session_json_in(source)
            return cls.from_session(
                fields, undo=undo, best_score=best_score, max_moves=max_moves, limits=limits
            )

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
        """Take up a `session` as JSON, with any of these settings that it lacked.

        Every step of it is checked.
        """
        notices = Notices("The session")
        saved, game = read_session(session, {}, notices)
        coach = cls(
            saved.start,
            undo=saved.aim.may_undo or undo,
            best_score=saved.aim.best_score or best_score,
            max_moves=saved.aim.max_moves if max_moves is None else max_moves,
            auto_home=saved.aim.auto_home,
            limits=limits,
        )
        coach._take_up(coach._session._replace(has_score=saved.has_score, steps=saved.steps), game)
        notices.log(saved.start.rules)
        return coach

    @property
    def session(self) -> Json:
        """All that the coach has been told, and its turn, as JSON."""
        return session_json(session_of(self))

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
        return self._session.aim.max_moves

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
        told = tuple(cards_in(words))
        game = after_turn(self)
        draws = _further_draws(game, len(told))
        last = self._session.steps[-1]
        last = last._replace(moves=last.moves + draws, cards=told)
        self._take_up(self._session.with_last(last), game.play(*draws).told(told))
        return self.turn

    def played(self, moves: str | Iterable[Move | str]) -> Turn:
        """Report the moves that were made from `position`, in place of the turn's."""
        report_moves(self, moves, moves_followed=0)
        return self.turn

    def take_back(self) -> Turn:
        """Get a turn that starts by undoing this one's `mistake`. No card is forgotten."""
        if not (mistake := self.turn.mistake):
            raise MoveError("there is no mistake to take back")
        *earlier, last = self._session.played_steps
        last = last._replace(taken_back=len(self.moves) - mistake.move + 1)
        self._take_up(self._session._replace(steps=(*earlier, last)), self._game)
        return self.turn

    def back(self) -> Turn:
        """Forget the last cards or moves that were reported."""
        if not (played := self._session.played_steps):
            raise KlondikeError("this is the first step, so there is none to take back")
        *earlier, last = played
        if not last.own:  # the turn as it was given, without any draws that the reply added
            game = self._session.replayed(earlier).undo(last.undo)
            last = last._replace(moves=game.up_to_new_card(last.moves) or last.moves)
        if last.taken_back:
            earlier.append(last._replace(taken_back=0))
        elif last.cards:  # its question is asked again
            earlier.append(last._replace(cards=None))
        self._take_up(self._session._replace(steps=tuple(earlier)))
        return self.turn

    def correct(self, typed: Card | str, real: Card | str) -> Turn:
        """Put right a card that was mistyped, however long ago. If both are known, they swap.

        The turn is given again. If its moves are no longer legal, others take their place.
        """
        typed = as_card(typed)
        real = as_card(real)
        if not (typed.is_known and real.is_known) or typed in self.start.unknown_cards:
            raise PositionError("name a card that has been typed, and then the one it should be")
        if home := [card.symbol for card in (typed, real) if self.start.is_home(card)]:
            raise PositionError(f"the {home[0]} began on its foundation; to change it, start again")

        session = with_cards_swapped(self._session, typed, real)
        # A last turn asks for nothing, so the steps do not hold the undoing that it orders.
        undone = self._turn.undo if self._turn and not self._turn.ask else 0
        if session.steps != session.played_steps and not _still_asks(session):
            undone = session.steps[-1].undo
            session = session._replace(steps=session.played_steps)
        self._take_up(session)
        return self._new_turn(undone)

    def _take_up(self, session: Session, game: Game | None = None) -> None:
        """Make this the coach's session. `game` is what it leads to, if that is known already."""
        self._game = game or session.replayed(session.played_steps)
        self._session = session
        self._turn = None

    def _new_turn(self, undone: int = 0) -> Turn:
        """Work out the turn, unless the session has one that is waiting for its cards.

        A new one starts by undoing `undone` moves, which have been asked for already.
        """
        session = self._session
        undone = max(undone, session.taken_back)
        game = self._game.undo(undone)
        if session.steps != session.played_steps:
            turn = Turn(undo=session.steps[-1].undo, moves=session.steps[-1].moves)
        elif game.turned_cards and not session.aim.is_met(game):
            turn = Turn(undo=undone)
        else:
            turn = next_turn(game, session.aim, self._limits)
            turn = dataclasses.replace(turn, undo=turn.undo + undone)
        self._turn = turn = self._teaching(self._asking(turn))
        if turn.ask and all(each.cards is not None for each in session.steps):
            self._session = session.with_last(CoachStep(turn.undo, turn.moves))
        return turn

    def _asking(self, turn: Turn) -> Turn:
        """The turn, with the cards that it will ask for and whether it is a restart."""
        end = self._game.undo(turn.undo).play(*turn.moves)
        turned_cards = () if self._session.aim.is_met(end) else end.turned_cards
        ask = tuple(each.place for each in turned_cards)
        restart = is_restart(self._game, turn.undo)
        return dataclasses.replace(turn, ask=ask, restart=restart)

    def _teaching(self, turn: Turn) -> Turn:
        """The turn, with its reason, any chance, and any mistake in the player's last step."""
        before = self._game.undo(turn.undo)
        return dataclasses.replace(
            turn,
            reason=reason_for_turn(turn, before),
            chance=chance_for_turn(turn, before, self._session.aim, self._limits),
            mistake=last_mistake(self._session, self._game, self._limits),
        )


# The functions below are for our own screens. They are not methods, as `Coach` is public.


def aim_of(coach: Coach) -> Aim:
    """What a coach plays for. It may undo if the player said so, or if its aim needs that."""
    return coach._session.aim


def session_of(coach: Coach) -> Session:
    """A coach's session. Its turn is the last step or, if that ends the game, the ending."""
    turn = coach.turn
    has_ending = turn.outcome and (turn.undo or turn.moves)
    return coach._session._replace(ending=CoachStep(turn.undo, turn.moves) if has_ending else None)


def with_session(coach: Coach, session: Session) -> Coach:
    """A coach with the same limits, who has been told another session."""
    other = copy.copy(coach)
    other._take_up(session._replace(aim=_checked(session.aim, session.start.rules)))
    return other


def before_turn(coach: Coach) -> Game:
    """The game as the player has it, before any of the turn is played or undone."""
    return coach._game


def after_turn(coach: Coach) -> Game:
    """The game once the turn has been played. Its `turned_cards` are what the turn asks for."""
    return coach._game.undo(coach.turn.undo).play(*coach.turn.moves)


def report_moves(
    coach: Coach, moves: str | Iterable[Move | str], moves_followed: int | None
) -> None:
    """Tell a coach of the player's own moves, which came after so many of the turn's.

    None means that the player has not even done the turn's undoing.
    """
    turn = coach.turn
    undo = 0 if moves_followed is None else turn.undo
    followed = turn.moves[: moves_followed or 0]
    game = coach._game.undo(undo).play(*followed)
    if game.turned_cards:
        raise MoveError("first give the cards that have turned")
    expect(moves, Iterable, "give the moves as text, like 'draw 5H:3'", MoveError)
    words = moves if isinstance(moves, str) else " ".join(map(str, moves))
    if not (own := _moves_in(words, game)):
        raise MoveError("give at least one move, like draw or 5H:3")
    advised = turn.moves if undo == turn.undo else ()
    same = shared_length(followed + own, advised)
    add_own_step(coach, CoachStep(undo, followed + own, own=True, followed=same))


def add_own_step(coach: Coach, step: CoachStep) -> None:
    """Give a coach a step that the player has chosen. It waits for any cards that it turns."""
    game = step.after(coach._game)
    if not game.turned_cards:
        step = step._replace(cards=())
        game = game.told(())
    coach._take_up(coach._session.with_last(step), game)
