from decimal import Decimal
from fractions import Fraction

import pytest
from flint import fmpq

from halfstreet.errors import InputError, LimitError
from halfstreet.numbers.expressions import count, number, probability


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("0.1", "1/10"),
        (0.1, "1/10"),
        (Decimal("2.50"), "5/2"),
        (Fraction(1, 3), "1/3"),
        ("1e-3", "1/1000"),
        ("007", "7"),
        ("−3 × 2", "-6"),
        ("-2^2", "-4"),
        ("2^-2", "1/4"),
        ("2^3^2", "512"),
        ("(lambda + E)/2", "2"),
        ("1 + 1/10^20", f"{10**20 + 1}/{10**20}"),
    ],
)
def test_numbers_are_read_exactly(written, value):
    assert number(written, {"lambda": fmpq(1), "E": fmpq(3)}) == fmpq(value)


@pytest.mark.parametrize(
    "written",
    ["", "1 2", "2B", "1//2", "B(1)", "()", "1,5,2", "__import__('os')", "B.real", "1/0", "2^(1/2)", True, [1]],
)
def test_what_is_no_arithmetic_is_refused(written):
    with pytest.raises(InputError):
        number(written, {"B": fmpq(1)})


@pytest.mark.parametrize("written", ["9^9^9", "1e999999999", "9" * 400, "(" * 300 + "1" + ")" * 300, "-" * 1500 + "1"])
def test_huge_and_deep_expressions_meet_a_limit(written):
    with pytest.raises(LimitError):
        number(written)


def test_a_probability_may_be_a_percentage():
    assert probability("55%") == probability(" 0.55 ") == probability("11/20") == fmpq(11, 20)


def test_a_saved_probability_may_be_longer_than_any_expression():
    assert probability(f"1/{'7' * 5000}") * fmpq("7" * 5000) == 1


@pytest.mark.parametrize("written", ["-1/2", "101%", "55"])
def test_a_probability_lies_between_zero_and_one(written):
    with pytest.raises(InputError, match="no probability"):
        probability(written)


def test_a_count_is_whole():
    assert count("6/2") == 3
    with pytest.raises(InputError, match="whole number"):
        count("5/2")
