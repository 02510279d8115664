"""Results under the JSON keys that scripts rely on, for the commands and for ``batch`` alike."""

from typing import Any

from klondike_solver.analysis.grades import Grade
from klondike_solver.analysis.hints.advice import Alternative, Hint
from klondike_solver.analysis.losses.explanation import Explanation
from klondike_solver.analysis.losses.proofs import Proof
from klondike_solver.analysis.review import Review
from klondike_solver.deals.positions import format_position
from klondike_solver.deals.saved_game import SavedGame
from klondike_solver.game.moves import length_of
from klondike_solver.game.rules import Rules
from klondike_solver.proof.checker import Check
from klondike_solver.proof.knot_game import Knot
from klondike_solver.search.results import Result

Json = dict[str, Any]


def rules_json(rules: Rules) -> Json:
    """A rule set under the keys that every command uses."""
    return dict(vars(rules))


def result_json(result: Result, rules: Rules) -> Json:
    """What ``solve`` found."""
    fields = {"verdict": result.verdict, "moves": result.moves, "length": result.length}
    return fields | vars(result) | rules_json(rules)


def hint_json(advice: Hint, rules: Rules) -> Json:
    """A hint, less the fields of the other mode."""

    def present(each: Hint | Alternative) -> Json:
        return {name: value for name, value in vars(each).items() if value is not None}

    alternatives = [present(each) for each in advice.alternatives]
    return present(advice) | {"alternatives": alternatives} | rules_json(rules)


def fields_json(result: Review | Grade | Check, rules: Rules) -> Json:
    """A result whose fields are its keys."""
    return vars(result) | rules_json(rules)


def knot_json(knot: Knot | None) -> Json | None:
    """A knot, as ``check`` reads it."""
    return None if knot is None else {"cards": [*map(str, knot.cards)], "ordered": knot.ordered}


def explanation_json(result: Explanation) -> Json:
    """What ``explain`` found."""
    proof = {"position": format_position(result.position), "knot": knot_json(result.knot)}
    return vars(result) | proof | rules_json(result.position.rules)


def loss_json(proof: Proof | None) -> Json:
    """The keys that an answer gains if it reports a loss."""
    return {"why_lost": proof.summary, "knot": knot_json(proof.knot)} if proof else {}


def game_json(game: SavedGame) -> Json:
    """A game's moves, and where they lead."""
    end = game.position
    fields = {"won": end.is_won, "score": end.score, "position": format_position(end)}
    return fields | {"moves": game.moves, "length": length_of(game.moves)} | rules_json(end.rules)
