import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfstreet as hs
from tests import oracle

AKQ = {"A:bet": 1, "K:bet": 0, "Q:bet": "1/3", "A:bet,call": 1, "K:bet,call": "1/3", "Q:bet,call": 0}


@given(oracle.games(biased=True) | oracle.games(tiny=True), st.randoms(use_true_random=True))
def test_any_strategy_earns_and_gives_away_what_the_oracle_says(spec, random):
    game = oracle.load(spec)
    strategy = oracle.random_strategy(random, game)
    checked = hs.check(game, strategy)
    assert checked.values == oracle.values(spec, strategy)
    assert checked.gains == oracle.gains(spec, strategy)
    for player in 1, 2:
        assert sum(m.cost for m in checked.mistakes if m.player == player) == checked.gains[player - 1]


def test_the_dearest_mistake_comes_first():
    mistake = hs.check(hs.load("akq"), AKQ | {"Q:bet,call": 1}).mistakes[0]
    assert (mistake.address, mistake.better, mistake.cost) == ("Q:bet,call", "Q:bet,fold", Fraction(1, 6))


def test_addresses_forgive_spacing_and_letter_case():
    assert hs.check(hs.load("akq"), {f" {a.swapcase().replace(',', ', ')}": p for a, p in AKQ.items()}).gains == (0, 0)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"K:bet,call": None}, 'hole: nothing decides between "K:bet,fold" and "K:bet,call"'),
        ({"Q:check": "1/3"}, "add up to 2/3"),
        ({"Q:bet,cal": 0}, 'Did you mean "Q:bet,call"'),
        ({"J:bet": 0}, 'unknown hand of player 1 "J"'),
        ({"bet": 0}, "needs a hand"),
        ({"q:bet": 0}, "given twice"),
        ({"A:bet": 2}, "no probability"),
    ],
)
def test_a_faulty_strategy_is_named(change, words):
    with pytest.raises(hs.InputError, match=words):
        hs.check(hs.load("akq"), {address: p for address, p in (AKQ | change).items() if p is not None})


def test_a_saved_solution_checks_as_an_equilibrium(halfstreet):
    halfstreet("solve nuts-or-air -o saved.json")
    assert halfstreet("check nuts-or-air saved.json --json").json["gains"] == ["0", "0"]


def test_a_solution_saved_under_other_parameters_says_so(halfstreet):
    halfstreet("solve kuhn-n -p n=5 -o saved.json")
    assert "-p n=5" in halfstreet("check kuhn-n saved.json").refusal
    halfstreet("solve akq -p B=1/2 -o saved.json")
    assert "-p B=1/2" in halfstreet("check akq saved.json").out


def test_rounded_probabilities_are_scaled_only_in_a_solution_that_is_not_exact(halfstreet):
    strategy = AKQ | {"Q:bet": 0.333, "Q:check": 0.666}
    Path("rounded.json").write_text(json.dumps({"exact": False, "strategy": strategy}))
    assert halfstreet("check akq rounded.json --json").json["gains"] == ["0", "0"]
    Path("flat.json").write_text(json.dumps(strategy))
    assert "999/1000" in halfstreet("check akq flat.json").refusal


def test_a_later_format_is_refused_by_name(halfstreet):
    Path("new.json").write_text('{"format": "halfstreet-solution/2", "strategy": {}}')
    assert "halfstreet-solution/2" in halfstreet("check akq new.json").refusal
