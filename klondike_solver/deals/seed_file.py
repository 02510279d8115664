"""A file of seeds and ranges, parted by line ends, commas or spaces."""

import re
from collections.abc import Sequence

from klondike_solver.deals.files.decoding import streamed_lines
from klondike_solver.deals.files.lines import SourceLine, source_line
from klondike_solver.deals.files.notices import Notices
from klondike_solver.deals.files.paths import StrPath, name_of, naming_file
from klondike_solver.deals.parsing import rule_lines
from klondike_solver.deals.parsing.piles import words_in
from klondike_solver.deals.shuffles.catalogue import shuffle_named
from klondike_solver.deals.shuffles.seeds import SEED, range_in, seed_ranges
from klondike_solver.game.errors import SeedError
from klondike_solver.game.rules import Rules

_LONGEST_LINE = 50_000_000
_NUMBER_SIGN = re.compile(r"#(?=(?:ms)?[0-9])", re.IGNORECASE)  # as PySolFC writes, so no comment
_LABEL = re.compile(r"\bseeds?[ :=]+(?=[0-9])", re.IGNORECASE)
_HEADINGS = re.compile(r'(?=.*(seed|deal|game))"?\w+"?([,;]"?\w+"?)+', re.IGNORECASE)
_THOUSANDS = re.compile(r'("?)[0-9]{1,3}(,[0-9]{3})+\1')  # a spreadsheet saves "4,711" in quotes


def read_seeds(path: StrPath, shuffle: str, rule_sets: Sequence[Rules]) -> str:
    """The file's seeds, checked, as text like ``1..10,25``."""
    notices, check = Notices(name_of(path)), shuffle_named(shuffle).check
    parts: list[str] = []
    count = 0
    with naming_file(path):
        for number, raw in streamed_lines(path, _LONGEST_LINE):
            raw = _NUMBER_SIGN.sub("", raw) if shuffle.startswith("pysol") else raw
            line = source_line(number, _LABEL.sub("", raw))
            words = words_in(re.sub(r" ?\.\. ?", "..", re.sub(r"""["'\[\]]""", " ", line.text)))
            seed_count = sum(bool(SEED.match(word)) for word in words)
            if seed_count < len(words) and rule_lines.is_rule_line(line):
                notices.add(rule_lines.check_agreement(line, rule_sets))
            elif line.text and (not words or (not parts and 2 * seed_count <= len(words))):
                if _HEADINGS.fullmatch(line.text):
                    raise line.error("this file has several columns; keep only that of the seeds")
                notices.skip_title(line)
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
