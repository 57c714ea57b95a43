from fractions import Fraction

import pytest

import halfstreet as hs
from halfstreet.engines.chooser import choose
from tests import oracle, oracle_cards

TURN = {
    "board": "Ks 7s 2s 3s",
    "pot": 100,
    "stack": 150,
    "bet": ["50%"],
    "p1": {"range": {"QhQd": 1, "QhQc": 1, "QdQc": 1, "AsJs": 1, "9s8s": 1}},
    "p2": {"range": {"ThTd": 1, "ThTc": 1, "TdTc": 1, "Js4s": 2}},
}
LOPSIDED = TURN | {"p1": {"range": TURN["p1"]["range"] | {"QhQd": Fraction(1, 3)}}}
FLOP = {
    "board": "Qh 9h 4h",
    "pot": 100,
    "stack": 100,
    "bet": ["allin"],
    "p1": {"range": {"AhKh": 1, "JsTs": 3}},
    "p2": {"range": {"QsQd": 1}},
}


class ThroughSpots(dict):
    """A strategy that asks `Solution.at` for each line."""

    def __init__(self, solution):
        self.solution = solution

    def __missing__(self, address):
        self.update(self.solution.at(address.partition(":")[2].rpartition(",")[0]).strategy)
        return self.get(address)


def assert_true(spec, solution, locks=()):
    strategy = ThroughSpots(solution)
    assert solution.values == pytest.approx(oracle_cards.values(spec, strategy), abs=1e-3)
    assert solution.gains == pytest.approx(oracle_cards.gains(spec, strategy, locks), abs=1e-3)


@pytest.mark.parametrize("spec", [TURN, LOPSIDED, FLOP], ids=["turn", "lopsided suits", "flop"])
def test_values_and_gains_are_those_of_the_strategy_that_spots_show(spec):
    solution = hs.solve(oracle.load(spec), method="cfr", accuracy="0.5%")
    assert_true(spec, solution)
    assert solution.exploitability <= 0.5
    assert solution.pot_share[0] == pytest.approx(50 + solution.values[0], abs=1e-3)


def test_a_response_earns_the_gain_whether_the_profile_is_a_table_or_rows():
    game = oracle.load(TURN)
    engine = choose(game, "cfr", "2%")
    solution = engine.solve(game)
    rows = solution.profile.playing(1, list(solution.profile.strategies[1]))
    assert [rows.strategies[1][s] for s in (0, 7, -1)] == [solution.profile.strategies[1][s] for s in (0, 7, -1)]
    for profile in solution.profile, rows:
        best = engine.evaluate(engine.respond(profile, 0)).value(0)
        assert best == pytest.approx(solution.values[0] + solution.gains[0], abs=1e-3)
