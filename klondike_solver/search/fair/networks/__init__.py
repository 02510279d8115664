"""The fair player's fitted networks, which ``tools/fit_networks.py`` makes."""

import functools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from klondike_solver.game.rules import Rules
from klondike_solver.search.kernel.board.stock import stride_of
from klondike_solver.search.kernel.fair.value import OUTPUT_ROW
from klondike_solver.search.kernel.fair.workspace import Search

Weights = NDArray[np.float32]

_HERE = Path(__file__).parent
_STEP = 1 / 256  # the precision that hidden weights are kept to


def network_for(draw: int, has_open_stock: bool) -> str:
    """The network that suits a game. An open stock is all known, and has unlimited passes."""
    return "limited" if not has_open_stock else "draw-1" if draw == 1 else "draw-3"


def set_rules(search: Search, rules: Rules, network: str) -> None:
    """Tell the kernel the rules, and what the network's values mean."""
    search.draw, search.stride, search.worry_back = (
        rules.draw,
        stride_of(rules.draw),
        rules.worry_back,
    )
    search.has_reserve, search.counts_cards = network == "draw-1", network == "limited"


@functools.cache
def load_network(name: str) -> Weights:
    """A network's weights."""
    with np.load(_HERE / f"{name}.npz") as file:
        weights: Weights = (file["hidden"] * _STEP).astype(np.float32)
        weights[OUTPUT_ROW] = file["output"]
    return weights


def save_network(name: str, weights: Weights, path: Path | None = None) -> None:
    """Write a network's weights, by default into the package."""
    hidden = np.round(weights / _STEP).astype(np.int16)
    np.savez_compressed(path or _HERE / f"{name}.npz", hidden=hidden, output=weights[OUTPUT_ROW])
