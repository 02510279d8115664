"""Many seeds: ranges that may be far too long to list, files of them, and fair samples.

Most shuffles mix well, so any range will do. A seed of ``microsoft`` is the number of a
permutation: small seeds are nearly sorted decks, and neighbouring seeds nearly the same deal.
"""

import bisect
import hashlib
import random
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..game.errors import Remedy, SeedError, quoted
from ..game.game import Game
from ..game.rules import Rules
from ..system.files import StrPath, name_of, naming_file
from .parsing import rule_lines
from .parsing.lines import Notices, SourceLine, source_line, streamed_lines
from .parsing.piles import words_in
from .parsing.titles import skip_title
from .shuffles import PYSOL_MS, SEED, SHUFFLES, deal, shuffle_named

Seeds = str | Iterable[int]

_PART = re.compile(rf"{SEED.pattern}(?:\s*\.\.\s*{SEED.pattern})?", re.IGNORECASE)

MIXES_BADLY = "microsoft"
MOST_SPREAD = 2**61 - 2

_MODULUS = MOST_SPREAD + 1  # a prime, so a seed's remainder says nothing about its deal
_SEED_COUNT = SHUFFLES[MIXES_BADLY].highest + 1
_NEAR = _SEED_COUNT // 10**20  # of a million random seeds, two are this near once in 10**8 tries

_MOST_SEED = 999_999  # of a random game: short enough to read off the screen and type
_LONGEST_SEED_LINE = 50_000_000
_NUMBER_SIGN = re.compile(r"#(?=(?:ms)?[0-9])", re.IGNORECASE)  # as PySolFC writes, so no comment
_LABEL = re.compile(r"\bseeds?[ :=]+(?=[0-9])", re.IGNORECASE)
_HEADINGS = re.compile(r'(?=.*(seed|deal|game))"?\w+"?([,;]"?\w+"?)+', re.IGNORECASE)
_THOUSANDS = re.compile(r'("?)[0-9]{1,3}(,[0-9]{3})+\1')  # a spreadsheet saves "4,711" in quotes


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
    kept = []
    wanted = count
    for part in ranges:
        kept.append(part[:wanted])
        wanted -= kept[-1].stop - part.start
        if not wanted:
            return kept
    raise SeedError(f"{count:,} deals are needed, and there are only {count - wanted:,} seeds")


def range_in(text: str, shuffle: str) -> range:
    if re.fullmatch(r"0[0-9]{2}(\.\..*)?", text):
        raise SeedError(f"{quoted(text)} looks like part of a number; write 1000, not 1,000")
    match = _PART.fullmatch(text)
    if not match:
        raise SeedError(f"{quoted(text)} is not a seed or a range; write 7, 1..1000 or 1..10,25")
    if (match[1] or match[3]) and shuffle != PYSOL_MS:
        raise SeedError(
            f"{quoted(text)} is one of PySolFC's ms numbers", remedy=Remedy.CHOOSE_PYSOL_MS
        )
    first = int(match[2])
    last = int(match[4] or match[2])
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


def all_seeds(
    ranges: Sequence[str], files: Sequence[str], shuffle: str, rule_sets: Sequence[Rules]
) -> str | None:
    """The seeds that were typed and those in some files, as one text. None if there are none."""
    parts = [*ranges, *(read_seeds(file, shuffle, rule_sets) for file in files)]
    return ",".join(parts) if parts else None


def read_seeds(path: StrPath, shuffle: str, rule_sets: Sequence[Rules]) -> str:
    """The file's seeds, checked, as text like ``1..10,25``."""
    notices = Notices(name_of(path))
    check = shuffle_named(shuffle).check
    parts: list[str] = []
    count = 0
    with naming_file(path):
        for number, raw in streamed_lines(path, _LONGEST_SEED_LINE):
            raw = _NUMBER_SIGN.sub("", raw) if shuffle.startswith("pysol") else raw
            line = source_line(number, _LABEL.sub("", raw))
            words = words_in(re.sub(r" ?\.\. ?", "..", re.sub(r"""["'\[\]]""", " ", line.text)))
            seed_count = sum(bool(SEED.match(word)) for word in words)
            if seed_count < len(words) and rule_lines.is_rule_line(line):
                notices.add(rule_lines.check_agreement(line, rule_sets))
            elif line.text and (not words or (not parts and 2 * seed_count <= len(words))):
                if _HEADINGS.fullmatch(line.text):
                    raise line.error("this file has several columns; keep only that of the seeds")
                skip_title(line, notices)
            else:
                _query_thousands(line, notices)
                with line.named_in_errors():
                    for part in (range_in(word, shuffle) for word in words):
                        count += check(part[-1]) - check(part[0]) + 1
                parts += words
        if not parts:
            raise SeedError("there are no seeds; expected lines like '7, 25, 100..200'")
    text = ",".join(parts)
    if repeats := count - sum(part.stop - part.start for part in seed_ranges(text, shuffle)):
        notices.add(f"{repeats:,} of the seeds came up again, and each counts once")
    notices.log(*rule_sets)
    return text


def _query_thousands(line: SourceLine, notices: Notices) -> None:
    if match := _THOUSANDS.fullmatch(line.text):
        advice = f"if it is one seed, write {re.sub('[^0-9]', '', line.text)}"
        if match[1]:
            raise line.error(f"{line.text} could be one seed or several; {advice}")
        notices.add(f"{line.place}: read {line.text} as several seeds; {advice}")


def random_game(rules: Rules, shuffle: str) -> Game:
    """A new game from a seed that is chosen at random."""
    seed = random.randint(1, min(shuffle_named(shuffle).highest, _MOST_SEED))
    seed = spread_seed(seed) if shuffle == MIXES_BADLY else seed
    return Game(deal(seed, rules, shuffle=shuffle), seed=seed, shuffle=shuffle)
