"""Decide whether a Klondike deal can be won, show how, give hints and measure win rates.

The names in `__init__.pyi` are the whole public API. Everything in the subpackages may change.
"""

import logging
from typing import Any as _Any

import lazy_loader

from .game.position import Position as _Position
from .system.process import loading as _loading

logging.getLogger(__name__).addHandler(logging.NullHandler())

_imported, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> _Any:
    with _loading:
        return globals().setdefault(name, _imported(name))


# How Jupyter shows a position. It is added here, as the game knows nothing of pictures.
_Position._repr_svg_ = lambda position: __getattr__("to_svg")(position)  # type: ignore[attr-defined]
