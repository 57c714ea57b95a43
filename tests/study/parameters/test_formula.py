import json
from fractions import Fraction
from itertools import pairwise
from math import inf, sqrt

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import halfstreet as hs
from halfstreet.formats.games import loads
from halfstreet.limits import Limit
from halfstreet.numbers.algebraic import between
from halfstreet.study.parameters import pieces as module
from tests import oracle

AKQ = 'pot = 2\ndeck = ["Q", "K", "A"]\n'


def game(text):
    return loads(text, "game.toml")


def outline(formula):
    return [(str(piece.start), str(piece.end), piece.value) for piece in formula.pieces]


def inside(piece, random):
    """A rational inside a piece, with a denominator that no coincidence of a small game has."""
    low, high = piece._segment.low, piece._segment.high
    middle = between(low, high)
    one, other = (Fraction(str(end)) for end in (between(low, middle), between(middle, high)))
    return one + (other - one) * Fraction(random.randint(1, 1008), 1009)


def with_parameter(spec, random):
    """The game with `t` in some of its amounts."""
    places = ["pot", "bet", "weight", *["stack"] * ("stack" in spec), *["bias"] * 2 * ("bias" in spec)]
    for place in random.sample(places, random.choice([1, 1, 2])):
        if place in ("pot", "stack"):
            spec[place] = "t"
        elif place == "bias":
            spec["bias"][0]["add"] = "t - 2"
        elif place == "weight":
            spec["p2"]["range"] = dict.fromkeys(oracle.hands(spec, 1), 1) | {oracle.hands(spec, 1)[0]: "t"}
        elif "bias" not in spec:
            spec["p1"]["bet"] = ["t", *spec["p1"]["bet"][1:]]
    return spec | {"parameters": {"t": 6}}


def at(spec, t):
    """The same game for the oracle, which knows no parameters."""
    text = json.dumps({key: part for key, part in spec.items() if key != "parameters"}, default=str)
    return json.loads(text.replace('"t"', f'"{t}"').replace('"t - 2"', f'"{t - 2}"'))


def assert_agrees(spec, random, start=0):
    formula = hs.formula(oracle.load(spec), "t", start, maximize=True)
    assert not formula.partial
    assert all(left.end == right.start for left, right in pairwise(formula.pieces))
    for piece in random.sample(formula.pieces, min(len(formula.pieces), 4)):
        t = inside(piece, random)
        strategy = {address.replace("bet t", f"bet {t}"): chance(t) for address, chance in piece.strategy.items()}
        assert oracle.gains(at(spec, t), strategy) == (0, 0)
        assert oracle.values(at(spec, t), strategy)[0] == piece.value(t) <= formula.best.value
        method = piece._segment.method
        if method.is_zero_sum or method.follows_solve:
            assert hs.solve(oracle.load(spec, t=t)).values[0] == piece.value(t)


@settings(max_examples=15)
@given(oracle.games(most_actions=14), st.randoms(use_true_random=True))
def test_a_formula_is_an_equilibrium_and_equals_solve_at_random_points(spec, random):
    assert_agrees(with_parameter(spec, random), random)


@settings(max_examples=15)
@given(oracle.games(biased=True, most_actions=10).filter(lambda g: "stack" not in g), st.randoms(use_true_random=True))
def test_so_is_the_formula_of_a_biased_game(spec, random):
    assert_agrees(with_parameter(spec, random), random)


@settings(max_examples=20)
@given(st.randoms(use_true_random=True), st.booleans())
def test_a_matrix_formula_equals_solve_along_the_whole_line(random, zero_sum):
    def entry():
        return f"{random.randint(-4, 4)} + {random.choice([0, 0, 1, -1, 2])}*t"

    payoffs = [[entry() if zero_sum else [entry(), entry()] for _ in range(3)] for _ in range(3)]
    spec = {"payoffs": payoffs, "parameters": {"t": 0}}
    for piece in hs.formula(oracle.load(spec), "t", "-oo").pieces:
        there = oracle.load(spec, t=(t := inside(piece, random)))
        assert hs.check(there, {address: chance(t) for address, chance in piece.strategy.items()}).gains == (0, 0)
        assert hs.solve(there).values[0] == piece.value(t)


def test_the_best_akq_bet_is_the_pot_times_root_two_less_one():
    formula = hs.formula(hs.load("akq"), "B", maximize=True)
    assert outline(formula) == [("0", "2", "B*(2 - B)/(6*(B + 2))"), ("2", "oo", "0")]
    assert (str(formula.best.at), str(formula.best.value)) == ("2*sqrt(2) - 2", "(3 - 2*sqrt(2))/3")
    assert formula.best.at == pytest.approx(2 * (sqrt(2) - 1))
    assert formula.at("1/2").strategy["Q:bet"]("1/2") == Fraction(1, 5)


def test_biases_give_the_published_frequencies():
    (station,) = hs.formula(hs.load("calling-station"), "a").pieces
    assert (station.strategy["Q:bet"], station.strategy["K:bet,call"]) == ("100/(a + 200)", "(a + 100)/(a + 200)")
    maniac = hs.formula(hs.load("maniac"), "b", -20).at(0)
    assert (maniac.start, maniac.end) == (-20, 50)
    assert (maniac.strategy["Q:bet"], maniac.strategy["K:bet,call"]) == ("(b + 100)/(200 - b)", "(b + 100)/200")


def test_no_strategy_of_a_piece_would_do_for_all_of_its_neighbour_too():
    pieces = hs.formula(hs.load("kuhn-n", n=6), "B").pieces
    assert len(pieces) > 5
    for piece, neighbour in [*pairwise(pieces), *pairwise(pieces[::-1])]:
        low, high = neighbour._segment.low, neighbour._segment.high
        middle = between(low, high)
        spots = [Fraction(str(between(*ends))) for ends in ((low, middle), (middle, high))]
        spots += [Fraction(end) + step for end, step in _just_inside(neighbour)]
        assert not all(_is_equilibrium(piece, B) for B in spots)


def _just_inside(piece):
    return [(piece.start, Fraction(1, 10**6))] + [(piece.end, -Fraction(1, 10**6))] * (piece.end < inf)


def _is_equilibrium(piece, B):
    strategy = {address: chance(B) for address, chance in piece.strategy.items()}
    return min(strategy.values()) >= 0 and hs.check(hs.load("kuhn-n", n=6, B=B), strategy).gains == (0, 0)


def test_a_stack_that_starts_to_cap_a_bet_is_a_break_point():
    capped = AKQ + 'stack = "S"\np1.bet = "B"\nparameters = { B = 1, S = 1 }'
    assert outline(hs.formula(game(capped), "B")) == [("0", "1", "B*(2 - B)/(6*(B + 2))"), ("1", "oo", "1/18")]
    assert [piece.end for piece in hs.formula(game(capped).with_parameters(S=3), "B").pieces] == [2, 3, inf]


def test_sizes_that_meet_at_one_point_are_no_break_point():
    formula = hs.formula(game(AKQ + 'p1.bet = ["B", 5]\nparameters.B = 1'), "B", 3, 9)
    assert outline(formula) == [("3", "9", "0")]


@pytest.mark.parametrize("name", ["E", "beta", "lambda", "x", "sqrt", "β"])
def test_a_parameter_may_have_any_name(name):
    formula = hs.formula(game(AKQ + f'p1.bet = "{name}"\nparameters."{name}" = 1'), name, maximize=True)
    assert formula.pieces[0].value == f"{name}*(2 - {name})/(6*({name} + 2))"
    assert f"(2 − {name})/(6({name} + 2))" in str(formula)


def test_a_parameter_may_weigh_a_range_and_define_others():
    text = 'pot = 2\nhands = ["Q", "K", "A"]\np1 = { range = { A = "w", Q = "v" }, bet = 2 }\np2.range = "K"\n'
    formula = hs.formula(game(text + 'parameters = { w = "1/2", v = "1 - w" }'), "w", 0, 1)
    assert outline(formula) == [("0", "2/3", "3*w - 1"), ("2/3", "1", "1")]
    assert formula.parameters == {}


def test_break_points_of_higher_degree_are_written_so_that_sympy_reads_them():
    formula = hs.formula(game('payoffs = [["t^3"], [2]]\nparameters.t = 0'), "t", end=2).to_json()
    assert formula["pieces"][0]["to"] == "CRootOf(t**3 - 2, 0)"
    assert float(sympy.sympify(formula["pieces"][0]["to"])) == pytest.approx(2 ** (1 / 3))


@pytest.mark.parametrize(
    ("payoff", "start", "end", "best"),
    [
        ("t/(t + 1)", 0, "oo", ("oo", "1")),
        ("t", 0, "oo", ("oo", "oo")),
        ("3", "-oo", 7, ("7", "3")),
        ("3", 2, "oo", ("2", "3")),
        ("1/(1 - t)", 0, 2, ("1", "oo")),
        ("1/(t - 1)", 0, 1, ("0", "-1")),
        ("-1/(t - 1)^2", 0, 3, ("3", "-1/4")),
        ("t - t^3", 0, "oo", ("sqrt(3)/3", "2*sqrt(3)/9")),
    ],
)
def test_the_best_may_be_an_end_a_limit_or_a_pole(payoff, start, end, best):
    found = hs.formula(game(f'payoffs = [["{payoff}"]]\nparameters.t = 5'), "t", start, end, maximize=True).best
    assert (str(found.at), str(found.value)) == best


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("kuhn-n", ["n"], "sweep"),
        ("nuts-or-air", ["streets"], "sweep"),
        ("akq", ["b"], 'Did you mean "B"'),
        ("akq", ["B", 2, 1], "no interval"),
        ("akq", ["B", "much"], "--from"),
        ("akq", ["B", -1, 3], "invalid for B from -1 to 0. .* negative.* --from 0 --to 3"),
    ],
)
def test_bad_input_is_named(name, arguments, message):
    with pytest.raises(hs.InputError, match=message):
        hs.formula(hs.load(name), *arguments)


def test_the_advice_for_an_irrational_end_can_be_typed_and_works():
    shrinking = game(AKQ + 'p1.bet = "2 - B^2"\nparameters.B = 1')
    with pytest.raises(hs.InputError, match=r"B from sqrt\(2\) to oo") as refusal:
        hs.formula(shrinking, "B")
    end = Fraction(str(refusal.value).split()[-1].rstrip("."))
    assert 1.41 < end == hs.formula(shrinking, "B", end=end).pieces[-1].end


def test_past_the_limit_the_pieces_so_far_are_kept_and_marked(monkeypatch):
    whole = hs.formula(hs.load("kuhn"), "B")
    monkeypatch.setattr("halfstreet.limits.FORMULA_PIECES", Limit(1, "pieces", "Narrow it."))
    part = hs.formula(hs.load("kuhn"), "B")
    assert (part.to_json()["partial"], whole.partial) == (True, False)
    assert outline(part) == outline(whole)[:1]
    assert "Partial: stopped at B = 1" in str(part)


def test_past_the_time_limit_too(monkeypatch):
    clock = iter(range(10**6))
    monkeypatch.setattr(module, "monotonic", lambda: next(clock))
    formula = hs.formula(hs.load("kuhn-n"), "B")
    assert formula.partial
    assert "seconds" in formula.notes[0]


def test_a_game_too_large_for_any_piece_is_refused():
    with pytest.raises(hs.InputError, match="sweep"):
        hs.formula(hs.load("kuhn-n", n=2000), "B")
