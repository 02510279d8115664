"""A request from the page: open a game, or tap on the one in its address. A display comes back.

An address is the whole of a screen's state, so nothing has to be remembered between requests.
"""

import base64
import copy
import dataclasses
import json
import re
import zlib
from dataclasses import dataclass
from typing import Any

from ...analysis.coach import SESSION_MARK
from ...app.play import winnable_deal
from ...app.saves import Mode
from ...deals.games import parse_game
from ...deals.parsing.json_text import Json, json_value, reading_saved, typed
from ...deals.parsing.lines import MOST_BYTES, decoded, source_lines
from ...deals.shuffles import DEFAULT_SHUFFLE, seeded_game
from ...engine.limits import Limits
from ...game.errors import KlondikeError, PositionError, quoted
from ...game.game import with_lone_card_deduced
from ...game.position import is_finished
from ...game.rules import Rules, rules_from
from .analysis import Analysis
from .coach import Coaching
from .display import Display, Screen, Tap
from .set_up import Choices, SetUp

_SCREENS: dict[str, Any] = {kind.name: kind for kind in (Analysis, Coaching, SetUp)}
_ADDRESS = re.compile(r"\s*https?://\S*#(\S+)\s*")
_IF_BINARY = "a picture or another program's own save cannot be read, so use the coach"
_MOST_KEPT = 8

_latest: dict[str, Screen] = {}  # by address, to spare reading it and replaying the game


@dataclass
class _Request:
    action: str
    value: str = ""
    game: str | None = None  # the part of the address after the #
    notes: dict[str, Any] = dataclasses.field(default_factory=dict)
    shows_cards: bool = True
    shows_verdicts: bool = True
    choices: Choices = dataclasses.field(default_factory=Choices)
    shuffle: str | None = None
    difficulty: str | None = None


def display_for(fields: Json, limits: Limits) -> Json:
    asked, display = typed(_Request, fields), Display()
    tap = Tap(asked.value, asked.shows_cards, asked.shows_verdicts, asked.notes, limits, display)
    if asked.game is None:
        screen = _opened(asked, tap)
    else:
        screen = copy.copy(_latest.get(asked.game) or _screen_at(asked.game, limits))
        if not (act := getattr(screen, f"on_{asked.action}", None)):
            raise KlondikeError(f"this screen has no action {quoted(asked.action)}")
        screen = act(tap) or screen
    display.screen, display.game = screen.name, _address_of(screen)
    screen.show(tap)
    _latest.pop(display.game, None)
    _latest[display.game] = screen
    if len(_latest) > _MOST_KEPT:
        del _latest[next(iter(_latest))]
    return {"display": display}


def _address_of(screen: Screen) -> str:
    saved = json.dumps({"version": 1, screen.name: screen.saved()}, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(saved.encode())).decode().rstrip("=")


def _screen_at(address: str, limits: Limits) -> Screen:
    try:
        packed = base64.urlsafe_b64decode(f"{address}==")
        saved = json.loads(zlib.decompressobj().decompress(packed, MOST_BYTES))
    except (ValueError, zlib.error, RecursionError):
        raise PositionError("this address holds no game; it may have been cut short") from None
    with reading_saved("address", saved):
        for name in saved.keys() & _SCREENS.keys():
            screen: Screen = _SCREENS[name].from_saved(saved[name], limits)
            return screen
        raise PositionError("it holds no game")


def _opened(asked: _Request, tap: Tap) -> Screen:
    choices, value = asked.choices, asked.value
    rules = rules_from(choices.rules)
    match asked.action:
        case "coach":
            return Coaching(choices.coach(None, tap.limits))
        case "set-up":
            return SetUp(choices, tap.limits)
        case "seed":
            return Analysis(seeded_game(value, asked.shuffle, rules))
        case "random":
            mode = Mode(Rules(**rules), difficulty=asked.difficulty)
            if not (found := winnable_deal(mode, DEFAULT_SHUFFLE, tap.limits)).game:
                raise KlondikeError(found.text)
            return Analysis(found.game)
        case "text":
            return _read(value, choices, tap)
        case "file":
            try:
                data = base64.b64decode(value)
            except ValueError:
                raise KlondikeError("a file is sent in base64") from None
            return _read(decoded(data, _IF_BINARY), choices, tap)
    raise KlondikeError(f"there is no way to open a game called {quoted(asked.action)}")


def _read(source: str, choices: Choices, tap: Tap) -> Screen:
    """A friend's address, a coach's session, or a game in any format."""
    if address := _ADDRESS.fullmatch(source):
        return _screen_at(address[1], tap.limits)
    lines = source_lines(source)
    if any(f'"{SESSION_MARK}"' in line.text for line in lines):
        return Coaching(choices.resumed(json_value(lines), tap.limits))
    game = parse_game(source, rules_from(choices.rules), plays_solution=True)
    game = dataclasses.replace(game, start=with_lone_card_deduced(game.start))
    if game.start.unknown_cards:
        tap.display.say("Some of its cards are unknown, so this game is for the coach.")
        return Coaching(choices.coach(game, tap.limits))
    is_over = game.position.is_won or is_finished(game.position)
    return Analysis(game.undo(len(game.moves)) if is_over else game)
