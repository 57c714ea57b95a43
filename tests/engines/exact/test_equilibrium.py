from fractions import Fraction
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halfstreet as hs
from halfstreet.engines.exact.dominance.poker import dominated
from halfstreet.numbers.linear import program
from tests import oracle


def agrees_with_the_oracle(spec):
    solution = hs.solve(oracle.load(spec))
    assert solution.exact
    assert solution.values == oracle.values(spec, solution.strategy)
    assert solution.felt_values == oracle.values(spec, solution.strategy, felt=True)
    assert solution.gains == oracle.gains(spec, solution.strategy) == (0, 0)


@given(oracle.games())
def test_random_games_agree_with_the_oracle(spec):
    agrees_with_the_oracle(spec)


@given(oracle.games(tiny=True))
def test_payoffs_that_floats_cannot_tell_apart_stay_exact(spec):
    agrees_with_the_oracle(spec)


@given(oracle.games(biased=True))
def test_biased_games_leave_no_felt_gain(spec):
    agrees_with_the_oracle(spec)


@settings(max_examples=15)
@given(oracle.games(most_actions=25))
def test_exact_pivoting_alone_finds_the_value_that_highs_does(spec):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(program, "_SMALL", 0)
        guided = hs.solve(oracle.load(spec)).values
        patch.setattr(program, "_SMALL", 10**6)
        assert hs.solve(oracle.load(spec)).values == guided


@given(oracle.games(biased=True) | oracle.games(), st.randoms(use_true_random=True))
def test_locked_games_keep_their_locks_and_leave_no_gain_within_them(spec, random):
    game = oracle.load(spec)
    locks = dict(random.sample(list(oracle.random_strategy(random, game).items()), 2))
    solution = hs.solve(game, locks=locks)
    assert {address: solution.strategy[address] for address in locks} == locks
    assert oracle.gains(spec, solution.strategy, locked=locks) == (0, 0)


@given(oracle.games(biased=True) | oracle.games(), st.fractions(0, 1, max_denominator=4))
def test_a_lock_on_the_whole_range_is_kept(spec, share):
    game = oracle.load(spec)
    line = game.tree.root.children[-1].line
    solution = hs.solve(game, locks={line: share})
    assert solution.lines[line].reach == share
    assert oracle.gains(spec, solution.strategy)[1] == 0


@given(oracle.games(biased=True) | oracle.games())
def test_no_removed_action_is_played(spec):
    game = oracle.load(spec)
    strategy = hs.solve(game).strategy
    for removal in dominated(game):
        assert strategy[f"{game.cards.ranges[removal.action.actor][removal.hand].name}:{removal.action.line}"] == 0


@given(oracle.games())
def test_the_nuts_never_fold_even_off_the_path(spec):
    game = oracle.load(spec)
    strategy = hs.solve(game).strategy
    for node in game.tree.nodes:
        best, rival = game.cards.ranges[node.actor][-1], game.cards.ranges[1 - node.actor][-1]
        if node.verb == "fold" and best.strength >= rival.strength:
            assert strategy[f"{best.name}:{node.line}"] == 0


@pytest.mark.parametrize(
    ("name", "parameters", "value"),
    [
        ("akq", {}, "1/18"),
        ("akq", {"P": 4}, "1/10"),
        ("akq", {"B": 0.1}, "19/1260"),
        ("akq", {"B": 3}, "0"),
        ("kuhn", {}, "-1/18"),
        ("kuhn-n", {"n": 100}, "-1121/19800"),
        ("clairvoyance", {}, "25"),
        ("nuts-or-air", {}, "7/20"),
        ("calling-station", {}, "101/4"),
        ("maniac", {}, "195/8"),
    ],
)
def test_catalog_games_have_their_published_values(name, parameters, value):
    assert hs.solve(hs.load(name, **parameters)).values == (Fraction(value), -Fraction(value))


def test_a_bet_just_below_the_pot_still_wins():
    bet = 2 - oracle.TINY
    assert hs.solve(hs.load("akq", B=bet)).values[0] == bet * (2 - bet) / (6 * (2 + bet))


@pytest.mark.parametrize("bet", ["1/2", "1", "2"])
def test_the_weakest_hands_bluff_and_the_strongest_call(bet):
    strategy = hs.solve(hs.load("kuhn-n", n=40, B=bet)).strategy

    def by_hand(line):
        return [strategy[f"{hand}:{line}"] for hand in range(1, 41)]

    assert by_hand("bet,call") == sorted(by_hand("bet,call"))
    assert [bets for bets, _ in groupby(map(bool, by_hand("check,bet")))] == [True, False, True]
    assert by_hand("bet")[0] == max(by_hand("bet")[:10]) > 0


def test_a_bluff_catcher_checks_behind():
    assert hs.solve(hs.load("clairvoyance")).strategy["K:check,bet"] == 0


def test_the_same_game_gives_the_same_answer():
    assert hs.solve(hs.load("kuhn-n", n=30)).to_json() == hs.solve(hs.load("kuhn-n", n=30)).to_json()


@pytest.mark.parametrize(("altruism", "confess"), [("1/8", 1), ("49/100", 1), ("51/100", 0)])
def test_of_several_equilibria_the_unbiased_one_is_kept_while_it_holds(altruism, confess):
    assert hs.solve(hs.load("prisoners-dilemma", w=altruism)).strategy["1:confess"] == confess


def test_bluff_raises_come_from_between_the_folds_and_the_calls():
    seat = {"bet": ["50%", "100%"], "raise": ["100%"]}
    strategy = hs.solve(oracle.load({"pot": 2, "deck": 50, "p1": seat, "p2": seat})).strategy
    actions = "fold", "call", "raise"
    usual = [max(actions, key=lambda action: strategy[f"{hand}:bet 50%,{action}"]) for hand in range(1, 51)]
    assert [action for action, _ in groupby(usual)] == ["fold", "raise", "call", "raise"]
