"""The file in which ``klondike coach`` keeps a session, so that it can be resumed."""

import contextlib
import logging
import os
import time
from collections.abc import Iterator
from pathlib import Path

from ..analysis.coaching.coach import Coach
from ..game.errors import KlondikeError
from ..system.files import data_folder, locked, name_of

_FINISHED = "coach-finished.json"  # only the last finished session is kept

_log = logging.getLogger(__name__)


def newest_session() -> Path:
    """The file of the session that was saved last."""
    if not (paths := [*data_folder().glob("coach-*.json")]):
        raise KlondikeError(f"there is no session to resume in {name_of(data_folder())}")
    return max(paths, key=lambda path: path.stat().st_mtime_ns)


class SessionFile:
    """Where a session is saved. If it cannot be, the player is told once and the game goes on."""

    def __init__(self, resumed: Path | None = None) -> None:
        self.path = data_folder() / f"coach-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.json"
        if resumed and resumed.resolve() != self.path.with_name(_FINISHED).resolve():
            self.path = resumed
        self.is_saved = self.path == resumed
        self._has_warned = False

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep a second coach from saving over this one."""
        refusal = KlondikeError(f"another coach is using {name_of(self.path)}; quit it first")
        with contextlib.ExitStack() as stack:
            with contextlib.suppress(OSError):  # saving will fail too, and say why
                stack.enter_context(locked(Path(f"{self.path}.lock"), refusal))
            yield

    def save(self, coach: Coach) -> None:
        try:
            coach.save(self.path)
            self.is_saved = True
        except KlondikeError as error:
            if not self._has_warned:
                _log.warning("The session is not being saved: %s", error)
            self.is_saved = False
            self._has_warned = True

    def finish(self) -> None:
        """Put a session in the place of the last finished one, unless its file is the user's."""
        is_ours = self.path.parent.resolve() == data_folder().resolve()
        if self.is_saved and is_ours and self.path.match("coach-*.json"):
            self.path = self.path.replace(self.path.with_name(_FINISHED))
