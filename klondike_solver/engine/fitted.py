"""Read what has been fitted to games, as the bytes of the kernel's `Fitted`."""

import functools
import gzip
import json
import struct
import sys
from array import array
from pathlib import Path

from ..game.errors import KlondikeError
from ..kernel import fitted
from ..kernel.fair import patterns
from ..language import ROW_WIDTH

# Unzipped, a network starts with a line of JSON that names the patterns that it was fitted for. The
# rest is a little-endian `Network`. `tools/fit_networks.py` makes them.
DATA = Path(__file__).with_name("data")
WEIGHTS = DATA / "chances.json"  # `benchmarks/chances.py` makes it
SCALES = DATA / "scales.json"  # `tools/fit_scales.py` makes it


@functools.cache
def fitted_bytes(byte_order: str = sys.byteorder) -> bytes:
    """The networks, the weights of the chances and the scales, for a "little" or "big" machine."""
    order = "<" if byte_order == "little" else ">"
    networks = [_in_order(read_network(name), byte_order) for name in fitted.NETWORK_NAMES]
    by_kind = json.loads(WEIGHTS.read_text("utf-8"))
    weights = [by_kind[kind][term] for kind in fitted.KIND_NAMES for term in fitted.Terms._fields]
    scales = [
        number
        for scale in json.loads(SCALES.read_text("utf-8"))
        for number in (scale["draw"], scale["passes"] or 0, scale["worry_back"], *scale["eases"])
    ]
    numbers = struct.pack(f"{order}{len(weights)}d{len(scales)}q", *weights, *scales)
    return b"".join([*networks, numbers])


def read_network(name: str) -> bytes:
    """The weights in one of the networks' files, which must suit the kernel's patterns."""
    heading, _, weights = gzip.decompress((DATA / f"{name}.gz").read_bytes()).partition(b"\n")
    if json.loads(heading) != patterns.described():
        raise KlondikeError(
            f"the {name} network was fitted for other patterns than the kernel's; "
            f"run python -m tools.fit_networks {name}"
        )
    return weights


def _in_order(network: bytes, byte_order: str) -> bytes:
    if byte_order == "little":
        return network
    output = array("f", network[: 4 * ROW_WIDTH])
    hidden = array("h", network[4 * ROW_WIDTH :])
    output.byteswap()
    hidden.byteswap()
    return output.tobytes() + hidden.tobytes()
