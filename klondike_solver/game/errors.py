"""One error class for each kind of bad input, and one for a fault of our own."""

import contextlib
from collections.abc import Iterator
from types import UnionType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .position import Position


class KlondikeError(ValueError):
    """Input that cannot be used. The message names the place and the cause."""


class RulesError(KlondikeError):
    """A rule, a limit or another setting is out of range."""


class SeedError(KlondikeError):
    """A seed, a range of seeds or a shuffle's name cannot be used."""


class PositionError(KlondikeError):
    """A position cannot be read or written, or could not arise in a game."""


class UnknownCardsError(PositionError):
    """The job needs a card that the position gives as ``??``."""


class MoveError(KlondikeError):
    """A move cannot be read, or breaks a rule."""


class ResultsFileError(KlondikeError):
    """A study's results or plot cannot be written, or a results file cannot be carried on."""


class ClosedFileError(ResultsFileError):
    """A results file has been read, but no row may be added to it."""


class ClusterError(KlondikeError):
    """A Dask cluster cannot be reached, or cannot do the work."""


class MissingExtraError(KlondikeError):
    """An optional part of the package is not installed."""


class InternalError(RuntimeError):
    """The plain rules refuse a search's move, or its proof. That is no fault of the user's."""

    def __init__(self, cause: str, position: "Position") -> None:
        super().__init__(cause, position)
        self.position = position

    def __str__(self) -> str:
        return f"this is a bug in klondike-solver: {self.args[0]}"


@contextlib.contextmanager
def our_own_moves(position: "Position") -> Iterator[None]:
    """Around a search from `position`, in which an illegal move can only be our bug."""
    try:
        yield
    except MoveError as error:
        raise InternalError(f"its own moves do not replay ({error})", position) from error


@contextlib.contextmanager
def errors_begun_with(place: str, kind: type[KlondikeError] | None = None) -> Iterator[None]:
    """Put a place in front of any error. It keeps its class, unless a `kind` is given."""
    try:
        yield
    except KlondikeError as cause:
        raise (kind or type(cause))(f"{place}{cause}") from None


def expect(
    value: object, kind: type | UnionType, rule: str, error: type[KlondikeError] = RulesError
) -> None:
    """Refuse an argument of the wrong type, by saying what the `rule` is and what was given."""
    if not isinstance(value, kind):
        raise error(f"{rule}; got the {type(value).__name__} {quoted(str(value))}")


def quoted(text: str, limit: int = 30) -> str:
    """A user's text, cut short and with control codes escaped, for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
