"""A short hunt for contradictions, and proof that it would notice one."""

import pytest

import klondike_solver as ks
from klondike_solver.engine import exact
from tests import contradictions


@pytest.mark.thorough
@pytest.mark.slow
def test_a_short_hunt_finds_nothing_under_any_rules():
    verdicts = contradictions.verdicts_in(range(100))
    assert len({(spaces, build) for spaces, build, _ in +verdicts}) == 9
    assert {question for *_, question in +verdicts} == {*contradictions.QUESTIONS}
    assert verdicts.total() > 15_000


def walks_about(question):
    return [number for number in range(200) if contradictions.Walk(number).question == question]


@pytest.mark.parametrize("question", [contradictions.WIN, contradictions.GOAL])
def test_it_notices_a_wrong_loss(question, monkeypatch):
    def with_a_fault(position, limits):
        if len(position.waste) == 2:
            return ks.Verdict.UNWINNABLE
        return decide(position, limits=limits)

    decide = ks.decide
    monkeypatch.setattr(ks, "decide", with_a_fault)
    with pytest.raises(contradictions.ContradictionError, match="is called lost, and won after"):
        contradictions.verdicts_in(walks_about(question))


def test_it_notices_too_few_cards_home(monkeypatch):
    def with_a_fault(position, limits, counts_home):
        found = decide(position, limits, counts_home=counts_home)
        return found._replace(cards_home=found.cards_home - (len(position.waste) == 2))

    decide = exact.decide
    monkeypatch.setattr(exact, "decide", with_a_fault)
    with pytest.raises(contradictions.ContradictionError, match="gets at most"):
        contradictions.verdicts_in(walks_about(contradictions.MOST_HOME))
