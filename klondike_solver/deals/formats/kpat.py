"""KPatience's saves: XML with a `state` for each step, whose `move`s put cards in a pile."""

import re
from collections.abc import Sequence
from typing import NoReturn
from xml.parsers import expat

from ...game.cards import ACE, SUITS, Card
from ...game.errors import PositionError, Remedy, quoted
from ...game.position import Column
from ...game.rules import COLUMNS
from ..parsing import titles
from ..parsing.draft import Draft
from ..parsing.lines import Lines, SourceLine
from ..parsing.titles import without_titles

_NESTING = ("kpat-game", "state", "move", "card")
_RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_COLUMNS = [f"play{index}" for index in range(COLUMNS)]
_FOUNDATIONS = [f"target{index}" for index in range(len(SUITS))]


def evidence(lines: Lines) -> SourceLine | None:
    return next((line for line in lines if re.match(r"<([?!]|[a-z-]{4,}[ >])", line.text)), None)


def read(lines: Lines, draft: Draft) -> None:
    """Play the save's steps, up to the one at which the game stands."""
    lines = without_titles(lines, "<", draft.notices)
    save = _SaveReader()
    _refuse_other_xml(lines)
    parser = expat.ParserCreate()
    parser.StartElementHandler = save.start
    parser.EndElementHandler = save.end
    parser.CharacterDataHandler = lambda text: text.isspace() or _refuse(quoted(text))
    parser.ProcessingInstructionHandler = lambda *_: _refuse("an instruction")
    parser.StartDoctypeDeclHandler = lambda *_: _refuse("a DOCTYPE")  # and with it, any entity
    try:
        parser.Parse("\n".join(line.text for line in lines), True)
    except expat.ExpatError as error:
        cause = f"this is not valid XML: {expat.ErrorString(error.code)}"
        raise _line_reached(lines, parser).error(cause) from None
    except PositionError as error:
        raise error.begun_with(_line_reached(lines, parser).prefix) from None

    draft.usual_rules = lambda _: {"draw": save.draw, "worry_back": save.draw == 1}
    draft.stock = save.piles["talon"][::-1]
    draft.waste = save.piles["pile"]
    draft.columns = [save.column(name) for name in _COLUMNS]
    for name in _FOUNDATIONS:
        draft.add_foundations(save.piles[name])


def _line_reached(lines: Lines, parser: expat.XMLParserType) -> SourceLine:
    return lines[min(parser.CurrentLineNumber, len(lines)) - 1]


def _refuse_other_xml(lines: Lines) -> None:
    root = re.search(r"<([\w-]+)", " ".join(line.text for line in lines[:20]))
    if root and root[1] == "dealer":
        raise lines[0].error(
            "this is KPatience's older format, which we do not read", Remedy.SAVE_AS_KPAT
        )
    if root and root[1] not in _NESTING:
        raise titles.not_read(lines[0], f"this {'page' if root[1].lower() == 'html' else 'XML'}")


def _refuse(what: str) -> NoReturn:
    raise PositionError(f"{what} has no place in a KPatience save")


def _one_of(choices: Sequence[str], attributes: dict[str, str], name: str) -> str:
    if (value := attributes.get(name, "")) not in choices:
        raise PositionError(f"{name} is {quoted(value)}; expected one like {choices[0]!r}")
    return value


class _SaveReader:
    """The piles, as the XML's elements go by."""

    def __init__(self) -> None:
        self.draw = 0
        self.piles = {name: list[Card]() for name in ("talon", "pile", *_COLUMNS, *_FOUNDATIONS)}
        self._face_up: dict[Card, bool] = {}
        self._depth = 0
        self._has_met_current = self._is_undone = False
        self._pile = ""  # this and the index say where the next card goes
        self._index = 0

    def start(self, element: str, attributes: dict[str, str]) -> None:
        if (element,) != _NESTING[self._depth : self._depth + 1]:
            _refuse(f"the element {quoted(element)}")
        self._depth += 1
        if element == "kpat-game":
            _one_of(["klondike"], attributes, "game-type")
            self.draw = int(_one_of(["1", "3"], attributes, "game-type-options"))
        elif element == "state":
            self._is_undone = self._has_met_current
            if attributes.get("current") == "true":
                if self._has_met_current:
                    _refuse("a second current state")
                self._has_met_current = True
        elif element == "move":
            self._pile = _one_of(list(self.piles), attributes, "pile")
            self._index = int(_one_of([*map(str, range(52))], attributes, "position"))
        else:
            self._place(attributes)

    def end(self, _element: str) -> None:
        self._depth -= 1

    def _place(self, attributes: dict[str, str]) -> None:
        rank = _RANKS.index(_one_of(_RANKS, attributes, "rank")) + ACE
        card = Card(rank, _one_of(_SUITS, attributes, "suit")[0].upper())
        if self._is_undone:
            return
        if "turn" in attributes:
            self._face_up[card] = _one_of(["face-up", "face-down"], attributes, "turn") == "face-up"
        for pile in self.piles.values():
            if card in pile:
                pile.remove(card)
        self.piles[self._pile].insert(self._index, card)
        self._index += 1

    def column(self, name: str) -> Column:
        cards = self.piles[name]
        depth = sum(not self._face_up.get(card) for card in cards)
        if any(map(self._face_up.get, cards[:depth])):
            raise PositionError(f"in {name}, a face-down card lies on a face-up one")
        return Column(tuple(cards[:depth]), tuple(cards[depth:]))
