from fractions import Fraction
from math import inf
from random import Random

import pytest

import halfstreet as hs
from halfstreet.engines.interval import parametric
from halfstreet.formats.games import loads
from halfstreet.numbers.expressions import number
from tests.study.parameters.test_formula import inside, outline


def uniform(text):
    return loads(f"hands = 'uniform'\nparameters.B = '1/2'\n{text}", "game.toml")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("von-neumann", "B/((B + 1)*(B + 4))"),
        ("borel", "-B**2/(B + 2)**2"),
        ("uniform-full-street", "-B**2/((B + 1)*(B + 2)**2)"),
    ],
)
def test_the_published_values_hold_for_every_bet(name, value):
    assert outline(hs.formula(hs.load(name), "B")) == [("0", "oo", value)]


def test_von_neumanns_best_bet_is_the_pot_and_his_thresholds_are_formulas():
    formula = hs.formula(hs.load("von-neumann"), "B", maximize=True)
    assert (formula.best.at, formula.best.value) == (2, Fraction(1, 9))
    assert formula.pieces[0].strategy["0..B/((B + 1)*(B + 4)):bet"] == "1"


@pytest.mark.parametrize(
    ("text", "start", "end", "count"),
    [
        ("pot = 2\np1 = { bet = 'B', raise = '3*B' }\np2 = { bet = 'B', raise = '3*B' }", 0, inf, 1),
        ("pot = 2\np1.bet = [1, 'B']", 0, inf, 2),
        ("pot = 2\np1.bet = 1\np2.bet = 'B'", 0, inf, 4),
        ("pot = 2\nstack = 3\np1.bet = 'B'", 0, inf, 2),
        ("pot = 2\np1 = { bet = 1, range = 'B..1' }", 0, 1, 1),
        ("pot = 2\np1.bet = 1\n[[bias]]\nplayer = 2\non = 'bet,call'\nadd = 'B'", -2, inf, 2),
    ],
)
def test_each_piece_passes_check_and_equals_solve_at_a_random_point(text, start, end, count):
    pieces = hs.formula(game := uniform(text), "B", start, end).pieces
    assert len(pieces) == count
    for piece in pieces:
        there = game.with_parameters(B=(B := inside(piece, Random(count))))
        judged = hs.check(there, {_at(address, B): chance(B) for address, chance in piece.strategy.items()})
        assert judged.gains == (0, 0)
        assert judged.values[0] == piece.value(B) == hs.solve(there).values[0]


def _at(address, B):
    span, line = address.split(":")
    return "..".join(str(number(end, {"B": number(B)})) for end in span.split("..")) + f":{line}"


def test_where_the_search_finds_nothing_the_formula_is_partial(monkeypatch):
    search = parametric.find_structure
    monkeypatch.setattr(parametric, "find_structure", lambda game: game.arguments["B"] < 3 and search(game))
    formula = hs.formula(uniform("pot = 2\nstack = 3\np1.bet = 'B'"), "B")
    assert (formula.partial, formula.pieces[-1].end) == (True, 3)


def test_n_cards_converge_on_the_value_of_real_hands():
    limit = hs.formula(hs.load("uniform-full-street"), "B").at(1).value(1)
    errors = [abs(point.values[0] - limit) for point in hs.sweep(hs.load("kuhn-n"), "n", 19, 109, steps=3).points]
    assert errors[0] > errors[1] > errors[2] < Fraction(1, 500)
