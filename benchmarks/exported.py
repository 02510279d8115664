"""Put the same requests to the library, to the JavaScript module in Node, and to a C program.

Each answers a request with a line of words, so that answers can be compared, and with its seconds.
"""

import json
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import klondike_solver as ks
from klondike_solver.engine.fair import FairPlayer, hint_budgets
from klondike_solver.engine.hardness import rating_of
from klondike_solver.engine.hints import PerfectPlayer
from klondike_solver.engine.limits import Clock
from klondike_solver.game import goals
from klondike_solver.game.cards import CARD_NUMBERS, SUITS
from klondike_solver.game.moves import length_of
from klondike_solver.game.plays import first_play, identity
from klondike_solver.kernel.protocol import ONE, UNKNOWN_CARD

Game = dict[str, Any]

_HERE = Path(__file__).parent


class Request(NamedTuple):
    """A call, on a game as the JavaScript module takes it. `generate` has an `order` too.

    The calls are decide, quick, short, moves, status, grade and generate; hint and fair, for one
    hint; and hints and fairs, for those of a whole game.
    """

    call: str
    game: Any
    order: dict[str, Any] = {}  # noqa: RUF012


class Reply(NamedTuple):
    words: str
    seconds: float


def game_of(position: ks.Position, **more: Any) -> Game:
    """A position as the JavaScript module takes it, with any `more` keys."""
    rules = position.rules
    game: Game = {"draw": rules.draw, "passes": rules.passes, "worryBack": rules.worry_back}
    game |= {"spaces": rules.spaces, "build": rules.build, "scoring": rules.scoring}
    columns = [{"faceDown": _names(down), "faceUp": _names(up)} for down, up in position.columns]
    piles = {"columns": columns, "stock": _names(position.stock), "waste": _names(position.waste)}
    progress = {"foundations": [*position.foundations], "pass": position.pass_number}
    return game | piles | progress | {"goal": [*rules.goal], "score": position.score} | more


def _names(cards: Sequence[ks.Card]) -> list[str]:
    return [*map(str, cards)]


def position_of(game: Game) -> ks.Position:
    """The position of a game from `game_of`."""

    def cards(names: list[str]) -> tuple[ks.Card, ...]:
        return tuple(map(ks.Card.from_text, names))

    names = "draw", "passes", "worryBack", "scoring", "spaces", "build", "goal"
    rules = ks.Rules(*(game[name] for name in names))
    columns = tuple(ks.Column(*map(cards, each.values())) for each in game["columns"])
    piles = cards(game["stock"]), cards(game["waste"])
    return ks.Position(columns, *piles, game["foundations"], rules, game["pass"], game["score"])


def _replies(command: Sequence[Any], lines: Sequence[str]) -> list[Reply]:
    written = subprocess.check_output(command, input="\n".join(lines), encoding="utf-8")
    parts = (line.partition(" ") for line in written.splitlines())
    return [Reply(words.strip(), float(seconds)) for seconds, _, words in parts]


def in_node(folder: Path, requests: Sequence[Request]) -> list[Reply]:
    """The replies of the JavaScript module that has been exported to a folder."""
    program = folder / "program.mjs"
    program.write_bytes((_HERE / "exported.js").read_bytes())
    return _replies(["node", program, folder], [*map(json.dumps, requests)])


def in_c(folder: Path, requests: Sequence[Request]) -> list[Reply]:
    """The replies of a C program, with the object that has been exported to a folder."""
    sources = _HERE / "exported.c", folder / "klondike.o"
    strictly = "-Wall", "-Wextra", "-Werror", "-pedantic", "-std=c99"
    if not (program := folder / "program").exists():
        subprocess.check_call(["cc", "-O1", *strictly, "-I", folder, *sources, "-o", program])
    return _replies([program], [*map(in_numbers, requests)])


def in_numbers(request: Request) -> str:
    """A request as exported.c reads it."""
    call, game, order = request
    numbers = [game.get("maxNodes") or 0, game["draw"], game["passes"] or 0, int(game["worryBack"])]
    numbers += game["pass"], *game["foundations"]
    piles = [pile for column in game["columns"] for pile in column.values()]
    for pile in *piles, game["stock"], game["waste"]:
        numbers += (
            len(pile),
            *(CARD_NUMBERS.get(ks.Card.from_text(it), UNKNOWN_CARD) for it in pile),
        )
    numbers.append(game["score"])
    for name, kind in ("spaces", ks.Spaces), ("build", ks.Build), ("scoring", ks.Scoring):
        numbers.append([*kind].index(game[name]))
    numbers += _goal_in_numbers(ks.Goal(game["goal"]))
    numbers += order.get("seed", 0), order.get("maxSeeds", 0), *order.get("hardness", (0, 0))
    numbers.append([None, *ks.Difficulty].index(order.get("difficulty")))
    return " ".join(map(str, [call, *numbers]))


def _goal_in_numbers(goal: ks.Goal) -> list[int]:
    """A goal's cards, its four heights, and its count of each rank."""
    numbers = [0] * 18
    for kind, card, number in goals.parts_of(goal) if goal else ():
        if kind == goals.CARD:
            numbers[1 + SUITS.index(card.suit)] = card.rank
        else:
            numbers[0 if kind == goals.CARDS else 4 + card.rank] = number
    return numbers


def in_library(requests: Sequence[Request], hints_in_full: bool = False) -> list[Reply]:
    """The library's replies, whose moves have all been replayed on the plain rules.

    `ks.hint` also words a hint and judges every other move, which takes far longer than to choose
    it. So unless it is to give `hints_in_full`, this asks just for the choice that `ks.hint` does.
    """
    replies = []
    for call, game, order in requests:
        position = position_of(game)
        limits = ks.Limits(max_nodes=game.get("maxNodes"))
        start = time.perf_counter()
        if call.startswith(("hint", "fair")):
            words = [*_hints(position, call, limits, hints_in_full)]
        else:
            words = _answer(position, call, order, limits)
        seconds = time.perf_counter() - start
        replies.append(Reply(" ".join(map(str, words)), seconds))
    return replies


def _hints(position: ks.Position, call: str, limits: ks.Limits, in_full: bool) -> Iterator[Any]:
    """The words of one hint, or of a whole game's. If those go round in circles, they say so."""
    is_fair = call.startswith("fair")
    seen = set()
    while identity(position) not in seen:
        seen.add(identity(position))
        moves, verdict, chance = _hint(position, is_fair, limits, in_full)
        figure = -1 if chance is None else int(chance * ONE)
        yield from (figure if is_fair else verdict, *moves, ";")
        if not moves or not call.endswith("s"):
            return
        position = position.play(*moves)
    yield "circle"


def _hint(
    position: ks.Position, is_fair: bool, limits: ks.Limits, in_full: bool
) -> tuple[Sequence[ks.Move], ks.Verdict | None, float | None]:
    if in_full or position.is_won:
        hint = ks.hint(position, fair=is_fair, limits=limits)
        return hint.moves, hint.verdict, hint.chance
    if is_fair:
        budget, _ = hint_budgets(limits, position.rules)
        found = FairPlayer(budget, Clock(limits)).hint(position.view())
        return first_play(found.moves), None, found.ratings.chance
    line = PerfectPlayer(limits).hinted_line(position)
    return first_play(line.moves), line.verdict, None


def _answer(
    position: ks.Position, call: str, order: dict[str, Any], limits: ks.Limits
) -> list[Any]:
    if call == "decide":
        return [ks.decide(position, limits=limits)]
    if call in ("quick", "short"):
        found = ks.solve(position, effort=call, limits=limits)
        return [found.verdict, found.nodes, *found.moves]
    if call == "moves":
        moves = position.legal_moves()
        return [word for move in moves for word in (move, *_words_for(position.play(move)))]
    if call == "status":
        status = ks.status(position)
        flags = status.won, status.stuck, status.finish is not None
        return [*map(int, flags), *(status.finish or ())]
    if call == "grade":  # `ks.grade` would add the best score, which takes most of its time
        if (verdict := ks.decide(position, limits=limits)) is not ks.Verdict.WINNABLE:
            return [verdict]
        rating = rating_of(position)
        return [verdict, rating.difficulty, rating.hardness, ks.solve(position).length]

    seeds = range(order["seed"], order["seed"] + order["maxSeeds"])
    grade = order.get("difficulty")
    band = order.get("hardness")
    for deal in ks.generate(position.rules, seeds, difficulty=grade, hardness=band, limits=limits):
        return [deal.seed, deal.difficulty, deal.hardness, length_of(deal.moves)]
    return ["none"]


def _words_for(position: ks.Position) -> list[Any]:
    piles = [*(pile for each in position.columns for pile in each), position.stock, position.waste]
    cards = "/".join("".join(_names(pile)) for pile in piles)
    return [position.score, position.pass_number, *position.foundations, cards]
