import operator

import pytest
import sympy
from flint import fmpq
from hypothesis import assume, given
from hypothesis import strategies as st

from halfstreet.errors import LimitError
from halfstreet.numbers.algebraic import INFINITY, between, written
from halfstreet.numbers.functions import PARAMETER, formula, pieces, value_at

x = PARAMETER
OPERATORS = operator.add, operator.sub, operator.mul, operator.truediv
calculations = st.recursive(
    st.none() | st.integers(-4, 4), lambda parts: st.tuples(st.sampled_from(OPERATORS), parts, parts), max_leaves=10
)


def calculate(tree, at):
    if isinstance(tree, tuple):
        return tree[0](calculate(tree[1], at), calculate(tree[2], at))
    return at if tree is None else fmpq(tree)


def function(tree):
    try:
        return calculate(tree, x)
    except ZeroDivisionError:
        assume(False)


@given(calculations, calculations)
def test_a_piece_has_the_answer_of_every_number_inside_it(left, right):
    function(left), function(right)

    def question(at):
        one, other = calculate(left, at), calculate(right, at)
        return one < other, one == other, one >= 1, abs(one) > other

    for low, high, answer in pieces(question, -INFINITY):
        middle = between(low, high)
        assert question(between(low, middle)) == question(middle) == question(between(middle, high)) == answer


@given(calculations)
def test_a_formula_reads_back_as_the_same_function(tree):
    f, at = function(tree), fmpq(1009, 997)
    read = sympy.sympify(formula(f, "x")).subs("x", sympy.Rational(1009, 997))
    assert str(read) == str(calculate(tree, at)) == str(value_at(f, at))


def test_pieces_end_at_exact_roots_and_at_divisors():
    found = pieces(lambda at: (at * at < 2, 1 / (at - 3) * 0), fmpq(0), fmpq(5))
    assert [written(high) for _, high, _ in found] == ["sqrt(2)", "3", "5"]


def test_what_cancels_is_a_plain_number():
    assert type((x * x - 1) / (x + 1) - x) is fmpq


@pytest.mark.parametrize(
    ("f", "text"),
    [(x * (2 - x) / (6 * x + 12), "B*(2 - B)/(6*(B + 2))"), (1 - x, "1 - B"), (-x / 2, "-B/2"), (x**-2, "1/B**2")],
)
def test_formulas_are_factored_as_books_print_them(f, text):
    assert formula(f, "B") == text


def test_values_at_infinity_are_limits_and_poles_have_none():
    assert [value_at(f, INFINITY) for f in (1 / x, 3 * x / (x + 1), -x)] == [0, 3, -INFINITY]
    assert value_at(x**3, -INFINITY) == -INFINITY
    assert value_at(1 / x, fmpq(0)) is None


def test_a_huge_power_is_refused_before_it_is_computed():
    with pytest.raises(LimitError, match="degree"):
        ((x + 1) ** 200) ** 900
