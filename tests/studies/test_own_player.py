import csv
import time

import pytest

import klondike_solver as ks
from klondike_solver.game.cards import UNKNOWN

BRIEF = ks.Limits(max_nodes=1)


def follows_hints(view):
    moves = ks.hint(view, limits=BRIEF).moves
    return moves[0] if moves else None


def only_draws(view):
    return "draw" if view.stock else "redeal"


def test_it_is_handed_only_a_players_view():
    views = []
    rules = ks.Rules(3, passes=2)
    (result,) = ks.win_rates(rules, [2], player=views.append).results
    assert views == [ks.deal(2, rules).view()]
    assert set(views[0].stock) == {UNKNOWN}
    assert result.player == "append"
    assert result.lost == 1
    assert result.endless == 0
    assert result.mean_score == 0


@pytest.mark.slow
def test_it_is_compared_in_pairs_with_ours():
    players = [follows_hints, "fair", only_draws]
    study = ks.win_rates(ks.Rules(1), [4], player=players, limits=BRIEF, measure="home")
    assert [(each.won, each.endless) for each in study.results] == [(1, 0), (1, 0), (0, 1)]
    assert study.results[0].means["home"].mean == 52
    pair = study.comparisons[-1]
    assert pair.first_player == "fair"
    assert pair.second_player == "only_draws"
    assert pair.only_first == 1


def test_names_are_plain_words_and_differ():
    def fair(view):
        return None

    study = ks.win_rates(ks.Rules(), [1], player=[lambda _: None, lambda _: None, fair])
    assert [each.player for each in study.results] == ["own", "own_2", "fair_2"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("KS:F", "move 1 .KS:F. is illegal"), ("up", "not a move"), ([], "one move, or None")],
)
def test_a_bad_move_names_the_deal(answer, cause):
    with pytest.raises(ks.MoveError, match=f"own player, on deal 2 at Draw 3: .*{cause}"):
        ks.win_rates(ks.Rules(), [2], player=lambda _: answer)


def test_its_own_exception_comes_through():
    with pytest.raises(ZeroDivisionError) as caught:
        ks.win_rates(ks.Rules(), [2], player=lambda _: 1 / 0)
    assert "deal 2" in caught.value.__notes__[0]


@pytest.mark.slow
def test_its_rows_are_written_but_never_taken_for_another_functions(tmp_path):
    out = tmp_path / "own.csv"
    ks.plot(ks.win_rates(ks.Rules(), [1], player=only_draws, out=out), tmp_path / "own.svg")
    (row,) = csv.DictReader(out.read_text().splitlines())
    assert row["player"] == "only_draws"
    assert row["verdict"] == "lost"
    assert row["limit"] == "endless"
    with pytest.raises(ks.ResultsFileError, match="may have changed"):
        ks.win_rates(ks.Rules(), [1], player=only_draws, out=out)


def test_it_may_run_a_study_of_its_own():
    def looks_ahead(view):
        inner.append(ks.win_rates(ks.Rules(), [1], player=lambda _: None).results[0].lost)

    inner = []
    ks.win_rates(ks.Rules(), [1, 2], player=looks_ahead)
    assert inner == [1, 1]


def test_it_is_asked_about_one_game_at_a_time():
    def naps(view):
        playing.append(view)
        time.sleep(0.002)
        most.append(len(playing))
        playing.remove(view)

    playing = []
    most = []
    ks.win_rates(ks.Rules(), "1..40", player=naps, jobs=4)
    assert most == [1] * 40


def test_it_can_be_denied_the_stock_that_it_has_not_drawn():
    def draws_for_a_pass(view):
        views.append(view)
        return only_draws(view) if view.pass_number == 1 else None

    views = []
    ks.win_rates(ks.Rules(3), [2], player=draws_for_a_pass, hide_stock=True)
    *first_pass, after_redeal = views
    assert [view.stock.count(UNKNOWN) for view in first_pass] == [*range(24, -1, -3)]
    assert not any(UNKNOWN in view.waste for view in views)
    assert after_redeal.stock == ks.deal(2).stock

    views = []
    ks.win_rates(ks.Rules(3), [2], player=draws_for_a_pass)
    assert views[0].stock == ks.deal(2).stock
    with pytest.raises(ks.RulesError, match="only for a player of your own"):
        ks.win_rates(ks.Rules(3), [2], player="fair", hide_stock=True)
