import pickle
from fractions import Fraction
from itertools import count

import pytest
import sympy
from flint import fmpq, fmpq_poly
from hypothesis import assume, given
from hypothesis import strategies as st

from halfstreet.numbers.algebraic import INFINITY, Root, above, between, image, real_roots, shown, written

X = sympy.Symbol("x")
coefficients = st.lists(st.integers(-9, 9), min_size=2, max_size=6).filter(lambda terms: terms[-1])
rationals = st.builds(fmpq, st.integers(-60, 60), st.integers(1, 40))
SQRT2 = max(real_roots(fmpq_poly([-2, 0, 1])))


def near(point):
    return float(sympy.sympify(written(point)).evalf(30))


@given(coefficients)
def test_roots_are_ordered_and_written_as_sympy_reads_them(terms):
    wanted = [float(root.evalf(30)) for root in sympy.Poly(terms[::-1], X).real_roots()]
    roots = sorted(real_roots(fmpq_poly(terms)))
    assert list(map(near, roots)) == pytest.approx(wanted, rel=1e-14)
    assert list(map(float, roots)) == pytest.approx(wanted, rel=1e-14)


def test_roots_closer_than_floats_can_tell_are_still_ordered():
    other = max(real_roots(fmpq_poly([-2 - fmpq(1, 10**40), 0, 1])))
    assert -INFINITY < fmpq(1) < SQRT2 < between(SQRT2, other) < other < INFINITY
    assert other != SQRT2 == max(real_roots(fmpq_poly([-4, 0, 0, 0, 1])))


@given(rationals, rationals)
def test_no_rational_between_two_points_has_a_smaller_denominator(low, high):
    assume(low < high)
    least = next(q for q in count(1) if fmpq((low * q).floor() + 1, q) < high)
    assert low < between(low, high) < high
    assert between(low, high).q == least


def test_a_rational_lies_between_a_point_and_infinity():
    assert between(fmpq(10**50), INFINITY) == 10**50 + 1
    assert between(-INFINITY, fmpq(0)) == -1
    assert between(-INFINITY, INFINITY) == 0


def test_a_rational_just_above_a_root():
    assert 1e-9 < float(above(SQRT2, fmpq(1, 10**9))) - 2**0.5 < 2e-9


@given(coefficients, coefficients)
def test_the_image_of_a_root_is_the_functions_value_there(terms, top):
    for root in real_roots(fmpq_poly(terms)):
        if isinstance(root, Root):
            wanted = sum(c * float(root) ** power for power, c in enumerate(top)) / (float(root) + 20)
            assert float(image(fmpq_poly(top), fmpq_poly([20, 1]), root)) == pytest.approx(wanted, abs=1e-9)


def test_results_hold_fractions_or_floats_that_print_exactly():
    assert shown(fmpq(1, 3)) == Fraction(1, 3)
    copy = pickle.loads(pickle.dumps(shown(SQRT2)))
    assert (copy, str(copy)) == (2**0.5, "sqrt(2)")
    assert (shown(-INFINITY), str(shown(-INFINITY))) == (float("-inf"), "-oo")
