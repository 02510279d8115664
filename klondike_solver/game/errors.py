"""One error class for each kind of bad input, and one for a fault of our own.

An error holds its place, its cause and any remedy apart, so that each screen can give the remedy in
its own words.
"""

import contextlib
import copy
from collections.abc import Iterator, Mapping
from enum import Enum
from types import UnionType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .cards import Card
    from .position import Position


class Remedy(Enum):
    """What a user can do about an error.

    Each value is how the library says it, and names no option, button or page of the manual. The
    command and the web app each have their own words for some of these.
    """

    LESS_MEMORY = "lower the limit on memory, or let this process have more"
    SMALLER_SEARCHES = "lower the limit on memory"
    LARGER_WORKERS = "lower the limit on memory, or give the workers more"
    SAVE_AS_TEXT = "save it as plain text"
    TYPE_THE_PILES = "type the cards, with a line like '3: ?? ?? | 10S 9H' for each pile"
    GIVE_THE_CARDS = (
        "a picture or another program's own save cannot be read, so type the cards, "
        "or give the game's number and its shuffle"
    )
    GIVE_A_SESSION = "a session is the JSON that the coach saves"
    GIVE_SOLVITAIRE_RULES = "rules are Solvitaire's JSON"
    GIVE_A_PROOF = "make one with explain"
    GIVE_PROOF_AS_TEXT = "a proof is the JSON of an explanation"
    GIVE_ONE_DEAL = "give one"
    GIVE_SEED_OR_TEXT = "give its seed, or write it in the text format"
    SAVE_AS_KPAT = (
        "open the game in KPatience and save it again as a .kpat file, "
        "or give its number and the kpat shuffle"
    )
    READ_AS_MOVES = "read it as moves, from its deal"
    READ_AS_RULES = "read them as rules"
    TELL_IT_AGAIN = "go back to the reply that gave it, and give that again"
    RESUME_THE_COACH = "have the coach load it"
    NAME_THE_SHUFFLE = "name its shuffle, such as pysol"
    CHOOSE_PYSOL_MS = "choose the pysol-ms shuffle"
    GIVE_RULES_APART = "choose the rules separately, or give them on a line above the rest"
    MATCH_THE_RULES = "choose the same rules, or remove this line"
    KEEP_RULES_APART = "write draw*3 for three draws, and keep rules out of the moves"
    SAME_SETTINGS = "give the same settings to carry on, or another file name"
    RUN_AGAIN = "run the same study again to carry on"
    ROWS_ARE_SAFE = "the rows so far are safe, and the same study carries on if it is run again"


class KlondikeError(ValueError):
    """Input that cannot be used. The message names the place, the cause and any remedy."""

    def __init__(self, *args: object, remedy: Remedy | None = None) -> None:
        """Take the cause as any `ValueError` does, and perhaps a remedy."""
        super().__init__(*args)
        self.place = ""  # all that stands before the cause, like "game.txt: line 3: "
        self.cause = str(self)
        self.remedy = remedy
        if remedy:
            self.args = (self.worded({}),)

    def worded(self, remedies: Mapping[Remedy, str]) -> str:
        """The message, with a screen's own words for the remedy if `remedies` has them."""
        if self.remedy is None:
            return f"{self.place}{self.cause}"
        return f"{self.place}{self.cause}; {remedies.get(self.remedy, self.remedy.value)}"

    def begun_with(self, place: str, kind: "type[KlondikeError] | None" = None) -> "KlondikeError":
        """A copy with one more place in front. With a `kind`, the copy is of that class."""
        if kind is None or isinstance(self, kind):
            error = copy.copy(self)
        else:
            error = kind(self.cause, remedy=self.remedy)
        error.place = place + self.place
        error.args = (error.worded({}),)
        return error

    def __reduce__(self) -> tuple[object, ...]:
        """Copy or pickle it without calling ``__init__``, whose arguments differ in subclasses."""
        return _bare_error, (type(self), self.args), vars(self)


def _bare_error(kind: type[KlondikeError], args: tuple[object, ...]) -> KlondikeError:
    return kind.__new__(kind, *args)


class RulesError(KlondikeError):
    """A rule, a limit or another setting is out of range."""


class WrongValueError(RulesError):
    """The setting called `key` must be what is `wanted`, and was `given` something else."""

    def __init__(self, key: str, wanted: str, given: str) -> None:
        super().__init__(f"{key} must be {wanted}, not {given}")
        self.key = key
        self.wanted = wanted
        self.given = given


class ClashError(RulesError):
    """Only one of the settings called `keys` may be given."""

    def __init__(self, *keys: str) -> None:
        super().__init__(f"give only one of {', '.join(keys[:-1])} and {keys[-1]}")
        self.keys = keys


class SeedError(KlondikeError):
    """A seed, a range of seeds or a shuffle's name cannot be used."""


class PositionError(KlondikeError):
    """A position cannot be read or written, or could not arise in a game."""


class UnknownCardsError(PositionError):
    """The job needs a card that the position gives as ``??``."""


class CardPlacedError(PositionError):
    """The player has reported a `card` that is known to be somewhere else."""

    def __init__(self, card: "Card", where: str) -> None:
        super().__init__(f"the {card.symbol} is already {where}")
        self.card = card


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
        self.cause = cause
        self.position = position

    def __str__(self) -> str:
        return f"this is a bug in klondike-solver: {self.cause}"


@contextlib.contextmanager
def illegal_move_is_our_bug(position: "Position") -> Iterator[None]:
    """A context for playing moves that a search has found, starting from `position`.

    The user did not choose those moves, so a `MoveError` inside it becomes an `InternalError`.
    """
    try:
        yield
    except MoveError as error:
        raise InternalError(f"its own moves do not replay ({error})", position) from error


@contextlib.contextmanager
def errors_begun_with(place: str, kind: type[KlondikeError] | None = None) -> Iterator[None]:
    """Put a place in front of any error raised inside.

    With a `kind`, it becomes one of that class.
    """
    try:
        yield
    except KlondikeError as error:
        raise error.begun_with(place, kind) from None


def expect(
    value: object, kind: type | UnionType, rule: str, error: type[KlondikeError] = RulesError
) -> None:
    """Refuse an argument of the wrong type, by saying what the `rule` is and what was given."""
    if not isinstance(value, kind):
        raise error(f"{rule}; got the {type(value).__name__} {quoted(str(value))}")


def quoted(text: str, limit: int = 30) -> str:
    """A user's text, cut short and with control codes escaped, for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
