"""The engines agree within the error that they state, and none counts on more than the game tells it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halfstreet as hs
from halfstreet.engines.chooser import choose
from halfstreet.games.cards.ranked import Cards
from halfstreet.games.poker.payout import Chips
from halfstreet.games.tree import TreeGame
from halfstreet.numbers.rationals import ONE
from halfstreet.strategy.profile import Profile
from tests import oracle
from tests.random_games import matrix, random_cells, random_tree, tree

RANDOM = st.randoms(use_true_random=True)


def assert_true_of_its_strategy(rough):
    """The exact engine finds the values and gains that CFR states."""
    checked = hs.check(rough.game, {"strategy": dict(rough.strategy), "exact": False})
    assert (checked.exact, rough.exact) == (True, False)
    assert (*rough.values, *rough.gains) == pytest.approx((*checked.values, *checked.gains), abs=1e-9)


def assert_same_value(game):
    exact, rough = hs.solve(game), hs.solve(game, method="cfr", accuracy="0.01%")
    assert_true_of_its_strategy(rough)
    assert abs(exact.values[0] - rough.values[0]) <= max(rough.gains) + 1e-9


@given(oracle.games())
@settings(max_examples=20)
def test_cfr_finds_the_value_of_a_poker_game(spec):
    assert_same_value(oracle.load(spec))


@pytest.mark.parametrize("seed", range(15))
def test_cfr_finds_the_value_of_a_tree(seed):
    assert_same_value(tree(random_tree(Random(seed), 5, zero_sum=True)))


@pytest.mark.parametrize("seed", range(5))
def test_cfr_states_true_gains_where_the_game_is_not_zero_sum(seed):
    assert_true_of_its_strategy(hs.solve(matrix(random_cells(Random(seed), 3, 4, top=9)), method="cfr", accuracy="5%"))


@given(oracle.games(most_actions=25), RANDOM, st.sampled_from([0, Fraction(1, 50), Fraction(1, 4)]))
@settings(max_examples=20)
def test_safe_exploits_agree(spec, random, risk):
    """All of the opponent's play is seen, so it does not matter which equilibrium each engine finds."""
    game, player = oracle.load(spec), random.randrange(2)
    played = oracle.random_strategy(random, game)
    if not (seen := {address: chance for address, chance in played.items() if game.locate(address).player != player}):
        return
    exact, rough = hs.exploit(game, seen, risk=risk), hs.exploit(game, seen, risk=risk, method="cfr", accuracy="0.01%")
    security, error = hs.solve(game).values[player], 2 * rough.accuracy
    assert rough.maximal.value == pytest.approx(exact.maximal.value, abs=error)
    assert rough.safe.worst_case >= security - max(risk, error) - 1e-9
    assert exact.safe.worst_case >= security - risk
    slack = hs.exploit(game, seen, risk=max(risk - Fraction(2 * error), 0))
    assert not risk or slack.safe.value - 0.02 <= rough.safe.value <= exact.safe.value + 1e-9


@dataclass(frozen=True)
class Uneven(Chips):
    """As under prizes: a loss costs more than a win pays, and a split is not midway between them."""

    def pays(self, matched, player):
        lose, _, win = super().pays(matched, player)
        return type(super().pays(matched, player))(lose * (2 + player), win / 3, win)

    @property
    def zero_sum(self):
        return False


def deal_by_deal(game, strategy):
    """The same strategies in the game's explicit tree, which knows nothing of cards or running sums."""
    explicit = TreeGame(origin=game.origin, tree=game.extensive)
    sets = (at for own in game.extensive.decisions for at in own)
    table = {
        f"{at.player + 1}.{at.number}:{action}": strategy[f"{at.label}{',' if ':' in at.label else ':'}{action}"]
        for at in sets
        for action in at.actions
    }
    return explicit, table


@given(oracle.games(most_actions=20), RANDOM)
@settings(max_examples=20)
def test_a_split_pot_pays_what_the_payout_says(spec, random):
    game = replace(plain := oracle.load(spec), payout=Uneven(plain.tree.rules.pot))
    strategy = oracle.random_strategy(random, game)
    found, expected = hs.check(game, strategy), hs.check(*deal_by_deal(game, strategy))
    assert (found.values, found.gains) == (expected.values, expected.gains)

    cfr = choose(game, "cfr")
    profile = Profile(game, found.profile.strategies)
    for player in 0, 1:
        assert cfr.evaluate(profile).value(player) == pytest.approx(expected.values[player], abs=1e-9)
        best = cfr.evaluate(cfr.respond(profile, player)).value(player)
        assert best == pytest.approx(expected.values[player] + expected.gains[player], abs=1e-9)


@pytest.mark.parametrize("method", ["exact", "cfr"])
def test_a_worst_case_is_the_harshest_play_and_not_the_opponents_best_response(method):
    plain = oracle.load({"pot": 2, "hands": 7, "p1": {"bet": [1]}, "p2": {"raise": [2]}})
    game = replace(plain, payout=Uneven(2 * ONE))
    harsh = hs.solve(game.against(0), method=method, accuracy="0.001%")
    explicit, _ = deal_by_deal(game, harsh.strategy)
    assert harsh.values[0] == pytest.approx(hs.solve(explicit.against(0)).values[0], abs=1e-4)
    assert hs.exploit(game, {"bet,call": 1}, risk=0).safe.worst_case == pytest.approx(harsh.values[0], abs=1e-4)


@given(oracle.games(most_actions=25), RANDOM)
@settings(max_examples=15)
def test_a_hands_place_in_its_range_is_not_its_strength(spec, random):
    game = oracle.load(spec)
    shuffled = replace(game, cards=Cards([random.sample(hands, len(hands)) for hands in game.cards.ranges]))
    assert_same_value(shuffled)
    ordered, mixed_up = hs.solve(game), hs.solve(shuffled)
    assert mixed_up.values == ordered.values
    for player in 0, 1:
        by_name = [
            {hand.name: own for hand, own in zip(each.cards.ranges[player], zip(*each.trembles(player)))}
            for each in (game, shuffled)
        ]
        assert by_name[0] == by_name[1]


def test_runs_of_hands_go_by_strength():
    game = hs.load("kuhn-n", n=30)
    backwards = replace(game, cards=Cards([hands[::-1] for hands in game.cards.ranges]))
    strategy = dict(hs.solve(game).strategy)
    assert str(hs.check(backwards, strategy)) == str(hs.check(game, strategy))
