import copy
import math
import pickle
from fractions import Fraction as F
from unittest.mock import patch

import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st

from halfstreet.wagers.kelly import kelly


@st.composite
def wagers(draw):
    pays = draw(st.lists(st.fractions(-3, 6, max_denominator=4), min_size=2, max_size=6))
    weights = [draw(st.integers(1, 9)) for _ in pays]
    return [(F(weight, sum(weights)), paid) for weight, paid in zip(weights, pays)]


def growth(outcomes, stake):
    if any(stake * pays <= -1 for _, pays in outcomes):
        return -math.inf
    return sum(chance * math.log(1 + stake * pays) for chance, pays in outcomes)


def slope(outcomes, stake):
    return sum(chance * pays / (1 + stake * pays) for chance, pays in outcomes)


@given(wagers())
def test_no_nearby_stake_beats_kelly(outcomes):
    best = kelly(outcomes)
    assume(not best.cannot_lose)
    assert best.growth == pytest.approx(growth(outcomes, best.kelly), abs=1e-12)
    for step in 1e-5, 1e-3, 0.1, 1:
        for stake in best.kelly + step, max(best.kelly - step, 0):
            assert growth(outcomes, stake) <= best.growth + 1e-14


@given(wagers())
def test_the_formula_is_a_root_of_the_slope(outcomes):
    best = kelly(outcomes)
    assume(0 < best.kelly < math.inf)
    root = sympy.sympify(best.to_json()["kelly"]).evalf(40)
    assert float(root) == pytest.approx(float(best.kelly), rel=1e-14)
    assert abs(sum(chance * pays / (1 + root * pays) for chance, pays in outcomes)) < 1e-30


@given(wagers(), st.fractions(0, 2, max_denominator=8))
def test_growth_and_ruin_at_any_stake(outcomes, stake):
    tried = kelly(outcomes, stake=stake)
    assert tried.growth == pytest.approx(growth(outcomes, stake), abs=1e-12)
    assert tried.ruin == sum(chance for chance, pays in outcomes if stake * pays <= -1)
    assert "Your stake" in str(tried.explain())


@pytest.mark.parametrize(
    "outcomes",
    [
        "3/5:1/2 2/5:-2/5",
        "0.6:0.5, 0.4:-0.4",
        ["60% : 50%", "40%:−40%"],
        [(0.6, 0.5), (0.2, -0.4), (0.2, "-2/5"), (0, -9)],
    ],
)
def test_outcomes_are_read_as_people_type_them(outcomes):
    assert kelly(outcomes).kelly == F(7, 10)


def test_an_irrational_stake_prints_exactly_and_computes_as_a_float():
    best = kelly("16/25:1 6/25:-1 3/25:-2")
    for stake in best.kelly, copy.deepcopy(best.kelly), pickle.loads(pickle.dumps(best.kelly)):
        assert str(stake) == "(21 - sqrt(241))/50"
        assert 50 * stake == pytest.approx(21 - math.sqrt(241))


def test_a_loss_too_rare_for_floats_still_leaves_growth_finite():
    best = kelly([("1/2", 1), ("1/2 - 10^-40", 2), ("10^-40", -1)])
    assert best.growth == pytest.approx(math.log(6) / 2)


def test_a_wager_that_cannot_lose_says_so(halfstreet):
    assert "cannot lose" in halfstreet("kelly 1/2:1 1/2:0").out
    assert halfstreet("kelly 1/2:1 1/2:0 --json").json["kelly"] == "oo"


def test_an_optimum_that_needs_borrowing_says_so(halfstreet):
    assert "needs borrowing" in halfstreet("kelly .6:.1 .4:-.1").out
    assert halfstreet("kelly .6:.1 .4:-.1 --json").json["kelly"] == "2"


@pytest.mark.parametrize("outcomes", ["1:0", "1:-1", "1/2:1 1/2:-1"])
def test_without_an_edge_the_stake_is_nothing(outcomes):
    assert (kelly(outcomes).kelly, kelly(outcomes).growth) == (0, 0)
    assert "no edge" in str(kelly(outcomes))


def test_ruin_is_minus_infinity_in_json(halfstreet):
    answer = halfstreet("kelly 22/25:1 3/25:-2 --stake 16/25 --json").json
    assert (answer["growth"], answer["ruin"], answer["kelly"]) == ("-oo", "3/25", "8/25")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("0.5:1 0.4:-1", "sum to 0.9"),
        ("0.5 0.5:1", '"0.5" is no outcome'),
        ("1:", '"1:" is no outcome'),
        ("60:1 40:-1", '"60" is no probability'),
        ("1:win", '"win" is no number'),
        ("1:1 --stake -1", "stake: must be 0 or more"),
        ("1/1000:1 " * 1000, "1,000 outcomes"),
    ],
    ids=range(7),
)
def test_bad_input_is_named(halfstreet, line, words):
    assert words in halfstreet(f"kelly {line}").refusal


def test_the_most_outcomes_give_the_root_of_the_slope():
    outcomes = [(F(1, 500), F(step - 200)) for step in range(500)]
    best = F(float(kelly(outcomes).kelly))
    assert slope(outcomes, best * (1 - F(1, 10**14))) > 0 > slope(outcomes, best * (1 + F(1, 10**14)))


def test_a_tiny_edge_among_many_outcomes_keeps_its_digits():
    outcomes = [(F(1, 200), F(pays)) for pays in range(-100, 100) if pays] + [(F(1, 200), 100 + F(1, 10**250))]
    mean, square = (sum(chance * pays**power for chance, pays in outcomes) for power in (1, 2))
    assert kelly(outcomes).kelly == pytest.approx(float(mean / square), rel=1e-12, abs=0)


@given(wagers())
def test_an_unfactored_slope_names_the_same_stake(outcomes):
    factored = kelly(outcomes).to_json()["kelly"]
    with patch("halfstreet.wagers.wager._MOST_FACTORED", 2):
        unfactored = kelly(outcomes).to_json()["kelly"]
    assert sympy.sympify(unfactored).evalf(30) == sympy.sympify(factored).evalf(30)


def test_a_rational_optimum_among_many_outcomes_is_a_fraction():
    # Under these chances g′(1/3) is a multiple of the sum of the returns, which is zero.
    returns = [F(step, 100) for step in range(-60, 61) if step]
    assert kelly([((1 + pays / 3) / len(returns), pays) for pays in returns]).to_json()["kelly"] == "1/3"
