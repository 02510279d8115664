"""Telling the user what was skipped or assumed, so that nothing is dropped without a word."""

import logging
from collections.abc import Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.game.errors import quoted
from klondike_solver.game.rules import Rules

_log = logging.getLogger(__name__)
_MOST_TITLES_QUOTED = 5


class Notices:
    """What there is to say about one file. It is logged only if the file turns out readable."""

    def __init__(self, file_name: str = "") -> None:
        self._prefix = f"{file_name}: " if file_name else ""
        self._messages: list[tuple[str, bool]] = []
        self._title_count = 0
        self._unquoted: tuple[int, int] | None = None  # the first and last of the other titles

    def add(self, message: str, *, with_rules: bool = False) -> None:
        """Note something. `with_rules` ends it with the rules that are in force."""
        self._messages.append((message, with_rules))

    def skip_title(self, line: SourceLine) -> None:
        """Note a line that is taken for a title. It might have been meant as a rule."""
        self._title_count += 1
        if self._title_count <= _MOST_TITLES_QUOTED:
            self.add(f"{line.place}: skipped {quoted(line.text, 50)} as a title", with_rules=True)
        else:
            self._unquoted = self._unquoted[0] if self._unquoted else line.number, line.number

    def skip(self, lines: Sequence[SourceLine], what: str) -> None:
        """Note some lines that were understood, and are of no use here."""
        if lines:
            first, last = lines[0].number, lines[-1].number
            span = f"line {first}" if first == last else f"{len(lines)} of lines {first} to {last}"
            self.add(f"skipped {span}: {what}")

    def log(self, *rule_sets: Rules) -> None:
        """Log it all, as warnings."""
        if self._unquoted:
            self.add("lines {} to {}: skipped more titles".format(*self._unquoted))
        in_force = f"; the rules in force are {' and '.join(map(str, rule_sets))}"
        for message, with_rules in self._messages:
            _log.warning("%s%s%s.", self._prefix, message, in_force if with_rules else "")
