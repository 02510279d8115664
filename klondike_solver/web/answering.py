"""Answer a request from the page, or any of `batch`'s, within the limits of the web app."""

import json
import threading
import time
from collections.abc import Callable

from ..answers.requests import answer_to, reply_to
from ..engine.limits import Limits
from ..game.errors import KlondikeError
from ..system.files import Json
from .errors import words_for_page
from .screens.display import DisplayPart
from .screens.taps import display_for

MOST_SECONDS = 60
MOST_MEBIBYTES = 1024


class _Deadline(threading.Event):
    """Stops a screen's searches when the page cancels, or after `MOST_SECONDS`.

    A time limit would not do. Some searches take that as time to be used, and a coach keeps its
    limits from turn to turn. So there is just one of these, which is renewed for each request.
    """

    def renew(self, is_cancelled: Callable[[], bool]) -> None:
        self._end = time.monotonic() + MOST_SECONDS
        self._is_cancelled = is_cancelled

    def is_set(self) -> bool:
        return time.monotonic() > self._end or self._is_cancelled()


_deadline = _Deadline()


def reply(line: bytes, is_cancelled: Callable[[], bool] = lambda: False) -> str:
    """The JSON that answers one request. A process must answer only one at a time."""
    _deadline.renew(is_cancelled)
    return json.dumps(reply_to(line, _answer), default=_as_json)


def _as_json(value: object) -> object:
    """A display's parts become objects. Anything else, like a move, becomes its text."""
    return vars(value) if isinstance(value, DisplayPart) else str(value)


def _answer(request: Json) -> Json:
    if request.get("command") == "screen":
        fields = {key: value for key, value in request.items() if key not in ("command", "id")}
        try:
            return {"display": display_for(fields, Limits(cancel=_deadline))}
        except KlondikeError as error:
            return {"error": words_for_page(error)}
    for key, most in ("time_limit", MOST_SECONDS), ("memory", MOST_MEBIBYTES):
        if isinstance(given := request.get(key), int | float) and given > most:
            raise KlondikeError(f"{key} may be at most {most} here; klondike batch has no limit")
    return answer_to(request)
