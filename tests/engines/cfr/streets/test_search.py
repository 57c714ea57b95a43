from dataclasses import replace

import numpy as np
import pytest

from halfstreet import progress
from halfstreet.engines.cfr.streets.search import Problem, search
from halfstreet.engines.cfr.streets.spec import Bias, Lock, Quota
from tests.streets import POT, Oracle, card, chances, holding, node_at, spec_of

RANGES = "AA, 77, AKs, QJs, 98s, 65s:0.5", "KK, 99, AQs:0.25, KQo, 98s, T8s"
TURN = spec_of("Ks 7s 2s 9h", RANGES)
FLOP_BETS = (6,), (), (20,)
CLOSE = 1e-5 * POT


def assert_true(problem, answer):
    oracle = Oracle(problem.spec, answer.strategies)
    assert answer.felt == pytest.approx([oracle.value(player) for player in (0, 1)], abs=CLOSE)
    assert answer.gains == pytest.approx([oracle.gain(player, problem.locks) for player in (0, 1)], abs=CLOSE)


def solved(problem, accuracy=0.002, **options):
    answer = search(problem, accuracy * POT, POT, **options)
    assert answer.ending == "reached"
    assert sum(answer.gains) / 2 <= accuracy * POT
    return answer


@pytest.mark.parametrize(
    ("spec", "swaps"),
    [
        (TURN, 2),
        (spec_of("Ks 7s 2s 9s", RANGES), 6),
        (spec_of("Ks Kh 7d 7c", RANGES), 4),
        (spec_of("Ks 7s 2s 9h", (RANGES[0] + ", Ad5d", RANGES[1])), 1),
        (spec_of("Ks 7s 2s 9h", (RANGES[0], RANGES[1] + ", KcKh:0.3")), 1),
        (spec_of("Ks 7s 2s 9h", RANGES, rake=0.05, tie_bonus=0.3), 2),
        (spec_of("Ks 7s 2s 9h", ("AhAd", "AcKc, AhQh")), 1),
        (spec_of("Ks 7s 2s 9h", RANGES, bets=((), (2, 4, 8, 12, 20))), 2),
        (spec_of("Qs 9s 4s", ("AA, JTs, 44", "AQs, 99, 87s"), FLOP_BETS), 6),
        (spec_of("Qs Qh 4c", ("AA, JTs", "AQs, 99, 87s"), ((), (6,), ())), 2),
        (spec_of("Qh 9h 4c", ("AhKh, 4d4s, JsTs", "QsQd, AsQc, 9c8c"), ((20,), (), ())), 1),
    ],
)
def test_the_stated_values_and_gains_are_true(spec, swaps):
    problem = Problem(spec)
    assert len(problem.layout().suits.swaps) == swaps
    assert_true(problem, solved(problem))


def test_wide_cells_reach_a_fine_accuracy():
    assert_true(Problem(TURN), solved(Problem(TURN), 2e-5, cell=np.float32))


@pytest.mark.parametrize(
    "spec", [spec_of("Qs 9h 4h", RANGES, FLOP_BETS), spec_of("Qs 9h 4h 2c", ("22+, A2s+, A2o+", "22+, K2s+, K2o+"))]
)
def test_the_answer_is_the_same_for_any_number_of_threads(spec):
    problem = Problem(spec)
    one, three = (solved(problem, 0.02, threads=threads) for threads in (1, 3))
    assert one[1:] == three[1:]
    assert all(np.array_equal(a.table, b.table) for a, b in zip(one.strategies, three.strategies))


def test_an_interrupted_search_gives_its_answer_so_far_with_true_gains():
    reports = []

    def listen(stage, done):
        reports.append((stage, done))
        if len(reports) == 40:
            raise KeyboardInterrupt

    with progress.listening(listen):
        answer = search(Problem(TURN), 1e-6, POT)
    assert (answer.ending, answer.iterations) == ("interrupted", 40)
    assert "% of the pot, about" in reports[-2][0]
    assert 0 < reports[-2][1] < 1
    assert "stopping after 40 iterations" in reports[-1][0]
    assert_true(Problem(TURN), answer)


@pytest.mark.parametrize(("river", "held"), [(None, "Ah"), (None, "Ad"), (card("3d"), "Ah")])
def test_locks_hold_on_the_cards_that_they_name(river, held):
    node, hands = node_at(TURN, 0, 0, 0), holding(TURN, 0, held)
    problem = Problem(TURN, [Lock(node, (river,), chances(TURN, node, 1, hands, 0.3))])
    answer = solved(problem)
    assert answer.strategies[0].mix(node, (card("3d"),))[1, hands] == pytest.approx(0.3)
    assert np.allclose(answer.strategies[0].mix(node, (card("3c"),))[1, hands], 0.3) == (river is None)
    assert_true(problem, answer)


def test_biases_are_felt_by_the_hands_and_on_the_cards_that_they_name():
    everyone = [np.ones(len(hands.weights), bool) for hands in TURN.ranges]
    biases = [
        Bias(node_at(TURN, 1, 1), (), 1, (everyone[0], holding(TURN, 1, "9s", "9d", "9c")), 2.0),
        Bias(node_at(TURN, 0, 0, 0, 1), (None,), 0, (everyone[0], holding(TURN, 1, "Kh")), -3.0),
        Bias(node_at(TURN, 1, 1, 0), (card("3d"),), 0, (holding(TURN, 0, "As"), everyone[1]), 40.0),
    ]
    problem = Problem(replace(TURN, biases=biases))
    assert_true(problem, solved(problem, 0.005))


@pytest.mark.parametrize(("actions", "runouts"), [((), [()]), ((0, 0, 0), [(card("3d"),), (card("As"),)])])
def test_a_quota_is_kept_on_each_card_and_no_strategy_within_it_gains_more_than_stated(actions, runouts):
    node = node_at(TURN, *actions)
    quota = Quota(node, (None,) * len(runouts[0]), 1, 0.6)
    answer = solved(Problem(TURN, quotas=[quota]), cell=np.float32)
    oracle = Oracle(TURN, answer.strategies)
    for runout in runouts:
        present = oracle.reach(0, actions, runout) * (oracle.meets(0, runout) @ TURN.ranges[1].weights)
        assert oracle.mix(node, runout)[1] @ present / present.sum() == pytest.approx(0.6, abs=1e-5)
    assert answer.gains[1] == pytest.approx(oracle.gain(1), abs=CLOSE)
    alike = Lock(node, quota.cards, chances(TURN, node, 1, np.ones(len(TURN.ranges[0].weights), bool), 0.6))
    assert oracle.gain(0, [alike]) <= answer.gains[0] + CLOSE < oracle.gain(0)
