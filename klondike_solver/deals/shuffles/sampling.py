"""Which seeds are a fair sample of deals.

Most shuffles mix well, so any range will do. A seed of ``microsoft`` is the number of a
permutation: small seeds are nearly sorted decks, and neighbouring seeds nearly the same deal.
"""

import hashlib
from collections.abc import Sequence
from itertools import pairwise

from klondike_solver.deals.shuffles.catalogue import SHUFFLES

MIXES_BADLY = "microsoft"
MOST_SPREAD = 2**61 - 2

_MODULUS = MOST_SPREAD + 1  # a prime, so a seed's remainder says nothing about its deal
_SEED_COUNT = SHUFFLES[MIXES_BADLY].highest + 1
_NEAR = _SEED_COUNT // 10**20  # of a million random seeds, two are this near once in 10**8 tries


def spread_seed(index: int) -> int:
    """The seed that we choose as number `index`, from the whole range. It never changes."""
    noise = int.from_bytes(hashlib.sha512(str(index).encode()).digest())
    return noise % (_SEED_COUNT // _MODULUS) * _MODULUS + index


def spread_index(seed: int) -> int | None:
    """The inverse of `spread_seed`, or None for a seed that we never choose."""
    return seed % _MODULUS if spread_seed(seed % _MODULUS) == seed else None


def is_sample(ranges: Sequence[range], shuffle: str) -> bool:
    """Whether a user's seeds, in order of size, could have been drawn at random."""
    if shuffle != MIXES_BADLY:
        return True
    gaps = (high - low for low, high in pairwise([0, *(part.start for part in ranges)]))
    return all(not part[1:] for part in ranges) and min(gaps) > _NEAR
