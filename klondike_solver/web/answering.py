"""Answer a request from the page, or any of `batch`'s, within the limits of the web app."""

import dataclasses
import json
import re
import time
from collections.abc import Callable
from typing import Any

from ..app.requests import answer_to, reply_to
from ..deals.parsing.json_text import Json
from ..engine.limits import Limits
from ..game.errors import KlondikeError
from .screens.taps import display_for

MOST_SECONDS, MOST_MEBIBYTES = 60, 1024


class _Patience:
    """Stops a screen's searches when the page cancels, or at the limit. A time limit would not do:
    some searches take it as time to be used, and a coach keeps its limits from turn to turn."""

    is_cancelled: Callable[[], bool]
    end: float

    def is_set(self) -> bool:
        return time.monotonic() > self.end or self.is_cancelled()


_patience: Any = _Patience()


def reply(line: bytes, is_cancelled: Callable[[], bool] = lambda: False) -> str:
    """A process answers one request at a time."""
    _patience.end, _patience.is_cancelled = time.monotonic() + MOST_SECONDS, is_cancelled
    return json.dumps(reply_to(line, _answer), default=_plain)


def _plain(value: Any) -> Any:
    is_displayed = dataclasses.is_dataclass(value) and "screens" in type(value).__module__
    return vars(value) if is_displayed else str(value)


def _answer(request: Json) -> Json:
    if request.get("command") == "screen":
        fields = {key: it for key, it in request.items() if key not in ("command", "id")}
        try:
            return display_for(fields, Limits(cancel=_patience))
        except KlondikeError as error:  # the page has no options to name
            raise KlondikeError(re.sub(r"(?<![\w'-])--(?=[a-z])", "", str(error))) from None
    for key, most in ("time_limit", MOST_SECONDS), ("memory", MOST_MEBIBYTES):
        if isinstance(given := request.get(key), int | float) and given > most:
            raise KlondikeError(f"{key} may be at most {most} here; klondike batch has no limit")
    return answer_to(request)
