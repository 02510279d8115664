"""Ranges of seeds, which may be far too long to list."""

import bisect
import re
from collections.abc import Iterable
from itertools import pairwise

from klondike_solver.deals.shuffles.catalogue import shuffle_named
from klondike_solver.game.errors import SeedError, quoted

Seeds = str | Iterable[int]

PYSOL_MS = "pysol-ms"

# PySolFC shows a number as #123 or #ms24.
SEED = re.compile(r"#?(ms)?(-?[0-9]{1,80})", re.IGNORECASE)
_PART = re.compile(rf"{SEED.pattern}(?:\s*\.\.\s*{SEED.pattern})?", re.IGNORECASE)


def seed_ranges(seeds: Seeds, shuffle: str) -> list[range]:
    """Seeds, or text like ``1..1000,2500``, as checked ranges. A repeated seed counts once."""
    check = shuffle_named(shuffle).check
    if isinstance(seeds, str):
        ranges = _without_repeats([range_in(part.strip(), shuffle) for part in seeds.split(",")])
    elif isinstance(seeds, range) and seeds.step == 1:
        ranges = [seeds] if seeds else []
    elif not isinstance(seeds, Iterable):
        raise SeedError(f"seeds must be a range, a list or text like '1..1000', not {seeds!r}")
    else:
        ranges = [range(seed, seed + 1) for seed in dict.fromkeys(map(check, seeds))]
    if not ranges:
        raise SeedError("there are no seeds")
    for part in ranges:
        check(part[0])
        check(part[-1])
    return ranges


def first_seeds(ranges: list[range], count: int) -> list[range]:
    """The ranges, cut short after `count` seeds."""
    kept, wanted = [], count
    for part in ranges:
        kept.append(part[:wanted])
        wanted -= kept[-1].stop - part.start
        if not wanted:
            return kept
    raise SeedError(f"{count:,} deals are needed, and there are only {count - wanted:,} seeds")


def range_in(text: str, shuffle: str) -> range:
    """One seed, or one range."""
    if re.fullmatch(r"0[0-9]{2}(\.\..*)?", text):
        raise SeedError(f"{quoted(text)} looks like part of a number; write 1000, not 1,000")
    match = _PART.fullmatch(text)
    if not match:
        raise SeedError(f"{quoted(text)} is not a seed or a range; write 7, 1..1000 or 1..10,25")
    if (match[1] or match[3]) and shuffle != PYSOL_MS:
        raise SeedError(f"{quoted(text)} is one of PySolFC's ms numbers; give --shuffle {PYSOL_MS}")
    first, last = int(match[2]), int(match[4] or match[2])
    if first > last:
        raise SeedError(f"the range {first}..{last} runs backwards; write {last}..{first}")
    return range(first, last + 1)


def _without_repeats(ranges: list[range]) -> list[range]:
    ranges = list(dict.fromkeys(ranges))
    if all(a.stop <= b.start for a, b in pairwise(sorted(ranges, key=lambda part: part.start))):
        return ranges
    kept: list[range] = []
    ordered: list[range] = []
    for new in ranges:
        first = bisect.bisect(ordered, new.start, key=lambda old: old.stop)
        last = bisect.bisect_left(ordered, new.stop, key=lambda old: old.start)
        starts = [new.start, *(old.stop for old in ordered[first:last])]
        stops = [*(old.start for old in ordered[first:last]), new.stop]
        gaps = [gap for gap in map(range, starts, stops) if gap]
        ordered[first:last] = sorted(ordered[first:last] + gaps, key=lambda part: part.start)
        kept += gaps
    return kept
