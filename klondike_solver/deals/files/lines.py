"""From text as someone typed it to clean, numbered lines."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from klondike_solver.game.errors import KlondikeError, PositionError

_LOOK_ALIKES = str.maketrans(
    "“”„‘’–−", '"""\'\'--', "\ufeff\u200b\u200c\u200d\u2060\u200e\u200f\x1a"
)
_DECORATION = re.compile(r"\x1b\[[0-9;]*m|```[a-z]*\s*$")  # a terminal's colours, Markdown's fences
_BEFORE_COMMENT = re.compile(r"""(?:[^#"']+|["']#+["']|["'])*+""")  # "##" is a card in JSON


class SourceLine(NamedTuple):
    """A line that says something. Its `text` has no comment, and no space around it."""

    number: int
    text: str
    comment: str = ""  # from the # on

    @property
    def place(self) -> str:
        """The line's name in a message."""
        return f"line {self.number}"

    @contextlib.contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """Put this line's name in front of any error in reading it."""
        try:
            yield
        except KlondikeError as cause:
            raise self.error(cause) from None

    def error(self, cause: object) -> PositionError:
        """An error that names this line."""
        return PositionError(f"{self.place}: {cause}")


def normalized(text: str) -> str:
    """Text with plain spaces, quotes and digits, and no invisible characters."""
    if text.isascii():
        return text.replace("\x1a", "")
    return unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)


def source_line(number: int, raw: str) -> SourceLine:
    """One cleaned line, whose text is empty if it says nothing."""
    text, comment = " ".join(_DECORATION.sub("", normalized(raw)).split()), ""
    if "#" in text and (kept := _BEFORE_COMMENT.match(text)):
        text, comment = kept[0].rstrip(), text[kept.end() :]
    return SourceLine(number, text if text.strip(",; ") else "", comment)


def source_lines(text: str) -> Iterator[SourceLine]:
    """The lines that say something."""
    lines = (source_line(*pair) for pair in enumerate(re.split(r"\r\n|\r|\n", text), 1))
    return (line for line in lines if line.text)
