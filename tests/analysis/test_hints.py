import dataclasses

import pytest

import klondike_solver as ks
from klondike_solver.analysis.reasons import reason_for
from klondike_solver.engine.calls import Engine
from klondike_solver.game import plays
from klondike_solver.game.wording import in_words
from klondike_solver.kernel import protocol
from klondike_solver.kernel.choices import hints
from klondike_solver.kernel.plain.game import STOCK
from klondike_solver.kernel.plain.moves import Spare, put_this_pass_first
from klondike_solver.kernel.searching import Allowance
from tests.judging import kernel_says_winnable, kernel_wins
from tests.plain_kernel import game_of, line_of, moves_in, new_memory
from tests.positions import midgame, tight_pair, typed, under


def followed(position, moves_at_a_time, **options):
    """Where the hints lead. They must never come back to a position."""
    seen = set()
    while moves := ks.hint(position, **options).moves:
        assert plays.identity(position) not in seen
        seen.add(plays.identity(position))
        position = position.play(*moves[:moves_at_a_time])
    return position


@pytest.mark.parametrize("moves_at_a_time", [1, None])
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_hints_win_what_can_be_won_and_otherwise_run_out(seed, moves_at_a_time):
    for position in tight_pair(seed, kernel_says_winnable, 16, 24):
        assert followed(position, moves_at_a_time).is_won == kernel_wins(position)


def test_a_planner_that_goes_round_is_overruled(monkeypatch):
    def always_draws(_memory, game, _allowance, line):
        line.length = 1
        line.moves[0] = protocol.DRAW if game.piles[STOCK].count else protocol.REDEAL
        return protocol.WINNABLE

    def hinted(position):
        line = memory.choices.line
        hints.find_exact_hint(memory, game_of(position), Allowance(10**6, 1 << 20, 0), line)
        return moves_in(line)

    monkeypatch.setattr(hints, "find_win", always_draws)
    monkeypatch.setattr(hints, "shorten", lambda *_: None)
    memory = new_memory()
    position = ks.deal(2)
    for _ in range(8):
        line = hinted(position)
        assert plays.is_for_good(position.play(*line[:-1]), line[-1])
        assert len(line) == 1 or hinted(position.play(line[0])) == line[1:]
        position = position.play(line[0])
    assert kernel_wins(position)


@pytest.mark.parametrize("seed", range(8))
def test_every_other_legal_move_is_listed_with_its_verdict(seed):
    position = midgame(seed)
    advice = ks.hint(position)
    listed = {advice.moves} | {each.moves for each in advice.alternatives}
    assert listed >= {(move,) for move in position.legal_moves()}
    for each in advice, *advice.alternatives:
        assert kernel_wins(position.play(*each.moves)) == (each.verdict is ks.Verdict.WINNABLE)


def test_a_lost_position_still_gets_a_useful_move():
    advice = ks.hint(ks.deal(1))
    assert advice.verdict == "unwinnable"
    assert advice.reason == "turns over a card in column 2"


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("moves_at_a_time", [1, None])
def test_hints_in_a_lost_game_get_the_most_cards_home(moves_at_a_time):
    position = ks.deal(22, ks.Rules(draw=1, scoring="vegas"))
    assert ks.hint(position).most_home == 30
    assert followed(position, moves_at_a_time).score == ks.best_score(position).score == 98


@pytest.mark.slow
@pytest.mark.parametrize("fair", [False, True])
@pytest.mark.parametrize("seed", [19, 21, 29, 88])
@pytest.mark.usefixtures("quick_thinking")
def test_hints_in_a_lost_game_go_on_while_a_card_can_be_turned(seed, fair):
    end = followed(ks.deal(seed), 1, fair=fair)
    covers = {up[0] for down, up in end.columns if down}
    seen = set()
    waiting = [under(end, worry_back=False)]
    while waiting:
        for move in (position := waiting.pop()).legal_moves():
            assert move.card not in covers
            if (after := position.play(move)).arrangement not in seen:
                seen.add(after.arrangement)
                waiting.append(after)
    assert len(seen) > 1


def test_a_limit_leaves_the_most_cards_home_unsaid():
    advice = ks.hint(ks.deal(22, ks.Rules(scoring="vegas")), limits=ks.Limits(max_nodes=10))
    assert advice.most_home is None
    assert bool(advice.moves)


@pytest.mark.parametrize("seed", range(5))
def test_hints_for_points_reach_the_best_score(seed):
    for position in tight_pair(seed, kernel_says_winnable, 10, 14):
        position = dataclasses.replace(position, score=600 * position.rules.worry_back)
        best = ks.best_score(position)
        advice = ks.hint(position, best_score=True)
        end = followed(position, None, best_score=True)
        assert end.score == best.score
        assert end.is_won == (best.cards_home == 52)
        assert advice.score == best.score
        assert advice.moves == best.moves[: len(advice.moves)]


@pytest.mark.slow
@pytest.mark.parametrize("score", [0, 185])
def test_hints_for_points_bring_cards_back_without_going_round(score):
    position = typed(f"score: {score} / foundations: KC KD QH KS / 1: KH")
    promised = ks.hint(position, best_score=True).score
    hints = 0
    while not position.is_won and hints < 200:
        position = position.play(*ks.hint(position, best_score=True).moves)
        hints = hints + 1
    assert position.score == promised == 520


@pytest.mark.parametrize("options", [{"fair": True}, {}], ids=str)
def test_a_hint_for_points_needs_every_card(options):
    position = ks.deal(2) if options else typed("5H 8S 10S 9H 10H 8C 2D")
    with pytest.raises(ks.KlondikeError, match="every card"):
        ks.hint(position, best_score=True, **options)


def test_progress_in_this_pass_comes_before_a_redeal():
    position = typed("draw: 1 / stock: KD / waste: KC KH KS / foundations: QC QD QH QS")
    line = line_of(ks.parse_moves("draw redeal draw KC:F draw KH:F draw KS:F draw KD:F", position))
    put_this_pass_first(game_of(position), line, Spare())
    moves = moves_in(line)
    assert position.play(*moves).is_won
    assert ks.Move.from_text("redeal") not in plays.first_play(moves)


@pytest.mark.slow
def test_a_fair_hint_takes_a_safe_card_on_its_way_to_a_redeal():
    position = ks.deal(2, ks.Rules(draw=1))
    while ks.Move.from_text("redeal") not in (moves := ks.hint(position, fair=True).moves):
        position = position.play(*moves)
    assert not any(card.rank == 1 for card in position.stock)


def test_a_players_words():
    moves = ks.parse_moves("draw 7H:2", ks.deal(2))
    assert in_words(ks.deal(2), moves) == "Draw once, then put the 7♥ on the 8♠ in column 2"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("KH:5", "turns over a card in the column with the most face-down cards"),
        ("QH:2", "empties column 1"),
        ("QD:2 JS:2", "makes a place for the J♠"),
        ("TH:F JH:F", "lets the J♥ go to its foundation"),
        ("TH:F", "builds up a foundation"),
    ],
)
def test_reasons(moves, reason):
    position = typed(
        "waste: KC QD / foundations: QC JD 9H TS / 1: QH / 2: KS / 3: KD QS | KH / 4: JS TH / 6: JH"
    )
    assert str(reason_for(position, ks.parse_moves(moves, position))) == reason


@pytest.fixture
def searched(monkeypatch):
    """The requests that the kernel is given."""
    requests = []
    ask = Engine.ask

    def noted(engine, request, limits):
        requests.append(request)
        return ask(engine, request, limits)

    monkeypatch.setattr(Engine, "ask", noted)
    return requests


def test_a_loss_is_proved_once(searched):
    assert ks.hint(ks.deal(22, ks.Rules(draw=1))).verdict is ks.Verdict.UNWINNABLE
    assert len(searched) == 1


def test_nothing_more_is_searched_once_time_is_up(searched):
    advice = ks.hint(ks.deal(2), limits=ks.Limits(time_limit=1e-9))
    assert len(searched) == 1
    assert ks.decide(ks.deal(2).play(*advice.moves)) is advice.verdict is ks.Verdict.WINNABLE
    assert {each.verdict for each in advice.alternatives} == {ks.Verdict.UNKNOWN}


@pytest.mark.parametrize("draw", [2, 3])
@pytest.mark.parametrize("waste", [0, 6])
def test_no_hint_draws_through_a_dead_stock_for_its_covered_cards(draw, waste):
    tops = ["JH", "QH", "KH", "JD", "QD", "KD", "JS", "QS", "JC", "QC", "4H", "4D"][: 24 // draw]
    cards = [name for top in tops for name in ["??"] * (draw - 1) + [top]]
    face_up = enumerate(["2C", "2S", "6C", "6S", "9C", "9S", "2H"])
    text = f"draw: {draw}\nwaste: {' '.join(cards[:waste])}\nstock: {' '.join(cards[waste:])}\n"
    text += "".join(f"{at + 1}: {'?? ' * at}{card}\n" for at, card in face_up)
    position = ks.parse_position(text)
    hint = ks.hint(position)
    assert hint.verdict == "unwinnable"
    assert hint.moves == ()
