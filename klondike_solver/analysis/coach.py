"""The coach, and what a player can tell it. `coach_turns.py` decides what it says next."""

import copy
import dataclasses
import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..deals.moves.lists import parse_moves
from ..deals.parsing.json_text import save_json
from ..deals.parsing.lines import normalized, text_of
from ..deals.parsing.piles import cards_in
from ..engine.best_score import check_best_score
from ..engine.limits import NO_LIMITS, Limits, expect_limits
from ..engine.solving import expect_max_moves
from ..game.cards import DECK, UNKNOWN, Card, as_card
from ..game.errors import KlondikeError, MoveError, PositionError, Remedy, expect, quoted
from ..game.game import Game, with_each_card, with_lone_card_deduced
from ..game.moves import DRAW, Move, Moves
from ..game.plays import draws_for
from ..game.position import Position, expect_position
from ..game.rules import DEFAULT_RULES, Rules
from ..game.scoring import needs_points
from ..system.files import Json, StrPath, naming_file
from .coach_session import CoachStep, Session, read_session, session_json, session_json_in
from .coach_turns import Aim, Turn, is_restart, next_turn


class ImpossibleFixError(PositionError):
    """With the real `card` in place of the mistyped one, an earlier move would be illegal."""

    def __init__(self, card: Card, why: KlondikeError) -> None:
        super().__init__(
            f"the game so far could not have been played with the {card.symbol} there: {why}"
        )
        self.card = card


class _Swap(NamedTuple):
    """Two cards that change places, wherever either is named."""

    one: Card
    other: Card

    def card(self, card: Card) -> Card:
        return {self.one: self.other, self.other: self.one}.get(card, card)

    def moves(self, moves: Moves) -> tuple[Move, ...]:
        return tuple(dataclasses.replace(move, card=self.card(move.card)) for move in moves)

    def step(self, step: CoachStep) -> CoachStep:
        cards = None if step.cards is None else tuple(map(self.card, step.cards))
        return step._replace(moves=self.moves(step.moves), cards=cards)


def _replayed(start: Position, steps: Iterable[CoachStep]) -> Game:
    game = Game(start)
    for step in steps:
        game = step.after(game)
    return game


def _as_played(steps: tuple[CoachStep, ...]) -> tuple[CoachStep, ...]:
    """The steps, without a last one that has only been advised."""
    return tuple(step for step in steps if step.is_played)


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
    """

    _steps: tuple[CoachStep, ...]
    _game: Game  # as it stands before the turn
    _turn: Turn | None  # None until it is asked for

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
        self._aim = Aim(bool(undo or restarts), bool(best_score), max_moves)
        self._limits = limits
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
        saved, game = read_session(session)
        coach = cls(
            saved.start,
            undo=saved.aim.may_undo or undo,
            best_score=saved.aim.best_score or best_score,
            max_moves=saved.aim.max_moves if max_moves is None else max_moves,
            limits=limits,
        )
        coach._take_up(saved.steps, game)
        return coach

    @property
    def session(self) -> Json:
        """All that the coach has been told, and the turn that is waiting for its cards, as JSON."""
        if self._turn is None:
            self._new_turn()
        return session_json(Session(self._given, self._aim, self._steps))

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
        told = tuple(cards_in(words))
        game = after_turn(self)
        draws = _further_draws(game, len(told))
        last = self._steps[-1]._replace(moves=self._steps[-1].moves + draws, cards=told)
        self._take_up(self._with_last(last), game.play(*draws).told(told))
        return self.turn

    def played(self, moves: str | Iterable[Move | str]) -> Turn:
        """Report the moves that were made from `position`, in place of the turn's."""
        turn = self.turn
        game = self._game.undo(turn.undo)
        if game.turned_cards and not turn.moves:
            raise MoveError("first give the cards that have turned")
        expect(moves, Iterable, "give the moves as text, like 'draw 5H:3'", MoveError)
        words = moves if isinstance(moves, str) else " ".join(map(str, moves))
        if not (own := tuple(parse_moves(words, game.position))):
            raise MoveError("give at least one move, like draw or 5H:3")
        cards = None if game.play(*own).turned_cards else ()
        self._take_up(self._with_last(CoachStep(turn.undo, own, cards, own=True)))
        return self.turn

    def back(self) -> Turn:
        """Forget the last cards or moves that were reported."""
        if not (played := _as_played(self._steps)):
            raise KlondikeError("this is the first step, so there is none to take back")
        *earlier, last = played
        if not last.own:  # the turn as it was given, without any draws that the reply added
            game = _replayed(self._given, earlier).undo(last.undo)
            last = last._replace(moves=game.up_to_new_card(last.moves) or last.moves)
        if last.cards:  # its question is asked again
            earlier.append(last._replace(cards=None))
        self._take_up(tuple(earlier))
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

        swap = _Swap(typed, real)
        steps = tuple(map(swap.step, self._steps))
        try:
            given = with_each_card(self._given, swap.card)
            _replayed(given, _as_played(steps))
        except KlondikeError as error:
            raise ImpossibleFixError(real, error) from None
        # A last turn asks for nothing, so the session does not hold the undoing that it orders.
        undone = self._turn.undo if self._turn and not self._turn.ask else 0
        try:
            _replayed(given, steps)
        except MoveError:
            undone = steps[-1].undo
            steps = _as_played(steps)
        self._given = given
        self._take_up(steps)
        return self._turn or self._new_turn(undone)

    def _with_last(self, last: CoachStep) -> tuple[CoachStep, ...]:
        """The steps so far, with `last` in place of any step that is waiting for its cards."""
        return (*(each for each in self._steps if each.cards is not None), last)

    def _take_up(self, steps: tuple[CoachStep, ...], game: Game | None = None) -> None:
        """Make these the coach's steps. `game` is what they lead to, if that is known already."""
        played = _as_played(steps)
        self._game = game or _replayed(self._given, played)
        self._steps = steps
        self._turn = None
        if played != steps:
            self._turn = self._asking(Turn(undo=steps[-1].undo, moves=steps[-1].moves))

    def _new_turn(self, undone: int = 0) -> Turn:
        """Work out the turn.

        It starts by undoing `undone` moves, which have been asked for already.
        """
        game = self._game.undo(undone)
        is_waiting = game.turned_cards and not self._aim.is_met(game)
        turn = Turn() if is_waiting else next_turn(game, self._aim, self._limits)
        self._turn = turn = self._asking(dataclasses.replace(turn, undo=turn.undo + undone))
        if turn.ask and all(each.cards is not None for each in self._steps):
            self._steps = self._with_last(CoachStep(turn.undo, turn.moves))
        return turn

    def _asking(self, turn: Turn) -> Turn:
        """The turn, with the cards that it will ask for and whether it is a restart."""
        end = self._game.undo(turn.undo).play(*turn.moves)
        turned_cards = () if self._aim.is_met(end) else end.turned_cards
        ask = tuple(each.place for each in turned_cards)
        restart = is_restart(self._game, turn.undo)
        return dataclasses.replace(turn, ask=ask, restart=restart)


# The functions below are for our own screens. They are not methods, as `Coach` is public.


def new_coach(start: Position | Rules, aim: Aim, limits: Limits) -> Coach:
    """A coach for a position, or for a new game under some rules."""
    return Coach(
        start, undo=aim.may_undo, best_score=aim.best_score, max_moves=aim.max_moves, limits=limits
    )


def coach_for(game: Game, aim: Aim, limits: Limits) -> Coach:
    """A coach who takes up a game. The moves made so far can be undone like any others."""
    coach = new_coach(game.start, aim, limits)
    if game.moves:
        coach.played(game.moves)
    return coach


def resumed_coach(session: Any, aim: Aim, limits: Limits) -> Coach:
    """The coach of a session's JSON, with any part of `aim` that the session lacked."""
    return Coach.from_session(
        session,
        undo=aim.may_undo,
        best_score=aim.best_score,
        max_moves=aim.max_moves,
        limits=limits,
    )


def aim_of(coach: Coach) -> Aim:
    """What a coach plays for. It may undo if the player said so, or if its aim needs that."""
    return coach._aim


def without_undo(coach: Coach) -> Coach:
    """A coach who has been told the same, and asks for no undoing unless its aim needs that."""
    other = new_coach(coach._given, coach._aim._replace(may_undo=False), coach._limits)
    other._take_up(_as_played(coach._steps) if coach.turn.undo else coach._steps)
    return other


def after_turn(coach: Coach) -> Game:
    """The game once the turn has been played. Its `turned_cards` are what the turn asks for."""
    return coach._game.undo(coach.turn.undo).play(*coach.turn.moves)


def last_told(coach: Coach) -> tuple[Card, ...] | None:
    """The cards of the player's last reply, or None if there has been no reply."""
    return next((step.cards for step in reversed(coach._steps) if step.cards is not None), None)


class Correction(NamedTuple):
    """A coach after a card has been put right in the middle of its turn."""

    coach: Coach
    is_same_turn: bool  # but for that card, so the player carries on from where they are
    moves_kept: int  # otherwise, how many of the moves already made are still legal, and stand


def corrected_in_mid_turn(coach: Coach, typed: Card, real: Card, moves_made: int) -> Correction:
    """Put a card right, when the player has made the first `moves_made` moves of the turn.

    The coach that is given is left as it was.
    """
    swap = _Swap(typed, real)
    moves = swap.moves(coach.turn.moves)
    corrected = copy.copy(coach)
    if corrected.correct(typed, real) == dataclasses.replace(coach.turn, moves=moves):
        return Correction(corrected, is_same_turn=True, moves_kept=moves_made)

    position = with_each_card(coach.position, swap.card)
    kept = 0
    while kept < moves_made and not position.why_illegal(moves[kept]):
        position = position.play(moves[kept])
        kept += 1
    if kept:
        corrected = copy.copy(coach)
        corrected.played(coach.turn.moves[:kept])
        corrected.correct(typed, real)
    return Correction(corrected, is_same_turn=False, moves_kept=kept)
