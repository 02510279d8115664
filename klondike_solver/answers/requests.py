"""A question as JSON, for programs. Its keys are its own fields, the rules and the limits."""

import dataclasses
import functools
import json
import logging
import math
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from typing import Any, cast

from .. import answers
from ..analysis.coaching.starting import coach_for, new_coach, resumed_coach
from ..deals.games import format_position, parse_game, with_moves
from ..deals.parsing.json_text import typed
from ..deals.parsing.titles import suggestion
from ..deals.sessions import Aim
from ..deals.shuffles import seeded_game
from ..engine.limits import NO_LIMITS, Limits
from ..game.errors import InternalError, KlondikeError, quoted
from ..game.game import Game
from ..game.rules import RULES, RuleOptions, Rules, rules_from
from ..system.files import Json
from .questions import Question

LONGEST_LINE = 2_000_000

_COMMANDS = (
    *("decide", "solve", "hint", "status", "explain", "grade"),
    *("review", "replay", "generate", "coach"),
)
_LIMITS = ("max_nodes", "time_limit", "memory")
# `deals` names a file, as no request may. `full` changes only words, and an answer has none.
_NOT_KEYS = ("game", "rules", "limits", "deals", "full")


@dataclass
class _GameRequest:
    """The keys of a request that name a game."""

    position: str | None = None
    seed: int | str | None = None
    shuffle: str | None = None
    moves: str | list[Any] | None = None

    def game(self, rules: RuleOptions, plays_solution: bool = False) -> Game:
        if (self.position is None) == (self.seed is None) or (self.shuffle and self.seed is None):
            raise KlondikeError("give either a position, or a seed with any shuffle")
        if self.position is None:
            game = seeded_game(str(self.seed), self.shuffle, rules)
        else:
            game = parse_game(self.position, rules, "", plays_solution and not self.moves)
        text = self.moves if isinstance(self.moves, str) else json.dumps(self.moves)
        return with_moves(game, text, "moves") if self.moves else game


@dataclass
class _CoachRequest:
    """The keys of a request to the coach, besides those that name a game."""

    undo: bool = False
    best_score: bool = False
    max_moves: int | None = None
    auto_home: bool | None = None
    session: dict[str, Any] | None = None
    reply: str | None = None

    def answer(self, start: _GameRequest, rules: RuleOptions, limits: Limits) -> Json:
        aim = Aim(self.undo, self.best_score, self.max_moves, bool(self.auto_home))
        if self.session is not None:
            if rules or start != _GameRequest():
                raise KlondikeError("a session has its own position and rules, so give neither")
            coach = resumed_coach(self.session, aim, limits, self.auto_home is False)
        elif start == _GameRequest():
            coach = new_coach(Rules(**rules), aim, limits)
        else:
            coach = coach_for(start.game(rules), aim, limits)
        return answers.CoachQuestion(coach, self.reply).answer().fields | {"session": coach.session}


def reply_to(line: bytes, answer_of: Callable[[Json], Json]) -> Json:
    """Have `answer_of` answer a line of JSON. Return that or an error, with the id and any notices.

    An error that is our own bug comes with its position.
    """
    answer: Json = {"id": None}
    log = logging.getLogger("klondike_solver")
    notices = BufferingHandler(sys.maxsize)
    notices.setLevel(logging.WARNING)
    log.addHandler(notices)
    try:
        request = _parsed(line)
        answer["id"] = request.get("id")
        answer |= answer_of(request)
    except KlondikeError as error:
        answer["error"] = str(error)
    except InternalError as error:
        answer |= {"error": str(error), "position": format_position(error.position)}
    finally:
        log.removeHandler(notices)
    messages = [each.getMessage() for each in notices.buffer]
    return answer | {"notices": messages} if messages else answer


def _parsed(line: bytes) -> Json:
    if len(line) >= LONGEST_LINE:
        raise KlondikeError("the line is over 2 MB, which is far too long")
    try:
        request = json.loads(
            line, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite
        )
    except (ValueError, RecursionError) as error:
        raise KlondikeError(f"this is not valid JSON: {error}") from None
    if not isinstance(request, dict):
        raise KlondikeError('a request is an object, like {"command": "decide", "seed": 2}')
    return request


def _object(pairs: list[tuple[str, Any]]) -> Json:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return fields


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{quoted(text)} is not a finite number")
    return number


@functools.cache
def _keys_of(kind: Any) -> list[str]:
    """The keys that a request may give for a dataclass's fields."""
    return [each.name for each in dataclasses.fields(kind) if each.name not in _NOT_KEYS]


def answer_to(request: Json) -> Json:
    """What the request's command would write as JSON. A null is as good as no key at all."""
    if (name := request.get("command", "")) not in _COMMANDS:
        raise KlondikeError(f"command must be one of {', '.join(_COMMANDS)}")
    kind = _CoachRequest if name == "coach" else getattr(answers, f"{name.title()}Question")
    game_keys = [] if name == "generate" else _keys_of(_GameRequest)
    limit_keys = () if name in ("replay", "status") else _LIMITS
    keys = [*game_keys, *RULES, *limit_keys, *_keys_of(kind)]
    for key in sorted(request.keys() - {"id", "command", *keys}):
        guess = suggestion(key, keys) or f"; it takes {', '.join(keys)}"
        raise KlondikeError(f"{name} has no option {quoted(key)}{guess}")

    def given(keys: Iterable[str]) -> Json:
        return {key: request[key] for key in keys if request.get(key) is not None}

    unlimited = {"passes": None} if request.get("passes", 0) is None else {}  # as in an answer
    rules = rules_from(given(RULES) | unlimited)
    limits = typed(Limits, given(_LIMITS)) if given(_LIMITS) else NO_LIMITS
    own = given(_keys_of(kind))
    start = typed(_GameRequest, given(game_keys))
    if name == "coach":
        return typed(_CoachRequest, own).answer(start, rules, limits)
    is_played = name in ("review", "replay")
    about = {"game": start.game(rules, is_played)} if game_keys else {"rules": rules}
    return cast(Question, typed(kind, own | about | {"limits": limits})).answer().fields
