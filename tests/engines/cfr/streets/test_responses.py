from functools import cache

import numpy as np
import pytest

from halfstreet.engines.cfr.streets.responses import mixed, overruled, response
from halfstreet.engines.cfr.streets.search import Problem, search
from halfstreet.engines.cfr.streets.spec import Lock
from tests.streets import POT, Oracle, card, chances, holding, node_at, spec_of

TURN = spec_of("Ks 7s 2s 9s", ("AA, 77, AKs, QJs, 98s, 65s:0.5", "KK, 99, AQs:0.25, KQo, 98s, T8s"))
RIVER = node_at(TURN, 0, 0, 0)
LOCK = Lock(RIVER, (card("3d"),), chances(TURN, RIVER, 1, holding(TURN, 0, "Ah"), 0.3))
CLOSE = 1e-5 * POT


@cache
def balanced():
    return search(Problem(TURN), 0.001 * POT, POT).strategies


@cache
def station():
    """The second player, who always calls the first bet."""
    node = node_at(TURN, 1)
    return overruled(
        balanced()[1], [Lock(node, (), chances(TURN, node, 1, np.ones(len(TURN.ranges[1].weights), bool), 1))]
    )


def value(strategy):
    return Oracle(TURN, (strategy, station())).value(0)


def worst_case(strategy):
    return -Oracle(TURN, (strategy, None)).value(1, best=True)


@pytest.mark.parametrize("kept", [[], [LOCK]])
def test_a_response_earns_the_most_that_its_locks_allow(kept):
    best = Oracle(TURN, (None, station())).value(0, best=True, locks=kept)
    assert value(response(TURN, station(), kept)) == pytest.approx(best, abs=CLOSE)


def test_overruling_one_spot_leaves_all_others_though_it_breaks_the_symmetry():
    before, after = balanced()[0], overruled(balanced()[0], [LOCK])
    assert len(after.layout.suits.swaps) < len(before.layout.suits.swaps)
    assert after.mix(RIVER, LOCK.cards)[1, holding(TURN, 0, "Ah")] == pytest.approx(0.3)
    for river in "3c", "3h", "Qh", "As":
        there = ~holding(TURN, 0, river)
        assert np.array_equal(*(each.mix(RIVER, (card(river),))[:, there] for each in (before, after)))


def test_a_mixture_earns_the_mean_of_its_parts():
    parts = (0.7, balanced()[0]), (0.3, response(TURN, station(), [LOCK]))
    assert value(mixed(parts)) == pytest.approx(sum(share * value(part) for share, part in parts), abs=10 * CLOSE)


def test_barring_all_but_the_best_actions_keeps_the_gain_and_mends_the_worst_case():
    greedy = response(TURN, station())
    allowed = response(TURN, station(), slack=0.001 * POT)
    safest = search(Problem(TURN, allowed=allowed), 0.001 * POT, POT).strategies[0]
    assert value(safest) > value(greedy) - 0.003 * POT > value(balanced()[0])
    assert worst_case(safest) > worst_case(greedy)


def test_a_restricted_response_is_best_by_its_own_measure():
    answer = search(Problem(TURN, known=station(), weight=2), 0.001 * POT, POT)
    oracle, hedged = Oracle(TURN, answer.strategies), answer.strategies[0]
    assert answer.felt[0] == pytest.approx(oracle.value(0) + 2 * value(hedged), abs=10 * CLOSE)
    for rival in balanced()[0], response(TURN, station()):
        assert worst_case(hedged) + 2 * value(hedged) > worst_case(rival) + 2 * value(rival)
