"""Hands that nothing tells apart play alike."""

from fractions import Fraction
from itertools import permutations

import pytest

import halfstreet as hs
from tests import oracle

POLAR = {"board": "2s 2h 2d 3c 3d", "pot": 100, "p1": {"range": "AA,QQ", "bet": "100%"}, "p2": {"range": "KK"}}


def bluffs(solution):
    return {
        address[:4]: p for address, p in solution.strategy.items() if address[0] == "Q" and address.endswith(":bet")
    }


def test_suits_that_cannot_matter_do_not():
    assert set(bluffs(hs.solve(oracle.load(POLAR), method="exact")).values()) == {Fraction(1, 2)}


def test_nor_do_they_in_a_game_that_is_not_zero_sum():
    biased = POLAR | {"bias": [{"player": 2, "on": "bet,call", "add": 20}]}
    assert len(set(bluffs(hs.solve(oracle.load(biased), method="exact")).values())) == 1


@pytest.mark.parametrize(
    ("spec", "locks"), [(POLAR, {"QsQh:bet": 1}), (POLAR | {"bias": [{"player": 1, "on": "QsQh:bet", "add": 1}]}, {})]
)
def test_a_lock_or_a_bias_tells_one_hand_from_the_others(spec, locks):
    found = bluffs(hs.solve(oracle.load(spec), locks=locks, method="exact"))
    assert found.pop("QsQh") == 1
    assert set(found.values()) == {Fraction(2, 5)}


def test_a_swap_of_suits_that_keeps_the_game_keeps_the_strategy():
    seat = {"bet": "75%", "raise": "3x"}
    ranges = {"p1": seat | {"range": "AA, AQs, JTs, 55"}, "p2": seat | {"range": "QQ, AJs, KQs"}}
    strategy = hs.solve(
        oracle.load({"board": "Ks 9s 7s 4s 2s", "pot": 100, "max_raises": 1} | ranges), method="exact"
    ).strategy
    for suits in map("".join, permutations("hdc")):
        for address, chance in strategy.items():
            hand, _, line = address.partition(":")
            assert strategy[f"{hand.translate(str.maketrans('hdc', suits))}:{line}"] == chance
