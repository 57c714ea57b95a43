import math
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from flint import fmpq

from halfstreet.study.simulation.simulate import simulate
from halfstreet.wagers.bankroll import in_flat_stakes, in_proportion
from halfstreet.wagers.between import in_between
from halfstreet.wagers.dealers import SKIPPED, Rounds, draw
from halfstreet.wagers.kelly import kelly
from halfstreet.wagers.luck import seeded
from halfstreet.wagers.shoe import shoe


def test_cards_are_dealt_without_replacement():
    orders = Counter(permutations([0, 0, 2, 3, 3], 3))
    dealt = Counter(zip(*draw(shoe(1, 4, 2, "2 2 3"), 3, seeded(1), 60_000)))
    assert dealt == pytest.approx({order: 1000 * ways for order, ways in orders.items()}, rel=0.1)


def test_a_proportional_stake_follows_the_bankroll():
    dealt = Rounds(np.array([[0, SKIPPED, 1, 0, 1]]), np.array([[1.0, 0, -1, -2, 1]]))
    assert np.exp(in_proportion(dealt, np.array([0.5, 0.2, 0]))[0]) == pytest.approx([1.5, 1.5, 1.2, 0, 0])


def test_a_player_who_is_broke_stays_broke():
    dealt = Rounds(np.zeros((1, 5), int), np.array([[1.0, -2, -2, 1, 1]]))
    assert np.exp(in_flat_stakes(dealt, fmpq(1, 3))[0]) == pytest.approx([4 / 3, 2 / 3, 0, 0, 0])


def test_flat_stakes_meet_the_gamblers_ruin():
    flat = simulate(kelly("3/4:1 1/4:-1"), rounds=100, paths=20_000, flat="1/2").bankrolls["flat"]
    assert flat.ruin == pytest.approx((1 / 3) ** 2, abs=4 * flat.ruin_error)
    assert flat.halved == pytest.approx(1 / 3, abs=0.015)


def test_staking_the_ev_ruins_where_kelly_grows():
    bankrolls = simulate(in_between("A", "2"), rounds=100, session=10, paths=20_000).bankrolls
    assert bankrolls["ev"].ruin == pytest.approx(1 - 0.88**10, abs=4 * bankrolls["ev"].ruin_error)
    assert (bankrolls["ev"].growth, bankrolls["kelly"].ruin) == (-math.inf, 0)
    assert bankrolls["kelly"].median == pytest.approx(1.32**9 * 0.36)


def test_the_median_grows_at_the_exact_rate_and_half_kelly_is_calmer():
    bankrolls = simulate("in-between", rounds=100, session=1000).bankrolls
    full, half = bankrolls["kelly"], bankrolls["half_kelly"]
    for bankroll in full, half:
        assert math.log(bankroll.median) / 1000 == pytest.approx(bankroll.growth, rel=0.08)
    assert half.drawdown < full.drawdown < 1


def test_drawdown_is_the_fall_from_a_peak():
    assert simulate(kelly("1:-1"), rounds=6).bankrolls["flat"].drawdown == pytest.approx(0.3)


def test_a_bankroll_past_a_floats_range_is_still_shown():
    assert "1.1e602" in str(simulate(kelly("1:1"), rounds=2, paths=1, session=2000))
