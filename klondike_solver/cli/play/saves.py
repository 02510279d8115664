"""What ``klondike play`` keeps: the game, the choice of rules and the results. No game is lost."""

import contextlib
import hashlib
import itertools
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from ...deals.games import is_saved_game, parse_game, save_game
from ...deals.parsing.json_text import reading_saved, save_json, typed
from ...deals.parsing.lines import source_lines
from ...engine.hardness import Difficulty
from ...game.errors import KlondikeError, PositionError, RulesError, quoted
from ...game.game import Game
from ...game.position import deck_of
from ...game.rules import DEFAULT_RULES, Rules, Scoring, recorded
from ...game.wording import score_text
from ...system.files import data_folder, locked, naming_file

Saved = TypeVar("Saved")
_Outcome = Literal["open", "won", "solved"]


@dataclass(frozen=True)
class _GameRecord:
    deal: str
    rules: Rules
    outcome: _Outcome
    score: int


@dataclass
class Records:
    """The last result of each fresh deal, oldest first, however often it is undone or resumed."""

    version: int
    games: list[_GameRecord]

    def _entry_for(self, game: Game) -> _GameRecord | None:
        name = _name_of(game)
        return next((each for each in reversed(self.games) if each.deal == name), None)

    def note(self, game: Game, is_solved: bool = False) -> bool:
        """Note how a game stands, and say whether that is news.

        A win stays a win, and a game that has been handed to the solver never becomes one.
        """
        if not (game.moves or is_solved) or not (deal := _name_of(game)):
            return False
        end = game.position
        old = self._entry_for(game)
        outcome: _Outcome = "won" if end.is_won else "open"
        if is_solved:
            outcome = "solved"
        new = _GameRecord(deal, end.rules, outcome, end.score)
        is_better = old and (outcome == "open" or (outcome == "won" and new.score > old.score))
        if old and old.outcome == outcome and is_better:
            self.games[self.games.index(old)] = new
        elif not old or old.outcome == "open":  # it has begun or ended now, and so goes last
            self.games = [*(each for each in self.games if each is not old), new]
        return self._entry_for(game) != old

    def is_solved(self, game: Game) -> bool:
        """Whether this deal was handed to the solver before the player had won it."""
        return bool((entry := self._entry_for(game)) and entry.outcome == "solved")

    def bank(self, game: Game) -> int:
        """All that has been won or lost under this game's rules, its own score included."""
        old = self._entry_for(game)
        rules = game.start.rules
        own = old.score if old and old.outcome != "open" else game.position.score
        return own + sum(e.score for e in self.games if e is not old and e.rules == rules)

    def summary(self, rules: Rules, current: Game) -> str:
        """The results under these rules. The `current` game counts once it is over."""
        playing = _name_of(current), "open"
        entries = [e for e in self.games if e.rules == rules and (e.deal, e.outcome) != playing]
        if not entries:
            return "No games yet."
        wins = [e.outcome == "won" for e in entries]
        scores = [e.score for e in entries]
        streak = sum(itertools.takewhile(bool, wins[::-1]))
        best = score_text(max(scores), rules)
        bank = f"; bank {score_text(sum(scores), rules)}" if rules.scoring is Scoring.VEGAS else ""
        return f"Won {sum(wins):,} of {len(wins):,}; streak {streak}; best score {best}{bank}."


def _name_of(game: Game) -> str:
    """A key for a game's deal and rules, the same in every release.

    Empty if it began in mid-game.
    """
    deck = deck_of(game.start)
    rules = game.start.rules
    digest = hashlib.sha256(json.dumps([deck, recorded(rules)]).encode()).hexdigest()
    return digest[:16] if deck else ""


@dataclass(frozen=True)
class Mode:
    """The choices for a new game."""

    rules: Rules = DEFAULT_RULES
    winnable_only: bool = False
    difficulty: str | None = None
    version: int = 1

    def __post_init__(self) -> None:
        if self.difficulty not in (None, *Difficulty):
            raise RulesError(f"{quoted(str(self.difficulty))} is no grade")

    @property
    def needs_search(self) -> bool:
        return self.winnable_only or self.difficulty is not None


class Saves:
    """A player's game, mode and results. `news` has what the player should be told about them."""

    def __init__(self) -> None:
        self.path = data_folder() / "game.json"
        self.news = list[str]()

    def locked(self) -> contextlib.AbstractContextManager[None]:
        """Keep a second game from saving over this one."""
        refusal = KlondikeError("another klondike play is running; quit it first")
        return locked(self.path.with_suffix(".lock"), refusal)

    def game(self) -> Game | None:
        return self._read(self.path, "The saved game", "damaged", _playable_game)

    def mode(self) -> Mode:
        return self._read_json(Mode, "mode", "Your choice of rules") or Mode()

    def records(self) -> Records:
        return self._read_json(Records, "records", "Your results") or Records(1, [])

    def save(self, saved: Game | Mode | Records) -> None:
        if isinstance(saved, Game):
            save_game(self.path, saved)
        else:
            save_json(self.path.with_stem(type(saved).__name__.lower()), saved, indent=None)

    def keep(self, game: Game) -> None:
        """Write an unfinished game where no other will replace it."""
        path = self._new_path("unfinished")
        save_game(path, game)
        self.news.append(f"Your unfinished game is kept in {path}")

    def _read_json(self, kind: type[Saved], stem: str, name: str) -> Saved | None:
        def read(source: str) -> Saved:
            fields = json.loads(source)
            with reading_saved(stem, fields):
                return typed(kind, fields, ignores_others=True)

        return self._read(self.path.with_stem(stem), name, f"damaged-{stem}", read)

    def _read(self, path: Path, name: str, why: str, read: Callable[[str], Saved]) -> Saved | None:
        """What `read` makes of a file, if it exists. One that cannot be understood is set aside."""
        with naming_file(path):
            try:
                return read(path.read_text("utf-8-sig")) if path.exists() else None
            except (ValueError, RecursionError):
                kept = path.rename(self._new_path(why))
        self.news.append(f"{name} could not be read. The file is kept as {kept}")
        return None

    def _new_path(self, why: str) -> Path:
        stem = f"{why}-{time.strftime('%Y%m%d-%H%M%S')}"
        paths = (self.path.with_stem(f"{stem}-{number}") for number in itertools.count(1))
        return next(path for path in paths if not path.exists())


def _playable_game(source: str) -> Game:
    game = parse_game(source, {})
    if game.start.unknown_cards or not is_saved_game(source_lines(source)):
        raise PositionError("this is no game to play")
    return game
