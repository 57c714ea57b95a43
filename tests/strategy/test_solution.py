from fractions import Fraction

import pytest
from hypothesis import given

import halfstreet as hs
from tests import oracle


@pytest.mark.parametrize(
    ("ev", "ace", "call", "fold"),
    [("net", "7/6", "-1", "-1"), ("share", "13/6", "0", "0"), ("ex-showdown", "1/6", "-1/2", "-1/2")],
)
def test_each_convention_counts_from_its_own_point(ev, ace, call, fold):
    solution = hs.solve(hs.load("akq"), ev=ev)
    assert solution.hand_values[0]["A"] == solution.action_values["A:bet"] == Fraction(ace)
    assert solution.action_values["K:bet,call"] == Fraction(call)
    assert solution.action_values["K:bet,fold"] == Fraction(fold)


def test_a_line_has_its_ranges_by_bayes_rule():
    line = hs.solve(hs.load("clairvoyance")).lines["bet"]
    assert (line.reach, line.pot_share, line.defence) == (Fraction(3, 4), (100, 0), Fraction(1, 2))
    assert line.ranges == ({"Q": Fraction(1, 3), "A": Fraction(2, 3)}, {"K": 1})
    assert line.bluff_share == line.pot_odds == line.equity[1] == Fraction(1, 3)


def test_a_spot_that_the_opponent_never_leads_to_has_no_action_values():
    solution = hs.solve(hs.load("clairvoyance"))
    assert "A:check,bet,call" not in solution.action_values
    assert (solution.lines["check,bet"].reach, solution.lines["check,bet"].ranges) == (0, None)


@given(oracle.games())
def test_hands_and_endings_both_add_up_to_the_value(spec):
    game = oracle.load(spec)
    solution = hs.solve(game)
    deals = oracle.deals(spec)
    for player in 0, 1:
        assert (
            sum(chance * solution.hand_values[player][h[player]] for h, chance, _ in deals) == solution.values[player]
        )
    endings = [solution.lines[node.line] for node in game.tree.endings()]
    assert sum(line.reach for line in endings) == 1
    assert sum(line.reach * line.pot_share[0] for line in endings if line.reach) == solution.pot_share[0]
    checked_down = sum(chance * showdown for _, chance, showdown in deals) * spec["pot"] / 2
    assert solution.ex_showdown[0] == solution.values[0] - checked_down


@pytest.mark.parametrize(
    ("locks", "words"),
    [
        ({"Q:bet": 0.7, "Q:check": 0.7}, '"Q:check" and "Q:bet" add up to 7/5'),
        ({"bet": 0.7, "check": 0.7}, "add up to 7/5"),
        ({"A:bet": 1, "K:bet,call": 1, "bet": "1/4"}, 'keeps "A:bet=1" and "bet=1/4" together'),
        ({"K:bet,cal": 1}, 'Did you mean "K:bet,call"'),
    ],
)
def test_faulty_locks_are_named(locks, words):
    with pytest.raises(hs.InputError, match=words):
        hs.solve(hs.load("akq"), locks=locks)


def test_a_lock_on_the_whole_range_leaves_the_choice_of_hands_free():
    solution = hs.solve(hs.load("akq"), locks={"bet": "1/3"})
    assert (solution.strategy["A:bet"], solution.strategy["Q:bet"]) == (Fraction(3, 4), Fraction(1, 4))
