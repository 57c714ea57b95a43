"""The studies on hold'em turns and flops, whose later streets no result lists."""

from fractions import Fraction
from itertools import product

import pytest

import halfstreet as hs
from halfstreet import limits
from halfstreet.engines.chooser import choose
from halfstreet.errors import InputError
from halfstreet.formats.games import loads
from halfstreet.strategy.spots import spots
from halfstreet.study.check import judge
from halfstreet.study.opponents.model import as_seen
from halfstreet.trainer.play import play

TURN = """
board = "Ks 7s 2d 3c"
pot = 100
stack = 100
turn.bet = 50
river.bet = "allin"
p1.range = "AsQs, 7h7d"
p2.range = "KdQd"
"""
FLOP = """
board = "Ks 7s 2d"
pot = 100
stack = 100
parameters.B = 50
flop.bet = "B"
turn.bet = []
river.bet = "allin"
p1.range = "AsQs, 7h7d, 7c7d, 6h5h, 6c5c"
p2.range = "KhQh, KcQc"
"""
SEEN = {"bet,call": "1/2", "bet,call,*,bet,call": 1}


@pytest.fixture
def turn():
    return loads(TURN, "turn")


@pytest.fixture
def flop(monkeypatch):
    """It stands for a flop of any size: nothing may list its lines."""
    game = loads(FLOP, "flop")
    monkeypatch.setattr(limits, "LINES", limits.Limit(game.tree.size // 5, "lines", ""))
    return game


def test_the_exploits_of_a_turn_by_cfr_agree_with_the_exact_ones(turn):
    exact, near = (hs.exploit(turn, SEEN, risk=1, method=method, accuracy="0.02%") for method in ("exact", "cfr"))
    assert (exact.exact, near.exact) == (True, False)
    for name, figure in product(("safe", "maximal"), ("value", "worst_case")):
        assert getattr(near.stances[name], figure) == pytest.approx(getattr(exact.stances[name], figure), abs=0.25)
    assert near.safe.worst_case >= exact.safe.worst_case - 1e-3
    assert near.safe.strategy.keys() == exact.safe.strategy.keys()
    assert {line.rpartition(":")[2] for line in near.safe.strategy} == {
        "check",
        "bet",
        "check,bet,fold",
        "check,bet,call",
    }
    assert near.to_json()["streets_shown"] == 1


@pytest.mark.parametrize("few", [64, 0], ids=["as locks", "in the table"])
def test_an_observation_with_a_star_holds_for_each_card_on_a_flop(flop, monkeypatch, few):
    monkeypatch.setattr("halfstreet.engines.cfr.streets.engine._FEW_LOCKS", few)
    engine, line = choose(flop), "check,check,{},check,check,9h,bet"
    seen = {"KhQh:bet,call": 1, line.format("*") + ",call": "1/4"}
    read = spots(engine.evaluate(as_seen(engine, hs.solve(flop, accuracy="1%").profile, seen)))
    assert read.strategy["KhQh:bet,call"] == pytest.approx(1)
    for card in "9c", "3s", "Ad", "Qh":
        assert read.at(line.format(card)).frequencies["call"] == pytest.approx(1 / 4, abs=1e-3)


def test_the_frontier_of_a_flop_rises_from_no_risk_to_the_maximal_exploit(flop):
    found = hs.exploit(flop, {"bet,call": "1/10"}, accuracy="0.5%")
    values = [corner.value for corner in found.frontier]
    assert (found.frontier[0].risk, values) == (0, sorted(values))
    assert values[-1] == found.maximal.value > found.equilibrium.value + 1


@pytest.mark.parametrize("kind", ["turn", "flop"])
def test_a_saved_first_street_goes_on_as_the_solution_that_it_came_from(request, kind):
    solution = hs.solve(game := request.getfixturevalue(kind))
    found = hs.check(game, solution.to_json())
    assert (*found.values, *found.gains) == pytest.approx((*solution.values, *solution.gains), abs=1e-3)
    assert "the game's own solution" in found.notes[0]


@pytest.mark.parametrize("method", ["exact", "cfr"])
def test_a_solved_file_is_checked_on_every_street(turn, tmp_path, method):
    solution = hs.solve(turn, locks={"check,check,*,bet,call": 0, "bet,call,*,bet,call": 0}, method=method)
    solution.save(path := tmp_path / "timid.hsol")
    found = hs.check(turn, path)
    assert found.values == pytest.approx(solution.values, abs=1e-3)
    assert found.gains[0] == pytest.approx(solution.gains[0], abs=1e-3)
    assert found.gains[1] > 10
    assert not found.notes
    with pytest.raises(InputError, match="another game"):
        hs.check(loads(TURN.replace("3c", "4c"), "other"), path)


def test_a_solved_file_of_a_small_game_is_checked_like_its_table(tmp_path):
    hs.solve(game := hs.load("akq"), locks={"Q:bet": 0}).save(path := tmp_path / "honest.hsol")
    assert hs.check(game, path).gains == (Fraction(1, 6), 0)


def test_another_first_street_is_locked_and_the_rest_solved(turn):
    table = {"AsQs:bet": 0, "7h7d:bet": 1, "KdQd:bet,call": 1, "KdQd:check,bet": 0, "AsQs:check,bet,call": 0}
    found = hs.check(turn, table)
    assert found.values == hs.solve(turn, locks=table).values
    assert found.gains[1] > 0
    assert "locked" in found.notes[0]
    with pytest.raises(InputError, match="has a hole"):
        hs.check(turn, {"AsQs:bet": 0})


def test_a_strategy_for_every_street_is_judged_as_it_stands(turn):
    checked_down = {f"{hand}:{line}bet": 0 for hand in ("AsQs", "7h7d") for line in ("", "check,check,*,")}
    checked_down |= {f"KdQd:{line}check,bet": 0 for line in ("", "check,check,*,")}
    folds = {f"{hand}:{line}check,bet,call": 0 for hand in ("AsQs", "7h7d") for line in ("", "check,check,*,")}
    folds |= {f"KdQd:{line}bet,call": 0 for line in ("", "check,check,*,")}
    found = hs.check(turn, checked_down | folds)
    assert not found.notes
    assert found.values[0] == 100 * found.equity[0] - 50
    assert found.values[0] + found.gains[0] == 50


def test_the_later_streets_are_one_mistake_that_makes_up_the_gain(flop):
    engine = choose(flop)
    found = judge(engine, profile := engine.trembling(hs.solve(flop, accuracy="5%").profile))
    for player in 0, 1:
        best = engine.evaluate(engine.respond(profile, player)).value(player)
        own = [mistake for mistake in found.mistakes if mistake.player == player + 1]
        assert sum(mistake.cost for mistake in own) == pytest.approx(best - found.values[player])
        assert [mistake.address for mistake in own if ":" not in mistake.address] == ["later streets"]


@pytest.mark.parametrize("kind", ["turn", "flop"])
def test_a_simulation_deals_the_cards_to_come_with_card_removal(request, kind):
    solution = hs.solve(request.getfixturevalue(kind))
    found = hs.simulate(solution, rounds=4_000, seed=1)
    assert abs(found.mean - solution.values[0]) < 4 * found.standard_error
    assert hs.simulate(solution, rounds=50, seed=2).mean == hs.simulate(solution, rounds=50, seed=2).mean


def test_a_simulated_card_is_never_one_that_a_player_holds():
    """Two aces beat the set, among the 44 cards that nobody holds."""
    game = loads('board = "Ks As 2d 7c"\npot = 2\nbet = []\np1.range = "KhKd"\np2.range = "AhKc"', "dead")
    assert hs.solve(game).values[0] == 1 - Fraction(2 * 2, 44)
    found = hs.simulate(game, rounds=100_000, seed=1)
    assert abs(found.mean - found.expected) < 3 * found.standard_error


def test_a_flop_is_played_to_the_river_and_habits_are_judged(flop):
    sitting = play(flop, seat=1, rounds=150, seed=1)
    while sitting.prompt:
        sitting.answer("1")
    report = sitting.report()
    assert report.decisions > report.hands == 150
    assert report.counterplay.gain > 1
    assert "too rarely" in {habit.verdict for habit in report.mixing}


def test_a_scan_of_a_flop_mixes_the_solves_on_either_side_of_a_frequency(flop, monkeypatch):
    monkeypatch.setattr("halfstreet.study.opponents.scan._STEPS", 1)
    monkeypatch.setattr("halfstreet.study.opponents.scan._HALVINGS", 0)
    calls = round(hs.solve(flop.with_parameters(B=36), accuracy="0.05%").at("bet").frequencies["call"], 4)
    found = hs.infer(flop, {"bet,call": calls}, "B", start=35.75, end=36.25)
    assert found.fits["B"] == [pytest.approx((36, 36), abs=0.2)]
    assert found.solution.at("bet").frequencies["call"] == pytest.approx(calls, abs=1e-3)
