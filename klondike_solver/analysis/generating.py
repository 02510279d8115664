"""Winnable deals, made to order."""

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ..deals.seeds import Seeds
from ..deals.shuffles import DEFAULT_SHUFFLE
from ..deals.sources import Deal, DealSource, SeededDeals, own_source, positions_in
from ..engine.exact import UndecidedError
from ..engine.limits import NO_LIMITS, Clock, Limit, Limits, Verdict, expect_limits, or_usual_nodes
from ..game.bounds import cards_needed, most_points
from ..game.cards import DECK
from ..game.errors import RulesError, quoted
from ..game.moves import Move, Moves, length_of
from ..game.position import Position, without_worrying_back
from ..game.rules import DEFAULT_RULES, Rules, expect_rules
from ..game.scoring import needs_points
from ..game.wording import counted, score_text
from ..kernel.protocol import MOST_LENGTH
from ..search.solver import expect_max_moves, fewest_moves, shorter_line, solve
from ..search.verdicts import decision
from ..system.files import StrPath
from .grades import par_score, short_win
from .hardness import Difficulty, difficulty_of, hardness_of, ordinary_win_rate

PATIENCE = 30.0  # seconds without a deal, after which a search of endless seeds gives up

_FEWEST_MISSES = 100  # so that one slow deal, or the making of a scale, is not taken for rarity
_NODES_FOR_VERDICT = 50_000_000  # far more than any of ten million standard deals takes
_WIDTH = 300  # of the beam. Its wins are a few moves longer than those of `solve`.
_NODES_FOR_BEAM = 1_000_000  # to tell if a deal has enough points, or few enough moves


@dataclass(frozen=True, kw_only=True)
class WinnableDeal:
    """A deal, how hard it is, and a win that has been replayed on the plain rules.

    For one of your own deals, `seed` is its line in the file, or its place in the list from 1.
    `best_score` is there if par was asked for, and there is no goal.
    """

    seed: int
    position: Position
    difficulty: Difficulty
    moves: tuple[Move, ...]
    ordinary_win_rate: float = 0.0
    best_score: int | None = None
    hardness: float = 0.0


# A seed, with its deal if that will do, or else with any limit that left it unknown.
Tried = tuple[int, WinnableDeal | Limit | None]


class TooRareError(RulesError):
    """So many seeds in a row, up to the `last_seed`, have had no such deal."""

    def __init__(self, misses: int, last_seed: int) -> None:
        super().__init__(misses, last_seed)
        self.misses, self.last_seed = misses, last_seed

    def __str__(self) -> str:
        return (
            f"such deals are too rare: there was none in {counted(self.misses, 'seed')}; "
            "ask for less, or give the seeds to search on"
        )


@dataclass(frozen=True)
class Order:
    """What a deal must be like, and whether its par is wanted."""

    difficulty: str | None = None
    hardness: str | Sequence[float] | None = None
    max_moves: int | None = None
    needs_worry_back: bool = False
    par: bool = False


def generate(
    rules: Rules = DEFAULT_RULES,
    seeds: Seeds | None = None,
    *,
    shuffle: str = DEFAULT_SHUFFLE,
    deals: "StrPath | Iterable[Deal] | None" = None,
    difficulty: Difficulty | str | None = None,
    hardness: str | Sequence[float] | None = None,
    max_moves: int | None = None,
    needs_worry_back: bool = False,
    par: bool = False,
    limits: Limits = NO_LIMITS,
) -> Iterator[WinnableDeal]:
    """The winnable deals among `seeds` (by default, from 1 up), in order, as they are found.

    `deals` are your own, as for `win_rates`. `hardness` is a band, like ``(60, 80)``. A deal that
    `needs_worry_back` is lost without it. With `par`, each win is as short as that of `solve`, and
    has a best score beside it. A deal that a limit leaves unknown is passed over.

    With neither seeds nor deals, 30 seconds and 100 seeds without a deal raise `RulesError`.
    """
    order = Order(difficulty, hardness, max_moves, needs_worry_back, par)
    tried = deals_tried(source_of(rules, seeds, shuffle, deals), rules, order, limits)
    if seeds is None and deals is None:
        tried = with_patience(tried)
    return (each for _, each in tried if isinstance(each, WinnableDeal))


def source_of(rules: Rules, seeds: Seeds | None, shuffle: str, deals: Any) -> DealSource:
    expect_rules(rules)
    if deals is not None and (seeds is not None or shuffle != DEFAULT_SHUFFLE):
        raise RulesError("your own deals do not go with seeds or a shuffle")
    return SeededDeals(seeds, shuffle) if deals is None else own_source(deals, [rules])


def with_patience(tried: Iterable[Tried]) -> Iterator[Tried]:
    """The same seeds, until `PATIENCE` runs out with no deal. That raises `TooRareError`."""
    clock, misses = Clock(NO_LIMITS), 0
    for seed, each in tried:
        yield seed, each
        misses += 1
        if isinstance(each, WinnableDeal):
            clock, misses = Clock(NO_LIMITS), 0
        elif clock.seconds > PATIENCE and misses >= _FEWEST_MISSES:
            raise TooRareError(misses, seed)


def deals_tried(
    source: DealSource, rules: Rules, order: Order, limits: Limits, shares_time: bool = False
) -> Iterator[Tried]:
    """Try each of the source's deals in turn, until the limits are cancelled.

    If it `shares_time`, one time limit is for all the deals, and for any scale of hardness too.
    """
    expect_limits(limits)
    check_possible(order, rules, are_fresh=isinstance(source, SeededDeals))
    band, clock = (
        _band(order.hardness),
        Clock(limits if shares_time else Limits(cancel=limits.cancel)),
    )
    batches = (
        zip(seeds, positions_in(decks, rules), strict=True) for seeds, decks in source.batches()
    )

    def each_in_turn() -> Iterator[Tried]:
        with contextlib.suppress(UndecidedError):  # the clock has stopped the making of a scale
            for seed, position in clock.in_time(itertools.chain.from_iterable(batches)):
                for_deal = clock.limits_left() if shares_time else limits
                yield seed, _tried(seed, position, order, band, for_deal, clock)

    return each_in_turn()


def _band(given: Any) -> tuple[float, float]:
    ends: Any = (0, 100) if given is None else given
    if isinstance(given, str):
        match = re.fullmatch(
            r"\s*([0-9]+(?:\.[0-9]+)?)?\s*(?:\.\.|-)\s*([0-9]+(?:\.[0-9]+)?)?\s*", given
        )
        ends = (float(match[1] or 0), float(match[2] or 100)) if match else ()
    is_pair = isinstance(ends, tuple | list) and [isinstance(it, Real) for it in ends] == [True] * 2
    if not (is_pair and 0 <= ends[0] <= ends[1] <= 100):
        raise RulesError(f"hardness is a band within 0..100, like 60..80, not {quoted(str(given))}")
    return ends[0], ends[1]


def check_possible(order: Order, rules: Rules, are_fresh: bool = True) -> None:
    """Refuse an order that plainly cannot be filled."""
    if order.difficulty not in (None, *Difficulty):
        levels = ", ".join(Difficulty)
        raise RulesError(f"difficulty must be one of {levels}, not {order.difficulty!r}")
    expect_max_moves(order.max_moves, rules)
    if order.needs_worry_back and not rules.worry_back:
        raise RulesError("no deal can need worrying back, as these rules forbid it")
    cards = cards_needed(fresh := Position.from_deck(DECK, rules)) * are_fresh
    if cards > len(DECK):
        raise RulesError(f"no deal scores more than {score_text(most_points(fresh), rules)}")
    if are_fresh and order.max_moves is not None and order.max_moves < fewest_moves(fresh):
        raise RulesError(f"every deal takes at least {counted(fewest_moves(fresh), 'move')}")


def _tried(
    seed: int,
    position: Position,
    order: Order,
    band: tuple[float, float],
    limits: Limits,
    for_scale: Clock,
) -> WinnableDeal | Limit | None:
    """The quickest tests come first. The limits are for those that could take long."""
    for_beam = or_usual_nodes(limits, _NODES_FOR_BEAM)
    limits = (
        for_beam if needs_points(position.rules) else or_usual_nodes(limits, _NODES_FOR_VERDICT)
    )
    if order.needs_worry_back:
        found = decision(without_worrying_back(position), limits)
        if found.verdict is not Verdict.UNWINNABLE:
            return found.limit
    if order.difficulty not in (None, level := difficulty_of(rate := ordinary_win_rate(position))):
        return None
    if (found := decision(position, limits)).verdict is not Verdict.WINNABLE:
        return found.limit
    if not band[0] <= (hardness := hardness_of(position, for_scale)) <= band[1]:
        return None

    clock, score = Clock(Limits(cancel=limits.cancel)), None
    moves: Moves = () if order.par else shorter_line(position, MOST_LENGTH, _WIDTH, clock).moves
    if not moves:  # in a tight deal, so narrow a beam may find no win
        moves = (win := short_win(position, limits)).moves
        score = par_score(position, win, limits) if order.par else None
    if clock.limit_reached():  # the win or its par may have been cut short
        return Limit.CANCELLED
    if order.max_moves is not None and length_of(moves) > order.max_moves:
        short = solve(position, max_moves=order.max_moves, limits=for_beam)
        if short.verdict is not Verdict.WINNABLE:
            return short.limit
        moves = short.moves
    graded: Any = {"difficulty": level, "ordinary_win_rate": rate, "hardness": hardness}
    return WinnableDeal(seed=seed, position=position, moves=(*moves,), best_score=score, **graded)
