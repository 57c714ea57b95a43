"""HiGHS keeps state between runs and reports failure only by status. Neither may reach an answer."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import halfstreet as hs
from halfstreet.numbers.linear.highs import FloatError, FloatProgram, equations
from tests import oracle

OWN_RUN = """
import highspy
def own_run():
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 3)
    highs.addVar(0, 1)
    assert highs.run() == highspy.HighsStatus.kOk
"""
BEFORE = {
    "a locked river": 'hs.solve(hs.load("river"), locks={"check,bet allin,fold": "80%"})',
    "the user's own run": "own_run()",
}


def answers(before, after="pass"):
    script = f"""{OWN_RUN}
import halfstreet as hs
{before}
for game in hs.load("von-neumann"), hs.load("kuhn-n", n=100):
    print((solution := hs.solve(game)).exact, solution.values[0], dict(solution.strategy))
{after}
"""
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True, timeout=300
    ).stdout


@pytest.fixture(scope="module")
def alone():
    return answers("pass", after="own_run()")


@pytest.mark.parametrize("before", BEFORE)
def test_an_answer_does_not_depend_on_what_ran_before_it(before, alone):
    assert alone.startswith("True 1/10 ")
    assert answers(BEFORE[before]) == alone


def test_a_program_without_an_optimum_says_so():
    program = FloatProgram(equations([-1]))
    program.add_column(1, np.ones(1))
    assert not program.run()
    with pytest.raises(FloatError):
        program.solve()


def test_an_option_that_highs_refuses_is_an_error():
    with pytest.raises(RuntimeError, match="solver"):
        FloatProgram(equations([1]), solver="guesswork")


def test_numbers_that_highs_refuses_are_solved_without_it():
    spec = {"pot": 2, "hands": 12, "p1": {"bet": [1], "range": {"1": 1, "6": 10**20, "12": 1}}, "p2": {"bet": [1]}}
    solution = hs.solve(oracle.load(spec), locks={"check,bet": Fraction(1, 2)})
    assert solution.values == oracle.values(spec, solution.strategy)
