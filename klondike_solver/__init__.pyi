# The whole public API. `__init__.py` reads this list, and imports each name when it is first used.
# isort: skip_file

from .analysis.checking import check as check
from .analysis.coaching.coach import Coach as Coach
from .analysis.coaching.turns import Turn as Turn
from .analysis.generating import WinnableDeal as WinnableDeal, generate as generate
from .analysis.grades import Grade as Grade, grade as grade
from .engine.hardness import Difficulty as Difficulty
from .analysis.hints import Alternative as Alternative, Hint as Hint, hint as hint
from .analysis.losses import Explanation as Explanation, explain as explain
from .analysis.mistakes import Mistake as Mistake
from .analysis.review import Review as Review, ReviewOutcome as ReviewOutcome, review as review
from .deals.formats.solvitaire_rules import read_rules as read_rules
from .deals.games import format_position as format_position, parse_position as parse_position
from .deals.games import read_position as read_position
from .deals.moves.lists import parse_moves as parse_moves
from .deals.shuffles import deal as deal
from .engine.limits import Limit as Limit, Limits as Limits, Verdict as Verdict
from .game.cards import DECK as DECK, Card as Card
from .game.errors import ClusterError as ClusterError, KlondikeError as KlondikeError
from .game.errors import MissingExtraError as MissingExtraError, MoveError as MoveError
from .game.errors import PositionError as PositionError, ResultsFileError as ResultsFileError
from .game.errors import RulesError as RulesError, SeedError as SeedError
from .game.errors import UnknownCardsError as UnknownCardsError
from .game.goals import Goal as Goal
from .game.moves import Move as Move, MoveKind as MoveKind
from .game.position import Column as Column, Position as Position
from .game.rules import Build as Build, Rules as Rules, Scoring as Scoring, Spaces as Spaces
from .pictures.plot import plot as plot
from .pictures.svg import to_svg as to_svg
from .engine.checker import Check as Check
from .proof.checker import Knot as Knot
from .engine.best_score import BestScore as BestScore, best_score as best_score
from .engine.solving import Effort as Effort, Result as Result, solve as solve
from .engine.verdicts import Status as Status, decide as decide, status as status
from .studies.report import read_study as read_study
from .studies.rows import DealResult as DealResult, Player as Player
from .studies.study import Timing as Timing, bench as bench, decide_all as decide_all
from .studies.study import win_rates as win_rates
from .studies.tally import Comparison as Comparison, Mean as Mean, Study as Study
from .studies.tally import WinRate as WinRate
from .version import __version__ as __version__
