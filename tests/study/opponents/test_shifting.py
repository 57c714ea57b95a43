from fractions import Fraction
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from halfstreet.study.opponents.shifting import Shift


@pytest.mark.parametrize("seed", range(40))
def test_shares_are_met_as_cheaply_as_a_linear_program_meets_them(seed):
    random = Random(seed)
    actions, hands = random.randint(2, 5), random.randint(1, 8)
    worths = [[Fraction(random.randint(0, 6)) for _ in range(hands)] for _ in range(actions)]
    best = [[int(worth == max(row[hand] for row in worths)) for hand, worth in enumerate(own)] for own in worths]
    mix = [[Fraction(flag, sum(row[hand] for row in best)) for hand, flag in enumerate(own)] for own in best]
    presence = [Fraction(weight, hands * (hands + 1) // 2) for weight in range(1, hands + 1)]
    stated = random.sample(range(actions), random.randint(1, actions - 1))
    shares = {action: Fraction(random.randint(0, 10), 10 * len(stated)) for action in stated}

    shift = Shift(mix, presence, shares, lambda _: range(actions), lambda h, a, b: (worths[a][h] - worths[b][h], 1))
    assert shift.settle(0)
    assert {action: np.dot(shift.mix[action], presence) for action in stated} == shares
    assert set(map(sum, zip(*shift.mix))) == {1} and min(map(min, shift.mix)) >= 0

    earns, weights = np.array(worths, float) * np.array(presence, float), np.array(presence, float)
    rows = np.vstack([np.kron(np.ones(actions), np.eye(hands)), np.kron(np.eye(actions)[stated], weights)])
    optimum = linprog(-earns.ravel(), A_eq=rows, b_eq=[1] * hands + [float(shares[action]) for action in stated])
    assert optimum.success
    assert (earns * np.array(shift.mix, float)).sum() == pytest.approx(-optimum.fun)


def test_hands_that_cost_the_same_move_together():
    half = Fraction(1, 2)
    shift = Shift([[1, 1], [0, 0]], [half, half], {1: Fraction(1, 4)}, lambda _: (0, 1), lambda *_: (1,))
    assert shift.settle(0)
    assert shift.mix[1] == [Fraction(1, 4)] * 2


def test_hands_that_are_not_free_stay():
    assert not Shift([[1], [0]], [1], {1: Fraction(1, 4)}, lambda _: (), lambda *_: (1,)).settle(0)
