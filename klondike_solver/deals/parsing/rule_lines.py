"""Lines that give rules, like ``draw: 1``, ``Draw 1 Vegas`` or ``3 passes, no worry back``.

Such a line is understood whole, or refused. So is any line that could be stating a rule, even
one that we do not play: to skip it would be to answer about another game.

Every word counts: "redeals: no" and "redeals: no limit" are opposites. So a word is only ever
respelled, and a text is understood only if it is whole phrases from end to end.
"""

import contextlib
import difflib
import functools
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ...game.errors import KlondikeError, Remedy, RulesError, quoted
from ...game.goals import Goal
from ...game.rules import FIRST_RULES, RULES, Build, Rules, Scoring, Spaces, key_of, rules_from
from ...game.wording import listed
from .lines import SourceLine

# The arguments of `Rules`, and "pass" and "score" for how far the game has got.
Settings = dict[str, Any]

SETTING_KEYS = (*map(key_of, RULES), "pass", "score")

# The rule line above a board that we have printed.
HEADING = re.compile(r"Draw [0-9]+(, [\w ♣♦♥♠-]+)*; pass [0-9]+; score -?\$?[0-9]+")

_LONGEST = 200  # characters
_RULE_KEY = re.compile(
    f"({'|'.join(SETTING_KEYS)}|drawcount|redeals?|worryingback):".replace("-", "")
)
_GOAL = re.compile(
    r"(?:^|[,;]|(?<=\s))[\s*_]*goals?\b[\s*_:=]*(.+?)(?=; ?pass\b|[.!]?$)", re.IGNORECASE
)
_MOVE_NUMBER = re.compile(r"turn (?![13]$)[0-9]+$", re.IGNORECASE)  # more likely than a draw

# These match `respelled` text. First, the rules that we play.
_OUR_RULES = re.compile(
    r"\b(draw(s|n|ing)?|turn(s|ed|ing)|flip\w+|pass(es)?|redeal\w*|recycl\w+|reshuffl\w+|cycles?"
    r"|worry|scor(e|ing)|goals?|rules|unlimited|limit(s|ed)?|times through|through (the )?stock"
    r"|[123] (card|rounds?|times)|by (3|threes|ones)|deal 1|(from|off|no) (the )?foundations?"
    r"|foundations? (to|moves?)|(moves?|moving|take|taking|card) back"
    r"|at a times|[0-9] deals?|(re|no|max|unlimited) deals?|deals? (count|size|mode|[0-9] times)"
    r"|thru|restock\w*|resets?|pas+es|takebacks?|foundations|klondike [13]$"
    r"|vegas(?! trip| holiday| vacation| weekend))\b"
)
_OTHER_RULES = re.compile(
    r"\b(spaces?|gaps?|(empty|vacant) (col(umn)?|pile|slot|spot|tableau)s?|(free ?)?cells?"
    r"|reserves?|build(s|ing)?|built|(any|same|1|2|4|by|in) (card|suits?|colou?rs?)|alternat\w+"
    r"|(on|to|into|fills?) (an )?empty"
    r"|kings? only|only (a )?kings?|partial|wrap\w*|jokers?|wild|decks|packs|[2-9] stock"
    r"|timed|relaxed|casino|double klondike|spider|yukon|canfield|whitehead|westcliff|easthaven)\b"
)
# Whatever a rule is about, English has only so many ways to allow, forbid or limit it.
_PERMISSION = re.compile(
    r"\b((?<![0-9] )(?<!of )(?<!in )(?<!from )may [a-z]+|can|cannot|could|must|shall|should|ought"
    r"|needs?|(has|have|had|got) to|\w+n ' t|(do|ca|wo|is|are)nt|no(?! [0-9])|not|non|none|nothing"
    r"|never|neither|nor|without|within|except|unless|until|instead|only|always|any\w*|yes|off"
    r"|at (most|least|once)|up to|max|min(imum)?|(more|less|fewer) than|(dis)?allow\w*|permi\w+"
    r"|lets?|forb[ia]d\w*|ban(s|ned)?|barred|prohibit\w*|prevent\w*|avoid\w*|exclud\w+"
    r"|(un)?restrict\w*|(en|dis)able\w*|(il)?legal|requir\w+|forc(e|es|ed|ing)|mandatory"
    r"|compulsory|optional|(un)?lock\w*|capped|freely)\b"
)


class Score(NamedTuple):
    """A typed score. A dollar sign or a minus sign shows that it is not in points."""

    amount: int
    is_dollars: bool


_NUMBERS = "zero one two three four five six seven eight nine ten"
_SYNONYMS = """single=1, once=1 times, twice=2 times, time=times, draws=draw, turn=draw, flip=draw,
    drawcount=draw count, cards=card, redeals=redeal, recycle=redeal, recycles=redeal, rule=rules,
    worrying=worry, worryback=worry back, worryingback=worry back, maximum=max, true=yes, false=off,
    infinite=unlimited, infinity=unlimited, ∞=unlimited, deck=stock, pack=stock"""
_SPELLINGS = dict(re.findall(r"(\S+)=([^,]+)", _SYNONYMS)) | dict.fromkeys(";/&+", ",")
_SPELLINGS |= {word: str(number) for number, word in enumerate(_NUMBERS.split())}

_PARTS = {
    "<n>": r"(-?[0-9]{1,18})",
    "<count>": r"([0-9]{1,18})",
    "<up_to>": r"(?:(?:only|max|at most|up to|limited to|limit(?: of)?) )?",
    "<at_most>": r"(?: (?:only|max|at most|limit|allowed))?",
    "<passes>": r"(?:stock )?(?:pass(?:es)?(?: through(?: the)? stock)?"
    r"|times through(?: the stock| stock)?)",
    "<redeals>": r"(?:stock )?redeal",
    "<endless>": r"(?:unlimited|no limit)",
    "<worry>": r"worry(?: back)?(?: allowed)?",
    "<build>": r"build(?:ing)?(?: by| in)?",
    "<scoring>": r"(?:las |cumulative )?(vegas|standard)(?: cumulative)?",
    # In "redeals no worry back", the no may belong to either.
    "<no>": r"(?:no|off|none|never|not allowed)(?! (?!draw|and|with)[a-z])",
}


def _score(text: str) -> Settings:
    amount = int(text.lstrip("-$")) * (-1 if "-" in text else 1)
    return {"score": Score(amount, not text.isdigit())}


def _draw(cards: str) -> Settings:
    return {"draw": int(cards)}


def _passes(count: str = "") -> Settings:
    return {"passes": int(count) if count else None}


def _redeals(count: str = "0") -> Settings:
    return {"passes": int(count) + 1}


def _spaces(word: str) -> Settings:
    return {"spaces": Spaces(word.replace("king", "kings"))}


def _build(word: str) -> Settings:
    return {"build": Build(word.replace("alternat", "alternate"))}


def _in_own_words(name: str, word: str) -> Settings:
    return {name: RULES[name].words[word] if word in RULES[name].words else int(word)}


# The first that fits is taken. Its meaning is given the numbers or words that it captured.
_PHRASES: dict[str, Callable[..., Settings]] = {
    r"(?:draw(?: count| mode)?|card per draw) <n>(?: card)?(?: at a times)?(?: only)?": _draw,
    r"deal <n> card(?: at a times)?": _draw,
    r"<n>(?: card(?: draw| at a times| per draw)?| draw)": _draw,
    r"<endless> (?:on |of )?(?:<passes>|<redeals>)(?: allowed)?": _passes,
    r"(?:max )?(?:<passes>|<redeals>)(?: limit| allowed)? <endless>": _passes,
    r"no (?:pass|redeal) limit|(?:pass|redeal) limit <no>": _passes,
    r"pass <n> of <count>": lambda now, most: {"pass": int(now), "passes": int(most)},
    r"pass <n>": lambda now: {"pass": int(now)},
    r"(?:max |number of )?<passes>(?: limit| allowed)? <n>": _passes,
    r"<up_to><n> <passes><at_most>": _passes,
    r"(?:max |number of )?<redeals>(?: allowed| limit(?! 0))? <count>": _redeals,
    r"<up_to><count> <redeals><at_most>": _redeals,
    r"<redeals>(?: allowed)? <no>|(?:no|without) <redeals>(?: allowed)?": _redeals,
    r"(?:no|without|never) <worry>|<worry> <no>": lambda: {"worry_back": False},
    r"<worry>(?: yes| on)?": lambda: {"worry_back": True},
    r"scor(?:e|ing)(?: mode)? <scoring>": lambda name: {"scoring": Scoring(name)},
    r"<scoring>(?: scoring)?": lambda name: {"scoring": Scoring(name)},
    r"score (-?\$?-?[0-9]{1,18})(?: points)?": _score,
    r"spaces? (king|any|none)s?(?: only| card)?": _spaces,
    r"<build> (alternat)(?:e|ing)(?: colou?rs?)?|<build> (?:same )?(suit)": _build,
    r"<build> (any)(?: suit)?": _build,
    r",|and|with|klondike|solitaire|rules|mode|style|variant": dict,
}
for _name in RULES.keys() - {*FIRST_RULES, "goal"}:  # a later rule is stated in its own words
    _values = "|".join([*RULES[_name].words, "[0-9]{1,18}"])
    _PHRASES[f"{_name.replace('_', ' ')} ({_values})"] = functools.partial(_in_own_words, _name)
_PATTERNS = {
    re.compile(rf"(?:{re.sub('<[a-z_]+>', lambda part: _PARTS[part[0]], phrase)})(?: |$)"): meaning
    for phrase, meaning in _PHRASES.items()
}


_VOCABULARY = {*re.findall("[a-z]{2,}", " ".join([*_PHRASES, *_PARTS.values(), *_SPELLINGS]))}


def respelled(text: str) -> str:
    """The text in our usual spellings, with one space between words and no decoration."""
    text = text.lower().replace("re-deal", "redeal")
    text = re.sub(r"(?<=[:=])[,; ]+|^[\"']|[\"'!][,; ]*$", " ", text)
    text = text.replace(" - ", " , ") if ":" in text else text  # else a dash may be the colon
    text = re.sub(r"(?<=\w)-|-(?![0-9$])|[_:=()\[\]*]|\.(?![0-9])", " ", text)
    words = re.findall(r"[a-z]+|-?\$?-?[0-9]+|\S", text)
    return " ".join(_SPELLINGS.get(word, word) for word in words)


def meanings(words: str) -> list[Settings] | None:
    """What each phrase of a `respelled` text says, or None if any word is in no phrase."""
    found = []
    while words:
        for pattern, meaning in _PATTERNS.items():
            if match := pattern.match(words):
                found.append(meaning(*filter(None, match.groups())))
                words = words[match.end() :]
                break
        else:
            return None
    return found


def _understood(line: SourceLine) -> list[Settings] | None:
    """What each phrase of a line says, or None if some of the line is not understood."""
    is_cut_short = len(line.text) > _LONGEST or line.text.rstrip(",; ").endswith((":", "="))
    if is_cut_short or _MOVE_NUMBER.match(line.text):
        return None
    if not (match := _GOAL.search(line.text)):
        return meanings(respelled(line.text))
    rest = meanings(respelled(_GOAL.sub(" , ", line.text)))
    with contextlib.suppress(RulesError):
        return None if rest is None else [*rest, {"goal": Goal(match[1])}]
    return None


def is_rule_line(line: SourceLine) -> bool:
    """Whether a line is rules wherever it stands: it is understood, or has a rule's key."""
    has_key = _RULE_KEY.match(re.sub("[ _-]", "", line.text[:30].lower()))
    return bool(has_key) or any(_understood(line) or ())


def could_be_rule(line: SourceLine) -> bool:
    """Whether a line that is not data has any of the words in which rules are stated."""
    words = respelled(line.text[: 10 * _LONGEST])
    is_deal_in_words = re.match(r"\W*deal\W+(one|two|three)\W*$", line.text[:30], re.IGNORECASE)
    if is_deal_in_words or _OUR_RULES.search(words) or _OTHER_RULES.search(words):
        return True
    return bool(_PERMISSION.search(words)) and not words.endswith("?")


def _not_played(line: SourceLine) -> KlondikeError:
    return line.error(
        f"{quoted(line.text, 50)} looks like a rule that we do not play: only "
        f"{listed([*map(key_of, RULES)])} can be set, each to its usual values; "
        "if it is a note or a title, put a # before it"
    )


def _is_rule_of_another_game(line: SourceLine) -> bool:
    """Whether a line that is not understood is more than a clumsy way to state one of our rules."""
    text = line.text[:_LONGEST]
    if not is_rule_line(line):
        return bool(_OTHER_RULES.search(respelled(text))) or not _OUR_RULES.search(respelled(text))
    value = respelled(text.partition(":")[2]).split()
    if _OTHER_RULES.fullmatch(" ".join(value)):
        return True
    is_ours = (difflib.get_close_matches(word, _VOCABULARY, 1, 0.8) for word in value)
    return bool(value) and all(map(str.isalpha, value)) and not any(is_ours)


def not_understood(line: SourceLine) -> KlondikeError:
    """The error for a line that may be stating a rule, and cannot be read as one."""
    said = quoted(line.text, 50)
    if match := _GOAL.search(line.text[:_LONGEST]):
        with line.named_in_errors():
            Goal(match[1])
    if _is_rule_of_another_game(line):
        return _not_played(line)
    comment = " (a # starts a comment)" if line.comment else ""
    return line.error(
        f"{said} looks like a rule, but is not clear{comment}; write a line like 'draw: 1', "
        "'passes: 3', 'pass: 2', 'worry-back: no', 'scoring: vegas', 'spaces: any', 'build: suit' "
        "or 'score: 45', or put a # before a note"
    )


def settings_in(line: SourceLine) -> Settings:
    """What a rule line says. A line that is not clear raises `PositionError`."""
    phrases = _understood(line)
    settings = Settings()
    if not phrases:
        raise not_understood(line)
    for name, value in (item for phrase in phrases for item in phrase.items()):
        if settings.setdefault(name, value) != value:
            raise line.error(f"{quoted(line.text, 50)} gives two values for {key_of(name)}")
    if "pass" in settings and len(settings) > 1 and not settings.keys() & {"passes", "score"}:
        raise line.error(
            f"in {quoted(line.text, 50)}, the pass could be the one that you are on or the limit; "
            "give it a line of its own, like 'pass: 2' or 'passes: 3'"
        )
    with line.named_in_errors():
        Rules(**{name: it for name, it in settings.items() if name in RULES and name != "goal"})
    return settings


def disagreement(settings: Settings, rule_sets: Iterable[Rules]) -> Rules | None:
    """The first rule set that is not as the settings say."""
    for rules in rule_sets:
        if any(vars(rules).get(name, it) != it for name, it in rules_from(settings).items()):
            return rules
    return None


def check_agreement(line: SourceLine, rule_sets: Iterable[Rules]) -> str:
    """Check a rule line in a file that cannot set the rules.

    Return a notice, or raise if it differs.
    """
    settings = settings_in(line)
    if settings.keys() & {"pass", "score"}:
        raise line.error(f"{quoted(line.text, 50)} belongs in a position; remove this line")
    if other := disagreement(settings, rule_sets):
        raise line.error(
            f"{quoted(line.text, 50)} does not fit this run's rules ({other}), which this file "
            "cannot set",
            Remedy.MATCH_THE_RULES,
        )
    return f"{line.place}: {quoted(line.text, 50)} agrees with the rules in force"
