"""From a user's file to clean, numbered lines, with a notice of each that is skipped."""

import contextlib
import io
import logging
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...game.errors import KlondikeError, PositionError, Remedy, errors_begun_with, quoted
from ...game.rules import Rules
from ...system.files import StrPath, naming_file

_LOOK_ALIKES = str.maketrans(
    "“”„‘’–−", '"""\'\'--', "\ufeff\u200b\u200c\u200d\u2060\u200e\u200f\x1a"
)
_DECORATION = re.compile(r"\x1b\[[0-9;]*m|```[a-z]*\s*$")  # a terminal's colours, Markdown's fences
_BEFORE_COMMENT = re.compile(r"""(?:[^#"']+|["']#+["']|["'])*+""")  # "##" is a card in JSON

MOST_BYTES = 1_000_000

_NOT_TEXT = "this is a binary file, not text"

# Latin-1 is for the five bytes that cp1252 lacks, which a title in another code page may hold.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]

_log = logging.getLogger(__name__)
_MOST_TITLES_QUOTED = 5


class SourceLine(NamedTuple):
    """A line that says something. Its `text` has no comment, and no space around it."""

    number: int
    text: str
    comment: str = ""  # from the # on

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def prefix(self) -> str:
        """What a message about it starts with. Line 0 is text that is from no file."""
        return f"{self.place}: " if self.number else ""

    def named_in_errors(self) -> contextlib.AbstractContextManager[None]:
        """A context in which any error becomes a `PositionError` that names this line."""
        return errors_begun_with(self.prefix, PositionError)

    def error(self, cause: str, remedy: Remedy | None = None) -> KlondikeError:
        """A `PositionError` that names this line."""
        return PositionError(cause, remedy=remedy).begun_with(self.prefix)


Lines = Sequence[SourceLine]


def normalized(text: str) -> str:
    """Text with plain spaces, quotes and digits, and no invisible characters."""
    if text.isascii():
        return text.replace("\x1a", "")
    return unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)


def source_line(number: int, raw: str) -> SourceLine:
    """One cleaned line, whose text is empty if it says nothing."""
    text = " ".join(_DECORATION.sub("", normalized(raw)).split())
    comment = ""
    if "#" in text and (kept := _BEFORE_COMMENT.match(text)):
        comment = text[kept.end() :]
        text = kept[0].rstrip()
    return SourceLine(number, text if text.strip(",; ") else "", comment)


def source_lines(text: str) -> list[SourceLine]:
    """The lines that say something."""
    lines = (source_line(*pair) for pair in enumerate(re.split(r"\r\n|\r|\n", text), 1))
    return [line for line in lines if line.text]


def _encoding_of(data: bytes) -> str:
    """The first of our encodings that fits.

    Cards are not prose, so no sample is judged as language.
    """
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    return matches[0].encoding


def streamed_lines(path: StrPath, longest: int) -> Iterator[tuple[int, str]]:
    """The numbered lines of a file of any size, or of standard input for ``-``."""
    with open(0 if path == "-" else path, "rb", MOST_BYTES, closefd=path != "-") as file:
        stream = io.TextIOWrapper(file, _encoding_of(file.peek()), "replace")  # type: ignore[attr-defined]
        for number, raw in enumerate(iter(lambda: stream.readline(longest), ""), 1):
            if "\0" in raw:
                raise PositionError(_NOT_TEXT, remedy=Remedy.SAVE_AS_TEXT)
            if len(raw) == longest:
                raise PositionError(f"line {number}: the line is far too long")
            yield number, raw


@contextlib.contextmanager
def text_of(path: StrPath, if_binary: Remedy = Remedy.GIVE_THE_CARDS) -> Iterator[str]:
    """All of a small file, or of standard input for ``-``. Any error meanwhile names the file."""
    with naming_file(path):
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
        yield decoded(data, if_binary)


def decoded(data: bytes, if_binary: Remedy = Remedy.GIVE_THE_CARDS) -> str:
    """A small file's bytes as text. If they are not text, the error has the remedy `if_binary`."""
    if "\0" in (text := data.decode(_encoding_of(data), "replace")):
        raise PositionError(_NOT_TEXT, remedy=if_binary)
    if len(data) > MOST_BYTES:
        raise PositionError("the file is over 1 MB, which is far too large")
    return text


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
            first = self._unquoted[0] if self._unquoted else line.number
            self._unquoted = first, line.number

    def skip(self, lines: Lines, what: str) -> None:
        """Note some lines that were understood, and are of no use here."""
        if lines:
            first = lines[0].number
            last = lines[-1].number
            span = f"line {first}" if first == last else f"{len(lines)} of lines {first} to {last}"
            self.add(f"skipped {span}: {what}")

    def log(self, *rule_sets: Rules) -> None:
        """Log every notice as a warning. These are the rule sets in force."""
        if self._unquoted:
            self.add("lines {} to {}: skipped more titles".format(*self._unquoted))
        in_force = f"; the rules in force are {' and '.join(map(str, rule_sets))}"
        for message, with_rules in self._messages:
            _log.warning("%s%s%s.", self._prefix, message, in_force if with_rules else "")
