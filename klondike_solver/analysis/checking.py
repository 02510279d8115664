"""Check an explanation that may have come from anywhere."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..deals.games import format_position, parse_position
from ..deals.parsing.json_text import json_value, typed
from ..deals.parsing.lines import source_lines
from ..engine.checker import Check, Findings, check_knot
from ..engine.limits import CHECKER_MEMORY, NO_LIMITS, Clock, Limits, expect_limits
from ..game.cards import Card
from ..game.errors import PositionError, Remedy, errors_begun_with, expect, quoted
from ..game.position import Position
from ..game.rules import rules_from
from ..proof.checker import Knot
from .losses import Explanation, knot_json

_MOST_CHARACTERS = 50_000


@dataclass
class _SavedKnot:
    cards: list[str] | tuple[str, ...]
    ordered: int


def check(
    proof: Explanation | Mapping[str, Any] | str, *, limits: Limits = NO_LIMITS, plain: bool = False
) -> Check:
    """Whether a knot proves that its position is lost. This uses none of the searches.

    `proof` is an `Explanation`, or the JSON of ``explain``, as text or as a dict. Each state
    counts as a node. By default the only limit is 700 MiB of memory. With `plain`, the checker's
    source runs as ordinary Python, which needs no compiler and is far slower.
    """
    expect_limits(limits)
    expect(plain, bool, "plain must be True or False")
    return findings_on(*read_proof(proof), limits, plain).check


def findings_on(position: Position, knot: Knot, limits: Limits, is_plain: bool) -> Findings:
    """What `check` finds, with any limit that it reached."""
    mebibytes = limits.memory or CHECKER_MEMORY
    return check_knot(
        position, knot, mebibytes, Clock(limits), most_states=limits.max_nodes, is_plain=is_plain
    )


def read_proof(proof: Explanation | Mapping[str, Any] | str) -> tuple[Position, Knot]:
    """The position and the knot of a proof, in any of the forms that `check` takes."""
    if isinstance(proof, Explanation):
        proof = {"position": format_position(proof.position), "knot": knot_json(proof.knot)}
    expect(proof, Mapping | str, "a proof is an Explanation, or its JSON", PositionError)
    fields = _fields_in(proof) if isinstance(proof, str) else proof
    if not isinstance(fields, Mapping) or not {"position", "knot"} <= fields.keys():
        raise PositionError("a proof has a position and a knot", remedy=Remedy.GIVE_A_PROOF)
    if fields["knot"] is None:
        raise PositionError(
            "there is no knot here, so there is nothing to check; "
            "only a game that its known cards lose has one"
        )
    with errors_begun_with("in position, "):
        position = parse_position(fields["position"])
    said = rules_from({**fields})
    for name, value in vars(position.rules).items():
        if said.get(name, value) not in (value, str(value).lower()):
            given = quoted(str(fields[name]))
            raise PositionError(f"{name} is {given}, but the position is for {position.rules}")
    with errors_begun_with("in knot, ", PositionError):
        knot = typed(_SavedKnot, fields["knot"])
        return position, Knot(tuple(map(Card.from_text, knot.cards)), knot.ordered)


def _fields_in(text: str) -> Any:
    if len(text) > _MOST_CHARACTERS:
        raise PositionError(f"a proof has under {_MOST_CHARACTERS:,} characters; this is too large")
    if not any(line.text.startswith("{") for line in source_lines(text)):
        raise PositionError("this is not the JSON of a proof", remedy=Remedy.GIVE_A_PROOF)
    return json_value(source_lines(text))
