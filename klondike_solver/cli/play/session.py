"""One run of ``klondike play``: one game after another, each saved, and the help on offer."""

import contextlib
import dataclasses
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ...analysis.generating import random_winnable_game, words_for_deal
from ...analysis.grades import grade
from ...analysis.hints import hint
from ...analysis.losses import brief_proof
from ...analysis.review import ReviewOutcome, review
from ...answers.mistakes import about_mistake, summary_of
from ...answers.verdicts import never_winnable, verdict_clause
from ...deals.seeds import random_game
from ...deals.shuffles import DEFAULT_SHUFFLE, with_usual_rules
from ...engine.best_score import best_score
from ...engine.limits import Limits, Verdict
from ...engine.solving import solve
from ...engine.verdicts import decide, status
from ...game.errors import RulesError
from ...game.game import Game
from ...game.moves import Moves, length_of
from ...game.position import Position, face_down_count, has_missed_goal
from ...game.rules import RuleOptions, Rules, Scoring
from ...game.wording import as_sentence, counted, missed_goal, pass_text, score_text, win_words
from .saves import Mode, Saves

_MISTAKES_SHOWN = 5
_FAR_FROM_0 = 10_000  # points
_LONGEST_SEED = 20  # that fits the status line. The saved game has it whole.


class NextStep(Enum):
    """What the player may want to do after a message. The screen names the key for it."""

    GO_BACK = auto()
    STOP_WATCHING = auto()
    REVIEW = auto()
    REVIEW_OR_DEAL = auto()


class PlayMessage(NamedTuple):
    """An answer in a line or two, with any `moves` to make, or a `game` to carry on from."""

    text: str
    moves: Moves = ()
    game: Game | None = None
    next_step: NextStep | None = None


class PlaySession:
    """A player's games, from starting ``play`` to quitting it. It knows nothing of the screen.

    It resumes the saved game, unless one is `named` or other `rules` are given. `save_error` says
    why the last thing could not be written. The methods that take limits may be slow, and change
    nothing, so they can run on another thread.
    """

    def __init__(
        self, saves: Saves, named: Game | None, rules: RuleOptions, shuffle: str = DEFAULT_SHUFFLE
    ) -> None:
        self.saves = saves
        self.shuffle = shuffle
        self.save_error = ""
        self.mode = saves.mode()
        saved = saves.game()
        self.records = saves.records()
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
        self.game = named or random_game(self.mode.rules, shuffle)
        self.hints_see_all = False

    @property
    def status(self) -> str:
        """The line above the board: the score, the pass, the rules and the deal."""
        game = self.game
        rules = self.game.start.rules
        seed = str(self.game.seed)
        name = f"Seed {seed if len(seed) <= _LONGEST_SEED else seed[:8] + '...'}"
        name += "" if game.shuffle in (None, DEFAULT_SHUFFLE) else f" ({game.shuffle})"
        parts = [f"Score {score_text(game.position.score, rules)}"]
        if rules.scoring is Scoring.VEGAS:
            parts.append(f"Bank {score_text(self.records.bank(game), rules)}")
        parts += f"Pass {pass_text(game.position)}", str(rules)
        return "   ".join([*parts, "Your own deal" if game.seed is None else name])

    def news(self) -> str:
        """What has happened to the files since this was last asked."""
        news = self.saves.news
        self.saves.news = []
        return " ".join(news)

    def save(self, is_solved: bool = False) -> None:
        """Write the game, and the results if they have changed."""
        with self._writing():
            self.saves.save(self.game)
            if self.records.note(self.game, is_solved):
                self.saves.save(self.records)

    def choose(self, mode: Mode) -> None:
        """Use a mode for new games from now on."""
        self.mode = mode
        with self._writing():
            self.saves.save(mode)

    def begin(self, game: Game) -> None:
        """Go on to another game. If the last was begun and not won, it is kept."""
        if (self.game.moves or self.game.undone) and not self.game.position.is_won:
            with self._writing():
                self.saves.keep(self.game)
        self.game = game
        self.hints_see_all = False

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
            self.save_error = ""
        except OSError as error:
            self.save_error = f"The game cannot be saved in {self.saves.path}: {error.strerror}"

    def victory(self, limits: Limits | None = None) -> PlayMessage:
        """A win's moves and score. Given limits, it works out par to put beside them."""
        game = self.game
        rules = game.start.rules
        moves = counted(length_of(game.moves), "move")
        score = score_text(game.position.score, rules)
        if limits:
            par = grade(game.start, limits=limits)
            if par.length is not None:
                moves += f" (par {par.length})"
            if par.best_score is not None:
                score += f" (par {score_text(par.best_score, rules)})"
        winner = "Won with the solver's help" if self.records.is_solved(game) else "You won"
        text = (
            f"{winner}, in {moves}, with a score of {score}!\n{self.records.summary(rules, game)}"
        )
        return PlayMessage(text, next_step=NextStep.REVIEW_OR_DEAL)

    def hint(self, limits: Limits) -> PlayMessage:
        """What to play, from the cards on show or, to keep the win, from all of them."""
        position = self.game.position
        words = win_words(position.rules)
        if position.is_won:
            return PlayMessage(f"{words.victory}.")
        found = hint(position, fair=not self.hints_see_all, limits=limits)
        if found.mode == "exact" and found.verdict is Verdict.UNWINNABLE:
            return PlayMessage(f"No move {words.wins} from here.", next_step=NextStep.GO_BACK)
        if not found.moves:
            return PlayMessage(self.dead_end().text or "No good move was found.")
        why = f"This {words.keeps}." if found.verdict is Verdict.WINNABLE else found.advantage
        return PlayMessage(f"{found.text}. {why}" if why else f"{found.text}.", found.moves)

    def dead_end(self) -> PlayMessage:
        """News that no useful move is left, or an empty message if one is."""
        position = self.game.position
        if not status(position.view()).stuck:
            return PlayMessage("")
        news = missed_goal(position) if has_missed_goal(position) else "No useful move is left."
        return PlayMessage(f"{news} Undo, go back, or start a new game.", next_step=NextStep.REVIEW)

    def winnable(self, limits: Limits) -> PlayMessage:
        """Whether the game can still be won and, if not, why."""
        game = self.game
        verdict = decide(game.position, limits=limits)
        if verdict is Verdict.WINNABLE:
            return PlayMessage(f"Yes: {verdict_clause(game, verdict)}, if you knew every card.")
        if verdict is Verdict.UNWINNABLE and decide(game.start, limits=limits) is verdict:
            text = never_winnable(game)
        else:
            text = as_sentence(verdict_clause(game, verdict))
        proof = brief_proof(game.position, verdict, limits)
        return PlayMessage(f"{text} {proof.summary.text}" if proof else text)

    def way_back(self, limits: Limits) -> PlayMessage:
        """The game as it was when it could last be won, or why there is no going back to that."""
        game = self.game
        words = win_words(game.start.rules)
        found = review(game.start, game.moves, limits=limits)
        if found.outcome is ReviewOutcome.LOST_FROM_THE_DEAL:
            proof = brief_proof(game.start, found.verdict, limits)
            return PlayMessage(f"{never_winnable(game)} {proof.summary.text if proof else ''}")
        if found.outcome is ReviewOutcome.WON:
            return PlayMessage(f"{words.victory}.")
        can_be_won = verdict_clause(game, Verdict.WINNABLE)
        if found.outcome is ReviewOutcome.STILL_WINNABLE:
            return PlayMessage(as_sentence(f"{can_be_won}, so there is no need to go back"))
        if not found.undos:
            return PlayMessage(
                f"The solver could not tell when {words.subject} could last be {words.won}."
            )
        text = f"Went back {counted(found.undos, 'move')}, to where {can_be_won}. "
        text += "From now on, hints see every card, to keep it so."
        return PlayMessage(text, game=game.undo(found.undos))

    def fair_review(self, limits: Limits) -> PlayMessage:
        """Skill and luck so far, and the costliest moves. This message takes many lines."""
        game = self.game
        try:
            found = review(game.start, game.moves, fair=True, limits=limits)
        except RulesError as error:
            return PlayMessage(f"Sorry: {error}.")
        worst = sorted(found.mistakes or (), key=lambda each: -each.cost)[:_MISTAKES_SHOWN]
        parts = [summary_of(found), *(about_mistake(game, each) for each in worst)]
        texts = ("\n".join(each.lead + each.finished_text for each in part) for part in parts)
        return PlayMessage("\n\n".join(texts))

    def finish(self, limits: Limits) -> PlayMessage:
        """A win to watch. If the player has as good as won, it keeps all the points that it can."""
        position = self.game.position
        if position.is_won:
            return PlayMessage(f"{win_words(position.rules).victory}.")
        is_own_win = is_as_good_as_won(position)
        if is_own_win and not position.rules.goal:
            if position.rules.scoring is Scoring.STANDARD:
                # Near 0, the best line would throw the score away, so as to earn every point again.
                position = dataclasses.replace(position, score=position.score + _FAR_FROM_0)
            moves = best_score(position, limits=limits).moves
        else:
            moves = solve(position, limits=limits).moves
        if not moves:
            return self.winnable(limits)
        text = "Finishing." if is_own_win else "The solver is playing."
        return PlayMessage(text, moves, next_step=NextStep.STOP_WATCHING)

    def chosen_deal(self, limits: Limits) -> PlayMessage:
        """A new winnable deal under the chosen mode, or why none was found."""
        mode = self.mode
        try:
            game = random_winnable_game(mode.rules, mode.difficulty, self.shuffle, limits)
        except RulesError as error:
            return PlayMessage(as_sentence(str(error)))
        kind, quality = words_for_deal(mode.rules, mode.difficulty)
        return PlayMessage(f"A new {kind}, {quality}.", game=game)


def is_as_good_as_won(position: Position) -> bool:
    """Whether the player can see that the game would finish by itself."""
    return not face_down_count(position) and status(position.view()).finish is not None
