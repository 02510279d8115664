"""The formats of a position, and reading one without being told which it is."""

import contextlib
import re
from collections.abc import Callable
from typing import NamedTuple

from ...game.errors import KlondikeError, PositionError, quoted
from ...game.position import Position
from ...game.rules import RuleOptions
from ..parsing import rule_lines, titles
from ..parsing.draft import Draft, line_with_key
from ..parsing.lines import Lines, Notices, SourceLine
from ..parsing.piles import has_cards, marks_set_apart
from ..shuffles import our_rules
from . import boards, deck, digits, kpat, pysol, solvitaire, text

_MOST_LINES = 30_000  # more than a save of 1 MB has
_OWN_RULE_LINE = rf"({'|'.join(rule_lines.SETTING_KEYS).replace('-', '.?')}) ?:[ ,;]*[-\w]+[ ,;]*"
_OWN_RULE_LINE += "|goal ?:.*"
_DRAW_COUNT = r"draw.?count ?:[ ,;]*[0-9]+[ ,;]*"


class Format(NamedTuple):
    """How to find a line that only this format has, read its piles, and perhaps write it."""

    evidence: Callable[[Lines], SourceLine | None]
    read: Callable[[Lines, Draft], None]
    write: Callable[[Position], str] | None = None
    own_rule_line: str = r"(?!)"  # a pattern for the rule lines that need no remark


FORMATS = {
    "text": Format(text.evidence, text.read, text.write, _OWN_RULE_LINE),
    "digits": Format(digits.evidence, digits.read, digits.write),
    "deck": Format(deck.evidence, deck.read),
    "pysol": Format(pysol.evidence, pysol.read, pysol.write),
    "solvitaire": Format(solvitaire.evidence, solvitaire.read, solvitaire.write),
    "sigoden": Format(boards.sigoden_evidence, boards.read_sigoden, None, _DRAW_COUNT),
    "diagram": Format(boards.evidence, boards.read),
    "ksolve": Format(boards.ksolve_evidence, boards.read_ksolve),
    "kpat": Format(kpat.evidence, kpat.read),
    "number": Format(digits.number_evidence, digits.read_number),
}
WRITERS = {name: each.write for name, each in FORMATS.items() if each.write}


def read_board(lines: Lines, rules: RuleOptions, notices: Notices) -> Position:
    """The position that these lines give. `rules` override those in the lines."""
    if len(lines) > _MOST_LINES:
        raise PositionError(f"there are {len(lines):,} lines, far too many for a position")
    try:
        return _read(lines, rules, notices)
    except PositionError as error:
        # Is xx one unknown card, or two? At most one answer makes 52 cards.
        for marks in "xX", "xX?":
            respelled = [line._replace(text=marks_set_apart(line.text, marks)) for line in lines]
            if respelled != lines:
                with contextlib.suppress(PositionError):
                    _read(respelled, rules, Notices())
                    return _read(respelled, rules, notices)
        raise _hash_for_a_card(lines) or error from None


def _read(lines: Lines, rules: RuleOptions, notices: Notices) -> Position:
    draft = Draft(notices)
    rule_line_list: list[SourceLine] = []
    piles: list[SourceLine] = []
    for line in lines:
        (rule_line_list if rule_lines.is_rule_line(line) else piles).append(line)
    name = _format_of(piles) if piles else "text"
    if name == "text":
        titles.refuse_cards_among_settings(lines, text.KEYS)
        titles.refuse_other_piles(piles, text.KEYS)
    for line in rule_line_list:
        draft.add_rules(line)
    if not piles:
        raise PositionError(f"there are no cards here; expected lines like {text.EXAMPLE}")
    FORMATS[name].read(piles, draft)
    if any(rule_lines.HEADING.fullmatch(line.text) for line in rule_line_list):
        draft.usual_rules = our_rules  # our heading leaves out only our own defaults

    for line in rule_line_list:
        pattern = f"{FORMATS[name].own_rule_line}|{rule_lines.HEADING.pattern}"
        if not re.fullmatch(pattern, line.text, re.IGNORECASE):
            notices.add(f"{line.place}: read {quoted(line.text, 50)} as a rule", with_rules=True)
    if name == "sigoden" and not line_with_key(rule_line_list, ["drawcount"]):
        notices.add(
            "this is sigoden's format, whose stock ends with the next card, and which is Draw 1 "
            "unless it says otherwise",
            with_rules=True,
        )
    if name == "ksolve" and not rule_line_list:
        notices.add("KSolve's board does not give its draw", with_rules=True)
    return draft.finished(rules)


def _format_of(lines: Lines) -> str:
    """The one format that has evidence for it. Look-alikes order their cards differently."""
    found = {name: line for name, each in FORMATS.items() if (line := each.evidence(lines))}
    for name in "deck", "kpat", "solvitaire":  # their lines can look like another format's
        if name in found:
            return name
    if "ksolve" in found:
        found.pop("sigoden")
    if len(found) > 1:
        found.pop("number", None)
    if len(found) > 1:
        (name, line), (other_name, other_line), *_ = sorted(found.items(), key=lambda pair: pair[1])
        raise other_line.error(
            f"{quoted(other_line.text, 16)} belongs to the {other_name} format, but "
            f"{line.place} ({quoted(line.text, 16)}) belongs to {name}; keep to one format"
        )
    return next(iter(found), "text")


def _hash_for_a_card(lines: Lines) -> KlondikeError | None:
    """The error for the first # that stood for a face-down card, and hid the rest of its line."""
    for line in lines:
        rest = line.comment.lstrip("#|,; ")
        is_pile = not rule_lines.is_rule_line(line) and not has_cards(line.text.partition(":")[2])
        if line.comment and is_pile and (has_cards(rest) or (not rest and line.text[-1] == ":")):
            return line.error(
                "a # starts a comment; write ?? for a face-down card, as in '3: ?? ?? | 10S'"
            )
    return None
