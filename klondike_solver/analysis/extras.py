"""The optional parts of the package."""

import importlib.util

from klondike_solver.game.errors import MissingExtraError

_MODULES = {"plot": "matplotlib", "cluster": "distributed", "play": "textual"}


def require(extra: str) -> None:
    """Raise `MissingExtraError` unless an extra is installed."""
    if importlib.util.find_spec(_MODULES[extra]) is None:
        raise MissingExtraError(
            f'this needs the {extra} extra; in a clone, install it with: pip install ".[{extra}]"'
        )
