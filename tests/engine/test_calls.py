"""The kernel's call, on bytes alone, and the kernel as plain Python."""

import gzip
import itertools
import json
import os
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import klondike_solver as ks
from klondike_solver.deals.shuffles import solvitaire
from klondike_solver.deals.sources import Decks
from klondike_solver.engine import exact, fitted, hardness
from klondike_solver.engine.calls import Engine, own_engine
from klondike_solver.engine.limits import Clock
from klondike_solver.engine.packing import packed_position
from klondike_solver.game.cards import DECK
from klondike_solver.kernel import protocol, twister
from klondike_solver.kernel.fair import patterns
from klondike_solver.kernel.fitted import Fitted, Network
from klondike_solver.language import size_of
from tests.judging import kernel_memory
from tests.support import output_of

PLAIN_AND_COMPILED = """
import klondike_solver as ks
print(ks.bench("2..4")[1].nodes, ks.solve(ks.deal(2), limits=ks.Limits(max_nodes=1500)).moves)
text = "foundations: QC 8D 8H TS\\nstock: KC JS\\n1: ??*5 9H | TD\\n2: ??*3 QH | TH\\ndraw: "
for draw in "13":
    hint = ks.hint(ks.parse_position(text + draw), limits=ks.Limits(max_nodes=20_000))
    print(hint.moves, hint.rating and round(hint.rating, 5), hint.winnable_share)
"""


@pytest.mark.slow
def test_the_kernel_gives_the_same_answers_in_plain_python():
    command = [sys.executable, "-c", PLAIN_AND_COMPILED]
    plain, compiled = (output_of(command, KLONDIKE_KERNEL=mode)[0] for mode in ("python", ""))
    assert plain == compiled
    assert plain.count("Move") > 100


def test_an_engine_is_handed_from_thread_to_thread():
    request = exact.verdict_request(ks.Rules(), None, 16) + packed_position(ks.deal(387))
    engine = Engine()
    with ThreadPoolExecutor(1) as thread:
        elsewhere = thread.submit(engine.ask, request, ks.Limits()).result()
    assert elsewhere == engine.ask(request, ks.Limits())


def test_threads_play_different_variants_at_once():
    variants = [ks.Rules(spaces=spaces, build=build) for spaces in ks.Spaces for build in ks.Build]

    def nodes(rules):
        return exact.decide_deals(range(1, 60), rules, ks.Limits(max_nodes=3000)).nodes

    with ThreadPoolExecutor(len(variants)) as threads:
        assert [*threads.map(nodes, variants)] == [*map(nodes, variants)]


@pytest.mark.slow
def test_an_answer_owes_nothing_to_the_questions_before_it():
    def answers(order):
        questions = {
            "win": lambda: ks.solve(ks.deal(2)).moves,
            "hint": lambda: ks.hint(ks.deal(3), fair=True),
            "other network": lambda: ks.hint(ks.deal(3, ks.Rules(1)), fair=True),
            "cut short": lambda: ks.solve(ks.deal(4), limits=ks.Limits(max_nodes=5000)).moves,
            "large": lambda: ks.explain(ks.deal(15), limits=ks.Limits(memory=100)),
        }
        return {name: questions[name]() for name in sorted(questions, reverse=order)}

    with ThreadPoolExecutor(1) as fresh:
        assert fresh.submit(answers, False).result() == answers(True)


def test_a_thread_keeps_its_usual_block_but_not_a_larger_one():
    ks.decide(ks.deal(1))
    block = own_engine().address
    assert ks.solve(ks.deal(2)).verdict is ks.hint(ks.deal(2)).verdict
    assert own_engine().address == block
    ks.decide(ks.deal(1), limits=ks.Limits(memory=200))
    assert own_engine().size == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_child_does_not_share_its_parents_block():
    program = """
import os, klondike_solver as ks
from klondike_solver.kernel.fitted import Fitted, Network
from klondike_solver.language import size_of
from tests.judging import kernel_memory
ks.decide(ks.deal(2))
before = kernel_memory().exact.search.nodes
if not os.fork():
    os._exit(ks.decide(ks.deal(387)) is None)
print(os.wait()[1], kernel_memory().exact.search.nodes - before)
"""
    assert output_of([sys.executable, "-c", program])[0] == "0 0\n"


def shuffled_by_pythons_generator(seed):
    """Solvitaire's deck, with none of the kernel's code."""
    words = [seed]  # C++ seeds its generator in another way than Python does
    for index in range(1, 624):
        words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + index) % 2**32)
    generator = random.Random()
    generator.setstate((generator.VERSION, (*words, 624), None))
    cards = [ks.Card(rank, suit) for rank in range(1, 14) for suit in "CHSD"]
    for top in range(51, 0, -1):
        while (pick := generator.getrandbits(32) // (2**32 // (top + 1))) > top:
            pass
        cards[top], cards[pick] = cards[pick], cards[top]
    ends = 28, 21, 15, 10, 6, 3, 1, 0
    return [card for end, at in itertools.pairwise(ends) for card in cards[at:end]] + cards[28:]


def test_the_default_shuffle_is_that_of_pythons_generator_both_compiled_and_plain():
    needs_an_extra_word = 5257882
    for seed in *range(300), needs_an_extra_word, 2**31, 2**32 - 1:
        exact.decide_deals([seed], ks.Rules(), ks.Limits(max_nodes=1))
        expected = bytes(map(DECK.index, shuffled_by_pythons_generator(seed)))
        assert [bytes(kernel_memory().deck), *Decks([seed])] == [expected] * 2
        assert solvitaire(seed) == [DECK[number] for number in expected]


def test_its_twister_is_pythons():
    generator = twister.Twister()
    pythons = random.Random(0)
    twister.seed_as_python_does_with_0(generator)
    assert all(twister.next_word(generator) == pythons.getrandbits(32) for _ in range(1500))


def test_a_time_limit_is_for_each_deal_and_cancelling_is_for_all():
    seeds = [2738910, 2, 2738910, 3]
    cancel = threading.Event()
    found = exact.decide_deals(seeds, ks.Rules(), ks.Limits(time_limit=1e-9)).statuses
    assert found == [protocol.OUT_OF_TIME, protocol.WINNABLE] * 2
    cancel.set()
    found = exact.decide_deals(seeds, ks.Rules(), ks.Limits(cancel=cancel)).statuses
    assert found == [protocol.CANCELLED] * 4


def test_a_network_for_other_patterns_is_refused(tmp_path, monkeypatch):
    other = patterns.described() | {"STAGE": [1, 2, 3]}
    (tmp_path / "old.gz").write_bytes(gzip.compress(json.dumps(other).encode() + b"\n"))
    monkeypatch.setattr(fitted, "DATA", tmp_path)
    with pytest.raises(ks.KlondikeError, match="fitted for other patterns"):
        fitted.read_network("old")


def test_a_big_endian_machine_gets_each_number_the_other_way_round():
    little, big = map(fitted.fitted_bytes, ["little", "big"])
    assert len(little) == len(big) == size_of(Fitted)
    for start, size in (0, 4), (Network.hidden.offset, 2), (Fitted.weights.offset, 8):
        assert big[start : start + size] == little[start : start + size][::-1]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_real_ctrl_c_stops_a_search():
    program = """
import os, signal, threading, klondike_solver as ks
hard = ks.deal(428, ks.Rules(spaces="none", build="any"))
ks.decide(hard, limits=ks.Limits(max_nodes=1))
for _ in range(10):
    threading.Timer(0.02, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        ks.decide(hard)
    except KeyboardInterrupt:
        print("stopped")
"""
    assert output_of([sys.executable, "-c", program]) == ("stopped\n" * 10, "")


def test_ctrl_c_in_a_large_search_changes_no_later_answer(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    def games():
        return hardness.rating_of(ks.deal(2))

    expected = games()
    with monkeypatch.context() as patch:
        patch.setattr(Clock, "limit_reached", interrupt)
        with pytest.raises(KeyboardInterrupt):
            ks.decide(ks.deal(2738910), limits=ks.Limits(memory=200))
    assert own_engine().size == 0
    assert games() == expected
