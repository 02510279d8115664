"""One error class for each kind of bad input."""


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


class ClusterError(KlondikeError):
    """A Dask cluster cannot be reached, or cannot do the work."""


class MissingExtraError(KlondikeError):
    """An optional part of the package is not installed."""


def quoted(text: str, limit: int = 30) -> str:
    """A user's text, cut short and with control codes escaped, for a message."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
