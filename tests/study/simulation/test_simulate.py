import math
from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest

from halfstreet.engines.exact.expansion import Expansion
from halfstreet.errors import InputError
from halfstreet.formats.games import catalog, load, loads
from halfstreet.study.check import check
from halfstreet.study.simulation import deals as simulate_deals
from halfstreet.study.simulation.simulate import simulate
from halfstreet.study.solve import solve
from halfstreet.wagers.between import in_between
from halfstreet.wagers.hilo import hi_lo
from halfstreet.wagers.kelly import kelly
from halfstreet.wagers.luck import seeded

COPIES = 'pot = 2\ndeck = ["Q", "K", "K", "K", "A"]\np1.range = { Q = 3, K = 1, A = 2 }\np2.range = { K = 1, A = 5 }\n'
SIZES = 'pot = 3\ndeck = 5\nstreets = 2\nstack = 9\np1.bet = [1, "allin"]\np2.bet = ["50%", 4]\np1.raise = 2\n'
RIVER = 'pot = 10\nboard = "Ks Th 7d 4c 2s"\np1.range = "AA,AKs,QJs"\np2.range = "AKs,KQs,AA"\np1.bet = "75%"\n'
RAGGED = """EFG 2 R "" { "One" "Two" } ""
c "" 1 "" { "never" 0 "low" 1/3 "high" 2/3 "nor this" 0 } 1 "" { 1 -1 }
t "" 2 "" { 1000 -1000 }
p "" 1 1 "" { "stop" "go" } 0
t "" 3 "" { -1 1 }
p "" 2 1 "" { "fold" "call" } 0
t "" 4 "" { 1 -1 }
t "" 5 "" { -9 9 }
p "" 1 2 "" { "go" } 0
p "" 2 1 "" { "fold" "call" } 0
t "" 4 "" { 1 -1 }
t "" 6 "" { 3 -3 }
t "" 2 "" { 1000 -1000 }
"""


def assert_agrees(simulation):
    assert simulation.mean == pytest.approx(float(simulation.expected), abs=4 * simulation.standard_error + 1e-12)


@pytest.mark.parametrize("name", sorted(set(catalog()) - {"river"}))
def test_play_agrees_with_the_value_of_every_catalog_game(name):
    simulation = simulate(name)
    assert_agrees(simulation)
    assert "simulated" in str(simulation)


@pytest.mark.parametrize(
    ("text", "suffix"),
    [(COPIES + "p1.bet = 2", ".toml"), (SIZES, ".toml"), (RAGGED, ".efg"), ("3,-1,0\n-2,4,1", ".csv")],
    ids=["copies", "sizes", "tree", "matrix"],
)
def test_play_agrees_with_the_value_of_every_kind_of_game(text, suffix):
    simulation = simulate(loads(text, "game", suffix))
    assert simulation.standard_error > 0
    assert_agrees(simulation)


@pytest.mark.parametrize("method", ["exact", "cfr"])
def test_a_river_is_played_with_card_removal(method):
    simulation = simulate(solve(loads(RIVER, "river"), method=method), rounds=400_000)
    assert_agrees(simulation)
    assert ("approximate" in str(simulation)) == (method == "cfr")


def test_any_strategy_can_be_played_on_every_line():
    game = loads(SIZES, "game")
    evenly = {
        a: F(1, len(d.actions)) for decisions in Expansion(game).decisions for d in decisions for a in d.addresses
    }
    assert_agrees(simulation := simulate(check(game, evenly), rounds=300_000))
    assert "no equilibrium" in str(simulation)


@pytest.mark.parametrize("listed", [0, 100])
@pytest.mark.parametrize(
    "text", [COPIES, "pot = 2\ndeck = 4\np1.range = [1, 2, 4]\np2.range = [2, 3, 4]", "pot = 2\nhands = 3"]
)
def test_each_deal_comes_as_often_as_it_should(monkeypatch, text, listed):
    monkeypatch.setattr(simulate_deals, "_LISTED_DEALS", listed)
    deal, rounds = loads(text, "game").cards, 40_000
    dealt = Counter(zip(*simulate_deals.dealing(deal)(seeded(0), rounds)))
    for hands in np.ndindex(*map(len, deal.ranges)):
        expected = rounds * float(deal.ways(*hands) / deal.mass)
        assert abs(dealt[hands] - expected) <= 4 * math.sqrt(expected)


def test_hands_from_one_span_of_the_unit_interval_do_not_tie():
    checked_down = simulate(loads('pot = 2\nhands = "uniform"', "game"))
    assert checked_down.standard_deviation == pytest.approx(1, abs=0.001)


def test_the_standard_error_is_that_of_the_payoffs():
    simulation = simulate("rock-paper-scissors", rounds=90_000)
    assert simulation.standard_error == pytest.approx(math.sqrt(2 / 3) / 300, rel=0.01)


@pytest.mark.parametrize(
    ("wager", "expected"),
    [
        ("in-between", F(64, 1105)),
        ("hi-lo", F(336, 13) / 51),
        (in_between("A", "3", seen="3 3 K"), F(27, 47)),
        (in_between("4", "6"), F(-24, 25)),
        (in_between("4", "4"), 0),
        (in_between(ranks=3, suits=1, ace="low"), F(1, 3)),
        (hi_lo("8", seen="2 2 3", tie="lose"), F(2, 48)),
        (kelly("3/5:1/2 2/5:-2/5"), F(7, 50)),
    ],
    ids=range(8),
)
def test_dealt_wagers_agree_with_their_odds(wager, expected):
    assert_agrees(simulation := simulate(wager, paths=10))
    assert simulation.expected == expected
    assert "half Kelly" in str(simulation)


@pytest.mark.parametrize(
    "line", ["in-between --ace high --post 1 --seen 7,7,A,K", "hi-lo --decks 50 --tie lose --seen A"]
)
def test_house_rules_are_dealt_as_they_are_counted(halfstreet, line):
    answer = halfstreet(f"simulate {line} --paths 10 --json").json
    assert answer["mean"] == pytest.approx(float(F(answer["expected"])), abs=4 * answer["standard_error"])


@pytest.mark.parametrize("game", ["kuhn", "hi-lo"])
def test_a_seed_fixes_the_result(game):
    first, again, other = (simulate(game, rounds="1,000", seed=seed, paths=10).to_json() for seed in (7, 7, 8))
    assert first == again and first["mean"] != other["mean"]


def test_parameters_are_set_with_p(halfstreet):
    assert F(halfstreet("simulate akq -p B=1/2 --json").json["expected"]) == solve(load("akq", B="1/2")).values[0]


@pytest.mark.parametrize("line", ["kuhn", "in-between", "in-between 3 3", "in-between --ranks 2", "kelly 1:1"])
def test_plots_are_drawn(halfstreet, tmp_path, line):
    assert halfstreet(f"simulate {line} --rounds 50 --plot out.svg").code == 0
    assert ("mean so far" if line == "kuhn" else "half Kelly") in (tmp_path / "out.svg").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("kuhn --rounds 1e12", "1,000,000,000,000 rounds"),
        ("kuhn --rounds 0", "rounds: must be a whole number"),
        ("kuhn --seed -1", "seed: must be a whole number"),
        ("hi-lo --paths 1e6", "rounds in all the bankroll paths"),
        ("kuhn --decks 2", "--decks does not apply"),
        ("hi-lo --post 3", "--post does not apply"),
        ("hi-lo -p B=2", "--parameter does not apply"),
        ("hi-lo --lock bet=1", "--lock does not apply"),
        ("kuhn B=2", "-p B=2"),
        ("kelly", "needs its outcomes"),
        ("hi-lo --ranks 2 --suits 1 --seen A,2", "shoe is empty"),
        ("kuhn --plot out.bmp", "must end in .png"),
        ("kuhn -p P=10^200", "too large"),
    ],
)
def test_bad_input_is_named(halfstreet, line, words):
    assert words in halfstreet(f"simulate {line}").refusal


def test_a_locked_game_is_played_as_it_is_solved(halfstreet):
    """Against a king that always calls, only the ace bets, and it is paid by the king in one deal of six."""
    run = halfstreet("simulate akq --lock K:bet,call=1 --json").json
    assert run["expected"] == "1/6" and abs(run["mean"] - 1 / 6) < 4 * run["standard_error"]
    assert "Locked: K:bet,call = 1." in halfstreet("simulate akq --lock K:bet,call=1").out


def test_a_wager_takes_no_locks():
    with pytest.raises(InputError, match="locks apply to a game"):
        simulate("hi-lo", locks={"bet": 1})
