"""From a file as someone saved it to clean, numbered lines."""

import codecs
import contextlib
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import IO, NamedTuple

from klondike_solver.game.errors import KlondikeError, PositionError

MOST_BYTES = 1_000_000

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LOOK_ALIKES = str.maketrans(
    "“”„‘’–−", '"""\'\'--', "\ufeff\u200b\u200c\u200d\u2060\u200e\u200f\x1a"
)
_DECORATION = re.compile(r"\x1b\[[0-9;]*m|```[a-z]*\s*$")  # a terminal's colours, Markdown's fences
_UNDECODED = re.compile("[\udc80-\udcff]")


class SourceLine(NamedTuple):
    """A line that says something, without its comment or the space around it."""

    number: int
    text: str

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


def text_stream(file: io.BufferedReader) -> io.TextIOWrapper:
    """A file as text: UTF-8, or what its byte-order mark says."""
    start = file.peek(4)
    named = (name for mark, name in _BYTE_ORDER_MARKS.items() if start.startswith(mark))
    encoding = next(named, "utf-8-sig")
    return io.TextIOWrapper(file, encoding, "surrogateescape" if "8" in encoding else "replace")


def read_small_file(file: IO[bytes]) -> str:
    """All of a position or a list of moves. A large or binary file is refused at once."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise PositionError("the file is over 1 MB, which is far too large")
    text = text_stream(io.BufferedReader(io.BytesIO(data))).read()
    if "\0" in text:
        raise PositionError("this is a binary file, not text; save it as UTF-8 text")
    return text


def normalized(text: str) -> str:
    """Text with plain spaces, quotes and digits, and no invisible characters."""
    if text.isascii():
        return text.replace("\x1a", "")
    # Bytes that are not UTF-8 are most likely Windows text, in a title or as a no-break space.
    text = _UNDECODED.sub(lambda c: bytes([ord(c[0]) & 0xFF]).decode("cp1252", "replace"), text)
    return unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)


def source_line(number: int, raw: str) -> SourceLine:
    """One cleaned line, whose text is empty if it says nothing."""
    text = " ".join(_DECORATION.sub("", normalized(raw)).partition("#")[0].split())
    return SourceLine(number, text if text.strip(",; ") else "")


def source_lines(text: str) -> Iterator[SourceLine]:
    """The lines that say something."""
    lines = (source_line(*pair) for pair in enumerate(re.split(r"\r\n|\r|\n", text), 1))
    return (line for line in lines if line.text)
