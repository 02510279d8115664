"""Winnable deals, made to order."""

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real

from ..deals.seeds import Seeds, random_game
from ..deals.shuffles import DEFAULT_SHUFFLE
from ..deals.sources import Deal, DealSource, SeededDeals, own_source, positions_in
from ..engine.beam import win_for_deal
from ..engine.hardness import Difficulty, rating_of
from ..engine.limits import (
    NO_LIMITS,
    Clock,
    Limit,
    Limits,
    UndecidedError,
    Verdict,
    expect_limits,
    or_usual_nodes,
)
from ..engine.solving import expect_max_moves, fewest_moves, solve
from ..engine.verdicts import decision
from ..game.bounds import cards_needed, most_points
from ..game.cards import DECK
from ..game.errors import RulesError, WrongValueError, errors_begun_with, quoted
from ..game.game import Game
from ..game.moves import Move, Moves, length_of
from ..game.position import Position, without_worrying_back
from ..game.rules import DEFAULT_RULES, Rules, expect_rules
from ..game.scoring import needs_points
from ..game.wording import counted, score_text
from ..kernel.amounts import NODES_FOR_DEAL, is_grade_in
from ..system.files import StrPath
from .grades import par_score, short_win

SECONDS_WITHOUT_DEAL = 30.0  # after which a search of endless seeds gives up

_BAND = re.compile(r"\s*([0-9]+(?:\.[0-9]+)?)?\s*(?:\.\.|-)\s*([0-9]+(?:\.[0-9]+)?)?\s*")
_FEWEST_MISSES = 100  # so that one slow deal, or the making of a scale, is not taken for rarity
_MOST_RANDOM_DEALS = 2000  # that a player waits for
_NODES_FOR_RANDOM_DEAL = 2_000_000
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
    """Many seeds in a row, up to the `last_seed`, have had no deal of the kind wanted."""

    def __init__(self, misses: int, last_seed: int) -> None:
        super().__init__(
            f"such deals are too rare: there was none in {counted(misses, 'seed')}; "
            "ask for less, or give the seeds to search on"
        )
        self.last_seed = last_seed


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
        tried = until_too_rare(tried)
    return (each for _, each in tried if isinstance(each, WinnableDeal))


def source_of(
    rules: Rules, seeds: Seeds | None, shuffle: str, deals: "StrPath | Iterable[Deal] | None"
) -> DealSource:
    """Where the deals come from: a shuffle's seeds, or the user's own."""
    expect_rules(rules)
    if deals is not None and (seeds is not None or shuffle != DEFAULT_SHUFFLE):
        raise RulesError("your own deals do not go with seeds or a shuffle")
    return SeededDeals(seeds, shuffle) if deals is None else own_source(deals, [rules])


def until_too_rare(tried: Iterable[Tried]) -> Iterator[Tried]:
    """Pass on each seed that is tried. After a long time with no deal, raise `TooRareError`."""
    clock = Clock(NO_LIMITS)
    misses = 0
    for seed, each in tried:
        yield seed, each
        misses += 1
        if isinstance(each, WinnableDeal):
            clock = Clock(NO_LIMITS)
            misses = 0
        elif clock.seconds > SECONDS_WITHOUT_DEAL and misses >= _FEWEST_MISSES:
            raise TooRareError(misses, seed)


def deals_tried(
    source: DealSource, rules: Rules, order: Order, limits: Limits, shares_time: bool = False
) -> Iterator[Tried]:
    """Try each of the source's deals in turn, until the limits are cancelled.

    If it `shares_time`, one time limit is for all the deals, and for any scale of hardness too.
    """
    expect_limits(limits)
    check_possible(order, rules, are_fresh=isinstance(source, SeededDeals))
    band = _band(order.hardness)
    clock = Clock(limits if shares_time else Limits(cancel=limits.cancel))
    batches = (
        zip(seeds, positions_in(decks, rules), strict=True) for seeds, decks in source.batches()
    )

    def each_in_turn() -> Iterator[Tried]:
        with contextlib.suppress(UndecidedError):  # the clock has stopped the making of a scale
            for seed, position in clock.in_time(itertools.chain.from_iterable(batches)):
                for_deal = clock.limits_left() if shares_time else limits
                yield seed, _tried(seed, position, order, band, for_deal, clock)

    return each_in_turn()


def _band(given: str | Sequence[float] | None) -> tuple[float, float]:
    """The lowest and highest hardness wanted, from a pair of numbers or text like "60..80"."""
    if given is None:
        return 0, 100
    ends: Sequence[float] = ()
    if isinstance(given, str) and (match := _BAND.fullmatch(given)):
        ends = float(match[1] or 0), float(match[2] or 100)
    elif isinstance(given, tuple | list) and all(isinstance(end, Real) for end in given):
        ends = given
    if len(ends) != 2 or not 0 <= ends[0] <= ends[1] <= 100:
        raise RulesError(f"hardness is a band within 0..100, like 60..80, not {quoted(str(given))}")
    return ends[0], ends[1]


def _check_difficulty(difficulty: str | None) -> None:
    if difficulty not in (None, *Difficulty):
        raise WrongValueError("difficulty", f"one of {', '.join(Difficulty)}", repr(difficulty))


def check_possible(order: Order, rules: Rules, are_fresh: bool = True) -> None:
    """Refuse an order that plainly cannot be filled. Deals that `are_fresh` allow more checks."""
    _check_difficulty(order.difficulty)
    if order.difficulty:
        grade = list(Difficulty).index(Difficulty(order.difficulty))
        if not is_grade_in(grade, *_band(order.hardness)):
            raise RulesError(
                f"no {order.difficulty} deal has such a hardness; each grade is a quarter of 0..100"
            )
    expect_max_moves(order.max_moves, rules)
    if order.needs_worry_back and not rules.worry_back:
        raise RulesError("no deal can need worrying back, as these rules forbid it")
    if not are_fresh:
        return
    fresh = Position.from_deck(DECK, rules)
    if cards_needed(fresh) > len(DECK):
        raise RulesError(f"no deal scores more than {score_text(most_points(fresh), rules)}")
    if order.max_moves is not None and order.max_moves < fewest_moves(fresh):
        raise RulesError(f"every deal takes at least {counted(fewest_moves(fresh), 'move')}")


def _tried(
    seed: int,
    position: Position,
    order: Order,
    band: tuple[float, float],
    limits: Limits,
    for_scale: Clock,
) -> WinnableDeal | Limit | None:
    """The deal with its win, if it is as ordered. Otherwise, any limit that left that unknown."""
    for_beam = or_usual_nodes(limits, _NODES_FOR_BEAM)
    limits = for_beam if needs_points(position.rules) else or_usual_nodes(limits, NODES_FOR_DEAL)
    if order.needs_worry_back:
        found = decision(without_worrying_back(position), limits)
        if found.verdict is not Verdict.UNWINNABLE:
            return found.limit
    found = decision(position, limits)
    if found.verdict is not Verdict.WINNABLE:
        return found.limit
    rating = rating_of(position, for_scale.limits_left())
    is_in_band = band[0] <= rating.hardness <= band[1]
    if not is_in_band or order.difficulty not in (None, rating.difficulty):
        return None

    score = None
    if order.par:
        win = short_win(position, limits)
        moves: Moves = win.moves
        score = par_score(position, win, limits)
    else:
        moves = win_for_deal(position, limits)
    if limits.cancel and limits.cancel.is_set():  # the win or its par may have been cut short
        return Limit.CANCELLED
    if order.max_moves is not None and length_of(moves) > order.max_moves:
        short = solve(position, max_moves=order.max_moves, limits=for_beam)
        if short.verdict is not Verdict.WINNABLE:
            return short.limit
        moves = short.moves
    return WinnableDeal(
        seed=seed,
        position=position,
        difficulty=rating.difficulty,
        moves=tuple(moves),
        ordinary_win_rate=rating.ordinary_win_rate,
        best_score=score,
        hardness=rating.hardness,
    )


def random_winnable_game(
    rules: Rules, difficulty: str | None, shuffle: str, limits: Limits
) -> Game:
    """A random deal that is proved winnable, and of this `difficulty` if one is given.

    It is for a player who is waiting, so it raises `RulesError` if none is found soon. Of the
    `limits`, only cancelling counts.
    """
    order = Order(difficulty=difficulty)
    _check_difficulty(difficulty)
    with errors_begun_with("under these rules, "):
        check_possible(order, rules)
    clock = Clock(Limits(time_limit=SECONDS_WITHOUT_DEAL, cancel=limits.cancel))
    for_each = Limits(max_nodes=_NODES_FOR_RANDOM_DEAL, cancel=limits.cancel)
    tried = 0
    with contextlib.suppress(UndecidedError):  # the clock has stopped the making of a scale
        for _ in clock.in_time(range(_MOST_RANDOM_DEALS)):
            game = random_game(rules, shuffle)
            tried += 1
            if decision(game.start, for_each).verdict is not Verdict.WINNABLE:
                continue
            if not difficulty:
                return game
            if rating_of(game.start, clock.limits_left()).difficulty == difficulty:
                return game
    kind, quality = words_for_deal(rules, difficulty)
    raise RulesError(
        f"of {counted(tried, 'deal')} under these rules, no {kind} was found {quality}"
    )


def words_for_deal(rules: Rules, difficulty: str | None) -> tuple[str, str]:
    """What to call a winnable deal, in two parts: like "easy deal" and "which can be won"."""
    kind = f"{difficulty} deal" if difficulty else "deal"
    return kind, "whose goal can be met" if rules.goal else "which can be won"
