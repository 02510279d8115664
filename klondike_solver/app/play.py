"""A player at the table: one game after another, each saved, and the help that can be asked for."""

import contextlib
import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

from .. import app
from ..analysis.generating import PATIENCE, Order, check_possible
from ..analysis.hardness import difficulty_of, ordinary_win_rate
from ..analysis.hints import has_useful_move
from ..analysis.losses import brief_proof
from ..analysis.review import ReviewOutcome, review
from ..deals.shuffles import DEFAULT_SHUFFLE, with_usual_rules
from ..engine.limits import Clock, Limits, Verdict
from ..game.errors import RulesError
from ..game.game import Game
from ..game.moves import MoveKind, Moves, length_of
from ..game.plays import all_plays
from ..game.position import Position, deck_of, has_missed_goal, seen_so_far
from ..game.rules import RuleOptions, Rules, Scoring
from ..game.wording import counted, missed_goal, pass_text, score_text, victory, winning
from ..search.verdicts import decide
from .review import about, not_judged, summary_of
from .saves import Mode, Saves, random_game
from .words import Advice, keeping, what_is_won

_MOST_TRIED, _NODES_FOR_A_DEAL = 2000, 2_000_000
_MISTAKES_SHOWN = 5
_FAR_FROM_0 = 10_000  # points
_LONGEST_SEED = 20  # that fits the status line. The saved game has it whole.


class Help(NamedTuple):
    """An answer in one line, with any `moves` to make, or a `game` to carry on from."""

    text: str
    moves: Moves = ()
    game: Game | None = None
    advice: Advice = ""


class Sitting:
    """It resumes the saved game, unless one is `named` or other rules are given.

    `save_error` says why the last thing could not be written. The questions at the end take their
    time, and change nothing, so they may run on another thread.
    """

    def __init__(
        self, saves: Saves, named: Game | None, rules: RuleOptions, shuffle: str = DEFAULT_SHUFFLE
    ) -> None:
        self.saves, self.shuffle, self.save_error = saves, shuffle, ""
        self.mode, saved, self.records = saves.mode(), saves.game(), saves.records()
        if named is None and (usual := with_usual_rules(shuffle, rules)):
            self.mode = dataclasses.replace(self.mode, rules=Rules(**usual))
        if saved and not saved.position.is_won and named != saved:
            is_as_asked = not rules and shuffle in (DEFAULT_SHUFFLE, saved.shuffle)
            if named is None and (is_as_asked or saved.start.rules == self.mode.rules):
                named = saved
                saves.news.insert(0, "Welcome back.")
            else:
                saves.keep(saved)
        self.needs_a_deal = named is None and self.mode.needs_search
        self.game, self.hints_see_all = named or random_game(self.mode.rules, shuffle), False

    @property
    def status(self) -> str:
        game, rules, seed = self.game, self.game.start.rules, str(self.game.seed)
        name = f"Seed {seed if len(seed) <= _LONGEST_SEED else seed[:8] + '...'}"
        name += "" if game.shuffle in (None, DEFAULT_SHUFFLE) else f" ({game.shuffle})"
        parts = [f"Score {score_text(game.position.score, rules)}"]
        if rules.scoring is Scoring.VEGAS:
            parts.append(f"Bank {score_text(self.records.bank(game), rules)}")
        parts += f"Pass {pass_text(game.position)}", str(rules)
        return "   ".join([*parts, "Your own deal" if game.seed is None else name])

    def news(self) -> str:
        """What has happened to the files since this was last asked."""
        news, self.saves.news = self.saves.news, []
        return " ".join(news)

    def save(self, is_solved: bool = False) -> None:
        """Write the game, and the results if they have changed."""
        with self._writing():
            self.saves.save(self.game)
            if self.records.note(self.game, is_solved):
                self.saves.save(self.records)

    def choose(self, mode: Mode) -> None:
        self.mode = mode
        with self._writing():
            self.saves.save(mode)

    def begin(self, game: Game) -> None:
        """Go on to another game. If the last was begun and not won, it is kept."""
        if (self.game.moves or self.game.undone) and not self.game.position.is_won:
            with self._writing():
                self.saves.keep(self.game)
        self.game, self.hints_see_all = game, False

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
            self.save_error = ""
        except OSError as error:
            self.save_error = f"The game cannot be saved in {self.saves.path}: {error.strerror}"

    def victory(self, limits: Limits | None = None) -> Help:
        """A win's moves and score. Given limits, it works out par to put beside them."""
        game, rules = self.game, self.game.start.rules
        moves = counted(length_of(game.moves), "move")
        score = score_text(game.position.score, rules)
        par = app.GradeQuestion(game.restarted(), limits).answer().fields if limits else {}
        if par.get("length") is not None:
            moves += f" (par {par['length']})"
        if par.get("best_score") is not None:
            score += f" (par {score_text(par['best_score'], rules)})"
        winner = "Won with the solver's help" if self.records.is_solved(game) else "You won"
        results = self.records.summary(rules, game)
        return Help(f"{winner}, in {moves}, with a score of {score}!\n{results}", advice="new game")

    def hint(self, limits: Limits) -> Help:
        """What to play, from the cards on show or, to keep the win, from all of them."""
        if (game := self.game).position.is_won:
            return Help(f"{victory(game.start.rules)}.")
        found = app.HintQuestion(game, limits, fair=not self.hints_see_all).answer()
        if found.fields["mode"] == "exact" and found.verdict is Verdict.UNWINNABLE:
            return Help(f"No move {winning(game.start.rules)} from here.", advice="go back")
        if not found.moves:
            return Help(self.dead_end(limits).text or "No good move was found.")
        keeps_the_win = found.verdict is Verdict.WINNABLE
        why = (
            f"This {keeping(game.start.rules)}."
            if keeps_the_win
            else found.fields.get("advantage", "")
        )
        return Help(f"{found.fields['text']}. {why}".rstrip(), found.moves)

    def dead_end(self, limits: Limits) -> Help:
        """Say so if nothing useful is left, and otherwise nothing."""
        position = self.game.position
        if has_useful_move(position, limits):
            return Help("")
        news = missed_goal(position) if has_missed_goal(position) else "No useful move is left."
        return Help(f"{news} Undo, go back, or start a new game.", advice="review")

    def winnable(self, limits: Limits) -> Help:
        game = self.game
        verdict = decide(game.position, limits=limits)
        was_lost = verdict is Verdict.UNWINNABLE and decide(game.start, limits=limits) is verdict
        subject, done = what_is_won(game.start.rules)
        if verdict is Verdict.WINNABLE:
            text = f"Yes: {subject} can still be {done}, if you knew every card."
        elif verdict is Verdict.UNKNOWN:
            text = f"The solver could not tell whether {subject} can be {done}."
        elif was_lost:
            text = never_winnable(game)
        else:
            text = f"{subject.capitalize()} can no longer be {done}."
        proof = brief_proof(game.position, verdict, limits)
        return Help(f"{text} {proof.summary}" if proof else text)

    def way_back(self, limits: Limits) -> Help:
        """The game as it was when it could last be won."""
        found = review((game := self.game).start, game.moves, limits=limits)
        if found.outcome is ReviewOutcome.LOST_FROM_THE_DEAL:
            proof = brief_proof(game.start, found.verdict, limits)
            return Help(f"{never_winnable(game)} {proof.summary if proof else ''}")
        subject, done = what_is_won(game.start.rules)
        if found.outcome is ReviewOutcome.WON:
            return Help(f"{victory(game.start.rules)}.")
        if found.outcome is ReviewOutcome.STILL_WINNABLE:
            return Help(
                f"{subject.capitalize()} can still be {done}, so there is no need to go back."
            )
        if not found.undos:
            return Help(f"The solver could not tell when {subject} could last be {done}.")
        text = f"Went back {counted(found.undos, 'move')}, to where {subject} can still be {done}. "
        text += "From now on, hints see every card, to keep it so."
        return Help(text, game=game.undo(found.undos))

    def fair_review(self, limits: Limits) -> Help:
        """Skill and luck so far, and the costliest moves. This has a line for each thing said."""
        game = self.game
        try:
            found = review(game.start, game.moves, fair=True, limits=limits)
        except RulesError as error:
            return Help(f"Sorry: {error}.")
        worst = sorted(found.mistakes or (), key=lambda each: -each.cost)[:_MISTAKES_SHOWN]
        marked = (about(seen_so_far(game.positions[each.move - 1]), each) for each in worst)
        parts = [summary_of(found) or [not_judged(found)], *marked]
        return Help("\n\n".join("\n".join(say.lead + say.text for say in part) for part in parts))

    def finish(self, limits: Limits) -> Help:
        """A win to watch. If the player has as good as won, it keeps all the points that it can."""
        if (position := self.game.position).is_won:
            return Help(f"{victory(position.rules)}.")
        is_own_win = is_as_good_as_won(position)
        if for_score := is_own_win and not position.rules.goal:
            # Near 0, the best line would throw the score away, so as to earn every point again.
            extra = _FAR_FROM_0 * (position.rules.scoring is Scoring.STANDARD)
            position = dataclasses.replace(position, score=position.score + extra)
        if moves := app.SolveQuestion(Game(position), limits, best_score=for_score).answer().moves:
            text = "Finishing." if is_own_win else "The solver is playing."
            return Help(text, moves, advice="watch")
        return self.winnable(limits)

    def chosen_deal(self, limits: Limits) -> Help:
        return winnable_deal(self.mode, self.shuffle, limits)


def winnable_deal(mode: Mode, shuffle: str, limits: Limits) -> Help:
    """A random deal that is proved winnable, and of the mode's difficulty if it has one."""
    try:
        check_possible(Order(difficulty=mode.difficulty), mode.rules)
    except RulesError as error:
        return Help(f"Under these rules, {error}.")
    clock, tried = Clock(Limits(time_limit=PATIENCE, cancel=limits.cancel)), 0
    for_each = Limits(max_nodes=_NODES_FOR_A_DEAL, cancel=limits.cancel)
    quality = "whose goal can be met" if mode.rules.goal else "which can be won"
    kind = f"{level} deal" if (level := mode.difficulty) else "deal"
    for _ in clock.in_time(range(_MOST_TRIED)):
        game, tried = random_game(mode.rules, shuffle), tried + 1
        is_fit = not level or difficulty_of(ordinary_win_rate(game.start)) == level
        if is_fit and decide(game.start, limits=for_each) is Verdict.WINNABLE:
            return Help(f"A new {kind}, {quality}.", game=game)
    return Help(f"Of {counted(tried, 'deal')} under these rules, no {kind} was found {quality}.")


def never_winnable(game: Game) -> str:
    if game.start.rules.goal:
        return "The goal could never be met."
    start = "This deal" if deck_of(game.start) else "The position that you started from"
    return f"{start} could never be won."


def is_as_good_as_won(position: Position) -> bool:
    """Whether no card is face down, and sending each card home as it comes would win."""
    while not position.is_won:
        plays = [] if any(down for down, _ in position.columns) else all_plays(position)
        if not (homeward := [play for play in plays if play[-1].kind is MoveKind.TO_FOUNDATION]):
            return False
        position = position.play(*min(homeward, key=len))
    return True
