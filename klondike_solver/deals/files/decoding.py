"""From a file's bytes to its text."""

import io
from collections.abc import Iterator
from typing import IO, Any

from klondike_solver.deals.files.paths import StrPath
from klondike_solver.game.errors import PositionError

MOST_BYTES = 1_000_000
NOT_TEXT = "this is a binary file, not text; save it as UTF-8 text"

# Latin-1 is for the five bytes that cp1252 lacks, which a title in another code page may hold.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def text_stream(file: Any) -> io.TextIOWrapper:
    """A binary file as text, in the first of the encodings that fits its first megabyte."""
    from charset_normalizer import from_bytes

    buffered = io.BufferedReader(file, MOST_BYTES)
    # Cards are no prose, so the library is given no sample to judge as if they were.
    (match, *_) = from_bytes(buffered.peek(), steps=1, chunk_size=0, cp_isolation=_ENCODINGS)
    return io.TextIOWrapper(buffered, match.encoding, "replace")


def streamed_lines(path: StrPath, longest: int) -> Iterator[tuple[int, str]]:
    """The numbered lines of a file of any size, or of standard input for ``-``."""
    with (
        open(0 if path == "-" else path, "rb", closefd=path != "-") as file,
        text_stream(file) as stream,
    ):
        for number, raw in enumerate(iter(lambda: stream.readline(longest), ""), 1):
            if "\0" in raw:
                raise PositionError(NOT_TEXT)
            if len(raw) == longest:
                raise PositionError(f"line {number}: the line is far too long")
            yield number, raw


def read_small_file(file: IO[bytes]) -> str:
    """All of a position or a list of moves. A large or binary file is refused at once."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise PositionError("the file is over 1 MB, which is far too large")
    text = text_stream(io.BytesIO(data)).read()
    if "\0" in text:
        raise PositionError(NOT_TEXT)
    return text
