import re
from xml.etree import ElementTree

import pytest
import sympy
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

from halfstreet.views import pages
from halfstreet.views.media.blocks import Equation
from halfstreet.wagers.between import in_between
from halfstreet.wagers.hilo import hi_lo
from halfstreet.wagers.kelly import kelly

BETS = [
    in_between("3", "Q"),
    in_between("A", "3", seen="4 4 K", post="3/2"),
    hi_lo("9", seen="2 3 K", tie="lose"),
    kelly("1/4:3 1/4:1 1/4:-1/2 1/4:-1"),
    kelly("3/5:1/10 2/5:-1/10"),
]
SIGNS = str.maketrans({"−": "-", "·": "*", "²": "**2", "³": "**3"})
F = sympy.Symbol("f")


def equations(advice):
    return [block for block in pages.page(advice.explain()) if isinstance(block, Equation)]


def sides(advice, start):
    text = next(equation.text for equation in equations(advice) if re.match(start, equation.text))
    parts = re.split("[=≈]", re.sub(r"√(\d+)", r"sqrt(\1)", text).translate(SIGNS).replace("EV =", ""))
    rules = (*standard_transformations, implicit_multiplication)
    return [parse_expr(part, transformations=rules) for part in parts if "g(" not in part[:2] and "′" not in part]


@pytest.mark.parametrize("bet", BETS)
def test_every_step_to_the_stake_is_true(bet):
    (growth,), (slope, _), (cleared, _) = sides(bet, r"g\(f"), sides(bet, "g′"), sides(bet, r"\d*f.* = 0$")
    assert sides(bet, "EV") == [bet.ev, bet.ev]
    assert sympy.cancel(growth.diff(F) - slope) == 0
    assert float(growth.subs(F, float(bet.kelly))) == pytest.approx(bet.growth)
    assert float(cleared.subs(F, float(bet.kelly))) == pytest.approx(0, abs=1e-9)
    assert all(float(side) == pytest.approx(float(bet.kelly), abs=1e-4) for side in sides(bet, "f [=≈]")[1:])


@pytest.mark.parametrize(("decks", "post"), [(1, 2), (3, "1/2"), (2, 0)])
def test_the_formula_for_a_gap_gives_the_table(decks, post):
    table = in_between(decks=decks, post=post)
    for side in sides(table, "EV"):
        assert all(side.subs("g", gap) == row.ev for gap, row in table.gaps.items())


@pytest.mark.parametrize("bet", BETS)
def test_equations_are_well_formed_in_every_medium(bet):
    for equation in equations(bet):
        assert equation.latex.isascii() and equation.latex.count("{") == equation.latex.count("}")
        assert len(ElementTree.fromstring(f"<math>{equation.mathml}</math>"))


def test_json_gains_the_steps(halfstreet):
    answer = halfstreet("hi-lo 2 --explain --json").json
    assert answer["kelly"] == "5/6"
    assert any(step.get("text") == "6f − 5 = 0" for step in answer["steps"])
