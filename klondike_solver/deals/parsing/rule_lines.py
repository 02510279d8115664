"""Lines that give rules, like ``draw: 1``, ``Draw 1 Vegas`` or ``3 passes, no worry back``.

A line is a rule line if it has a rule's word and no word from outside the rules, or if it starts
with a rule's key and a colon. Such a line is understood whole, or refused.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.game.errors import quoted
from klondike_solver.game.rules import Rules, Scoring

# The arguments of `Rules`, and "pass" and "score" for how far the game has got.
Settings = dict[str, Any]

KEYS = ("draw", "passes", "pass", "worry-back", "scoring", "score")

# The rule line above a board that we have printed.
HEADING = re.compile(r"Draw [0-9]+(, [\w ]+)*; pass [0-9]+; score -?\$?[0-9]+")


class Score(NamedTuple):
    """A typed score. A dollar sign or a minus sign shows that it is not in points."""

    amount: int
    is_dollars: bool


_NUMBERS = "zero one two three four five six seven eight nine ten"
_SYNONYMS = {word: str(number) for number, word in enumerate(_NUMBERS.split())} | {
    word: meaning
    for meaning, words in {
        "1": "single",
        "draw": "draws drawcount turn flip",
        "card": "cards",
        "redeal": "redeals recycle recycles",
        "worry": "worrying worryback",
        "unlimited": "infinite infinity ∞",
        "yes": "true on",
        "no": "false off none not without never",
        "": "rule rules klondike solitaire mode style variant with and a an the at time per of "
        "through stock deck back count limit max only allowed points las cumulative",
    }.items()
    for word in words.split()
}
_IDIOMS = {
    r"\bonce through": "1 pass",
    r"\btwice through": "2 passes",
    r"\btimes through": "passes",
    r"\bdeal (\w+ cards?)": r"draw \1",
    r"^turn (?![13]$)([0-9]+)$": r"turn \1 th",  # more likely a move's number, so it is not clear
}
_RULE_WORDS = {"draw", "passes", "pass", "redeal", "worry", "scoring", "score", *Scoring}
_OTHER_WORDS = {"card", "unlimited", "yes", "no", ",", "left", "remaining", "st", "nd", "rd", "th"}
_RULE_KEY = re.compile(r"(draw|drawcount|pass|passes|redeals?|worry(ing)?back|scoring|score):")
_NUMBER = r"-?[0-9]{1,18}"


def _passes(count: str, more: int = 0) -> int | None:
    return None if count == "unlimited" else int(count.replace("no", "0")) + more


_PHRASES: list[tuple[str, str, Callable[[str], object]]] = [
    ("draw", rf"draw ({_NUMBER})(?: card)?|({_NUMBER}) card(?: draw)?|({_NUMBER}) draw", int),
    ("passes", rf"passes ({_NUMBER}|unlimited)|({_NUMBER}|unlimited) pass(?:es)?", _passes),
    (
        "passes",
        r"redeal ([0-9]{1,18}|unlimited|no)|([0-9]{1,18}|unlimited|no) redeal",
        lambda count: _passes(count, 1),
    ),
    ("worry_back", r"(no) worry|worry (yes|no)|(worry)", lambda answer: answer != "no"),
    ("scoring", r"scor(?:e|ing) (vegas|standard)|(vegas|standard)(?: scoring)?", Scoring),
    ("pass", rf"pass ({_NUMBER})", int),
    (
        "score",
        r"score (-?\$?-?[0-9]{1,18})",
        lambda text: Score(int(text.lstrip("-$")) * (-1 if "-" in text else 1), not text.isdigit()),
    ),
]


def _words(line: SourceLine) -> list[str] | None:
    """The line's words in standard spellings, or None if it is no rule line."""
    text = line.text[:200].lower().replace("re-deal", "redeal")
    text = re.sub(r"(?<=[:=])[,; ]+|^[\"']|[\"'][,; ]*$", " ", text).replace(";", ",")
    text = re.sub(r"(?<=\w)-|-(?![0-9$])|[_:=()\[\]/!*+&]|\.(?![0-9])", " ", text)
    for pattern, meaning in _IDIOMS.items():
        text = re.sub(pattern, meaning, text)
    words = re.findall(r"[a-z]+|-?\$?-?[0-9]+|\S", text)
    words = [meaning for word in words if (meaning := _SYNONYMS.get(word, word))]
    if _RULE_KEY.match(re.sub("[ _-]", "", line.text[:30].lower())):
        return words
    is_all_known = all(w in _RULE_WORDS or w in _OTHER_WORDS or w[-1].isdigit() for w in words)
    return words if is_all_known and _RULE_WORDS.intersection(words) else None


def is_rule_line(line: SourceLine) -> bool:
    """Whether a line looks like rules, even if it cannot be understood."""
    return _words(line) is not None


def settings_in(line: SourceLine) -> Settings:
    """What a rule line says."""
    settings = Settings()
    rest = " ".join(_words(line) or ()).strip(", ")
    while rest:
        name, value, rest = _first_phrase(rest, line)
        if settings.setdefault(name, value) != value:
            raise line.error(f"{quoted(line.text, 50)} gives two values for {key_of(name)}")
    with line.named_in_errors():
        Rules(**{name: value for name, value in settings.items() if name not in ("pass", "score")})
    return settings


def _first_phrase(text: str, line: SourceLine) -> tuple[str, object, str]:
    is_cut_short = len(line.text) > 200 or line.text.rstrip(",; ").endswith((":", "="))
    for name, pattern, meaning in () if is_cut_short else _PHRASES:
        if match := re.match(rf"(?:{pattern})(?: [, ]*|$)", text):
            return name, meaning(match[match.lastindex or 0]), text[match.end() :]
    comment = " (a # starts a comment)" if line.comment else ""
    raise line.error(
        f"{quoted(line.text, 50)} looks like a rule, but is not clear{comment}; write a line like "
        "'draw: 1', 'passes: 3', 'pass: 2', 'worry-back: no', 'scoring: vegas' or 'score: 45'"
    )


def key_of(name: str) -> str:
    """A setting's name as a user types it."""
    return name.replace("_", "-")


def disagreement(settings: Settings, rule_sets: Iterable[Rules]) -> Rules | None:
    """The first rule set that is not as the settings say."""
    for rules in rule_sets:
        if any(vars(rules).get(name, value) != value for name, value in settings.items()):
            return rules
    return None


def check_agreement(line: SourceLine, rule_sets: Iterable[Rules]) -> str:
    """For a file that cannot set the rules: a notice if a rule line is true, and else an error."""
    settings = settings_in(line)
    if settings.keys() & {"pass", "score"}:
        raise line.error(f"{quoted(line.text, 50)} belongs in a position; remove this line")
    if other := disagreement(settings, rule_sets):
        raise line.error(
            f"{quoted(line.text, 50)} does not fit this run's rules ({other}), which this file "
            "cannot set; give the same rules as options, or remove this line"
        )
    return f"{line.place}: {quoted(line.text, 50)} agrees with the rules in force"
