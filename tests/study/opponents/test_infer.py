from fractions import Fraction
from math import inf, sqrt

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

import halfstreet as hs
from halfstreet.engines.exact.expansion import Expansion
from tests import oracle


def test_the_calling_station_s_bias_is_exact():
    found = hs.infer(hs.load("calling-station", a=0), {"K:bet,call": "55%"}, "a")
    assert found.fits == {"a": [(Fraction(200, 9), Fraction(200, 9))]}
    assert (found.solution.parameters["a"], found.solution.strategy["Q:bet"]) == (Fraction(200, 9), Fraction(9, 20))


def test_every_equilibrium_of_a_general_sum_game_counts():
    found = hs.infer(hs.load("maniac", b=100), {"bet": "80%"}, "b")
    assert found.fits["b"] == [(Fraction(25, 2), Fraction(25, 2)), (Fraction(175, 2), inf)]
    assert (found.solution.parameters["b"], found.solution.lines["bet"].reach, found.solution.gains) == (
        100,
        Fraction(4, 5),
        (0, 0),
    )


def test_a_fit_where_the_equilibrium_jumps_is_found_even_if_irrational():
    spec = {"rows": ["a", "b"], "columns": ["x"], "payoffs": [["t^2"], [2]], "parameters": {"t": 1}}
    ((low, high),) = hs.infer(oracle.load(spec), {"1:a": "1/3"}, "t").fits["t"]
    assert (str(low), float(high)) == ("sqrt(2)", pytest.approx(sqrt(2)))


def test_a_count_s_interval_is_wilson_s_mapped_through_the_model():
    found = hs.infer(hs.load("calling-station"), {"K:bet,call": "240 of 400"}, "a")
    calls = binomtest(240, 400).proportion_ci(method="wilson")
    assert found.interval["a"] == pytest.approx([(200 * call - 100) / (1 - call) for call in calls])
    assert found.biased


def test_a_small_sample_cannot_tell_a_station_from_a_sound_player(halfstreet):
    assert "cannot tell" in halfstreet("infer calling-station --seen 'K:bet,call=22 of 40' --for a").out


def test_what_nothing_explains_gets_the_range_that_the_model_can(halfstreet):
    message = halfstreet("infer calling-station --seen K:bet,call=45% --for a").refusal
    assert '"K:bet,call" runs from 1/2 to 1' in message
    assert halfstreet("infer calling-station --seen K:bet,call=45% --for a --from -50 --json").json["fits"] == {
        "a": [["-200/11", "-200/11"]]
    }


def test_a_whole_range_is_seen_with_card_removal():
    assert hs.infer(hs.load("akq", B=2), {"bet,call": "7/24"}, "B", start="1/2").solution.parameters["B"] == 1


def test_a_bet_size_follows_from_a_frequency_in_a_continuous_game():
    found = hs.infer(hs.load("borel"), {"bet": "3/4"}, "B")
    assert found.fits == {"B": [(2, 2)]}
    assert "B = 2" in str(found)


@settings(max_examples=20)
@given(oracle.games(biased=True, most_actions=7), st.randoms(use_true_random=True))
def test_the_true_parameter_fits_and_the_inferred_one_reproduces_what_was_seen(spec, random):
    truth = abs(spec["bias"][0]["add"])
    first, *others = spec["bias"]
    game = oracle.load(spec | {"parameters": {"t": 1}, "bias": [first | {"add": "t"}, *others]})
    assume(sum(Expansion(game).form.sizes) <= 24)
    address = f"{random.choice(oracle.hands(spec, 0))}:{game.tree.root.children[-1].line}"
    seen = hs.solve(game.with_parameters(t=truth)).strategy[address]
    found = hs.infer(game, {address: seen}, "t", end=2)
    assert any(low <= truth <= high for low, high in found.fits["t"])
    assert found.solution.strategy[address] == seen
    fitted = spec | {"bias": [first | {"add": found.solution.parameters["t"]}, *others]}
    assert oracle.gains(fitted, found.solution.strategy) == (0, 0)
