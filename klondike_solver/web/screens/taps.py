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

from ...analysis.generating import random_winnable_game
from ...deals.games import parse_game
from ...deals.parsing.json_text import reading_saved, typed
from ...deals.parsing.lines import MOST_BYTES, decoded
from ...deals.sessions import session_json_in
from ...deals.shuffles import DEFAULT_SHUFFLE, seeded_game
from ...engine.limits import Limits
from ...game.errors import KlondikeError, PositionError, quoted
from ...game.game import with_lone_card_deduced
from ...game.position import is_over
from ...game.rules import Rules, rules_from
from ...system.files import Json
from .analysis import Analysis
from .coach import Coaching
from .display import Display, Screen, Tap
from .form import Form
from .set_up import SetUp

_SCREENS: dict[str, type[Screen]] = {kind.name: kind for kind in (Analysis, Coaching, SetUp)}
_ADDRESS = re.compile(r"\s*https?://\S*#(\S+)\s*")
_MOST_KEPT = 8

_latest: dict[str, Screen] = {}  # by address, to spare reading it and replaying the game


@dataclass
class _TapRequest:
    action: str
    value: str = ""
    game: str | None = None  # the part of the address after the #
    notes: dict[str, Any] = dataclasses.field(default_factory=dict)
    is_upright: bool = False
    looks: bool = False  # at the hidden cards of a game that is opened
    choices: Form = dataclasses.field(default_factory=Form)
    shuffle: str | None = None
    difficulty: str | None = None


def display_for(fields: Json, limits: Limits) -> Display:
    """What the page is to show after a request."""
    asked = typed(_TapRequest, fields)
    tap = Tap(asked.value, asked.is_upright, asked.notes, limits)
    if asked.game is None:
        screen = _opened(asked, tap)
    else:
        screen = copy.copy(_latest.get(asked.game) or screen_at(asked.game, limits))
        if not (act := getattr(screen, f"on_{asked.action}", None)):
            raise KlondikeError(f"this screen has no action {quoted(asked.action)}")
        screen = act(tap) or screen
    tap.display.screen = screen.name
    tap.display.game = address_of(screen)
    screen.show(tap)
    _remember(tap.display.game, screen)
    return tap.display


def _remember(address: str, screen: Screen) -> None:
    _latest.pop(address, None)
    _latest[address] = screen
    if len(_latest) > _MOST_KEPT:
        del _latest[next(iter(_latest))]


def forget_screens() -> None:
    """Have the next request read its screen from its address, as a new process would."""
    _latest.clear()


def address_of(screen: Screen) -> str:
    """The part of the page's address, after the #, that holds a screen's whole state."""
    saved = json.dumps({"version": 1, screen.name: screen.saved()}, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(saved.encode())).decode().rstrip("=")


def screen_at(address: str, limits: Limits) -> Screen:
    """The screen that an address holds."""
    try:
        packed = base64.urlsafe_b64decode(f"{address}==")
        saved = json.loads(zlib.decompressobj().decompress(packed, MOST_BYTES))
    except (ValueError, zlib.error, RecursionError):
        raise PositionError("this address holds no game; it may have been cut short") from None
    with reading_saved("address", saved):
        for name in saved.keys() & _SCREENS.keys():
            return _SCREENS[name].from_saved(saved[name], limits)
        raise PositionError("it holds no game")


def _opened(asked: _TapRequest, tap: Tap) -> Screen:
    """The screen for a game that the form has asked for."""
    choices = asked.choices
    value = asked.value
    rules = rules_from(choices.rules)
    match asked.action:
        case "coach":
            return Coaching(choices.coach(None, tap.limits))
        case "set-up":
            return SetUp.for_new_form(choices, tap.limits)
        case "seed":
            return Analysis(seeded_game(value, asked.shuffle, rules), asked.looks)
        case "random":
            game = random_winnable_game(
                Rules(**rules), asked.difficulty, DEFAULT_SHUFFLE, tap.limits
            )
            return Analysis(game, asked.looks)
        case "text":
            return _read(value, asked, tap)
        case "file":
            try:
                data = base64.b64decode(value)
            except ValueError:
                raise KlondikeError("a file is sent in base64") from None
            return _read(decoded(data), asked, tap)
    raise KlondikeError(f"there is no way to open a game called {quoted(asked.action)}")


def _read(source: str, asked: _TapRequest, tap: Tap) -> Screen:
    """The screen for some text: a friend's address, a coach's session, or a game in any format."""
    choices = asked.choices
    if address := _ADDRESS.fullmatch(source):
        screen = screen_at(address[1], tap.limits)
        if isinstance(screen, Analysis) and asked.looks:
            screen.looks = True
        return screen
    if (session := session_json_in(source)) is not None:
        return Coaching(choices.resumed(session, tap.limits))
    game = parse_game(source, rules_from(choices.rules), plays_solution=True)
    game = dataclasses.replace(game, start=with_lone_card_deduced(game.start))
    if game.start.unknown_cards:
        tap.display.say("Some of its cards are unknown, so this game is for the coach.")
        return Coaching(choices.coach(game, tap.limits))
    return Analysis(game.undo(len(game.moves)) if is_over(game.position) else game, asked.looks)
